"""Objectives, seats, tallies and records, in a game that is only a file."""

import pickle

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from small_tables import table
from umpire import Laws, Umpire, assert_legal, assert_seats_are_equal, endings, events, played, typed, watched

from fairfight.sim import run
from fairfight.sim.errors import InputError
from fairfight.sim.loading import loads
from fairfight.sim.tally import ATTACKS, DEAD

GAME = '''
format = 1
[units]
archer = { move = 2, reach = 4, health = 2 }
rider  = { move = 3, reach = 1, health = 3 }
[counters.cover]
[attack]
deals    = "d6 >= 4 + target.cover"
answered = "rider and d6 == 6"
[skirmish]
reach = "reach"
rounds = 60
[terrain]
wood  = { inside = "cover", blocks_sight = true, speed = 0.5, enters = "archer" }
house = { enters = false, blocks_sight = true }
[scenarios.field]
seats = "turn"
home = [1, 4]
army = [{ unit = "3 archer", at = [1, 2], to = [1, 6] }, { unit = "2 rider", at = [2, 4] }]
map.legend = { T = "wood", "#" = "house" }
map.rows = """
............
....T..#....
...#T.......
...#....T...
...T....#...
.......T#...
....#..T....
............
"""
[tactics.advance]
objective = 1
enemy = 1
[tactics.skirmishers]
enemy = 1
stand_off = 0.5
prey = 2
wary = 0.5
focus = 0.1
[tactics.dig_in]
cover = 1
roles.riders = { units = ["rider"], cover = 0, enemy = 1 }
roles.pursuit = { ahead = 1.2, cover = 0, enemy = 1 }
'''
LAWS = Laws(
    move=lambda unit, _: {"archer": 2, "rider": 3}[unit],
    reach={"archer": 4, "rider": 1},
    barred={"wood": ("rider",), "house": ("archer", "rider")},
    opaque=("wood", "house"),
)
ON_AND_OFF_A_GRID = pytest.mark.parametrize("grid", [False, True])


def game(tactics=None, grid=False, swap=False, extra="", **changes):
    text = GAME.replace("map.legend", f"{extra}\nmap.grid = {str(grid).lower()}\nmap.legend")
    return typed(text, tactics, swap=swap, **changes)


@ON_AND_OFF_A_GRID
@pytest.mark.parametrize("tactics", [("advance", "random"), ("skirmishers", "dig_in")])
def test_play_is_legal(grid, tactics):
    assert_legal(game(tactics, grid), LAWS, 80)


@pytest.mark.parametrize(
    "stricter",
    [{"move": lambda *_: 1}, {"reach": {"archer": 3, "rider": 1}}, {"barred": {"wood": ("archer",)}}, {"engage": 3}],
)
def test_the_umpire_sees_faults(stricter):
    matchup = game(["dig_in", "advance"])
    assert Umpire(matchup.scenery(), Laws(**vars(LAWS) | stricter)).faults(watched(matchup))


def test_the_umpire_sees_shots_out_of_sight():
    matchup = game(["dig_in", "advance"], terrain__wood__blocks_sight=False, terrain__house__blocks_sight=False)
    umpire = Umpire(matchup.scenery(), LAWS)
    assert any("hides" in fault for number in range(10) for fault in umpire.faults(watched(matchup, number)))


@settings(max_examples=15, phases=[Phase.generate])
@given(st.lists(st.text("...T#", min_size=6, max_size=6), min_size=8, max_size=8), st.booleans(), st.integers(0, 2))
def test_play_is_legal_on_any_map(rows, grid, activations):
    typed_map = GAME.split('"""')[1]
    text = GAME.replace(typed_map, "\n".join(f"...{row}..." for row in rows))
    matchup = typed(text, scenarios__field__map__grid=grid, skirmish__activations=activations)
    assert_legal(matchup, LAWS, 3)


@pytest.mark.parametrize("order", ["alternate", "simultaneous", "cards", "squads"])
@ON_AND_OFF_A_GRID
def test_seats_win_equally(order, grid):
    assert_seats_are_equal(game(grid=grid, skirmish__order=order), 2000)


@ON_AND_OFF_A_GRID
@pytest.mark.parametrize("tactic", ["advance", "skirmishers", "dig_in"])
def test_tactics_beat_random_play(grid, tactic):
    wins, losses, _ = played(game([tactic, "random"], grid, swap=True), 400).wins
    assert wins > 1.5 * losses


def test_an_army_breaks_when_it_has_lost_more_than_its_share():
    matchup = game(skirmish__breaks_at=0.4)
    tally = played(matchup, 100)
    assert endings(matchup, tally) == {"army broken": 100}
    assert tally.survivors[:, 0, 2].sum() == 100  # the loser has lost 3 of 5


@pytest.mark.parametrize(("tie_break", "wins"), [("none", [0, 0, 1]), ("figures", [0, 1, 0]), ("health", [1, 0, 0])])
def test_tie_breaks(tie_break, wins):
    matchup = game(skirmish__rounds=1, skirmish__tie_break=tie_break, b__archer__count=4, a__rider__health=9)
    assert played(matchup).wins.tolist() == wins


