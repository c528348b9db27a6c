// The JavaScript side of `crumple-bench calls`. calls.py says what a plan holds, and what is printed.
// usage: calls.mts PACKAGE/dist/index.js PLAN
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";

import type * as Crumple from "crumple";

const { addFiles, init, Inputs, Rays, ShapeQueries, Snapshot, World } = (await import(
  process.argv[2]
)) as typeof Crumple;

type Triple = [number, number, number];

/** A ray or a ball. */
interface Query {
  origin: Triple;
  position: Triple;
  direction?: Triple;
  max_distance: number;
  shape: { Sphere: { radius: number } };
}

/** All that the typed calls take from a command's parameters. Each command has some of it. */
interface Params extends Query {
  entity: string;
  linear: Triple;
  impulse: Triple;
  force: Triple;
  throttle: number;
  steer: number;
  analog: boolean;
  rays: Query[];
  casts: Query[];
  shapes: Query[];
}

interface Command {
  command: string;
  params: Params;
}

interface Workload {
  name: string;
  rounds: number;
  before: Command[];
  timed: Command[];
}

interface Plan {
  world: string;
  subjects: number;
  workloads: Workload[];
}

type Call = () => unknown;

/** The engine optimises only JavaScript that has run for a while. */
const WARM_UP_NS = 5e7;

function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return 1000 * (user + system);
}

function raysOf(queries: Query[]): Crumple.Rays {
  const rays = new Rays(queries.length);
  queries.forEach((query, i) => {
    rays.setOrigin(i, ...query.origin);
    rays.setDirection(i, ...query.direction!);
    rays.setMaxDistance(i, query.max_distance);
  });
  return rays;
}

function ballsOf(queries: Query[]): Crumple.ShapeQueries {
  const balls = new ShapeQueries(queries.length);
  queries.forEach((query, i) => {
    balls.setShape(i, "sphere");
    balls.setRadius(i, query.shape.Sphere.radius);
    balls.setPosition(i, ...query.position);
    if (query.direction) {
      balls.setDirection(i, ...query.direction);
      balls.setMaxDistance(i, query.max_distance);
    }
  });
  return balls;
}

function inputsOf(commands: Command[]): Crumple.Inputs {
  const inputs = new Inputs(commands.length);
  commands.forEach(({ params }, i) => {
    inputs.setThrottle(i, params.throttle);
    inputs.setSteer(i, params.steer);
    inputs.setAnalog(i, params.analog);
  });
  return inputs;
}

/** A world that has opened the plan's, and the calls that a JavaScript program would make on it. */
class Client {
  readonly world = new World();
  readonly #start: Crumple.Snapshot;
  readonly #ring = new Snapshot();
  readonly #subjects: Crumple.Entity[];

  constructor(plan: Plan) {
    this.world.command("space3d.restore", { path: plan.world });
    this.#start = this.world.save();
    this.#subjects = Array.from({ length: plan.subjects }, (_, i) => this.world.find(`e${i}`));
  }

  dispose(): void {
    [this.#start, this.#ring, this.world].forEach((each) => each.dispose());
  }

  /** Gives a function that does one round, and gives its time in ns. */
  roundOf({ before, timed }: Workload): () => number {
    this.world.restore(this.#start);
    const calls = this.#fleetCalls(timed) ?? timed.map((each) => this.#call(each));
    return () => {
      this.world.restore(this.#start);
      before.forEach((each) => this.#run(each));
      const start = processorTime();
      calls.forEach((call) => call());
      return processorTime() - start;
    };
  }

  #run({ command, params }: Command): unknown {
    return this.world.command(command as Crumple.CommandName, params as never);
  }

  /** One call in place of a command for each subject, if there is one. */
  #fleetCalls(commands: Command[]): Call[] | undefined {
    const [world, subjects] = [this.world, this.#subjects];
    const sweeps = (call: Call) => Array<Call>(commands.length / subjects.length).fill(call);
    switch (commands[0].command) {
      case "space3d.get":
        return sweeps(() => world.motions(subjects));
      case "space3d.damage.state":
        return sweeps(() => world.damage(subjects));
      case "space3d.vehicle.telemetry":
        return sweeps(() => [world.telemetry(subjects), world.wheels(subjects)]);
      case "space3d.vehicle.input":
      case "space3d.arcade.input":
        return sweeps(world.setInputs.bind(world, subjects, inputsOf(commands.slice(0, subjects.length))));
    }
  }

  #call(each: Command): Call {
    const { world } = this;
    const { command, params } = each;
    const entity = params.entity ? world.find(params.entity) : 0;
    switch (Object.keys(params).join() === "name" ? `${command} in memory` : command) {
      case "space3d.step":
        return "frames" in params ? () => this.#run(each) : () => world.step();
      case "space3d.hash":
        return () => world.hash();
      case "space3d.snapshot in memory":
        return () => world.save(this.#ring);
      case "space3d.restore in memory":
        return () => world.restore(this.#ring);
      case "space3d.poses":
        return () => world.poses(this.#subjects);
      case "space3d.despawn":
        return () => world.despawn(entity);
      case "space3d.set_velocity":
        return () => world.setVelocity(entity, params.linear);
      case "space3d.apply_impulse":
        return () => world.applyImpulse(entity, params.impulse);
      case "space3d.apply_force":
        return () => world.applyForce(entity, params.force);
      case "space3d.raycast":
        return world.raycasts.bind(world, raysOf([params]));
      case "space3d.raycasts":
        return world.raycasts.bind(world, raysOf(params.rays));
      case "space3d.shape_casts":
        return world.shapeCasts.bind(world, ballsOf(params.casts));
      case "space3d.overlaps":
        return world.overlaps.bind(world, ballsOf(params.shapes));
      default:
        return () => this.#run(each);
    }
  }
}

const plan = JSON.parse(readFileSync(process.argv[3], "utf8")) as Plan;
const folder = dirname(plan.world);
const paths = readdirSync(folder).map((name) => join(folder, name));
// Each function is optimised at its first call, in the warm-up, and not on another thread during a timed round.
setFlagsFromString("--no-liftoff");
await init();
await addFiles(Object.fromEntries(paths.map((path) => [path, readFileSync(path)])));

// It warms up in another world, since a world keeps the models that it has read.
const rehearsal = new Client(plan);
for (const workload of plan.workloads) {
  const round = rehearsal.roundOf(workload);
  for (const end = processorTime() + WARM_UP_NS; processorTime() < end;) {
    round();
  }
}
rehearsal.dispose();

const client = new Client(plan);
const outcomes = plan.workloads.map((workload) => {
  const times = Array.from({ length: workload.rounds }, client.roundOf(workload)).sort((a, b) => a - b);
  return [workload.name, { ns: times[times.length >> 1], hash: client.world.hash() }];
});
console.log(JSON.stringify(Object.fromEntries(outcomes)));
