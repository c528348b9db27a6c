import { DrawOptions, MeshUpdates } from "./generated/calls.ts";
import { Drawables } from "./generated/records.ts";
import { readModel, type Model } from "./model.ts";
import { core, first, list, type Lister } from "./runtime.ts";
import { Stock } from "./stock.ts";

/** The present vertices of one mesh, to draw in place of the model's. The arrays are changed in place. */
export interface DentedMesh {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** How crumpled and how scraped each vertex's paint is, from 0 to 1. */
  readonly wear: Float32Array;
  /** The least and the greatest corner of the box around the positions. */
  readonly bounds: Float32Array;
  /** Grows by one with each change. A copy that is one version old needs only the changed range. */
  version: number;
  firstChanged: number;
  changedCount: number;
}

/** The dented meshes of one drawable, at the `id` of the mesh that each replaces. A repaired mesh stays. */
export type Dents = readonly (DentedMesh | undefined)[];

const listUpdates: Lister = (world, options, _b, _c, items, room, count) =>
  core._crumple_select_mesh_updates(world, 0, options, items, room, count);
const listDrawables: Lister = (world, options, _b, _c, items, room, count) =>
  core._crumple_select_drawables(world, 0, options, items, room, count);

/** A loop, since `subarray` would leave garbage. */
function copyVertices(pointer: number, to: Float32Array, size: number, firstVertex: number, count: number): void {
  const heap = core.HEAPF32;
  const start = pointer >> 2;
  for (let i = size * firstVertex, end = size * (firstVertex + count); i < end; ++i) {
    to[i] = heap[start + i];
  }
}

/** A mesh, and the module's version of it that it holds. */
interface Copy extends DentedMesh {
  source: number;
}

function catchUp(updates: MeshUpdates, i: number, mesh: Copy): void {
  const isNext = updates.version(i) === mesh.source + 1;
  const start = (mesh.firstChanged = isNext ? updates.firstChanged(i) : 0);
  const count = (mesh.changedCount = isNext ? updates.changedCount(i) : updates.vertexCount(i));
  copyVertices(updates.positions(i), mesh.positions, 3, start, count);
  copyVertices(updates.normals(i), mesh.normals, 3, start, count);
  if (updates.wear(i) !== 0) {
    copyVertices(updates.wear(i), mesh.wear, 2, start, count);
  }
  updates.bounds(i, mesh.bounds);
  mesh.source = updates.version(i);
  ++mesh.version;
}

function blankMesh(vertices: number): Copy {
  const floats = (size: number) => new Float32Array(size * vertices);
  return {
    positions: floats(3),
    normals: floats(3),
    wear: floats(2),
    bounds: new Float32Array(6),
    version: 0,
    firstChanged: 0,
    changedCount: 0,
    source: -2,
  };
}

/** All that there is to draw, for any renderer. The three lists go side by side. */
export class Drawing {
  /** Where each is, and its tint. An entity can have several: a car has its body and each of its wheels. */
  readonly drawables = new Drawables();
  /** What each looks like. All that look alike share one object, so it can key a cache. Broken glass is a new model. */
  readonly models: Model[] = [];
  /** The same object for as long as the drawable has dents. */
  readonly dents: (Dents | undefined)[] = [];

  readonly #options = new DrawOptions(1);
  readonly #updates = new MeshUpdates();
  readonly #models = new Stock<number, ReturnType<typeof readModel>>();
  readonly #dents = new Stock<number, (Copy | undefined)[]>();
  readonly #knownImage = (address: number) =>
    this.#models
      .values()
      .find(({ images }) => images.has(address))
      ?.images.get(address);

  /** @internal */
  update(world: number, lag: number, maxVertices: number): void {
    this.#options.setLag(0, lag);
    this.#options.setMaxVertices(0, maxVertices);
    const updates = list(this.#updates, listUpdates, world, first.records(this.#options));
    for (let i = 0; i < updates.length; ++i) {
      const dents = this.#dents.use(updates.deformedId(i)) ?? this.#dents.add(updates.deformedId(i), []);
      const mesh = (dents[updates.mesh(i)] ??= blankMesh(updates.vertexCount(i)));
      if (mesh.source !== updates.version(i)) {
        catchUp(updates, i, mesh);
      }
    }

    const drawables = list(this.drawables, listDrawables, world, first.records(this.#options));
    this.models.length = this.dents.length = drawables.length;
    for (let i = 0; i < drawables.length; ++i) {
      const handle = drawables.model(i);
      this.models[i] = (
        this.#models.use(handle) ?? this.#models.add(handle, readModel(world, handle, this.#knownImage))
      ).model;
      this.dents[i] = this.#dents.use(drawables.deformedId(i));
    }
    this.#models.sweep();
    this.#dents.sweep();
  }
}
