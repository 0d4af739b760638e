"""The cues of a place: what a figure could do from there, what could be done to it, and what is near."""

from fairfight.sim.engine.facts import mark
from fairfight.sim.engine.fight import Fight, army_of, health_left, kind_of, pair_of, pieces_of, weapons_of
from fairfight.sim.engine.formulas import mean_of
from fairfight.sim.engine.mission import hold_of, strength_at
from fairfight.sim.engine.moves import may_move
from fairfight.sim.engine.space.measuring import gap, is_at, measure, square_at
from fairfight.sim.engine.space.nearby import gather_roughly, least_distance
from fairfight.sim.engine.space.shapes import ground_at, has_terrain, view
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.engine.targets import is_loaded
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import copy_bytes, lowest_bit
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert.network import note
from fairfight.sim.players.expert.records import MOST_FOES, Mind, Option
from fairfight.sim.players.expert.standing import rival_of, squashed
from fairfight.sim.players.odds import promise, usual_move
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Weapon

PROMISE_WORK = 4


@compiled
def worth_of_attack(fight: Fight, mind: Mind, piece: Piece, weapon: Weapon, target: Piece, apart: float) -> float:
    mind.work += PROMISE_WORK
    return max(promise(fight, piece, weapon, target, apart), 0.0) if pair_of(fight, weapon, target).worth else 0.0


@compiled
def harm_to(fight: Fight, mind: Mind, piece: Piece, target: Piece, closing: float, cover: int) -> float:
    """What its next attacks promise, after it has come so much nearer. It is not a share."""
    apart, best = max(gap(fight, piece, target), 0.0), 0.0
    if cover > 0:
        mark(fight, target, cover)
    for weapon in weapons_of(fight, piece):
        if apart - closing <= weapon.reach + v.HAIR and not weapon.at_friends and is_loaded(fight, piece, weapon):
            nearest = max(apart - closing, min(apart, weapon.reach, 1.0))
            worth = worth_of_attack(fight, mind, piece, weapon, target, nearest)
            if not worth and nearest < min(apart, weapon.reach):
                worth = worth_of_attack(fight, mind, piece, weapon, target, min(apart, weapon.reach))
            worth *= mean_of(fight, weapon.attacks, piece, piece) if worth else 0.0
            best = best + worth if fight.rules.all_weapons else max(best, worth)
    if cover > 0:
        mark(fight, target, 0)
    return best


@inlined
def share_of(harm: float, target: Piece) -> float:
    return min(harm / max(health_left(target), 1), 1.5)


@compiled
def pace_of(fight: Fight, mind: Mind, piece: Piece) -> float:
    """How far it can go and still attack. A bout's figures close the range by themselves."""
    if fight.rules.space == v.LINE:
        return v.FAR
    pace = mind.paces[piece.number]
    if pace.look != mind.looks:
        pace.look, mind.work = mind.looks, mind.work + 2 * PROMISE_WORK
        pace.move = usual_move(fight, piece) if fight.rules.move_and_attack and may_move(fight, piece) else 0.0
    return pace.move


@compiled
def find_foes(fight: Fight, mind: Mind, piece: Piece) -> None:
    """Nearest first, and none that is far behind the nearest."""
    mind.foe_count = 0
    if fight.rules.space == v.LINE:
        for foe in pieces_of(fight, 1 - piece.team):
            _list_foe(mind, foe.number, gap(fight, piece, foe) + 1e-3 * health_left(foe) if foe.state == IN else v.FAR)
    else:
        foes, beyond = army_of(fight, piece).foes, kind_of(fight, piece).reach + pace_of(fight, mind, piece) + 1
        within = least_distance(fight, foes, piece.x, piece.y, v.NOBODY) + beyond
        for number in gather_roughly(fight, foes, piece.x, piece.y, within):
            _list_foe(mind, number, gap(fight, piece, fight.pieces[number]))
    for listed in mind.foes[0 : mind.foe_count]:
        listed.pace = pace_of(fight, mind, fight.pieces[listed.piece])
    mind.work += PROMISE_WORK * mind.foe_count


