"""The driving task, for any number of cars at once: each laps a random circuit of its own, in one world."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crumple import scenes
from crumple._error import Error
from crumple._world import World

Floats = NDArray[np.float64]

TICK_RATE = 60  # Hz
FRAMES_PER_STEP = 3
START_SPEED = 10.0  # m/s
HALF_WIDTH = 5.0  # m
OFF_ROAD_REWARD = -10.0

# A centre line is r(a) = RADIUS (1 + sum of c cos(k a + phase)), with each c drawn up to its limit.
RADIUS = 70.0  # m
HARMONICS = np.array([2.0, 3.0, 4.0])
LIMITS = np.array([0.12, 0.08, 0.04])
SPACING = 200.0  # m between the circuits' centres, so that no car can reach another
LOOK_AHEAD = np.array([8.0, 16.0, 28.0, 44.0, 64.0])  # m, roughly
POSTS = 64  # along each edge, in pictures

# What an observation divides its speed, drift angle, yaw rate and steering by.
SCALES = np.array([50.0, math.pi / 2, math.pi, 1.0])
OBSERVATION_SIZE = len(SCALES) + 2 + len(LOOK_AHEAD)


def _wrapped(angle: Floats) -> Floats:
    return (angle + math.pi) % math.tau - math.pi


class Circuits:
    """A place on the ground is the complex number z + ix, whose argument is then a heading."""

    def __init__(self, count: int, vehicle: Mapping[str, Any] | None, threads: int) -> None:
        side = math.ceil(math.sqrt(count))
        rows, columns = np.divmod(np.arange(count), side)
        self._centers = SPACING * (rows + 1j * columns - (1 + 1j) * (side - 1) / 2)
        self._amplitudes = np.zeros((count, len(HARMONICS)))
        self._phases = np.zeros((count, len(HARMONICS)))
        self._turns = np.ones(count)  # 1 for a circuit that is driven to the left, and -1 to the right
        self._angles = np.zeros(count)  # of each car about its circuit's centre, when it was last observed
        self._posts: list[int] = []

        self.world = World(threads=threads, tick_rate=TICK_RATE, sleeping=False)
        self.world.spawn("Floor", scenes.floor(SPACING * side / 2 + 1000))
        car = scenes.sedan()
        if vehicle is not None:
            car["Vehicle"] = vehicle
        self.cars = np.empty(count, np.int64)
        for i, center in enumerate(self._centers):
            car["Transform3D"] = {"position": [center.imag, 5, center.real]}
            self.cars[i] = self.world.spawn(f"Car{i}", car)
        self.world.vehicle.reset(self.cars[0])
        self._height = float(self.world.poses(self.cars[0])["position"][1])

    def _line(self, angles: Floats, which: Any = slice(None)) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
        """Points of the centre lines, for a row of angles each, and how far they move on for a radian driven."""
        waves = HARMONICS * angles[..., None] + self._phases[which, None]
        amplitudes = RADIUS * self._amplitudes[which, None]
        radius = RADIUS + (amplitudes * np.cos(waves)).sum(-1)
        slope = -(amplitudes * HARMONICS * np.sin(waves)).sum(-1)
        outwards = np.exp(1j * angles)
        points = self._centers[which, None] + radius * outwards
        return points, (slope + 1j * radius) * outwards * self._turns[which, None]

    def restart(self, which: NDArray[np.intp], generators: Sequence[np.random.Generator]) -> None:
        """Draws new circuits for some of the cars, and sets them off along them."""
        if len(which) == 0:
            return
        for i in which:
            self._amplitudes[i] = generators[i].uniform(0, LIMITS)
            self._phases[i] = generators[i].uniform(0, math.tau, len(HARMONICS))
            self._turns[i] = 1 if generators[i].random() < 0.5 else -1
        self._angles[which] = 0
        points, tangents = self._line(np.zeros((len(which), 1)), which)
        for car, start, tangent in zip(self.cars[which], points[:, 0], tangents[:, 0], strict=True):
            position = [start.imag, self._height, start.real]
            velocity = START_SPEED * tangent / abs(tangent)
            self.world.vehicle.reset(car, position=position, yaw=np.angle(tangent), repair=True)
            self.world.set_velocity(car, linear=[velocity.imag, 0, velocity.real])

    def drive(self, actions: ArrayLike, shape: tuple[int, ...]) -> None:
        """Holds each car's steering and pedal for a step."""
        given = np.asarray(actions, np.float64)
        if given.shape != shape:
            raise Error("E_RANGE", "action", f"must have the shape {shape}, not {given.shape}")
        if np.isnan(given).any():
            raise Error("E_RANGE", "action", "must not hold NaN")
        steer, pedal = given.clip(-1, 1).reshape(-1, 2).T
        self.world.set_inputs(self.cars, steer=steer, throttle=pedal.clip(0), brake=(-pedal).clip(0), analog=True)
        self.world.step(FRAMES_PER_STEP)

    def observe(self) -> tuple[NDArray[np.float32], Floats, NDArray[np.bool_]]:
        """Each car's observation, its reward since the last call, and whether it has left the road."""
        cars = self.world.telemetry(self.cars, wheels=False)
        places = cars["position"][:, 2].astype(np.float64) + 1j * cars["position"][:, 0]
        angles = np.angle(places - self._centers)
        points, tangents = self._line(angles[:, None] + self._turns[:, None] * np.append(0, LOOK_AHEAD) / RADIUS)
        metres_per_radian = np.abs(tangents[:, 0])
        along = tangents[:, 0] / metres_per_radian
        nose = np.exp(1j * cars["heading"].astype(np.float64))

        # Headings grow to the left, and all that is observed is positive to the right.
        offset = -((places - points[:, 0]) / along).imag
        bearings = -np.angle(np.column_stack([along, points[:, 1:] - places[:, None]]) / nose[:, None])
        motion = np.column_stack([cars[name] for name in ("forward_speed", "drift_angle", "yaw_rate", "steer")])
        observations = np.column_stack([motion / SCALES, offset / HALF_WIDTH, bearings / (math.pi / 2)])

        progress = _wrapped(angles - self._angles) * self._turns * metres_per_radian
        self._angles = angles
        off_road = np.abs(offset) > HALF_WIDTH
        return observations.clip(-1, 1).astype(np.float32), np.where(off_road, OFF_ROAD_REWARD, progress), off_road

    def picture(self, i: int) -> NDArray[np.uint8]:
        """From behind a car, with posts along its road. They have no bodies, so they change nothing."""
        points, tangents = self._line(np.linspace(0, math.tau, POSTS, endpoint=False)[None], [i])
        across = 1j * HALF_WIDTH * tangents / np.abs(tangents)
        if not self._posts:
            look = {"MeshRenderer": {"model": "builtin:cylinder", "base_color": [1, 0.35, 0.02]}}
            self._posts = [self.world.spawn("", look) for _ in range(2 * POSTS)]
        for post, place in zip(self._posts, np.append(points + across, points - across), strict=True):
            self.world.set(post, {"Transform3D": {"position": [place.imag, 0.5, place.real], "scale": [0.3, 1, 0.3]}})

        car = self.world.telemetry(self.cars[i])
        ahead = np.array([np.sin(car["heading"]), 0, np.cos(car["heading"])])
        eye = car["position"] - 9 * ahead + [0, 3.5, 0]
        camera = {"position": eye, "target": car["position"] + 6 * ahead, "fov": 0.9}
        return self.world.picture(480, 270, camera=camera)[..., :3].copy()
