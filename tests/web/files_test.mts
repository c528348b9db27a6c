import assert from "node:assert/strict";
import { test } from "node:test";

import { addFiles, init, Prefab, readFile, removeFile, World } from "crumple";

import { encodePng } from "../../bindings/js/src/png.ts";
import { boxCar, decodePng, PAINT, PAINT_PNG } from "./models.mts";
import { refusal, road } from "./scenes.mts";

await init({ decodeImage: (file) => Promise.resolve(decodePng(file)) });

const imagesOf = (world: World) => [
  ...new Set(
    world
      .draw()
      .models.flatMap(({ meshes }) => meshes.flatMap(({ material }) => material.textures.base_color?.image ?? [])),
  ),
];

test("a car from bytes drives, and its pieces share one texture, which a saved world keeps", async () => {
  await addFiles({ "véhicules/car.gltf": boxCar(), "véhicules/paint.png": PAINT_PNG });
  const world = road();
  const prefab = new Prefab("véhicules/car.gltf");
  const car = world.instantiate(prefab, "Car", [20, 0, 0]);
  world.command("space3d.vehicle.input", { entity: car, throttle: 1 });
  world.step(120);
  assert.ok(world.telemetry([car]).speed(0) > 4);
  assert.deepEqual(imagesOf(world), [PAINT]);

  // It holds the copy that rigging has cut, and needs no file.
  const [bytes, hash] = [world.saveBytes(), world.hash()];
  [world, prefab].forEach((each) => each.dispose());
  ["véhicules/car.gltf", "véhicules/paint.png"].forEach(removeFile);
  const other = new World();
  assert.deepEqual(await other.restoreBytes(bytes), { hash, frame: 120, exact: true });
  assert.deepEqual(imagesOf(other), [PAINT]);
});

test("a texture that the module writes can be read again", async () => {
  await addFiles({ "car.gltf": boxCar(), "paint.png": PAINT_PNG });
  const world = new World();
  world.spawn("", { MeshRenderer: { model: "car.gltf" } });
  world.command("space3d.record.start");
  world.step(2);
  world.command("space3d.record.save_glb", { path: "film.glb" });
  const glb = Buffer.from(readFile("film.glb"));
  assert.deepEqual(decodePng(glb.subarray(glb.indexOf("\x89PNG", 0, "latin1"))), PAINT);
});

test("a PNG of several blocks is whole", () => {
  const image = { width: 300, height: 120, data: Uint8Array.from({ length: 144_000 }, (_, i) => i % 251) };
  assert.deepEqual(decodePng(encodePng(image.width, image.height, image.data)), image);
});

test("a broken texture is left out with a warning, and a broken file is refused", async () => {
  await addFiles({ "odd.gltf": boxCar("Body", "odd.png"), "odd.png": PAINT_PNG.subarray(0, 50) });
  assert.match(new World().command("space3d.model.info", { path: "odd.gltf" }).warnings[0], /could not be decoded/);
  await assert.rejects(Prefab.fromBytes("bad.glb", new Uint8Array(100)), refusal("E_MODEL", "", /bad\.glb/));
  removeFile("bad.glb");
  assert.throws(() => new Prefab("bad.glb"), { code: "E_FILE" });
  assert.throws(() => readFile("bad.glb"), refusal("E_FILE", "path"));
  await assert.rejects(addFiles({ "a.glb": new Blob() as never }), refusal("E_TYPE", "a.glb"));
});
