"""Each example in docs/formulas.md has the mean that is printed there, and random formulas have one distribution."""

import math
import random
import re
from collections import Counter

import pytest
import random_games
import referee
import tomlkit
from judges import ROOT, SIGMAS, game_of, matchup, mean_of, simulated

from fairfight.sim.odds import formula_odds
from fairfight.sim.rules.compiled import die_by_die

MANUAL = (ROOT / "docs" / "formulas.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| `([^`]+)` \| ([0-9.]+) \|", MANUAL, re.MULTILINE)
PROPS = {"dice": random_games.DICE, "tables": random_games.TABLES}
OFFSET = 100
"""Added to a formula so that it can be counted as damage, which is never below 0."""


def one_blow(formula):
    units = {"man": {}, "post": {"attacks": 0, "health": 10_000}}
    attack = {"deals": f"{OFFSET} + 1 * ({formula})"}
    return tomlkit.dumps({"format": 1, "units": units, "attack": attack, "bout": {"rounds": 1}} | PROPS)


def assert_rolled_as_solved(formula, rolls):
    """The interpreter gives the solver's mean and mean square, and the referee each of its chances. Returns them."""
    odds = formula_odds(formula, game_of(one_blow(formula)))
    assert sum(odds.values()) == pytest.approx(1)
    mean = mean_of(odds)
    variance, fourth = (sum((value - mean) ** power * chance for value, chance in odds.items()) for power in (2, 4))
    with die_by_die():
        rolled = simulated(matchup(one_blow(formula), "1 man", "1 post"))
    assert abs(rolled.means["dealt 0"] - OFFSET - mean) <= SIGMAS * math.sqrt(variance / rolled.bouts) + 1e-9
    assert abs(rolled.variances["dealt 0"] - variance) <= SIGMAS * math.sqrt(fourth / rolled.bouts) + 1e-9

    luck = random.Random(1)
    seen = Counter(referee.roll(formula, luck, PROPS) for _ in range(rolls))
    assert seen.keys() <= odds.keys()
    for value, chance in odds.items():
        expected = chance * rolls
        assert abs(seen[value] - expected) <= SIGMAS * math.sqrt(max(expected, seen[value]))
    return odds


def test_the_manual_has_its_examples():
    assert len(ROWS) >= 30


@pytest.mark.parametrize(("formula", "mean"), ROWS)
def test_each_example_in_the_manual(formula, mean):
    assert mean_of(assert_rolled_as_solved(formula, 500)) == pytest.approx(float(mean), abs=5e-5)


def test_else_is_the_last_key_of_a_table_wherever_it_is_written():
    game = game_of("format = 1\nunits.man = {}\nattack.deals = 1\ntables.prize = { else = 0, 6 = 12 }")
    assert formula_odds("prize[d6]", game) == pytest.approx({0: 5 / 6, 12: 1 / 6})


@pytest.mark.parametrize("seed", range(55))
def test_random_formulas(seed):
    assert_rolled_as_solved(random_games.random_formula(seed), 500)


@pytest.mark.parametrize(
    ("formula", "mean"),
    [
        ("1 + 2 * 3 - 4 / 2", 5),
        ("-d2 * 2", -3),
        ("not 1 == 2 and 0 or 5", 1),
        ("1 / 3 * 3 == 1", 1),
        ("round(-5 / 2) + floor(-1 / 2)", -3),
        ("d(2 + 2)", 2.5),
        ("2D6KL1", 91 / 36),
        ("pick(2d6, 1, it >= 1)", 161 / 36),
        ("highest(pool(2, 2d2))", 2 / 16 + 3 * 8 / 16 + 4 * 7 / 16),
        ("repeat(d2 - 3, d6)", 0),
        ("if(d2 == 3, 1 / (d2 - 1), 2)", 2),
    ],
)
def test_rules_of_the_language(formula, mean):
    assert mean_of(assert_rolled_as_solved(formula, 200)) == pytest.approx(mean)
