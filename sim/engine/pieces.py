"""What can happen to a piece: it arrives, is harmed, healed or changed, and leaves."""

from fairfight.sim import tally
from fairfight.sim.engine import events
from fairfight.sim.engine.carrying_on import STATE, take_over
from fairfight.sim.engine.counters import change_counters, end_at, take_up_counters
from fairfight.sim.engine.facts import change_fact, count_in, mark, set_fact
from fairfight.sim.engine.fight import Fight, abilities_of, has_moment, health_left, health_lost, kind_of
from fairfight.sim.engine.formulas import note_roll, roll_alone
from fairfight.sim.engine.pending import queue, queue_death, queue_harm
from fairfight.sim.engine.space.layers import pick_up, put_down
from fairfight.sim.engine.space.line import leave_line, rank
from fairfight.sim.engine.space.shapes import ground_at
from fairfight.sim.engine.state import DOWN, IN, OUT, WAITING, WALKING_HOME, Piece, Squad
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.rules import vocabulary as v


@compiled
def muster(fight: Fight, squad: Squad, x: float, y: float) -> int:
    """Bring on a squad's next piece, and return its number; or `NOBODY` if it has no more."""
    if squad.end == fight.rules.rosters[squad.number].end:
        return v.NOBODY
    squad.end += 1
    enlist(fight, squad, squad.end - 1, x, y)
    return squad.end - 1


@compiled
def enlist(fight: Fight, squad: Squad, number: int, x: float, y: float) -> None:
    """Make a fresh piece of the squad, with this number."""
    piece, kind, roster = fight.pieces[number], fight.rules.kinds[squad.kind], fight.rules.rosters[squad.number]
    piece.number, piece.squad, piece.kind, piece.team = number, squad.number, squad.kind, squad.team
    piece.layer, piece.size, piece.slot = squad.layer, kind.size, roster.leaves + number - squad.first
    piece.post_x, piece.post_y = x, y
    row = roll_alone(fight, kind.start, piece, fight.state.luck)
    piece.facts[v.HEALTH_LEFT].first = piece.facts[v.HEALTH].first = row[0]
    for counter in range(fight.rules.counters_in_rows):
        piece.facts[v.FIRST_COUNTER + counter].first = row[1 + counter]
    if fight.rules.has_special and kind.starts_with:
        left = roll_alone(fight, kind.starts_with, piece, fight.state.luck)[0]
        piece.facts[v.HEALTH_LEFT].first = max(1, min(left, piece.facts[v.HEALTH].first))
    if fight.rules.has_special and number < len(fight.carried):
        take_over(fight, piece, False)
    arrive(fight, piece, x, y)
    if fight.rules.has_special and number < len(fight.carried):
        take_over(fight, piece, True)


@compiled
def lay_out_the_fallen(fight: Fight) -> None:
    """Those that have come on from the last fight with no health."""
    for piece in fight.pieces[0 : len(fight.carried)]:
        if piece.state == IN and not health_left(piece):
            is_down = fight.carried[piece.number][STATE] == DOWN
            events.note(fight, events.FALLEN if is_down else events.LOST, piece.number, v.NOBODY, 0, 0)
            take_off(fight, piece, DOWN if is_down else OUT)
            piece.is_falling = False


@compiled
def arrive(fight: Fight, piece: Piece, x: float, y: float) -> None:
    """Come into play, as fresh as it was at the start."""
    for fact in range(v.FIRST_COUNTER + len(fight.rules.counter_max)):
        set_fact(piece, fact, piece.facts[fact].first)
    for load in fight.loads[piece.number]:
        load.wait = load.spent = 0
    piece.acting = piece.sheltered = piece.pinned = False
    piece.last_round = piece.held_up = piece.bearing = piece.strikes = 0
    piece.busy, piece.carries, piece.arrivals, piece.moved = True, v.NOBODY, piece.arrivals + 1, 0.0
    piece.carrier = 0
    if fight.rules.has_special:
        take_up_counters(fight, piece)
    _enter(fight, piece, x, y)
    events.note_arrival(fight, piece)


@inlined
def _enter(fight: Fight, piece: Piece, x: float, y: float) -> None:
    piece.state, piece.x, piece.y = IN, x, y
    if fight.rules.space == v.LINE:
        team, piece.from_x = fight.teams[piece.team], x
        team.front, team.furthest = min(team.front, piece.number), max(team.furthest, x)
        rank(fight, piece)
    else:
        piece.ground = ground_at(fight, x, y)
        put_down(fight, piece)
        mark(fight, piece, 0)
    _keep_count(fight, piece, 1)


@inlined
def _keep_count(fight: Fight, piece: Piece, change: int) -> None:
    fight.squads[piece.squad].standing += change
    fight.state.special.auras_are_stale = True
    if piece.layer < v.NEUTRAL:
        fight.state.score.standing[piece.team] += change
        fight.state.score.health[piece.team] += change * health_left(piece)
    if fight.rules.objectives.has_base:
        fight.teams[piece.team].base_left += change * kind_of(fight, piece).base
    count_in(fight, piece, change)


@compiled
def put_away(fight: Fight, piece: Piece, state: int, carrier: int) -> None:
    """It leaves the table unharmed, to be `ABOARD` or `IN_RESERVE`, and keeps its team in."""
    events.note(fight, events.GONE, piece.number, carrier, state, 0)
    take_off(fight, piece, state)
    piece.acting = piece.was_acting = False
    fight.teams[piece.team].coming += piece.layer < v.NEUTRAL


@compiled
def bring_back(fight: Fight, piece: Piece, x: float, y: float) -> None:
    """One that was put away, just as it was."""
    fight.teams[piece.team].coming -= piece.layer < v.NEUTRAL
    _enter(fight, piece, x, y)
    events.note(fight, events.BACK, piece.number, v.NOBODY, health_left(piece), 0)


