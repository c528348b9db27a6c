"""Every public declaration has a `///` comment, which users read in their editor.

Only what explains itself goes without: special members, operators, enumerators and the components of a vector.
"""

import re

import declarations

VECTOR = re.compile(r"(Crumple)?(D?Vec[234]|Quat|Color)::[xyzwrgba]")
TYPES = {*declarations.RECORDS, "RecordDecl"}
OTHERS = {*declarations.FUNCTIONS, "EnumDecl", "TypeAliasDecl", "TypedefDecl", "VarDecl", "FieldDecl"}


def is_special(node):
    return declarations.is_special_member(node) or re.match(r"operator\b", node.get("name", ""))


def uncommented(node, scope=""):
    kind, inner = node["kind"], declarations.children(node)
    if kind in ("ClassTemplateDecl", "FunctionTemplateDecl"):
        yield from uncommented(next(each for each in inner if each["kind"] in TYPES | OTHERS), scope)
        return
    # An enumeration in C has no name of its own.
    name = scope + (node.get("name") or (inner[0].get("name", "") if inner else ""))
    is_type = kind in TYPES and node.get("completeDefinition")
    needs_one = is_type or (kind in OTHERS and not is_special(node) and not VECTOR.fullmatch(name))
    if needs_one and not any(each["kind"] == "FullComment" for each in inner):
        yield name
    if is_type or kind == "NamespaceDecl":
        for member in declarations.public_members(node) if is_type else inner:
            yield from uncommented(member, f"{name}::")


def uncommented_cpp(headers):
    return [name for _, node in declarations.cpp_nodes(headers) for name in uncommented(node)]


def uncommented_c(header):
    names = {name for node in declarations.c_nodes(header) for name in uncommented(node)}
    return sorted(name for name in names if name.lower().startswith("crumple"))


def test_every_declaration_for_cpp_has_a_comment():
    assert uncommented_cpp(sorted(declarations.HEADERS.glob("*.hpp"))) == []


def test_every_declaration_for_c_has_a_comment():
    assert uncommented_c(declarations.HEADERS / "crumple.h") == []


def test_a_missing_comment_is_found_in_cpp(tmp_path):
    header = tmp_path / "sample.hpp"
    header.write_text("""
        namespace crumple {
        struct Ahead;
        enum class Kind { one };
        using Id = int;
        template <class T> struct Box { T value; };
        /// Said.
        class Thing {
        public:
            Thing(Thing&&);
            explicit Thing(int);
            bool operator==(const Thing&) const;
            int said; ///< Said.
            float x;
            // A heading.
            void run();
        private:
            int hidden;
        };
        }""")
    assert uncommented_cpp([header]) == ["Kind", "Id", "Box", "Box::value", "Thing::Thing", "Thing::x", "Thing::run"]


def test_a_missing_comment_is_found_in_c(tmp_path):
    header = tmp_path / "sample.h"
    header.write_text("""
        enum { CRUMPLE_ONE };
        /// Said.
        typedef struct CrumpleThing { int size; } CrumpleThing;
        void crumple_run(void);""")
    assert uncommented_c(header) == ["CRUMPLE_ONE", "CrumpleThing::size", "crumple_run"]
