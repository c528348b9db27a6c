"""The public surface is what record/ says it is, one fact to a line.

A fact that has gone would break someone's program. A new one has to be recorded, so that it is reviewed before it is
a promise. `CRUMPLE_UPDATE_SURFACE=1 ./dev test -R surface` adds the new ones, and never removes any.
"""

import os
import re
from pathlib import Path

import built
import declarations
import pytest
import python_names
import tables

RECORD = Path(__file__).parent / "record"
READERS = {
    "cpp": declarations.cpp,
    "c": declarations.c,
    "symbols": built.symbols,
    "package": built.package,
    "flags": built.flags,
    "mcp": built.mcp_tools,
    "lua": built.lua_names,
    "python": python_names.facts,
    "errors": built.error_codes,
    "events": tables.events,
    "commands": tables.commands,
    "components": tables.components,
    "formats": tables.formats,
}


def in_order(facts):
    return sorted(facts, key=lambda fact: re.sub(r"\d+", lambda digits: digits[0].zfill(6), fact))


def faults(file, facts, add):
    recorded = set(file.read_text(encoding="utf-8").splitlines()) if file.exists() else set()
    if add and not facts <= recorded:
        recorded |= facts
        file.parent.mkdir(exist_ok=True)
        file.write_text("".join(f"{fact}\n" for fact in in_order(recorded)), encoding="utf-8")
    gone = [f"taken away or changed: {fact}" for fact in in_order(recorded - facts)]
    return gone + [f"not recorded: {fact}" for fact in in_order(facts - recorded)]


@pytest.mark.parametrize("part", READERS)
def test_the_surface_is_as_recorded(part):
    facts = set(READERS[part]())
    assert facts
    if found := faults(RECORD / f"{part}.txt", facts, add="CRUMPLE_UPDATE_SURFACE" in os.environ):
        pytest.fail("\n".join([*found, "", __doc__]), pytrace=False)


def test_every_file_of_the_record_is_checked():
    assert {file.stem for file in RECORD.iterdir()} <= set(READERS)


def test_a_new_fact_fails_until_it_is_added_and_adding_never_excuses_a_lost_one(tmp_path):
    file = tmp_path / "part.txt"
    file.write_text("kept\nlost\n")
    assert faults(file, {"kept", "lost"}, add=False) == []
    assert faults(file, {"kept", "new"}, add=False) == ["taken away or changed: lost", "not recorded: new"]
    assert file.read_text() == "kept\nlost\n"
    assert faults(file, {"kept", "new"}, add=True) == ["taken away or changed: lost"]
    assert file.read_text() == "kept\nlost\nnew\n"
