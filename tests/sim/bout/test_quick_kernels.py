"""The shortcuts agree with the engine."""

import re
from itertools import product

import numpy as np
import pytest

from fairfight.sim.loading import loads
from fairfight.sim.matchups.charted import Charted
from fairfight.sim.matchups.engines import bout
from fairfight.sim.shortcuts.merging import Merged
from fairfight.sim.shortcuts.packing import Lines, Volleys, suits_volleys
from fairfight.sim.tally import ATTACKS, DEAD, DEALT, WASTED

MIXED = """format = 1
[units]
ogre = { health = 7, attacks = 3, damage = 2, cards = 1 }
elf  = { health = 2, damage = "d3", cards = 3 }
rat  = { health = 1, damage = 1, cards = 2 }
giant = { health = 4, damage = 4, cards = 1 }
[attack]
deals = "if(d6 >= 4, damage, 0)"
[bout]
cards = "cards"
"""


@pytest.mark.parametrize("target", ["weakest", "most_hurt", "listed"])
@pytest.mark.parametrize(
    "setting",
    ["order = 'cards'", "order = 'simultaneous'", "first = 'coin_each_round'", "first = 'listed'\nrounds = 3", ""],
)
def test_the_three_kernels_agree_on_plain_bouts(setting, target):
    matchup = bout(loads(f"{MIXED}target = '{target}'\n{setting}"), "1 ogre + 3 rat + 1 giant", "2 giant + 3 elf")
    merged, n = Merged(matchup.packed), 10_000
    assert merged.is_small and suits_volleys(matchup.packed)
    tallies, winners = [matchup.empty_tally() for _ in range(3)], np.zeros((3, n), np.int8)
    for player, tally, won in zip((matchup.arena, Volleys(matchup.packed), merged), tallies, winners, strict=True):
        player.play(5, 40, won, tally)
    by_figure, by_volley, by_merging = tallies
    assert by_volley == by_figure and (winners[0] == winners[1]).all()  # draw for draw
    for name in ("results", "rounds", "survivors", "margins", "comebacks", "lead_changes"):
        ours, theirs = getattr(by_merging, name), getattr(by_figure, name)
        assert (abs(ours - theirs) <= 4.5 * np.sqrt(ours + theirs)).all(), name
    variance = sum(tally.squares - tally.squads**2 / n for tally in (by_merging, by_figure))
    assert (abs(by_merging.squads - by_figure.squads) <= 4.5 * np.sqrt(variance)).all()


@pytest.mark.parametrize("setting", ["order = 'cards'", "order = 'simultaneous'"])
def test_a_merged_bout_is_replayed_attack_by_attack_as_it_was_counted(setting):
    matchup = bout(loads(MIXED + setting), "1 ogre + 3 rat", "1 giant + 2 elf")
    assert isinstance(matchup.quickest, Merged)
    for number in range(25):
        counted, record = matchup.play(1, number, np.zeros(1, np.int8)).squads.sum(axis=0), matchup.record(1, number)
        attacks = [event for event in record.events if event.kind == "attack"]
        rolled = sum(int(damage) for event in attacks for damage in re.findall(r": (\d+) damage", event.text))
        assert (len(attacks), rolled) == (counted[ATTACKS], counted[DEALT] + counted[WASTED])
        lost_in = {event.actor: event.round for event in record.events if event.kind == "lost"}
        assert len(lost_in) == counted[DEAD]
        assert all(
            lost_in.get(who, event.round) >= event.round for event in attacks for who in (event.actor, event.target)
        )


def played(matchup, player, first=40, n=400):
    tally, winners = matchup.empty_tally(), np.zeros(n, np.int8)
    player.play(5, first, winners, tally)
    return tally, winners.tolist()


def test_merged_bouts_do_not_depend_on_which_others_are_played_beside_them():
    matchup = bout(loads(MIXED + "order = 'cards'\nrounds = 4"), "1 ogre + 3 rat", "1 giant + 2 elf")
    assert isinstance(matchup.quickest, Merged)
    total, winners = matchup.empty_tally(), []
    for first, n in [(0, 1), (1, 0), (1, 127), (128, 129), (257, 743)]:
        tally, won = played(matchup, matchup.quickest, first, n)
        total += tally
        winners += won
    assert (total, winners) == played(matchup, matchup.quickest, 0, 1000)
    assert set(winners) == {0, 1, 2}


LINES = """format = 1
[units]
rifle   = { health = 5, damage = 2, cards = 2 }
gatling = { health = 3, damage = "d3", attacks = 3, reload = 2 }
mortar  = { health = 4, damage = 4, reload = 15 }
captain = { health = 7, damage = 3, reload = 3, cards = 3 }
cart    = { health = 2, attacks = 0 }
[defaults]
cards = 1
[attack]
roll     = "d6 + answering - target.cart"
deals    = "if(roll >= 5, damage, 0)"
answered = "roll == 4 or (target.captain and roll > 2)"
[answer]
free      = "captain"
when_lost = "not rifle"
[bout]
cards = "cards"
"""
ORDERS = ["", "order = 'cards'", "order = 'simultaneous'", "first = 'coin_each_round'", "first = 'listed'\nrounds = 3"]
TARGETS = ["'weakest'", "'strongest'", "'listed'", "['most_hurt', 'strongest']"]


def assert_lines_play_the_same_bouts(matchup):
    assert isinstance(matchup.quickest, Lines)
    assert played(matchup, matchup.quickest) == played(matchup, matchup.arena)


@pytest.mark.parametrize(("order", "target"), list(product(ORDERS, TARGETS)))
def test_firing_lines_play_the_very_bouts_that_figures_do(order, target):
    game = loads(f"{LINES}target = {target}\n{order}")
    assert_lines_play_the_same_bouts(bout(game, "3 rifle + 2 gatling + 2 cart", "1 captain + 2 mortar + 2 gatling"))


@pytest.mark.parametrize("sides", [("63 rifle", "63 gatling"), ("2 mortar", "2 mortar")])
def test_firing_lines_at_their_limits(sides):
    assert_lines_play_the_same_bouts(bout(loads(LINES), *sides))


def test_firing_lines_cut_a_chain_of_answers_off_where_figures_do():
    text = "format = 1\nunits.a.health = 300\nattack = { deals = 'd2 - 1', answered = true }\nbout.rounds = 1"
    matchup = bout(loads(text), "1 a", "1 a")
    assert_lines_play_the_same_bouts(matchup)
    assert played(matchup, matchup.quickest, n=1)[0].squads[:, ATTACKS].sum() == 2 * (1 + 100)


@pytest.mark.parametrize(
    "side",
    ["64 rifle", "1 rifle[reload=16]", "1 rifle[ammo=2]", "1 rifle[health=d6]", "1 rifle[damage=health_left]"],
)
def test_what_firing_lines_cannot_hold_is_charted(side):
    matchup = bout(loads(LINES), side, "2 gatling")
    assert isinstance(matchup.quickest, Charted)
