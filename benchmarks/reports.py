"""A quick report on each shipped game, beside release 1.0.0's: the time from the command line, on all cores.

They take turns, after a first run each that leaves nothing to compile. It needs the git history.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from release import ROOT, chosen, unpacked

from fairfight.sim.gamefile.finding import shipped

REPEATS = 3


def report(source: Path, game: str, file: Path, *options: str) -> tuple[float, float]:
    """The seconds that it took by the clock, and of the processor."""
    command = [sys.executable, "-P", "-m", "fairfight", "report", game, "--quick", "-o", str(file), *options]
    start, used = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(source / "src")}, capture_output=True, check=True)
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - used


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        release, (ours, theirs) = unpacked(Path(name)), (Path(name, it) for it in ("ours.pdf", "theirs.pdf"))
        print(f"{'':10} {'now':>7} {'1.0.0':>7} {'ratio':>6} {'of processor time':>18}")
        for game in filter(chosen, shipped()):
            report(release, game, theirs)
            report(ROOT, game, ours, "--threads", "1")
            first = ours.read_bytes()
            runs = [(report(ROOT, game, ours), report(release, game, theirs)) for _ in range(REPEATS)]
            (now, then), (work, old_work) = ([min(run[n][k] for run in runs) for n in range(2)] for k in range(2))
            print(f"{game:10} {now:5.1f} s {then:5.1f} s {now / then:6.2f} {work / old_work:18.2f}", flush=True)
            if ours.read_bytes() != first:
                sys.exit(f"Two reports on {game} with one seed differ.")
