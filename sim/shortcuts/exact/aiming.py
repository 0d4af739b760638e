"""Who is hit."""

from collections.abc import Iterable
from typing import Any

from fairfight.sim.shortcuts.exact.state import Judge, State


def can_aim(judge: Judge, state: State, figure: int, weapon: int, target: int, needs_reach: bool = True) -> bool:
    squad = judge.squad(figure)
    pairing = squad.pairings[weapon].get(judge.plan.squad_of[target])
    if pairing is None or target == figure or not state.is_in(target):
        return False
    profile = squad.troop.weapons[weapon]
    if (
        needs_reach
        and profile.reach is not None
        and judge.closed(state, figure, target) < judge.plan.must_close(profile)
    ):
        return False
    return bool(judge.cell(pairing.aim, state, figure, target)[0][0][0])


def aim(judge: Judge, state: State, figure: int, weapon: int) -> dict[int, float]:
    """Each target with its chance of being picked. Empty if there is none."""
    if not judge.aims_read_only_targets or judge.squad(figure).troop.weapons[weapon].aims_at_friends:
        return _aim(judge, state, figure, weapon)
    enemies, advanced = judge.enemies(figure), state.figures[figure].advanced
    key = (state.figures[enemies.start : enemies.stop], judge.plan.squad_of[figure], weapon, advanced)
    known = judge.aims.get(key)
    if known is None:
        known = judge.aims[key] = _aim(judge, state, figure, weapon)
    judge.spend(judge.bulk)
    return known


def _aim(judge: Judge, state: State, figure: int, weapon: int) -> dict[int, float]:
    squad = judge.squad(figure)
    at_friends = squad.troop.weapons[weapon].aims_at_friends
    at_random = judge.settings.target[-1] == "random" and not at_friends
    runs = _runs(judge, state, judge.plan.sides[squad.side] if at_friends else judge.enemies(figure), at_random, figure)
    runs = {target: copies for target, copies in runs.items() if can_aim(judge, state, figure, weapon, target)}
    if len(runs) <= 1:
        return dict.fromkeys(runs, 1.0)
    scores = {target: preference(judge, state, figure, weapon, target) for target in runs}
    top = max(scores.values())
    best = [target for target in runs if scores[target] == top][: None if at_random else 1]
    total = sum(runs[target] for target in best)
    return {target: runs[target] / total for target in best}


def _runs(judge: Judge, state: State, targets: Iterable[int], at_random: bool, aimer: int) -> dict[int, int]:
    """The targets that are in. The first of a run of like ones stands for them all, where that changes nothing."""
    plan, runs, first = judge.plan, {}, -1
    merges = plan.is_interchangeable if at_random else not plan.reads("place")
    for target in targets:
        if state.is_in(target) and target != aimer:
            alike = first >= 0 and state.figures[target] == state.figures[first]
            if not (merges and alike and plan.squad_of[target] == plan.squad_of[first]):
                first, runs[target] = target, 0
            runs[first] += 1
    judge.spend(2 + 3 * len(runs) + len(state.figures) / 20)
    return runs


def preference(judge: Judge, state: State, figure: int, weapon: int, target: int) -> tuple[Any, ...]:
    """The higher, the sooner it is picked."""
    squad, them = judge.squad(figure), state.figures[target]
    if squad.troop.weapons[weapon].aims_at_friends:
        return (them.health - them.left,)
    formulas = iter(
        judge.cell(squad.pairings[weapon][judge.plan.squad_of[target]].aim, state, figure, target)[0][0][1:]
    )
    named = {"weakest": -them.left, "strongest": them.left, "most_hurt": them.health - them.left}
    named["nearest"] = judge.closed(state, figure, target)
    return tuple(next(formulas) if rule == "formula" else named.get(rule, 0) for rule in judge.settings.target)
