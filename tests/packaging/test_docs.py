# SPDX-License-Identifier: MIT
"""Every example in the manual and the docstrings."""

import doctest
import importlib
import re
import shutil
import sys

import pytest
from environments import ROOT
from modules import library_modules
from running import run

import auc_lite

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for name in ("auc_lite", "docs", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "LICENSE", tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, clone):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_shell_examples(page, clone):
    names = f'python() {{ "{sys.executable}" "$@"; }}; auc-lite() {{ python -m auc_lite "$@"; }}; '
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, want = example.split("\n", 1)
        got = run("bash", "-c", names + command).stdout
        assert doctest.OutputChecker().check_output(want, got, FLAGS), got


def test_docstrings():
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in library_modules()]
    modules = [importlib.import_module(name.replace(".__init__", "")) for name in names]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 15
    assert not any(result.failed for result in results)


def test_links_lead_somewhere_and_every_name_is_described():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            file = page.parent / target if target else page
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8"))
            anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert not anchor or anchor in anchors, (page.name, target, anchor)
    api = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in auc_lite.__all__ if f"`{name}" not in api] == []
