"""The components of a few everyday things, as new dicts to change and give to `World.spawn`."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

__all__ = ["block", "floor", "sedan"]


def block(center: ArrayLike, half_extents: ArrayLike) -> dict[str, Any]:
    """A fixed box, drawn in grey."""
    return {
        "Transform3D": {"position": center, "scale": np.multiply(half_extents, 2).tolist()},
        "MeshRenderer": {"model": "builtin:cube", "base_color": [0.42, 0.42, 0.4]},
        "Body": {"kind": "Fixed", "shape": {"Box": {"half_extents": half_extents}}},
    }


def floor(half_size: float = 2000, surface: str = "asphalt") -> dict[str, Any]:
    """Level ground whose top is at y = 0."""
    ground = block([0, -0.5, 0], [half_size, 0.5, half_size])
    ground["MeshRenderer"]["base_color"] = [0.2, 0.2, 0.21]
    ground["Body"]["surface"] = surface
    return ground


def sedan(x: float = 0, z: float = 0) -> dict[str, Any]:
    """The built-in car, standing on that ground and facing +Z. It takes damage and shows dents."""
    return {
        "Transform3D": {"position": [x, 0.8, z]},
        "MeshRenderer": {"model": "builtin:car_body", "base_color": [0.62, 0.05, 0.04]},
        "Vehicle": {"preset": "sedan"},
        "VehicleDamage": {},
        "DeformableMesh": {},
    }
