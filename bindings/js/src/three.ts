// Keeps a three.js scene in step with a world.
import { Group, Mesh, type BufferGeometry, type Material, type Matrix4 } from "three";

import { Drawables, type Dents, type Model, type ModelMesh, type World } from "./index.ts";
import { Stock } from "./stock.ts";
import { DentedGeometry, makeGeometry } from "./three/geometry.ts";
import { makeMaterial } from "./three/materials.ts";

export interface ViewOptions {
  /** Called once for each material that the view makes, to change it, or to give another in its place. */
  material?(made: Material, use: { scenery: boolean; water: boolean }): Material | void;
}

function setAffine(matrix: Matrix4, from: ArrayLike<number>, at: number): void {
  for (let column = 0; column < 4; ++column) {
    for (let row = 0; row < 3; ++row) {
      matrix.elements[4 * column + row] = from[at + 3 * column + row];
    }
  }
}

/** What all the drawables of one model share. */
class Look {
  readonly model: Model;
  readonly geometries: BufferGeometry[];
  /** For the drawables with no dents, which take them in turn, and for each of the others. */
  readonly plain = new Stock<number, Shown>();
  readonly dented = new Stock<Dents, Shown>();
  plainCount = 0;
  isIdle = true;

  constructor(model: Model) {
    this.model = model;
    this.geometries = model.meshes.map(makeGeometry);
  }

  sweep(retire: (shown: Shown) => void): void {
    this.plain.sweep(retire);
    this.dented.sweep(retire);
    this.plainCount = 0;
    this.isIdle = true;
  }

  dispose(): void {
    this.geometries.forEach(dispose);
  }
}

const dispose = (thing: { dispose(): void }) => thing.dispose();

/** One drawable. */
class Shown {
  readonly group = new Group();
  readonly #look: Look;
  readonly #meshes: Mesh[];
  readonly #tint = new Float32Array(4).fill(NaN);
  #paints: { dispose(): void }[] = [];

  constructor(look: Look, parent: Group) {
    this.#look = look;
    this.#meshes = look.model.meshes.map((from, i) => {
      const mesh = new Mesh(look.geometries[i]);
      mesh.matrixAutoUpdate = false;
      setAffine(mesh.matrix, from.transform, 0);
      this.group.add(mesh);
      return mesh;
    });
    this.group.matrixAutoUpdate = false;
    parent.add(this.group);
  }

  follow(drawables: Drawables, i: number, dents: Dents | undefined, options: ViewOptions): void {
    const { floats, stride } = drawables;
    setAffine(this.group.matrix, floats, i * stride + Drawables.offsets.transform);
    this.group.matrixWorldNeedsUpdate = true;
    this.group.userData.entity = drawables.entity(i);
    for (let k = 0; k < 4; ++k) {
      if (this.#tint[k] !== floats[i * stride + Drawables.offsets.tint + k]) {
        this.#paint(drawables, i, options);
      }
    }
    for (let k = 0; dents && k < this.#meshes.length; ++k) {
      const from = this.#look.model.meshes[k];
      const mesh = this.#meshes[k];
      if (mesh.geometry === this.#look.geometries[k] && dents[from.id]) {
        mesh.geometry = new DentedGeometry(from, dents[from.id]!);
      }
      if (mesh.geometry instanceof DentedGeometry) {
        mesh.geometry.catchUp();
      }
    }
  }

  #paint(drawables: Drawables, i: number, options: ViewOptions): void {
    const use = { scenery: drawables.scenery(i), water: drawables.water(i) };
    const isAlike = (a: ModelMesh, b: ModelMesh) =>
      a.material === b.material && a.faceted === b.faceted && !a.colors === !b.colors;
    drawables.tint(i, this.#tint);
    this.#paints.splice(0).forEach(dispose);
    const { meshes } = this.#look.model;
    this.#meshes.forEach((mesh, k) => {
      const twin = meshes.findIndex((each) => isAlike(each, meshes[k]));
      if (twin < k) {
        mesh.material = this.#meshes[twin].material;
      } else {
        const made = makeMaterial(meshes[k], this.#tint, this.#paints);
        mesh.material = options.material?.(made, use) ?? made;
      }
      mesh.castShadow = !(mesh.material as Material).transparent && !use.water;
      mesh.receiveShadow = true;
    });
  }

  dispose(): void {
    this.#paints.forEach(dispose);
    this.#meshes.filter((mesh) => mesh.geometry instanceof DentedGeometry).forEach((mesh) => mesh.geometry.dispose());
  }
}

/**
 * All that a world has to draw, with its dents, its loose parts and its broken glass. Add it to a scene, and call
 * `update` before each picture. Each child is one drawable, and has `userData.entity`.
 */
export class WorldView extends Group {
  /** It may be replaced by another. */
  world: World;
  /** Once so many vertices have moved in one `update`, the other cars wait for the next. At 0, none waits. */
  maxVertices = 0;
  readonly #options: ViewOptions;
  readonly #looks = new Stock<Model, Look>();
  readonly #inUse: Look[] = [];
  /** They are freed an update later. Their successors have then been drawn, and keep the shaders and textures alive. */
  readonly #retired: (Look | Shown)[] = [];
  readonly #retire = (unused: Look | Shown): void => {
    if (unused instanceof Look) {
      unused.sweep(this.#retire);
    } else {
      unused.group.removeFromParent();
    }
    this.#retired.push(unused);
  };

  constructor(world: World, options: ViewOptions = {}) {
    super();
    this.world = world;
    this.#options = options;
  }

  /** `lag` is how far back in the last step to show the world, from 0 for its end to 1 for its start. */
  update(lag = 0): void {
    const { drawables, models, dents } = this.world.draw(lag, this.maxVertices);
    this.#freeRetired();
    let looks = 0;
    for (let i = 0; i < drawables.length; ++i) {
      const look = this.#looks.use(models[i]) ?? this.#looks.add(models[i], new Look(models[i]));
      if (look.isIdle) {
        look.isIdle = false;
        this.#inUse[looks++] = look;
      }
      const own = dents[i];
      const shown = own
        ? (look.dented.use(own) ?? look.dented.add(own, new Shown(look, this)))
        : (look.plain.use(++look.plainCount) ?? look.plain.add(look.plainCount, new Shown(look, this)));
      shown.follow(drawables, i, own, this.#options);
    }
    this.#inUse.length = looks;
    for (let i = 0; i < looks; ++i) {
      this.#inUse[i].sweep(this.#retire);
    }
    this.#looks.sweep(this.#retire);
  }

  #freeRetired(): void {
    while (this.#retired.length > 0) {
      this.#retired.pop()!.dispose();
    }
  }

  /** Frees its geometries, materials and textures, but not the world. */
  override dispose(): void {
    this.#inUse.length = 0;
    this.#looks.sweep(this.#retire);
    this.#freeRetired();
  }
}
