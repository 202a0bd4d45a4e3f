# SPDX-License-Identifier: MIT
"""The programs in docs/examples, on the real packages."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
import streams
from environments import HOME, ROOT
from running import run

EXAMPLES = ROOT / "docs" / "examples"
PEERS = HOME / "peers" / "bin" / "python"


@pytest.mark.parametrize(
    ("name", "python"),
    [
        ("processes", sys.executable),
        ("sklearn_displays", PEERS),
        pytest.param("spark", HOME / "spark" / "bin" / "python", marks=pytest.mark.spark),
    ],
)
def test_recipes_that_print_a_known_auc(name, python, monkeypatch, tmp_path):
    monkeypatch.setenv("PYSPARK_PYTHON", str(python))
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    auc, count = run(python, EXAMPLES / f"{name}.py", path=[ROOT], cwd=tmp_path).stdout.split()
    assert (float(auc), int(count)) == (pytest.approx(0.875, abs=0.003), 200000)


def test_the_river_metric_agrees_with_rivers_own():
    ours, theirs = map(float, run(PEERS, EXAMPLES / "river_metric.py", path=[ROOT]).stdout.split())
    assert 0.9 < ours == pytest.approx(theirs, abs=1e-3)


def serve(folder, requests):
    """Start the service, make each list of requests from 4 threads, and return its metrics."""
    command, env = [PEERS, EXAMPLES / "service.py", "0"], {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE) as service:
        try:
            port = int(service.stdout.readline().split()[-1])

            def get(path):
                connection = HTTPConnection("127.0.0.1", port, timeout=30)
                connection.request("GET", path)
                with connection.getresponse() as response:
                    assert response.status == 200
                    return response.read().decode()

            with ThreadPoolExecutor(4) as pool:
                for paths in requests:
                    list(pool.map(get, paths))
            lines = [line.split() for line in get("/metrics").splitlines() if line[0] != "#"]
        finally:
            service.terminate()
    return {name: float(value) for name, value in lines}


def test_the_service_counts_each_label_once_across_workers_and_a_restart(tmp_path):
    rows = streams.samples("probabilities", 200, 0.3)
    labels = [f"/label?id={i}&y={y}" for i, (y, _) in enumerate(rows)]
    serve(tmp_path, [[f"/predict?id={i}&x={s}" for i, (_, s) in enumerate(rows)], labels[:80]])
    found = serve(tmp_path, [labels[75:]])
    assert found["model_positives"] == sum(y for y, _ in rows) == 200 - found["model_negatives"]
    assert found["model_auc_low"] <= streams.exact_auc(rows) <= found["model_auc_high"]
    assert (found["model_labels_missed_total"], found["model_alarm"]) == (5, 0)
