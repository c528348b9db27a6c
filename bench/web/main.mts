// `fleet` and `pileup` in Node. usage: main.mts PACKAGE/dist/index.js [fleet|pileup]
import loadJolt from "jolt-physics";
import loadJoltSimd from "jolt-physics/wasm-compat-multithread";

import { crumple, describeSedan } from "./crumple.mts";
import { jolt } from "./jolt.mts";
import { rapier } from "./rapier.mts";
import { fleet, hillHeight, pileup, RIDE_HEIGHT, rotated, TIME_STEP, type Contender, type Scene } from "./scenes.mts";

/** The systems take turns of so many steps, so that a slow spell of the machine falls on all of them. */
const TURN = 30;

const sedan = describeSedan();
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** Jolt's module never frees what its vehicles hold, so each world has a new one. Only its threaded build has SIMD. */
async function peers(scene: Scene): Promise<Record<string, Contender>> {
  return {
    jolt: jolt(await loadJolt(), scene, sedan),
    "jolt, SIMD build": jolt(await loadJoltSimd(), scene, sedan),
    rapier: rapier(scene, sedan),
  };
}

/** The time of each step, in ms. */
function takeTurn(contender: Contender): number[] {
  return Array.from({ length: TURN }, () => {
    const start = performance.now();
    contender.step();
    return performance.now() - start;
  });
}

/** Every car has to be upright, on the ground and at speed, or the time would mean nothing. */
function checkDriving(system: string, contender: Contender, scene: Scene, seconds: number): void {
  scene.starts.forEach((start, car) => {
    const { position, rotation, velocity } = contender.status(car);
    const height = position[1] - hillHeight(position[0], position[2]) - RIDE_HEIGHT;
    const travelled = Math.hypot(...position.map((value, axis) => value - start.position[axis]));
    const onWheels = height > -0.3 && height < 0.2 && rotated(rotation, [0, 1, 0])[1] > 0.95;
    if (!(onWheels && Math.hypot(...velocity) >= 10 && travelled >= 9 * seconds)) {
      throw new Error(
        `${system}: car ${car} did not drive: after ${seconds} s it has gone ${travelled} m, and is ${height} m too high`,
      );
    }
  });
}

/** Nine cars in ten must end at less than half their first speed, and all of them above the ground. */
function checkCrashed(system: string, contender: Contender, scene: Scene): void {
  const ends = scene.starts.map((_, car) => contender.status(car));
  const crashed = ends.filter(({ velocity }, car) => Math.hypot(...velocity) < scene.starts[car].speed / 2).length;
  if (crashed < 0.9 * ends.length || ends.some(({ position }) => !(position[1] > -0.5))) {
    throw new Error(`${system}: only ${crashed} cars crashed, or one has left the ground`);
  }
}

/** `samples` holds the steps' times of each round or run. The first system is the yardstick. */
function report(title: string, cars: number, samples: Record<string, number[][]>): void {
  const cost = (runs: number[][]) => (1e6 * median(runs.map(sum))) / (cars * runs[0].length);
  const own = cost(Object.values(samples)[0]);
  console.log(`${title}\n${"system".padEnd(24)}ns for each car and step   times the first   worst step, ms`);
  for (const [system, runs] of Object.entries(samples)) {
    const worst = median(runs.map((run) => Math.max(...run)));
    console.log(
      system.padEnd(24) +
        cost(runs).toFixed(0).padStart(24) +
        (cost(runs) / own).toFixed(2).padStart(18) +
        worst.toFixed(2).padStart(17),
    );
  }
}

async function benchFleet(): Promise<void> {
  const [warmUp, rounds] = [2, 15];
  const scene = fleet(1000);
  const systems = { crumple: crumple(scene, "structures"), ...(await peers(scene)) };
  const samples: Record<string, number[][]> = {};
  for (let round = 1; round <= warmUp + rounds; ++round) {
    for (const [system, contender] of Object.entries(systems)) {
      const times = takeTurn(contender);
      checkDriving(system, contender, scene, round * TURN * TIME_STEP);
      (samples[system] ??= []).push(...(round > warmUp ? [times] : []));
    }
  }
  Object.values(systems).forEach((contender) => contender.dispose());
  report("fleet", scene.starts.length, samples);
}

/** Its steps differ too much for a median, so each sample is a whole crash. The first warms the compiler up. */
async function benchPileup(): Promise<void> {
  const [runs, steps] = [3, 300];
  const scene = pileup(200);
  const samples: Record<string, number[][]> = {};
  let damage = "";
  for (let run = 0; run <= runs; ++run) {
    const damaged = crumple(scene, "parts");
    const systems = Object.entries({
      "crumple, plain boxes": crumple(scene, "plain"),
      "crumple, with damage": damaged,
      ...(await peers(scene)),
    });
    const times = systems.map((): number[] => []);
    for (let step = 0; step < steps; step += TURN) {
      systems.forEach(([, contender], i) => times[i].push(...takeTurn(contender)));
    }
    damage = damaged.damage();
    systems.forEach(([system, contender], i) => {
      checkCrashed(system, contender, scene);
      (samples[system] ??= []).push(...(run > 0 ? [times[i]] : []));
      contender.dispose();
    });
  }
  report(`pileup (with damage: ${damage})`, scene.starts.length, samples);
}

const benches: Record<string, () => Promise<void>> = { fleet: benchFleet, pileup: benchPileup };
const [wanted] = process.argv.slice(3);
if (wanted && !Object.hasOwn(benches, wanted)) {
  console.error(`there is no benchmark '${wanted}' in Node; there are fleet and pileup`);
  process.exit(2);
}
for (const name of wanted ? [wanted] : Object.keys(benches)) {
  await benches[name]();
}
// The threads of Jolt's second build would keep Node alive.
process.exit(0);
