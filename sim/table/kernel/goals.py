"""Tactics at work: which role a figure plays, and where it wants to go.

Each thing that a figure could make for pulls with its weight over one more than its distance. The strongest pull wins.
"""

import math

from fairfight.sim.kernel.compiling import compiled, inlined
from fairfight.sim.kernel.luck import uniform
from fairfight.sim.kernel.tables import Book
from fairfight.sim.table import vocabulary as v
from fairfight.sim.table.kernel.nearby import gather, gather_roughly, least_distance
from fairfight.sim.table.kernel.odds import edge_over, wanted_range
from fairfight.sim.table.kernel.pieces import roll
from fairfight.sim.table.kernel.shapes import view
from fairfight.sim.table.kernel.space import gap, length, measure
from fairfight.sim.table.kernel.state import FAR, HAIR, Piece, Role, Table, Team

INSIDE = 1e-5
"""How far inside a range a figure stops, so that rounding cannot leave it outside."""
URGENT = 1e6


@compiled
def take_role(table: Table, book: Book, piece: Piece) -> None:
    """The first of its roles that applies now. The last is the tactic's own weights, which always do."""
    team, kind = table.team[piece.team], table.kinds[piece.kind]
    for number in range(team.roles):
        piece.role = number
        is_open = piece.roles >> number & 1 and _is_ahead(table, piece.team, team.role[number].ahead)
        if is_open and (not kind.when[number] or book[roll(table, book, kind.when[number], piece, piece)]):
            return


@inlined
def _is_ahead(table: Table, team: int, times: float) -> bool:
    for other in range(table.teams if times else 0):
        if other != team and table.score.health[team] < times * table.score.health[other]:
            return False
    return True


@inlined
def pull(table: Table, piece: Piece, weight: float, x: float, y: float, short: float, target: int) -> None:
    """Make this the goal if it pulls hardest. The figure is to stop `short` of it; `target` is the piece there."""
    goal = table.goal
    strength = weight / (1 + measure(table, x - piece.x, y - piece.y))
    if strength > goal.pull * (1 + HAIR):
        goal.pull, goal.x, goal.y, goal.short, goal.piece = strength, x, y, short, target


@compiled
def _pull_to_piece(table: Table, book: Book, piece: Piece, weight: float, number: int) -> None:
    """To the range that it wants to attack from."""
    if number >= 0:
        target = table.pieces[number]
        wanted = wanted_range(table, book, piece, target) if table.kinds[piece.kind].arm_count else 1.0
        short = wanted + piece.size + target.size - INSIDE * (not table.rules.grid)
        pull(table, piece, weight, target.x, target.y, short, number)


@compiled
def choose_goal(table: Table, book: Book, piece: Piece, move: float) -> None:
    """Set `table.goal`. With nothing to pull it, a figure's goal is where it stands."""
    team, goal, rules = table.team[piece.team], table.goal, table.rules
    role = team.role[piece.role]
    goal.pull, goal.x, goal.y, goal.short, goal.piece, goal.backs = 0.0, piece.x, piece.y, 0.0, v.NOBODY, 0
    if role.random:
        angle, far = 2 * math.pi * uniform(table.luck), move * math.sqrt(uniform(table.luck)) * (not rules.grid)
        goal.x, goal.y = piece.x + far * math.cos(angle), piece.y + far * math.sin(angle)
        return
    if rules.has_flag and _has_flag_duty(table, piece):
        return
    aimless = role.objective > 0 and not _pull_to_objective(table, book, piece, role)
    if role.enemy > 0 or aimless:
        quarry = _quarry(table, book, piece, role)
        if quarry >= 0 and (aimless or not 0 < role.notice < gap(table, piece, table.pieces[quarry]) - HAIR):
            _pull_to_piece(table, book, piece, max(role.enemy, role.objective * aimless), quarry)
    if role.defend > 0:
        intruders = gather(table, team.foes, team.home_x, team.home_y, role.defend)
        _pull_to_piece(table, book, piece, URGENT, _nearest(table, piece, intruders))
    if role.prize > 0:
        _pull_to_prize(table, book, piece, role.prize, move)
    if role.tend > 0 and table.kinds[piece.kind].tends:
        _pull_to_patient(table, piece, role.tend)
    if role.cover > 0:
        _pull_to_cover(table, piece, role.cover)
    if role.home > 0 or role.post > 0:
        pull(table, piece, role.home, team.home_x, team.home_y, 0.0, v.NOBODY)
        pull(table, piece, role.post, piece.post_x, piece.post_y, 0.0, v.NOBODY)
    if goal.piece >= 0:
        _take_position(table, piece, role)


@compiled
def _take_position(table: Table, piece: Piece, role: Role) -> None:
    """Press on while the goal is out of sight; and to stand off, back away from one that is too near."""
    goal, rules, target = table.goal, table.rules, table.pieces[table.goal.piece]
    goal.backs = role.stand_off > 0 and target.team != piece.team and not target.structure
    if role.screen > 0 and target.team != piece.team:
        goal.short = max(goal.short, _behind_screen(table, piece, target) - role.screen)
    if rules.grid:
        return
    apart = length(piece.x - goal.x, piece.y - goal.y)
    if rules.has_terrain and rules.sight_blockers | rules.hiding and view(table, piece.x, piece.y, target) < 0:
        goal.short = min(goal.short, piece.size + target.size + 0.5 * min(table.kinds[piece.kind].reach, 1.0))
        if apart <= goal.short + INSIDE:  # it is just round a corner
            goal.short = piece.size + target.size
    elif goal.backs and HAIR < apart < goal.short - INSIDE:
        goal.x = min(max(goal.x + (piece.x - goal.x) * goal.short / apart, 0.0), rules.width)
        goal.y = min(max(goal.y + (piece.y - goal.y) * goal.short / apart, 0.0), rules.height)
        goal.short = 0.0


