"""Reads the declarations of crumple.h, with their comments. It knows only the C that this header uses."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Variable:
    """A field, a parameter, a constant or a typedef."""

    type: str
    name: str
    doc: str = ""


@dataclass(frozen=True)
class Struct:
    name: str
    doc: str
    fields: list[Variable]


@dataclass(frozen=True)
class Enum:
    doc: str
    values: dict[Variable, int]


@dataclass(frozen=True)
class Function:
    name: str
    doc: str
    result: str
    parameters: list[Variable]


@dataclass(frozen=True)
class Header:
    handles: list[Variable]
    enums: list[Enum]
    structs: list[Struct]
    callbacks: list[Function]
    functions: list[Function]


DOC = r"^(?P<doc>(?:/// .*\n)*)"
COMMENT_ABOVE = r"(?P<above>(?: *///? .*\n)*)"
COMMENT_BESIDE = r"(?: *///< (?P<beside>.*))?"


def prose(comment: str) -> str:
    return " ".join(re.sub(r"^ *///?", "", comment, flags=re.MULTILINE).split())


def fields_of(body: str) -> list[Variable]:
    pattern = rf"^{COMMENT_ABOVE} +(?P<type>(?:const )?\w+\*?) (?P<names>[\w, ]+);{COMMENT_BESIDE}"
    return [
        Variable(found["type"], name, prose(found["above"] + (found["beside"] or "")))
        for found in re.finditer(pattern, body, re.MULTILINE)
        for name in found["names"].split(", ")
    ]


def values_of(body: str) -> dict[Variable, int]:
    return {
        Variable("int32_t", found["name"], found["beside"] or ""): int(found["value"])
        for found in re.finditer(rf"(?P<name>\w+) = (?P<value>\d+),?{COMMENT_BESIDE}", body)
    }


def function_of(found: re.Match[str]) -> Function:
    parameters = [" ".join(each.split()).rpartition(" ") for each in found["parameters"].split(",")]
    variables = [Variable(kind, name) for kind, _, name in parameters if name != "void"]
    return Function(found["name"], prose(found["doc"]), found["result"], variables)


def parse(text: str) -> Header:
    def each(pattern: str) -> list[re.Match[str]]:
        return list(re.finditer(DOC + pattern, text, re.MULTILINE))

    body = r"\{(?P<body>[^}]*)\}"
    parameters = r"\((?P<parameters>[^)]*)\);"
    return Header(
        [Variable("uint64_t", it["name"], prose(it["doc"])) for it in each(r"typedef uint64_t (?P<name>\w+);")],
        [Enum(prose(it["doc"]), values_of(it["body"])) for it in each(rf"enum {body}")],
        [
            Struct(it["name"], prose(it["doc"]), fields_of(it["body"]))
            for it in each(rf"typedef struct (?P<name>\w+) {body}")
        ],
        [function_of(it) for it in each(rf"typedef (?P<result>\w+) \(\*(?P<name>\w+)\){parameters}")],
        [function_of(it) for it in each(rf"(?P<result>(?:const )?\w+\*?) (?P<name>crumple_\w+){parameters}")],
    )
