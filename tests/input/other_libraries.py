# SPDX-License-Identifier: MIT
"""Columns from the real numpy, pandas, Polars and Arrow. test_other_libraries.py runs this file."""

from array import array

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics
from test_input import every_function, every_update, numbers_in

import auc_lite as lib

pytestmark = pytest.mark.filterwarnings("ignore:Warning. converting a masked")
LABELS = [0, 0, 1, 1, 0, 1, 1, 0]
SCORES = [0.125, 0.5, 0.375, 0.75, 0.25, 0.5, 1.0, 0.0]
NULLABLE = {
    "arrow": pa.array,
    "arrow chunks": lambda x: pa.chunked_array([pa.array(x)[:3], pa.array(x)[3:]]),
    "arrow scalars": lambda x: list(pa.array(x)),
    "arrow table": lambda x: pa.table({"a": x}),
    "polars": pl.Series,
    "polars frame": lambda x: pl.DataFrame({"a": x}),
    "pandas": lambda x: pd.Series(x, index=range(len(x), 0, -1)),
    "pandas frame": lambda x: pd.DataFrame({"a": x}),
    "pandas nullable": lambda x: pd.Series(pd.array(x)),
    "pandas array": pd.array,
    "pandas on arrow": lambda x: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(x))),
    "pandas category": lambda x: pd.Series(x, dtype="category"),
    "numpy objects": lambda x: np.array(x, dtype=object),
    "numpy masked": lambda x: np.ma.array([v or x[0] * 0 for v in x], mask=[v is None for v in x]),
}
NUMERIC = {
    "numpy": np.array,
    "numpy column": lambda x: np.array(x)[:, None],
    "numpy float16": lambda x: np.array(x, dtype="f2"),
    "numpy longdouble": lambda x: np.array(x, dtype=np.longdouble),
    "numpy scalars": lambda x: list(np.array(x, dtype="f4")),
    "array": lambda x: array("f", x),
    "memoryview": lambda x: memoryview(array("d", x)),
}


@pytest.mark.parametrize("wrap", [*NULLABLE.values(), *NUMERIC.values()], ids=[*NULLABLE, *NUMERIC])
def test_a_column_gives_what_its_list_gives(wrap):
    weights = [1, 2, 1, 3, 0, 1, 1, 2]
    for function in every_function():
        want = numbers_in(function(LABELS, SCORES, sample_weight=weights))
        assert numbers_in(function(wrap(LABELS), wrap(SCORES), sample_weight=wrap(weights))) == want
    for (got, _, feed_got), (want, _, feed_want) in zip(every_update(), every_update()):
        feed_got(wrap(LABELS), SCORES if isinstance(got, lib.MulticlassAUC) else wrap(SCORES))
        feed_want(LABELS, SCORES)
        assert repr(got) == repr(want)
    rolling = lib.RollingAUC(4, 1)
    rolling.update_many(LABELS, SCORES, wrap(list(range(8))))
    assert (rolling.get(), rolling.positives) == (1, 2)
    assert lib.grouped_auc(LABELS, SCORES, wrap([0] * 4 + [1] * 4)) == 0.875


@pytest.mark.parametrize("wrap", [*NULLABLE.values(), np.array], ids=[*NULLABLE, "numpy"])
def test_string_labels(wrap):
    labels, scores = wrap(["ok", "ok", "fault", "fault"]), [0.2, 0.6, 0.4, 0.8]
    for pos_label in ("fault", pa.scalar("fault"), np.str_("fault")):
        assert lib.roc_auc_score(labels, scores, pos_label=pos_label) == 0.75
        assert lib.average_precision_score(labels, scores, pos_label=pos_label) == pytest.approx(
            5 / 6
        )
        for collector in (lib.BucketAUC(pos_label=pos_label), lib.WindowAUC(pos_label=pos_label)):
            collector.update_many(labels, scores)
            assert lib.from_bytes(lib.to_bytes(collector)).get() == 0.75


@pytest.mark.parametrize("wrap", NULLABLE.values(), ids=NULLABLE)
def test_nulls_are_refused(wrap):
    calls = [*every_function(), *(many for _, _, many in list(every_update())[:-1])]
    for call in calls:
        for columns in (wrap([*LABELS, None]), [*SCORES, 1]), ([*LABELS, 1], wrap([*SCORES, None])):
            with pytest.raises((TypeError, ValueError), match="row 8"):
                call(*columns)
    with pytest.raises(ValueError, match="row 2"):
        lib.BucketAUC(pos_label="a").update_many(wrap(["a", "b", None]), [1, 2, 3])
    with pytest.raises(ValueError, match="row 1"):
        lib.grouped_auc([0, 1], [0, 1], wrap(["a", None]))


def test_single_values_that_are_refused():
    bad = [pd.NA, pd.NaT, pa.scalar(None), np.ma.masked, np.array([0, 1]), np.nan]
    for obj, update, update_many in every_update():
        update_many([0, 1], [0.25, 0.5])
        before = lib.to_bytes(obj)
        for sample in [(x, 0.5) for x in bad] + [
            (1, x) for x in [*bad, np.datetime64(5, "ns"), 1j]
        ]:
            with pytest.raises((TypeError, ValueError)):
                update(*sample)
        assert lib.to_bytes(obj) == before
        update(np.array([1]), np.array([[0.75]]))
        assert lib.to_bytes(obj) != before


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_frames(frame):
    table = frame({"rises": [1, 3, 2, 4], "falls": [4.0, 3.0, 2.0, 1.0]})
    assert lib.feature_auc([0, 0, 1, 1], table) == [("falls", 0), ("rises", 0.75)]
    many = lib.MulticlassAUC(2)
    many.update_many([0, 0, 1, 1], table)
    assert (many[0].get(), many[1].get()) == (0.25, 0)
    many.update(0, np.array([[9, 0]], dtype="i1"))
    assert many[0].get() == 0.5


@pytest.mark.parametrize(
    "output",
    [
        lambda p: p.astype("f2"),
        lambda p: p.round(2),
        np.log,
        lambda p: (p * 255 - 128).astype("i1"),
        lambda p: pd.DataFrame(p),
        lambda p: pl.DataFrame(p),
        lambda p: list(p.astype("f4")),
        lambda p: [array("f", row) for row in p],
        lambda p: [memoryview(row) for row in p],
        memoryview,
        lambda p: pa.array(p.tolist()),
        lambda p: pl.Series(p.tolist()),
        lambda p: pd.Series(list(p)),
    ],
)
def test_rows_from_real_models(output):
    rng = np.random.default_rng(1)
    labels, rows = rng.integers(4, size=200), output(rng.dirichlet([1] * 4, 200))
    table = np.array(
        rows.to_pylist()
        if isinstance(rows, pa.Array)
        else rows.to_list()
        if hasattr(rows, "to_list")
        else rows
    )
    want = np.mean([metrics.roc_auc_score(labels == k, table[:, k]) for k in range(4)])
    assert lib.roc_auc_score(labels, rows, multi_class="ovr") == pytest.approx(want, abs=1e-12)
    many = lib.MulticlassAUC(np.int64(4), bins=256)
    many.update_many(labels, rows)
    assert many.get() == pytest.approx(want, abs=1e-12)
