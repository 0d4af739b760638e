"""Prices from whole games, in games whose true prices are known."""

import re

import numpy as np
import pytest
from judges import ROOT
from planted_factions import MINE, auction
from scipy.special import expit

import fairfight as ff
from fairfight.analysis.lists import choosing
from fairfight.analysis.lists.arena import ListArena
from fairfight.analysis.lists.armies import contents
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.cost import on_the_table
from fairfight.analysis.questions.cost.depending import depending
from fairfight.analysis.questions.cost.formula import price_formula
from fairfight.analysis.questions.cost.prices import prices
from fairfight.analysis.questions.cost.pricing import Pricing
from fairfight.analysis.questions.findings import findings_of
from fairfight.analysis.questions.matrix import matrix
from fairfight.sim.gamefile.sides import read_side
from fairfight.sim.loading import loads


@pytest.fixture(scope="module")
def in_bouts():
    return prices(loads(MINE), Sampling(n=100), thorough=False)


@pytest.fixture(scope="module")
def on_a_table(in_bouts):
    """The file's costs are set to those from bouts, so that the two lists of costs are tried side by side."""
    costs = zip(in_bouts.table["unit"], in_bouts.table["fair_cost"], strict=True)
    game = ff.Game(loads(MINE)).changed({f"{unit}.cost": round(cost.value, 1) for unit, cost in costs})
    return game.cost(on="mine", progress=False)._answer


def in_foot(answer, unit):
    costs = dict(zip(answer.table["unit"], answer.table["fair_cost"], strict=True))
    return costs[unit].low / costs["foot"].high, costs[unit].high / costs["foot"].low


@pytest.mark.parametrize("unit", ["runner", "banner"])
def test_speed_and_support_are_priced_above_their_bout_worth(unit, in_bouts, on_a_table):
    low, high = in_foot(in_bouts, unit)
    assert low < 1 < high < in_foot(on_a_table, unit)[0]


def test_table_prices_even_new_lists_better_than_bout_prices_do(on_a_table):
    table, bouts = on_a_table.tables["unseen"]["stronger"]
    assert bouts.value - table.value > np.hypot(table.margin, bouts.margin)


def test_a_banner_is_said_to_depend_on_its_troops_and_its_ability_is_priced(on_a_table):
    assert any("first banner is worth" in note and "more for each levy" in note for note in on_a_table.notes)
    [(ability, worth)] = on_a_table.tables["abilities"].rows
    assert ability == "rally" and worth.low > 0
    assert findings_of(on_a_table)[0].sentence.startswith("Runner is under-priced in mine")


class Pretended(ListArena):
    """Its odds come from arithmetic, with a quirk for each pair and each mission's own tastes."""

    def worth(self, army, mission):
        counts = np.array([contents(army)[item] for item in range(len(TRUE) + 1)])
        tastes = np.array([0, 4, -4, 0, 0, 0, 0]) * (2 * mission - 1)
        return counts[:-1] @ (TRUE + tastes) - 3 * counts[-1] - self.falls * counts[3] * (counts[3] - 1) / 2

    def counts(self, pairs, times=1, missions=()):
        odds = [5 * np.log(self.worth(a, m) / self.worth(b, m)) for (a, b), m in zip(pairs, missions, strict=True)]
        wins = self.random.binomial(80, expit(self.random.normal(odds, 0.4)))
        return np.column_stack([wins, 80 - wins, 0 * wins])


TRUE = np.array([30, 20, 20, 14, 10, 10, 4])


def pretended(seed, falls=0):
    units = dict(zip("abcdef", [(30, 1), (20, 1), (20, 1), (10, 1), (10, 1), (10, 1)], strict=True))
    game = loads(auction(units, "upgrades.hat = { cost = 1, coins = 2 }").replace("quiet = true, ", ""))
    game = game.changed("defaults.toss", False).changed("a.toss", True)
    arena = Pretended(choosing.catalogue_of(game, list(units), abilities=True), Sampling(seed=seed), ["one", "two"])
    arena.falls = falls
    return Pricing(arena, None, lambda costs: 120, on_the_table.WAVES)


