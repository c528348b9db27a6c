import type * as Crumple from "crumple";

import { FLOOR, rotated, type Contender, type Quat, type Scene, type Vec3 } from "./scenes.mts";

/** The package as it was packed, from the path on the command line. */
const { init, Inputs, World } = (await import(process.argv[2])) as typeof Crumple;
await init();

/** What the peers take of the sedan. */
export interface Sedan {
  mass: number;
  chassis_half_extents: Vec3;
  com_drop: number;
  axles: { position: number; height: number; track: number; steer: number }[];
  wheel_radius: number;
  wheel_width: number;
  suspension_rest: number;
  suspension_travel: number;
  spring_stiffness: number;
  damper: number;
  engine: { peak_torque: number };
}

export function describeSedan(): Sedan {
  const world = new World();
  const { components } = world.command("space3d.get", { entity: world.spawn("", { Vehicle: {} }) });
  world.dispose();
  return (components.Vehicle as { overrides: Sedan }).overrides;
}

const BUMPER = { half_extents: [0.89, 0.2, 0.265], mass: 9 };
const HOOD = {
  half_extents: [0.72, 0.1, 0.49],
  mass: 12,
  break_force: 1.3e6,
  break_impulse: 3e4,
  reach: 1.5,
  hinge: { anchor: [0, 0.08, -0.49], axis: [-1, 0, 0], max_angle: 0.6, latch: 0.45 },
};
const PARTS = [
  [BUMPER, [0, -0.395, 1.89]],
  [BUMPER, [0, -0.37, -1.89]],
  [HOOD, [0, 0.07, 1.47]],
] as const;

/** `plain` cars are as the peers' are. The others take damage, and have a structure or three parts that tear off. */
export function crumple(scene: Scene, cars: "plain" | "structures" | "parts"): Contender & { damage(): string } {
  const world = new World({ sleeping: false });
  const { hills } = scene;
  if (hills) {
    const vertices = Array.from({ length: hills.vertices.length / 3 }, (_, i) =>
      hills.vertices.subarray(3 * i, 3 * i + 3),
    );
    world.spawn("Hills", { Body: { kind: "Fixed", shape: { Mesh: { vertices, indices: hills.indices } } } });
  } else {
    world.spawn("Floor", {
      Transform3D: { position: [0, -FLOOR[1], 0] },
      Body: { kind: "Fixed", shape: { Box: { half_extents: FLOOR } } },
    });
  }
  const inputs = new Inputs(scene.starts.length);
  const ids = scene.starts.map(({ position, rotation, speed, throttle, steer }, i) => {
    const car = world.spawn("", {
      Transform3D: { position, rotation },
      Vehicle: cars === "parts" ? { overrides: { mass: 1170 } } : {},
      ...(cars !== "plain" && { MeshRenderer: { model: "builtin:car_body" }, VehicleDamage: {}, DeformableMesh: {} }),
      ...(cars === "structures" && { SoftBody: {} }),
    });
    for (const [part, center] of cars === "parts" ? PARTS : []) {
      const place = rotated(rotation, [...center]).map((value, axis) => value + position[axis]);
      world.spawn("", { Transform3D: { position: place, rotation }, DetachablePart: { ...part, vehicle: car } });
    }
    world.setVelocity(car, rotated(rotation, [0, 0, speed]));
    inputs.setThrottle(i, throttle);
    inputs.setSteer(i, steer);
    inputs.setAnalog(i, true);
    return car;
  });
  return {
    step() {
      world.setInputs(ids, inputs);
      world.step();
    },
    status(car) {
      const motion = world.motions([ids[car]]);
      return {
        position: motion.position<Vec3>(0),
        rotation: motion.rotation<Quat>(0),
        velocity: motion.linearVelocity<Vec3>(0),
      };
    },
    damage() {
      const states = ids.map((entity) => world.command("space3d.damage.state", { entity }));
      const dents = states.reduce((sum, state) => sum + state.impacts.length, 0);
      return `${dents} dents, ${states.reduce((sum, state) => sum + state.parts_detached, 0)} parts torn off`;
    },
    dispose: () => world.dispose(),
  };
}
