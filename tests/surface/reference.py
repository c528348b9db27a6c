"""Writes docs/cpp.md: each public declaration as its header spells it, beside its comment."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import declarations

Node = dict[str, Any]

PREFACE = """\
<!-- Generated from include/crumple. To update it: CRUMPLE_UPDATE_DOCS=1 ./dev test -R Reference -->
# C++ reference

All names are in `namespace crumple`, and `<crumple/world.hpp>` is the only header that most programs need. Start at
[World](#world), or with the [tutorial](tutorial.md). [Components](components.md) gives the range of each field.
"""
TEMPLATES = {"ClassTemplateDecl", "FunctionTemplateDecl"}
SHOWN = {*declarations.FUNCTIONS, "FunctionTemplateDecl", "TypeAliasDecl", "VarDecl", "FieldDecl", "EnumConstantDecl"}


@dataclass
class Table:
    """Declarations with their comments, under a line of text."""

    lead: str
    rows: list[tuple[str, str]] = field(default_factory=list)

    def lines(self) -> list[str]:
        if not self.rows:
            return []
        if not any(meaning for _, meaning in self.rows):
            body = [", ".join(f"`{code}`" for code, _ in self.rows)]
        else:
            cells = [[each.replace("|", r"\|") for each in row] for row in self.rows]
            body = ["| Declaration | Meaning |", "|---|---|", *(f"| `{code}` | {meaning} |" for code, meaning in cells)]
        return [*([self.lead, ""] if self.lead else []), *body, ""]


def _span(node: Node) -> tuple[int, int]:
    first, last = (node["range"][end].get("expansionLoc", node["range"][end]) for end in ("begin", "end"))
    return first["offset"], last["offset"] + last["tokLen"]


def _unwrapped(node: Node) -> Node:
    """What a template declares, or else the node itself."""
    if node["kind"] not in TEMPLATES:
        return node
    return next(each for each in declarations.children(node) if not each["kind"].startswith("Template"))


def _is_type(node: Node) -> bool:
    return node["kind"] == "EnumDecl" or bool(_unwrapped(node).get("completeDefinition"))


def _is_shown(node: Node) -> bool:
    return node["kind"] in SHOWN and not declarations.is_special_member(node) and "explicitlyDefaulted" not in node


def _prose(comment: str) -> str:
    text = " ".join(re.sub(r"^\s*//+<?", "", comment, flags=re.MULTILINE).split())
    return re.sub(r"docs/([\w-]+\.md)", r"[\1](\1)", text)


class Header:
    """The section of one header."""

    def __init__(self, path: Path, nodes: Iterable[Node]) -> None:
        self.name = path.name
        self.source = path.read_bytes()  # Clang counts bytes.
        self.names: list[str] = []
        opening = re.match(r"(//.*\n)*", self.source.decode())
        self.lines = [f"## {self.name}", "", *([_prose(opening[0]), ""] if opening and opening[0] else [])]
        self._namespace("", "", list(nodes))

    def _text(self, begin: int, end: int) -> str:
        return self.source[begin:end].decode()

    def _comment(self, node: Node) -> str:
        comments = declarations.children(_unwrapped(node), "FullComment")
        return _prose(self._text(*_span(comments[0]))) if comments else ""

    def _declaration(self, node: Node) -> str:
        begin, end = _span(node)
        for body in declarations.children(_unwrapped(node), "CompoundStmt"):
            end = _span(body)[0]
        text = " ".join(self._text(begin, end).replace("CRUMPLE_API", "").split())
        return re.sub(r"\) : .*", ")", text)  # A constructor's initialisers.

    def _heading_before(self, node: Node) -> str | None:
        """A `//` comment between empty lines starts a group of members."""
        before = self._text(0, _span(node)[0])
        heading = re.search(r"\n\n((?: *// .*\n)+)\n(?: *///.*\n)*.*\Z", before[-2000:])
        return _prose(heading[1]) if heading else None

    def _tables(self, lead: str, nodes: Iterable[Node]) -> Iterator[Table]:
        table = Table(lead)
        # The fields of `float x, y` start at one place, and the last of them spans all.
        for _, (*_, node) in itertools.groupby(filter(_is_shown, nodes), lambda each: _span(each)[0]):
            if heading := self._heading_before(node):
                yield table
                table = Table(re.sub(r"^[^.,]+", r"**\g<0>**", heading))
            table.rows.append((self._declaration(node), self._comment(node)))
        yield table

    def _type(self, scope: str, node: Node) -> None:
        comment, node = self._comment(node), _unwrapped(node)
        arguments = (each["type"]["qualType"] for each in declarations.children(node, "TemplateArgument"))
        name = scope + node["name"] + "".join(f"&lt;{each}&gt;" for each in arguments)
        anchor = re.sub(r"&\w+;|\W", "", name).lower()
        self.names.append(f"[{name}](#{anchor})")
        is_enum = node["kind"] == "EnumDecl"
        members = declarations.children(node) if is_enum else list(declarations.public_members(node))
        self.lines += [f"### {name}", "", f"`{'enum class' if is_enum else node['tagUsed']}`. {comment}", ""]
        self._scope(f"{name}::", "", members)

    def _namespace(self, scope: str, comment: str, nodes: list[Node]) -> None:
        functions = (each["name"] for each in nodes if _unwrapped(each)["kind"] == "FunctionDecl")
        self.names += [f"`{scope}{name}`" for name in dict.fromkeys(functions) if not name.startswith("operator")]
        self._scope(scope, f"### namespace {scope[:-2]}\n\n{comment}".strip() if scope else "", nodes)
        for node in nodes:
            if node["kind"] == "NamespaceDecl":
                self._namespace(f"{scope}{node['name']}::", self._comment(node), declarations.children(node))

    def _scope(self, scope: str, lead: str, nodes: list[Node]) -> None:
        for table in self._tables(lead, nodes):
            self.lines += table.lines()
        for node in filter(_is_type, nodes):
            self._type(scope, node)


def page(paths: list[Path]) -> str:
    nodes = list(declarations.cpp_nodes(paths))
    declared = {path: [node for name, node in nodes if name == path.name] for path in paths}
    headers = [Header(path, own) for path, own in declared.items() if own]
    index = [f"| [{each.name}](#{each.name.replace('.', '')}) | {', '.join(each.names)} |" for each in headers]
    sections = [line for each in headers for line in each.lines]
    return "\n".join([PREFACE, "| Header | Declares |", "|---|---|", *index, "", *sections])
