// The module's own folder of files, which is in memory.
import { CrumpleError } from "./error.ts";
import { core } from "./runtime.ts";

function onFile<T>(path: string, refusal: string, work: (files: typeof core.FS) => T): T {
  const files = core.FS;
  try {
    return work(files);
  } catch {
    throw new CrumpleError("E_FILE", "path", `'${path}' ${refusal}`);
  }
}

export function writeFile(path: string, content: BufferSource | Uint8Array | string): void {
  if (typeof content !== "string" && !ArrayBuffer.isView(content) && !(content instanceof ArrayBuffer)) {
    throw new CrumpleError("E_TYPE", path, "must be text, an ArrayBuffer or a typed array");
  }
  onFile(path, "cannot be written", (files) => {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/") + 1));
    files.writeFile(
      path,
      typeof content === "string"
        ? content
        : ArrayBuffer.isView(content)
          ? new Uint8Array(content.buffer, content.byteOffset, content.byteLength)
          : new Uint8Array(content),
    );
  });
}

/** The bytes of a file that was added, or that a command wrote, such as a log or a recording. */
export function readFile(path: string): Uint8Array<ArrayBuffer> {
  return onFile(path, "is not there", (files) => files.readFile(path));
}

/** Frees a file and its textures. What has been loaded from it stays. */
export function removeFile(path: string): void {
  onFile(path, "is not there", (files) => files.unlink(path));
  core.codecs.forget(path);
}
