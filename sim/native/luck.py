"""Random streams. Each game has its own, keyed by the seed and the game's number, so it can be played anywhere.

The generator is SplitMix64: a counter, scrambled. Being a counter, it can jump to a place fixed by the round and the
squad, so two variants of a game keep meeting the same luck even after they have used different amounts of it.
"""

import numpy as np

from fairfight.sim.native.compiling import inlined
from fairfight.sim.native.instructions import FIRST_MIX, SECOND_MIX, STEP, count_eight
from fairfight.sim.native.records import Record, record

_STEP, _FIRST_MIX, _SECOND_MIX = np.uint64(STEP), np.uint64(FIRST_MIX), np.uint64(SECOND_MIX)
_JUMP = np.uint64(STEP * 2**36 % 2**64)  # 2**36 draws apart, which leaves room for 2**28 moments


@record
class Luck(Record):
    key: np.uint64
    counter: np.uint64


@inlined
def scrambled(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MIX
    return bits ^ (bits >> np.uint64(31))


@inlined
def start_stream(luck: Luck, seed: int, number: int) -> None:
    luck.counter = luck.key = stream_key(seed, number)


@inlined
def stream_key(seed: int, number: int) -> np.uint64:
    return scrambled(scrambled(np.uint64(seed) + _STEP) + np.uint64(number) * _STEP)


@inlined
def jump_to(luck: Luck, moment: int) -> None:
    """Go to the part of the stream kept for one moment of the game. The stream starts at moment 0."""
    luck.counter = luck.key + np.uint64(moment) * _JUMP


@inlined
def draw(luck: Luck) -> int:
    """Evenly from 0 to just under `layout.CERTAIN`."""
    luck.counter += _STEP
    return lot_at(luck.counter)


@inlined
def draws_below(luck: Luck, threshold: int) -> bool:
    """Take the next draw, if it is below this."""
    if threshold and lot_at(luck.counter + _STEP) < threshold:
        luck.counter += _STEP
        return True
    return False


def first_draw(moment: int) -> int:
    """How far a stream's counter is from its key, after the first draw of a moment."""
    return (moment * int(_JUMP) + STEP) % 2**64


@inlined
def lot_at(counter: np.uint64) -> int:
    """The draw that leaves a stream's counter there."""
    return np.int64(scrambled(counter) >> np.uint64(2) << np.uint64(1))  # type: ignore[return-value]


@inlined
def count_draws(luck: Luck, draws: int, threshold: int) -> int:
    """How many of the next draws will reach a threshold. It takes none of them."""
    counter = luck.counter
    found = count_eight(counter, draws, threshold)
    while draws > 8:
        counter, draws = counter + np.uint64(8) * _STEP, draws - 8
        found += count_eight(counter, draws, threshold)
    return found


@inlined
def skip_draws(luck: Luck, draws: int) -> None:
    luck.counter += np.uint64(draws) * _STEP


@inlined
def uniform(luck: Luck) -> float:
    """Evenly from 0 to just under 1."""
    return _as_a_share(draw(luck))


@inlined
def _as_a_share(lot: int) -> float:
    return (lot >> 10) * 2.0**-53


@inlined
def below(luck: Luck, count: int) -> int:
    """Evenly from 0 to `count - 1`."""
    return int(uniform(luck) * count)


@inlined
def least_lot(pick: int, count: int) -> int:
    """The lowest draw of which `below` makes this pick or a higher one. The pick is less than `count`."""
    lot = max(0, int(pick / count * 2.0**53) - 4) << 10
    while int(_as_a_share(lot) * count) < pick:
        lot += 1 << 10
    return lot
