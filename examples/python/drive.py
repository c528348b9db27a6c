"""Drives 64 Gymnasium environments with a rule of two lines, where a learner would go."""

import gymnasium
import numpy as np
from numpy.typing import NDArray


def policy(observations: NDArray[np.float32]) -> NDArray[np.float32]:
    steer = 3 * observations[..., 6]  # towards the road 8 m ahead
    pedal = 20 * (0.26 - observations[..., 0])  # 13 m/s
    return np.stack([steer, pedal], axis=-1).clip(-1, 1)


if __name__ == "__main__":
    envs = gymnasium.make_vec("crumple.gym:crumple/Drive-v0", num_envs=64)
    observations, info = envs.reset(seed=1)
    metres = np.zeros(envs.num_envs)
    for _ in range(400):
        observations, rewards, terminated, truncated, info = envs.step(policy(observations))
        metres += rewards
    print(f"{metres.mean():.0f} m in 20 s")
