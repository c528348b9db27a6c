"""FetchContent from a git URL builds a game that links only the simulation."""

import json
import os
import shlex
import shutil

import pytest

# Compiling the library again would take ten minutes. ccache has these very files, from the build under test, if it sees
# them under the same relative names. So each path is sent through links that stand where the checkout stood.
LAUNCHER = """#!/usr/bin/env bash
words=("${{@//'{clone}'/'{stand_in}'}}")
CCACHE_BASEDIR='{stand_in}' CCACHE_COMPILERCHECK=content exec '{ccache}' "${{words[@]//'{checkout}'/'{stand_in}'}}"
"""


@pytest.fixture(scope="module")
def url(build, tmp_path_factory):
    """A repository with the working tree as its one commit."""
    if not shutil.which("git", path=os.defpath):
        pytest.skip("there is no git")
    origin = tmp_path_factory.mktemp("origin")
    git = ["git", f"--git-dir={origin}", f"--work-tree={build.source}", "-c", "user.name=Test", "-c", "user.email="]
    build.run("git", "init", "--bare", "--initial-branch=main", origin)
    build.run(*git, "add", "--all", cwd=build.source)
    build.run(*git, "commit", "--message=Test", cwd=build.source)
    return origin.as_uri()


def configure(build, url, project, folder, *, check=True, **settings):
    same = ["BUILD_TYPE", "CXX_COMPILER", "MAKE_PROGRAM", "PREFIX_PATH", "COMPILE_WARNING_AS_ERROR"]
    settings = {name: build.cache.get(f"CMAKE_{name}", "") for name in same} | settings
    options = [f"-DCMAKE_{name}={value}" for name, value in settings.items()]
    generator = build.cache["CMAKE_GENERATOR"]
    return build.run(build.cmake, "-G", generator, project, "-B", folder, f"-DCRUMPLE_URL={url}", *options, check=check)


def test_fetch_content_builds_a_game_with_no_renderer(build, url, tmp_path):
    ccache = shutil.which("ccache")
    if not ccache or build.cache.get("CMAKE_CXX_COMPILER_LAUNCHER") != "ccache" or build.folder.parent != build.source:
        pytest.skip("it would compile the library again, since that was not built as ./dev builds it")

    stand_in = tmp_path / "checkout"
    folder = stand_in / build.folder.name
    clone = folder / "_deps/crumple-src"
    folder.mkdir(parents=True)
    for entry in build.source.iterdir():
        if entry != build.folder:
            (stand_in / entry.name).symlink_to(clone / entry.name if entry.name in ("src", "include") else entry)
    launcher = tmp_path / "launcher"
    launcher.write_text(LAUNCHER.format(clone=clone, stand_in=stand_in, checkout=build.source, ccache=ccache))
    launcher.chmod(0o755)

    configure(build, url, build.copy_examples(tmp_path) / "fetched", folder, CXX_COMPILER_LAUNCHER=launcher)
    log = build.run(build.cmake, "--build", folder, "--parallel", "2", **os.environ)

    build.check_game(folder / "game")
    assert "src/world/" in log
    assert not any(unneeded in log for unneeded in ("src/render/", "src/rig/", "bindings/", "apps/"))
    shutil.rmtree(folder)


def test_a_games_fast_maths_does_not_reach_the_library(build, url, tmp_path):
    project = build.copy_examples(tmp_path) / "fetched"
    configure(build, url, project, tmp_path / "b", CXX_FLAGS="-ffast-math", EXPORT_COMPILE_COMMANDS="ON")
    entries = json.loads((tmp_path / "b/compile_commands.json").read_text())

    def is_fast(source):
        words = shlex.split(next(entry["command"] for entry in entries if entry["file"].endswith(source)))
        return "__FAST_MATH__" in build.run(*words[: words.index("-o")], "-dM", "-E", "-x", "c++", os.devnull)

    assert is_fast("first_crash.cpp")
    assert not is_fast("src/world/step.cpp")


def test_a_missing_library_gets_its_remedy(build, url, tmp_path):
    project = build.copy_examples(tmp_path) / "fetched"
    log = configure(build, url, project, tmp_path / "b", check=False, DISABLE_FIND_PACKAGE_hwy="ON")
    assert "CMAKE_PREFIX_PATH" in log