def test_a_game_in_which_nothing_can_happen_is_a_stalemate():
    matchup = game(skirmish__move=0)
    assert endings(matchup, played(matchup)) == {"stalemate": 1}


def test_the_hill_scores_for_a_team_alone_on_it():
    hill = {"extra": "hill = { at = [6, 4], within = 1 }", "attack__deals": 0, "skirmish__rounds": 9}
    alone = game(**hill, b__archer__move=0, b__rider__move=0, a__tactic__enemy=0)
    scores = events(watched(alone), "score")
    assert [event.details["points"] for event in scores] == list(range(1, len(scores) + 1)) and scores[-1].round == 9
    assert endings(alone, played(alone)) == {"hill held": 1}
    assert watched(alone.changed("scenarios.field.hill.points", 2)).rounds == scores[1].round
    assert events(watched(game(**hill, a__tactic__enemy=0, b__tactic__enemy=0)), "score", None)[-1:] != scores[-1:]


def test_a_base_is_taken_only_when_nobody_defends_it():
    raid = {"attack__deals": 0, "b__archer__move": 0, "b__rider__move": 0, "a__tactic__enemy": 0}
    open_base, defended = (game(extra=f"takeover.defended_within = {near}", **raid) for near in (0, 3))
    assert endings(open_base, played(open_base)) == {"base taken": 1}
    assert played(defended).wins.tolist() == [0, 0, 1]


@pytest.mark.parametrize("order", ["alternate", "simultaneous", "cards", "initiative", "strikes", "squads", "figures"])
def test_a_base_is_taken_in_any_order_of_play(order):
    """The walker has 7 to go to within 1 of it, at 3 a round."""
    rules = f'order = "{order}"\ntakeover = {{}}' + '\ninitiative = "d6"' * (order == "initiative")
    more, home = "[tactics.raid]\nobjective = 1", "teams.b.home = [9, 5]"
    record = watched(table([("walker", 1, 5)], table=rules, scenario=home, more=more, rounds=9, tactics=["raid"]))
    assert (record.winner, record.ending, record.rounds) == (0, "base taken", 3)


def test_a_base_is_taken_as_the_raiders_own_turn_ends():
    """Its defender is shot by the third team, who go after the raider."""
    third = 'teams.c.army = [{ unit = "man[power=9, reach=2]", at = [9, 7] }]\nteams.b.home = [9, 5]'
    a, b = [("dummy", 8, 5)], [("dummy", 9, 5), ("dummy", 20, 11)]
    record = watched(table(a, b, table="takeover.defended_within = 1", scenario=third, rounds=9, tactics=["still"]))
    assert (record.winner, record.ending, record.rounds) == (0, "base taken", 2)


def test_a_broken_team_leaves_while_the_others_play_on():
    """The first shot breaks the second team, whose man would otherwise shoot in its turn."""
    a, b = [("man[power=9, reach=2]", 1, 5)], [("dummy", 2, 5), ("man", 10, 5)]
    third = 'teams.c.army = [{ unit = "dummy", at = [20, 11] }]'
    matchup = table(a, b, table="breaks_at = 0.4", scenario=third, rounds=2, tactics=["still"])
    record = watched(matchup)
    assert [event.actor for event in events(record, "attack")] == [0]
    assert [[event.actor for event in events(record, kind)] for kind in ("lost", "fled")] == [[1], [2]]
    assert (record.winner, record.rounds) == (None, 2)


def test_swapped_seats_take_turns():
    matchup = game(swap=True)
    assert matchup.games_per_sample == 2
    assert [watched(matchup, number).pieces[0].at for number in range(3)] == [(1, 2), (11, 6), (1, 2)]


def test_seat_and_first_move_counts_follow_the_records():
    matchup = game(swap=True)
    tally, seats, first = played(matchup, 60), [0, 0], [0, 0]
    games = [watched(matchup, number) for number in range(60)]
    for number, record in enumerate(games):
        if record.winner is not None:
            seats[(record.winner + number) % 2] += 1
            first[events(record, "turn")[0].details["side"] != record.winner] += 1
    assert (tally.extra["seats"].tolist(), tally.extra["first_move"].tolist()) == (seats, first)
    attacks = [len(events(record, "attack")) for record in games]
    assert (tally.squads[:, ATTACKS].sum(), tally.extra["attack_squares"][0]) == (sum(attacks), sum(np.square(attacks)))
    busy = [
        {(it.round, it.actor) for it in record.events if it.kind == "move" or it.details.get("answering") == 0}
        for record in games
    ]
    assert tally.extra["activations"][0] == sum(map(len, busy))
    assert tally.extra["falls"].sum() == tally.squads[:, DEAD].sum() == sum(len(events(it, "lost")) for it in games)


def test_falls_are_counted_from_the_bottom_row():
    text = GAME.replace(
        'seats = "turn"',
        'seats = "fixed"\nmap.grid = true\nteams.a = {}\nteams.b.army = [{ unit = "rider[move=0]", at = [3, 1] }]',
    )
    falls = played(typed(text, b__rider__attacks=0)).extra["falls"]
    assert falls.shape == (8, 12) and falls[0, 2] == falls.sum() == 1


