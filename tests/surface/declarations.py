"""What the installed headers declare, as Clang reads them.

Members are numbered, since initialisers depend on their order. A new one at the end changes no other line.
"""

import json
import os
import re
from pathlib import Path

import pytest
from built import SOURCE, run

HEADERS = SOURCE / "include/crumple"
FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl", "CXXConversionDecl"}
RECORDS = {"CXXRecordDecl", "ClassTemplateSpecializationDecl"}
SYNTAX_TREE = ("-Xclang", "-ast-dump=json")


def _clang(headers, *flags):
    clang = os.environ["CRUMPLE_CLANG"]
    if clang.endswith("NOTFOUND"):
        pytest.skip("the build found no Clang 22")
    source = "".join(f'#include "{header}"\n' for header in headers)
    return run(clang, "-fsyntax-only", f"-I{HEADERS.parent}", *flags, "-", text=source)


def children(node, kind=None):
    return [each for each in node.get("inner", []) if not each.get("isImplicit") and kind in (None, each.get("kind"))]


def public_members(record):
    is_public = record["tagUsed"] != "class"
    for member in children(record):
        if member["kind"] == "AccessSpecDecl":
            is_public = member["access"] != "private"
        elif is_public:
            yield member


def is_special_member(node):
    """A destructor, or what makes, copies or moves an object without further arguments."""
    if node["kind"] == "CXXConstructorDecl":
        own_type = node["name"].partition("<")[0]
        return re.match(rf"void \(((const )?(\w+::)*{own_type}(<\w+>)? &&?)?\)", node["type"]["qualType"])
    return node["kind"] == "CXXDestructorDecl" or node.get("name") == "operator="


def _type(node):
    return node["type"]["qualType"]


def _macros(header):
    return [
        f"{header.name}: #define {name}" for name in re.findall(r"^#define (\w+)", header.read_text(), re.MULTILINE)
    ]


def _written_value(node):
    if "value" in node:
        return node["value"]
    return next((value for each in children(node) if (value := _written_value(each)) is not None), None)


def _enumerators(prefix, enumeration):
    value = -1
    for constant in children(enumeration, "EnumConstantDecl"):
        written = _written_value(constant)
        value = value + 1 if written is None else int(written)
        yield f"{prefix}{constant['name']} = {value}"


def _function(name, node):
    """Each optional parameter has a line of its own, so that one more changes no other line."""
    parameters = children(node, "ParmVarDecl")
    required = ", ".join(_type(each) for each in parameters if "init" not in each)
    result, _, rest = _type(node).partition("(")
    marks = [mark for mark in ("virtual", "pure", "explicitlyDeleted") if node.get(mark)]
    if node.get("storageClass") == "static":
        marks.append("static")
    call = f"{name}: {result}({required}){rest.rpartition(')')[2]}"
    yield ", ".join([call, *marks])
    for place, each in enumerate(parameters, 1):
        if "init" in each:
            yield f"{call}, with optional parameter {place} {_type(each)}"


def _alias(name, node):
    if alternatives := re.fullmatch(r"std::variant<([\w, ]+)>", _type(node)):
        for place, alternative in enumerate(alternatives[1].split(", ")):
            yield f"{name}: alternative {place} is {alternative}"
    else:
        yield f"{name} = {_type(node)}"


def _record(name, node):
    name += "".join(f"<{_type(argument)}>" for argument in children(node, "TemplateArgument"))
    yield " ".join([f"{name}: {node['tagUsed']}", *(f"from {_type(base)}" for base in node.get("bases", []))])
    place = 0
    for member in public_members(node):
        if member["kind"] == "FieldDecl":
            place += 1
            yield f"{name}: member {place} is {_type(member)} {member['name']}"
        else:
            yield from _declaration(f"{name}::", member)


def _declaration(scope, node):
    kind, name = node["kind"], scope + node.get("name", "")
    if kind in FUNCTIONS:
        yield from _function(name, node)
    elif kind in RECORDS and node.get("completeDefinition"):
        yield from _record(name, node)
    elif kind == "EnumDecl":
        yield from _enumerators(f"{name}::" if "name" in node else scope, node)
    elif kind in ("TypeAliasDecl", "TypedefDecl"):
        yield from _alias(name, node)
    elif kind == "VarDecl":
        yield f"{name}: {_type(node)} = {_written_value(node)}"
    elif kind in ("ClassTemplateDecl", "FunctionTemplateDecl"):
        # Its instances follow it.
        yield from _declaration(scope, next(each for each in children(node) if each["kind"] in FUNCTIONS | RECORDS))
    elif kind == "NamespaceDecl":
        for each in children(node):
            yield from _declaration(f"{name}::", each)


def cpp_nodes(headers):
    """Each declaration in `namespace crumple`, with the name of its header."""
    # Clang prints one document for each `namespace crumple`.
    documents = _clang(headers, "-x", "c++", "-std=c++20", *SYNTAX_TREE, "-Xclang", "-ast-dump-filter=crumple")
    for namespace in json.loads("[" + re.sub(r"\n}\s*{", "\n},{", documents) + "]"):
        if namespace["kind"] == "NamespaceDecl":
            for node in children(namespace):
                yield Path(namespace["loc"]["file"]).name, node


def c_nodes(header):
    return children(json.loads(_clang([header], "-x", "c", *SYNTAX_TREE)))


def cpp():
    headers = sorted(HEADERS.glob("*.hpp"))
    for header in headers:
        yield header.name
    for _, node in cpp_nodes(headers):
        # No program in C++ needs an enumerator's number.
        yield from (re.sub(r"^([\w:]+) = \d+$", r"\1", fact) for fact in _declaration("", node))


def _layouts(header):
    for layout in _clang([header], "-x", "c", "-Xclang", "-fdump-record-layouts-complete").split("***"):
        if struct := re.search(r"\| struct (Crumple\w+)$", layout, re.MULTILINE):
            members = re.findall(r"(\d+) \|   (\S.*)", layout)
            for offset, member in members:
                # A later release may find these a use.
                if not member.endswith(" reserved"):
                    yield f"{struct[1]}: at {offset} is {member}"
            if members[0][1] != "uint32_t size":
                yield f"{struct[1]}: has {re.search(r'sizeof=([0-9]+)', layout)[1]} bytes for good"


def c():
    for header in HEADERS.glob("*.h"):
        yield header.name
        yield from _macros(header)
        yield from _layouts(header)
        for node in c_nodes(header):
            yield from (fact for fact in _declaration("", node) if fact.lower().startswith("crumple"))
