"""Many like dice at once, worked out by icepool. No other module imports it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

Faces = tuple[tuple[int, float], ...]


def _die(faces: Faces) -> Any:
    import icepool

    return icepool.Die({face: max(1, round(chance * 2**62)) for face, chance in faces}).simplify()


def _chances(die: Any) -> dict[Any, float]:
    total = die.denominator()
    return {outcome: ways / total for outcome, ways in die.items()}


@lru_cache(maxsize=256)
def every_pool(faces: Faces, count: int) -> Mapping[tuple[int, ...], float]:
    """Each sorted way that `count` dice can fall."""
    pools = _chances(_die(faces).pool(count).expand())
    return {tuple(sorted(pool)): chance for pool, chance in pools.items()}


@lru_cache(maxsize=256)
def sum_of_kept(faces: Faces, count: int, end: str, kept: int) -> Mapping[int, float]:
    """The sum of the `kept` dice at the "highest" or "lowest" end of `count`."""
    return _chances(getattr(_die(faces).pool(count), end)(kept).sum())
