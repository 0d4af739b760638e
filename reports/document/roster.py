"""The section on the units: a card for each, and their weapons and special rules in words."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from fairfight.analysis.answer import Answer, Column, Table
from fairfight.analysis.naming import named_table
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.wording import number, opening, percent, written
from fairfight.reports.document import blocks
from fairfight.reports.document.blocks import Block, words
from fairfight.reports.layout import printable
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.document import found_at
from fairfight.sim.gamefile.game import ENGINE_STATS, Game
from fairfight.sim.gamefile.names import Names, spoken

MOST_RULES = 80
SHORT = 12
"""A longer value has a line to itself."""
_IN_WORDS = ("weapons", "abilities", "tags", "about")
_SCRIPT = re.compile(r" (?:The script|Its player may leave|It needs (?:a step|steps|a reach))\b")
_OF_RULES = ("about", "uses", "aims_at")


def units(report: ReportAnswers) -> list[Block]:
    tables, names = report["units"][0].tables, report.game.names
    own = [(names.measure(it["measure"]), it["about"] or it["rule"]) for it in _records(tables.get("measures"))]
    return [
        *_cards(report),
        *(
            it
            for key in ("factions", "upgrades")
            if key in tables
            for it in blocks.table(_in_words(tables[key], names))
        ),
        *blocks.table(_weapons(tables["weapons"], names)),
        *blocks.table(_special_rules(report), most=MOST_RULES, as_typed=True),
        *blocks.table(Table("The designer's own measures", [Column("measure"), Column("meaning")], own), as_typed=True),
    ]


def _records(table: Table | None) -> list[dict[str, Any]]:
    return table.records() if table else []


def _in_words(table: Table, names: Names) -> Table:
    named = named_table(table, names)
    rows = [tuple(_spoken(names, it) if isinstance(it, str) else it for it in row) for row in named.rows]
    return replace(named, rows=rows)


def _spoken(names: Names, text: str) -> str:
    return re.sub(r"\w+_\w+", lambda key: names.word(key[0]), text)


def _weapons(table: Table, names: Names) -> Table:
    """Each in a line, since they seldom share many stats."""
    rows = []
    for key, *cells in table.rows:
        stats = {column.name: it for column, it in zip(table.columns[1:], cells, strict=True) if it is not None}
        said = (f"{names.word(stat)} {_value(names, stat, it)}" for stat, it in stats.items() if stat not in _OF_RULES)
        rows.append((names.weapon(str(key)), f"{'; '.join(said)}. {stats.get('about', '')}".strip(". ")))
    return Table("Weapons", [Column("weapon"), Column("stats")], rows if rows[1:] else [])


def _special_rules(report: ReportAnswers) -> Table:
    """In the designer's words where there are any, and else read back from the rule, without how the script uses it.
    A mark is told if one of those rules gives it. The parts of other rules only keep the books."""
    game, rows = report.game, []
    for row in (it for it in report["units"][0].tables["abilities"].records() if it["kind"] == "ability"):
        key = plain_name(row["name"])
        own = found_at(game.document.tables, ("skirmish", "abilities", key, "about"))
        about = game.special.abilities[key].about if key in game.special.abilities else own
        if not (rule := _SCRIPT.split(about or row["rule"])[0]).startswith("Part of "):
            rows.append((opening(game.names.ability(row["name"])), _bearers(game.names, row["who"]), rule))
    counters = (it for it in report["units"][0].tables["abilities"].records() if it["kind"] == "counter")
    marks = [it for it in counters if any(f" as {spoken(it['name'])}" in rule for *_, rule in rows)]
    rows += [
        (opening(game.names.word(it["name"])), "a mark", effect[0])
        for it in marks
        if (effect := re.search("While a figure has it.*", it["rule"])) and it["name"] not in game.special.abilities
    ]
    has_numbers = any(re.search(r"\bx\b", rule) for *_, rule in rows)
    title = "Special rules" + ", in which x is the number in brackets after a rule's name" * has_numbers
    return Table(title, [Column("name"), Column("who has it"), Column("rule")], rows)


def _bearers(names: Names, who: str) -> str:
    if who == "any, if called":
        return "set off by another rule"
    each = (re.fullmatch(r"(granted by |)(.*?)( \(.*\)|)", it, re.DOTALL) for it in who.split(", "))
    return ", ".join(it[1] + _bearer(names, it[2]) for it in each if it)


def _bearer(names: Names, key: str) -> str:
    """A unit, a faction, or something that grants a rule."""
    return names.side(key) if names.is_a_unit(key) or names.side(key) != spoken(key) else names.word(key)


def _cards(report: ReportAnswers) -> list[Block]:
    """In rows. Each has the unit's stats and how it fares, and in a change report what they were."""
    units, before = _units(report["units"][0]), report.first("old units")
    old = _units(before) if before else units
    used = {stat for stats in (*units.values(), *old.values()) for stat, value in stats.items() if value}
    used -= _of_attacks(report.game)
    units, old = (_with_only(used, each) for each in (units, old))
    names = report.game.names
    made = [
        _card(names, key, stats, old.get(key, {}), _record(report, names.unit(key))) for key, stats in units.items()
    ]
    made = [card if name in old else card | {"record": "New."} for name, card in zip(units, made, strict=True)]
    wordy = any(len(text) > 40 for card in made for _, text in card["lines"])
    across = 2 if wordy or len(made) in (2, 4) else 3
    return [{"kind": "cards", "cards": made[at : at + across], "across": across} for at in range(0, len(made), across)]


