"""How a goal is chosen: each thing that a figure could make for pulls with its weight over one more than its distance.

The strongest pull wins, and is left in `players.goal`.
"""

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.space.measuring import gap, measure
from fairfight.sim.engine.state import Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.native.records import Array, Int32
from fairfight.sim.players.odds import match_with
from fairfight.sim.players.records import Players, habit_of, lateness
from fairfight.sim.rules.vocabulary import FAR, GRID, HAIR, NOBODY

URGENT = 1e6


@inlined
def inside(fight: Fight) -> float:
    """How far inside a range a figure stops, so that rounding cannot leave it outside."""
    return 0.0 if fight.rules.space == GRID else 1e-5


@inlined
def pull(fight: Fight, players: Players, piece: Piece, weight: float, x: float, y: float, short: float) -> bool:
    """Make this the goal if it pulls hardest."""
    goal, strength = players.goal, weight / (1 + measure(fight, x - piece.x, y - piece.y))
    if strength <= goal.pull * (1 + HAIR):
        return False
    goal.pull, goal.x, goal.y, goal.short, goal.piece = strength, x, y, short, NOBODY
    return True


@compiled
def pull_to_piece(fight: Fight, players: Players, piece: Piece, weight: float, number: int) -> None:
    """To the range that it wants to attack from."""
    if number != NOBODY:
        target = fight.pieces[number]
        wanted = match_with(fight, players, piece, target).wanted[habit_of(players, piece).role]
        if pull(fight, players, piece, weight, target.x, target.y, wanted + piece.size + target.size - inside(fight)):
            players.goal.piece = number


@compiled
def nearest_of(fight: Fight, players: Players, piece: Piece, numbers: Array[Int32]) -> int:
    nearest, best = NOBODY, FAR
    for number in numbers:
        apart = gap(fight, piece, fight.pieces[number]) + lateness(fight, players, fight.pieces[number])
        if apart < best:
            nearest, best = number, apart
    return nearest
