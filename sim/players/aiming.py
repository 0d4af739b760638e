"""Whom a tactic attacks."""

from fairfight.sim.engine.facts import mark
from fairfight.sim.engine.fight import Fight, health_left, health_lost, kind_of, pieces_of, weapons_of
from fairfight.sim.engine.formulas import settle
from fairfight.sim.engine.space.measuring import gap, set_range
from fairfight.sim.engine.space.shapes import view_with
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.engine.targets import declared_on, is_loaded, is_open, narrow, targets_near
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.records import Array, Int32
from fairfight.sim.players.odds import promise
from fairfight.sim.players.records import Candidate, Players, Role, habit_of, lateness, role_of
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.records import Weapon
from fairfight.sim.rules.vocabulary import FAR, HAIR


@compiled
def best_target(fight: Fight, players: Players, piece: Piece, weapon: Weapon) -> int:
    """Or `NOBODY`. What it promises is left in `players.promised`.

    Looking is slow, and cover only ever lowers the odds. So all are scored as if in the open, and then only the best is
    looked at, until one that has been looked at stays best.
    """
    part = habit_of(players, piece).role
    narrow(fight, piece, weapon)
    near = targets_near(fight, piece, weapon, players.tactics.aims_within[weapon.number][part])
    return _best_of(fight, players, piece, weapon, near) if len(near) else v.NOBODY


@apart
def _best_of(fight: Fight, players: Players, piece: Piece, weapon: Weapon, near: Array[Int32]) -> int:
    role, count = role_of(players, piece), _shortlist(fight, players, piece, weapon, near)
    while count:
        entry = players.shortlist[_best_listed(players, count)]
        if entry.score == -FAR:
            break
        if entry.is_seen or _look_at(fight, role, piece, weapon, entry):
            target, runs_out = fight.pieces[entry.piece], weapon.reload > 1 or weapon.ammo > 0
            if role.thrift and runs_out and promise(fight, piece, weapon, target, 1.0) > entry.promised / role.thrift:
                break
            players.promised = entry.promised
            return target.number
    return v.NOBODY


@inlined
def _look_at(fight: Fight, role: Role, piece: Piece, weapon: Weapon, entry: Candidate) -> bool:
    """Put a candidate's score right. Returns whether it is as good as it seemed."""
    target, seemed, entry.is_seen = fight.pieces[entry.piece], entry.score, True
    cover = view_with(fight, piece, weapon, target)
    if cover > 0:
        mark(fight, target, cover)
    if cover or not role.damage:
        promised = promise(fight, piece, weapon, target, entry.apart) if cover >= 0 else -1.0
        entry.score, entry.promised = entry.score + role.damage * (promised - entry.promised), promised
    if cover > 0:
        mark(fight, target, 0)
    if entry.promised <= 0 or (
        weapon.blast and role.careful >= 0.5 and _endangers_friends(fight, piece, weapon, target)
    ):
        entry.score = -FAR
    return entry.score >= seemed


@inlined
def _best_listed(players: Players, count: int) -> int:
    best, top = 0, players.shortlist[0].score
    for listed in range(1, count):
        score = players.shortlist[listed].score
        best, top = listed if score > top else best, max(top, score)
    return best


@inlined
def _shortlist(fight: Fight, players: Players, piece: Piece, weapon: Weapon, near: Array[Int32]) -> int:
    """List and score those within reach, and return how many there are."""
    role, part, count = role_of(players, piece), habit_of(players, piece).role, 0
    within = players.tactics.aims_within[weapon.number][part]
    for number in near:
        target = fight.pieces[number]
        away = gap(fight, piece, target)
        if away <= within + HAIR and is_open(fight, piece, weapon, target):
            entry = players.shortlist[count]
            entry.piece, entry.is_seen, entry.apart = number, False, away
            entry.promised = promise(fight, piece, weapon, target, away) if role.damage else 0.0
            entry.score = appeal_of(fight, players, piece, part, weapon, target, away, entry.promised)
            count += entry.promised >= 0
    return count


@inlined
def appeal_of(
    fight: Fight, players: Players, piece: Piece, part: int, weapon: Weapon, target: Piece, away: float, promised: float
) -> float:
    role = players.tactics.teams[piece.team].roles[part]
    liking = float(health_lost(target)) if weapon.at_friends else _liking(fight, players, role, piece, target, away)
    formula = players.tactics.likings[weapon.first_pair + target.kind][part]
    if formula:
        liking += _liking_by(fight, players, formula, piece, target, away)
    return liking + role.damage * promised - 1e3 * declared_on(fight, target) - lateness(fight, players, target)


@apart
def _liking_by(fight: Fight, players: Players, formula: int, piece: Piece, target: Piece, away: float) -> float:
    set_range(fight, away)
    return settle(fight, formula, piece, target, players.memory.luck)[0] / v.THOUSANDTHS


@inlined
def _liking(fight: Fight, players: Players, role: Role, piece: Piece, target: Piece, away: float) -> float:
    """What the weights make of an enemy, the odds aside."""
    liking = role.wounded * health_lost(target) - role.weak * health_left(target)
    liking -= role.near * int(away * 1e4 + 0.5) * 1e-4 if role.near else 0.0
    liking += role.carrier * (target.carries >= 0) + role.focus * (
        target.number == players.memory.last_target[piece.team]
    )
    if target.layer == v.STRUCTURES and role.figures_first >= 0.5:
        kind = kind_of(fight, target)
        liking -= 1e6 * (1 if kind.base or (kind.prize and role.prize > 0) else 2)
    return liking


@compiled
def _endangers_friends(fight: Fight, piece: Piece, weapon: Weapon, target: Piece) -> bool:
    for friend in pieces_of(fight, piece.team):
        if friend.state == IN and gap(fight, target, friend) + target.size <= weapon.blast + HAIR:
            return fight.rules.friendly_fire
    return False


@compiled
def has_good_attack(fight: Fight, players: Players, piece: Piece) -> bool:
    """From where it stands, and good enough for its tactic to `linger` over."""
    for weapon in weapons_of(fight, piece):
        is_ready = not (fight.rules.has_actions and fight.state.unready >> weapon.slot & 1)
        if is_ready and is_loaded(fight, piece, weapon) and best_target(fight, players, piece, weapon) != v.NOBODY:
            return players.promised * role_of(players, piece).linger >= 1 - 1e-4
    return False
