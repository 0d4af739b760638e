"""An answer in the game's own words. Its sentences have them already; its tables hold keys, which programs read."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from fairfight.analysis.answer import Answer, Cell, Provenance, Table
from fairfight.analysis.reading_back.tactics import weights_in_words
from fairfight.analysis.wording import does, opening
from fairfight.sim.gamefile.names import Names, spoken

Row = Mapping[str, Any]
Namer = Callable[[Names, str, Row], str]
_CHANGE = re.compile(r"(.+?)( \S+ to \S+?(?: \(off the die\))?(?:, | and |$))")


def _plain(method: Callable[[Names, str], str]) -> Namer:
    return lambda names, key, row: method(names, key)


def _opponent(names: Names, key: str, row: Row) -> str:
    return names.tactic(key) if "tactic" in row else names.stat(key) if "stat" in row else _unit(names, key, row)


def _choice(names: Names, key: str, row: Row) -> str:
    return names.choice(row["ruling"], key) if "ruling" in row else key


def _measure(names: Names, key: str, row: Row) -> str:
    """Among bands, only those that follow `measures.` are the designer's own."""
    section, dot, name = key.rpartition(".")
    return section + dot + names.measure(name) if dot or "band" not in row else key


def _unit(names: Names, key: str, row: Row) -> str:
    """A matrix of squads has head counts in it."""
    return names.unit(key) if names.is_a_unit(key) else names.side(key)


def _what(names: Names, what: str, row: Row) -> str:
    """What a target is on: "3 naught beats 8 commando", the draws, the length or a measure."""
    if not (found := re.fullmatch("(.+?) beats (.+)", what, re.DOTALL)):
        return names.measure(what)
    return f"{does(names.side(found[1]), 'beats')} {_several(names.side, found[2])}"


def _several(name: Callable[[str], str], keys: str) -> str:
    """Keys that end in brackets, as teams with their tactics do, in a list."""
    return "".join(it if it in (", ", " and ") else name(it) for it in re.split(r"(?<=\))(, | and )", keys))


def changes_in_words(names: Names, changes: str) -> str:
    """From "naught.armour 6 to 5 and commando.count 8 to 7"."""
    return _CHANGE.sub(lambda found: names.stat(found[1]) + found[2], changes)


def _phrase(pattern: str, *parts: Callable[[Names, str], str]) -> Namer:
    """For cells that are keys among fixed words. The pattern has a group for each key."""

    def namer(names: Names, text: str, row: Row) -> str:
        found = re.fullmatch(pattern, text, re.DOTALL)
        for group in reversed(range(1, len(parts) + 1)):
            if found and found[group]:
                text = text[: found.start(group)] + parts[group - 1](names, found[group]) + text[found.end(group) :]
        return text

    return namer


def attack_in_words(names: Names, attack: str) -> str:
    """From "archer with bow at orc"."""
    return _phrase("(.+?)(?: (?:with|using) (.+?))? at (.+)", Names.unit, Names.stat, Names.unit)(names, attack, {})


COLUMNS: Mapping[str, Namer] = {
    **dict.fromkeys(("side", "winner", "other_side", "army", "faction"), _plain(Names.side)),
    **dict.fromkeys(("unit", "by", "first", "second", "third"), _unit),
    **dict.fromkeys(("matchup", "fight", "scenario", "mission"), _plain(Names.fight)),
    **dict.fromkeys(("tactic", "hardest"), _plain(Names.tactic)),
    **dict.fromkeys(("stat", "cost"), _plain(Names.stat)),
    **dict.fromkeys(("choice", "now"), _choice),
    "against": _opponent,
    "ahead": lambda names, key, row: key if "flips" in row else names.side(key),  # among moves, it is a letter
    **dict.fromkeys(("ability", "upgrade"), _plain(Names.ability)),
    "weapon": _plain(Names.weapon),
    "ruling": _plain(Names.question),
    "measure": _measure,
    "what": _what,
    "in_words": _plain(changes_in_words),
    "when": _phrase("only (.+?) plays (.+?) with (.+)", Names.side, Names.tactic, lambda _, it: weights_in_words(it)),
    "changes": lambda names, it, row: weights_in_words(it) if "tactic" in row else it,
    "outcome": lambda names, it, row: does(names.side(it[:-5]), "wins") if it.endswith(" wins") else it,
    "attack": _plain(attack_in_words),
    "breaks": lambda names, keys, row: ", ".join(map(names.fight, keys.split(", "))),
    "objective": lambda names, key, row: spoken(key),
    "after": lambda names, keys, row: ", ".join(map(names.ability, keys.split(", "))),
}
"""What a column of text holds is known by its name."""


