# SPDX-License-Identifier: MIT
from pathlib import Path

from environments import HOME, ROOT
from running import run


def test_columns_from_numpy_pandas_polars_and_arrow():
    file = Path(__file__).with_name("other_libraries.py")
    printed = run(
        HOME / "peers" / "bin" / "python", "-m", "pytest", "--noconftest", file, cwd=ROOT
    ).stdout
    assert " passed" in printed
