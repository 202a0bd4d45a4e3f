# SPDX-License-Identifier: MIT
"""The package's modules: which go where, and what each imports."""

from __future__ import annotations

import ast
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "auc_lite"
VERSION = re.findall(r'__version__ = "(.*)"', (PACKAGE / "__init__.py").read_text("utf-8"))[0]
DESKTOP_ONLY = [
    PACKAGE / name
    for name in (
        "_platform/desktop.py",
        "_collect/counting.py",
        "_collect/holding.py",
        "_collect/sketch_running.py",
        "_collect/sketch_bulk.py",
        "_collect/pooling.py",
    )
]


def for_board(source: str) -> str:
    """The source with each block that only a desktop runs emptied. Line numbers stay the same."""
    desktop_block = r"(?m)^( *)if TYPE_CHECKING or (?:not BOARD|HOLDS_SAMPLES):\n((?:\n|\1 .*\n)+)"
    return re.sub(
        desktop_block,
        lambda found: (
            f"{found[1]}if TYPE_CHECKING:\n{found[1]}    pass" + "\n" * found[2].count("\n")
        ),
        source,
    )


def public_names() -> list[str]:
    return re.findall(r"import \w+ as (\w+)", (PACKAGE / "__init__.pyi").read_text("utf-8"))


def library_modules() -> list[Path]:
    """Everything but the command and the pictures."""
    paths = sorted(PACKAGE.rglob("*.py"))
    return [
        p for p in paths if not {"_cli", "plot", "__main__.py"} & set(p.relative_to(ROOT).parts)
    ]


def board_modules() -> list[Path]:
    """What a board installs. MicroPython needs no `__init__.py` that holds only a docstring."""
    paths = [path for path in library_modules() if path not in DESKTOP_ONLY]
    return [path for path in paths if len(ast.parse(path.read_text("utf-8")).body) > 1]


def imports_of(path: Path) -> list[Path]:
    """The package's modules that this one imports: at the top, in a function or only for types."""
    found = []
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                choices = base / f"{alias.name}.py", base / alias.name / "__init__.py"
                choices += base / "__init__.py", base.with_suffix(".py")
                found.append(next(choice for choice in choices if choice.exists()))
    return list(dict.fromkeys(found))
