"""The exact solver beside the same fights written in icepool, and how large a fight with special rules it solves."""

import gc
import math
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import icepool
from icepool import Die, d6, d8

from fairfight.sim import run
from fairfight.sim.errors import TooBigError
from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import bout

EXAMPLES = Path(__file__).parents[1] / "examples"
RISK = EXAMPLES / "risk.toml"
REPEATS = 5
FIGURES, BOUTS = 6, 200_000
SPECIAL: dict[str, tuple[str | Path, str, str]] = {
    "Teddies with a stun counter": (Path(__file__).with_name("stun.toml"), "naught", "naught"),
    "Savage Worlds: a condition, and cards": (EXAMPLES / "savage_worlds.toml", "hero", "bandit"),
    "Snowball": ("snowball", "regular", "expert"),
    "Squads: abilities and movement": (EXAMPLES / "squads.toml", "legionary", "raider"),
    "Army Men: answers and reloading": ("armymen", "rifle", "pistol"),
    "Beary: answers, a counter and activations": ("beary", "foot", "horse"),
    "Percentile duels: a counter, and an order of figures": (EXAMPLES / "d100_parries.toml", "knight", "duellist"),
}


def teddies_in_icepool() -> float:
    """The chance that 3 naughts beat 8 commandos. A state is the naughts' health and the commandos left."""
    naught_hit, commando_hit = (d6 >= 5) & (d8 >= 4), (d8 >= 4) & (d8 >= 6)

    def naughts_go(health: int, commandos: int) -> Any:
        return ((2 * math.ceil(health / 3)) @ naught_hit).map(lambda hits: (health, max(0, commandos - hits)))

    def commandos_go(health: int, commandos: int) -> Any:
        return (commandos @ commando_hit).map(lambda hits: (max(0, health - hits), commandos))

    def one_round(health: int, commandos: int) -> Any:
        if not (health and commandos):
            return health, commandos
        orders = [naughts_go(health, commandos).map(commandos_go), commandos_go(health, commandos).map(naughts_go)]
        return Die(orders, times=[1, 2])  # one card against two

    return float(Die([(9, 8)]).map(one_round, repeat="inf").marginals[1].probability(0))


def risk_by_recursion(attackers: int, defenders: int) -> float:
    """The attacker's chance, with icepool for one roll and floats for the battle: fractions this long are too slow."""

    @cache
    def defenders_lost(red: int, white: int) -> list[tuple[int, float]]:
        lost = icepool.map(
            lambda ours, theirs: sum(map(int.__gt__, ours[::-1], theirs[::-1])), d6.pool(red), d6.pool(white)
        )
        return [(armies, float(lost.probability(armies))) for armies in lost]

    @cache
    def chance(red: int, white: int) -> float:
        if not (red and white):
            return float(red > 0)
        rolls, pairs = defenders_lost(min(3, red), min(2, white)), min(2, red, white)
        return sum(share * chance(red - pairs + lost, white - lost) for lost, share in rolls)

    return [chance(red, defenders) for red in range(attackers + 1)][-1]  # from the bottom, to keep the stack short


def best_times(*ways: Callable[[], float]) -> tuple[list[float], float]:
    """Each way's seconds at its best, and the answer that they agree on."""
    best, answers = [math.inf] * len(ways), []
    for _ in range(REPEATS):
        for number, way in enumerate(ways):
            start = time.process_time()
            answers.append(way())
            best[number] = min(best[number], time.process_time() - start)
    if max(answers) - min(answers) > 1e-9:
        sys.exit(f"The answers differ: {min(answers)} and {max(answers)}")
    return best, answers[0]


def solver(game: str | Path, first: str, second: str) -> Callable[[], float]:
    """Nothing is kept from one time to the next, so reading the formulas and solving their dice are counted."""
    copies = [load(game) for _ in range(REPEATS)]
    kept = [it for it in gc.get_objects() if type(it) is type(cache(len)) and it.__module__.startswith("fairfight")]

    def solve() -> float:
        for each in kept:
            each.cache_clear()
        return float(bout(copies.pop(), first, second).exact().wins[0])

    return solve


def largest_solved(game: str | Path, first: str, second: str) -> str:
    """Up to `FIGURES` a side. Each answer is checked by playing the bout."""
    said = "none"
    for figures in range(3, FIGURES + 1):
        matchup, start = bout(load(game), f"{figures} {first}", f"{figures} {second}"), time.process_time()
        try:
            chance = float(matchup.exact().wins[0])
        except TooBigError:
            return f"{said}; {figures} are refused in {time.process_time() - start:.1f} s"
        said = f"{figures} a side in {time.process_time() - start:.1f} s"
        if abs(run.tally(matchup, BOUTS).wins[0] / BOUTS - chance) > 5 * math.sqrt(0.25 / BOUTS):
            sys.exit(f"{figures} {first} against {figures} {second} are solved wrongly")
    return said


def main() -> None:
    solver("snowball", "1 kid", "1 kid")()  # to import the solver
    (ours, theirs), answer = best_times(solver("teddies", "3 naught", "8 commando"), teddies_in_icepool)
    print(f'"3 naught" against "8 commando": {answer:.6f}, {theirs / ours:.1f} times as fast as icepool')
    (ours, theirs), answer = best_times(solver(RISK, "100 army", "100 army"), lambda: risk_by_recursion(100, 100))
    print(
        f"Risk, 100 against 100: {answer:.6f} in {ours:.2f} s; a recursion written for Risk alone takes {theirs:.2f} s"
    )
    for name, fight in SPECIAL.items():
        print(f"{name}: {largest_solved(*fight)}")
