"""`cost --on` and `factions`: on the warbands example against a million of its games, and as a game gains units.

It takes `--quick`, which leaves out the largest game.
"""

import os
import random
import sys
import time
from pathlib import Path

from memory import with_peak_memory

import fairfight as ff
from fairfight.sim.loading import loads

WARBANDS = Path(__file__).parents[1] / "examples" / "warbands.toml"
GAMES = 20_000
"""Of each mission, from which a million are reckoned."""
FACTIONS, SIZES = 10, (50, 100, 200)
QUESTIONS = {"cost --on": lambda game, **how: game.cost(on="all", **how), "factions": ff.Game.factions}


def many_units(count: int) -> str:
    """The first faction's units cost a fifth less than the formula that prices the rest."""
    chance, lines = random.Random(1), []
    for unit in range(count):
        health, attacks, skill, move = (chance.randint(*ends) for ends in ((1, 4), (1, 3), (3, 5), (3, 7)))
        cost = (4 + 2 * (health * attacks * (7 - skill)) ** 0.5 + move / 2) * (1 if unit % FACTIONS else 0.8)
        stats = f"{health = }, {attacks = }, {skill = }, {move = }, cost = {round(cost)}"
        lines.append(f"""units.u{unit} = {{ {stats}, faction = "'f{unit % FACTIONS}'" }}""")
    return "\n".join(lines) + (
        '\nformat = 1\ndefaults.reach = 1\nattack.deals = "d6 >= skill"\nlists = { points = 100, copies = 3 }\n'
        "[scenarios.field]\nrounds = 5\nmap.size = [24, 16]\nzone = [[0, 2], [4, 14]]\narmy = [{ unit = 'u0' }]\n"
        "objectives = [{ at = [12, 4], within = 3 }, { at = [12, 12], within = 3 }]\n"
    )


def asked(question: str, units: int | None) -> tuple[float, int, str]:
    """Its seconds, games and strongest faction. The simulator is loaded first, but no other list is set up."""
    game = ff.load(WARBANDS) if units is None else ff.Game(loads(many_units(units)))
    game.skirmish(n=2, progress=False)
    start = time.process_time()
    result = QUESTIONS[question](game, threads=1, progress=False)
    return time.process_time() - start, result.provenance.n, result.table.iloc[0, 0]


def a_million_games() -> float:
    game, missions = ff.load(WARBANDS), ("ley_lines", "treasure", "hunt")
    for mission in missions:
        game.skirmish(mission, n=2, progress=False)
    start = time.process_time()
    for mission in missions:
        game.skirmish(mission, n=GAMES, threads=1, progress=False)
    return (time.process_time() - start) * 10**6 / GAMES / len(missions)


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the processes that are timed
    print(f"A million games of warbands take {(million := a_million_games()):.0f} s")
    for question in QUESTIONS:
        (seconds, games, _), _ = with_peak_memory(asked, question, None)
        print(f"{question}: {seconds:.0f} s, {seconds / million:.2f} of that, for {games:,} games", flush=True)
    for question in QUESTIONS:
        for units in SIZES[: -1 if "--quick" in sys.argv else None]:
            (seconds, _, first), peak = with_peak_memory(asked, question, units)
            if question == "factions" and first != "f0":
                sys.exit(f"with {units} units, {first} was found strongest, and not the faction that is cheap")
            print(
                f"{question}, {units} units: {seconds:.0f} s, {seconds / units:.2f} for each; {peak // 1024} MB",
                flush=True,
            )
