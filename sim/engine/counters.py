"""Counters: changing them, sharing them, and their time running out."""

from fairfight.sim.engine import events
from fairfight.sim.engine.facts import bit_of, change_fact, note_counter, set_fact
from fairfight.sim.engine.fight import Fight, members_of
from fairfight.sim.engine.special import Timer
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.records import Array
from fairfight.sim.rules import vocabulary as v

GIVERS_TURN = v.GIVERS_TURN_STARTS | v.GIVERS_TURN_ENDS


@inlined
def change_counters(fight: Fight, piece: Piece, target: Piece, row: Array[int], end: int, is_round_end: bool) -> None:
    """As a row `gives` and `gains`. It changes none from `end` on."""
    for counter in range(end):
        given, gained = row[layout.GIVES + 2 * counter], row[layout.GAINS + 2 * counter]
        if given:
            change_counter(fight, target, counter, given, piece, False)
        if gained and not (
            is_round_end and fight.rules.has_special and _is_tested_again(fight, piece, counter, gained)
        ):
            change_counter(fight, piece, counter, gained, piece, not is_round_end)
    if fight.rules.has_special:
        let_go(fight)


@apart
def _is_tested_again(fight: Fight, piece: Piece, counter: int, change: int) -> bool:
    """The `ends` of a shared counter is tested by the first of its holders alone."""
    if fight.rules.special.counters[counter].has_ends and change == -piece.facts[v.FIRST_COUNTER + counter].seen:
        for earlier in fight.pieces[_holders(fight, piece, counter)[0] : piece.number]:
            if earlier.was == IN and earlier.layer <= v.NEUTRAL:
                return True
    return False


@compiled
def change_counter(fight: Fight, piece: Piece, counter: int, change: int, giver: Piece, is_seen: bool) -> None:
    """Within its bounds. A figure sees its own changes at once, even while figures act together."""
    fact, most = piece.facts[v.FIRST_COUNTER + counter], fight.rules.counter_max[counter]
    before, seen = fact.now, fact.seen
    change_fact(fight, fact, max(0, min(before + change, most)))
    if is_seen:
        fact.seen = max(0, min(seen + change, most))
    note_counter(piece, v.FIRST_COUNTER + counter)
    if fight.rules.has_special and (fight.rules.special.auras_change or fight.rules.special.upkept):
        fight.state.special.auras_are_stale = True
    if fact.now != before:
        events.note(fight, events.COUNTER, piece.number, v.NOBODY, counter, fact.now)
    if fight.rules.has_special and fight.rules.special.counters[counter].timer != v.NOBODY:
        _keep(fight, piece, counter, giver, change > 0)
    if fight.rules.has_special and fight.rules.special.counters[counter].link != v.NOBODY:
        _remember_giver(fight, piece, counter, giver, change > 0)


@inlined
def _givers_of(fight: Fight, piece: Piece, counter: int) -> Array[int]:
    words, link = len(fight.pieces) + 63 >> 6, fight.rules.special.counters[counter].link
    return fight.givers[piece.number][link * words : (link + 1) * words]


@inlined
def has_given(fight: Fight, giver: Piece, piece: Piece, counter: int) -> bool:
    return _givers_of(fight, piece, counter)[giver.number >> 6] >> (giver.number & 63) & 1 != 0


@apart
def _remember_giver(fight: Fight, piece: Piece, counter: int, giver: Piece, is_given: bool) -> None:
    """Until it takes some back, or the counter comes to 0."""
    givers, bit = _givers_of(fight, piece, counter), 1 << (giver.number & 63)
    givers[giver.number >> 6] = givers[giver.number >> 6] | bit if is_given else givers[giver.number >> 6] & ~bit
    for word in range(len(givers) * (not _has(piece, counter))):
        givers[word] = 0


@apart
def owe_counters_to(fight: Fight, piece: Piece, giver: Piece) -> None:
    """Those of its own that a summoned figure starts with."""
    for word in range(len(fight.givers[piece.number]) if fight.rules.special.links else 0):
        fight.givers[piece.number][word] = 0
    for counter in range(fight.rules.counters_in_rows):
        rule = fight.rules.special.counters[counter]
        if _has(piece, counter) and rule.holder == v.EACH_FIGURE and rule.timer != v.NOBODY:
            _keep(fight, piece, counter, giver, True)
        if _has(piece, counter) and rule.link != v.NOBODY:
            _remember_giver(fight, piece, counter, giver, True)


@inlined
def _holders(fight: Fight, piece: Piece, counter: int) -> tuple[int, int]:
    """The first of the pieces that share it, and their end."""
    holder, roster = fight.rules.special.counters[counter].holder, fight.rules.rosters[piece.squad]
    if holder == v.EACH_FIGURE:
        return piece.number, piece.number + 1
    if holder == v.EACH_SQUAD:
        return fight.rules.rosters[roster.first_joined].first, fight.rules.rosters[roster.end_joined - 1].end
    army = fight.rules.armies[piece.team]
    return (army.first_piece, army.end_piece) if holder == v.EACH_SIDE else (0, len(fight.pieces))


@inlined
def timer_of(fight: Fight, piece: Piece, counter: int) -> Timer:
    return fight.timers[_holders(fight, piece, counter)[0]][fight.rules.special.counters[counter].timer]


