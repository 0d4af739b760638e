"""Lessons are kept by all that decides them, in memory and in the user's cache. So none is ever stale."""

import hashlib
import io
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np

from fairfight.sim import source
from fairfight.sim.files import cache_folder, write_to_cache
from fairfight.sim.players.expert.lessons import Lessons

MOST_IN_MEMORY, MOST_ON_DISK = 128, 400

_in_memory: dict[str, Lessons] = {}
_one_at_a_time = RLock()
_code = cache(source.fingerprint)


def kept(about: Any, learn: Callable[[], Lessons]) -> Lessons:
    """`about` is plain data."""
    key = hashlib.sha256(json.dumps([_code(), about], default=repr).encode()).hexdigest()[:32]
    with _one_at_a_time:
        lessons = _in_memory.pop(key, None) or _read(key) or _written(key, learn())
        _in_memory[key] = lessons
        if len(_in_memory) > MOST_IN_MEMORY:
            del _in_memory[next(iter(_in_memory))]
    return lessons


def _file(key: str) -> Path:
    return cache_folder() / "experts" / f"{key}.lessons"


def _read(key: str) -> Lessons | None:
    with suppress(OSError):
        checksum, _, rest = _file(key).read_bytes().partition(b"\n")
        if checksum == _checksum(key, rest):
            words, _, numbers = rest.partition(b"\n")
            names, mentors, trust, left = json.loads(words)
            _file(key).touch()
            return Lessons(tuple(map(tuple, names)), np.load(io.BytesIO(numbers)), tuple(mentors), trust, tuple(left))
    return None


def _written(key: str, lessons: Lessons) -> Lessons:
    """If it cannot be, it is learnt again next time."""
    stream = io.BytesIO()
    stream.write(json.dumps([lessons.names, lessons.mentors, lessons.trust, lessons.left_to_script]).encode() + b"\n")
    np.save(stream, lessons.weights)
    with suppress(OSError):
        _file(key).parent.mkdir(parents=True, exist_ok=True)
        write_to_cache(_file(key), _checksum(key, stream.getvalue()) + b"\n" + stream.getvalue())
        for old in sorted(_file(key).parent.glob("*.lessons"), key=os.path.getmtime)[:-MOST_ON_DISK]:
            old.unlink()
    return lessons


def _checksum(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).hexdigest().encode()
