"""The layers of a figure's stat: its unit's, under its upgrades', its weapon's, and those of counters and abilities.

An ability is such a stat too. Its value is its number, and 0 while the figure lacks it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fairfight.sim.errors import Place
from fairfight.sim.formula.syntax import Formula, parse
from fairfight.sim.gamefile.game import ENGINE_STATS, Game, Value
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.gamefile.special.gathering import AURA
from fairfight.sim.gamefile.special.schema import Ability


@dataclass(frozen=True)
class Fighter:
    """A kind of figure, as formulas see it."""

    squad: Squad
    side: int = 0
    weapon: str = ""
    army: int = 1
    """How many figures its side began with; 0 if some start off the table."""
    ability: str = ""
    """That it is using."""
    is_a_thing: bool = False
    """A structure or a marker, which takes no turns."""


class Layer(NamedTuple):
    """It applies while the figure has its `counter`; or with none, while its `ability` holds; or else always."""

    formula: Formula
    counter: str = ""
    ability: str = ""
    is_granted: bool = False
    """It gives an ability only to a figure that lacks it."""


def layers_of(game: Game, fighter: Fighter, name: str, in_play: Sequence[str]) -> list[Layer]:
    """Empty if the figure has no such stat."""
    ability = game.ability_at(name) if game.special.abilities else ""
    if ability not in game.special.abilities:
        layers = list(map(Layer, _written(game, fighter, name)))
    elif ability in in_play:
        layers = [*map(Layer, _listed(game, fighter, ability)), *_granted(game, ability, in_play)]
    else:
        return [Layer(parse(0))]
    return layers and [*layers, *_effects(game, fighter, name, in_play)]


def in_order(game: Game, fighter: Fighter, in_play: Sequence[str]) -> list[str]:
    """The abilities in play, those that the figure lists first."""
    return [name for name in dict.fromkeys((*listed_by(game, fighter.squad), *in_play)) if name in in_play]


def listed_by(game: Game, squad: Squad) -> list[str]:
    """Its own abilities and its weapons'."""
    lists = [squad.abilities(game), *(game.special.listed.get(("weapons", it), {}) for it in squad.weapons(game))]
    return [name for listed in lists for name, number in listed.items() if number]


def _written(game: Game, fighter: Fighter, name: str) -> Iterator[Formula]:
    file, squad = game.file, fighter.squad
    unit, weapon = file.units[squad.unit], file.weapons.get(fighter.weapon)
    if name in (changes := dict(squad.changes)):
        yield parse(changes[name], Place(key=f"{squad.label}.{name}"))
    elif name in unit.stats:
        yield game.formula(unit.stats[name], "units", squad.unit, name)
    elif name in unit.tags or name in file.defaults.tags:
        yield parse(1)
    elif name in file.defaults.stats:
        yield game.formula(file.defaults.stats[name], "defaults", name)
    elif name in ENGINE_STATS or name in game.tags:
        yield parse(ENGINE_STATS.get(name, 0))
    for upgrade in squad.upgrades if name not in changes else ():
        if name in (row := file.upgrades[upgrade]).stats or name in row.tags:
            yield game.formula(row.stats.get(name, 1), "upgrades", upgrade, name)
    if weapon and (name in weapon.stats or name in weapon.tags):
        yield game.formula(weapon.stats.get(name, 1), "weapons", fighter.weapon, name)
    if fighter.ability and name in game.special.abilities[fighter.ability].tags:
        yield parse(1)


def _listed(game: Game, fighter: Fighter, name: str) -> Iterator[Formula]:
    squad, ability = fighter.squad, game.special.abilities[name]
    own = squad.abilities(game).get(name, "called" in ability.on)
    yield _number(game, name, own, "units", squad.unit, "abilities", name)
    for weapon in [fighter.weapon] if _goes_with_its_weapon(ability) else () if own else squad.weapons(game):
        if number := game.special.listed.get(("weapons", weapon), {}).get(name):
            yield _number(game, name, number, "weapons", weapon, "abilities", name)


def _goes_with_its_weapon(ability: Ability) -> bool:
    return ability.on == ("attack",) or (ability.is_always and not ability.is_aura)


def _number(game: Game, name: str, number: Value, *key: str) -> Formula:
    usual = game.special.abilities[name].x
    return (
        game.formula(usual, "abilities", name, "x")
        if number is True and usual is not None
        else game.formula(number, *key)
    )


def _granted(game: Game, name: str, in_play: Sequence[str]) -> Iterator[Layer]:
    for counter, row in game.file.counters.items():
        if name in row.grants:
            yield Layer(_number(game, name, row.grants[name], "counters", counter, "grants"), counter, is_granted=True)
    for giver in in_play:
        if name in (ability := game.special.abilities[giver]).grants:
            number = _number(game, name, ability.grants[name], "abilities", giver, "grants")
            yield Layer(number, AURA.format(giver) * ability.is_aura, giver, is_granted=True)


def _effects(game: Game, fighter: Fighter, name: str, in_play: Sequence[str]) -> Iterator[Layer]:
    for counter, row in game.file.counters.items():
        if name in row.effects:
            yield Layer(game.formula(row.effects[name], "counters", counter, "effects", name), counter)
    changing = [it for it in in_play if name in game.special.abilities[it].effects]
    for giver in in_order(game, fighter, changing) if changing else ():
        ability = game.special.abilities[giver]
        formula = game.formula(ability.effects[name], "abilities", giver, "effects", name)
        yield Layer(formula, AURA.format(giver) * ability.is_aura, giver)
