"""Random streams. Each game has its own, keyed by the seed and the game's number, so it can be played anywhere.

The generator is SplitMix64: a counter, scrambled. Being a counter, it can jump to a place fixed by the round and the
squad, so two variants of a game keep meeting the same luck even after they have used different amounts of it.
"""

from typing import Any

import numpy as np

from fairfight.sim.kernel.compiling import inlined

LUCK = np.dtype(
    (np.record, [("key", np.uint64), ("counter", np.uint64), ("troubled_rule", np.int64), ("trouble", np.int64)]),
    align=True,
)
"""A stream, and the first rule that had no value when it was rolled (see `tables.settle`)."""
Luck = Any

CERTAIN = 2**63 - 1
"""No draw reaches this."""

_STEP = np.uint64(0x9E3779B97F4A7C15)
_JUMP = np.uint64(0x9E3779B97F4A7C15 * 2**36 % 2**64)  # 2**36 draws apart, which leaves room for 2**28 moments


def new_luck() -> Luck:
    return np.zeros(1, LUCK)[0]


@inlined
def _scrambled(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def start_stream(luck: Luck, seed: int, number: int) -> None:
    luck.key = _scrambled(_scrambled(np.uint64(seed) + _STEP) + np.uint64(number) * _STEP)
    luck.counter = luck.key


@inlined
def jump_to(luck: Luck, moment: int) -> None:
    """Go to the part of the stream kept for one moment of the game. The stream starts at moment 0."""
    luck.counter = luck.key + np.uint64(moment) * _JUMP


@inlined
def draw(luck: Luck) -> int:
    """Evenly from 0 to just under `CERTAIN`."""
    luck.counter += _STEP
    return _drawn(luck.counter)


@inlined
def _drawn(counter: np.uint64) -> int:
    return np.int64(_scrambled(counter) >> np.uint64(2) << np.uint64(1))  # type: ignore[return-value]


@inlined
def count_draws(luck: Luck, draws: int, threshold: int) -> int:
    """How many of the next draws will reach a threshold. It looks eight at a time, and takes none."""
    found, counter = 0, luck.counter
    while draws > 0:
        for ahead in range(8):
            found += (_drawn(counter + np.uint64(ahead + 1) * _STEP) >= threshold) & (ahead < draws)
        counter, draws = counter + np.uint64(8) * _STEP, draws - 8
    return found


@inlined
def skip_draws(luck: Luck, draws: int) -> None:
    luck.counter += np.uint64(draws) * _STEP


@inlined
def uniform(luck: Luck) -> float:
    """Evenly from 0 to just under 1."""
    return (draw(luck) >> 10) * 2.0**-53


@inlined
def below(luck: Luck, count: int) -> int:
    """Evenly from 0 to `count - 1`."""
    return int(uniform(luck) * count)
