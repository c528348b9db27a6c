// Makes the page's static files. usage: bundle.mts FOLDER, which has core.js and core.wasm, and gets site/.
import { cpSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

import { copyLicences } from "../bindings/js/tools/licences.mts";

const folder = process.argv[2];
const site = join(folder, "site");
const source = (path: string) => join(import.meta.dirname, path);

rmSync(site, { recursive: true, force: true });
await build({
  entryPoints: [source("src/boot.ts"), source("src/style.css")],
  outdir: site,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
  define: { WASM_BYTES: String(statSync(join(folder, "core.wasm")).size) },
  plugins: [
    {
      name: "the page's module in place of the package's",
      setup: (bundler) => bundler.onResolve({ filter: /^\.\/core\.js$/ }, () => ({ path: join(folder, "core.js") })),
    },
  ],
});
cpSync(join(folder, "core.wasm"), join(site, "core.wasm"));
copyLicences(join(site, "licenses"));
cpSync(source("../LICENSE"), join(site, "licenses/crumple/LICENSE"));
cpSync(source("../node_modules/three/LICENSE"), join(site, "licenses/three/LICENSE"));
cpSync(source("src/icon.svg"), join(site, "icon.svg"));
cpSync(source("src/index.html"), join(site, "index.html"));
