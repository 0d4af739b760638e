"""Playing chunks on a Dask cluster, from the side that asks. The workers' side is `cluster_worker`."""

from __future__ import annotations

import asyncio
import atexit
import logging
import re
import time
import zlib
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from typing import Any, cast

from fairfight.sim import notices
from fairfight.sim.errors import InputError, how_to_install
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.schooling import settled
from fairfight.sim.run import identity
from fairfight.sim.run.chunks import Job, Turn
from fairfight.sim.run.cluster_worker import SAME_VERSION, Parcel, play_parcels
from fairfight.sim.version import VERSION

CONNECT_SECONDS = 5.0
ANSWER_SECONDS = 60.0
"""A scheduler that is silent for this long is taken for lost."""
ROLL_CALL_SECONDS = 10.0
"""Dask waits far longer for a worker that has just gone. Those that miss the call are checked as they play."""
WORKER_SECONDS = 10.0
"""How long to wait with no workers: time enough for one to be restarted."""
TURN_SECONDS = 1.0
CHUNKS_A_SECOND = 100
"""The most that a scheduler is asked to pass on. Where there are more threads than that, turns are longer."""
MOST_LOSSES = 3
"""Of chunks that Dask has itself given up on, with none finished in between."""

_GO_ON = "ask again: a long run goes on from its finished parts."
_clients: dict[str, Any] = {}


class Cluster:
    """A scheduler that answers, and whose workers have this version of fairfight."""

    def __init__(self, where: object) -> None:
        """`where` is an address or a `dask.distributed.Client`. A client is left open."""
        try:
            import distributed
        except ImportError:
            fix = f"Install it on the scheduler and the workers, and here with: {how_to_install('dask[distributed]')}"
            raise InputError("running on a cluster needs Dask, which is not installed", fix) from None
        logging.getLogger("distributed.client").addFilter(_is_news)
        if isinstance(where, str):
            where = _connected(where.strip())
        if not isinstance(where, distributed.Client) or where.asynchronous:
            fix = 'Give an address like "tcp://HOST:8786", or a dask.distributed.Client that is not asynchronous.'
            raise InputError(f"a cluster cannot be given as this {type(where).__name__}", fix)
        self.client = cast(Any, where)
        if self.client.status != "running":
            raise InputError("this Dask client is not connected to a scheduler", "Make a new client.")
        self.address: str = self.client.scheduler.address
        self.code: dict[tuple[type, ...], str] = {}
        self.check_versions()

    def threads(self) -> int:
        with self.talking():
            return sum(self.client.nthreads(callback_timeout=ANSWER_SECONDS).values())

    def check_versions(self) -> None:
        """It asks through the standard library, so that any version of fairfight, or none, can answer."""
        name = "fairfight.sim.version:VERSION"
        with self.talking():
            answers = {}
            with suppress(TimeoutError):
                answers = self.client.run(resolve_name, name, on_error="return", callback_timeout=ROLL_CALL_SECONDS)
            versions = {f"the worker at {address}": answer for address, answer in sorted(answers.items())}
            try:
                scheduler = self.client.run_on_scheduler(resolve_name, name)
            except (ImportError, AttributeError) as error:
                scheduler = error
        for who, version in {**versions, f"the scheduler at {self.address}": scheduler}.items():
            if isinstance(version, ImportError | AttributeError):
                raise InputError(f"{who} does not have fairfight", SAME_VERSION)
            if isinstance(version, str) and version != VERSION:  # any other answer is from a worker that was just lost
                raise InputError(f"{who} has fairfight {version}, and this is {VERSION}", SAME_VERSION)

    @contextmanager
    def talking(self) -> Iterator[None]:
        lost = InputError(f"the scheduler at {self.address} was lost", f"Start it and its workers, and {_GO_ON}")
        if self.client.status != "running":
            raise lost
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError) or self.client.status != "running":
                raise lost from None
            raise


def _is_news(record: logging.LogRecord) -> bool:
    """Dask logs a traceback when a client is closed while it looks for a lost scheduler. That loss has its message."""
    if record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError):
        return False
    return not (record.funcName == "_reconnect" and any(each.status != "running" for each in list(_clients.values())))