def names_of(origin: Provenance) -> Names:
    return Names(origin.game_tables)


def for_people(answer: Answer) -> Answer:
    """A copy to show, and never to save. `show` keeps its keys, since that is where a designer looks them up."""
    if answer.details.get("is_for_people") or answer.kind in ("show", "games", "abilities"):
        return answer
    names = names_of(answer.provenance)
    tables = {key: named_table(table, names) for key, table in answer.tables.items()}
    if answer.kind == "sweep":
        tables = {key: _swept(table, answer, names) for key, table in tables.items()}
    return replace(answer, tables=tables, details={**_details(answer.details, names), "is_for_people": True})


def named_table(table: Table, names: Names) -> Table:
    namers = {it.name: COLUMNS[it.name] for it in table.columns if it.kind == "text" and it.name in COLUMNS}
    return _with_cells(table, names, namers)


def _swept(table: Table, answer: Answer, names: Names) -> Table:
    paths = zip(answer.details["varied"], answer.provenance.question["vary"], strict=False)
    return _with_cells(table, names, {column: partial(_value_of, path) for column, path in paths})


def _value_of(path: str, names: Names, value: str, row: Row) -> str:
    return names.value(path, value)


def _with_cells(table: Table, names: Names, namers: Mapping[str, Namer]) -> Table:
    def named(row: Row) -> tuple[Cell, ...]:
        is_a_key = {column: column in namers and isinstance(cell, str) and cell for column, cell in row.items()}
        return tuple(namers[column](names, cell, row) if is_a_key[column] else cell for column, cell in row.items())

    has_keys = any(column.name in namers for column in table.columns)
    return replace(table, rows=list(map(named, table.records()))) if has_keys else table


def _details(details: Mapping[str, Any], names: Names) -> dict[str, Any]:
    found: dict[str, Any] = {key: list(map(names.side, details[key])) for key in ("sides", "seated") if key in details}
    if "name" in details:
        found["name"] = names.fight(details["name"])
    if "yardstick" in details:
        found["yardstick"] = names.unit(details["yardstick"], 2)
    if "events" in details:
        found |= _replayed(details, names)
    if "fights" in details and "events" in details:
        found["fights"] = [
            it | {"name": names.fight(it["name"]), "details": _details(it["details"], names)}
            for it in details["fights"]
        ]
    return {**details, **found}


def _replayed(details: Mapping[str, Any], names: Names) -> dict[str, Any]:
    """The engine tells a game with its keys, so those that are called otherwise are replaced."""
    teams = (side.rpartition(" (")[0] for side in details["sides"] if details["scenery"])
    abilities = {it["details"]["ability"] for it in details["events"] if "ability" in it["details"]}
    abilities |= set(details.get("within_attacks", ()))
    called = {spoken(key): names.ability(key) for key in abilities} | {team: names.side(team) for team in teams}
    called |= {piece["unit"]: names.unit(piece["unit"]) for piece in details["pieces"]}
    called |= {
        f"Go of {it}": f"Go of {names.side(it)}" for side in details["sides"] for it in (side, *side.split(" + "))
    }
    called |= {opening(key): opening(name) for key, name in called.items() if opening(key) not in called}
    keys = sorted((key for key, name in called.items() if key and key != name), key=len, reverse=True)
    if not keys:
        return {}
    pattern = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, keys))})(?![\w-])")

    def said(text: str) -> str:
        return pattern.sub(lambda found: called[found[0]], text)

    def event(it: Row) -> Row:
        used = {"ability": names.ability(it["details"]["ability"])} if "ability" in it["details"] else {}
        return {**it, "text": said(it["text"]), "details": {**it["details"], **used}}

    return {
        "pieces": [
            {**it, "name": said(it["name"]), "unit": names.unit(it["unit"]), "key": it["unit"]}
            for it in details["pieces"]
        ],
        "events": list(map(event, details["events"])),
        "within_attacks": list(map(names.ability, details.get("within_attacks", ()))),
    }
