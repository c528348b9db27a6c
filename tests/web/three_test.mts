import assert from "node:assert/strict";
import { test } from "node:test";

import { init, Prefab, World, type Entity } from "crumple";
import { WorldView } from "crumple/three";
import {
  Box3,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type BufferAttribute,
  type BufferGeometry,
  type Material,
} from "three";

import { near, road, sedan } from "./scenes.mts";

await init();

const meshesOf = (view: WorldView, entity?: Entity) =>
  view.children
    .filter((child) => entity === undefined || child.userData.entity === entity)
    .flatMap((child) => child.children as Mesh<BufferGeometry, Material>[]);

function boxOf(view: WorldView, entity: Entity): Box3 {
  view.updateMatrixWorld();
  return meshesOf(view, entity).reduce((box, mesh) => box.expandByObject(mesh, true), new Box3());
}

const vertexSum = (view: WorldView) =>
  meshesOf(view)
    .map((mesh) =>
      (mesh.geometry.attributes.position.array as Float32Array).reduce((sum, value) => sum + Math.abs(value), 0),
    )
    .sort();

test("a car is where the world has it, in its colour, and goes when it is despawned", () => {
  const world = road();
  const car = world.spawn("Car", sedan(30));
  const view = new WorldView(world);
  world.setVelocity(car, [0, 0, 12]);
  world.step(30);
  view.update();
  const box = boxOf(view, car);
  near(box.min.y, 0, 0.05);
  near((box.min.z + box.max.z) / 2, world.poses([car]).position(0)[2], 0.05);
  near((box.min.x + box.max.x) / 2, 30, 0.01);
  view.update(1);
  near(box.max.z - boxOf(view, car).max.z, world.telemetry([car]).speed(0) / 60, 0.01);
  const paint = meshesOf(view, car).find((mesh) => mesh.material.name === "Paint")!;
  near((paint.material as MeshStandardMaterial).color.r, 0.6, 1e-6);

  let freed = 0;
  paint.geometry.addEventListener("dispose", () => ++freed);
  paint.material.addEventListener("dispose", () => ++freed);
  world.despawn(car);
  view.update();
  assert.deepEqual([view.children.length, freed], [2, 0]);
  view.update();
  assert.equal(freed, 2);
  view.dispose();
  assert.equal(view.children.length, 0);
});

test("it follows dents, parts and glass through a crash, a rollback and a repair", () => {
  const world = road();
  const car = world.instantiate(new Prefab("builtin:car_body"), "Car", [0, 0, 4]);
  const view = new WorldView(world);
  view.update();
  const whole = vertexSum(view);
  const length = () => boxOf(view, car).max.z - boxOf(view, car).min.z;
  const wholeLength = length();
  const start = world.save();
  const crash = () => {
    world.setVelocity(car, [0, 0, 25]);
    // What a GPU would hold, had it been given only the ranges, and those only now and then.
    const uploaded = new Map<BufferAttribute, Float32Array>();
    for (let frame = 1; frame <= 45; ++frame) {
      world.step();
      view.update();
      for (const mesh of frame % 3 === 0 ? meshesOf(view) : []) {
        const attribute = mesh.geometry.attributes.position as BufferAttribute;
        const copy = uploaded.get(attribute) ?? (attribute.array.slice() as Float32Array);
        attribute.updateRanges
          .splice(0)
          .forEach(({ start, count }) => copy.set(attribute.array.subarray(start, start + count), start));
        assert.deepEqual(copy, attribute.array);
        uploaded.set(attribute, copy);
      }
    }
  };
  crash();
  assert.ok(length() < wholeLength - 0.3);
  assert.ok(meshesOf(view).some((mesh) => mesh.geometry.attributes.wear?.array.some((wear) => wear > 0.5)));
  assert.ok(meshesOf(view).some((mesh) => /crack|burst|shard/i.test(mesh.material.name)));
  const loose = world.entities().filter((entity) => world.command("space3d.get", { entity }).debris);
  assert.ok(loose.length > 0 && loose.every((part) => meshesOf(view, part).length > 0));

  const copy = new World();
  copy.restore(world.save());
  const fresh = new WorldView(copy);
  fresh.update();
  assert.deepEqual(vertexSum(view), vertexSum(fresh));

  world.restore(start);
  view.update();
  assert.deepEqual(vertexSum(view), whole);
  crash();
  world.command("space3d.damage.repair", { entity: car });
  view.update();
  assert.deepEqual(vertexSum(view), whole);
});

test("a game can put materials of its own in place", () => {
  const world = road();
  const car = world.spawn("Car", sedan());
  const own = new MeshBasicMaterial();
  const view = new WorldView(world, { material: (made, { scenery }) => (scenery ? own : made) });
  view.update();
  assert.equal(meshesOf(view, world.find("Wall"))[0].material, own);
  assert.ok(meshesOf(view, car).every((mesh) => mesh.material !== own));
});
