"""This checkout beside release 1.0.0, on each of that one's scenarios and named matchups: the time, and the answers.

Each plays in a process of its own, and they take turns on one core. A time is the median ratio of a turn to the next.
It needs the git history.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

RELEASE = "5c0c45d"
ROOT = Path(__file__).parents[1]
REPEATS = 31
SECONDS = 0.03
"""For one repeat of one matchup."""
SIGMAS = 4.5
MENDED = {"teddies three_bases": "the team listed last was favoured"}
STUN = """format = 1
extends = "teddies"
counters.stunned = {}
attack = { roll = "fight", hit = "roll >= target.parry", gives.stunned = "roll == 8" }
turn_start = { skips = "stunned", gains.stunned = -1 }
"""

Case = dict[str, Any]


def cases(folder: Path, release: Path) -> Iterator[tuple[str, Case]]:
    (folder / "stun.toml").write_text(STUN)
    large = ["18 trooper + 9 commando + 3 naught", "20 trooper + 7 commando + 3 naught"]
    yield "teddies, 30 a side", {"game": "teddies", "sides": large}
    yield "teddies, 300 a side", {"game": "teddies", "sides": ["200 trooper + 100 commando"] * 2}
    yield "teddies with a stun counter", {"game": str(folder / "stun.toml"), "sides": ["3 naught", "8 commando"]}
    yield (
        "teddies, forced off its shortcut",
        {"game": "teddies", "sides": ["3 naught", "8 commando"], "is_forced": True},
    )
    crowds = {f"{team}.{unit}.count": 10 * count for team in "ab" for unit, count in (("trooper", 12), ("commando", 8))}
    yield "teddies, a crowded table", {"game": "teddies", "changes": crowds}
    yield "armymen, 5 a side", {"game": "armymen", "sides": ["5 rifle", "5 pistol"], "range": 6}
    for game in ("armymen", "beary", "snowball", "teddies"):
        yield f"{game}, at random", {"game": game, "tactics": ["random"]}
    for file in (*sorted(release.glob("sim/games/*/game.toml")), *sorted(release.glob("examples/*.toml"))):
        tables, is_shipped = tomllib.loads(file.read_text()), file.name == "game.toml"
        game, name = (file.parent.name,) * 2 if is_shipped else (str(file), file.stem)
        yield from ((f"{name} {it}", {"game": game, "scenario": it}) for it in tables.get("scenarios", ()))
        yield from ((f"{name} {key}", it | {"game": game}) for key, it in tables["matchups"].items() if "sides" in it)


def serve() -> None:
    """Play what each line asks, with whichever fairfight is on the path."""
    import fairfight as ff

    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    is_release = Path(ff.__file__).with_name("sim").joinpath("engine.py").exists()
    modules = ("gamefile.load", "engine") if is_release else ("loading", "matchups.engines")
    loading, engines = (__import__(f"fairfight.sim.{name}", fromlist=["*"]) for name in modules)
    for line in sys.stdin:
        case, first, games = json.loads(line)
        if not first:
            game = loading.load(case["game"])
            sides = case.get("sides")
            matchup = (
                engines.bout(game, *sides, case.get("range"))
                if sides
                else engines.skirmish(game, case.get("scenario"), case.get("tactics"))
            )
            for path, value in case.get("changes", {}).items():
                matchup = matchup.changed(path, value)
            if case.get("is_forced"):
                vars(matchup).update({"player": matchup.packed} if is_release else {"quickest": matchup.arena})
        start = time.process_time()
        tally = matchup.play(0, first, np.empty(games, np.int8))
        print(json.dumps([time.process_time() - start, tally.wins.tolist(), tally.rounds.tolist()]), flush=True)


class Side:
    def __init__(self, source: Path) -> None:
        environment = os.environ | {"PYTHONPATH": str(source / "src")}
        pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process: Any = subprocess.Popen([sys.executable, __file__], env=environment, text=True, **pipes)

    def play(self, case: Case, first: int, games: int) -> Any:
        print(json.dumps([case, first, games]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


def sigmas_apart(ours: list[Any], theirs: list[Any]) -> float:
    """The most by which any share of wins or draws, or the mean length, differs."""
    (wins, rounds), (old_wins, old_rounds) = (
        [np.sum([it[k] for it in runs], axis=0) for k in (1, 2)] for runs in (ours, theirs)
    )
    games, lengths = wins.sum(), np.arange(len(rounds))
    shares, both = (wins + old_wins) / (2 * games), (rounds + old_rounds) / (2 * games)
    variances = np.append(shares * (1 - shares), both @ lengths**2 - (both @ lengths) ** 2)
    differences = np.append(wins - old_wins, (rounds - old_rounds) @ lengths) / games
    return float(np.max(np.abs(differences) / np.sqrt(2 * np.maximum(variances, 1e-12) / games)))


def compare(name: str, case: Case, sides: list[Side]) -> bool:
    """Returns whether they agree."""
    for side in sides:
        side.play(case, 0, 60)
    games = 6
    while sides[1].play(case, 60, games)[0] < SECONDS:
        games *= 2
    runs = [[side.play(case, 60 + repeat * games, games) for side in sides] for repeat in range(REPEATS)]
    ours, theirs = ([run[n] for run in runs] for n in range(2))
    ratio, apart = np.median([mine[0] / old[0] for mine, old in runs]), sigmas_apart(ours, theirs)
    print(f"{name:40} {ratio:6.2f} {REPEATS * games:11,} {apart:8.1f}  {MENDED.get(name, '')}", flush=True)
    return apart < SIGMAS or name in MENDED


def unpacked(folder: Path) -> Path:
    """The release's source: in the folder, unless FAIRFIGHT_RELEASE names one that is kept, with its compiled code."""
    release = Path(os.environ.get("FAIRFIGHT_RELEASE") or folder)
    if not (release / "src").exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", release], input=archive, check=True)
    return release


def chosen(name: str) -> bool:
    """Whether it has in it what some `--only=` gives, or none is given."""
    only = [word.removeprefix("--only=") for word in sys.argv if word.startswith("--only=")] or [""]
    return any(part in name for part in only)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        release = unpacked(folder := Path(name))
        sides = [Side(ROOT), Side(release)]
        print(f"{'':40} {'time':>6} {'games':>11} {'standard errors apart':>8}")
        asked = [(name, case) for name, case in cases(folder, release) if chosen(name)]
        agreed = [compare(name, case, sides) for name, case in asked]
        for side in sides:
            side.process.communicate()
    if not all(agreed):
        sys.exit("Some answers differ from those of the release.")


if __name__ == "__main__":
    serve()
