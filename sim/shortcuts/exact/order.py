"""The chance of each order of goes."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

from fairfight.sim.shortcuts.exact.state import Bands, Judge, State, then

Orders = Mapping[Bands, float]
Rolls = Mapping[int, Mapping[int, float]]
"""For each go, the chance of each score."""


def orders(judge: Judge, state: State) -> Orders:
    settings, plan = judge.settings, judge.plan
    if settings.order not in ("cards", "initiative"):
        return orders_of_sides(settings.order, settings.first)
    rolls = {}
    for go, figures in enumerate(plan.goes):
        leader = next(filter(state.is_in, figures), None)
        if leader is not None and (rule := judge.squad(leader).initiative):
            rolls[go] = {row[0]: chance for row, chance in judge.cell(rule, state, leader)}
    judge.spend(math.factorial(min(len(rolls), 15)) if settings.order == "cards" else 0)
    return _by_cards(rolls) if settings.order == "cards" else _by_initiative(judge, rolls)


def orders_of_sides(order: str, first: str) -> Orders:
    if order == "simultaneous":
        return {((0, 1),): 1.0}
    return {((0,), (1,)): 1.0} if first == "listed" else {((0,), (1,)): 0.5, ((1,), (0,)): 0.5}


def _by_cards(rolls: Rolls) -> Orders:
    hands: Mapping[tuple[int, ...], float] = {(): 1.0}
    for cards in rolls.values():
        hands = then(hands, lambda held, p, cards=cards: then(cards, lambda n, q: {(*held, max(1, n)): p * q}))  # type: ignore[misc]
    return then(hands, lambda hand, p: {bands: p * q for bands, q in orders_of_hand(list(rolls), hand).items()})


def orders_of_hand(goes: Sequence[int], cards: Sequence[int]) -> Orders:
    """The best card of all is equally likely to be any that was dealt, and so on down."""
    found: dict[Bands, float] = {}
    for order in permutations(range(len(goes))):
        share = math.prod(cards[go] / sum(cards[later] for later in order[place:]) for place, go in enumerate(order))
        found[tuple((goes[go],) for go in order)] = share
    return found


def _by_initiative(judge: Judge, rolls: Rolls) -> Orders:
    ranked, ties = dict(_ranked(judge, rolls)), judge.settings.ties
    if ties == "together":
        return ranked
    all_tied = ranked.get((tuple(rolls),), 0.0)
    if ties == "reroll" and len(rolls) > 1 and len(ranked) > bool(all_tied):
        ranked = {bands: chance / (1 - all_tied) for bands, chance in ranked.items() if len(bands) > 1}

    def untied(band: tuple[int, ...]) -> Orders:
        if ties == "listed" or len(band) == 1:
            return {tuple((go,) for go in band): 1.0}
        if ties == "reroll" and len(band) < len(rolls):
            return _by_initiative(judge, {go: rolls[go] for go in band})
        judge.spend(math.factorial(min(len(band), 15)))
        return {tuple((go,) for go in order): 1 / math.factorial(len(band)) for order in permutations(band)}

    def all_untied(bands: Bands, chance: float) -> Orders:
        found: Orders = {(): chance}
        for ways in map(untied, bands):
            judge.spend(len(found) * len(ways))
            found = {(*early, *late): p * q for early, p in found.items() for late, q in ways.items()}
        return found

    return then(ranked, all_untied)


def _ranked(judge: Judge, rolls: Rolls) -> Orders:
    """Bands of equal scores, found by calling out each score from the highest down."""
    placed: dict[Bands, float] = {(): 1.0}
    for score in sorted({score for roll in rolls.values() for score in roll}, reverse=True):
        following: dict[Bands, float] = defaultdict(float)
        for bands, chance in placed.items():
            waiting = [go for go in rolls if score in rolls[go] and not any(go in band for band in bands)]
            must = [go for go in waiting if score == min(rolls[go])]
            may = [go for go in waiting if go not in must]
            judge.spend(2 ** min(len(may), 40))
            for called in (sorted([*must, *some]) for size in range(len(may) + 1) for some in combinations(may, size)):
                share = math.prod(rolls[go][score] for go in called)
                following[(*bands, tuple(called)) if called else bands] += chance * share
        placed = following
    return placed
