// The package in a browser, by way of a bundler.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import type * as Crumple from "crumple";
import { build } from "esbuild";

import { serve } from "../../web/serve.mts";
import { launch, Visit } from "./browser.mts";
import { checkout, project } from "./install.mts";
import { boxCar, PAINT, PAINT_PNG } from "./models.mts";

const site = join(project, "site");
cpSync(join(checkout, "examples/js/drive.mts"), join(project, "drive.mts"));
writeFileSync(join(project, "all.js"), 'import * as crumple from "crumple"; window.crumple = crumple;');
await build({
  absWorkingDir: project,
  entryPoints: ["drive.mts", "all.js"],
  outdir: site,
  bundle: true,
  format: "esm",
});
cpSync(new URL(import.meta.resolve("crumple/core.wasm")), join(site, "core.wasm"));
for (const name of ["drive", "all"]) {
  writeFileSync(
    join(site, `${name}.html`),
    `<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="${name}.js"></script>`,
  );
}
const { server, address } = await serve(site, 0);
const browser = await launch();
after(() => browser.close().then(() => server.close()));

test("the example draws its car", async () => {
  const visit = await Visit.open(browser, `${address}drive.html`, { viewport: { width: 320, height: 200 } });
  await visit.page.waitForSelector("canvas");
  await visit.run(0.5);
  const pixels = await visit.look("example");
  const white = pixels.filter((value, i) => i % 4 === 0 && value > 200).length;
  assert.ok(white > 15 && white < 300, `${white} pixels are as white as its paint`);
  assert.deepEqual(visit.faults, []);
});

test("the browser decodes a texture to the bit", async () => {
  const { page } = await Visit.open(browser, `${address}all.html`, {});
  await page.waitForLoadState();
  const pixels = await page.evaluate(
    async ({ model, png }) => {
      const { addFiles, init, World } = Reflect.get(window, "crumple") as typeof Crumple;
      await init();
      await addFiles({ "car.gltf": model, "paint.png": Uint8Array.from(png) });
      const world = new World();
      world.spawn("", { MeshRenderer: { model: "car.gltf" } });
      return [...world.draw().models[0].meshes[0].material.textures.base_color!.image.data];
    },
    { model: boxCar(), png: [...PAINT_PNG] },
  );
  assert.deepEqual(pixels, [...PAINT.data]);
});
