"""A bout's draws. When it plays they come from a stream. For the exact solver each is a fork, taken every way."""

from fairfight.sim.engine.draws import EVENLY, HAPPENS, MOST_DRAWS, ROW, Draw
from fairfight.sim.engine.fight import Fight
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import apart, inlined
from fairfight.sim.native.luck import Luck, below, draw
from fairfight.sim.native.records import Array

UNLIKELY = 1e-15
"""A path that is less likely is played out at random, and counts for nothing."""


@inlined
def is_followed(fight: Fight, luck: Luck) -> bool:
    """Dice that are only imagined have no key."""
    return fight.scratch.forks.is_on and luck.key != 0


@apart
def note_draw(fight: Fight, luck: Luck, what: int) -> Draw:
    """Whoever asks must fill in the rest. A chart has only the game's luck, so it ends where a player's own is used."""
    forks = fight.scratch.forks
    noted, forks.passed = forks.noted[forks.passed], forks.passed + 1
    noted.what, noted.counter = what, luck.counter
    forks.is_on = forks.passed < MOST_DRAWS and luck.key == fight.state.luck.key
    return noted


@apart
def fork(fight: Fight, ways: int) -> int:
    """The way that this path takes. Whoever asks must then `weigh` it."""
    forks = fight.scratch.forks
    if forks.passed == forks.known:
        forks.taken[forks.known], forks.ways[forks.known], forks.known = 0, ways, forks.known + 1
    forks.passed += 1
    return forks.taken[forks.passed - 1]


@inlined
def weigh(fight: Fight, chance: float) -> None:
    forks = fight.scratch.forks
    forks.chance *= chance
    if forks.chance < UNLIKELY or forks.passed == MOST_DRAWS:
        forks.chance, forks.is_on = 0.0, False


@inlined
def pick_below(fight: Fight, luck: Luck, count: int) -> int:
    """Evenly from 0 to `count - 1`."""
    return _follow_pick(fight, luck, count) if is_followed(fight, luck) else below(luck, count)


@apart
def _follow_pick(fight: Fight, luck: Luck, count: int) -> int:
    if fight.scratch.forks.is_noting:
        note_draw(fight, luck, EVENLY).count = count
    elif count > 1:
        way = fork(fight, count)
        weigh(fight, 1 / count)
        return way
    return below(luck, count)


@inlined
def happens(fight: Fight, luck: Luck, times: int, out_of: int) -> bool:
    return _follow_chance(fight, luck, times, out_of) if is_followed(fight, luck) else below(luck, out_of) < times


@apart
def _follow_chance(fight: Fight, luck: Luck, times: int, out_of: int) -> bool:
    if fight.scratch.forks.is_noting:
        noted = note_draw(fight, luck, HAPPENS)
        noted.amount, noted.count = times, out_of
    elif 0 < times < out_of:
        way = fork(fight, 2)
        weigh(fight, (times if way else out_of - times) / out_of)
        return way == 1
    return below(luck, out_of) < times


@inlined
def pick_row(fight: Fight, cell: int, luck: Luck) -> int:
    numbers = fight.rules.formulas
    if is_followed(fight, luck) and numbers[cell + layout.OUTCOMES] > 1:
        return _follow_row(fight, cell, luck)
    return draw_row(numbers, cell, luck)


@apart
def _follow_row(fight: Fight, cell: int, luck: Luck) -> int:
    numbers = fight.rules.formulas
    if fight.scratch.forks.is_noting:
        note_draw(fight, luck, ROW).place = cell
        return draw_row(numbers, cell, luck)
    outcomes, thresholds = numbers[cell + layout.OUTCOMES], cell + layout.THRESHOLDS
    way = fork(fight, outcomes)
    weigh(fight, (numbers[thresholds + way] - (numbers[thresholds + way - 1] if way else 0)) / layout.CERTAIN)
    return thresholds + outcomes + way * numbers[cell + layout.WIDTH]


@inlined
def draw_row(numbers: Array[int], cell: int, luck: Luck) -> int:
    """Outcomes are sorted by harm, so a luckier draw never deals less: variants stay comparable on the same luck."""
    outcomes, thresholds = numbers[cell + layout.OUTCOMES], cell + layout.THRESHOLDS
    chosen, left = 0, outcomes
    if outcomes > 1:
        lot = draw(luck)
        while left > 1:
            half = left >> 1
            chosen += half & (numbers[thresholds + chosen + half - 1] - 1 - lot) >> 63  # if reached, with no branch
            left -= half
    return thresholds + outcomes + chosen * numbers[cell + layout.WIDTH]
