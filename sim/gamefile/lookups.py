"""A game file's look-up tables."""

from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.binder import Band, Lookup
from fairfight.sim.formula.syntax import Formula, plain_name
from fairfight.sim.gamefile.bands import read_band
from fairfight.sim.gamefile.checking import check_value
from fairfight.sim.gamefile.game import Game


def read_lookup(game: Game, name: str) -> Lookup:
    table = game.file.tables[name]
    columns: Any = next((value for key, value in table.items() if key.casefold() == "columns"), [])
    rows = {key: cells for key, cells in table.items() if key.casefold() != "columns"}
    place = game.document.place("tables", name)
    if not isinstance(columns, list):
        raise InputError("columns must be a list", 'Write it like columns = [1, 2, "3+"].', place)
    if not 1 <= len(rows) * max(1, len(columns)) <= limits.LOOKUP_CELLS:
        raise InputError(f"a table must have from 1 to {limits.LOOKUP_CELLS:,} cells", "Change it to fit.", place)

    def cell(written: Any, *key: str | int) -> Formula:
        try:
            return game.formula(check_value(written), "tables", name, *key)
        except InputError as error:
            raise error.placed(game.document.place("tables", name, *key)) from None

    def row(key: str) -> tuple[Formula, ...]:
        if not columns:
            return (cell(rows[key], key),)
        if not isinstance(rows[key], list) or len(rows[key]) != len(columns):
            fix = f"Write a list of {len(columns)}, in [brackets]."
            raise InputError("this row needs a value for each column", fix, game.document.place("tables", name, key))
        return tuple(cell(written, key, column) for column, written in enumerate(rows[key]))

    keys = sorted(rows, key=lambda key: key.casefold() == "else")
    return Lookup(
        tuple(_band(key, game.document.place("tables", name, key)) for key in keys),
        tuple(_band(str(column), place) for column in columns),
        tuple(map(row, keys)),
    )


def _band(key: str, place: Place) -> Band:
    if key.casefold() == "else":
        return None, None
    if band := read_band(key):
        return band
    if not any(letter.isalpha() for letter in key):
        raise InputError(f'"{key}" is not a band of numbers', 'Write it like "3", "2..4", "5+" or "..1".', place)
    return plain_name(key), plain_name(key)
