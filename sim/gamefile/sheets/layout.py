"""Which tables of a sheet are read: for units, for their weapons, and for more of their columns."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.document import Document
from fairfight.sim.gamefile.finding import find_sheet
from fairfight.sim.gamefile.game import ENGINE_STATS
from fairfight.sim.gamefile.sheets.columns import naming, unit_names, upgrade_names
from fairfight.sim.gamefile.sheets.grid import Book, split_tab
from fairfight.sim.gamefile.sheets.headings import UPGRADE_WORDS, USUAL_STATS, WEAPON_WORDS, stat_of
from fairfight.sim.gamefile.sheets.rules import Rules
from fairfight.sim.gamefile.sheets.settings import Part, SheetSection
from fairfight.sim.gamefile.sheets.tables import Table, tables_on
from fairfight.sim.gamefile.warnings import USUAL_NAMES

Shelf = dict[tuple[Path, str], Book]
"""The files that are open, by path and encoding."""
_PLAIN = Part()


class NoHeadingsError(InputError):
    pass


class Layout:
    def __init__(self, settings: SheetSection, document: Document, folder: Path, rules: Rules, shelf: Shelf) -> None:
        """`document` is the game file."""
        self.settings, self._document, self._folder, self._rules, self.shelf = settings, document, folder, rules, shelf
        self.book, named = self._open(settings, "sheet")
        self.titles = named or [title for title in self.book.tabs if plain_name(title) == "units"][:1]
        """The tabs that were asked for, if any."""
        self._found: dict[str, list[Table]] = {}
        """Each tab's tables, once it has been looked at."""
        self.unreadable: list[str] = []
        if self.titles:
            self._found = {title: self._tables(self.book, title, settings) for title in self.titles}
            self.units = [it for title in self.titles for it in self._of_units(self._found[title], title)]
        else:
            self.units = self._of_units(list(self._everywhere(settings)), "")
        self.upgrades: list[Table] = []
        self.upgrades += [self._of_upgrades(settings.upgrades)] if settings.upgrades else []

    def place(self, *key: str | int) -> Place:
        return self._document.place(*key)

    def _open(self, part: Part, *key: str | int) -> tuple[Book, list[str]]:
        name, tab = split_tab(part.file) if part.file else (split_tab(self.settings.file)[0], "")
        path, encoding = find_sheet(name, self._folder, self.place(*key)), part.encoding or self.settings.encoding
        if (path, encoding) not in self.shelf:
            self.shelf[path, encoding] = Book(path, encoding)
        book = self.shelf[path, encoding]
        if part.encoding and not book.is_text:
            raise InputError("only a CSV file has an encoding to give", "Take it out.", self.place(*key, "encoding"))
        if tab and part.tab:
            raise InputError("the file's name gives a tab too", "Take one of them out.", self.place(*key, "tab"))
        asked = [tab] if tab else part.tab
        return book, list(dict.fromkeys(book.titled(it, self.place(*key, *["tab"] * (not tab))) for it in asked))

    def _tables(self, book: Book, title: str, part: Part) -> list[Table]:
        return tables_on(book.grid(title), book.called(title), title, part, self._rules.mentioned)

    def _everywhere(self, part: Part) -> Iterator[Table]:
        """A tab that cannot be read stops the game only if no table comes before it."""
        for title in (title for title, is_shown in self.book.tabs.items() if is_shown):
            if title not in self._found:
                try:
                    self._found[title] = self._tables(self.book, title, part)
                except InputError:
                    if not any(self._found.values()):
                        raise
                    self._found[title] = []
                    self.unreadable.append(title)
            yield from self._found[title]

    def _of_units(self, tables: Sequence[Table], title: str) -> list[Table]:
        """The likeliest, and those on its tab that go on from it."""
        filled = [it for it in tables if any(len(row.filled) > 1 for row in it.rows)] or tables
        if not filled:
            fix = "Start with one, such as: unit, health, damage. Or say under [sheet] where they are, with a range"
            fix += ", or that there are none, with heading_rows = 0."
            raise NoHeadingsError(
                "no row of column names was found", fix, Place(self.book.called(title) if title else self.book.file)
            )
        likely = [it for it in filled if it.kind == "units"] or [it for it in filled if it.kind == "weapons"] or filled
        wanted, most = {*self._rules.mentioned, *ENGINE_STATS}, max(len(it.stats & USUAL_STATS) for it in likely)
        first = next(
            it
            for ranked in (
                [it for it in likely if it.stats & wanted],
                [it for it in likely if 2 * len(it.stats & USUAL_STATS) >= most > 0],
                [it for it in likely if it.has_numbers],
                likely,
            )
            for it in ranked
        )
        names = names_in([first])
        if self.settings.upgrades and not _has_upgrades(first):  # theirs may have a column of units too
            tables = [it for it in tables if not _has_upgrades(it)]
        return [it for it in tables if it.tab == first.tab and (it is first or _goes_on(it, first, names))]

    def others(self, *, on_every_tab: bool) -> list[Table]:
        """The tables that are not of units or upgrades. Otherwise only on the tabs that have been looked at."""
        tables = self._everywhere(_PLAIN) if on_every_tab else (it for found in self._found.values() for it in found)
        taken = {it.corner for it in (*self.units, *self.upgrades)}
        return [table for table in tables if table.corner not in taken and table.rows]

    def rivals(self) -> list[Table]:
        """Those on other tabs that could as well be the units."""
        first = self.units[0]
        alike = (it for it in self.others(on_every_tab=False) if it.kind == first.kind and not _has_weapons(it, first))
        tables = [it for it in alike if it.tab != first.tab and 2 * len(it.stats & first.stats) > len(first.stats)]
        return [] if self.titles else tables

    def spare_weapons(self, *, on_every_tab: bool) -> list[Table]:
        return [it for it in self.others(on_every_tab=on_every_tab) if _has_weapons(it, self.units[0])]

    def weapons(self, part: Part) -> list[Table]:
        """Those that `sheet.weapons` asks for."""
        tables, is_named = self._asked(part, "sheet", "weapons")
        found = [it for it in tables if _has_weapons(it, self.units[0])] or (tables[:1] if is_named else [])
        if not found:
            fix = 'Say where it is, as in weapons = { tab = "Weapons", range = "A1:F20" }.'
            raise InputError("no table of weapons was found", fix, self.place("sheet", "weapons"))
        return found

    def _of_upgrades(self, part: Part) -> Table:
        """The one that `sheet.upgrades` asks for."""
        tables, is_named = self._asked(part, "sheet", "upgrades")
        headed = list(filter(_has_upgrades, tables))
        if not (headed or (is_named and tables)):
            fix = 'Head its first column "Upgrade", or say where it is, as in upgrades = { range = "A20:F30" }.'
            raise InputError("no table of upgrades was found", fix, self.place("sheet", "upgrades"))
        return [*headed, *tables][0]

    def more(self, number: int, names: Collection[str]) -> list[Table]:
        """Those that one of `sheet.more` asks for. `names` are the units'."""
        part = self.settings.more[number]
        tables, _ = self._asked(part, "sheet", "more", number)
        found = tables[:1] if part.name else [it for it in tables if naming(it, names) is not None]
        if not found:
            fix = "Give its tab or range, and its column of units as name."
            raise InputError("no table was found that lists the units", fix, self.place("sheet", "more", number))
        return found

    def _asked(self, part: Part, *key: str | int) -> tuple[list[Table], bool]:
        """And whether it was said where they are."""
        book, titles = self._open(part, *key)
        is_named = bool(titles or part.range or book is not self.book)
        if not titles:
            is_beside = part.range and book is self.book
            titles = [self.units[0].tab] if is_beside else [title for title, is_shown in book.tabs.items() if is_shown]
        tables = [it for title in titles for it in self._tables(book, title, part)]
        taken = {it.corner for it in (*self.units, *self.upgrades)}
        return [it for it in tables if it.rows and it.corner not in taken], is_named


