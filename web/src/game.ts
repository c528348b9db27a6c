// One level, and its time.
import { Inputs, World, type Entity, type Events } from "crumple";

import type { Controls } from "./controls.ts";
import { cutMarks, driveLevel, leaveMarks, openLevel, type CrashTest } from "./stage.ts";
import { Timeline } from "./timeline.ts";

export type Level = { kind: "derby" | "playground" } | { kind: "crash"; test: CrashTest; kmh: number };

export const TICK_RATE = 60;
const SLOW_RATE = 0.125;
/** A machine that cannot keep up runs slowly, and never falls further behind. */
const MOST_STEPS = 4;
/** The frames around a crash test's hit, which are always slow. */
const TEST_HIT = { from: 85, to: 102 };

export class Game {
  readonly world = new World();
  readonly timeline = new Timeline(this.world);
  readonly level: Level;
  /** As a list, which is what the calls of each frame take. */
  readonly player: [Entity];
  paused = false;
  slow = false;
  /** In ms, smoothed. */
  stepTime = 0;
  /** Until then, the level drives the player's car. */
  #isDriven = false;
  #unspent = 1;
  readonly #inputs = new Inputs(1);

  constructor(level: Level) {
    this.level = level;
    try {
      openLevel(
        this.world,
        level.kind === "crash" ? level.test.name : level.kind,
        level.kind === "crash" ? level.kmh : 0,
      );
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.player = [this.world.entities("player")[0]];
  }

  /** How far back in the last step the picture is. */
  get lag(): number {
    return 1 - this.#unspent;
  }

  /** Of the picture, in s. */
  get time(): number {
    return (this.world.frame - this.lag) / TICK_RATE;
  }

  advance(seconds: number, controls: Controls): void {
    // The key that drove into the wall may still be down when the timeline is moved.
    if (controls.wasPressed) {
      this.paused = false;
      this.#branch();
    }
    if (controls.wasPressed && !this.#isDriven) {
      this.#isDriven = true;
      // The visitor does not start with the wreck that the derby has made while they looked on.
      if (this.level.kind === "derby") {
        this.repair();
      }
    }
    if (this.paused) {
      return;
    }
    const { frame } = this.world;
    const isSlow = this.slow || (this.level.kind === "crash" && frame >= TEST_HIT.from && frame < TEST_HIT.to);
    this.#unspent += Math.min(seconds * TICK_RATE, MOST_STEPS) * (isSlow ? SLOW_RATE : 1);
    for (; this.#unspent > 1; --this.#unspent) {
      if (this.timeline.isLive) {
        this.#simulate(controls);
      } else {
        this.#replay(this.world.frame + 1);
      }
    }
  }

  seek(frame: number): void {
    this.paused = true;
    if (this.timeline.last > 0) {
      this.#unspent = 1;
      this.#replay(frame);
    }
  }

  repair(): void {
    this.#branch();
    this.world.command("space3d.damage.repair", { entity: this.player[0] });
  }

  /** A car that has driven into the sea starts again from the middle. */
  upright(): void {
    this.#branch();
    const isLost = this.world.poses(this.player).position(0)[1] < -0.5;
    this.world.command("space3d.vehicle.reset", { entity: this.player[0], position: isLost ? [0, 1, 0] : null });
  }

  dispose(): void {
    this.timeline.dispose();
    this.world.dispose();
  }

  #branch(): void {
    if (!this.timeline.isLive) {
      this.timeline.cut();
      cutMarks(this.world.frame / TICK_RATE);
    }
  }

  #simulate({ forward, backward, steer, handbrake, analog }: Controls): void {
    driveLevel(this.world);
    if (this.#isDriven) {
      this.#inputs.setThrottle(0, forward - backward);
      this.#inputs.setBrake(0, Math.min(forward, backward));
      this.#inputs.setSteer(0, steer);
      this.#inputs.setHandbrake(0, handbrake);
      this.#inputs.setAnalog(0, analog);
      this.world.setInputs(this.player, this.#inputs);
    }
    this.timeline.record();
    const events = this.#step();
    for (let i = 0; i < events.length; ++i) {
      if (events.kind(i) === "vehicle_impact" && events.entity(i) === this.player[0] && events.speed(i) > 1) {
        this.timeline.hits.push(events.frame(i));
      }
    }
    leaveMarks(this.world);
  }

  #replay(frame: number): void {
    this.timeline.rewindTo(frame);
    this.#step();
  }

  #step(): Events {
    const start = performance.now();
    const events = this.world.step();
    this.stepTime += 0.1 * (performance.now() - start - this.stepTime);
    return events;
  }
}
