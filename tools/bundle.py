# SPDX-License-Identifier: MIT
"""Write the library as one readable file, or the whole package as one runnable archive.

python tools/bundle.py auc_lite.py
python tools/bundle.py auc.py --only BucketAUC,confidence_interval
python tools/bundle.py auc-lite.pyz --pyz
"""

from __future__ import annotations

import argparse
import ast
import re
import sys
import textwrap
import zipfile
from pathlib import Path
from typing import Iterator

from modules import (
    DESKTOP_ONLY,
    PACKAGE,
    ROOT,
    VERSION,
    for_board,
    imports_of,
    library_modules,
    public_names,
)

PREAMBLE = ("const", "TYPE_CHECKING", "__all__")  # These are written once, at the top.
# Methods that serve other parts of the library. They stay only if one of those parts does.
ON_DEMAND = {
    *("to_state", "from_state", "saved_values", "with_sketch"),
    *("from_samples", "range_rows", "sketches", "pairs_and_counts"),
}
OWN_NAMES = '''def import_name(_: str, name: str) -> object:
    """Saved state finds its class here."""
    if name not in __all__:
        raise ValueError("this copy was bundled without " + name)
    return globals()[name]
'''


class Piece:
    """A statement with the comments above it. An `if` or a class is made of smaller pieces."""

    def __init__(self, node: ast.stmt, lines: list[str], start: int, is_member: bool = False):
        self.node, self.is_member = node, is_member
        self.text = "".join(lines[start : node.end_lineno])
        self.blocks: list[tuple[str, list[Piece]]] = []  # Each heading, and the pieces under it.
        heading: list[ast.AST] = [node]
        if isinstance(node, (ast.If, ast.ClassDef)):
            is_class = isinstance(node, ast.ClassDef)
            heading = node.bases if is_class else [node.test]
            for block in filter(None, (node.body, getattr(node, "orelse", []))):
                body = next(i + 1 for i in range(start, block[0].lineno) if _opens_block(lines[i]))
                self.blocks.append(("".join(lines[start:body]), []))
                for inner in block:
                    self.blocks[-1][1].append(Piece(inner, lines, body, is_class or is_member))
                    body = start = inner.end_lineno
        self.uses = {name for part in heading for name in _names_in(part)}
        self.defines = set() if isinstance(node, ast.If) else _names_bound(node)

    def wanted(self, needed: set[str]) -> bool:
        if self.is_member:
            return not self.defines & ON_DEMAND or "." + self.node.name in needed
        if isinstance(self.node, ast.If):
            return any(piece.wanted(needed) for _, pieces in self.blocks for piece in pieces)
        return bool(self.defines & needed) or not self.defines and isinstance(self.node, ast.Try)

    def walk(self, needed: set[str]) -> Iterator[Piece]:
        if self.wanted(needed):
            yield self
            for _, pieces in self.blocks:
                for piece in pieces:
                    yield from piece.walk(needed)

    def render(self, needed: set[str]) -> str:
        if not self.wanted(needed):
            return ""
        if isinstance(self.node, ast.ImportFrom) and not self.is_member:
            names = ", ".join(alias.name for alias in self.node.names if alias.name in needed)
            return re.sub(r"(?s)import .*", f"import {names}\n", self.text)
        bodies = ["".join(piece.render(needed) for piece in block) for _, block in self.blocks]
        parts = [
            heading + (body or " " * self.node.col_offset + "    pass\n")
            for (heading, _), body in zip(self.blocks, bodies)
        ]
        is_empty_guard = self.is_member and isinstance(self.node, ast.If) and not any(bodies)
        return "" if is_empty_guard else "".join(parts[: 1 + any(bodies[1:])]) or self.text


def _opens_block(line: str) -> bool:
    return bool(re.match(r"\s*(if|else|class)\b.*:(\s*#.*)?$", line))


def _names_in(node: ast.AST) -> set[str]:
    """The global names that a statement reads, and its attributes with a dot in front."""
    names = set()
    for inner in ast.walk(node):
        if isinstance(inner, ast.Name):
            names.add(inner.id)
        elif isinstance(inner, ast.Attribute) or isinstance(getattr(inner, "value", 0), str):
            names.add("." + getattr(inner, "attr", str(inner.value)))
        for hint in (getattr(inner, "annotation", None), getattr(inner, "returns", None)):
            names.update(re.findall(r"\w+", ast.dump(hint)) if hint else ())
    if isinstance(node, ast.FunctionDef):
        names -= {inner.arg for inner in ast.walk(node) if isinstance(inner, ast.arg)}
        names -= _stored(node)
    return names


