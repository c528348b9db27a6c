// Worn paint for three.js's standard materials: wrinkles too fine for a mesh, flakes and scratches.
import type { WebGLProgramParametersWithUniforms } from "three";

const NOISE = /* glsl */ `
vec3 randomAt(vec3 cell) {
  uvec3 spread = uvec3(ivec3(cell)) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint bits = spread.x + spread.y + spread.z;
  bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
  return vec3((uvec3(bits) >> uvec3(2u, 12u, 22u)) & 1023u) / 1023.0;
}

vec3 solidNoise(vec3 point) {
  vec3 cell = floor(point), within = point - cell, order = step(within.yzx, within);
  vec3 first = order * (1.0 - order.zxy), second = max(order, 1.0 - order.zxy);
  float most = dot(within, first), middle = dot(within, second) - most, least = dot(within, vec3(1.0)) - most - middle;
  return randomAt(cell) * (1.0 - most) + randomAt(cell + first) * (most - middle) +
         randomAt(cell + second) * (middle - least) + randomAt(cell + 1.0) * least;
}`;

const WORN = /* glsl */ `
float wearPixel = length(fwidth(vWearPlace)), wearBlur = saturate(wearPixel * 9.0) * 0.3 + 0.012;
float coatLeft = 1.0;
if (vWear.x + vWear.y > 0.01) {
  vec2 wear = saturate(vWear);
  vec3 askew = mat3(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60) * vWearPlace;
  vec3 coarse = solidNoise(askew * 9.0);
  // Detail that is finer than a pixel would only glitter.
  float unseen = saturate(wearPixel * 40.0 - 0.3);
  vec3 fine = mix(solidNoise(askew * 70.0 + coarse * 2.0), vec3(0.5), unseen);
  vec3 facet = randomAt(floor(askew * 13.0 + coarse * 2.2)) - 0.5;
  vec3 tilt = mat3(viewMatrix) * (facet * 0.55 + (coarse - 0.5) * 0.9) * smoothstep(0.1, 0.9, wear.x);
  normal = normalize(normal + tilt);
  float painted = smoothstep(0.02, 0.07, max3(diffuseColor.rgb));
  #ifdef USE_CLEARCOAT
    clearcoatNormal = normalize(clearcoatNormal + tilt);
    painted = 1.0;
  #endif

  float flaking = 0.3 * max(1.0 - abs(coarse.x - 0.5) * 7.0, 0.0) + 0.42 * fine.x + 0.2 * coarse.z + 0.3 * wear.x;
  float flaked = smoothstep(0.88 - wearBlur, 0.88 + wearBlur, flaking) * smoothstep(0.15, 0.4, wear.x);
  float lines = mix(solidNoise(vWearPlace * vec3(130.0, 130.0, 1.7)).x, 0.5, unseen);
  float scuffing = 0.45 * lines + 0.35 * coarse.y + 0.1 * fine.y + 0.47 * wear.y;
  float scraped = smoothstep(0.0, 0.15, wear.y), scuffed = smoothstep(0.62, 0.86, scuffing) * scraped;
  float gone = max(flaked, smoothstep(0.84 - wearBlur, 0.84 + wearBlur, scuffing) * scraped) * mix(0.15, 1.0, painted);

  vec3 dulled = mix(diffuseColor.rgb, vec3(0.3 * painted + 0.04), 0.3 * scuffed) * (1.0 - 0.3 * wear.x * coarse.y);
  diffuseColor.rgb = mix(dulled, vec3(mix(0.16, 0.5, smoothstep(0.35, 0.6, fine.z))), gone);
  metalnessFactor = mix(metalnessFactor, 0.6, gone);
  roughnessFactor = mix(roughnessFactor, 0.5, max(gone, scuffed));
  coatLeft = (1.0 - max(gone, scuffed)) * (1.0 - 0.35 * wear.x);
}
#include <lights_physical_fragment>
#ifdef USE_CLEARCOAT
  material.clearcoat *= coatLeft;
#endif`;

/** An `onBeforeCompile`, for a geometry that may have the attribute `wear`. */
export function addWear(shader: WebGLProgramParametersWithUniforms): void {
  const varyings = "varying vec2 vWear;\nvarying vec3 vWearPlace;\n";
  shader.vertexShader = `attribute vec2 wear;\n${varyings}${shader.vertexShader}`.replace(
    "#include <begin_vertex>",
    "$&\nvWear = wear;\nvWearPlace = position * length(modelMatrix[0].xyz);",
  );
  shader.fragmentShader = `${varyings}${NOISE}\n${shader.fragmentShader.replace("#include <lights_physical_fragment>", WORN)}`;
}
