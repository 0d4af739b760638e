"""A go, and each figure's activation in it."""

from collections import defaultdict
from functools import partial

from fairfight.sim.native import layout
from fairfight.sim.shortcuts.exact.aiming import aim, can_aim, preference
from fairfight.sim.shortcuts.exact.attacks import apply, exchange, spend_ammo, with_item
from fairfight.sim.shortcuts.exact.state import Chances, Judge, State, then


def begin_go(judge: Judge, state: State, go: range) -> tuple[State, tuple[int, ...]]:
    """Who acts in it, in order."""
    settings, side = judge.settings, judge.squad(go.start).side
    limit = settings.activations if judge.round else 0
    start = state.waited_longest[side] if limit else 0
    acting = [figure for figure in (*go[start:], *go[:start]) if state.can_act(figure)]
    if settings.rolls != "figure":
        among = judge.plan.sides[side]
        groups = [among] if settings.rolls == "side" else [squad.figures for squad in judge.plan.squads]
        leaders = {next(filter(state.can_act, group), None) for group in groups}
        acting = [figure for figure in acting if figure in leaders]
    if limit and acting:
        acting = acting[:limit]
        state = state._replace(
            waited_longest=with_item(state.waited_longest, side, (acting[-1] + 1 - go.start) % len(go))
        )
    if settings.aim == "all_first":
        state = state._replace(queue=_queue(judge, state, acting))
    judge.spend(2 + len(go) / 10)
    return state, tuple(acting)


def _queue(judge: Judge, state: State, acting: list[int]) -> tuple[int, ...]:
    for figure in acting:
        for arm, weapon in enumerate(judge.squad(figure).troop.weapons):
            if not weapon.aims_at_friends:
                judge.spend(len(judge.enemies(figure)))
                rank = partial(preference, judge, state, figure, arm)
                return tuple(sorted(filter(state.is_in, judge.enemies(figure)), key=rank, reverse=True))
    return ()


def _can_go_on(judge: Judge, state: State, figure: int) -> bool:
    return state.can_act(figure) and not judge.is_over(state)


def activate(judge: Judge, state: State, chance: float, figure: int) -> Chances:
    squad = judge.squad(figure)
    if not _can_go_on(judge, state, figure):
        return {state: chance}
    if squad.troop.turn_start is None or not judge.round:
        return _after_turn_start(judge, state, chance, figure, skips=False)

    def start_turn(row: tuple[int, ...], share: float) -> Chances:
        rest = partial(_after_turn_start, judge, figure=figure, skips=bool(row[layout.SKIPS]))
        return then(apply(judge, state, chance * share, row, figure, None, figure), rest)

    return then(dict(judge.cell(squad.troop.turn_start, state, figure)), start_turn)


def _after_turn_start(judge: Judge, state: State, chance: float, figure: int, skips: bool) -> Chances:
    squad, wait = judge.squad(figure), state.figures[figure].wait
    ready = tuple(arm for arm, turns in enumerate(wait) if not turns and (judge.round or squad.opening[arm]))
    if any(wait) and judge.round:
        state = state.with_figure(figure, wait=tuple(max(0, turns - 1) for turns in wait))
    if skips or not _can_go_on(judge, state, figure):
        return {state: chance}
    gap = gap_to_close(judge, state, figure) if squad.move and judge.round else 0
    if squad.move is None or gap <= 0:
        return _use_weapons(judge, state, chance, figure, ready)

    def move(row: tuple[int, ...], share: float) -> Chances:
        moved = state.with_figure(figure, advanced=state.figures[figure].advanced + min(gap, row[0]))
        return _use_weapons(
            judge, moved, chance * share, figure, ready if judge.settings.move_and_attack or not row[0] else ()
        )

    return then(dict(judge.cell(squad.move, state, figure)), move)


def gap_to_close(judge: Judge, state: State, figure: int) -> int:
    arms = zip(judge.squad(figure).troop.weapons, state.figures[figure].ammo, strict=True)
    needed = min((judge.plan.must_close(arm) for arm, ammo in arms if ammo and not arm.aims_at_friends), default=0)
    return needed - judge.closed(state, figure, None) if any(map(state.is_in, judge.enemies(figure))) else 0


def _use_weapons(judge: Judge, state: State, chance: float, figure: int, ready: tuple[int, ...]) -> Chances:
    for place, arm in enumerate(ready):
        if state.figures[figure].ammo[arm] and _can_go_on(judge, state, figure) and aim(judge, state, figure, arm):
            cell = judge.cell(judge.squad(figure).troop.weapons[arm].attacks, state, figure)
            if judge.settings.order == "strikes":
                return {
                    state.with_figure(figure, strikes=(n, arm) if n else (0, 0)): chance * share for (n,), share in cell
                }
            used = _make_attacks(judge, {(state, n): chance * share for (n,), share in cell}, figure, arm)
            if judge.settings.weapons == "first":
                return used
            return then(used, partial(_use_weapons, judge, figure=figure, ready=ready[place + 1 :]))
    return {state: chance}


def _make_attacks(judge: Judge, going: dict[tuple[State, int], float], figure: int, arm: int) -> Chances:
    """`going` has each state with the attacks that are still to be made from it."""
    if len(going) == 1:  # a single attack, as most are, leaves nothing to merge
        (((state, left), chance),) = going.items()
        if left == 1:
            return _strike(judge, state, chance, figure, arm) or {state: chance}
    by_left: dict[int, dict[State, float]] = defaultdict(lambda: defaultdict(float))
    for (state, left), chance in going.items():
        by_left[left][state] += chance
    for left in range(max(by_left), 0, -1):
        for state, chance in by_left.pop(left, {}).items():
            made = _strike(judge, state, chance, figure, arm)
            for after, share in (made or {state: chance}).items():
                by_left[left - 1 if made else 0][after] += share
    return by_left[0]


def _strike(judge: Judge, state: State, chance: float, figure: int, arm: int) -> Chances | None:
    """None if the attack cannot be made."""
    me, weapon = state.figures[figure], judge.squad(figure).troop.weapons[arm]
    if not me.ammo[arm] or not _can_go_on(judge, state, figure):
        return None
    shared_out = judge.settings.aim == "all_first" and not weapon.aims_at_friends
    targets = {state.queue[0]: 1.0} if shared_out else aim(judge, state, figure, arm)
    if not targets:
        return None
    if me.wait[arm] < weapon.reload - 1:
        state = state.with_figure(figure, wait=with_item(me.wait, arm, weapon.reload - 1))
    if shared_out:
        state = state._replace(queue=(*state.queue[1:], state.queue[0]))
        if not can_aim(judge, state, figure, arm, state.queue[-1]):
            return {spend_ammo(judge, state, chance, figure, arm): chance}
    if len(targets) == 1:
        return exchange(judge, state, chance, figure, arm, *targets)
    return then(targets, lambda target, share: exchange(judge, state, chance * share, figure, arm, target))


def next_strike(judge: Judge, state: State, chance: float, figure: int) -> Chances:
    left, arm = state.figures[figure].strikes
    if not left:
        return {state: chance}
    made = _strike(
        judge, state.with_figure(figure, strikes=(left - 1, arm) if left > 1 else (0, 0)), chance, figure, arm
    )
    return made or {state.with_figure(figure, strikes=(0, 0)): chance}
