"""What pip builds with: scikit-build-core, after finding a compiler and the libraries. docs/python.md has the order."""

import contextlib
import importlib
import importlib.util
import os
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import ModuleType

Settings = dict[str, list[str] | str]

ROOT = Path(__file__).resolve().parents[3]
BUILD_TOOLS = {"scikit_build_core": "scikit-build-core>=0.11", "nanobind": "nanobind>=2.4,<3"}


def find_toolchain(root: Path, python_prefix: Path, environment: Mapping[str, str]) -> Path | None:
    """Where `./dev setup` has installed, or should. None for a user who has the libraries already."""
    if chosen := environment.get("CRUMPLE_TOOLCHAIN"):
        return Path(chosen)
    prefixes = [Path(each) for each in environment.get("CMAKE_PREFIX_PATH", "").split(os.pathsep) if each]
    for folder in [*prefixes, root / ".toolchain", python_prefix]:
        if (folder / "build.installed").exists():
            return folder
    if prefixes:
        return None
    return Path(environment.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "crumple/toolchain"


def _toolchain() -> Path | None:
    found = find_toolchain(ROOT, Path(sys.base_prefix), os.environ)
    return found and found.resolve()


def _set_up(toolchain: Path, *groups: str) -> None:
    # pip's PYTHONPATH is for its own interpreter, and would reach the one that is being installed.
    environment = os.environ | {"CRUMPLE_TOOLCHAIN": str(toolchain), "PYTHONPATH": ""}
    # Through bash, since an archive of the source may have lost the script's permissions.
    if subprocess.call(["bash", ROOT / "dev", "setup", *groups], env=environment) != 0:
        sys.exit(
            f"crumple: the compiler and the libraries could not be installed into {toolchain}. Set CRUMPLE_TOOLCHAIN "
            "to the .toolchain of a checkout, or CMAKE_PREFIX_PATH to where the libraries of environment/build.txt are."
        )


def _scikit_build() -> ModuleType:
    """The build tools are plain Python, so the toolchain's serve any interpreter, and no package index is needed."""
    if (toolchain := _toolchain()) and not all(map(importlib.util.find_spec, BUILD_TOOLS)):
        _set_up(toolchain, "build", "wheel")
        sys.path.append(str(next(toolchain.glob("lib/python*/site-packages")).resolve()))
    return importlib.import_module("scikit_build_core.build")


@contextlib.contextmanager
def _as_own(toolchain: Path) -> Iterator[Path]:
    """Lends a toolchain to this checkout. With the same relative paths, ccache serves every checkout."""
    own = ROOT / ".toolchain"
    is_lent = not os.path.lexists(own) and os.access(ROOT, os.W_OK)
    if is_lent:
        own.symlink_to(toolchain)
    try:
        yield own if own.resolve() == toolchain else toolchain
    finally:
        if is_lent:
            own.unlink()


def _use(toolchain: Path) -> Settings:
    """The compiler, the flags and the locale of `./dev build`, which are all in ccache's keys."""
    installed = toolchain.resolve()
    for name in ("LC_ALL", "LC_CTYPE", "LC_MESSAGES"):
        os.environ.pop(name, None)
    os.environ.update(
        LANG="C.UTF-8",
        PATH=f"{toolchain / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}",
        CXX=str(toolchain / "bin/x86_64-conda-linux-gnu-g++"),
        CMAKE_PREFIX_PATH=str(toolchain),
        CCACHE_BASEDIR=str(ROOT),
        CCACHE_COMPILERCHECK="content",
    )
    defines = {
        "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
        "CMAKE_COMPILE_WARNING_AS_ERROR": "ON",
        "CMAKE_BUILD_RPATH": installed / "lib",
        "CRUMPLE_LAVAPIPE_MANIFEST": next(installed.glob("share/vulkan/icd.d/lvp_icd*.json"), ""),
    }
    nanobind = Path(importlib.import_module("nanobind").cmake_dir())
    for name, folder in (("nanobind_DIR", nanobind), ("Python_INCLUDE_DIR", Path(sysconfig.get_path("include")))):
        if folder.resolve().is_relative_to(installed):
            defines[name] = toolchain / folder.resolve().relative_to(installed)
    return {f"cmake.define.{name}": str(value) for name, value in defines.items()}


@contextlib.contextmanager
def _building(given: Settings | None) -> Iterator[Settings]:
    with contextlib.ExitStack() as stack:
        settings: Settings = {}
        if toolchain := _toolchain():
            _set_up(toolchain, "build")
            settings = _use(stack.enter_context(_as_own(toolchain)))
        if os.access(ROOT, os.W_OK):
            # Beside `build`, again for ccache's sake.
            settings["build-dir"] = stack.enter_context(tempfile.TemporaryDirectory(prefix="build-", dir=ROOT))
        yield settings | (given or {})


# The hooks of PEP 517 and PEP 660


def get_requires_for_build_wheel(config_settings: Settings | None = None) -> list[str]:
    return [] if _toolchain() else [*BUILD_TOOLS.values()]


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Settings | None = None) -> str:
    return str(_scikit_build().prepare_metadata_for_build_wheel(metadata_directory, config_settings))


def build_wheel(
    wheel_directory: str, config_settings: Settings | None = None, metadata_directory: str | None = None
) -> str:
    backend = _scikit_build()
    with _building(config_settings) as settings:
        return str(backend.build_wheel(wheel_directory, settings, metadata_directory))


def build_editable(
    wheel_directory: str, config_settings: Settings | None = None, metadata_directory: str | None = None
) -> str:
    backend = _scikit_build()
    with _building(config_settings) as settings:
        return str(backend.build_editable(wheel_directory, settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Settings | None = None) -> str:
    return str(_scikit_build().build_sdist(sdist_directory, config_settings))


get_requires_for_build_editable = get_requires_for_build_sdist = get_requires_for_build_wheel
prepare_metadata_for_build_editable = prepare_metadata_for_build_wheel
