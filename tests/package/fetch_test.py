"""FetchContent from a git URL builds a game that links only the simulation, and gets the same bits."""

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


@pytest.fixture(scope="module")
def debug_game(build, url, tmp_path_factory):
    """The folder and log of a game's debug build, without the symbols that would take a fifth of its time."""
    home = tmp_path_factory.mktemp("game")
    folder = home / "build"
    configure(build, url, build.copy_examples(home) / "fetched", folder, BUILD_TYPE="Debug", CXX_FLAGS_DEBUG="-O0")
    yield folder, build.run(build.cmake, "--build", folder, "--parallel", "2", **os.environ)
    shutil.rmtree(folder)


def test_fetch_content_builds_a_game_with_no_renderer(build, debug_game):
    folder, log = debug_game
    build.check_game(folder / "game")
    assert "src/world/" in log
    assert not any(unneeded in log for unneeded in ("src/render/", "bindings/", "apps/"))


def test_a_games_debug_build_gives_the_pinned_hash(build, debug_game):
    folder, _ = debug_game
    options = [f"-DCRUMPLE_BUILD_{part}=ON" for part in ("RENDERER", "NET", "PROGRAM", "EXAMPLES", "TESTS")]
    build.run(build.cmake, folder, *options, f"-DCMAKE_C_COMPILER={build.cache['CMAKE_C_COMPILER']}", **os.environ)
    build.run(build.cmake, "--build", folder, "--parallel", "2", "--target", "pinned_tests", **os.environ)

    log = build.run(folder / "_deps/crumple-build/tests/bin/pinned_tests", "--gtest_filter=PinnedHash.*")
    assert "[       OK ] PinnedHash.holds_on_any_threads_and_any_vector_width" in log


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
    log = configure(build, url, project, tmp_path / "b", check=False, DISABLE_FIND_PACKAGE_fmt="ON")
    assert "CMAKE_PREFIX_PATH" in log
