"""Moves, paths and terrain. One runner makes for a dummy that never moves or attacks."""

import math

import pytest
from umpire import assert_share, events, length, records, track, typed, watched

GAME = """
format = 1
[units]
runner = {{ move = 2 }}
dummy  = {{ attacks = 0, health = 100 }}
post   = {{ attacks = 0, health = 100, tags = ["thing"] }}
[attack]
deals = 1
[skirmish]
reach = 1
first = "listed"
rounds = 12
structure = "thing"
size = "thing"
[terrain]
it = {{ {terrain} }}
[scenarios.only]
seats = "fixed"
map = {{ {map}, shapes = [{shapes}] }}
teams.a.army = [{{ unit = "runner", at = [1, 5] }}{friends}]
teams.b.army = [{{ unit = "dummy", at = [11, 5] }}{more}]
"""
BAND = '{ terrain = "it", box = [[4, 0], [6, 10]] }'
STRIP = '{ terrain = "it", box = [[4, 1], [5, 10]] }'


def free(terrain="", shapes="", more="", **changes):
    return typed(GAME.format(terrain=terrain, shapes=shapes, more=more, friends="", map="size = [12, 10]"), **changes)


def grid(terrain="", shapes="", friends="", map="size = [12, 10]", **changes):
    text = GAME.format(terrain=terrain, shapes=shapes, more="", friends=friends, map=f"grid = true, {map}")
    return typed(text, **changes)


def across(matchup):
    return [x for x, _ in track(watched(matchup), "runner")]


def walked(matchup):
    return sum(length(event.path) for event in events(watched(matchup), "move", "runner"))


def test_a_figure_goes_its_move_and_no_further_than_it_needs():
    assert across(free()) == [3, 5, 7, 9, 10]


@pytest.mark.parametrize(
    ("terrain", "stops"),
    [
        ("speed = 0.5", [3, 4.5, 5.5, 7, 9, 10]),
        ('speed = 0.5, edge = "stops"', [3, 4, 5, 6, 8, 10]),
        ('speed = 0.5, affects = "not runner"', [3, 5, 7, 9, 10]),
        ("enters = false", [3, 4]),
        ('keeps = "runner"', [3, 5, 6]),
    ],
)
def test_a_band_of_terrain(terrain, stops):
    assert sorted(set(across(free(terrain, BAND)))) == stops


def test_terrain_can_take_turns_to_enter():
    record = watched(free("delay = 3", BAND))
    assert [event.round for event in events(record, "held up")] == [2, 3]
    assert track(record, "runner")[2] == (6, 5)


def test_a_link_leads_elsewhere():
    record = watched(free("", '{ terrain = "it", disc = [3, 5], radius = 1, leads_to = [9, 5] }'))
    assert events(record, "jump")[0].path[-1] == (9, 5)
    assert events(record, "attack")[0].round == 2


def test_the_way_round_a_box_is_the_shortest():
    shortest = math.hypot(3, 2) + 2 + math.hypot(5, 2) - 1  # by its lower corners
    assert walked(free("enters = false", '{ terrain = "it", box = [[4, 3], [6, 9]] }')) == pytest.approx(
        shortest, abs=0.06
    )


def test_a_figure_finds_its_way_out_of_a_dead_end():
    cup = '{ terrain = "it", wall = [[0.5, 7], [4, 7], [4, 2], [0.5, 2]] }'
    shortest = math.hypot(0.5, 2) + 3.5 + math.hypot(7, 2) - 1
    assert walked(free("enters = false", cup)) == pytest.approx(shortest, abs=0.12)


def test_equally_short_ways_are_taken_equally_often():
    games = records(free("enters = false", '{ terrain = "it", disc = [6, 5], radius = 2 }'), 200)
    assert_share(sum(track(game, "runner")[1][1] > 5 for game in games), 200, 0.5)


def test_a_wall_of_solid_pieces_is_walked_round():
    record = watched(free(more=', { unit = "3 post", at = [6, 3], to = [6, 7] }'))
    assert any(abs(y - 5) >= 3 for event in events(record, "move") for _, y in event.path)
    assert record.pieces[events(record, "attack")[-1].target].unit == "dummy"


def test_a_figure_out_of_sight_of_its_target_presses_on():
    wall = '{ terrain = "it", wall = [[9, 3], [9, 8]] }'
    record = watched(free("blocks_sight = true, enters = false", wall, skirmish__reach=10))
    assert min(y for it in events(record, "move") for _, y in it.path) < 3 and events(record, "attack")[0].round > 3


def test_a_grid_is_crossed_square_by_square():
    assert across(grid()) == [2.5, 4.5, 6.5, 8.5, 9.5]


@pytest.mark.parametrize(
    ("terrain", "stops"),
    [
        ("speed = 0.5", [2.5, 3.5, 4.5, 6.5, 8.5, 9.5]),
        ('edge = "whole_move"', [2.5, 3.5, 4.5, 6.5, 8.5, 9.5]),
        ('edge = "stops"', [2.5, 3.5, 5.5, 7.5, 9.5]),
    ],
)
def test_a_strip_of_squares(terrain, stops):
    assert across(grid(terrain, STRIP)) == stops


def test_a_whole_move_cannot_follow_another_step():
    fence = '{ terrain = "it", wall = [[4, 0], [4, 10]] }'
    assert across(grid('edge = "whole_move"', fence))[:3] == [2.5, 3.5, 4.5]


def test_a_typed_map_has_its_first_row_at_the_top():
    rows = ["............", *["...#........"] * 9]
    matchup = grid("enters = false", map=f'rows = {rows}, legend = {{ "#" = "it" }}')
    assert max(y for event in events(watched(matchup), "move") for _, y in event.path) == 9.5
    assert walked(matchup) == 10 + 2 * 5 - 1


def test_a_wall_between_two_squares_costs_a_detour():
    assert walked(grid("enters = false", '{ terrain = "it", between = [[[1, 5], [2, 5]]] }')) == 11


def test_diagonal_steps_count_one():
    block = '{ terrain = "it", squares = [[5, 4], [5, 5], [5, 6]] }'
    record = watched(grid("enters = false", block, skirmish__diagonals=True))
    assert sum(len(event.path) - 1 for event in events(record, "move")) == 9


def test_figures_on_a_grid_block_unless_the_game_says_otherwise():
    line = ', { unit = "10 dummy", at = [2, 1], to = [2, 10] }'
    assert all(x < 1 for x in across(grid(friends=line)))
    assert across(grid(friends=line, skirmish__solid=False))[-1] == 9.5


def test_on_a_grid_each_unit_takes_the_way_that_is_quickest_for_it():
    """The dummy is 10 squares off. Round the bog is 6 steps more, and through it 5 squares at a tenth of the pace."""
    bog, strider = '{ terrain = "it", box = [[4, 3], [8, 7]] }', ', { unit = "runner[move=3]", at = [2, 5] }'
    record = watched(grid('speed = "if(runner, if(move == 2, 0.1, 1), 1)"', bog, strider))
    slow, quick = (
        [at for event in events(record, "move") if event.actor == number for at in event.path[1:]] for number in (0, 1)
    )
    assert quick == [(x + 0.5, 4.5) for x in range(2, 10)]
    assert len(slow) == 10 + 6 - 1 and not any(3 < x < 8 and 2 < y < 7 for x, y in slow)
