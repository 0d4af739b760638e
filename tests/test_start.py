"""start.py, without the network: `.ci/run` tries it whole."""

import importlib.util
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[1]


@pytest.fixture
def start(tmp_path, monkeypatch):
    """With an empty folder for its .venv, and a list of the commands that it would have run."""
    spec = importlib.util.spec_from_file_location("start", ROOT / "start.py")
    spec.loader.exec_module(start := importlib.util.module_from_spec(spec))
    start.VENV, start.ran, start.status, start.is_usable = tmp_path, [], 0, lambda: True
    monkeypatch.setattr(subprocess, "call", lambda command, **_: start.ran.append(command) or start.status)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    return start


def steps(start, *arguments):
    start.ran.clear()
    start.main(list(arguments))
    return [command[command.index("-m") + 1] for command in start.ran]


def test_either_command_may_come_first_and_nothing_is_installed_twice(start, tmp_path_factory):
    assert [steps(start), steps(start, "test"), steps(start)] == [
        ["pip", "fairfight"],
        ["pip", "pytest"],
        ["fairfight"],
    ]
    start.VENV = tmp_path_factory.mktemp("other")
    assert [steps(start, "test"), steps(start, "games")] == [["pip", "pip", "pytest"], ["fairfight"]]
    assert start.ran[-1][-1] == "games"


def test_a_failed_install_or_new_requirements_are_installed_again(start):
    start.status = 1
    with pytest.raises(start.SetUpError, match="could not be installed"):
        steps(start)
    start.status = 0
    assert steps(start) == ["pip", "fairfight"]
    start.PROJECT += "\n# changed"
    assert steps(start) == ["pip", "fairfight"]


@pytest.mark.parametrize(("file", "stays"), [("sim/kernel/__pycache__/play.nbc", False), ("__init__.py", True)])
def test_only_compiled_leftovers_of_an_old_install_are_removed(start, file, stays):
    folder = start.VENV / "lib" / "python3.11" / "site-packages" / "fairfight"
    (folder / file).parent.mkdir(parents=True)
    (folder / file).touch()
    steps(start)
    assert folder.exists() == stays


@pytest.mark.parametrize(
    ("version", "system", "machine", "build", "message"),
    [
        ((3, 10), "linux", "x86_64", "linux-x86_64", "needs 3.11 to"),
        ((3, 99), "linux", "x86_64", "linux-x86_64", "needs 3.11 to"),
        ((3, 12), "darwin", "x86_64", "macosx-10.13-universal2", "Intel Macs"),
        ((3, 12), "win32", "ARM64", "win-arm64", "64-bit"),
    ],
)
def test_a_machine_that_will_not_do_is_told_at_once(start, monkeypatch, version, system, machine, build, message):
    with monkeypatch.context() as patch, pytest.raises(start.SetUpError, match=message):
        patch.setattr(sys, "version_info", version)
        patch.setattr(sys, "platform", system)
        patch.setattr(start.platform, "machine", lambda: machine)
        patch.setattr(start.sysconfig, "get_platform", lambda: build)
        steps(start)
    assert start.ran == []


def test_the_readme_the_script_and_pip_agree_on_the_pythons(start):
    allowed = SpecifierSet(tomllib.loads(start.PROJECT)["project"]["requires-python"])
    first, last = re.search(r"Python 3\.(\d+) to 3\.(\d+)", (ROOT / "README.md").read_text(encoding="utf-8")).groups()
    assert start.pythons() == [(3, minor) for minor in range(99) if f"3.{minor}" in allowed]
    assert start.pythons() == [(3, minor) for minor in range(int(first), int(last) + 1)]
