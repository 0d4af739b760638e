"""What a game file is allowed to say, but its designer probably did not mean."""

import math
from collections.abc import Collection, Iterator

from fairfight.sim.errors import InputError, Place, did_you_mean
from fairfight.sim.gamefile.factions import FACTION
from fairfight.sim.gamefile.game import ANALYSIS_STATS, WEAPON_STATS, Game
from fairfight.sim.gamefile.proofread import unread_steps
from fairfight.sim.gamefile.schema import engine_steps
from fairfight.sim.gamefile.sergeants import GOES_WITH
from fairfight.sim.gamefile.vocabulary import vocabulary

USUAL_NAMES = {
    **dict.fromkeys(("hp", "hit_points", "hitpoints", "wounds", "wound", "w", "life", "stamina", "hull"), "health"),
    **dict.fromkeys(("a", "att", "atk"), "attacks"),
    **dict.fromkeys(("pts", "points", "price"), "cost"),
    **dict.fromkeys(("models", "figures", "unit_size"), "squad"),
    **dict.fromkeys(("rng", "max_range", "weapon_range", "range_in"), "reach"),
}
"""What rosters call the stats that fairfight reads itself."""
_NAMES_FOR_MOVE = ("move", "movement", "speed", "mv", "m", "move_in")


def sheet_doubts(game: Game) -> Iterator[InputError]:
    """Cells that need the same remedy share one warning."""
    alike: dict[str, list[InputError]] = {}
    for doubt in game.document.doubts.values():
        alike.setdefault(doubt.fix, []).append(doubt)
    for first, *others in alike.values():
        where = [it.place.cell or f"line {it.place.line}" for it in others]
        also = f" The same goes for {', '.join(where[:10])}{' and more' * (len(where) > 10)}." * bool(where)
        yield InputError(first.cause, first.fix + also, first.place)


def unread(game: Game, read_by_engine: Collection[str] = ()) -> Iterator[InputError]:
    """A warning for each stat, step, weapon and list of steps that no rule comes to."""
    for_lists = (*ANALYSIS_STATS, FACTION, GOES_WITH)
    yield from _unread_stats(game, {*vocabulary(game).read, *for_lists, *game.tags, *read_by_engine})
    file, place = game.file, game.document.place
    for key in vocabulary(game).step_lists:
        for name in unread_steps(game, key):
            if name not in read_by_engine:
                yield InputError("nothing reads this step", _way_to_count(game, key), place(*key, name))
    for weapon in file.weapons:
        is_in_an_armoury = place("weapons", weapon).cell  # a sheet may list more than is used
        if weapon not in vocabulary(game).weapons_in_use and not is_in_an_armoury:
            fix = f'Give a unit weapons = ["{weapon}"], or take it out.'
            yield InputError("no unit has this weapon", fix, place("weapons", weapon))
    for name in file.attacks:
        if all(weapon.uses != name for weapon in file.weapons.values()):
            fix = f'Give a weapon uses = "{name}", or take them out.'
            yield InputError("no weapon uses these steps", fix, place("attacks", name))


def _unread_stats(game: Game, read: set[str]) -> Iterator[InputError]:
    """Those for which there is no advice of their own share one warning."""
    places: dict[str, Place] = {}
    for key, row in game.rows.items():
        for stat, value in row.stats.items():
            place = game.document.place(*key, stat)
            is_for_people = place.cell and str(value).startswith("'")  # a sheet's column of words, such as factions
            if stat not in read and not is_for_people:
                places.setdefault(stat, place)
    stats_read, others = read & {*game.stat_names, *ANALYSIS_STATS}, []
    for stat, place in places.items():
        if fix := _way_to_be_read(stat, stats_read):
            yield InputError(f'no rule reads the stat "{stat}"', fix, place)
        else:
            others.append(stat)
    if others:
        *more, last = (f'"{stat}"' for stat in others)
        place, it = places[others[0]], "each" if more else "it"
        drop = "list its column in leave_out_columns under [sheet]" if place.cell else "take it out"
        named = f"stats {', '.join(more)} and {last}" if more else f"stat {last}"
        yield InputError(f"no rule reads the {named}", f"Use {it} in a step, or {drop}.", place)


