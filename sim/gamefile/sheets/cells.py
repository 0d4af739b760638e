"""What one cell of a sheet means: a number, dice or a formula, or else a word."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.lookalikes import spanning
from fairfight.sim.formula.syntax import parse, plain_mean, plain_name
from fairfight.sim.gamefile.checking import Value, check_value, read_value
from fairfight.sim.gamefile.words import unquoted

NOTHING = ("", "-", "--", "\u2013", "\u2014", "n/a", "na")
_TRUTHS = {"yes": True, "no": False}
_PLAIN_SIGNS = {0x2212: "-", 0x2013: "-", **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}}
"""Typeset minus signs, and the full-width digits of East Asian keyboards."""
_MEASURE = (
    r"""(?P<inches>"|''|\u201d|\u2033|in\b\.?|inch(?:es)?\b)|(?P<cm>cm\b)|(?P<mm>mm\b)"""
    r"|(?P<feet>'|\u2019|\u2032|ft\b\.?|feet\b|foot\b)|(?P<metres>m\b|met(?:re|er)s?\b)"
)
_AMOUNT = re.compile(
    r"[$£€]? ?((?:[0-9]{1,3}(?:\s[0-9]{3})+|[0-9]+)(?:[.,][0-9]+)?) ?(?:[$£€]|pts?\.?|points?)?", re.IGNORECASE
)
"""Such as "12 pts" or "1 250"."""
_ROLL = r"[0-9]*[dw][0-9]+!?(?: ?[-+] ?(?:[0-9]*[dw])?[0-9]+)*+"
_REMARKED = re.compile(
    rf"(?:(?P<mean>[0-9]+) ?\( ?(?P<dice>{_ROLL}) ?\)|(?P<roll>{_ROLL})|(?P<number>[-+]?[0-9]+(?:[.,][0-9]+)?+)"
    rf"(?:(?P<mark>\+|%)\+{{0,2}})?) ?(?:{_MEASURE})?(?P<remark>(?:(?<= )|(?!\w)).*)",
    re.IGNORECASE | re.DOTALL,
)
"""Such as '11 (2d8+2)', '20+"' or '1d8+3 slashing'."""
_REMARK = re.compile(r"[*\u2020\u2021]{0,3}(?: ?[(\[].*|[,;]? ?[0-9 ]*[^\W\d].*)?", re.DOTALL)
_ARITHMETIC = {"x", "plus", "minus", "times", "per", "each", "or", "and", "to", "half", "k", "thousand", "million"}
_NUMBER, _DICE = r"[-+]?[0-9.]+[%+]?", r"[0-9]*d[0-9]+(?:[-+][0-9]+)?"
_SEVERAL = re.compile(
    rf"{_NUMBER}(/({_NUMBER}|{_DICE}))+|{_DICE}(/{_NUMBER})*/{_DICE}(/({_NUMBER}|{_DICE}))*|[0-9.]+(-[0-9.]+)+",
    re.IGNORECASE,
)
"""Dice over a number, as in "d6/2", are a roll halved."""
_STARTS_A_VALUE = re.compile(r"['$£€(]?[-+\u2212\u2013]?(?:[.,]?\d|[dw][0-9%])|[=#]", re.IGNORECASE)
_MOST_LETTERS = 2_000


class Cell(NamedTuple):
    text: str
    place: Place


class Reading(NamedTuple):
    """Its errors are not yet placed."""

    kind: Literal["value", "word", "unreadable"]
    value: Value = 0
    trouble: InputError | None = None
    """Why it is no value."""
    doubt: InputError | None = None
    measure: str = ""
    remark: str = ""
    """What follows its number, and is passed over."""


def is_number_like(text: str) -> bool:
    """Whether it is a number or dice as they are usually typed, which a heading is not."""
    return bool(text) and bool(_IS_NUMBER.fullmatch(text))


_IS_NUMBER = re.compile(
    rf"(?:[-+\u2212]?\d[\d.,]*|[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?)[+%*]{{0,2}} ?(?:{_MEASURE}|pts|\(.*\))?", re.IGNORECASE
)


def read_cell(text: str, names: Collection[str]) -> Reading:
    """It may mean any of `names` as a formula. Whether a formula's names all exist is not judged here."""
    if len(text) < 10 and text.isascii() and text.isdigit():
        return Reading("value", int(text))
    if _is_word(text, names) or _is_prose(text):
        fix = "The rest of its column is numbers or dice: write one here too, or leave it empty."
        return Reading("word", trouble=InputError(f'"{text[:100]}" is not a number', fix))
    text = text[: _MOST_LETTERS + 1].translate(_PLAIN_SIGNS)
    text = text[1:] if text.rfind("'") == 0 and text[1:] else text  # how a spreadsheet keeps +1 as text
    try:
        return _remarked(text, names) or Reading("value", _value(text), doubt=_as_sum(text))
    except InputError as trouble:
        return Reading(kind_of_trouble(text), trouble=trouble)


def kind_of_trouble(text: str) -> Literal["word", "unreadable"]:
    return "unreadable" if _STARTS_A_VALUE.match(text) else "word"


def _is_word(text: str, names: Collection[str]) -> bool:
    """Plain text, such as a unit's faction."""
    if re.search(r"[\d(\[<>=*]|^['#]|\bd%", text, re.IGNORECASE) or text.casefold() in (*_TRUTHS, "true", "false"):
        return False
    return not any(plain_name(part) in names for part in (text, *re.split(r"[-+/]", text)))


