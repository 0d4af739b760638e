"""Telling whether two processes, on two machines or on two days, run the same code."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from fairfight.sim import LOADED
from fairfight.sim.version import VERSION


def fingerprint(more: Iterable[Path] = ()) -> str:
    """Of the simulator's source, and of any `more` files.

    If a file has changed since fairfight was imported, nobody knows which code is running, and it matches no other.
    """
    import hashlib

    digest = hashlib.sha256(VERSION.encode())
    for file in (*python_files(Path(__file__).parent), *more):
        if LOADED < file.stat().st_mtime <= time.time():
            return os.urandom(32).hex()
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def python_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob("[!.]*.py"), key=Path.as_posix)