@inlined
def _list_foe(mind: Mind, number: int, apart: float) -> None:
    foes, place = mind.foes, mind.foe_count
    if apart < (v.FAR if place < MOST_FOES else foes[MOST_FOES - 1].apart):
        place, mind.foe_count = min(place, MOST_FOES - 1), min(place + 1, MOST_FOES)
        while place and foes[place - 1].apart > apart:
            foes[place], place = foes[place - 1], place - 1
        foes[place].piece, foes[place].apart = number, apart


@compiled
def survey_objectives(fight: Fight, mind: Mind, team: int) -> None:
    for number in range(len(fight.rules.mission.sites)):
        site, rivals = fight.rules.mission.sites[number], 0
        for other in range(fight.rules.teams):
            rivals = max(rivals, strength_at(fight, other, site, 0.0) if other != team else 0)
        mind.wanting[number] = rivals - strength_at(fight, team, site, 0.0)


@compiled
def note_move(fight: Fight, mind: Mind, piece: Piece, option: Option, attacks: float) -> None:
    """The figure is put there for a moment, as formulas see it. It could then attack so many times."""
    copy_bytes(mind.spare[0], piece, fight.piece_size)
    was_x, was_y, pace = piece.x, piece.y, fight.state.move
    if option.way:
        piece.x, piece.y, piece.moved = option.x, option.y, piece.moved + option.way
        piece.move_left, before = int(max(pace - option.way, 0.0) + v.HAIR), piece.ground
        piece.ground = _ground_at(fight, option.x, option.y)
        if before != piece.ground:
            mark(fight, piece, 0)
    note_dangers(fight, mind, piece, attacks, pace)
    note_surroundings(fight, mind, piece.team, piece.x, piece.y, piece.size, pace)
    note_hold(fight, mind, piece, was_x, was_y)
    copy_bytes(piece, mind.spare[0], fight.piece_size)


@inlined
def _ground_at(fight: Fight, x: float, y: float) -> int:
    if fight.rules.space == v.GRID:
        return fight.rules.ground.squares[square_at(fight, x, y)].ground
    return ground_at(fight, x, y) if has_terrain(fight) else 0


@compiled
def note_dangers(fight: Fight, mind: Mind, piece: Piece, attacks: float, pace: float) -> None:
    """Between it and the foes that were found. It can attack so many times from here, or else after a move."""
    reach, units, victim, bully, nearest = kind_of(fight, piece).reach, mind.lore.units, piece, piece, v.FAR
    harm = wound = soon = targets = seen = unseen = worst = in_range = threatened = 0.0
    for listed in mind.foes[0 : mind.foe_count]:
        foe = fight.pieces[listed.piece]
        apart, theirs = gap(fight, piece, foe) - v.HAIR, kind_of(fight, foe).reach
        nearest, is_a_bout = min(nearest, apart), fight.rules.space == v.LINE
        if apart <= reach + pace:
            is_near = attacks > 0 and (apart <= reach or is_a_bout)
            cover = view(fight, piece.x, piece.y, foe) if is_near else -1
            cover = 0 if cover < 0 and is_near and kind_of(fight, piece).fires_blind else cover
            dealt = harm_to(fight, mind, piece, foe, 0.0, cover) * attacks if cover >= 0 else 0.0
            if share_of(dealt, foe) > harm:
                victim, harm, wound = foe, share_of(dealt, foe), min(dealt / max(foe.facts[v.HEALTH].now, 1), 1.5)
            targets += dealt > 0
            soon = max(soon, share_of(dealt or harm_to(fight, mind, piece, foe, pace, 0), foe))
        if apart <= theirs + listed.pace:
            cover = view(fight, foe.x, foe.y, piece)
            threat = share_of(harm_to(fight, mind, foe, piece, listed.pace, cover), piece)
            seen, unseen = seen + threat * (cover >= 0), unseen + threat * (cover < 0)
            in_range, threatened = in_range + threat * (cover >= 0 and apart <= theirs), threatened + (threat > 0)
            bully, worst = foe if threat > worst else bully, max(threat, worst)
    note(mind, c.HARM, harm)
    note(mind, c.WOUND, wound * (wound != harm))
    note(mind, units[victim.kind] + c.IS_ATTACKED, harm)
    note(mind, c.HARM_SOON, soon)
    note(mind, c.TARGETS, squashed(2 * targets))
    note(mind, c.THREAT, squashed(seen))
    note(mind, c.THREAT_UNSEEN, squashed(unseen))
    note(mind, c.THREAT_IN_RANGE, squashed(in_range))
    note(mind, c.WORST_THREAT, worst)
    note(mind, units[bully.kind] + c.THREATENS, worst)
    note(mind, c.THREATENED, squashed(threatened))
    note(mind, c.NEAR_ENEMY, _nearness(nearest, reach + pace) if fight.rules.space != v.LINE else 0.0)


