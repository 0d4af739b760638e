"""Rulings, ways of targeting, and two versions of a game."""

from functools import cache

import pytest
from stand_ins import SeatDecides, duel_text

import fairfight as ff
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.compare import Versions, compare, usual_versions
from fairfight.sim.errors import InputError
from fairfight.sim.loading import loads

RULED = """format = 1
[units]
ace  = { skill = 3 }
coin = { skill = 4 }
[attack]
deals = "d6 + if(coin, luck, 0) >= skill"
[bout]
first = "if(ace_starts, 'listed', 'coin')"
[rulings]
luck       = { default = 0, choices = [0, 2] }
ace_starts = { default = false }
hats       = { default = "off", choices = ["off", "on"] }
[matchups]
duel = { sides = ["1 ace", "1 coin"], win = "55%..65%" }
"""


def game(text):
    return ff.Game(loads(text))


def wins(mine, theirs, starts=0.5):
    return (starts + (1 - starts) * (1 - theirs)) * mine / (1 - (1 - mine) * (1 - theirs))


@pytest.mark.parametrize("sampling", [{}, {"n": 20_000}])
def test_rulings_are_ranked_by_what_they_change(sampling):
    result = game(RULED).rulings(**sampling)
    table, now = result.table.set_index("ruling"), wins(4 / 6, 3 / 6)
    assert table["verdict"].to_dict() == {"ace_starts": "matters", "luck": "flips a winner", "hats": "no effect"}
    for ruling, after in (("ace_starts", wins(4 / 6, 3 / 6, 1)), ("luck", wins(4 / 6, 5 / 6)), ("hats", now)):
        width = table["change_high"][ruling] - table["change_low"][ruling]
        assert table["change"][ruling] == pytest.approx(after - now, abs=width + 1e-9)
    assert table["target_change"].tolist() == ["now missed", "now missed", ""]
    assert result.headline.startswith('2 of 3 rulings matter. The largest change is in duel, if "ace starts" is on')


def test_a_variant_too_large_to_solve_is_played_against_the_solved_base():
    """With health to spare the ace cannot lose, and each of its hundreds of points would be a state to solve for."""
    old = game(RULED)
    [row] = old.compare(old.changed({"ace.health": 400})).table.to_dict("records")
    assert row["before_low"] == row["before_high"] == pytest.approx(wins(4 / 6, 3 / 6))
    assert (row["after_low"] < row["after"] == 1, row["n"] > 0, row["verdict"]) == (True, True, "shifted")


def test_a_changed_ruling_is_set_against_its_default():
    table = game(RULED).changed({"luck": 2}).rulings().table.set_index("ruling")
    assert (table["now"]["luck"], table["choice"]["luck"]) == ("2", "0")


def test_a_ruling_that_leaves_a_mirror_even_shows_in_its_length():
    row = ff.load("monsters").rulings(scenario="mirror", n=200).table.set_index("ruling").loc["base_damage"]
    assert row["moved"] == "rounds"
    assert row["rounds_change_high"] < 0


def test_a_game_with_nothing_to_try_says_so():
    with pytest.raises(InputError, match="no ruling"):
        game(duel_text({"ace": 3, "coin": 4})).rulings()


@cache
def first_side_wins(ours, theirs, aim, waiting=4):
    """Sides take turns, and every attack hits. `waiting` figures have yet to attack in this turn."""
    if not theirs:
        return 1.0
    if not waiting:
        return 1 - first_side_wins(theirs, ours, aim, len(theirs))
    targets = {"weakest": [0], "strongest": [len(theirs) - 1], "random": range(len(theirs))}[aim]
    after = [tuple(sorted(filter(None, (h - (k == hit) for k, h in enumerate(theirs))))) for hit in targets]
    return sum(first_side_wins(ours, left, aim, waiting - 1) for left in after) / len(after)


