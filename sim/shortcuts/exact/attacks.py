"""One attack, its effects and its answers. Each function takes a state with its chance, and shares that chance out."""

from collections import defaultdict
from functools import partial

import numpy as np

from fairfight.sim import limits, tally
from fairfight.sim.native import layout
from fairfight.sim.rules.outcomes import Row
from fairfight.sim.rules.rule import Rule
from fairfight.sim.shortcuts.exact.aiming import aim, can_aim
from fairfight.sim.shortcuts.exact.state import DEAD, FLED, Chances, Judge, State, then

NEGLIGIBLE = 1e-18
"""A chain of answers is not followed once it is this unlikely."""


def exchange(judge: Judge, state: State, chance: float, figure: int, weapon: int, target: int) -> Chances:
    """Where the other figures play no part, it is worked out once for each two that trade blows."""
    if not judge.exchanges_are_private:
        return _exchange(judge, state, chance, figure, weapon, target)
    squad_of = judge.plan.squad_of
    key = (state.figures[figure], state.figures[target], squad_of[figure], squad_of[target], weapon, judge.round_kind())
    known = judge.exchanges.get(key)
    if known is None:
        totals, judge.totals = judge.totals, np.zeros_like(judge.totals)
        ended = _exchange(judge, state, 1.0, figure, weapon, target)
        pairs = [(after.figures[figure], after.figures[target], share) for after, share in ended.items()]
        known = judge.exchanges[key] = pairs, judge.totals
        judge.totals = totals
    judge.spend((2 + len(known[0])) * judge.bulk)
    judge.totals += chance * known[1]
    return {state.with_pair(figure, me, target, them): chance * share for me, them, share in known[0]}


def _exchange(judge: Judge, state: State, chance: float, figure: int, weapon: int, target: int) -> Chances:
    ended: dict[State, float] = defaultdict(float)
    going = {(state, weapon): chance}
    for answers in range(limits.ANSWERS + 1):
        answered: dict[tuple[State, int], float] = defaultdict(float)
        for (before, used), mass in going.items():
            judge.answering = int(answers > 0)
            rule = judge.squad(figure).pairings[used][judge.plan.squad_of[target]].attack
            spent = spend_ammo(judge, before, mass, figure, used)
            for row, share in judge.cell(rule, before, figure, target):
                judge.answering = int(answers > 0)
                for after, left in apply(judge, spent, mass * share, row, figure, used, target).items():
                    wanted = row[layout.ANSWERED] and answers < limits.ANSWERS and left > NEGLIGIBLE
                    if answer := wanted and _answer(judge, after, target, figure):
                        answered[answer] += left
                    else:
                        ended[after] += left
        if not answered:
            break
        going, figure, target = answered, target, figure
    judge.answering = 0
    return ended


def spend_ammo(judge: Judge, state: State, chance: float, figure: int, weapon: int) -> State:
    judge.count(figure, tally.ATTACKS, chance)
    ammo = state.figures[figure].ammo
    return state if ammo[weapon] < 0 else state.with_figure(figure, ammo=with_item(ammo, weapon, ammo[weapon] - 1))


def with_item(items: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*items[:index], value, *items[index + 1 :])


def _answer(judge: Judge, state: State, figure: int, attacker: int) -> tuple[State, int] | None:
    """The weapon that the figure answers with, and the state once it has."""
    me = state.figures[figure]
    judge.answering = 1
    for weapon, profile in enumerate(judge.squad(figure).troop.weapons):
        if me.status == FLED or profile.aims_at_friends or not me.ammo[weapon]:
            continue
        free, when_lost, needs_reach = judge.cell(profile.answer, state, figure)[0][0]
        ready = (free or not me.wait[weapon]) and (when_lost or state.is_in(figure))
        if ready and can_aim(judge, state, figure, weapon, attacker, needs_reach):
            return state if free else state.with_figure(figure, wait=with_item(me.wait, weapon, profile.reload)), weapon
    return None


