"""Tactics at work: where a figure wants to go."""

import math

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled
from fairfight.sim.native.luck import uniform
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.errands import has_flag_duty, pull_to_objective
from fairfight.sim.table.kernel.nearby import gather, gather_roughly, least_distance
from fairfight.sim.table.kernel.odds import edge_over
from fairfight.sim.table.kernel.pulls import INSIDE, URGENT, nearest_found, pull, pull_to_piece
from fairfight.sim.table.kernel.shapes import view
from fairfight.sim.table.kernel.space import gap, length
from fairfight.sim.table.kernel.state import FAR, HAIR, Piece, Role, Table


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
    if rules.has_flag and has_flag_duty(table, piece):
        return
    aimless = role.objective > 0 and not pull_to_objective(table, book, piece, role)
    if role.enemy > 0 or aimless:
        quarry = _quarry(table, book, piece, role)
        if quarry >= 0 and (aimless or not 0 < role.notice < gap(table, piece, table.pieces[quarry]) - HAIR):
            pull_to_piece(table, book, piece, max(role.enemy, role.objective * aimless), quarry)
    if role.defend > 0:
        intruders = gather(table, team.foes, team.home_x, team.home_y, role.defend)
        pull_to_piece(table, book, piece, URGENT, nearest_found(table, piece, intruders))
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
def _pull_to_prize(table: Table, book: Book, piece: Piece, weight: float, move: float) -> None:
    """To the nearest that it can attack in this go, unless as many as can attack it are on their way."""
    strikes, count = move + table.kinds[piece.kind].reach + piece.size, 0
    for found in range(gather(table, 1 << v.STRUCTURES, piece.x, piece.y, strikes)):
        prize = table.pieces[table.found[found]]
        if prize.lured_go != table.go:
            prize.lured_go, prize.lured = table.go, 0
        table.found[count] = prize.number
        count += table.kinds[prize.kind].prize and prize.team != piece.team and not 0 < table.rules.crowd <= prize.lured
    nearest = nearest_found(table, piece, count)
    pull_to_piece(table, book, piece, weight, nearest)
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
