"""The explorer's sliders, moved from Python."""

import sys
from pathlib import Path

import pytest
from stand_ins import AWKWARD_NAMES, duel

import fairfight as ff
from fairfight.analysis.matchups.sliders import sliders
from fairfight.analysis.playing import mattering
from fairfight.sim.loading import loads

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.toml"))


@pytest.fixture
def widgets():
    return pytest.importorskip("ipywidgets", reason="needs the notebook extra")


needs_widgets = pytest.mark.usefixtures("widgets")


def sliders_of(game, *sides):
    return {slider.path: slider for slider in sliders(ff.load(game)._matchup(*sides))}


def win(explorer):
    return explorer.result.table["win"][0]


def test_a_bout_has_a_slider_for_what_it_reads_and_no_other():
    found = sliders_of("teddies", "3 naught", "8 commando")
    assert found["naught.damage"].values == ["d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20"]
    assert found["commando.count"].values == list(range(1, 17))
    assert found["attack_declaration"].values == ["one_at_a_time", "all_first"]
    assert not {"naught.move", "range", "random_events", "trooper.parry"} & set(found)


def test_ranges_run_to_the_weapons_reach_and_keep_to_the_rules():
    assert sliders_of("armymen", "rifle", "sniper")["range"].values == list(range(37))
    assert sliders_of("monsters", "gravelgut", "zipwing")["range"].values == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("game", [*ff.games().table["game"], *EXAMPLES], ids=lambda game: Path(game).stem)
