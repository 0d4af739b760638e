"""A mark for each kind of unit in a replay: no two alike, and none like the cross that marks a figure that is out."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count, product

from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

Shape = str | Path
"""One of matplotlib's markers, or the outline of letters."""

_FIGURES = ("o", "^", "D", "v", "*", "<", ">")
_THINGS = ("s", "P", "p")
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWYZ"


def shapes(units: Sequence[str], things: Collection[str]) -> dict[str, Shape]:
    """Figures and structures have shapes of their own. Where those are too few, letters take their place."""
    found: dict[str, Shape] = {}
    for marks, is_thing in ((_FIGURES, False), (_THINGS, True)):
        alike = [unit for unit in units if (unit in things) == is_thing]
        found |= dict(zip(alike, marks, strict=False)) if len(alike) <= len(marks) else {}
    lettered = _lettered([unit for unit in units if unit not in found])
    return found | {unit: _outline(letters) for unit, letters in lettered.items()}


def _lettered(units: Sequence[str]) -> dict[str, str]:
    """Each has its initial, unless an earlier one does."""
    initials = {unit[:1].upper(): unit for unit in reversed(units) if unit[:1].upper() in set(_LETTERS)}
    own = {unit: letter for letter, unit in initials.items()}
    spare = (letters for letters in _all_letters() if letters not in initials)
    return {unit: own.get(unit) or next(spare) for unit in units}


def _all_letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(_LETTERS, repeat=length))


def _outline(letters: str) -> Path:
    """About its own middle, as a marker must be."""
    path = TextPath((0, 0), letters, prop=FontProperties(family=["DejaVu Sans"], weight="bold"))
    box = path.get_extents()
    return Affine2D().translate(-(box.x0 + box.x1) / 2, -(box.y0 + box.y1) / 2).transform_path(path)
