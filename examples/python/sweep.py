"""Spreads a sweep of crashes over Dask: on two processes of this machine, or on the scheduler that is given."""

import argparse
import itertools
import os
from typing import Any

from distributed import Client, LocalCluster

import crumple
from crumple import scenes

SPEEDS = [20, 35, 50, 65]  # km/h
OVERLAPS = [0.4, 0.7, 1.0]  # of the car's width
CAR_WIDTH = 1.8  # m


def crash(kmh: float, overlap: float) -> dict[str, Any]:
    edge = CAR_WIDTH * (0.5 - overlap)
    world = crumple.World()
    world.spawn("Floor", scenes.floor())
    world.spawn("Wall", scenes.block([edge + 2, 1, 5], half_extents=[2, 1, 0.5]))
    world.spawn("Car", scenes.sedan() | {"SoftBody": {}})
    world.set_velocity("Car", [0, 0, kmh / 3.6])
    world.step(90)
    health = float(world.health("Car")["body"])
    return {"kmh": kmh, "overlap": overlap, "health": health, "hash": world.hash(), "process": os.getpid()}


def local_cluster() -> Any:
    """Two worker processes that only this machine can reach, with no dashboard."""
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", scheduler_kwargs=scheduler)


def sweep(client: Client) -> list[dict[str, Any]]:
    futures = [client.submit(crash, *case) for case in itertools.product(SPEEDS, OVERLAPS)]
    return list(client.gather(futures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scheduler", nargs="?", help="its address; its workers need crumple installed")
    with Client(parser.parse_args().scheduler or local_cluster()) as client:
        for row in sweep(client):
            print("{kmh:3} km/h  {overlap:4.0%}  health {health:.2f}  {hash}  process {process}".format(**row))
