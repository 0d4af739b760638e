"""The smallest games that break each property, with their right answers worked out by hand."""

import pytest
from asking import assert_level, assert_shares, bout, skirmish, solved_wins, wins

import fairfight as ff

N = 12_000


def test_three_identical_teams_win_a_third_each():
    file = """
        units.orc = { move = 2 }
        attack.deals = "d6 >= 4"
        scenarios.ffa = { map.size = [12, 12], teams = 3, seats = "turn", army = [{ unit = "5 orc", at = [3, 3] }] }
    """
    assert_shares(wins(skirmish(file, N)), [1 / 3] * 3, N)


def test_the_three_bases_of_teddies_are_level():
    assert_level(wins(ff.load("teddies").skirmish("three_bases", n=6_000, seed=1, progress=False)), 6_000)


TOGETHER = ['bout.order = "simultaneous"', 'bout = { order = "initiative", initiative = 1, ties = "together" }']
FUMBLES = """
    units.orc = { health = 1 }
    attack = { roll = "d6", deals = "roll >= 4", suffers = "roll == 1" }
"""
STUNS = """
    units.orc = { health = 2 }
    counters.stunned = {}
    attack = { roll = "d6", deals = "roll >= 4", gives.stunned = "roll == 6" }
    turn_start = { skips = "stunned", gains.stunned = -1 }
"""


@pytest.mark.parametrize("order", TOGETHER, ids=["simultaneous", "together"])
@pytest.mark.parametrize(("rules", "side"), [(FUMBLES, "3 orc"), (STUNS, "2 orc")], ids=["fumbles", "stuns"])
def test_a_mirror_match_played_together_is_level(rules, side, order):
    first, second = solved_wins(rules + order, side, side)
    assert first == pytest.approx(second, abs=1e-9)
    assert_shares(wins(bout(rules + order, side, side, N)), [first, second], N)


def test_a_duel_with_fumbles_played_together():
    # In a round both hit 1 time in 4, and nothing happens 1 time in 9. So 9 in 32 are draws, and the rest are shared.
    assert solved_wins(FUMBLES + TOGETHER[0], "1 orc", "1 orc") == pytest.approx([23 / 64] * 2)


def test_a_figure_lost_at_its_turn_start_still_strikes_in_goes_played_together():
    # In a round both are out 1/9 + 4/9 * 1/2 + 4/9 * 1/4 of the time, and neither 1/9: so half are draws.
    file = """
        units.orc = { move = 0 }
        attack.deals = "d6 >= 4"
        turn_start.suffers = "d6 <= 2"
        bout.order = "simultaneous"
        scenarios.duel = { map.size = [4, 4], army = [{ unit = "1 orc", at = [1.5, 2] }] }
    """
    assert solved_wins(file, "1 orc", "1 orc") == pytest.approx([1 / 4, 1 / 4])
    assert_shares(wins(bout(file, "1 orc", "1 orc", N)), [1 / 4, 1 / 4], N)
    assert_shares(wins(skirmish(file, N)), [1 / 4, 1 / 4], N)


@pytest.mark.parametrize(("within", "fled"), [(5, 0), (13, 1)])
def test_range_at_the_end_of_a_round_is_to_the_nearest_enemy(within, fled):
    # They start 20 apart, and are 16 and then 12 apart as the rounds end.
    file = f"""
        units.a = {{ move = 2, reach = 1, health = 50 }}
        attack.deals = "d2"
        round_end.flees = "range < {within}"
        scenarios.s = {{ map.size = [22, 4], rounds = 2, army = [{{ unit = "1 a", at = [1, 2] }}] }}
    """
    result = skirmish(file, 20)
    assert result.tables["units"]["fled"].tolist() == [fled, fled]
    assert result.tables["length"]["mean"].item() == 2


MAGE = """
    units.mage = { move = 4, health = 5, weapons = ["staff", "bolt"] }
    units.whip = { move = 4, reach = 3, near = 0 }
    weapons = { staff = { reach = 2, near = 0 }, bolt = { reach = 7, near = 4 } }
    attack = { when = "range >= near", deals = "d2 - 1" }
    bout = { move = "move", range = 3 }
    [scenarios.duel]
    map.size = [13, 10]
    teams.mage.army = [{ unit = "1 mage", at = [5, 5] }]
    teams.whip.army = [{ unit = "1 whip", at = [5, 5] }]
"""
MAGE_WINS = [161 / 162, 1 / 162]
"""The whip needs five hits before the mage's one. Each comes first 1 time in 3, but its first 2 in 3 if it starts."""


def test_a_figure_between_its_weapons_ranges_steps_to_where_it_can_attack():
    assert solved_wins(MAGE, "1 mage", "1 whip") == pytest.approx(MAGE_WINS)
    assert_shares(wins(bout(MAGE, "1 mage", "1 whip", N)), MAGE_WINS, N)


def test_it_does_so_on_a_table_too():
    assert_shares(wins(skirmish(MAGE, N)), MAGE_WINS, N)
