"""Blasts, cones and lines; and the abilities that move a figure."""

import pytest
from small_tables import column, places, table, told

HERO, ACTION = ("hero", 2, 5), 'on = "action"\naims_at = "enemies"\n'
GRID, HEXES = "grid = true,", "hexes = true,"
WALL = '{ terrain = "wall", box = [[8, 0], [9, 11]] }'


def dummies(*spots):
    return [("dummy", x, y) for x, y in spots]


@pytest.mark.parametrize(("fire", "friend"), [("true", 2), ("false", 0)])
def test_a_blast_catches_all_within_it_of_the_best_aim(fire, friend):
    a, b = [HERO, ("dummy", 10, 5.5)], dummies((9, 5), (11, 5), (13, 5), (13.1, 5.1), (16, 5))
    game = table(a, b, it=ACTION + "blast = 2\nreach = 9\nsteps.deals = 2", table=f"friendly_fire = {fire}")
    assert column(game) == [0, friend, 2, 2, 2, 0, 0]


def test_the_script_withholds_a_blast_that_would_do_its_own_side_more_harm():
    game = table([HERO, ("dummy", 9, 6)], dummies((9, 5)), it=ACTION + "blast = 2\nsteps.deals = 2")
    assert column(game) == [0, 0, 0]


def test_each_figure_in_an_area_has_a_roll_of_its_own():
    game = table([HERO], dummies((9, 5), (9, 6)), it=ACTION + 'blast = 2\nsteps.deals = "d8"')
    rolls = [[it.health for it in game.record(1, number).events if it.kind == "hurt"] for number in range(6)]
    assert any(one != other for one, other in rolls)


@pytest.mark.parametrize(("area", "taken"), [("cone", [1, 1, 1, 0, 0, 0]), ("line", [1, 1, 0, 0, 0, 0])])
def test_a_cone_is_as_wide_as_it_is_long_and_a_line_is_1_wide(area, taken):
    b = dummies((3, 5), (7, 5.5), (6, 7), (6, 7.1), (8.1, 5), (0.5, 5))
    assert column(table([HERO], b, it=ACTION + f"{area} = 6\nreach = 1\nsteps.deals = 1"))[1:] == taken


def test_an_ability_can_take_in_a_whole_squad():
    b = ['{ unit = "3 dummy", at = [3, 5], to = [19, 5] }', ("dummy", 4, 5)]
    assert column(table([HERO], b, it=ACTION + "reach = 1\nwhole_squads = true\nsteps.deals = 1")) == [0, 3, 0]


@pytest.mark.parametrize(
    ("aim", "sight", "taken"), [("enemies", "", 0), ("enemies", "false", 1), ("friends", "", 1), ("friends", "true", 0)]
)
def test_an_ability_says_whether_it_needs_sight(aim, sight, taken):
    it = f'on = "action"\naims_at = "{aim}"\nsteps.deals = 1\n' + f"sight = {sight}" * bool(sight)
    assert sum(column(table([HERO, ("dummy", 12, 5)], dummies((12, 6)), it=it, shapes=WALL))) == taken


@pytest.mark.parametrize(
    ("step", "space", "shapes", "ends"),
    [
        ("pushes = 2", "", "", (7, 5)),
        ("pushes = 30", "", "", (20, 5)),
        ("pushes = 9", "", WALL, (8, 5)),
        ("pulls = 2", "", "", (3, 5)),
        ("pulls = 9", "", "", (2, 5)),
        ("pushes = 2", GRID, "", (6.5, 4.5)),
        ("pulls = 9", GRID, "", (2.5, 4.5)),
        ("pushes = 9", GRID, WALL.replace("[8, 0]", "[8, 1]"), (6.5, 4.5)),
        ("pushes = 2", HEXES, "", (6.5, 3.964)),
        ("drifts_across = -1.5", "", "", (3.5, 5)),
        ("drifts_up = -2", "", "", (5, 3)),
        ("drifts_across = 5", "", WALL, (5, 5)),
        ("retreats = 2", "", "", (7, 5)),
        ("retreats = 2", GRID, "", (6.5, 4.5)),
        ("retreats = 4", "", WALL, None),
        ("retreats = 16", GRID, "", None),
    ],
)
def test_a_target_is_moved_as_far_as_it_can_go(step, space, shapes, ends):
    b, home = [("dummy", 5, 5), ("dummy", 20, 11)], "teams.b.home = [19, 5]"
    game = table([HERO], b, it=f"{ACTION}steps.{step}", space=space, shapes=shapes, scenario=home)
    assert places(game).get("dummy B1") == ends


