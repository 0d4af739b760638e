"""Pilots, pace, towing, crouching, wire and mines: the only rules of Army Men that its game file cannot state."""

from fairfight.sim.engine.attacks import EVERYONE, blast
from fairfight.sim.engine.events import OWN_NOTES, count_activation, note
from fairfight.sim.engine.facts import set_fact
from fairfight.sim.engine.fight import Fight, health_left, pieces_of
from fairfight.sim.engine.moves import move_of
from fairfight.sim.engine.pieces import arrive, harm, muster, withdraw
from fairfight.sim.engine.space.measuring import gap, length
from fairfight.sim.engine.space.nearby import gather
from fairfight.sim.engine.space.shapes import crossed, ground_at, is_there, shapes_along, take_away, touches
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.native.compiling import compiled, entry, inlined
from fairfight.sim.native.records import Array, Frozen, Int16, record
from fairfight.sim.players.records import Players
from fairfight.sim.rules import vocabulary as v

DISABLED, BOARDS, MINE_GOES_OFF, MINE_LIFTED, WIRE_CRUSHED, NEW_STANCE = range(OWN_NOTES, OWN_NOTES + 6)
AS_MOULDED, UPRIGHT, DOWN = range(3)
"""The counter `stance`."""
BESIDE = 0.5
"""How far from his vehicle a pilot appears."""


@record
class Special(Frozen):
    """`[special]`, for one kind."""

    has_pilot: bool
    disabled_at: int
    tows: bool
    crushes_wire: bool
    trips_mines: bool
    mine_damage: int
    mends: bool
    board_within: float
    keeps_pace: float
    towed_within: float
    lifts_mines: float
    mine_blast: float


@record
class Own(Frozen):
    stance: int  # where a piece's facts have that counter
    wire: int  # the bits of these terrains
    mine: int
    kinds: Array[Special]
    pilots: Array[int]  # each team's squad of them, or `NOBODY`
    vehicles: Array[int]
    # In the state:
    partner: Array[Int16]  # a vehicle's pilot and a pilot's vehicle, once he has been out


@entry
def game_starts(fight: Fight, own: Own, _: Piece, __: Piece) -> bool:
    for number in range(len(own.partner)):
        own.partner[number] = v.NOBODY
    _check_vehicles(fight, own)
    return True


@entry
def before_move(fight: Fight, own: Own, piece: Piece, _: Piece) -> bool:
    special = own.kinds[piece.kind]
    if special.keeps_pace and fight.state.move:
        _keep_pace(fight, own, piece)
    elif special.towed_within and not _is_towed(fight, own, piece):
        fight.state.move = 0.0
    return False


@entry
def advise_move(fight: Fight, own: Own, pilot: Piece, players: Players) -> bool:
    """A pilot keeps by his vehicle while it may yet work again. Otherwise he follows his side's tactic."""
    if own.partner[pilot.number] >= 0 and not own.kinds[pilot.kind].has_pilot:
        goal, vehicle = players.goal, fight.pieces[own.partner[pilot.number]]
        has_hope = health_left(vehicle) > own.kinds[vehicle.kind].disabled_at
        for friend in pieces_of(fight, pilot.team):
            has_hope |= friend.state == IN and own.kinds[friend.kind].mends
        if has_hope and vehicle.state == IN:
            goal.x, goal.y, goal.short, goal.piece = vehicle.x, vehicle.y, BESIDE + v.HAIR, v.NOBODY
    return True


@entry
def after_move(fight: Fight, own: Own, piece: Piece, _: Piece) -> bool:
    special, stance = own.kinds[piece.kind], UPRIGHT if piece.moved else DOWN
    if piece.facts[own.stance].now != AS_MOULDED and piece.facts[own.stance].now != stance:
        set_fact(piece, own.stance, stance)
        note(fight, NEW_STANCE, piece.number, v.NOBODY, stance, 0)
    if piece.moved:
        defences = own.wire * special.crushes_wire | own.mine * special.trips_mines
        if (defences and _cross_defences(fight, own, piece, defences)) or own.partner[piece.number] >= 0:
            _check_vehicles(fight, own)
    return True


@entry
def may_attack(fight: Fight, own: Own, piece: Piece, _: Piece) -> bool:
    """It lifts a mine if it can, in place of firing."""
    within = own.kinds[piece.kind].lifts_mines
    for number in range(len(fight.rules.ground.features) if within else 0):
        mine = fight.rules.ground.features[number]
        if _is_enemy_mine(fight, own, number, piece) and length(mine.x - piece.x, mine.y - piece.y) <= within + v.HAIR:
            take_away(fight, number)
            count_activation(fight, piece)
            note(fight, MINE_LIFTED, piece.number, v.NOBODY, number, 0)
            return False
    return True


@entry
def after_attack(fight: Fight, own: Own, piece: Piece, target: Piece) -> bool:
    """Where all fire at once, damage does not count until the round ends."""
    if (fight.state.blow.deals or target.pinned) and not fight.state.together:
        _check_vehicles(fight, own)
    return True


@entry
def round_ends(fight: Fight, own: Own, _: Piece, __: Piece) -> bool:
    _check_vehicles(fight, own)
    return True