def names_in(tables: Sequence[Table]) -> set[str]:
    return {plain_name(row.own(column)) for it in tables for column in unit_names(it)[:1] for row in it.rows} - {""}


def _has_upgrades(table: Table) -> bool:
    return bool(table.headings.labels) and stat_of(table.headings.labels.get(upgrade_names(table), "")) in UPGRADE_WORDS


def _has_weapons(table: Table, units: Table) -> bool:
    """Headed as such, or with a row for each weapon of each unit."""
    if table.kind == "weapons" or units.kind == "weapons":
        return table.kind != units.kind and table.kind == "weapons"
    has_health = any(stat == "health" or USUAL_NAMES.get(stat) == "health" for stat in table.stats - {"wound"})
    return bool(table.stats & {*WEAPON_WORDS} - units.stats) and table.has_numbers and not has_health


def _goes_on(table: Table, first: Table, names: Collection[str]) -> bool:
    """As against one that gives the same units more columns, or is about something else."""
    if set(table.headings.labels.values()) == set(first.headings.labels.values()) and table.kind != "weapons":
        return True
    if table.kind != first.kind or _has_weapons(table, first):
        return False
    shared = table.stats & first.stats
    is_mostly_shared = table.stats == first.stats or 2 * len(shared) > len(table.stats)
    return is_mostly_shared or (bool(shared) and naming(table, names) is None)
