"""Attacks: making them, landing them, and what they set off."""

from fairfight.sim import limits
from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.aiming import choose_target, cover_of, is_ready, weigh
from fairfight.sim.table.kernel.hooks import run_after_attack, run_may_aim, run_rolled
from fairfight.sim.table.kernel.log import note, note_attack
from fairfight.sim.table.kernel.nearby import gather, gather_along
from fairfight.sim.table.kernel.objectives import judge
from fairfight.sim.table.kernel.odds import set_range
from fairfight.sim.table.kernel.pieces import change_counters, harm, heal, mark, remove, roll, waste
from fairfight.sim.table.kernel.space import gap, length, touches_disc
from fairfight.sim.table.kernel.state import DECLARED, HAIR, Arm, Own, Piece, Table
from fairfight.sim.tally import ATTACKS

EVERYONE = (1 << v.BYSTANDERS) - 1


@compiled
def attack(table: Table, book: Book, own: Own, piece: Piece) -> None:
    """Use its first weapon, or all, that is ready and has a target. Under `all_first` the attacks are only declared."""
    kind, rules = table.kinds[piece.kind], table.rules
    for number in range(kind.first_arm, kind.first_arm + kind.arm_count):
        arm, made, attacks = table.arms[number], 0, 1
        if not is_ready(piece, arm, piece.turns):
            continue
        while made < attacks and piece.acting and table.ending < 0 and not 0 < arm.ammo <= piece.spent[arm.slot]:
            chosen = choose_target(table, book, own, piece, arm)
            if chosen < 0:
                break
            if made == 0:
                attacks = _roll_attacks(table, book, piece, arm)
            made += 1
            if attacks:
                target = table.pieces[chosen]
                _commit(table, piece, arm, target)
                if not (rules.all_first and _declare(table, piece, arm, target)):
                    exchange(table, book, own, piece, arm, target)
        if made and not rules.all_weapons:
            return


@inlined
def _roll_attacks(table: Table, book: Book, piece: Piece, arm: Arm) -> int:
    return arm.sure_attacks if arm.sure_attacks >= 0 else book[roll(table, book, arm.attacks, piece, piece)]  # type: ignore[no-any-return]


@inlined
def _commit(table: Table, piece: Piece, arm: Arm, target: Piece) -> None:
    piece.busy, piece.ready[arm.slot] = 1, piece.turns + arm.reload
    piece.spent[arm.slot] += 1
    target.crowd += target.crowd_last != piece.number
    target.crowd_last, table.team[piece.team].last_target = piece.number, target.number


@inlined
def _declare(table: Table, piece: Piece, arm: Arm, target: Piece) -> bool:
    if table.declared_count == DECLARED or arm.friends:
        return False
    declared = table.declared[table.declared_count]
    declared[0], declared[1], declared[2] = piece.number, arm.number, target.number
    table.declared_count += 1
    target.declared += 1
    return True


@compiled
def exchange(table: Table, book: Book, own: Own, piece: Piece, arm: Arm, target: Piece) -> None:
    """One attack, through `table.cover`, and its answers."""
    for answers in range(limits.ANSWERS + 1):
        table.fight[v.ANSWERING] = table.blow.answering = min(answers, 1)
        if not strike(table, book, own, piece, arm, target):
            break
        table.fight[v.ANSWERING] = 1
        number = _answering_arm(table, book, own, target, piece) if answers < limits.ANSWERS else v.NOBODY
        if number < 0:
            break
        piece, arm, target = target, table.arms[number], piece
    table.fight[v.ANSWERING] = 0
    if table.shaken and not table.frozen:
        judge(table)


@inlined
def can_aim(table: Table, book: Book, own: Own, piece: Piece, arm: Arm, target: Piece) -> bool:
    """Reach aside. The target's cover is left in `table.cover`."""
    table.cover = cover_of(table, piece, target)
    return weigh(table, book, own, piece, arm, target, gap(table, piece, target), table.cover) >= 0


