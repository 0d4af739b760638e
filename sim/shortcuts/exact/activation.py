"""A go, and each figure's activation in it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice

from fairfight.sim.native import layout
from fairfight.sim.rules.plan import CLOSED
from fairfight.sim.shortcuts.exact.aiming import aim, can_aim, preference
from fairfight.sim.shortcuts.exact.attacks import apply, exchange, spend_ammo, with_item
from fairfight.sim.shortcuts.exact.state import Chances, Judge, State, then


def begin_go(judge: Judge, state: State, go: range) -> tuple[State, tuple[int, ...]]:
    state, acting = who_acts(judge, state, go)
    return share_out(judge, state, acting), acting


def who_acts(judge: Judge, state: State, go: range) -> tuple[State, tuple[int, ...]]:
    settings, side = judge.settings, judge.squad(go.start).side
    limit = settings.activations if judge.round else 0
    start = state.waited_longest[side] if limit else 0
    acting = [figure for figure in (*go[start:], *go[:start]) if state.can_act(figure)]
    if settings.rolls != "figure":
        groups = [judge.plan.sides[side]] if settings.rolls == "side" else [it.figures for it in judge.plan.squads]
        leaders = {next(filter(state.can_act, group), None) for group in groups}
        acting = [figure for figure in acting if figure in leaders]
    if limit and (acting := acting[:limit]):
        next_up = (acting[-1] + 1 - go.start) % len(go)
        state = state._replace(waited_longest=with_item(state.waited_longest, side, next_up))
    judge.spend(2 + len(go) / 10)
    return state, tuple(acting)


def share_out(judge: Judge, state: State, acting: tuple[int, ...]) -> State:
    """With `aim = "all_first"`, put the enemies of a go in order."""
    for figure in acting if judge.settings.aim == "all_first" else ():
        for weapon, profile in enumerate(judge.squad(figure).troop.weapons):
            if not profile.aims_at_friends:
                judge.spend(len(judge.enemies(figure)))
                rank, enemies = partial(preference, judge, state, figure, weapon), judge.enemies(figure)
                return state._replace(queue=tuple(sorted(filter(state.is_in, enemies), key=rank, reverse=True)))
    return state


def _can_go_on(judge: Judge, state: State, figure: int) -> bool:
    return state.can_act(figure) and not judge.is_over(state)


def activate(judge: Judge, state: State, chance: float, figure: int) -> Chances:
    return then(prepare(judge, state, chance, figure), partial(reload_and_attack, judge, figure=figure))


def prepare(judge: Judge, state: State, chance: float, figure: int) -> Chances:
    """`[turn_start]`, and then the move."""
    if not judge.round or not _can_go_on(judge, state, figure):
        return {state: chance}

    def start_turn(row: tuple[int, ...], share: float) -> Chances:
        before = state.with_figure(figure, holds_fire=True) if row[layout.SKIPS] else state
        return then(apply(judge, before, chance * share, row, figure, None, figure), move)

    def move(before: State, share: float) -> Chances:
        me, rule = before.figures[figure], judge.squad(figure).move
        if not rule or me.holds_fire or not _can_go_on(judge, before, figure):
            return {before: share}
        gap, stops = gap_to_close(judge, before, figure), not judge.settings.move_and_attack
        steps = then(dict(judge.cell(rule, before, figure)), lambda row, p: {min(gap, row[0]): p}) if gap else {0: 1.0}
        moved = partial(before.with_figure, figure)
        return {moved(advanced=me.advanced + n, holds_fire=stops and n > 0): share * p for n, p in steps.items()}

    turn_start = judge.squad(figure).troop.turn_start
    return then(dict(judge.cell(turn_start, state, figure)), start_turn) if turn_start else move(state, chance)


def gap_to_close(judge: Judge, state: State, figure: int) -> int:
    """The fewest steps after which it could aim at an enemy; if none would do, those to its longest reach."""
    me, squad, plan = state.figures[figure], judge.squad(figure), judge.plan
    usable = {n: it for n, it in enumerate(squad.troop.weapons) if me.ammo[n] and not it.aims_at_friends}

    def steps_that_do(weapon: int, enemy: int) -> Iterator[int]:
        closed, pairing = judge.closed(state, figure, enemy), squad.pairings[weapon].get(plan.squad_of[enemy])
        in_reach = max(closed, plan.must_close(usable[weapon]))
        last = math.ceil(plan.settings.range) if pairing and CLOSED in pairing.aim.outputs[0].facts else in_reach
        for steps in range(in_reach - closed, last - closed + 1):
            if can_aim(judge, state.with_figure(figure, advanced=me.advanced + steps), figure, weapon, enemy):
                yield steps
            judge.spend((last > in_reach) / 4)

    pairs = [(weapon, enemy) for weapon in usable for enemy in judge.enemies(figure) if state.is_in(enemy)]
    to_reach = min((plan.must_close(usable[n]) - judge.closed(state, figure, it) for n, it in pairs), default=0)
    return min((steps for pair in pairs for steps in islice(steps_that_do(*pair), 1)), default=max(0, to_reach))


def reload_and_attack(judge: Judge, state: State, chance: float, figure: int) -> Chances:
    squad, me = judge.squad(figure), state.figures[figure]
    ready = tuple(
        weapon for weapon, turns in enumerate(me.wait) if not turns and (judge.round or squad.opening[weapon])
    )
    if judge.round and (me.holds_fire or any(me.wait)):
        state = state.with_figure(figure, wait=tuple(max(0, turns - 1) for turns in me.wait), holds_fire=False)
    return _use_weapons(judge, state, chance, figure, () if me.holds_fire else ready)


def _use_weapons(judge: Judge, state: State, chance: float, figure: int, ready: tuple[int, ...]) -> Chances:
    for place, weapon in enumerate(ready):
        if (
            state.figures[figure].ammo[weapon]
            and _can_go_on(judge, state, figure)
            and aim(judge, state, figure, weapon)
        ):
            cell = judge.cell(judge.squad(figure).troop.weapons[weapon].attacks, state, figure)
            if judge.settings.order == "strikes":
                return {state.with_figure(figure, strikes=(n, weapon) if n else (0, 0)): chance * p for (n,), p in cell}
            used = _make_attacks(judge, state, {n: chance * share for (n,), share in cell}, figure, weapon)
            if judge.settings.weapons == "first":
                return used
            return then(used, partial(_use_weapons, judge, figure=figure, ready=ready[place + 1 :]))
    return {state: chance}


def _make_attacks(judge: Judge, state: State, counts: dict[int, float], figure: int, weapon: int) -> Chances:
    """`counts` has the chance of each number of attacks. States with as many still to make are merged."""
    by_left: dict[int, dict[State, float]] = defaultdict(lambda: defaultdict(float))
    for left in range(max(counts), -1, -1):
        if left in counts:
            by_left[left][state] += counts[left]
        for before, chance in by_left.pop(left, {}).items() if left else ():
            made = _strike(judge, before, chance, figure, weapon)
            for after, share in (made or {before: chance}).items():
                by_left[left - 1 if made else 0][after] += share
    return by_left[0]


def _strike(judge: Judge, state: State, chance: float, figure: int, weapon: int) -> Chances | None:
    """None if the attack cannot be made."""
    me, profile = state.figures[figure], judge.squad(figure).troop.weapons[weapon]
    if not me.ammo[weapon] or not _can_go_on(judge, state, figure):
        return None
    shared_out = judge.settings.aim == "all_first" and not profile.aims_at_friends
    targets = {state.queue[0]: 1.0} if shared_out else aim(judge, state, figure, weapon)
    if not targets:
        return None
    if me.wait[weapon] < profile.reload - 1:
        state = state.with_figure(figure, wait=with_item(me.wait, weapon, profile.reload - 1))
    if shared_out:
        state = state._replace(queue=(*state.queue[1:], state.queue[0]))
        if not can_aim(judge, state, figure, weapon, state.queue[-1]):
            return {spend_ammo(judge, state, chance, figure, weapon): chance}
    if len(targets) == 1:
        return exchange(judge, state, chance, figure, weapon, *targets)
    return then(targets, lambda target, share: exchange(judge, state, chance * share, figure, weapon, target))


def next_strike(judge: Judge, state: State, chance: float, figure: int) -> Chances:
    left, weapon = state.figures[figure].strikes
    if not left:
        return {state: chance}
    striking = state.with_figure(figure, strikes=(left - 1, weapon) if left > 1 else (0, 0))
    return _strike(judge, striking, chance, figure, weapon) or {state.with_figure(figure, strikes=(0, 0)): chance}
