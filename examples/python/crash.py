"""Drives the built-in car into a wall, and reads what became of it."""

import numpy as np

import crumple
from crumple import scenes

world = crumple.World()
world.spawn("Floor", scenes.floor())
world.spawn("Wall", scenes.block([0, 1, 10], half_extents=[4, 1, 0.5]))
world.spawn("Car", scenes.sedan())
world.set_velocity("Car", [0, 0, 15])
events = world.step(120)

print(events[events["event"] == "vehicle_impact"][["frame", "speed"]])
print(f"health {world.health('Car')['body']:.2f}")
dents = np.linalg.norm(world.mesh("Car").vertices["dent"], axis=1)
print(f"dented by {dents.max():.2f} m")
