import { writeFile } from "./disk.ts";
import { core } from "./runtime.ts";
import { inEmptyWorld } from "./world.ts";

/**
 * Gives the module files, which commands and prefabs then name by these paths. It decodes the textures of models, so
 * give a model along with the files that it links to.
 */
export async function addFiles(files: Record<string, BufferSource | Uint8Array | string>): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    writeFile(path, content);
  }
  for (const path of Object.keys(files).filter((each) => /\.(glb|gltf|crumple)$/i.test(each))) {
    const command = /\.crumple$/i.test(path) ? "space3d.restore" : "space3d.model.info";
    await core.codecs.prepare(path, () => inEmptyWorld((world) => world.command(command, { path })));
  }
}
