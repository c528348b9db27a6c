"""Vehicles that drive, float, fly and crash.

Units are SI and radians. +Y is up, +Z is forward and +X is left.
"""

from crumple import _core, scenes
from crumple._error import Error
from crumple._world import Mesh, World

__all__ = ["Error", "Mesh", "World", "scenes"]
__version__ = _core.version()

# Pickles and tracebacks name a class by its module, and this one is the one that lasts.
Error.__module__ = Mesh.__module__ = World.__module__ = __name__
