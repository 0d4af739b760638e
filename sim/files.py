"""The user's cache folder, and drafts of files that other processes may be reading."""

import os
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

DRAFT_SECONDS = 600
"""No file takes this long to write, so an older draft was left by a run that was killed."""


def cache_folder() -> Path:
    """Where the system keeps a user's caches, unless FAIRFIGHT_CACHE_DIR names a place. It may not exist yet.

    Raises OSError for a user with no home.
    """
    from platformdirs import user_cache_path

    try:
        if chosen := os.environ.get("FAIRFIGHT_CACHE_DIR"):
            return Path(chosen).expanduser()
        return user_cache_path("fairfight", appauthor=False, opinion=False).expanduser()  # it can leave "~" as it is
    except RuntimeError as error:
        raise OSError("this user has no home folder") from error


def draft_of(file: Path) -> Path:
    """A new name beside it, since only a move within a folder is sure to be atomic. Abandoned drafts there are removed.

    The name is short, since Windows allows a whole path 260 characters.
    """
    _clear_drafts(file.absolute().parent, time.time() // DRAFT_SECONDS)
    return file.with_name(f".fairfight-{os.urandom(6).hex()}.tmp")


@lru_cache(maxsize=16)
def _clear_drafts(folder: Path, _period: float) -> None:
    """Once in each period, since a long question writes thousands of files to one folder."""
    with suppress(OSError):
        for old in folder.glob(".fairfight-*.tmp"):
            with suppress(OSError):
                if time.time() - old.stat().st_mtime > DRAFT_SECONDS:
                    old.unlink()


def write_to_cache(file: Path, data: bytes) -> None:
    """Whole or not at all. A power cut can spoil it even so, and so the data must carry a checksum."""
    draft = draft_of(file)
    try:
        draft.write_bytes(data)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