def apply(judge: Judge, state: State, chance: float, row: Row, figure: int, weapon: int | None, target: int) -> Chances:
    """`weapon` is None for a figure's own steps."""
    judge.spend(3 + len(state.figures) / 8)
    if not any(row):
        return {state: chance}
    state = _count(judge, state, target, row[layout.GIVES :: 2], False)
    state = _count(judge, state, figure, row[layout.GAINS :: 2], True)
    rest = partial(_land_rest, judge, row=row, figure=figure, target=target, spreads=weapon is not None)
    if weapon is None or not row[layout.DEALS]:
        return rest(state, chance)
    return then(_deal(judge, state, chance, packets_of(row, layout.DEALS), figure, weapon, target), rest)


def columns_given(rules: list[Rule]) -> set[int]:
    return {column for rule in rules for column in range(len(rule.outputs)) if rule.gives(column)}


def packets_of(row: Row, column: int) -> tuple[int, ...]:
    return row[column + 1] or ((row[column],) if row[column] else ())


def _count(judge: Judge, state: State, figure: int, changes: Row, its_own_doing: bool) -> State:
    if not any(changes):
        return state

    def changed(counters: tuple[int, ...]) -> tuple[int, ...]:
        rows = zip(counters, changes, judge.plan.game.file.counters.values(), strict=True)
        return tuple(max(0, min(now + change, counter.max)) for now, change, counter in rows)

    who = state.figures[figure]
    began = (who.began[0], changed(who.began[1]), who.began[2]) if who.began and its_own_doing else who.began
    return state.with_figure(figure, counters=changed(who.counters), began=began)


def _wound(judge: Judge, state: State, chance: float, figure: int, damage: int) -> tuple[State, int]:
    who = state.figures[figure]
    lost = min(damage, who.left)
    judge.spend(2 + len(state.figures) / 20)
    judge.count(figure, tally.TAKEN, chance * lost)
    return state.with_figure(figure, left=who.left - lost, status=DEAD if lost == who.left else who.status), lost


def _deal(
    judge: Judge, state: State, chance: float, packets: tuple[int, ...], figure: int, weapon: int, target: int
) -> Chances:
    dealt: dict[State, float] = defaultdict(float)
    going = {(state, target, packets): chance}
    while going:
        following: dict[tuple[State, int, tuple[int, ...]], float] = defaultdict(float)
        for (before, aimed, (damage, *later)), mass in going.items():
            targets = {aimed: 1.0} if before.is_in(aimed) else aim(judge, before, figure, weapon)
            if not targets:
                judge.count(figure, tally.WASTED, mass * (damage + sum(later)))
                dealt[before] += mass
            for victim, share in targets.items():
                after, lost = _wound(judge, before, mass * share, victim, damage)
                spilled = [damage - lost] if damage > lost and judge.settings.excess == "spills" else []
                judge.count(figure, tally.DEALT, mass * share * lost)
                judge.count(figure, tally.WASTED, mass * share * (damage - lost - sum(spilled)))
                if spilled or later:
                    following[after, victim, (*spilled, *later)] += mass * share
                else:
                    dealt[after] += mass * share
        going = following
    return dealt


def _land_rest(judge: Judge, state: State, chance: float, row: Row, figure: int, target: int, spreads: bool) -> Chances:
    spills = spreads and judge.settings.excess == "spills"
    for number, damage in enumerate(packets_of(row, layout.SUFFERS)):
        side = judge.plan.sides[judge.squad(figure).side] if spills or (spreads and number) else ()
        for victim in (figure, *side):
            if state.is_in(victim):
                state, lost = _wound(judge, state, chance, victim, damage)
                damage -= lost
                if not (spills and damage):
                    break
    for column, healed in ((layout.HEALS, figure), (layout.MENDS, target)):
        who = state.figures[healed]
        if (gained := min(row[column], who.health - who.left)) and state.is_in(healed):
            judge.count(healed, tally.HEALED, chance * gained)
            state = state.with_figure(healed, left=who.left + gained)
    for column, runner in ((layout.ROUTS, target), (layout.FLEES, figure)):
        if row[column] and state.is_in(runner):
            state = state.with_figure(runner, status=FLED)
    return {state: chance}
