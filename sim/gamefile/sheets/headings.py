"""The headings of a table: which rows they are in, and what each column is called."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import ANALYSIS_STATS, ENGINE_STATS, WEAPON_STATS
from fairfight.sim.gamefile.sheets.cells import is_number_like
from fairfight.sim.gamefile.sheets.grid import Row
from fairfight.sim.gamefile.warnings import USUAL_NAMES

NAME_COLUMNS = ("unit", "units", "name", "unit_name", "id")
"""In order of preference."""
UNIT_WORDS = (
    *("model", "monster", "creature", "character", "fighter", "figure", "troop", "hero", "enemy", "ship", "card"),
    *("datasheet", "profile", "title", "nom", "nombre", "nome", "naam", "namn", "nazwa", "einheit", "unité", "unidad"),
    *("имя", "название", "名前", "名称", "이름"),
)
WEAPON_WORDS = ("weapon", "weapons", "weapon_name")
UPGRADE_WORDS = ("upgrade", "upgrades", "option", "options", "wargear")
FACTION_WORDS = ("faction", "army", "nation", "warband", "team", "side", "race", "clan", "house", "allegiance")
OTHER_TABLES = ("ability", "abilities", "rule", "special_rule", "keyword", "spell", "date", "version", "upgrade")
"""A table whose first heading is one of these is not of units."""
NOTE_COLUMNS = ("about", "note", "notes", "remarks", "comment", "comments", "description")
NUMBER_STATS = (*ENGINE_STATS, *ANALYSIS_STATS, *WEAPON_STATS)
"""fairfight reads them itself."""
USUAL_STATS = frozenset(
    (
        *(*NUMBER_STATS, *USUAL_NAMES, "move", "movement", "speed", "attack", "defence", "defense", "damage", "dmg"),
        *("armour", "armor", "ac", "save", "sv", "toughness", "strength", "str", "dex", "skill", "ws", "bs", "ap"),
        *("morale", "quality", "initiative", "hit", "to_hit", "leadership", "ld", "def", "melee", "fight", "shoot"),
    )
)
_READ_AS = {"range": "reach"}


class Headings(NamedTuple):
    row: Row
    """The last of them."""
    labels: dict[int, str]
    """By column, as typed."""
    name_column: int
    """The likeliest, going by the headings alone."""
    first_line: int
    is_two_rows: bool = False


@lru_cache(maxsize=4096)
def stat_of(heading: str) -> str:
    stat = plain_name(re.sub(r"[^\w\s-]", " ", heading))  # so that a formula can name "Hit %" or "Move (in)"
    return "" if heading.startswith("#") else "about" if stat in NOTE_COLUMNS else _READ_AS.get(stat, stat)


def has_numbers(row: Row) -> bool:
    return any(map(is_number_like, row.cells))


def may_be_a_heading(cell: str) -> bool:
    """As against a number, a truth, a formula or a sentence."""
    is_a_value = re.search(r"^\d|[<>=]|[-+*/] ?\d|\bd\d+[-+/*]|^(yes|no|true|false)$", cell[:40], re.IGNORECASE)
    return len(cell) < 40 and not is_a_value


def named_column(row: Row) -> int | None:
    """The one that is headed as names are."""
    short = [cell if len(cell) < 20 else "" for cell in row.cells]
    for names in (list(map(plain_name, short)), list(map(stat_of, short))):  # the second has no sort arrows
        if found := [names.index(wanted) for wanted in NAME_COLUMNS if wanted in names]:
            return found[0]
    return None


def names_units(heading: str) -> bool:
    stat = stat_of(heading)
    return stat in NAME_COLUMNS[:-1] or stat.removesuffix("_name") in UNIT_WORDS


def first_headings(rows: Sequence[Row]) -> int | None:
    """Which row they are in, under any titles."""
    widths = [len(row.filled) for row in rows]
    widest = max(widths, default=0)
    for at, row in enumerate(rows[:30]):
        if named_column(row) is not None and (widths[at] > 1 or widest == 1):
            return at
        first = row.cells[row.filled[0]]
        if (names_units(first) or stat_of(first) in WEAPON_WORDS) and _heads(rows[at : at + 3]):
            is_widest = all(len(it.cells) < len(row.cells) or len(it.filled) == 1 for it in rows[:at])
            if is_widest or (len(rows[at - 1].filled) < widths[at] and USUAL_STATS & {*map(stat_of, row.cells)}):
                return at
    if widest == 2 and widths[0] == 1 and len(rows[0].cells) == 2 and stat_of(rows[0].cells[1]) in USUAL_STATS:
        return 0  # one stat, and an empty corner
    usual = Counter(width for width in widths if width > 1).most_common(1)
    wide = next((at for at, width in enumerate(widths) if usual and width >= max(2, usual[0][0] - 1)), None)
    if wide is not None and not has_numbers(rows[wide]):
        return wide
    for at, (row, below) in enumerate(pairwise(rows[:31])):
        over_numbers = [it for it in row.filled if is_number_like(below.own(it)) and may_be_a_heading(row.cells[it])]
        if 2 * len(over_numbers) >= max(4, widths[at] // 2) or (over_numbers and _heads(rows[at : at + 2])):
            return at
        if at == wide:
            break
    return None


def _heads(rows: Sequence[Row]) -> bool:
    are_words = len(rows[0].filled) > 1 and all(map(may_be_a_heading, rows[0].cells)) and not has_numbers(rows[0])
    return are_words and any(map(has_numbers, rows[1:]))


def headings_at(rows: Sequence[Row], at: int, wanted: Collection[str], many: int | None, name: int | None) -> Headings:
    """With the row above or below, where headings take two. `many` rows may have been asked for."""
    row = rows[at]
    if name is None and (name := named_column(row)) is None:
        name = min(it.filled[0] for it in rows[at : at + 200])
    above = rows[at - 1] if at and rows[at - 1].line == row.line - 1 and not has_numbers(rows[at - 1]) else None
    below = rows[at + 1] if rows[at + 1 :] and rows[at + 1].line == row.line + 1 else None
    labels = {column: row.cells[column] for column in row.filled}
    if below and (many == 2 or (many is None and _are_lower_headings(rows[at : at + 4], name))):
        return Headings(below, _joined(row, below, wanted), name, row.line, True)
    if above and many is None and (joined := _under_groups(above, row, rows[at + 1 : at + 20], name)) != labels:
        return Headings(row, joined, name, above.line, True)
    return Headings(row, labels, name, row.line)


def _are_lower_headings(rows: Sequence[Row], name: int) -> bool:
    _, below, *data = rows
    is_over_numbers = any(is_number_like(row.own(column)) for row in data for column in below.filled)
    return (
        not below.own(name)
        and not has_numbers(below)
        and is_over_numbers
        and not any(cell.startswith(("=", "#")) for cell in below.cells)
    )


def _groups(top: Row, low: Row) -> dict[int, str]:
    """The upper heading over each lower one, which may be merged or only typed over the first of its columns."""
    groups, group = {}, ""
    for column in range(len(low.cells)):
        groups[column] = group = top.shown(column) or (group if low.cells[column] else "")
    return groups


def _joined(top: Row, low: Row, wanted: Collection[str]) -> dict[int, str]:
    """The lower row may name the parts of a group, or only finish a heading or give its measure."""
    groups, labels = _groups(top, low), {}
    for column in sorted({*top.filled, *low.filled}):
        upper, lower = top.own(column), low.own(column)
        is_part = not upper or (not top.own(column + 1) and bool(low.own(column + 1)))
        readings = (
            [f"{groups[column]} {lower}".strip(), *((lower, upper) if is_part else (upper, lower))] if lower else []
        )
        known = [it for it in readings if stat_of(it) in wanted or stat_of(it) in USUAL_STATS]
        labels[column] = (known or readings[1:] or [upper])[0]
    return _told_apart(labels, {column: f"{groups[column]} {low.cells[column]}" for column in low.filled})


def _under_groups(top: Row, low: Row, data: Sequence[Row], name: int) -> dict[int, str]:
    """The upper row is a title, unless a column has no other heading, or has the same one as another column."""
    labels = {column: low.cells[column] for column in low.filled}
    if len(top.filled) > 1:
        labels |= {
            it: top.cells[it] for it in top.filled if it not in (*labels, name) and any(row.own(it) for row in data)
        }
    groups = _groups(top, low)
    return _told_apart(dict(sorted(labels.items())), {it: f"{groups[it]} {low.cells[it]}" for it in low.filled})


def _told_apart(labels: dict[int, str], longer: dict[int, str]) -> dict[int, str]:
    counts, longer_counts = Counter(map(stat_of, labels.values())), Counter(map(stat_of, longer.values()))
    twins = {at for at, label in labels.items() if counts[stat_of(label)] > 1 and stat_of(label) not in ("", "about")}
    return labels | {at: longer[at].strip() for at in twins & longer.keys() if longer_counts[stat_of(longer[at])] == 1}
