"""What a player can work out before rolling: what an attack promises, and the best range to fight at."""

import math

from fairfight.sim.engine.outcomes import Book, Facts, is_table, mean_output
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.state import FAR, HAIR, Piece, Table

SLIM = 1e-6
"""The least that an attack promises if it is rolled die by die, since its odds are not known to be nil."""


@inlined
def promise(table: Table, book: Book, pair: int, own: Facts, theirs: Facts) -> float:
    """The harm that an attack can be expected to do at the fight's range, or -1 if it cannot be aimed."""
    rules, apart = table.pairs[pair], table.fight[v.RANGE]
    if not rules.attack or apart > rules.never_past:
        return -1.0
    if apart > rules.sure_to and not _mean(table, book, rules.when, own, theirs):
        return -1.0
    worth: float = _mean(table, book, rules.worth, own, theirs) * rules.worth_scale
    return worth if is_table(book, rules.worth) else max(worth, SLIM)


@inlined
def _mean(table: Table, book: Book, rule: int, own: Facts, theirs: Facts) -> float:
    return mean_output(book, rule, own, theirs, table.fight, table.luck)


@inlined
def set_range(table: Table, distance: float) -> None:
    table.fight[v.RANGE] = max(0, math.ceil(distance - HAIR))


@compiled
def _usual_promise(table: Table, book: Book, piece: Piece, target: Piece, distance: float) -> float:
    """For a turn's attacks with its best weapon, between usual figures of these kinds in the first round."""
    kind, best = table.kinds[piece.kind], 0.0
    own, theirs = kind.usual, table.kinds[target.kind].usual
    for fact in range(v.FIGHT_FACTS):
        table.spare_fight[fact], table.fight[fact] = table.fight[fact], fact == v.ROUND
    set_range(table, distance)
    for number in range(kind.first_arm, kind.first_arm + kind.arm_count):
        arm = table.arms[number]
        if distance <= arm.reach + HAIR and not arm.friends:
            worth = promise(table, book, arm.first_pair + target.kind, own, theirs)
            best = max(best, worth * _mean(table, book, arm.attacks, own, theirs) / arm.reload)
    for fact in range(v.FIGHT_FACTS):
        table.fight[fact] = table.spare_fight[fact]
    return best


@compiled
def wanted_range(table: Table, book: Book, piece: Piece, target: Piece) -> float:
    """The longest range at which its attacks promise most, less `stand_off` times the target's."""
    kind = table.kinds[piece.kind]
    pair = table.pairs[table.arms[kind.first_arm].first_pair + target.kind]
    if not pair.wanted[piece.role]:
        caution, best = table.team[piece.team].role[piece.role].stand_off, -FAR
        pair.wanted[piece.role], pair.edge = max(min(kind.reach, 1.0), HAIR), 0.0
        mine_at_best = theirs_at_best = 0.0
        for whole in range(max(1, math.ceil(kind.reach)), 0, -1):
            distance = max(min(float(whole), kind.reach), HAIR)
            mine = _usual_promise(table, book, piece, target, distance)
            theirs = _usual_promise(table, book, target, piece, distance)
            mine_at_best, theirs_at_best = max(mine_at_best, mine), max(theirs_at_best, theirs)
            if mine > 0 and mine - caution * theirs > best + 1e-5:
                best, pair.wanted[piece.role] = mine - caution * theirs, distance
        pair.edge = mine_at_best - theirs_at_best
    return pair.wanted[piece.role]  # type: ignore[no-any-return]


@compiled
def edge_over(table: Table, book: Book, piece: Piece, target: Piece) -> float:
    """How much more its attacks promise against the target than the target's against it."""
    kind = table.kinds[piece.kind]
    if not kind.arm_count:
        return 0.0
    wanted_range(table, book, piece, target)
    return table.pairs[table.arms[kind.first_arm].first_pair + target.kind].edge  # type: ignore[no-any-return]
