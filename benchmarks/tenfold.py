"""What ten times the figures, the unit types or the map cost a skirmish, in time and in peak memory."""

from collections.abc import Callable

import numpy as np
from memory import with_peak_memory
from skirmishes import cost, seconds

from fairfight.sim.loading import load, loads
from fairfight.sim.matchups.engines import skirmish
from fairfight.sim.matchups.matchup import Matchup


def with_more_figures(matchup: Matchup, times: int, units: set[str]) -> Matchup:
    counts = {
        f"{letter}.{squad.unit}.count": times * squad.count
        for letter, side in zip("ab", matchup.sides, strict=True)
        for squad in side.squads
        if squad.unit in units
    }
    for path, count in counts.items():
        matchup = matchup.changed(path, count)
    return matchup


def teddies(times: int) -> Matchup:
    """On the same table, against the same towers and donuts."""
    quiet = load("teddies").changed("random_events", False)
    return with_more_figures(skirmish(quiet), times, {"trooper", "commando", "naught"})


def monsters(times: int) -> Matchup:
    game = load("monsters")
    return with_more_figures(skirmish(game), times, set(game.file.units))


def woods(types: int = 2, side: int = 20, grid: bool = False) -> Matchup:
    """Twenty figures a team, and a wood in every ten squares by ten. Each unit type has its own odds."""
    units = (f"u{n} = {{ move = 2, reach = 4, skill = {30 + n}, armour = {n} }}" for n in range(types))
    army = (f'{{ unit = "{20 // types} u{n}", at = [2, {1 + n * side // types}] }}' for n in range(types))
    trees = [[x, y] for x in range(5, side, 10) for y in range(5, side, 10)]
    lines = [
        *("format = 1", "[units]", *units, "[counters.cover]"),
        *("[attack]", 'deals = "d100 <= skill - target.armour - 10 * target.cover"'),
        *("[terrain]", 'wood = { inside = "cover", speed = 0.5, blocks_sight = true }'),
        *("[scenarios.woods]", f"army = [{', '.join(army)}]", f"map.size = [{side}, {side}]"),
        *(f"map.grid = {str(grid).lower()}", f'map.shapes = [{{ terrain = "wood", disc = {trees}, radius = 2 }}]'),
    ]
    return skirmish(loads("\n".join(lines)))


CASES: dict[str, Callable[[int], Matchup]] = {
    "figures, Teddies": teddies,
    "figures, Monsters": monsters,
    "unit types": lambda times: woods(types=2 * times),
    "map area, by ruler": lambda times: woods(side=round(20 * times**0.5)),
    "map area, on a grid": lambda times: woods(side=round(20 * times**0.5), grid=True),
}


def measure(case: str, times: int) -> tuple[float, float]:
    """Plain-Python bouts an activation, and seconds to set up."""
    run_once(CASES[case](1))  # to load the kernel
    matchup = CASES[case](times)
    set_up = seconds(lambda: run_once(matchup))
    bouts, tally = cost(matchup)
    return bouts / tally.extra["activations"][0], set_up


def run_once(matchup: Matchup) -> None:
    matchup.play(0, 0, np.empty(0, np.int8))


def main() -> None:
    print(f"{'Ten times the':20} {'an activation':>14} {'peak memory':>12} {'seconds to set up':>18}")
    for case in CASES:
        run_once(CASES[case](1))  # compiling takes memory of its own
        ((time, _), memory), ((more_time, set_up), more_memory) = (with_peak_memory(measure, case, n) for n in (1, 10))
        print(f"{case:20} {more_time / time:14.2f} {more_memory / memory:12.2f} {set_up:18.2f}")
