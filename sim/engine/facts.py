"""What formulas read of a fight, and keeping it up to date."""

from fairfight.sim.engine.fight import Fight, kind_of
from fairfight.sim.engine.state import IN, Fact, Piece
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules import vocabulary as v


@inlined
def read_fact(fight: Fight, source: int, slot: int, piece: Piece, target: Piece) -> int:
    if source == layout.OF_TARGET:
        return target.facts[slot].now
    if source == layout.OF_PIECE:
        return piece.facts[slot].seen
    if source == layout.THE_RANGE:
        return fight.scratch.range
    if source <= layout.IS_ANSWER:
        return fight.state.round if source == layout.THE_ROUND else fight.state.answering
    return fight.teams[piece.team if source == layout.OF_OWN_TEAM else target.team].heads[slot]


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


@compiled
def mark(fight: Fight, piece: Piece, cover: int) -> None:
    """Set the counters that terrain gives: for what it stands in, and for what covers it from this attack."""
    for given in fight.rules.ground.marks:
        is_marked = piece.ground & given.inside or cover & given.cover
        set_fact(piece, given.fact, 1 if is_marked else piece.facts[given.fact].first)


@inlined
def recount(fight: Fight) -> None:
    """After an arrival or a loss. While figures act together, the counts stand as they were."""
    if not fight.state.together:
        if len(fight.rules.head_counts):
            _count_heads(fight)
        if fight.rules.reads_place:
            _number_places(fight)


@compiled
def _count_heads(fight: Fight) -> None:
    """Neutral figures are nobody's enemies here, and every team is theirs."""
    rules, teams = fight.rules, fight.teams[0 : len(fight.rules.armies)]
    for head in range(len(rules.head_counts)):
        everyone = 0
        for team in teams:
            team.heads[head] = 0
        for squad in fight.squads:
            counted = squad.standing * (rules.kinds[squad.kind].heads >> head & 1)
            teams[squad.team].heads[head] += counted
            everyone += counted * (squad.team != v.NEUTRAL)
        for number in range(len(teams) if rules.head_counts[head] != v.ALLIES else 0):
            team = teams[number]
            enemies, losses = everyone - team.heads[head] * (number != v.NEUTRAL), team.new_losses
            team.heads[head] = (
                enemies if rules.head_counts[head] == v.ENEMIES else min(losses, rules.armies[number].figures)
            )


@compiled
def _number_places(fight: Fight) -> None:
    """Number each team's figures of each unit that are still in."""
    places = fight.scratch.places
    for unit in range(len(places)):
        places[unit] = 0
    for piece in fight.pieces:
        places[kind_of(fight, piece).unit] += piece.state == IN and piece.layer <= v.NEUTRAL
        set_fact(piece, v.PLACE, places[kind_of(fight, piece).unit])
