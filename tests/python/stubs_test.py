import ast
import os
import re

import stubs

from crumple import _core


def test_the_stub_of_the_commands_is_up_to_date(source):
    file = source / "bindings/python/crumple/_commands.pyi"
    if os.environ.get("CRUMPLE_UPDATE_DOCS"):
        file.write_text(stubs.commands(), encoding="utf-8")
    assert file.read_text(encoding="utf-8") == stubs.commands(), "run CRUMPLE_UPDATE_DOCS=1 ./dev test -R Reference"


def test_the_stub_of_the_module_has_its_functions_and_their_parameters(source):
    stub = ast.parse((source / "bindings/python/crumple/_core.pyi").read_text())
    declared = {
        node.name: [parameter.arg for parameter in node.args.args if parameter.arg != "self"]
        for node in ast.walk(stub)
        if isinstance(node, ast.FunctionDef) and node.name != "__buffer__"
    }
    bound = {
        name: re.findall(r"(\w+): ", function.__nb_signature__[0][0])
        for name, function in (vars(_core) | vars(_core.World)).items()
        if hasattr(function, "__nb_signature__")
    }
    assert declared == bound
