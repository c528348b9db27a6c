import { Snapshot, type World } from "crumple";

/** Ten seconds. */
const LENGTH = 600;

/**
 * The last steps, each as the world was just before it, with its inputs set. A step repeats to the bit, so any of them
 * can be taken again.
 */
export class Timeline {
  /** The frames that `rewindTo` can reach. */
  first = 1;
  last = 0;
  /** The frames in which the player's car was hit. */
  hits: number[] = [];
  readonly #world: World;
  readonly #ring: Snapshot[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  get isLive(): boolean {
    return this.#world.frame >= this.last;
  }

  /** Keeps the step that is about to be taken. */
  record(): void {
    this.last = this.#world.frame + 1;
    this.first = Math.max(this.first, this.last - LENGTH + 1);
    this.#world.save((this.#ring[this.last % LENGTH] ??= new Snapshot()));
    if (this.hits[0] < this.first) {
      this.hits.shift();
    }
  }

  /** Leaves the world just before the step to that frame. */
  rewindTo(frame: number): void {
    this.#world.restore(this.#ring[Math.min(Math.max(frame, this.first), this.last) % LENGTH]);
  }

  /** Forgets all that comes after the present. */
  cut(): void {
    this.last = this.#world.frame;
    this.hits = this.hits.filter((frame) => frame <= this.last);
  }

  dispose(): void {
    this.#ring.forEach((snapshot) => snapshot.dispose());
  }
}
