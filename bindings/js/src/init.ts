import { Codecs, type ImageDecoder } from "./codecs.ts";
import createCore from "./core.js";
import { CrumpleError } from "./error.ts";
import { core, textAt, useCore } from "./runtime.ts";

export interface InitOptions {
  /** The module `crumple/core.wasm`, or where it is. Unset, it is beside this file, where bundlers put it too. */
  wasm?: string | URL | Response | BufferSource | WebAssembly.Module;
  /** Decodes textures. Unset, a browser does that, and Node leaves them out. */
  decodeImage?: ImageDecoder;
}

/** Modules with one function, which has a v128 and a `try`. */
const PREAMBLE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10];
const NEEDS = {
  "WebAssembly SIMD": [6, 1, 4, 1, 1, 123, 11],
  "WebAssembly exceptions": [8, 1, 6, 0, 6, 64, 25, 11, 11],
};

function checkSupport(): void {
  const lacked =
    typeof WebAssembly !== "object"
      ? "WebAssembly"
      : Object.entries(NEEDS).find(([, code]) => !WebAssembly.validate(new Uint8Array([...PREAMBLE, ...code])))?.[0];
  if (lacked) {
    throw new CrumpleError("E_UNSUPPORTED", "", `this browser lacks ${lacked}; update it, or turn that on`);
  }
}

interface NodeGlobals {
  process?: { getBuiltinModule(name: "node:fs"): { readFileSync(file: URL): BufferSource } };
}

async function compile(source: NonNullable<InitOptions["wasm"]>): Promise<WebAssembly.Module> {
  const node = (globalThis as NodeGlobals).process;
  if (source instanceof URL && source.protocol === "file:" && node) {
    return compile(node.getBuiltinModule("node:fs").readFileSync(source));
  }
  if (source instanceof URL || typeof source === "string") {
    return compile(await fetch(source));
  }
  if (source instanceof Response) {
    if (!source.ok) {
      throw new Error(`${source.url} gave ${source.status}`);
    }
    return compile(await source.arrayBuffer());
  }
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}

async function start(options: InitOptions): Promise<void> {
  checkSupport();
  const module = await compile(options.wasm ?? new URL("core.wasm", import.meta.url)).catch((error: Error) => {
    throw new CrumpleError("E_FILE", "wasm", `Crumple's module could not be loaded: ${error.message}`);
  });
  const ready = await new Promise<Awaited<ReturnType<typeof createCore>>>((resolve, reject) => {
    createCore({
      instantiateWasm: (imports, receive) => void WebAssembly.instantiate(module, imports).then(receive, reject),
    }).then(resolve, reject);
  });
  ready.codecs = new Codecs(options.decodeImage);
  ready.FS.mkdirTree("/files");
  ready.FS.chdir("/files");
  useCore(ready);
}

let starting: Promise<void> | undefined;

/** Loads the module. Everything else needs that. Once it has succeeded, further calls do nothing. */
export function init(options: InitOptions = {}): Promise<void> {
  starting ??= start(options).catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

/** The version of the library, such as "1.2.0". */
export function version(): string {
  return textAt(core._crumple_version());
}
