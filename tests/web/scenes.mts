import assert from "node:assert/strict";

import { CrumpleError, World, type Components, type ErrorCode, type Vector } from "crumple";

export const block = (position: Vector, half_extents: Vector): Components => ({
  Transform3D: { position },
  Body: { kind: "Fixed", shape: { Box: { half_extents } } },
  MeshRenderer: { model: "builtin:collider" },
});

export const sedan = (x = 0): Components => ({
  Transform3D: { position: [x, 0.8, 0] },
  MeshRenderer: { model: "builtin:car_body", base_color: [0.6, 0.1, 0.05] },
  Vehicle: {},
  VehicleDamage: {},
  DeformableMesh: {},
});

/** A road, and a wall across it whose face is at z = 10. */
export function road(): World {
  const world = new World();
  world.spawn("Road", block([0, -0.5, 0], [5000, 0.5, 5000]));
  world.spawn("Wall", block([0, 1, 10.5], [3, 1, 0.5]));
  return world;
}

/** For `assert.throws` and `assert.rejects`. */
export const refusal =
  (code: ErrorCode, path: string, message = /./) =>
  (error: unknown) => {
    assert.ok(error instanceof CrumpleError, String(error));
    assert.deepEqual([error.code, error.path], [code, path]);
    assert.match(error.message, message);
    return true;
  };

export function near(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
