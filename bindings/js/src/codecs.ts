// The module has no image codecs, and asks for them here (codecs.cpp).
//
// It cannot wait, and a browser decodes images only in its own time. So a file is read twice: first to learn what
// images it has, which are then decoded and kept, and then for good.
import { encodePng } from "./png.ts";
import { core, textAt } from "./runtime.ts";

/** An image in eight-bit RGBA, top row first, with no alpha multiplied in. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

/** From the bytes of a PNG, JPEG or WebP file. */
export type ImageDecoder = (file: Uint8Array<ArrayBuffer>) => Pixels | Promise<Pixels>;

type Request = { job: "decode"; key: string } | { job: "encode"; width: number; height: number };

let reader: WebGL2RenderingContext | null;

/** By way of WebGL, since a 2D canvas would change the colour of whatever is not opaque. */
async function decodeInBrowser(file: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  const bitmap = await createImageBitmap(new Blob([file]), { premultiplyAlpha: "none", colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const gl = (reader = reader?.isContextLost() === false ? reader : new OffscreenCanvas(1, 1).getContext("webgl2"));
  if (!gl || Math.max(width, height) > gl.getParameter(gl.MAX_TEXTURE_SIZE)) {
    throw new Error(`WebGL 2 takes no texture of ${width} by ${height} here`);
  }
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  const data = new Uint8Array(4 * width * height);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  bitmap.close();
  return { width, height, data };
}

/** Decoded images, or why they could not be, by a hash of their files. */
type Images = Map<string, Pixels | Error>;

/** @internal */
export class Codecs {
  readonly #decodeImage?: ImageDecoder;
  /** By the path of the file that has them. */
  readonly #images = new Map<string, Images>();
  #wanted?: Map<string, Uint8Array<ArrayBuffer>>;
  #answer: Uint8Array[] = [];

  constructor(decodeImage?: ImageDecoder) {
    this.#decodeImage = decodeImage ?? (typeof createImageBitmap === "function" ? decodeInBrowser : undefined);
  }

  /** Decodes the images that `read` comes across. A file that it cannot read is reported by what uses the file. */
  async prepare(path: string, read: () => void): Promise<void> {
    const decode = this.#decodeImage;
    if (!decode) {
      return;
    }
    const wanted = (this.#wanted = new Map<string, Uint8Array<ArrayBuffer>>());
    try {
      read();
    } catch {
      wanted.clear();
    }
    this.#wanted = undefined;
    const images: Images = new Map();
    for (const [key, file] of wanted) {
      try {
        const image = await decode(file);
        const isWhole = image.data.length === 4 * image.width * image.height && image.data.length > 0;
        images.set(key, isWhole ? image : new Error("decodeImage did not give four bytes for each pixel"));
      } catch (error) {
        images.set(key, new Error(`the image could not be decoded (${(error as Error).message}); save it again`));
      }
    }
    this.#images.set(path, images);
  }

  forget(path: string): void {
    this.#images.delete(path);
  }

  /** Gives the length of the answer, or that of a refusal's message, negated. */
  ask(request: number, pointer: number, size: number): number {
    try {
      this.#answer = this.#serve(JSON.parse(textAt(request)) as Request, core.HEAPU8.subarray(pointer, pointer + size));
      return this.#answer.reduce((sum, piece) => sum + piece.length, 0);
    } catch (error) {
      this.#answer = [new TextEncoder().encode((error as Error).message || "it failed")];
      return -this.#answer[0].length;
    }
  }

  take(place: number): void {
    for (const piece of this.#answer.splice(0)) {
      core.HEAPU8.set(piece, place);
      place += piece.length;
    }
  }

  #serve(request: Request, bytes: Uint8Array<ArrayBuffer>): Uint8Array[] {
    if (request.job === "encode") {
      return [encodePng(request.width, request.height, bytes)];
    }
    const { width, height, data } = this.#image(request.key, bytes);
    return [new Uint8Array(Uint32Array.of(width, height).buffer), data];
  }

  #image(key: string, file: Uint8Array<ArrayBuffer>): Pixels {
    if (this.#wanted) {
      this.#wanted.set(key, file.slice());
      return { width: 1, height: 1, data: new Uint8Array(4) };
    }
    const image = [...this.#images.values()].find((images) => images.has(key))?.get(key);
    if (!image || image instanceof Error) {
      throw (
        image ?? new Error(this.#decodeImage ? "add the image along with its model" : "give init() a `decodeImage`")
      );
    }
    return image;
  }
}