@compiled
def remove(fight: Fight, piece: Piece, by: int, fled: bool) -> None:
    """It is lost. `by` is the number of the piece that did it, or `NOBODY`."""
    events.note_out(fight, piece, by, fled)
    piece.has_fled = fled
    take_off(fight, piece, OUT)
    if fight.rules.space != v.LINE:
        _mourn(fight, piece, by, fled)


@inlined
def take_off(fight: Fight, piece: Piece, state: int) -> None:
    """A piece that is in or down, which is then out, down or absent."""
    was_down, piece.state, piece.is_falling = piece.state == DOWN, state, state == DOWN
    if fight.rules.has_special:
        fight.squads[piece.squad].down += int(state == DOWN) - int(was_down)
        if was_down:
            _keep_count(fight, piece, 0)
            return
    piece.was_acting, piece.acting = piece.acting, piece.acting and fight.state.together
    _keep_count(fight, piece, -1)
    if fight.rules.space == v.LINE:
        leave_line(fight, piece)
        fight.state.shaken |= fight.state.score.standing[piece.team] == 0
    else:
        _leave_table(fight, piece)


@compiled
def _leave_table(fight: Fight, piece: Piece) -> None:
    pick_up(fight, piece)
    if piece.carries >= 0:
        owner = fight.teams[piece.carries]
        owner.carrier, owner.flag_x, owner.flag_y = v.NOBODY, piece.x, piece.y
        events.note(fight, events.FLAG_DROPPED, piece.number, v.NOBODY, piece.carries, 0)
    piece.carries, fight.state.shaken = v.NOBODY, True


@compiled
def _mourn(fight: Fight, piece: Piece, by: int, fled: bool) -> None:
    """On a table, its loss may lose a base, or it may come back."""
    rules, team, fight.state.shaken = fight.rules, fight.teams[piece.team], True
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
    if fight.rules.has_special:
        _feel_harm(fight, piece, by, lost)
    elif health_left(piece) == 0:
        remove(fight, piece, by, False)
    return amount - lost


@apart
def _feel_harm(fight: Fight, piece: Piece, by: int, lost: int) -> None:
    """Nobody is at the other end of what a figure suffers in its own attack, or does to itself."""
    blow = fight.state.blow
    other = v.NOBODY if by == piece.number or (piece.number == blow.piece and by == blow.target) else by
    end_at(fight, piece, v.IS_HURT, 0)
    if has_moment(fight, piece, v.HURT) or has_moment(fight, piece, v.FALLS):
        hurt = queue_harm(fight, piece, other, lost)
        lost, hurt.end = hurt.harm, hurt.end if health_left(piece) else hurt.ability
    if health_left(piece):
        return
    for ability in abilities_of(fight, piece):
        if ability.moments >> v.FALLS & 1 and roll_alone(fight, ability.ready, piece, fight.scratch.luck)[0]:
            events.note(fight, events.FALLEN, piece.number, by, 0, 0)
            take_off(fight, piece, DOWN)
            queue(fight, v.FALLS, piece, other).harm = lost
            return
    remove(fight, piece, by, False)
    queue_death(fight, piece, other)


@compiled
def destroy(fight: Fight, piece: Piece, by: int) -> None:
    """A piece that is in or down, whatever its health and its abilities."""
    lost = health_left(piece)
    if lost:
        _change_health(fight, piece, -lost)
        events.note_hurt(fight, piece, by, lost)
    remove(fight, piece, by, False)
    queue_death(fight, piece, by)


@compiled
def stand_up(fight: Fight, piece: Piece, amount: int, x: float, y: float) -> None:
    """A piece that is down or destroyed is in again, with so much health."""
    fight.squads[piece.squad].down -= piece.state == DOWN
    fight.measures[piece.squad][tally.DEAD] -= piece.state == OUT
    change_fact(fight, piece.facts[v.HEALTH_LEFT], min(amount, piece.facts[v.HEALTH].now))
    fight.measures[piece.squad][tally.HEALED] += health_left(piece)
    piece.is_falling, piece.acting = False, piece.acting or piece.was_acting
    _enter(fight, piece, x, y)
    events.note(fight, events.STANDS, piece.number, v.NOBODY, health_left(piece), 0)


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
    if fight.rules.has_special and fight.rules.special.auras_change:
        fight.state.special.auras_are_stale = True
    if piece.layer < v.NEUTRAL:
        fight.state.score.health[piece.team] += change
    if fight.rules.space == v.LINE and health_left(piece):
        rank(fight, piece)


@inlined
def upkeep(fight: Fight, piece: Piece, formula: int, when: int) -> bool:
    """Work through `[turn_start]`, `[round_end]` or what ends with a turn. Returns whether it skips its turn."""
    row = roll_alone(fight, formula, piece, fight.state.luck)
    note_roll(fight, events.UPKEEP, piece, piece, when, row)
    change_counters(fight, piece, piece, row, fight.rules.counters_in_rows, when == events.AT_ROUND_END)
    skips = row[layout.SKIPS] != 0
    if row[layout.SUFFERS] | row[layout.HEALS] | row[layout.FLEES]:
        _look_after(fight, piece, row[layout.SUFFERS], row[layout.HEALS], row[layout.FLEES] != 0)
    return skips


@compiled
def _look_after(fight: Fight, piece: Piece, suffers: int, heals: int, flees: bool) -> None:
    harm(fight, piece, suffers, v.NOBODY)
    heal(fight, piece, heals)
    if flees and piece.state == IN:
        remove(fight, piece, v.NOBODY, True)