@compiled
def _behind_screen(table: Table, piece: Piece, target: Piece) -> float:
    """Of the friends that stand off, how far the one nearest the target is from it; or 0 if there is none."""
    team, nearest = table.team[piece.team], FAR
    for number in range(team.first_piece, team.end_piece):
        friend = table.pieces[number]
        if friend.state == v.IN and team.role[friend.role].stand_off > 0 and number != piece.number:
            nearest = min(nearest, gap(table, friend, target))
    return nearest if nearest < FAR else 0.0


@compiled
def _nearest(table: Table, piece: Piece, count: int) -> int:
    """Among the pieces found."""
    nearest, best = v.NOBODY, FAR
    for found in range(count):
        other = table.pieces[table.found[found]]
        apart = gap(table, piece, other) + 1e-9 * other.number
        if apart < best:
            nearest, best = other.number, apart
    return nearest


@compiled
def _pull_to_prize(table: Table, book: Book, piece: Piece, weight: float, move: float) -> None:
    """To the nearest that it can attack in this go, unless as many as can attack it are on their way."""
    strikes, count = move + table.kinds[piece.kind].reach + piece.size, 0
    for found in range(gather(table, 1 << v.STRUCTURES, piece.x, piece.y, strikes)):
        prize = table.pieces[table.found[found]]
        if prize.lured_go != table.go:
            prize.lured_go, prize.lured = table.go, 0
        table.found[count] = prize.number
        count += table.kinds[prize.kind].prize and prize.team != piece.team and not 0 < table.rules.crowd <= prize.lured
    nearest = _nearest(table, piece, count)
    _pull_to_piece(table, book, piece, weight, nearest)
    if nearest >= 0:
        table.pieces[nearest].lured += table.goal.piece == nearest


@compiled
def _quarry(table: Table, book: Book, piece: Piece, role: Role) -> int:
    """The nearest enemy, or the nearest of the enemy squad that is nearest its own. `prey` and `focus` shorten ways."""
    team, squad = table.team[piece.team], _squad_to_charge(table, piece) if role.together >= 0.5 else v.NOBODY
    within = FAR if role.prey else least_distance(table, team.foes, piece.x, piece.y, squad) + abs(role.focus)
    quarry, best = v.NOBODY, FAR
    for found in range(gather_roughly(table, team.foes, piece.x, piece.y, within)):
        foe = table.pieces[table.found[found]]
        apart = gap(table, piece, foe) - role.focus * (foe.number == team.last_target) + 1e-9 * foe.number
        if role.prey:
            apart -= role.prey * edge_over(table, book, piece, foe)
        if apart < best and squad in (v.NOBODY, foe.squad):
            quarry, best = foe.number, apart
    return quarry


@compiled
def _squad_to_charge(table: Table, piece: Piece) -> int:
    """Chosen once for each go."""
    ours = table.squads[piece.squad]
    if ours.charge_go != table.go:
        ours.charge_go, ours.charges, best = table.go, v.NOBODY, FAR
        for number in range(table.squad_count):
            squad = table.squads[number]
            if squad.standing and table.team[piece.team].foes >> squad.layer & 1:
                dx = squad.sum_x / squad.standing - ours.sum_x / ours.standing
                apart = length(dx, squad.sum_y / squad.standing - ours.sum_y / ours.standing)
                if apart < best - HAIR:
                    ours.charges, best = number, apart
    return ours.charges  # type: ignore[no-any-return]


@compiled
def _has_flag_duty(table: Table, piece: Piece) -> bool:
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
def _pull_to_objective(table: Table, book: Book, piece: Piece, role: Role) -> bool:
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
        _pull_to_piece(table, book, piece, role.objective, _nearest_base(table, piece))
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
        rival = _nearest(table, piece, gather(table, table.team[piece.team].foes, x, y, within))
        _pull_to_piece(table, book, piece, weight * (2 + 2 * within), rival)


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
        _pull_to_piece(table, book, piece, role.objective, thief)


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


@compiled
def _pull_to_patient(table: Table, piece: Piece, weight: float) -> None:
    """To a hurt friend that one of its weapons is for."""
    team, kind = table.team[piece.team], table.kinds[piece.kind]
    for number in range(kind.first_arm, kind.first_arm + kind.arm_count):
        arm = table.arms[number]
        for other in range(team.first_piece, team.end_piece * arm.friends):
            friend = table.pieces[other]
            is_hurt = friend.state == v.IN and friend.facts[0, v.HEALTH_LEFT] < friend.facts[0, v.HEALTH]
            if is_hurt and other != piece.number and table.pairs[arm.first_pair + friend.kind].attack:
                short = arm.reach + piece.size + friend.size - INSIDE * (not table.rules.grid)
                pull(table, piece, weight, friend.x, friend.y, short, other)


@compiled
def _pull_to_cover(table: Table, piece: Piece, weight: float) -> None:
    """It claims the nearest free spot in or behind cover, and keeps it."""
    if piece.spot < 0:
        best, seat = FAR, table.team[piece.team].seat
        for number in range(table.spot_count):
            spot = table.spots[number]
            apart = length(spot.x - piece.x, spot.y - piece.y) + HAIR * uniform(table.luck)
            if (
                apart < best
                and spot.holder < 0
                and spot.seat == seat
                and not spot.ground & table.kinds[piece.kind].barred
            ):
                piece.spot, best = number, apart
    if piece.spot >= 0:
        spot = table.spots[piece.spot]
        spot.holder = piece.number
        pull(table, piece, weight, spot.x, spot.y, 0.0, v.NOBODY)
