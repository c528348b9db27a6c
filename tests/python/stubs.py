"""What `_commands.pyi` should say, from the command table."""

import crumple
from crumple._dispatch import POSITIONAL, place_of

HEADER = """\
# Generated from the command table by `CRUMPLE_UPDATE_DOCS=1 ./dev test -R Reference`.
# ruff: noqa: E501, F401, N802
# fmt: off
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsFloat, SupportsIndex

from numpy.typing import ArrayLike
"""
PLAIN = {"boolean": "bool", "integer": "SupportsIndex", "number": "SupportsFloat", "null": "None"}


def annotations(name, schema):
    if "anyOf" in schema:
        return [each for choice in schema["anyOf"] for each in annotations(name, choice)]
    if "enum" in schema:
        return [f"Literal{schema['enum']}"]
    kinds = schema.get("type", "object")
    names = PLAIN | {
        "string": "str | PathLike[str]" if name in ("path", "file") else "str",
        "array": "ArrayLike" if schema.get("items", {}).get("type") == "number" else "Sequence[Any]",
        "object": "Mapping[str, Any]",
    }
    return [names[kind] for kind in ([kinds] if isinstance(kinds, str) else kinds)]


def method(name, command):
    required = command["params"].get("required", [])
    parameters = []
    for field, schema in command["params"]["properties"].items():
        choices = [
            each for each in dict.fromkeys(annotations(field, schema)) if each != "None" or field not in required
        ]
        parameters.append(f"{field}: {' | '.join(choices)}{'' if field in required else ' = ...'}")
    if len(parameters) > POSITIONAL:
        parameters.insert(POSITIONAL, "*")
    listed = "".join(f"        {each},\n" for each in ["self", *parameters])
    return f'    def {name}(\n{listed}    ) -> dict[str, Any]:\n        """{command["help"]}"""\n'


def commands():
    groups = {}
    for command in crumple.World().commands()["commands"]:
        group, name = place_of(command["name"])
        if group or name not in vars(crumple.World):
            groups.setdefault(group, []).append(method(name, command))
    top = groups.pop("")
    classes = [f"class {group.title()}Commands:\n{''.join(methods)}" for group, methods in groups.items()]
    top += [f"    @property\n    def {group}(self) -> {group.title()}Commands: ...\n" for group in groups]
    return "\n".join([HEADER, *classes, f"class Commands:\n{''.join(top)}"])
