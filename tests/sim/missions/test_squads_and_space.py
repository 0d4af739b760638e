"""Squads that are one; height, flight and indirect fire; hexes; and what formulas read of them."""

import math
from itertools import combinations, pairwise

import pytest
from small_tables import column, places, table, told
from umpire import distance_to_leg, events, played, track, watched

GRID, HEXES = "grid = true,", "hexes = true,"
HOMING = {"scenario": "teams.a.home = [19, 5]", "tactics": ["homing", "still"]}
WALL = '{ terrain = "wall", box = [[8, 1], [9, 11]] }'


def test_a_squad_that_keeps_together_follows_its_first_figure():
    a, b = ['{ unit = "2 walker", at = [[9, 5], [11, 5]] }'], [("dummy", 0, 5), ("dummy", 20, 5)]
    assert [places(table(a, b))[f"walker A{n}"] for n in (1, 2)] == [(6, 5), (14, 5)]
    assert [places(table(a, b, table="coherency = 2"))[f"walker A{n}"] for n in (1, 2)] == [(6, 5), (8, 5)]


def test_a_leader_shares_the_go_and_the_counters_of_the_squad_that_it_joins():
    it, more = 'on = "turn_start"\nsteps.gains.keen = 1', '[counters.keen]\nheld_by = "squad"'
    a = [("2 man", 1, 1), '{ unit = "hero", joins = true }', ("man", 1, 9)]
    game = table(a, it=it, more=more, deals="keen + mates(hero)", table='order = "squads"')
    assert column(game, "dealt") == [4, 0, 0, 0] and len(events(watched(game), "turn")) == 3


def test_a_squad_takes_morale_as_one():
    it = """on = "round_end"\ntimes = 1\nper = "round"\nheld_by = "squad"\naims_at = "squad"\ntargets = "squad_losses"
    steps.routs = true"""
    game = table([("6 hero[health=1]", 2, 5)], [("2 man", 19, 5)], it=it)
    assert column(game, "dead")[0] == column(game, "fled")[0] == 2


HILL = '{ terrain = "hill", box = [[3, 1], [20, 11]] }'


@pytest.mark.parametrize(("move", "rounds", "x"), [(4, 1, 4), (4, 2, 8), (1, 3, 3), (1, 4, 4)])
def test_climbing_costs_the_height_over_as_many_moves_as_it_takes(move, rounds, x):
    game = table([(f"walker[move={move}]", 2, 5)], shapes=HILL, rounds=rounds, **HOMING)
    assert places(game)["walker A1"] == (x, 5)


def test_on_a_grid_the_climb_is_part_of_the_step():
    game = table([("walker[move=4]", 2, 5)], shapes=HILL, space=GRID, **HOMING)
    assert places(game)["walker A1"] == (3.5, 4.5)


@pytest.mark.parametrize(("fence", "taken"), [(10, 3), (12.5, 0)])
def test_a_figure_on_a_hill_sees_over_what_is_below_its_line(fence, taken):
    """From 2 up at 4 to the ground at 20, the line is 1 up at 12."""
    shapes = f'{{ terrain = "hill", disc = [4, 5] }}, {{ terrain = "fence", wall = [[{fence}, 0], [{fence}, 11]] }}'
    game = table([("man", 4, 5)], [("dummy", 20, 5)], shapes=shapes, deals="1 + height - target.height")
    assert column(game) == [0, taken]


@pytest.mark.parametrize(("space", "ends"), [("", (11, 5)), (GRID, (10.5, 4.5))])
def test_a_flier_passes_over_terrain_and_figures(space, ends):
    game = table(
        [("walker[move=9]", 2, 5)],
        [("dummy", 5, 5)],
        shapes=WALL,
        space=space,
        table="flies = true\nengage = 1",
        **HOMING,
    )
    assert places(game)["walker A1"] == ends


@pytest.mark.parametrize(("indirect", "taken"), [("false", 0), ("true", 1)])
def test_indirect_fire_needs_no_sight(indirect, taken):
    game = table(
        [("man", 2, 5)], [("dummy", 12, 5)], shapes=WALL, table=f"indirect = {indirect}", deals="1 + 4 * in_sight"
    )
    assert column(game) == [0, taken]


@pytest.mark.parametrize(
    ("at", "apart"), [((6, 5), 1), ((5, 6), 1), ((4, 6), 1), ((6, 6), 2), ((5, 7), 2), ((7, 9), 4), ((8, 9), 5)]
)
def test_ranges_are_counted_in_hexes(at, apart):
    assert column(table([("man", 5, 5)], [("dummy", *at)], space=HEXES, deals="range")) == [0, apart]


