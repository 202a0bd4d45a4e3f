# SPDX-License-Identifier: MIT
"""A threaded web service in several worker processes, watched through Prometheus.

    python service.py 8000          # needs prometheus_client, on Linux or macOS
    curl '127.0.0.1:8000/predict?id=7&x=0.8'
    curl '127.0.0.1:8000/label?id=7&y=1'
    curl 127.0.0.1:8000/metrics

A label may reach another worker than its score did, and the alarm needs one stream. So a single
process owns the monitor and the workers call it. It answers each caller in a thread of its own,
which needs no lock here because auc_lite's objects have theirs.
"""

import multiprocessing
import signal
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing.managers import BaseManager
from typing import Dict, Iterator
from urllib.parse import parse_qsl, urlsplit

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from auc_lite import DriftMonitor, PendingScores, RollingAUC, load, save

STATE = "service.auc"
WORKERS = 3


class Quality:
    def __init__(self) -> None:
        try:
            self.day, self.monitor, self.pending = load(STATE)
        except FileNotFoundError:
            self.day, self.monitor = RollingAUC(), DriftMonitor()
            self.pending = PendingScores(100_000)

    def scored(self, key: str, score: float) -> None:
        self.pending.add(key, (score, time.time()))

    def labelled(self, key: str, label: int) -> None:
        held = self.pending.pop(key)
        if held is not None:  # Otherwise `pending.missed` has counted the label.
            self.day.update(label, *held)
            self.monitor.update(label, *held)

    def figures(self) -> Dict[str, float]:
        self.day.advance(time.time())
        day = self.day.tally()  # One snapshot, so that the figures agree with each other.
        return {
            "auc": day.auc(),
            "auc_low": day.bounds()[0],
            "auc_high": day.bounds()[1],
            "positives": day.positives,
            "negatives": day.negatives,
            "alarm": self.monitor.alarm,
            "alarms_total": self.monitor.alarms,
            "scores_dropped_total": self.pending.dropped,
            "labels_missed_total": self.pending.missed,
        }

    def save(self) -> None:
        save((self.day, self.monitor, self.pending), STATE)


class Owner(BaseManager):
    pass


Owner.register("Quality", Quality)


class Handler(BaseHTTPRequestHandler):
    quality: Quality

    def collect(self) -> Iterator[Metric]:
        for name, value in self.quality.figures().items():
            family = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
            yield family("model_" + name, name.replace("_", " "), value=value)

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        query, body = dict(parse_qsl(url.query)), b""
        try:
            if url.path == "/predict":
                score = float(query["x"])  # Call your model here.
                self.quality.scored(query["id"], score)
                body = b"%r\n" % score
            elif url.path == "/label":
                self.quality.labelled(query["id"], ("0", "1").index(query["y"]))
            else:
                registry = CollectorRegistry()
                registry.register(self)
                body = generate_latest(registry)
        except (KeyError, ValueError):
            return self.send_error(400)
        self.send_response(200)
        self.send_header("Content-Type", CONTENT_TYPE_LATEST)
        self.end_headers()
        self.wfile.write(body)
        return None

    def log_message(self, *_: object) -> None:
        pass


def main() -> None:
    context = multiprocessing.get_context("fork")  # The workers inherit the socket.
    owner = Owner(ctx=context)
    owner.start(signal.signal, (signal.SIGINT, signal.SIG_IGN))  # It must outlast Ctrl-C to save.
    Handler.quality = owner.Quality()
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
    for _ in range(WORKERS):
        context.Process(target=server.serve_forever, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    print("listening on port", server.server_port, flush=True)
    try:
        while True:
            time.sleep(60)
            Handler.quality.save()
    finally:
        Handler.quality.save()


if __name__ == "__main__":
    main()
