import { check, core, result } from "./runtime.ts";

/** A moment of a world, kept in the module's memory. Any world can go back to it. */
export class Snapshot {
  readonly #handle: number;

  constructor() {
    check(core._crumple_create_snapshot(result.reserve(8)));
    this.#handle = result.word();
  }

  /** @internal */
  get handle(): number {
    return this.#handle;
  }

  dispose(): void {
    check(core._crumple_destroy_snapshot(this.#handle, 0));
  }
}
