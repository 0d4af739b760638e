"""The user's cache folder, which other processes may be reading."""

import os
from pathlib import Path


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


def write_to_cache(file: Path, data: bytes) -> None:
    """Whole or not at all. A power cut can spoil it even so, and so the data must carry a checksum."""
    draft = file.with_name(f"draft-{os.urandom(8).hex()}{file.suffix}")
    try:
        draft.write_bytes(data)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
