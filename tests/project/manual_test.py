"""The manual's links lead somewhere, and its guide to tuning has the figures that the program gives."""

import functools
import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

SOURCE = Path(__file__).parents[2]
DOCS = SOURCE / "docs"
METRICS = {
    "Roll (°/g)": ("constant-radius", "roll_gradient_deg_g"),
    "Cornering (g)": ("constant-radius", "max_lateral_g"),
    "Understeer (°/g)": ("constant-radius", "understeer_gradient_deg_g"),
    "Yaw response (s)": ("step-steer", "yaw_response_time_s"),
    "Overshoot (%)": ("step-steer", "yaw_overshoot_percent"),
    "Pitch in braking (°)": ("braking", "peak_pitch_deg"),
    "Stop from 100 km/h (m)": ("braking", "stopping_distance_m"),
    "0 to 100 km/h (s)": ("acceleration", "time_to_100_kmh_s"),
    "Top speed (km/h)": ("acceleration", "top_speed_kmh"),
}


def prose(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page: Path) -> list[str]:
    return re.findall(r"\]\((?!https?:)([^)\s]*)\)", re.sub(r"`[^`\n]*`", "", prose(page)))


@functools.cache
def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"&\w+;|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page.name}: {link}"


def test_every_link_leads_to_a_file_and_a_heading() -> None:
    assert [link for page in [SOURCE / "README.md", *DOCS.glob("*.md")] for link in broken_links(page)] == []


def test_a_broken_link_is_found(tmp_path: Path) -> None:
    page = tmp_path / "a.md"
    page.write_text("## A car's `mass`\n[1](#a-cars-mass) [2](a.md) [3](a.md#mass) ![4](b.svg) `[5](c.md)`\n")
    assert list(broken_links(page)) == ["a.md: a.md#mass", "a.md: b.svg"]


def test_the_index_lists_every_page() -> None:
    assert {page.name for page in DOCS.glob("*.md")} - set(links(DOCS / "README.md")) == {"README.md"}


def overrides(change: str) -> Any:
    """What a row of the guide asks for. A change to an axle goes into the list of axles that the guide shows."""
    where, _, fields = change.partition("`")
    patch = json.loads("{" + fields.rstrip("`") + "}")
    if "axle" not in where:
        return patch
    shown = (DOCS / "tuning.md").read_text("utf-8").partition("```json")[2].partition("```")[0]
    front, rear = json.loads(shown)["axles"]
    return {"axles": [front | patch if where.startswith("Both") else front, rear | patch]}


def tuning_rows() -> Iterator[tuple[str, dict[str, str]]]:
    for table in re.findall(r"^\| Change \|.*\n(?:\|.*\n)+", prose(DOCS / "tuning.md"), re.MULTILINE):
        (_, *columns), _, *rows = (line.strip("| ").split(" | ") for line in table.splitlines())
        for change, *figures in rows:
            yield change, dict(zip(columns, figures, strict=True))


def measure(change: str, column: str, folder: Path) -> float:
    maneuver, metric = METRICS[column]
    flags = ["--overrides", json.dumps(overrides(change)), "--out", str(folder), "--json"]
    report = subprocess.check_output([os.environ["CRUMPLE_PROGRAM"], "maneuver", maneuver, *flags])
    return float(json.loads(report)["metrics"][metric])


def test_the_figures_of_the_tuning_guide_are_the_programs_to_their_last_digit(tmp_path: Path) -> None:
    rows = list(tuning_rows())
    assert len(rows) > 20
    for change, figures in rows:
        for column, figure in figures.items():
            last_digit = 10 ** -len(figure.partition(".")[2])
            assert measure(change, column, tmp_path) == pytest.approx(float(figure), abs=last_digit), (change, column)
