/** GLSL: values from 0 to 1, for a cell, and smoothly over the plane. */
export const NOISE = /* glsl */ `
float cellNoise(vec2 cell) {
  uvec2 spread = uvec2(ivec2(cell)) * uvec2(0x9e3779b1u, 0x85ebca77u);
  uint bits = spread.x + spread.y;
  return float(((bits ^ (bits >> 15u)) * 0x2c1b3c6du) >> 16u) / 65535.0;
}

float noise(vec2 point) {
  vec2 cell = floor(point), t = smoothstep(0.0, 1.0, point - cell);
  return mix(mix(cellNoise(cell), cellNoise(cell + vec2(1, 0)), t.x),
             mix(cellNoise(cell + vec2(0, 1)), cellNoise(cell + 1.0), t.x), t.y);
}
`;
