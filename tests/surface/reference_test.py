"""docs/cpp.md is what the headers say."""

import os
from pathlib import Path

import declarations
import reference
from built import SOURCE


def test_the_cpp_reference_is_current() -> None:
    file = SOURCE / "docs/cpp.md"
    expected = reference.page(sorted(declarations.HEADERS.glob("*.hpp")))
    if "CRUMPLE_UPDATE_DOCS" in os.environ:
        file.write_text(expected, encoding="utf-8")
    is_current = file.read_text(encoding="utf-8") == expected
    assert is_current, "run `CRUMPLE_UPDATE_DOCS=1 ./dev test -R Reference`"


def test_it_shows_what_is_public_as_it_is_written(tmp_path: Path) -> None:
    header = tmp_path / "sample.hpp"
    header.write_text(
        """\
// Sizes in m². docs/games.md has more.
namespace crumple::parts {
struct Ahead;
/// A thing.
class Thing {
public:
    Thing(Thing&&);
    /// Makes one,
    /// of that size.
    explicit Thing(int size) : hidden_(size) {}

    // Places. All in m.

    float x = 0, y = 1; ///< Where |it| is.

private:
    int hidden_;
};
/// A choice.
enum class Kind { one, two };
/// Doubles it.
template <class T> T twice(T value) { return value + value; }
}""",
        encoding="utf-8",
    )
    shown = reference.page([header]).removeprefix(reference.PREFACE).splitlines()
    assert [line for line in shown if line not in ("", "|---|---|", "| Declaration | Meaning |")] == [
        "| Header | Declares |",
        "| [sample.hpp](#samplehpp) | `parts::twice`, [parts::Thing](#partsthing), [parts::Kind](#partskind) |",
        "## sample.hpp",
        "Sizes in m². [games.md](games.md) has more.",
        "### namespace parts",
        "| `template <class T> T twice(T value)` | Doubles it. |",
        "### parts::Thing",
        "`class`. A thing.",
        "| `explicit Thing(int size)` | Makes one, of that size. |",
        "**Places**. All in m.",
        r"| `float x = 0, y = 1` | Where \|it\| is. |",
        "### parts::Kind",
        "`enum class`. A choice.",
        "`one`, `two`",
    ]
