"""Writing new prices to the sheet or the game file that has the old ones, or to a copy of either."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from fairfight.analysis.files import check_writable, write_whole
from fairfight.analysis.questions.tune.writing import copy_of
from fairfight.analysis.wording import counted
from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sheets.cells import NOTHING
from fairfight.sim.gamefile.sheets.grid import Book, column_number, split_tab
from fairfight.sim.gamefile.sheets.writing import with_cells
from fairfight.sim.gamefile.text import read_bytes

SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm")
_AMOUNT = re.compile(r"[0-9]+(?:\s[0-9]{3})*(?:[.,][0-9]+)?")


def _cell_of(game: Game, price: str) -> Place | None:
    """From a path such as "guard.cost". The cost may only name another stat, as `cost = "pts"` does."""
    section, name, _ = game.key_of(price)
    written = game.stats(name).get("cost") if section == "units" else None
    stat = plain_name(written) if isinstance(written, str) and plain_name(written) in game.stat_names else "cost"
    is_typed = (section, name, stat) in game.document.origins and game.document.place(section, name, stat).cell
    return game.document.place(section, name, stat) if is_typed else None


def _is_same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return False


class PriceFile:
    """Where prices will be written. It is refused when it is made, before any search, if they could not be.

    The game's own file or sheet is changed in place. Any other name must be new, and gets a copy.
    """

    def __init__(self, game: Game, path: Path, prices: Sequence[str]) -> None:
        """`prices` are the paths of all that there are."""
        self.game, self.path, place, ending = game, path, Place(str(path)), path.suffix.casefold()
        if ending not in (".toml", *SHEETS):
            raise InputError("prices are written to a game file or a sheet", "End it in .toml, .csv or .xlsx.", place)
        check_writable(path)
        cells = {price: cell for price in prices if ending != ".toml" and (cell := _cell_of(game, price))}
        sheets = [Path(split_tab(cell.file)[0]) for cell in cells.values()]
        own = game.document.paths[-1:] if ending == ".toml" else [it for it in sheets if it.suffix.casefold() == ending]
        if ending != ".toml" and not own:
            fix = f"End its name in {sheets[0].suffix}." if sheets else "Write them to a game file, ending in .toml."
            raise InputError(f"no price of this game comes from a {ending} sheet", fix, place)
        self._source = next((it for it in own if _is_same(it, path)), own[0] if own else path)
        self._is_in_place = _is_same(self._source, path)
        if path.exists() and not self._is_in_place:
            raise InputError("this file already exists", f"Choose a new name, or {self._source} to change that.", place)
        self._cells = {
            price: it for (price, it), sheet in zip(cells.items(), sheets, strict=True) if sheet == self._source
        }
        self.elsewhere = [price for price in prices if ending != ".toml" and price not in self._cells]
        """The prices that are not in this sheet, and so must stay as they are."""
        self._before = read_bytes(self._source, limits.SHEET_BYTES) if own else b""
        self._with(dict.fromkeys(self._cells, 1))

    def write(self, prices: Mapping[str, float]) -> str:
        """Gives a note on what was done."""
        if self._before and read_bytes(self._source, limits.SHEET_BYTES) != self._before:
            raise InputError("this file has changed since it was read", "Ask again.", Place(str(self._source)))
        write_whole(self.path, self._with(prices), overwrite=self._is_in_place)
        said = f"Wrote {counted(len(prices), 'price')} to {self.path}."
        if self._cells:
            said += " Point the game file's sheet at it to use them." * (not self._is_in_place)
            return said + " The other changes that were asked for are not in it." * bool(self.game.changes)
        sheets = {cell.file for price in prices if (cell := _cell_of(self.game, price))}
        return said + "".join(f" It overrides {sheet}, which still has the old ones." for sheet in sorted(sheets))

    def _with(self, prices: Mapping[str, float]) -> bytes:
        if not self._cells:
            game = self.game
            for price, value in prices.items():
                game = game.changed(price, value)
            text = copy_of(game, self.path.parent)
            return (text.replace("\n", "\r\n") if b"\r\n" in self._before else text).encode()
        book, cells = Book(self._source), {}
        for price, value in prices.items():
            tab, address = split_tab(self._cells[price].file)[1] or next(iter(book.tabs)), self._cells[price].cell
            letters, line = address.rstrip("0123456789"), int(address.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
            typed = next(row.own(column_number(letters)) for row in book.grid(tab) if row.line == line)
            if typed.casefold() in NOTHING or (tab, address) in cells:
                fix = "Give each unit a cell of its own, or write to the game file."
                raise InputError("several units share this price's cell", fix, self._cells[price])
            is_labelled = len(_AMOUNT.findall(typed)) == 1 and not re.search(r"[-+*/]", typed)
            cells[tab, address] = _AMOUNT.sub(f"{value:g}", typed) if is_labelled else f"{value:g}"
        return with_cells(self._before, cells, str(self._source))
