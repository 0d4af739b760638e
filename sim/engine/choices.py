"""Listing what can be chosen where the engine has stopped. By ruler, moves are a handful of useful places."""

from fairfight.sim.engine.abilities.reserves import is_open_place
from fairfight.sim.engine.abilities.subjects import can_pick
from fairfight.sim.engine.abilities.using import can_use, pause_of
from fairfight.sim.engine.fight import MOVE, STAY, Choice, Fight, abilities_of, army_of, kind_of, pieces_of
from fairfight.sim.engine.goes import current_go, may_activate
from fairfight.sim.engine.space.measuring import centre_of, gap
from fairfight.sim.engine.space.nearby import gather
from fairfight.sim.engine.space.stepping import reachable
from fairfight.sim.engine.state import (
    GAME_OVER,
    PICK_ACTION,
    PICK_CHANGE,
    PICK_FIGURE,
    PICK_HIT,
    PICK_MOVE,
    PICK_PLACE,
    PICK_REACTION,
    PICK_SUBJECT,
    Piece,
)
from fairfight.sim.engine.targets import can_aim, first_target, is_open, narrow, targets_near
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.records import Array
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Weapon


@inlined
def chooser(fight: Fight) -> int:
    """The team whose choice it is."""
    if fight.state.stage == PICK_FIGURE:
        return current_go(fight).team
    if fight.rules.has_special and fight.state.stage == PICK_PLACE:
        return fight.squads[fight.state.special.placing].team
    if fight.rules.has_special and fight.state.stage >= PICK_HIT:
        return fight.pieces[one_who_chooses(fight)].team
    return fight.pieces[fight.state.actor if fight.state.stage == PICK_MOVE else fight.state.blow.piece].team


@apart
def one_who_chooses(fight: Fight) -> int:
    blow, stage = fight.state.blow, fight.state.stage
    if stage == PICK_HIT and fight.rules.special.owner_gives_out:
        return first_target(fight, fight.pieces[blow.piece], fight.rules.weapons[blow.weapon])
    if stage == PICK_CHANGE:
        return blow.target if pause_of(fight).is_targets else blow.piece
    return blow.piece if stage == PICK_HIT else fight.state.special.use.piece


@compiled
def list_choices(fight: Fight) -> Array[Choice]:
    """The list lasts until the next is made."""
    state, count = fight.state, 0
    if state.stage == PICK_FIGURE:
        for piece in pieces_of(fight, chooser(fight)):
            count = _add(fight, count, piece.number, STAY, 0.0, 0.0, 0.0) if may_activate(fight, piece) else count
    elif state.stage == PICK_MOVE:
        count = _list_moves(fight, fight.pieces[state.actor])
    elif state.stage == PICK_PLACE:
        count = _list_zone(fight)
    elif PICK_HIT < state.stage < GAME_OVER:
        count = _list_uses(fight)
    elif state.stage != GAME_OVER:
        count = list_targets(fight, fight.pieces[state.blow.piece], state.blow.weapon)
        if (fight.rules.space != v.LINE and state.stage != PICK_HIT) or not count:
            count = _add(fight, count, v.NOBODY, STAY, 0.0, 0.0, 0.0)
    return fight.scratch.choices[0:count]


@inlined
def _add(fight: Fight, count: int, piece: int, does: int, x: float, y: float, short: float) -> int:
    choice = fight.scratch.choices[count]
    choice.piece, choice.does, choice.x, choice.y, choice.short, choice.daring = piece, does, x, y, short, does == MOVE
    return count + 1


@apart
def _list_zone(fight: Fight) -> int:
    """Each by its number."""
    squad, count = fight.squads[fight.state.special.placing], 0
    roster, seat = fight.rules.rosters[squad.number], fight.teams[squad.team].seat
    for number in range(roster.first_place, roster.end_place):
        if is_open_place(fight, squad, number):
            at = fight.rules.mission.places[number]
            count = _add(fight, count, number, STAY, at[2 * seat], at[2 * seat + 1], 0.0)
    return count


