"""Writing a file whole or not at all."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fairfight.sim.errors import InputError, Place


def check_writable(path: Path) -> None:
    """Refuse now what could not be written after a long run."""
    with _draft(path) as draft:
        draft.touch()
        if path.exists():
            path.open("r+b").close()  # on Windows, a spreadsheet or a PDF reader may be holding it


def write_whole(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    """If anything fails, what was at `path` is still there."""
    with _draft(path) as draft:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            path.touch(exist_ok=False)  # claims the name, or fails if it is taken
        elif path.exists():
            shutil.copymode(path, draft)
        draft.replace(path.resolve())


def unwritable(path: Path, error: Exception) -> InputError:
    cause = f"this file cannot be written ({getattr(error, 'strerror', None) or error})"
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
    fix = "Make room on the disk" if is_full else "Close it if it is open elsewhere"
    return InputError(cause, f"{fix}, or choose another place.", Place(str(path)))


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A name beside the file, since only a move within a folder is sure to be atomic."""
    place = Place(str(path))
    try:
        if path.exists() and not path.is_file():
            raise InputError("this is a folder or a device", "Name a file.", place)
        if not path.parent.is_dir():
            raise InputError(f'there is no folder "{path.parent}"', "Make it first, or choose another.", place)
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError("this file is read-only", "Choose another name.", place)
        draft = path.resolve().with_name(f".fairfight-{uuid.uuid4().hex}.tmp")
        try:
            yield draft
        finally:
            with suppress(OSError):
                draft.unlink()
    except FileExistsError:
        raise InputError("this file already exists", "Choose another name.", place) from None
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise unwritable(path, error) from None