def _way_to_be_read(stat: str, stats_read: Collection[str]) -> str:
    if stat in USUAL_NAMES:
        return f'If it is the {USUAL_NAMES[stat]}, add {USUAL_NAMES[stat]} = "{stat}" under [defaults].'
    if stat in _NAMES_FOR_MOVE:
        return f'Nobody moves in a bout unless you add move = "{stat}" under [bout].'
    return did_you_mean(stat, sorted(stats_read), cutoff=0.7)


def _way_to_count(game: Game, key: tuple[str, ...]) -> str:
    harm = engine_steps(key)[0]
    if harm not in vocabulary(game).step_lists[key].named:
        return f"No step is called {harm}, so these steps do no damage. If this one is the health lost, call it {harm}."
    return "Use it in a later step, or take it out."


def endless_reach(game: Game) -> Iterator[InputError]:
    """A roster leaves the range of a close fighter empty, but here that is no limit."""
    lacking = [unit for unit in game.file.units if "reach" not in game.stats(unit)]
    if len(lacking) < len(game.file.units):
        for unit in lacking:
            if game.weapons(unit) == ("",) and game.stats(unit).get("attacks") != 0:
                fix = "If it fights only at close quarters, give it reach = 1, or put that under [defaults]."
                cause = f"{game.label(unit)} has no reach, so it attacks at any range"
                yield InputError(cause, fix, game.document.place("units", unit))


def crowded_out(game: Game) -> Iterator[InputError]:
    """A warning for each weapon that no bout uses, since one listed before it can always attack in its place."""
    bout = game.file.bout
    if bout.weapons != "first" or bout.opening is not False:
        return
    for unit in game.file.units:
        weapons = game.weapons(unit)
        for place, later in (it for it in enumerate(weapons) if not _serves_an_ability(game, it[1])):
            if earlier := next((it for it in weapons[:place] if _always_serves(game, unit, it, later)), None):
                cause = (
                    f"{game.label(unit)} never uses its {later}, since its {earlier} comes first and can always attack"
                )
                fix = f'List the {later} first, give the {earlier} a limit, or add weapons = "all" under [bout].'
                yield InputError(cause, fix, game.document.place("units", unit, "weapons"))


def _serves_an_ability(game: Game, weapon: str) -> bool:
    """As a shield does, which is carried for the ability that it gives its bearer."""
    listed = (game.special.abilities[name] for name in game.special.listed.get(("weapons", weapon), ()))
    is_its_own = (it.on == ("attack",) or (it.is_always and not it.is_aura) for it in listed)
    return weapon in vocabulary(game).weapons_of_abilities or not all(is_its_own)


def _always_serves(game: Game, unit: str, earlier: str, later: str) -> bool:
    """It is judged by plain numbers alone: a formula may be anything."""
    first, second = game.file.weapons[earlier], game.file.weapons[later]
    mine, theirs = ({"attacks": 1, "reach": math.inf} | game.stats(unit) | dict(it.stats) for it in (first, second))
    numbers = mine["attacks"], mine["reach"], theirs["reach"], mine.get("reload", 1), mine.get("ammo", 0)
    if any(isinstance(number, str) for number in numbers):
        return False
    attacks, reach, other_reach, reload, ammo = map(float, numbers)
    steps = game.file.attacks[first.uses] if first.uses else game.file.attack
    return (
        first.aims_at == second.aims_at == "enemies"
        and (attacks >= 1 and reach >= other_reach and reload <= 1 and not ammo)
        and (steps is not None and "when" not in steps.named)
        and not vocabulary(game).changed_by_abilities & {"attacks", "when", *WEAPON_STATS}
        and not any("attacks" in counter.effects for counter in game.file.counters.values())
    )
