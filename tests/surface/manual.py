"""Which names the manual shows. Only those are a promise."""

import functools
import re

from built import SOURCE

WORD = re.compile(r"[A-Za-z_][\w-]*")


@functools.cache
def words():
    """Those in the code of the README and of the pages for users, and all in the examples."""
    pages = [SOURCE / "README.md", *(page for page in SOURCE.glob("docs/*.md") if page.name != "architecture.md")]
    code = [span for page in pages for span in re.findall(r"```.*?```|`[^`]+`", page.read_text("utf-8"), re.DOTALL)]
    code += [
        file.read_text("utf-8")
        for file in SOURCE.glob("examples/**/*")
        if file.suffix in (".cpp", ".hpp", ".py", ".txt")
    ]
    found = set(WORD.findall(" ".join(code)))
    return found | {part for word in found for part in word.split("-")}


def shows(fact, known=None):
    """A fact is about what stands before its colon, and about the member that it numbers."""
    subject, _, rest = fact.partition(": ")
    member = re.match(r"member \d+ is .* (\w+)$", rest)
    subject = re.sub(
        r"^(CMake \w+|pkg-config module|Gymnasium environment|stub \w+|#define)|operator.*|__init__| VALUE$| = .*",
        "",
        subject,
    )
    return {*WORD.findall(subject), *(member.groups() if member else ())} <= (known or words())
