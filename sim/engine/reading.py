"""Reading a fact, and finding a table's outcomes for the facts as they are."""

from fairfight.sim.engine.fight import Fight, members_of, state_as_seen
from fairfight.sim.engine.situation import imagine, look_between, look_up
from fairfight.sim.engine.space.measuring import gap, touches_disc
from fairfight.sim.engine.state import ABSENT, DOWN, IN, Piece, Squad
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import apart, inlined
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Census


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
    if fight.rules.has_special and source >= layout.HELD:
        whose, other = (piece, target) if source == layout.OWN_CENSUS else (target, piece)
        return fight.held[slot] if source == layout.HELD else take_census(fight, slot, whose, other)
    return fight.teams[piece.team if source == layout.OF_OWN_TEAM else target.team].heads[slot].seen


@inlined
def find_cell(fight: Fight, formula: int, piece: Piece, target: Piece) -> int:
    table = fight.rules.formulas[formula:]
    place = table[layout.INDEX]
    has_counters = piece.counters & table[layout.OWN_COUNTERS] | target.counters & table[layout.TARGETS_COUNTERS]
    for read in range(table[layout.FACTS_READ if has_counters else layout.ALWAYS_READ]):
        at = layout.FIRST_FACT + 3 * read
        place += table[table[at + 2] + read_fact(fight, table[at], table[at + 1], piece, target)]
    return formula + table[place]


@inlined
def heed_trouble(fight: Fight, formula: int, cell: int) -> None:
    if fight.rules.formulas[cell + layout.TROUBLE]:
        fight.scratch.troubled_formula, fight.scratch.trouble = formula, fight.rules.formulas[cell + layout.TROUBLE]


@apart
def take_census(fight: Fight, number: int, piece: Piece, target: Piece) -> int:
    """A figure that is only imagined counts nobody."""
    census = fight.rules.special.censuses[number]
    if piece.team > v.NEUTRAL or (census.what >= v.GAVE and target.team > v.NEUTRAL):
        count = imagine(census, piece)
    elif census.what >= v.SET_IN_POOL:
        count = look_between(fight, census, piece, target) if census.what >= v.GAVE else look_up(fight, census, piece)
    else:
        count = _count_pieces(fight, census, piece, target)
    return max(min(count, census.most), 0)


@apart
def _count_pieces(fight: Fight, census: Census, piece: Piece, target: Piece) -> int:
    count = 0
    for squad in fight.squads:
        if _takes_in(fight, census, piece, squad):
            count += squad.swept * (census.what >= v.LOSSES)
            for other in members_of(fight, squad):
                count += _counts_for(fight, census, piece, target, other)
    return count


@inlined
def _takes_in(fight: Fight, census: Census, piece: Piece, squad: Squad) -> bool:
    """As in head counts, neutral figures are nobody's enemies."""
    what, rosters = census.what, fight.rules.rosters
    if what < v.LOSSES and not census.tests[squad.kind]:
        return False
    if what in (v.THINGS, v.BETWEEN):
        return True
    if what in (v.MATES, v.SQUAD_LOSSES):
        return rosters[squad.number].first_joined == rosters[piece.squad].first_joined
    is_enemy = squad.team != piece.team and squad.team != v.NEUTRAL
    return squad.layer <= v.NEUTRAL and (is_enemy if what == v.NEAR_ENEMIES else squad.team == piece.team)


@inlined
def _counts_for(fight: Fight, census: Census, piece: Piece, target: Piece, other: Piece) -> int:
    state = state_as_seen(fight, other)
    if census.what >= v.LOSSES:
        return int(state != ABSENT and state != IN and state < DOWN)
    if state != IN and not (census.what == v.TOTAL and state >= DOWN):
        return 0
    if census.what == v.BETWEEN:
        dx, dy, near = target.x - piece.x, target.y - piece.y, census.within + other.size + v.HAIR
        is_near = touches_disc(piece.x - other.x, piece.y - other.y, dx, dy, near)
        if not is_near or other.number in (piece.number, target.number):
            return 0
    elif census.within < v.FAR and gap(fight, piece, other) > census.within + v.HAIR:
        return 0
    cell = find_cell(fight, census.tests[other.kind], other, piece)
    heed_trouble(fight, census.tests[other.kind], cell)
    return fight.rules.formulas[cell + layout.THRESHOLDS + 1]
