"""What solving a bout on the engine and charting it have in common (see `players/following`)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.engine.preference import FEW
from fairfight.sim.formula.terms import FIGHT, Fact
from fairfight.sim.matchups.arena import set_uses
from fairfight.sim.native import layout
from fairfight.sim.native.luck import Luck
from fairfight.sim.players.following.forgetting import Follower
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.bout.packing import PackedBout
from fairfight.sim.rules.kinds import Pairing
from fairfight.sim.rules.plan import Plan
from fairfight.sim.tally import MEASURES, Tally


def follower_of(packed: PackedBout, forgets_the_lost: bool = True) -> Follower:
    plan, last_round = packed.plan, max(1, packed.formulas.last_told_apart(Fact(FIGHT, "round")))
    if plan.gauges:
        rounds, latest = plan.settings.rounds, max(it.row.round for it in plan.gauges)
        last_round = rounds if rounds <= v.ROUNDS_KEPT else max(last_round, latest + 1)
    return Follower(
        luck=Luck(key=2),
        last_round=last_round,
        forgets_the_lost=forgets_the_lost,
        counts_answers=not all(_is_seldom_answered(packed, it) for it in plan.pairings),
        closes_ranks=forgets_the_lost and not _knows_figures_by_number(packed),
    )


def _is_seldom_answered(packed: PackedBout, pairing: Pairing) -> bool:
    """At most half the time, so that a chain reaches its limit less than once in 10**30."""
    if not pairing.attack.gives(layout.ANSWERED):
        return True
    if pairing.whole.ahead or pairing.whole.pauses:  # it is rolled in stages
        return False
    cells = [packed.formulas.outcomes(cell) for cell in set(packed.formulas.cells(pairing.attack))]
    answered = (np.diff(thresholds, prepend=0)[rows[:, layout.ANSWERED] != 0].sum() for thresholds, rows in cells)
    return bool(cells) and max(answered) <= layout.CERTAIN // 2 + 1


def _knows_figures_by_number(packed: PackedBout) -> bool:
    settings, special = packed.plan.settings, packed.rules.special
    timed = [special.counters[it] for it in special.timed]
    return bool(
        settings.goes_by == "figure"
        or settings.activations
        or max(map(len, packed.plan.sides)) > FEW
        or special.has_summons
        or special.has_revivals
        or special.links
        or any(len(it.rolls) for it in special.pools)
        or any(it.holder == v.EACH_FIGURE for it in special.decks)
        or any(it.until >= v.GIVERS_TURN_STARTS or it.needs != v.NOBODY for it in timed)
    )


def by_squad(plan: Plan, counts: NDArray[Any]) -> NDArray[Any]:
    """`counts` are each squad's measures, and then the rows of `Fight.uses`."""
    return counts[: len(plan.rosters) * len(MEASURES)].reshape(-1, len(MEASURES))


def set_counts(tally: Tally, plan: Plan, counts: NDArray[Any], are_squares: bool = False) -> None:
    squads = tally.squares if are_squares else tally.squads
    squads[:] = by_squad(plan, counts)[plan.tally_order]
    set_uses(tally, plan, counts[len(plan.rosters) * len(MEASURES) :], are_squares)
