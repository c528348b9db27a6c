// A model as a renderer needs it, copied out of the module once.
import type { Pixels } from "./codecs.ts";
import { Materials, Meshes, Textures } from "./generated/calls.ts";
import type { AlphaMode, TextureUse, Wrap } from "./generated/records.ts";
import { core, list, textAt, type Lister } from "./runtime.ts";

/** An image, and how a material samples it. Coordinates are scaled, then rotated, then offset. */
export interface ModelTexture {
  /** The same object for all that share the image, in any model of the world. */
  image: Pixels;
  nearest: boolean;
  wrapU: Wrap;
  wrapV: Wrap;
  scale: number[];
  rotation: number;
  offset: number[];
}

/** glTF's metallic-roughness material. Colours are linear. */
export interface ModelMaterial {
  name: string;
  baseColor: number[];
  emissive: number[];
  metallic: number;
  roughness: number;
  normalScale: number;
  transmission: number;
  clearcoat: number;
  clearcoatRoughness: number;
  alphaMode: AlphaMode;
  alphaCutoff: number;
  doubleSided: boolean;
  unlit: boolean;
  /** Whether a drawable's tint multiplies its base colour. */
  tinted: boolean;
  textures: Partial<Record<TextureUse, ModelTexture>>;
}

/** Triangles of one material, at one place in a model. */
export interface ModelMesh {
  /** Names its vertices within the model. A mesh that has several places is listed for each. */
  id: number;
  material: ModelMaterial;
  /** Whether it asks for flat shading. */
  faceted: boolean;
  /** From the mesh to the model: the images of the three axes and of the origin. */
  transform: number[];
  positions: Float32Array;
  normals: Float32Array;
  uvs?: Float32Array;
  /** RGBA. */
  colors?: Float32Array;
  indices: Uint32Array;
}

export interface Model {
  meshes: ModelMesh[];
}

const listMeshes: Lister = (world, model, _b, _c, ...rest) => core._crumple_get_meshes(world, 0, model, 0, ...rest);
const listMaterials: Lister = (world, model, _b, _c, ...rest) =>
  core._crumple_get_materials(world, 0, model, 0, ...rest);
const listTextures: Lister = (world, model, _b, _c, ...rest) => core._crumple_get_textures(world, 0, model, 0, ...rest);

const floatsAt = (pointer: number, count: number) => core.HEAPF32.slice(pointer >> 2, (pointer >> 2) + count);

function readMaterial(all: Materials, i: number): ModelMaterial {
  return {
    name: textAt(all.name(i)),
    baseColor: all.baseColor(i),
    emissive: all.emissive(i),
    metallic: all.metallic(i),
    roughness: all.roughness(i),
    normalScale: all.normalScale(i),
    transmission: all.transmission(i),
    clearcoat: all.clearcoat(i),
    clearcoatRoughness: all.clearcoatRoughness(i),
    alphaMode: all.alphaMode(i),
    alphaCutoff: all.alphaCutoff(i),
    doubleSided: all.doubleSided(i),
    unlit: all.unlit(i),
    tinted: all.tinted(i),
    textures: {},
  };
}

function readMesh(all: Meshes, i: number, material: ModelMaterial): ModelMesh {
  const count = all.vertexCount(i);
  return {
    id: all.mesh(i),
    material,
    faceted: all.faceted(i) !== 0,
    transform: all.transform(i),
    positions: floatsAt(all.positions(i), 3 * count),
    normals: floatsAt(all.normals(i), 3 * count),
    uvs: all.uvs(i) ? floatsAt(all.uvs(i), 2 * count) : undefined,
    colors: all.colors(i) ? floatsAt(all.colors(i), 4 * count) : undefined,
    indices: new Uint32Array(core.HEAPU8.buffer, all.indices(i), all.indexCount(i)).slice(),
  };
}

/** @internal Gives the model, and its images by their addresses. `known` finds one that another model has. */
export function readModel(world: number, handle: number, known: (address: number) => Pixels | undefined) {
  const listed = list(new Materials(), listMaterials, world, handle);
  const materials = Array.from({ length: listed.length }, (_, i) => readMaterial(listed, i));
  const all = list(new Meshes(), listMeshes, world, handle);
  const meshes = Array.from({ length: all.length }, (_, i) => readMesh(all, i, materials[all.material(i)]));

  const images = new Map<number, Pixels>();
  const textures = list(new Textures(), listTextures, world, handle);
  for (let i = 0; i < textures.length; ++i) {
    const material = materials[textures.material(i)];
    if (meshes.some((mesh) => mesh.material === material)) {
      const [address, width, height] = [textures.pixels(i), textures.width(i), textures.height(i)];
      const image = images.get(address) ??
        known(address) ?? { width, height, data: core.HEAPU8.slice(address, address + 4 * width * height) };
      images.set(address, image);
      material.textures[textures.use(i)] = {
        image,
        nearest: textures.nearest(i) !== 0,
        wrapU: textures.wrapU(i),
        wrapV: textures.wrapV(i),
        scale: textures.scale(i),
        rotation: textures.rotation(i),
        offset: textures.offset(i),
      };
    }
  }
  return { model: { meshes } satisfies Model, images };
}
