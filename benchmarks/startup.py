"""Start-up times, against a script that calls one cached numba function."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPEATS = 5
EXACT = 0.368801
BASELINE = """
from numba import njit

@njit(cache=True)
def double(x):
    return 2 * x

print(double(21))
"""
FAIRFIGHT = [sys.executable, "-m", "fairfight"]
BOUT = [*FAIRFIGHT, "bout", "teddies", "3 naught", "8 commando", "-n", "1e6", "--json"]


def seconds(command: list[str], cache: Path) -> float:
    start = time.perf_counter()
    ran = subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": str(cache)}, capture_output=True, check=True)
    spent = time.perf_counter() - start
    if command is BOUT and abs(json.loads(ran.stdout)["sides"][0]["win"] - EXACT) > 0.0025:  # five standard errors
        sys.exit("the bout is wrong")
    return spent


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        script, cache = Path(folder, "baseline.py"), Path(folder, "cache")
        script.write_text(BASELINE)
        commands = {"baseline": [sys.executable, str(script)], "--help": [*FAIRFIGHT, "--help"], "warm bout": BOUT}
        seconds(commands["baseline"], cache)
        first = min(seconds(BOUT, empty) for empty in (Path(folder, "other"), cache))
        rounds = [{name: seconds(command, cache) for name, command in commands.items()} for _ in range(REPEATS)]
    best = {name: min(each[name] for each in rounds) for name in commands} | {"first bout": first}
    print("A bout is a million of them, and the first includes compiling.")
    for name, spent in best.items():
        print(f"  {name:12} {spent:6.2f} s {spent / best['baseline']:6.2f} times the baseline")
