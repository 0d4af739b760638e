"""Solving a bout on the engine itself: the script plays on from each state in every way that the dice can fall.

The states that it comes to are the nodes of a graph, and chance is pushed along its edges, a round at a time. A node is
only played on from once some chance reaches it, so a game with no end of states can still be solved.
"""

from typing import Annotated

import numpy as np

from fairfight.sim.engine import state as stage
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.lead import tenths
from fairfight.sim.engine.score import MEASURE_COUNT
from fairfight.sim.engine.setting_up import set_up
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.instructions import FIRST_MIX, copy_bytes
from fairfight.sim.native.records import TAIL, Array, Int8, Int16, Int32, Record, record
from fairfight.sim.players.following.forgetting import Follower, forget_blow, forget_round
from fairfight.sim.players.following.stepping import take_step

WHOLE_BOUT, FIRST_GO, ONE_ATTACK = range(3)
"""What is asked. The last is made again and again, by a figure to which nothing happens."""
ON_THE_WAY, RESTS, ENDS = range(3)
"""Chance rests at a node until the next round, or the next such attack."""
FAINT = 1e-17
"""Less chance than this is dropped."""
_MIX = np.uint64(FIRST_MIX)


@record
class Node(Record):
    mass: float  # the chance that is here, and has yet to be pushed on
    arrived: float  # at a node where it rests or ends
    passed: float  # through it, in all
    first_word: Int32
    end_word: Int32
    first_edge: Int32
    end_edge: Int32
    last_edge: Int32  # that leads here
    kind: Int8
    is_played: bool
    is_queued: bool
    winner: Int8
    ending: Int8
    margin: Int8
    standing: Annotated[Array[Int16], 2]


@record
class Edge(Record):
    to: int
    chance: float


@record
class Copy(Record):
    words: Annotated[Array[Int32], TAIL]


@record
class Search(Record):
    """Node 0 comes before the set-up. Any other's state is kept as the words in which it differs from the first."""

    asked: int
    piece: int
    weapon: int
    target: int
    follower: Follower
    work_left: int  # below 0 once the search has run out of that, or of room
    node_count: int
    word_count: int
    edge_count: int
    size: int  # of a state, in words
    copies: Array[Copy]  # the first state, the one that is played on from, and the one that it has come to
    nodes: Array[Node]
    words: Array[Int32]  # where, and what
    edges: Array[Edge]
    index: Array[Int32]
    queue: Array[Int32]
    gains: Array[Array[float]]  # by node: what is expected of each squad and ability on the way to the next


@apart
def push_on(fight: Fight, search: Search) -> None:
    """From the nodes where it rests to the next such, and to those where it ends."""
    first, end, room = 0, 0, len(search.queue)
    for number in range(search.node_count):
        node = search.nodes[number]
        if node.kind == RESTS and node.arrived > FAINT:
            node.mass, search.queue[end], end = node.arrived, number, end + 1
        node.arrived = 0.0
    while first < end and search.work_left >= 0 and not fight.scratch.troubled_formula:
        number, first = search.queue[first % room], first + 1
        node = search.nodes[number]
        if not node.is_played:
            _play_on_from(fight, search, number)
        mass, node.mass, node.is_queued = node.mass, 0.0, False
        node.passed += mass
        search.work_left -= 2 * (1 + node.end_edge - node.first_edge)
        for edge in search.edges[node.first_edge : node.end_edge]:
            following = search.nodes[edge.to]
            if following.kind != ON_THE_WAY:
                following.arrived += mass * edge.chance
            else:
                following.mass += mass * edge.chance
                if following.mass > FAINT and not following.is_queued:
                    following.is_queued, search.queue[end % room], end = True, edge.to, end + 1


@compiled
def go_to(fight: Fight, search: Search, node: Node) -> None:
    words = search.copies[1].words
    copy_bytes(search.copies[1], search.copies[0], fight.state_size)
    for place in range(node.first_word, node.end_word, 2):
        words[search.words[place]] = search.words[place + 1]
    copy_bytes(fight.state, search.copies[1], fight.state_size)


@compiled
def _play_on_from(fight: Fight, search: Search, number: int) -> None:
    node, forks = search.nodes[number], fight.scratch.forks
    node.is_played, node.first_edge, forks.known, has_more = True, search.edge_count, 0, True
    go_to(fight, search, node)
    while has_more and search.work_left >= 0 and not fight.scratch.troubled_formula:
        forks.is_on, forks.chance, forks.passed, fight.scratch.chain = True, 1.0, 0, 0
        if number:
            copy_bytes(fight.state, search.copies[1], fight.state_size)
        else:
            set_up(fight, 0, 0)
        if number and node.kind == RESTS and search.asked == ONE_ATTACK:
            _aim(fight, search)
        kind, search.work_left = _follow_path(fight, search), search.work_left - 100 - search.size // 8
        if not forks.is_on:
            fight.scratch.troubled_formula = 0
        elif not fight.scratch.troubled_formula:
            _add_path(fight, search, number, kind)
        while forks.known and forks.taken[forks.known - 1] + 1 == forks.ways[forks.known - 1]:
            forks.known -= 1
        has_more = forks.known > 0
        forks.taken[max(forks.known - 1, 0)] += 1
    node.end_edge, forks.is_on = search.edge_count, False


