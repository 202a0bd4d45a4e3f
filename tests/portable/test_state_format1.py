# SPDX-License-Identifier: MIT
"""State saved in format 1 still opens."""

from examples import KINDS, fixture, go_on
from support import SINGLE, brute_auc, contains, near, stream

from auc_lite import from_bytes, to_bytes


def rows():
    return [(y, s if i % 7 else 1) for i, (y, s) in enumerate(stream(300))]


def test_collectors():
    overall, latest = brute_auc(rows()), brute_auc(rows()[-50:])
    for name in ("bucket", "grid"):
        contains(fixture(name).bounds(), overall)
        assert fixture(name).positives == sum(y for y, _ in stream(300))
    near(fixture("window").get(), latest)
    weight = sum(y * (i % 5) / 4 for i, (y, _) in enumerate(stream(300)))
    assert (fixture("weighted").positives, fixture("weighted").pos_label) == (weight, 1)


def test_monitors():
    kept = brute_auc([row for i, row in enumerate(stream(300)) if i - 50 * row[0] >= 160])
    contains(fixture("rolling").bounds(), kept)
    assert [period.start for period in fixture("rolling").history()] == [160, 200, 240, 280]
    assert (fixture("drift").samples, fixture("drift").min_drop) == (300, 0.125)
    assert fixture("drift").learning
    assert fixture("pending").dropped == 294 and "é298" in fixture("pending")


def test_periods_that_a_jump_had_hidden_come_back():
    # Saved after samples at 1000, 1001 and 1015 seconds, and then a positive at 5000.
    rolling = fixture("rolling_jumped")
    assert [period.start for period in rolling.history()] == [5000]
    rolling.update_many([0] * 100, [0.25] * 100, [1016] * 99 + [1017])
    assert (rolling.negatives, rolling.positives, rolling.dropped) == (102, 1, 1)


def test_an_opened_state_saves_in_the_new_format_and_goes_on():
    for name in KINDS:
        old = fixture(name)
        new = from_bytes(to_bytes(old))
        assert repr(go_on(name, new, 300, 400)) == repr(go_on(name, old, 300, 400)), name


def test_doubles_keep_true_bounds_in_any_precision():
    # Saved from 1 + score / 2**30 for even rows and 1e300 * score for odd ones, 200 rows in all.
    want = brute_auc([(y, s + 2 * (i % 2)) for i, (y, s) in enumerate(stream(200))])
    for name in ("doubles16", "doubles256"):
        sketch = fixture(name)
        contains(sketch.bounds(), want)
        assert len(sketch.tally()) <= 3 or not SINGLE
        sketch.update_many([0, 1], [0.5, 0.5], [10**6, 0])
        assert sketch.bounds()[0] > 0.999
        assert from_bytes(to_bytes(sketch)).bounds() == sketch.bounds()