def _connected(address: str) -> Any:
    """One client serves every question that names its address."""
    from distributed import Client

    if address in _clients and _clients[address].status == "running":
        return _clients[address]
    parts = re.fullmatch(r"(?:[a-z]+://)?(?:[\w.-]+|\[[\w:.%]+\]):([0-9]{1,5})(?:/\S*)?", address)
    if not parts or not 0 < int(parts[1]) < 2**16:
        fix = "Give it as `dask scheduler` prints it, like tcp://HOST:8786."
        raise InputError(f'"{address[:100]}" is not a scheduler\'s address', fix)
    _disconnect(address)
    connect: Any = Client
    try:
        _clients[address] = connect(address, timeout=CONNECT_SECONDS, set_as_default=False, name="fairfight")
    except (OSError, EOFError):
        fix = "Check the address, and that `dask scheduler` is running there. Or leave out --cluster to run here."
        raise InputError(f"no Dask scheduler answers at {address}", fix) from None
    except Exception as error:  # such as an unknown protocol, or TLS with no certificates
        cause = f"the scheduler at {address} cannot be used ({str(error).strip().partition(chr(10))[0][:200]})"
        raise InputError(cause, "Check the address and your Dask configuration.") from None
    atexit.register(_disconnect, address)
    return _clients[address]


def _disconnect(address: str) -> None:
    if client := _clients.pop(address, None):
        with suppress(Exception):
            client.close(timeout=2)


class ClusterWorkers:
    """A cluster's workers, for one call of `run.hand_out`. Dask itself plays a lost worker's chunks again."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        with cluster.talking():
            self._executor = cluster.client.get_executor(pure=False)
        self._parcels: dict[int, tuple[Parcel, ...]] = {}
        self._threads = self._losses = 0
        self._next_count = 0.0
        self._empty_since: float | None = None

    @property
    def seconds(self) -> float:
        return max(TURN_SECONDS, self._threads / CHUNKS_A_SECOND)

    def room(self) -> int:
        """Enough for each thread to have its next chunk at hand. With no workers, a chunk asks the cluster for some."""
        if (now := time.monotonic()) >= self._next_count:
            self._threads, self._next_count = self._cluster.threads(), now + 0.5
            if self._threads:
                self._empty_since = None
            elif self._empty_since is None:
                self._empty_since = now
                notices.tell(f"Waiting {WORKER_SECONDS:g} seconds for a worker to join the cluster.")
            elif now - self._empty_since > WORKER_SECONDS:
                address = self._cluster.address
                fix = f"Start some with `dask worker {address}`, and {_GO_ON}"
                raise InputError(f"the scheduler at {address} has no workers", fix)
        return max(1, 3 * self._threads)

    def submit(self, number: int, chunk: Job, seconds: float, pace: float | None) -> Future[Turn]:
        if number not in self._parcels:
            self._parcels[number] = tuple(map(self._parcel, chunk.variants))
        with self._cluster.talking():
            numbers = chunk.seed, chunk.first, chunk.count, seconds, pace
            future: Future[Turn] = self._executor.submit(play_parcels, self._parcels[number], *numbers)
        return future

    def _parcel(self, matchup: Matchup) -> Parcel:
        code = self._cluster.code
        if (kind := identity.kind_of(matchup)) not in code:
            code[kind] = identity.of_code(matchup)
        return code[kind].encode() + b":" + zlib.compress(identity.pickled(settled(matchup)), 1)

    def result(self, future: Future[Turn]) -> Turn | None:
        from distributed import KilledWorker

        try:
            turn = future.result()
        except (KilledWorker, CancelledError, OSError):
            self._cluster.threads()  # it may be the scheduler that is lost
            self._losses += 1
            if self._losses > MOST_LOSSES * max(1, 3 * self._threads):
                fix = f"See the workers' logs for the cause, such as too little memory, and {_GO_ON}"
                raise InputError("the cluster keeps losing its workers", fix) from None
            return None
        except InputError:
            raise
        except Exception:
            self._cluster.check_versions()  # a worker may have joined since they were checked
            raise
        self._losses = 0
        return turn

    def close(self) -> None:
        if self._cluster.client.status == "running":
            with suppress(Exception):
                self._executor.shutdown(wait=False)
