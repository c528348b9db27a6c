# Generated from the command table by `CRUMPLE_UPDATE_DOCS=1 ./dev test -R Reference`.
# ruff: noqa: E501, F401, N802
# fmt: off
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsFloat, SupportsIndex

from numpy.typing import ArrayLike

class PrefabCommands:
    def load(
        self,
        path: str | PathLike[str],
        rig: Mapping[str, Any] = ...,
    ) -> dict[str, Any]:
        """Makes a prefab ready now, so that its first instance takes no longer than the rest."""
    def unload(
        self,
        path: str | PathLike[str] | None = ...,
    ) -> dict[str, Any]:
        """Forgets a prefab, and frees the models that no entity uses."""

class JointCommands:
    def state(
        self,
        entity: str | SupportsIndex,
        joint: SupportsIndex = ...,
    ) -> dict[str, Any]:
        """Gives a joint's position, load and bend."""
    def tune(
        self,
        entity: str | SupportsIndex,
        patch: Mapping[str, Any],
        *,
        joint: SupportsIndex = ...,
    ) -> dict[str, Any]:
        """Changes a joint's motor, limits, length or strength as it works."""

class VehicleCommands:
    def input(
        self,
        entity: str | SupportsIndex,
        throttle: SupportsFloat = ...,
        *,
        brake: SupportsFloat = ...,
        steer: SupportsFloat = ...,
        handbrake: SupportsFloat = ...,
        clutch: SupportsFloat = ...,
        shift: SupportsIndex = ...,
        gear: SupportsIndex | None = ...,
        analog: bool = ...,
    ) -> dict[str, Any]:
        """Sets the controls that are given, and holds the rest as they are."""
    def telemetry(
        self,
        entity: str | SupportsIndex,
    ) -> dict[str, Any]:
        """Gives what the vehicle is doing."""
    def tune(
        self,
        entity: str | SupportsIndex,
        patch: Mapping[str, Any],
    ) -> dict[str, Any]:
        """Changes a vehicle as it drives. Its wheels, chassis and mass have to stay as they are."""
    def reset(
        self,
        entity: str | SupportsIndex,
        position: ArrayLike | None = ...,
        *,
        rotation: ArrayLike | None = ...,
        yaw: SupportsFloat | None = ...,
        repair: bool = ...,
    ) -> dict[str, Any]:
        """Puts a vehicle upright and at rest."""
    def damage(
        self,
        entity: str | SupportsIndex,
        speed: SupportsFloat = ...,
        *,
        point: ArrayLike | None = ...,
        direction: ArrayLike | None = ...,
        detach_part: str | SupportsIndex | None = ...,
    ) -> dict[str, Any]:
        """The same as space3d.damage.hit."""
    def repair(
        self,
        entity: str | SupportsIndex,
    ) -> dict[str, Any]:
        """The same as space3d.damage.repair."""

class ArcadeCommands:
    def input(
        self,
        entity: str | SupportsIndex,
        throttle: SupportsFloat | None = ...,
        *,
        brake: SupportsFloat | None = ...,
        steer: SupportsFloat | None = ...,
        handbrake: SupportsFloat | None = ...,
        analog: bool | None = ...,
    ) -> dict[str, Any]:
        """Sets the controls that are given, and holds the rest. It goes on working once the car has become a Vehicle."""
    def keys(
        self,
        up: bool = ...,
        down: bool = ...,
        *,
        left: bool = ...,
        right: bool = ...,
        handbrake: bool = ...,
    ) -> dict[str, Any]:
        """Says which keys are down, for every CarDrive that is keyboard_controlled."""

class CardriveCommands:
    def nudge(
        self,
        entity: str | SupportsIndex,
        dx: SupportsFloat = ...,
        *,
        dz: SupportsFloat = ...,
        dvx: SupportsFloat = ...,
        dvz: SupportsFloat = ...,
    ) -> dict[str, Any]:
        """Moves an arcade car, and adds to its velocity."""

class DamageCommands:
    def hit(
        self,
        entity: str | SupportsIndex,
        speed: SupportsFloat = ...,
        *,
        point: ArrayLike | None = ...,
        direction: ArrayLike | None = ...,
        detach_part: str | SupportsIndex | None = ...,
    ) -> dict[str, Any]:
        """Damages a body without pushing it, or tears a part off."""
    def repair(
        self,
        entity: str | SupportsIndex,
    ) -> dict[str, Any]:
        """Restores health, takes out the dents and puts the parts back."""
    def state(
        self,
        entity: str | SupportsIndex,
    ) -> dict[str, Any]:
        """Gives a body's health, its record of impacts and its panes."""

