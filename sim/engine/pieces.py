"""What can happen to a piece: it arrives, is harmed, healed or changed, and leaves."""

from fairfight.sim.engine import events
from fairfight.sim.engine.facts import change_fact, count_in, mark, set_fact, show_counts
from fairfight.sim.engine.fight import Fight, health_left, health_lost, kind_of
from fairfight.sim.engine.formulas import roll_alone
from fairfight.sim.engine.space.line import leave_line, rank, show_advance
from fairfight.sim.engine.space.nearby import nearest_enemy, pick_up, put_down
from fairfight.sim.engine.space.shapes import ground_at
from fairfight.sim.engine.state import ABSENT, IN, OUT, WAITING, WALKING_HOME, Piece, Squad
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.records import Array
from fairfight.sim.rules import vocabulary as v


@compiled
def muster(fight: Fight, squad: Squad, x: float, y: float) -> int:
    """Bring on a squad's next piece, and return its number; or `NOBODY` if it has no more."""
    roster = fight.rules.rosters[squad.number]
    if squad.end == roster.end:
        return v.NOBODY
    piece, kind = fight.pieces[squad.end], fight.rules.kinds[squad.kind]
    piece.number, piece.squad, piece.kind, piece.team = squad.end, squad.number, squad.kind, squad.team
    piece.layer, piece.size, piece.slot = squad.layer, kind.size, roster.leaves + squad.end - squad.first
    piece.post_x, piece.post_y, squad.end = x, y, squad.end + 1
    row = roll_alone(fight, kind.start, piece, fight.state.luck)
    piece.facts[v.HEALTH_LEFT].first = piece.facts[v.HEALTH].first = row[0]
    for counter in range(len(fight.rules.counter_max)):
        piece.facts[v.FIRST_COUNTER + counter].first = row[1 + counter]
    arrive(fight, piece, x, y)
    return piece.number


@compiled
def arrive(fight: Fight, piece: Piece, x: float, y: float) -> None:
    """Come into play, as fresh as it was at the start."""
    for fact in piece.facts[0 : v.FIRST_COUNTER + len(fight.rules.counter_max)]:
        fact.now = fact.seen = fact.first
    for load in fight.loads[piece.number]:
        load.wait = load.spent = 0
    piece.acting = piece.sheltered = piece.pinned = piece.disarmed = False
    piece.last_round = piece.held_up = piece.bearing = piece.strikes = 0
    piece.state, piece.busy, piece.carries, piece.arrivals = IN, True, v.NOBODY, piece.arrivals + 1
    piece.x, piece.y, piece.moved = x, y, 0.0
    if fight.rules.space == v.LINE:
        rank(fight, piece)
    else:
        piece.ground = ground_at(fight, x, y)
        put_down(fight, piece)
        mark(fight, piece, 0)
    _keep_count(fight, piece, 1)
    events.note_arrival(fight, piece)


@inlined
def _keep_count(fight: Fight, piece: Piece, change: int) -> None:
    fight.squads[piece.squad].standing += change
    if piece.layer < v.NEUTRAL:
        fight.state.score.standing[piece.team] += change
        fight.state.score.health[piece.team] += change * health_left(piece)
    if fight.rules.objectives.has_base:
        fight.teams[piece.team].base_left += change * kind_of(fight, piece).base
    count_in(fight, piece, change)


@compiled
def withdraw(fight: Fight, piece: Piece) -> None:
    """Take it off the table unharmed, and without a note. If it is to `arrive` again, it has the health that it had."""
    pick_up(fight, piece)
    piece.state, piece.acting, piece.facts[v.HEALTH_LEFT].first, fight.state.shaken = (
        ABSENT,
        False,
        health_left(piece),
        True,
    )
    _keep_count(fight, piece, -1)


@compiled
def remove(fight: Fight, piece: Piece, by: int, fled: bool) -> None:
    """Take it out of play. `by` is the number of the piece that did it, or `NOBODY`."""
    events.note_out(fight, piece, by, fled)
    piece.state, piece.acting = OUT, piece.acting and fight.state.together
    _keep_count(fight, piece, -1)
    if fight.rules.space == v.LINE:
        leave_line(fight, piece)
        fight.state.shaken |= fight.state.score.standing[piece.team] == 0
    else:
        _leave_table(fight, piece, by, fled)


@compiled
def _leave_table(fight: Fight, piece: Piece, by: int, fled: bool) -> None:
    rules, team, fight.state.shaken = fight.rules, fight.teams[piece.team], True
    pick_up(fight, piece)
    if piece.carries >= 0:
        owner = fight.teams[piece.carries]
        owner.carrier, owner.flag_x, owner.flag_y = v.NOBODY, piece.x, piece.y
        events.note(fight, events.FLAG_DROPPED, piece.number, v.NOBODY, piece.carries, 0)
    if kind_of(fight, piece).base and not (rules.objectives.whole_base and team.base_left):
        team.base_lost = True
        if by >= 0 and fight.pieces[by].team != piece.team:
            fight.teams[fight.pieces[by].team].won = v.BASE_DESTROYED
    if piece.layer < v.NEUTRAL and rules.returns != v.NEVER and not fled:
        piece.state, piece.back_in = (
            WALKING_HOME if rules.walks_home else WAITING,
            fight.state.round + rules.returns + 1,
        )
        team.coming += 1


