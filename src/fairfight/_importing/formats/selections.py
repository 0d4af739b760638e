"""BattleScribe's selections: the tree of what was chosen for a unit, and the figures that it comes to."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from fairfight._importing.army import Model, Rule, Squad, Weapon, shared_out
from fairfight._importing.values import Table, label, likest, number, slug, tables, text

_WEAPON = re.compile(r"weapon|armament|\bguns?\b|\battacks?\b|melee|ranged", re.IGNORECASE)
_NO_BODY = re.compile(
    r"abilit|spell|psy|power|prayer|magic|rule|wargear|equipment|upgrade|track|damage|explo|transport|table|scroll",
    re.IGNORECASE,
)


@dataclass
class Selection:
    name: str
    type: str = ""
    count: int = 1
    """In the whole unit, and so is its `cost`."""
    cost: float = 0
    bodies: list[Model] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    parts: list["Selection"] = field(default_factory=list)

    def add_profile(self, profile: Table) -> None:
        """A profile is a figure's stats, a weapon's, or a rule. Each system has its own names for those."""
        name, kind = label(profile.get("name")), text(profile.get("typeName") or profile.get("profileTypeName"))
        stats = {
            slug(text(it.get("name"))): text(it.get("$text", it.get("value")))
            for it in tables(profile.get("characteristics"))
        }
        if stats.keys() >= {"range", "a", "s", "d"} or (_WEAPON.search(kind) and len(stats) > 1):
            self.weapons.append(Weapon(name, stats, self.count))
        elif not _NO_BODY.search(kind) and sum(bool(re.match(r"\+?[0-9]", it)) for it in stats.values()) > 1:
            self.bodies.append(Model(name, stats))
        else:
            self.rules.append(Rule(name, text(" ".join(stats.values()))))

    def whole(self) -> Iterator["Selection"]:
        yield self
        for part in self.parts:
            yield from part.whole()

    @cached_property
    def has_body(self) -> bool:
        return bool(self.bodies) or any(part.has_body for part in self.parts)

    @cached_property
    def has_model(self) -> bool:
        return self.type == "model" or any(part.has_model for part in self.parts)


def cost_of(entry: Table) -> dict[str, float]:
    """Those of its costs that are points, by their ids."""
    return {
        text(cost.get("typeId") or cost.get("costTypeId")): number(cost.get("value"))
        for cost in tables(entry.get("costs"))
        if slug(text(cost.get("name"))) in ("pts", "pt", "points", "gc", "cans", "credits", "ducats", "gold")
    }


def faction_of(catalogue_name: object) -> str:
    """Without the heading that it is filed under, as in "Xenos - Orks"."""
    return label(catalogue_name).rpartition(" - ")[2]


def squad_of(unit: Selection, faction: str) -> Squad:
    return Squad(unit.name, _models(unit, []), faction)


def _models(chosen: Selection, bodies_above: list[Model]) -> list[Model]:
    """A selection hands its gear, rules and cost down to the figures in it."""
    members, gear = [], [replace(chosen, parts=[])]
    for part in chosen.parts:
        if part.has_model or (part.has_body and not chosen.bodies and chosen.type != "model"):
            members.append(part)
        else:
            gear += part.whole()
    own = [body for it in gear for body in it.bodies]
    bodies = own + bodies_above
    models = [model for member in members for model in _models(member, bodies)]
    is_a_figure = not models or (chosen.type == "model" and own and all(it.stats is not own[0].stats for it in models))
    rules = [rule for it in gear for rule in _rules(it, is_part=it is not gear[0])]
    weapons = [weapon for it in gear for weapon in it.weapons]
    cost = sum(it.cost for it in gear)
    if is_a_figure and bodies:
        choices = own or bodies
        body = choices[likest(chosen.name, [it.name for it in choices[:50]])]
        rules += [Rule(f"its other profile, {it.name}") for it in own if it.stats != body.stats]
        keywords = [word for it in gear for word in it.keywords]
        figure = Model(chosen.name, body.stats, [], rules, keywords, chosen.count, cost / chosen.count)
        return [*shared_out(figure, weapons), *models]
    figures = sum(model.count for model in models)
    for model in models:
        model.rules, model.keywords = [*rules, *model.rules], [*chosen.keywords, *model.keywords]
        model.cost += cost / figures
    if not (weapons and models):
        return models
    for_all = [replace(it, count=it.count // figures) for it in weapons if it.count % figures == 0]
    armed = [replace(model, weapons=[*model.weapons, *for_all]) for model in models]
    most = max(range(len(armed)), key=lambda place: armed[place].count)
    armed[most : most + 1] = shared_out(armed[most], [it for it in weapons if it.count % figures])
    return armed


def _rules(chosen: Selection, is_part: bool) -> list[Rule]:
    """Without the rules that only explain a weapon's keywords. An upgrade that says nothing is a rule by its name."""
    if is_part and not (chosen.rules or chosen.weapons or chosen.bodies or chosen.parts):
        return [Rule(chosen.name)]
    keywords = _letters(value for weapon in chosen.weapons for value in weapon.stats.values())
    return [rule for rule in chosen.rules if _letters([rule.name]) not in keywords]


def _letters(texts: Iterable[str]) -> str:
    return re.sub(r"[\W_]+", "", "".join(texts).casefold())
