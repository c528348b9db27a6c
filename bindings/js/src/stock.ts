/** Values that are kept for as long as each round uses them. A round that changes nothing leaves no garbage. */
export class Stock<Key, Value> {
  readonly #entries = new Map<Key, { value: Value; round: number }>();
  #round = 0;
  #used = 0;

  /** The value, which this round has then used. */
  use(key: Key): Value | undefined {
    const entry = this.#entries.get(key);
    if (entry && entry.round !== this.#round) {
      entry.round = this.#round;
      ++this.#used;
    }
    return entry?.value;
  }

  add(key: Key, value: Value): Value {
    this.#entries.set(key, { value, round: this.#round });
    ++this.#used;
    return value;
  }

  values(): Value[] {
    return Array.from(this.#entries.values(), (entry) => entry.value);
  }

  /** Drops what this round has not used, and starts the next. */
  sweep(drop?: (value: Value) => void): void {
    if (this.#used < this.#entries.size) {
      for (const [key, { value, round }] of this.#entries) {
        if (round !== this.#round) {
          this.#entries.delete(key);
          drop?.(value);
        }
      }
    }
    ++this.#round;
    this.#used = 0;
  }
}
