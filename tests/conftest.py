# SPDX-License-Identifier: MIT
from pathlib import Path

import pytest
from build_mpy import build
from bundle import bundle
from environments import ROOT
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(item.path).parent.name == "portable":
            item.add_marker(pytest.mark.filterwarnings("ignore:only one class"))


@pytest.fixture(scope="session")
def forms(tmp_path_factory):
    """For each form that the package ships in, a folder to import it from."""
    folders = {name: tmp_path_factory.mktemp(name) for name in ("mpy", "bundle")}
    build(folders["mpy"])
    (folders["bundle"] / "auc_lite.py").write_text(bundle(), "utf-8")
    return {"source": ROOT, **folders}
