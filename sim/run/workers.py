"""Handing chunks out to workers, so that none stands idle and none is gone for long."""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import pairwise
from typing import NamedTuple, Protocol

from fairfight.sim.run.chunks import Job, Run, Turn


class Workers(Protocol):
    """Where chunks are played: on threads, or on a cluster."""

    @property
    def seconds(self) -> float:
        """How long a turn lasts."""

    def room(self) -> int:
        """How many chunks to keep handed out. It is asked several times a second, and raises if all is lost."""

    def submit(self, number: int, chunk: Job, seconds: float, pace: float | None) -> Future[Turn]:
        """Start `take_turn` on a chunk of the job with this number."""

    def result(self, future: Future[Turn]) -> Turn | None:
        """None if the chunk was lost, and is to be played again."""

    def close(self) -> None:
        """Give up what is still handed out."""


class _Waiting(NamedTuple):
    number: int
    chunk: Job
    pace: float | None = None
    """Seconds for each game, once some have been played."""


def hand_out(chunks: Iterable[tuple[int, Job]], workers: Workers) -> Generator[tuple[int, Job, Run], None, None]:
    """Play chunks, each with its job's number, and give each piece of them as it is finished.

    A worker hands back what it had no time for. That goes to the front of the queue, cut up if workers would be idle.
    """
    waiting = deque(_Waiting(number, chunk) for number, chunk in chunks)
    running: dict[Future[Turn], _Waiting] = {}
    while waiting or running:
        room = workers.room()
        while waiting and len(running) < room:
            idle, entry, seconds = room - len(running) - len(waiting), waiting.popleft(), workers.seconds
            if idle > 0 and entry.pace is None:
                seconds /= 100  # only to learn whether it is worth sharing out
            elif idle > 0 and entry.pace:
                entry, *others = _cut(entry, min(idle + 1, int(10 * entry.pace * entry.chunk.count / seconds)))
                waiting += others
            running[workers.submit(entry.number, entry.chunk, seconds, entry.pace)] = entry
        for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:  # a timeout lets Windows see Ctrl-C
            number, chunk, _ = entry = running.pop(future)
            if (turn := workers.result(future)) is None:
                waiting.appendleft(entry)
                continue
            if left := chunk.count - turn.games:
                rest = chunk._replace(first=chunk.first + turn.games, count=left)
                waiting.appendleft(_Waiting(number, rest, turn.seconds / turn.games))
            yield number, chunk._replace(count=turn.games), turn.run


def _cut(entry: _Waiting, pieces: int) -> list[_Waiting]:
    """Into even pieces of whole samples."""
    number, chunk, pace = entry
    per_sample = chunk.variants[0].games_per_sample
    samples = chunk.count // per_sample
    pieces = max(1, min(pieces, samples))
    edges = [samples * piece // pieces * per_sample for piece in range(pieces)] + [chunk.count]
    return [
        _Waiting(number, chunk._replace(first=chunk.first + start, count=end - start), pace)
        for start, end in pairwise(edges)
    ]
