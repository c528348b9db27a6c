"""What the manual shows is what record/ says it is, one fact to a line.

A fact that has gone would break someone's program: take its line out by hand, and put the upgrade step in CHANGELOG.md.
A new one has to be recorded, so that it is reviewed before it is a promise.
`CRUMPLE_UPDATE_SURFACE=1 ./dev test -R surface` adds the new ones, and never removes any.
"""

import os
import re
from pathlib import Path

import built
import declarations
import manual
import pytest
import python_names
import tables

RECORD = Path(__file__).parent / "record"
READERS = {
    "cpp": declarations.cpp,
    "c": declarations.c,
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
# The manual shows all of the other parts: in its reference pages, its schemas, the C header and Lua's libraries.
SHOWN_IN_PART = {"cpp", "package", "flags", "python"}


def in_order(facts):
    return sorted(facts, key=lambda fact: re.sub(r"\d+", lambda digits: digits[0].zfill(6), fact))


def faults(file, facts, add, is_shown=lambda _: True):
    promised = set(filter(is_shown, facts))
    recorded = set(file.read_text(encoding="utf-8").splitlines()) if file.exists() else set()
    if add and not promised <= recorded:
        recorded |= promised
        file.parent.mkdir(exist_ok=True)
        file.write_text("".join(f"{fact}\n" for fact in in_order(recorded)), encoding="utf-8")
    gone = [f"taken away or changed: {fact}" for fact in in_order(recorded - facts)]
    return gone + [f"not recorded: {fact}" for fact in in_order(promised - recorded)]


@pytest.mark.parametrize("part", READERS)
def test_the_surface_is_as_recorded(part):
    facts = set(READERS[part]())
    assert facts
    is_shown = manual.shows if part in SHOWN_IN_PART else lambda _: True
    if found := faults(RECORD / f"{part}.txt", facts, "CRUMPLE_UPDATE_SURFACE" in os.environ, is_shown):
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


def test_a_name_that_the_manual_does_not_show_comes_and_goes_freely(tmp_path):
    def is_shown(fact):
        return manual.shows(fact, known={"World", "step", "Body", "mass"})

    file = tmp_path / "part.txt"
    shown = {"World::step: Status ()", "Body: member 1 is float mass"}
    unshown = {"World::hidden: void ()", "Body: member 2 is float secret", "Other::step: void ()"}
    assert faults(file, shown | unshown, True, is_shown) == []
    assert set(file.read_text().splitlines()) == shown
    assert faults(file, shown, False, is_shown) == []
