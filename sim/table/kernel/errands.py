"""Making for what wins the game: flags, homes, bases and hills."""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.nearby import gather
from fairfight.sim.table.kernel.pulls import INSIDE, URGENT, nearest_found, pull, pull_to_piece
from fairfight.sim.table.kernel.space import length, measure
from fairfight.sim.table.kernel.state import FAR, HAIR, Piece, Role, Table, Team


@compiled
def has_flag_duty(table: Table, piece: Piece) -> bool:
    """A carrier heads home, and the figure nearest its team's dropped flag goes for it."""
    team, close = table.team[piece.team], table.rules.flag_within - INSIDE * (not table.rules.grid)
    if piece.carries >= 0:
        pull(table, piece, URGENT, team.home_x, team.home_y, close, v.NOBODY)
        return True
    for number in range(table.teams if piece.team != v.NEUTRAL and table.kinds[piece.kind].holds else 0):
        owner = table.team[number]
        if owner.carrier < 0 and not owner.flag_home:
            mine = measure(table, owner.flag_x - piece.x, owner.flag_y - piece.y)
            if not gather(table, 1 << piece.team, owner.flag_x, owner.flag_y, mine - piece.size - 3 * HAIR):
                pull(table, piece, URGENT, owner.flag_x, owner.flag_y, close, v.NOBODY)
                return True
    return False


@compiled
def pull_to_objective(table: Table, book: Book, piece: Piece, role: Role) -> bool:
    """Returns whether there is one: a hill, an enemy's flag or camp, or the pieces of its base."""
    rules, goal, inside = table.rules, table.goal, INSIDE * (not table.rules.grid)
    if rules.has_hill:
        _pull_to_hill(table, book, piece, role.objective)
    for number in range(table.teams):
        owner = table.team[number]
        if number == piece.team:
            continue
        if rules.has_flag and owner.carrier < 0:
            pull(table, piece, role.objective, owner.flag_x, owner.flag_y, rules.flag_within - inside, v.NOBODY)
        if rules.has_takeover and owner.beaten < 0:
            pull(table, piece, role.objective, owner.home_x, owner.home_y, rules.takeover_within - inside, v.NOBODY)
    if rules.has_base:
        pull_to_piece(table, book, piece, role.objective, _nearest_base(table, piece))
    if role.flank and goal.pull:
        _go_by_flank(table, piece, role)
    if rules.has_flag and not goal.pull:
        _pull_to_carriers(table, book, piece, role)
    return bool(goal.pull > 0)


@compiled
def _pull_to_hill(table: Table, book: Book, piece: Piece, weight: float) -> None:
    """A hill scores only when it is held alone, so a figure that is on it goes for any enemy that is on it too."""
    x, y, within = table.rules.hill_x, table.rules.hill_y, table.rules.hill_within
    pull(table, piece, weight, x, y, within / 2, v.NOBODY)
    if measure(table, x - piece.x, y - piece.y) <= within + HAIR:
        rival = nearest_found(table, piece, gather(table, table.team[piece.team].foes, x, y, within))
        pull_to_piece(table, book, piece, weight * (2 + 2 * within), rival)


@compiled
def _nearest_base(table: Table, piece: Piece) -> int:
    nearest, best = v.NOBODY, FAR
    for listed in range(table.base_count):
        base = table.pieces[table.bases[listed]]
        if base.state == v.IN and base.team != piece.team:
            apart = (base.x - piece.x) ** 2 + (base.y - piece.y) ** 2
            if apart < best - HAIR:
                nearest, best = base.number, apart
    return nearest


@compiled
def _pull_to_carriers(table: Table, book: Book, piece: Piece, role: Role) -> None:
    """With the enemy's flag taken, stop whoever has ours."""
    thief = table.team[piece.team].carrier
    if thief >= 0 and table.pieces[thief].team != piece.team:
        pull_to_piece(table, book, piece, role.objective, thief)


@compiled
def _go_by_flank(table: Table, piece: Piece, role: Role) -> None:
    """Until it is most of the way from home to the goal, keep out to the side where there are fewer enemies."""
    team, goal, rules = table.team[piece.team], table.goal, table.rules
    dx, dy = goal.x - team.home_x, goal.y - team.home_y
    whole = max(length(dx, dy), HAIR)
    done = ((piece.x - team.home_x) * dx + (piece.y - team.home_y) * dy) / whole**2
    if done < 0.7:
        if not team.flank:
            team.flank = _emptier_side(table, team, dx, dy)
        out = team.flank * role.flank * (abs(dy) * rules.width + abs(dx) * rules.height) / 2 / whole**2
        ahead = max(done, 0.0) + 0.2
        goal.x = min(max(team.home_x + dx * ahead - dy * out, 0.0), rules.width)
        goal.y = min(max(team.home_y + dy * ahead + dx * out, 0.0), rules.height)
        goal.short, goal.piece = 0.0, v.NOBODY


@compiled
def _emptier_side(table: Table, team: Team, dx: float, dy: float) -> float:
    """1 for the left of a line from its home, -1 for the right."""
    crowding = uniform(table.luck) - 0.5
    for found in range(gather(table, team.foes, team.home_x, team.home_y, FAR)):
        foe = table.pieces[table.found[found]]
        side = dx * (foe.y - team.home_y) - dy * (foe.x - team.home_x)
        crowding += (side > HAIR) - (side < -HAIR)
    return -1.0 if crowding > 0 else 1.0