@compiled
def _answering_arm(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> int:
    """The weapon with which a figure answers, which is spent here; or `NOBODY`."""
    kind = table.kinds[piece.kind]
    for number in range(kind.first_arm, kind.first_arm + kind.arm_count * (target.state == v.IN)):
        arm = table.arms[number]
        row = roll(table, book, arm.answer, piece, piece)
        free, when_lost, needs_reach = book[row], book[row + 1], book[row + 2]
        if arm.friends or target.sheltered or not is_ready(piece, arm, 2**30 if free else piece.turns + 1):
            continue
        if piece.state != v.IN and not (when_lost and piece.facts[0, v.HEALTH_LEFT] == 0):
            continue
        if needs_reach and gap(table, piece, target) > arm.reach + HAIR:
            continue
        if can_aim(table, book, own, piece, arm, target):
            piece.spent[arm.slot] += 1
            if not free:
                piece.ready[arm.slot] = piece.turns + 1 + arm.reload
            return number
    return v.NOBODY


@compiled
def strike(table: Table, book: Book, own: Own, piece: Piece, arm: Arm, target: Piece) -> bool:
    """Roll one attack, through `table.cover`, and land it. Returns whether it is answered."""
    blow = table.blow
    run_may_aim(table, book, own, piece, target)
    set_range(table, gap(table, piece, target))
    if table.cover:
        mark(table, target, table.cover)
    row = roll(table, book, table.pairs[arm.first_pair + target.kind].attack, piece, target)
    blow.row, blow.arm = row, arm.number
    blow.flags, blow.answered = book[row + layout.FLAGS], book[row + layout.ANSWERED]
    blow.deals, blow.suffers = book[row + layout.DEALS], book[row + layout.SUFFERS]
    blow.routs, blow.flees = book[row + layout.ROUTS], book[row + layout.FLEES]
    heals, mends = book[row + layout.HEALS], book[row + layout.MENDS]
    table.attacks += 1
    table.score.squads[piece.squad, ATTACKS] += 1
    if table.recording:
        note_attack(table, book, piece, target)
    if table.cover:
        mark(table, target, 0)
    if table.rules.counts_change:
        change_counters(table, book, target, row + layout.GIVES, False)
        change_counters(table, book, piece, row + layout.GAINS, True)
    run_rolled(table, book, own, piece, target)
    if blow.deals:
        _deal(table, book, own, piece, arm, target)
    elif table.rules.stray and not arm.friends:
        _stray(table, book, piece, target)
    if blow.suffers or heals or mends:
        harm(table, piece, blow.suffers, target.number)
        heal(table, piece, heals)
        heal(table, target, mends)
    if blow.routs and target.state == v.IN:
        remove(table, target, piece.number, True)
    if blow.flees and piece.state == v.IN:
        remove(table, piece, target.number, True)
    answered = blow.answered != 0
    run_after_attack(table, book, own, piece, target)
    return answered  # type: ignore[no-any-return]


@compiled
def _deal(table: Table, book: Book, own: Own, piece: Piece, arm: Arm, target: Piece) -> None:
    """Packets go to the target while it is in, and then to whoever the attacker would aim at next."""
    blow, packets, first = table.blow, 1, target
    table.packets[0] = blow.deals
    if book[blow.row + layout.DEALS_PACKETS] and blow.deals == book[blow.row + layout.DEALS]:
        listed = blow.row + book[blow.row + layout.DEALS_PACKETS]
        packets = min(book[listed], len(table.packets))
        for packet in range(packets):
            table.packets[packet] = book[listed + 1 + packet]
    for packet in range(packets):
        left = table.packets[packet]
        while left:
            if target.state != v.IN:
                chosen = choose_target(table, book, own, piece, arm)
                if chosen < 0:
                    break
                target = table.pieces[chosen]
            left = harm(table, target, left, piece.number)
            if not table.rules.spills:
                break
        waste(table, piece, left)
    if arm.blast:
        blast(
            table, first.x, first.y, arm.blast, blow.deals if arm.splash < 0 else arm.splash, piece.number, first.number
        )


@compiled
def blast(table: Table, x: float, y: float, radius: float, amount: int, by: int, spared: int) -> None:
    """Harm everything round a point but the piece `spared`. `by` and `spared` may be `NOBODY`."""
    for found in range(gather(table, EVERYONE, x, y, radius)):
        caught = table.pieces[table.found[found]]
        if caught.number != spared and (table.rules.friendly_fire or by < 0 or caught.team != table.pieces[by].team):
            harm(table, caught, amount, by)


@compiled
def _stray(table: Table, book: Book, piece: Piece, target: Piece) -> None:
    """A miss may hit a bystander that it passes, which puts the attacker out."""
    rules, x, y = table.rules, piece.x, piece.y
    dx, dy = target.x - x, target.y - y
    far = max(length(dx, dy), HAIR)
    for found in range(gather_along(table, 1 << v.BYSTANDERS, x, y, dx / far, dy / far, far, rules.stray_within)):
        near = table.pieces[table.found[found]]
        is_passed = touches_disc(x - near.x, y - near.y, dx, dy, rules.stray_within + HAIR)
        if is_passed and book[roll(table, book, rules.stray, piece, piece)]:
            note(table, v.STRAY, piece.number, near.number, 0, 0)
            if piece.state == v.IN:
                remove(table, piece, v.NOBODY, rules.stray_is_final != 0)
            return
