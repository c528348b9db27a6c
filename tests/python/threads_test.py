import copy
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import crumple
from crumple import scenes


def test_another_thread_runs_while_a_world_steps(world):
    # With no switches of its own, the interpreter runs the other thread only when this one lets go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    try:
        other.start()
        go.set()
        assert not ran
        for _ in range(10_000):
            world.step(100)
            if ran:
                break
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_threads_that_share_a_world_take_turns(world):
    serial = copy.copy(world)
    serial.step(400)

    def drive():
        for _ in range(200):
            world.step()
            assert world.telemetry(["Car"])["wheels"].shape == (1, 4)
            world.hash()

    def watch():
        for _ in range(20):
            world.mesh("Car")
            copy.copy(world)

    with ThreadPoolExecutor(3) as pool:
        for done in [pool.submit(drive), pool.submit(drive), pool.submit(watch)]:
            done.result()
    assert world.hash() == serial.hash()


def test_entities_may_come_and_go_under_a_reader(world):
    def churn():
        for _ in range(200):
            world.spawn("Guest", scenes.sedan(x=20))
            world.step()
            world.despawn("Guest")

    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(churn)
        while not done.done():
            try:
                x = world.telemetry(["Car", "Guest"])["position"][1, 0]
            except crumple.Error as error:
                x = 20 if error.code == "E_UNKNOWN_ENTITY" else None
            assert x == pytest.approx(20, abs=0.01)
        done.result()
    assert world.entities()["entities"] == ["Floor", "Wall", "Car"]


def test_python_can_exit_while_a_daemon_thread_steps():
    script = """
import threading, time, crumple

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)

world = crumple.World()
threading.Thread(target=world.step, args=[100_000_000], daemon=True).start()
while world.frame == 0:
    pass
last = SlowToGo()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)


def test_threads_and_simd_change_no_bit(world, tmp_path):
    world.step(60)
    world.log(tmp_path / "run.json")
    assert crumple.World(threads=2, simd="scalar").replay(tmp_path / "run.json")["matches"]


def test_ctrl_c_stops_a_long_step_and_leaves_a_whole_world(world, tmp_path):
    handler = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
        with pytest.raises(KeyboardInterrupt):
            world.step(100_000_000)
    finally:
        signal.signal(signal.SIGVTALRM, handler)
    assert 0 < world.log(tmp_path / "run.json")["frame"] < 100_000_000
    assert crumple.World().replay(tmp_path / "run.json")["matches"]
