import assert from "node:assert/strict";
import { test } from "node:test";

import { addFiles, init, Inputs, Prefab, Rays, removeFile, Snapshot } from "crumple";
import { WorldView } from "crumple/three";

import { road, sedan } from "./scenes.mts";

await init();

/** Bytes of garbage for each call. The least of several tries, since the compiler has some of its own. */
function garbageOf(frame: () => void): number {
  const calls = 1000;
  return Math.min(
    ...Array.from({ length: 12 }, () => {
      gc!({ type: "minor" });
      const before = process.memoryUsage().heapUsed;
      for (let i = 0; i < calls; ++i) {
        frame();
      }
      return (process.memoryUsage().heapUsed - before) / calls;
    }),
  );
}

test("a frame leaves no garbage", () => {
  const world = road();
  const cars = [20, 60, 100].map((x) => world.spawn("", sedan(x)));
  world.command("space3d.damage.hit", { entity: cars[0], speed: 10 });
  const [inputs, rays, view, snapshot, place] = [
    new Inputs(3),
    new Rays(1),
    new WorldView(world),
    new Snapshot(),
    new Float32Array(3),
  ];
  rays.setDirection(0, 0, 0, 1);
  rays.setMaxDistance(0, 20);
  const frame = () => {
    for (let i = 0; i < cars.length; ++i) {
      inputs.setThrottle(i, 0.25);
      inputs.setSteer(i, 1);
    }
    world.setInputs(cars, inputs);
    world.step();
    world.save(snapshot);
    world.poses(cars, 0.5).position(2, place);
    world.telemetry(cars);
    world.wheels(cars).contactPoint(11, place);
    world.contacts();
    world.raycasts(rays);
    view.update(0.5);
  };
  const garbage = garbageOf(frame);
  assert.ok(world.draw().dents.some((dents) => dents));
  assert.ok(garbage < 4, `${garbage} bytes a frame`);
  // The measure sees one small array.
  assert.ok(garbageOf(() => Object.assign(globalThis, { kept: world.poses(cars).position(0) })) > 16);
});

test("what a game holds stays valid when the module's memory grows", async () => {
  const world = road();
  const car = world.spawn("Car", sedan(5));
  world.command("space3d.damage.hit", { entity: car, speed: 10 });
  const { floats } = world.poses([car]);
  const { positions } = world
    .draw()
    .dents.flatMap((dents) => dents ?? [])
    .find((mesh) => mesh)!;
  const [poses, vertices] = [floats.slice(), positions.slice()];

  // The module reads a file whole before it refuses it.
  await addFiles({ "large.glb": new Uint8Array(200e6) });
  assert.throws(() => new Prefab("large.glb"), { code: "E_MODEL" });
  removeFile("large.glb");
  assert.deepEqual([floats, positions], [poses, vertices]);
  assert.equal(world.poses(Array(100_000).fill(car)).position(99_999)[0], 5);
});
