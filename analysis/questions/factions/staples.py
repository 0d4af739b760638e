"""What every good list takes, and what none does.

A mix has few lists, so being in all of them or in none proves little. For each such unit or upgrade, the best list that
can be found the other way is played beside the faction's main list, against the same opponents.
"""

from collections.abc import Iterator

import numpy as np

from fairfight.analysis.answer import Cell, Column, Estimate, Table
from fairfight.analysis.estimates.intervals import LEVEL, level_among
from fairfight.analysis.lists.armies import Army, contents
from fairfight.analysis.questions.factions.hunch import Hunch
from fairfight.analysis.questions.factions.meetings import Meeting, scores
from fairfight.analysis.questions.factions.search import Search

EVERY, NONE = "every good list takes it", "no good list takes it"
OPPONENTS = 12
SUSPECT = 0.2
"""In log odds: how much worse the other way must look, to be tried."""
MATTERS = 0.02
"""A score that is surely lower by this much."""
MOST_TRIED = 3
"""Of each kind, for each faction and each ten things that it can buy."""


def _suspects(search: Search, faction: int) -> Iterator[tuple[int, str, Army]]:
    """Each item, what is suspected of it, and the best list that goes against that. One that is required has none."""
    mix, drawer, budget = list(search.good(faction)), search.drawers[faction], search.meetings.budget
    hunch, items = Hunch(search.meetings, faction, search.field(faction)), drawer.muster.items
    usual = hunch.strengths(mix[:1])[0]
    for claim, lists in ((EVERY, len(mix)), (NONE, 0)):
        found = []
        for item in (it for it in items if sum(it in contents(army) for army in mix) == lists):
            having, lacking = (None, [item]) if claim == EVERY else (item, [])
            for army in hunch.climbed(drawer, budget, mix, having, lacking)[:1]:
                found.append((usual - hunch.strengths([army])[0], item, army))
        worst = sorted(found, reverse=True)[: MOST_TRIED * max(1, round(len(items) / 10))]
        yield from ((item, claim, army) for loss, item, army in worst if loss > SUSPECT)


def staples(search: Search) -> Table:
    from scipy.special import stdtrit

    meetings, catalogue, rows = search.meetings, search.meetings.arena.catalogue, list[tuple[Cell, ...]]()
    suspects = [list(_suspects(search, faction)) for faction in meetings.factions]
    for faction, own in ((faction, own) for faction, own in enumerate(suspects) if own):
        armies = list(dict.fromkeys([next(iter(search.good(faction))), *(army for *_, army in own)]))
        against = meetings.spread_over(search.field(faction), OPPONENTS)
        counts = meetings.play([Meeting(army, *each) for army in armies for each in against], 2)
        found = scores(counts).reshape(len(armies), OPPONENTS)
        for item, claim, army in own:
            changes = found[armies.index(army)] - found[0]
            change, error = float(changes.mean()), changes.std(ddof=1) / np.sqrt(OPPONENTS)
            error = max(error, np.sqrt(1 / (4 * counts[:OPPONENTS].sum())))
            levels = LEVEL, level_among(sum(map(len, suspects)))
            reach, sure = (float(error * stdtrit(OPPONENTS - 1, (1 + level) / 2)) for level in levels)
            said = claim if change + sure < -MATTERS else "unclear"
            label, loss = meetings.arena.musters[faction].label, Estimate(change, change - reach, change + reach)
            way = "without it" if claim == EVERY else "with it"
            rows.append((label, catalogue.labels[item], said, way, loss, catalogue.name(army)))
    columns = [
        *map(Column, ("faction", "unit", "verdict")),
        Column("tried", title="the best list found"),
        Column("change", "points", "changes its score by"),
        Column("army", shown=False),
    ]
    return Table("Units and upgrades that good lists always take, or never", columns, rows, shown=False)
