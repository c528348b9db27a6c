// The module, and how values pass into its memory and out. Nothing outside this package ever holds a view of that.
import type { Core } from "./core.js";
import { CrumpleError } from "./error.ts";
import type { ErrorCode } from "./generated/errors.ts";
import { generationOf, type Entity, type Records } from "./records.ts";

export const E_CAPACITY = 21;

export let core = new Proxy({} as Core, {
  get() {
    throw new CrumpleError("E_HANDLE", "", "Crumple is not ready; call `await init()` first");
  },
});

export function useCore(ready: Core): void {
  core = ready;
}

export function textAt(pointer: number): string {
  return decoder.decode(core.HEAPU8.subarray(pointer, core.HEAPU8.indexOf(0, pointer)));
}

export function check(status: number): void {
  if (status !== 0) {
    const code = textAt(core._crumple_status_name(status)) as ErrorCode;
    throw new CrumpleError(code, textAt(core._crumple_error_path()), textAt(core._crumple_error_message()));
  }
}

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** Room in the module for one argument. Each method gives its address, which holds until the next. */
export class Argument {
  #pointer = 0;
  #bytes = 0;

  reserve(bytes: number): number {
    if (bytes > this.#bytes || this.#pointer === 0) {
      const room = Math.max(bytes + (bytes >> 1), 256);
      const pointer = core._malloc(room);
      if (pointer === 0) {
        throw new CrumpleError("E_CAPACITY", "", `there is no memory for ${bytes} more bytes`);
      }
      core._free(this.#pointer);
      this.#pointer = pointer;
      this.#bytes = room;
    }
    return this.#pointer;
  }

  text(text: string, argument: string): number {
    if (typeof text !== "string" || text.includes("\0")) {
      throw new CrumpleError("E_TYPE", argument, "must be a string with no null character");
    }
    const bytes = encoder.encode(`${text}\0`);
    const pointer = this.reserve(bytes.length);
    core.HEAPU8.set(bytes, pointer);
    return pointer;
  }

  /** Null for none. */
  vector(values: ArrayLike<number> | undefined, size: number, argument: string): number {
    if (values === undefined) {
      return 0;
    }
    if (values.length !== size) {
      throw new CrumpleError("E_TYPE", argument, `must be an array of ${size} numbers`);
    }
    const pointer = this.reserve(4 * size);
    core.HEAPF32.set(values, pointer >> 2);
    return pointer;
  }

  entities(entities: ArrayLike<Entity>): number {
    if (typeof entities !== "object") {
      throw new CrumpleError("E_TYPE", "entities", "must be an array of ids");
    }
    const pointer = this.reserve(8 * entities.length);
    const heap = core.HEAP32;
    for (let i = 0, at = pointer >> 2; i < entities.length; ++i) {
      heap[at++] = entities[i];
      heap[at++] = generationOf(entities[i]);
    }
    return pointer;
  }

  /** Room for `count` records of that kind. */
  room(kind: Records, count: number): number {
    const pointer = this.reserve(4 * kind.stride * count);
    core.HEAP32[pointer >> 2] = 4 * kind.stride;
    return pointer;
  }

  records(records: Records): number {
    const pointer = this.room(records, records.length);
    const first = records.isSized ? 1 : 0;
    copy(records.ints, first, core.HEAP32, (pointer >> 2) + first, records.length * records.stride - first);
    return pointer;
  }

  /** Fills `into` with what a call has left here. */
  read<T extends Records>(into: T, count: number): T {
    into.resize(count);
    copy(core.HEAP32, this.#pointer >> 2, into.ints, 0, count * into.stride);
    return into;
  }

  /** One of the words that a call has left here. */
  word(index = 0): number {
    return core.HEAP32[(this.#pointer >> 2) + index];
  }

  /** How many records of that kind fit already. */
  capacity(kind: Records): number {
    return Math.max(Math.floor(this.#bytes / (4 * kind.stride)), 1);
  }
}

/** A loop, since `subarray` would leave garbage. */
export function copy(from: Int32Array, start: number, to: Int32Array, place: number, count: number): void {
  for (let i = 0; i < count; ++i) {
    to[place + i] = from[start + i];
  }
}

/** No call takes more than these, and none is made during another. */
export const first = new Argument();
export const second = new Argument();
export const third = new Argument();
export const output = new Argument();
export const result = new Argument();

/** A function of the C interface that ends in `(items, capacity, count)`, with its other arguments. */
export type Lister = (
  world: number,
  a: number,
  b: number,
  c: number,
  items: number,
  capacity: number,
  count: number,
) => number;

/** Reads a list of unknown length. */
export function list<T extends Records>(into: T, call: Lister, world: number, a = 0, b = 0, c = 0): T {
  for (let capacity = output.capacity(into); ; capacity = result.word()) {
    const count = result.reserve(4);
    core.HEAP32[count >> 2] = 0;
    const status = call(world, a, b, c, output.room(into, capacity), capacity, count);
    if (status !== E_CAPACITY || result.word() <= capacity) {
      check(status);
      return output.read(into, result.word());
    }
  }
}
