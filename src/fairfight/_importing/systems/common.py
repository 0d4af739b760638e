"""What the systems share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from fairfight._importing.army import Army, Model, Weapon
from fairfight._importing.draft import Unit, UnreadableError
from fairfight._importing.values import amount, mean, slug, times, whole
from fairfight.sim import limits

Made = TypeVar("Made")


def rules_beside(module: str) -> str:
    return Path(module).with_suffix(".toml").read_text(encoding="utf-8")


def table_rules(engage: int) -> str:
    """For a game of squads that charge 2d6. They end with a scenario that has yet to be given its army."""
    return Path(__file__).with_name("table.toml").read_text(encoding="utf-8").replace("ENGAGE", str(engage))


def mostly(army: Army, fits: Callable[[Model], bool]) -> bool:
    models = [model for squad in army.squads for model in squad.models]
    return 2 * sum(map(fits, models)) > len(models)


def written(stats: Mapping[str, str], names: str) -> str:
    """The stat under the first of its names that is used."""
    return next((stats[name] for name in names.split() if name in stats), "")


def needed(stats: Mapping[str, str], names: str, least: int = 1) -> int:
    if (found := whole(written(stats, names))) is None or found < least:
        raise UnreadableError(names.split()[0], written(stats, names))
    return found


def or_none(stats: Mapping[str, str], names: str) -> int:
    """0 where there is a dash, or nothing."""
    text = written(stats, names)
    return 0 if text.strip(' -"').casefold() in ("", "n/a") else abs(needed(stats, names, -limits.NUMBER))


def control(stats: Mapping[str, str], name: str) -> int:
    """What a figure counts for on an objective. No fight turns on it, so a unit is not left out for lack of it."""
    return min(max(whole(written(stats, name)) or 0, 0), limits.FIGURES)


def rolled(stats: Mapping[str, str], names: str, count: int = 1) -> int | str:
    """A number or dice, for so many copies of a weapon."""
    if (found := amount(written(stats, names))) is None or 2 * count * mean(found) > limits.ATTACKS:
        raise UnreadableError(names.split()[0], written(stats, names))
    return times(count, found)


def merged(weapons: Iterable[Weapon]) -> list[Weapon]:
    """With like weapons counted as one."""
    alike: dict[object, Weapon] = {}
    for weapon in weapons:
        key = weapon.name, tuple(weapon.stats.items()), tuple(weapon.rules)
        count = weapon.count + (alike[key].count if key in alike else 0)
        alike[key] = Weapon(weapon.name, weapon.stats, count, weapon.rules)
    return list(alike.values())


def readable(unit: Unit, weapons: Iterable[Weapon], read: Callable[[Weapon], Made]) -> Iterator[Made]:
    for weapon in merged(weapons):
        try:
            yield read(weapon)
        except UnreadableError as why:
            unit.left_out.append(f"{weapon.name} ({why})")


def keyword(name: str) -> str:
    """The tag for a unit's keyword. It is marked, since a keyword can be any word, and so a stat's or a step's."""
    return f"is_{slug(name.removeprefix('Faction:'))}"
