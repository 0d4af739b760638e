"""What makes the table quick changes no game: kept routes, shortened aims and rough searches."""

import ctypes
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from umpire import shipped, typed

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.space import layers, nearby, shapes
from fairfight.sim.matchups.arena import Match
from fairfight.sim.native.compiling import entry
from fairfight.sim.native.records import Array
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Feature

YARD = """format = 1
[units]
gunner = { move = 1, reach = 9, reload = 2 }
hut = { attacks = 0 }
[counters.cover]
[attack]
deals = "d12 > range + target.cover"
[scenarios.yard]
map.size = [20, 20]
army = [{ unit = "2 gunner", at = [1, 2] }, { unit = "hut", at = [3, 3] }]
"""


def ends_of(match, seed, games):
    return [match.begin(seed, number).play_on().save().state for number in range(games)]


@pytest.mark.parametrize("name", ["armymen", "beary", "snowball", "teddies"])
def test_a_game_does_not_depend_on_those_played_before_it_on_its_table(name):
    arena = shipped(name, swap=True).arena
    ends_of(used := Match(arena), 5, 30)
    assert ends_of(used, 1, 6) == [Match(arena).begin(1, number).play_on().save().state for number in range(6)]


def test_a_grid_with_more_fields_than_room_plays_as_if_it_kept_none():
    """There is room for 800 fields of this size."""
    text = YARD.replace("[20, 20]", "[100, 100]\nmap.grid = true")
    text += 'teams.a = {}\nteams.b.army = [{ unit = "9 gunner", at = [9, 60] }]'
    arena = typed(text, ["advance", "random"], gunner__move=9).arena
    ends_of(used := Match(arena), 5, 150)
    assert used.fight.scratch.fields_made > 800
    assert ends_of(used, 1, 4) == ends_of(Match(arena), 1, 4)


@pytest.mark.parametrize(("thrift", "longest"), [(0, 9), (0.2, 9), (0.5, 6), (0.7, 4), (1, 1)])
def test_thrift_shortens_the_aim_to_where_a_shot_can_be_worth_it(thrift, longest):
    """In the open 12 - range faces hit, against 11 at range 1. In cover that share is less."""
    assert longest == max(apart for apart in range(1, 10) if 12 - apart >= 11 * thrift)
    assert (
        ctypes.c_double.from_address(typed(YARD, a__tactic__thrift=thrift).arena.tactics.aims_within.address).value
        == longest
    )


@entry
def touches(feature: Feature, x: float, y: float, dx: float, dy: float) -> bool:
    return shapes.touches(feature, x, y, dx, dy)


small = st.integers(-4, 4)
points = st.tuples(small, small)


def along(start, step):
    """Every point at which a line between small whole numbers could first touch a box."""
    shares = {Fraction(top, bottom) for bottom in range(1, 5) for top in range(bottom + 1)}
    return [(start[0] + step[0] * share, start[1] + step[1] * share) for share in shares]


@given(points, points)
def test_a_step_touches_a_box_if_any_point_of_it_is_inside(start, step):
    inside = any(-1 <= x <= 2 and 0 <= y <= 1 for x, y in along(start, step))
    assert touches(Feature(shape=v.BOX, x=-1, y=0, x2=2, y2=1), *map(float, start + step)) == inside


@given(points, points)
def test_a_step_touches_a_disc_if_its_nearest_point_is_inside(start, step):
    nearest = min(math.hypot(start[0] + step[0] * k / 999 - 1, start[1] + step[1] * k / 999) for k in range(1000))
    assert touches(Feature(shape=v.DISC, x=1, y=0, radius=1.53), *map(float, start + step)) == (nearest < 1.53)


@given(points, points)
def test_a_step_touches_a_wall_that_it_crosses(start, step):
    crosses = step[0] != 0 and any(x == 1 and -2 <= y <= 1 for x, y in along(start, step))
    assert touches(Feature(shape=v.WALL, x=1, y=-2, x2=1, y2=1), *map(float, start + step)) == crosses


@entry
def set_out_and_gather(fight: Fight, places: Array[Array[float]], x: float, y: float, within: float) -> int:
    """A piece with no place is taken off the table. The distance to the nearest is left in the first place."""
    for piece in fight.pieces:
        if places[piece.number][0]:
            layers.slide(fight, piece, places[piece.number][0], places[piece.number][1])
        else:
            layers.pick_up(fight, piece)
    places[0][0] = nearby.least_distance(fight, 0b01, x, y, v.NOBODY)
    return len(nearby.gather(fight, 0b01, x, y, within))


@pytest.mark.parametrize("figures", [1, 8, 9, 70, 150])
def test_a_search_finds_those_that_a_ruler_would(figures):
    """Some stand at exactly the distance asked, on a map so large that float32 cannot tell."""
    fight = Match(typed(YARD.replace("[20, 20]", "[900, 900]"), gunner__count=figures).arena).begin(0, 0).fight
    numbers, random = np.arange(len(fight.pieces)), np.random.default_rng(figures)
    angles, outs = random.uniform(0, 7, len(numbers)), random.choice([2, 5, 5.00001, 9], len(numbers))
    places = np.column_stack([800.1 + outs * np.cos(angles), 700.7 + outs * np.sin(angles)])
    places[1::3] = 0
    there = (numbers <= figures) & (numbers % 3 != 1)
    count = set_out_and_gather(fight, places, 800.1, 700.7, 5.0)
    assert sorted(fight.scratch.found[:count]) == np.flatnonzero(there & (outs <= 5)).tolist()
    assert places[0, 0] == pytest.approx(outs[there].min(), abs=1e-3)
