import { readFile, removeFile, writeFile } from "./disk.ts";
import { Drawing } from "./drawing.ts";
import { CrumpleError } from "./error.ts";
import { Filters, WorldOptions as CreationOptions } from "./generated/calls.ts";
import type { Commands, Components, ConfigureParams, RestoreResult, Scene, Vector } from "./generated/commands.ts";
import {
  Contacts,
  Damage,
  Events,
  Hits,
  Motions,
  Overlaps,
  Poses,
  Telemetry,
  Wheels,
  type Inputs,
  type Rays,
  type ShapeQueries,
} from "./generated/records.ts";
import { toJson } from "./json.ts";
import type { Prefab } from "./prefab.ts";
import { entityOf, generationOf, type Entity, type Records } from "./records.ts";
import { check, core, first, list, output, result, second, textAt, third, type Lister } from "./runtime.ts";
import { Snapshot } from "./snapshot.ts";

export type CommandName = keyof Commands;
export type Params<Name extends CommandName> = Commands[Name]["params"];
export type Result<Name extends CommandName> = Commands[Name]["result"];
/** They may be left out where none is required. */
type ParamsArgument<Name extends CommandName> =
  Record<string, never> extends Params<Name> ? [params?: Params<Name>] : [params: Params<Name>];

/** The settings of `space3d.configure`, and one more. */
export interface WorldOptions extends ConfigureParams {
  /** Keeps what `space3d.log` writes. */
  keep_log?: boolean;
}

/** What a query passes through. */
export interface Filter {
  /** These, and their parts. */
  ignore?: ArrayLike<Entity>;
  /** One bit for each layer that it can hit. Unset, all. */
  collides_with?: number;
}

const NONE: Entity[] = [];
let temporaries = 0;

const listEvents: Lister = (world, _a, _b, _c, items, room, count) =>
  core._crumple_get_events(world, 0, items, room, count);
const listWithdrawn: Lister = (world, _a, _b, _c, items, room, count) =>
  core._crumple_get_withdrawn_events(world, 0, items, room, count);
const listContacts: Lister = (world, _a, _b, _c, items, room, count) =>
  core._crumple_get_contacts(world, 0, items, room, count);
const listWheels: Lister = (world, vehicles, length, _c, items, room, count) =>
  core._crumple_get_wheels(world, 0, vehicles, length, items, room, count);
const listOverlaps: Lister = (world, shapes, length, filter, items, room, count) =>
  core._crumple_overlaps(world, 0, shapes, length, filter, items, room, count);

/**
 * A simulation. Commands set it up and do all that is rare. What happens in every frame has methods that fill typed
 * arrays and leave no garbage: each gives the same object every time, unless it is given another as `into`.
 *
 * A call that is refused throws a `CrumpleError`, and changes nothing.
 */
export class World {
  /** @internal */
  readonly handle: number;

  readonly #events = new Events();
  readonly #withdrawn = new Events();
  readonly #contacts = new Contacts();
  readonly #poses = new Poses();
  readonly #motions = new Motions();
  readonly #telemetry = new Telemetry();
  readonly #wheels = new Wheels();
  readonly #damage = new Damage();
  readonly #rayHits = new Hits();
  readonly #shapeHits = new Hits();
  readonly #overlaps = new Overlaps();
  readonly #filter = new Filters(1);
  readonly #drawing = new Drawing();

