"""Break-even head counts, fair costs, dominated units and cycles."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from stand_ins import duel_text

import fairfight as ff
from fairfight.analysis.answer import Column, Estimate, Table
from fairfight.analysis.lists.arena import Arena
from fairfight.analysis.lists.armies import MOST_FIGURES, Catalogue, spent
from fairfight.analysis.playing.break_even import HeadCounts
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.cost.fitting import Evidence, Fit, Model
from fairfight.analysis.questions.cost.prices import prices
from fairfight.analysis.questions.cost.pricing import Scale, verdict
from fairfight.analysis.questions.cost.rivalries import Rivalries
from fairfight.sim.errors import InputError
from fairfight.sim.loading import load, loads
from fairfight.sim.matchups import engines

TEDDIES = load("teddies")
FIGHTERS = ["trooper", "commando", "naught"]


def test_pitfall_17_a_break_even_count_names_its_army_size():
    small = HeadCounts(engines.bout(TEDDIES, "3 naught", "8 commando"), Sampling()).even()
    assert small.in_words() == "3 Tedd-naughts are even with 7.4 Commandos"
    counts = HeadCounts(engines.bout(TEDDIES, "30 naught", "68 commando"), Sampling())
    assert counts.at(80).win().value == pytest.approx(0.029154, abs=1e-6)
    assert counts.at(68).win().value == pytest.approx(0.489597, abs=1e-6)
    assert 67 < counts.even().count.value < 68
    said = ff.load("teddies").cost("30 naught", "68 commando", n=4000).headline
    assert said.startswith(("30 Tedd-naughts are even with 67.", "30 Tedd-naughts are even with 68."))
    assert "at this size, one Tedd-naught is worth 2.2" in said


def test_a_mirror_is_even_at_its_own_count_whatever_the_draws():
    matchup = engines.bout(loads(duel_text({"ace": 2})), "3 ace", "9 ace")
    assert HeadCounts(matchup, Sampling()).even().count.value == pytest.approx(3)
    found = [HeadCounts(matchup, Sampling(n=300, seed=seed)).even().count for seed in range(40)]
    assert sum(low <= 3 <= high for _, low, high in found) >= 34  # three standard errors under 95%
    assert max(high - low for _, low, high in found) < 0.5


def test_an_even_duel_is_even_at_one_whichever_side_luck_favours():
    table = ff.Game(loads(duel_text({"ace": 4, "twin": 4}))).cost("1 ace", "1 twin", n=2000).table
    assert table["even_at"].tolist() == pytest.approx([1, 1], abs=0.1)


def test_no_count_of_a_harmless_unit_is_enough():
    matchup = engines.bout(loads(duel_text({"ace": 2, "dud": 7})), "1 ace", "1 dud")
    found = HeadCounts(matchup, Sampling(), most=20).even()
    assert (found.count, found.in_words()) == (None, "no number of duds up to 20 is even with 1 ace")


def test_the_fit_finds_known_costs_and_its_intervals_cover_them():
    """Odds follow the model, but for a quirk of each pair that the model knows nothing of."""
    random, costs, covered = np.random.default_rng(1), np.array([1.0, 2.5, 4.0]), []
    arena = Arena(Catalogue(TEDDIES, TEDDIES.file.units), Sampling())
    for _ in range(60):
        pairs = [tuple(arena.random_army(costs, random.uniform(18, 24)) for _ in range(2)) for _ in range(80)]
        odds = [6 * np.log(spent(one, costs) / spent(other, costs)) + 0.3 for one, other in pairs]
        wins = random.binomial(400, expit(random.normal(odds, 0.4)))
        evidence = Evidence(pairs, [0] * 80, np.column_stack([wins, 400 - wins, 0 * wins]))
        fit = Model(evidence, Fit.guessed(np.ones(3), 3, 1)).fitted()
        found = fit.estimates(np.array([1.0, 0, 0]), 1)[1:]
        covered += [
            low <= cost <= high and high / low < 1.25 for cost, (_, low, high) in zip(costs[1:], found, strict=True)
        ]
    assert np.mean(covered) >= 0.95 - 3 * (0.05 * 0.95 / 60) ** 0.5


@given(st.lists(st.floats(0.01, 50), min_size=3, max_size=3), st.floats(50, 500))
def test_a_random_army_keeps_to_its_budget(costs, budget):
    army = Arena(Catalogue(TEDDIES, TEDDIES.file.units), Sampling()).random_army(np.array(costs), budget)
    assert spent(army, costs) <= budget * (1 + 1e-6)
    assert 1 <= sum(pick.size for pick in army) <= MOST_FIGURES


@pytest.mark.parametrize(("errors", "said"), [(2.2, "unclear"), (2.6, "under-priced")])
def test_a_verdict_on_a_cost_allows_for_its_error_and_for_the_number_of_units(errors, said):
    """The last unit is worth 12, so many standard errors over a tenth too much. Among three, it takes 2.4."""
    logs, error = np.log([10, 10, 12, 3, 1]), np.log(12 / 11) / errors
    fit, scale = Fit(logs, np.diag([0, 0, error**2, 0, 0]), 1000), Scale(dict.fromkeys(range(3), 10), None)
    assert [verdict(cost, 10) for cost in scale.estimates(fit, among=3)] == ["fair", "fair", said]


PLANTED = """
format = 1
[units]
spear = { skill = 5, cost = 10 }
sword = { skill = 5, cost = 10 }
axe   = { skill = 5, cost = 10 }
hero  = { skill = 3, cost = 10 }
[attack]
deals = "d6 >= skill"
[bout]
order = "simultaneous"
"""


@pytest.fixture(scope="module")
def planted():
    return ff.Game(loads(PLANTED)).cost(n=200, progress=False)


def test_a_planted_overpowered_unit_is_priced_as_such(planted):
    """By Lanchester's square law, hitting twice as often is worth the square root of 2."""
    costs = planted.table.set_index("unit")
    assert costs["verdict"].to_dict() == {"hero": "under-priced", "spear": "fair", "sword": "fair", "axe": "fair"}
    assert costs["fair_cost"]["hero"] == pytest.approx(10 * 2**0.5, rel=0.06)
    assert planted.headline.startswith("Hero is under-priced: it costs 10 and is worth 1")


