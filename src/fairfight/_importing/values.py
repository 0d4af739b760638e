"""Names and numbers from other people's files, where any value may be missing or of any type."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import parse
from fairfight.sim.gamefile.checking import Value
from fairfight.sim.gamefile.text import cleaned

Table = Mapping[str, Any]

NAME_LETTERS = 80
TEXT_LETTERS = 4_000
_DICE = re.compile(r"([1-9][0-9]?)?d([1-9][0-9]{0,2})([-+][0-9]{1,3})?")
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")


def table(value: Any) -> Table:
    return value if isinstance(value, dict) else {}


def tables(value: Any) -> list[Table]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def text(value: Any) -> str:
    """On one line, with plain dashes. A list or a table has none."""
    if isinstance(value, str):
        value = value[:TEXT_LETTERS]
        return " ".join(
            (value if value.isascii() else unicodedata.normalize("NFC", cleaned(value)).translate(_DASHES)).split()
        )
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value:.9f}".rstrip("0").removesuffix(".") if abs(value) <= limits.NUMBER else "out of range"
    return ""


def label(value: Any) -> str:
    """A name that can be typed in double quotes as part of a side."""
    name = text(value).translate(str.maketrans('[]"\u2018\u2019', "()'''", "\u27a4*^"))
    return " ".join("".join(filter(str.isprintable, name[:NAME_LETTERS])).split())


def slug(name: str) -> str:
    """Such as "to_hit" for "To Hit" or "toHit"."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", name[:NAME_LETTERS]))
    return "_".join(re.findall(r"[^\W_]+", words.casefold()))


def number(value: Any) -> float:
    """0 for anything else."""
    try:
        found = float(text(value))
    except ValueError:
        return 0
    return found if math.isfinite(found) and abs(found) <= limits.NUMBER else 0


def how_many(value: Any, usual: int = 1) -> int:
    return min(max(int(number(value)), 0), limits.FIGURES) if text(value) else usual


def whole(written: str) -> int | None:
    """The number in `3`, `-1`, `4+`, `4++`, `20+"`, `20"+`, `5*` or `40 ft.`."""
    found = re.fullmatch(
        r"""([-+]?[0-9]{1,4})(?:\.0+)? ?\+{0,2} ?(?:["\u201d\u2033]|''|in\.?|ft\.?)?\+? ?\**""", written
    )
    return int(found[1]) if found else None


def amount(written: str) -> int | str | None:
    """A whole number that is not below 0, or dice such as `2D6 + 1`."""
    if _DICE.fullmatch(dice := written.casefold().replace(" ", "").rstrip("*")):
        return dice
    found = whole(written)
    return found if found is not None and found >= 0 else None


def stat_value(written: str) -> Value | None:
    """A number, a target or dice, with any note or measure after it dropped."""
    if written in ("true", "false"):
        return written == "true"
    if not _DICE.fullmatch(written.casefold()) and _is_a_roll(written):
        return written
    plain = re.sub(r" ?\([^()]*\)$| [a-z][a-z .]{2,30}$|cm$", "", written[:100].casefold())
    if re.fullmatch(r"[-+]?[0-9]{1,9}\.[0-9]{1,9}", plain):
        return int(found) if (found := float(plain)).is_integer() else found
    if re.fullmatch(r"[0-9]{5,9}", plain):
        return int(plain)
    if target := re.fullmatch(r"([0-9]{1,2})\+{1,2}\**", plain):
        return f"{int(target[1])}+"
    return amount(plain) if whole(plain) is None else whole(plain)


def _is_a_roll(written: str) -> bool:
    """Dice in any notation that a formula can have, and nothing else: no name, and no function."""
    if not re.match(r"([0-9]{1,3} ?\()?[0-9]{0,2} ?[dw][1-9f%]", written, re.IGNORECASE) or len(written) > 30:
        return False
    try:
        formula = parse(written, own=frozenset())
    except InputError:
        return False
    return formula.mentions <= {"it"} and not re.search(r"[a-z]\(|it|[0-9]{4}|[dw]0|[/\['\"]", written.casefold())


def bounds(value: Value) -> tuple[float, float]:
    """Its least and most. Unusual dice count as 1, and are held to the limits when they are played."""
    if not isinstance(value, str):
        return value, value
    if found := _DICE.fullmatch(value):
        count, plus = int(found[1] or 1), int(found[3] or 0)
        return count + plus, count * int(found[2]) + plus
    return (whole(value) or 1,) * 2


def mean(value: int | str) -> float:
    if isinstance(value, int):
        return value
    found = _DICE.fullmatch(value)
    return int(found[1] or 1) * (int(found[2]) + 1) / 2 + int(found[3] or 0) if found else 0


def times(count: int, value: int | str) -> int | str:
    """Each copy of a weapon rolls its own dice."""
    return value if count == 1 else value * count if isinstance(value, int) else f"repeat({count}, {value})"


def items(written: str) -> list[str]:
    """Those of a list with commas, where brackets may hold commas too."""
    parts = (part.strip(" .") for part in re.findall(r"(?:[^,;()]|\([^()]{0,200}\))+", written))
    return [part for part in parts if any(map(str.isalnum, part)) and part.casefold() != "none"]


def stems(name: str) -> list[str]:
    """Its words, such that "Boyz" is "Boy" and "Plague Knives" is "plague knife"."""
    return [re.sub(r"(ves|fe|f|ies|y|es|e|s|yz|z|ys)$", "", word) or word for word in slug(name).split("_")]


def likest(name: str, choices: Sequence[str]) -> int:
    """The place of the choice that shares most words with it, and has fewest others."""
    own = set(stems(name))
    likeness = [(len(own & words), -len(words - own)) for words in (set(stems(choice)) for choice in choices)]
    best = max(likeness)
    return likeness.index(best) if best[0] else 0
