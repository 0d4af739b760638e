"""Stats that a weapon hides or cannot give, and things that are declared and never read."""

from collections.abc import Iterator

from fairfight.sim.errors import InputError, Place, did_you_mean
from fairfight.sim.gamefile.game import ANALYSIS_STATS, flattened
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.ignored.reads import Reads


def hidden_stats(reads: Reads) -> Iterator[InputError]:
    """One warning for each stat, since a whole column of a sheet may be hidden alike."""
    game, found = reads.game, dict[str, InputError]()
    for unit, row in game.file.units.items():
        for stat in row.stats:
            is_news = stat not in found or f"{unit}.{stat}" in game.changes
            if is_news and (warning := hidden(reads, unit, stat, game.document.place("units", unit, stat))):
                found[stat] = warning
    yield from found.values()
    for stat in game.file.defaults.stats:
        if f"defaults.{stat}" in game.changes and all(stat in row.stats for row in game.file.units.values()):
            fix = f"Change it for a unit, as UNIT.{stat}."
            yield InputError(f"every unit has its own {stat}", fix, game.document.place("defaults", stat))


def hidden(reads: Reads, unit: str, stat: str, place: Place) -> InputError | None:
    """If each of the unit's weapons puts its own value in place of this one."""
    weapons = reads.game.weapons(unit)
    if reads.of_unit(unit, stat) or not all(reads.replaces(weapon, stat) for weapon in weapons):
        return None
    whose = f"its {weapons[0]} has" if len(weapons) == 1 else "each of its weapons has"
    fix = f'Change {weapons[0]}.{stat} instead, or have the weapon read it, as in {stat} = "{stat} + 1".'
    return InputError(f"{reads.game.label(unit)}'s {stat} is never used, since {whose} its own", fix, place)


def weapon_stats(reads: Reads) -> Iterator[InputError]:
    """A shield's armour does nothing, as a weapon counts only while its bearer attacks with it."""
    game = reads.game
    read = reads.mentioned | reads.unarmed
    for name, weapon in game.file.weapons.items():
        for stat in (*weapon.stats, *weapon.tags):
            if stat in read and (stat not in reads.with_weapon(name) or stat in game.file.counters):
                cause = f"a weapon's {stat} counts only in attacks with it, and those do not read it"
                fix = "Add it to the cost of the unit." if stat in ANALYSIS_STATS else "Give it to the unit instead."
                yield InputError(
                    cause, fix, game.document.place("weapons", name, stat if stat in weapon.stats else "tags")
                )


def unread_tags(reads: Reads) -> Iterator[InputError]:
    """A roster's keywords are for people too, so there only a likely slip is told."""
    game, told = reads.game, {*reads.mentioned, *reads.game.file.counters, *reads.game.factions.named}
    read = sorted(told & game.tags)
    own = {("abilities", name): it for name, it in game.special.abilities.items() if name not in game.special.taken_at}
    for key, row in (*game.rows.items(), *own.items()):
        for tag in (tag for tag in row.tags if tag not in told):
            told.add(tag)
            place, slip = game.document.place(*key, "tags"), did_you_mean(tag, read, cutoff=0.8)
            if slip or not place.cell:
                fix = slip or f"Test it in a step, as {tag} or target.{tag}, or take it out."
                yield InputError(f'no rule reads the tag "{tag}"', fix, place)


def unread_declarations(reads: Reads) -> Iterator[InputError]:
    """A counter that terrain sets has a warning of its own."""
    file, tables = reads.game.file, reads.game.document.tables
    by_terrain = [name for path, name in flattened(tables.get("terrain", {})) if path.endswith((".inside", ".cover"))]
    counters = [name for name, it in file.counters.items() if not (it.effects or it.grants or name in by_terrain)]
    kinds = ("counter", "counters", counters), ("ruling", "rulings", file.rulings), ("die", "dice", file.dice)
    for kind, section, names in (*kinds, ("table", "tables", file.tables)):
        for name in names:
            if name not in reads.mentioned:
                fix = f"Use it in a formula{', give it effects' * (kind == 'counter')}, or take it out."
                yield InputError(f'no rule reads the {kind} "{name}"', fix, reads.game.place(section, name))
    weapons = vocabulary(reads.game).weapons_in_use
    has_more_units = "units" in tables.get("skirmish", ())
    if file.attack and not has_more_units and all(it and file.weapons[it].uses for it in weapons):
        fix = "Take uses out of a weapon, or take these steps out."
        yield InputError("every weapon uses other steps", fix, reads.game.document.place("attack"))
