"""A squad of no figures, which a sweep or a step can leave anywhere in a side, changes nothing."""

import numpy as np
import pytest

import fairfight as ff
from fairfight.sim.loading import loads
from fairfight.sim.matchups.engines import bout
from fairfight.sim.shortcuts.merging import Merged
from fairfight.sim.shortcuts.packing import Lines, Volleys

DUEL = """format = 1
[units]
ace  = { skill = 3 }
coin = { skill = 4 }
dud  = { skill = 6 }
[attack]
deals = "d6 >= skill"
[bout]
"""
SIDES = [("dud + ace", "coin"), ("ace + dud", "coin"), ("ace", "dud + coin"), ("ace", "coin + dud")]
ACE_WINS = {
    "order = 'simultaneous'": 2 / 5,  # 2/3 * 1/2, of the 5/6 of rounds in which somebody hits
    "first = 'listed'": 4 / 5,  # 2/3, of the same 5/6
    "order = 'cards'": 3 / 5,  # first or second, with equal chance
}


@pytest.mark.parametrize("setting", ACE_WINS)
@pytest.mark.parametrize("sides", SIDES)
def test_the_solver_and_every_kernel_pass_over_it(setting, sides):
    matchup, n, wins = bout(loads(DUEL + setting), *sides).changed("dud.count", 0), 20_000, ACE_WINS[setting]
    assert matchup.exact().wins[0] == pytest.approx(wins)
    for player in (matchup.arena, *(kernel(matchup.packed) for kernel in (Volleys, Lines, Merged))):
        player.play(5, 0, np.zeros(n, np.int8), tally := matchup.empty_tally())
        assert tally.wins[0] / n == pytest.approx(wins, abs=4 * (wins * (1 - wins) / n) ** 0.5)


@pytest.mark.parametrize("sides", SIDES)
def test_the_odds_have_no_attack_by_it_or_on_it(sides):
    steps = ff.Game(loads(DUEL)).changed({"dud.count": 0}).odds(*sides).table
    assert steps["attack"].tolist() == ["ace at coin"]
    assert steps["mean"].tolist() == pytest.approx([2 / 3])


def test_a_lone_figure_can_be_stepped_away():
    table = ff.Game(loads(DUEL + "order = 'simultaneous'")).weights("ace", "coin + dud", stats="dud.count").table
    assert table.set_index("new")["win"]["0"] == pytest.approx(2 / 5)
