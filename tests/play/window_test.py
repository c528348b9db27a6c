"""`crumple play` in a real window, with real keys. The screens that it waits for are kept in CRUMPLE_SCREENSHOTS."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from desktop import PROGRAM, Desktop, Viewer, alone_in

ROOT = Path(__file__).parents[2]

# Parts of a screen of 640 by 360.
TOOLBAR = np.s_[8:24, :500]
MIDDLE = np.s_[130:300, 180:450]  # No panel or message covers it.
LEFT_PANEL = np.s_[35:255, 8:168]
ABS_LABEL = np.s_[208:219, 462:480]  # In the tuning panel. A changed field is amber.
TIMELINE_START = np.s_[336:350, 140:150]


@pytest.fixture
def desktop(tmp_path):
    desktop = Desktop(tmp_path, 640, 360)
    yield desktop
    desktop.close()


def count_red(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), 2, 0)
    return np.count_nonzero((red > 70) & (red > 1.8 * green) & (red > 1.8 * blue))


def count_amber(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), 2, 0)
    return np.count_nonzero((red > 75) & (green > 0.6 * red) & (green < 0.85 * red) & (blue < 0.6 * red))


def count_changed(one, other):
    return np.count_nonzero(np.abs(one.astype(int) - other).max(axis=2) > 24)


def is_lit(screen):
    """Whether a button of the toolbar is on."""
    return count_amber(screen[TOOLBAR]) > 100


def after_the_keys_so_far(desktop, name):
    """The toolbar shows which picture is the first to follow a key. Nothing may be switched on."""
    desktop.press("F2")
    desktop.wait_to_see(name, is_lit)
    desktop.press("F2")
    return desktop.wait_to_see(name, lambda screen: not is_lit(screen))


def check_shows(desktop, key, name, part=MIDDLE):
    """For a picture that stands still: the key adds something to it, and then takes that away again."""
    plain = after_the_keys_so_far(desktop, name)
    desktop.press(key)
    desktop.wait_to_see(name, lambda screen: count_changed(screen[part], plain[part]) > 20)
    desktop.press(key)
    desktop.wait_to_see("plain", lambda screen: not is_lit(screen) and count_changed(screen[part], plain[part]) == 0)


def test_the_car_drives_into_the_wall_and_the_crash_can_be_gone_through(desktop, tmp_path):
    sound = tmp_path / "sound.raw"
    with Viewer(desktop, tmp_path, SDL_AUDIO_DRIVER="disk", SDL_AUDIO_DISK_OUTPUT_FILE=str(sound)) as viewer:
        started = viewer.wait_for("started")
        assert (started["entity"], started["body_health"]) == ("Car", 1)
        desktop.wait_to_see("start", lambda screen: count_red(screen[MIDDLE]) > 2000)

        desktop.hold("w")
        crash = viewer.wait_for("crashed")
        desktop.release("w")
        desktop.press("p")
        assert crash["position"][2] == pytest.approx(58, abs=2)  # The wall is at 60 m.
        assert crash["body_health"] < 0.7
        frame = viewer.wait_for("paused")["frame"]
        desktop.press("comma")
        assert viewer.wait_for("stepped")["frame"] == frame - 1

        chase = after_the_keys_so_far(desktop, "chase")
        desktop.drag((320, 200), (560, 200))
        side = after_the_keys_so_far(desktop, "orbit")
        assert count_changed(side[MIDDLE], chase[MIDDLE]) > 10_000
        assert count_red(side[MIDDLE]) > 1000
        desktop.press("c")  # The free camera stands still.
        check_shows(desktop, "1", "colliders")
        check_shows(desktop, "4", "beam-strain")
        check_shows(desktop, "F2", "plots", LEFT_PANEL)

        desktop.press("v")
        replay = viewer.wait_for("replaying")
        assert replay["body_health"] == 1
        assert replay["speed"] > 18
        desktop.press("p")
        viewer.wait_for("paused")

        desktop.click(143, 343)
        desktop.wait_to_see("scrubbed", lambda screen: count_amber(screen[TIMELINE_START]) > 10)
        desktop.press("period")
        assert viewer.wait_for("stepped")["position"][2] < 1
        desktop.press("BackSpace")
        assert viewer.wait_for("restarted")["frame"] == 0
        desktop.press("Escape")
        viewer.wait_for("closed")
        assert viewer.process.wait() == 0
    assert 0.6 < np.abs(np.fromfile(sound, np.float32)).max() <= 1  # The crash. The engine alone reaches 0.35.


def test_tuning_is_saved_into_the_scene_and_a_mod_runs_with_no_sound_device(desktop, tmp_path):
    text = (ROOT / "samples/car-crash.scene.json").read_text()
    scene = tmp_path / "my car.scene.json"
    scene.write_text(text)
    (tmp_path / "mod.lua").write_text("sdk.on_step(function(frame) if frame == 30 then print('settled') end end)")
    with Viewer(desktop, tmp_path, scene.name, "--script", "mod.lua", "--quality", "full") as viewer:
        assert viewer.wait_for("printed")["text"] == "settled"
        desktop.press("p", "F1", "c", "c")
        check_shows(desktop, "3", "tyre-forces")

        desktop.press("F3")
        assert count_amber(desktop.wait_to_see("tuning", is_lit)[ABS_LABEL]) == 0
        desktop.click(558, 213)  # The box of `abs`.
        desktop.wait_to_see("tuning", lambda screen: count_amber(screen[ABS_LABEL]) > 0)
        desktop.press("Escape")
        assert "not saved" in viewer.wait_for("error")["text"]
        desktop.press("F5")
        viewer.wait_for("saved")
    assert scene.read_text() == text.replace('{"preset"', '{"overrides": {"aids": {"abs": false}}, "preset"')
    assert "playing without sound" in viewer.errors.read_text()


def test_a_ship_is_holed_and_shows_its_flooding(desktop, tmp_path):
    with Viewer(desktop, tmp_path, ROOT / "samples/vessels/ramming.scene.json") as viewer:
        viewer.wait_for("breached")
        desktop.press("p", "F1", "c", "c")
        check_shows(desktop, "5", "flooding")
        desktop.press("t")
        viewer.wait_for("repaired")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ([], 1, "there is no display to open a window on"),
        ([], 1, "use 'crumple crash'"),
        (["--size", "big"], 2, "like 1280x720"),
        (["--mass", "900"], 2, "is about a bare model"),
        (["missing.glb"], 1, "missing.glb"),
        (["--map", "missing.glb"], 1, "missing.glb"),
    ],
)
def test_it_says_why_it_cannot_start(tmp_path, arguments, status, said):
    ended = subprocess.run(
        [PROGRAM, "play", *arguments], cwd=tmp_path, env=alone_in(tmp_path), capture_output=True, text=True
    )
    assert (ended.returncode, ended.stdout) == (status, "")
    assert said in ended.stderr
