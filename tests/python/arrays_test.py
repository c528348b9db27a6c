import gc
import sys

import numpy as np
import pytest

import crumple
from crumple import scenes

GRAVITY = 9.80665


def assert_same(record, reply):
    for name in record.dtype.names:
        if name == "wheels":
            for wheel, told in zip(record[name], reply[name], strict=True):
                assert_same(wheel, told)
        elif name != "ground":  # An id here and a name there, which commands_test compares.
            np.testing.assert_array_equal(record[name], np.asarray(reply[name], record[name].dtype), err_msg=name)


def add_fleet(world, count):
    return np.array([world.spawn(components=scenes.sedan(x=10 + 5 * i)) for i in range(count)])


def test_arrays_hold_what_commands_report(world):
    world.vehicle.input("Car", throttle=1, steer=0.2)
    world.step(40)
    telemetry = world.vehicle.telemetry("Car")
    assert set(world.telemetry("Car").dtype.names) == telemetry.keys() - {"frame", "damage"}
    assert_same(world.telemetry("Car"), telemetry)
    lean = world.telemetry(["Car", "Car"], wheels=False)
    assert set(lean.dtype.names) == telemetry.keys() - {"frame", "damage", "wheels"}
    assert_same(lean[1], telemetry)
    assert_same(world.states("Car"), world.get("Car"))
    assert_same(world.poses("Car"), world.get("Car"))
    assert_same(world.health("Car"), world.damage.state("Car"))
    assert world.health("Car")["body"] < 0.6


def test_the_wheels_of_a_mixed_fleet_carry_its_weight(world):
    axles = [{"position": z} for z in (1.5, 0, -1.5)]
    six = world.spawn("Six", scenes.sedan(x=-20) | {"Vehicle": {"overrides": {"mass": 2000, "axles": axles}}})
    cars = [*add_fleet(world, 2), six]
    world.step(180)
    wheels = world.telemetry(cars)["wheels"]
    assert wheels["in_contact"].sum(axis=1).tolist() == [4, 4, 6]
    assert not wheels["radius"][:2, 4:].any()
    assert wheels["surface"][2].tolist() == ["asphalt"] * 6
    np.testing.assert_allclose(wheels["load"].sum(axis=1), world.states(cars)["mass"] * GRAVITY, rtol=0.01)


def test_inputs_in_bulk_are_the_commands_one_by_one():
    bulk, single = crumple.World(), crumple.World()
    for world in (bulk, single):
        world.spawn("Floor", scenes.floor())
        cars = add_fleet(world, 20)
    throttle, steer = np.linspace(0, 1, 40)[::2], np.linspace(-1, 1, 20, dtype=np.float32)
    bulk.set_inputs(cars, throttle=throttle, analog=True, gear=[1, 2] * 10)
    bulk.set_inputs(cars[::-1], steer=steer[::-1])
    for i, car in enumerate(cars):
        single.vehicle.input(car, throttle=throttle[i], steer=steer[i], analog=True, gear=1 + i % 2)
    bulk.step(60)
    single.step(60)
    assert bulk.hash() == single.hash()
    assert bulk.telemetry(cars)["speed"][-1] > 1


def test_python_does_no_work_for_each_car(world):
    def calls(cars):
        seen = []
        sys.setprofile(lambda *event: seen.append(event))
        world.set_inputs(cars, throttle=np.ones(len(cars)))
        for read in (world.poses, world.states, world.telemetry, world.health, world.mesh):
            read(cars)
        sys.setprofile(None)
        return len(seen)

    cars = add_fleet(world, 50)
    calls(cars)
    assert calls(cars) == calls(cars[:1])


def test_results_take_the_shape_of_the_entities(world):
    cars = add_fleet(world, 6)
    assert world.poses(cars.reshape(2, 3))["position"][1, 2].tolist() == pytest.approx([35, 0.8, 0])
    assert world.poses(["Wall", "Car"])["position"][:, 2].tolist() == [7.5, 0]
    assert world.poses(["Wall", cars[0]])["position"][:, 0].tolist() == [0, 10]
    assert world.telemetry(cars[0])["wheels"].shape == (4,)
    assert world.telemetry([]).shape == (0,)
    assert world.mesh([]).triangles.shape == (0, 3)
    assert world.step(0).shape == (0,)
    world.set_inputs([], throttle=[])


def test_a_step_gives_the_events_that_the_command_names(world):
    events = world.step(120)
    all_told = world.events()["events"]
    assert events["event"].tolist() == [each["event"] for each in all_told]
    (told,) = (each for each in all_told if each["event"] == "vehicle_impact")
    (event,) = events[events["event"] == "vehicle_impact"]
    assert (event["event"], event["frame"]) == (told["event"], told["frame"])
    assert [event["entity"], event["other"]] == world.ids([told["entity"], told["other"]]).tolist()
    assert event["speed"] == pytest.approx(15 - 2, abs=0.5)  # Less the threshold.
    assert len(world.step(10)) == 0
    assert world.frame == 130


