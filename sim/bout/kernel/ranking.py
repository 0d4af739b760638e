"""Which figure of each squad its enemies would pick first, kept up to date so that aiming need not look at them all.

The targeting rules that read only health and distance add up to one number, a figure's rank. Each squad plays a
knock-out: its figures' ranks are the leaves of a tree, and every other place holds the higher of the two below it.
"""

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.fight import Fight, Figure, Squad
from fairfight.sim.native.compiling import inlined

OUT = 0
"""The rank of a figure that cannot be picked."""
LAST_NUMBER = 2**f.NUMBER_BITS - 1
"""A rank's lowest bits count down from this by the figure's number, so that ties go to the first listed."""
BASE_RANK = 2**62 + LAST_NUMBER


@inlined
def rank_of(fight: Fight, them: Figure) -> int:
    plan = fight.plan
    by_health = (
        plan.rank_per_left * them.facts[f.NOW, f.HEALTH_LEFT] + plan.rank_per_health * them.facts[f.NOW, f.HEALTH]
    )
    return BASE_RANK + by_health + plan.rank_per_step * them.seen_advanced - them.number  # type: ignore[no-any-return]


@inlined
def ranked_figure(rank: int) -> int:
    return f.NOBODY if rank == OUT else LAST_NUMBER - (rank & LAST_NUMBER)


@inlined
def set_rank(fight: Fight, them: Figure, rank: int) -> None:
    """Play its matches again, up to the final."""
    tree, place = them.tree, them.leaf
    fight.ranks[tree + place] = rank
    while place > 1:
        rank = max(rank, fight.ranks[tree + (place ^ 1)])
        place >>= 1
        fight.ranks[tree + place] = rank


@inlined
def favourite_of(fight: Fight, squad: Squad) -> int:
    return ranked_figure(fight.ranks[squad.tree + 1])
