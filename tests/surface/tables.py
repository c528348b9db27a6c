"""Commands, components, events and files, as their JSON Schemas describe them.

A field's line has its type, its unit and its default. An object's has what it requires, so that requiring more is
a change. Ranges are left out, since they may widen.
"""

import functools
import json

from built import PROGRAM, SOURCE, run


class Fields:
    """Walks one schema. It does not go into fields whose names are in `elsewhere`."""

    def __init__(self, document, elsewhere=()):
        self.definitions = document.get("$defs", {})
        self.elsewhere = elsewhere
        self.named = set()

    def facts(self, path, schema):
        name = schema.get("$ref", "").removeprefix("#/$defs/")
        if name[:1].isupper():
            yield f"{path}: {name}"
            if name not in self.named:
                self.named.add(name)
                yield from self.facts(name, self.definitions[name])
            return
        # Any other definition only saves room.
        schema = self.definitions.get(name, {}) | schema
        if summary := _summary(schema):
            yield f"{path}: {summary}"
        for choice in schema.get("enum", [schema["const"]] if "const" in schema else []):
            yield f"{path}: may be {json.dumps(choice)}"
        for inner_path, inner in self._children(path, schema):
            if isinstance(inner, dict):
                yield from self.facts(inner_path, inner)

    def _children(self, path, schema):
        for name, inner in schema.get("properties", {}).items():
            yield f"{path}.{name}", {"type": "object"} if name in self.elsewhere else inner
        if "maxItems" not in schema:
            yield f"{path}[]", schema.get("items")
        yield f"{path}.*", schema.get("additionalProperties")
        tags = [each["const"] for each in schema.get("if", {}).get("properties", {}).values() if "const" in each]
        yield path + "".join(f"({tag})" for tag in tags), schema.get("then")
        for inner in [*schema.get("anyOf", []), *schema.get("allOf", []), schema.get("else")]:
            yield path, inner


def _summary(schema):
    types = schema.get("type", [])
    parts = [types if isinstance(types, str) else " or ".join(types)]
    if "maxItems" in schema:
        parts.append(f"{schema['maxItems']} items")
    if "x-unit" in schema:
        parts.append(f"in {schema['x-unit']}")
    # The fields of an object have lines of their own.
    if (default := json.dumps(schema.get("default"))) != "null" and "{" not in default:
        parts.append(f"default {default}")
    if "required" in schema:
        parts.append(f"requires {' '.join(sorted(schema['required']))}")
    return ", ".join(filter(None, parts))


@functools.cache
def _commands():
    reply = json.loads(run(PROGRAM, "exec", text='{"command": "space3d.commands"}'))
    return {command["name"]: command for command in reply["result"]["commands"]}


def commands():
    for name, command in _commands().items():
        for side in ("params", "result"):
            yield from Fields(command[side], elsewhere={"components"}).facts(f"{name} {side}", command[side])


def components():
    spawn = _commands()["space3d.spawn"]["params"]
    fields = Fields(spawn)
    for name, schema in spawn["properties"]["components"]["properties"].items():
        yield from fields.facts(name, schema)


def events():
    return _commands()["space3d.events"]["result"]["properties"]["events"]["items"]["properties"]["event"]["enum"]


def formats():
    for file in SOURCE.glob("schemas/*.schema.json"):
        schema = json.loads(file.read_text(encoding="utf-8"))
        yield from Fields(schema, elsewhere={"components", "params"}).facts(file.name.split(".")[0], schema)
