"""Keeping the finished parts of a long question on disk, so that it can go on after an interruption.

A part is one file, named by all that decides its counts: the seed, the game numbers, and a hash of the code, libraries
and matchups. So an edit or an upgrade finds no part, and never a stale one. A question that ends removes its parts.
"""

from __future__ import annotations

import hashlib
import json
import math
import sys
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from copy import deepcopy
from functools import cache, cached_property
from pathlib import Path
from pickle import PicklingError
from typing import Any, NamedTuple

import numpy as np

from fairfight.sim import notices
from fairfight.sim.files import cache_folder, write_to_cache
from fairfight.sim.run import identity
from fairfight.sim.run.chunks import Job, Run
from fairfight.sim.tally import Counts, Tally

SAVE_SECONDS = 2.0
"""Between saves, and before the first: a quick question writes nothing."""
KEEP_DAYS = 14
MOST_BYTES = 100_000_000
"""Of parts that earlier questions left. The oldest go first."""
_BLOCK = 4096


class Part(NamedTuple):
    """How far a job has got. It is replaced whole and never changed, so Ctrl-C cannot leave it half added up."""

    left: tuple[tuple[int, int], ...]
    """The games still to play, as spans from the first to just past the last."""
    run: Run | None = None

    def after(self, chunk: Job, run: Run) -> Part:
        """With one more chunk played. Its `run` is taken over."""
        first, last = chunk.first, chunk.first + chunk.count
        spans = (span for start, end in self.left for span in ((start, min(end, first)), (max(start, last), end)))
        if self.run is not None:
            run += self.run
        return Part(tuple((start, end) for start, end in spans if start < end), run)


def folder() -> Path:
    return cache_folder() / "unfinished"


class Parts:
    """One question's parts. Nothing that goes wrong with their files stops the question."""

    def __init__(self) -> None:
        self._unsaved: dict[int, tuple[Job, Part]] = {}  # by the job's id(), which holding the job keeps unique
        self._files: set[Path] = set()
        self._code: dict[tuple[type, ...], str] = {}
        self._next_save: float | None = None
        self._can_save, self._has_told = True, False

    def recall(self, jobs: Sequence[Job]) -> list[Part]:
        """How far each job got before."""
        own_files = len(self._files)  # a question may play one job twice, and so come upon a part of its own
        found = [self._read(job) if _numbers(job) in self._numbers_on_disk else None for job in jobs]
        if any(found) and len(self._files) > own_files and not self._has_told:
            notices.tell("Going on from the finished parts of an interrupted run.")
            self._has_told = True
        return [part or Part(((job.first, job.first + job.count),)) for job, part in zip(jobs, found, strict=True)]

    def note(self, job: Job, part: Part) -> None:
        if not self._can_save:
            return
        self._unsaved[id(job)] = job, part if part.left else deepcopy(part)  # a finished run is its caller's to change
        if self._next_save is None:
            self._next_save = time.monotonic() + SAVE_SECONDS
        if time.monotonic() >= self._next_save:
            self._save()
            self._next_save = time.monotonic() + SAVE_SECONDS

    def keep(self) -> bool:
        """For a question that was cut short. It says whether there is anything to go on from."""
        if self._can_save and (self._files or time.monotonic() >= (self._next_save or math.inf)):
            self._save()
        return self._can_save and bool(self._files)

    def discard(self) -> None:
        for file in self._files:
            with suppress(OSError):
                file.unlink()

    @cached_property
    def _numbers_on_disk(self) -> set[str]:
        """They spare most questions the cost of hashing their matchups."""
        try:
            return {name.rpartition("-")[0] for name in _tidied(folder())}
        except OSError:
            return set()

    def _name(self, job: Job) -> str | None:
        """None for a matchup that cannot be told from others."""
        digest = hashlib.sha256(repr(_libraries()).encode())
        try:
            for variant in job.variants:
                if (kind := identity.kind_of(variant)) not in self._code:
                    self._code[kind] = identity.of_code(variant)
                digest.update(self._code[kind].encode() + identity.pickled(variant))
        except (OSError, PicklingError, AttributeError, TypeError, ValueError):
            return None
        return f"{_numbers(job)}-{digest.hexdigest()[:32]}.part"  # Windows allows a path 260 characters

    def _read(self, job: Job) -> Part | None:
        if (name := self._name(job)) is None:
            return None
        try:
            data = (folder() / name).read_bytes()
            self._files.add(folder() / name)
            return _decoded(data)
        except (OSError, zlib.error, ValueError, KeyError, TypeError):
            return None

    def _save(self) -> None:
        try:
            folder().mkdir(parents=True, exist_ok=True)
            for key, (job, part) in list(self._unsaved.items()):
                if name := self._name(job):
                    self._files.add(file := folder() / name)
                    write_to_cache(file, _encoded(part))
                del self._unsaved[key]
        except OSError as error:
            self._can_save = False
            self._unsaved.clear()
            notices.tell(
                f"Finished parts cannot be kept ({error.strerror or error}), so an interruption would"
                " lose them. Set FAIRFIGHT_CACHE_DIR to a folder that can be written to."
            )


_current: ContextVar[Parts | None] = ContextVar("parts", default=None)


@contextmanager
def question() -> Iterator[Parts]:
    """Parts are kept until the outermost question ends, and beyond that if it ends in an error or Ctrl-C."""
    if (parts := _current.get()) is not None:
        yield parts
        return
    token = _current.set(parts := Parts())
    try:
        yield parts
    except BaseException as error:
        if parts.keep() and isinstance(error, KeyboardInterrupt):
            notices.tell("The finished parts are kept. Ask the same again to go on from them.")
        raise
    else:
        parts.discard()
    finally:
        _current.reset(token)


def _numbers(job: Job) -> str:
    return f"{job.seed}-{job.first}-{job.count}"


@cache
def _libraries() -> tuple[str, ...]:
    from importlib.metadata import version

    return sys.version, *map(version, ("numpy", "numba", "icepool"))


def _tidied(folder: Path) -> set[str]:
    """The names of the parts that are left once the old ones, and those that there is no room for, are removed."""
    found = []
    for file in folder.glob("*.part"):
        with suppress(OSError):  # another run may have just removed it
            facts = file.stat()
            found.append((facts.st_mtime, max(facts.st_size, _BLOCK), file))
    names, total = set(), 0
    for written, size, file in sorted(found, reverse=True):
        total += size
        if total <= MOST_BYTES and time.time() - written <= KEEP_DAYS * 86_400:
            names.add(file.name)
        else:
            with suppress(OSError):
                file.unlink()
    return names


def _encoded(part: Part) -> bytes:
    def plain(counts: Counts) -> dict[str, Any]:
        return {"dtype": counts.dtype.str, "shape": counts.shape, "bytes": counts.tobytes().hex()}

    assert part.run is not None
    run = vars(part.run) | {"tallies": [vars(tally) for tally in part.run.tallies]}
    return zlib.compress(json.dumps([part.left, run], default=plain).encode(), 1)


def _decoded(data: bytes) -> Part:
    def counts(plain: dict[str, Any]) -> Any:
        if plain.keys() != {"dtype", "shape", "bytes"}:
            return plain
        return np.frombuffer(bytearray.fromhex(plain["bytes"]), plain["dtype"]).reshape(plain["shape"])

    left, run = json.loads(zlib.decompress(data), object_hook=counts)
    tallies = [Tally(**tally) for tally in run["tallies"]]
    return Part(tuple((start, end) for start, end in left), Run(tallies, run["samples"], run["joint"]))
