"""The first answer after a fresh install, against the second, for a bout and a scenario of each shipped game."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import engine_of

ROOT = Path(__file__).parents[1]
REPEATS = 3
GAMES = 1000


def questions() -> Iterator[list[str]]:
    for name in shipped():
        game = load(name)
        yield ["bout", name, *engine_of(game).fighters(game)[:2]]
        yield from (["skirmish", name, scenario] for scenario in engine_of(game).scenarios(game)[:1])


def install(site: Path) -> None:
    """As a user's pip would, but with the libraries that are here already."""
    source = site.with_name("source")
    shutil.copytree(
        ROOT, source, symlinks=True, ignore=shutil.ignore_patterns(".*", "build", "kernels", "tests", "web")
    )
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", str(site), str(source)]
    subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": str(site.with_name("empty"))}, check=True)


def first_and_second(question: list[str], site: Path) -> list[float]:
    """In seconds, for a user whose cache is empty."""
    command = [sys.executable, "-P", "-m", "fairfight", *question, "-n", str(GAMES), "--json"]
    times, answers = [], []
    with tempfile.TemporaryDirectory() as cache:
        settings = {"PYTHONPATH": str(site), "FAIRFIGHT_CACHE_DIR": cache, "NUMBA_CACHE_DIR": cache}
        for _ in range(2):
            start = time.perf_counter()
            ran = subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
            times.append(time.perf_counter() - start)
            answers.append(json.loads(ran.stdout)["tables"])
    if answers[0] != answers[1]:
        sys.exit(f"the two answers to {' '.join(question)} differ")
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        install(site := Path(folder, "site"))
        print(f"Installing took {time.perf_counter() - start:.0f} s, with compiling. An answer is {GAMES:,} games.")
        for question in questions():
            first, second = map(min, zip(*(first_and_second(question, site) for _ in range(REPEATS)), strict=True))
            print(
                f"  {' '.join(question[:2]):18} first {first:.2f} s, second {second:.2f} s: {first / second:.2f} times"
            )
