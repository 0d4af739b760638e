"""Peak memory, on Linux."""

import multiprocessing
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any


def with_peak_memory(work: Callable[..., Any], *arguments: Any) -> tuple[Any, int]:
    """What `work` gives in a fresh process, and the most kilobytes that it took."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(work, arguments), pool.apply(_peak)


def _peak() -> int:
    """`getrusage` would give the parent's peak, if that was higher."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
