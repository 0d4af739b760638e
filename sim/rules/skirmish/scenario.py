"""Reading a game's table sections, and finding each setting of one scenario."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import Formula, plain_name
from fairfight.sim.formula.terms import Term
from fairfight.sim.gamefile.checking import Section, Value, checked, read_listing
from fairfight.sim.gamefile.document import Origin
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.schema import BOUT_CHOICES, BoutSection
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.names import Scope
from fairfight.sim.rules.order import OrderOfPlay
from fairfight.sim.rules.settings import choice_setting, number_setting
from fairfight.sim.rules.skirmish.bystanders import bystanders_as_abilities
from fairfight.sim.rules.skirmish.schema import SharedKeys, TableFile

Key = tuple[str | int, ...]
CHOICES: dict[str, Sequence[str]] = {
    **{name: choices for name, choices in BOUT_CHOICES.items() if name in SharedKeys.model_fields},
    "order": v.ORDERS,
    "tie_break": v.TIE_BREAKS,
}
ADDED = ("units", "counters", "abilities", "measures", "defaults")
"""The sections that `[skirmish]` can add to."""
_FROM_BOUT = {*SharedKeys.model_fields} & {*BoutSection.model_fields} - {"rounds"}
_INHERITED_ORDERS = ("alternate", "simultaneous", "cards")
"""A table has a bout's other orders only if it asks for them."""


@lru_cache(maxsize=64)
def table_file(game: Game) -> TableFile:
    tables = game.document.tables
    return checked(TableFile, {name: tables[name] for name in TableFile.model_fields if name in tables}, game.document)


@lru_cache(maxsize=64)
def on_the_table(game: Game) -> Game:
    """The game with all that `[skirmish]` adds. Bouts neither see that nor wait for it."""
    document, file = game.document, table_file(game)
    tables, origins = dict(document.tables), dict(document.origins)
    for section in (it for it in ADDED if getattr(file.skirmish, it) or it in ("units", "counters")):
        tables[section] = {**tables.get(section, {}), **getattr(file.skirmish, section)}
        origins |= {key[1:]: at for key, at in document.origins.items() if key[:2] == ("skirmish", section) and key[2:]}
    listed = {**game.special.listed.get(("defaults",), {}), **_listed_for_the_table(game)}
    for name, ability, bearers, key in bystanders_as_abilities(file):
        tables["abilities"] = {**tables.get("abilities", {}), name: ability}
        listed |= {name: bearers} if bearers else {}
        origin = origins.get(key) or origins.get(key[:-1]) or Origin(document.file, 0, name)  # a saved result has few
        origins["abilities", name] = origin._replace(spelling=name)
    if listed:
        tables["defaults"] = {**tables.get("defaults", {}), "abilities": listed}
    original = game.renumbered_from and on_the_table(game.renumbered_from)
    return replace(game, document=replace(document, tables=tables, origins=origins), renumbered_from=original)


def _listed_for_the_table(game: Game) -> dict[str, Value]:
    try:
        return read_listing(table_file(game).skirmish.defaults.get("abilities", {}))
    except InputError as error:
        raise error.placed(game.document.place("skirmish", "defaults", "abilities")) from None


