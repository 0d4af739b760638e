"""Making a chart: the engine plays a game that the chart could not finish, and its new ways are added.

States are known by a fingerprint of 64 bits. In a full chart, the chance that two share one is about 1 in a billion.
"""

from typing import Annotated

import numpy as np

from fairfight.sim.engine import draws
from fairfight.sim.engine import state as stage
from fairfight.sim.engine.draws import Draw
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.lots import MOMENTS
from fairfight.sim.engine.score import MEASURE_COUNT
from fairfight.sim.engine.setting_up import set_up
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.instructions import STEP, copy_bytes
from fairfight.sim.native.luck import Luck, jump_to, least_lot, lot_at, scrambled
from fairfight.sim.native.records import TAIL, Array, Float32, Int8, Int32, Record, record
from fairfight.sim.players.following.chart import COLUMNS, GAME_OVER, ROUND_OVER, START, UNPLAYED, Chart, Stop, Way
from fairfight.sim.players.following.forgetting import Follower, forget_blow, forget_round
from fairfight.sim.players.following.stepping import take_step

MOST_WAYS = 2_000
"""Of one draw."""
_STEP, _EVERY_BIT = np.uint64(STEP), np.uint64(2**64 - 1)
_OF_A_DRAW, _OF_A_ROUND, _OF_AN_END, _OF_AN_EFFECT = (np.uint64(it * 2**56) for it in range(1, 5))


@record
class Words(Record):
    words: Annotated[Array[np.uint64], TAIL]


@record
class Entry(Record):
    fingerprint: np.uint64
    number: int  # as `Way.to` or `Way.effect` has it; 0 for none


@record
class Pen(Record):
    """What it takes to make a chart."""

    chart: Chart
    follower: Follower
    games: int  # charted so far, with the steps of the engine that they took
    steps: int
    work: int  # in such steps, with the charting
    is_full: bool
    entry_count: int
    entries: Array[Entry]  # from 1 on
    index: Array[Int32]  # of those, by fingerprint
    columns: Array[Int8]  # for each count of the tally, its column plus 1
    heeded: Array[np.uint64]  # by word of the state: the bits that go into a fingerprint
    copies: Array[Words]  # one
    # In the game that is being charted:
    way: int  # that it is on
    counter: np.uint64  # of the luck, as that began
    round: int  # at the last stop
    round_luck: Luck
    gains: Annotated[Array[Float32], COLUMNS]
    has_copy: bool  # of a state that it has been in since
    unseen: int  # what else tells that state from others


@apart
def chart_games(fight: Fight, pen: Pen, seed: int, first: int, winners: Array[Int8], most_work: int) -> int:
    """Those that are `UNPLAYED`, while the work lasts. Returns how far it came. It only stops a game at a trouble."""
    forks, game = fight.scratch.forks, 0
    while game < len(winners) and pen.work < most_work and not pen.is_full:
        if winners[game] == UNPLAYED:
            forks.is_on, forks.is_noting, forks.passed, pen.games = True, True, 0, pen.games + 1
            set_up(fight, seed, first + game)
            _chart_game(fight, pen)
            forks.is_on, fight.scratch.troubled_formula = False, 0
        game += 1
    return game


@inlined
def _chart_game(fight: Fight, pen: Pen) -> None:
    forks, state = fight.scratch.forks, fight.state
    pen.round_luck.key = pen.round_luck.counter = state.luck.key
    pen.round, fight.scratch.chain = 0, 0
    _take(pen, START, state.luck.key)
    while _is_going(fight, pen):
        for noted in forks.noted[0 : forks.passed]:
            if _is_going(fight, pen):
                _pass(fight, pen, noted)
        forks.passed = 0
        _gather_gains(fight, pen)
        if not _is_going(fight, pen):
            return
        if state.stage == stage.GAME_OVER:
            _end_game(fight, pen)
            return
        if state.stage == stage.ROUND_STARTS:
            _end_round(fight, pen)
        elif not pen.chart.ways[pen.way].to:
            _copy_state(fight, pen)
        if pen.round >= pen.chart.last_round:
            return
        is_there = False
        while not is_there and _is_going(fight, pen):
            is_there, pen.steps, pen.work = take_step(fight, pen.follower), pen.steps + 1, pen.work + 2


@inlined
def _is_going(fight: Fight, pen: Pen) -> bool:
    return fight.scratch.forks.is_on and not (fight.scratch.troubled_formula or pen.is_full)


