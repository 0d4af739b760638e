"""Two threads against one, a sweep against one run of as many bouts, and what a chunk costs on a cluster.

It takes `--quick`, for a smaller sweep, and `--no-cluster`.
"""

import logging
import sys
import time
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from typing import Any

import fairfight as ff
from fairfight.sim import run
from fairfight.sim.loading import load
from fairfight.sim.matchups import engines
from fairfight.sim.run import cluster

SIDES = "3 naught", "8 commando"
VARY = ["naught.health=1..20", "b.commando.count=1..20"]
"""Every cell has other odds and other tables. The single run is of the cell whose bouts are nearest the mean length."""


def timed(ways: dict[Any, Callable[[], Any]], repeats: int) -> tuple[dict[Any, float], dict[Any, Any]]:
    """Each way's best time, and its answer. The ways take turns, so that a busy moment slows them all."""
    best, answers = dict.fromkeys(ways, float("inf")), {}
    for _ in range(repeats):
        for name, way in ways.items():
            start = time.perf_counter()
            answers[name] = way()
            best[name] = min(best[name], time.perf_counter() - start)
    return best, answers


def on_threads(name: str, question: Callable[..., ff.Result], repeats: int) -> tuple[dict[int, float], ff.Result]:
    seconds, results = timed({n: lambda n=n: question(threads=n, progress=False) for n in (1, 2)}, repeats)
    if not results[1].table.equals(results[2].table):
        sys.exit(f"{name}: two threads gave another answer than one")
    print(f"{name}: {seconds[1]:.2f} s on one thread, and {seconds[1] / seconds[2]:.2f} times as fast on two")
    return seconds, results[1]


def compare_threads(quick: bool) -> None:
    game, share, repeats = ff.load("teddies"), 10 if quick else 1, 1 if quick else 3
    game.bout(*SIDES, n=1), game.skirmish(n=1)
    on_threads("Bouts", lambda **how: game.bout(*SIDES, n=30_000_000 // share, **how), repeats)
    on_threads("Skirmishes", lambda **how: game.skirmish(n=10_000 // share, **how), repeats)

    vary, cells = (["naught.health=2..3", VARY[1]], 40) if quick else (VARY, 400)
    swept, grid = on_threads(f"Sweep of {cells} cells", lambda **how: game.sweep(*SIDES, vary=vary, n=10**6, **how), 1)
    lengths = grid.table["mean_rounds"]
    cell = grid.table.loc[(lengths - lengths.mean()).abs().idxmin()]
    middle = game.changed({"naught.health": int(cell["naught.health"])})
    sides = SIDES[0], f"{int(cell['b.commando.count'])} commando"
    whole, one = on_threads(f"One run of {cells}M", lambda **how: middle.bout(*sides, n=cells * 10**6, **how), 1)
    if abs(cell["win"] - one.table["win"][0]) > 0.0025:  # five standard errors
        sys.exit("the sweep's middle cell disagrees with the single run")
    for threads in (1, 2):
        print(f"The sweep costs {swept[threads] / whole[threads]:.2f} times the one run, on {threads} thread(s)")


def compare_cluster(quick: bool) -> None:
    """Chunks of one bout are all overhead. The scheduler and the asking process each have one core to spend on it."""
    from distributed import Client, LocalCluster

    job = run.Job([engines.bout(load("teddies"), *SIDES)], 0, 0, 300 if quick else 1000)
    chunks = [(0, job._replace(first=number, count=1)) for number in range(job.count)]
    places = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=logging.ERROR, **places) as local,
        Client(local, set_as_default=False) as client,
        closing(cluster.ClusterWorkers(cluster.Cluster(client))) as workers,
    ):
        list(run.hand_out(chunks[:20], workers))
        start = time.process_time()  # the scheduler runs in this process, so this counts both
        tallies = [played.tallies[0] for _, _, played in run.hand_out(chunks, workers)]
        cost = (time.process_time() - start) / len(chunks)
    for tally in tallies[1:]:
        tallies[0] += tally
    if tallies[0] != run.play([job])[0].tallies[0]:
        sys.exit("the cluster gave another tally than this machine")
    fed = cluster.TURN_SECONDS / cost
    print(f"A chunk costs the scheduler and the asking process {cost * 1000:.1f} ms together")
    print(f"That feeds {fed:.0f} worker threads with turns of {cluster.TURN_SECONDS:g} s, and more with longer turns")
    limit = cluster.CHUNKS_A_SECOND
    print(f"At the limit of {limit} chunks a second, they use {limit * cost:.0%} of a core")


def main() -> None:
    quick = "--quick" in sys.argv
    compare_threads(quick)
    if "--no-cluster" in sys.argv or not find_spec("distributed"):
        print("The cluster is not measured. It needs the cluster extra.")
    else:
        compare_cluster(quick)
