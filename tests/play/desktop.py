"""An X server of the tests' own, with hands on its keyboard and mouse and an eye on its screen."""

import ctypes
import json
import os
import queue
import shutil
import struct
import subprocess
import sys
import threading
import time
import zlib
from pathlib import Path

import numpy as np

PATIENCE = 300  # s
PROGRAM = os.environ["CRUMPLE_PROGRAM"]


def alone_in(folder):
    """An environment with no display, no sound server and no message bus, whatever this machine has."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("DISPLAY", "WAYLAND", "SDL_"))}
    return kept | {
        "XDG_RUNTIME_DIR": str(folder),
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        "SDL_AUDIO_DRIVER": "pulseaudio",
        "PULSE_SERVER": f"unix:{folder}/no-server",
    }


def save_png(pixels, path):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height, width, _ = pixels.shape
    rows = b"".join(b"\0" + row.tobytes() for row in pixels)
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    )


class Desktop:
    def __init__(self, folder, width, height):
        self.width, self.height = width, height
        self.screen_file = folder / "Xvfb_screen0"
        xvfb = shutil.which("Xvfb", path=f"{sys.prefix}/bin{os.pathsep}{os.environ['PATH']}")
        options = f"-displayfd 1 -nolisten tcp -nocursor -terminate -screen 0 {width}x{height}x24 -fbdir".split()
        self.server = subprocess.Popen([xvfb, *options, folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.name = f":{int(self.server.stdout.readline())}"
        self.x11, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(self.name.encode()))
        assert self.display

    def close(self):
        self.x11.XCloseDisplay(self.display)
        self.server.terminate()
        self.server.communicate()

    def send(self, kind, *values):
        getattr(self.xtest, f"XTestFake{kind}Event")(self.display, *values, ctypes.c_ulong(0))
        self.x11.XSync(self.display, False)

    def hold(self, key, is_down=True):
        symbol = ctypes.c_ulong(self.x11.XStringToKeysym(key.encode()))
        self.send("Key", self.x11.XKeysymToKeycode(self.display, symbol) & 0xFF, is_down)

    def release(self, key):
        self.hold(key, False)
        time.sleep(0.01)  # On X11, a key that goes straight down again is one that repeats.

    def press(self, *keys):
        for key in keys:
            self.hold(key)
            self.release(key)

    def point(self, x, y):
        self.send("Motion", 0, x, y)

    def drag(self, start, end):
        self.point(*start)
        self.send("Button", 1, True)
        self.point(*end)
        self.send("Button", 1, False)

    def click(self, x, y):
        self.drag((x, y), (x, y))

    def look(self):
        """The screen, as rows of red, green and blue. Its file ends with them."""
        self.x11.XGrabServer(self.display)  # Or it could be half way through a picture.
        self.x11.XSync(self.display, False)
        pixels = np.frombuffer(self.screen_file.read_bytes()[-4 * self.width * self.height :], np.uint8)
        self.x11.XUngrabServer(self.display)
        self.x11.XSync(self.display, False)
        return pixels.reshape(self.height, self.width, 4)[:, :, 2::-1]

    def wait_to_see(self, name, condition):
        """The first screen that meets the condition, or the last that did not, is kept for a person to look at."""
        deadline = time.monotonic() + PATIENCE
        while not (is_seen := condition(pixels := self.look())) and time.monotonic() < deadline:
            time.sleep(0.05)
        save_png(pixels, Path(os.environ["CRUMPLE_SCREENSHOTS"]) / f"{name}.png")
        assert is_seen, name
        return pixels


class Viewer:
    """`crumple play --json`, filling the desktop."""

    def __init__(self, desktop, folder, *arguments, **environment):
        self.errors = folder / "errors.txt"
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen(
                [PROGRAM, "play", "--json", "--size", f"{desktop.width}x{desktop.height}", *arguments],
                cwd=folder,
                env=alone_in(folder) | {"DISPLAY": desktop.name} | environment,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def read(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.put(line)
        self.lines.put(None)

    def wait_for(self, event):
        while line := self.lines.get(timeout=PATIENCE):
            if (notice := json.loads(line))["event"] == event:
                return notice
        raise AssertionError(f"it ended before '{event}': {self.errors.read_text()}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.reader.join()
