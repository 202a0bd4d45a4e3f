# SPDX-License-Identifier: MIT
from xml.etree import ElementTree

import pytest
import streams

import auc_lite as lib
from auc_lite import plot

PICTURES = [plot.roc, plot.pr, plot.distributions, plot.calibration]


def words(svg):
    assert "nan" not in svg and "inf" not in svg
    return [node.text for node in ElementTree.fromstring(svg._repr_svg_()) if node.text]


@pytest.mark.parametrize("shape", streams.SHAPES)
def test_small_for_many_rows(shape):
    tally = lib.Tally.from_samples(*zip(*streams.samples(shape, 30000, 0.3)))
    for picture in PICTURES:
        assert len(picture(tally)) < 25000
        assert len(words(picture(tally))) >= 10


@pytest.mark.parametrize(
    ("labels", "scores"),
    [([], []), ([1], [0]), ([0, 1], [5, 5]), ([0, 1], [-1.7e308, 1.7e308]), ([0, 1], [0, 5e-324])],
)
def test_odd_samples(labels, scores):
    sketch = lib.BucketAUC()
    sketch.update_many(labels, scores)
    titles = [words(picture(sketch))[0] for picture in PICTURES]
    assert titles == ["ROC curve", "Precision and recall", "Scores by class", "Calibration"]


def test_the_curve_is_where_it_should_be():
    svg = plot.roc({"<a&b>": lib.Tally.from_samples([0, 1], [1, 2])})
    assert 'd="M62.0 302.0h0L62.0 32.0L412.0 32.0"' in svg  # Up the left side, and along the top.
    assert {"<a&b>: AUC 1.0000", "False positive rate", "True positive rate"} <= set(words(svg))


def test_over_time_draws_the_baseline_and_marks_the_worse_periods():
    periods = [("a", 1.0, None), ("b", 0.52, (0.52, 0.6))]
    svg = plot.over_time(periods, baseline=0.75, worse={"b"}, width=400)
    assert {"baseline", "worse"} <= set(words(svg)) and "worse" not in plot.over_time(periods)
    # The axis runs from 0.5 at y = 302 to 1 at y = 32, and period b is at x = 62 + 300.
    assert 'd="M62.0 167.0h0L462.0 167.0"' in svg
    assert f'd="M362.0 291.2h0" fill="none" stroke="{plot.COLOURS[1]}"' in svg


def test_over_time(tmp_path):
    rolling = lib.RollingAUC()
    assert "AUC over time" in words(plot.over_time(rolling))
    rolling.update_many([0, 1, 1, 0], [1, 2, 1, 2], [0, 1, 7200, 7201])
    plot.over_time(rolling).save(tmp_path / "a.svg")
    assert "1970-01-01 02:00" in (tmp_path / "a.svg").read_text()
    assert len(plot.over_time([(str(i), i % 9 / 10, (0, 1)) for i in range(50000)])) < 25000
