"""A duel that needs no movement has the same odds on a table as the solver gives it as a bout."""

import pytest
from asking import assert_shares, skirmish, solved_wins, wins
from random_skirmishes import random_duel

N = 6_000
ROLLED = {"order": "initiative", "initiative": "d2 + cost"}
ORDERS = {
    **{f"alternate-{first}": {"order": "alternate", "first": first} for first in ("coin", "listed", "coin_each_round")},
    **{f"strikes-{first}": {"order": "strikes", "first": first} for first in ("coin", "listed")},
    "simultaneous": {"order": "simultaneous"},
    "simultaneous-all": {"order": "simultaneous", "weapons": "all", "aim": "all_first"},
    "cards": {"order": "cards", "cards": "cost"},
    **{f"initiative-{ties}": ROLLED | {"ties": ties} for ties in ("coin", "reroll", "listed", "together")},
    "initiative-each_round": ROLLED | {"initiative_each": "round", "initiative_by": "side", "ties": "together"},
}


@pytest.mark.parametrize("game", range(3))
@pytest.mark.parametrize("order", ORDERS)
def test_a_duel_has_the_same_odds_as_a_bout_and_on_a_table(order, game):
    file = random_duel(3 * list(ORDERS).index(order) + game)
    file["bout"] |= ORDERS[order]
    teams = {unit: {"army": [{"unit": f"1 {unit}", "at": [1, 2]}]} for unit in ("ant", "bear")}
    scenario = {"map": {"size": [5, 4]}, "teams": teams, "move": 0, "rounds": file["bout"]["rounds"]}
    file["scenarios"] = {"duel": scenario | {"order": file["bout"]["order"]}}
    assert_shares(wins(skirmish(file, N, keep_seats=True)), solved_wins(file, "1 ant", "1 bear"), N)
