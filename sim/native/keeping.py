"""Keeping compiled kernels on disk, so that each is compiled once for an install."""

import hashlib
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from fairfight.sim import notices
from fairfight.sim.files import write_to_cache


class KeptKernels(FunctionCache):  # type: ignore[misc]
    """numba's cache, saying when it misses, and carrying on where its files are damaged or the disk is full.

    Raises `RuntimeError` if no folder can be written to. Kernels kept for another `edition` of the code are removed.
    """

    def __init__(self, function: Any, edition: str) -> None:
        super().__init__(function)
        edition = _digest(edition, numba.__version__, self._impl.locator.get_source_stamp())
        self._cache_file = _Files(Path(self.cache_path), self._impl.filename_base, edition)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            found = super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            found = None
        if found is None:
            notices.tell("Compiling the simulator for this kind of fight. It is kept, so the next run starts at once.")
        return found

    def save_overload(self, signature: Any, kernel: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, kernel)


class _Files:
    """A file for each kernel, named by its key.

    numba's own numbers them in an index, so two first runs at once could each take the other's kernel for its own.
    """

    def __init__(self, folder: Path, name: str, edition: str) -> None:
        self._folder, self._name, self._edition = folder, name, edition

    def load(self, key: Any) -> Any:
        checksum, _, kernel = self._path(key).read_bytes().partition(b"\n")
        return pickle.loads(kernel) if checksum == _checksum(kernel) else None

    def save(self, key: Any, kernel: Any) -> None:
        data = dumps(kernel)
        write_to_cache(self._path(key), _checksum(data) + b"\n" + data)
        for file in self._folder.glob(f"{self._name}.*"):
            if self._edition not in file.name:
                file.unlink(missing_ok=True)

    def _path(self, key: Any) -> Path:
        return self._folder / f"{self._name}.{self._edition}.{_digest(key, numba.config.BOUNDSCHECK)}.nbc"


def _digest(*things: Any) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]


def _checksum(data: bytes) -> bytes:
    """Damaged machine code would crash the process."""
    return hashlib.sha256(data).hexdigest().encode()
