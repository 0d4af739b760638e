"""No message about a bad game file shows a validator's or a library's own words, and each says where and what to do.

The words to look for are asked of the libraries themselves.
"""

import copy
import random
import re
import tomllib
import warnings
from pathlib import Path

import pytest
import quick_toml
import tomlkit
from pydantic_core._pydantic_core import list_all_errors
from random_games import random_game
from random_skirmishes import FEATURES, random_skirmish

import fairfight as ff

EVERY_KEY = (Path(__file__).parents[1] / "sim" / "ignored" / "every_key.toml").read_text(encoding="utf-8")
PYDANTICS = {
    phrase.casefold()
    for error in list_all_errors()
    for phrase in map(str.strip, re.split(r"\{.*?\}", error["message_template_python"]))
    if " " in phrase and len(phrase) > 12
}
PYTHONS = re.compile(
    r"\w+Error\b|NoneType|\bNone\b|<class|object (?:has|is|at)|\b(?:tuple|dict|str|int|float|bool)\b|\[key\]"
    r"|\{'\w|\['|\(['\d]+,\)|pydantic|tomli|icepool|numpy|numba"
)
VALUES = [
    *(0, -1, 7, 1001, 10**12, 0.5, -0.5, float("inf"), float("nan"), True, False),
    *("", " ", "d6", "d0", "x", "1/0", "'a'", "d6 >=", "target.x", "2 ant", "a, b, c, d, e, f, g"),
    *([], [[]], [1], [1, 2, 3], ["a", "b"], [[1, 1]], [{}], [0] * 50, {}, {"a": 1}, {"": {}}),
    *({f"n{number}": {} for number in range(count)} for count in (13, 501)),
    *tomllib.loads("all = [2024-03-14, 07:30:00]")["all"],
]
SLIPS = [
    *"[]{}\"'=,.#:;\n\t\\\x01é",
    "",
    "[[",
    "]]",
    '"""',
    "'''",
    "\\u12",
    "\\uD800",
    "2024-13-45",
    "0x",
    " x ",
    "= =",
]


def good_file(seed):
    if seed % 3 == 0:
        return EVERY_KEY
    if seed % 3 == 1:
        return random_game(seed).text
    return tomlkit.dumps({"format": 1} | random_skirmish(seed, 2, list(FEATURES)[seed % len(FEATURES)]))


def is_nested(value):
    return isinstance(value, dict | list)


def places(table):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield table, key
        if is_nested(value):
            yield from places(value)


def with_a_wrong_value(text, rng):
    tables = tomllib.loads(text)
    table, key = rng.choice(list(places(tables)))
    table[key] = copy.deepcopy(rng.choice(VALUES))
    return quick_toml.dumps(tables)


def with_a_wrong_key(text, rng):
    tables = tomllib.loads(text)
    table, key = rng.choice([place for place in places(tables) if isinstance(place[0], dict)])
    value = table.pop(key)
    if (new := rng.choice([None, None, f"{key}s", key[1:], "", "2", "a b", "d6"])) is not None:
        table[new] = value
    return quick_toml.dumps(tables)


def with_too_few_or_many(text, rng):
    tables = tomllib.loads(text)
    table, key = rng.choice([(table, key) for table, key in places(tables) if table[key] and is_nested(table[key])])
    count, old = rng.choice([0, 1, 13, 60]), table[key]
    if isinstance(old, list):
        table[key] = old[:1] * count
    else:
        table[key] = {f"n{number}": next(iter(old.values())) for number in range(count)}
    return quick_toml.dumps(tables)


def with_a_slip(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(SLIPS) + text[at + rng.randrange(3) :]


def toml_complaint(text):
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        return {str(error).rpartition(" (at ")[0].casefold()}
    return set()


def messages(text):
    """Its warnings, and its error if it has one."""
    Path("game.toml").write_text(text, encoding="utf-8")
    with warnings.catch_warnings(record=True, action="always") as told:
        try:
            ff.load("game.toml").validate()
        except ff.InputError as error:
            return [str(it.message) for it in told], str(error)
    return [str(it.message) for it in told], None


def foreign_words(message, text):
    own = "\n".join(line for line in message.splitlines() if not line.startswith("    "))  # less the lines it quotes
    return [it for it in PYDANTICS | toml_complaint(text) if it in own.casefold()] + PYTHONS.findall(own)


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("spoil", [with_a_wrong_value, with_a_wrong_key, with_too_few_or_many, with_a_slip])
def test_a_spoilt_file_is_answered_in_a_designers_words(spoil, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    good, rng, refused = good_file(seed), random.Random(seed), 0
    for _ in range(15):
        text = spoil(good, rng)
        warned, error = messages(text)
        for message in filter(None, [*warned, error]):
            assert not foreign_words(message, text), message
        if error:
            refused += 1
            assert error.startswith("game.toml") and "\n" in error, error
    assert refused
