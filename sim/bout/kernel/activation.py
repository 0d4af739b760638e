"""A go, and each figure's activation in it."""

from fairfight.sim import limits
from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.aiming import aim, can_aim, queue_targets
from fairfight.sim.bout.kernel.attacks import count_attack, exchange, upkeep
from fairfight.sim.bout.kernel.fight import Fight
from fairfight.sim.bout.kernel.figures import can_act, face, has_ammo, is_over, note, roll, show_advance, squad_of
from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import compiled, inlined


@compiled
def play_go(fight: Fight, book: Book, go: int) -> None:
    """Under `STRIKES` this only readies the figures: `trade_strikes` makes their attacks."""
    plan = fight.plan
    acting = _choose_some(fight, go) if plan.activations or plan.rolls != f.EACH_FIGURE else _choose_all(fight, go)
    if acting:
        note(fight, f.GO, fight.acting[0], fight.acting[0], go)
    for turn in range(acting if plan.all_first else 0):
        if queue_targets(fight, book, fight.acting[turn]):
            break
    for turn in range(acting):
        figure = fight.acting[turn]
        if _can_go_on(fight, figure) and _get_ready(fight, book, figure):
            _use_weapons(fight, book, figure)


@inlined
def _can_go_on(fight: Fight, figure: int) -> bool:
    return can_act(fight, figure) and not is_over(fight)


@inlined
def _choose_all(fight: Fight, go: int) -> int:
    """Fill `fight.acting`, and return how many there are."""
    acting = 0
    for figure in range(fight.plan.go_starts[go], fight.plan.go_starts[go + 1]):
        fight.acting[acting] = figure
        acting += can_act(fight, figure)
    return acting


@compiled
def _choose_some(fight: Fight, go: int) -> int:
    """The same, where activations are limited or figures roll as one."""
    plan = fight.plan
    first, size = plan.go_starts[go], plan.go_starts[go + 1] - plan.go_starts[go]
    side = fight.figures[first].side
    while fight.front[side] < plan.figure_starts[side + 1] and not can_act(fight, fight.front[side]):
        fight.front[side] += 1
    limited = plan.activations > 0 and fight.seen[side, f.ROUND] > 0
    start, acting = fight.waited_longest[side] if limited else min(max(0, fight.front[side] - first), size), 0
    for step in range(size):
        place = start + step - (size if start + step >= size else 0)
        if can_act(fight, first + place) and (plan.rolls == f.EACH_FIGURE or _leads(fight, first + place)):
            fight.acting[acting] = first + place
            acting += 1
            if limited:
                fight.waited_longest[side] = place + 1 if place + 1 < size else 0
            if plan.rolls == f.EACH_SIDE or (limited and acting == plan.activations):
                break
    return acting


@inlined
def _leads(fight: Fight, figure: int) -> bool:
    """Whether it is the first still in of those who roll as one."""
    squad = squad_of(fight, figure)
    ahead = figure - 1
    first = squad.first if fight.plan.rolls == f.EACH_SQUAD else fight.front[squad.side]
    while ahead >= first and not can_act(fight, ahead):
        ahead -= 1
    return bool(ahead < first)


@inlined
def _get_ready(fight: Fight, book: Book, figure: int) -> bool:
    """The start of its turn, reloading and closing the range. Returns whether it may go on to attack."""
    me, squad = fight.figures[figure], squad_of(fight, figure)
    opening, skips = fight.seen[me.side, f.ROUND] == 0, False
    if squad.turn_start and not opening:
        upkeep(fight, book, figure, squad.turn_start, False)
        skips = fight.row[layout.SKIPS] != 0 or not _can_go_on(fight, figure)
    me.unready = 0
    for arm in range(squad.arm_count):
        if me.wait[arm] or (opening and not squad.arms[arm].opening):
            me.unready |= 1 << arm
        if me.wait[arm] and not opening:
            note(fight, f.RELOADING, figure, figure, me.wait[arm] * limits.WEAPONS + arm)
            me.wait[arm] -= 1
    return not skips and (not squad.move or opening or _close_in(fight, book, figure))


