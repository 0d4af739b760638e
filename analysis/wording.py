"""Figures in words, with no more digits than their intervals support."""

import math
import re
from collections.abc import Iterable, Sequence

from fairfight.analysis.answer import Cell, Estimate, Kind

EXACT_DECIMALS = 4
MOST_DECIMALS = 12
PROSE = ("name", "about", "credit", "why")
"""The keys of a game file that hold words for people, and never a formula."""
_FOR_MANY = {"is": "are", "has": "have", "does": "do", "was": "were", "misses": "miss", "goes": "go"}


def written(cell: Cell, kind: Kind = "text", *, interval: bool = True) -> str:
    """Any cell of a table."""
    if cell is None:
        return "-"
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, str) or kind == "text":
        return f"{cell:.12g}" if isinstance(cell, float) else str(cell)
    if kind == "count" and not isinstance(cell, Estimate):
        return f"{cell:,.0f}"
    return {"share": percent, "chance": percent, "points": points}.get(kind, number)(cell, interval=interval)


def percent(share: Estimate | float, *, interval: bool = True) -> str:
    """Such as "36.88% ±0.09". What never happened is "under 0.025%"."""
    value, low, high = scaled = _scaled(share, 100)
    if low == high:
        return _exact_percent(value)
    if value in (0, 100):
        decimals = max(0, 1 - math.floor(math.log10(high - low)))
        bound = math.ceil((high - low) * 10**decimals) / 10**decimals
        return f"under {bound:.{decimals}f}%" if value == 0 else f"over {100 - bound:.{decimals}f}%"
    decimals = _decimals(scaled, MOST_DECIMALS)
    while round(value, decimals) in (0, 100) and decimals < MOST_DECIMALS:
        decimals += 1
    return f"{value:.{decimals}f}%" + (_interval(scaled, decimals) if interval else "")


def brief_percent(share: Estimate, *, interval: bool = True) -> str:
    """For a sentence, where an exact figure needs only one decimal."""
    return percent(share.rounded(3) if 0.0005 < share.value < 0.9995 else share, interval=interval)


def brief(figure: Estimate, kind: Kind, *, interval: bool = True) -> str:
    """A share or an amount, for a sentence."""
    return brief_percent(figure, interval=interval) if kind == "share" else number(figure.rounded(2), interval=interval)


def rough_percent(share: Estimate) -> str:
    """To the whole percent, unless that would pass for never or always."""
    return f"{share.value:.0%}" if 0.01 <= share.value <= 0.99 else percent(share, interval=False)


def points(difference: Estimate | float, *, interval: bool = True) -> str:
    """A difference of two shares, in percentage points: "+4.1 ±0.3"."""
    scaled = _scaled(difference, 100)
    if scaled.low == scaled.high:
        return f"{scaled.value:+z.2f}" if scaled.value else "0"
    decimals = _decimals(scaled, EXACT_DECIMALS)
    return f"{scaled.value:+z.{decimals}f}" + (_interval(scaled, decimals) if interval else "")


def at_most(bound: float) -> str:
    """A bound on differences of shares, rounded up to two digits: "1.3 points"."""
    step = 10.0 ** (math.floor(math.log10(100 * bound)) - 1) if bound else 1
    return f"{math.ceil(100 * bound / step - 1e-9) * step:g} points"


def number(amount: Estimate | float, *, interval: bool = True) -> str:
    amount = _scaled(amount, 1)
    if amount.low == amount.high:
        return f"{amount.value:z,.{EXACT_DECIMALS}f}".rstrip("0").rstrip(".")
    decimals = _decimals(amount, 3)
    return f"{amount.value:z,.{decimals}f}" + (_interval(amount, decimals) if interval else "")


def head_count(count: Estimate) -> str:
    """To a tenth of a figure, unless that would pass for none."""
    return number(count.rounded(1 if abs(count.value) >= 0.1 else 3))


def counted(count: int, thing: str, things: str = "") -> str:
    """Such as "1 bout" and "1,000 bouts"."""
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def some_of(count: int, total: int, thing: str) -> str:
    """To open a sentence: "2 of 3 rulings", or "The one ruling"."""
    return f"The one {thing}" if count == total == 1 else f"{count:,} of {counted(total, thing)}"


def listed(things: Iterable[str], last_word: str = "and", *, most: int | None = None) -> str:
    """Such as "a, b and c". Beyond the `most` that are named, two or more are only counted."""
    names = list(things)
    if most is not None and len(names) > most + 1:
        names[most:] = [f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {last_word} {names[-1]}" if names[1:] else names[0]


def does(subject: str, verb: str) -> str:
    """A side or a unit, and a verb that agrees with it: `does("3 orcs", "wins easily")` is "3 orcs win easily"."""
    return f"{subject} {agreeing(subject, verb)}"


def agreeing(subject: str, verb: str) -> str:
    name = re.sub(r"( \([^()]*\))+$", "", subject)
    if re.match(r"[0-9]+ ", name):
        is_plural = not name.startswith("1 ") or bool(re.search(r" (and|\+) ([0-9]+ |.*s$)", name))
    else:
        is_plural = bool(re.search(r"([^sui]s|men)$", re.split(r" (?:of|at|on|in|with) ", name)[0]))
    first, space, rest = verb.partition(" ")
    return (_FOR_MANY.get(first, first.removesuffix("s")) if is_plural else first) + space + rest


def opening(text: str) -> str:
    """With a capital, to start a sentence or a heading. The rest is as it was."""
    return text[:1].upper() + text[1:]


def best_of(names: Sequence[str]) -> str:
    """Such as "red", and "the better of red and blue"."""
    return f"the {'best' if names[2:] else 'better'} of {listed(names)}" if names[1:] else names[0]


def _scaled(figure: Estimate | float, factor: float) -> Estimate:
    return (figure if isinstance(figure, Estimate) else Estimate.exactly(figure)).times(factor)


def _exact_percent(value: float) -> str:
    least = 10**-EXACT_DECIMALS
    if 0 < value < least:
        return f"under {least:.{EXACT_DECIMALS}f}%"
    if 1e-9 < 100 - value < least:  # anything nearer is rounding in the sum
        return f"over {100 - least:.{EXACT_DECIMALS}f}%"
    return number(value) + "%"


def _decimals(figure: Estimate, most: int) -> int:
    """The last digit shown is the first of the margin, or its second if the first is a 1."""
    width = figure.high - figure.low
    return min(most, max(0, -math.floor(math.log10(width / 4)))) if math.isfinite(width) else 0


def _interval(figure: Estimate, decimals: int) -> str:
    value, low, high = figure
    step = 10.0**-decimals
    if not math.isfinite(high - low):
        return f" ({low:z,.{decimals}f} to {high:z,.{decimals}f})"
    if abs((high - value) - (value - low)) <= max(step / 2, figure.margin / 5):
        return f" ±{max(figure.margin, step):,.{decimals}f}"
    return f" ({math.floor(low / step) * step:z,.{decimals}f} to {math.ceil(high / step - 1e-9) * step:z,.{decimals}f})"
