# SPDX-License-Identifier: MIT
"""Write the portable package as one readable file, or the whole package as one runnable archive.

python tools/bundle.py auc_lite.py
python tools/bundle.py auc.py --only BucketAUC,confidence_interval
python tools/bundle.py auc-lite.pyz --pyz
"""

from __future__ import annotations

import argparse
import ast
import re
import runpy
import symtable
import sys
import textwrap
import zipfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "auc_lite"
DESKTOP_ONLY = ("__main__", "plot", "_svg")
PREAMBLE = ("const", "TYPE_CHECKING", "__all__")  # Written once, at the top.


class Piece(NamedTuple):
    """A top-level statement, with the comments above it."""

    text: str
    defines: set[str]
    uses: set[str]


def portable_modules() -> list[Path]:
    return [path for path in sorted(PACKAGE.glob("*.py")) if path.stem not in DESKTOP_ONLY]


def _in_import_order(paths: list[Path]) -> list[Path]:
    ordered: list[Path] = []

    def visit(path: Path) -> None:
        if path not in ordered:
            for node in ast.parse(path.read_text("utf-8")).body:
                is_typing = isinstance(node, ast.If) and isinstance(node.test, ast.Name)
                if isinstance(node, (ast.ImportFrom, ast.If)) and not is_typing:
                    for inner in [node, *getattr(node, "body", ())]:
                        if isinstance(inner, ast.ImportFrom) and inner.level:
                            visit(PACKAGE / f"{inner.module}.py")
            ordered.append(path)

    for path in paths:
        visit(path)
    return ordered


def _is_preamble(node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom):
        return bool(node.level) or node.module == "typing"
    return isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") in PREAMBLE


def _without_own_imports(source: str) -> str:
    lines = source.splitlines(True) + [""]

    def strip(node: ast.AST) -> bool:
        """Blank the lines that the bundle has no use for; True if that is all of `node`."""
        gone = [strip(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.stmt)]
        if not (all(gone) if isinstance(node, ast.If) else _is_preamble(node)):
            return False
        aliases = [alias for alias in getattr(node, "names", ()) if alias.asname]
        end = node.end_lineno + (lines[node.end_lineno] == "\n" and node.col_offset and not aliases)
        lines[node.lineno - 1 : end] = [""] * (end - node.lineno + 1)
        for alias in aliases:
            lines[node.lineno - 1] += f"{' ' * node.col_offset}{alias.asname} = {alias.name}\n"
        return not aliases

    strip(ast.parse(source))
    return "".join(lines)


def _globals_used(table: symtable.SymbolTable) -> set[str]:
    top = table.get_name() == "top"
    used = {
        s.get_name() for s in table.get_symbols() if s.is_referenced() and (top or s.is_global())
    }
    return used.union(*map(_globals_used, table.get_children()))


def _pieces(source: str) -> list[Piece]:
    lines = source.splitlines(True)
    pieces, start = [], 0
    for node in ast.parse(source).body:
        text, start = "".join(lines[start : node.end_lineno]).strip("\n"), node.end_lineno
        table = symtable.symtable(text, "piece", "exec")
        defines = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        uses = _globals_used(table)
        for inner in ast.walk(node):
            for hint in (getattr(inner, "annotation", None), getattr(inner, "returns", None)):
                uses.update(re.findall(r"\w+", ast.dump(hint)) if hint else ())
        if isinstance(node, ast.ImportFrom):  # One for each name, so that none is repeated.
            for alias in node.names:
                pieces.append(Piece(f"from {node.module} import {alias.name}", {alias.name}, set()))
        elif defines:
            pieces.append(Piece(text, defines, uses))
    return pieces


def _needed(pieces: list[Piece], names: list[str]) -> set[str]:
    needed, size = set(names), 0
    while len(needed) > size:
        size = len(needed)
        needed.update(*(piece.uses for piece in pieces if piece.defines & needed))
    return needed


def bundle(only: list[str] | None = None) -> str:
    public = runpy.run_path(str(PACKAGE / "_names.py"))["__all__"]
    version = runpy.run_path(str(PACKAGE / "__init__.py"))["__version__"]
    for name in only or ():
        if name not in public:
            raise ValueError(f"{name!r} is not one of {', '.join(public)}")
    paths = [path for path in portable_modules() if path.stem not in ("__init__", "_names")]
    sources = [path.read_text("utf-8") for path in _in_import_order(paths)]
    modules = [_pieces(_without_own_imports(source)) for source in sources]
    needed = _needed([piece for module in modules for piece in module], only or public)
    imports, body, defined = set(), [], set()
    for source, module in zip(sources, modules):
        kept = [piece for piece in module if piece.defines & needed]
        imports.update(piece.text for piece in kept if piece.text.startswith(("import ", "from ")))
        kept = [piece for piece in kept if piece.text not in imports]
        about = textwrap.indent(ast.get_docstring(ast.parse(source)), "# ", bool)
        body += ["# " + "-" * 98 + "\n" + about.replace("# \n", "#\n")] * bool(kept)
        for piece in kept:
            if piece.defines & defined:
                raise ValueError(f"two modules define {piece.defines & defined}")
            defined |= piece.defines if "@overload" not in piece.text else set()
            is_short = not piece.text.startswith(("def ", "class ", "if "))
            joins = is_short and not body[-1].startswith(("def ", "class ", "if "))
            body[-1:] = [body[-1] + "\n" + piece.text] if joins else [body[-1], piece.text]
    typing = {name for s in sources for name in re.findall(r"from typing import (.*)", s)}
    typing = sorted(set(", ".join(typing).split(", ")) & needed)
    names = ", ".join(f'"{name}"' for name in public if name in (only or public))
    top = [
        "# SPDX-License-Identifier: MIT",
        textwrap.indent((ROOT / "LICENSE").read_text("utf-8"), "# ", bool).replace("# \n", "#\n"),
        f'"""auc_lite {version} in one file, for CPython 3.7+ and MicroPython 1.19+."""\n',
        *sorted(imports, key=lambda line: (line[0] == "f", line)),
        f'\n__version__ = "{version}"',
        "__all__ = [",
        textwrap.indent(textwrap.fill(names, 96), "    "),
        "]",
        "\nconst = int  # MicroPython's compiler drops the blocks that are only for type checkers.",
        "TYPE_CHECKING = const(0)",
        "if TYPE_CHECKING:\n    from typing import " + ", ".join(typing or ["Any"]),
    ]
    return "\n\n\n".join(["\n".join(top), *body]) + "\n"


def write_archive(out: Path) -> None:
    with open(out, "wb") as file:
        file.write(b"#!/usr/bin/env python3\n")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("__main__.py", "import auc_lite.__main__\n")
            for path in [ROOT / "LICENSE", *sorted(PACKAGE.rglob("*.py"))]:
                archive.writestr(path.relative_to(ROOT).as_posix(), path.read_bytes())
    out.chmod(0o755)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path, metavar="OUT")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", metavar="NAME,...", help="keep only what these names need")
    choice.add_argument("--pyz", action="store_true", help="write an archive, with the command")
    options = parser.parse_args()
    try:
        if PACKAGE in options.out.resolve().parents:
            raise ValueError("write the bundle outside the package that it is made from")
        if options.pyz:
            write_archive(options.out)
        elif sys.version_info < (3, 8):
            raise ValueError("making the one file needs Python 3.8 or later; it then runs on 3.7")
        else:
            only = None if options.only is None else re.split(r"\s*,\s*", options.only.strip())
            options.out.write_text(bundle(only), "utf-8")
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
