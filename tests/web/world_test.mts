import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  init,
  Inputs,
  NO_ENTITY,
  Poses,
  Prefab,
  Rays,
  readFile,
  ShapeQueries,
  Snapshot,
  World,
  type Entity,
} from "crumple";

import { block, near, refusal, road, sedan } from "./scenes.mts";

assert.throws(() => new World(), refusal("E_HANDLE", "", /await init/));
await assert.rejects(init({ wasm: Uint8Array.of(1, 2, 3) }), refusal("E_FILE", "wasm"));
await init();

test("the commands that the native tests run give the same hash", () => {
  const commands = readFileSync(new URL("../pinned/commands.jsonc", import.meta.url), "utf8");
  const world = new World();
  world.run(commands);
  assert.equal(commands.split("\n")[0], `// Ends at the hash ${world.hash()}`);
  assert.ok(world.damage([world.find("A")]).deepestDent(0) > 0.2);
});

test("typed inputs give the hash that commands do, and a log that replays", () => {
  const [typed, commanded] = [new World({ keep_log: true }), new World()];
  const [car] = [typed, commanded].map((world) => {
    world.spawn("Road", block([0, -0.5, 0], [100, 0.5, 100]));
    return world.spawn("Car", sedan());
  });
  const inputs = new Inputs(1);
  inputs.setThrottle(0, 0.75);
  inputs.setSteer(0, -0.25);
  inputs.setAnalog(0, true);
  typed.setInputs([car], inputs);
  typed.step(90);
  commanded.command("space3d.vehicle.input", { entity: car, throttle: 0.75, steer: -0.25, analog: true });
  commanded.command("space3d.step", { frames: 90 });
  assert.equal(typed.hash(), commanded.command("space3d.hash").hash);
  assert.equal(typed.frame, 90);
  typed.command("space3d.log", { path: "run.json" });
  assert.match(new TextDecoder().decode(readFile("run.json")), /space3d.vehicle.input/);
  assert.equal(new World().command("space3d.replay", { path: "run.json" }).hash, typed.hash());
});

/** Compares each accessor of a record with the field of that name in a command's result, and counts them. */
function compare(records: object, i: number, reply: object): number {
  const fields = Object.entries(reply).flatMap(([field, value]: [string, unknown]) => {
    const accessor: unknown = Reflect.get(
      records,
      field.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    );
    return typeof accessor === "function" && field !== "ground"
      ? [[field, accessor.call(records, i) as unknown, value] as const]
      : [];
  });
  const rounded = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(rounded) : typeof value === "number" ? Math.fround(value) + 0 : value;
  fields.forEach(([field, typed, value]) => assert.deepEqual(rounded(typed), rounded(value), field));
  return fields.length;
}

test("each field of the typed arrays is what the commands say", () => {
  const world = road();
  const cars = [world.spawn("", sedan(-20)), world.spawn("Car", sedan())];
  world.setVelocity(cars[1], [1, 0, 15]);
  world.command("space3d.vehicle.input", { entity: "Car", throttle: 1, steer: 0.1 });
  const events = world.step(70);
  const entity = cars[1];
  const telemetry = world.command("space3d.vehicle.telemetry", { entity });
  assert.ok(compare(world.telemetry(cars), 1, telemetry) >= 30);
  assert.ok(compare(world.wheels(cars), 7, telemetry.wheels[3]) >= 20);
  assert.equal(world.wheels(cars).ground(3), world.find("Road"));
  assert.equal(compare(world.motions(cars), 1, world.command("space3d.get", { entity })), 4);
  assert.equal(compare(world.poses(cars), 1, world.command("space3d.get", { entity })), 2);
  assert.equal(compare(world.damage(cars), 1, world.command("space3d.damage.state", { entity })), 5);

  const hit = Array.from({ length: events.length }, (_, i) => events.kind(i)).indexOf("vehicle_impact");
  assert.deepEqual([events.entity(hit), world.nameOf(events.other(hit))], [entity, "Wall"]);
  near(events.point(hit)[2], 10, 0.3);
  assert.throws(() => events.kind(events.length), refusal("E_RANGE", "i"));
});

test("a stone falls as it should, and can be seen between two steps", () => {
  const world = new World({ gravity: [0, -2, 0], tick_rate: 100 });
  const stone = [world.spawn("", { Body: { shape: { Sphere: { radius: 0.5 } }, mass: 4 } })];
  world.applyImpulse(stone[0], new Float32Array([8, 0, 0]));
  world.applyForce(stone[0], [0, 0, 400]);
  world.applyTorque(stone[0], [0, 40, 0]);
  world.step(100);
  const motion = world.motions(stone);
  motion.linearVelocity(0).forEach((speed, axis) => near(speed, [2, -2, 1][axis], 0.02));
  near(motion.angularVelocity(0)[1], 1, 0.06);
  const before = world.poses(stone, 1, new Poses());
  near(world.poses(stone).floats[0] - before.floats[0], 0.02, 1e-3);
});

