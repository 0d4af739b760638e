"""Renaming a row or a stat, or taking one out, along with all else in the game file that names it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from fairfight._studio.editing.draft import Draft
from fairfight._studio.editing.grid import is_writable
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import like_dice, plain_name
from fairfight.sim.gamefile.game import ANALYSIS_STATS, ENGINE_STATS, WEAPON_STATS
from fairfight.sim.gamefile.names import plural, spoken
from fairfight.sim.gamefile.names_schema import written_in
from fairfight.sim.gamefile.schema import BOUT_CHOICES
from fairfight.sim.gamefile.vocabulary import vocabulary

_KEYED_BY_UNITS = ("tuning", "takes", "summons", "becomes")
_NOT_REFERENCES = {
    *("name", "names", "about", "credit", "why", "extends", "sheet", "scenario", "scenarios", "like", "tactics"),
    *("terrain", "map", "on", "aims_at", "fights", "tags", "abilities_from", "left_out"),
}
_KNOWN_STATS = (*ENGINE_STATS, *ANALYSIS_STATS, *WEAPON_STATS, "move")
_NO_STATS = ("abilities", "weapons", "tags", "about", "uses", "aims_at", "slot")
_KEYED_BY_STATS = re.compile(
    r"(skirmish/)?(defaults|(units|weapons|upgrades)/[^/]+|(abilities|counters)/[^/]+/(effects|changes(/target)?))"
    r"|tuning(/[^/]+)?|names/stats"
)
_BRACKETED = {"sides": r"\[.*?\]", "unit": r"\[.*?\]", "abilities": r"\(.*\)", "grants": r"\(.*\)"}
"""These are names, with formulas only in their brackets."""


def remove_row(draft: Draft, section: str, name: str) -> None:
    """A sheet keeps its row, which the game file then leaves out."""
    origins = draft.game.document.origins
    if any(it.cell for key, it in origins.items() if key[:2] == (section, plain_name(name))):
        if section != "units" or draft.written(["sheet"]) is None:
            raise InputError("this row is in a sheet", "Take it out there, and the studio will follow.")
        if isinstance(file := draft.written(["sheet"]), str):
            draft.set(["sheet"], {"file": file})
        draft.own(["sheet", "leave_out"], []).append(name)
        with suppress(InputError):
            draft.remove((section, name))
    else:
        draft.remove((section, name))
    for key in list(_keyed_by(draft.tables, section, name)):
        with suppress(InputError):
            draft.remove(key)


def rename_row(draft: Draft, section: str, name: str, new: str) -> None:
    """Whatever in the game file names it is changed too."""
    rows, new = draft.game.document.tables[section], new.strip()
    if not new or plain_name(new) in rows.keys() - {plain_name(name)}:
        raise InputError(f'"{new}" is taken' if new else "the name is empty", "Give another name.")
    origin = draft.game.document.origins.get((section, plain_name(name)))
    if origin and is_writable(origin):
        draft.cells[origin.file, origin.cell] = new
    elif draft.written((section, name)) is None:
        raise InputError(f"this name is in {origin and origin.file}", "Change it there, and the studio will follow.")
    with suppress(InputError):
        draft.remove(("names", section, name))  # or it would still be called as it was
    for key in ((section, name), *_keyed_by(draft.tables, section, name)):
        if draft.written(key) is not None:
            draft.rename(key, new)
    spelt = r"[\s_-]+".join(map(re.escape, plain_name(name).split("_")))
    for table, key, text, within in list(_texts(draft.tables, "")):
        is_a_name = within in ("sides", "unit", "units", "weapons", "weapon", "aboard")
        if is_a_name or section == "units":
            pattern = rf"(?<![\w']){spelt}{'(?:e?s)?' * (within in ('sides', 'unit'))}(?![\w'])"
            table[key] = re.sub(pattern, (new if is_a_name else plain_name(new)).replace("\\", r"\\"), text, flags=re.I)
    if section == "units":
        _rename_in_fights(draft, name, new)


def _rename_in_fights(draft: Draft, name: str, new: str) -> None:
    """A fight that is called after its units, as "knights v orcs" is. Its key stays, for whatever asks for it."""
    for key in draft.game.file.matchups:
        sides = draft.game.names.fight(key).split(" v ")
        now = {plain_name(plural(spoken(name))): plural(spoken(new)), plain_name(name): spoken(new)}
        if sides[1:] and now.keys() & map(plain_name, sides):
            draft.set(("names", "matchups", key), " v ".join(now.get(plain_name(it), it) for it in sides))


def remove_stat(draft: Draft, stat: str) -> None:
    for key in _keys_of_stat(draft, stat):
        draft.remove(key)


def rename_stat(draft: Draft, stat: str, new: str) -> None:
    """In every row, and in every formula that reads it."""
    words, keys, new = vocabulary(draft.game), _keys_of_stat(draft, stat), plain_name(new)
    if stat in _KNOWN_STATS:
        raise InputError(f"fairfight itself reads {stat}, by that name", "Keep it, and add a stat of your own.")
    if stat in words.step_names - words.changed_by_abilities or stat in written_in(draft.game, "counters"):
        raise InputError(f"a step or a counter is called {stat} too", "Rename them together, under File.")
    if not new.isidentifier() or like_dice([new]):
        raise InputError(f'a formula could not read "{new}"', "Use words, which do not look like dice.")
    if new in (*words.names, *words.step_names, *_NO_STATS):
        raise InputError(f'"{new}" is taken', "Give another name.")
    for key in keys:
        draft.rename(key, new)
    word = re.compile(rf"(?<![\w']){re.escape(stat)}(?![\w'])", re.I)
    for table, key, text, within in list(_texts(draft.tables, "")):
        if within not in ("units", "weapons", "weapon", "aboard") and text not in BOUT_CHOICES.get(within, ()):
            table[key] = re.sub(_BRACKETED.get(within, ".+"), lambda it: word.sub(new, it[0]), text)


def _keys_of_stat(draft: Draft, stat: str) -> list[tuple[str, ...]]:
    if stat in _NO_STATS or draft.game.file.engine:
        raise InputError(f"fairfight itself reads {stat}, by that name", "Empty the cells that you do not need.")
    keys = {tuple(map(str, key)): at for key, at in draft.game.document.origins.items() if key[-1:] == (stat,)}
    keys = {key: at for key, at in keys.items() if _KEYED_BY_STATS.fullmatch("/".join(key[:-1]))}
    for origin in (at for key, at in keys.items() if at.cell or draft.written(key) is None):
        raise InputError(f"this stat is in {origin.file}", "Change it there, and the studio will follow.")
    return list(keys)


def _keyed_by(
    tables: Mapping[str, Any], section: str, name: str, key: tuple[str, ...] = ()
) -> Iterator[tuple[str, ...]]:
    """The keys that are its name, outside its own section."""
    for part, inner in tables.items():
        if (
            key
            and plain_name(part) == plain_name(name)
            and plain_name(key[-1]) in (*_KEYED_BY_UNITS, section)
            and key != (section,)
        ):
            yield (*key, part)
        elif isinstance(inner, dict):
            yield from _keyed_by(inner, section, name, (*key, part))


def _texts(holder: Any, within: str) -> Iterator[tuple[Any, Any, str, str]]:
    """Each that may name a unit or a weapon: what holds it, its key there, itself, and the nearest name above it."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        name = plain_name(key) if isinstance(key, str) else within
        is_a_section = not within and name in ("scenarios", "tactics", "terrain")
        if name in _NOT_REFERENCES and not is_a_section:
            continue
        if isinstance(value, str):
            yield holder, key, value, name
        elif isinstance(value, dict | list):
            yield from _texts(value, name)
