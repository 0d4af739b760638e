"""The kernel, the exact solver and the referee give the same wins, draws, length and measures for every squad."""

import itertools
import re
import tomllib

import pytest
import random_games
import referee.dice
from judges import (
    assert_agreement,
    assert_alike,
    differences,
    matchup,
    refereed,
    seen_by_the_referee,
    shipped,
    simulated,
    solved,
)

from fairfight.sim.errors import TooBigError
from fairfight.sim.rules.compiled import die_by_die

GAMES = {name: shipped(name) for name in ("teddies", "snowball", "armymen", "beary")}
RANDOM_SEEDS = range(55)
SOLVER_WORK = 15_000
"""Random games that would cost the solver more than this are left to the other judges."""

RULING_FIGHTS = {
    "teddies": ("1 naught", "2 commando", None),
    "snowball": ("1 expert[cover]", "2 regular", 3),
    "armymen": ("1 officer", "1 officer[health=3] + 1 pistol[health=3]", 5),
    "beary": ("1 foot", "1 cannon + 1 horse", 5),
}


def short(text):
    """The game with fewer rounds, since the referee plays on through a stalemate."""
    return text.replace("\n[bout]\n", "\n[bout]\nrounds = 12\n")


def unit_pairs():
    for name, text in GAMES.items():
        for pair in itertools.combinations_with_replacement(tomllib.loads(text)["units"], 2):
            yield name, *pair


def alternatives():
    for name, text in GAMES.items():
        file = tomllib.loads(text)
        rules = str([file.get(part) for part in ("attack", "answer", "bout", "weapons", "counters")])
        for ruling, row in file["rulings"].items():
            for choice in row.get("choices", [True, False]):
                if choice != row["default"] and ruling in rules:
                    yield name, ruling, choice


@pytest.mark.parametrize(("game", "first", "second"), list(unit_pairs()))
def test_every_pair_of_units(game, first, second):
    assert_agreement(short(GAMES[game]), f"1 {first}", f"1 {second}", bouts=40)


@pytest.mark.parametrize(("game", "ruling", "choice"), list(alternatives()))
def test_every_alternative_ruling(game, ruling, choice):
    text = short(GAMES[game])
    assert_agreement(text, *RULING_FIGHTS[game], bouts=50, **{ruling: choice})


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_games_rolled_die_by_die(game):
    text = short(GAMES[game])
    with die_by_die():
        rolled = simulated(matchup(text, *RULING_FIGHTS[game]), 5_000)
    exact = solved(matchup(text, *RULING_FIGHTS[game]))
    assert not differences(exact, rolled, seen_by_the_referee(exact))


def assert_agreement_on_random_game(seed, referee_bouts=80, kernel_bouts=10_000):
    text, sides = random_games.random_game(seed)
    fight = matchup(text, *sides)
    best = kernel = simulated(fight, kernel_bouts)
    try:
        best = solved(fight)
    except TooBigError:
        pass
    else:
        assert_alike(best, kernel, "solver against kernel")
        best = best._replace(variances=kernel.variances)
    with die_by_die():
        rolled = simulated(matchup(text, *sides), kernel_bouts // 5, seed=2)
    assert_alike(best, rolled, "tables against die by die", seen_by_the_referee(best))
    assert_alike(best, refereed(text, *sides, bouts=referee_bouts), "referee", seen_by_the_referee(best))


@pytest.mark.parametrize("seed", RANDOM_SEEDS)
def test_random_games(seed, monkeypatch):
    monkeypatch.setattr("fairfight.sim.shortcuts.exact.state.WORK", SOLVER_WORK)
    monkeypatch.setattr("fairfight.sim.matchups.solving.WORK", 100 * SOLVER_WORK)
    assert_agreement_on_random_game(seed)


def test_the_random_games_use_every_mechanic():
    files = [tomllib.loads(random_games.random_game(seed).text) for seed in RANDOM_SEEDS]
    settings = {(key, str(choice)) for file in files for key, choice in file["bout"].items()}
    wanted = {
        "order": "alternate simultaneous strikes cards initiative",
        "first": "coin listed coin_each_round",
        "rolls": "squad side",
        "initiative_by": "figure squad side",
        "initiative_each": "bout round",
        "ties": "coin reroll listed together",
        "target": "weakest strongest most_hurt nearest listed random -target.cost",
        "weapons": "all",
        "aim": "all_first",
        "excess": "spills",
        "move_and_attack": "False",
    }
    assert {(key, choice) for key, choices in wanted.items() for choice in choices.split()} <= settings
    keys = """activations cards opening move ends suffers heals mends routs flees answered when gives gains reach reload
        ammo uses aims_at max start effects skips turn_start round_end free when_lost needs_reach"""
    assert set(keys.split()) <= words_in_the_random_games()


def test_the_random_games_use_every_function():
    assert set(referee.dice.FUNCTIONS) <= words_in_the_random_games()


def words_in_the_random_games():
    return {word for seed in RANDOM_SEEDS for word in re.findall(r"\w+", random_games.random_game(seed).text)}
