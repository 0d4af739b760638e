"""Which of a table's columns names its rows, and which stat each of the others holds."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.sheets import headings as words
from fairfight.sim.gamefile.sheets.account import Account, quoted
from fairfight.sim.gamefile.sheets.cells import NOTHING, is_number_like, read_cell
from fairfight.sim.gamefile.sheets.grid import column_number
from fairfight.sim.gamefile.sheets.headings import names_units, stat_of
from fairfight.sim.gamefile.sheets.rules import Rules
from fairfight.sim.gamefile.sheets.settings import Part
from fairfight.sim.gamefile.sheets.tables import Table

LIST_COLUMNS = ("special_rules", "special", "keywords", "abilities", "traits")
"""They hold tags, unless they hold numbers."""
TEXT_COLUMNS = ("tags", "weapons", "about")
BEARER = "unit"
"""In a table of weapons, the column that says who has each."""
_COUNTING = ("no", "nr", "n", "row", "num", "number", "id", "index")
_BEARERS = ("bearer", "carried_by", "used_by", "owner", "user", "wielder")


class Columns(NamedTuple):
    names: tuple[int, ...]
    stats: dict[int, str]


def find(table: Table, wanted: str) -> int | None:
    """By its heading, or else as "C" or "column C". In a table that runs across, as "row 3"."""
    labels = table.headings.labels
    for same in (plain_name, stat_of):
        if found := [column for column, label in labels.items() if same(label) == same(wanted) != ""]:
            return found[0]
    if table.headings.row.is_turned:
        row = re.fullmatch(r"(?:[Rr]ow )?([1-9][0-9]{0,6})", wanted)
        return int(row[1]) - 1 if row else None
    letters = re.fullmatch(r"[Cc]olumn ([A-Za-z]{1,3})|([A-Z]{1,3})", wanted)
    column = column_number(letters[1] or letters[2]) if letters else None
    return column if column is not None and any(row.own(column) for row in table.rows) else None


def called(table: Table, column: int) -> str:
    """As `find` takes it."""
    label = table.headings.labels.get(column, "")
    return label if label and len(label) < 40 and find(table, label) == column else table.headings.row.crossing(column)


def items_of(text: str) -> list[str]:
    return [item for item in map(str.strip, re.split(r"[,;\n]", text)) if item]


def _texts(table: Table, column: int) -> list[str]:
    cells = (row.shown(column) for row in table.rows if len(row.filled) > 1)
    return [cell for cell in cells if cell.casefold() not in NOTHING]


def unit_names(table: Table) -> tuple[int, int | None]:
    """The column that names units, and another that might."""
    column, labels = table.headings.name_column, table.headings.labels
    heading, names = stat_of(labels.get(column, "")), _texts(table, column)
    are_numbers, are_repeated = 2 * sum(map(is_number_like, names)) > len(names), len(set(names)) < len(names)
    if names_units(heading) and not are_numbers and 2 * len(set(names)) > len(names):
        return column, None
    rows = sum(len(row.filled) > 1 for row in table.rows)
    worded = {at: _texts(table, at) for at in list(labels)[:30] if at != column and stat_of(labels[at]) != "about"}
    worded = {at: it for at, it in worded.items() if 2 * sum(map(_may_be_a_name, it)) > rows}
    headed = sorted((at for at in worded if names_units(labels[at])), key=lambda at: -len(set(worded[at])))
    distinct = [at for at, texts in worded.items() if 10 * len(set(texts)) >= 9 * rows]
    if are_numbers and (headed or (distinct and not names_units(heading))):
        is_a_key = (heading == "id" or names_units(heading)) and heading != "units" and not _count_up(names)
        return (column, [*headed, *distinct][0]) if is_a_key else ([*headed, *distinct][0], None)
    better = [at for at in (*headed, *distinct * (not names_units(heading))) if len(set(worded[at])) > len(set(names))]
    if are_repeated and better and not are_numbers:
        return better[0], None
    if distinct and column not in labels and 2 * sum(len(it.split()) > 3 for it in names) > len(names):
        return [*headed, *distinct][0], None  # remarks in the margin
    if heading in words.FACTION_WORDS and headed:
        return headed[0], None
    return column, headed[0] if headed and not names_units(heading) else None


def _may_be_a_name(text: str) -> bool:
    if text[0].isdigit():
        return len(text) < 60 and read_cell(text, ()).kind != "value"
    return words.may_be_a_heading(text) and not is_number_like(text)


def weapon_names(table: Table) -> int:
    stats = {column: stat_of(label) for column, label in table.headings.labels.items()}
    found = [column for wanted in (*words.WEAPON_WORDS, "name") for column, stat in stats.items() if stat == wanted]
    return found[0] if found else unit_names(table)[0]


def upgrade_names(table: Table) -> int:
    stats = {column: stat_of(label) for column, label in table.headings.labels.items()}
    return next((column for column, stat in stats.items() if stat in (*words.UPGRADE_WORDS, "name")), min(stats))


def naming(table: Table, names: Collection[str]) -> int | None:
    """The column most of whose cells hold these plain names, if there is one."""

    def share(column: int) -> float:
        texts = _texts(table, column)
        known = (plain_name(it) in names or any(plain_name(item) in names for item in items_of(it)) for it in texts)
        return sum(known) / max(1, len(texts))

    best = max(list(table.headings.labels)[:30], key=share, default=None)
    return best if best is not None and share(best) >= 0.5 else None


def columns_of(table: Table, part: Part, usual: int, rules: Rules, account: Account, of_weapons: bool) -> Columns:
    """`usual` is the column of names, unless the game file gives one."""
    names = tuple(column for wanted in part.name if (column := find(table, wanted)) is not None) or (usual,)
    chosen = {at: stat for stat, wanted in part.columns.items() for it in wanted if (at := find(table, it)) is not None}
    unwanted = {find(table, wanted) for wanted in part.leave_out_columns}
    stats: dict[int, str] = {}
    taken = {stat: column for column, stat in chosen.items()}
    for column, label in table.headings.labels.items():
        stat = stat_of(label)
        if of_weapons and (names_units(label) or stat in _BEARERS) and stat != "name" and BEARER not in taken:
            stat = BEARER
        if column in unwanted:
            account.passed_over("what leave_out_columns lists", quoted(label))
        if column in chosen or column in unwanted or column in names or not stat or _numbers_rows(table, column):
            continue
        if stat in taken and stat not in ("about", *LIST_COLUMNS, *TEXT_COLUMNS):
            if taken[stat] not in chosen and rules.reads(stat):
                key = ("columns", table.headings.row.crossing(taken[stat]), stat)
                account.mistake(_two_columns(table, stat, taken[stat], column), key)
            account.passed_over("columns with the name of another", table.headings.row.crossing(column))
        else:
            stats[column], taken[stat] = stat, column
    stats = dict(sorted({**stats, **chosen}.items()))
    for column in _too_many(stats, rules):
        account.passed_over(f"columns past the limit of {limits.STATS}", quoted(stats.pop(column)))
    return Columns(names, stats)


def _numbers_rows(table: Table, column: int) -> bool:
    is_headed_so = column == table.headings.name_column and stat_of(table.headings.labels[column]) in _COUNTING
    return is_headed_so and _count_up(_texts(table, column))


def _count_up(texts: Sequence[str]) -> bool:
    numbers = [text.rstrip(".") for text in texts if is_number_like(text)]
    return any(numbers == [str(first + n) for n in range(len(numbers))] for first in (0, 1))


def _two_columns(table: Table, stat: str, first: int, second: int) -> InputError:
    one, other = map(table.headings.row.crossing, (first, second))
    fix = f'Say which, under [sheet]: columns.{stat} = "{one}", or columns.{stat} = "{other}".'
    return InputError(f'two columns hold the stat "{stat}"', fix, table.headings.row.place(table.file, second))


def _too_many(stats: dict[int, str], rules: Rules) -> Sequence[int]:
    return sorted(stats, key=lambda column: not rules.reads(stats[column]))[limits.STATS :]


def unfound(tables: Sequence[Table], part: Part) -> Iterator[tuple[tuple[str, ...], str]]:
    """The columns that the game file names and no table has, each with its key."""
    asked: list[tuple[tuple[str, ...], str]] = [(("name",), it) for it in part.name]
    asked += ((("leave_out_columns",), it) for it in part.leave_out_columns)
    asked += ((("columns", stat), it) for stat, wanted in part.columns.items() for it in wanted)
    yield from ((key, wanted) for key, wanted in asked if all(find(table, wanted) is None for table in tables))
