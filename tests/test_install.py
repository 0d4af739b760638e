"""Building the package compiles its kernels. `sim/native/test_keeping.py` has what happens where they do not fit."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement

from fairfight.sim.native import compiling, keeping

pytest.importorskip("setuptools", minversion="77")

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
KERNELS = "sim/native/kernels"
ASK = """
import atexit, sys, fairfight._cli as cli
assert cli.__file__.startswith(sys.path[0])
atexit.register(lambda: "numba" in sys.modules and print("numba was loaded", file=sys.stderr))
cli.main()
"""
BROKEN = """
from fairfight.sim.native.compiling import entry

@entry
def play(rounds: int) -> int:
    return rounds.misspelt
"""


def python(*arguments, folder, **settings):
    ran = subprocess.run(
        [sys.executable, "-B", *arguments], cwd=folder, env=os.environ | settings, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return ran


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """The kernels that the tests are run with, so that no build here has to compile them again."""
    compiling.compile_all(folder := tmp_path_factory.mktemp("kernels"))
    return folder


def copy_checkout(to):
    """Without the links in src/fairfight, as on Windows."""
    unwanted, linked = ("__pycache__", "kernels", "*.egg-info"), ("sim", "analysis", "reports", "notebooks")
    shutil.copytree(ROOT / "src", to / "src", ignore=shutil.ignore_patterns(*unwanted, *linked))
    for name in (*linked, "examples"):
        shutil.copytree(ROOT / name, to / name, ignore=shutil.ignore_patterns(*unwanted))
    for name in ("pyproject.toml", "setup.py", "MANIFEST.in", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, to)
    return to


def build(kind, source, cache):
    """The file that was built, and what the build said."""
    script = f"from setuptools import build_meta; build_meta.build_{kind}('{kind}')"
    told = python("-c", script, folder=source, NUMBA_CACHE_DIR=str(cache)).stderr
    [file] = (source / kind).iterdir()
    return file, told


def names_in(folder):
    return sorted(file.name for file in folder.iterdir())


@pytest.fixture(scope="module")
def sdist(cache, tmp_path_factory):
    checkout = copy_checkout(tmp_path_factory.mktemp("checkout"))
    shutil.copytree(cache, checkout / KERNELS)
    return build("sdist", checkout, cache)[0]


@pytest.fixture(scope="module")
def wheel(sdist, cache, tmp_path_factory):
    with tarfile.open(sdist) as archive:
        archive.extractall(folder := tmp_path_factory.mktemp("sdist"), filter="data")
    [source] = folder.iterdir()
    return build("wheel", source, cache)[0]


def test_the_sdist_has_no_machine_code(sdist):
    with tarfile.open(sdist) as archive:
        assert {Path(name).suffix for name in archive.getnames()} & {".py", ".kernel"} == {".py"}


def test_the_wheel_suits_any_system_and_lists_its_kernels_for_uninstalling(wheel, cache):
    assert wheel.name.endswith("-py3-none-any.whl")
    with ZipFile(wheel) as archive:
        [record] = (name for name in archive.namelist() if name.endswith("/RECORD"))
        listed = {line.partition(",")[0] for line in archive.read(record).decode().splitlines()}
        assert listed == set(archive.namelist())
    kernels = sorted(Path(name).name for name in listed if name.startswith(f"fairfight/{KERNELS}/"))
    assert (kernels, len(kernels)) == (names_in(cache), len(keeping.shipped_kernels()))


def test_the_wheel_has_the_studios_page_and_templates(wheel):
    page = (f"_studio/page/{it.name}" for it in (ROOT / "src/fairfight/_studio/page").iterdir())
    with ZipFile(wheel) as archive:
        assert {f"fairfight/{it}" for it in (*page, "reports/replay/player.js", "examples/risk.toml")} <= {
            *archive.namelist()
        }


@pytest.mark.parametrize(
    "question",
    [
        ("bout", "teddies", "3 naught", "8 commando"),
        ("skirmish", "teddies"),
        ("bout", "monsters", "gravelgut", "zipwing"),
    ],
    ids=lambda question: " ".join(question[:2]),
)
def test_a_first_answer_compiles_nothing_and_writes_nothing(wheel, question, tmp_path):
    with ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    files = set(tmp_path.rglob("*"))
    settings = {"PYTHONPATH": str(site), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    ran = python("-Pc", ASK, *question, "-n", "100", "--json", folder=tmp_path, **settings)
    assert (json.loads(ran.stdout)["n"], ran.stderr, set(tmp_path.rglob("*"))) == (100, "", files)


def test_an_editable_install_puts_the_kernels_in_the_checkout(cache, tmp_path):
    build("editable", copy_checkout(tmp_path), cache)
    assert names_in(tmp_path / KERNELS) == names_in(cache)


def test_a_build_that_cannot_compile_says_so_and_goes_on(cache, tmp_path):
    (copy_checkout(tmp_path) / "sim" / "broken.py").write_text(BROKEN)
    wheel, told = build("wheel", tmp_path, cache)
    assert ("misspelt" in told, "could not be compiled now" in told, "Traceback" in told) == (True, True, False)
    with ZipFile(wheel) as archive:
        assert "fairfight/sim/native/keeping.py" in archive.namelist()


def test_the_build_asks_for_every_library_that_the_kernels_import_at_the_versions_that_run_them(tmp_path):
    to_build = {Requirement(it) for it in PROJECT["build-system"]["requires"] if not it.startswith("setuptools")}
    to_run = {Requirement(it) for it in PROJECT["project"]["dependencies"]}
    assert to_build <= to_run
    others = {it.name for it in to_run - to_build}
    absent = [module for module, packages in packages_distributions().items() if others & set(packages)]
    assert "pandas" in absent
    modules = ", ".join(["fairfight.sim.native.linking", *keeping.shipped_kernels()])
    python("-c", f"import sys; sys.modules.update(dict.fromkeys({absent})); import {modules}", folder=tmp_path)