@compiled
def _keep_pace(fight: Fight, own: Own, piece: Piece) -> None:
    """It has the move of the nearest friend on foot who has a pace of his own; with none near, its usual one."""
    nearest, best = v.NOBODY, own.kinds[piece.kind].keeps_pace + 2 * v.HAIR
    for friend in pieces_of(fight, piece.team):
        special = own.kinds[friend.kind]
        if friend.state == IN and not (special.keeps_pace or special.has_pilot):
            apart = _gap_at_start(fight, piece, friend)
            if apart < best - v.HAIR:
                nearest, best = friend.number, apart
    if nearest >= 0:
        fight.state.move = move_of(fight, fight.pieces[nearest])


@inlined
def _gap_at_start(fight: Fight, piece: Piece, friend: Piece) -> float:
    """From a friend as it stood when the turn began, so that the order in which they move does not matter."""
    x, y = (friend.from_x, friend.from_y) if friend.last_round == fight.state.round else (friend.x, friend.y)
    return length(x - piece.x, y - piece.y)


@compiled
def _is_towed(fight: Fight, own: Own, piece: Piece) -> bool:
    for jeep in pieces_of(fight, piece.team):
        is_working = jeep.state == IN and own.kinds[jeep.kind].tows and not jeep.pinned
        if is_working and _gap_at_start(fight, piece, jeep) <= own.kinds[piece.kind].towed_within + v.HAIR:
            return True
    return False


@compiled
def _check_vehicles(fight: Fight, own: Own) -> None:
    """A disabled vehicle neither moves nor fires, not even back."""
    for number in own.vehicles:
        vehicle = fight.pieces[number]
        special = own.kinds[vehicle.kind]
        is_broken = health_left(vehicle) <= special.disabled_at
        if vehicle.state != IN or is_broken == vehicle.pinned:
            continue
        if is_broken:
            _bail_out(fight, own, vehicle)
        elif own.partner[vehicle.number] >= 0:
            pilot = fight.pieces[own.partner[vehicle.number]]
            if pilot.state == IN and gap(fight, pilot, vehicle) <= special.board_within + v.HAIR:
                note(fight, BOARDS, pilot.number, vehicle.number, 0, 0)
                withdraw(fight, pilot)
                vehicle.pinned = vehicle.disarmed = False


@compiled
def _bail_out(fight: Fight, own: Own, vehicle: Piece) -> None:
    """The pilot appears on the side toward home, unless he cannot walk there."""
    team, squad = fight.teams[vehicle.team], own.pilots[vehicle.team]
    vehicle.pinned = vehicle.disarmed = True
    note(fight, DISABLED, vehicle.number, v.NOBODY, 0, 0)
    if squad < 0:
        return
    dx, dy = team.home_x - vehicle.x, team.home_y - vehicle.y
    share = BESIDE / max(length(dx, dy), BESIDE)
    x, y = vehicle.x + dx * share, vehicle.y + dy * share
    if crossed(fight, fight.rules.kinds[fight.squads[squad].kind].barred & ~vehicle.ground, vehicle.x, vehicle.y, x, y):
        x, y = vehicle.x, vehicle.y
    if own.partner[vehicle.number] >= 0:
        arrive(fight, fight.pieces[own.partner[vehicle.number]], x, y)
    else:
        pilot = own.partner[vehicle.number] = muster(fight, fight.squads[squad], x, y)
        if pilot >= 0:
            own.partner[pilot] = vehicle.number


@inlined
def _is_enemy_mine(fight: Fight, own: Own, number: int, piece: Piece) -> bool:
    feature = fight.rules.ground.features[number]
    return feature.bit == own.mine and is_there(fight, number) and feature.seat != fight.teams[piece.team].seat


@compiled
def _cross_defences(fight: Fight, own: Own, piece: Piece, defences: int) -> bool:
    """Go over its move again, leg by leg. Returns whether a mine went off."""
    is_mined, way = False, fight.scratch.way
    for leg in range(fight.scratch.legs):
        x, y, dx, dy = way[leg][0], way[leg][1], way[leg + 1][0] - way[leg][0], way[leg + 1][1] - way[leg][1]
        for number in shapes_along(fight, defences, x, y, dx, dy):
            if piece.state == IN and touches(fight.rules.ground.features[number], x, y, dx, dy):
                if fight.rules.ground.features[number].bit == own.wire:
                    _crush(fight, piece, number)
                elif _is_enemy_mine(fight, own, number, piece):
                    _set_off(fight, own, piece, number)
                    is_mined = True
    return is_mined


@compiled
def _crush(fight: Fight, piece: Piece, number: int) -> None:
    take_away(fight, number)
    note(fight, WIRE_CRUSHED, piece.number, v.NOBODY, number, 0)
    for found in gather(fight, EVERYONE, piece.x, piece.y, v.FAR):
        freed = fight.pieces[found]
        freed.ground = ground_at(fight, freed.x, freed.y)


@compiled
def _set_off(fight: Fight, own: Own, piece: Piece, number: int) -> None:
    """Whoever trips it is caught, however far past it the move ended."""
    mine, special = fight.rules.ground.features[number], own.kinds[piece.kind]
    take_away(fight, number)
    note(fight, MINE_GOES_OFF, piece.number, v.NOBODY, number, 0)
    harm(fight, piece, special.mine_damage, v.NOBODY)
    blast(fight, mine.x, mine.y, special.mine_blast, special.mine_damage, v.NOBODY, piece.number)
