"""Equilibria, dominant tactics, seats and the search over weights, on a skirmish whose odds are set by hand."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from stand_ins import SeatDecides, duel

import fairfight as ff
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.questions.findings import ranked
from fairfight.analysis.questions.skirmish import skirmish
from fairfight.analysis.questions.tactics.equilibrium import dominant, equilibrium, mixes
from fairfight.analysis.questions.tactics.question import tactics
from fairfight.sim.errors import InputError
from fairfight.sim.matchups.standard import Engine

NAMES = ["rock", "paper", "scissors", "random"]
CIRCLE = [[0.5, 0.3, 0.9, 0.9], [0.7, 0.5, 0.3, 0.9], [0.1, 0.7, 0.5, 0.9], [0.1, 0.1, 0.1, 0.5]]
"""Rock's win counts double, so the best mix is a quarter rock, half paper and a quarter scissors."""
RANKED = [[0.7, 0.8, 0.8, 0.9], [0.3, 0.5, 0.6, 0.9], [0.2, 0.4, 0.5, 0.9], [0.95, 0.95, 0.95, 0.5]]


class Scripted(SeatDecides):
    """`nerve` is best at 2, where it adds `gain` to a team's chance. `flair` does nothing."""

    def __init__(self, table, seat=0.0, gain=0.0, plays=(("rock", 1, 1), ("rock", 1, 1))):
        (one, nerve, _), (other, their_nerve, _) = plays
        skill = table[NAMES.index(one)][NAMES.index(other)] + gain * (abs(their_nerve - 2) - abs(nerve - 2))
        super().__init__(seat, skill, (f"red ({one})", f"blue ({other})"))
        self.table, self.gain, self.plays = table, gain, plays

    def changed(self, path, value):
        letter, _, *weight = path.split(".")
        plays = [list(play) for play in self.plays]
        plays["ab".index(letter)][["", "nerve", "flair"].index("".join(weight))] = value
        return Scripted(self.table, self.seat, self.gain, plays)

    def tactic_weights(self, side):
        return dict(zip(("nerve", "flair"), self.plays[side][1:], strict=True))

    def setup(self):
        return {"scenario": "yard", "swap_seats": True}


@pytest.fixture(autouse=True)
def _named_tactics(monkeypatch):
    monkeypatch.setattr(Engine, "tactics", lambda self, game: NAMES)


def test_the_equilibrium_of_a_small_game_by_hand():
    first, second, lead = equilibrium(np.array([[-3.0, 1], [0, -2]]))
    assert [*first, *second, lead] == pytest.approx([1 / 3, 2 / 3, 1 / 2, 1 / 2, -1])


@given(arrays(float, st.tuples(st.integers(1, 5), st.integers(1, 5)), elements=st.integers(-9, 9)))
def test_neither_side_gains_by_leaving_the_equilibrium(leads):
    first, second, lead = equilibrium(leads)
    assert [(first @ leads).min(), (leads @ second).max()] == pytest.approx([lead, lead], abs=1e-7)


def test_dominance_must_be_clear_and_hold_against_everything():
    leads, errors = np.array([[0.3, 0.1], [0.1, 0.1]]), np.ones((2, 2))
    assert [dominant(leads, errors * size) for size in (0.01, 0.1)] == [0, None]
    assert dominant(np.array([[0.9, 0.0], [0.1, 0.1]]), errors * 0.01) is None


def test_dominance_allows_for_how_many_cells_were_compared():
    """A gain of 2.2 standard errors is clear alone, and is not as one of eight."""
    for columns, top in ((1, 0), (8, None)):
        leads = np.array([[2.2] * columns, [0.0] * columns])
        assert dominant(leads, np.full(leads.shape, 0.5**0.5)) == top


def test_a_mix_varies_as_much_as_its_table_makes_it():
    """In matching pennies each cell moves a share by an eighth of its own error, so the four by a quarter. The width
    between two percentiles of 200 draws has a standard error of 7%."""
    [heads, _], _ = mixes(np.array([[1.0, -1], [-1, 1]]), np.full((2, 2), 0.04), seed=0)
    assert heads.high - heads.low == pytest.approx(2 * 1.96 * 0.04 / 4, rel=3 * 0.07)