@apart
def _list_uses(fight: Fight) -> int:
    """A change to an attack is taken with 0. An optional ability can be used on fewer targets than it might."""
    stage, use, count = fight.state.stage, fight.state.special.use, 0
    if stage == PICK_ACTION:
        for ability in abilities_of(fight, fight.pieces[use.piece]):
            count = _add(fight, count, ability.number, STAY, 0.0, 0.0, 0.0) if can_use(fight, ability) else count
    elif stage == PICK_SUBJECT:
        for target in fight.pieces:
            count = _add(fight, count, target.number, STAY, 0.0, 0.0, 0.0) if can_pick(fight, target) else count
        if not (use.picked and fight.rules.special.abilities[use.ability].is_optional):
            return count
    else:
        count = _add(fight, count, use.ability * (stage == PICK_REACTION), STAY, 0.0, 0.0, 0.0)
    return _add(fight, count, v.NOBODY, STAY, 0.0, 0.0, 0.0)


@compiled
def list_targets(fight: Fight, piece: Piece, number: int) -> int:
    """Returns how many."""
    weapon, count = fight.rules.weapons[number], 0
    narrow(fight, piece, weapon)
    if fight.rules.space == v.LINE:
        for target in fight.pieces:
            count = _add_target(fight, count, piece, weapon, target)
    else:
        for found in targets_near(fight, piece, weapon, weapon.reach):
            count = _add_target(fight, count, piece, weapon, fight.pieces[found])
    return count


@inlined
def _add_target(fight: Fight, count: int, piece: Piece, weapon: Weapon, target: Piece) -> int:
    is_legal = can_aim(fight, piece, weapon, target, True) and is_open(fight, piece, weapon, target)
    return _add(fight, count, target.number, STAY, 0.0, 0.0, 0.0) if is_legal else count


@compiled
def _list_moves(fight: Fight, piece: Piece) -> int:
    count = _add(fight, 0, piece.number, STAY, piece.x, piece.y, 0.0)
    if fight.state.move > 0 and fight.rules.space == v.GRID:
        for reached in reachable(fight, piece, fight.state.move, True)[1:]:
            x, y = centre_of(fight, reached.square)
            count = _add(fight, count, piece.number, MOVE, x, y, 0.0)
    elif fight.state.move > 0:
        count = _list_places(fight, piece, count)
    return count


@inlined
def _list_places(fight: Fight, piece: Piece, count: int) -> int:
    """Every home and loose flag, objectives, and the nearest enemy: in reach of it, up against it, or away."""
    nearest, least = piece, v.FAR
    for team in fight.teams[0 : fight.rules.teams]:
        count = _add(fight, count, piece.number, MOVE, team.home_x, team.home_y, 0.0)
        if not team.flag_is_home and team.carrier < 0:
            count = _add(fight, count, piece.number, MOVE, team.flag_x, team.flag_y, 0.0)
    for site in fight.rules.mission.sites:
        count = _add(fight, count, piece.number, MOVE, site.x, site.y, site.within / 2)
    for number in gather(fight, army_of(fight, piece).foes, piece.x, piece.y, v.FAR):
        if gap(fight, piece, fight.pieces[number]) < least:
            nearest, least = fight.pieces[number], gap(fight, piece, fight.pieces[number])
    if least < v.FAR:
        touch = piece.size + nearest.size
        count = _add(fight, count, piece.number, MOVE, nearest.x, nearest.y, touch + kind_of(fight, piece).reach - 1e-5)
        count = _add(fight, count, piece.number, MOVE, nearest.x, nearest.y, touch)
        away = fight.state.move / max(least + touch, v.HAIR)
        x, y = piece.x + (piece.x - nearest.x) * away, piece.y + (piece.y - nearest.y) * away
        count = _add(fight, count, piece.number, MOVE, x, y, 0.0)
    return count
