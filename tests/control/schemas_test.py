"""The published schemas, in a real validator."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
SAMPLES = sorted(path for kind in ("scene", "scenario") for path in ROOT.glob(f"samples/**/*.{kind}.json"))


def load(path):
    strings_and_comments = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*')
    return json.loads(strings_and_comments.sub(lambda found: found[1] or "", path.read_text(encoding="utf-8")))


VALIDATORS = {kind: Draft202012Validator(load(ROOT / f"schemas/{kind}.schema.json")) for kind in ("scene", "scenario")}


def faults(kind, document):
    return [f"{error.json_path}: {error.message}" for error in VALIDATORS[kind].iter_errors(document)]


def scene_with(components):
    return {"format": "crumple.scene", "version": 1, "entities": {"Car": {"components": components}}}


def scenario_with(step):
    return {"format": "crumple.scenario", "version": 1, "steps": [step]}


def run(folder, *commands):
    lines = "\n".join(json.dumps({"command": name, "params": params}) for name, params in commands)
    subprocess.run([os.environ["CRUMPLE_PROGRAM"], "exec"], input=lines, text=True, cwd=folder, check=True)


@pytest.mark.parametrize("kind", VALIDATORS)
def test_each_is_a_valid_schema(kind):
    Draft202012Validator.check_schema(VALIDATORS[kind].schema)


def test_there_are_samples_of_both_kinds():
    assert {path.suffixes[-2] for path in SAMPLES} == {".scene", ".scenario"}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_is_valid(path):
    kind = path.suffixes[-2][1:]
    sample = load(path)
    assert faults(kind, sample) == []
    if "$schema" in sample:
        assert (path.parent / sample["$schema"]).samefile(ROOT / f"schemas/{kind}.schema.json")


@pytest.mark.parametrize("name", ["car-crash", "highway", "semi-trailer", "vessels/ferry", "vessels/balloon"])
def test_a_saved_scene_is_valid(tmp_path, name):
    sample = str(ROOT / f"samples/{name}.scene.json")
    run(tmp_path, ("space3d.load", {"path": sample}), ("space3d.save", {"path": "saved.json"}))
    assert faults("scene", load(tmp_path / "saved.json")) == []


def test_a_scene_of_entities_alone_may_name_a_schema(tmp_path):
    scene = {"$schema": "scene.schema.json", "Car": {"components": {"Vehicle": {}}}}
    run(tmp_path, ("space3d.load", {"scene": scene}), ("space3d.get", {"entity": "Car"}))


@pytest.mark.parametrize(
    ("kind", "document", "place"),
    [
        ("scene", scene_with({"Vehicel": {}}), "$.entities.Car.components"),
        ("scene", scene_with({"Body": {"mass": -1}}), "$.entities.Car.components.Body.mass"),
        ("scene", scene_with({"Body": {"shape": {"Cube": {}}}}), "$.entities.Car.components.Body.shape"),
        ("scene", scene_with({}) | {"format": "crumple.log"}, "$.format"),
        ("scenario", scenario_with({"command": "space3d.stop"}), "$.steps[0].command"),
        ("scenario", scenario_with({"command": "space3d.step", "params": {"frame": 1}}), "$.steps[0].params"),
        ("scenario", scenario_with({"command": "space3d.get"}), "$.steps[0]"),
        ("scenario", scenario_with({"kind": "event", "event": "crash"}), "$.steps[0].event"),
        ("scenario", scenario_with({"kind": "feature", "entity": "Car"}), "$.steps[0]"),
    ],
)
def test_a_mistake_is_marked_where_it_is(kind, document, place):
    assert [fault.split(": ")[0] for fault in faults(kind, document)] == [place]
