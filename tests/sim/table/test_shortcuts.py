"""What makes the table quick changes no game: kernels cut to a scenario, kept tables, and rough searches."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from umpire import played, shipped, typed

from fairfight.sim.native.compiling import callable_from_python
from fairfight.sim.native.records import blank, fill
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table import needs, packing
from fairfight.sim.table.kernel import nearby, shapes, state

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


def fixed_rules(matchup):
    label = needs.table_type(matchup.scenario, matchup.board).names[-1]
    return {name: int(value) for name, value in (rule.split("=") for rule in label.split()[1:])}


@pytest.mark.parametrize(
    "key",
    [
        "",
        "engage = 1",
        "crowd = 2",
        'structure = "hut"',
        "solid = true",
        'base.pieces = "hut"',
        "flag.within = 1",
        "returns = 2",
        'bystanders = { unit = "hut", wander = [[0, 1]], hit = true }',
        "activations = 1",
        "[bout]\nactivations = 1",
        "[skirmish]\nengage = 1",
        'map.shapes = [{ terrain = "bog", disc = [9, 9] }]\n[terrain.bog]',
    ],
)
def test_no_rule_that_a_scenario_uses_is_left_out_of_its_kernel(key):
    matchup = typed(YARD + key)
    fixed, rules = fixed_rules(matchup), matchup.packed.new_table()["rules"]
    assert fixed == {name: rules[name] for name in fixed}
    assert (fixed == fixed_rules(typed(YARD))) == (not key)


@pytest.mark.parametrize(("name", "changes"), [("snowball", {}), ("teddies", {"random_events": False})])
def test_a_kernel_cut_to_a_scenario_plays_the_same_games_as_the_whole(name, changes, monkeypatch):
    cut = played(shipped(name, swap=True, **changes), 60)
    monkeypatch.setattr(packing, "table_type", lambda *_: needs.table_with())
    assert played(shipped(name, swap=True, **changes), 60) == cut


def test_no_change_of_a_stat_a_ruling_or_a_tactic_needs_another_kernel():
    changes = {"regular__count": 2, "respawn_turns": "never", "skirmish__move": 0, "a__tactic": "random"}
    assert fixed_rules(shipped("snowball", **changes)) == fixed_rules(shipped("snowball"))


@pytest.mark.parametrize("name", ["armymen", "beary", "snowball", "teddies"])
def test_a_game_does_not_depend_on_those_played_before_it_on_its_table(name):
    matchup = shipped(name, swap=True)
    played(matchup, 30, seed=5)
    assert played(matchup, 6) == matchup.play_on(matchup.packed.new_table(), 1, 0, np.empty(6, np.int8))


def test_a_grid_with_more_fields_than_room_plays_as_if_it_kept_none():
    """There is room for 800 fields of this size."""
    text = YARD.replace("[20, 20]", "[100, 100]\nmap.grid = true")
    text += 'teams.a = {}\nteams.b.army = [{ unit = "9 gunner", at = [9, 60] }]'
    matchup = typed(text, ["advance", "random"], gunner__move=9)
    table = matchup.packed.new_table()
    matchup.play_on(table, 5, 0, np.empty(150, np.int8))
    assert table["fields_made"] > 800
    after_many, first = (matchup.play_on(it, 1, 0, np.empty(4, np.int8)) for it in (table, matchup.packed.new_table()))
    assert (after_many.squads == first.squads).all() and (after_many.rounds == first.rounds).all()


@pytest.mark.parametrize(("thrift", "longest"), [(0, 9), (0.2, 9), (0.5, 6), (0.7, 4), (1, 1)])
def test_thrift_shortens_the_aim_to_where_a_shot_can_be_worth_it(thrift, longest):
    """In the open 12 - range faces hit, against 11 at range 1. In cover that share is less."""
    assert longest == max(apart for apart in range(1, 10) if 12 - apart >= 11 * thrift)
    assert typed(YARD, a__tactic__thrift=thrift).packed.arrays["arms"]["aims_within"][0, 0] == longest


touches = callable_from_python(lambda feature, x, y, dx, dy: shapes.touches(feature, x, y, dx, dy))
small = st.integers(-4, 4)
points = st.tuples(small, small)


def feature(shape, **fields):
    fill(made := blank(state.FEATURE), shape=shape, **fields)
    return made


def along(start, step):
    """Every point at which a line between small whole numbers could first touch a box."""
    shares = {Fraction(top, bottom) for bottom in range(1, 5) for top in range(bottom + 1)}
    return [(start[0] + step[0] * share, start[1] + step[1] * share) for share in shares]


@given(points, points)
def test_a_step_touches_a_box_if_any_point_of_it_is_inside(start, step):
    inside = any(-1 <= x <= 2 and 0 <= y <= 1 for x, y in along(start, step))
    assert touches(feature(v.BOX, x=-1, y=0, x2=2, y2=1), *map(float, start + step)) == inside


@given(points, points)
def test_a_step_touches_a_disc_if_its_nearest_point_is_inside(start, step):
    nearest = min(math.hypot(start[0] + step[0] * k / 999 - 1, start[1] + step[1] * k / 999) for k in range(1000))
    assert touches(feature(v.DISC, x=1, y=0, radius=1.53), *map(float, start + step)) == (nearest < 1.53)


@given(points, points)
def test_a_step_touches_a_wall_that_it_crosses(start, step):
    crosses = step[0] != 0 and any(x == 1 and -2 <= y <= 1 for x, y in along(start, step))
    assert touches(feature(v.WALL, x=1, y=-2, x2=1, y2=1), *map(float, start + step)) == crosses


@callable_from_python
def set_out_and_gather(table, lifted, x, y, within):
    for number in range(table.piece_count):
        nearby.put_down(table, table.pieces[number])
    for number in lifted:
        nearby.pick_up(table, table.pieces[number])
    return nearby.gather(table, 0b01, x, y, within), nearby.least_distance(table, 0b01, x, y, v.NOBODY)


@pytest.mark.parametrize("figures", [1, 8, 9, 70, 150])
def test_a_search_finds_those_that_a_ruler_would(figures):
    """Some stand at exactly the distance asked, on a map so large that float32 cannot tell."""
    table = typed(YARD.replace("[20, 20]", "[900, 900]"), gunner__count=figures).packed.new_table()
    pieces, random = table["pieces"][: table["piece_count"]], np.random.default_rng(figures)
    angles, outs = random.uniform(0, 7, len(pieces)), random.choice([2, 5, 5.00001, 9], len(pieces))
    pieces["x"], pieces["y"] = 800.1 + outs * np.cos(angles), 700.7 + outs * np.sin(angles)
    lifted = np.arange(1, len(pieces), 3)
    there = (pieces["layer"] == 0) & ~np.isin(pieces["number"], lifted)
    count, nearest = set_out_and_gather(table, lifted, 800.1, 700.7, 5.0)
    assert sorted(table["found"][:count]) == np.flatnonzero(there & (outs <= 5)).tolist()
    assert nearest == pytest.approx(outs[there].min(), abs=1e-3)
