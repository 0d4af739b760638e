"""Making for what wins the game: flags, homes, bases and hills."""

from fairfight.sim.engine.fight import Fight, army_of, kind_of
from fairfight.sim.engine.objectives import team_after
from fairfight.sim.engine.space.measuring import is_at, length, measure, square_of
from fairfight.sim.engine.space.nearby import gather
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.native.compiling import compiled
from fairfight.sim.native.luck import uniform
from fairfight.sim.players.appeal import URGENT, consider, consider_piece, inside, nearest_of
from fairfight.sim.players.records import Players, Role
from fairfight.sim.rules.records import Site
from fairfight.sim.rules.vocabulary import FAR, HAIR, NEUTRAL, NOBODY


@compiled
def has_flag_duty(fight: Fight, players: Players, piece: Piece) -> bool:
    """A carrier heads home, and of each team the figure nearest a dropped flag goes for it."""
    team, close = fight.teams[piece.team], fight.rules.objectives.flag_within - inside(fight)
    if piece.carries >= 0:
        return consider(fight, players, piece, URGENT, team.home_x, team.home_y, close)
    for seats in range(fight.rules.teams if piece.team != NEUTRAL and kind_of(fight, piece).holds else 0):
        owner = fight.teams[team_after(fight, piece.team, seats)]
        if owner.carrier < 0 and not owner.flag_is_home:
            mine = measure(fight, owner.flag_x - piece.x, owner.flag_y - piece.y)
            if not len(gather(fight, 1 << piece.team, owner.flag_x, owner.flag_y, mine - piece.size - 3 * HAIR)):
                consider(fight, players, piece, URGENT, owner.flag_x, owner.flag_y, close)
    return players.goal.appeal > 0


@compiled
def consider_objective(fight: Fight, players: Players, piece: Piece, role: Role) -> bool:
    """Returns whether there is one: a hill or an objective, an enemy's flag or camp, or the pieces of its base."""
    rules, thief = fight.rules.objectives, fight.teams[piece.team].carrier
    for number in range(len(fight.rules.mission.sites) * (not role.mission)):
        site = fight.rules.mission.sites[number]
        is_kept = fight.holders[number] == piece.team + 1 and not is_at(fight, piece, site.x, site.y, site.within)
        if site.is_hill:
            _consider_hill(fight, players, piece, site, role.objective)
        else:
            consider(fight, players, piece, role.objective * (0.1 if is_kept else 1.0), site.x, site.y, site.within / 2)
    for number in range(fight.rules.teams * (rules.has_flag or rules.has_takeover)):
        owner, weight = fight.teams[number], role.objective * (1 - 1e-6 * players.memory.precedence[number])
        if number != piece.team and rules.has_flag and owner.carrier < 0:
            consider(fight, players, piece, weight, owner.flag_x, owner.flag_y, rules.flag_within - inside(fight))
        if number != piece.team and rules.has_takeover and owner.beaten < 0:
            consider(fight, players, piece, weight, owner.home_x, owner.home_y, rules.takeover_within - inside(fight))
    if rules.has_base:
        consider_piece(fight, players, piece, role.objective, _nearest_base(fight, players, piece))
    if role.flank and players.goal.appeal:
        _go_by_flank(fight, players, piece, role)
    if not players.goal.appeal and thief >= 0 and fight.pieces[thief].team != piece.team:
        consider_piece(fight, players, piece, role.objective, thief)
    return players.goal.appeal > 0


@compiled
def _consider_hill(fight: Fight, players: Players, piece: Piece, hill: Site, weight: float) -> None:
    """A hill scores only when it is held alone, so a figure that is on it goes for any enemy that is on it too."""
    within = hill.within
    consider(fight, players, piece, weight, hill.x, hill.y, within / 2)
    if measure(fight, hill.x - piece.x, hill.y - piece.y) <= within + HAIR:
        rival = nearest_of(fight, players, piece, gather(fight, army_of(fight, piece).foes, hill.x, hill.y, within))
        consider_piece(fight, players, piece, weight * (2 + 2 * within), rival)


@compiled
def _nearest_base(fight: Fight, players: Players, piece: Piece) -> int:
    nearest, best = NOBODY, FAR
    for number in army_of(fight, piece).enemy_bases:
        base = fight.pieces[number]
        apart = square_of(base.x - piece.x, base.y - piece.y) + 1e-6 * players.memory.precedence[base.team]
        apart += FAR * (base.state != IN)  # with no branch, which would often be guessed wrong
        nearest, best = number if apart < best - HAIR else nearest, min(apart, best)
    return nearest


@compiled
def _go_by_flank(fight: Fight, players: Players, piece: Piece, role: Role) -> None:
    """Until it is most of the way from home to the goal, keep out to the side where there are fewer enemies."""
    team, goal, ground, flank = fight.teams[piece.team], players.goal, fight.rules.ground, players.memory.flank
    dx, dy = goal.x - team.home_x, goal.y - team.home_y
    whole = max(length(dx, dy), HAIR)
    done = ((piece.x - team.home_x) * dx + (piece.y - team.home_y) * dy) / (whole * whole)
    if done < 0.7:
        if not flank[piece.team]:
            flank[piece.team] = _emptier_side(fight, players, piece, dx, dy)
        out = flank[piece.team] * role.flank * (abs(dy) * ground.width + abs(dx) * ground.height) / 2 / (whole * whole)
        ahead = max(done, 0.0) + 0.2
        goal.x = min(max(team.home_x + dx * ahead - dy * out, 0.0), ground.width)
        goal.y = min(max(team.home_y + dy * ahead + dx * out, 0.0), ground.height)
        goal.short, goal.piece = 0.0, NOBODY


@compiled
def _emptier_side(fight: Fight, players: Players, piece: Piece, dx: float, dy: float) -> int:
    """1 for the left of a line from its home, -1 for the right."""
    team, crowding = fight.teams[piece.team], uniform(players.memory.luck) - 0.5
    for number in gather(fight, army_of(fight, piece).foes, team.home_x, team.home_y, FAR):
        side = dx * (fight.pieces[number].y - team.home_y) - dy * (fight.pieces[number].x - team.home_x)
        crowding += (side > HAIR) - (side < -HAIR)
    return -1 if crowding > 0 else 1
