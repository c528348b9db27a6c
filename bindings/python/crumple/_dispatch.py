"""Makes a method of each row of the command table. `_commands.pyi` describes the outcome."""

from collections.abc import Callable
from typing import Any

from crumple import _core

POSITIONAL = 2
"""How many of a command's parameters can be given without their names."""


def place_of(command: str) -> tuple[str, str]:
    """The group, if any, and the method: `space3d.vehicle.input` is `world.vehicle.input`."""
    group, _, method = command.removeprefix("space3d.").rpartition(".")
    return group, method


class _Group:
    def __init__(self, world: Any) -> None:
        self.command = world.command


def _method(command: str, summary: str, parameters: list[tuple[str, str, str]]) -> Callable[..., Any]:
    names = [name for name, _, _ in parameters[:POSITIONAL]]

    def method(self: _Group, /, *values: object, **params: object) -> Any:
        if len(values) > len(names):
            raise TypeError(f"{command} takes {len(names)} parameters by position, not {len(values)}; name the rest")
        return self.command(command, **dict(zip(names, values, strict=False)), **params)

    rows = [f"{name} ({unit}): {meaning}" if unit else f"{name}: {meaning}" for name, unit, meaning in parameters]
    method.__doc__ = "\n".join([summary, "", *rows]).strip()
    method.__name__ = method.__qualname__ = place_of(command)[1]
    return method


def make_commands() -> type:
    """A base for a class that has `command`."""
    groups: dict[str, dict[str, object]] = {}
    for row in _core.commands():
        group, method = place_of(row[0])
        groups.setdefault(group, {})[method] = _method(*row)
    members = groups.pop("")
    for group, methods in groups.items():
        made = type(f"{group.title()}Commands", (_Group,), methods)
        members[group] = property(made, doc=f"The commands {', '.join(methods)}.")
    return type("Commands", (), members)