@inlined
def _nearness(way: float, pace: float) -> float:
    return 1 / (1 + max(way, 0.0) / max(pace, 1.0))


@compiled
def note_surroundings(fight: Fight, mind: Mind, team: int, x: float, y: float, size: float, pace: float) -> None:
    rules, own, rival = fight.rules, fight.teams[team], fight.teams[rival_of(fight, team)]
    terrains, across = _ground_at(fight, x, y), measure(fight, rules.ground.width, rules.ground.height) / 4
    while terrains:
        note(mind, mind.lore.terrains[lowest_bit(terrains)], 1.0)
        terrains &= terrains - 1
    note(mind, c.NEAR_FRIENDS, squashed(len(gather_roughly(fight, 1 << team, x, y, max(pace, 1.0))) / 3))
    note(mind, c.NEAR_HOME, _nearness(measure(fight, own.home_x - x, own.home_y - y), across))
    note(mind, c.NEAR_RIVALS_HOME, _nearness(measure(fight, rival.home_x - x, rival.home_y - y), across))
    if rules.objectives.has_flag and not own.flag_is_home:
        thief = fight.pieces[max(own.carrier, 0)]
        flag_x, flag_y = (thief.x, thief.y) if own.carrier >= 0 else (own.flag_x, own.flag_y)
        note(mind, c.NEAR_FLAG, _nearness(measure(fight, flag_x - x, flag_y - y), 2 * pace))
    on = near = 0.0
    for number in range(len(rules.mission.sites)):
        site = rules.mission.sites[number]
        way = measure(fight, site.x - x, site.y - y) - site.within - size
        on, near = max(on, 1.0 * (way <= v.HAIR)), max(near, _nearness(way, pace) * (mind.wanting[number] >= 0))
    note(mind, c.ON_OBJECTIVE, on)
    note(mind, c.NEAR_OBJECTIVE, near)
    mind.work += 2 * PROMISE_WORK + len(rules.mission.sites)


@compiled
def note_hold(fight: Fight, mind: Mind, piece: Piece, was_x: float, was_y: float) -> None:
    """What its being here does to who holds an objective. `mind.wanting` counts it where it was."""
    tips = 0
    for number in range(len(fight.rules.mission.sites)):
        site = fight.rules.mission.sites[number]
        if is_at(fight, piece, site.x, site.y, site.within):
            hold = hold_of(fight, piece)
            was_there = measure(fight, site.x - was_x, site.y - was_y) <= site.within + piece.size + v.HAIR
            without = mind.wanting[number] + hold * was_there
            tips += (0 <= without < hold) + (0 < without <= hold)
    note(mind, c.TIPS_OBJECTIVE, tips)