def test_four_against_four_is_played_under_each_way_of_targeting_and_the_spread_is_shown():
    text = "format = 1\n[units]\nwall.health = 4\nreed.health = 3\n[attack]\ndeals = 1\n[bout]\nfirst = 'listed'"
    result = game(text).rulings("4 reed", "4 wall", n=10_000)
    row = result.tables["targeting"].iloc[0]
    expected = {aim: first_side_wins((3,) * 4, (4,) * 4, aim) for aim in ("weakest", "strongest", "random")}
    for aim, chance in expected.items():
        assert row[aim] == pytest.approx(chance, abs=row[f"{aim}_high"] - row[f"{aim}_low"])
    assert row["spread"] == pytest.approx(max(expected.values()) - min(expected.values()), abs=0.02)
    assert row["spread"] > 0.02
    assert "Targeting matters" in str(result)


def test_a_condition_that_cannot_stack_is_not_wasted_by_those_who_aim_well():
    text = """format = 1
    [units]
    hexer = {}
    brute = {}
    [counters.stunned]
    effects = { attacks = 0 }
    [attack]
    deals = "brute or round > 1"
    gives.stunned = "hexer"
    [bout]
    first = "listed"
    target = "-target.stunned"
    """
    row = game(text).rulings("4 hexer", "4 brute", n=2000).tables["targeting"].iloc[0]
    assert row["as_written"] == 1  # all four are stunned before any can strike
    assert row["weakest"] == 0  # one is stunned four times, and the other three win
    assert 0 < row["random_low"] < row["random_high"] < 1


def test_compare_finds_the_shift_and_what_was_edited():
    result = game(RULED).compare(game(RULED.replace("coin = { skill = 4", "coin = { skill = 2")), n=20_000)
    [row] = result.table.to_dict("records")
    assert (row["verdict"], row["target_change"]) == ("flipped", "now missed")
    assert row["change"] == pytest.approx(
        wins(4 / 6, 5 / 6) - wins(4 / 6, 3 / 6), abs=row["change_high"] - row["change_low"]
    )
    assert result.tables["edits"].to_numpy().tolist() == [["coin.skill", "4", "2"]]


def test_a_game_is_the_same_as_itself_on_the_table_too():
    result = ff.load("monsters").compare("monsters", n=100)
    assert set(result.table["verdict"]) == {"the same"}
    assert {"street_fight", "classroom", "armour_v_speed"} <= set(result.table["matchup"])


def test_an_edited_unit_that_is_in_no_matchup_is_still_tried():
    old = game(RULED.replace("[attack]", "dud = { skill = 6 }\n[attack]"))
    table = old.compare(old.changed({"dud.skill": 5})).table.set_index("matchup")
    assert table["verdict"].to_dict() == {"1 ace v 1 dud": "shifted", "1 coin v 1 dud": "shifted", "duel": "the same"}


def test_a_matchup_that_only_one_version_has_is_named():
    assert "extra" in game(RULED).compare(game(RULED + 'extra = { sides = ["2 ace", "1 coin"] }')).notes[-1]


def test_games_with_nothing_in_common_are_refused():
    with pytest.raises(InputError, match="no fight in common"):
        game(RULED).compare("beary")


def alarms(old, new, among, seeds, n):
    answers = [compare(old, new, Sampling(n=n, seed=seed, threads=1), among) for seed in range(seeds)]
    assert sum(any(change.value for change in answer.table["change"]) for answer in answers) > 0.9 * seeds
    assert answers[0].summary["false_alarms"] == 0.05
    return sum(bool(answer.summary["shifted"]) for answer in answers)


def test_equal_odds_with_different_draws_raise_false_alarms_no_more_often_than_stated():
    """A roll-off is as fair as a coin, but does not fall the same way."""
    units = {"ace": 3, "coin": 4, "dud": 5}
    old = loads(duel_text(units, "alternate"))
    new = loads(duel_text(units, "initiative") + 'initiative = "d6"\ninitiative_by = "side"')
    among, _ = usual_versions(old, new, Sampling())
    for each in among:
        assert each.old.exact().wins == pytest.approx(each.new.matchup.exact().wins)
    assert alarms(old, new, among, 500, 400) <= 25


def test_false_alarms_keep_their_rate_when_seats_are_swapped():
    old, new = SeatDecides(0.2, 0.5), SeatDecides(0.7, 0.5)
    found = alarms(old.game, new.game, [Versions(old, Target("yard", new, ()))], 500, 400)
    assert found <= 25
