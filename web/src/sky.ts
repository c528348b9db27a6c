// Late afternoon: the sky, and the light that it gives.
import {
  BackSide,
  Color,
  Mesh,
  PMREMGenerator,
  Scene,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
  type Texture,
  type WebGLRenderer,
} from "three";

import { NOISE } from "./noise.ts";

export const TO_SUN = new Vector3(0.62, 0.5, 0.6).normalize();
export const HAZE = new Color().setRGB(0.46, 0.54, 0.64);

const SKY = /* glsl */ `
uniform vec3 toSun, haze, below;
varying vec3 vWay;
${NOISE}
void main() {
  vec3 way = normalize(vWay);
  float up = max(way.y, 0.0), sunward = max(dot(way, toSun), 0.0);
  vec3 color = mix(vec3(0.9, 0.8, 0.68), vec3(0.25, 0.48, 0.88), 1.0 - exp(-9.0 * up));
  color = mix(color, vec3(0.09, 0.24, 0.62), smoothstep(0.08, 0.8, up));
  color += vec3(1.0, 0.7, 0.4) * (0.5 * pow(sunward, 8.0) + 8.0 * pow(sunward, 900.0));

  vec2 above = way.xz / (up + 0.12) * vec2(1.1, 1.7);
  float cloud = 0.55 * noise(above) + 0.27 * noise(above * 2.3) + 0.12 * noise(above * 5.1) + 0.06 * noise(above * 11.0);
  color = mix(color, mix(vec3(1.25, 1.15, 1.05), vec3(0.72, 0.72, 0.8), smoothstep(0.62, 0.85, cloud)),
              smoothstep(0.5, 0.72, cloud) * smoothstep(0.02, 0.14, up));

  vec2 around = normalize(way.xz + 1e-6);
  for (float near = 0.0; near < 2.0; ++near) {
    vec2 place = around * (3.0 + 2.0 * near) + 9.0 * near;
    float ridge = (0.075 - 0.04 * near) * (0.7 * noise(place) + 0.22 * noise(place * 3.7) + 0.08 * noise(place * 13.0));
    vec3 hill = mix(haze, mix(vec3(0.33, 0.42, 0.58), vec3(0.2, 0.3, 0.38), near), smoothstep(0.0, 0.025, way.y));
    color = mix(hill, color, smoothstep(-0.001, 0.001, way.y - ridge));
  }
  gl_FragColor = vec4(mix(color, below, smoothstep(0.0, -0.04, way.y)), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`;

export function makeSky(below = HAZE): Mesh {
  const sky = new Mesh(
    new SphereGeometry(10),
    new ShaderMaterial({
      uniforms: { toSun: { value: TO_SUN }, haze: { value: HAZE }, below: { value: below } },
      vertexShader: `varying vec3 vWay;
      void main() { vWay = position; gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww; }`,
      fragmentShader: SKY,
      side: BackSide,
      depthWrite: false,
    }),
  );
  sky.frustumCulled = false;
  sky.renderOrder = 1;
  return sky;
}

/** What paint and glass reflect. */
export function makeSurroundings(renderer: WebGLRenderer): Texture {
  const sky = makeSky(new Color().setRGB(0.1, 0.095, 0.09));
  return new PMREMGenerator(renderer).fromScene(new Scene().add(sky), 0, 0.1, 100, { size: 128 }).texture;
}
