"""Each public header stands alone, under a game's strictest flags."""

import re

import pytest

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
BARE = ["-std=c++20", "-fno-exceptions", "-fno-rtti"]


@pytest.fixture
def headers(build):
    found = sorted((build.source / "include/crumple").iterdir())
    assert len(found) > 20
    return found


def compile_each(build, compiler, headers, folder, *flags):
    sources = [folder / f"{header.stem}.cpp" for header in headers]
    for header, source in zip(headers, sources, strict=True):
        source.write_text(f"#include <crumple/{header.name}>\n")
    # The example instantiates the templates.
    example = [build.source / "examples/first_crash.cpp", "-Wno-missing-field-initializers"]
    build.run(compiler, "-fsyntax-only", f"-I{build.source}/include", *BARE, *WARNINGS, *flags, *sources, *example)


def test_each_header_compiles_alone_with_gcc_12_and_no_exceptions_or_rtti(build, headers, tmp_path):
    compile_each(build, build.compiler("CRUMPLE_GCC_12"), headers, tmp_path)


def test_each_header_compiles_alone_with_clang_and_no_exceptions_or_rtti(build, headers, tmp_path):
    # Nearly all the time would go into the standard headers, and the test above finds any of those that is missing.
    clang = build.compiler("CRUMPLE_CLANG")
    standard = {line for header in headers for line in re.findall(r"#include <\w+>\n", header.read_text())}
    (tmp_path / "standard.hpp").write_text("".join(sorted(standard)))
    build.run(clang, *BARE, "-c", "-x", "c++-header", "standard.hpp", "-o", "standard.pch", cwd=tmp_path)
    compile_each(build, clang, headers, tmp_path, "-include-pch", tmp_path / "standard.pch")


@pytest.mark.parametrize("name", ["CRUMPLE_GCC_12", "CRUMPLE_CLANG"])
def test_the_c_header_is_c99_with_no_padding(build, name):
    header = build.source / "include/crumple/crumple.h"
    build.run(build.compiler(name), "-fsyntax-only", "-x", "c", "-std=c99", "-Wpadded", *WARNINGS, header)
