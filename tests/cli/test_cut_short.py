"""A run that is stopped at an awkward moment leaves neither a traceback nor litter."""

import os
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

import fairfight as ff

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
# The command as pip installs it, with Ctrl-C pressed just as one module is being imported.
PRESSED_AT = """
import pkgutil, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
command, module, disguised, *sys.argv[1:] = sys.argv[1:]

class Pressing:
    def find_spec(self, name, *_):
        if name == module:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                if not disguised:
                    raise
            raise ImportError("as a compiled library may")

sys.meta_path.insert(0, Pressing())
pkgutil.resolve_name(command)()
"""


@pytest.mark.parametrize(
    ("module", "disguised"),
    [("fairfight.sim", ""), ("typer", ""), ("fairfight._result", ""), ("typer", "yes"), ("pydantic", "yes")],
)
def test_ctrl_c_while_starting(module, disguised):
    command = [sys.executable, "-c", PRESSED_AT, PROJECT["scripts"]["fairfight"], module, disguised, "show", "teddies"]
    ran = subprocess.run(command, capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr.strip()) == (130, b"Stopped.")


def has_nameless_files(folder):
    try:
        os.close(os.open(folder, os.O_TMPFILE | os.O_WRONLY))
    except (AttributeError, OSError):
        return False
    return True


def test_a_run_that_is_killed_while_saving_leaves_only_the_old_file(tmp_path):
    if not has_nameless_files(tmp_path):
        pytest.skip("here a later run clears up")
    (tmp_path / "odds.csv").write_text("old")
    script = "import os, fairfight as ff; os.fsync = lambda _: os.kill(os.getpid(), 9); ff.odds('d6').save('odds.csv')"
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path, timeout=60).returncode == -9
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"odds.csv": "old"}


def test_the_next_save_clears_an_abandoned_draft_and_not_one_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr("fairfight.analysis.files.sys", type("Elsewhere", (), {"platform": "win32"}), raising=False)
    for name, minutes in {".fairfight-left.tmp": 60, ".fairfight-in-use.tmp": 0, "mine.tmp": 60}.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - 60 * minutes,) * 2)
    ff.odds("d6").save(tmp_path / "odds.csv")
    assert sorted(file.name for file in tmp_path.iterdir()) == [".fairfight-in-use.tmp", "mine.tmp", "odds.csv"]
