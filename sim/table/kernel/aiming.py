"""Choosing a target: who can be attacked, and which of them the figure's tactic likes best."""

from fairfight.sim.kernel.compiling import compiled, inlined
from fairfight.sim.kernel.luck import uniform
from fairfight.sim.kernel.tables import Book
from fairfight.sim.table import vocabulary as v
from fairfight.sim.table.kernel.hooks import run_may_aim
from fairfight.sim.table.kernel.odds import promise, set_range
from fairfight.sim.table.kernel.pieces import look_around, mark, roll
from fairfight.sim.table.kernel.space import gap, gather_box, view
from fairfight.sim.table.kernel.state import FAR, HAIR, THOUSANDTHS, Arm, Own, Piece, Table


@inlined
def is_ready(piece: Piece, arm: Arm, turn: int) -> bool:
    """Whether the weapon is loaded by this turn of the figure's own, and has ammunition."""
    return bool(piece.ready[arm.slot] <= turn and not 0 < arm.ammo <= piece.spent[arm.slot])


@compiled
def face(table: Table, book: Book, own: Own, piece: Piece, arm: Arm, target: Piece, looks: bool) -> float:
    """Set the range, and the target's cover, for this attack. Returns its promise, or -1 if it cannot be made.

    If it `looks`, the target may be left marked as covered: call `uncover` afterwards.
    """
    rules = table.rules
    if looks and rules.sight_blockers | rules.covering | rules.hiding:
        cover = view(table, piece.x, piece.y, target)
        if cover < 0:
            return -1.0
        if cover:
            mark(table, target, cover)
    if not run_may_aim(table, book, own, piece, target):
        return -1.0
    set_range(table, gap(table, piece, target))
    return promise(table, book, arm.first_pair + target.kind, piece.facts[table.frozen], target.facts[0])


@inlined
def uncover(table: Table, target: Piece) -> None:
    if table.rules.covering:
        mark(table, target, 0)


@compiled
def choose_target(table: Table, book: Book, own: Own, piece: Piece, arm: Arm) -> int:
    """The number of the best target, or `NOBODY`. Ties go to the first listed. Its promise is left in `table.promised`."""
    team, chosen, best = table.team[piece.team], v.NOBODY, -FAR
    role = team.role[piece.role]
    layers = (1 << piece.team if arm.friends else team.foes) | (piece.team != v.NEUTRAL) << v.STRUCTURES
    count = gather_box(table, layers, piece.x, piece.y, piece.x, piece.y, arm.reach + piece.size)
    if count and table.rules.head_counts:
        look_around(table, piece)
    for found in range(count):
        target = table.pieces[table.found[found]]
        apart = gap(table, piece, target)
        if apart > arm.reach + HAIR or not _is_open(table, piece, arm, target):
            continue
        liking = uniform(table.luck) if role.random else _liking(table, book, piece, arm, target, apart)
        liking -= 1e3 * target.declared + 1e-8 * target.number
        if liking <= best and not role.damage:
            continue
        if role.damage > 0 and table.feature_count:  # cover only ever lowers the odds, and looking for it is slow
            if liking + role.damage * face(table, book, own, piece, arm, target, False) <= best:
                continue
        promised = face(table, book, own, piece, arm, target, True)
        uncover(table, target)
        score = liking + role.damage * promised
        if score > best and (promised > 0 or (promised == 0 and role.random)):
            if not (arm.blast and role.careful >= 0.5 and _endangers_friends(table, piece, arm, target)):
                chosen, best, table.promised = target.number, score, promised
    return chosen


@inlined
def _is_open(table: Table, piece: Piece, arm: Arm, target: Piece) -> bool:
    if target.sheltered or (target.team == piece.team) != arm.friends or target.number == piece.number:
        return False
    if target.crowd_go != table.go:
        target.crowd_go, target.crowd, target.crowd_last, target.declared = table.go, 0, v.NOBODY, 0
    return not 0 < table.rules.crowd <= target.crowd or target.crowd_last == piece.number


@compiled
def _liking(table: Table, book: Book, piece: Piece, arm: Arm, target: Piece, apart: float) -> float:
    """What the tactic makes of a target, the odds aside."""
    team, left = table.team[piece.team], target.facts[0, v.HEALTH_LEFT]
    role, lost = team.role[piece.role], target.facts[0, v.HEALTH] - left
    if arm.friends:
        return float(lost)
    liking = role.wounded * lost - role.weak * left - role.near * round(apart * 1e4) / 1e4
    liking += role.carrier * (target.carries >= 0) + role.focus * (target.number == team.last_target)
    if target.structure and role.figures_first >= 0.5:
        kind = table.kinds[target.kind]
        liking -= 1e6 * (1 if kind.base or (kind.prize and role.prize > 0) else 2)
    rule = table.pairs[arm.first_pair + target.kind].liking[piece.role]
    if rule:
        set_range(table, apart)
        liking += book[roll(table, book, rule, piece, target)] / THOUSANDTHS
    return liking  # type: ignore[no-any-return]


@compiled
def _endangers_friends(table: Table, piece: Piece, arm: Arm, target: Piece) -> bool:
    team = table.team[piece.team]
    for number in range(team.first_piece, team.end_piece if table.rules.friendly_fire else 0):
        friend = table.pieces[number]
        if friend.state == v.IN and gap(table, target, friend) + target.size <= arm.blast + HAIR:
            return True
    return False
