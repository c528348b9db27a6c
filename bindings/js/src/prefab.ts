import { addFiles } from "./files.ts";
import type { Rig } from "./generated/commands.ts";
import { toJson } from "./json.ts";
import { check, core, first, result, second } from "./runtime.ts";

/** A car, or any group of entities, that is made ready once and placed as often as wanted, in any world. */
export class Prefab {
  readonly #handle: number;

  /** Rigs a model, or loads a scene. `path` is that of a file that was added, or a name such as `builtin:car_body`. */
  constructor(path: string, rig: Rig = {}) {
    check(core._crumple_load_prefab(first.text(path, "path"), second.text(toJson(rig), "rig"), result.reserve(8)));
    this.#handle = result.word();
  }

  /** @internal */
  get handle(): number {
    return this.#handle;
  }

  /** Adds one file and makes a prefab of it. The ending of `path` says what it is. */
  static async fromBytes(path: string, bytes: BufferSource | Uint8Array, rig?: Rig): Promise<Prefab> {
    await addFiles({ [path]: bytes });
    return new Prefab(path, rig);
  }

  /** Its instances stay. */
  dispose(): void {
    check(core._crumple_destroy_prefab(this.#handle, 0));
  }
}
