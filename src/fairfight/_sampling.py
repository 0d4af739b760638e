"""The sampling options that questions take, as people write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING

from fairfight import _warning
from fairfight.sim.errors import InputError

if TYPE_CHECKING:
    from fairfight.analysis.playing.sampling import Sampling
    from fairfight.sim.run.cluster import Cluster

_NUMBER = r"(-?(?:[0-9]{1,20}\.?[0-9]{0,20}|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?)"
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


@contextmanager
def sampling(
    n: float | str | None = None,
    precision: float | str | None = None,
    exact: bool = False,
    seed: int = 0,
    threads: int | None = None,
    cluster: object = None,
    progress: bool = True,
) -> Iterator[Sampling]:
    """One question. Until it has its answer, its games count as finished parts, and a long run shows a bar."""
    from fairfight.reports.progress import ProgressBar
    from fairfight.sim import notices
    from fairfight.sim.run import resuming

    how, bar, told = read_sampling(n, precision, exact, seed, threads), ProgressBar(), set()
    _warning.of_sampling(exact, number_of_games=n, precision=precision, seed=how.seed, cluster=cluster, threads=threads)

    def tell(notice: str) -> None:
        from fairfight.reports.layout import printable

        if notice not in told:
            told.add(notice)
            bar.clear()
            print(printable(notice), file=notices.stream(), flush=True)

    try:
        with notices.listening(tell), resuming.question():
            yield replace(how, cluster=_read_cluster(cluster), progress=bar if progress else None)
    finally:
        bar.clear()


def read_sampling(
    n: float | str | None, precision: float | str | None, exact: bool, seed: int, threads: int | None
) -> Sampling:
    from fairfight.analysis.playing.sampling import Sampling

    return Sampling(
        n=None if n is None else read_count(n, "a number of games"),
        precision=None if precision is None else read_share(precision, "a precision"),
        exact=exact,
        seed=read_count(seed, "a seed"),
        threads=None if threads is None else read_count(threads, "a number of threads"),
    )


def _read_cluster(where: object) -> Cluster | None:
    if where is None:
        return None
    from fairfight.sim.run.cluster import Cluster

    return Cluster(where)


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
