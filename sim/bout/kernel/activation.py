"""A go, and each figure's activation in it."""

from fairfight.sim import tally
from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.aiming import aim, can_aim, queue_targets
from fairfight.sim.bout.kernel.attacks import exchange, upkeep
from fairfight.sim.bout.kernel.fight import Fight
from fairfight.sim.bout.kernel.figures import can_act, has_ammo, is_over, nearest_enemy_advance, note, roll, squad_of
from fairfight.sim.kernel import layout
from fairfight.sim.kernel.compiling import compiled, inlined
from fairfight.sim.kernel.tables import Book


@compiled
def play_go(fight: Fight, book: Book, go: int) -> None:
    """Under `STRIKES` this only readies the figures: `trade_strikes` makes their attacks."""
    acting, queued = _choose_who_acts(fight, go), not fight.plan.all_first
    if acting:
        note(fight, f.GO, fight.acting[0], fight.acting[0], go)
    for turn in range(acting):
        queued = queued or queue_targets(fight, book, fight.acting[turn])
    for turn in range(acting):
        figure = int(fight.acting[turn])
        if can_act(fight, figure) and not is_over(fight) and _get_ready(fight, book, figure):
            _use_weapons(fight, book, figure)


@inlined
def _choose_who_acts(fight: Fight, go: int) -> int:
    """Fill `fight.acting`, and return how many there are."""
    plan = fight.plan
    first, size = plan.go_starts[go], plan.go_starts[go + 1] - plan.go_starts[go]
    side = fight.figures[first].side
    limited = plan.activations > 0 and fight.seen[side, f.ROUND] > 0
    start, acting = fight.waited_longest[side] if limited else 0, 0
    for step in range(size):
        place = start + step - (size if start + step >= size else 0)
        if can_act(fight, first + place) and (plan.rolls == f.EACH_FIGURE or _leads(fight, first + place)):
            fight.acting[acting] = first + place
            acting += 1
            if limited:
                fight.waited_longest[side] = place + 1 if place + 1 < size else 0
                if acting == plan.activations:
                    break
    return acting


@inlined
def _leads(fight: Fight, figure: int) -> bool:
    """Whether it is the first still in of those who roll as one."""
    squad = squad_of(fight, figure)
    ahead = figure - 1
    first = squad.first if fight.plan.rolls == f.EACH_SQUAD else fight.plan.figure_starts[squad.side]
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
        skips = fight.row[layout.SKIPS] != 0
    me.unready = 0
    for arm in range(squad.arm_count):
        if me.wait[arm] or (opening and not squad.arms[arm].opening):
            me.unready |= 1 << arm
            me.wait[arm] -= not opening
    if skips or not can_act(fight, figure) or is_over(fight):
        return False
    gap = gap_to_close(fight, figure) if squad.move and not opening else 0
    if gap > 0:
        step = min(gap, book[roll(fight, book, squad.move, figure, f.NOBODY)])
        me.advanced += step
        me.seen_advanced += 0 if fight.together else step
        note(fight, f.MOVE, figure, figure, step)
        return step == 0 or fight.plan.move_and_attack != 0
    return True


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
    return must_close - me.advanced - nearest_enemy_advance(fight, me.side)  # type: ignore[no-any-return]


@inlined
def _use_weapons(fight: Fight, book: Book, figure: int) -> None:
    me, squad = fight.figures[figure], squad_of(fight, figure)
    for arm in range(squad.arm_count):
        if me.unready >> arm & 1 or not has_ammo(me, squad.arms, arm) or not can_act(fight, figure) or is_over(fight):
            continue
        target = aim(fight, book, figure, arm, False)
        if target == f.NOBODY:
            continue
        attacks = book[roll(fight, book, squad.arms[arm].attacks, figure, f.NOBODY)]
        if fight.plan.order == f.STRIKES:
            me.strikes, me.striking_with = attacks, arm
            return
        for _ in range(attacks):
            if not _strike(fight, book, figure, arm, target):
                break
            target = f.NOBODY
        if not fight.plan.all_weapons:
            return


@compiled
def _strike(fight: Fight, book: Book, figure: int, arm: int, target: int) -> bool:
    """One attack, aimed here unless a target is given. Returns whether it could be made."""
    me, squad = fight.figures[figure], squad_of(fight, figure)
    if not has_ammo(me, squad.arms, arm) or not can_act(fight, figure) or is_over(fight):
        return False
    shared_out = fight.plan.all_first and not squad.arms[arm].aims_at_friends
    if shared_out:
        target = int(fight.queue[fight.queue_next])
        fight.queue_next = (fight.queue_next + 1) % fight.queue_length
    elif target == f.NOBODY:
        target = aim(fight, book, figure, arm, False)
        if target == f.NOBODY:
            return False
    me.wait[arm] = max(me.wait[arm], squad.arms[arm].reload - 1)
    if shared_out and not can_aim(fight, book, figure, arm, target, True):
        me.spent[arm] += 1
        fight.score.squads[me.squad, tally.ATTACKS] += 1
        note(fight, f.SPENT, figure, target, arm)
    else:
        exchange(fight, book, figure, arm, target)
    return True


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
                    made = _strike(fight, book, int(figure), me.striking_with, f.NOBODY)
                    me.strikes = me.strikes - 1 if made else 0
                    more |= me.strikes > 0
