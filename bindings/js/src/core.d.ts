// What Emscripten makes of bindings/js/CMakeLists.txt.
import type { Codecs } from "./codecs.ts";
import type { Calls } from "./generated/calls.ts";

/** The views of its memory are replaced whenever that grows, which any call may make it do. */
export interface Core extends Calls {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAP32: Int32Array<ArrayBuffer>;
  HEAPF32: Float32Array<ArrayBuffer>;
  FS: {
    chdir(path: string): void;
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    unlink(path: string): void;
    writeFile(path: string, data: Uint8Array | string): void;
  };
  codecs: Codecs;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
}

export default function createCore(options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}): Promise<Core>;
