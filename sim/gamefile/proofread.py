"""Checking that a game file's names all mean something, before any fight is set up."""

import json
from collections.abc import Collection, Mapping

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, did_you_mean, nearest, unknown
from fairfight.sim.formula.functions import check_call
from fairfight.sim.formula.operations import BAD_FACES, TOO_MANY_DICE
from fairfight.sim.formula.syntax import Formula, Syntax
from fairfight.sim.gamefile.checking import check_value, read_listing
from fairfight.sim.gamefile.game import ENGINE_STATS, Game
from fairfight.sim.gamefile.schema import BOUT_CHOICES, UPKEEP_STEPS, Steps, Unit, engine_steps
from fairfight.sim.gamefile.special.library import library
from fairfight.sim.gamefile.vocabulary import RESERVED, vocabulary


def proofread(game: Game) -> None:
    """Raise the first mistake. A stat that one unit lacks is only found when that unit needs it."""
    _check_rows(game)
    _check_clashes(game)
    game.factions.check(game.stat_names)
    words = vocabulary(game)
    for key, steps in words.step_lists.items():
        _check_steps(game, key, steps)
    every_step = tuple(name for steps in words.step_lists.values() for name in steps.named)
    for key, listed in game.special.listed.items():
        for name, number in listed.items():
            check_formula(game, game.formula(number, *key, "abilities", name))
    for formula in words.stats:
        check_formula(game, formula)
    for formula in words.cells:
        check_formula(game, formula, every_step)
    for setting, formula in words.settings():
        if setting in BOUT_CHOICES and formula.tree.kind == "name" and not words.is_own(formula.tree.name):
            name = formula.tree.name
            raise InputError(f'"{name}" is not one of its choices', nearest(name, BOUT_CHOICES[setting]), formula.place)
        check_formula(game, formula)


def check_formula(game: Game, formula: Formula, steps: tuple[str, ...] = (), later: Collection[str] = ()) -> None:
    """Check its names, words, functions and dice. It may read `steps`, and not yet those that come `later`."""
    words = vocabulary(game)
    for node in formula.tree.walk():
        if node.kind == "number" or (node.kind == "name" and (node.name in words.names or node.name in steps)):
            continue
        place = formula.place.at(node.column)
        if node.kind == "name" and node.name in later:
            raise InputError(
                f'the step "{node.name}" has not been rolled yet', "A step can read only those above it.", place
            )
        if node.kind in ("name", "target") and node.name not in words.names and node.name != "it":
            raise words.unknown_name(node.name, steps if node.kind == "name" else (), place)
        if node.kind == "word":
            words.word(node.name, place)
        elif node.kind == "lookup":
            words.lookup(node.name, place)
        elif node.kind == "call":
            check_call(node, place)
            if node.name == "draw" and (deck := node.parts[0]).kind == "name" and deck.name not in game.special.decks:
                fix = did_you_mean(deck.name, game.special.decks) or f"Add [decks.{deck.name}], with its cards."
                raise InputError(f'there is no deck "{deck.name}"', fix, formula.place.at(deck.column))
            if node.name in ("gave", "got"):
                _check_link(game, node.parts[0].name, formula.place.at(node.parts[0].column))
        elif node.kind == "dice" and (trouble := _impossible_dice(*node.parts)):
            raise InputError(*trouble, place)


def _check_link(game: Game, name: str, place: Place) -> None:
    if name not in game.file.counters:
        raise unknown("counter", name, game.file.counters, place)
    if game.file.counters[name].held_by != "figure":
        raise InputError("only a figure's own counter remembers who gave it", "Take out its held_by.", place)


def _impossible_dice(count: Syntax, sides: Syntax) -> tuple[str, str] | None:
    if sides.kind == "number" and not 1 <= sides.number <= limits.FACES:
        return BAD_FACES
    return TOO_MANY_DICE if count.kind == "number" and count.number > limits.DICE else None


def _check_rows(game: Game) -> None:
    file, place = game.file, game.document.place
    for key, unit in ((key, row) for key, row in game.rows.items() if isinstance(row, Unit)):
        if not key[-1]:
            raise InputError("a unit has no name", "Give it one.", place(*key))
        if len(unit.stats) > limits.STATS:
            raise InputError(f"this has over {limits.STATS} stats", "That is the limit.", place(*key))
        for stat, value in unit.stats.items():
            try:
                check_value(value)
            except InputError as error:
                fix = did_you_mean(stat, ("tags", "weapons", "abilities")) or error.fix
                raise InputError(error.cause, fix, place(*key, stat)) from None
        for weapon in unit.weapons or ():
            if weapon not in file.weapons:
                raise unknown("weapon", weapon, file.weapons, place(*key, "weapons"))
    for key, row in game.rows.items():
        _check_stat_called_abilities(game, row.stats.get("abilities"), (*key, "abilities"))
    for name, weapon_row in file.weapons.items():
        if weapon_row.uses and weapon_row.uses not in file.attacks:
            raise unknown("list of steps in [attacks]", weapon_row.uses, file.attacks, place("weapons", name, "uses"))
    for name, counter in file.counters.items():
        for stat in counter.effects:
            if stat not in (*game.stat_names, *game.special.abilities) or stat == "health":
                stats = sorted(game.stat_names - {"health"})
                raise unknown("stat for it to change called", stat, stats, place("counters", name, "effects", stat))
    used = {weapon for unit in file.units for weapon in game.weapons(unit)}
    if file.attack is None and any(not weapon or not file.weapons[weapon].uses for weapon in used):
        fix = 'Add an [attack] table with a step such as deals = "d6 >= 4".'
        raise InputError("the game does not say how to attack", fix, place())


