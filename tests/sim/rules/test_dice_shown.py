"""The dice in a bout's replay fit what happened, and fall as real dice would."""

import re
from collections import Counter

import numpy as np
import pytest

from fairfight.sim.loading import load, loads
from fairfight.sim.matchups.engines import bout


def attacks(matchup, bouts):
    return [event.text for n in range(bouts) for event in matchup.record(3, n).events if event.kind == "attack"]


def test_dice_fit_each_outcome_and_are_fair():
    first_dice = Counter()
    for text in attacks(bout(load("teddies"), "6 trooper", "6 trooper"), 60):
        dice = [int(face) for face in re.findall(r"rolled (\d), needing (?:parry|armour) 3 or more", text)]
        assert len(dice) == 1 + (dice[0] >= 3)
        assert text.endswith("1 damage.") == (min(dice) >= 3)
        assert ("hit? yes" if dice[0] >= 3 else "hit? no") in text
        first_dice[dice[0]] += 1
    rolls = first_dice.total()
    assert all(abs(first_dice[face] - rolls / 6) < 4 * (rolls * 5 / 36) ** 0.5 for face in range(1, 7))


def test_pools_are_shown_die_by_die():
    for text in attacks(bout(load("armymen"), "rifle", "pistol", 6), 10):
        mine, theirs, margin = re.search(r"rolled \[(.*)\] - handicap 2 - \[(.*)\] = (-?\d+)", text).groups()
        assert sum(map(int, mine.split())) - 2 - sum(map(int, theirs.split())) == int(margin)
        assert ("damage" in text) == (int(margin) > 0)


def test_a_step_that_judges_an_earlier_roll_says_what_was_needed():
    for text in attacks(bout(load("snowball"), "regular[cover]", "regular[cover]", 2), 5):
        told = r"roll: rolled (\d); hit\? (\w+): roll \1 - cover 1 = (\d), needing 5 or more for sticks 2"
        roll, verdict, total = re.search(told, text).groups()
        assert int(total) == int(roll) - 1
        assert (verdict == "yes") == (roll == "6") == ("damage" in text)


def test_a_test_written_backwards_and_a_modifier_below_0_read_plainly():
    game = loads("format = 1\nunits.man = { skill = 4, luck = 1 }\nattack.deals = 'skill >= d6 + (luck - 3)'")
    for text in attacks(bout(game, "man", "man"), 5):
        assert re.search(r"deals: rolled \d - 2 = -?\d, needing skill 4 or less", text)


def sentences(game, first, second, range):
    return [event.text for event in bout(loads("format = 1\n" + game), first, second, range).record(0, 0).events]


def test_reloading_and_idle_goes_are_told():
    game = """units = { gunner = { weapons = ["gun"] }, wall = { health = 2, attacks = 0 } }
        weapons.gun.reload = 3
        attack.deals = 1
        bout.first = "listed"
    """
    idle = "Go of 1 wall: no attack is made."
    assert [text for text in sentences(game, "gunner", "wall", 1) if "reloading" in text or "of 1 wall" in text] == [
        idle,
        "gunner is reloading: ready in 2 turns.",
        idle,
        "gunner is reloading: ready next turn.",
        idle,
    ]


def test_a_move_gives_the_new_range_and_a_rout_says_that_it_ends_the_bout():
    game = """units = { dog = { weapons = ["bark"] }, cat = { attacks = 0 } }
        weapons.bark.reach = 1
        attack.routs = true
        bout.move = 3
    """
    told = sentences(game, "dog", "cat", 5.5)
    assert [text for text in told if "closes" in text] == [
        "dog closes by 3, to range 2.5.",
        "dog closes by 2, to range 0.5.",
    ]
    assert told[-1] == "cat flees, the last of its side."


@pytest.mark.parametrize(
    ("game", "first", "second", "range"),
    [
        ("teddies", "3 naught", "8 commando", 1),
        ("armymen", "2 officer", "3 rifle", 4),
        ("beary", "3 foot", "3 horse", 6),
    ],
)
def test_a_replay_is_the_bout_that_was_counted(game, first, second, range):
    matchup, winners = bout(load(game), first, second, range), np.zeros(12, np.int8)
    tally = matchup.play(9, 100, winners)
    records = [matchup.record(9, 100 + n) for n in np.arange(12).tolist()]
    assert [2 if record.winner is None else record.winner for record in records] == winners.tolist()
    kinds = Counter(event.kind for record in records for event in record.events)
    assert [kinds["lost"], kinds["fled"], kinds["attack"]] == tally.squads[:, :3].sum(axis=0).tolist()


def test_a_bout_longer_than_the_kernels_log_is_told_whole():
    game = loads("format = 1\nunits.wall.health = 1500\nattack.deals = 1\nbout = { first = 'listed', rounds = 2000 }")
    record = bout(game, "wall", "wall").record(0, 0)
    assert [event.health for event in record.events if event.kind == "hurt" and event.actor] == list(
        range(1499, -1, -1)
    )
