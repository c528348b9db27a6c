// Serves a folder of static files on loopback. usage: serve.mts FOLDER [PORT]
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** With port 0, on any that is free. */
export async function serve(folder: string, port: number): Promise<{ server: Server; address: string }> {
  const server = createServer((request, response) => {
    // Parsing takes out every `..`, and no name here needs escapes.
    const path = URL.parse(request.url!, "http://localhost")?.pathname.replace(/\/$/, "/index.html") ?? "";
    readFile(join(folder, path)).then(
      (bytes) =>
        response
          .writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain", "Cache-Control": "no-cache" })
          .end(bytes),
      () => response.writeHead(404).end("There is no such file."),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

if (import.meta.main) {
  const [folder, port = "8080"] = process.argv.slice(2);
  await serve(folder, Number(port)).then(
    ({ address }) => console.log(`Crumple is at ${address}\nIts files are in ${folder}. Ctrl-C stops it.`),
    (error: Error) => {
      console.error(`port ${port} cannot be used (${error.message}); give another, as in: ./dev web 8081`);
      process.exitCode = 1;
    },
  );
}
