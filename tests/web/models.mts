// A textured car of boxes, as a glTF file and the image that it links to.
import { crc32, deflateSync, inflateSync } from "node:zlib";

import type { Pixels } from "crumple";

/** Green, but for one pixel that is half clear and one that is clear: a 2D canvas would change the colour of both. */
export const PAINT: Pixels = {
  width: 2,
  height: 2,
  data: Uint8Array.of(10, 200, 20, 255, 11, 201, 23, 3, 12, 202, 22, 0, 13, 203, 21, 255),
};

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

export const PAINT_PNG = Buffer.concat([
  Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
  chunk("IHDR", Buffer.of(0, 0, 0, 2, 0, 0, 0, 2, 8, 6, 0, 0, 0)),
  chunk("IDAT", deflateSync(Buffer.of(0, ...PAINT.data.subarray(0, 8), 0, ...PAINT.data.subarray(8)))),
  chunk("IEND", Buffer.of()),
]);

/** Only of RGBA with no filters, in one chunk. It checks both checksums. */
export function decodePng(file: Uint8Array): Pixels {
  const png = Buffer.from(file);
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const data = png.subarray(41, 41 + png.readUInt32BE(33));
  if (!png.includes(chunk("IDAT", data))) {
    throw new Error("its checksum is wrong");
  }
  return { width, height, data: new Uint8Array(inflateSync(data).filter((_, i) => i % (4 * width + 1) !== 0)) };
}

/** `name` is that of its body and its material. */
export function boxCar(name = "Body", image = "paint.png"): string {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7];
  const faces = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
  ];
  const arrays = [
    new Float32Array(corners.flatMap((i) => [1, 2, 4].map((bit) => (i & bit ? 0.5 : -0.5)))),
    new Float32Array(corners.flatMap((i) => [i & 1, i >> 2])),
    new Uint32Array(faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])),
  ].map((array) => Buffer.from(array.buffer));
  const nodes = [
    { name, mesh: 0, translation: [0, 0.6, 0], scale: [1.7, 0.6, 4.2] },
    { name: "Cabin", mesh: 0, translation: [0, 1.15, -0.3], scale: [1.5, 0.5, 2] },
    ...[
      [1, 1],
      [-1, 1],
      [1, -1],
      [-1, -1],
    ].map(([x, z], i) => ({
      name: `Wheel${i}`,
      mesh: 0,
      translation: [0.8 * x, 0.32, 1.3 * z],
      scale: [0.22, 0.64, 0.64],
    })),
  ];
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: nodes.map((_, i) => i) }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, indices: 2, material: 0 }] }],
    materials: [{ name, pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: image }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: "VEC3", min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
      { bufferView: 1, componentType: 5126, count: 8, type: "VEC2" },
      { bufferView: 2, componentType: 5125, count: 36, type: "SCALAR" },
    ],
    bufferViews: arrays.map((bytes, buffer) => ({ buffer, byteLength: bytes.length })),
    buffers: arrays.map((bytes) => ({
      byteLength: bytes.length,
      uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
    })),
  });
}