@inlined
def _aim(fight: Fight, search: Search) -> None:
    state, fight.pieces[search.piece].sheltered = fight.state, True
    state.blow.piece, state.blow.weapon, state.blow.target = search.piece, search.weapon, search.target
    state.stage, state.after_attack = stage.STRIKING, stage.TURN_STARTS


@inlined
def _follow_path(fight: Fight, search: Search) -> int:
    """Past a fork, to where the next may come; or to where chance rests or ends. Returns the kind of node that is."""
    state, forks = fight.state, fight.scratch.forks
    while forks.is_on and not fight.scratch.troubled_formula:
        is_there = take_step(fight, search.follower)
        now, search.work_left = state.stage, search.work_left - 4
        if now == stage.GAME_OVER or (now == stage.TURN_STARTS and search.asked == FIRST_GO and state.turn > 0):
            return ENDS
        if now == stage.TURN_STARTS and search.asked == ONE_ATTACK:
            return RESTS if fight.pieces[search.target].state == stage.IN else ENDS
        if now == stage.ROUND_STARTS and search.asked == WHOLE_BOUT:
            return RESTS
        if forks.passed and is_there and now != stage.ROUND_STARTS:
            break
    return ON_THE_WAY


@inlined
def _add_path(fight: Fight, search: Search, number: int, kind: int) -> None:
    state, chance, gains, squads = fight.state, fight.scratch.forks.chance, search.gains[number], len(fight.measures)
    for squad in range(squads):
        for measure in range(MEASURE_COUNT):
            gains[squad * MEASURE_COUNT + measure] += chance * fight.measures[squad][measure]
            fight.measures[squad][measure] = 0
    for row in range(len(fight.uses)):
        gains[squads * MEASURE_COUNT + row] += chance * fight.uses[row]
        fight.uses[row] = 0
    forget_blow(fight, search.follower)
    state.luck.key, state.luck.counter = np.uint64(1), np.uint64(0)
    if kind != ON_THE_WAY:
        state.round = min(state.round, search.follower.last_round if state.stage == stage.ROUND_STARTS else 1)
        forget_round(fight)
    is_full = search.node_count == len(search.nodes) or search.edge_count == len(search.edges)
    if is_full or search.word_count + 2 * search.size > len(search.words):
        search.work_left = -1
        return
    to = _find(fight, search, kind)
    following = search.nodes[to]
    if not (search.nodes[number].first_edge <= following.last_edge < search.edge_count):
        following.last_edge, search.edges[search.edge_count].to = search.edge_count, to
        search.edge_count += 1
    search.edges[following.last_edge].chance += chance


@inlined
def _find(fight: Fight, search: Search, kind: int) -> int:
    """The node of the fight's state, which is made if there is none."""
    if search.node_count == 1:
        copy_bytes(search.copies[0], fight.state, fight.state_size)
    copy_bytes(search.copies[2], fight.state, fight.state_size)
    usual, words, first = search.copies[0].words, search.copies[2].words, search.word_count
    end, mixed = first, np.uint64(0)
    for place in range(search.size):
        if words[place] != usual[place]:
            search.words[end], search.words[end + 1], end = place, words[place], end + 2
            mixed = (mixed + np.uint64((words[place] << 20) + place)) * _MIX
            mixed ^= mixed >> np.uint64(29)
    slot = int(np.int64(mixed >> np.uint64(1))) % len(search.index)
    while search.index[slot]:
        if _is_at(search, search.nodes[search.index[slot]], first, end):
            return search.index[slot]
        slot = (slot + 1) % len(search.index)
    node, state = search.nodes[search.node_count], fight.state
    node.first_word, node.end_word, node.kind, node.last_edge = first, end, kind, -1
    node.winner, node.ending = state.winner, fight.rules.ending_columns[state.ending]
    node.standing[0], node.standing[1] = state.score.standing[0], state.score.standing[1]
    node.margin = tenths(state.score.health[state.winner & 1], state.score.full_health[state.winner & 1])
    search.index[slot], search.node_count, search.word_count = search.node_count, search.node_count + 1, end
    return search.index[slot]


@inlined
def _is_at(search: Search, node: Node, first: int, end: int) -> bool:
    same = 0
    if node.end_word - node.first_word == end - first:
        while same < end - first and search.words[node.first_word + same] == search.words[first + same]:
            same += 1
    return same == end - first == node.end_word - node.first_word
