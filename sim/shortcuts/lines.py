"""The kernel of firing lines: figures that only reload, shoot at fixed odds and answer (see `packing.py`).

It takes the same draws in the same order as the engine, so it plays the very same bouts. It is quicker
because it seldom branches on luck, and because a set of a squad's figures is one number, with a bit for each.
"""

from typing import Annotated

import numpy as np

from fairfight.sim import limits, tally
from fairfight.sim.engine.lots import moment_of_go
from fairfight.sim.engine.score import Counts, note_lead, start_score
from fairfight.sim.engine.space.line import UNRANKED, ranked_figure
from fairfight.sim.native.compiling import entry, inlined
from fairfight.sim.native.instructions import lowest_bit
from fairfight.sim.native.luck import draw, jump_to, start_stream
from fairfight.sim.native.records import Array, Frozen, Int8, Record, record
from fairfight.sim.rules.vocabulary import SIMULTANEOUS
from fairfight.sim.shortcuts.fixed_rounds import SQUADS, Rounds, add_bout, find_order

MOST_IN_A_SQUAD = 63
ROUNDS_AHEAD = 16


@record
class Shot(Frozen):
    """One outcome of an attack: that of a draw below its threshold, and not below the one before."""

    threshold: int
    damage: int
    answered: bool


@record
class Odds(Frozen):
    misses_below: int  # a lower draw does nothing
    wounds_from: int  # this draw or a higher deals `damage`, and does nothing else
    damage: int
    shots: Annotated[Array[int], 2]  # the first outcome of an attack, and of an answer


@record
class Squad(Record):
    first: int
    enemy: int
    everyone: int
    armed: int  # everyone, or nobody
    health: int
    volley: int
    reload: int
    answers_free: bool
    answers_when_lost: bool
    odds: Annotated[Array[Odds], SQUADS]  # by the target's squad
    # Through a bout:
    acting: int  # those that are in, or were when the sides began to act together
    went_in: int  # the round of its last go
    loaded: Annotated[Array[int], ROUNDS_AHEAD]  # by round, counting round and round: those that can next attack then


@record
class Figure(Record):
    health: int
    rank: int
    first_rank: int
    bit: int
    squad: int
    side: int


@record
class FiringLines(Record):
    rounds: Rounds
    rank_per_left: int
    figure_starts: Annotated[Array[int], 3]  # of each side, and then the end
    squads_in: int  # a bit for each
    top_rank: Annotated[Array[int], 2]
    squads: Array[Squad]
    figures: Array[Figure]
    shots: Array[Shot]


@entry
def play_lines(lines: FiringLines, seed: int, first: int, winners: Array[Int8], counts: Counts) -> None:
    score = lines.rounds.score
    for bout in range(len(winners)):
        start_stream(lines.rounds.luck, seed, first + bout)
        _line_up(lines)
        round = 0
        while score.health[0] and score.health[1] and round < lines.rounds.limit:
            round += 1
            _play_round(lines, round)
            note_lead(score)
        _count_losses(lines)
        winners[bout] = add_bout(lines.rounds, counts, round)


@inlined
def _line_up(lines: FiringLines) -> None:
    lines.squads_in = (1 << len(lines.squads)) - 1
    for number in range(len(lines.squads)):
        squad = lines.squads[number]
        for round in range(ROUNDS_AHEAD):
            squad.loaded[round] = 0
        squad.went_in, squad.acting, squad.loaded[1] = 0, squad.everyone, squad.armed
    for side in range(2):
        health = 0
        for figure in range(lines.figure_starts[side], lines.figure_starts[side + 1]):
            me = lines.figures[figure]
            me.health, me.rank = lines.squads[me.squad].health, me.first_rank
            health += me.health
        lines.rounds.score.health[side] = health
        _find_top_rank(lines, side)
    start_score(lines.rounds.score, lines.rounds.measures[0 : len(lines.squads)])


@inlined
def _play_round(lines: FiringLines, round: int) -> None:
    for turn in find_order(lines.rounds, round, lines.squads_in):
        go = turn.go
        jump_to(lines.rounds.luck, moment_of_go(round, go))
        for number in range(lines.rounds.go_squads[go], lines.rounds.go_squads[go + 1]):
            squad = lines.squads[number]
            _fire(lines, number, _take_loaded(squad, round) & squad.acting)
    for figure in range(lines.figure_starts[2] if lines.rounds.order == SIMULTANEOUS else 0):
        me = lines.figures[figure]
        lines.squads[me.squad].acting &= ~(me.bit * (me.health == 0))


@inlined
def _take_loaded(squad: Squad, round: int) -> int:
    """Those whose weapons are loaded for this go. They start to reload."""
    loaded, squad.loaded[round % ROUNDS_AHEAD] = squad.loaded[round % ROUNDS_AHEAD], 0
    squad.loaded[(round + squad.reload) % ROUNDS_AHEAD] |= loaded
    squad.went_in = round
    return loaded