def test_a_figure_steps_from_hex_to_hex():
    game = table([("walker", 5, 5)], [("dummy", 7, 9)], space=HEXES)
    (move,) = events(watched(game), "move")
    assert [round(math.dist(*leg), 6) for leg in zip(move.path, move.path[1:], strict=False)] == [1, 1, 1]
    assert column(game) == [0, 1]


def test_six_figures_fit_round_a_hex():
    assert (
        column(table(['{ unit = "9 walker[move=30]", at = [1, 2], to = [1, 10] }'], [("dummy", 12, 6)], space=HEXES))[1]
        == 6
    )


@pytest.mark.parametrize(
    ("deals", "friend", "taken"),
    [
        ("1 + opposite", (9, 5), 2),
        ("1 + opposite", (8, 6), 1),
        ("1 + charged", (1, 1), 4),
        ("1 + from_home", (4, 5), 4),
        ("1 + move_left", (1, 1), 3),
        ("1 + acted + target.acted", (1, 1), 2),
        ("1 + things(thing, 2)", (1, 1), 2),
        ("1 + between(dummy, 0.5)", (7.5, 5.5), 2),
        ("1 + between(dummy, 0.5)", (7.5, 5.6), 1),
        ("1 + obstructed", (1, 1), 1),
    ],
)
def test_what_an_attack_reads_of_how_the_figure_stands(deals, friend, taken):
    a, scenario = [("walker[move=5]", 4, 5), ("dummy", *friend), ("token", 6, 6)], "teams.a.home = [4, 5]"
    assert column(table(a, [("dummy", 8, 5)], deals=deals, scenario=scenario))[3] == taken


def test_slow_ground_on_the_way_obstructs():
    mud = '{ terrain = "mud", disc = [9, 5] }'
    assert column(table([("man", 2, 5)], [("dummy", 12, 5)], shapes=mud, deals="1 + obstructed")) == [0, 2]


def test_a_way_round_a_corner_is_no_charge():
    game = table([("walker[move=30]", 2, 5)], [("dummy", 12, 5)], shapes=WALL, deals="1 + (charged > 0)")
    assert column(game) == [0, 1]


def test_a_squad_reads_its_card():
    game = table([("man", 2, 5)], [("dummy[health=99]", 12, 5)], table='order = "cards"', deals="card")
    tally = played(game, 4000)
    assert tally.squads[1, 5] / 4000 == pytest.approx(27.5, abs=4.5 * 15.6 / math.sqrt(4000))


def test_the_mission_tactic_leaves_a_holder_and_sends_the_rest_where_they_are_needed():
    sites = "objectives = [{ at = [2, 5] }, { at = [10, 1] }, { at = [10, 10] }]"
    a, b = [("walker[reach=9, power=0]", 2, 5), ("3 walker[power=0]", 3, 5)], [("dummy", 10, 10)]
    game = table(a, b, scenario=sites, rounds=4, tactics=["keen", "still"])
    at = places(game)
    near = [
        sum(math.dist(it, site) < 1.01 for name, it in at.items() if "A" in name)
        for site in ((2, 5), (10, 1), (10, 10))
    ]
    assert near == [1, 1, 2] and not track(watched(game), "walker A1")


def test_the_mission_tactic_keeps_apart_from_a_blast():
    def spread(blast):
        b = [("man[power=0]", 20, 5)]
        at = places(table([("3 walker", 2, 5, "spacing = 0")], b, table=f"blast = {blast}", rounds=3, tactics=["keen"]))
        return min(math.dist(at[f"walker A{n}"], at[f"walker A{n % 3 + 1}"]) for n in (1, 2, 3))

    assert spread(0) < 0.01 and spread(1) > 1


def test_the_mission_tactic_leaves_a_run_up_for_a_charge():
    a, b, deals = [("walker", 2, 5)], [("dummy", 7, 5)], "1 + 5 * (moved >= 3)"
    assert column(table(a, b, deals=deals, rounds=2)) == [0, 1]
    assert column(table(a, b, deals=deals, rounds=2, tactics=["keen"])) == [0, 6]


def test_on_a_grid_a_figure_goes_round_to_the_square_with_the_best_odds():
    game = table([("walker[move=9]", 2, 5), ("dummy", 5, 6)], [("dummy", 5, 5)], space=GRID, deals="1 + opposite")
    assert "Walker A1 moves to [5, 4]." in told(game)


