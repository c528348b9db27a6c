"""The Python package's public names, with the parameters of its functions and the columns of its arrays."""

import importlib
import inspect
import pkgutil
import runpy
from pathlib import Path

import crumple


def _parameters(path, function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(parameters, 1):
        written = str(each.replace(annotation=each.empty)).replace("Ellipsis", "...")
        if each.kind == each.KEYWORD_ONLY:
            yield f"{path}: takes {written}"
        elif not written.startswith("*"):
            yield f"{path}: parameter {place} is {written}"


def _members(owner):
    """Those that the package itself declares, and not a library's base class."""
    members = {}
    for base in reversed(owner.__mro__):
        if base.__module__.startswith("crumple"):
            members |= dict.fromkeys(inspect.get_annotations(base)) | vars(base)
    return {name: member for name, member in members.items() if name == "__init__" or not name.startswith("_")}


def _names(path, value):
    yield path
    if inspect.isfunction(value):
        yield from _parameters(path, value)
    elif inspect.isclass(value):
        for name, member in _members(value).items():
            yield from _names(f"{path}.{name}", member)


def _columns(path, dtype):
    for name in dtype.names or ():
        column = dtype[name]
        # A longer name may widen a column of text.
        kind = {"V": "records", "U": "text"}.get(column.base.kind, column.base.name)
        yield f"{path}[{name}]: {kind} {column.shape}"
        yield from _columns(f"{path}[{name}]", column.base)


def _arrays():
    world = crumple.World()
    car = world.spawn("Car", crumple.scenes.sedan())
    arrays = {call: getattr(world, call)(car) for call in ("poses", "states", "telemetry", "health")}
    for call, array in (arrays | {"step": world.step(), "mesh.vertices": world.mesh(car).vertices}).items():
        yield from _columns(f"crumple.World.{call}", array.dtype)


def facts():
    public = [f"crumple.{each.name}" for each in pkgutil.iter_modules(crumple.__path__) if each.name[0] != "_"]
    for module in map(importlib.import_module, ["crumple", *public]):
        for name in module.__all__:
            yield from _names(f"{module.__name__}.{name}", getattr(module, name))
    # The methods that are made from commands have their signatures only in this stub.
    stub = runpy.run_path(str(Path(crumple.__file__).with_name("_commands.pyi")), run_name="crumple")
    for name, value in stub.items():
        if name.endswith("Commands"):
            yield from _names(f"stub {name}", value)
    yield from _arrays()
    for name in importlib.import_module("gymnasium").registry:
        if name.startswith("crumple/"):
            yield f"Gymnasium environment {name}"