class StructureCommands:
    def state(
        self,
        entity: str | SupportsIndex,
    ) -> dict[str, Any]:
        """Gives a SoftBody's size, crush, energy and last pulse."""
    def nodes(
        self,
        entity: str | SupportsIndex,
    ) -> dict[str, Any]:
        """Gives the nodes of a SoftBody or a Deformation, for a host that bends meshes itself."""
    def export_skin(
        self,
        entity: str | SupportsIndex,
        path: str | PathLike[str],
        *,
        force: bool = ...,
    ) -> dict[str, Any]:
        """Writes the entity's mesh as a glTF skin whose joints are those nodes."""

class VesselCommands:
    def info(
        self,
        vessel: str | SupportsIndex,
    ) -> dict[str, Any]:
        """Gives a vessel's attitude, loading, parts and stability."""
    def fill(
        self,
        vessel: str | SupportsIndex,
        tank: str = ...,
        *,
        fraction: SupportsFloat = ...,
    ) -> dict[str, Any]:
        """Fills or pumps out a ballast tank, at its rate."""
    def blow(
        self,
        vessel: str | SupportsIndex,
        tank: str = ...,
    ) -> dict[str, Any]:
        """Empties a ballast tank with air."""
    def thrust(
        self,
        vessel: str | SupportsIndex,
        part: str = ...,
        *,
        command: SupportsFloat = ...,
        source: SupportsFloat | None = ...,
    ) -> dict[str, Any]:
        """Sets a thruster, until it is set again."""
    def surface(
        self,
        vessel: str | SupportsIndex,
        part: str,
        *,
        angle: SupportsFloat = ...,
        trim: SupportsFloat | None = ...,
    ) -> dict[str, Any]:
        """Turns a rudder, a diving plane or a sail."""
    def burner(
        self,
        vessel: str | SupportsIndex,
        part: str = ...,
        *,
        on: bool = ...,
    ) -> dict[str, Any]:
        """Lights or puts out a hot-air envelope's burner."""
    def vent(
        self,
        vessel: str | SupportsIndex,
        part: str = ...,
        *,
        opening: SupportsFloat = ...,
    ) -> dict[str, Any]:
        """Opens or shuts an envelope's vent."""
    def door(
        self,
        vessel: str | SupportsIndex,
        door: str = ...,
        *,
        open: bool = ...,
    ) -> dict[str, Any]:
        """Opens or shuts a door."""
    def breach(
        self,
        vessel: str | SupportsIndex,
        name: str = ...,
        *,
        compartment: str,
        at: ArrayLike,
        area: SupportsFloat = ...,
        cd: SupportsFloat = ...,
    ) -> dict[str, Any]:
        """Opens a hole from the sea into a compartment."""
    def salvage(
        self,
        vessel: str | SupportsIndex,
    ) -> dict[str, Any]:
        """Closes the breaches, pumps out and undoes a crushing."""
    def force(
        self,
        vessel: str | SupportsIndex,
        force: ArrayLike = ...,
        *,
        point: ArrayLike | None = ...,
        torque: ArrayLike = ...,
    ) -> dict[str, Any]:
        """Holds a force and a torque for the next step."""
    def righting_curve(
        self,
        vessel: str | SupportsIndex,
        heels: ArrayLike | None = ...,
        *,
        path: str | PathLike[str] = ...,
        force: bool = ...,
    ) -> dict[str, Any]:
        """Gives the righting arm at each heel, as it is loaded now and with level trim."""
    def sail_polar(
        self,
        vessel: str | SupportsIndex,
        wind_speed: SupportsFloat = ...,
        *,
        angles: ArrayLike | None = ...,
        path: str | PathLike[str] = ...,
        force: bool = ...,
    ) -> dict[str, Any]:
        """Gives the steady speed on each course, in flat water and with the sails trimmed."""

class RecordCommands:
    def start(
        self,
        animation: bool = ...,
        telemetry: bool = ...,
        *,
        every: SupportsIndex = ...,
        hidden: Sequence[Any] = ...,
        telemetry_of: Sequence[Any] = ...,
    ) -> dict[str, Any]:
        """Records from now on, for an animation and for telemetry, in place of any earlier recording."""
    def stop(
        self,
    ) -> dict[str, Any]:
        """Takes no more samples, and keeps those it has."""
    def save_glb(
        self,
        path: str | PathLike[str],
        force: bool = ...,
    ) -> dict[str, Any]:
        """Writes the recording as an animated glTF, with poses and deformation."""
    def save_csv(
        self,
        path: str | PathLike[str],
        force: bool = ...,
    ) -> dict[str, Any]:
        """Writes the recorded telemetry, with a row for each vehicle or vessel at each sample."""

class ModelCommands:
    def info(
        self,
        path: str | PathLike[str],
    ) -> dict[str, Any]:
        """Measures a model, without adding it to the world."""

