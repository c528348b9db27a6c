import contextlib
from pathlib import Path

import pytest

import crumple
from crumple import scenes


@pytest.fixture(scope="session")
def source():
    return Path(__file__).parents[2]


@pytest.fixture
def world():
    """A car that is a third of a second from hitting a wall at 15 m/s."""
    world = crumple.World(keep_log=True)
    world.spawn("Floor", scenes.floor())
    world.spawn("Wall", scenes.block([0, 1, 7.5], [4, 1, 0.5]))
    world.spawn("Car", scenes.sedan())
    world.set_velocity("Car", [0, 0, 15])
    return world


@pytest.fixture
def refused(world):
    """Expects an error with a code and a path, after which the world is as it was."""

    @contextlib.contextmanager
    def expect(code, path):
        before = world.hash()
        with pytest.raises(crumple.Error) as caught:
            yield caught
        assert (caught.value.code, caught.value.path) == (code, path), caught.value
        assert world.hash() == before

    return expect
