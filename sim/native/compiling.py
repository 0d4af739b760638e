"""The decorators that kernels are written with."""

import hashlib
import secrets
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, njit, types

from fairfight.sim import LOADED, notices
from fairfight.sim.errors import InputError
from fairfight.sim.native.keeping import KeptKernels
from fairfight.sim.native.linking import EntryCompiler, PartCompiler, ShortLoopCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

if config.DISABLE_JIT:
    raise InputError("the simulator cannot run while NUMBA_DISABLE_JIT is set", "Take it out of your environment.")

# Without numba's reference counting, a call that passes arrays is about nine times cheaper. The price is that compiled
# code cannot allocate: Python hands every kernel its working space.
_PLAIN = {"nogil": True, "error_model": "numpy", "_nrt": False}
_ENTRY = {**_PLAIN, "no_cfunc_wrapper": True, "pipeline_class": EntryCompiler}
_INNER = {**_PLAIN, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "pipeline_class": PartCompiler}
OVERLOADED = {**_PLAIN, "no_cfunc_wrapper": True, "pipeline_class": PartCompiler, "forceinline": True}
"""For a part that `numba.extending.overload` chooses by the types of its arguments."""


def compiled(function: Function) -> Function:
    """A part of a kernel. Only other compiled code can call it."""
    return cast(Function, _once_for_all_numbers(njit(**_INNER, forceinline=False)(function)))  # else it is inherited


def inlined(function: Function) -> Function:
    """A small part of a kernel, which becomes part of each of its callers."""
    return cast(Function, _once_for_all_numbers(njit(**_INNER, forceinline=True)(function)))


def _once_for_all_numbers(part: Any) -> Any:
    """Left alone, numba compiles a function afresh for each constant, and each width of integer, that it is given."""

    def widened(kind: Any) -> Any:
        kind = types.unliteral(kind)
        return types.int64 if isinstance(kind, types.Integer) and kind.signed else kind

    template = part.get_call_template
    part.get_call_template = lambda args, keywords: template(tuple(map(widened, args)), keywords)
    return part


def callable_from_python(function: Function) -> Function:
    """Compiled, but not cached: for trying a part of a kernel by itself."""
    return cast(Function, njit(**_ENTRY)(function))


@cache
def stamp(*sources: Path) -> str:
    """A fingerprint of these files and folders, and of the code that every kernel shares.

    numba notices a change only in a cached function's own file. So an entry kernel is a closure that mentions its
    stamp, which makes the stamp part of the key that it is cached under.
    """
    here = Path(__file__).parent
    digest = hashlib.sha256()
    for source in (here, here.parent / "limits.py", here.parent / "tally.py", here.parent / "engine", *sources):
        for file in sorted(source.rglob("*.py")) if source.is_dir() else [source]:
            digest.update(secrets.token_bytes() if _has_changed_since_loading(file) else file.read_bytes())
    return digest.hexdigest()


def _has_changed_since_loading(file: Path) -> bool:
    """As in a notebook left open through an upgrade. What this process compiles may then be the old code."""
    status = file.stat()
    return any(LOADED < changed <= time.time() for changed in (status.st_mtime, status.st_ctime))


def entry(function: Function, *, short_loops: bool = False) -> Function:
    """A kernel that Python calls. It is compiled once for an install, where there is anywhere to keep it.

    Loops that go round only a few times are quicker, and smaller, if they are not unrolled or vectorised.
    """
    kernel = njit(**_ENTRY | ({"pipeline_class": ShortLoopCompiler} if short_loops else {}))(function)
    try:
        kernel._cache = KeptKernels(function, stamp())
    except RuntimeError:
        notices.tell("No folder can be written to, so compiled code is not kept. Set NUMBA_CACHE_DIR to one.")
    return cast(Function, kernel)
