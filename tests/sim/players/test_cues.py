"""What an untrained expert writes down about its options, on tables where each cue can be worked out by hand."""

from collections import Counter

import pytest
from small_tables import table

from fairfight.sim.engine.state import PICK_MOVE
from fairfight.sim.gamefile.players import Players
from fairfight.sim.matchups.arena import Match
from fairfight.sim.players.expert.cues import CUES
from fairfight.sim.players.expert.lessons import Jotter, Lessons, Schooling
from fairfight.sim.players.expert.records import SHARED

HERE = (5, 5)
WALKER = ("walker", *HERE)
SCREEN = '{ terrain = "wall", box = [[9, 0], [10, 11]] }'
RAID = "[tactics.raid]\nobjective = 1"
TWO_GUNS = """
[units.gunner]
move = 3
weapons = ["small", "big"]
[weapons]
small = { reach = 30, power = 2 }
big = { reach = 30, power = 3 }
"""


def noticed(game, moves=0):
    """The cues of a move, by where it would end. So many moves are first made by the script, as are all attacks."""
    scripted, jotter = Match(game.arena).begin(1, 0), Jotter(9, 999, 99_999)
    while scripted.fight.state.stage != PICK_MOVE or (moves := moves - 1) >= 0:
        assert not scripted.play_on(1).is_over
    lessons = Lessons(mentors=tuple(it.name for it in game.orders))
    match = Match(game.played_by(Players(("expert",), schooling=Schooling(lessons, jotter=jotter))).arena)
    match.begin(1, 0).restore(scripted.save())
    jotter.filled[:] = 0
    match.ask_player()
    (_, lines, cues), by_option = jotter.written, {}
    for line in lines:
        by_option[line["option"]] = written = Counter()
        for row, value in cues[line["first"] : line["end"]].tolist():
            written.update({CUES[row]: value} if row < len(CUES) else {})
    shared, options = by_option.pop(SHARED), match.players.mind.options
    return {
        (round(options[number].x, 2), round(options[number].y, 2)): Counter({**shared, **own})
        for number, own in by_option.items()
    }


def assert_cues(found, **cues):
    assert {name: found[name] for name in cues} == pytest.approx(cues, abs=1e-5)


@pytest.mark.parametrize(("power", "left"), [(0, 9), (5, 4), (7, 2), (8, 1)])
def test_it_knows_how_hurt_a_figure_and_its_team_are(power, left):
    """The walker is shot once before it moves. Shares of health run from -1 to 1."""
    cues = noticed(table([(f"man[power={power}]", 20, 5)], [WALKER]))[HERE]
    assert_cues(cues, health=2 * left / 9 - 1, frail=1 / left, own_frail=1 / left, rival_frail=1 / 9)
    assert_cues(cues, one_left=int(left == 1), two_left=int(left == 2), three_left=0)


@pytest.mark.parametrize("thief", [0, 1])
def test_it_knows_who_has_a_flag(thief):
    """The walker takes the flag with its first move."""
    armies, homes = [[WALKER], [("dummy", 20, 11)]], ["[1, 5]", "[7, 5]"]
    scenario = f"flag = {{}}\nteams.a.home = {homes[thief]}\nteams.b.home = {homes[1 - thief]}"
    game = table(armies[thief], armies[1 - thief], scenario=scenario, rounds=2, tactics=["raid"], more=RAID)
    assert {cues["has_flag"] for cues in noticed(game).values()} == {0}
    assert {cues["has_flag"] for cues in noticed(game, moves=1).values()} == {1}


@pytest.mark.parametrize(("weapons", "damage"), [("first", 3), ("all", 2 + 3)])
def test_harm_and_threat_are_those_of_the_best_weapon_or_of_all(weapons, damage):
    game = table([("gunner", *HERE)], [("gunner[health=12]", 15, 5)], table=f'weapons = "{weapons}"', more=TWO_GUNS)
    assert_cues(noticed(game)[HERE], harm=damage / 12, worst_threat=damage / 9)


@pytest.mark.parametrize(
    ("foe", "shapes", "seen", "unseen", "in_range"),
    [
        ("man[power=3]", "", 3, 0, 3),
        ("man[power=3]", SCREEN, 0, 3, 0),
        ("man[power=3]", '{ terrain = "hedge", box = [[5.5, 0], [5.8, 11]] }', 2, 0, 2),
        ("man[power=3, reach=8, move=2]", "", 3, 0, 0),
        ("man[power=3, reach=8, move=1]", "", 0, 0, 0),
    ],
    ids=["in the open", "behind a wall", "in cover", "a move away", "too far"],
)
def test_a_threat_is_seen_or_unseen_and_in_range_or_a_move_away(foe, shapes, seen, unseen, in_range):
    """A share of 9 health is squashed: x / (1 + x)."""
    more = '[terrain.hedge]\ncover = "covered"\n[counters.covered]'
    cues = noticed(table([WALKER], [(foe, 15, 5)], shapes=shapes, deals="power - target.covered", more=more))[HERE]
    harms = {"threat": seen, "threat_unseen": unseen, "threat_in_range": in_range}
    assert_cues(cues, **{name: harm / (9 + harm) for name, harm in harms.items()})


@pytest.mark.parametrize(
    ("walker", "rival", "tips"),
    [(1, 0, 1), (1, 1, 1), (2, 1, 2), (1, 2, 0)],
    ids=["takes it", "ties it", "turns it over", "is outweighed"],
)
def test_it_knows_what_a_move_does_to_an_objective(walker, rival, tips):
    """One for taking it from the rival, and one for holding it."""
    a, b = [(f"walker[hold={walker}]", *HERE)], [(f"dummy[hold={rival}]", 8, 5.5)]
    site = 'holds = "hold"\nobjectives = [{ at = [8, 5] }]'
    moves = noticed(table(a, b, scenario=site, tactics=["keen"]))
    there = [cues for (x, y), cues in moves.items() if (x - 8) ** 2 + (y - 5) ** 2 <= 1]
    assert {(cues["on_objective"], cues["tips_objective"]) for cues in there} == {(1, tips)}
    assert_cues(moves[HERE], on_objective=0, tips_objective=0)