@apart
def _keep(fight: Fight, piece: Piece, counter: int, giver: Piece, is_given: bool) -> None:
    """Start its time, and show it to those who share it. What no rule asks about is left at 0, for the solver."""
    rule, timer = fight.rules.special.counters[counter], timer_of(fight, piece, counter)
    fact, (first, end) = piece.facts[v.FIRST_COUNTER + counter], _holders(fight, piece, counter)
    fight.scratch.idle = 0
    timer.count, timer.is_started = fact.now, rule.holder != v.EACH_FIGURE
    if is_given or not fact.now:
        has_giver = fact.now > 0 and (rule.until >= v.GIVERS_TURN_STARTS or rule.needs != v.NOBODY)
        timer.age, timer.begun, timer.giver = 0, 0, giver.number * has_giver
    for squad in fight.squads[0 : len(fight.squads) * (rule.holder != v.EACH_FIGURE)]:
        for number in range(max(first, squad.first), min(end, squad.end)):
            theirs = fight.pieces[number].facts[v.FIRST_COUNTER + counter]
            theirs.now, theirs.seen = fact.now, fact.seen
            note_counter(fight.pieces[number], v.FIRST_COUNTER + counter)


@apart
def take_up_counters(fight: Fight, piece: Piece) -> None:
    """As it arrives. One that is shared starts as its first figure's would."""
    for counter in fight.rules.special.timed:
        if timer_of(fight, piece, counter).is_started:
            set_fact(piece, v.FIRST_COUNTER + counter, timer_of(fight, piece, counter).count)
        else:
            _keep(fight, piece, counter, piece, True)


@inlined
def _end(fight: Fight, piece: Piece, counter: int, is_seen: bool) -> None:
    change_counter(fight, piece, counter, -fight.rules.counter_max[counter], piece, is_seen)


@inlined
def _has(piece: Piece, counter: int) -> bool:
    return piece.facts[v.FIRST_COUNTER + counter].now > 0


@inlined
def end_at(fight: Fight, piece: Piece, moments: int, begins: int) -> None:
    """End the counters that last until one of these moments of the piece's, as their bearer or as their giver.

    `begins` is the ends of turns that are now no longer the next but one.
    """
    if fight.rules.special.untils & (moments | begins):
        _end_at(fight, piece, moments, begins)


@compiled
def _end_at(fight: Fight, piece: Piece, moments: int, begins: int) -> None:
    for counter in fight.rules.special.timed:
        until = fight.rules.special.counters[counter].until
        if until & (moments | begins) & ~GIVERS_TURN and piece.facts[v.FIRST_COUNTER + counter].seen + _has(
            piece, counter
        ):
            _pass_moment(fight, piece, counter, moments & ~GIVERS_TURN, begins & ~GIVERS_TURN)
        for squad in fight.squads[0 : len(fight.squads) * (until & (moments | begins) & GIVERS_TURN > 0)]:
            for bearer in members_of(fight, squad):
                if _has(bearer, counter) and timer_of(fight, bearer, counter).giver == piece.number:
                    _pass_moment(fight, bearer, counter, moments & GIVERS_TURN, begins & GIVERS_TURN)


@compiled
def _pass_moment(fight: Fight, bearer: Piece, counter: int, moments: int, begins: int) -> None:
    until, timer = fight.rules.special.counters[counter].until, timer_of(fight, bearer, counter)
    if until & moments & (timer.begun | ~(v.NEXT_TURN_ENDS | v.GIVERS_TURN_ENDS)):
        _end(fight, bearer, counter, not moments & (GIVERS_TURN | v.IS_HURT))
    elif _has(bearer, counter):
        timer.begun |= until & begins


@inlined
def _counters_in_play(fight: Fight) -> int:
    counters = 0
    for squad in fight.squads:
        for piece in members_of(fight, squad):
            counters |= piece.counters
    return counters


@inlined
def let_go(fight: Fight) -> None:
    """End the counters that their givers no longer keep up."""
    if fight.rules.special.upkept and fight.state.special.auras_are_stale:
        _let_go(fight)


@apart
def _let_go(fight: Fight) -> None:
    upkept = _counters_in_play(fight) & fight.rules.special.upkept
    has_ended = upkept != 0
    while has_ended:
        has_ended = False
        for counter in fight.rules.special.timed:
            rule = fight.rules.special.counters[counter]
            can_end = upkept & bit_of(v.FIRST_COUNTER + counter) and (rule.needs >= 0 or rule.until & v.GIVER_IS_OUT)
            for squad in fight.squads if can_end else fight.squads[0:0]:
                for bearer in members_of(fight, squad):
                    if _has(bearer, counter):
                        giver = fight.pieces[timer_of(fight, bearer, counter).giver]
                        if giver.state != IN or not (rule.needs < 0 or _has(giver, rule.needs)):
                            _end(fight, bearer, counter, False)
                            has_ended = True


@compiled
def age_counters(fight: Fight, first: int) -> None:
    """A round has ended, for the counters from `first` on. It ends those that wait for a giver who is not in."""
    in_play = _counters_in_play(fight) if len(fight.rules.special.timed) else 0
    for counter in fight.rules.special.timed:
        rule, last = fight.rules.special.counters[counter], v.NOBODY
        is_had = in_play & bit_of(v.FIRST_COUNTER + counter) != 0
        can_end = is_had and counter >= first and (rule.lasts > 0 or rule.until & GIVERS_TURN > 0)
        for squad in fight.squads[0 : len(fight.squads) * can_end]:
            for bearer in members_of(fight, squad):
                if _has(bearer, counter) and _holders(fight, bearer, counter)[0] != last:
                    timer, last = timer_of(fight, bearer, counter), _holders(fight, bearer, counter)[0]
                    timer.age += rule.lasts > 0
                    waits_in_vain = rule.until & GIVERS_TURN > 0 and fight.pieces[timer.giver].state != IN
                    if waits_in_vain or 0 < rule.lasts <= timer.age:
                        _end(fight, bearer, counter, False)
