"""Gymnasium environments. Importing this registers `crumple/Drive-v0`."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from crumple._circuits import FRAMES_PER_STEP, OBSERVATION_SIZE, TICK_RATE, Circuits
from crumple._error import Error

__all__ = ["DriveEnv", "DriveVectorEnv"]

_Array = NDArray[np.float32]
_Flags = NDArray[np.bool_]

_METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": TICK_RATE // FRAMES_PER_STEP}
_EPISODE_STEPS = 1000


def _checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "rgb_array"):
        raise Error("E_RANGE", "render_mode", f"must be None or 'rgb_array', not {render_mode!r}")
    return render_mode


class DriveEnv(gymnasium.Env[_Array, _Array]):
    """Lap a random circuit as fast as possible, without leaving the road.

    An action is the steering, and a pedal that brakes when it is negative. The reward is the metres gained.
    """

    metadata = _METADATA

    def __init__(self, *, vehicle: Mapping[str, Any] | None = None, render_mode: str | None = None) -> None:
        """`vehicle` is a Vehicle component, such as `{"preset": "sport"}`."""
        self.render_mode = _checked_mode(render_mode)
        self.action_space = Box(-1, 1, (2,))
        self.observation_space = Box(-1, 1, (OBSERVATION_SIZE,))
        self._circuits = Circuits(1, vehicle, threads=1)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[_Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._circuits.restart(np.arange(1), [self.np_random])
        return self._circuits.observe()[0][0], {}

    def step(self, action: _Array) -> tuple[_Array, float, bool, bool, dict[str, Any]]:
        self._circuits.drive(action, (2,))
        observations, rewards, off_road = self._circuits.observe()
        return observations[0], float(rewards[0]), bool(off_road[0]), False, {}

    def render(self) -> Any:
        return self._circuits.picture(0) if self.render_mode else None


class DriveVectorEnv(VectorEnv[_Array, _Array, NDArray[Any]]):
    """Many of `DriveEnv` in one world. The step after an episode ends starts the next, and ignores its action."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = _EPISODE_STEPS,
        vehicle: Mapping[str, Any] | None = None,
        threads: int = 1,
        render_mode: str | None = None,
    ) -> None:
        if num_envs < 1:
            raise Error("E_RANGE", "num_envs", f"must be at least 1, not {num_envs}")
        self.num_envs = num_envs
        self.render_mode = _checked_mode(render_mode)
        self.single_action_space = Box(-1, 1, (2,))
        self.single_observation_space = Box(-1, 1, (OBSERVATION_SIZE,))
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._circuits = Circuits(num_envs, vehicle, threads)
        self._longest = np.inf if max_episode_steps is None or max_episode_steps < 0 else max_episode_steps
        self._generators: list[np.random.Generator] = []
        self._steps = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        """Car i draws its circuits from `seed + i`, or `seed[i]`. `options["reset_mask"]` restarts only some."""
        if isinstance(seed, np.integer | np.ndarray):
            seed = seed.tolist()
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            seed = [None if seed is None else seed + i for i in range(self.num_envs)]
        mask = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs), np.bool_)
        for name, given in (("seed", seed), ("options.reset_mask", mask)):
            if np.shape(np.asarray(given)) != (self.num_envs,):
                raise Error("E_RANGE", name, f"must have one entry for each of the {self.num_envs} environments")
        if not self._generators:
            mask = np.ones_like(mask)
        self._generators = [
            seeding.np_random(one)[0] if not self._generators or (mask[i] and one is not None) else self._generators[i]
            for i, one in enumerate(seed)
        ]
        self._restart(mask)
        return self._circuits.observe()[0], {}

    def step(self, actions: _Array) -> tuple[_Array, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]:
        if not self._generators:
            raise gymnasium.error.ResetNeeded("call reset before step")
        self._circuits.drive(actions, (self.num_envs, 2))
        self._steps += 1
        self._restart(self._ended.copy())
        observations, rewards, terminated = self._circuits.observe()
        rewards[self._steps == 0] = 0
        truncated = self._steps >= self._longest
        self._ended = terminated | truncated
        return observations, rewards, terminated, truncated, {}

    def render(self) -> Any:
        return tuple(self._circuits.picture(i) for i in range(self.num_envs)) if self.render_mode else None

    def _restart(self, mask: _Flags) -> None:
        self._circuits.restart(np.flatnonzero(mask), self._generators)
        self._steps[mask] = 0
        self._ended[mask] = False


gymnasium.register(
    "crumple/Drive-v0",
    entry_point="crumple.gym:DriveEnv",
    vector_entry_point="crumple.gym:DriveVectorEnv",
    max_episode_steps=_EPISODE_STEPS,
)
