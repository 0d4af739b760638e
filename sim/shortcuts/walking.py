"""The kernel that plays bouts by a chart (see `players/following/chart.py`), and so knows no rule but a deck's.

Each step of a bout waits for memory, so many are walked side by side, each in a lane that the next takes over.
"""

from typing import Annotated

from fairfight.sim.engine import draws
from fairfight.sim.engine.decks import held_by, pick_card, shuffle_spent, take_card
from fairfight.sim.engine.lead import LEVEL, pass_lead
from fairfight.sim.engine.lots import MOMENTS
from fairfight.sim.engine.score import Counts, Measures, Score, add_game
from fairfight.sim.native.compiling import entry, inlined
from fairfight.sim.native.instructions import eight, lowest_bit, put
from fairfight.sim.native.luck import Luck, jump_to, lot_at, start_stream
from fairfight.sim.native.records import Array, Float32, Int8, Int32, Record, record
from fairfight.sim.players.following.chart import (
    COLUMNS,
    GAME_OVER,
    ROUND_OVER,
    START,
    UNCHARTED,
    UNPLAYED,
    Chart,
    Stop,
)
from fairfight.sim.rules.abilities.records import Deck

LANES = 32
IDLE = -1
INEXACT = 2.0**23
"""A game with a count this high is left to the engine, since a lane's counts are short floats."""


@record
class Lane(Record):
    totals: Annotated[Array[Float32], COLUMNS]
    way: int  # that it is about to take. At a stop, that way's `to`
    luck: Luck
    round_luck: Luck
    game: int  # its place in `winners`, or `IDLE`
    round: int
    leader: int
    lead_changes: int
    trailed: int
    spare: Annotated[Array[int], 6]  # to fill its last line of the processor's cache


@record
class Walk(Record):
    lanes: Annotated[Array[Lane], LANES]
    sums: Annotated[Array[float], COLUMNS]  # over the games that it has finished
    squares: Annotated[Array[float], COLUMNS]
    score: Score
    no_squads: Array[Measures]  # their counts are in `sums`
    decks: Array[Deck]
    cards: Array[Array[Int32]]  # by lane


@entry
def walk_games(walk: Walk, chart: Chart, seed: int, first: int, winners: Array[Int8], counts: Counts) -> None:
    """Those that are `UNPLAYED`. Any that leaves the chart stays so, and counts for nothing."""
    begun, going = 0, 0
    for number in range(LANES):
        begun = _begin(walk, chart, number, seed, first, winners, begun)
        going += walk.lanes[number].game != IDLE
    while going:
        stopped = _take_ways(walk, chart)
        while stopped:
            number, stopped = LANES - 1 - lowest_bit(stopped), stopped & stopped - 1
            lane = walk.lanes[number]
            if lane.game != IDLE and not _go_on(walk, chart, number, winners, counts):
                begun = _begin(walk, chart, number, seed, first, winners, begun)
                going -= lane.game == IDLE


@inlined
def _begin(walk: Walk, chart: Chart, number: int, seed: int, first: int, winners: Array[Int8], game: int) -> int:
    """The next game from this one on. Returns where to look for the one after."""
    lane = walk.lanes[number]
    while game < len(winners) and winners[game] != UNPLAYED:
        game += 1
    if game == len(winners):
        lane.game, lane.way = IDLE, UNCHARTED
        return game
    start_stream(lane.luck, seed, first + game)
    lane.round_luck.key = lane.round_luck.counter = lane.luck.key
    lane.game, lane.way, lane.round, lane.leader, lane.lead_changes, lane.trailed = game, START, 0, LEVEL, 0, 0
    for column in range(0, chart.column_count, 8):
        put(lane.totals[column:], eight(0.0))
    for place in range(len(walk.cards[number]) if len(walk.decks) else 0):
        walk.cards[number][place] = 0
    return game + 1


@inlined
def _take_ways(walk: Walk, chart: Chart) -> int:
    """Each lane takes its way, and makes its next draw. Returns a bit for each that came to none, the last lowest."""
    ways, stopped, columns = chart.ways, 0, chart.column_count
    for number in range(LANES):
        lane = walk.lanes[number]
        to, effect = ways[lane.way].to, chart.effects[ways[lane.way].effect]
        counter = (lane.luck.counter & effect.stays | lane.round_luck.counter & ~effect.stays) + effect.jump
        put(lane.totals, eight(lane.totals) + eight(effect.gains))
        column = 8
        while column < columns:
            put(lane.totals[column:], eight(lane.totals[column:]) + eight(effect.gains[column:]))
            column += 8
        way, lot = max(to, UNCHARTED), lot_at(counter)
        way += lot >= ways[way].threshold  # with no branch, which would often be guessed wrong
        way += lot >= ways[way].threshold
        while lot >= ways[way].threshold:
            way += 1
        lane.luck.counter, lane.way = counter, way + min(to, 0)
        stopped += stopped + (to <= 0)
    return stopped


@inlined
def _go_on(walk: Walk, chart: Chart, number: int, winners: Array[Int8], counts: Counts) -> bool:
    """From a stop. Returns whether it does."""
    lane = walk.lanes[number]
    if lane.way == UNCHARTED:
        return False
    stop = chart.stops[-lane.way]
    if stop.what < ROUND_OVER:
        lane.way = stop.way + _use_deck(walk, walk.cards[number], stop, lane.luck)
        return True
    lane.leader, lane.lead_changes = pass_lead(lane.leader, lane.lead_changes, stop.leader)
    lane.way, lane.round, lane.trailed = stop.way, lane.round + stop.rounds, lane.trailed | stop.trailed
    jump_to(lane.round_luck, lane.round * MOMENTS)
    if stop.what == GAME_OVER and _is_exact(lane, chart):
        winners[lane.game] = stop.winner
        _add_game(walk, chart, lane, stop, counts)
    return stop.what == ROUND_OVER and lane.round < chart.last_round


@inlined
def _use_deck(walk: Walk, cards: Array[Int32], stop: Stop, luck: Luck) -> int:
    """Returns which of the stop's ways follows."""
    if stop.what == draws.SHUFFLES:
        shuffle_spent(cards, walk.decks)
        return 0
    deck = walk.decks[stop.deck]
    out = held_by(cards, deck, stop.holder)
    if stop.what == draws.ADDS:
        out[stop.kind] -= stop.amount
        return 0
    kind = pick_card(deck, out, True, luck)
    take_card(deck, out, kind)
    return kind


@inlined
def _is_exact(lane: Lane, chart: Chart) -> bool:
    inexact = 0
    for column in range(0, chart.column_count, 8):
        inexact |= eight(INEXACT) <= abs(eight(lane.totals[column:]))
    return not inexact


@inlined
def _add_game(walk: Walk, chart: Chart, lane: Lane, stop: Stop, counts: Counts) -> None:
    score = walk.score
    score.sides, score.leader, score.lead_changes, score.trailed = 2, lane.leader, lane.lead_changes, lane.trailed
    for side in range(2):
        score.standing[side], score.health[side] = stop.standing[side], stop.health[side]
        score.full_health[side] = stop.full_health[side]
    add_game(counts, score, walk.no_squads, stop.winner, stop.ending, lane.round)
    for column in range(chart.column_count):
        walk.sums[column] += lane.totals[column]
        walk.squares[column] += lane.totals[column] * lane.totals[column]
