"""The engine's shortcuts and the solver's quicker kinds of state change no answer."""

from contextlib import suppress
from functools import cache
from itertools import product

import numpy as np
import pytest
import random_games
from judges import assert_means, example, matchup, shipped, solved

from fairfight.sim.errors import TooBigError
from fairfight.sim.matchups.arena import Arena
from fairfight.sim.matchups.solving import solve_on_the_engine
from fairfight.sim.native.records import fill
from fairfight.sim.rules.bout.packing import PackedBout
from fairfight.sim.shortcuts.exact.solve import solve
from fairfight.sim.shortcuts.exact.state import Judge
from fairfight.sim.shortcuts.exact.tracks import TrackStates

MIXED = """format = 1
[units]
ogre = { health = "d3 + 4", attacks = 2, damage = 2, pace = 1, weapons = ["club"] }
elf  = { health = 3, damage = "d3", pace = 3, weapons = ["bow"] }
rat  = { health = 2, damage = 1, pace = 2, weapons = ["teeth"] }
[weapons]
club  = { reach = 1 }
bow   = { reach = 3, reload = 2, ammo = 3 }
teeth = { reach = 1 }
[attack]
roll     = "d6"
deals    = "if(roll >= 4, damage, 0)"
answered = "roll == 3"
heals    = "rat and roll == 6"
[bout]
"""
TARGETS = ["'weakest'", "'strongest'", "['most_hurt', 'strongest']", "['nearest', 'weakest']", "['weakest', 'nearest']"]
SETTINGS = ["", "order = 'simultaneous'", "order = 'cards'", "aim = 'all_first'", "move = 'pace'\nrange = 7"]


def played(fight, arena):
    tally = fight.empty_tally()
    arena.play(3, 0, np.zeros(300, np.int8), tally)
    return tally


@pytest.mark.parametrize("bow", [", reload = 2, ammo = 3", ""])
@pytest.mark.parametrize(("target", "setting"), list(product(TARGETS, SETTINGS)))
def test_shortcuts_play_the_very_bouts_that_weighing_every_target_does(target, setting, bow):
    text = MIXED.replace(", reload = 2, ammo = 3", bow)
    fight = matchup(f"{text}target = {target}\n{setting}", "3 ogre + 5 rat + 2 elf", "6 elf + 2 ogre + 3 rat")
    slow = PackedBout(fight.plan)
    assert slow.rules.line.aims[0].rank_decides and any(pair.only_wounds for pair in slow.rules.pairs)
    slow.rules.line.may_stall = True
    for aim in slow.rules.line.aims:
        fill(aim, rank_decides=False, rank_decides_in_squads=False)
    for weapon in slow.rules.weapons:
        fill(weapon, takes_top_rank=False, misses_below=0, volley=0)
    for pair in slow.rules.pairs:
        fill(pair, only_wounds=False, cell=0)
    for kind in slow.rules.kinds:
        kind.is_choosy = True
    fill(slow.rules, has_turn_starts=True, has_waits=True, reads_self=True, reads_range=True, reads_nearest=True)
    slow.rules.opens_alike = False
    assert played(fight, fight.arena) == played(fight, Arena(slow))


CROWDS = """format = 1
[units]
pike = { health = 1, damage = 1 }
knight = { health = 3, damage = 2 }
cart = { health = 3, attacks = 0 }
[attack]
hits  = "count(pool(min(2, allies), d6), it > min(4, enemies + 1))"
deals = "each(hits, damage)"
"""


@pytest.mark.parametrize("excess", ["lost", "spills"])
@pytest.mark.parametrize(
    "rest",
    [
        "[bout]\nfirst = 'coin_each_round'",
        "[bout]\nrolls = 'squad'\ntarget = 'listed'\nrounds = 3",
        "suffers = 'each(2 - hits, 2)'\n[bout]\nrolls = 'side'",
    ],
)
def test_a_grid_gives_what_following_every_figure_does(rest, excess, monkeypatch):
    fight = matchup(f"{CROWDS}{rest}\nexcess = '{excess}'", "2 pike + 2 knight + 1 cart", "3 pike + 1 knight")
    assert TrackStates.suits(Judge(fight.plan))
    quick = fight.exact().arrays()
    monkeypatch.setattr(TrackStates, "suits", lambda judge: False)
    for name, chances in fight.exact().arrays().items():
        assert quick[name] == pytest.approx(chances, abs=1e-9), name


def test_a_rule_may_have_no_value_at_a_head_count_that_never_comes_about():
    text = "format = 1\nunits.man = {}\nattack.deals = 'each(2, 1 / (enemies - 1))'\nbout.first = 'listed'"
    assert_means(solved(matchup(text, "2 man", "2 man")), first=1, rounds=1)


def test_risk_at_100_armies_a_side():
    defenders_lost = {  # the published odds of one roll, by the dice on each side
        (1, 1): [21, 15],
        (2, 1): [91, 125],
        (3, 1): [441, 855],
        (1, 2): [161, 55],
        (2, 2): [581, 420, 295],
        (3, 2): [2275, 2611, 2890],
    }

    @cache
    def wins(red, white):
        if not (red and white):
            return red > 0
        ways = defenders_lost[min(3, red), min(2, white)]
        return sum(n * wins(red - (len(ways) - 1 - lost), white - lost) for lost, n in enumerate(ways)) / sum(ways)

    assert_means(solved(matchup(example("risk"), "100 army", "100 army")), first=wins(100, 100))


def test_three_army_men_a_side_are_solved_and_forty_refused():
    fight = matchup(shipped("armymen"), "3 rifle", "3 pistol")
    tally, n = fight.empty_tally(), 200_000
    fight.arena.play(0, 0, np.zeros(n, np.int8), tally)
    assert fight.exact().wins[0] == pytest.approx(tally.wins[0] / n, abs=4.5 * 0.5 / n**0.5)
    with pytest.raises(TooBigError, match="too many ways"):
        matchup(shipped("armymen"), "40 rifle", "40 pistol").exact()


def test_the_engine_solves_a_bout_as_the_quicker_solver_does(monkeypatch):
    monkeypatch.setattr("fairfight.sim.shortcuts.exact.state.WORK", 10_000)
    monkeypatch.setattr("fairfight.sim.matchups.solving.WORK", 10**7)
    compared = 0
    for seed in range(55):
        text, sides = random_games.random_game(seed)
        fight = matchup(text, *sides)
        with suppress(TooBigError):
            quick = solve(fight.plan, fight.empty_tally(exact=True)).arrays()
            engines = solve_on_the_engine(fight.packed, fight.empty_tally(exact=True)).arrays()
            compared += 1
            for name in ("results", "rounds", "survivors", "squads"):
                assert engines[name] == pytest.approx(quick[name], abs=1e-8), (seed, name)
    assert compared >= 10
