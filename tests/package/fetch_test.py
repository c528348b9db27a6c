"""FetchContent from a git URL builds a game that links only the simulation."""

import json
import os
import shlex
import shutil

import pytest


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
    folder = tmp_path / "build"
    # With no build type nothing is optimised, which compiles soonest.
    configure(build, url, build.copy_examples(tmp_path) / "fetched", folder, BUILD_TYPE="")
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
        words = shlex.split(next(entry["command"] for entry in entries if source in entry["file"]))
        return "__FAST_MATH__" in build.run(*words[: words.index("-o")], "-dM", "-E", "-x", "c++", os.devnull)

    assert is_fast("first_crash.cpp")
    assert not is_fast("src/world/")


def test_a_missing_library_gets_its_remedy(build, url, tmp_path):
    project = build.copy_examples(tmp_path) / "fetched"
    log = configure(build, url, project, tmp_path / "b", check=False, DISABLE_FIND_PACKAGE_hwy="ON")
    assert "CMAKE_PREFIX_PATH" in log