def test_the_mesh_is_dented_at_the_front_and_inwards(world):
    new = world.mesh("Car")
    assert not new.vertices["dent"].any()
    corners = new.vertices["position"][new.triangles]
    facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    assert ((facing * new.vertices["normal"][new.triangles].sum(axis=1)).sum(axis=1) >= 0).mean() > 0.99

    world.step(120)
    vertices, triangles = world.mesh(["Wall", "Car"])
    assert triangles.max() == len(vertices) - 1
    wall, car = (vertices[vertices["entity"] == entity] for entity in world.ids(["Wall", "Car"]))
    assert wall["position"].min(axis=0).tolist() == [-4, 0, 7]
    ahead = car["position"][:, 2] - world.poses("Car")["position"][2]
    assert car["dent"][ahead > 1, 2].min() < -0.3
    assert not car["dent"][ahead < -1].any()


def test_a_wall_crumples_the_paint_and_breaks_the_lamps_in_front(world):
    assert not world.mesh("Car").vertices["crumple"].any()
    events = world.step(120)
    car = world.mesh("Car").vertices
    ahead = car["position"][:, 2] - world.poses("Car")["position"][2]
    assert car["crumple"][ahead > 1].max() > 0.2
    assert not car["crumple"][ahead < -1].any()
    assert not car["scrape"][ahead < -1].any()

    state = world.damage.state("Car")
    broken = [state["panes"][each["pane"]] for each in state["broken_panes"]]
    lamps = [pane["name"] for pane in broken if pane["kind"] == "lamp"]
    assert len(lamps) == np.count_nonzero(events["event"] == "lamp_broken") == 2
    assert all("front" in name for name in lamps)


def test_arrays_outlive_changes_and_the_world():
    world = crumple.World()
    world.spawn("Floor", scenes.floor())
    cars = add_fleet(world, 30)
    world.damage.hit(cars[0], speed=10)
    world.set_velocity(cars[1], [50, 0, 0])

    def read():
        return [world.step(20), world.poses(cars), world.telemetry(cars), world.health(cars), *world.mesh(cars[:2])]

    kept = read()
    copies = [array.copy() for array in kept]
    assert all(len(array) for array in kept)
    read()
    world.despawn(cars[0])
    world = None
    gc.collect()
    world = crumple.World()
    cars = add_fleet(world, 30)
    read()
    for array, copy in zip(kept, copies, strict=True):
        np.testing.assert_array_equal(array, copy)


@pytest.mark.parametrize(
    ("controls", "code", "path"),
    [
        ({"steer": [0, 0, 2]}, "E_RANGE", "steer[2]"),
        ({"brake": [0, np.nan, 0]}, "E_RANGE", "brake[1]"),
        ({"brake": 1e300}, "E_RANGE", "brake[0]"),
        ({"gear": [1, 1.5, 1]}, "E_TYPE", "gear[1]"),
        ({"gear": [1, 1, 9]}, "E_RANGE", "gear[2]"),
        ({"analog": 0.5}, "E_TYPE", "analog[0]"),
        ({"steer": [0, 0]}, "E_RANGE", "steer"),
        ({"steer": "left"}, "E_TYPE", "steer"),
        ({"steer": None}, "E_TYPE", "steer"),
        ({"stear": 0}, "E_UNKNOWN_FIELD", "stear"),
    ],
)
def test_a_bad_control_is_named_and_sets_nothing(world, refused, controls, code, path):
    cars = add_fleet(world, 3)
    with refused(code, path):
        world.set_inputs(cars, throttle=1, **controls)


@pytest.mark.parametrize("call", ["poses", "states", "telemetry", "health", "mesh", "set_inputs"])
def test_a_bad_entity_is_named(world, refused, call):
    kept, gone = add_fleet(world, 2)
    world.despawn(gone)
    add_fleet(world, 1)  # It takes the place of the one that has gone.
    for entities in ([kept, gone], [kept, -1], [kept, 2**63 - 1], ["Car", "Cra"]):
        with refused("E_UNKNOWN_ENTITY", "entities[1]"):
            getattr(world, call)(entities)
    for entities in ([1.5], None, [[1], [1, 2]]):
        with refused("E_TYPE", "entities"):
            getattr(world, call)(entities)


def test_a_wall_has_no_telemetry(world, refused):
    with refused("E_COMPONENT", "entities[1]"):
        world.telemetry(["Car", "Wall"])


def test_a_picture_is_rows_of_rgba_from_the_top(world, refused):
    picture = world.picture(96, 54, camera={"position": [12, 0.5, 0], "target": [0, 0.5, 0]})
    assert (picture.shape, picture.dtype) == ((54, 96, 4), np.uint8)
    red, green, blue, _ = picture[27, 48].astype(int)
    assert red > 1.5 * max(green, blue)
    assert picture[0, -1, 2] > picture[0, -1, 0]  # The sky.
    assert (picture[..., 3] == 255).all()
    with refused("E_RANGE", "width"):
        world.picture(0)
    with refused("E_UNKNOWN_ENTITY", "subject"):
        world.picture(subject="Cra")
