"""Steps that a designer can print: d6 to d8, 4+ to 3+, 5 to 6."""

import re
from decimal import Decimal
from typing import Any

from fairfight.analysis.matchups.variations import DICE
from fairfight.sim.gamefile.game import ENGINE_STATS, Value, read_value

SIZES = DICE[:-1]
"""No step leads to a d100."""
LARGE = 30
"""From here up, a multiple of 5 moves in fives."""

_TARGET = re.compile(r"([0-9]{1,4}) ?\+")
_PERCENT = re.compile(r"([0-9]{1,3}) ?%")
_DIE = re.compile(r"(?<![a-z_0-9])([0-9]{0,4})d([0-9]{1,5})", re.IGNORECASE)
_BONUS = re.compile(r"([0-9]{0,4}d[0-9]{1,5}!?)( ?)([+-]) ?([0-9]{1,4})", re.IGNORECASE)
_DICE_ONLY = re.compile(r"[0-9d!khl+\- ]+", re.IGNORECASE)


def stepped(value: Any, steps: int, stat: str = "", *, fives: bool = True) -> Value | None:
    """The value so many steps up, or down if negative. None if there is no such value, or it is a formula.

    Up is a larger number or die, or an easier target. Whether that is better is for the rules to say. Without
    `fives`, a whole number moves by 1 however large it is.

    >>> stepped("d6", 1), stepped("4+", 1), stepped("2d6 + 1", -1), stepped(0, -1)
    ('d8', '3+', '2d6', None)
    """
    value = read_value(value) if isinstance(value, str) else value
    if isinstance(value, bool):
        return bool(value + steps) if value + steps in (0, 1) else None
    if isinstance(value, int | float):
        return _number(value, steps, least=int(stat in ENGINE_STATS), fives=fives)
    if not isinstance(value, str):
        return None
    if target := _TARGET.fullmatch(value):
        needed = int(target[1]) - steps
        return f"{needed}+" if needed >= min(2, int(target[1])) else None
    if percent := _PERCENT.fullmatch(value):
        share = int(percent[1]) + 5 * steps
        return f"{share}%" if 0 <= share <= max(100, int(percent[1])) else None
    return _dice(value, steps) if _DICE_ONLY.fullmatch(value) else None


def _number(value: float, steps: int, least: int, fives: bool) -> Value | None:
    written = Decimal(str(value)).normalize()
    if value % 1:
        stride = Decimal("0.5") if value % 0.5 == 0 else Decimal(1).scaleb(int(written.as_tuple().exponent))
    else:
        stride = Decimal(5 if fives and abs(value) >= LARGE and value % 5 == 0 else 1)
    new = written + steps * stride
    if new < least <= value:
        return None
    return float(new) if new % 1 else int(new)


def _dice(value: str, steps: int) -> str | None:
    """A bonus moves by one. Without one, the first die moves through the usual sizes."""
    if match := _BONUS.fullmatch(value):
        dice, gap, bonus = match[1], match[2], int(match[3] + match[4]) + steps
        return f"{dice}{gap}{'+-'[bonus < 0]}{gap}{abs(bonus)}" if bonus else dice
    if (die := _DIE.search(value)) is None:
        return None
    sizes = sorted({*SIZES, int(die[2])})
    place = sizes.index(int(die[2])) + steps
    if not 0 <= place < len(sizes) or int(die[2]) > SIZES[-1]:
        return None
    return f"{value[: die.start(2)]}{sizes[place]}{value[die.end(2) :]}"


def height(value: Any) -> float | None:
    """A number that rises with each step up, for putting values in order. None for a formula."""
    value = read_value(value) if isinstance(value, str) else value
    if not isinstance(value, str):
        return float(value)
    if target := _TARGET.fullmatch(value):
        return -float(target[1])
    if percent := _PERCENT.fullmatch(value):
        return int(percent[1]) / 100
    bonus = _BONUS.fullmatch(value)
    die = _DIE.fullmatch((bonus[1] if bonus else value).removesuffix("!"))
    return die and int(die[1] or 1) * (int(die[2]) + 1) / 2 + (int(bonus[3] + bonus[4]) if bonus else 0)
