"""How a skirmish is won: armies, bases, flags, takeovers and hills."""

from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.log import note
from fairfight.sim.table.kernel.nearby import gather
from fairfight.sim.table.kernel.pieces import remove
from fairfight.sim.table.kernel.space import is_within, length
from fairfight.sim.table.kernel.state import FAR, HAIR, Piece, Table, Team

STILL_ROUNDS = 5
"""A game that reaches the round limit after this many rounds without a move or an attack is a stalemate."""


@inlined
def is_near(table: Table, piece: Piece, x: float, y: float, within: float) -> bool:
    return is_within(table, x - piece.x, y - piece.y, within + piece.size + HAIR)


@compiled
def judge(table: Table) -> None:
    """End the game if a team has won, or at most one is unbeaten. Where others play on, a beaten team leaves."""
    winners = unbeaten = 0
    winner = last = table.teams
    way, table.shaken = v.LAST_STANDING, 0
    for number in range(table.teams):
        team = table.team[number]
        if team.won >= 0:
            winners, winner = winners + 1, number
        if team.beaten < 0:
            team.beaten = _how_beaten(table, team, number)
            way = max(way, team.beaten)
        if team.beaten < 0:
            unbeaten, last = unbeaten + 1, number
    if table.ending >= 0:
        return
    if winners:
        table.winner, table.ending = winner if winners == 1 else table.teams, table.team[winner].won
    elif unbeaten <= 1:
        table.winner, table.ending = last, way if unbeaten else v.BOTH_OUT
    elif way != v.LAST_STANDING:
        for number in range(table.piece_count):
            piece = table.pieces[number]
            if piece.state == v.IN and piece.layer < v.NEUTRAL and table.team[piece.team].beaten >= 0:
                remove(table, piece, v.NOBODY, True)


@inlined
def _how_beaten(table: Table, team: Team, number: int) -> int:
    left = table.score.standing[number] + team.coming
    if team.base_lost:
        return v.BASE_DESTROYED
    if left == 0:
        return v.LAST_STANDING
    return v.ARMY_BROKEN if team.figures - left > table.rules.breaks_at * team.figures + HAIR else -1


@inlined
def handle_flags(table: Table, piece: Piece) -> None:
    """At the end of its move a figure may pick up a flag, put its own back, or score."""
    rules, team = table.rules, table.team[piece.team]
    for number in range(table.teams):
        owner = table.team[number]
        if owner.carrier >= 0 or (number == piece.team and owner.flag_home):
            continue
        if is_near(table, piece, owner.flag_x, owner.flag_y, rules.flag_within):
            if number == piece.team and rules.returns_on_touch:
                _put_back(table, piece)
            elif piece.carries < 0:
                piece.carries, owner.carrier, owner.flag_home = number, piece.number, 0
                note(table, v.FLAG_TAKEN, piece.number, v.NOBODY, number, 0)
    if piece.carries >= 0 and is_near(table, piece, team.home_x, team.home_y, rules.flag_within):
        if piece.carries == piece.team:
            piece.carries = v.NOBODY
            _put_back(table, piece)
        else:
            team.won, table.shaken = v.FLAG_CAPTURED, 1


@inlined
def _put_back(table: Table, piece: Piece) -> None:
    team = table.team[piece.team]
    team.flag_x, team.flag_y, team.flag_home, team.carrier = team.home_x, team.home_y, 1, v.NOBODY
    note(table, v.FLAG_RETURNED, piece.number, v.NOBODY, piece.team, 0)


@compiled
def keep_clear_of_flag(table: Table, piece: Piece, move: float) -> None:
    """Only so many may choose to stay near their flag. Any more have their goal moved to the edge of that zone."""
    rules, team, goal = table.rules, table.team[piece.team], table.goal
    if not is_within(table, piece.x - team.home_x, piece.y - team.home_y, rules.guard_zone + move):
        return
    dx, dy = goal.x - piece.x, goal.y - piece.y
    share = min(max(length(dx, dy) - goal.short, 0.0), move) / max(length(dx, dy), HAIR)
    x, y = piece.x + dx * share, piece.y + dy * share
    if not is_within(table, x - team.home_x, y - team.home_y, rules.guard_zone - HAIR):
        return
    team.guards += 1
    if team.guards > rules.guards:
        dx, dy = piece.x - team.home_x, piece.y - team.home_y
        if length(dx, dy) < HAIR:
            dx, dy = rules.width / 2 - piece.x + HAIR, rules.height / 2 - piece.y
        out = rules.guard_zone / length(dx, dy)
        goal.x, goal.y, goal.short, goal.piece = team.home_x + dx * out, team.home_y + dy * out, 0.0, v.NOBODY


@compiled
def _holders(table: Table, number: int, x: float, y: float, within: float) -> int:
    """How many of a team's figures that can hold ground are that near a point."""
    count = 0
    for found in range(gather(table, 1 << number, x, y, within)):
        count += table.kinds[table.pieces[table.found[found]].kind].holds
    return count


@compiled
def try_takeover(table: Table, number: int) -> None:
    """At the end of a team's turn it takes a base that it has reached, if nobody defends it."""
    rules = table.rules
    for other in range(table.teams):
        owner = table.team[other]
        x, y = owner.home_x, owner.home_y
        is_reached = other != number and owner.beaten < 0 and _holders(table, number, x, y, rules.takeover_within)
        if is_reached and not (rules.defended_within and gather(table, 1 << other, x, y, rules.defended_within)):
            table.team[number].won, table.shaken = v.BASE_TAKEN, 1


@compiled
def score_hill(table: Table) -> None:
    """A team that ends a round alone on the hill scores a point."""
    rules, present, holder = table.rules, 0, 0
    for number in range(table.teams):
        if _holders(table, number, rules.hill_x, rules.hill_y, rules.hill_within):
            present, holder = present + 1, number
    if present == 1:
        team = table.team[holder]
        team.points += 1
        note(table, v.HILL_POINT, v.NOBODY, v.NOBODY, holder, team.points)
        if team.points == rules.hill_points:
            team.won, table.shaken = v.HILL_HELD, 1


@compiled
def call_time(table: Table, ending: int) -> None:
    """The game stops undecided. Points for the hill, and then the tie-break, may yet give a winner."""
    rules, best = table.rules, -FAR
    if ending == v.ROUND_LIMIT and table.round - table.last_stir >= STILL_ROUNDS:
        ending = v.STALEMATE
    most_points = runners_up = 0
    for number in range(table.teams):
        team = table.team[number]
        left = table.score.health[number] if rules.tie_break == v.MOST_HEALTH else table.score.standing[number]
        score = 1e9 * team.points + left * (rules.tie_break != v.NO_TIE_BREAK)
        if team.beaten < 0 and score >= best:
            table.winner, best = number if score > best else table.teams, score
        runners_up, most_points = max(runners_up, min(team.points, most_points)), max(most_points, team.points)
    table.ending = ending if table.winner == table.teams else v.HILL_HELD if most_points > runners_up else v.TIE_BREAK
