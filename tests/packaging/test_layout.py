# SPDX-License-Identifier: MIT
"""The rules of the package's layout, which docs/contributing.md explains."""

import ast

import graphlib
from modules import PACKAGE, imports_of

MODULES = sorted(PACKAGE.rglob("*.py"))
LAYERS = """_platform _names.py __init__.py _input _tally _collect _metrics _sklearn _monitor _state
plot _cli __main__.py""".split()


def layer(path):
    return LAYERS.index(path.relative_to(PACKAGE).parts[0])


def nodes(kind):
    trees = {path: ast.parse(path.read_text("utf-8")) for path in MODULES}
    return [
        (path, n) for path, tree in trees.items() for n in ast.walk(tree) if isinstance(n, kind)
    ]


def test_no_import_points_upwards():
    assert [(a, b) for a in MODULES for b in imports_of(a) if layer(b) > layer(a)] == []


def test_there_is_no_import_circle():
    imports = {path: set(imports_of(path)) - {path} for path in MODULES}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(MODULES)


def test_private_fields_stay_in_the_file_of_their_class():
    own = {(path, n.attr) for path, n in nodes(ast.Attribute) if ast.unparse(n.value) == "self"}
    own |= {(path, n.name) for path, n in nodes(ast.FunctionDef)}
    reaches = [
        (path.name, ast.unparse(n))
        for path, n in nodes(ast.Attribute)
        if n.attr[0] == "_" and n.attr[-1] != "_" and (path, n.attr) not in own
        if ast.unparse(n.value) not in ("Collector", "super()", "os", "sys")
    ]
    assert reaches == []


def test_only_the_platform_folder_asks_which_interpreter_runs():
    asking = {path.parent.name for path, n in nodes(ast.Name) if n.id == "BOARD"}
    assert asking == {"_platform"}
    asking = {path.parent.name for path, n in nodes(ast.Attribute) if n.attr == "implementation"}
    assert asking == {"_platform"}
