import copy
import pickle
import subprocess
import sys

import pytest

import crumple


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world))])
def test_a_world_copied_in_a_crash_has_the_same_future_and_a_life_of_its_own(world, clone):
    world.set("Car", {"SoftBody": {}})
    world.set_inputs("Car", throttle=1)
    assert "structure_woke" in world.step(21)["event"]
    world.note = "kept"
    other = clone(world)
    before = world.hash()
    assert (other.hash(), other.note) == (before, "kept")
    other.step(60)
    assert world.hash() == before
    world.step(60)
    assert other.hash() == world.hash()


def test_a_pickle_finds_its_model_from_another_process_and_folder(world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "rock.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
    world.spawn("Rock", {"Transform3D": {"position": [9, 2, 0]}, "Body": {"shape": {"Model": {"path": "rock.obj"}}}})
    saved = pickle.dumps(world)
    script = "import pickle, sys; world = pickle.load(sys.stdin.buffer); world.step(60); print(world.hash())"
    output = subprocess.check_output([sys.executable, "-Werror", "-c", script], input=saved, cwd="elsewhere")
    world.step(60)
    assert output.decode().strip() == world.hash()

    (tmp_path / "rock.obj").write_text((tmp_path / "rock.obj").read_text().replace("v 1 0 0", "v 2 0 0"))
    with pytest.warns(RuntimeWarning, match="may differ"):
        pickle.loads(saved)


def test_a_copy_tells_the_programs_settings_from_the_scenes():
    empty = {"format": "crumple.scene", "version": 1, "entities": {}}
    world = crumple.World(tick_rate=120)
    world.load(scene=empty | {"config": {"wind": [5, 0, 0]}})
    other = copy.copy(world)
    other.load(scene=empty)
    assert (other.configure()["tick_rate"], other.configure()["wind"]) == (120, [0, 0, 0])


def test_the_log_of_a_copy_starts_from_the_copy(world, tmp_path):
    other = copy.copy(world)
    other.step(30)
    other.log(tmp_path / "run.json")
    assert crumple.World().replay(tmp_path / "run.json")["matches"]


@pytest.mark.parametrize(("damage", "code"), [({"version": 2}, "E_VERSION"), ({"world": b"CRUMPLEW"}, "E_CORRUPT")])
def test_a_later_or_damaged_pickle_is_refused(world, damage, code):
    with pytest.raises(crumple.Error, match=code):
        crumple.World.__new__(crumple.World).__setstate__(world.__getstate__() | damage)


def test_pickles_name_no_private_module_and_errors_pickle_too(world):
    assert b"crumple._" not in pickle.dumps(world)
    error = pickle.loads(pickle.dumps(crumple.Error("E_RANGE", "mass", "too low")))
    assert (error.code, error.path, error.message) == ("E_RANGE", "mass", "too low")