@compiled
def _take(pen: Pen, way: int, counter: np.uint64) -> None:
    chart = pen.chart
    pen.way, pen.counter, pen.has_copy = way, counter, False
    for column in range(chart.column_count):
        pen.gains[column] = 0
    pen.is_full = (
        chart.way_count + MOST_WAYS > len(chart.ways)
        or chart.stop_count == len(chart.stops)
        or chart.effect_count == len(chart.effects)
        or pen.entry_count + 3 > len(pen.entries)
    )


@inlined
def _gather_gains(fight: Fight, pen: Pen) -> None:
    for squad in range(len(fight.measures)):
        for measure in range(MEASURE_COUNT):
            if fight.measures[squad][measure]:
                _gain(fight, pen, squad * MEASURE_COUNT + measure, fight.measures[squad][measure])
                fight.measures[squad][measure] = 0
    for row in range(len(fight.uses)):
        if fight.uses[row]:
            _gain(fight, pen, len(fight.measures) * MEASURE_COUNT + row, fight.uses[row])
            fight.uses[row] = 0


@compiled
def _gain(fight: Fight, pen: Pen, count: int, amount: int) -> None:
    chart = pen.chart
    if not pen.columns[count] and chart.column_count < COLUMNS:
        chart.counted[chart.column_count], chart.column_count = count, chart.column_count + 1
        pen.columns[count] = chart.column_count
    if pen.columns[count]:
        pen.gains[pen.columns[count] - 1] += amount
    else:
        fight.scratch.forks.is_on = False


@compiled
def _copy_state(fight: Fight, pen: Pen) -> None:
    """A round that starts is still numbered as the last."""
    state, follower = fight.state, pen.follower
    forget_blow(fight, follower)
    copy_bytes(pen.copies[0], state, fight.state_size)
    round = min(state.round, follower.last_round + (state.stage != stage.ROUND_STARTS))
    pen.has_copy, pen.unseen, pen.work = True, fight.scratch.chain << 16 | round + 1, pen.work + 2


@apart
def _fingerprint(pen: Pen) -> np.uint64:
    """Of the state that was last copied."""
    words, mixed, place = pen.copies[0].words, scrambled(np.uint64(pen.unseen)), np.uint64(0)
    for word in range(len(pen.heeded)):
        place += _STEP
        mixed += scrambled((words[word] & pen.heeded[word]) + place)
    pen.work += len(pen.heeded) // 16
    return mixed


@inlined
def _mixed(fingerprint: np.uint64, number: int) -> np.uint64:
    return scrambled(fingerprint + _STEP) + np.uint64(number)


@compiled
def _look_up(pen: Pen, fingerprint: np.uint64) -> Entry:
    """Its entry, whose number is 0 if it is new. Whoever asks must then give it one."""
    slot = int(np.int64(scrambled(fingerprint) >> np.uint64(1))) % len(pen.index)
    while pen.index[slot] and pen.entries[pen.index[slot]].fingerprint != fingerprint:
        slot = (slot + 1) % len(pen.index)
    if not pen.index[slot]:
        pen.index[slot] = pen.entry_count = pen.entry_count + 1
        pen.entries[pen.entry_count].fingerprint = fingerprint
    return pen.entries[pen.index[slot]]


@compiled
def _lead_to(pen: Pen, to: int, counter: np.uint64, is_a_draw: bool) -> None:
    """Chart the way that the game is on. No jump of the luck lands just where a draw has left it."""
    chart, effect, stays = pen.chart, pen.chart.effects[pen.chart.effect_count], counter == pen.counter
    effect.stays = _EVERY_BIT if stays else np.uint64(0)
    effect.jump = counter - (counter if stays else pen.round_luck.counter) + _STEP * np.uint64(is_a_draw)
    fingerprint = _mixed(effect.jump + _OF_AN_EFFECT, int(stays))
    for column in range(chart.column_count):
        effect.gains[column] = pen.gains[column]
        fingerprint = (
            _mixed(fingerprint, int(pen.gains[column]) * COLUMNS + column) if pen.gains[column] else fingerprint
        )
    entry = _look_up(pen, fingerprint)
    if not entry.number:
        entry.number, chart.effect_count = chart.effect_count, chart.effect_count + 1
    chart.ways[pen.way].to, chart.ways[pen.way].effect = to, entry.number


