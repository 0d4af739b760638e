"""The public API, and the examples in its docstrings."""

import doctest
import importlib
import inspect
import pkgutil
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from stand_ins import duel, duel_text

import fairfight as ff

MODULES = [f"fairfight.{m.name}" for m in pkgutil.iter_modules(ff.__path__) if not m.ispkg and m.name != "__main__"]
ABOUT_A_MATCHUP = ["bout", "skirmish", "sweep", "weights", "tune", "rulings", "compare", "cost", "tactics", "replay"]
ABOUT_THE_GAME = ["matrix", "factions", "check", "findings", "report"]


def ask(game, question, *sides, **options):
    """With the least that the question needs."""
    sides = sides or (("gravelgut", "zipwing") if question == "bout" else ())
    options |= {"vary": "range=1,2"} if question == "sweep" else {}
    return getattr(game, question)(*[game] * (question == "compare"), *sides, **options)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("module", ["fairfight", *MODULES])
def test_docstring_examples_run(module):
    if module == "fairfight._exploring":
        pytest.importorskip("ipywidgets", reason="needs the notebook extra")
    assert (
        doctest.testmod(importlib.import_module(module), extraglobs={"ff": ff}, optionflags=doctest.ELLIPSIS).failed
        == 0
    )


@pytest.mark.parametrize("made", [ff.Game, ff.Result, ff.Explorer])
def test_a_class_called_by_mistake_says_where_its_objects_come_from(made):
    if made is ff.Explorer:
        pytest.importorskip("ipywidgets", reason="needs the notebook extra")
    with pytest.raises(TypeError, match="comes from"):
        made("teddies")


@pytest.mark.parametrize("question", ABOUT_A_MATCHUP + ABOUT_THE_GAME)
def test_each_sampling_option_is_read_as_itself(question):
    words = {
        "n": "number of games",
        "precision": "precision",
        "seed": "seed",
        "threads": "threads",
        "cluster": "luster",
    }
    for option in words.keys() & inspect.signature(getattr(ff.Game, question)).parameters:
        with pytest.raises(ff.InputError, match=words[option]):
            ask(ff.load("monsters"), question, **{option: []})


@pytest.mark.parametrize("question", [each for each in ABOUT_A_MATCHUP if each not in ("skirmish", "tactics")])
def test_a_change_to_one_side_is_part_of_the_result(question):
    ruling = "[rulings.lucky]\ndefault = false\n"
    Path("duel.toml").write_text(duel_text({"coin": 4}).replace('skill"', 'skill - lucky"') + ruling)
    game = ff.load("duel.toml").changed({"a.coin.skill": 1})
    result = ask(game, question, "coin", "coin", n=100)
    assert result.provenance.changes == {"a.coin.skill": 1}
    assert result.game.bout("coin", "coin", exact=True).table["win"][0] == pytest.approx(1 / 2)


def test_seats_are_kept_only_when_asked():
    """A sample is a game from each seat, so swapping rounds an odd number of games up."""
    game = ff.load("monsters")
    assert [game.skirmish(n=3, keep_seats=keep).provenance.n for keep in (False, True)] == [4, 3]
    swapped, kept = (game.replay(scenario="street", number=1, keep_seats=keep) for keep in (False, True))
    assert swapped.provenance.conventions != kept.provenance.conventions


def test_loading_warns_of_a_stat_that_no_rule_reads():
    Path("odd.toml").write_text(duel_text({"ace": "3, charm = 2"}))
    with pytest.warns(UserWarning, match='no rule reads the stat "charm"') as warned:
        ff.load("odd.toml")
    assert warned[0].filename == __file__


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


def test_a_result_draws_on_given_axes_and_shows_in_a_notebook():
    result = duel({"ace": 3, "coin": 4}).bout("ace", "coin", exact=True)
    ax = Figure().add_subplot()
    assert result.plot(ax) is ax
    assert [bar.get_width() for bar in ax.patches] == pytest.approx([2 / 5, 1 / 5, 2 / 5])
    assert all(part in result._repr_html_() for part in ("1 ace beats 1 coin", "<img", ">40%</td>"))


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="sede"):
        duel({"coin": 4}).bout("coin", "coin", sede=1)
