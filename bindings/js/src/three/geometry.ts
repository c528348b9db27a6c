import { Box3, BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere } from "three";

import type { DentedMesh, ModelMesh } from "../index.ts";

function setUp<T extends BufferGeometry>(geometry: T, mesh: ModelMesh, vertices: ModelMesh | DentedMesh): T {
  geometry.setIndex(new BufferAttribute(mesh.indices, 1));
  geometry.setAttribute("position", new BufferAttribute(vertices.positions, 3));
  geometry.setAttribute("normal", new BufferAttribute(vertices.normals, 3));
  if (mesh.uvs) {
    geometry.setAttribute("uv", new BufferAttribute(mesh.uvs, 2));
  }
  if (mesh.colors) {
    geometry.setAttribute("color", new BufferAttribute(mesh.colors, 4));
  }
  return geometry;
}

export function makeGeometry(mesh: ModelMesh): BufferGeometry {
  return setUp(new BufferGeometry(), mesh, mesh);
}

/** It draws straight from a dented mesh's arrays, and uploads only what has changed. */
export class DentedGeometry extends BufferGeometry {
  readonly #dented: DentedMesh;
  readonly #moving: BufferAttribute[];
  #version = -1;

  constructor(mesh: ModelMesh, dented: DentedMesh) {
    super();
    setUp(this, mesh, dented).setAttribute("wear", new BufferAttribute(dented.wear, 2));
    this.boundingBox = new Box3();
    this.boundingSphere = new Sphere();
    this.#dented = dented;
    this.#moving = ["position", "normal", "wear"].map((name) =>
      (this.attributes[name] as BufferAttribute).setUsage(DynamicDrawUsage),
    );
  }

  catchUp(): void {
    const dented = this.#dented;
    if (dented.version === this.#version) {
      return;
    }
    const isNext = dented.version === this.#version + 1;
    this.#version = dented.version;
    for (const attribute of this.#moving) {
      let start = isNext ? dented.firstChanged * attribute.itemSize : 0;
      let end = isNext ? start + dented.changedCount * attribute.itemSize : attribute.array.length;
      // A range waits for as long as the mesh is out of sight.
      const waiting = attribute.updateRanges.pop();
      if (waiting) {
        start = Math.min(start, waiting.start);
        end = Math.max(end, waiting.start + waiting.count);
      }
      attribute.addUpdateRange(start, end - start);
      attribute.needsUpdate = true;
    }
    this.boundingBox!.min.fromArray(dented.bounds, 0);
    this.boundingBox!.max.fromArray(dented.bounds, 3);
    this.boundingBox!.getBoundingSphere(this.boundingSphere!);
  }

  /** A copy is a plain geometry, with the dents of this moment. */
  override clone(): this {
    return new BufferGeometry().copy(this) as this;
  }
}
