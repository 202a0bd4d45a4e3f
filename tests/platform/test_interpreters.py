# SPDX-License-Identifier: MIT
"""The portable tests on every interpreter, and what only MicroPython can show."""

import functools
import http.server
import json
import re
import threading

import pytest
from build_mpy import CORE, build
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
def test_portable_tests(name, form, forms, wrapper=()):
    count = sum(path.read_text("utf-8").count("\ndef test_") for path in PORTABLE.glob("test_*.py"))
    printed = run(*command_for(name), *wrapper, RUNNER, path=[forms[form]], cwd=PORTABLE).stdout
    assert printed.splitlines()[-1] == f"{count} passed, 0 failed"


def test_portable_tests_on_a_small_firmware(forms):
    test_portable_tests(NEWEST, "mpy", forms, [BOARD / "small_firmware.py"])


def test_a_firmware_without_long_integers_gets_one_clear_message():
    program = (
        "import builtins\n"
        "def short(text): raise OverflowError('long int not supported in this build')\n"
        "builtins.int = short\n"
        "import auc_lite"
    )
    done = run(*command_for(NEWEST), "-c", program, path=[ROOT], status=1)
    assert "ImportError: auc_lite needs a firmware with long" in done.stdout + done.stderr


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
        ("GridAUC 2000 0 1", 8 * 256 + 384),
        ("WindowAUC 10000", 32 * 1000 + 256),
        ("RollingAUC 100000 32", 32 * 1024),
        ("MulticlassAUC 10000 32", 8.5 * 1024),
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
        assert 3000 < sizes["import"] <= 13.5 * 1024
        assert sizes["allocated"] <= (32 if kind == "GridAUC" else 0)


@pytest.mark.parametrize("name", [NEWEST, *OWN_BOARD])
def test_out_of_memory_loses_nothing(name, forms):
    command = *command_for(name), "-X", "heapsize=250k", BOARD / "out_of_memory.py"
    assert run(*command, path=[forms["mpy"], PORTABLE]).stdout == "nothing lost\n"


def test_power_cuts_lose_nothing():
    printed = run(*command_for(NEWEST), BOARD / "power_cuts.py", path=[ROOT, PORTABLE]).stdout
    assert int(printed.split()[0]) > 50


@pytest.mark.parametrize("name", ["micropython-1.19", NEWEST, *OWN_BOARD])
def test_the_monitor_example_sleeps_and_resumes(name, tmp_path, forms):
    command = *command_for(name), ROOT / "port" / "monitor.py"
    wakes = [run(*command, path=[forms["mpy"]], cwd=tmp_path).stdout for _ in range(26)]
    alarms = [i for i, printed in enumerate(wakes) if "ALARM" in printed]
    assert len(alarms) == 1 and 20 <= alarms[0] <= 23
    assert wakes[-1].startswith("7780 samples") and "uplink of" in wakes[-1]
    hourly, monitor, *_ = auc_lite.load(tmp_path / "device.auc")
    assert monitor.alarm and (len(hourly.history()), hourly.dropped) == (24, 0)


# The heaps in KB on 32 bits with single precision, and on 64 bits, whose objects are larger.
HEAPS = {
    "saved_and_loaded 30": (48, 84),
    "with_an_interval 30": (64, 104),
    "rolling 30": (88, 140),
    "device 50": (128, 240),
}


@pytest.mark.parametrize("program", HEAPS)
@pytest.mark.parametrize("name", [NEWEST, *OWN_BOARD])
def test_programs_finish_in_a_small_heap(name, program, forms, tmp_path):
    heap = "-X", f"heapsize={HEAPS[program][name == NEWEST]}k"
    command = *command_for(name), *heap, BOARD / "heaps.py", *program.split()
    assert "finished" in run(*command, path=[forms["mpy"], ROOT / "port"], cwd=tmp_path).stdout


def test_the_port_lists_every_portable_module():
    for name, text in port_files().items():
        assert (ROOT / "port" / name).read_text() == text, "run tools/make_port.py"


def mip_install(folder, package, target):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/{package}"
        try:
            run(*command_for(NEWEST), "-m", "mip", "install", "--target", target, url)
        finally:
            server.shutdown()
    printed = run(*command_for(NEWEST), ROOT / "port" / "example.py", path=[target]).stdout
    auc, low, high = map(float, re.findall(r"\d\.\d+", printed))
    assert low < auc < high and abs(auc - 0.875) < 0.02


def test_mip_installs_the_source(tmp_path):
    mip_install(ROOT, "port/package.json", tmp_path)
    assert len(list(tmp_path.rglob("*.py"))) == len(board_modules())


def test_mip_installs_the_core_as_one_small_file(tmp_path):
    build(tmp_path / "out", CORE)
    mip_install(tmp_path / "out", "package.json", tmp_path / "lib")
    (file,) = (tmp_path / "lib").iterdir()
    assert file.stat().st_size < 28 * 1024
    program = (
        "from auc_lite import *\n"
        "window = WindowAUC(4); window.update_many([0, 0, 1, 1], [1, 4, 3, 8])\n"
        f"save((window, load('{PORTABLE}/format1/bucket.auc')), 'state')\n"
        "print(load('state')[0].get(), len(to_bytes(load('state')[1], 99)) <= 99)"
    )
    done = run(*command_for(NEWEST), "-c", program, path=[tmp_path / "lib"], cwd=tmp_path)
    assert done.stdout == "0.75 True\n"