def _check_stat_called_abilities(game: Game, written: object, key: tuple[str, ...]) -> None:
    """It may be a stat like any other, unless it names an ability and cannot be one."""
    if not (game.reads_abilities and isinstance(written, str)):
        return
    items = [item.strip() for item in written.split(",")]
    [first] = read_listing(items[:1])
    is_a_name = first in (*game.stat_names, *game.tags, *game.file.counters, *game.file.rulings, *game.file.dice)
    if first in (*game.special.abilities, *library()) and not is_a_name and first not in game.file.units:
        fix = f"Write abilities = {json.dumps(items, ensure_ascii=False)}."
        raise InputError("abilities must be in a list", fix, game.place(*key))


def _check_clashes(game: Game) -> None:
    """One name means one thing. A stat may share a name with a counter (its start) or a tag (its value)."""
    file = game.file
    stats: dict[str, tuple[str, ...]] = {}
    for key, row in game.rows.items():
        stats |= {stat: (*key, stat) for stat in row.stats if stat not in stats}
        stats |= {tag: (*key, "tags") for tag in row.tags if tag not in stats}
    taken: dict[str, str] = dict.fromkeys(ENGINE_STATS, "stat")
    kinds: list[tuple[str, Mapping[str, tuple[str, ...]]]] = [
        ("stat", {name: key for name, key in stats.items() if name not in file.counters}),
        *((kind, {name: (table, name) for name in getattr(file, table)}) for kind, table in _OWN_TABLES),
    ]
    for key, steps in vocabulary(game).step_lists.items():
        kinds.append(("step", {name: (*key, name) for name in steps.named}))
    for kind, names in kinds:
        for name, key in names.items():
            if name in RESERVED:
                fix = 'How far a unit or weapon can attack is called "reach".' if name == "range" else "Rename it."
                raise InputError(f'"{name}" is a built-in name', fix, game.document.place(*key))
            if taken.setdefault(name, kind) != kind:
                raise InputError(
                    f"this {kind} has the name of a {taken[name]}", "Rename one.", game.document.place(*key)
                )


_OWN_TABLES = (("counter", "counters"), ("ruling", "rulings"), ("die", "dice"))


def _check_steps(game: Game, key: tuple[str, ...], steps: Steps) -> None:
    place, names = game.document.place, tuple(steps.named)
    if len(names) > limits.STEPS:
        raise InputError(f"there are over {limits.STEPS} steps here", "That is the limit.", place(*key))
    for number, (name, value) in enumerate(steps.named.items()):
        check_formula(game, game.formula(value, *key, name), names[:number], names[number:])
    for change, counters in (("gives", steps.gives), ("gains", steps.gains)):
        for counter, value in counters.items():
            if counter not in game.file.counters:
                fix = did_you_mean(counter, game.file.counters) or f"Add a [counters.{counter}] table."
                raise InputError(f'there is no counter "{counter}"', fix, place(*key, change, counter))
            check_formula(game, game.formula(value, *key, change, counter), names)
    engine_reads = engine_steps(key)
    if steps.gives and key[0] in UPKEEP_STEPS:
        raise InputError("there is no target here to give anything to", "Use gains.", place(*key, "gives"))
    for name in unread_steps(game, key):
        if guess := did_you_mean(name, set(engine_reads) - set(names), cutoff=0.75):
            raise InputError("nothing reads this step", guess, place(*key, name))
    if not (steps.gives or steps.gains or set(names) & set(engine_reads) - {"when"}):
        fix = f"End them with a step called {engine_reads[0]}: the health that is lost."
        raise InputError("these steps change nothing", fix, place(*key))


def unread_steps(game: Game, key: tuple[str, ...]) -> list[str]:
    """Those of one list that neither the engine nor a formula reads."""
    words = vocabulary(game)
    read = set(engine_steps(key)).union(
        *(formula.mentions for formula in (*words.in_steps(key), *words.cells, *words.in_abilities))
    )
    return [name for name in words.step_lists[key].named if name not in read]