def test_the_planted_unit_dominates_and_fills_the_best_army(planted):
    tables = planted.tables
    assert (len(tables["dominated"]), set(tables["dominated"]["by"])) == (3, {"8 hero"})
    assert (tables["best"]["army"][0], len(tables["cycles"])) == ("8 hero", 0)


def test_fair_costs_beat_the_planted_ones_on_unseen_armies(planted):
    unseen = planted.tables["unseen"].set_index("costs")
    assert unseen["stronger"]["fair costs"] < 0.6
    assert unseen["close"]["fair costs"] > unseen["close_high"]["the file's costs"]


def test_a_planted_circle_is_found():
    text = """
    format = 1
    [units]
    rock     = { kind = 0, cost = 1 }
    paper    = { kind = 1, cost = 1 }
    scissors = { kind = 2, cost = 1 }
    [attack]
    deals = "d6 >= if(kind == target.kind + 1 or kind == target.kind - 2, 3, 5)"
    """
    result = ff.Game(loads(text)).cost(n=100, points=4, progress=False)
    assert result.tables["cycles"].values[:, :3].tolist() == [["4 rock", "4 scissors", "4 paper"]]
    assert result.tables["dominated"].empty
    assert any(note.startswith("Head counts set one kind") for note in result.notes)  # no one cost suits a circle
    assert not result.table["verdict"].str.endswith("priced").any()


def rivalries(wins, margin):
    cells = [[Estimate(win, win - margin, win + margin) for win in row] for row in wins]
    rows = [("abc"[i], "abc"[j], cells[i][j], cells[j][i]) for i in range(3) for j in range(3)]
    return Rivalries(Table("", list(map(Column, ("unit", "against", "win", "loss"))), rows))


def test_noise_is_no_circle_and_a_niche_is_not_dominated():
    circle = [[0.5, 0.6, 0.4], [0.4, 0.5, 0.6], [0.6, 0.4, 0.5]]
    assert [len(rivalries(circle, margin).cycles("").rows) for margin in (0.01, 0.1)] == [1, 0]
    assert (
        not rivalries(circle, 0.045).cycles("").rows
    )  # one lead of 20 ±9 points would be clear, but not each of three
    niche = [[0.5, 0.7, 0.6], [0.3, 0.5, 0.9], [0.4, 0.1, 0.5]]  # a beats b, but b is the better against c
    assert rivalries(niche, 0.01).dominated("")["unit"] == ["c"]
    assert not rivalries(niche, 0.01).dominated("", spent=[100, 100, 90]).rows


def test_the_seat_is_said_to_matter_only_if_head_counts_show_it(monkeypatch):
    """The fit's own test of the seat is sometimes fooled by armies that it cannot explain."""
    monkeypatch.setattr(Fit, "seat_matters", True)
    text = duel_text({"ace": 3, "cub": 5}, "alternate")
    for first, matters in (("coin", False), ("listed", True)):
        answer = prices(loads(f'{text}first = "{first}"'), Sampling(n=40), thorough=False)
        assert any("named first" in note for note in answer.notes) == matters


def test_two_units_one_of_them_harmless():
    answer = prices(loads(duel_text({"ace": 4, "dud": 7}) + "rounds = 5"), Sampling(n=10), thorough=False)
    assert answer.table["unit"] == ["ace", "dud"]
    assert any("rough" in note for note in answer.notes)


@pytest.mark.parametrize(
    ("units", "options", "complaint"),
    [
        ({"ace": 4}, {}, "no other unit"),
        ({"ace": 4, "cub": 5}, {"points": -3}, "cannot have -3 points"),
        ({"ace": 4, "cub": 5}, {"against": "cob"}, "Did you mean"),
        ({"ace": 4, "cub": 5}, {"exact": True}, "fitted to games"),
        ({"ace": 4, "cub": 5}, {"first": "ace", "second": "cub", "points": 9}, "the whole game"),
    ],
)
def test_what_cannot_be_priced_is_refused(units, options, complaint):
    with pytest.raises(InputError, match=complaint):
        ff.Game(loads(duel_text(units))).cost(**options)
