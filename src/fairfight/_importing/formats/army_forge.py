"""One Page Rules' Army Forge: a list with its stats, or an army book."""

from collections.abc import Iterator, Sequence

from fairfight._importing.army import Army, Model, Rule, Squad, Weapon, shared_out
from fairfight._importing.files import File, Reading
from fairfight._importing.values import Table, how_many, label, number, table, tables, text
from fairfight.sim.errors import InputError, Place

SYSTEM = "the games of One Page Rules"


def knows(file: File) -> bool:
    return _is_saved_list(file) or any(
        unit.keys() >= {"quality", "defense", "size"} and unit.keys() & {"loadout", "weapons", "equipment"}
        for unit in _units(file)[:1]
    )


def read(files: Sequence[File], reading: Reading) -> Army:
    title = " and ".join(label(table(file.tree).get("name")) or label(file.stem) for file in files[:2])
    army = Army(title, "an Army Forge list", SYSTEM, "The data is from Army Forge.")
    for file in files:
        if _is_saved_list(file):
            cause = "this Army Forge file names its units only by number, and has none of their stats"
            fix = "Share the list as a link, change /share to /api/tts in that link, and save the page that it opens."
            raise InputError(cause, fix, Place(file.name))
        for unit in _units(file):
            army.add(_squad(unit)._replace(faction=label(table(file.tree).get("name")) or label(file.stem)))
        if any(unit.get("joinToUnit") for unit in _units(file)):
            army.rules.append("the joining of units")
        total, found = number(table(file.tree).get("listPoints")), sum(map(_cost, _units(file)))
        if total and abs(found - total) > 0.5:
            army.notes.append(f"Its units come to {found:g} points, but the list says {total:g}: check the costs.")
    return army


def _is_saved_list(file: File) -> bool:
    return "saveVersion" in table(file.tree) and "units" in table(table(file.tree).get("list"))


def _units(file: File) -> list[Table]:
    return tables(table(file.tree).get("units", file.tree))


def _cost(unit: Table) -> float:
    """An option may cost each unit of a book a different amount."""
    total = number(unit.get("cost"))
    for option in (table(it.get("option")) for it in tables(unit.get("selectedUpgrades"))):
        own = (it for it in tables(option.get("costs")) if it.get("unitId") == unit.get("id"))
        total += number(next(own, option).get("cost"))
    return total


def _squad(unit: Table) -> Squad:
    name, size = label(unit.get("customName")) or label(unit.get("name")), how_many(unit.get("size")) or 1
    stats = {stat: text(unit.get(stat)) for stat in ("quality", "defense")}
    model = Model(name, stats, rules=_rules(unit.get("rules", unit.get("specialRules"))), count=size)
    model.cost = _cost(unit) / size
    gear = tables(unit.get("loadout")) or [
        it for key in ("weapons", "equipment", "items") for it in tables(unit.get(key))
    ]
    weapons: list[Weapon] = []
    for item in gear:
        count, inside = how_many(item.get("count")), tables(item.get("content"))
        weapons += _weapons([item], 1) if "attacks" in item else _weapons(inside, count)
        rules = _rules([it for it in inside if "attacks" not in it] if inside or "attacks" in item else [item])
        model.rules += rules if count >= size else [Rule(f"{rule.name} on {count} of its {size}") for rule in rules]
    for upgrade in tables(unit.get("selectedUpgrades")):
        gains = [it for it in tables(table(upgrade.get("option")).get("gains")) if it.get("type") == "ArmyBookRule"]
        is_for_all = size == 1 or table(table(upgrade.get("upgrade")).get("affects")).get("type") in ("all", None)
        new = [rule for rule in _rules(gains) if rule not in model.rules]
        model.rules += new if is_for_all else [Rule(f"{rule.name} on some of its {size}") for rule in new]
    return Squad(name, shared_out(model, weapons))


def _weapons(gear: Sequence[Table], copies: int) -> Iterator[Weapon]:
    for it in gear:
        if "attacks" in it and (count := copies * how_many(it.get("count"))):
            stats = {stat: text(it.get(stat)) for stat in ("range", "attacks")}
            yield Weapon(label(it.get("name") or it.get("label")), stats, count, _rules(it.get("specialRules")))


def _rules(listed: object) -> list[Rule]:
    """Named as a card shows them, such as "Tough(3)"."""
    named = ((label(it.get("name") or it.get("label")), label(it.get("rating"))) for it in tables(listed))
    return [Rule(f"{name}({rating})" if rating else name) for name, rating in named]
