"""A round: who comes back, whose go it is, and what happens when all have gone."""

from fairfight.sim.engine.outcomes import Book
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.luck import below
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.goes import call_up, travel
from fairfight.sim.table.kernel.pieces import arrive, freeze, roll, roll_move, shift, upkeep
from fairfight.sim.table.kernel.shapes import crossed
from fairfight.sim.table.kernel.space import measure, square_at
from fairfight.sim.table.kernel.state import HAIR, Piece, Table
from fairfight.sim.table.kernel.stepping import free_square_near
from fairfight.sim.table.kernel.urgency import most_urgent

DECK = 54
"""Cards are numbered in the order of play: the red joker, the black, and then four of each rank from the aces down."""


@compiled
def bring_back(table: Table, book: Book) -> None:
    """Figures that are out walk toward home, wait there, and come back."""
    for number in range(table.teams):
        team = table.team[number]
        for member in range(team.first_piece, team.end_piece if team.coming else 0):
            piece = table.pieces[member]
            if piece.state == v.WALKING_HOME:
                _walk_home(table, book, piece)
            elif piece.state == v.WAITING and piece.back_in <= table.round and team.beaten < 0:
                x, y = team.home_x, team.home_y
                if table.rules.grid:
                    x, y = free_square_near(table, piece, x, y)
                team.coming -= 1
                arrive(table, piece, x, y)


@inlined
def _walk_home(table: Table, book: Book, piece: Piece) -> None:
    team, goal, rule = table.team[piece.team], table.goal, table.kinds[piece.kind].move
    goal.x, goal.y, goal.short, goal.piece, goal.backs = team.home_x, team.home_y, 0.0, v.NOBODY, 0
    if rule:
        travel(table, book, piece, roll_move(table, book, piece))
    if not rule or measure(table, piece.x - goal.x, piece.y - goal.y) <= table.rules.grid + HAIR:
        piece.state, piece.back_in = v.WAITING, table.round + table.rules.returns + 1


@compiled
def wander(table: Table) -> None:
    """Each bystander takes one of its steps at random, unless that leaves the table or enters what it would avoid."""
    rules, neutral = table.rules, table.team[v.NEUTRAL]
    for number in range(neutral.first_piece, neutral.end_piece):
        piece = table.pieces[number]
        if piece.layer == v.BYSTANDERS and piece.state == v.IN:
            way, kind = below(table.luck, rules.wanders), table.kinds[piece.kind]
            x, y = piece.x + rules.wander[way, 0], piece.y + rules.wander[way, 1]
            if not (0 <= x <= rules.width and 0 <= y <= rules.height):
                continue
            is_taken = rules.grid and table.squares[square_at(table, x, y)].occupied
            if not (is_taken or crossed(table, kind.barred | kind.risky, piece.x, piece.y, x, y)):
                shift(table, piece, x, y, v.MOVE)


@compiled
def deal(table: Table, book: Book) -> int:
    """Queue the squads by their best cards, and return how many there are. Each has one card before any has two."""
    count = dealt = 0
    for number in range(table.squad_count):
        squad = table.squads[number]
        squad.card = DECK
        if squad.standing and squad.layer <= v.NEUTRAL:
            squad.card = _draw_card(table, dealt % DECK)
            table.queue[count], count, dealt = number, count + 1, dealt + 1
    for listed in range(count):
        squad = table.squads[table.queue[listed]]
        leader = table.pieces[squad.first]
        while leader.state != v.IN:
            leader = table.pieces[leader.number + 1]
        for _ in range(min(book[roll(table, book, table.kinds[squad.kind].cards, leader, leader)] - 1, DECK - dealt)):
            squad.card, dealt = min(squad.card, _draw_card(table, dealt)), dealt + 1
    for listed in range(1, count):
        number, at = table.queue[listed], listed
        while at and table.squads[table.queue[at - 1]].card > table.squads[number].card:
            table.queue[at], at = table.queue[at - 1], at - 1
        table.queue[at] = number
    return count


@inlined
def _draw_card(table: Table, dealt: int) -> int:
    deck, drawn = table.deck, dealt + below(table.luck, DECK - dealt)
    deck[dealt], deck[drawn] = deck[drawn], deck[dealt]
    return deck[dealt]  # type: ignore[no-any-return]


@inlined
def team_in_turn(table: Table, turn: int) -> int:
    """Play passes round the seats from the first player, and then to whatever is neutral."""
    return table.seated[(table.first_seat + turn) % table.teams] if turn < table.teams else v.NEUTRAL


@compiled
def take_turns_by_squad(table: Table) -> int:
    """Queue one squad of each team in turn, and return how many there are."""
    count = 0
    for turn in range(table.teams + 1):
        team, rank = table.team[team_in_turn(table, turn)], 0
        for number in range(team.first_squad, team.end_squad):
            squad = table.squads[number]
            if squad.standing and squad.layer <= v.NEUTRAL:
                squad.card, rank, at = rank, rank + 1, count
                while at and table.squads[table.queue[at - 1]].card > squad.card:
                    table.queue[at], at = table.queue[at - 1], at - 1
                table.queue[at], count = number, count + 1
    return count


@compiled
def call_up_team(table: Table, book: Book, number: int) -> None:
    """Add to the coming go all of a team's figures, or the next of its few activations."""
    team = table.team[number]
    if table.rules.activations and number != v.NEUTRAL:
        chosen = most_urgent(table, book, number)
        if chosen >= 0:
            table.pieces[chosen].last_round, table.acting[table.acting_count] = table.round, chosen
            table.acting_count += 1
    else:
        for squad in range(team.first_squad, team.end_squad):
            call_up(table, table.squads[squad])


@compiled
def end_round(table: Table, book: Book) -> None:
    """Every figure works through `[round_end]`, reading the fight as it stood when the goes ended."""
    freeze(table)
    for number in range(table.piece_count):
        piece = table.pieces[number]
        if piece.state == v.IN and table.kinds[piece.kind].round_end and not piece.structure:
            upkeep(table, book, piece, table.kinds[piece.kind].round_end)
    table.frozen = 0