@inlined
def _fire(lines: FiringLines, number: int, ready: int) -> None:
    """Each of these figures makes its attacks, while it can and anybody is left to aim at."""
    squad, attacks = lines.squads[number], lines.squads[number].volley
    while ready and lines.top_rank[squad.enemy] != UNRANKED:
        target = lines.figures[ranked_figure(lines.top_rank[squad.enemy])]
        ready, attacks, lot = _fire_at(lines, number, target, ready, attacks)
        if ready:
            me = lines.figures[squad.first + lowest_bit(ready)]
            _exchange(lines, me, target, lot)
            ready, attacks = _next_attack(squad, ready, attacks if squad.acting & me.bit else 1)


@inlined
def _fire_at(lines: FiringLines, number: int, target: Figure, ready: int, attacks: int) -> tuple[int, int, int]:
    """Add up misses and plain wounds, until an attack is something else or might make another figure the favourite.

    Returns who is then still to attack, how many attacks the first of them has, and the draw of the unsettled attack.
    """
    squad, odds = lines.squads[number], lines.squads[number].odds[target.squad]
    misses_below, wounds_from, wound = odds.misses_below, odds.wounds_from, odds.damage
    bearable, made, damage, lot = (target.health - 1) * (lines.rank_per_left <= 0), 0, 0, 0
    while ready:
        made, lot = made + 1, draw(lines.rounds.luck)
        more = damage + wound * (lot >= wounds_from)
        if _is_between(misses_below, lot, wounds_from) or more > bearable:
            break
        damage = more
        ready, attacks = _next_attack(squad, ready, attacks)
    lines.rounds.measures[number][tally.ATTACKS] += made
    _graze(lines, number, target, damage)
    return ready, attacks, lot


@inlined
def _next_attack(squad: Squad, ready: int, attacks: int) -> tuple[int, int]:
    """After its last, the first figure leaves those that are ready."""
    return (ready, attacks - 1) if attacks > 1 else (ready & ready - 1, squad.volley)


@inlined
def _is_between(start: int, number: int, end: int) -> bool:
    """In one comparison, where two would be two branches."""
    return bool(np.uint64(number - start) < np.uint64(end - start))


@inlined
def _graze(lines: FiringLines, squad: int, target: Figure, damage: int) -> None:
    """Take no more health than the target has."""
    target.health -= damage
    target.rank -= damage * lines.rank_per_left
    lines.top_rank[target.side] = max(lines.top_rank[target.side], target.rank)
    lines.rounds.score.health[target.side] -= damage
    lines.rounds.measures[squad][tally.DEALT] += damage


@inlined
def _exchange(lines: FiringLines, me: Figure, target: Figure, lot: int) -> None:
    """An attack that has made its draw, and every answer to it."""
    for answers in range(limits.ANSWERS + 1):
        outcome = lines.squads[me.squad].odds[target.squad].shots[int(answers > 0)]
        while lot >= lines.shots[outcome].threshold:
            outcome += 1
        _hit(lines, me.squad, target, lines.shots[outcome].damage)
        me, target = target, me
        if not (
            lines.shots[outcome].answered and answers < limits.ANSWERS and target.health and _readies_answer(lines, me)
        ):
            return
        lines.rounds.measures[me.squad][tally.ATTACKS] += 1
        lot = draw(lines.rounds.luck)


@inlined
def _hit(lines: FiringLines, squad: int, target: Figure, damage: int) -> None:
    lost = min(damage, target.health)
    _graze(lines, squad, target, lost)
    if not target.health:
        lines.rounds.measures[squad][tally.WASTED] += damage - lost
        lines.squads[target.squad].acting &= ~(target.bit * (lines.rounds.order != SIMULTANEOUS))
        lines.squads_in &= ~(int(lines.squads[target.squad].acting == 0) << target.squad)
        target.rank = UNRANKED
    if not target.health or lines.rank_per_left > 0:
        _find_top_rank(lines, target.side)


@inlined
def _readies_answer(lines: FiringLines, me: Figure) -> bool:
    """Whether it can answer. An answer that is not free is the shot of its next go."""
    squad = lines.squads[me.squad]
    if not (squad.armed and (me.health or squad.answers_when_lost)):
        return False
    if squad.answers_free:
        return True
    shot = squad.loaded[(squad.went_in + 1) % ROUNDS_AHEAD] & me.bit
    squad.loaded[(squad.went_in + 1) % ROUNDS_AHEAD] ^= shot
    squad.loaded[(squad.went_in + 1 + squad.reload) % ROUNDS_AHEAD] |= shot
    return bool(shot)


@inlined
def _find_top_rank(lines: FiringLines, side: int) -> None:
    top = UNRANKED
    for figure in range(lines.figure_starts[side], lines.figure_starts[side + 1]):
        top = max(top, lines.figures[figure].rank)
    lines.top_rank[side] = top


@inlined
def _count_losses(lines: FiringLines) -> None:
    score = lines.rounds.score
    score.standing[0] = score.standing[1] = 0
    for figure in range(lines.figure_starts[2]):
        me = lines.figures[figure]
        score.standing[me.side] += me.health > 0
        lines.rounds.measures[me.squad][tally.DEAD] += me.health == 0
        lines.rounds.measures[me.squad][tally.TAKEN] += lines.squads[me.squad].health - me.health