@compiled
def _pass(fight: Fight, pen: Pen, noted: Draw) -> None:
    """Only the first draw after a state that was copied can be met again by another way."""
    chart, is_a_draw = pen.chart, noted.what < draws.CARD
    if noted.what == draws.NEW_DECKS or _count_ways(fight, noted) > MOST_WAYS:
        fight.scratch.forks.is_on = False
        return
    if not chart.ways[pen.way].to:
        if pen.has_copy:
            entry = _look_up(pen, _fingerprint(pen) + _OF_A_DRAW)
            entry.number = to = entry.number if entry.number else _add(fight, chart, noted)
        else:
            to = _add(fight, chart, noted)
        _lead_to(pen, to, noted.counter, is_a_draw)
    way = chart.ways[pen.way].to
    if is_a_draw:
        while lot_at(noted.counter + _STEP) >= chart.ways[way].threshold:
            way += 1
    else:
        way = chart.stops[-way].way + noted.kind * (noted.what == draws.CARD)
    _take(pen, way, noted.counter + _STEP * np.uint64(noted.what <= draws.CARD))


@inlined
def _count_ways(fight: Fight, noted: Draw) -> int:
    if noted.what == draws.ROW:
        return fight.rules.formulas[noted.place + layout.OUTCOMES]
    if noted.what == draws.CARD:
        return len(fight.rules.special.decks[noted.place].cards)
    return noted.count if noted.what == draws.EVENLY else 1 + (noted.what == draws.HAPPENS)


@compiled
def _add(fight: Fight, chart: Chart, noted: Draw) -> int:
    """Returns what a way leads `to`, to come to it."""
    first, count = chart.way_count, _count_ways(fight, noted)
    if noted.what >= draws.CARD:
        stop = _add_stop(chart, noted.what, count)
        stop.deck, stop.holder, stop.kind, stop.amount = noted.place, noted.holder, noted.kind, noted.amount
        return 1 - chart.stop_count
    for way in range(count):
        _set_threshold(fight, chart.ways[first + way], noted, way)
    chart.way_count += count
    return first


@inlined
def _set_threshold(fight: Fight, way: Way, noted: Draw, number: int) -> None:
    if noted.what == draws.ROW:
        way.threshold = fight.rules.formulas[noted.place + layout.THRESHOLDS + number]
    else:
        beyond = number + 1 if noted.what == draws.EVENLY else noted.count if number else noted.amount
        way.threshold = least_lot(beyond, noted.count) if beyond < noted.count else layout.CERTAIN


@compiled
def _add_stop(chart: Chart, what: int, ways: int) -> Stop:
    stop = chart.stops[chart.stop_count]
    stop.what, stop.way = what, chart.way_count
    chart.stop_count, chart.way_count = chart.stop_count + 1, chart.way_count + ways
    return stop


@compiled
def _end_round(fight: Fight, pen: Pen) -> None:
    chart, state = pen.chart, fight.state
    leader, trailed, rounds = state.score.leader, state.score.trailed, state.round - pen.round
    forget_round(fight)
    _copy_state(fight, pen)
    if not chart.ways[pen.way].to:
        entry = _look_up(pen, _mixed(_fingerprint(pen) + _OF_A_ROUND, (rounds * 4 + leader) * 4 + trailed))
        if not entry.number:
            stop, entry.number = _add_stop(chart, ROUND_OVER, 1), 1 - chart.stop_count
            stop.leader, stop.trailed, stop.rounds = leader, trailed, rounds
        _lead_to(pen, entry.number, state.luck.counter, False)
    _take(pen, chart.stops[-chart.ways[pen.way].to].way, state.luck.counter)
    pen.round, pen.has_copy = state.round, True
    jump_to(pen.round_luck, state.round * MOMENTS)


@compiled
def _end_game(fight: Fight, pen: Pen) -> None:
    chart, state, score = pen.chart, fight.state, fight.state.score
    if chart.ways[pen.way].to:
        return
    rounds, ending = state.round - pen.round, fight.rules.ending_columns[state.ending]
    fingerprint = _mixed(_mixed(_OF_AN_END, (rounds * 4 + score.leader) * 4 + score.trailed), ending * 4 + state.winner)
    for side in range(2):
        fingerprint = _mixed(
            _mixed(_mixed(fingerprint, score.standing[side]), score.health[side]), score.full_health[side]
        )
    entry = _look_up(pen, fingerprint)
    if not entry.number:
        stop, entry.number = _add_stop(chart, GAME_OVER, 0), 1 - chart.stop_count
        stop.leader, stop.trailed, stop.rounds = score.leader, score.trailed, rounds
        stop.winner, stop.ending = state.winner, ending
        for side in range(2):
            stop.standing[side], stop.health[side] = score.standing[side], score.health[side]
            stop.full_health[side] = score.full_health[side]
    _lead_to(pen, entry.number, pen.counter, False)