@inlined
def harm(fight: Fight, piece: Piece, amount: int, by: int) -> int:
    """It loses health, and is removed if it has none left. Returns the damage beyond that."""
    if amount <= 0 or piece.state != IN or piece.sheltered:
        return 0
    lost = min(amount, health_left(piece))
    _change_health(fight, piece, -lost)
    events.note_hurt(fight, piece, by, lost)
    if health_left(piece) == 0:
        remove(fight, piece, by, False)
    return amount - lost


@compiled
def heal(fight: Fight, piece: Piece, amount: int) -> None:
    """Never above the health that it started with."""
    regained = min(amount, health_lost(piece))
    if regained > 0 and piece.state == IN:
        _change_health(fight, piece, regained)
        events.note_healed(fight, piece, regained)


@inlined
def _change_health(fight: Fight, piece: Piece, change: int) -> None:
    change_fact(fight, piece.facts[v.HEALTH_LEFT], health_left(piece) + change)
    if piece.layer < v.NEUTRAL:
        fight.state.score.health[piece.team] += change
    if fight.rules.space == v.LINE and health_left(piece):
        rank(fight, piece)


@compiled
def set_counter(fight: Fight, piece: Piece, fact: int, value: int) -> None:
    """For a game's own rules."""
    _change_counter(fight, piece, fact - v.FIRST_COUNTER, value - piece.facts[fact].now, False)
    set_fact(piece, fact, piece.facts[fact].now)


@inlined
def change_counters(fight: Fight, piece: Piece, target: Piece, row: Array[int]) -> None:
    """As a row `gives` and `gains`."""
    for counter in range(len(fight.rules.counter_max)):
        if row[layout.GIVES + 2 * counter]:
            _change_counter(fight, target, counter, row[layout.GIVES + 2 * counter], False)
        if row[layout.GAINS + 2 * counter]:
            _change_counter(fight, piece, counter, row[layout.GAINS + 2 * counter], True)


@compiled
def _change_counter(fight: Fight, piece: Piece, counter: int, change: int, is_own_doing: bool) -> None:
    """Within its bounds. A figure sees its own changes at once, even while figures act together."""
    fact, most = piece.facts[v.FIRST_COUNTER + counter], fight.rules.counter_max[counter]
    before, seen = fact.now, fact.seen
    change_fact(fight, fact, max(0, min(before + change, most)))
    if is_own_doing:
        fact.seen = max(0, min(seen + change, most))
    if fact.now != before:
        events.note(fight, events.COUNTER, piece.number, v.NOBODY, counter, fact.now)


@inlined
def upkeep(fight: Fight, piece: Piece, formula: int, is_round_end: bool) -> bool:
    """Work through `[turn_start]` or `[round_end]`. Returns whether it skips its turn."""
    row = roll_alone(fight, formula, piece, fight.state.luck)
    events.note_roll(fight, events.UPKEEP, piece, piece, int(is_round_end), row)
    change_counters(fight, piece, piece, row)
    if row[layout.SUFFERS] | row[layout.HEALS] | row[layout.FLEES]:
        _look_after(fight, piece, row)
    return row[layout.SKIPS] != 0


@compiled
def _look_after(fight: Fight, piece: Piece, row: Array[int]) -> None:
    harm(fight, piece, row[layout.SUFFERS], v.NOBODY)
    heal(fight, piece, row[layout.HEALS])
    if row[layout.FLEES] and piece.state == IN:
        remove(fight, piece, v.NOBODY, True)


@inlined
def begin_together(fight: Fight) -> None:
    """Until `end_together`, figures read themselves, the head counts and their nearest enemy as they are now."""
    for piece in fight.pieces[0 : len(fight.pieces) * (fight.rules.reads_nearest and fight.rules.space != v.LINE)]:
        piece.nearest = nearest_enemy(fight, piece) if piece.state == IN else 0.0
    for team in fight.teams:
        team.was_furthest = team.furthest
    fight.state.together, fight.state.all_have_moved = True, False


@compiled
def end_together(fight: Fight) -> None:
    rules, fight.state.together = fight.rules, False
    for squad in fight.squads[
        0 : len(fight.squads) * (rules.reads_self or rules.line.moves or events.is_logging(fight))
    ]:
        for piece in fight.pieces[squad.first : squad.end]:
            for fact in piece.facts[0 : v.FIRST_COUNTER + len(rules.counter_max)]:
                fact.seen = fact.now
            if rules.line.moves and piece.from_x != piece.x:
                show_advance(fight, piece)
    show_counts(fight)
