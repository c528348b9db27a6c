"""The Python side of `crumple-bench python`, which starts it and takes turns with it."""

import base64
import sys
import time

import crumple


def main() -> None:
    simd, count, saved_size, wheels = sys.argv[1:]
    world = crumple.World(simd=simd)  # type: ignore[arg-type]
    print("ready", flush=True)
    world.restore(data=base64.b64encode(sys.stdin.buffer.read(int(saved_size))).decode())
    cars = world.ids([f"Car{i}" for i in range(int(count))])

    for steps in sys.stdin.buffer:
        start = time.thread_time_ns()
        for _ in range(int(steps)):
            telemetry = world.telemetry(cars, wheels=wheels == "true")
            poses = world.poses(cars)
            throttle = (0.5 * (16 - telemetry["forward_speed"])).clip(0, 1)
            steer = (2 * poses["rotation"][:, 1] + 0.05).clip(-1, 1)
            world.set_inputs(cars, throttle=throttle, steer=steer, analog=True)
            world.step()
        print(time.thread_time_ns() - start, world.hash(), flush=True)


if __name__ == "__main__":
    main()
