"""One attack, which is in `state.blow`: rolling it, landing it, and the answer that it draws."""

from fairfight.sim import limits
from fairfight.sim.engine import events
from fairfight.sim.engine.chance import draw_row
from fairfight.sim.engine.counters import change_counters
from fairfight.sim.engine.facts import mark
from fairfight.sim.engine.fight import Fight, health_left, pair_of, pieces_of, weapons_of
from fairfight.sim.engine.formulas import note_roll, roll, roll_alone
from fairfight.sim.engine.pieces import harm, heal, remove
from fairfight.sim.engine.preference import preferred
from fairfight.sim.engine.space.nearby import gather
from fairfight.sim.engine.space.shapes import view
from fairfight.sim.engine.state import ABSENT, IN, LANDED, NEXT_TARGET_PICKED, PICK_NEXT_TARGET, STRIKING, Piece
from fairfight.sim.engine.targets import can_aim, has_ammo
from fairfight.sim.engine.winning import judge_if_shaken
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import draws_below
from fairfight.sim.native.records import Array, Int32
from fairfight.sim.rules import vocabulary as v

EVERYONE = (1 << v.MARKERS) - 1
FOR_TARGET, FOR_ATTACKER = range(2)


@inlined
def strike(fight: Fight, is_followed: bool) -> int:
    """Roll it. Most attacks miss or only wound, and need none of the steps of `land`."""
    blow = fight.state.blow
    piece, weapon, target = fight.pieces[blow.piece], fight.rules.weapons[blow.weapon], fight.pieces[blow.target]
    events.count_attacks(fight, piece, 1)
    is_unwatched = not (is_followed or events.is_logging(fight))
    if is_unwatched and draws_below(fight.state.luck, weapon.misses_below):
        return _end(fight, False)
    pair, cover = pair_of(fight, weapon, target), view(fight, piece.x, piece.y, target)
    if cover > 0:
        mark(fight, target, cover)
    if pair.cell and is_unwatched:
        row = fight.rules.formulas[draw_row(fight.rules.formulas, pair.cell, fight.state.luck) :]
    else:
        row = roll(fight, pair.attack, piece, target)
    note_roll(fight, events.ATTACK, piece, target, blow.weapon, row)
    if cover > 0:
        mark(fight, target, 0)
    if not pair.only_wounds or (fight.rules.spills and row[layout.DEALS] > health_left(target)):
        return land(fight, piece, target, row)
    if row[layout.DEALS]:
        events.count_waste(fight, piece, harm(fight, target, row[layout.DEALS], piece.number))
    return _end(fight, row[layout.ANSWERED] != 0)


@inlined
def land(fight: Fight, piece: Piece, target: Piece, row: Array[int]) -> int:
    """In this order: counters, `deals`, `suffers`, `heals`, `mends`, `routs`, `flees`."""
    blow = fight.state.blow
    blow.deals, blow.suffers = row[layout.DEALS], row[layout.SUFFERS]
    blow.heals, blow.mends = row[layout.HEALS], row[layout.MENDS]
    blow.routs, blow.flees, blow.answered = row[layout.ROUTS] != 0, row[layout.FLEES] != 0, row[layout.ANSWERED] != 0
    _keep_packets(fight.packets[FOR_TARGET], blow.deals, row, row[layout.DEALS_PACKETS])
    _keep_packets(fight.packets[FOR_ATTACKER], blow.suffers, row, row[layout.SUFFERS_PACKETS])
    pair = pair_of(fight, fight.rules.weapons[blow.weapon], target)
    change_counters(fight, piece, target, row, pair.end_counter, False)
    if blow.deals:
        blow.packet = blow.left = 0
        return _deal(fight, target.number)
    return _land_the_rest(fight, piece, target)


@inlined
def _is_ability(fight: Fight) -> bool:
    return fight.rules.has_special and fight.rules.weapons[fight.state.blow.weapon].is_ability


@inlined
def _keep_packets(packets: Array[Int32], total: int, row: Array[int], listed: int) -> None:
    packets[0], packets[1] = 1, total
    for item in range(min(row[listed] + 1, len(packets)) if listed else 0):
        packets[item] = min(row[listed + item], len(packets) - 1) if item == 0 else row[listed + item]


@inlined
def deal_on(fight: Fight) -> int:
    """To the target that has been picked in place of one that is out."""
    return _deal(fight, fight.choice.piece)


