import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { init, World } from "crumple";

import type { Command } from "../../bindings/js/tools/commands.mts";
import { generate } from "../../bindings/js/tools/generate.mts";

await init();

for (const [name, text] of Object.entries(generate(new World().command("space3d.commands").commands as Command[]))) {
  test(`${name} is what the tables and the C header give`, () => {
    const file = new URL(`../../bindings/js/src/generated/${name}`, import.meta.url);
    if (process.env.CRUMPLE_UPDATE_DOCS) {
      writeFileSync(file, text);
    }
    assert.ok(readFileSync(file, "utf8") === text, "it is stale; its first line says how to refresh it");
  });
}
