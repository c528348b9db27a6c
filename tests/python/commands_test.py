import enum
import json
import math
import os
import subprocess
import tracemalloc
import types

import numpy as np
import pytest

import crumple
from crumple import scenes


def test_every_command_is_a_method_with_its_help(world):
    table = world.commands()["commands"]
    assert len(table) > 40
    written_by_hand = set()
    for command in table:
        method = world
        for part in command["name"].removeprefix("space3d.").split("."):
            method = getattr(method, part)
        if not method.__doc__.startswith(command["help"]) or method.__qualname__.startswith("World."):
            written_by_hand.add(command["name"])
    assert written_by_hand == {"space3d.spawn", "space3d.step", "space3d.poses", "space3d.hash"}


def test_a_motor_is_tuned_and_a_joint_breaks_far_from_zero():
    world = crumple.World()
    world.move_origin(np.array([5412345.678901, 0, 0]))
    assert world.origin()["origin"] == [5412345.678901, 0, 0]
    joints = [{"kind": "slider", "motor": {"max_force": 1e6}}, {"break_force": 1}]
    lift = world.spawn(components={"Body": {}, "Joints": joints})
    world.joint.tune(lift, {"motor": {"speed": 2}}, joint=0)
    assert list(world.step(30)["joint"]) == [1]
    assert world.joint.state(lift, 0)["distance"] == pytest.approx(1, abs=0.05)


def test_a_stone_falls_as_the_settings_say():
    world = crumple.World(tick_rate=1000, gravity=[0, -2, 0])
    stone = world.spawn(components={"Body": {"shape": {"Sphere": {"radius": 0.1}}}})
    world.step(1000)
    assert world.get(stone)["position"][1] == pytest.approx(-1, abs=0.002)


def test_a_boat_floats_by_archimedes():
    world = crumple.World()
    world.spawn("Boat", {"Vessel": {"preset": "motorboat"}})
    world.step(600)
    info = world.vessel.info("Boat")
    assert info["buoyancy"] == pytest.approx(info["weight"], rel=0.01)


def test_the_program_gives_the_same_hash_for_the_same_commands(world, tmp_path):
    world.vehicle.input("Car", throttle=1)
    world.step(30)
    world.set_inputs("Car", steer=0.3, gear=1)
    world.step(30)
    world.log(tmp_path / "run.json")
    replay = json.dumps({"command": "space3d.replay", "params": {"path": str(tmp_path / "run.json")}})
    reply = subprocess.run([os.environ["CRUMPLE_PROGRAM"], "exec"], input=replay, capture_output=True, text=True)
    assert json.loads(reply.stdout)["result"]["hash"] == world.hash()


def test_there_is_no_log_unless_it_was_asked_for(tmp_path):
    with pytest.raises(crumple.Error, match="keep_log"):
        crumple.World().log(tmp_path / "run.json")


def test_numpy_tuples_mappings_and_paths_mean_what_plain_values_do(world, tmp_path):
    class Layer(enum.IntEnum):
        PROPS = 3

    def hash_of(position, body):
        other = crumple.World()
        other.spawn("Ünï", {"Transform3D": {"position": position}, "Body": body})
        return other.hash()

    plain = hash_of([0.1, 2, 3], {"mass": 2.5, "layer": 3, "sensor": True})
    assert plain == hash_of(
        np.float32([0.1, 2, 3]), {"mass": np.float32(2.5), "layer": np.uint8(3), "sensor": np.True_}
    )
    assert plain == hash_of((0.1, 2, 3), types.MappingProxyType({"mass": 2.5, "layer": Layer.PROPS, "sensor": True}))
    assert plain != hash_of([0.2, 2, 3], {"mass": 2.5, "layer": 3, "sensor": True})
    world.save(tmp_path / "é x.json")
    assert crumple.World().load(tmp_path / "é x.json") == {"entities": 3}


@pytest.mark.parametrize(
    ("components", "code", "path"),
    [
        ({"Vehicle": {"overrides": {"mass": -1}}}, "E_FX_VEHICLE_DESC", "components.Vehicle.overrides.mass"),
        ({"Body": {"mas": 1}}, "E_UNKNOWN_FIELD", "components.Body.mas"),
        ({"Body": {"mass": math.nan}}, "E_RANGE", "components.Body.mass"),
        ({"Body": {"mass": 10**400}}, "E_RANGE", "components.Body.mass"),
        ({"Body": {"mass": {1, 2}}}, "E_TYPE", "components.Body.mass"),
        ({"Body": {1: 2}}, "E_TYPE", "components.Body"),
        ({"Transform3D": {"position": [0, 1j, 0]}}, "E_TYPE", "components.Transform3D.position[1]"),
        ({"Transform3D": {"position": [0, -math.inf, 0]}}, "E_RANGE", "components.Transform3D.position"),
        ([], "E_TYPE", "components"),
    ],
)
def test_an_error_has_the_code_and_names_the_field(world, refused, components, code, path):
    with refused(code, path) as caught:
        world.spawn("New", components)
    assert str(caught.value) == f"{path}: {caught.value.message} [{code}]"


def test_other_calls_name_their_parameters(world, refused):
    with refused("E_UNKNOWN_COMMAND", "command") as caught:
        world.command("space3d.stpe")
    assert "space3d.step" in caught.value.message
    with refused("E_UNKNOWN_ENTITY", "entity"):
        world.vehicle.input("Cra", throttle=1)
    with refused("E_RANGE", "frames"):
        world.step(-1)
    with refused("E_RANGE", "threads"):
        crumple.World(threads=-1)
    with refused("E_RANGE", "simd"):
        crumple.World(simd="mmx")
    with refused("E_RANGE", "tick_rate"):
        crumple.World(tick_rate=0)
    with pytest.raises(TypeError, match="by position"):
        world.raycast([0, 1, 0], [0, -1, 0], 10)


def test_a_dict_that_contains_itself_is_refused(world):
    endless = {}
    endless["Body"] = endless
    with pytest.raises(crumple.Error, match="contain itself"):
        world.spawn("New", endless)


def test_too_many_heights_are_refused_before_they_are_copied(world):
    # The first height of the list would be refused for its type, if it were looked at.
    for heights in (np.zeros(2050**2), np.zeros((2050, 2050)), [print] * 2050**2):
        tracemalloc.start()
        with pytest.raises(crumple.Error, match="has 4202500 numbers") as refusal:
            world.spawn("Hills", {"Body": {"kind": "Fixed", "shape": {"HeightField": {"heights": heights}}}})
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < 1e6
        assert refusal.value.path == "components.Body.shape.HeightField.heights"


def test_scenes_are_new_dicts_each_time():
    scenes.sedan()["Vehicle"]["preset"] = "truck"
    assert scenes.sedan()["Vehicle"]["preset"] == "sedan"


def test_a_game_has_queries_tags_and_poses_between_steps(world, refused):
    world.step(2)
    ray = {"origin": [0, 0.8, -9], "direction": [0, 0, 1]}
    assert world.raycasts([ray], ignore=["Car"])["hits"][0]["entity"] == "Wall"
    world.set_tags("Car", ["player"])
    world.set_user_data("Car", 2**53)
    assert world.entities(tag="player")["entities"] == ["Car"]
    assert world.states("Car")["user_data"] == 2**53
    assert (world.telemetry("Car")["wheels"]["ground"] == world.ids("Floor")).all()
    moved = world.poses("Car")["position"] - world.poses("Car", lag=0.5)["position"]
    assert moved[2] == pytest.approx(15 / 120, abs=1e-3)
    with refused("E_RANGE", "lag"):
        world.poses("Car", lag=float("nan"))