CLEAR = "size = 0.5\noverlaps = false"


def test_figures_that_cannot_overlap_share_out_the_ground_round_an_enemy():
    a, b = ['{ unit = "3 walker[move=9]", at = [[5, 5], [3, 5], [1, 5]] }'], [("dummy", 9, 5)]
    heaped = places(table(a, b, table="size = 0.5"))
    assert {heaped[f"walker A{n}"] for n in (1, 2, 3)} == {(7, 5)}
    game = table(a, b, table=CLEAR)
    assert min(math.dist(*pair) for pair in combinations(places(game).values(), 2)) >= 1 - 1e-3
    assert column(game) == [0, 3]


def test_a_figure_that_cannot_overlap_passes_through_a_friend_and_goes_round_an_enemy():
    walker = ("walker[move=6]", 2, 5)
    assert places(table([walker, ("dummy", 5, 5)], table=CLEAR, **HOMING))["walker A1"] == (8, 5)
    (move,) = events(watched(table([walker], [("dummy", 5, 5)], table=CLEAR, **HOMING)), "move")
    assert min(distance_to_leg((5, 5), *leg) for leg in pairwise(move.path)) >= 1 - 1e-3 < move.path[-1][0] - 5


def test_a_push_stops_short_of_a_figure_that_cannot_be_overlapped():
    it = 'on = "action"\naims_at = "enemies"\nreach = 1\nsteps.pushes = 3'
    game = table([("hero", 2, 5)], [("dummy", 3.5, 5), ("token", 20, 1), ("dummy", 7, 5)], it=it, table=CLEAR)
    assert places(game)["dummy B1"] == (6, 5)


@pytest.mark.parametrize(("rounds", "x"), [(1, 3), (2, 3), (3, 7)])
def test_a_climb_whose_edge_stops_is_a_move_of_its_own(rounds, x):
    more = '[terrain.cliff]\nheight = 2\nedge = "stops"'
    game = table([("walker[move=4]", 2, 5)], shapes=HILL.replace("hill", "cliff"), more=more, rounds=rounds, **HOMING)
    assert places(game)["walker A1"] == (x, 5)
    assert [it.path[-1][0] > 3 for it in events(watched(game), "move")] == [False, True, True][:rounds]


@pytest.mark.parametrize(("count", "found"), [("allies", 2), ("enemies", 3), ("things", 4)])
def test_structures_and_markers_are_things_and_nobodys_allies_or_enemies(count, found):
    things = [("token", 4, 1), ("hut", 6, 1)]
    a, b = [("man", 2, 5), ("dummy", 2, 6), *things], [("3 dummy", 9, 5), *((it, x + 9, y) for it, x, y in things)]
    more = "[units.hut]\nattacks = 0"
    assert sum(column(table(a, b, deals=f"{count}(health > 0)", table='structure = "hut"', more=more))) == found


@pytest.mark.parametrize(("shot", "losses"), [("dummy", 1), ("hut", 0)])
@pytest.mark.parametrize("it", ["", 'on = "round_end"\nsteps.summons.dummy = 1'], ids=["fixed sides", "summons"])
def test_a_structure_that_is_destroyed_is_no_loss(shot, losses, it):
    a, b = [("man[power=9, reach=2]", 2, 5)], [(shot, 3, 5), ("man", 12, 5), ("hero", 20, 11)]
    game = table(a, b, it=it, deals="power + losses", table='structure = "hut"', more="[units.hut]\nattacks = 0")
    assert column(game)[:2] == [1 + losses, 9]


@pytest.mark.parametrize(
    ("terrain", "x", "left"),
    [("", 9, 2), ("speed = 0.5", 9, 0), ('edge = "stops"', 4, 0), ("keeps = true", 6, 0), ("enters = false", 4, 0)],
)
def test_a_move_that_terrain_ends_has_nothing_left(terrain, x, left):
    """It has a move of 9, and 7 to go over a band that is 2 wide."""
    game = table(
        [("walker[move=9, reach=30]", 2, 5)],
        shapes='{ terrain = "band", box = [[4, 0], [6, 11]] }',
        deals="1 + move_left",
        more=f"[terrain.band]\n{terrain}",
        scenario="teams.a.home = [9, 5]",
        tactics=["homing", "still"],
    )
    assert places(game)["walker A1"] == (x, 5) and column(game) == [0, 1 + left]
