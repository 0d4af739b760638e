"""Pilots, pace, towing, crouching, wire and mines: the only rules of Army Men that its game file cannot state."""

import numpy as np

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.records import real, record, whole
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel import hooks
from fairfight.sim.table.kernel.attacks import EVERYONE, blast
from fairfight.sim.table.kernel.goes import move_of
from fairfight.sim.table.kernel.log import note
from fairfight.sim.table.kernel.nearby import gather
from fairfight.sim.table.kernel.pieces import arrive, harm, muster, set_fact, withdraw
from fairfight.sim.table.kernel.shapes import crossed, ground_at, is_there, set_there, shapes_along, touches
from fairfight.sim.table.kernel.space import gap, length
from fairfight.sim.table.kernel.state import FAR, HAIR, Own, Piece, Table

DISABLED, BOARDS, MINE_GOES_OFF, MINE_LIFTED, WIRE_CRUSHED, NEW_STANCE = range(v.OWN_NOTES, v.OWN_NOTES + 6)
AS_MOULDED, UPRIGHT, DOWN = range(3)
"""The counter `stance`."""
BESIDE = 0.5
"""How far from his vehicle a pilot appears."""

SPECIAL = record(
    **whole("has_pilot disabled_at tows crushes_wire trips_mines mine_damage mends"),
    **real("board_within keeps_pace towed_within lifts_mines mine_blast"),
)
OWN = hooks.own_state(
    "armymen",
    **whole("stance wire mine"),  # where a piece's facts have that counter, and the bits of those terrains
    kinds=(SPECIAL, v.SQUADS),
    pilots=(np.int64, v.NEUTRAL + 1),  # each team's squad of them, or `NOBODY`
    vehicle_count=np.int64,
    vehicles=(np.int64, v.PIECES),
    partner=(np.int64, v.PIECES),  # a vehicle's pilot and a pilot's vehicle, once he has been out
)


@hooks.game_starts.of(OWN)
def climb_aboard(table: Table, book: Book, own: Own) -> None:
    for number in range(table.piece_count):
        own.partner[number] = v.NOBODY
    _check_vehicles(table, book, own)


@hooks.before_move.of(OWN)
def set_pace(table: Table, book: Book, own: Own, piece: Piece) -> float:
    special = own.kinds[piece.kind]
    if special.keeps_pace:
        return _pace_of_company(table, book, own, piece)
    if special.towed_within and not _is_towed(table, own, piece):
        return 0.0
    if own.partner[piece.number] >= 0 and not special.has_pilot:
        _wait_for_repairs(table, own, piece)
    return -1.0


@hooks.after_move.of(OWN)
def cross_ground(table: Table, book: Book, own: Own, piece: Piece) -> None:
    special, stance = own.kinds[piece.kind], UPRIGHT if piece.moved else DOWN
    if piece.facts[0, own.stance] != AS_MOULDED and piece.facts[0, own.stance] != stance:
        set_fact(piece, own.stance, stance)
        note(table, NEW_STANCE, piece.number, v.NOBODY, stance, 0)
    if piece.moved:
        defences = own.wire * special.crushes_wire | own.mine * special.trips_mines
        if (defences and _cross_defences(table, own, piece, defences)) or own.partner[piece.number] >= 0:
            _check_vehicles(table, book, own)


@hooks.may_attack.of(OWN)
def lift_mine_or_fire(table: Table, book: Book, own: Own, piece: Piece) -> bool:
    within = own.kinds[piece.kind].lifts_mines
    for number in range(table.feature_count if within else 0):
        mine = table.features[number]
        if _is_enemy_mine(table, own, number, piece) and length(mine.x - piece.x, mine.y - piece.y) <= within + HAIR:
            set_there(table, number, False)
            piece.busy = 1
            note(table, MINE_LIFTED, piece.number, v.NOBODY, number, 0)
            return False
    return not piece.pinned


