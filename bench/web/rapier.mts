// Rapier's raycast vehicle. It descends from Bullet's, and is set up as that is in bench/bullet_fleet.cpp.
import Rapier from "@dimforge/rapier3d-simd-compat";

import type { Sedan } from "./crumple.mts";
import { above, FLOOR, LOCK, rotated, TIME_STEP, type Contender, type Quat, type Scene, type Vec3 } from "./scenes.mts";

await Rapier.init();

/** In N, at each driven wheel with the throttle open, as it has no engine. */
const ENGINE_FORCE = 2000;

const vector = ([x, y, z]: Vec3) => ({ x, y, z });
const xyz = ({ x, y, z }: Rapier.Vector): Vec3 => [x, y, z];

export function rapier(scene: Scene, car: Sedan): Contender {
  const world = new Rapier.World({ x: 0, y: -9.81, z: 0 });
  world.timestep = TIME_STEP;
  world.createCollider(
    scene.hills
      ? Rapier.ColliderDesc.trimesh(scene.hills.vertices, scene.hills.indices)
      : Rapier.ColliderDesc.cuboid(...FLOOR).setTranslation(0, -FLOOR[1], 0),
  );
  // Its rays find nothing until a step has built the broad phase.
  world.step();

  const cars = scene.starts.map(({ position, rotation, speed, throttle, steer }) => {
    const body = world.createRigidBody(
      Rapier.RigidBodyDesc.dynamic()
        .setTranslation(...above(position, rotation, -car.com_drop))
        .setRotation({ ...vector([rotation[0], rotation[1], rotation[2]]), w: rotation[3] })
        .setLinvel(...rotated(rotation, [0, 0, speed]))
        .setCanSleep(false),
    );
    world.createCollider(Rapier.ColliderDesc.cuboid(...car.chassis_half_extents).setMass(car.mass), body);
    const vehicle = world.createVehicleController(body);
    vehicle.setIndexForwardAxis = 2;
    for (const axle of car.axles) {
      for (const side of [0.5, -0.5]) {
        const wheel = vehicle.numWheels();
        vehicle.addWheel(
          vector([side * axle.track, axle.height + car.com_drop, axle.position]),
          vector([0, -1, 0]),
          vector([-1, 0, 0]),
          car.suspension_rest,
          car.wheel_radius,
        );
        // Its spring and damper rates are for each kilogram of the chassis.
        vehicle.setWheelSuspensionStiffness(wheel, car.spring_stiffness / car.mass);
        vehicle.setWheelSuspensionCompression(wheel, car.damper / car.mass);
        vehicle.setWheelSuspensionRelaxation(wheel, car.damper / car.mass);
        vehicle.setWheelMaxSuspensionForce(wheel, 9.81 * car.mass);
      }
    }
    return { body, vehicle, throttle, steer };
  });

  return {
    step() {
      for (const { vehicle, throttle, steer } of cars) {
        for (let side = 0; side < 2; ++side) {
          vehicle.setWheelSteering(side, -steer * LOCK);
          vehicle.setWheelEngineForce(2 + side, throttle * ENGINE_FORCE);
        }
        vehicle.updateVehicle(TIME_STEP);
      }
      world.step();
    },
    status(i) {
      const { body } = cars[i];
      const rotation: Quat = [...xyz(body.rotation()), body.rotation().w];
      return {
        position: above(xyz(body.translation()), rotation, car.com_drop),
        rotation,
        velocity: xyz(body.linvel()),
      };
    },
    dispose: () => world.free(),
  };
}
