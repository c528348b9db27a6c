"""Each build here compiles the library again, which ccache answers from the build that runs the tests."""

import os
import runpy
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

import crumple

OFFLINE = ["--quiet", "--no-index", "--no-cache-dir", "--disable-pip-version-check"]
# Packing the software driver takes longer than all the rest, so only one test does.
WITHOUT_DRIVER = "--config-settings=install.components=module"


class User:
    """Has a new virtual environment with NumPy, and nothing of the checkout on any path."""

    def __init__(self, home):
        venv.create(home / "venv", system_site_packages=True, symlinks=True)
        self.home = home
        self.environment = {
            name: value for name, value in os.environ.items() if name.startswith(("HOME", "CCACHE_DIR", "XDG_", "TMP"))
        } | {"PATH": os.defpath, "PYTHONDONTWRITEBYTECODE": "1"}

    def python(self, *arguments, fails=False):
        command = [self.home / "venv/bin/python", *arguments]
        done = subprocess.run(command, cwd=self.home, env=self.environment, capture_output=True, text=True)
        assert (done.returncode != 0) == fails, done.stdout + done.stderr
        return done.stderr if fails else done.stdout

    def pip(self, action, *arguments, fails=False):
        return self.python("-m", "pip", action, *OFFLINE, *arguments, fails=fails)


@pytest.fixture
def user(tmp_path):
    yield User(tmp_path)
    shutil.rmtree(tmp_path)


@pytest.fixture(scope="module")
def crash(source):
    """The example, and what it prints with the module that was built for the tests."""
    script = source / "examples/python/crash.py"
    return script, subprocess.check_output([sys.executable, script], text=True)


def test_it_installs_from_the_checkout_and_its_wheel_is_under_10_mb_without_the_driver(user, source, crash):
    user.pip("wheel", "--no-deps", WITHOUT_DRIVER, source)
    (wheel,) = user.home.glob("*.whl")
    assert wheel.stat().st_size < 10_000_000
    user.pip("install", wheel)
    assert user.python(crash[0]) == crash[1]


def test_it_installs_from_a_git_url(user, source, crash):
    if not (source / ".git").exists():
        pytest.skip("this is not a git checkout")
    # The files as they stand, committed or not.
    repository = user.home / "crumple.git"
    subprocess.check_call(["git", "init", "--quiet", "--bare", repository])
    git = ["git", f"--git-dir={repository}", f"--work-tree={source}", "-c", "user.name=a", "-c", "user.email=a@a"]
    subprocess.check_call([*git, "add", "--all"], cwd=source)
    subprocess.check_call([*git, "-c", "commit.gpgsign=false", "commit", "--quiet", "--message=Test"], cwd=source)
    user.pip("install", WITHOUT_DRIVER, f"git+{repository.as_uri()}")
    assert user.python(crash[0]) == crash[1]


def test_the_wheel_carries_all_that_it_needs(user, source, crash):
    user.pip("wheel", "--no-deps", "--no-build-isolation", source)
    (wheel,) = user.home.glob("*.whl")
    assert wheel.name == f"crumple-{crumple.__version__}-cp312-abi3-linux_x86_64.whl"
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {"crumple/py.typed", "crumple/_core.pyi", "crumple/_commands.pyi"} <= set(names)
    assert any(name.startswith("crumple/licenses/draco/") for name in names)

    user.pip("install", wheel)
    assert user.python(crash[0]) == crash[1]
    (package,) = user.home.glob("venv/lib/*/site-packages/crumple")
    for file in filter(Path.is_file, package.rglob("*")):
        content = file.read_bytes()
        assert file.suffix == ".pyc" or (bytes(source) not in content and sys.prefix.encode() not in content), file

    script = "import crumple; print(crumple.World().picture(8, 4).shape, open('/proc/self/maps').read())"
    output = user.python("-c", script)
    assert output.startswith("(4, 8, 4)")
    for library in ("libzstd.so.1", "libwgpu_native.so", "libvulkan.so.1"):
        assert {word for word in output.split() if library in word} == {str(package / "lib" / library)}


def test_a_toolchain_that_cannot_be_set_up_gets_a_remedy(user, source):
    installer = user.home / "bin/micromamba"
    installer.parent.mkdir()
    installer.write_text("#!/bin/sh\nexit 1\n")
    installer.chmod(0o755)
    user.environment |= {"PATH": f"{installer.parent}:{os.defpath}", "CRUMPLE_TOOLCHAIN": str(user.home / "tools")}
    assert "could not be installed" in user.pip("install", source, fails=True)


def test_the_order_in_which_a_toolchain_is_looked_for(source, tmp_path):
    find = runpy.run_path(source / "bindings/python/backend/crumple_build.py")["find_toolchain"]
    checkout, python, other = tmp_path / "checkout", tmp_path / "python", tmp_path / "other"
    environment = {"XDG_CACHE_HOME": str(tmp_path)}
    assert find(checkout, python, environment) == tmp_path / "crumple/toolchain"
    environment["CMAKE_PREFIX_PATH"] = f"{tmp_path}:{other}"
    assert find(checkout, python, environment) is None
    for toolchain in (python, checkout / ".toolchain", other):
        toolchain.mkdir(parents=True)
        (toolchain / "build.installed").touch()
        assert find(checkout, python, environment) == toolchain
    assert find(checkout, python, environment | {"CRUMPLE_TOOLCHAIN": "chosen"}) == Path("chosen")
