"""Bands of values as designers write them: "3", "2..4", "2-4", "5+", "..1", "45%..55%"."""

import re
from fractions import Fraction
from functools import lru_cache

Band = tuple[Fraction | None, Fraction | None]
"""Both ends are included, and None is open."""

_NUMBER = r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,6})?%?"
_BAND = re.compile(rf"({_NUMBER})?(\.\.\.?|-|to|\+$)({_NUMBER})?")


def _number(text: str | None) -> Fraction | None:
    return None if text is None else Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)


@lru_cache(maxsize=1024)
def read_band(text: str) -> Band | None:
    """None if the text is not a band."""
    text = re.sub(r"\s", "", text).translate(str.maketrans("\u2013\u2212", "--")).replace("\u2026", "..")
    if re.fullmatch(_NUMBER, text):
        return _number(text), _number(text)
    match = _BAND.fullmatch(text)
    if match is None or not (match[1] or match[3]) or (match[2] in ("-", "to") and not (match[1] and match[3])):
        return None
    low = match[1] + "%" if match[1] and match[3] and match[3].endswith("%") and "%" not in match[1] else match[1]
    ends = _number(low), _number(match[3])
    return None if ends[0] is not None and ends[1] is not None and ends[0] > ends[1] else ends
