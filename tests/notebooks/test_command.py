"""Handing out the notebooks."""

import sys
from pathlib import Path

import pytest

from fairfight._cli import run

SHIPPED = {path.name: path.read_bytes() for path in (Path(__file__).parents[2] / "notebooks").glob("*.ipynb")}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_all_seven_are_copied():
    assert run(["notebooks", "--copy-only"]) == 0
    assert contents("fairfight-notebooks") == SHIPPED
    assert len(SHIPPED) == 11


def test_an_edited_notebook_is_kept_and_a_deleted_one_comes_back(capsys):
    run(["notebooks", "a/b", "--copy-only"])
    edited, deleted, *_ = SHIPPED
    Path("a/b", edited).write_bytes(b"mine")
    Path("a/b", deleted).unlink()
    assert run(["notebooks", "a/b", "--copy-only"]) == 0
    assert contents("a/b") == SHIPPED | {edited: b"mine"}
    assert f"Put 1 new notebook in {Path('a/b')}. Kept your own {len(SHIPPED) - 1} copies." in capsys.readouterr().out


@pytest.mark.parametrize("folder", ["notes", "notes/inside"])
def test_a_file_is_no_folder(folder, capsys):
    Path("notes").write_bytes(b"mine")
    assert run(["notebooks", folder, "--copy-only"]) == 2
    assert "Name another folder." in capsys.readouterr().err
    assert contents(".") == {"notes": b"mine"}


def test_without_jupyter_it_says_what_to_install_and_writes_nothing(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    assert run(["notebooks"]) == 2
    assert '-m pip install "jupyterlab" "ipywidgets"' in capsys.readouterr().err
    assert not contents(".")
