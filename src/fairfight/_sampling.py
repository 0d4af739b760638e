"""The sampling options that every question takes, as people write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING, TypedDict

from fairfight.sim import identity  # noqa: F401  (it notes when the code was loaded)
from fairfight.sim.errors import InputError, unknown

if TYPE_CHECKING:
    from fairfight.analysis.playing.sampling import Progress, Sampling
    from fairfight.sim.cluster import Cluster

_NUMBER = r"(-?(?:[0-9]{1,20}\.?[0-9]{0,20}|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?)"
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


class SamplingOptions(TypedDict, total=False):
    n: int | float | str | None
    """Games for each matchup: `100_000`, `1e6`, `"2M"`."""
    precision: float | str | None
    """In place of `n`, the widest margin allowed on a win rate: `0.001`, `"0.1%"`."""
    seed: int
    threads: int | None
    cluster: object
    """In place of `threads`, a Dask scheduler's address or a `dask.distributed.Client`."""
    exact: bool
    progress: bool | Progress
    """False hides the bar that a long run shows."""


def read_sampling(options: SamplingOptions) -> Sampling:
    from fairfight.analysis.playing.sampling import Sampling
    from fairfight.reports.progress import ProgressBar

    for name in options:
        if name not in SamplingOptions.__annotations__:
            raise unknown("option", name, SamplingOptions.__annotations__)
    n, precision, threads = options.get("n"), options.get("precision"), options.get("threads")
    progress = options.get("progress", True)
    return Sampling(
        n=None if n is None else read_count(n, "a number of games"),
        precision=None if precision is None else read_share(precision, "a precision"),
        seed=read_count(options.get("seed", 0), "a seed"),
        threads=None if threads is None else read_count(threads, "a number of threads"),
        exact=options.get("exact", False),
        progress=ProgressBar() if progress is True else progress or None,
        cluster=_read_cluster(options.get("cluster")),
    )


def _read_cluster(where: object) -> Cluster | None:
    if where is None:
        return None
    from fairfight.sim.cluster import Cluster

    return Cluster(where)


@contextmanager
def one_question() -> Iterator[None]:
    """A block or, as `@one_question()`, a function whose games all count as finished parts until it has its answer."""
    from fairfight.sim import resuming

    with resuming.question():
        yield


def read_count(written: float | str, what: str) -> int:
    """A whole number: 1000, "1,000", "1e6", "2M", "1.5k"."""
    text = re.sub(r"[,_ ](?=[0-9]{3}(?![0-9]))", "", str(written).strip().lower())
    match = re.fullmatch(rf"{_NUMBER} ?([kmbg]?)", text)
    count = Decimal(match[1]) * _SUFFIXES[match[2]] if match else None
    if count is None or count != int(count):
        raise InputError(f'"{written}" is not {what}', "Give a whole number, like 5000, 1e6 or 2M.")
    return int(count)


def read_share(written: float | str, what: str) -> float:
    """A share of 1: 0.001, "0.1%", "0,1 %"."""
    match = re.fullmatch(rf"{_NUMBER} ?(%?)", str(written).strip().lower().replace(",", "."))
    if match is None:
        raise InputError(f'"{written}" is not {what}', "Give it like 0.5%, or as a share like 0.005.")
    return float(Decimal(match[1]) / (100 if match[2] else 1))