def _of_attacks(game: Game) -> set[str]:
    """Defaults that no unit changes, and that are there for weapons to: they say nothing of a unit."""
    of_weapons = {stat for it in game.file.weapons.values() for stat in it.stats}
    usual = {stat for stat, it in game.file.defaults.stats.items() if stat in of_weapons or it == "'none'"}
    return usual - {stat for it in game.file.units.values() for stat in it.stats} - {*ENGINE_STATS}


def _units(shown: Answer) -> dict[str, dict[str, Any]]:
    table = shown.tables["units"]
    stats = [column.name for column in table.columns[1:]]
    return {str(row[0]): {s: it for s, it in zip(stats, row[1:], strict=True) if it is not None} for row in table.rows}


def _with_only(used: Collection[str], units: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    """A stat that is 0 for every unit is only a switch, such as for cover. One that names another would repeat it."""
    return {
        name: {stat: value for stat, value in stats.items() if stat in used and plain_name(str(value)) not in stats}
        for name, stats in units.items()
    }


def _card(names: Names, unit: str, stats: Mapping[str, Any], old: Mapping[str, Any], record: str) -> Block:
    """Nested stats share a line, under the part that they belong to."""
    boxed, lines = [], dict[str, list[str]]()
    for path in {**stats, **old}:
        part, _, stat = path.rpartition(".")
        now, stat = _value(names, stat, stats.get(path)), printable(names.word(stat))
        was = _value(names, path, old.get(path)) if old and old.get(path) != stats.get(path) else None
        change = f" (was {was})" if was else ""
        if part:
            lines.setdefault(printable(names.stat(part)), []).append(
                (stat if now == "true" else f"{stat} {now}") + change
            )
        elif path in _IN_WORDS or len(now) > SHORT:
            lines[stat] = [now + change]
        else:
            boxed.append((stat, now, was))
    listed = [(part, ", ".join(values)) for part, values in lines.items()]
    return {"name": printable(opening(names.unit(unit))), "stats": boxed, "lines": listed, "record": words(record)}


def _value(names: Names, stat: str, value: Any) -> str:
    """With any keys in it as words."""
    text, name = printable(written(value)).strip("'"), {"weapons": names.weapon, "abilities": names.ability}.get(stat)
    if name:
        return ", ".join(
            name(key) + bracket + rest for key, bracket, rest in (it.partition("(") for it in text.split(", "))
        )
    return text if stat == "about" else _spoken(names, text)


def _record(report: ReportAnswers, unit: str) -> str:
    said = []
    for matrix in report["matrix"]:
        wins = [row["mean_win"] for row in matrix.tables["ranking"].records() if row["unit"] == unit]
        said += [f"Wins {percent(win)} of its duels." for win in wins if matrix.provenance.question["by"] == "one"]
    for costs in (*report["table prices"], *report["costs"]):
        said += [f"Fair cost {number(row['fair_cost'])}." for row in costs.table.records() if row["unit"] == unit]
    return "\n".join(said)