@hooks.may_aim.of(OWN)
def is_working(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> bool:
    """A disabled vehicle is one that is pinned. It does not even fire back."""
    return not piece.pinned


@hooks.after_attack.of(OWN)
def count_damage(table: Table, book: Book, own: Own, piece: Piece, target: Piece) -> None:
    """Where all fire at once, damage does not count until the round ends."""
    if (table.blow.deals or target.pinned) and not table.frozen:
        _check_vehicles(table, book, own)


@hooks.round_ends.of(OWN)
def count_late_damage(table: Table, book: Book, own: Own) -> None:
    _check_vehicles(table, book, own)


@compiled
def _pace_of_company(table: Table, book: Book, own: Own, piece: Piece) -> float:
    """The move of the nearest friend on foot who has a pace of his own; with none near, its usual one."""
    team, nearest, best = table.team[piece.team], v.NOBODY, own.kinds[piece.kind].keeps_pace + 2 * HAIR
    for number in range(team.first_piece, team.end_piece):
        friend = table.pieces[number]
        special = own.kinds[friend.kind]
        if friend.state == v.IN and not (special.keeps_pace or special.has_pilot):
            apart = _gap_at_start(table, piece, friend)
            if apart < best - HAIR:
                nearest, best = number, apart
    return move_of(table, book, table.pieces[nearest]) if nearest >= 0 else -1.0


@inlined
def _gap_at_start(table: Table, piece: Piece, friend: Piece) -> float:
    """From a friend as it stood when the turn began, so that the order in which they move does not matter."""
    x, y = (friend.from_x, friend.from_y) if friend.last_round == table.round else (friend.x, friend.y)
    return length(x - piece.x, y - piece.y)


@compiled
def _is_towed(table: Table, own: Own, piece: Piece) -> bool:
    team = table.team[piece.team]
    for number in range(team.first_piece, team.end_piece):
        jeep = table.pieces[number]
        is_working = jeep.state == v.IN and own.kinds[jeep.kind].tows and not jeep.pinned
        if is_working and _gap_at_start(table, piece, jeep) <= own.kinds[piece.kind].towed_within + HAIR:
            return True
    return False


@compiled
def _wait_for_repairs(table: Table, own: Own, pilot: Piece) -> None:
    """He keeps by his vehicle while it may yet work again. Otherwise he follows his side's tactic."""
    team, goal, vehicle = table.team[pilot.team], table.goal, table.pieces[own.partner[pilot.number]]
    has_hope = vehicle.facts[0, v.HEALTH_LEFT] > own.kinds[vehicle.kind].disabled_at
    for number in range(team.first_piece, team.end_piece):
        has_hope |= table.pieces[number].state == v.IN and own.kinds[table.pieces[number].kind].mends != 0
    if has_hope and vehicle.state == v.IN and not team.role[pilot.role].random:
        goal.x, goal.y, goal.short, goal.piece = vehicle.x, vehicle.y, BESIDE + HAIR, v.NOBODY


@compiled
def _check_vehicles(table: Table, book: Book, own: Own) -> None:
    for listed in range(own.vehicle_count):
        vehicle = table.pieces[own.vehicles[listed]]
        special = own.kinds[vehicle.kind]
        is_broken = vehicle.facts[0, v.HEALTH_LEFT] <= special.disabled_at
        if vehicle.state != v.IN or is_broken == (vehicle.pinned != 0):
            continue
        if is_broken:
            _bail_out(table, book, own, vehicle)
        elif own.partner[vehicle.number] >= 0:
            pilot = table.pieces[own.partner[vehicle.number]]
            if pilot.state == v.IN and gap(table, pilot, vehicle) <= special.board_within + HAIR:
                note(table, BOARDS, pilot.number, vehicle.number, 0, 0)
                withdraw(table, pilot)
                vehicle.pinned = 0


@compiled
def _bail_out(table: Table, book: Book, own: Own, vehicle: Piece) -> None:
    """The pilot appears on the side toward home, unless he cannot walk there."""
    team, squad = table.team[vehicle.team], own.pilots[vehicle.team]
    vehicle.pinned = 1
    note(table, DISABLED, vehicle.number, v.NOBODY, 0, 0)
    if squad < 0:
        return
    dx, dy = team.home_x - vehicle.x, team.home_y - vehicle.y
    share = BESIDE / max(length(dx, dy), BESIDE)
    x, y = vehicle.x + dx * share, vehicle.y + dy * share
    if crossed(table, table.kinds[table.squads[squad].kind].barred & ~vehicle.ground, vehicle.x, vehicle.y, x, y):
        x, y = vehicle.x, vehicle.y
    if own.partner[vehicle.number] >= 0:
        arrive(table, table.pieces[own.partner[vehicle.number]], x, y)
    else:
        pilot = own.partner[vehicle.number] = muster(table, book, table.squads[squad], x, y)
        if pilot >= 0:
            own.partner[pilot] = vehicle.number


@inlined
def _is_enemy_mine(table: Table, own: Own, number: int, piece: Piece) -> bool:
    feature = table.features[number]
    return bool(feature.bit == own.mine and is_there(table, number) and feature.seat != table.team[piece.team].seat)


@compiled
def _cross_defences(table: Table, own: Own, piece: Piece, defences: int) -> bool:
    """Go over its move again, leg by leg. Returns whether a mine went off."""
    is_mined = False
    for leg in range(table.legs):
        x, y = table.way[leg, 0], table.way[leg, 1]
        dx, dy = table.way[leg + 1, 0] - x, table.way[leg + 1, 1] - y
        for met in range(shapes_along(table, defences, x, y, dx, dy)):
            number = table.met[met]
            if piece.state == v.IN and touches(table.features[number], x, y, dx, dy):
                if table.features[number].bit == own.wire:
                    _crush(table, piece, number)
                elif _is_enemy_mine(table, own, number, piece):
                    _set_off(table, own, piece, number)
                    is_mined = True
    return is_mined


@compiled
def _crush(table: Table, piece: Piece, number: int) -> None:
    set_there(table, number, False)
    note(table, WIRE_CRUSHED, piece.number, v.NOBODY, number, 0)
    for found in range(gather(table, EVERYONE, piece.x, piece.y, FAR)):
        freed = table.pieces[table.found[found]]
        freed.ground = ground_at(table, freed.x, freed.y)


@compiled
def _set_off(table: Table, own: Own, piece: Piece, number: int) -> None:
    """Whoever trips it is caught, however far past it the move ended."""
    mine, special = table.features[number], own.kinds[piece.kind]
    set_there(table, number, False)
    note(table, MINE_GOES_OFF, piece.number, v.NOBODY, number, 0)
    harm(table, piece, special.mine_damage, v.NOBODY)
    blast(table, mine.x, mine.y, special.mine_blast, special.mine_damage, v.NOBODY, piece.number)
