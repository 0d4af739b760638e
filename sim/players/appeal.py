"""How a goal is chosen: the appeal of a place is its weight, divided by one more than its distance.

The most appealing is left in `players.goal`.
"""

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.space.measuring import gap, measure
from fairfight.sim.engine.state import Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.records import Array, Int32
from fairfight.sim.players.odds import prospect_against
from fairfight.sim.players.records import Players, habit_of, lateness
from fairfight.sim.rules.vocabulary import FAR, GRID, HAIR, NOBODY

URGENT = 1e6


@inlined
def inside(fight: Fight) -> float:
    """How far inside a range a figure stops, so that rounding cannot leave it outside."""
    return 0.0 if fight.rules.space == GRID else 1e-5


@inlined
def consider(fight: Fight, players: Players, piece: Piece, weight: float, x: float, y: float, short: float) -> bool:
    """Make this the goal if it has the most appeal so far."""
    goal, appeal = players.goal, weight / (1 + measure(fight, x - piece.x, y - piece.y))
    if appeal <= goal.appeal * (1 + HAIR):
        return False
    goal.appeal, goal.x, goal.y, goal.short, goal.piece = appeal, x, y, short, NOBODY
    return True


@compiled
def consider_piece(fight: Fight, players: Players, piece: Piece, weight: float, number: int) -> None:
    """To the range that it wants to attack from."""
    if number != NOBODY:
        target = fight.pieces[number]
        wanted = prospect_against(fight, players, piece, target).wanted[habit_of(players, piece).role]
        if consider(
            fight, players, piece, weight, target.x, target.y, wanted + piece.size + target.size - inside(fight)
        ):
            players.goal.piece = number


@compiled
def nearest_of(fight: Fight, players: Players, piece: Piece, numbers: Array[Int32]) -> int:
    nearest, best = NOBODY, FAR
    for number in numbers:
        apart = gap(fight, piece, fight.pieces[number]) + lateness(fight, players, fight.pieces[number])
        if apart < best:
            nearest, best = number, apart
    return nearest
