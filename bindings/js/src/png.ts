// A saved world holds the textures of a rigged model as PNG. It is compressed as a whole, so these need not be.

const CRC = Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; ++bit) {
    byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  }
  return byte;
});

/** From eight-bit RGBA, as stored blocks of deflate. */
export function encodePng(width: number, height: number, pixels: Uint8Array): Uint8Array {
  const LONGEST_BLOCK = 65535;
  const rows = new Uint8Array(height * (1 + 4 * width));
  for (let y = 0; y < height; ++y) {
    rows.set(pixels.subarray(4 * width * y, 4 * width * (y + 1)), y * (1 + 4 * width) + 1);
  }

  const png = new Uint8Array(63 + rows.length + 5 * Math.ceil(rows.length / LONGEST_BLOCK));
  const view = new DataView(png.buffer);
  let at = 0;
  const put = (bytes: ArrayLike<number>) => {
    png.set(bytes, at);
    at += bytes.length;
  };
  const putWord = (word: number) => put([word >>> 24, word >>> 16, word >>> 8, word]);
  const chunk = (type: string, fill: () => void) => {
    const start = at;
    putWord(0);
    put(new TextEncoder().encode(type));
    fill();
    view.setUint32(start, at - start - 8);
    let crc = -1;
    for (let i = start + 4; i < at; ++i) {
      crc = CRC[(crc ^ png[i]) & 255] ^ (crc >>> 8);
    }
    putWord(~crc);
  };

  put([137, 80, 78, 71, 13, 10, 26, 10]);
  chunk("IHDR", () => {
    putWord(width);
    putWord(height);
    put([8, 6, 0, 0, 0]);
  });
  chunk("IDAT", () => {
    put([120, 1]);
    for (let start = 0; start < rows.length; start += LONGEST_BLOCK) {
      const size = Math.min(LONGEST_BLOCK, rows.length - start);
      put([Number(start + size === rows.length), size, size >> 8, ~size, ~size >> 8]);
      put(rows.subarray(start, start + size));
    }
    putWord(adler32(rows));
  });
  chunk("IEND", () => {});
  return png;
}

function adler32(bytes: Uint8Array): number {
  let sum = 1;
  let sums = 0;
  for (let i = 0; i < bytes.length; ++i) {
    sum = (sum + bytes[i]) % 65521;
    sums = (sums + sum) % 65521;
  }
  return (sums << 16) | sum;
}
