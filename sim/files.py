"""Writing to a cache that other processes may be reading."""

import os
from pathlib import Path


def write_to_cache(file: Path, data: bytes) -> None:
    """Whole or not at all. A power cut can spoil it even so, and so the data must carry a checksum."""
    draft = file.with_name(f"draft-{os.urandom(8).hex()}{file.suffix}")
    try:
        draft.write_bytes(data)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
