"""Finding a kernel's machine code: in the package, in the user's cache, or else by compiling it once.

A kernel's file is named for its source and for the processor, so no other code is ever run by mistake.
"""

import hashlib
import os
import re
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import Lock
from types import ModuleType
from typing import Any

from fairfight.sim import LOADED, notices
from fairfight.sim.errors import InputError
from fairfight.sim.files import cache_folder, write_to_cache

Compiler = Callable[[ModuleType], bytes]

BUILT = Path(__file__).with_name("kernels")
"""Where building the package puts them."""
EDITIONS = 6
"""How many of each kernel the user's cache holds, for other installs and other processors."""

_SIM = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^ *from fairfight\.sim([\w.]*) import (\([^)]*|.*)", re.MULTILINE)
_code: dict[str, bytes] = {}
_loaded: dict[str, Any] = {}
_one_at_a_time = Lock()


def user_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder() / "kernels")


def address_of(kernel: str, entry: str, compiler: Compiler) -> int:
    """`kernel` is a module's name."""
    from fairfight.sim.native import machine

    with _one_at_a_time:
        if kernel not in _loaded:
            if not _find(kernel):
                _compile_missing(kernel, compiler)
            _loaded[kernel] = machine.loaded(_code[kernel])
        return int(_loaded[kernel].get_function_address(entry))


def compile_into(folder: Path, compiler: Compiler) -> None:
    """Any that is kept already is not compiled again, and the folder is left with no others."""
    kernels = shipped_kernels()
    for old in {*folder.glob("*.kernel")} - {folder / _file_name(kernel) for kernel in kernels}:
        old.unlink()
    for kernel in kernels:
        _keep(folder, kernel, _find(kernel) or compiler(import_module(kernel)))


def shipped_kernels() -> list[str]:
    files = (file for file in sorted(_SIM.rglob("*.py")) if b"\n@entry" in file.read_bytes())
    return [".".join(("fairfight.sim", *file.relative_to(_SIM).with_suffix("").parts)) for file in files]


def _compile_missing(wanted: str, compiler: Compiler) -> None:
    """All at once, so that no later change to a game has to wait."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
        raise InputError(
            "the simulator cannot be compiled while NUMBA_DISABLE_JIT is set", "Take it out of your environment."
        )
    missing = [kernel for kernel in shipped_kernels() if not _find(kernel)]
    missing, is_kept = missing if wanted in missing else [wanted], True
    for number, kernel in enumerate(missing, 1):
        notices.tell(
            f"Compiling the simulator for this computer, part {number} of {len(missing)}. It is done only once."
        )
        _code[kernel] = _find(kernel) or compiler(import_module(kernel))  # another process may have made it meanwhile
        try:
            _keep(user_folder(), kernel, _code[kernel])
        except OSError:
            is_kept = False
    if not is_kept:
        notices.tell("The compiled code could not be kept. Set FAIRFIGHT_CACHE_DIR to a folder that can be written to.")


def _find(kernel: str) -> bytes:
    """Empty if it is nowhere. Damaged machine code would crash the process, so a file starts with its checksum."""
    for is_built in (True, False):
        with suppress(OSError):
            if kernel not in _code:
                file = (BUILT if is_built else user_folder()) / _file_name(kernel)
                checksum, _, code = file.read_bytes().partition(b"\n")
                _code.update({kernel: code} if checksum == _checksum(file, code) else {})
    return _code.get(kernel, b"")


def _keep(folder: Path, kernel: str, code: bytes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / _file_name(kernel)
    write_to_cache(file, _checksum(file, code) + b"\n" + code)
    with suppress(OSError):
        editions = sorted(folder.glob(f"{file.name.partition('-')[0]}-*.kernel"), key=os.path.getmtime)
        for old in editions[:-EDITIONS]:
            old.unlink()


def _checksum(file: Path, code: bytes) -> bytes:
    return hashlib.sha256(file.name.encode() + code).hexdigest().encode()


@cache
def _file_name(kernel: str) -> str:
    """Short, since some systems limit the length of a path."""
    from fairfight.sim.native import machine

    digest = hashlib.sha256(repr((machine.processor(), machine.checks_bounds())).encode())
    for file in sources_of(kernel):
        digest.update(secrets.token_bytes() if _has_changed(file) else file.read_bytes().replace(b"\r\n", b"\n"))
    return f"{'.'.join(kernel.split('.')[-2:])}-{digest.hexdigest()[:20]}.kernel"


def sources_of(kernel: str) -> list[Path]:
    """Its module's file, and every file of the simulator that this imports, however indirectly."""
    is_ours = kernel.startswith("fairfight.sim.")
    found = [
        _SIM.joinpath(*kernel.split(".")[2:]).with_suffix(".py")
        if is_ours
        else Path(sys.modules[kernel].__file__ or "")
    ]
    for file in found:
        found += [it for it in _imported_by(file) if it not in found]
    return found


@cache
def _imported_by(file: Path) -> list[Path]:
    def candidates() -> Iterator[Path]:
        for package, names in _IMPORT.findall(file.read_bytes()):
            path = _SIM.joinpath(*package.decode().split("."))
            yield from (
                (path / f"{name}.py" for name in re.findall(r"\w+", names.decode()))
                if path.is_dir()
                else [path.with_suffix(".py")]
            )

    return [it for it in dict.fromkeys(candidates()) if it.exists()]


def _has_changed(file: Path) -> bool:
    """As in a notebook left open through an upgrade. What this process compiles may then be the old code."""
    status = file.stat()
    return any(LOADED < changed <= time.time() for changed in (status.st_mtime, status.st_ctime))