def test_every_slider_of_every_matchup_names_something_that_can_be_changed(game):
    game = ff.load(game)
    for matchup in [game._matchup(name) for name in list(game._game.file.matchups)[:2]]:
        found = sliders(matchup)
        assert len({slider.path for slider in found}) == len(found) > 2
        for slider in found[:: 1 + len(found) // 12]:
            assert slider.start in slider.values
            assert matchup.changed(slider.path, slider.start).sides[0].figures == matchup.sides[0].figures


def test_a_skirmish_has_tactics_and_each_teams_own_stats_with_none_below_zero():
    found = sliders_of("teddies")
    assert {"rush", "brawl"} <= set(found["b.tactic"].values)
    assert {"a.naught.move", "b.naught.move", "random_events"} <= set(found)
    assert not [value for slider in found.values() for value in slider.values if isinstance(value, int) and value < 0]


@needs_widgets
def test_a_slider_changes_one_side_of_a_mirror_and_the_button_puts_it_back():
    """Both strike at once, with chances p and q, so the first wins p(1 - q) / (1 - (1 - p)(1 - q))."""
    explorer = duel({"coin": 4}).explore("coin", "coin", exact=True)
    board = explorer._board
    before = board.headline.value, bytes(board.picture.value)
    board.controls["a.coin.skill"].label = "3"
    assert win(explorer) == pytest.approx(2 / 5)
    assert "40% against 20%" in board.headline.value
    assert bytes(board.picture.value) != before[1]
    assert explorer.result.game.bout("coin", "coin", exact=True).table["win"][0] == pytest.approx(2 / 5)
    board.reset.click()
    assert win(explorer) == pytest.approx(1 / 3)
    assert (board.headline.value, bytes(board.picture.value)) == before


@needs_widgets
def test_sliders_give_the_answer_of_the_same_changes_made_by_hand():
    game = ff.load("snowball").changed({"kid.count": 3, "b.kid.throw": "d6"})
    explorer = game.explore("expert_v_kid", seed=3)
    assert (explorer.values["kid.count"], explorer.values["b.kid.throw"]) == (3, "d6")
    explorer.move({"kid.count": 2, "b.kid.throw": "d8", "range": 2, "turn_order": "simultaneous"})
    by_hand = ff.load("snowball").changed({"kid.throw": "d8", "turn_order": "simultaneous"})
    assert win(explorer) == by_hand.bout("1 expert", "2 kid", range=2, n=20_000, seed=3).table["win"][0]


@needs_widgets
def test_a_skirmish_follows_its_tactics_and_a_monsters_stats():
    game = ff.load("monsters")
    explorer = game.explore("street", n=200)
    explorer.move({"b.tactic": "guarded", "gravelgut.belly.burn": 1})
    by_hand = game.changed({"gravelgut.belly.burn": 1}).skirmish("street", tactics="all_out,guarded", n=200)
    assert explorer.result.headline == by_hand.headline


@needs_widgets
def test_chosen_sliders_start_at_the_games_value_or_else_their_first():
    game = duel({"ace": 3, "coin": 4})
    explorer = game.explore("ace", "coin", vary={"A.Ace.skill": "1..6", "coin.skill": [7, 1]}, exact=True)
    assert explorer.values == {"A.Ace.skill": 3, "coin.skill": 7}
    assert win(explorer) == pytest.approx(1)


@needs_widgets
def test_a_value_that_cannot_be_played_is_said_so_and_leaves_no_stale_figure():
    explorer = duel({"ace": 3, "coin": 4}).explore("ace", "coin", vary="ace.count=0..2", exact=True)
    explorer.move({"ace.count": 0})
    assert "cannot be played" in explorer._board.headline.value
    assert "%<" not in explorer._board.headline.value
    with pytest.raises(ff.InputError, match="too small"):
        win(explorer)
    explorer.move({"ace.count": 1})
    assert win(explorer) == pytest.approx(2 / 5)


@needs_widgets
def test_mistakes_are_refused_before_any_slider_moves():
    game = duel({"ace": 3, "coin": 4})
    explorer = game.explore("ace", "coin", exact=True)
    with pytest.raises(ff.InputError, match=r'Did you mean "ace\.skill"'):
        explorer.move({"coin.skill": 2, "ace.skil": 2})
    with pytest.raises(ff.InputError, match="no value 99"):
        explorer.move({"ace.skill": 99})
    assert explorer.values["coin.skill"] == 4
    with pytest.raises(ff.InputError, match='no stat "skil"'):
        game.explore("ace", "coin", vary="ace.skil=1..3", exact=True)


@needs_widgets
@pytest.mark.parametrize("name", AWKWARD_NAMES, ids=range(len(AWKWARD_NAMES)))
def test_any_name_can_have_sliders(name):
    explorer = duel({name: 3, "coin": 4}).explore(name, "coin", exact=True)
    explorer.move({f"{name}.skill": 4})
    assert win(explorer) == pytest.approx(1 / 3)
    assert "<b>" not in explorer._board.headline.value


IDLE = """format = 1
units.ace = { skill = 3, luck = 1, charm = 1 }
units.cub = { skill = 4, luck = 1, charm = 1 }
attack.deals = "d6 >= skill + 0 * charm or (luck > 4 and d6 == 6)"
"""


@needs_widgets
def test_what_matters_most_is_shown_first_and_what_does_nothing_never(monkeypatch):
    """A second figure counts for more than a pip. Luck does nothing for three steps, and charm nothing ever."""
    monkeypatch.setattr("fairfight.reports.explorer.FIRST_SHOWN", 4)
    board = ff.Game(loads(IDLE)).explore("ace", "cub", exact=True)._board
    assert len(board.shown) == 4
    offered = [it.path for it in board.shown] + [path for _, path in board.more.options[1:]]
    assert offered.index("cub.count") < offered.index("cub.skill") < offered.index("cub.luck")
    assert not {"ace.charm", "cub.charm"} & set(offered)
    board.more.value = "cub.luck"
    assert board.controls["cub.luck"] in board.columns.children[1].children[1].children


@needs_widgets
def test_a_slider_that_there_was_no_time_to_try_is_tried_when_it_is_asked_for(monkeypatch):
    monkeypatch.setitem(mattering.MOST_TRIED, "bout", 0)
    monkeypatch.setattr("fairfight.reports.explorer.FIRST_SHOWN", 0)
    board = ff.Game(loads(IDLE)).explore("ace", "cub", exact=True)._board
    board.more.value = "ace.charm"
    assert (board.shown, "changed any game" in board.small_print.value) == ([], True)


@needs_widgets
def test_it_saves_a_game_file_that_plays_as_the_sliders_stand(tmp_path, monkeypatch):
    """At 2+ against 4+, both at once, the first wins (5/6)(1/2) / (1 - (1/6)(1/2)) = 5/11."""
    monkeypatch.chdir(tmp_path)
    explorer = duel({"coin": 4}).explore("coin", "coin", vary=["a.coin.skill=2..4", "coin.health=1..2"], exact=True)
    explorer.move({"a.coin.skill": 2})
    explorer._board.saver.click()
    assert ff.load("explored.toml").bout("explored", exact=True).table["win"][0] == pytest.approx(5 / 11)
    explorer._board.saver.click()
    assert "already exists" in explorer._board.small_print.value
    explorer.save("odds.json")
    assert ff.load_result("odds.json").table["win"][0] == pytest.approx(5 / 11)
    table = ff.load("monsters").explore("mirror", vary="a.kid.feet=2..3", n=2)
    with pytest.raises(ff.InputError, match="belongs to one team's army"):
        table.save("table.toml")


def test_without_ipywidgets_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    with pytest.raises(ff.InputError, match=r"pip install .*ipywidgets"):
        duel({"coin": 4}).explore("coin", "coin")
