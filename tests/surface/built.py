"""What the built libraries export, and what the program answers to."""

import ctypes
import json
import os
import re
import subprocess
from pathlib import Path

SOURCE = Path(__file__).parents[2]
BUILD = Path(os.environ["CRUMPLE_BUILD_DIR"])
PROGRAM = os.environ["CRUMPLE_PROGRAM"]


def run(*command, text=""):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def package():
    for option in re.findall(r"^(?:crumple_)?option\((\w+)", (SOURCE / "CMakeLists.txt").read_text(), re.MULTILINE):
        yield f"CMake option {option}"
    for exported in BUILD.glob("CMakeFiles/Export/*/*.cmake"):
        for target in re.findall(r"^add_library\((\S+)", exported.read_text(), re.MULTILINE):
            yield f"CMake target {target}"
    for module in BUILD.glob("pkgconfig/*.pc"):
        yield f"pkg-config module {module.stem}"


def error_codes():
    name_of = ctypes.CDLL(str(BUILD / "lib/libcrumple_c.so")).crumple_status_name
    name_of.restype = ctypes.c_char_p
    return {name_of(status).decode() for status in range(1, 1000)}


def _listed(help_text, title):
    """The first word of each entry of a section. Text that has wrapped is indented further."""
    body = re.search(rf"^{title}:\n((?: .*\n|\n)*)", help_text, re.MULTILINE)
    return re.findall(r"^ {1,12}(\S+)", body[1], re.MULTILINE) if body else []


def flags(*subcommand):
    help_text = run(PROGRAM, *subcommand, "--help").partition("\nExamples:")[0]
    call = " ".join(["crumple", *subcommand])
    yield call
    for place, name in enumerate(_listed(help_text, "POSITIONALS"), 1):
        yield f"{call}: argument {place} is {name}"
    # After one space comes the name of its value, unless a sentence starts there.
    for names, value in re.findall(r"^ {1,12}((?:-[\w-]+, *)*-[\w-]+)( (?![A-Z][a-z])\S)?", help_text, re.MULTILINE):
        for flag in names.split(","):
            yield f"{call} {flag.strip()}{' VALUE' if value else ''}"
    for name in _listed(help_text, "SUBCOMMANDS"):
        yield from flags(*subcommand, name)


def mcp_tools():
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "surface", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
    ]
    replies = run(PROGRAM, "mcp", text="".join(json.dumps({"jsonrpc": "2.0", **each}) + "\n" for each in messages))
    for tool in json.loads(replies.splitlines()[-1])["result"]["tools"]:
        yield f"{tool['name']}({', '.join(sorted(tool['inputSchema'].get('required', [])))})"


def lua_names():
    return run(PROGRAM, "exec", Path(__file__).with_name("names.lua")).splitlines()
