"""Writing an imported game as a file for a designer to read and edit."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from statistics import median
from typing import NamedTuple

from fairfight._importing.army import Army
from fairfight._importing.draft import Row, System, Unit
from fairfight._importing.gathering import SERGEANTS, Gathered
from fairfight._importing.values import label
from fairfight.analysis.wording import counted, listed
from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.checking import Value, read_listing

WIDTH = 120
ARMY_SQUADS = 5
_ONLY_IF_READ = (SERGEANTS, "control")
_ENGINE_STATS = ("health", "attacks", "reach", "ammo", "cost", "squad")


class Written(NamedTuple):
    text: str
    summary: str
    """What was read and what was not, for the designer to see at once."""


def written(army: Army, system: System, source: str) -> Written:
    rules, *blocks = re.split(r"^(?=\[abilities\.)", system.rules, flags=re.MULTILINE)
    abilities = {block.partition("]")[0].partition(".")[2]: block.strip() for block in blocks}
    game = Gathered(army, system, _words(system.rules + system.table) | {*system.defaults, *_ENGINE_STATS})
    if not (units := game.units):
        why = next((f": for {name}, {why}" for name, why in game.passed_over.items()), "")
        raise InputError(f"this is {army.kind}, but has no unit with stats{why}", "Import a file that has its units.")
    if all(len(unit.weapons) < 2 for unit in units):
        rules = re.sub(r'weapons += "all"\n', "", rules).removesuffix("[bout]\n")
    used = {name for row in (*units, *game.weapons) for name in read_listing(row.abilities)}
    special = [block for name, block in abilities.items() if name in used]
    special += ("\n".join([f"[abilities.{_key(name)}]", *_aligned(it)]) for name, it in game.abilities.items())
    read = _words("\n".join([rules, *special]))
    on_a_table = re.sub(r"(?m)^defaults\.(\w+) .*\n", lambda line: line[0] * (line[1] in read), system.table)
    table = _table(game, on_a_table)
    read |= _words(on_a_table * bool(table))
    for unit in units:
        unit.stats = {stat: it for stat, it in unit.stats.items() if stat in read or stat not in _ONLY_IF_READ}
    tags = read & {tag for row in (*units, *game.weapons) for tag in row.tags}
    defaults = {**system.defaults, **{word: False for word in sorted(read) if word.startswith("is_")}}
    defaults = {
        stat: it
        for stat, it in defaults.items()
        if stat not in tags and (stat in (*read, *_ENGINE_STATS) or system.is_stand_in)
    }
    defaults |= dict.fromkeys(() if game.weapons else system.weapon_stats, 1)
    passed_over = [f"{name} is not imported, since {why}." for name, why in game.passed_over.items()]
    factions = list(_factions(game))
    notes = [*system.notes, *army.notes]
    notes += [f"Its factions are {listed(game.factions, most=8)}."] if factions else []
    played = "" if system.is_stand_in else f" They fight by the rules of {system.name}."
    opening = f"Read {counted(len(units), 'unit')} from {label(source)}, as {army.kind}.{played}"
    lacking = [unit for unit in units if unit.left_out]
    parts = [
        "\n".join(
            map(_comment, [opening, *notes, "Rules that are not played are listed at the end, under [left_out]."])
        ),
        "\n".join(_aligned({"format": 1, "name": army.title, "credit": f"{system.credit} {army.credit}".strip()})),
        rules.strip(),
        *_matchups(game),
        table,
        *factions,
        "\n".join(["[defaults]", *_aligned(defaults)]),
        "\n".join(["[units]", *_units(game, tags, defaults)]),
        "\n".join(["[weapons]", *(_row(it, tags, defaults) for it in game.weapons)]) * bool(game.weapons),
        *special,
        "# Results warn of these. When you have written a rule, or it does not matter, take it off its list.\n"
        + "\n".join(
            ["[left_out]", _entry("game", list(dict.fromkeys(filter(None, (*system.left_out, *army.rules))))[:200])]
        ),
        "\n".join(["[left_out.units]", *(_entry(it.name, it.left_out[:500]) for it in lacking)]) * bool(lacking),
        "\n".join(map(_comment, passed_over)),
    ]
    text = "\n\n".join(filter(None, parts)) + "\n"
    if len(text.encode()) > limits.FILE_BYTES:
        cause = f"this would make a game file of over {limits.FILE_BYTES // 10**6} MB"
        raise InputError(cause, "That is the limit: import a part of it.")
    said = [opening, *notes]
    said += [f"Rules of {counted(len(lacking), 'unit')} are not played: [left_out] lists them."] * bool(lacking)
    if passed_over:
        said.append(f"Not imported, for reasons at the end of the file: {listed(game.passed_over, most=5)}.")
    return Written(text, "\n".join(said))


def _words(rules: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"#.*", "", rules)))


def _matchups(game: Gathered) -> Iterator[str]:
    """Of the first few squads, the two that are most alike in size."""
    if groups := [group for group in game.groups if group.can_attack][:50]:
        pairs = combinations(groups if groups[1:] else 2 * groups, 2)
        pair = min(pairs, key=lambda it: abs(it[0].size - it[1].size) / (1 + abs(it[0].size) + abs(it[1].size)))
        yield f"[matchups.first] # an example, for you to replace\n{_entry('sides', [group.side for group in pair])}"


def _table(game: Gathered, rules: str) -> str:
    """Both teams have the same few squads, of a middling size."""
    if not (rules and (groups := [group for group in game.groups if group.can_attack][:50])):
        return ""
    middling = median(group.size for group in groups)
    chosen = sorted(groups, key=lambda group: abs(group.size - middling))[:ARMY_SQUADS]
    squads = ((_value(part), at) for group in chosen for at, part in enumerate(group.parts))
    lines = (f"  {{ unit = {part}{', joins = true' * bool(at)} }}," for part, at in squads)
    return "\n".join([f"{rules}army = [", *lines, "]"])


def _factions(game: Gathered) -> Iterator[str]:
    """None unless there are two. Where units have costs, one that has none is only another's option."""
    priced = {unit.name for unit in game.units if "cost" in unit.stats}
    advice = "# What each army list is drawn from. Take out the units that you do not play: fewer are priced sooner.\n"
    for faction, squads in game.factions.items() if len(game.factions) > 1 else ():
        if units := list(dict.fromkeys(it for squad in squads for it in squad if it in priced or not priced)):
            yield f"{advice}[factions.{_key(faction)}]\n{_entry('units', units)}"
            advice = ""


