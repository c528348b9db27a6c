import base64
import functools
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crumple import _core
from crumple._dispatch import make_commands
from crumple._error import Error

if TYPE_CHECKING:
    from crumple._commands import Commands
else:
    Commands = make_commands()

Entity: TypeAlias = str | SupportsIndex
Entities: TypeAlias = Entity | Sequence[Entity] | NDArray[np.integer[Any]] | NDArray[np.str_]
Records: TypeAlias = NDArray[np.void]

_ID = np.dtype(np.int64)
_PICKLE_VERSION = 1


class Mesh(NamedTuple):
    """Triangles in the world."""

    vertices: Records
    """`entity`, `position`, `normal`, and `dent`: how far and which way damage has moved the vertex."""
    triangles: NDArray[np.uint32]
    """Three vertices in each row, counter-clockwise seen from outside."""


@functools.cache
def _dtype(table: str, wheel_table: str = "", wheels: int = 0) -> np.dtype[np.void]:
    own, size = _core.layout(table)
    columns: list[tuple[str, Any, int]] = [*own]
    if wheels:
        columns.append(("wheels", (_dtype(wheel_table), (wheels,)), size))
        size += wheels * _dtype(wheel_table).itemsize
    names, formats, offsets = zip(*columns, strict=True)
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": size, "aligned": True})


def _records(packed: tuple[_core.Buffer, str, str, int], shape: tuple[int, ...] | None = None) -> Records:
    buffer, table, wheel_table, wheels = packed
    dtype = _dtype(table, wheel_table, wheels)
    return np.frombuffer(buffer, dtype) if shape is None else np.ndarray(shape, dtype, buffer)


def _control(name: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    try:
        array = np.asarray(values).astype(np.float64, casting="same_kind")
    except (TypeError, ValueError):
        raise Error("E_TYPE", name, "must be a number or an array of numbers") from None
    if array.shape not in ((), shape):
        raise Error("E_RANGE", name, f"has the shape {array.shape}, and the entities have {shape}")
    return array.ravel()


class World(Commands):
    """Everything that is simulated.

    Each command is a method: `space3d.raycast` is `world.raycast`, and `space3d.vehicle.input` is
    `world.vehicle.input`. An entity is given by its name or its id. Arrays that come back are copies, in the shape of
    the entities that were given. Threads may share a world: their calls take turns, and release the GIL.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        simd: Literal["best", "scalar", "avx2", "avx512", "neon"] = "best",
        keep_log: bool = False,
        **config: object,
    ) -> None:
        """`threads` is 0 for one on each core. `keep_log` is for `log`. The rest are the settings of `configure`."""
        self._options: dict[str, Any] = {"threads": threads, "simd": simd, "keep_log": bool(keep_log)}
        self._core = _core.World(**self._options)
        if config:
            self.command("space3d.configure", **config)

    def command(self, command: str, /, **params: object) -> dict[str, Any]:
        """Runs any command by its full name, and gives its result."""
        return self._core.command(command, params)

    def spawn(self, name: str = "", components: Mapping[str, Any] | None = None) -> int:
        """Makes an entity, and gives its id. Without a name, one is made up."""
        return int(self.command("space3d.spawn", name=name, components={} if components is None else components)["id"])

    def step(self, frames: int = 1) -> Records:
        """Moves time on, and gives the events of those frames. Ctrl-C stops it between two frames."""
        return _records(self._core.step(frames))

    @property
    def frame(self) -> int:
        """The steps so far."""
        return self._core.frame()

    def hash(self) -> str:
        """Sixteen hexadecimal digits that are equal wherever the state is."""
        return str(self.command("space3d.hash")["hash"])

    def ids(self, entities: Entities) -> NDArray[np.int64]:
        """Looks names up. The other calls are fastest when they are given what this gives."""
        if type(entities) is np.ndarray and entities.dtype is _ID:
            return cast("NDArray[np.int64]", entities)
        try:
            array = np.asarray(entities)
        except ValueError:
            array = np.asarray(None)
        if array.dtype.kind in "UT" or (array.dtype.kind == "O" and array.ndim > 0):
            # Not from `array`, where an id among names has become text.
            given = np.asarray(entities, object).ravel().tolist()
            return np.ndarray(array.shape, _ID, self._core.ids(given))
        if array.dtype.kind not in "iu" and array.size > 0:
            raise Error("E_TYPE", "entities", "must be names or ids, alone or in a list or an array")
        return array.astype(np.int64, copy=False)

    def set_inputs(self, entities: Entities, **controls: ArrayLike) -> None:
        """`vehicle.input` for a fleet. Each control is an array, or one value for all. Those not given are held."""
        ids = self.ids(entities)
        arrays = {name: _control(name, values, ids.shape) for name, values in controls.items()}
        self._core.set_inputs(ids.ravel(), arrays)

    def poses(self, entities: Entities, lag: float = 0) -> Records:
        """`position`, and `rotation` as x, y, z, w, from `lag` of the way back through the last step."""
        ids = self.ids(entities)
        return _records(self._core.poses(ids.ravel(), lag), ids.shape)

    def states(self, entities: Entities) -> Records:
        """The pose, velocities and mass that `get` gives."""
        ids = self.ids(entities)
        return _records(self._core.states(ids.ravel()), ids.shape)

    def telemetry(self, entities: Entities, *, wheels: bool = True) -> Records:
        """The fields of `vehicle.telemetry`.

        `wheels` is padded with zeros to four, or to the most that any vehicle has. Leaving it out is faster.
        """
        ids = self.ids(entities)
        return _records(self._core.telemetry(ids.ravel(), bool(wheels)), ids.shape)

    def health(self, entities: Entities) -> Records:
        """The fields of `damage.state`, apart from `impacts`."""
        ids = self.ids(entities)
        return _records(self._core.health(ids.ravel()), ids.shape)

    def mesh(self, entities: Entities) -> Mesh:
        """All that is drawn of the entities, with their dents and wheels, one entity after another."""
        vertices, indices = self._core.mesh(self.ids(entities).ravel())
        return Mesh(_records(vertices), np.frombuffer(indices, np.uint32).reshape(-1, 3))

    def picture(
        self,
        width: int = 960,
        height: int = 540,
        *,
        camera: Mapping[str, Any] | None = None,
        subject: Entity | None = None,
    ) -> NDArray[np.uint8]:
        """What `capture` would write, as rows of RGBA from the top."""
        pixels, row = self._core.picture({"width": width, "height": height, "camera": camera, "subject": subject})
        return np.frombuffer(pixels, np.uint8).reshape(-1, row, 4)

    def __getstate__(self) -> dict[str, Any]:
        attributes = {name: value for name, value in vars(self).items() if name not in ("_core", "_options")}
        saved, folder = self._core.save()
        # With the settings that are the program's and no scene's, so that they outlast a `load` there as here.
        options = self._options | self._core.own_settings()
        return {
            "version": _PICKLE_VERSION,
            "options": options,
            "world": bytes(saved),
            "folder": folder,
            "attributes": attributes,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > _PICKLE_VERSION:
            raise Error("E_VERSION", "", "this world was pickled by a later release of Crumple")
        try:
            World.__init__(self, **state["options"])
        except Error:
            # This processor lacks the instructions that were asked for, and any others give the same bits.
            World.__init__(self, **{**state["options"], "simd": "best"})
        vars(self).update(state["attributes"])
        if not self._core.restore(base64.b64encode(state["world"]).decode(), state.get("folder", ""))["exact"]:
            warnings.warn(
                "a model or Crumple has changed since this world was pickled, so its future may differ",
                RuntimeWarning,
                stacklevel=2,
            )
