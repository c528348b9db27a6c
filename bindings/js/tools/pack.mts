// Makes the package's tarball. usage: pack.mts FOLDER VERSION, where FOLDER has core.js and core.wasm.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { copyLicences } from "./licences.mts";

const [folder, version] = process.argv.slice(2);
const source = dirname(import.meta.dirname);
const staged = join(folder, "package");
const node = (...call: string[]) => execFileSync(process.execPath, call, { cwd: staged, stdio: ["ignore", 2, 2] });

rmSync(staged, { recursive: true, force: true });
for (const file of ["core.js", "core.wasm"]) {
  cpSync(join(folder, file), join(staged, "dist", file));
}
cpSync(join(source, "README.md"), join(staged, "README.md"));
cpSync(join(source, "../../LICENSE"), join(staged, "LICENSE"));
copyLicences(join(staged, "licenses"));
const { name, ...rest } = JSON.parse(readFileSync(join(source, "package.json"), "utf8")) as { name: string };
writeFileSync(join(staged, "package.json"), `${JSON.stringify({ name, version, ...rest }, null, 2)}\n`);

node(join(source, "../../node_modules/typescript/bin/tsc"), "--project", source, "--outDir", "dist");
node(join(dirname(process.execPath), "npm"), "pack", "--loglevel=error", "--pack-destination", folder);
