"""The units that are set against each other in a matrix or a list of costs, and the points that they spend."""

import math
from collections.abc import Collection, Sequence
from statistics import median

from fairfight.analysis.answer import ROUNDING
from fairfight.sim.errors import InputError, Place
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.settings import number_stat

MOST_UNITS = 100


def fighters_among(game: Game, units: Sequence[str] | None) -> list[str]:
    chosen = list(dict.fromkeys(map(game.unit_id, units))) if units else engine_of(game).fighters(game)
    if not chosen:
        raise InputError("no unit can attack", "Give one some attacks.", Place(game.id))
    if len(chosen) > MOST_UNITS:
        fix = f'Choose up to {MOST_UNITS}, like --units "{",".join(map(game.label, chosen[:3]))}".'
        raise InputError(f"{len(chosen)} units are too many to set against each other", fix, Place(game.id))
    return chosen


def positive_stat(game: Game, unit: str, stat: str) -> float:
    """It may be a formula of the unit's other stats."""
    value = game.stats(unit)[stat]
    if isinstance(value, str):
        value = float(number_stat(Scope(game, Fighter(Squad(unit, game.label(unit), 1))), stat, whole=False))
    if type(value) not in (int, float) or value <= 0:
        place = game.document.place("units", unit, stat)
        raise InputError(f"a {stat} must be a number above 0", "Write it like 5.", place)
    return float(value)


def side_of(game: Game, unit: str, count: int) -> Side:
    return Side((Squad(unit, game.label(unit), count),))


def usual_budget(costs: Collection[float]) -> float:
    """Enough for four of the dearest unit and eight of a middling one, unless that makes a crowd of middling ones."""
    middling, dearest = median(costs), max(costs)
    return float(max(dearest, min(max(4 * dearest, 8 * middling), 30 * middling)))


def round_budget(costs: Collection[float]) -> float:
    """From the usual budget to half as much again, the least that leaves no army of one unit with much unspent."""

    def unspent(budget: float) -> float:
        return max(0.02, *(1 - bought(budget, cost) * cost / budget for cost in costs))

    sizes = [usual_budget(costs) * (1 + step / 20) for step in range(11)]
    return float(
        min(sorted({cost * math.ceil(size / cost - ROUNDING) for cost in costs for size in sizes}), key=unspent)
    )


def bought(budget: float, cost: float) -> int:
    return int(budget / cost + ROUNDING)
