// The little that runs first: it shows the progress of the rest, or says why there is none.
import { drawCurtain, element, giveUp, setText } from "./dom.ts";

/** A server that compresses it tells only the compressed size. */
declare const WASM_BYTES: number;

async function download(): Promise<ArrayBuffer> {
  const response = await fetch("core.wasm");
  if (!response.ok) {
    throw new Error(`core.wasm could not be downloaded (${response.status}); reload the page`);
  }
  let loaded = 0;
  const counter = new TransformStream<Uint8Array>({
    transform(chunk, next) {
      loaded += chunk.length;
      element<HTMLProgressElement>("progress").value = (0.8 * loaded) / WASM_BYTES;
      setText("doing", `Downloading… ${Math.round((100 * loaded) / WASM_BYTES)}%`);
      next.enqueue(chunk);
    },
  });
  return new Response(response.body!.pipeThrough(counter)).arrayBuffer();
}

async function boot(): Promise<void> {
  const context = element<HTMLCanvasElement>("picture").getContext("webgl2", {
    alpha: false,
    powerPreference: "high-performance",
  });
  if (!context) {
    throw new Error("this browser lacks WebGL 2; update it, or turn hardware acceleration on");
  }
  const [wasm, { start }] = await Promise.all([download(), import("./main.ts")]);
  await drawCurtain("Starting…", 0.85);
  await start(wasm, context);
}

boot().catch((error: Error) => giveUp(`Crumple cannot start: ${error.message}.`));
