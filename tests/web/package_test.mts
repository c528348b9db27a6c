import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, constants } from "node:zlib";

import { init, version } from "crumple";

import { checkout, project } from "./install.mts";

const installed = (path: string) => readFileSync(join(project, "node_modules/crumple", path));
const node = (...call: string[]) => execFileSync(process.execPath, call, { cwd: project, encoding: "utf8" });
cpSync(join(checkout, "examples/js"), project, { recursive: true });

test("the module is under 1.5 MB with Brotli, and names no folder of the machine that built it", (context) => {
  const module = installed("dist/core.wasm");
  const { length } = brotliCompressSync(module, { params: { [constants.BROTLI_PARAM_LGWIN]: 23 } });
  context.diagnostic(`${length} bytes`);
  assert.ok(length < 1_500_000, `${length} bytes`);
  assert.ok(!module.includes(checkout) && !installed("dist/core.js").includes(checkout));
});

test("it has the library's version", async () => {
  await init();
  assert.equal((JSON.parse(installed("package.json").toString()) as { version: string }).version, version());
});

test("the example crashes, and repeats after a rollback", () => {
  assert.match(node("crash.mts"), /^dented by [01]\.\d\d m\n(.*\n)*the same again: true\n$/);
});

test("the examples pass the checker with the package's own types", () => {
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--pretty", "false"];
  assert.equal(node(join(checkout, "node_modules/typescript/bin/tsc"), ...options, "crash.mts", "drive.mts"), "");
});