class TireCommands:
    def evaluate(
        self,
        file: str | PathLike[str],
        fz: SupportsFloat,
        *,
        kappa: SupportsFloat = ...,
        alpha: SupportsFloat = ...,
        gamma: SupportsFloat = ...,
        vx: SupportsFloat = ...,
        pressure: SupportsFloat | None = ...,
    ) -> dict[str, Any]:
        """Gives a tyre file's steady forces, in its own axes: x forward, y to the left, z up."""

class Commands:
    def configure(
        self,
        tick_rate: SupportsFloat = ...,
        gravity: ArrayLike = ...,
        *,
        sleeping: bool = ...,
        fast_collisions: bool = ...,
        max_awake_structures: SupportsIndex = ...,
        water_level: SupportsFloat | None = ...,
        water_density: SupportsFloat = ...,
        wind: ArrayLike = ...,
        waves: Sequence[Any] = ...,
        bounds_min: ArrayLike = ...,
        bounds_max: ArrayLike = ...,
        structure_budget: SupportsFloat = ...,
        current: ArrayLike = ...,
        surfaces: Sequence[Any] = ...,
    ) -> dict[str, Any]:
        """Changes the settings that are given, and keeps the rest."""
    def origin(
        self,
    ) -> dict[str, Any]:
        """Gives the point that positions are measured from."""
    def move_origin(
        self,
        origin: ArrayLike,
    ) -> dict[str, Any]:
        """Measures positions from another point. Everything stays where it is."""
    def events(
        self,
    ) -> dict[str, Any]:
        """Gives the events since the last call."""
    def contacts(
        self,
    ) -> dict[str, Any]:
        """Gives the bodies that touched in the last step."""
    def set_profiling(
        self,
        enabled: bool = ...,
    ) -> dict[str, Any]:
        """Starts or stops timing the stages of each step."""
    def profile(
        self,
    ) -> dict[str, Any]:
        """Gives the time and the count of each stage of the last step."""
    def debug_lines(
        self,
        colliders: bool = ...,
        contacts: bool = ...,
        *,
        joints: bool = ...,
        tires: bool = ...,
        beams: bool = ...,
        center: ArrayLike = ...,
        radius: SupportsFloat = ...,
        lag: SupportsFloat = ...,
    ) -> dict[str, Any]:
        """Gives lines that show what the simulation sees."""
    def spawn_track(
        self,
        path: str | PathLike[str],
        name: str = ...,
        *,
        surfaces: Sequence[Any] = ...,
    ) -> dict[str, Any]:
        """Adds a model as scenery to drive on, and finds its road."""
    def despawn(
        self,
        entity: str | SupportsIndex,
    ) -> dict[str, Any]:
        """Removes an entity, with its parts and the joints to it."""
    def set(
        self,
        entity: str | SupportsIndex,
        components: Mapping[str, Any],
    ) -> dict[str, Any]:
        """Adds, replaces or removes components."""
    def get(
        self,
        entity: str | SupportsIndex,
    ) -> dict[str, Any]:
        """Gives an entity's motion and components."""
    def entities(
        self,
        tag: str | None = ...,
    ) -> dict[str, Any]:
        """Lists the entities."""
    def set_tags(
        self,
        entity: str | SupportsIndex,
        tags: Sequence[Any],
    ) -> dict[str, Any]:
        """Replaces an entity's tags."""
    def set_user_data(
        self,
        entity: str | SupportsIndex,
        user_data: SupportsIndex,
    ) -> dict[str, Any]:
        """Gives an entity a number of the host's own."""
    def set_layers(
        self,
        entity: str | SupportsIndex,
        layer: SupportsIndex = ...,
        *,
        collides_with: SupportsIndex = ...,
    ) -> dict[str, Any]:
        """Changes the layers of a Body or a Vehicle as it moves, and keeps its damage."""
    def set_velocity(
        self,
        entity: str | SupportsIndex,
        linear: ArrayLike = ...,
        *,
        angular: ArrayLike = ...,
    ) -> dict[str, Any]:
        """Sets a body's velocities. A vehicle's wheels and gear are set to match."""
    def apply_impulse(
        self,
        entity: str | SupportsIndex,
        impulse: ArrayLike,
        *,
        point: ArrayLike | None = ...,
    ) -> dict[str, Any]:
        """Pushes a dynamic body. It does no damage."""
    def apply_force(
        self,
        entity: str | SupportsIndex,
        force: ArrayLike,
        *,
        point: ArrayLike | None = ...,
    ) -> dict[str, Any]:
        """Adds a force to the next step alone."""
    def apply_torque(
        self,
        entity: str | SupportsIndex,
        torque: ArrayLike,
    ) -> dict[str, Any]:
        """Adds a torque to the next step alone."""
    def instantiate(
        self,
        path: str | PathLike[str],
        rig: Mapping[str, Any] = ...,
        *,
        name: str = ...,
        position: ArrayLike = ...,
        rotation: ArrayLike = ...,
    ) -> dict[str, Any]:
        """Places a scene or a rigged model in the world, with its parts and joints."""
    def raycast(
        self,
        origin: ArrayLike = ...,
        direction: ArrayLike = ...,
        *,
        max_distance: SupportsFloat = ...,
        collides_with: SupportsIndex = ...,
        ignore: Sequence[Any] = ...,
    ) -> dict[str, Any]:
        """Finds the first body or arcade car along a ray."""
    def shape_cast(
        self,
        shape: Mapping[str, Any],
        position: ArrayLike = ...,
        *,
        rotation: ArrayLike = ...,
        direction: ArrayLike = ...,
        max_distance: SupportsFloat = ...,
        origin: ArrayLike | None = ...,
        collides_with: SupportsIndex = ...,
        ignore: Sequence[Any] = ...,
    ) -> dict[str, Any]:
        """Finds the first that a moving shape touches."""
    def overlap(
        self,
        shape: Mapping[str, Any],
        position: ArrayLike = ...,
        *,
        rotation: ArrayLike = ...,
        collides_with: SupportsIndex = ...,
        ignore: Sequence[Any] = ...,
    ) -> dict[str, Any]:
        """Finds all that a convex shape overlaps."""
    def raycasts(
        self,
        rays: Sequence[Any],
        collides_with: SupportsIndex = ...,
        *,
        ignore: Sequence[Any] = ...,
    ) -> dict[str, Any]:
        """Casts many rays."""
    def shape_casts(
        self,
        casts: Sequence[Any],
        collides_with: SupportsIndex = ...,
        *,
        ignore: Sequence[Any] = ...,
    ) -> dict[str, Any]:
        """Casts many shapes."""
    def overlaps(
        self,
        shapes: Sequence[Any],
        collides_with: SupportsIndex = ...,
        *,
        ignore: Sequence[Any] = ...,
    ) -> dict[str, Any]:
        """Finds what each of many shapes overlaps."""
    def load(
        self,
        path: str | PathLike[str] | None = ...,
        scene: Mapping[str, Any] = ...,
    ) -> dict[str, Any]:
        """Replaces all that is in the world with a scene, at frame 0."""
    def save(
        self,
        path: str | PathLike[str],
        force: bool = ...,
    ) -> dict[str, Any]:
        """Writes the world as a scene, without its damage."""
    def snapshot(
        self,
        name: str | None = ...,
        path: str | PathLike[str] = ...,
        *,
        force: bool = ...,
    ) -> dict[str, Any]:
        """Keeps this moment, in memory or in a file."""
    def restore(
        self,
        name: str | None = ...,
        path: str | PathLike[str] = ...,
        *,
        data: str | None = ...,
    ) -> dict[str, Any]:
        """Goes back to a moment that was kept."""
    def diff(
        self,
        a: Mapping[str, Any] | str,
        b: Mapping[str, Any] | str = ...,
    ) -> dict[str, Any]:
        """Names the first frame, entity and field in which two logs or moments differ."""
    def log(
        self,
        path: str | PathLike[str],
        force: bool = ...,
    ) -> dict[str, Any]:
        """Writes every command that has changed the world."""
    def replay(
        self,
        path: str | PathLike[str],
    ) -> dict[str, Any]:
        """Runs a log from a new world, in place of this world and its snapshots."""
    def capture(
        self,
        path: str | PathLike[str],
        width: SupportsIndex = ...,
        *,
        height: SupportsIndex = ...,
        camera: Mapping[str, Any] | None = ...,
        subject: str | SupportsIndex | None = ...,
        force: bool = ...,
    ) -> dict[str, Any]:
        """Draws the world into a PNG file."""
    def capabilities(
        self,
    ) -> dict[str, Any]:
        """Gives a version for each feature that is there, such as "vehicles": 1."""
    def component_schema(
        self,
        name: str,
    ) -> dict[str, Any]:
        """Gives a component's JSON Schema."""
    def commands(
        self,
        name: str | None = ...,
    ) -> dict[str, Any]:
        """Lists the commands, with their schemas."""
    @property
    def prefab(self) -> PrefabCommands: ...
    @property
    def joint(self) -> JointCommands: ...
    @property
    def vehicle(self) -> VehicleCommands: ...
    @property
    def arcade(self) -> ArcadeCommands: ...
    @property
    def carDrive(self) -> CardriveCommands: ...
    @property
    def damage(self) -> DamageCommands: ...
    @property
    def structure(self) -> StructureCommands: ...
    @property
    def vessel(self) -> VesselCommands: ...
    @property
    def record(self) -> RecordCommands: ...
    @property
    def model(self) -> ModelCommands: ...
    @property
    def tire(self) -> TireCommands: ...