test("queries find what is there, and pass through what they are told to", () => {
  const world = road();
  const [ground, wall] = world.entities();
  const rays = new Rays(2);
  for (const i of [0, 1]) {
    rays.setOrigin(i, 0, 1, 0);
    rays.setDirection(i, 0, 0, i === 0 ? 1 : -1);
    rays.setMaxDistance(i, 50);
  }
  const hits = world.raycasts(rays);
  assert.deepEqual([hits.entity(0), hits.distance(0), hits.normal(0)[2], hits.entity(1)], [wall, 10, -1, NO_ENTITY]);
  assert.equal(world.raycasts(rays, { ignore: [wall] }).entity(0), NO_ENTITY);
  assert.equal(world.raycasts(rays, { collides_with: 2 }).entity(0), NO_ENTITY);

  const balls = new ShapeQueries(1);
  balls.setShape(0, "sphere");
  balls.setRadius(0, 0.5);
  balls.setPosition(0, 0, 1, 0);
  balls.setDirection(0, 0, 0, 1);
  balls.setMaxDistance(0, 50);
  near(world.shapeCasts(balls).distance(0), 9.5, 0.01);
  balls.setPosition(0, 0, 0, 0);
  assert.deepEqual([world.overlaps(balls).length, world.overlaps(balls).entity(0)], [1, ground]);
});

test("a crash goes on to the bit from a snapshot and from a saved world", async () => {
  const world = road();
  const car = world.instantiate(new Prefab("builtin:car_body", { mass: 1500 }), "Car", [0, 0, 4]);
  near(world.command("space3d.get", { entity: car }).mass, 1500, 1);
  world.setVelocity(car, [0, 0, 16]);
  world.step(16);
  assert.ok(world.contacts().length > 0);
  const [snapshot, bytes] = [world.save(), world.saveBytes()];
  world.step(40);
  const end = world.hash();

  world.restore(snapshot);
  assert.notEqual(world.hash(), end);
  world.step(40);
  assert.equal(world.hash(), end);

  const other = new World();
  assert.equal((await other.restoreBytes(bytes)).exact, true);
  other.step(40);
  await assert.rejects(other.restoreBytes(bytes.subarray(0, 200)), { code: "E_CORRUPT" });
  assert.equal(other.hash(), end);
});

test("a scene replaces the world, and an id of a later generation works in both kinds of call", () => {
  const world = road();
  world.load({
    format: "crumple.scene",
    version: 1,
    entities: { "Voiture ✓": { components: sedan(3), tags: ["mine"] } },
  });
  const [first] = world.entities("mine");
  assert.deepEqual(
    world.entities().map((entity) => world.nameOf(entity)),
    ["Voiture ✓"],
  );
  world.despawn(first);
  const second = world.spawn("Next", sedan(7));
  assert.ok(second >= 2 ** 32);
  assert.equal(world.find("Next"), second);
  assert.equal(world.poses([second]).position(0)[0], 7);
  assert.equal(world.command("space3d.get", { entity: second }).entity, "Next");
  assert.throws(() => world.poses([second, first]), { code: "E_UNKNOWN_ENTITY" });
});

test("a refusal has its code and its field, and changes nothing", () => {
  const world = road();
  const car = world.spawn("Car", sedan());
  const hash = world.hash();
  const inputs = new Inputs(1);
  inputs.setSteer(0, 3);
  const shape = { Sphere: { radius: 1 } };
  assert.throws(() => world.spawn("", { Body: { shape, mass: -1 } }), refusal("E_RANGE", "components.Body.mass"));
  assert.throws(() => world.spawn("", { Body: { shape, mass: NaN } }), refusal("E_RANGE", "components.Body.mass"));
  assert.throws(
    // @ts-expect-error The types catch these two as well.
    () => world.spawn("", { Vehicle: { prest: "sport" } }),
    refusal("E_UNKNOWN_FIELD", "components.Vehicle.prest"),
  );
  // @ts-expect-error As above.
  assert.throws(() => world.command("space3d.despawn"), refusal("E_MISSING_FIELD", "entity"));
  assert.throws(() => world.setInputs([car], inputs), refusal("E_RANGE", "inputs[0].steer"));
  assert.throws(() => world.setInputs([car, car], inputs), refusal("E_RANGE", "inputs"));
  assert.throws(() => world.setVelocity(car, [1, 2]), refusal("E_TYPE", "linear"));
  assert.throws(() => world.step(-1), refusal("E_RANGE", "frames"));
  assert.throws(() => world.find("Car\0"), refusal("E_TYPE", "name"));
  for (const wrong of [NO_ENTITY, 0.5, NaN, "Car", undefined]) {
    assert.throws(() => world.despawn(wrong as Entity), { code: "E_UNKNOWN_ENTITY" });
    assert.throws(() => world.poses([wrong as Entity]), { code: "E_UNKNOWN_ENTITY" });
  }
  assert.throws(() => new World({ tick_rate: 0 }), refusal("E_RANGE", "tick_rate"));
  assert.equal(world.hash(), hash);

  const snapshot = new Snapshot();
  snapshot.dispose();
  assert.throws(() => world.save(snapshot), refusal("E_HANDLE", "snapshot"));
  world.dispose();
  assert.throws(() => world.step(), refusal("E_HANDLE", "world"));
});
