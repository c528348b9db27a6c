import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { init, Prefab, World } from "crumple";

import { road } from "./scenes.mts";

const folder = join(process.env.CRUMPLE_DATA_DIR!, "models");
if (!existsSync(folder)) {
  process.exit(77);
}
await init();

for (const name of ["car-concept-meshopt.glb", "car-concept-quantized.glb", "muscle-car-draco.glb"]) {
  test(`${name} is rigged, crumples, and is saved in mid-crash`, async () => {
    const world = road();
    const car = world.instantiate(await Prefab.fromBytes(name, readFileSync(join(folder, name))), "Car", [0, 0, 4]);
    world.setVelocity(car, [0, 0, 16]);
    world.step(16);
    const other = new World();
    assert.equal((await other.restoreBytes(world.saveBytes())).exact, true);
    world.step(30);
    other.step(30);
    assert.equal(other.hash(), world.hash());
    assert.ok(world.damage([car]).deepestDent(0) > 0.2);
    assert.ok(world.draw().dents.some((dents) => dents));
  });
}
