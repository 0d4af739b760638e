"""What each name in a formula stands for, for one kind of figure facing another."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, closest
from fairfight.sim.formula.binder import Lookup, bind, circular, custom_die
from fairfight.sim.formula.syntax import Syntax, parse
from fairfight.sim.formula.terms import FIGHT, OWN, TARGET, Fact, Term, both, constant, read, term, truth
from fairfight.sim.formula.values import Bound, Kind, alike
from fairfight.sim.gamefile.game import ENGINE_STATS, Game
from fairfight.sim.gamefile.special.gathering import AURA
from fairfight.sim.gamefile.vocabulary import BUILT_IN, OF_A_MISSION, vocabulary
from fairfight.sim.rules.abilities.census import census
from fairfight.sim.rules.abilities.decks import draw_from
from fairfight.sim.rules.layers import Fighter, Layer, layers_of
from fairfight.sim.rules.vocabulary import HEAD_COUNTS, NEUTRAL

__all__ = ["Fighter", "Scope"]

_IN_HALVES = ("moved", "charged", "height")


@dataclass
class Scope:
    """The `Names` of one rule.

    What changes during a fight is read as a `Fact`: a figure's "health" (where it is rolled), "health_left", "place"
    and "counter" (tagged with its name); and the fight's "range", "round", "answering" and `HEAD_COUNTS`, which `fixed`
    may settle or give a term for, as it may "counter NAME". A head count, tagged or not, that is about the target is as
    the target's side counts.
    """

    game: Game
    own: Fighter | None = None
    target: Fighter | None = None
    fixed: Mapping[str, Term] = field(default_factory=dict)
    in_play: tuple[str, ...] = ()
    """The abilities that anyone in this fight can come to have."""
    steps: dict[str, Bound] = field(default_factory=dict)
    edits: dict[tuple[bool, str], Bound] = field(default_factory=dict)
    """Stats and counters that abilities have changed in this attack, by whether they are the target's."""
    turned: bool = False
    """Whether `own` is the rule's target, whose stat is being worked out."""
    lower: Mapping[str, int] = field(default_factory=dict)
    """For a stat whose own formula is being read, the layer that its name then means."""
    slots: Iterator[int] = field(default_factory=count)
    under_way: list[Any] = field(default_factory=list)
    _stats: dict[tuple[bool, str, int], Bound] = field(default_factory=dict)

    def bind(self, written: Any, *key: str | int) -> Bound:
        """What the game file has at `key`."""
        return bind(self.game.formula(written, *key), self)

    def number(self, written: Any, *key: str | int) -> Term:
        """The same, where it must be a number."""
        return self.bind(written, *key).number(self.game.formula(written, *key).place)

    def word(self, text: str, place: Place) -> int:
        return vocabulary(self.game).word(text, place)

    def lookup(self, name: str, place: Place) -> Lookup:
        return vocabulary(self.game).lookup(name, place)

    def head_count(self, side: str, tag: str, place: Place, of_target: bool = False) -> Term:
        if of_target:
            return self.as_target(place).head_count(side, tag, place)
        self._figure(side, place)
        if tag:
            vocabulary(self.game).check_tag(tag, place)
        return read(Fact(TARGET if self.turned else FIGHT, side, tag))

    def count_figures(self, call: Syntax, within: Term | None, place: Place) -> Term:
        """Those with a tag, or of a unit, are kept count of. Any others are counted when they are asked for."""
        label, words = call.parts[0], vocabulary(self.game)
        is_label = label.kind == "word" or (
            label.kind == "name"
            and (label.name not in words.names or label.name in (*self.game.tags, *self.game.file.units))
        )
        if call.name in ("gave", "got"):
            self._figure(call.name, place)
            return self.fact(call.name, label.name)
        if is_label and within is None and call.name in HEAD_COUNTS:
            return self.head_count(call.name, label.name, place, call.of_target)
        scope = self.as_target(place) if call.of_target else self
        scope._figure(call.name, place)
        return scope.fact("census", census(call, within, place))

    def draw(self, deck: str, place: Place) -> Bound:
        self._figure(deck, place)
        return draw_from(self.game, deck, self.turned, self.slots, place)

    def value(self, name: str, of_target: bool, place: Place) -> Bound:
        game = self.game
        if of_target:
            return self.as_target(place).value(name, False, place)
        if name in self.steps:
            return self.steps[name]
        if name in game.file.counters:
            self._figure(name, place)
            return self.edits.get((self.turned, name)) or Bound(self.fact("counter", name))
        if name == "health":
            health = self.stat("health", place)
            return Bound(self.fact("health")) if health.term.rolls else health
        if name in game.stat_names or name in game.tags:
            return self.stat(name, place)
        if name in game.rulings:
            return self._plain(game.rulings[name], place)
        if name in game.file.dice:
            return custom_die([(self._face(face, place), copies) for face, copies in game.file.dice[name]], place)
        if name in game.file.units:
            return Bound(constant(int(self._figure(name, place).squad.unit == name)))
        if name in game.special.abilities and name not in BUILT_IN:
            return self.ability_number(name)
        return self._built_in(name, place)

    def has(self, stat: str) -> bool:
        return bool(self._layers(stat, Place()))

    def stat(self, name: str, place: Place) -> Bound:
        """Its value through all its layers, each of which can read the one below."""
        if (self.turned, name) in self.edits and name not in self.lower:
            return self.edits[self.turned, name]
        layers = self._layers(name, place)
        layer = self.lower.get(name, len(layers) - 1)
        if not layers:
            squad = self._figure(name, place).squad
            fix = f"Give it one, or give all units without one a value, like {name} = 0 under [defaults]."
            if stray := closest(name, set(squad.stats(self.game)) - {*ENGINE_STATS}, cutoff=0.8):
                fix = f'It has "{stray}": is that misspelt? {fix}'
            raise InputError(f'{squad.label} has no stat "{name}", which this needs', fix, place)
        key = (self.turned, name, layer)
        if key in self.under_way or layer < 0:
            raise circular(name, place)
        if key not in self._stats:
            self.under_way.append(key)
            try:
                self._stats[key] = replace(self, steps={}, lower={name: layer - 1})._over(name, layers[layer], place)
            finally:
                self.under_way.pop()
        return self._stats[key]

    def edit(self, name: str, of_target: bool, value: Bound) -> None:
        """Change a stat for the rest of this attack."""
        self.edits[of_target, name] = value
        self._stats.clear()

    def written(self, stat: str) -> Place:
        """Where the stat's value is given, leaving aside what can come and go. For an ability, that is its `x`."""
        layers = (it for it in self._layers(stat, Place()) if not it.counter)
        last = [it for it in layers if not it.ability or self.holds(it.ability) is constant(1)][-1]
        if last.ability and self.game.special.abilities[last.ability].x is not None:
            return self.written(self.game.ability_stat(last.ability))
        return last.formula.place

    def ability_number(self, ability: str) -> Bound:
        """Its `x`; or 1 if it has none; or 0 while the figure lacks it."""
        return self.stat(self.game.ability_stat(ability), self.game.place("abilities", ability))

    def has_ability(self, ability: str) -> Term:
        return _is_had(self.ability_number(ability).term)

    def within(self, ability: str, bearer: Scope | None = None) -> Scope:
        """For an ability's own formulas, which can read its `x`."""
        takes_one = self.game.special.abilities[ability].x is not None
        return replace(self, steps=self.steps | ({"x": (bearer or self).ability_number(ability)} if takes_one else {}))

    def holds(self, ability: str) -> Term:
        """Whether an `always` ability that is aimed at its bearer does."""
        had, when = self.has_ability(ability), self.game.special.abilities[ability].when
        if when is None or had is constant(0):
            return had
        return both(had, truth(self.within(ability).fixed_test(when, "abilities", ability, "when")))

    def fixed_test(self, written: Any, *key: str) -> Term:
        return dice_free(self.number(written, *key), self.game.formula(written, *key).place)

    def _layers(self, name: str, place: Place) -> list[Layer]:
        return layers_of(self.game, self._figure(name, place), name, self.in_play)

    def _over(self, name: str, layer: Layer, place: Place) -> Bound:
        """The layer's value while it applies, and otherwise that of the one below, which is what `name` means here."""
        if not (layer.counter or layer.ability):
            return bind(layer.formula, self)
        if edited := self.edits.get((self.turned, layer.counter)):
            test = edited.number(place)
        else:
            test = self.fact("counter", layer.counter) if layer.counter else self.holds(layer.ability)
        if layer.is_granted:
            test = both(term("not", _is_had(self.stat(name, place).term)), test)
        if test is constant(0):
            return self.stat(name, place)
        ability = self.game.special.abilities.get(layer.ability)
        if ability and ability.stacks and ability.x is None and not layer.is_granted:
            return self._stacked(name, layer, place)
        scope = self
        if ability and ability.x is not None:
            x = Bound(self.fact("counter", AURA.format(layer.ability)))
            scope = replace(self, steps={"x": x}) if ability.is_aura else self.within(layer.ability)
        value = bind(layer.formula, scope)
        if test is constant(1):
            return value
        below = self.stat(name, place)
        if value.term.op in ("add", "subtract") and value.term.parts[0] is below.term and below.term.facts:
            # What is below is written out only once, or each such effect would double the formula.
            return Bound(term(value.term.op, below.term, both(test, value.term.parts[1])))
        branches, kind, die = alike([value, below], layer.formula.place)
        return Bound(term("if", test, *branches), kind, die)

    def _stacked(self, name: str, layer: Layer, place: Place) -> Bound:
        """Once for each bearer."""
        values = [self.stat(name, place)]
        for _ in range(limits.STACKS):
            values.append(bind(layer.formula, replace(self, steps={name: values[-1]})))
        branches, kind, die = alike(values, layer.formula.place)
        bands = tuple((count, count) for count in range(limits.STACKS + 1))
        return Bound(term("lookup", self.fact("counter", layer.counter), *branches, value=bands), kind, die)

    def _built_in(self, name: str, place: Place) -> Bound:
        if name in OF_A_MISSION and name not in vocabulary(self.game).names:
            raise vocabulary(self.game).unknown_name(name, tuple(self.steps), place)
        if name in self.fixed:
            return Bound(self.fixed[name])
        if name in ("range", "round", "answering"):
            return Bound(read(Fact(FIGHT, name)))
        if name in HEAD_COUNTS:
            return Bound(self.head_count(name, "", place))
        if name in ("health_left", "place"):
            self._figure(name, place)
            return Bound(self.fact(name))
        if name in ("attacking", "defending"):
            return Bound(constant(int((self._figure(name, place).side == 0) == (name == "attacking"))))
        if name == "losses" and (
            not self._figure(name, place).army
            or any(self.game.special.abilities[it].adds_figures for it in self.in_play)
        ):
            return Bound(self.fact("losses"))
        if name == "losses":
            return Bound(
                term("subtract", constant(self._figure(name, place).army), self.head_count("allies", "", place))
            )
        if name in OF_A_MISSION:
            return Bound(self._of_a_mission(name, self._figure(name, place)))
        if name == "unit":
            return self._plain(self._figure(name, place).squad.unit, place)
        raise vocabulary(self.game).unknown_name(name, tuple(self.steps), place)

    def _of_a_mission(self, name: str, figure: Fighter) -> Term:
        if name in ("friendly", "neutral"):
            return constant(int(figure.side == (NEUTRAL if name == "neutral" else (self.target or figure).side)))
        name = "moved" if name == "charged" and "opposite" in self.fixed else name
        return term("divide", self.fact(name), constant(2)) if name in _IN_HALVES else self.fact(name)

    def as_target(self, place: Place) -> Scope:
        if self.target is None:
            raise InputError("there is no target here", "Only an attack's steps can read target.NAME.", place)
        return replace(self, own=self.target, target=self.own, turned=not self.turned, steps={}, lower={})

    def fact(self, name: str, tag: str = "") -> Term:
        return self.fixed.get(f"{name} {tag}") or read(Fact(TARGET if self.turned else OWN, name, tag))

    def _face(self, face: Any, place: Place) -> Bound:
        """One with several symbols is a pool of them."""
        if not isinstance(face, tuple):
            return self._plain(face, place)
        symbols = tuple(sorted(self._plain(symbol, place).term.value for symbol in face))
        return Bound(constant(symbols), Kind.SYMBOLS if any(isinstance(it, str) for it in face) else Kind.POOL)

    def _plain(self, value: Any, place: Place) -> Bound:
        if isinstance(value, str):
            return Bound(constant(self.word(value, place)), Kind.WORD)
        return bind(parse(value, place), self)

    def _figure(self, name: str, place: Place) -> Fighter:
        if self.own is None:
            raise InputError(f'there is no figure here to have "{name}"', "Only rulings can be read here.", place)
        return self.own


def dice_free(value: Term, place: Place) -> Term:
    if value.rolls or value.reads != value.facts:
        raise InputError("this cannot depend on dice", "Work it out from stats, counters and rulings alone.", place)
    return value


def _is_had(number: Term) -> Term:
    """Whether an ability's number is anything but 0. Dice always are."""
    if number.op == "if" and not number.parts[0].rolls:
        yes, no = map(_is_had, number.parts[1:])
        return yes if yes is no else term("if", number.parts[0], yes, no)
    return constant(1) if number.rolls else truth(number)