def _is_prose(text: str) -> bool:
    """A description, which is slow to try as a formula."""
    is_long = len(text) > 40 and text[0].isalpha() and not re.search(r"[=<>]|if\(", text, re.IGNORECASE)
    return is_long and bool(re.search(r"[:;?]|[^\W\d]{4}(?: [0-9]|\. )|\A[^(\[]*,", text))


def as_word(text: str) -> str:
    return f"'{unquoted(text)[:200]}'"


def _remarked(text: str, names: Collection[str]) -> Reading | None:
    """A number or dice with a measure, a footnote's mark or some words after it, none of which could change it."""
    found = _REMARKED.fullmatch(text)
    if not found or _AMOUNT.fullmatch(text) or not _REMARK.fullmatch(remark := found["remark"].strip()):
        return None
    value = found["dice"] or found["roll"] or found["number"] + (found["mark"] or "")
    words = re.findall(r"\w+", remark.casefold())
    is_aside = remark.lstrip("* ").startswith(("(", "[", ",", ";"))
    has_dice = any(re.fullmatch(r"[0-9]*[dw][0-9]+.*|x[0-9]+", word) for word in words)
    if value == text or (not is_aside and (has_dice or _ARITHMETIC & {*words[:1], *(set(words) & {"plus", "per"})})):
        return None
    if not is_aside and found["roll"] and words[:1] and words[0] in names and remark.isupper():  # "d6 STR" adds it
        return None
    if found["mean"] and abs(max(1, float(plain_mean(parse(_in_d(value)).tree) or 0)) - int(found["mean"])) >= 1:
        return None
    doubt = None
    if re.search(r"\d", remark):
        fix = "Give each value its own column, or the one that you want under [units] in the game file."
        doubt = InputError(f'"{text[:100]}" has several numbers, and is read as {value}', fix)
    measure = next((it for it in ("inches", "cm", "mm", "feet", "metres") if found[it]), "")
    return Reading("value", _value(value), None, doubt, measure, remark)


def _in_d(text: str) -> str:
    """So that a German W6 can be stepped up and down like any die."""
    is_german = re.match(r"[0-9]+w|w(?:[3468]|10|12|20|100)\b", text, re.IGNORECASE)
    return re.sub("[wW]", "d", text) if is_german and re.fullmatch(_ROLL, text, re.IGNORECASE) else text


def _value(text: str) -> Value:
    text = re.sub(r"\s", "", amount[1]) if (amount := _AMOUNT.fullmatch(text)) else text
    _refuse_what_may_be_misread(text)
    if re.fullmatch(r"[-+]?[0-9]*,[0-9]+ ?%?", text):
        text = text.replace(",", ".")
    if re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?[eE][-+]?0{0,2}[0-9]", text):
        text = f"{float(text):.9f}"
    value = check_value(_TRUTHS.get(text.casefold(), read_value(_in_d(text) if text[0].isdigit() else text)))
    if isinstance(value, str):
        try:
            parse(value)
        except InputError as error:
            if re.search(r"[(\[]", text) or "meaning" in error.cause:  # probably meant as a formula
                raise
            raise InputError(f'"{text[:100]}" is not a number or dice', "Write it like 3, 4+ or 2d6 + 1.") from None
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _refuse_what_may_be_misread(text: str) -> None:
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        fix = f"Write {re.sub('[.,]', '', text)} for the whole number, or {text.replace(',', '.')}0 for the fraction."
        raise InputError(f'"{text}" could be a fraction, or a number in the thousands', fix)
    if re.fullmatch(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}([ T].*)?|[0-9]{1,2}[- ][A-Za-z]{3}", text):
        raise InputError(f'"{text}" is a date', "The spreadsheet changed it: make the cell text, and type it again.")
    if span := re.fullmatch(r"""([0-9]{1,9}) ?- ?([0-9]{1,9}) ?(["\u201d\u2033]|in|cm)?""", text):
        low, high = int(span[1]), int(span[2])
        dice = f"dice such as {spanning(low, high) if low < high else 'd3'}"
        fix = f"Give one number, or {dice}, or a column for each end. To subtract, write it like (6 - 1)."
        raise InputError(f'"{text}" is a span of numbers', fix)
    if negative := re.fullmatch(r"\(([0-9.,]+)\)", text):
        raise InputError(f'"{text}" may be below 0, as accounts write it', f"Write {negative[1]} or -{negative[1]}.")
    if text.startswith("="):
        raise not_worked_out(text)
    if text.startswith("#"):
        raise InputError(
            f'"{text[:100]}" is a spreadsheet formula or error, not a value', "Mend it, or type the value."
        )


def not_worked_out(text: str) -> InputError:
    fix = "Open the sheet in a spreadsheet program, have it calculate everything again, and save it; or type the value."
    return InputError(f'"{text[:100]}" is a spreadsheet formula that was never worked out', fix)


def at_cell(error: InputError, cell: Cell) -> InputError:
    """With the formula that it marks, if any."""
    return InputError(
        error.cause, error.fix, cell.place._replace(formula=error.place.formula, column=error.place.column)
    )


def _as_sum(text: str) -> InputError | None:
    """A warning if several values may share the cell, as a walk and a run do in "6/12", and are read as arithmetic."""
    if re.fullmatch(rf"({_NUMBER}|{_DICE}) (or|and) ({_NUMBER}|{_DICE})", text[:100], re.IGNORECASE):
        return InputError(f'"{text}" is read as a test, which gives 1 or 0', "Give one number, or dice.")
    if len(text) > 100 or not _SEVERAL.fullmatch(text.replace(" ", "")):
        return None
    fix = "Give each value its own column. If you do mean the arithmetic, put it in brackets, like (1/2)."
    reading = "a division" if "/" in text else "a subtraction"
    return InputError(f'"{text}" is read as {reading}, and not as several values', fix)
