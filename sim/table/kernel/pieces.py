"""What can happen to a piece: it arrives, is moved, reads a rule, is harmed, healed or changed, and leaves."""

from fairfight.sim import limits
from fairfight.sim.engine.outcomes import Book, settle
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.table.kernel.log import note
from fairfight.sim.table.kernel.nearby import pick_up, put_down, slide
from fairfight.sim.table.kernel.shapes import ground_at
from fairfight.sim.table.kernel.state import THOUSANDTHS, Piece, Squad, Table
from fairfight.sim.tally import DEAD, DEALT, FLED, HEALED, TAKEN, WASTED


@compiled
def roll(table: Table, book: Book, rule: int, piece: Piece, target: Piece) -> int:
    """Settle a rule, and return where its row is. For a rule with no target, give the piece twice."""
    if table.rules.head_counts:
        look_around(table, piece)
    return settle(book, rule, piece.facts[table.frozen], target.facts[0], table.fight, table.luck)


@inlined
def roll_move(table: Table, book: Book, piece: Piece) -> float:
    kind = table.kinds[piece.kind]
    return kind.sure_move if kind.sure_move >= 0 else book[roll(table, book, kind.move, piece, piece)] / THOUSANDTHS  # type: ignore[no-any-return]


@compiled
def look_around(table: Table, piece: Piece) -> None:
    """Set the facts that depend on who is reading them."""
    for count in range(table.rules.head_counts):
        everyone = 0
        for team in range(table.teams):
            everyone += table.heads[table.frozen, team, count]
        allies = table.heads[table.frozen, piece.team, count]
        table.fight[v.FIRST_HEAD_COUNT + 2 * count] = allies
        table.fight[v.FIRST_HEAD_COUNT + 2 * count + 1] = everyone - allies * (piece.team != v.NEUTRAL)
    table.fight[v.NEW_LOSSES] = min(table.team[piece.team].new_losses, table.team[piece.team].figures)


@compiled
def number_places(table: Table) -> None:
    """Number each team's figures of each kind that are still in."""
    for kind in range(table.squad_count):
        table.places[kind] = 0
    for number in range(table.piece_count):
        piece = table.pieces[number]
        if piece.state == v.IN and piece.layer <= v.NEUTRAL:
            table.places[piece.kind] += 1
            piece.facts[0, v.PLACE] = table.places[piece.kind]


@compiled
def freeze(table: Table) -> None:
    """Until `table.frozen` is cleared, figures read themselves and the head counts as they are now."""
    for number in range(table.piece_count):
        piece = table.pieces[number]
        for fact in range(v.FACTS):
            piece.facts[1, fact] = piece.facts[0, fact]
    for team in range(v.NEUTRAL + 1):
        for count in range(table.rules.head_counts):
            table.heads[1, team, count] = table.heads[0, team, count]
    table.frozen = 1


@inlined
def set_fact(piece: Piece, fact: int, value: int) -> None:
    """Without a note in the log. The value must be within the fact's bounds."""
    piece.facts[0, fact] = piece.facts[1, fact] = value


@compiled
def set_counter(table: Table, piece: Piece, fact: int, value: int) -> None:
    """For a game's own rules. The value is kept within the counter's bounds, and a change is noted."""
    value = min(max(value, 0), table.rules.most[fact - v.FIRST_COUNTER])
    if value != piece.facts[0, fact]:
        set_fact(piece, fact, value)
        note(table, v.COUNTER, piece.number, v.NOBODY, fact - v.FIRST_COUNTER, value)


@compiled
def mark(table: Table, piece: Piece, cover: int) -> None:
    """Set the counters that terrain gives: for what it stands in, and for what covers it from this attack."""
    for number in range(table.mark_count):
        given = table.marks[number]
        marked = piece.ground & given.inside or cover & given.cover
        set_fact(piece, given.fact, 1 if marked else piece.first_facts[given.fact])


