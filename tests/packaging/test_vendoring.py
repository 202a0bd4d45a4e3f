# SPDX-License-Identifier: MIT
"""Each way of getting the package: installed, copied, bundled and archived."""

import json
import re
import shutil
import sys
import tarfile

import pytest
from bundle import bundle
from environments import ROOT
from modules import PACKAGE
from running import command_for, run

import auc_lite

EXAMPLE = ROOT / "docs" / "examples" / "scores.csv"
CALLER = """
from {module} import BucketAUC, Tally, at_threshold, confidence_interval, roc_auc_score

reveal_type(BucketAUC().merge(BucketAUC()).bounds())
reveal_type(roc_auc_score([0, 1], [0.1, 0.2]))
reveal_type(at_threshold(Tally.from_samples([0], [1.0]), 0.5).recall)
reveal_type(confidence_interval(BucketAUC().tally()))
"""


def scores_the_example(*command, **options):
    from streams import exact_auc

    rows = [line.split(",") for line in EXAMPLE.read_text().splitlines()[1:]]
    printed = run(*command, "score", EXAMPLE, "--json", "--time", "time", **options).stdout
    assert json.loads(printed)["auc"] == exact_auc([(int(r[0]), float(r[1])) for r in rows])


def has_real_types(folder, module, target):
    (folder / "caller.py").write_text(CALLER.format(module=module))
    printed = run(sys.executable, "-m", "mypy", "--strict", target, "caller.py", cwd=folder).stdout
    types = re.findall('Revealed type is "(.*)"', printed.replace("builtins.", ""))
    assert types == ["tuple[float, float]", "float", "float", "tuple[float, float]"]


def copy_package(to):
    shutil.copytree(PACKAGE, to, ignore=shutil.ignore_patterns("__pycache__"))


def test_a_nested_copy_under_another_name(tmp_path):
    copy_package(tmp_path / "app" / "vendor" / "ranks")
    for folder in ("app", "app/vendor"):
        (tmp_path / folder / "__init__.py").touch()
    scores_the_example(*command_for("python-3.7"), "-m", "app.vendor.ranks", cwd=tmp_path)
    program = "from app.vendor.ranks import *; print(from_bytes(to_bytes(BucketAUC())).positives)"
    assert run(sys.executable, "-c", program, cwd=tmp_path).stdout == "0\n"
    program = program.replace("*", "BucketAUC, from_bytes, to_bytes")
    for name in ("micropython-1.19", "micropython-1.29"):
        assert run(*command_for(name), "-c", program, path=[tmp_path]).stdout == "0\n"
    has_real_types(tmp_path, "app.vendor.ranks", "app")


def test_the_bundle_has_types_a_version_and_the_licence(tmp_path):
    run(sys.executable, ROOT / "tools" / "bundle.py", tmp_path / "auc.py")
    text = (tmp_path / "auc.py").read_text()
    assert f'__version__ = "{auc_lite.__version__}"' in text and "Permission is hereby" in text
    has_real_types(tmp_path, "auc", "auc.py")


def test_only_keeps_all_that_a_name_needs(tmp_path):
    sizes = {}
    for name in ("GridAUC", "BucketAUC", "roc_auc_score", "fit_platt", "PendingScores", "save"):
        sizes[name] = (tmp_path / f"only_{name}.py").write_text(bundle([name]))
    run(sys.executable, "-m", "mypy", "--strict", ".", cwd=tmp_path)
    assert "class WindowAUC" not in (tmp_path / "only_GridAUC.py").read_text()
    assert sizes["PendingScores"] < sizes["GridAUC"] < sizes["BucketAUC"] < len(bundle()) / 2
    program = (
        "from only_BucketAUC import *; m = BucketAUC(); m.update_many([0, 1], [1, 2], [.5, 1])"
    )
    printed = run(
        *command_for("micropython-1.29"), "-c", program + "; print(m.get())", path=[tmp_path]
    )
    assert printed.stdout == "1.0\n"
    saving = {}
    exec(bundle(["BucketAUC", "to_bytes", "from_bytes"]), saving)
    assert (
        "WindowAUC" not in saving
        and saving["from_bytes"](auc_lite.to_bytes(auc_lite.BucketAUC(9))).bins == 9
    )
    with pytest.raises(saving["StateError"], match="without WindowAUC"):
        saving["from_bytes"](auc_lite.to_bytes(auc_lite.WindowAUC()))
    for names in (["Bucket"], ["load"]):
        with pytest.raises(ValueError, match="BucketAUC"):
            bundle(names)


@pytest.mark.parametrize("name", ["python-3.7", "python-3.15"])
def test_the_archive_runs_the_command(name, tmp_path):
    run(sys.executable, ROOT / "tools" / "bundle.py", tmp_path / "auc.pyz", "--pyz")
    command = *command_for(name), "-I", "auc.pyz"
    scores_the_example(*command, cwd=tmp_path)
    run(
        *command,
        "score",
        EXAMPLE,
        "--time",
        "time",
        "--html",
        "a.html",
        "--save",
        "a",
        cwd=tmp_path,
    )
    run(*command, "watch", EXAMPLE, "--state", "b", cwd=tmp_path, status=3)
    assert "Within-device" in run(*command, "merge", "a", "b", cwd=tmp_path).stdout
    run(*command, "score", "none.csv", cwd=tmp_path, status=2)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed(source, tmp_path):
    project = tmp_path / "project"
    copy_package(project / "auc_lite")
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    run(
        *command_for("python-3.7" if source == "wheel" else "python-3.15"),
        "-m",
        "venv",
        tmp_path / "env",
    )
    pip = tmp_path / "env" / "bin" / "pip"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "-w", tmp_path, project)
        run(pip, "install", "--no-index", *tmp_path.glob("*-py3-none-any.whl"))
    else:
        for step in ("init", "add .", "-c user.name=test -c user.email=test@localhost commit -m a"):
            run("git", *step.split(), cwd=project)
        run(pip, "install", "git+" + project.as_uri())
    scores_the_example(pip.with_name("auc-lite"), cwd=tmp_path)
    for name in ("py.typed", "__init__.pyi"):
        assert list(tmp_path.glob("env/lib/*/site-packages/auc_lite/" + name))


def test_the_stub_lists_the_public_names():
    stub = re.findall(r"import \w+ as (\w+)", (PACKAGE / "__init__.pyi").read_text())
    assert sorted(stub) == sorted(auc_lite.__all__) == dir(auc_lite)
    assert not hasattr(auc_lite, "nothing")


def test_each_file_has_its_licence_line():
    for folder in ("auc_lite", "port", "tools", "tests", "docs"):
        for path in (ROOT / folder).rglob("*.py"):
            assert path.read_text("utf-8").startswith("# SPDX-License-Identifier: MIT\n"), path


def test_the_source_archive_has_every_file_that_the_checks_need(tmp_path):
    project = tmp_path / "project"
    shutil.copytree(
        ROOT,
        project,
        ignore=shutil.ignore_patterns(".?*", "__pycache__", "build", "dist", "*.egg-info"),
    )
    files = {path.relative_to(project).as_posix() for path in project.rglob("*") if path.is_file()}
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, project)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as archive:
        assert files - {name.partition("/")[2] for name in archive.getnames()} == set()
