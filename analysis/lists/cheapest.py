"""The cheapest legal list, as an integer program; and which rules or budget leave none."""

from collections.abc import Sequence

import numpy as np

from fairfight.analysis.answer import ROUNDING
from fairfight.analysis.lists.armies import Army, Catalogue, Costs, Pick, spent
from fairfight.analysis.lists.rules import Limit, Muster
from fairfight.analysis.wording import listed, number
from fairfight.sim.errors import InputError, Place

MOST_NAMED = 6


def cheapest(muster: Muster, costs: Costs) -> Army:
    """If there is none, the error names rules that cannot all be kept, none of which is beside the point."""
    if army := _solved(muster, muster.limits, costs):
        return army
    clashing = list(muster.limits)
    for limit in reversed(muster.limits):
        if not _solved(muster, others := [it for it in clashing if it is not limit], costs):
            clashing = others
    whose, rules = f" of {muster.label}" * bool(muster.faction), listed((it.words for it in clashing), most=MOST_NAMED)
    if len(clashing) == 1 and clashing[0].items.isdisjoint(muster.items):
        fix = "It has no such unit or upgrade. Give it one, or give it a rule of its own that goes over this one."
    else:
        fix = "Loosen one of those rules." if clashing[1:] else "Loosen that rule, or allow other sizes of squad."
    raise InputError(f"no list{whose} can have {rules}", fix, clashing[0].place)


def check_budget(catalogue: Catalogue, muster: Muster, costs: Costs, budget: float, place: Place) -> None:
    army = cheapest(muster, costs)
    if (least := spent(army, costs)) > budget + ROUNDING:
        cause = f"{number(budget)} points buy no legal list{f' of {muster.label}' * bool(muster.faction)}"
        fix = f"The cheapest is {catalogue.name(army)}, at {number(least)}. Allow that many, or loosen the rules."
        raise InputError(cause, fix, place)


def _solved(muster: Muster, limits: Sequence[Limit], costs: Costs) -> Army:
    """It chooses how many squads there are of each kind, with only those upgrades that some rule asks for."""
    from scipy.optimize import LinearConstraint, milp

    wanted = frozenset[int]().union(*(it.items for it in limits if it.low))
    kinds = [
        Pick(unit, size, extras, muster.faction)
        for unit, sizes in muster.sizes.items()
        for extras in _choices([[it for it in slot if it in wanted] for slot in muster.slots[unit]])
        for size in sizes
    ]
    counts = [[1] * len(kinds), *([limit.count(kind) for kind in kinds] for limit in limits)]
    lows, highs = [1, *(it.low for it in limits)], [np.inf, *(np.inf if it.high is None else it.high for it in limits)]
    prices = [spent([kind], costs) for kind in kinds]
    found = milp(prices, integrality=np.ones(len(kinds), int), constraints=LinearConstraint(counts, lows, highs)).x
    return () if found is None else tuple(it for it, many in zip(kinds, found, strict=True) for _ in range(round(many)))


def _choices(slots: Sequence[Sequence[int]]) -> list[tuple[int, ...]]:
    choices: list[tuple[int, ...]] = [()]
    for slot in slots:
        choices += [tuple(sorted((*chosen, it))) for chosen in choices for it in slot]
    return choices
