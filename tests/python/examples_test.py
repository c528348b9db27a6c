import itertools
import re
import runpy
import subprocess
import sys

import pytest


@pytest.fixture
def run(source, tmp_path):
    def run_example(name):
        command = [sys.executable, source / "examples/python" / name]
        return subprocess.check_output(command, cwd=tmp_path, text=True, timeout=300)

    return run_example


def figure(pattern, output):
    return float(re.search(pattern, output)[1])


def test_the_crash_dents_the_car(run):
    output = run("crash.py")
    assert figure(r"health (\S+)", output) == pytest.approx(1 - 0.04 * (15 - 2), abs=0.03)
    assert 0.3 < figure(r"dented by (\S+)", output) <= 0.5


def test_the_fleet_reaches_its_speeds(run):
    output = run("fleet.py")
    assert figure(r"worst error (\S+)", output) < 0.5
    assert figure(r"mean weight (\S+)", output) == pytest.approx(1200 * 9.80665, rel=0.01)


def test_only_the_copy_that_brakes_is_spared(run):
    output = run("branches.py")
    assert figure(r"brake 0: health (\S+)", output) < 0.6
    assert figure(r"brake 1: health (\S+)", output) == 1
    assert "(180, 320, 4)" in output
    assert "E_RANGE throttle" in output


def test_the_rule_drives_at_its_speed(run):
    assert figure(r"(\S+) m in 20 s", run("drive.py")) == pytest.approx(13 * 20, rel=0.05)


def test_two_dask_workers_give_the_hashes_of_a_serial_run(run, source):
    output = run("sweep.py")
    sweep = runpy.run_path(source / "examples/python/sweep.py")
    serial = [sweep["crash"](*case) for case in itertools.product(sweep["SPEEDS"], sweep["OVERLAPS"])]
    hashes, processes = zip(*re.findall(r"(\w{16})  process (\d+)", output), strict=True)
    assert list(hashes) == [row["hash"] for row in serial]
    assert len(set(hashes)) == 12
    assert len(set(processes)) == 2
    full_width = [row["health"] for row in serial if row["overlap"] == 1]
    assert 1 > full_width[0] > full_width[1] > full_width[2] > full_width[3]
