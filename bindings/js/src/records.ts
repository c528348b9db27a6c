import { CrumpleError } from "./error.ts";

/** An entity's id, as commands take it too. */
export type Entity = number;

/** In place of an entity where there is none, as for a ray that hits nothing. */
export const NO_ENTITY: Entity = -1;

/** An array or a typed array that a vector can be written into. */
export type Numbers = Record<number, number>;

const HIGH = 2 ** 32;

/** @internal The C interface has an entity's index in its low word, and its generation, from 1, in the high. */
export function entityOf(low: number, high: number): Entity {
  return high === 1 ? low : high === 0 ? NO_ENTITY : (high - 1) * HIGH + low;
}

/** @internal Zero, which the module refuses, for what is no id. */
export function generationOf(entity: Entity): number {
  return Number.isSafeInteger(entity) && entity >= 0 ? Math.floor(entity / HIGH) + 1 : 0;
}

/** A list of records of one kind, in a typed array of its own. It stays valid when the module's memory grows. */
export class Records {
  /** How many numbers a record takes. */
  readonly stride: number;
  /** The records, with spare room after them. `resize` may replace it. */
  floats = new Float32Array();
  /** The same bytes, for the fields that are whole numbers. */
  ints = new Int32Array();
  /** @internal Whether a record starts with its size. */
  readonly isSized: boolean;
  readonly #unitAt?: number;
  #length = 0;

  /** `unitAt` is the place of a rotation's w, which starts as 1. */
  protected constructor(stride: number, isSized: boolean, length: number, unitAt?: number) {
    this.stride = stride;
    this.isSized = isSized;
    this.#unitAt = unitAt;
    this.resize(length);
  }

  get length(): number {
    return this.#length;
  }

  /** Keeps the records that fit. New ones are zeros, and not rotated. */
  resize(length: number): void {
    const { stride } = this;
    if (length * stride > this.ints.length) {
      const ints = new Int32Array(Math.max(length * stride, 2 * this.ints.length));
      ints.set(this.ints);
      this.ints = ints;
      this.floats = new Float32Array(ints.buffer);
    }
    this.ints.fill(0, this.#length * stride, length * stride);
    for (let i = this.#length; this.#unitAt !== undefined && i < length; ++i) {
      this.floats[i * stride + this.#unitAt] = 1;
    }
    this.#length = length;
  }

  protected at(i: number): number {
    if (i >>> 0 !== i || i >= this.#length) {
      throw new CrumpleError("E_RANGE", "i", `is ${i}, and there are ${this.#length} records`);
    }
    return i * this.stride;
  }

  protected entityAt(at: number): Entity {
    return entityOf(this.ints[at], this.ints[at + 1]);
  }

  protected wideAt(at: number): number {
    return this.ints[at + 1] * HIGH + (this.ints[at] >>> 0);
  }

  protected vector<T extends Numbers>(at: number, size: number, into = [] as Numbers as T): T {
    for (let k = 0; k < size; ++k) {
      (into as Numbers)[k] = this.floats[at + k];
    }
    return into;
  }
}
