"""Keeping what formulas read of a fight up to date."""

from fairfight.sim.engine.fight import Fight, kind_of
from fairfight.sim.engine.state import IN, OUT, Fact, Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.instructions import lowest_bit
from fairfight.sim.rules import vocabulary as v


@inlined
def change_fact(fight: Fight, fact: Fact, value: int) -> None:
    """While figures act together, the piece itself does not see it yet."""
    fact.now = value
    if not fight.state.together:
        fact.seen = value


@inlined
def set_fact(piece: Piece, fact: int, value: int) -> None:
    """For all to see, and without a note in the log. The value must be within the fact's bounds."""
    piece.facts[fact].now = piece.facts[fact].seen = value
    if fact >= v.FIRST_COUNTER:
        note_counter(piece, fact)


@inlined
def bit_of(fact: int) -> int:
    return 1 << min(fact, v.LAST_BIT)


@inlined
def note_counter(piece: Piece, fact: int) -> None:
    """After any change to one. Most counters are 0 most of the time, and `Piece.counters` spares looking at those."""
    has_it = piece.facts[fact].now | piece.facts[fact].seen != 0
    piece.counters = piece.counters & ~(bit_of(fact) * (fact < v.LAST_BIT)) | bit_of(fact) * has_it


@inlined
def show_facts(fight: Fight, piece: Piece) -> None:
    """Let it see them all as they are."""
    for fact in piece.facts[0 : v.FIRST_COUNTER]:
        fact.seen = fact.now
    for number in range(v.FIRST_COUNTER, v.FIRST_COUNTER + len(fight.rules.counter_max) if piece.counters else 0):
        set_fact(piece, number, piece.facts[number].now)


@compiled
def mark(fight: Fight, piece: Piece, cover: int) -> None:
    """Set the counters that terrain gives: for what it stands in, and for what covers it from this attack."""
    for given in fight.rules.ground.marks:
        is_marked = piece.ground & given.inside or cover & given.cover
        set_fact(piece, given.fact, 1 if is_marked else piece.facts[given.fact].first)


@inlined
def count_in(fight: Fight, piece: Piece, change: int) -> None:
    """An arrival or a loss. Neutral figures are nobody's enemies here, and every team is theirs."""
    heads = kind_of(fight, piece).heads
    while heads:
        head, heads = lowest_bit(heads), heads & heads - 1
        what, own = fight.rules.head_counts[head], fight.teams[piece.team].heads[head]
        if what == v.ALLIES:
            own.now += change
        elif what == v.NEW_LOSSES:
            own.now = min(own.now + (piece.state == OUT), fight.rules.armies[piece.team].figures)
        elif piece.team != v.NEUTRAL:
            for team in range(len(fight.rules.armies)):
                fight.teams[team].heads[head].now += change * (team != piece.team)
    show_counts(fight)


@inlined
def show_counts(fight: Fight) -> None:
    """While figures act together, formulas read the counts and places as they were."""
    if not fight.state.together:
        for head in range(len(fight.rules.head_counts)):
            for team in fight.teams:
                team.heads[head].seen = team.heads[head].now
        if fight.rules.reads_place:
            _number_places(fight)


@inlined
def forget_new_losses(fight: Fight) -> None:
    for head in range(len(fight.rules.head_counts)):
        for team in fight.teams[0 : len(fight.teams) * (fight.rules.head_counts[head] == v.NEW_LOSSES)]:
            team.heads[head].now = team.heads[head].seen = 0


@compiled
def _number_places(fight: Fight) -> None:
    """Number each team's figures of each unit that are still in."""
    places = fight.scratch.places
    for unit in range(len(places)):
        places[unit] = 0
    for piece in fight.pieces:
        places[kind_of(fight, piece).unit] += piece.state == IN and piece.layer <= v.NEUTRAL
        set_fact(piece, v.PLACE, places[kind_of(fight, piece).unit])
