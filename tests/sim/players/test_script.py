"""What the weights of a tactic make a figure do, on tables with no dice."""

import math

import pytest
from small_tables import column, places, table
from umpire import events, watched

HEDGE = '[terrain.hedge]\ncover = "covered"\n[counters.covered]'
ARMED = """
[units.gunner]
move = 3
weapons = ["gun", "knife"]
[weapons]
gun = { reach = 10, ammo = 2, power = 3 }
knife = { reach = 1 }
"""


@pytest.mark.parametrize(("rounds", "x", "taken"), [(2, 2, 2 * 3), (3, 5, 2 * 3), (4, 7, 2 * 3 + 1)])
def test_a_figure_that_runs_out_of_ammunition_closes_for_its_other_weapon(rounds, x, taken):
    game = table([("gunner", 2, 5)], [("dummy", 8, 5)], more=ARMED, rounds=rounds)
    assert places(game)["gunner A1"] == (x, 5) and column(game) == [0, taken]


@pytest.mark.parametrize(("between", "actor"), [("mine", 0), ("wall", 1), ("hedge", 0)])
def test_the_one_activation_goes_to_the_best_attack_that_can_be_made(between, actor):
    """The first man is nearer and stronger. A wall hides the dummy from him; cover does not."""
    a, shapes = [("man[power=5]", 8, 5), ("man", 12, 11)], f'{{ terrain = "{between}", box = [[11.3, 4], [11.6, 6]] }}'
    game = table(a, [("dummy", 12, 5)], table="activations = 1", shapes=shapes, more=HEDGE)
    assert [event.actor for event in events(watched(game), "attack")] == [actor]


@pytest.mark.parametrize(("squads", "coherency", "holders"), [(1, 0, [1, 1]), (1, 2, [2, 0]), (2, 2, [2, 2])])
def test_a_squad_that_keeps_together_is_sent_to_one_objective(squads, coherency, holders):
    """Two walkers to a squad. The first objective is the nearer."""
    sites = [(10, 9), (10, 1)]
    game = table(
        [("2 walker", 10, 5.5, "spacing = 0")] * squads,
        table=f"coherency = {coherency}",
        scenario="objectives = [" + ", ".join(f"{{ at = {list(site)} }}" for site in sites) + "]",
        rounds=2,
        tactics=["keen", "still"],
    )
    assert [sum(math.dist(at, site) < 1.01 for at in places(game).values()) for site in sites] == holders


def test_each_figure_makes_for_the_nearest_cover_that_is_free():
    """The first walker has taken the middle pit, which is nearest to both."""
    pits = [(2, 1), (6, 5), (3, 9)]
    shapes = ", ".join(f'{{ terrain = "pit", disc = {list(pit)}, radius = 0.3 }}' for pit in pits)
    more = '[terrain.pit]\ninside = "covered"\n[counters.covered]\n[tactics.shy]\ncover = 1'
    a = [("walker[move=9]", 5, 5), ("walker[move=9]", 5, 6)]
    at = places(table(a, shapes=shapes, more=more, deals="power - target.covered", tactics=["shy"]))
    assert math.dist(at["walker A1"], pits[1]) <= 0.3 and math.dist(at["walker A2"], pits[2]) <= 0.3