def test_the_best_tactics_are_measured_again_on_luck_that_did_not_pick_them():
    [best] = tactics(Scripted(RANKED), Sampling(n=1000), searching=False).tables["verdicts"].records()
    [same_luck] = measure([Scripted(RANKED)], Sampling(n=best["n"]))
    assert best["win"] != same_luck.win()
    assert abs(best["win"].value - 0.7) <= 1.5 * best["win"].margin


def test_a_circle_of_tactics_gives_its_known_mix():
    answer = tactics(Scripted(CIRCLE), Sampling(n=20_000), searching=False)
    for (_, low, high), truth in zip(answer.tables["mix"]["share"], [0.25, 0.5, 0.25] * 2, strict=True):
        assert low <= truth <= high < low + 0.1
    assert not any(answer.tables["mix"]["dominates"])
    assert answer.tables["verdicts"]["win"][0].low <= 0.5 <= answer.tables["verdicts"]["win"][0].high
    assert any("a real choice for red" in finding.text for finding in ranked([answer]))


def test_a_dominant_tactic_is_warned_of_and_random_is_only_a_yardstick():
    answer = tactics(Scripted(RANKED), Sampling(n=4000), searching=False)
    assert [note for note in answer.notes if "Warning" in note] == [
        f"Warning: rock dominates for {team}, so that side has no real choice of tactic." for team in ("red", "blue")
    ]
    texts = [finding.text for finding in ranked([answer])]
    assert texts[0].startswith("In yard, the tactic rock is always best for red and blue")
    assert "In yard, the tactic rock loses to random play for blue." in texts


def test_the_better_seat_is_measured():
    answer = tactics(Scripted(RANKED, seat=0.4), Sampling(n=2000), searching=False)
    _, low, high = answer.tables["seats"]["share"][0]
    assert low <= 0.4 + 0.6 / 2 <= high
    assert any(finding.text.startswith("In yard, starting from seat 1 is an advantage") for finding in ranked([answer]))


def test_the_search_finds_a_planted_weight_and_leaves_an_idle_one():
    answer = tactics(Scripted(RANKED, gain=0.1), Sampling(n=2000))
    assert answer.tables["search"]["changes"] == ["nerve=2"] * 2
    assert answer.tables["search"]["verdict"] == ["stronger"] * 2
    for win, truth in zip(answer.tables["verdicts"]["win"], [0.7, 0.8, 0.6, 0.7], strict=True):
        assert abs(win.value - truth) <= 1.5 * win.margin


def test_the_search_claims_nothing_where_weights_do_nothing():
    assert tactics(Scripted(CIRCLE), Sampling(n=400)).tables["search"]["verdict"] == ["nothing better found"] * 2


def test_a_lead_that_flips_under_another_tactic_says_so():
    matchup = Scripted(RANKED).changed("a.tactic", "scissors")
    played, contest = skirmish(matchup, Sampling(n=2000)), tactics(matchup, Sampling(n=2000), searching=False)
    [alone] = [finding for finding in ranked([played]) if finding.topic == "balance"]
    assert (alone.sentence[:41], alone.caveat) == ("blue (rock) beats red (scissors) in yard,", "")
    [told] = [finding for finding in ranked([played, contest]) if finding.sentence == alone.sentence]
    assert told.caveat.startswith("The lead flips when each plays its best mix (red wins ")


def test_one_seed_gives_one_answer_on_any_threads():
    one, two = (tactics(Scripted(CIRCLE, gain=0.1), Sampling(n=200, threads=threads)) for threads in (1, 2))
    assert replace(one, provenance=None) == replace(two, provenance=None)


def test_monsters_have_tactics_in_bouts_too():
    result = ff.load("monsters").tactics("1 cinderslop", "1 cinderslop", n=500)
    grid = result.table.set_index(["tactic", "against"])
    assert grid["win_low"]["all_out", "random"] > 0.5
    assert "search" not in result.tables


def test_a_game_without_tactics_says_what_to_use():
    with pytest.raises(InputError, match="no scenarios"):
        duel({"ace": 4}).tactics()
    with pytest.raises(InputError, match=r"bout\.target"):
        duel({"ace": 4}).tactics("1 ace", "2 ace")
