"""The units and weapons of a sheet, with their cells still as text."""

import re
from collections.abc import Callable, Collection, Sequence

from fairfight.sim import limits
from fairfight.sim.errors import InputError, did_you_mean, nearest, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.schema import LIST_SECTIONS
from fairfight.sim.gamefile.sheets import columns as in_tables
from fairfight.sim.gamefile.sheets.account import Account, quoted, some
from fairfight.sim.gamefile.sheets.cells import Cell
from fairfight.sim.gamefile.sheets.columns import LIST_COLUMNS, TEXT_COLUMNS, called, find, items_of, naming
from fairfight.sim.gamefile.sheets.entries import Entry, Rows, told_apart
from fairfight.sim.gamefile.sheets.headings import FACTION_WORDS, NAME_COLUMNS, stat_of
from fairfight.sim.gamefile.sheets.layout import Layout
from fairfight.sim.gamefile.sheets.rules import Rules
from fairfight.sim.gamefile.sheets.settings import Part
from fairfight.sim.gamefile.sheets.tables import Table
from fairfight.sim.gamefile.warnings import USUAL_NAMES

_NUMBERS_OF_ABILITIES = ("x", "value", "rating", "level", "number")


class Gathering:
    def __init__(self, layout: Layout, rules: Rules, account: Account) -> None:
        self.layout, self.rules, self.account = layout, rules, account
        self.tables: list[Table] = []
        """All that have been read."""
        self.stats: dict[str, set[str]] = {}
        """Each stat that a column holds, with the names of those columns."""
        self.all_names: set[str] = set()
        """Of its units as the sheet has them, even those that are not kept."""
        settings = layout.settings
        entries = self._entries(layout.units, settings, ("sheet",), self._unit_names)
        has_lists = any(section in rules.tables for section in LIST_SECTIONS)
        if len({it.tab for it in layout.units}) > 1 or "faction" in (*rules.mentioned, *settings.keep) or has_lists:
            self._add_factions(entries)
        self.all_names = {entry.typed for entry in entries} | {it for it in account.left_out if isinstance(it, str)}
        self.units = told_apart(self._kept(entries, settings, ("sheet",), later=bool(settings.more)), account)
        self.namesakes: dict[str, list[Entry]] = {}
        for entry in self.units.values():
            self.namesakes.setdefault(entry.typed, []).append(entry)
        for number, part in enumerate(settings.more):
            self._join(layout.more(number, self.all_names), part, ("sheet", "more", number))
        beside = [it for it in layout.others(on_every_tab=False) if it.tab == layout.units[0].tab]
        weapons = set(layout.spare_weapons(on_every_tab=False))
        beside = [it for it in beside if it not in weapons and not settings.more]
        self._join([it for it in beside if naming(it, self.all_names) is not None], Part(), ("sheet",))
        if settings.more and settings.keep:
            kept = {id(it) for it in self._kept(list(self.units.values()), settings, ("sheet",), later=False)}
            self.units = {name: entry for name, entry in self.units.items() if id(entry) in kept}
        self._tell("unit", self.units, layout.units, lambda it: self._names(it, settings, self._unit_names), at=0)
        if len(self.units) > limits.UNITS:
            fix = f"The limit is {limits.UNITS:,}. Choose some under [sheet], with keep or a range."
            raise InputError(f"this sheet has {len(self.units):,} units", fix, layout.units[0].place)

    def weapons(self, tables: Sequence[Table], part: Part) -> dict[str, Entry]:
        key = ("sheet", "weapons")
        entries = self._entries(tables, part, key, in_tables.weapon_names, of_weapons=True)
        weapons = told_apart(self._kept(entries, part, key, later=False), self.account)
        self._tell("weapon", weapons, tables, lambda it: self._names(it, part, in_tables.weapon_names), at=1)
        return weapons

    def upgrades(self, part: Part) -> dict[str, Entry]:
        """Those that `sheet.upgrades` asks for. A cell such as "+1" adds to the unit's stat."""
        [table], key = self.layout.upgrades, ("sheet", "upgrades")
        entries = self._entries([table], part, key, in_tables.upgrade_names)
        found = told_apart(self._kept(entries, part, key, later=False), self.account)
        for cells in (entry.cells for entry in found.values()):
            for stat, cell in list(cells.items()):
                if "cost" in (stat, USUAL_NAMES.get(stat)):
                    cells["cost"] = cells.pop(stat)
                    self.stats.setdefault("cost", {stat})
                elif re.fullmatch(r"[+\-\u2212] ?[0-9d.]+", cell.text):
                    cells[stat] = Cell(f"{stat} {cell.text}", cell.place)
        self.account.read.append(f"{len(found):,} upgrade{'s' * (len(found) != 1)} from {table.file}, {table.area}")
        return found

    def units_in(self, cell: Cell, faction: str = "") -> list[Entry]:
        """Those that a cell of another table names."""
        whole = plain_name(cell.text) in self.all_names or plain_name(cell.text) in self.units
        found = []
        for item in [cell.text] if whole else items_of(cell.text):
            name = plain_name(item)
            alike = self.namesakes.get(name) or ([self.units[name]] if name in self.units else [])
            found += [it for it in alike if plain_name(it.faction) == plain_name(faction)] or alike
            if not alike and name not in self.all_names:
                guess = did_you_mean(name, self.all_names, cutoff=0.8) if len(self.account.doubts) < 20 else ""
                cause = f"{quoted(item)} is no unit of the sheet, so this row does nothing for it"
                self.account.doubt(InputError(cause, guess or "Mend the name, or use leave_out.", cell.place))
        return found

    def _unit_names(self, table: Table) -> int:
        column, rival = in_tables.unit_names(table)
        heading = table.headings.labels.get(column, "")
        texts = [row.own(column) for row in table.rows if len(row.filled) > 1]
        if self.layout.settings.name:
            return column
        if rival is not None:
            one, other = called(table, column), called(table, rival)
            cause = f"units are named by {quoted(one)}, but {quoted(other)} could name them too"
            self.account.doubt(InputError(cause, f'Say name = "{one}" or name = "{other}" under [sheet].', table.place))
        elif plain_name(heading) not in NAME_COLUMNS and texts and all(map(str.isdigit, texts)):
            fix = 'Add a column called "unit" for names, or say which it is under [sheet], as in name = "B".'
            self.account.doubt(
                InputError(f'the numbers under "{heading}" are read as names of units', fix, table.place)
            )
        return column

    def _names(self, table: Table, part: Part, usual: Callable[[Table], int]) -> list[int]:
        return [column for it in part.name if (column := find(table, it)) is not None] or [usual(table)]

    def _entries(
        self,
        tables: Sequence[Table],
        part: Part,
        key: tuple[str | int, ...],
        usual: Callable[[Table], int],
        of_weapons: bool = False,
    ) -> list[Entry]:
        account, entries = self.account, list[Entry]()
        for within, wanted in in_tables.unfound(tables, part):
            labels = (label for table in tables for label in table.headings.labels.values())
            raise unknown("column", wanted, labels, self.layout.place(*key, *within))
        for stat, headings in part.columns.items():
            if headings[1:] and stat not in (*TEXT_COLUMNS, *LIST_COLUMNS):
                fix = "Name one. Only tags, weapons, abilities and about can come from several."
                raise InputError("a stat comes from one column", fix, self.layout.place(*key, "columns", stat))
        account.left_out = set()
        for table in tables:
            columns = in_tables.columns_of(table, part, usual(table), self.rules, account, of_weapons)
            for column, stat in columns.stats.items():
                self.stats.setdefault(stat, set()).add(stat_of(table.headings.labels.get(column, stat)))
            entries += Rows(table, columns, part, account).entries()
            self.tables.append(table)
            for row in table.titles:
                account.passed_over("titles", quoted(row.cells[row.filled[0]]))
            if table.doubt:
                account.doubt(table.doubt)
        for asked in part.leave_out:
            if (asked if isinstance(asked, int) else plain_name(asked)) not in account.left_out:
                fix = did_you_mean(str(asked), (it.label for it in entries), cutoff=0.8) or "Take it out of the list."
                account.doubt(InputError(f'the table has no row "{asked}"', fix, self.layout.place(*key, "leave_out")))
        return entries

    def _add_factions(self, entries: Sequence[Entry]) -> None:
        """From tabs, or else from the headings between groups."""
        are_tabs = len({it.table.tab for it in entries}) > 1
        if "faction" in self.stats or self.rules.clash("faction") or (not are_tabs and "faction" in self.rules.names):
            return
        for entry in entries:
            if faction := entry.faction or (entry.table.tab if are_tabs else entry.group):
                entry.add("faction", Cell(faction, entry.place._replace(key="faction")))
                self.stats["faction"] = {"faction"}

    def _kept(self, entries: list[Entry], part: Part, key: tuple[str | int, ...], later: bool) -> list[Entry]:
        """A column that is not there may be left for `later`, when other tables have been joined."""
        for name, wanted in part.keep.items():
            columns = {table: find(table, name) for table in {it.table for it in entries}}
            stat = next((stat for stat, names in self.stats.items() if stat_of(name) in (stat, *names)), "")
            if not stat and all(column is None for column in columns.values()):
                if later:
                    continue
                raise unknown("column", name, self.stats, self.layout.place(*key, "keep", name))
            texts = [
                it.cells[stat].text
                if stat in it.cells
                else ""
                if (at := columns[it.table]) is None
                else it.row.shown(at)
                for it in entries
            ]
            held = [{plain_name(it) for it in (text, *items_of(text))} for text in texts]
            for value in (it for it in wanted if not any(plain_name(it) in each for each in held)):
                choices = nearest(value, dict.fromkeys(item for text in texts for item in items_of(text)))
                raise InputError(f'no row has "{value}" there', choices, self.layout.place(*key, "keep", name))
            plain, before = set(map(plain_name, wanted)), len(entries)
            entries = [entry for entry, each in zip(entries, held, strict=True) if each & plain]
            if len(entries) < before:
                self.account.passed_over("rows that are not kept", f"{before - len(entries):,} by {name}")
        return entries

    def _join(self, tables: Sequence[Table], part: Part, key: tuple[str | int, ...]) -> None:
        """Give the units the columns of further tables. A list may take several rows."""
        if not tables:
            return
        own, given = set(self.stats), dict[tuple[int, str], Cell]()
        entries = self._entries(tables, part, key, lambda it: naming(it, self.all_names) or min(it.headings.labels))
        for entry in self._kept(entries, part, key, later=False):
            cells = _with_numbers(entry.cells)
            for unit in self.units_in(Cell(entry.label, entry.place), entry.faction):
                for stat, cell in cells.items():
                    before = unit.cells.get(stat)
                    if before is None or (_is_a_list(stat, self.rules) and cell.text not in items_of(before.text)):
                        unit.add(stat, cell)
                        given[id(unit), stat] = cell
                    elif before.text != cell.text and self.rules.reads(stat):
                        where = f"{'the first table' if stat in own else 'an earlier row'}, cell {before.place.cell},"
                        cause = f"this cell is not used, since {where} has {quoted(before.text)}"
                        self.account.doubt(InputError(cause, "Give each unit's value once.", cell.place))
        self.account.read += [f"more of their columns from {table.file}, {table.area}" for table in tables]

    def _tell(
        self, thing: str, found: Collection[str], tables: Sequence[Table], names: Callable[[Table], list[int]], at: int
    ) -> None:
        first = tables[0]
        places = [
            f"{it.area}" if it.file == before.file and it is not first else f"{it.file}, {it.area}"
            for before, it in zip([first, *tables], tables, strict=False)
        ]
        named = " and ".join(quoted(called(first, column)) for column in names(first))
        way = (
            ", one in each column" * first.headings.row.is_turned
            + ", under two rows of headings" * first.headings.is_two_rows
        )
        self.account.read.insert(
            at, f"{len(found):,} {thing}{'s' * (len(found) != 1)} from {some(places)}{way}, named by {named}"
        )


def _is_a_list(stat: str, rules: Rules) -> bool:
    is_named_so = re.search(r"(^|_)(weapons?|abilit(y|ies)|rules?|keywords?|tags?|traits?)(_|$)", stat)
    return stat not in FACTION_WORDS and (
        stat in (*TEXT_COLUMNS, *LIST_COLUMNS, *rules.ability_columns) or bool(is_named_so)
    )


def _with_numbers(cells: dict[str, Cell]) -> dict[str, Cell]:
    """A row for each ability may give its number in a column of its own."""
    ability = next((stat for stat in cells if re.fullmatch(r"(special_)?(abilit(y|ies)|rules?)", stat)), "")
    number = next((stat for stat in _NUMBERS_OF_ABILITIES if stat in cells), "")
    if not (ability and number):
        return cells
    numbered = Cell(f"{cells[ability].text}({cells[number].text})", cells[ability].place)
    return {stat: numbered if stat == ability else cell for stat, cell in cells.items() if stat != number}
