"""Random streams. Each game has its own, keyed by the seed and the game's number, so it can be played anywhere.

The generator is SplitMix64: a counter, scrambled. Being a counter, it can jump to a place fixed by the round and the
squad, so two variants of a game keep meeting the same luck even after they have used different amounts of it.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from fairfight.sim.native.compiling import inlined
from fairfight.sim.native.records import record

LUCK = record(key=np.uint64, counter=np.uint64, troubled_rule=np.int64, trouble=np.int64)
"""A stream, and the first rule that had no value when it was rolled (see `tables.settle`)."""
Luck = Any

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX, _SECOND_MIX = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_JUMP = np.uint64(0x9E3779B97F4A7C15 * 2**36 % 2**64)  # 2**36 draws apart, which leaves room for 2**28 moments


@inlined
def _scrambled(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MIX
    return bits ^ (bits >> np.uint64(31))


@inlined
def start_stream(luck: Luck, seed: int, number: int) -> None:
    luck.counter = luck.key = stream_key(seed, number)


@inlined
def stream_key(seed: int, number: int) -> np.uint64:
    return _scrambled(_scrambled(np.uint64(seed) + _STEP) + np.uint64(number) * _STEP)


@inlined
def jump_to(luck: Luck, moment: int) -> None:
    """Go to the part of the stream kept for one moment of the game. The stream starts at moment 0."""
    luck.counter = luck.key + np.uint64(moment) * _JUMP


@inlined
def draw(luck: Luck) -> int:
    """Evenly from 0 to just under `layout.CERTAIN`."""
    luck.counter += _STEP
    return _drawn(luck.counter)


@inlined
def draw_at(key: np.uint64, moment: int) -> int:
    """The first draw of a moment."""
    return _drawn(key + np.uint64(moment) * _JUMP + _STEP)


@inlined
def _drawn(counter: np.uint64) -> int:
    return np.int64(_scrambled(counter) >> np.uint64(2) << np.uint64(1))  # type: ignore[return-value]


@inlined
def count_draws(luck: Luck, draws: int, threshold: int) -> int:
    """How many of the next draws will reach a threshold. It takes none of them."""
    counter = luck.counter
    found: int = _count_eight(counter, draws, threshold)
    while draws > 8:
        counter, draws = counter + np.uint64(8) * _STEP, draws - 8
        found += _count_eight(counter, draws, threshold)
    return found


@intrinsic  # type: ignore[untyped-decorator]
def _count_eight(context: Any, counter: Any, draws: Any, threshold: Any) -> Any:
    """`draw`, for eight counters side by side. The compiler does not find this by itself for so short a loop."""

    def emit(context: Any, code: Any, signature: Any, values: Any) -> Any:
        def lanes(numbers: Iterable[int], bits: int = 64) -> Any:
            return ir.Constant(ir.VectorType(ir.IntType(bits), 8), list(numbers))

        alone = (code.insert_element(lanes([0] * 8), value, ir.IntType(32)(0)) for value in values)
        counter, draws, threshold = (code.shuffle_vector(value, value, lanes([0] * 8, 32)) for value in alone)
        bits = code.add(counter, lanes(ahead * int(_STEP) % 2**64 for ahead in range(1, 9)))
        for shift, factor in ((30, _FIRST_MIX), (27, _SECOND_MIX), (31, 1)):
            bits = code.mul(code.xor(bits, code.lshr(bits, lanes([shift] * 8))), lanes([int(factor)] * 8))
        drawn = code.shl(code.lshr(bits, lanes([2] * 8)), lanes([1] * 8))
        found = code.and_(code.icmp_signed(">=", drawn, threshold), code.icmp_signed("<", lanes(range(8)), draws))
        return code.ctpop(code.zext(code.bitcast(found, ir.IntType(8)), ir.IntType(64)))

    return types.int64(types.uint64, types.int64, types.int64), emit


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
