// The scenes of `fleet` and `pileup`, as scenes/scenes.cpp has them, for any system.

export type Vec3 = [number, number, number];
export type Quat = [number, number, number, number];

/** How one car sets off. `position` is the origin of Crumple's sedan. */
export interface Start {
  position: Vec3;
  rotation: Quat;
  speed: number;
  throttle: number;
  steer: number;
}

export interface Mesh {
  vertices: Float32Array;
  indices: Uint32Array;
}

/** Half the size of a box whose top is at y = 0. */
export const FLOOR: Vec3 = [200, 0.5, 200];

export interface Scene {
  /** Without them, the ground is `FLOOR`. */
  hills?: Mesh;
  starts: Start[];
}

export interface Contender {
  /** Sets every car's input, and steps. */
  step(): void;
  status(car: number): { position: Vec3; rotation: Quat; velocity: Vec3 };
  dispose(): void;
}

export const TIME_STEP = 1 / 60;
export const RIDE_HEIGHT = 0.8;
/** In rad: what the peers' wheels turn by at full `steer`. */
export const LOCK = 0.3;

export function rotated([x, y, z, w]: Quat, [a, b, c]: Vec3): Vec3 {
  const [p, q, r] = [2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a)];
  return [a + w * p + y * r - z * q, b + w * q + z * p - x * r, c + w * r + x * q - y * p];
}

/** The point that is `height` above `position` in a car's own frame. */
export function above(position: Vec3, rotation: Quat, height: number): Vec3 {
  return rotated(rotation, [0, height, 0]).map((value, axis) => value + position[axis]) as Vec3;
}

export const hillHeight = (x: number, z: number) => 3 * Math.sin(0.02 * x) * Math.cos(0.015 * z);

export function fleet(count: number): Scene {
  const cells = 400;
  const side = cells + 1;
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let corner = 0; corner < side * side; ++corner) {
    const [column, row] = [corner % side, Math.floor(corner / side)];
    const [x, z] = [4 * (column - cells / 2), 4 * (row - cells / 2)];
    vertices.push(x, hillHeight(x, z), z);
    if (row < cells && column < cells) {
      indices.push(corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1);
    }
  }
  const columns = Math.ceil(Math.sqrt(count));
  const starts = Array.from({ length: count }, (_, i): Start => {
    const [x, z] = [i % columns, Math.floor(i / columns)].map((place) => 14 * (place - (columns - 1) / 2));
    const lean = [
      (hillHeight(x, z - 1) - hillHeight(x, z + 1)) / 4,
      0,
      (hillHeight(x + 1, z) - hillHeight(x - 1, z)) / 4,
      1,
    ];
    const rotation = lean.map((value) => value / Math.hypot(...lean)) as Quat;
    return { position: [x, hillHeight(x, z) + RIDE_HEIGHT, z], rotation, speed: 13, throttle: 0.5, steer: 0.05 };
  });
  return { hills: { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) }, starts };
}

export function pileup(count: number): Scene {
  const starts: Start[] = [];
  for (let radius = 14; starts.length < count; radius += 9) {
    const places = Math.floor((2 * Math.PI * radius) / 7);
    for (let place = 0; place < places && starts.length < count; ++place) {
      const heading = (2 * Math.PI * place) / places + radius;
      const rotation: Quat = [0, Math.sin(heading / 2), 0, Math.cos(heading / 2)];
      const steer = 0.05 * (((starts.length * 0.618034) % 1) * 2 - 1);
      starts.push({ position: rotated(rotation, [0, RIDE_HEIGHT, -radius]), rotation, speed: 16, throttle: 1, steer });
    }
  }
  return { starts };
}