@compiled
def shift(table: Table, piece: Piece, x: float, y: float, what: int) -> None:
    """Put it somewhere else, and note that as `MOVE` or `JUMP`."""
    on_table = piece.state == v.IN
    if on_table:
        slide(table, piece, x, y)
    piece.x, piece.y = x, y
    if table.rules.has_terrain:
        before, piece.ground = piece.ground, ground_at(table, x, y)
        if (before ^ piece.ground) & table.rules.sheltering:
            mark(table, piece, 0)
    if table.recording:
        note(table, what if on_table else v.WALK_HOME, piece.number, v.NOBODY, 0, 0)


@compiled
def _count_in(table: Table, piece: Piece, change: int) -> None:
    kind = table.kinds[piece.kind]
    table.squads[piece.squad].standing += change
    table.team[piece.team].base_left += change * kind.base
    for count in range(table.rules.head_counts):
        table.heads[0, piece.team, count] += change * (kind.heads >> count & 1)
    if piece.layer < v.NEUTRAL:
        table.score.standing[piece.team] += change
        table.score.health[piece.team] += change * piece.facts[0, v.HEALTH_LEFT]
    if table.rules.reads_place and table.round:
        number_places(table)


@compiled
def arrive(table: Table, piece: Piece, x: float, y: float) -> None:
    """Come on to the table, as fresh as it was at the start."""
    for fact in range(v.FACTS):
        set_fact(piece, fact, piece.first_facts[fact])
    for slot in range(limits.WEAPONS):
        piece.ready[slot] = piece.spent[slot] = 0
    piece.acting = piece.turns = piece.last_round = piece.held_up = piece.bearing = piece.sheltered = piece.pinned = 0
    piece.spot = piece.carries = piece.crowd_go = piece.lured_go = v.NOBODY
    piece.held_by = piece.number
    piece.role, piece.busy, piece.moved = table.team[piece.team].roles - 1, 1, 0.0
    piece.state, piece.x, piece.y, piece.ground = v.IN, x, y, ground_at(table, x, y)
    put_down(table, piece)
    mark(table, piece, 0)
    _count_in(table, piece, 1)
    note(table, v.ARRIVE, piece.number, v.NOBODY, piece.facts[0, v.HEALTH_LEFT], 0)


@compiled
def muster(table: Table, book: Book, squad: Squad, x: float, y: float) -> int:
    """Bring on a squad's next piece, and return its number; or `NOBODY` if it has no more."""
    if squad.end == squad.stop:
        return v.NOBODY
    piece = table.pieces[squad.end]
    squad.end += 1
    row = roll(table, book, table.kinds[squad.kind].start, piece, piece)
    piece.first_facts[v.HEALTH_LEFT] = piece.first_facts[v.HEALTH] = book[row]
    for counter in range(table.rules.counters):
        piece.first_facts[v.FIRST_COUNTER + counter] = book[row + 1 + counter]
    piece.post_x, piece.post_y = x, y
    arrive(table, piece, x, y)
    return piece.number  # type: ignore[no-any-return]


@compiled
def withdraw(table: Table, piece: Piece) -> None:
    """Take it off the table unharmed, and without a note. If it is to `arrive` again, it has the health that it had."""
    pick_up(table, piece)
    piece.state, piece.acting, piece.first_facts[v.HEALTH_LEFT] = v.ABSENT, 0, piece.facts[0, v.HEALTH_LEFT]
    _count_in(table, piece, -1)
    if piece.spot >= 0:
        table.spots[piece.spot].holder = v.NOBODY


