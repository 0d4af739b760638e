"""The public API, and the examples in its docstrings."""

import doctest
import importlib
import pkgutil

import numpy as np
import pytest
from matplotlib.figure import Figure
from stand_ins import duel, duel_text

import fairfight as ff

MODULES = [f"fairfight.{m.name}" for m in pkgutil.iter_modules(ff.__path__) if not m.ispkg and m.name != "__main__"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("module", ["fairfight", *MODULES])
def test_docstring_examples_run(module):
    assert doctest.testmod(importlib.import_module(module), extraglobs={"ff": ff}, optionflags=doctest.ELLIPSIS).failed == 0


def test_everything_public_is_there_and_documented():
    assert {"Game", "InputError", "Result", "games", "load", "load_result", "new", "odds"} <= set(ff.__all__)
    assert all(getattr(ff, name).__doc__ for name in ff.__all__)


def test_a_game_is_never_changed_in_place():
    game = duel({"coin": 4})
    sure = game.changed({"a.coin.skill": np.int64(1)})
    assert sure.bout("coin", "coin", exact=True).table["win"][0] == pytest.approx(1 / 2)
    assert game.bout("coin", "coin", exact=True).table["win"][0] == pytest.approx(1 / 3)


def test_a_saved_result_can_be_run_again_without_its_game_file(tmp_path):
    file = ff.new("mine.toml", from_="snowball").changed(
        {"kid.throw": "d6", "b.kid.count": 3, "turn_order": "simultaneous"}
    )
    first = file.bout("1 expert", "2 kid", range=2, n=2000, seed=5)
    first.save("result.json")
    (tmp_path / "mine.toml").unlink()
    saved = ff.load_result("result.json")
    origin = saved.provenance
    again = saved.game.bout(*origin.question["sides"], range=origin.question["range"], n=origin.n, seed=origin.seed)
    assert str(again) == str(saved) == str(first)
    assert origin.changes == {"kid.throw": "d6", "turn_order": "simultaneous", "b.kid.count": 3}
    assert origin.stats["kid"]["throw"] == "d6"


@pytest.mark.parametrize(
    ("text", "words"),
    [('{"format": 2}', "format 2"), ('{"format": 1}', "damaged"), ("[]", "damaged"), (duel_text({"a": 1}), "damaged")],
)
def test_what_is_not_a_saved_result_is_refused(tmp_path, text, words):
    (tmp_path / "odd.json").write_text(text)
    with pytest.raises(ff.InputError, match=words):
        ff.load_result("odd.json")


def test_a_result_draws_on_given_axes_and_shows_in_a_notebook():
    result = duel({"ace": 3, "coin": 4}).bout("ace", "coin", exact=True)
    ax = Figure().add_subplot()
    assert result.plot(ax) is ax
    assert [bar.get_width() for bar in ax.patches] == pytest.approx([2 / 5, 1 / 5, 2 / 5])
    assert all(part in result._repr_html_() for part in ("1 ace beats 1 coin", "<img", ">40%</td>"))


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="sede"):
        duel({"coin": 4}).bout("coin", "coin", sede=1)
