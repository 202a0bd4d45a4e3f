# SPDX-License-Identifier: MIT
"""What the portable tests share. They run under pytest, and on a board under port/run_tests.py."""

SINGLE = float(2**24 + 1) == float(2**24)
TOLERANCE = 2e-6 if SINGLE else 1e-12
INF = float("inf")
NAN = INF - INF
HERE = __file__[: -len("support.py")]


def near(got, want, tolerance=TOLERANCE):
    """Assert that numbers, or nested lists of them, agree. None and NaN both want NaN."""
    if isinstance(want, (list, tuple)):
        assert len(got) == len(want), (got, want)
        for pair in zip(got, want):
            near(pair[0], pair[1], tolerance)
    elif want is None or want != want:
        assert got != got, got
    elif isinstance(want, str):
        assert got == float(want), got
    else:
        assert abs(got - want) <= tolerance * max(1, abs(want)), (got, want)


def refused(kind, words, function, *args, **options):
    try:
        function(*args, **options)
    except kind as error:
        assert words in str(error), str(error)
    else:
        raise AssertionError("accepted %r %r" % (args, options))


def contains(bounds, auc):
    assert bounds[0] - TOLERANCE <= auc <= bounds[1] + TOLERANCE, (bounds, auc)


def brute_auc(rows):
    """The AUC of (label, score) rows, pair by pair."""
    won = pairs = 0
    for label, positive in rows:
        for other, negative in rows if label else ():
            if not other:
                won += (positive > negative) + (positive >= negative)
                pairs += 2
    return won / pairs if pairs else NAN


def stream(count, seed=1, lift=0.5):
    """The same (label, score) rows on every interpreter: uniform, plus `lift` if positive."""
    state = seed
    for _ in range(count):
        state = state * 48271 % 2147483647
        label = int(state % 1000 < 300)
        yield label, (state >> 11) / 1048576 + lift * label


def fed(collector, rows):
    for label, score in rows:
        collector.update(label, score)
    return collector


def sealed(data):
    """`data` with its CRC-32 after it, worked out bit by bit."""
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0xEDB88320 * (crc & 1)
    return data + bytes((crc ^ 0xFFFFFFFF) >> shift & 255 for shift in (0, 8, 16, 24))
