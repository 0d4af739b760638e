"""Writing a file whole or not at all."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fairfight.sim.errors import InputError, Place
from fairfight.sim.files import draft_of


def check_writable(path: Path) -> None:
    """Refuse now what could not be written after a long run."""
    with _draft(path) as draft:
        draft.touch()
        with suppress(FileNotFoundError):  # from Python 3.14, `exists` hides a name that is too long
            path.open("r+b").close()  # on Windows, a spreadsheet or a PDF reader may be holding it


def write_whole(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    """If anything fails, what was at `path` is still there."""
    with _draft(path) as draft:
        if not _wrote_unseen(draft, data):
            with draft.open("xb") as file:
                _fill(file, data)
        if not overwrite:
            path.touch(exist_ok=False)  # claims the name, or fails if it is taken
        elif path.exists():
            shutil.copymode(path, draft)
        draft.replace(path.resolve())


def _wrote_unseen(draft: Path, data: bytes) -> bool:
    """Most of Linux's disks can hold a file with no name until it is whole, so a run that is killed leaves nothing."""
    if sys.platform == "linux":
        with suppress(OSError), os.fdopen(os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb") as file:
            _fill(file, data)
            os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())  # with that, links are followed
            return True
    return False


def _fill(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


def unwritable(path: Path, error: Exception) -> InputError:
    cause = f"this file cannot be written ({getattr(error, 'strerror', None) or error})"
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
    fix = "Make room on the disk" if is_full else "Close it if it is open elsewhere"
    return InputError(cause, f"{fix}, or choose another place.", Place(str(path)))


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A name to write under first. Whatever goes wrong with it becomes a message about `path`."""
    place = Place(str(path))
    try:
        if path.exists() and not path.is_file():
            raise InputError("this is a folder or a device", "Name a file.", place)
        if not path.parent.is_dir():
            raise InputError(f'there is no folder "{path.parent}"', "Make it first, or choose another.", place)
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError("this file is read-only", "Choose another name.", place)
        draft = draft_of(path.resolve())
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