@compiled
def remove(table: Table, piece: Piece, by: int, fled: bool) -> None:
    """Take it out of play. `by` is the number of the piece that did it, or `NOBODY`."""
    rules, team = table.rules, table.team[piece.team]
    note(table, v.FLED if fled else v.LOST, piece.number, by, 0, 0)
    pick_up(table, piece)
    piece.state = v.OUT
    piece.acting &= table.frozen
    _count_in(table, piece, -1)
    table.score.squads[piece.squad, FLED if fled else DEAD] += 1
    table.shaken = 1
    if piece.spot >= 0:
        table.spots[piece.spot].holder = v.NOBODY
    if piece.carries >= 0:
        owner = table.team[piece.carries]
        owner.carrier, owner.flag_x, owner.flag_y = v.NOBODY, piece.x, piece.y
        note(table, v.FLAG_DROPPED, piece.number, v.NOBODY, piece.carries, 0)
    if table.kinds[piece.kind].base and not (rules.whole_base and team.base_left):
        team.base_lost = 1
        if by >= 0 and table.pieces[by].team != piece.team:
            table.team[table.pieces[by].team].won = v.BASE_DESTROYED
    if piece.layer < v.NEUTRAL:
        team.new_losses += 1
        _note_fall(table, piece)
        if rules.has_returns and not fled:
            piece.state = v.WALKING_HOME if rules.walks_home else v.WAITING
            piece.back_in = table.round + rules.returns + 1
            team.coming += 1


@inlined
def _note_fall(table: Table, piece: Piece) -> None:
    row = min(int(piece.y / table.rules.height * table.fall_rows), table.fall_rows - 1)
    column = min(int(piece.x / table.rules.width * table.fall_columns), table.fall_columns - 1)
    table.falls[row * table.fall_columns + column] += 1


@compiled
def harm(table: Table, piece: Piece, amount: int, by: int) -> int:
    """It loses health, and is removed if it has none left. Returns the damage beyond that."""
    if amount <= 0 or piece.state != v.IN or piece.sheltered:
        return 0
    lost = min(amount, piece.facts[0, v.HEALTH_LEFT])
    piece.facts[0, v.HEALTH_LEFT] -= lost
    table.score.squads[piece.squad, TAKEN] += lost
    if piece.layer < v.NEUTRAL:
        table.score.health[piece.team] -= lost
    if by >= 0 and table.pieces[by].team != piece.team:
        table.score.squads[table.pieces[by].squad, DEALT] += lost
    note(table, v.HURT, piece.number, by, piece.facts[0, v.HEALTH_LEFT], lost)
    if piece.facts[0, v.HEALTH_LEFT] == 0:
        remove(table, piece, by, False)
    return amount - lost


@inlined
def waste(table: Table, piece: Piece, amount: int) -> None:
    table.score.squads[piece.squad, WASTED] += amount


@compiled
def heal(table: Table, piece: Piece, amount: int) -> None:
    regained = min(amount, piece.facts[0, v.HEALTH] - piece.facts[0, v.HEALTH_LEFT])
    if regained > 0 and piece.state == v.IN:
        piece.facts[0, v.HEALTH_LEFT] += regained
        table.score.squads[piece.squad, HEALED] += regained
        if piece.layer < v.NEUTRAL:
            table.score.health[piece.team] += regained
        note(table, v.HEAL, piece.number, v.NOBODY, piece.facts[0, v.HEALTH_LEFT], regained)


@compiled
def change_counters(table: Table, book: Book, piece: Piece, changes: int, own: bool) -> None:
    """`changes` is where a row's `GIVES` or `GAINS` begin. A frozen figure sees only its `own` changes."""
    for counter in range(table.rules.counters):
        change = book[changes + 2 * counter]
        if change:
            fact = v.FIRST_COUNTER + counter
            piece.facts[0, fact] = min(max(piece.facts[0, fact] + change, 0), table.rules.most[counter])
            piece.facts[1, fact] += change * (own and table.frozen)
            note(table, v.COUNTER, piece.number, v.NOBODY, counter, piece.facts[0, fact])


@compiled
def upkeep(table: Table, book: Book, piece: Piece, rule: int) -> bool:
    """Work through `[turn_start]` or `[round_end]`. Returns whether it may go on to act."""
    row = roll(table, book, rule, piece, piece)
    change_counters(table, book, piece, row + layout.GAINS, True)
    harm(table, piece, book[row + layout.SUFFERS], v.NOBODY)
    heal(table, piece, book[row + layout.HEALS])
    if book[row + layout.FLEES] and piece.state == v.IN:
        remove(table, piece, v.NOBODY, True)
    return bool(piece.state == v.IN and not book[row + layout.SKIPS])
