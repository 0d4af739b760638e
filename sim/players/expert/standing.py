"""The cues of how a team stands, and of the state that a figure is in."""

from fairfight.sim.engine.fight import Fight, health_left, members_of, weapons_of
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert.network import note
from fairfight.sim.players.expert.records import Mind
from fairfight.sim.rules import vocabulary as v


@inlined
def squashed(number: float) -> float:
    """Between -1 and 1."""
    return number / (1 + abs(number))


@inlined
def health_share(fight: Fight, team: int) -> float:
    """One that is all in reserve as the game starts has no full health to go by."""
    return min(fight.state.score.health[team] / fight.state.score.full_health[team], 2.0)


@inlined
def share_left(piece: Piece) -> float:
    return health_left(piece) / max(piece.facts[v.HEALTH].now, 1)


@compiled
def rival_of(fight: Fight, team: int) -> int:
    """The strongest other team; of two that are as strong, the next round the table."""
    rival, best, teams = team, -1.0, fight.rules.teams
    for seats in range(1, teams):
        other = fight.state.seated[(fight.teams[team].seat + seats) % teams]
        strength = (fight.teams[other].beaten < 0) * (fight.teams[other].points + health_share(fight, other))
        rival, best = other if strength > best else rival, max(strength, best)
    return rival


@compiled
def note_standing(fight: Fight, mind: Mind, team: int) -> None:
    state, rules, rival = fight.state, fight.rules, rival_of(fight, team)
    note(mind, c.ALWAYS, 1.0)
    note(mind, mind.lore.fight, 1.0)
    note(mind, c.ROUND, state.round / rules.rounds)
    note(mind, c.EARLY, 1 / max(state.round, 1))
    note(mind, c.LAST_ROUND, state.round == rules.rounds)
    _note_team(fight, mind, team, c.OWN_HEALTH)
    _note_team(fight, mind, rival, c.RIVAL_HEALTH)
    scale = rules.mission.wins_at / 2 if rules.mission.wins_at else 4.0
    note(mind, c.OWN_POINTS, squashed(fight.teams[team].points / scale))
    note(mind, c.LEAD, squashed((fight.teams[team].points - fight.teams[rival].points) / scale))
    to_come = 0
    for turn in fight.turns[state.turn : state.turn_count * (rules.order != v.CARDS)]:  # cards may be face down
        to_come += 1 if rules.goes[turn.go].team == team else -1
    note(mind, c.TURNS_TO_COME, squashed(to_come / 2))
    if state.turn < state.turn_count and rules.order != v.CARDS:
        note(mind, c.GOES_NEXT, rules.goes[fight.turns[state.turn].go].team == team)
    for squad in fight.squads[0 : len(fight.squads) * (rules.space == v.LINE)]:
        left = 0.0
        for piece in members_of(fight, squad):
            left += share_left(piece) * (piece.state == IN) / (squad.end - squad.first)
        rows, figures = mind.lore.units[squad.kind] + (squad.team != team), max(squad.end - squad.first, 1)
        note(mind, rows + c.FRIENDS_LEFT, left)
        note(mind, rows + c.FRIENDS_OUT, 1 - squad.standing / figures)


@inlined
def _note_team(fight: Fight, mind: Mind, team: int, first: int) -> None:
    """A rival's cues are in the same order as its own."""
    score, rows, own = fight.state.score, first - c.OWN_HEALTH, fight.teams[team]
    note(mind, rows + c.OWN_HEALTH, 2 * health_share(fight, team) - 1)
    note(mind, rows + c.OWN_FIGURES, 2 * min(score.standing[team] / max(fight.rules.armies[team].figures, 1), 2.0) - 1)
    note(mind, rows + c.OWN_FEW, 1 / max(score.standing[team], 1))
    note(mind, rows + c.OWN_FRAIL, 1 / max(score.health[team], 1))
    note(mind, rows + c.OWN_FLAG_TAKEN, (own.carrier >= 0) + 0.5 * (not own.flag_is_home))
    lost, pieces = 0.0, 0
    for number in fight.rules.objectives.bases:
        base = fight.pieces[number]
        lost += (base.team == team) * (1 - share_left(base) * (base.state == IN))
        pieces += base.team == team
    note(mind, rows + c.OWN_BASE, lost / max(pieces, 1))


@compiled
def note_figure(fight: Fight, mind: Mind, piece: Piece) -> None:
    note(mind, mind.lore.units[piece.kind] + c.ACTS, 1.0)
    if piece.facts[v.HEALTH].now > 1:
        note(mind, c.HEALTH, 2 * share_left(piece) - 1)
        note(mind, c.FRAIL, 1 / max(health_left(piece), 1))
        note_last_points(mind, piece, c.ONE_LEFT)
    waiting = spent = 0.0
    for weapon in weapons_of(fight, piece):
        load = fight.loads[piece.number][weapon.slot]
        waiting, spent = waiting + load.wait, spent + (load.spent / weapon.ammo if weapon.ammo else 0.0)
    note(mind, c.RELOADING, squashed(waiting))
    note(mind, c.AMMO_SPENT, spent)
    note(mind, c.HAS_FLAG, fight.rules.objectives.has_flag and piece.carries >= 0)
    note(mind, c.HAS_ACTED, piece.last_round == fight.state.round)
    note_counters(fight, mind, piece, c.OWN)


@inlined
def note_last_points(mind: Mind, piece: Piece, first: int) -> None:
    if 0 < health_left(piece) <= 3 and piece.facts[v.HEALTH].now > 1:
        note(mind, first + health_left(piece) - 1, 1.0)


@inlined
def note_counters(fight: Fight, mind: Mind, piece: Piece, whose: int) -> None:
    for counter in range(len(fight.rules.counter_max)):
        count = piece.facts[v.FIRST_COUNTER + counter].now
        if count:
            note(mind, mind.lore.counters[counter] + whose, 2 * squashed(count))