@compiled
def _deal(fight: Fight, victim: int) -> int:
    """Packets go to the victim while it is in, and then to whoever the attacker aims at next."""
    blow, packets = fight.state.blow, fight.packets[FOR_TARGET]
    piece, weapon, target = fight.pieces[blow.piece], fight.rules.weapons[blow.weapon], fight.pieces[blow.target]
    while blow.left or blow.packet < packets[0]:
        if not blow.left:
            blow.packet += 1
            blow.left = packets[blow.packet]
        elif victim == v.NOBODY or fight.pieces[victim].state == IN:
            left = blow.left if victim == v.NOBODY else harm(fight, fight.pieces[victim], blow.left, piece.number)
            blow.left = left if fight.rules.spills and victim != v.NOBODY else 0
            events.count_waste(fight, piece, (left - blow.left) * (not weapon.is_ability or target.team != piece.team))
        elif weapon.keeps_to_target:
            victim = v.NOBODY
        elif fight.rules.space == v.LINE and fight.rules.line.aims[piece.team].is_a_rule:
            fight.choice.piece = preferred(fight, piece, weapon, fight.state.luck)
            return NEXT_TARGET_PICKED
        else:
            return PICK_NEXT_TARGET
    if weapon.blast:
        splash = blow.deals if weapon.splash < 0 else weapon.splash
        blast(fight, target.x, target.y, weapon.blast, splash, piece.number, target.number)
    return _land_the_rest(fight, piece, target)


@inlined
def _land_the_rest(fight: Fight, piece: Piece, target: Piece) -> int:
    blow = fight.state.blow
    if blow.suffers | blow.heals | blow.mends | blow.routs | blow.flees:
        _land_side_effects(fight, piece, target)
    return LANDED if fight.rules.has_special else _end(fight, blow.answered)


@compiled
def _land_side_effects(fight: Fight, piece: Piece, target: Piece) -> None:
    blow = fight.state.blow
    if fight.rules.space == v.LINE and not fight.rules.weapons[blow.weapon].keeps_to_target:
        _suffer_as_a_side(fight, piece)
    else:
        harm(fight, piece, blow.suffers, v.NOBODY if _is_ability(fight) else target.number)
    heal(fight, piece, blow.heals)
    heal(fight, target, blow.mends)
    if blow.routs and target.state == IN:
        remove(fight, target, piece.number, True)
    if blow.flees and piece.state == IN:
        remove(fight, piece, target.number, True)


@inlined
def _suffer_as_a_side(fight: Fight, piece: Piece) -> None:
    """The attacker first, and then its side in the order listed."""
    packets, side, victim, listed = fight.packets[FOR_ATTACKER], pieces_of(fight, piece.team), piece, 0
    for packet in range(1, packets[0] + 1):
        damage = packets[packet]
        while damage:
            while victim.state != IN and listed < len(side) and (fight.rules.spills or packet > 1):
                victim, listed = side[listed], listed + 1
            damage = harm(fight, victim, damage, v.NOBODY) * fight.rules.spills


@inlined
def _end(fight: Fight, is_answered: bool) -> int:
    state = fight.state
    if is_answered and answer(fight):
        return STRIKING
    state.answering = state.blow.answers = 0
    judge_if_shaken(fight)
    return state.after_attack


@compiled
def answer(fight: Fight) -> bool:
    """The target attacks back, if it can, with its first weapon that can. Unless free, that is its next turn's shot."""
    blow, fight.state.answering = fight.state.blow, 1
    piece, attacker = fight.pieces[blow.target], fight.pieces[blow.piece]
    if blow.answers == limits.ANSWERS or piece.state == ABSENT:
        return False
    for weapon in weapons_of(fight, piece):
        if weapon.at_friends or not has_ammo(fight, piece, weapon):
            continue
        tests, load = roll_alone(fight, weapon.answer, piece, fight.state.luck), fight.loads[piece.number][weapon.slot]
        is_free, is_able = tests[v.FREE] != 0, piece.state == IN or (tests[v.WHEN_LOST] != 0 and not health_left(piece))
        if (
            is_able
            and (is_free or not load.wait)
            and can_aim(fight, piece, weapon, attacker, tests[v.NEEDS_REACH] != 0)
        ):
            load.spent, load.wait = load.spent + 1, load.wait if is_free else weapon.reload
            blow.piece, blow.weapon, blow.target, blow.answers = (
                piece.number,
                weapon.number,
                attacker.number,
                blow.answers + 1,
            )
            return True
    return False


@compiled
def blast(fight: Fight, x: float, y: float, radius: float, amount: int, by: int, spared: int) -> None:
    """Harm everything round a point but the piece `spared`. `by` and `spared` may be `NOBODY`."""
    for number in gather(fight, EVERYONE, x, y, radius):
        caught = fight.pieces[number]
        if number != spared and (fight.rules.friendly_fire or by < 0 or caught.team != fight.pieces[by].team):
            harm(fight, caught, amount, by)
