# SPDX-License-Identifier: MIT
"""Running `score` and `merge` in this process, in a folder of their own."""

import gc
import json
import shlex

import pytest

from auc_lite._cli.main import main


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Run a command line, after writing each keyword argument to a file of that name.

    It returns what was printed, parsed under --json, or the error if the status is 2.
    """
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, **files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        try:
            got = main(shlex.split(line))
        except SystemExit as stop:
            got = stop.code
        finally:
            gc.enable()
        printed = capsys.readouterr()
        run.errors = printed.err
        assert got == status, printed.err
        if status == 2:
            return printed.err
        return json.loads(printed.out) if "--json" in line else printed.out

    return run


@pytest.fixture
def score(command):
    """Score `text` with some options, and return the JSON report."""
    return lambda text, options="", **more: command(f"score a {options} --json", a=text, **more)


@pytest.fixture
def refusal(command):
    """Score `text` with some options, and return the error."""
    return lambda text, options="", **more: command(f"score a {options}", 2, a=text, **more)
