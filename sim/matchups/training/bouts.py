"""The bouts on which an expert is trained, for a question that is about all of a game's."""

from collections.abc import Iterator
from random import Random

from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Side, Squad, read_side
from fairfight.sim.rules.bout.plan import can_attack
from fairfight.sim.rules.settings import is_a_fighter

NAMED, DRAWN = 8, 16


def practice_sides(game: Game) -> Iterator[tuple[tuple[Side, ...], float | None]]:
    """The file's own, with their ranges, and then small mixed sides in which the units take turns."""
    for named in [it for it in game.file.matchups.values() if it.sides][:NAMED]:
        yield tuple(read_side(game, side) for side in named.sides), named.range
    units, lots = [it for it in game.file.units if is_a_fighter(game, it) and can_attack(game, it)], Random(0)
    queue = [unit for _ in range(4 * DRAWN) for unit in lots.sample(units, len(units))][: 4 * DRAWN]

    def side(first: int) -> Side:
        return Side(
            tuple(Squad(it, game.label(it), lots.randint(1, 3)) for it in dict.fromkeys(queue[first : first + 2]))
        )

    for first in range(0, len(queue), 4):
        yield (side(first), side(first + 2)), None