class Scenario:
    """A setting is the scenario's own, or that of one it is `like`, or `[skirmish]`'s, or `[bout]`'s."""

    def __init__(self, game: Game, name: str | None) -> None:
        self.game, self.file = on_the_table(game), table_file(game)
        if not self.file.scenarios:
            raise InputError("this game has no scenarios", "Add one to play skirmishes.", Place(game.id))
        self.name = next(iter(self.file.scenarios)) if name is None else plain_name(name)
        self._layers: list[tuple[Section, Key]] = []
        self._found: dict[str, tuple[Any, Key]] = {}
        like, asked_at = self.name, Place(game.id)
        while like or not self._layers:
            if like not in self.file.scenarios:
                raise unknown("scenario", like, self.file.scenarios, asked_at)
            if any(key[1] == like for _, key in self._layers):
                raise InputError("scenarios are like each other in a circle", "Let one stand alone.", asked_at)
            self._layers.append((self.file.scenarios[like], ("scenarios", like)))
            like, asked_at = self.file.scenarios[like].like, game.document.place("scenarios", like, "like")
        self._layers.append((self.file.skirmish, ("skirmish",)))

    def find(self, path: str) -> tuple[Any, Key]:
        """What is written for a setting such as "flag.within", and where."""
        if path not in self._found:
            self._found[path] = self._look_up(*path.split("."))
        return self._found[path]

    def _look_up(self, name: str, *inner: str) -> tuple[Any, Key]:
        layers = [*self._layers, *([(self.game.file.bout, ("bout",))] if self._comes_from_bout(name) else [])]
        section, key = next((layer for layer in layers if name in layer[0].model_fields_set), layers[0])
        value = getattr(section, name)
        if name == "move" and name not in section.model_fields_set and "move" in self.game.stat_names:
            value = "move"
        return (getattr(value, inner[0]) if inner else value), (*key, name, *inner)

    @cached_property
    def settings(self) -> OrderOfPlay:
        settings = OrderOfPlay(
            **{name: self.choice(name) for name in CHOICES if name != "tie_break"},
            rolls="figure",
            activations=self.count("activations", high=limits.FIGURES),
            rounds=self.count("rounds", low=1, high=limits.ROUNDS),
            move_and_attack=self["actions"] is not None or self.holds("move_and_attack"),
            has_actions=self["actions"] is not None,
        )
        settings.check(self["initiative"] is not None, self.place)
        return settings

    @property
    def is_a_mission(self) -> bool:
        return bool(self["objectives"] or self["zone"]) or self["actions"] is not None

    def _comes_from_bout(self, name: str) -> bool:
        if name == "order":
            return (
                choice_setting(self.game, self.game.file.bout.order, BOUT_CHOICES[name], "bout", name)
                in _INHERITED_ORDERS
            )
        return name in _FROM_BOUT

    def __getitem__(self, path: str) -> Any:
        return self.find(path)[0]

    def place(self, path: str, *inner: str | int) -> Place:
        return self.game.document.place(*self.find(path)[1], *inner)

    def choice(self, name: str) -> str:
        written, key = self.find(name)
        return choice_setting(self.game, written, CHOICES[name], *key)

    def length(self, path: str, scope: Scope | None = None, high: float = limits.RANGE) -> float:
        """With a scope, it may be a formula of that figure's stats."""
        written, key = self.find(path)
        return float(number_setting(scope or Scope(self.game), written, *key, high=high, whole=False))

    def count(self, path: str, scope: Scope | None = None, low: int = 0, high: int = limits.NUMBER) -> int:
        written, key = self.find(path)
        return int(number_setting(scope or Scope(self.game), written, *key, low=low, high=high))

    def holds(self, path: str, scope: Scope | None = None) -> bool:
        return bool(self.count(path, scope))

    def term(self, path: str, scope: Scope) -> Term:
        """A setting that is read during play."""
        written, key = self.find(path)
        return scope.number(written, *key)


def formulas(game: Game) -> Iterator[Formula]:
    """Every formula in the table sections."""
    file = table_file(game)

    def within(section: Section, key: Key, names: Sequence[str]) -> Iterator[Formula]:
        for name in names:
            value = getattr(section, name)
            if isinstance(value, Section):
                yield from within(value, (*key, name), sorted(value.model_fields_set - {"unit"}))
            elif name == "objectives":
                for number, objective in enumerate(value):
                    yield from within(objective, (*key, name, number), ("within", "points"))
            elif isinstance(value, str) and plain_name(value) not in (*CHOICES.get(name, ()), "never"):
                yield game.formula(value, *key, name)

    yield from within(file.skirmish, ("skirmish",), list(SharedKeys.model_fields))
    for name, scenario in file.scenarios.items():
        yield from within(scenario, ("scenarios", name), list(SharedKeys.model_fields))
        armies = {("teams", called, "army"): team.army for called, team in scenario.teams.items()}
        for key, army in (armies | {("army",): scenario.army, ("neutral",): scenario.neutral}).items():
            for number, squad in enumerate(army or ()):
                yield from within(squad, ("scenarios", name, *key, number), ("arrives",))
    for name, terrain in file.terrain.items():
        yield from within(terrain, ("terrain", name), ("affects", "enters", "keeps", "passes", "speed"))
    for name, tactic in file.tactics.items():
        yield from within(tactic, ("tactics", name), ("target",))
        for called, role in tactic.roles.items():
            yield from within(role, ("tactics", name, "roles", called), ("when", "target"))