@compiled
def _close_in(fight: Fight, book: Book, figure: int) -> bool:
    """Returns whether it may go on to attack."""
    me, gap = fight.figures[figure], gap_to_close(fight, figure)
    step = min(gap, book[roll(fight, book, squad_of(fight, figure).move, figure, f.NOBODY)]) if gap > 0 else 0
    if step:
        me.advanced += step
        if not fight.together:
            show_advance(fight, me)
        face(fight, figure, f.NOBODY)
        note(fight, f.MOVE, figure, figure, step)
    return step == 0 or fight.plan.move_and_attack != 0


@compiled
def gap_to_close(fight: Fight, figure: int) -> int:
    """How far the nearest enemy is beyond the reach of all its weapons."""
    me, squad = fight.figures[figure], squad_of(fight, figure)
    must_close = -1
    for arm in range(squad.arm_count):
        if has_ammo(me, squad.arms, arm) and not squad.arms[arm].aims_at_friends:
            must_close = squad.arms[arm].must_close if must_close < 0 else min(must_close, squad.arms[arm].must_close)
    if must_close <= me.advanced or not fight.score.standing[1 - me.side]:
        return 0
    return must_close - me.advanced - fight.furthest[1 - me.side]  # type: ignore[no-any-return]


@inlined
def _use_weapons(fight: Fight, book: Book, figure: int) -> None:
    me, squad = fight.figures[figure], squad_of(fight, figure)
    for arm in range(squad.arm_count):
        if me.unready >> arm & 1 or not has_ammo(me, squad.arms, arm):
            continue
        target = aim(fight, book, figure, squad.arms[arm])
        if target == f.NOBODY:
            continue
        attacks = book[roll(fight, book, squad.arms[arm].attacks, figure, f.NOBODY)]
        if fight.plan.order == f.STRIKES:
            me.strikes, me.striking_with = attacks, arm
            return
        while attacks and target != f.NOBODY:
            _strike(fight, book, figure, arm, target)
            attacks -= 1
            target = _next_target(fight, book, figure, arm) if attacks else f.NOBODY
        if not fight.plan.all_weapons or not _can_go_on(fight, figure):
            return


@compiled
def _next_target(fight: Fight, book: Book, figure: int, arm: int) -> int:
    """`NOBODY` if it can make no further attack. One that has been shared out is made, whoever is left."""
    me, squad = fight.figures[figure], squad_of(fight, figure)
    if not has_ammo(me, squad.arms, arm) or not _can_go_on(fight, figure):
        return f.NOBODY
    if fight.plan.all_first and not squad.arms[arm].aims_at_friends:
        return int(fight.queue[fight.queue_next])
    return aim(fight, book, figure, squad.arms[arm])


@compiled
def _strike(fight: Fight, book: Book, figure: int, arm: int, target: int) -> None:
    me, weapon = fight.figures[figure], squad_of(fight, figure).arms[arm]
    me.wait[arm] = max(me.wait[arm], weapon.reload - 1)
    if fight.plan.all_first and not weapon.aims_at_friends:
        target = _take_from_queue(fight, book, figure, arm)
    if target != f.NOBODY:
        exchange(fight, book, figure, arm, target)


@compiled
def _take_from_queue(fight: Fight, book: Book, figure: int, arm: int) -> int:
    """The target that was declared for this attack, or `NOBODY` if the attack is spent for nothing."""
    me, target = fight.figures[figure], fight.queue[fight.queue_next]
    fight.queue_next = (fight.queue_next + 1) % fight.queue_length
    if can_aim(fight, book, figure, squad_of(fight, figure).arms[arm], target, True):
        return int(target)
    count_attack(me, arm, fight.score.squads[me.squad])
    note(fight, f.SPENT, figure, target, arm)
    return f.NOBODY


@compiled
def trade_strikes(fight: Fight, book: Book) -> None:
    """The sides take turns in which each figure makes one attack, until none has any left."""
    more = True
    while more:
        more = False
        for turn in range(2):
            go = fight.turns[turn].go
            for figure in range(fight.plan.go_starts[go], fight.plan.go_starts[go + 1]):
                me = fight.figures[figure]
                if me.strikes:
                    target = _next_target(fight, book, figure, me.striking_with)
                    if target != f.NOBODY:
                        _strike(fight, book, figure, me.striking_with, target)
                    me.strikes = 0 if target == f.NOBODY else me.strikes - 1
                    more |= me.strikes > 0