def _stored(node: ast.AST) -> set[str]:
    names = [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _names_bound(node: ast.stmt) -> set[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return {node.name}
    aliases = [inner for inner in ast.walk(node) if isinstance(inner, ast.alias)]
    return {alias.name for alias in aliases} or _stored(node)


def _without_own_imports(source: str) -> str:
    """Take out what one file has no use for: the package's own imports, and each preamble."""
    lines = source.splitlines(True) + [""]

    def strip(node: ast.AST) -> bool:
        gone = [strip(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.stmt)]
        is_import = isinstance(node, ast.ImportFrom) and (node.level or node.module == "typing")
        is_preamble = isinstance(node, ast.Assign) and _stored(node) & set(PREAMBLE)
        if not (is_import or is_preamble or (isinstance(node, ast.If) and all(gone))):
            return False
        aliases = [alias for alias in getattr(node, "names", ()) if alias.asname]
        end = node.end_lineno + (lines[node.end_lineno] == "\n" and node.col_offset and not aliases)
        lines[node.lineno - 1 : end] = [""] * (end - node.lineno + 1)
        for alias in aliases:
            lines[node.lineno - 1] += f"{' ' * node.col_offset}{alias.asname} = {alias.name}\n"
        return not aliases

    strip(ast.parse(source))
    return "".join(lines)


def _in_import_order(paths: list[Path]) -> list[Path]:
    ordered = [PACKAGE / "_platform" / "__init__.py", PACKAGE / "_platform" / "desktop.py"]

    def visit(path: Path) -> None:
        if path not in ordered:
            for other in imports_of(path):
                visit(other)
            ordered.append(path)

    for path in paths:
        visit(path)
    return ordered


def _module(path: Path, is_for_board: bool) -> tuple[str, list[Piece]]:
    """What a module is about, and its pieces."""
    source = re.sub(r"def import_name.*\n(    .*\n)*", OWN_NAMES, path.read_text("utf-8"))
    docstring = ast.parse(source).body[0]
    code = _without_own_imports("".join(source.splitlines(True)[docstring.end_lineno :]))
    if path in DESKTOP_ONLY:
        code = "if TYPE_CHECKING or not BOARD:\n" + textwrap.indent(code, "    ")
    code = for_board(code) if is_for_board else code
    lines, nodes = code.splitlines(True), ast.parse(code).body
    starts = [0] + [node.end_lineno for node in nodes]
    return docstring.value.value, [Piece(node, lines, at) for node, at in zip(nodes, starts)]


def bundle(only: list[str] | None = None, is_for_board: bool = False) -> str:
    """The library as one file. `is_for_board` leaves out the code that only a desktop runs."""
    for name in set(only or ()) - set(public_names()):
        raise ValueError(f"{name!r} is not one of {', '.join(public_names())}")
    names = [name for name in public_names() if not only or name in only]
    if {"load", "from_bytes"} & set(names) and not re.search("AUC|Monitor|Pending", str(names)):
        raise ValueError("name the classes to open too, as in --only BucketAUC,save,load")
    paths = [path for path in library_modules() if path != PACKAGE / "__init__.py"]
    modules = [_module(path, is_for_board) for path in _in_import_order(paths)]
    needed, size = {*names, *[".from_samples"] * ("Tally" in names)}, 0
    while len(needed) > size:
        size = len(needed)
        kept = [found for _, pieces in modules for piece in pieces for found in piece.walk(needed)]
        needed.update(*(piece.uses for piece in kept))
    names += ["StateError"] * ("StateError" in needed and "StateError" not in names)
    body, defined = [], set()
    for about, pieces in modules:
        imports = [
            piece for piece in pieces if isinstance(piece.node, (ast.Import, ast.ImportFrom))
        ]
        code = [piece for piece in pieces if piece not in imports and piece.wanted(needed)]
        twice = defined & {name for piece in code for name in piece.defines}
        if twice:
            raise ValueError(f"two modules define {twice}")
        kept = [found.node for piece in code for found in piece.walk(needed)]
        if not all(isinstance(node, (ast.If, ast.Import, ast.ImportFrom)) for node in kept):
            text = "".join(piece.render(needed - defined) for piece in imports)
            text += "".join(piece.render(needed) for piece in code)
            body.append(_comment("-" * 98 + "\n" + about.strip()) + "\n" + text.strip("\n"))
            defined.update(*(piece.defines for piece in imports + code))
    sources = "".join(path.read_text("utf-8") for path in paths)
    typing = set(", ".join(re.findall(r"from typing import (.*)", sources)).split(", ")) & needed
    top = [
        "# SPDX-License-Identifier: MIT",
        _comment((ROOT / "LICENSE").read_text("utf-8")),
        f'"""auc_lite {VERSION} in one file, for CPython 3.7+ and MicroPython 1.19+."""\n',
        f'__version__ = "{VERSION}"',
        textwrap.fill(f"__all__ = {names}".replace("'", '"'), 100, subsequent_indent="    "),
        "\nconst = int  # MicroPython's compiler drops the blocks that are only for type checkers.",
        "TYPE_CHECKING = const(0)",
        "if TYPE_CHECKING:\n    from typing import " + ", ".join(sorted(typing) or ["Any"]),
    ]
    return re.sub(r"\n{4,}", "\n\n\n", "\n\n\n".join(["\n".join(top), *body])) + "\n"


def _comment(text: str) -> str:
    return "".join(("# " + line).rstrip() + "\n" for line in text.splitlines())


def write_archive(out: Path) -> None:
    with open(out, "wb") as file:
        file.write(b"#!/usr/bin/env python3\n")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("__main__.py", "import auc_lite.__main__\n")
            for path in [ROOT / "LICENSE", *sorted(PACKAGE.rglob("*.py"))]:
                archive.writestr(path.relative_to(ROOT).as_posix(), path.read_bytes())
    out.chmod(0o755)


def name_list(text: str) -> list[str]:
    return re.split(r"\s*,\s*", text.strip())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path, metavar="OUT")
    choice = parser.add_mutually_exclusive_group().add_argument
    choice("--only", type=name_list, metavar="NAME,...", help="keep only what these names need")
    choice("--pyz", action="store_true", help="write an archive, with the command")
    options = parser.parse_args()
    try:
        if PACKAGE in options.out.resolve().parents:
            raise ValueError("write the bundle outside the package that it is made from")
        if options.pyz:
            write_archive(options.out)
        elif sys.version_info < (3, 8):
            raise ValueError("making the one file needs Python 3.8 or later; it then runs on 3.7")
        else:
            options.out.write_text(bundle(options.only), "utf-8")
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
