# SPDX-License-Identifier: MIT
"""The portable tests on every interpreter, and what only MicroPython can show."""

import functools
import http.server
import json
import re
import threading

import pytest
from environments import INTERPRETERS, ROOT
from make_port import port_files
from modules import board_modules
from running import OWN_BOARD, PORTABLE, command_for, run

import auc_lite

WASM = pytest.param("wasm", marks=pytest.mark.wasm)
NEWEST = "micropython-1.29"
BOARD = ROOT / "tests" / "board"
RUNNER = ROOT / "port" / "run_tests.py"


@pytest.mark.parametrize("form", ["source", "bundle"])
@pytest.mark.parametrize("name", [*INTERPRETERS, WASM, *OWN_BOARD])
def test_portable_tests(name, form, forms):
    count = sum(path.read_text("utf-8").count("\ndef test_") for path in PORTABLE.glob("test_*.py"))
    printed = run(*command_for(name), RUNNER, path=[forms[form]], cwd=PORTABLE).stdout
    assert printed.splitlines()[-1] == f"{count} passed, 0 failed"


@pytest.mark.parametrize("name", ["micropython-1.19", NEWEST, WASM, *OWN_BOARD])
def test_portable_tests_from_mpy(name, forms):
    test_portable_tests(name, "mpy", forms)


@pytest.mark.parametrize("name", INTERPRETERS)
def test_a_state_opens_unchanged_on_every_interpreter(name):
    from examples import KINDS, example

    states = [auc_lite.to_bytes(example(kind)) for kind in KINDS]
    program = "import auc_lite as a\n"
    program += f"for x in {states}: print(a.to_bytes(a.from_bytes(x)) == x)"
    assert run(*command_for(name), "-c", program, path=[ROOT]).stdout == "True\n" * len(states)


def test_the_runner_reports_a_failure(tmp_path):
    (tmp_path / "test_a.py").write_text("def test_a(): assert 0\ndef test_b(): assert 1\n")
    printed = run(*command_for(NEWEST), RUNNER, cwd=tmp_path, status=1).stdout
    assert printed.endswith("1 passed, 1 failed\n")


@pytest.mark.parametrize("name", [WASM, *OWN_BOARD])
@pytest.mark.parametrize(
    ("arguments", "state"),
    [
        ("BucketAUC 100000", 12 * 1024),
        ("BucketAUC 100000 64", 3.5 * 1024),
        ("GridAUC 100000 0 1", 8 * 256 + 256),
        ("WindowAUC 10000", 32 * 1000 + 256),
        ("RollingAUC 100000 32", 32 * 1024),
        ("DriftMonitor 10000", 8 * 1024),
    ],
)
def test_sizes_on_32_bits(name, arguments, state, forms):
    kind = arguments.split()[0]
    done = run(
        *command_for(name), BOARD / "sizes.py", *arguments.split(), path=[forms["mpy"]], cwd=BOARD
    )
    sizes = json.loads(done.stdout)
    assert state / 40 < sizes["state"] <= state
    if kind in ("BucketAUC", "GridAUC", "WindowAUC"):
        assert 3000 < sizes["import"] <= 8 * 1024
        assert sizes["allocated"] <= (32 if kind == "GridAUC" else 0)


@pytest.mark.parametrize("name", [NEWEST, *OWN_BOARD])
def test_out_of_memory_loses_nothing(name, forms):
    command = *command_for(name), "-X", "heapsize=250k", BOARD / "out_of_memory.py"
    assert run(*command, path=[forms["mpy"], PORTABLE]).stdout == "nothing lost\n"


def test_power_cuts_lose_nothing():
    printed = run(*command_for(NEWEST), BOARD / "power_cuts.py", path=[ROOT, PORTABLE]).stdout
    assert int(printed.split()[0]) > 50


@pytest.mark.parametrize("name", ["micropython-1.19", NEWEST, *OWN_BOARD])
def test_the_monitor_example_sleeps_and_resumes(name, tmp_path):
    wakes = [
        run(*command_for(name), ROOT / "port" / "monitor.py", path=[ROOT], cwd=tmp_path).stdout
        for _ in range(9)
    ]
    assert ["ALARM" in printed for printed in wakes] == [i == 6 for i in range(9)]
    assert wakes[-1].startswith("2680 samples")
    assert auc_lite.load(tmp_path / "monitor.auc").alarm


def test_the_port_lists_every_portable_module():
    for name, text in port_files().items():
        assert (ROOT / "port" / name).read_text() == text, "run tools/make_port.py"


def test_mip_install_and_then_the_example(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=ROOT)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/port/package.json"
        try:
            run(*command_for(NEWEST), "-m", "mip", "install", "--target", tmp_path, url)
        finally:
            server.shutdown()
    assert len(list(tmp_path.rglob("*.py"))) == len(board_modules())
    printed = run(*command_for(NEWEST), ROOT / "port" / "example.py", path=[tmp_path]).stdout
    auc, low, high = map(float, re.findall(r"\d\.\d+", printed))
    assert low < auc < high and abs(auc - 0.875) < 0.02
