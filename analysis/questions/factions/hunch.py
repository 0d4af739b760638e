"""A guess at how any list of one faction would do against a field, from the lists that have been played.

It is a Gaussian process over what each side spent its points on. It only chooses what to play next: no figure that is
shown comes from it.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from fairfight.analysis.lists.armies import Army, contents
from fairfight.analysis.lists.drawing import Drawer
from fairfight.analysis.questions.factions.meetings import Field, Meetings, Numbers

# Variances of log odds, near those that suit the warbands example best.
OF_EACH_ITEM, OF_ITS_POINTS, OF_ITS_BLEND = 3.2, 12.0, 1.0
OF_QUIRKS = (0.01, 0.1, 0.4)
"""What nothing explains. The likeliest is used."""
# The shares of those that hold everywhere, in one mission, as one of its teams, and against like opponents.
EVERYWHERE, BY_MISSION, BY_PART, BY_OPPONENT = 0.3, 0.6, 0.05, 0.1
ALIKE_WITHIN = 0.45
"""Lists that differ in less than this share of their points do much the same."""
SURE = 0.03
"""A score nearer than this to 0 or 1 says no more."""
DRAWN, GENERATIONS, PARENTS, CHILDREN = 60, 3, 6, 8


def log_odds(score: Numbers | float) -> Numbers:
    chance = np.clip(score, SURE, 1 - SURE)
    odds: Numbers = np.log(chance / (1 - chance))
    return odds


class Hunch:
    def __init__(self, meetings: Meetings, faction: int, field: Field) -> None:
        from scipy.linalg import cho_factor, cho_solve

        costs, seen = meetings.costs, meetings.seen[faction]
        self._costs = costs / meetings.budget
        self._sizes = np.maximum(costs, np.median(costs) / 3) / meetings.budget
        self._own = self._spending([it.meeting.army for it in seen])
        others = self._spending([it.meeting.other for it in seen])
        missions, teams = np.array([it.meeting.part for it in seen]).T
        same_mission = missions[:, None] == missions
        where = EVERYWHERE + BY_MISSION * same_mission + BY_PART * (same_mission & (teams[:, None] == teams))
        together = self._kernel(self._own, self._own) * (where + BY_OPPONENT * _alike(others, others))
        together += (self._kernel(others, others) + 1) * where
        odds, dice = log_odds(np.array([it.score for it in seen])), np.array([5 / it.games for it in seen])
        factors = (cho_factor(together + np.diag(quirks + dice)) for quirks in OF_QUIRKS)
        self._factor = min(factors, key=lambda it: odds @ cho_solve(it, odds) / 2 + np.log(np.diag(it[0])).sum())
        met, chances = self._spending(list(field)), np.array(list(field.values()))
        usual = EVERYWHERE + (2 * BY_MISSION + BY_PART) / len(meetings.parts)
        self._bearing = usual + BY_OPPONENT * _alike(others, met) @ chances
        """Of each meeting, on the field."""
        self._doubt = usual + BY_OPPONENT * chances @ _alike(met, met) @ chances
        self._weights = self._bearing * cho_solve(self._factor, odds)

    def _spending(self, armies: Sequence[Army]) -> Numbers:
        """[list; item], and last what the whole list costs over the budget."""
        counts = np.zeros((len(armies), len(self._costs)))
        for row, army in zip(counts, map(contents, armies), strict=True):
            row[list(army)] = list(army.values())
        return np.column_stack([counts * self._sizes, counts @ self._costs - 1])

    def _kernel(self, one: Numbers, other: Numbers) -> Numbers:
        linear = OF_EACH_ITEM * one[:, :-1] @ other[:, :-1].T + OF_ITS_POINTS * np.outer(one[:, -1], other[:, -1])
        together: Numbers = linear + OF_ITS_BLEND * _alike(one, other)
        return together

    def strengths(self, armies: Sequence[Army]) -> Numbers:
        """Log odds against the field, less some amount that is the same for all."""
        found: Numbers = self._kernel(self._spending(armies), self._own) @ self._weights
        return found

    def worth_trying(self, armies: Sequence[Army], count: int, random: np.random.Generator) -> list[Army]:
        """Each is as likely to be picked as it is to be the best: Thompson's sampling."""
        from scipy.linalg import cho_solve

        spending = self._spending(armies)
        shared = self._kernel(spending, self._own) * self._bearing
        doubt = self._doubt * self._kernel(spending, spending) - shared @ cho_solve(self._factor, shared.T)
        root = np.linalg.cholesky(doubt + 1e-3 * np.eye(len(armies)))
        drawn = self.strengths(armies)[:, None] + root @ random.standard_normal((len(armies), count))
        return [armies[at] for at in drawn.argmax(axis=0)]

    def climbed(
        self,
        drawer: Drawer,
        budget: float,
        known: Sequence[Army] = (),
        having: int | None = None,
        lacking: Collection[int] = (),
    ) -> list[Army]:
        """Legal lists, the strongest first: random ones, and ones near those that are `known` or promising."""
        fresh = [drawer.find(budget, having, lacking) for _ in range(DRAWN if having is None and not lacking else 6)]
        found, parents = list[Army](), list(known)
        for _ in range(GENERATIONS):
            fresh += (drawer.near(parent, budget, having, lacking) for parent in parents for _ in range(CHILDREN))
            if not (found := list(dict.fromkeys([*found, *(tuple(sorted(army)) for army in fresh if army)]))):
                break
            found = [found[at] for at in np.argsort(-self.strengths(found).round(9), kind="stable")]
            fresh, parents = [], found[: PARENTS if having is None and not lacking else 2]
        return found


def _alike(one: Numbers, other: Numbers) -> Numbers:
    apart = (one**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * one @ other.T
    likeness: Numbers = np.exp(-apart / (2 * ALIKE_WITHIN**2))
    return likeness
