"""A sheet as part of a game: its units and weapons, and an account of how it was read."""

import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import like_dice, parse, plain_name
from fairfight.sim.gamefile.document import Document, Key, Origin
from fairfight.sim.gamefile.sheets.abilities import AbilityColumn
from fairfight.sim.gamefile.sheets.account import Account, quoted, some
from fairfight.sim.gamefile.sheets.arming import Arming, weapons_of
from fairfight.sim.gamefile.sheets.cells import Cell, at_cell, not_worked_out
from fairfight.sim.gamefile.sheets.columns import LIST_COLUMNS, naming
from fairfight.sim.gamefile.sheets.entries import Entry
from fairfight.sim.gamefile.sheets.gathering import Gathering
from fairfight.sim.gamefile.sheets.layout import Layout, Shelf
from fairfight.sim.gamefile.sheets.rules import Rules
from fairfight.sim.gamefile.sheets.settings import read_settings
from fairfight.sim.gamefile.sheets.tables import Table, second_card
from fairfight.sim.gamefile.sheets.values import Column, Reader

_KEYS_OF_UPGRADES = {
    **dict.fromkeys(("units", "unit", "for"), "units"),
    **dict.fromkeys(("weapons", "weapon"), "weapons"),
    **{key: key for key in ("slot", "replaces")},
}
"""By the columns that hold them."""


def read_sheet(game_file: Document, folder: Path, rules: Mapping[str, Any], weapons: Collection[str]) -> Document:
    """The one that `game_file` names. `rules` are the whole game's tables, and `weapons` those that it has so far."""
    return Roster(game_file, folder, rules, weapons, {}).document()


