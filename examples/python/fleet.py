"""Holds a thousand cars at a thousand speeds, with no Python work for each car."""

import numpy as np

import crumple
from crumple import scenes

world = crumple.World()
world.spawn("Floor", scenes.floor(3000))
cars = np.array([world.spawn(components=scenes.sedan(x=5 * i - 2500)) for i in range(1000)])
wanted = np.linspace(3, 12, len(cars))  # m/s

for _ in range(360):
    error = wanted - world.telemetry(cars, wheels=False)["forward_speed"]
    world.set_inputs(cars, throttle=error.clip(0, 1), brake=(-error).clip(0, 1), analog=True)
    world.step()

loads = world.telemetry(cars)["wheels"]["load"]  # 1000 by 4, in newtons
print(f"worst error {np.abs(error).max():.2f} m/s, mean weight {loads.sum(axis=1).mean():.0f} N")