  constructor({ keep_log = false, ...settings }: WorldOptions = {}) {
    const options = new CreationOptions(1);
    options.setKeepLog(0, Number(keep_log));
    check(core._crumple_create_world(first.records(options), result.reserve(8)));
    this.handle = result.word();
    try {
      if (Object.keys(settings).length > 0) {
        this.command("space3d.configure", settings);
      }
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Frees the world. The garbage collector does not. */
  dispose(): void {
    check(core._crumple_destroy_world(this.handle, 0));
  }

  // Commands

  /** Runs any command, and gives its result. */
  command<Name extends CommandName>(name: Name, ...[params]: ParamsArgument<Name>): Result<Name> {
    return this.run(toJson({ command: name, params }))[0] as Result<Name>;
  }

  /** Runs the text of a file of commands, and gives their results. A refusal stops none, and the first is thrown. */
  run(commands: string): unknown[] {
    check(core._crumple_command(this.handle, 0, first.text(commands, "commands"), result.reserve(4)));
    const replies = textAt(result.word()).split("\n").slice(0, -1);
    return replies.map((line) => (JSON.parse(line) as { result: unknown }).result);
  }

  /** Replaces all that is in the world with a scene, or with the scene file at a path. */
  load(scene: Scene | string): void {
    this.command("space3d.load", typeof scene === "string" ? { path: scene } : { scene });
  }

  // Entities

  /** With an empty name, one is made up. */
  spawn(name: string, components: Components): Entity {
    return this.command("space3d.spawn", { name, components }).id;
  }

  /** Places a prefab with its wheels on the ground at `position`, and gives the entity that took the name. */
  instantiate(prefab: Prefab, name = "", position: Vector = [0, 0, 0], rotation: Vector = [0, 0, 0, 1]): Entity {
    const place = second.vector([...Array.from(position), ...Array.from(rotation)], 7, "position and rotation");
    check(
      core._crumple_instantiate(this.handle, 0, prefab.handle, 0, first.text(name, "name"), place, result.reserve(8)),
    );
    return entityOf(result.word(0), result.word(1));
  }

  /** Removes an entity, its parts and the joints to it. */
  despawn(entity: Entity): void {
    check(core._crumple_despawn(this.handle, 0, entity, generationOf(entity)));
  }

  /** After `load`, or a `restore` to before an entity was made, its id may be another's: find it again. */
  find(name: string): Entity {
    check(core._crumple_find_entity(this.handle, 0, first.text(name, "name"), result.reserve(8)));
    return entityOf(result.word(0), result.word(1));
  }

  nameOf(entity: Entity): string {
    check(core._crumple_get_name(this.handle, 0, entity, generationOf(entity), result.reserve(4)));
    return textAt(result.word());
  }

  /** All of them, or those with a tag. */
  entities(tag?: string): Entity[] {
    return this.command("space3d.entities", { tag }).entities.map((name) => this.find(name!));
  }

  // Each frame

  /** Sets the controls of each vehicle from the record in the same place. They are held until they are set again. */
  setInputs(vehicles: ArrayLike<Entity>, inputs: Inputs): void {
    if (inputs.length !== vehicles.length) {
      throw new CrumpleError("E_RANGE", "inputs", `has ${inputs.length} records for ${vehicles.length} vehicles`);
    }
    check(core._crumple_set_inputs(this.handle, 0, first.entities(vehicles), vehicles.length, second.records(inputs)));
  }

  /** Advances by whole steps, and gives what happened in them. */
  step(frames = 1, into = this.#events): Events {
    if (frames >>> 0 !== frames) {
      throw new CrumpleError("E_RANGE", "frames", `must be a whole number from 0, not ${frames}`);
    }
    check(core._crumple_step(this.handle, 0, frames));
    return list(into, listEvents, this.handle);
  }

  /** The number of steps so far. */
  get frame(): number {
    check(core._crumple_get_frame(this.handle, 0, result.reserve(8)));
    return result.word(1) * 2 ** 32 + (result.word(0) >>> 0);
  }

  /** The events that were reported before a rollback, and that the last `step` failed to bring again. */
  withdrawnEvents(into = this.#withdrawn): Events {
    return list(into, listWithdrawn, this.handle);
  }

  /** The bodies that touched in the last step. */
  contacts(into = this.#contacts): Contacts {
    return list(into, listContacts, this.handle);
  }

  /** `lag` is how far back in the last step to look, from 0 for its end to 1 for its start. */
  poses(entities: ArrayLike<Entity>, lag = 0, into = this.#poses): Poses {
    const count = entities.length;
    check(
      core._crumple_get_lagged_poses(this.handle, 0, first.entities(entities), count, lag, output.room(into, count)),
    );
    return output.read(into, count);
  }

  motions(entities: ArrayLike<Entity>, into = this.#motions): Motions {
    return this.#readEach(core._crumple_get_motions, entities, into);
  }

  telemetry(vehicles: ArrayLike<Entity>, into = this.#telemetry): Telemetry {
    return this.#readEach(core._crumple_get_telemetry, vehicles, into);
  }

  damage(entities: ArrayLike<Entity>, into = this.#damage): Damage {
    return this.#readEach(core._crumple_get_damage, entities, into);
  }

  /** Vehicle by vehicle and axle by axle, left before right. */
  wheels(vehicles: ArrayLike<Entity>, into = this.#wheels): Wheels {
    return list(into, listWheels, this.handle, first.entities(vehicles), vehicles.length);
  }

  /**
   * Lists all that there is to draw, and brings dented meshes up to date. Once `maxVertices` have changed, the other
   * bodies wait for the next call.
   */
  draw(lag = 0, maxVertices = 0): Drawing {
    this.#drawing.update(this.handle, lag, maxVertices);
    return this.#drawing;
  }

  #readEach<T extends Records>(call: typeof core._crumple_get_motions, entities: ArrayLike<Entity>, into: T): T {
    check(call(this.handle, 0, first.entities(entities), entities.length, output.room(into, entities.length)));
    return output.read(into, entities.length);
  }

  // Forces

  /** In m/s and rad/s. A vehicle's wheels and gear are set to match. */
  setVelocity(entity: Entity, linear: Vector, angular?: Vector): void {
    check(
      core._crumple_set_velocity(
        this.handle,
        0,
        entity,
        generationOf(entity),
        first.vector(linear, 3, "linear"),
        second.vector(angular, 3, "angular"),
      ),
    );
  }

  /** In N s, at a point in the world or else at the centre of mass. */
  applyImpulse(entity: Entity, impulse: Vector, point?: Vector): void {
    check(
      core._crumple_apply_impulse(
        this.handle,
        0,
        entity,
        generationOf(entity),
        first.vector(impulse, 3, "impulse"),
        second.vector(point, 3, "point"),
      ),
    );
  }

  /** In N, all through the next step, at a point in the world or else at the centre of mass. */
  applyForce(entity: Entity, force: Vector, point?: Vector): void {
    check(
      core._crumple_apply_force(
        this.handle,
        0,
        entity,
        generationOf(entity),
        first.vector(force, 3, "force"),
        second.vector(point, 3, "point"),
      ),
    );
  }

  /** In N m about the world's axes, all through the next step. */
  applyTorque(entity: Entity, torque: Vector): void {
    check(core._crumple_apply_torque(this.handle, 0, entity, generationOf(entity), first.vector(torque, 3, "torque")));
  }

  // Queries

  /** One hit for each ray. That of a miss has `NO_ENTITY`. */
  raycasts(rays: Rays, filter?: Filter, into = this.#rayHits): Hits {
    return this.#cast(core._crumple_raycasts, rays, filter, into);
  }

  /** One hit for each shape, as it moves without turning. */
  shapeCasts(casts: ShapeQueries, filter?: Filter, into = this.#shapeHits): Hits {
    return this.#cast(core._crumple_shape_casts, casts, filter, into);
  }

  /** Every entity that each shape overlaps. */
  overlaps(shapes: ShapeQueries, filter?: Filter, into = this.#overlaps): Overlaps {
    return list(into, listOverlaps, this.handle, first.records(shapes), shapes.length, this.#giveFilter(filter));
  }

  #cast(call: typeof core._crumple_raycasts, queries: Records, filter: Filter | undefined, into: Hits): Hits {
    const count = queries.length;
    check(call(this.handle, 0, first.records(queries), count, this.#giveFilter(filter), output.room(into, count)));
    return output.read(into, count);
  }

  #giveFilter(filter?: Filter): number {
    const ignored = filter?.ignore ?? NONE;
    this.#filter.setSkippedLayers(0, ~(filter?.collides_with ?? -1));
    this.#filter.setIgnore(0, third.entities(ignored));
    this.#filter.setIgnoreCount(0, ignored.length);
    return second.records(this.#filter);
  }

  // Rollback and saving

  /** Of the whole state, as 16 hexadecimal digits. It is the same on every platform. */
  hash(): string {
    check(core._crumple_get_hash(this.handle, 0, result.reserve(8)));
    const hex = (word: number) => (word >>> 0).toString(16).padStart(8, "0");
    return hex(result.word(1)) + hex(result.word(0));
  }

  /** Keeps this moment. Saving into a snapshot again reuses its memory. */
  save(into = new Snapshot()): Snapshot {
    check(core._crumple_save(this.handle, 0, into.handle, 0));
    return into;
  }

  restore(snapshot: Snapshot): void {
    check(core._crumple_restore(this.handle, 0, snapshot.handle, 0));
  }

  /** A saved world, which goes on to the bit on any platform. It names the files of its models by their paths. */
  saveBytes(): Uint8Array<ArrayBuffer> {
    const path = `saved-world-${++temporaries}`;
    this.command("space3d.snapshot", { path });
    const bytes = readFile(path);
    removeFile(path);
    return bytes;
  }

  /** Add the files that it names first. It waits only to decode textures. */
  async restoreBytes(bytes: BufferSource | Uint8Array): Promise<RestoreResult> {
    const path = `saved-world-${++temporaries}`;
    writeFile(path, bytes);
    try {
      await core.codecs.prepare(path, () => inEmptyWorld((world) => world.command("space3d.restore", { path })));
      return this.command("space3d.restore", { path });
    } finally {
      removeFile(path);
    }
  }
}

/** @internal */
export function inEmptyWorld(work: (world: World) => void): void {
  const world = new World();
  try {
    work(world);
  } finally {
    world.dispose();
  }
}
