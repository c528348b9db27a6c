// Jolt's wheeled vehicle, set up as in bench/jolt_fleet.cpp.
import type Jolt from "jolt-physics";

import type { Sedan } from "./crumple.mts";
import {
  above,
  FLOOR,
  LOCK,
  rotated,
  TIME_STEP,
  type Contender,
  type Mesh,
  type Quat,
  type Scene,
  type Vec3,
} from "./scenes.mts";

const FIXED = 0;
const MOVING = 1;

function start(J: typeof Jolt, bodies: number): Jolt.JoltInterface {
  const pairs = new J.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(MOVING, MOVING);
  pairs.EnableCollision(MOVING, FIXED);
  const trees = new J.BroadPhaseLayerInterfaceTable(2, 2);
  trees.MapObjectToBroadPhaseLayer(FIXED, new J.BroadPhaseLayer(0));
  trees.MapObjectToBroadPhaseLayer(MOVING, new J.BroadPhaseLayer(1));
  return new J.JoltInterface(
    Object.assign(new J.JoltSettings(), {
      mMaxBodies: bodies,
      mMaxBodyPairs: 16 * bodies + 1024,
      mMaxContactConstraints: 8 * bodies + 1024,
      mMaxWorkerThreads: 0,
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: trees,
      mObjectVsBroadPhaseLayerFilter: new J.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2),
    }),
  );
}

function meshShape(J: typeof Jolt, { vertices, indices }: Mesh): Jolt.Shape {
  const corners = new J.VertexList();
  const corner = new J.Float3(0, 0, 0);
  corners.reserve(vertices.length / 3);
  for (let i = 0; i < vertices.length; i += 3) {
    [corner.x, corner.y, corner.z] = vertices.subarray(i, i + 3);
    corners.push_back(corner);
  }
  const triangles = new J.IndexedTriangleList();
  const triangle = new J.IndexedTriangle();
  triangles.reserve(indices.length / 3);
  for (let i = 0; i < indices.length; i += 3) {
    indices.subarray(i, i + 3).forEach((index, k) => triangle.set_mIdx(k, index));
    triangles.push_back(triangle);
  }
  return new J.MeshShapeSettings(corners, triangles, new J.PhysicsMaterialList()).Create().Get();
}

function vehicleSettings(J: typeof Jolt, car: Sedan): Jolt.VehicleConstraintSettings {
  const settings = new J.VehicleConstraintSettings();
  for (const axle of car.axles) {
    for (const side of [0.5, -0.5]) {
      const wheel = Object.assign(new J.WheelSettingsWV(), {
        mPosition: new J.Vec3(side * axle.track, axle.height + car.com_drop, axle.position),
        mMaxSteerAngle: axle.steer * LOCK,
        mRadius: car.wheel_radius,
        mWidth: car.wheel_width,
        mSuspensionMinLength: car.suspension_rest - car.suspension_travel,
        mSuspensionMaxLength: car.suspension_rest,
      });
      Object.assign(wheel.mSuspensionSpring, {
        mMode: J.ESpringMode_StiffnessAndDamping,
        mStiffness: car.spring_stiffness,
        mDamping: car.damper,
      });
      settings.mWheels.push_back(wheel);
    }
  }
  const controller = new J.WheeledVehicleControllerSettings();
  controller.mDifferentials.push_back(
    Object.assign(new J.VehicleDifferentialSettings(), { mLeftWheel: 2, mRightWheel: 3 }),
  );
  controller.mEngine.mMaxTorque = 1.4 * car.engine.peak_torque; // Its wheels and engine have more damping.
  settings.mController = controller;
  return settings;
}

export function jolt(J: typeof Jolt, scene: Scene, car: Sedan): Contender {
  const world = start(J, scene.starts.length + 1);
  const system = world.GetPhysicsSystem();
  const bodies = system.GetBodyInterfaceNoLock();
  const ground = new J.BodyCreationSettings(
    scene.hills ? meshShape(J, scene.hills) : new J.BoxShape(new J.Vec3(...FLOOR)),
    new J.RVec3(0, scene.hills ? 0 : -FLOOR[1], 0),
    new J.Quat(0, 0, 0, 1),
    J.EMotionType_Static,
    FIXED,
  );
  ground.mFriction = 1;
  bodies.CreateAndAddBody(ground, J.EActivation_DontActivate);

  const box = new J.BoxShape(new J.Vec3(...car.chassis_half_extents));
  const settings = vehicleSettings(J, car);
  const tester = new J.VehicleCollisionTesterRay(MOVING);
  const cars = scene.starts.map(({ position, rotation, speed, throttle, steer }) => {
    const middle = new J.RVec3(...above(position, rotation, -car.com_drop));
    const chassis = Object.assign(
      new J.BodyCreationSettings(box, middle, new J.Quat(...rotation), J.EMotionType_Dynamic, MOVING),
      {
        mOverrideMassProperties: J.EOverrideMassProperties_CalculateInertia,
        mLinearVelocity: new J.Vec3(...rotated(rotation, [0, 0, speed])),
        mLinearDamping: 0,
        mAllowSleeping: false,
      },
    );
    chassis.mMassPropertiesOverride.mMass = car.mass;
    const body = bodies.CreateBody(chassis);
    bodies.AddBody(body.GetID(), J.EActivation_Activate);
    const vehicle = new J.VehicleConstraint(body, settings);
    vehicle.SetVehicleCollisionTester(tester);
    system.AddConstraint(vehicle);
    system.AddStepListener(new J.VehicleConstraintStepListener(vehicle));
    for (let wheel = 0; wheel < 4; ++wheel) {
      vehicle.GetWheel(wheel).SetAngularVelocity(speed / car.wheel_radius);
    }
    return { body, controller: J.castObject(vehicle.GetController(), J.WheeledVehicleController), throttle, steer };
  });
  system.OptimizeBroadPhase();

  const xyz = (v: Jolt.Vec3 | Jolt.RVec3 | Jolt.Quat): Vec3 => [v.GetX(), v.GetY(), v.GetZ()];
  return {
    step() {
      for (const { controller, throttle, steer } of cars) {
        controller.SetDriverInput(throttle, steer, 0, 0);
      }
      world.Step(TIME_STEP, 1);
    },
    status(i) {
      const { body } = cars[i];
      const rotation: Quat = [...xyz(body.GetRotation()), body.GetRotation().GetW()];
      return {
        position: above(xyz(body.GetPosition()), rotation, car.com_drop),
        rotation,
        velocity: xyz(body.GetLinearVelocity()),
      };
    },
    dispose: () => J.destroy(world),
  };
}
