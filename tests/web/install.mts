// Installs the tarball in a new folder outside the checkout, and has every import of `crumple` start from there.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { registerHooks } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export const checkout = join(import.meta.dirname, "../..");
export const project = mkdtempSync(join(tmpdir(), "crumple-"));
process.on("exit", () => rmSync(project, { recursive: true }));

writeFileSync(join(project, "package.json"), '{"type": "module"}');
execFileSync(
  process.execPath,
  [
    join(dirname(process.execPath), "npm"),
    "install",
    "--offline",
    "--no-audit",
    "--loglevel=error",
    "--cache=.npm",
    process.env.CRUMPLE_TARBALL!,
  ],
  { cwd: project },
);
for (const name of ["three", "@types"]) {
  symlinkSync(join(checkout, "node_modules", name), join(project, "node_modules", name));
}

const parentURL = pathToFileURL(join(project, "game.js")).href;
registerHooks({
  resolve: (name, context, next) => next(name, /^crumple($|\/)/.test(name) ? { ...context, parentURL } : context),
});
