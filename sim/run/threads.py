"""The workers of this process."""

import os
from concurrent.futures import Future, ThreadPoolExecutor

from fairfight.sim.errors import InputError
from fairfight.sim.run.chunks import Job, Turn, set_up, take_turn

MOST_THREADS = 1024


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    seconds = 0.1
    """Short enough for Ctrl-C and a progress bar, and long enough to hide the Python around it."""

    def __init__(self, threads: int | None = None) -> None:
        self._threads = cores() if threads is None else threads
        if not 1 <= self._threads <= MOST_THREADS:
            fix = f"Give from 1 to {MOST_THREADS}, or leave it out for all cores."
            raise InputError(f"{threads} threads cannot be used", fix)
        self._pool = ThreadPoolExecutor(self._threads, thread_name_prefix="fairfight")
        self._ready: set[int] = set()

    def room(self) -> int:
        return 2 * self._threads

    def submit(self, number: int, chunk: Job, seconds: float, pace: float | None) -> Future[Turn]:
        if number not in self._ready:
            for variant in chunk.variants:
                set_up(variant)  # here, where Ctrl-C is heard
            self._ready.add(number)
        return self._pool.submit(take_turn, chunk, seconds, pace)

    def result(self, future: Future[Turn]) -> Turn:
        return future.result()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