@pytest.mark.parametrize(
    ("steps", "x"),
    [("closes = 2", 4), ("closes = 9", 5), ("pushes = 1\nsteps.follows = true", 6), ("follows = true", 2)],
)
def test_a_figure_closes_on_its_target_or_follows_it_up(steps, x):
    assert places(table([HERO], dummies((6, 5)), it=f"{ACTION}steps.{steps}", table="engage = 1"))["hero A1"] == (x, 5)


@pytest.mark.parametrize(("far", "column_reached"), [(2, 4), (3, 5), (9, 5)])
def test_on_a_grid_it_closes_to_the_nearest_square_beside_its_target(far, column_reached):
    game = table([HERO], dummies((6, 5)), it=f"{ACTION}steps.closes = {far}", space="grid = true,")
    assert places(game)["hero A1"] == (column_reached - 0.5, 4.5)


@pytest.mark.parametrize(("step", "x"), [("moves", 8), ("jumps", 10)])
def test_a_jump_goes_over_what_a_move_cannot(step, x):
    game = table([HERO], dummies((19, 5)), it=f'on = "action"\nsteps.{step} = 8', shapes=WALL)
    assert places(game)["hero A1"] == (x, 5)


@pytest.mark.parametrize(("step", "x"), [("moves", 5), ("slips", 2)])
def test_only_a_slip_gets_out_of_an_engagement(step, x):
    game = table([("hero", 5, 5)], dummies((6, 5)), it=f'on = "action"\nsteps.{step} = 3', table="engage = 1")
    assert places(game)["hero A1"] == (x, 5)


@pytest.mark.parametrize(("moment", "hits"), [("approached", 1), ("enemy_moved", 2)])
def test_a_move_that_ends_within_reach_can_be_answered(moment, hits):
    it = f'on = "{moment}"\naims_at = "other"\nreach = 7\nsteps.deals = 1'
    assert column(table([HERO], [("walker[attacks=0]", 14, 5)], it=it, rounds=3)) == [0, hits]


def test_a_move_tells_of_each_enemy_that_it_passed():
    it, b = (
        'on = "passed"\naims_at = "other"\nreach = 1\nsteps.deals = 1',
        dummies((4, 6), (6, 4.5), (5, 6.1), (13.1, 5)),
    )
    game = table([("hero[move=10]", 2, 5)], b, it=it, scenario="teams.a.home = [19, 5]", tactics=["homing", "still"])
    assert column(game) == [0, 1, 1, 0, 0]


MINE = 'on = "crossed"\nterrain = "mine"\nterrain_of = "enemies"\naims_at = "anything"\nblast = 1\nsteps.deals = 2\n'
MINES = '{ terrain = "mine", disc = [4, 5], seat = 1 }, { terrain = "mine", disc = [6, 5], seat = 2 }'


@pytest.mark.parametrize(("clears", "taken"), [("true", [2, 0, 2, 0]), ("false", [2, 2, 4, 0])])
def test_an_enemys_mine_catches_whoever_crossed_it_and_all_near_it(clears, taken):
    a, b = [("hero[move=9]", 2, 5), ("hero[move=9]", 1, 5)], dummies((6, 6), (6, 6.1))
    home = "teams.a.home = [19, 5]"
    game = table(a, b, it=f"{MINE}steps.clears = {clears}", shapes=MINES, scenario=home, tactics=["homing", "still"])
    assert column(game) == taken
    assert ("The mine at (6, 5) is gone." in told(game)) == (clears == "true")


@pytest.mark.parametrize(("within", "is_lifted"), [(1.5, True), (1.4, False)])
def test_an_ability_can_need_terrain_near_it(within, is_lifted):
    it = f'on = "action"\nterrain = "mine"\nterrain_within = {within}\nsteps.clears = true'
    assert ("The mine at (4, 5) is gone." in told(table([HERO], it=it, shapes=MINES))) == is_lifted
