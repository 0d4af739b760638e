"""What a result holds beside its figures. tests/test_saved_results.py holds its tables to docs/results.md."""

import tomllib

import pytest
from stand_ins import duel

import fairfight as ff
from fairfight.analysis.provenance import as_toml
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.loading import load, loads


def test_an_estimate_has_its_interval_columns_even_in_an_empty_table():
    table = duel({"ace": 4}, "alternate").tune("1 ace", "1 ace").table
    assert table.empty and {"win", "win_low", "win_high"} <= set(table.columns)


def test_a_result_keeps_its_games_names_as_typed(tmp_path):
    result = duel({"Bär": 3, "Mouse Slinger": 5}).bout("1 bär", "2 mouse slinger", n=10)
    result.save(tmp_path / "saved.json")
    for game in (result.game, ff.load_result(tmp_path / "saved.json").game):
        assert game.bout("1 bär", "2 mouse_slinger", n=10).table["side"].tolist() == ["1 Bär", "2 Mouse Slinger"]
        assert list(tomllib.loads(as_toml(game._game.document))["units"]) == ["Bär", "Mouse Slinger"]


@pytest.mark.parametrize("name", shipped())
def test_a_game_written_out_whole_is_the_same_game(name):
    document = load(name).document
    assert loads(as_toml(document)).document.tables == document.tables
