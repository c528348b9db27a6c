// The visitor's own car.
import { addFiles, removeFile, World } from "crumple";

import { chooseCar } from "./stage.ts";

/** By path. */
export type Files = Map<string, File>;

const MOST_BYTES = 300e6;

async function gather(entry: FileSystemEntry, files: Files): Promise<void> {
  if (entry.isFile) {
    files.set(
      entry.fullPath.slice(1),
      await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)),
    );
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (
    let batch: FileSystemEntry[];
    (batch = await new Promise((...settle) => reader.readEntries(...settle))).length > 0;
  ) {
    await Promise.all(batch.map((each) => gather(each, files)));
  }
}

export const listedFiles = (list: Iterable<File>): Files => new Map(Array.from(list, (file) => [file.name, file]));

/** With all that is in the folders among them. */
export async function droppedFiles(dropped: DataTransfer): Promise<Files> {
  const folders = Array.from(dropped.items, (item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  const files = listedFiles(
    Array.from(dropped.files).filter((file) => !folders.some((each) => each!.name === file.name)),
  );
  await Promise.all(folders.map((folder) => gather(folder!, files)));
  return files;
}

function warningsOf(path: string): string[] {
  const world = new World();
  try {
    return world.command("space3d.model.info", { path }).warnings;
  } finally {
    world.dispose();
  }
}

let drops = 0;
let kept: string[] = [];

/** Rigs the model among the files for the next level. If that fails, the car before it stays. */
export async function chooseModel(files: Files): Promise<{ name: string; warnings: string[] }> {
  const names = [...files.keys()];
  const model = names.find((name) => /\.(glb|gltf)$/i.test(name)) ?? names.find((name) => /\.(obj|stl)$/i.test(name));
  if (!model) {
    throw new Error(
      `${names.length === 1 ? `'${names[0]}' is no model` : "there is no model among those files"}; choose a .glb, or a .gltf with its files`,
    );
  }
  if ([...files.values()].reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(`the files are over ${MOST_BYTES / 1e6} MB; choose only the model and its textures`);
  }
  // A folder of their own, so that they replace none of the car before.
  const folder = `drop-${++drops}/`;
  const added: Record<string, ArrayBuffer> = {};
  for (const [name, file] of files) {
    added[folder + name] = await file.arrayBuffer();
  }
  await addFiles(added);
  let unused = Object.keys(added);
  try {
    chooseCar(folder + model);
    [kept, unused] = [unused, kept];
    return {
      name: files.get(model)!.name,
      warnings: warningsOf(folder + model).map((each) => each.replaceAll(folder, "")),
    };
  } catch (error) {
    throw new Error((error as Error).message.replaceAll(folder, ""), { cause: error });
  } finally {
    unused.forEach(removeFile);
  }
}
