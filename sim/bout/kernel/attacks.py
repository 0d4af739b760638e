"""One attack, its effects and its answers."""

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits, tally
from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.aiming import aim, can_aim
from fairfight.sim.bout.kernel.fight import Fight, Figure
from fairfight.sim.bout.kernel.figures import change_counter, has_ammo, heal, is_in, note, remove, roll, squad_of, wound
from fairfight.sim.engine.outcomes import Book, draw_row
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import compiled, inlined

FREE, WHEN_LOST, NEEDS_REACH = range(3)
FOR_TARGET, FOR_ATTACKER = range(2)


@inlined
def exchange(fight: Fight, book: Book, figure: int, arm: int, target: int) -> None:
    """An attack, and every answer that it draws."""
    if _attack(fight, book, figure, arm, target, 0):
        _trade_answers(fight, book, figure, target)


@compiled
def _trade_answers(fight: Fight, book: Book, figure: int, target: int) -> None:
    fight.seen[0, f.ANSWERING] = fight.seen[1, f.ANSWERING] = 1
    for _ in range(limits.ANSWERS):
        figure, target = target, figure
        arm = _answering_weapon(fight, book, figure, target)
        if arm == f.NOBODY or not _attack(fight, book, figure, arm, target, 1):
            break
    fight.seen[0, f.ANSWERING] = fight.seen[1, f.ANSWERING] = 0


@inlined
def _answering_weapon(fight: Fight, book: Book, figure: int, attacker: int) -> int:
    me, squad = fight.figures[figure], squad_of(fight, figure)
    has_fled = not is_in(fight, figure) and me.facts[f.NOW, f.HEALTH_LEFT] > 0
    for arm in range(0 if has_fled else squad.arm_count):
        if squad.arms[arm].aims_at_friends or not has_ammo(me, squad.arms, arm):
            continue
        row = roll(fight, book, squad.arms[arm].answer, figure, f.NOBODY)
        free, when_lost, needs_reach = book[row + FREE], book[row + WHEN_LOST], book[row + NEEDS_REACH] != 0
        may_answer = (free or not me.wait[arm]) and (when_lost or is_in(fight, figure))
        if may_answer and can_aim(fight, book, figure, squad.arms[arm], attacker, needs_reach):
            me.wait[arm] = me.wait[arm] if free else squad.arms[arm].reload
            return arm
    return f.NOBODY


@compiled
def _attack(fight: Fight, book: Book, figure: int, arm: int, target: int, answering: int) -> bool:
    """Returns whether it is answered. Most attacks can only wound, and need none of the steps of `_attack_in_full`."""
    me, weapon = fight.figures[figure], squad_of(fight, figure).arms[arm]
    totals, cell = fight.score.squads[me.squad], weapon.cells[fight.figures[target].squad, answering]
    count_attack(me, arm, totals)
    if not cell or fight.recording:
        return _attack_in_full(fight, book, figure, arm, target)
    row = draw_row(book, cell, fight.luck)
    if book[row + layout.DEALS]:
        deal_once(fight, target, book[row + layout.DEALS], totals)
    return bool(book[row + layout.ANSWERED])


@inlined
def count_attack(me: Figure, arm: int, totals: NDArray[np.int64]) -> None:
    """`totals` are its squad's, here and below."""
    me.spent[arm] += 1
    totals[tally.ATTACKS] += 1


@inlined
def deal_once(fight: Fight, target: int, damage: int, totals: NDArray[np.int64]) -> None:
    """One packet that does not spill."""
    lost = wound(fight, target, damage)
    totals[tally.DEALT] += lost
    totals[tally.WASTED] += damage - lost


@compiled
def _attack_in_full(fight: Fight, book: Book, figure: int, arm: int, target: int) -> bool:
    _take_row(fight, book, squad_of(fight, figure).arms[arm].attack[fight.figures[target].squad], figure, target)
    note(fight, f.ATTACK, figure, target, arm)
    _apply(fight, book, figure, arm, target)
    return bool(fight.row[layout.ANSWERED])


@compiled
def upkeep(fight: Fight, book: Book, figure: int, rule: int, at_round_end: bool) -> None:
    """A figure's own steps, at the start of its turn or the end of a round."""
    _take_row(fight, book, rule, figure, f.NOBODY)
    note(fight, f.UPKEEP, figure, figure, int(at_round_end))
    _apply(fight, book, figure, f.NOBODY, figure)


@compiled
def _take_row(fight: Fight, book: Book, rule: int, figure: int, target: int) -> None:
    """Roll, and copy the outcome: aiming its later packets may settle other rules."""
    row = roll(fight, book, rule, figure, target)
    for column in range(layout.GIVES + 2 * fight.plan.counter_count):
        fight.row[column] = book[row + column]
    for whom in range(2):
        total, packets = book[row + layout.DEALS + 2 * whom], book[row + layout.DEALS_PACKETS + 2 * whom]
        fight.blows[whom, 0], fight.blows[whom, 1] = total > 0, total
        for item in range(book[row + packets] + 1 if packets else 0):
            fight.blows[whom, item] = book[row + packets + item]


@compiled
def _apply(fight: Fight, book: Book, figure: int, arm: int, target: int) -> None:
    row = fight.row
    for counter in range(fight.plan.counter_count):
        if row[layout.GIVES + 2 * counter]:
            change_counter(fight, target, counter, row[layout.GIVES + 2 * counter], False)
        if row[layout.GAINS + 2 * counter]:
            change_counter(fight, figure, counter, row[layout.GAINS + 2 * counter], True)
    if row[layout.DEALS]:
        _deal(fight, book, figure, arm, target)
    if row[layout.SUFFERS]:
        _suffer(fight, figure, arm != f.NOBODY)
    if row[layout.HEALS]:
        heal(fight, figure, row[layout.HEALS])
    if row[layout.MENDS]:
        heal(fight, target, row[layout.MENDS])
    if row[layout.ROUTS] and is_in(fight, target):
        remove(fight, target, True)
    if row[layout.FLEES] and is_in(fight, figure):
        remove(fight, figure, True)


@inlined
def _deal(fight: Fight, book: Book, figure: int, arm: int, target: int) -> None:
    """Packets go to the target while it is in, and then to whoever the attacker would aim at next."""
    totals = fight.score.squads[fight.figures[figure].squad]
    for packet in range(1, fight.blows[FOR_TARGET, 0] + 1):
        damage = fight.blows[FOR_TARGET, packet]
        while damage:
            if target != f.NOBODY and not is_in(fight, target):
                target = aim(fight, book, figure, squad_of(fight, figure).arms[arm])
            if target == f.NOBODY:
                break
            lost = wound(fight, target, damage)
            totals[tally.DEALT] += lost
            damage -= lost
            if not fight.plan.spills:
                break
        totals[tally.WASTED] += damage


@inlined
def _suffer(fight: Fight, figure: int, passes_on: bool) -> None:
    """The attacker first, and then its side in the order listed."""
    side, spills = fight.figures[figure].side, passes_on and fight.plan.spills
    victim, listed, end = figure, fight.front[side], fight.plan.figure_starts[side + 1]
    for packet in range(1, fight.blows[FOR_ATTACKER, 0] + 1):
        damage = fight.blows[FOR_ATTACKER, packet]
        while damage:
            while not is_in(fight, victim) and listed < end and (spills or (passes_on and packet > 1)):
                victim, listed = listed, listed + 1
            if not is_in(fight, victim):
                break
            damage -= wound(fight, victim, damage)
            if not spills:
                break
