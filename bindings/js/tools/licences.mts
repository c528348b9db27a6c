// The licences of the libraries that are compiled into the module.
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Copies them from the toolchain into a folder, with one folder for each library. */
export function copyLicences(folder: string): void {
  const toolchain = process.env.CRUMPLE_TOOLCHAIN!;
  const only = (pattern: string) => {
    const [found] = globSync(join(toolchain, pattern));
    if (!found) {
      throw new Error(`the toolchain has no ${pattern}`);
    }
    return found;
  };
  for (const [name, pattern] of Object.entries({
    draco: "apart/web-ports/share/licenses/draco/LICENSE",
    meshoptimizer: "apart/web-ports/share/licenses/meshoptimizer/LICENSE.md",
    zstd: "apart/web-ports/share/licenses/zstd/LICENSE",
    emscripten: "apart/web/lib/emscripten-*/LICENSE",
    musl: "apart/web/lib/emscripten-*/system/lib/libc/musl/COPYRIGHT",
    libcxx: "apart/web/lib/emscripten-*/system/lib/libcxx/LICENSE.TXT",
  })) {
    cpSync(only(pattern), join(folder, name, "LICENSE"));
  }
  for (const name of ["fast_float", "fmt", "libhwy", "nlohmann_json", "utfcpp", "xxhash"]) {
    const record = JSON.parse(readFileSync(only(`conda-meta/${name}-[0-9]*.json`), "utf8")) as Record<string, string>;
    const texts = join(record.extracted_package_dir, "info/licenses");
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "PACKAGE"), `${name} ${record.version}. Licence: ${record.license}\n`);
    // Not every package has the text.
    if (existsSync(texts)) {
      cpSync(texts, join(folder, name), { recursive: true });
    }
  }
}
