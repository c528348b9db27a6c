"""`cmake --install` gives a package that works after it has been moved, with GCC 12 and nothing of the build's."""

import re
import shlex
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    build.run(build.cmake, "--install", build.folder, "--prefix", folder / "installed")
    yield (folder / "installed").rename(folder / "moved here")
    shutil.rmtree(folder)


def configure(build, package, project, **how):
    gcc = build.compiler("CRUMPLE_GCC_12")
    settings = {
        "CMAKE_MAKE_PROGRAM": build.cache["CMAKE_MAKE_PROGRAM"],
        "CMAKE_CXX_COMPILER": gcc,
        "CMAKE_C_COMPILER": gcc.replace("g++", "gcc"),
        "CMAKE_CXX_FLAGS": "-fno-exceptions -fno-rtti",
        "CMAKE_PREFIX_PATH": package,
    }
    options = [f"-D{name}={value}" for name, value in settings.items()]
    return build.run(build.cmake, "-G", build.cache["CMAKE_GENERATOR"], project, "-B", project / "b", *options, **how)


def exports(build, library):
    listing = build.run(build.cache["CMAKE_NM"], "--dynamic", "--defined-only", "--demangle", library)
    return [line.split(" ", 2)[2] for line in listing.splitlines()]


def test_find_package_builds_games_in_both_languages(build, package, tmp_path):
    project = build.copy_examples(tmp_path) / "installed"
    configure(build, package, project)
    build.run(build.cmake, "--build", project / "b")
    build.check_game(project / "b/game")
    assert re.search(r"^dented by .*\n[1-9]\d* meshes", build.run(project / "b/game_in_c"), re.DOTALL)
    # The host keeps its own C++ runtime.
    assert not re.search(f"libstdc.*{package}", build.run("ldd", project / "b/game_in_c"))


def test_the_demolition_race_builds_on_the_package_alone_and_plays(build, package, tmp_path):
    project = build.copy_examples(tmp_path) / "demolition"
    configure(build, package, project)
    build.run(build.cmake, "--build", project / "b")
    command = [project / "b/demolition", "--seconds", "60", "--picture", tmp_path / "race.png"]
    report = build.run(*command, MESA_SHADER_CACHE_DISABLE="true")
    assert re.search(r"^[1-9]\d* hits, .* [1-9]\d* joints broken", report, re.MULTILINE)
    assert max(map(float, re.findall(r"([\d.]+) laps", report))) >= 1.5
    assert (tmp_path / "race.png").stat().st_size > 10_000


def test_the_tutorial_works_when_it_is_typed_in_from_its_page(build, package, tmp_path):
    page = (build.source / "docs/tutorial.md").read_text("utf-8")

    def blocks(language):
        return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)

    def numbers(text):
        return [int(each) for each in re.findall(r"\d+", text)]

    drive, *game = blocks("cpp")
    files = {"CMakeLists.txt": blocks("cmake"), "must.hpp": blocks("hpp"), "drive.cpp": [drive], "game.cpp": game}
    for name, parts in files.items():
        (tmp_path / name).write_text("\n".join(parts))
    configure(build, package, tmp_path)
    build.run(build.cmake, "--build", tmp_path / "b")
    for program, shown in zip(("drive", "game"), blocks("text"), strict=True):
        printed = build.run(tmp_path / "b" / program, cwd=tmp_path, MESA_SHADER_CACHE_DISABLE="true")
        assert re.sub(r"\d+", "", printed) == re.sub(r"\d+", "", shown)
        assert numbers(printed) == pytest.approx(numbers(shown), rel=0.1)
    assert (tmp_path / "wreck.png").stat().st_size > 10_000


def test_components_link_and_an_unknown_one_is_named(build, package, tmp_path):
    (tmp_path / "game.cpp").write_text("""
        #include <crumple/link.hpp>
        #include <crumple/render.hpp>
        int main() {
            auto world = crumple::World::create();
            auto car = world->spawn("Car", {.vehicle = crumple::Vehicle{}});
            auto image = crumple::Renderer::create({.software = true})->capture(*world, {.width = 8, .height = 8});
            return car && image && crumple::random_link_key() ? 0 : 1;
        }""")
    project = """
        cmake_minimum_required(VERSION 3.20)
        project(game LANGUAGES CXX)
        find_package(crumple REQUIRED COMPONENTS {})
        add_executable(game game.cpp)
        target_link_libraries(game crumple::render crumple::net)"""
    (tmp_path / "CMakeLists.txt").write_text(project.format("sound"))
    assert "no component 'sound'" in configure(build, package, tmp_path, check=False)
    (tmp_path / "CMakeLists.txt").write_text(project.format("render net"))
    configure(build, package, tmp_path)
    build.run(build.cmake, "--build", tmp_path / "b")
    build.run(tmp_path / "b/game", MESA_SHADER_CACHE_DISABLE="true")