def test_intervals_cover_true_prices_and_nothing_is_said_to_depend_that_does_not():
    covered, told = [], 0
    for seed in range(8):
        pricing = pretended(seed)
        found = pricing.scale.estimates(pricing.fit)
        covered += [low < true < high for true, (_, low, high) in zip([*TRUE, -3], found, strict=True)]
        assert pricing.summary()["fixes"][0]["changes"].keys() == {"d.cost", "upgrades.hat.cost"}
        told += len(depending(pricing).rows)
    assert np.mean(covered) > 0.95 - 3 * (0.05 * 0.95 / len(covered)) ** 0.5 and told <= 1


def test_worth_that_falls_with_each_copy_is_measured():
    [(unit, on, _, change, _)] = depending(pretended(0, falls=1.5)).rows
    assert (unit, on) == ("d", "copies") and change.low < -1.5 < change.high < 0


def formula_for(costs, stats):
    rows = "\n".join(
        f"units.u{at} = {{ health = {h}, damage = {d}, move = {m} }}" for at, (h, d, m) in enumerate(stats)
    )
    game = loads(f'format = 1\nattack.deals = "damage + move"\n{rows}')
    return game, price_formula(game, list(game.file.units), np.array(costs, float))["formula"].records()[0]


def test_the_formula_finds_a_planted_one_and_can_be_pasted_in():
    stats = np.random.default_rng(0).integers(1, 7, (20, 3))
    game, row = formula_for([3 + 2 * h * d for h, d, _ in stats], stats)
    assert row["formula"] == "3 + 2 * damage * health" and row["error"].value < 1e-6
    new = game.changed("defaults.cost", row["formula"]).changed("u0.health", 9).changed("u0.damage", 9)
    assert choosing.catalogue_of(new, ["u0"]).given == {0: 165}


def test_the_formulas_error_is_not_flattered_by_its_choice_of_terms():
    """Costs that have nothing to do with the stats cannot be told any better than by one cost for all."""
    random = np.random.default_rng(1)
    rows = [formula_for(random.uniform(10, 30, 9), random.integers(1, 7, (9, 3)))[1] for _ in range(12)]
    assert np.mean([it["error"].value for it in rows]) > 0.9 * np.mean([it["flat_error"].value for it in rows])


LED = """format = 1
attack.deals = "d6 >= 4"
defaults.cost = 10
units = { boss = { tags = ["leader"] }, orc = { health = 2 }, king = { tags = ["leader"] }, elf = { health = 3 } }
factions = { horde.units = ["boss", "orc"], court.units = ["king", "elf"] }
lists = { points = 30, takes.leader = 1 }
"""


def test_in_bouts_too_the_best_army_is_legal_and_no_leader_is_dominated():
    game = loads(LED)
    answer = prices(game, Sampling(n=20))
    for army in answer.tables["best"]["army"]:
        assert {it.unit for it in read_side(game, army).squads} in ({"king", "elf"}, {"boss", "orc"})
    assert answer.tables["best"]["army"][0] == "1 king + 2 elf" and not answer.tables["dominated"].rows


def test_a_unit_is_dominated_only_by_a_stand_in_and_never_where_there_is_a_table():
    def dominated(text):
        found = findings_of(matrix(loads(text), Sampling(n=400), points=30))
        return [re.findall(r"3 (\w+)", it.sentence) for it in found if "dominated" in it.sentence]

    free = LED.replace(", takes.leader = 1", "")
    assert sorted(dominated(free)) == [["bosses", "orcs"], ["kings", "elves"]]
    assert not dominated(LED)
    assert not dominated(free + 'scenarios.pit = { map.size = [4, 4], army = [{ unit = "orc", at = [1, 1] }] }')


def test_a_co_operative_game_is_told_its_difficulty_and_each_heros_share():
    result = ff.load(ROOT / "examples" / "dungeon.toml").findings(n=500, progress=False)
    assert {"difficulty", "heroes"} <= set(result.table["topic"])
    assert not {"balance", "units", "costs", "tactics", "seats"} & set(result.table["topic"])
    [shares] = [it for it in result.table["finding"] if "each hero's share" in it]
    assert 98 <= sum(int(word.rstrip("%,.")) for word in shares.split() if "%" in word) <= 102
