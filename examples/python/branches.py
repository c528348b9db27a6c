"""Tries two futures from one moment, and takes a picture."""

import pickle

import crumple
from crumple import scenes

world = crumple.World()
world.spawn("Floor", scenes.floor())
world.spawn("Wall", scenes.block([0, 1, 25], half_extents=[4, 1, 0.5]))
world.spawn("Car", scenes.sedan())
world.set_velocity("Car", [0, 0, 15])

moment = pickle.dumps(world)
for brake in (0, 1):
    future = pickle.loads(moment)
    future.vehicle.input("Car", brake=brake)
    future.step(180)
    print(f"brake {brake}: health {future.damage.state('Car')['body']:.2f}")

picture = future.picture(320, 180, subject="Car")
print(picture.shape)

try:
    world.vehicle.input("Car", throttle=2)
except crumple.Error as error:
    print(error.code, error.path)  # E_RANGE throttle