class Roster:
    def __init__(
        self, game_file: Document, folder: Path, rules: Mapping[str, Any], weapons: Collection[str], shelf: Shelf
    ) -> None:
        self.rules, self.account = Rules(rules), Account()
        self.layout = Layout(read_settings(game_file), game_file, folder, self.rules, shelf)
        self.sheet = sheet = Gathering(self.layout, self.rules, self.account)
        self.entries = {"units": sheet.units, "weapons": weapons_of(sheet, weapons)}
        self.entries["upgrades"] = sheet.upgrades(part) if (part := self.layout.settings.upgrades) else {}
        self.tables: dict[str, dict[str, dict[str, Any]]] = {}
        self.origins: dict[Key, Origin] = {}
        for section, entries in self.entries.items():
            self.tables[section] = {name: {} for name in entries}
            for name, entry in entries.items():
                self.origins[section, name] = Origin(entry.place.file, entry.place.line, entry.label, entry.place.cell)
        for unit, (names, cell) in Arming(sheet, self.entries["weapons"]).lists.items():
            self._give("units", unit, "weapons", names, cell)
        self.labels = set(sheet.units)
        """The names of its units and their tags."""
        self._read_columns()
        self._tell_of_rows()
        self._tell_of_tables()

    def document(self) -> Document:
        account, first = self.account, self.layout.units[0]
        account.raise_mistakes()
        if not self.sheet.units:
            raise InputError("there are no units under the header", "Give each unit a row.", first.place)
        tables = {section: rows for section, rows in self.tables.items() if rows}
        paths = tuple(dict.fromkeys(path.resolve() for path, _ in self.layout.shelf))
        columns = tuple(dict.fromkeys(it for stat, names in self.sheet.stats.items() for it in (stat, *sorted(names))))
        return Document(
            tables, self.layout.book.file, self.origins, paths, account.doubts, columns, (account.in_a_line(),)
        )

    def _give(self, section: str, name: str, stat: str, value: Any, cell: Cell) -> None:
        self.tables[section][name][stat] = value
        self.origins[section, name, stat] = Origin(cell.place.file, cell.place.line, stat, cell.place.cell)

    def _read_columns(self) -> None:
        """Lists come first, since a formula may name a tag, and an ability may read a stat."""
        rules, plain = self.rules, dict[tuple[str, str], dict[str, Cell]]()
        abilities = AbilityColumn(rules, {*rules.declared, *self.sheet.stats})
        for section, entries in self.entries.items():
            for stat, cells in by_stat(entries, self.sheet.stats).items():
                has_letters = all(re.search(r"[^\W\d]", cell.text) for cell in cells.values())
                if rules.ability_columns & {stat, *self.sheet.stats[stat]}:
                    self._add_abilities(section, self._worked_out(section, "abilities", cells), abilities)
                elif stat == "tags" or (stat in LIST_COLUMNS and has_letters):
                    for name, cell in self._worked_out(section, "tags", cells).items():
                        self._add_tags(section, name, re.split("[,;]", cell.text), cell)
                elif section == "upgrades" and stat in _KEYS_OF_UPGRADES:
                    for name, cell in cells.items():
                        self._give(section, name, _KEYS_OF_UPGRADES[stat], cell.text, cell)
                elif stat == "about" or (section == "weapons" and _are_choices(stat, cells, rules)):
                    for name, cell in cells.items():
                        self._give(section, name, stat, cell.text if stat == "about" else plain_name(cell.text), cell)
                elif self._may_be_a_stat(section, stat, cells):
                    plain[section, stat] = cells
        for doubt in abilities.doubts():
            self.account.doubt(doubt)
        reader = Reader(rules, {stat for _, stat in plain}, self.labels)
        self._add_stats([Column(section, stat, cells, reader) for (section, stat), cells in plain.items()])

    def _may_be_a_stat(self, section: str, stat: str, cells: Mapping[str, Cell]) -> bool:
        """One whose name is taken is passed over, unless a rule seems to read it."""
        clash = self.rules.clash(stat) or "a key of weapons" * (section == "weapons" and stat in ("uses", "aims_at"))
        if not clash:
            return True
        place = next(iter(cells.values())).place
        fix = f'To read the column, give it another name under [sheet], as in columns.{stat}_stat = "{place.key}".'
        if stat in self.rules.steps and (stat in self.rules.steps[stat] or stat in self.rules.of_targets):
            self.account.mistake(InputError(f"this column has the name of {clash}", fix, place))
        else:
            self.account.doubt(InputError(f'"{stat}" is already {clash}, so this column is passed over', fix, place))
        return False

    def _worked_out(self, section: str, stat: str, cells: Mapping[str, Cell]) -> dict[str, Cell]:
        for name, cell in cells.items():
            if cell.text.startswith("="):
                self.account.mistake(at_cell(not_worked_out(cell.text), cell), (section, name, stat))
        return {name: cell for name, cell in cells.items() if not cell.text.startswith("=")}

    def _add_tags(self, section: str, name: str, tags: list[str], cell: Cell) -> None:
        kept = []
        for tag in dict.fromkeys(filter(None, map(str.strip, tags))):
            if self.rules.clash(plain_name(tag)):
                self.account.passed_over("tags with the name of a step, a ruling or a die", quoted(tag))
            else:
                kept.append(tag)
                self.labels.add(plain_name(tag))
        if kept:
            self._give(
                section, name, "tags", ", ".join(filter(None, (self.tables[section][name].get("tags"), *kept))), cell
            )

    def _add_abilities(self, section: str, cells: Mapping[str, Cell], reader: AbilityColumn) -> None:
        """What is no ability is a tag, as it would be in any other list."""
        for name, cell in cells.items():
            abilities, tags = reader.read(cell)
            self._add_tags(section, name, tags, cell)
            if abilities:
                self._give(
                    section, name, "abilities", self.tables[section][name].get("abilities", {}) | abilities, cell
                )
                self.rules.take_abilities(abilities)
                for number in (it for it in abilities.values() if isinstance(it, str)):
                    self.rules.take_number(number)

    def _add_stats(self, columns: list[Column]) -> None:
        waiting = list(columns)
        while read := [it for it in waiting if self.rules.reads(it.stat)]:
            waiting = [it for it in waiting if it not in read]
            for formula in (formula for column in read for formula in column.formulas()):
                self.rules.take_formula(formula)
        carried = {it for unit in self.tables["units"].values() for it in unit.get("weapons", ())}
        unused = self.entries["weapons"].keys() - carried - self.rules.weapons_named
        if unused and not carried and not self.rules.weapons_named:
            fix = 'Say under [sheet] which column lists them, as in columns.weapons = "Gear"; or say weapons = false.'
            self.account.doubt(
                InputError("no unit has any of these weapons", fix, self.entries["weapons"][min(unused)].table.place)
            )
        for column in columns:
            for name, value in column.values(self.account, unused if column.section == "weapons" else ()).items():
                if column.stat == "abilities" and "abilities" in self.tables[column.section][name]:
                    fix = "Name it in abilities_from too, or give it another name under [sheet], with columns."
                    raise InputError(
                        "a stat has the name abilities, so there is no room for them", fix, column.cells[name].place
                    )
                self._give(column.section, name, column.stat, value, column.cells[name])
        self._drop_loose_ends(waiting, {it.stat for it in columns})

    def _drop_loose_ends(self, unread: list[Column], stats: set[str]) -> None:
        """A formula that no rule reads may name a column of which nothing is left."""
        rows = [row for section in self.tables.values() for row in section.values()]
        while gone := stats - {stat for row in rows for stat in row} - self.rules.names - like_dice(stats):
            stats -= gone
            for column in unread:
                for row in map(self.tables[column.section].__getitem__, column.cells):
                    if (
                        isinstance(value := row.get(column.stat), str)
                        and value[0] != "'"
                        and parse(value).mentions & gone
                    ):
                        del row[column.stat]

    def _tell_of_rows(self) -> None:
        for label, place in self.account.statless:
            if plain_name(label) not in self.rules.table("units"):
                fix = "If it is one, add it under [units]. If not, list it in leave_out under [sheet]."
                self.account.doubt(InputError(f"{quoted(label)} has no stats, so it is not read as a unit", fix, place))
        for tab in dict.fromkeys(table.tab for table in self.layout.units):
            if not self.layout.settings.range and (card := second_card(self.layout.book.grid(tab))):
                cause = "this tab seems to have a card for each unit, but only tables are read"
                fix = "Give each unit a row, under one row of headings. If it has that, give its range under [sheet]."
                self.account.doubt(InputError(cause, fix, card.place(self.layout.book.called(tab), card.filled[0])))
        for book in self.layout.shelf.values():
            if book.doubt:
                self.account.doubt(book.doubt)

    def _tell_of_tables(self) -> None:
        """A warning for each that may have been meant to be read, and a word on the rest."""
        layout, account = self.layout, self.account
        corners, files = {it.corner for it in self.sheet.tables}, {it.file for it in self.sheet.tables}
        in_steps = {name for names in self.rules.steps.values() for name in names}
        wanted = in_steps - self.rules.names - self.sheet.stats.keys() - self.rules.steps.keys() - self.labels
        wanted |= self.rules.ability_columns - {it for stat, names in self.sheet.stats.items() for it in (stat, *names)}
        rivals = [it for it in layout.rivals() if it.corner not in corners]
        if tabs := list(dict.fromkeys(it.tab for it in rivals)):
            first = layout.units[0].tab
            cause = f"units are read from the tab {quoted(first)}, and not from {some(map(quoted, tabs))}"
            fix = f"Under [sheet], say tab = {_toml(first)} for one, or tab = {_toml([first, *tabs])} for all."
            account.doubt(InputError(cause, fix, layout.place("sheet")))
        spare = [it for it in layout.others(on_every_tab=bool(wanted)) if it.corner not in corners]
        weapons = set(layout.spare_weapons(on_every_tab=False))
        for table in (it for it in spare if it not in rivals):
            self._tell_of(table, table in weapons, wanted)
        for table in (it for it in spare if it.file in files):
            account.passed_over("other tables", table.area)
        for title, is_shown in layout.book.tabs.items():
            if layout.book.called(title) not in files:
                why = ", which is hidden" * (not is_shown) + ", which cannot be read" * (title in layout.unreadable)
                account.passed_over("other tabs", quoted(title) + why)

    def _tell_of(self, table: Table, has_weapons: bool, wanted: set[str]) -> None:
        """`wanted` are the names that the rules read, and nothing gives."""
        settings, is_beside = self.layout.settings, table.tab == self.layout.units[0].tab
        where = f'{{ range = "{table.area}" }}' if is_beside else f"{{ tab = {_toml(table.tab)} }}"
        if has_weapons:
            cause, fix = (
                "this table of weapons is not read",
                f"Say weapons = {where} under [sheet], or weapons = false.",
            )
            is_meant = "weapons" not in settings.model_fields_set and not self.rules.table("weapons")
        elif naming(table, self.sheet.all_names) is not None:
            cause, fix = "this table is not read", f"To give the units its columns, say more = [{where}] under [sheet]."
            is_meant = not self.layout.titles and any(map(self.rules.reads, table.stats - self.sheet.stats.keys()))
        else:
            cause, fix = (
                "this table is not read",
                f'Say range = "{table.area}" under [sheet] for it, or a range without it.',
            )
            is_meant = is_beside and table.has_numbers and table.kind == "units"
            wanted = set()
        if lacking := sorted(wanted & {*table.stats, *map(plain_name, table.headings.labels.values())}):
            raise InputError(f'the rules read "{lacking[0]}", but {cause}', fix, table.place)
        if is_meant:
            self.account.doubt(InputError(cause, fix, table.place))


def by_stat(entries: Mapping[str, Entry], stats: Collection[str]) -> dict[str, dict[str, Cell]]:
    """In the order of `stats`."""
    columns: dict[str, dict[str, Cell]] = {stat: {} for stat in stats}
    for name, entry in entries.items():
        for stat, cell in entry.cells.items():
            columns[stat][name] = cell
    return {stat: cells for stat, cells in columns.items() if cells}


def _are_choices(stat: str, cells: Mapping[str, Cell], rules: Rules) -> bool:
    """Whether the column is one of a weapon's own keys."""
    choices = {"uses": rules.table("attacks"), "aims_at": ("enemies", "friends")}.get(stat, ())
    return all(plain_name(cell.text) in choices for cell in cells.values())


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