@pytest.mark.parametrize(
    ("module", "source", "language"), [("crumple", "first_crash.cpp", "c++20"), ("crumple-c", "crash.c", "c99")]
)
def test_pkg_config_gives_all_the_flags(build, package, tmp_path, module, source, language):
    search = package / "lib/pkgconfig"
    flags = build.run(shutil.which("pkg-config"), "--cflags", "--libs", module, PKG_CONFIG_PATH=search)
    gcc = build.compiler("CRUMPLE_GCC_12").replace("g++", "gcc" if language == "c99" else "g++")
    build.run(gcc, f"-std={language}", build.source / "examples" / source, *shlex.split(flags), cwd=tmp_path)
    assert "dented by" in build.run(tmp_path / "a.out")


def test_the_program_crashes_a_car_and_draws_it_with_the_packages_own_driver(build, package, tmp_path):
    command = [package / "bin/crumple", "crash", "--kmh", "50", "--no-animation", "--out", tmp_path]
    log = build.run(*command, LD_DEBUG="libs", MESA_SHADER_CACHE_DISABLE="true")
    assert (tmp_path / "after.png").stat().st_size > 10_000
    assert str(build.source) not in log


def test_every_binary_finds_its_libraries_in_the_package_or_the_system(build, package):
    binaries = [*package.glob("bin/*"), *package.glob("lib/*.so")]
    assert len(binaries) >= 4
    for binary in binaries:
        for found in re.findall(r"=> (.+?)(?: \(0x\w+\))?$", build.run("ldd", binary), re.MULTILINE):
            assert found.startswith((str(package), "/lib", "/usr/lib")), binary


def test_no_file_names_the_toolchain_or_the_build(build, package):
    toolchain = Path(build.cache["CMAKE_CXX_COMPILER"]).parents[1]
    folders = [build.folder, *([toolchain] if (toolchain / "conda-meta").exists() else [])]
    assert build.run("grep", "-rlF", *(f"-e{folder}" for folder in folders), package, check=False) == ""


def test_the_libraries_export_what_the_headers_mark_and_nothing_else(build, package):
    headers = "".join(header.read_text() for header in package.glob("include/crumple/*.hpp"))
    classes = set(re.findall(r"class CRUMPLE_API (\w+)", headers))
    functions = set(re.findall(r"^CRUMPLE_API [^(]*?(\w+)[-+*/]?\(", headers, re.MULTILINE))
    found = set()
    for symbol in exports(build, package / "lib/libcrumple.so") + exports(build, package / "lib/libcrumple_render.so"):
        plain = re.sub(r"^crumple::(?:rig|maneuver|vec)::(\w+)[-+*/]?", r"crumple::\1", symbol)
        shape = re.fullmatch(r"(?:\D+ for )?crumple::(\w+)(?:::~?(\w+)=?)?(?:\[abi:\w+\])?(\(.*)?", plain)
        assert shape, symbol
        owner, member, parameters = shape.groups("")
        assert re.search(rf"\b{member or owner}\b", headers), symbol
        assert "unique_ptr" not in parameters, symbol
        found.add(owner)
    assert found == classes | functions

    declared = re.findall(r"^\w.* (crumple_\w+)\(", (package / "include/crumple/crumple.h").read_text(), re.MULTILINE)
    assert sorted(exports(build, package / "lib/libcrumple_c.so")) == sorted(declared)


def test_what_a_game_needs_to_simulate_is_under_10_mb(build, tmp_path):
    for component in ("library", "manual"):
        build.run(
            build.cmake, "--install", build.folder, "--strip", "--component", component, "--prefix", tmp_path / "a"
        )
    assert (tmp_path / "a/lib/libcrumple_c.so").exists()
    assert Path(shutil.make_archive(tmp_path / "core", "xztar", tmp_path / "a")).stat().st_size < 10_000_000


def test_libraries_are_versioned_and_come_with_licences_and_schemas(build, package):
    assert "[libcrumple_c.so.0]" in build.run(build.cache["CMAKE_READELF"], "-d", package / "lib/libcrumple_c.so")
    assert (package / f"lib/libcrumple.so.{build.cache['CMAKE_PROJECT_VERSION']}").is_file()
    licences = package / "share/licenses/crumple"
    assert "MIT" in (licences / "LICENSE").read_text()
    if (Path(build.cache["CMAKE_PREFIX_PATH"]) / "conda-meta").exists():
        assert {"draco", "nlohmann_json", "wgpu-native"} <= {each.name for each in licences.iterdir()}
    schemas = sorted(each.name for each in package.glob("share/crumple/schemas/*"))
    assert schemas == sorted(each.name for each in build.source.glob("schemas/*"))
