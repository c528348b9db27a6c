import {
  ClampToEdgeWrapping,
  DataTexture,
  DoubleSide,
  FrontSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  MeshBasicMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  type Material,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from "three";

import type { ModelMesh, ModelTexture, Pixels } from "../index.ts";
import { addWear } from "./wear.ts";

const WRAPS = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

/** Textures that share a source share their memory on the GPU. */
const sources = new WeakMap<Pixels, DataTexture["source"]>();

function makeTexture(from: ModelTexture | undefined, isColor: boolean, made: { dispose(): void }[]): Texture | null {
  if (!from) {
    return null;
  }
  const texture = new DataTexture(from.image.data, from.image.width, from.image.height);
  texture.needsUpdate = true;
  texture.source = sources.get(from.image) ?? texture.source;
  sources.set(from.image, texture.source);
  texture.colorSpace = isColor ? SRGBColorSpace : NoColorSpace;
  texture.wrapS = WRAPS[from.wrapU];
  texture.wrapT = WRAPS[from.wrapV];
  texture.magFilter = from.nearest ? NearestFilter : LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 4;
  texture.repeat.fromArray(from.scale);
  texture.offset.fromArray(from.offset);
  texture.rotation = from.rotation;
  made.push(texture);
  return texture;
}

/**
 * Glass is blended, since three.js's own transmission draws the scene twice. It hides what its colour absorbs, and
 * reflects in full.
 */
function addGlass(shader: WebGLProgramParametersWithUniforms, transmission: number): void {
  shader.uniforms.clearness = { value: transmission };
  shader.fragmentShader = `uniform float clearness;\n${shader.fragmentShader}`.replace(
    "#include <opaque_fragment>",
    `
    float cover = max(1.0 - clearness * dot(diffuseColor.rgb, diffuseColor.rgb) / 3.0, 0.1);
    outgoingLight = (outgoingLight - totalDiffuse * clearness) / cover;
    diffuseColor.a *= cover;
    $&`,
  );
}

/** Adds what has to be disposed of to `made`. */
export function makeMaterial(mesh: ModelMesh, tint: ArrayLike<number>, made: { dispose(): void }[]): Material {
  const from = mesh.material;
  const [red, green, blue, opacity] = from.baseColor.map((value, i) => (from.tinted ? value * tint[i] : value));
  const isGlass = from.transmission > 0 && !from.unlit;
  const transparent = isGlass || from.alphaMode === "blend" || (from.tinted && tint[3] < 1);
  const common = {
    name: from.name,
    map: makeTexture(from.textures.base_color, true, made),
    opacity,
    transparent,
    depthWrite: !transparent,
    forceSinglePass: true,
    alphaTest: from.alphaMode === "mask" ? from.alphaCutoff : 0,
    side: from.doubleSided ? DoubleSide : FrontSide,
    vertexColors: mesh.colors !== undefined,
  };
  const material = from.unlit
    ? new MeshBasicMaterial(common)
    : from.clearcoat > 0
      ? new MeshPhysicalMaterial({ ...common, clearcoat: from.clearcoat, clearcoatRoughness: from.clearcoatRoughness })
      : new MeshStandardMaterial(common);
  made.push(material);
  material.color.setRGB(red, green, blue);
  if (material instanceof MeshStandardMaterial) {
    material.metalness = from.metallic;
    material.roughness = from.roughness;
    material.metalnessMap = material.roughnessMap = makeTexture(from.textures.metallic_roughness, false, made);
    material.normalMap = makeTexture(from.textures.normal, false, made);
    // Without tangents, three.js takes V to point the other way from glTF's.
    material.normalScale.set(from.normalScale, -from.normalScale);
    material.aoMap = makeTexture(from.textures.occlusion, false, made);
    material.emissive.fromArray(from.emissive);
    material.emissiveMap = makeTexture(from.textures.emissive, true, made);
    material.flatShading = mesh.faceted;
    if (isGlass) {
      material.onBeforeCompile = (shader) => addGlass(shader, from.transmission);
    } else if (!transparent) {
      material.onBeforeCompile = addWear;
      Object.assign(material, { defaultAttributeValues: { wear: [0, 0] } });
    }
  }
  return material;
}