@ON_AND_OFF_A_GRID
def test_a_game_depends_only_on_its_seed_and_number(grid):
    matchup = game(["skirmishers", "dig_in"], grid, swap=True)
    whole, winners = played(matchup, 40), np.empty(1, np.int8)
    singly = matchup.play(1, 0, winners[:0])
    for number in range(40):
        singly += matchup.play(1, number, winners)
        assert (2 if (winner := watched(matchup, number).winner) is None else winner) == winners[0]
    assert singly == whole == run.tally(pickle.loads(pickle.dumps(matchup)), 40, seed=1, threads=2)
    assert whole != played(matchup, 40, seed=2)


def test_a_long_game_is_recorded_whole():
    matchup = game(archer__health=300, skirmish__rounds=900)
    record = watched(matchup)
    assert len(record.events) > 5000 and len(events(record, "attack")) == played(matchup).squads[:, ATTACKS].sum()


def test_the_dice_shown_fit_the_outcomes():
    attacks = events(game().record(1, 0), "attack")
    assert attacks
    for attack in attacks:
        rolled = int(attack.text.split("deals: rolled ")[1][0])
        assert (rolled >= 4 + attack.details.get("target.cover", 0)) == attack.details["deals"]


def test_changes_to_tactics():
    matchup = game(["advance", "dig_in"])
    assert matchup.tactic_weights(1) == {
        "objective": 0,
        "enemy": 0,
        "cover": 1,
        "roles.riders.enemy": 1,
        "roles.pursuit.enemy": 1,
    }
    assert matchup.changed("b.tactic", "random").setup() == {
        "scenario": "field",
        "tactics": ["advance", "random"],
        "swap_seats": False,
    }
    one = game().changed("a.tactic.enemy", 0.5)
    assert [one.tactic_weights(side)["enemy"] for side in (0, 1)] == [0.5, 1]
    assert one.sides[0].name == "team A (advance, enemy=0.5)"
    assert game().changed("tactics.advance.enemy", 2).tactic_weights(1)["enemy"] == 2
    assert matchup.changed("b.tactic.roles.riders.enemy", 3).tactic_weights(1)["roles.riders.enemy"] == 3


def test_a_side_keeps_its_changes_when_the_game_changes():
    matchup = game(a__archer__count=5, archer__health=4)
    assert [side.squads[0].count for side in matchup.sides] == [5, 3]


def test_a_scenario_can_be_like_another():
    text = GAME + '[scenarios.short]\nlike = "field"\nrounds = 1'
    assert watched(typed(text, scenario="short")).rounds == 1


def test_the_scenery_says_what_each_shape_does():
    scenery = game(grid=True).scenery()
    assert (scenery.width, scenery.height, scenery.grid) == (12, 8, True)
    assert {(it.name, it.effects) for it in scenery.features} == {
        ("wood", ("blocks", "slows", "covers", "hides")),
        ("house", ("blocks", "hides")),
    }
    assert ((7, 6), (8, 7)) in [it.points for it in scenery.features if it.name == "house"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('T = "wood"', 'T = "woods"', 'Did you mean "wood"'),
        ("....T..#....", "....X..#....", '"X" is not in the legend'),
        ("....T..#....", "....T..#...", "do not fill the map"),
        ("at = [2, 4]", "at = [20, 4]", "off the map"),
        ("at = [2, 4]", 'at = "here"', "not a point"),
        ('"2 rider"', '"2 ridder"', 'Did you mean "rider"'),
        ('inside = "cover"', 'inside = "covr"', 'no counter "covr"'),
        ('reach = "reach"', 'reach = "raech"', 'Did you mean "reach"'),
        ("stand_off = 0.5", "standoff = 0.5", 'Did you mean "stand_off"'),
        ("rounds = 60", 'order = "card"', 'Did you mean "cards"'),
        ("rounds = 60", "rounds = 0", "must be from 1"),
        ('seats = "turn"', "teams = 3", "only two seats"),
        ('seats = "turn"', 'like = "field"', "in a circle"),
        ('seats = "turn"', 'tactics = ["advanse"]', 'Did you mean "advance"'),
        ('["rider"]', '["raider"]', 'Did you mean "rider"'),
        ("[tactics.advance]", "[tactics.random]", "built in"),
    ],
)
def test_a_mistake_is_explained_with_its_line(old, new, message):
    with pytest.raises(InputError, match=message) as raised:
        loads(GAME.replace(old, new))
    assert raised.value.place.line


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("a.tactic", "nope", "no tactic"),
        ("a.tactic.enemies", 1, 'mean "enemy"'),
        ("a.tactic.enemy", "x", "cannot be x"),
    ],
)
def test_a_bad_change_is_explained(path, value, message):
    with pytest.raises(InputError, match=message):
        game().changed(path, value)


def test_a_rule_with_no_value_stops_the_run():
    with pytest.raises(InputError, match="0"):
        played(game(attack__deals="ceil(1 / (target.health_left - 1))", archer__health=3), 20)