def _units(game: Gathered, tags: set[str], defaults: Mapping[str, Value]) -> Iterator[str]:
    for group in game.groups:
        if group.is_mixed:
            yield "\n" + _comment(f'{group.name} is the side "{group.side}".')
        yield from (_row(unit, tags, defaults) for unit in group.units)
        yield from [""] * group.is_mixed


def _row(row: Row, tags: set[str], defaults: Mapping[str, Value]) -> str:
    is_usual = {stat for stat, it in row.stats.items() if stat != "reach" and it == defaults.get(stat)}
    stats = {stat: it for stat, it in row.stats.items() if stat not in is_usual}
    weapons = [weapon.name for weapon in row.weapons] if isinstance(row, Unit) else []
    lists = {"tags": [tag for tag in row.tags if tag in tags], "weapons": weapons, "abilities": row.abilities}
    return _entry(row.name, {**stats, **{key: names for key, names in lists.items() if names}})


def _entry(key: str, value: Mapping[str, object] | Sequence[object]) -> str:
    """On one line if it fits."""
    if isinstance(value, Mapping):
        inner, (left, right) = [f"{_key(name)} = {_value(it)}" for name, it in value.items()], ("{ ", " }")
    else:
        inner, (left, right) = list(map(_value, value)), ("[", "]")
    if len(line := f"{_key(key)} = {left}{', '.join(inner)}{right}") <= WIDTH:
        return line
    lines = [" "]
    for item in inner:
        lines += [" "] * (len(lines[-1]) > 1 and len(lines[-1]) + len(item) + 2 > WIDTH)
        lines[-1] += f" {item},"
    return "\n".join([f"{_key(key)} = {left.strip()}", *lines, right.strip()])


def _aligned(keys: Mapping[str, object]) -> Iterable[str]:
    """A dot in a key is a path."""
    typed = {".".join(map(_key, key.split("."))): _value(it) for key, it in keys.items()}
    width = max((len(key) for key in typed if "." not in key), default=0)
    return (f"{key:{width}} = {it}" for key, it in typed.items())


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps("".join(filter(str.isprintable, value)) if isinstance(value, str) else value, ensure_ascii=False)


def _comment(text: str) -> str:
    plain = "".join(filter(str.isprintable, text))
    return textwrap.fill(plain, WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)
