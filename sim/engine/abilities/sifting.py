"""Telling quickly that a figure has no ability to use at a moment of its turn or of the round, as it mostly has not."""

from fairfight.sim.engine.fight import Fight, abilities_of, has_moment, kind_of
from fairfight.sim.engine.formulas import reads_range
from fairfight.sim.engine.reading import find_cell
from fairfight.sim.engine.state import IN, Piece
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import apart, inlined
from fairfight.sim.rules import vocabulary as v


@inlined
def might_use_any(fight: Fight, piece: Piece, moment: int) -> bool:
    """On a table, one answer often does for a whole squad, until its turn ends or a shared counter changes."""
    if not has_moment(fight, piece, moment) or piece.state != IN:
        return has_moment(fight, piece, moment)
    kind, asked = kind_of(fight, piece), (fight.state.turns_played * v.PIECES + piece.squad) * (v.STIRS + 1) + moment
    is_like_its_squad = kind.squad_moments >> moment & 1 and not piece.counters & kind.telling_counters
    if is_like_its_squad and fight.scratch.idle == asked:
        return False
    if _has_one_ready(fight, piece, moment):
        return True
    fight.scratch.idle = asked if is_like_its_squad else fight.scratch.idle
    return False


@apart
def _has_one_ready(fight: Fight, piece: Piece, moment: int) -> bool:
    for ability in abilities_of(fight, piece):
        if ability.moments >> moment & 1 and not (
            _surely_fails(fight, ability.ready, piece)
            or (ability.own_when and _surely_fails(fight, ability.own_when, piece))
        ):
            return True
    return False


@inlined
def _surely_fails(fight: Fight, test: int, piece: Piece) -> bool:
    """As far as can be told without rolling it or measuring."""
    return (
        not reads_range(fight, test) and fight.rules.formulas[find_cell(fight, test, piece, piece) + layout.MEAN] == 0
    )
