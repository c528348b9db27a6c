"""The Python side of `crumple-bench calls`, and the pattern for any other language.

Its argument is a plan in JSON. That has the path of a saved `world`, the number of its `subjects`, which are named
`e0`, `e1` and so on, and `workloads`. For each round of each workload the script goes back to that world, runs the
commands `before`, and times the commands `timed`, or the language's own calls that do the same.

It prints one object, with `{"ns": …, "hash": "…"}` under each workload's name: the processor time of the median round,
and the world's hash after the last.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import crumple

Commands = list[dict[str, Any]]


def run(world: crumple.World, commands: Commands) -> None:
    for each in commands:
        world.command(each["command"], **each["params"])


def with_arrays(world: crumple.World, ids: NDArray[np.int64], commands: Commands) -> Callable[[], object] | None:
    """The calls that a Python program would make in place of these commands, if there are any."""
    sweeps = range(len(commands) // max(len(ids), 1))
    match sorted({each["command"] for each in commands}):
        case ["space3d.step"]:
            return lambda: [world.step() for _ in commands]
        case ["space3d.poses"]:
            return lambda: [world.poses(ids) for _ in commands]
        case ["space3d.get"]:
            return lambda: world.states(ids)
        case ["space3d.damage.state"]:
            return lambda: world.health(ids)
        case ["space3d.vehicle.telemetry"]:
            return lambda: [world.telemetry(ids) for _ in sweeps]
        case ["space3d.vehicle.input"] | ["space3d.arcade.input"]:
            sweep = [each["params"] for each in commands[: len(ids)]]
            controls = {key: np.array([params[key] for params in sweep]) for key in ("throttle", "steer", "analog")}

            def set_inputs() -> None:
                for _ in sweeps:
                    world.set_inputs(ids, **controls)

            return set_inputs
    return None


def main() -> None:
    plan = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    world = crumple.World()
    world.restore(path=plan["world"])
    world.snapshot(name="start")
    ids = world.ids([f"e{i}" for i in range(plan["subjects"])])

    outcomes = {}
    for workload in plan["workloads"]:
        own_calls = with_arrays(world, ids, workload["timed"])
        times = []
        for _ in range(workload["rounds"]):
            world.restore(name="start")
            run(world, workload["before"])
            start = time.thread_time_ns()
            if own_calls:
                own_calls()
            else:
                run(world, workload["timed"])
            times.append(time.thread_time_ns() - start)
        outcomes[workload["name"]] = {"ns": statistics.median(times), "hash": world.hash()}
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main()
