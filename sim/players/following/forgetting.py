"""Blanking what can no longer matter in a bout's state, so that two states are seen to be one.

Play goes on from a blanked state just as it would have, draw for draw.
"""

from fairfight.sim.engine.facts import show_facts
from fairfight.sim.engine.fight import Fight, members_of, weapons_of
from fairfight.sim.engine.lead import LEVEL
from fairfight.sim.engine.lots import swap
from fairfight.sim.engine.space.line import UNRANKED, rank, set_rank
from fairfight.sim.engine.state import ABSENT, IN, OUT, ROUND_STARTS, STRIKING, Blow, Fact, Piece, Squad
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import clear, copy_bytes
from fairfight.sim.native.luck import Luck
from fairfight.sim.native.records import Record, record, size_of
from fairfight.sim.rules import vocabulary as v

_BLOW, _PIECE, _FACT = size_of(Blow), size_of(Piece), size_of(Fact)


@record
class Follower(Record):
    luck: Luck  # the script's own
    last_round: int  # that can be told from later ones
    forgets_the_lost: bool
    counts_answers: bool  # a chain of them could reach its limit
    closes_ranks: bool  # no rule knows a figure by its number, so it does not matter which of a squad are lost


@compiled
def forget_blow(fight: Fight, follower: Follower) -> None:
    """But for who is about to strike whom; and what is only kept for the tally."""
    state, blow, is_aimed = fight.state, fight.state.blow, fight.state.stage == STRIKING
    piece, weapon, target, has_roll = blow.piece, blow.weapon, blow.target, blow.has_roll
    answers = blow.answers * follower.counts_answers
    clear(blow, _BLOW)
    if is_aimed:
        blow.piece, blow.weapon, blow.target, blow.answers, blow.has_roll = piece, weapon, target, answers, has_roll
    for place in range(v.FIRST_ROLL + blow.has_roll, len(fight.held)):
        fight.held[place] = 0
    for packets in fight.packets:
        for place in range(fight.rules.most_packets + 1):
            packets[place] = 0
    for column in range(len(fight.row)):
        fight.row[column] = 0
    for turn in fight.turns:
        turn.score = 0
    state.attacks = state.turns_played = state.first_mover = state.special.fresh = 0
    state.score.trailed, state.score.leader, state.score.lead_changes = 0, LEVEL, 0
    may_forget = follower.forgets_the_lost and not (fight.rules.has_special or state.together)
    for each in fight.pieces:
        _forget_the_unread(fight, each)
        if may_forget and each.state == OUT and not (is_aimed and each.number in (piece, target)):
            _forget_piece(fight, each)


@inlined
def _forget_the_unread(fight: Fight, piece: Piece) -> None:
    for weapon in weapons_of(fight, piece) if piece.arrivals else fight.rules.weapons[0:0]:
        fight.loads[piece.number][weapon.slot].spent *= weapon.ammo > 0
    if not fight.rules.reads_self:
        show_facts(fight, piece)


@compiled
def forget_turn(fight: Fight, follower: Follower) -> None:
    state = fight.state
    state.turn_end = state.go = state.attacking_go = state.acting_count = state.place = state.declared_count = 0
    state.declared_next = state.actor = state.weapon = state.unready = state.attacks_left = 0
    state.after_activation = state.after_attack = state.special.first_seat = 0
    state.all_have_moved = state.special.are_several = state.special.auras_are_stale = False
    for place in range(len(fight.acting)):
        fight.acting[place] = 0
    for declared in fight.declared:
        declared.target = 0
    for team in range(len(fight.teams)):
        fight.teams[team].front, fight.teams[team].was_furthest = fight.rules.armies[team].first_piece, 0.0
    for piece in fight.pieces:
        piece.acting = piece.was_acting = False
        piece.go, piece.was, piece.arrivals = 0, 0, min(piece.arrivals, 1)
        piece.striking_with *= piece.strikes > 0
        is_gone = piece.state == ABSENT or (piece.state == OUT and not fight.rules.special.has_revivals)
        if follower.forgets_the_lost and is_gone:
            _forget_piece(fight, piece)
    for squad in fight.squads[0 : len(fight.squads) * (follower.closes_ranks and not state.special.finished)]:
        _close_ranks(fight, squad)


@compiled
def _forget_piece(fight: Fight, piece: Piece) -> None:
    for load in fight.loads[piece.number][0 : len(fight.loads[piece.number]) * piece.arrivals]:
        load.wait = load.spent = 0
    for fact in piece.facts[0 : v.FIRST_COUNTER + len(fight.rules.counter_max)]:
        fact.now = fact.seen = fact.first = 0
    for counter in fight.rules.special.timed[0 : len(fight.rules.special.timed) * piece.arrivals]:
        rule = fight.rules.special.counters[counter]
        timer = fight.timers[piece.number][rule.timer]
        if rule.holder == v.EACH_FIGURE:
            timer.count = timer.age = timer.giver = timer.begun = 0
    for word in range(len(fight.givers[piece.number]) if fight.rules.special.links and piece.arrivals else 0):
        fight.givers[piece.number][word] = 0
    piece.counters = 0
    piece.x = piece.from_x = piece.post_x = piece.moved = 0.0
    piece.strikes, piece.striking_with, piece.has_fled, piece.was_acting = 0, 0, False, False
    if piece.state == ABSENT and not piece.is_new:
        clear(piece, _PIECE)


@inlined
def _close_ranks(fight: Fight, squad: Squad) -> None:
    """The lost become the first listed, and the rest keep their order."""
    last = squad.end - 1
    for back in range(len(members_of(fight, squad))):
        piece = fight.pieces[squad.end - 1 - back]
        if piece.state != OUT:
            if piece.number != last:
                _take_the_place_of(fight, piece, fight.pieces[last])
            last -= 1


@compiled
def _take_the_place_of(fight: Fight, piece: Piece, lost: Piece) -> None:
    number, slot, special = lost.number, lost.slot, fight.rules.special
    copy_bytes(lost, piece, _PIECE + _FACT * (v.FIRST_COUNTER + len(fight.rules.counter_max)))
    lost.number, lost.slot, piece.state = number, slot, OUT
    for weapon in weapons_of(fight, piece):
        fight.loads[number][weapon.slot] = fight.loads[piece.number][weapon.slot]
    for counter in special.timed:
        rule = special.counters[counter]
        if rule.holder == v.EACH_FIGURE:
            fight.timers[number][rule.timer] = fight.timers[piece.number][rule.timer]
    set_rank(fight, piece, UNRANKED)
    if lost.state == IN:
        rank(fight, lost)
    _forget_piece(fight, piece)


@compiled
def forget_round(fight: Fight) -> None:
    """Goes that are played together are put in order again when they come."""
    state = fight.state
    for place in range(len(fight.turns) * (state.stage == ROUND_STARTS)):
        if not fight.rules.order_lasts:
            fight.turns[place].go, fight.turns[place].with_next, state.turn_count = 0, False, 0
        while place and fight.turns[place - 1].with_next and fight.turns[place - 1].go > fight.turns[place].go:
            swap(fight.turns[place - 1], fight.turns[place])
            place -= 1
    state.special.goes_given = 0
    state.first_seat *= fight.rules.first != v.COIN_EACH_ROUND or state.round < 0
