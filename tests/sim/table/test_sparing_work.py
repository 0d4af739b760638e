"""Work that the engine spares itself, in crowds and for counters and abilities that are idle, changes no answer."""

import math

import numpy as np
import pytest
from small_tables import column, table, text_of
from umpire import typed

from fairfight.sim.engine.fight import MOVE, Choice
from fairfight.sim.engine.state import PICK_MOVE, PICK_TARGET
from fairfight.sim.matchups.arena import Match

ROUND_THE_EDGE = [(10 + 9 * math.cos(turn), 5.5 + 5 * math.sin(turn)) for turn in np.arange(0, 6.2, 0.25)]


@pytest.mark.parametrize("figures", [40, 100, 300])
def test_a_walk_into_a_crowd_stops_at_the_first_figure_and_can_attack_just_those_in_reach(figures):
    crowd = ("dummy", 10, 5.5, f"count = {figures}, spacing = 0.1")
    for x, y in ROUND_THE_EDGE[::4]:
        game = table([("walker[move=20]", round(x, 2), round(y, 2))], [crowd], table="engage = 0.5")
        match = Match(game.arena).begin(0, 0)
        start, *others = np.array([(it.x, it.y) for it in match.fight.pieces])
        way = np.subtract((10.2, 5.4), start) / math.dist((10.2, 5.4), start)
        along, aside = (others - start) @ way, (others - start) @ (way[1], -way[0])
        stop = start + way * min(a - math.sqrt(0.25 - b * b) for a, b in zip(along, aside, strict=True) if abs(b) < 0.5)
        assert match.fight.state.stage == PICK_MOVE
        walker = match.apply(Choice(does=MOVE, x=10.2, y=5.4)).fight.pieces[0]
        assert (walker.x, walker.y) == pytest.approx(stop, abs=1e-3) and match.fight.state.stage == PICK_TARGET
        in_reach = [n for n, at in enumerate(others, 1) if math.dist(at, (walker.x, walker.y)) <= 1]
        assert sorted(it.piece for it in match.choices()) == [-1, *in_reach]


def test_a_counter_of_the_squad_wakes_the_rest_of_it_in_the_same_go():
    """The first of three has nothing to use until it has moved."""
    more = '[counters.roused]\nheld_by = "squad"\n[abilities.rouse]\non = "moved"\nsteps.gains.roused = 1'
    it = 'on = "turn_start"\nwhen = "roused"\nsteps.suffers = 1'
    assert column(table([("3 hero[move=1, attacks=1]", 2, 5)], it=it, has='["it", "rouse"]', more=more)) == [2, 0]


def test_a_counter_of_one_figure_wakes_it_though_its_squad_has_nothing_to_use():
    more = '[counters.sore]\nstart = 0\n[abilities.mark]\non = "game_start"\nwhen = "place == 2"\nsteps.gains.sore = 1'
    it = 'on = "round_end"\nwhen = "sore"\nsteps.suffers = 1'
    assert column(table([("3 hero", 2, 5)], it=it, has='["it", "mark"]', more=more, rounds=2)) == [2, 0]


def test_the_last_of_many_counters_are_told_apart():
    """Past the sixtieth they share one bit, which must stay set when one of them goes."""
    more = "".join(f"[counters.c{n}]\nstart = {int(n >= 61)}\n" for n in range(63)) + "[turn_start]\ngains.c61 = -1"
    assert column(typed(text_of([("man", 2, 5)], more=more, deals="1 + 2 * c61 + 4 * c62"), ["bold"])) == [0, 5]
