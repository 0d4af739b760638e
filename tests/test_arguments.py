"""Whatever is given to a public function, it either serves or is refused as bad input."""

import inspect
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from stand_ins import duel

import fairfight as ff

PUBLIC = [
    (owner, name)
    for owner in (ff, ff.Game, ff.Result, ff.Replay, ff.Explorer)
    for name in dir(owner)
    if not name.startswith("_")
    and inspect.isfunction(function := getattr(owner, name))
    and inspect.signature(function).parameters.keys() - {"self"}
]


def bound(owner, name, game):
    if owner is ff.Explorer or name == "explore":
        pytest.importorskip("ipywidgets", reason="needs the notebook extra")
    made = {
        ff: lambda: ff,
        ff.Game: lambda: game,
        ff.Result: lambda: ff.odds("d6"),
        ff.Replay: lambda: game.replay("expert", "kid"),
        ff.Explorer: lambda: game.explore("expert", "kid", exact=True),
    }
    return getattr(made[owner](), name)


@pytest.mark.parametrize("owner, name", PUBLIC, ids=lambda each: getattr(each, "__name__", each))
def test_every_argument_of_the_wrong_kind_is_bad_input(owner, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = ff.load("snowball")
    function = bound(owner, name, game)
    parameters = inspect.signature(function).parameters
    needed = {"vary": "kid.count=1,2", "new": game, "path": "out.toml"}
    good = {key: value for key, value in {"first": "expert", "second": "kid"}.items() if key in parameters}
    good |= {key: needed.get(key, good.get(key)) for key, each in parameters.items() if each.default is each.empty}
    for key in parameters:
        for wrong in (object(), [5], {5: 5}):
            with pytest.raises(ff.InputError):
                function(**good | {key: wrong})
    assert not list(tmp_path.iterdir())


def test_the_message_names_the_argument_and_what_it_takes():
    with pytest.raises(ff.InputError) as refusal:
        ff.load(3)
    assert (refusal.value.cause, refusal.value.fix) == ("`game` cannot be 3", "Give text in quotes, or a Path.")


@pytest.mark.parametrize("no", ["no", "False", None])
def test_a_word_is_not_taken_for_true_or_false(no):
    with pytest.raises(ff.InputError, match="True or False"):
        duel({"coin": 4}).bout("coin", "coin", exact=no)


@pytest.mark.parametrize("listed", [list, tuple, set, np.array, pd.Series, pd.Index])
def test_names_may_come_from_any_collection(listed):
    ranking = ff.load("snowball").matrix(units=listed(["kid", "expert"]), exact=np.True_).tables["ranking"]
    assert ranking["unit"].tolist() == ["expert", "kid"]


def test_changes_may_be_a_row_of_a_table_and_a_file_a_path(tmp_path):
    sure = duel({"coin": 4}).changed(pd.Series({"a.coin.skill": 1}))
    sure.bout("coin", "coin", exact=True).save(file := Path(tmp_path, "sure.json"))
    assert ff.load_result(file).table["win"][0] == pytest.approx(1 / 2)
