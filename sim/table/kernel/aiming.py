"""Choosing a target: who can be attacked, and which of them the figure's tactic likes best."""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.hooks import run_may_aim
from fairfight.sim.table.kernel.nearby import gather_roughly
from fairfight.sim.table.kernel.odds import promise, set_range
from fairfight.sim.table.kernel.pieces import look_around, mark, roll
from fairfight.sim.table.kernel.shapes import view
from fairfight.sim.table.kernel.space import gap
from fairfight.sim.table.kernel.state import FAR, HAIR, THOUSANDTHS, Arm, Candidate, Own, Piece, Table


@inlined
def is_ready(piece: Piece, arm: Arm, turn: int) -> bool:
    """Whether the weapon is loaded by this turn of the figure's own, and has ammunition."""
    return bool(piece.ready[arm.slot] <= turn and not 0 < arm.ammo <= piece.spent[arm.slot])


@inlined
def cover_of(table: Table, piece: Piece, target: Piece) -> int:
    """The terrains that cover the target, or -1 if it cannot be seen."""
    return view(table, piece.x, piece.y, target)


@compiled
def weigh(table: Table, book: Book, own: Own, piece: Piece, arm: Arm, target: Piece, apart: float, cover: int) -> float:
    """What an attack promises through this cover, or -1 if it cannot be made."""
    if cover < 0:
        return -1.0
    if cover:
        mark(table, target, cover)
    promised = _weigh_as_it_is(table, book, own, piece, arm, target, apart)
    if cover:
        mark(table, target, 0)
    return promised


@inlined
def _weigh_as_it_is(table: Table, book: Book, own: Own, piece: Piece, arm: Arm, target: Piece, apart: float) -> float:
    if not run_may_aim(table, book, own, piece, target):
        return -1.0
    set_range(table, apart)
    return promise(table, book, arm.first_pair + target.kind, piece.facts[table.frozen], target.facts[0])


@compiled
def choose_target(table: Table, book: Book, own: Own, piece: Piece, arm: Arm) -> int:
    """The number of the best target, or `NOBODY`. Ties go to the first listed.

    Looking is slow, and cover only ever lowers the odds. So all are scored as if in the open, and then only the best is
    looked at, until one that has been looked at stays best. Its promise and its cover are left in `table`.
    """
    role, count = table.team[piece.team].role[piece.role], _shortlist(table, book, own, piece, arm)
    while count:
        entry = table.shortlist[_best_listed(table, count)]
        target = table.pieces[entry.piece]
        if entry.score == -FAR:
            break
        if entry.looked or _look_at(table, book, own, piece, arm, entry):
            if role.thrift and _is_wasteful(table, book, piece, arm, target, entry.promised / role.thrift):
                break
            table.promised, table.cover = entry.promised, entry.cover
            return target.number  # type: ignore[no-any-return]
    return v.NOBODY


@inlined
def _look_at(table: Table, book: Book, own: Own, piece: Piece, arm: Arm, entry: Candidate) -> bool:
    """Put a candidate's score right. Returns whether it is as good as it seemed."""
    role, target, seemed = table.team[piece.team].role[piece.role], table.pieces[entry.piece], entry.score
    entry.looked, entry.cover = 1, cover_of(table, piece, target)
    if entry.cover or not role.damage:
        promised = weigh(table, book, own, piece, arm, target, entry.apart, entry.cover)
        entry.score, entry.promised = entry.score + role.damage * (promised - entry.promised), promised
    is_futile = entry.promised < 0 or (entry.promised == 0 and not role.random)
    if is_futile or (arm.blast and role.careful >= 0.5 and _endangers_friends(table, piece, arm, target)):
        entry.score = -FAR
    return bool(entry.score >= seemed)


@inlined
def _best_listed(table: Table, count: int) -> int:
    best, top = 0, table.shortlist[0].score
    for listed in range(1, count):
        score = table.shortlist[listed].score
        best, top = listed if score > top else best, max(top, score)
    return best


@inlined
def _shortlist(table: Table, book: Book, own: Own, piece: Piece, arm: Arm) -> int:
    """List and score those within reach, and return how many there are."""
    team, count = table.team[piece.team], 0
    role, within = team.role[piece.role], arm.aims_within[piece.role]
    layers = (1 << piece.team if arm.friends else team.foes) | (piece.team != v.NEUTRAL) << v.STRUCTURES
    nearby = gather_roughly(table, layers & table.rules.layers, piece.x, piece.y, within + piece.size)
    if nearby and table.rules.head_counts:
        look_around(table, piece)
    for found in range(nearby):
        target = table.pieces[table.found[found]]
        apart = gap(table, piece, target)
        if apart <= within + HAIR and _is_open(table, piece, arm, target):
            entry = table.shortlist[count]
            entry.piece, entry.looked, entry.apart = target.number, 0, apart
            entry.promised = _weigh_as_it_is(table, book, own, piece, arm, target, apart) if role.damage else 0.0
            liking = uniform(table.luck) if role.random else _liking(table, book, piece, arm, target, apart)
            entry.score = liking + role.damage * entry.promised - 1e3 * target.declared - 1e-8 * target.number
            count += entry.promised >= 0
    return count


@inlined
def _is_open(table: Table, piece: Piece, arm: Arm, target: Piece) -> bool:
    if target.sheltered or (target.team == piece.team) != arm.friends or target.number == piece.number:
        return False
    if target.crowd_go != table.go:
        target.crowd_go, target.crowd, target.crowd_last, target.declared = table.go, 0, v.NOBODY, 0
    return not 0 < table.rules.crowd <= target.crowd or target.crowd_last == piece.number


@inlined
def _liking(table: Table, book: Book, piece: Piece, arm: Arm, target: Piece, apart: float) -> float:
    """What the tactic makes of a target, the odds aside."""
    team, left = table.team[piece.team], target.facts[0, v.HEALTH_LEFT]
    role, lost = team.role[piece.role], target.facts[0, v.HEALTH] - left
    if arm.friends:
        return float(lost)
    liking = role.wounded * lost - role.weak * left - (role.near * int(apart * 1e4 + 0.5) * 1e-4 if role.near else 0.0)
    liking += role.carrier * (target.carries >= 0) + role.focus * (target.number == team.last_target)
    if target.structure and role.figures_first >= 0.5:
        kind = table.kinds[target.kind]
        liking -= 1e6 * (1 if kind.base or (kind.prize and role.prize > 0) else 2)
    rule = table.pairs[arm.first_pair + target.kind].liking[piece.role]
    if rule:
        set_range(table, apart)
        liking += book[roll(table, book, rule, piece, target)] / THOUSANDTHS
    return liking  # type: ignore[no-any-return]


@inlined
def _is_wasteful(table: Table, book: Book, piece: Piece, arm: Arm, target: Piece, enough: float) -> bool:
    """Whether a weapon that reloads or can run out would promise more than `enough` at range 1."""
    if arm.reload == 1 and not arm.ammo:
        return False
    set_range(table, 1.0)
    return bool(promise(table, book, arm.first_pair + target.kind, piece.facts[table.frozen], target.facts[0]) > enough)


@compiled
def _endangers_friends(table: Table, piece: Piece, arm: Arm, target: Piece) -> bool:
    team = table.team[piece.team]
    for number in range(team.first_piece, team.end_piece if table.rules.friendly_fire else 0):
        friend = table.pieces[number]
        if friend.state == v.IN and gap(table, target, friend) + target.size <= arm.blast + HAIR:
            return True
    return False
