"""Tactics: a game file's weights, as one team plays them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.players import RANDOM
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.rules.skirmish.scenario import Key, Scenario, table_file
from fairfight.sim.rules.skirmish.schema import Role, Tactic, Weights
from fairfight.sim.scenery import Point

_STANDARD = {"advance": Tactic(about="Make for the objective or the enemy, whichever is nearer.", objective=1, enemy=1)}
"""For a game that has none of its own."""
MISSION = "mission"
_MISSION = Tactic(
    about="Share the figures out over the objectives, and fight with the rest.",
    mission=1,
    objective=1,
    enemy=1,
    stand_off=0.01,
    linger=10,
    weak=0.01,
)
"""For a game with objectives or actions."""
_SWITCHES = ("mission", "together", "daring", "figures_first", "careful")
_ALWAYS_MATTER = ("objective", "enemy")


class Part(NamedTuple):
    """A role, with every weight filled in."""

    weights: Mapping[str, float]
    role: Role
    key: Key
    target: tuple[Value, Key] | None = None


NEUTRAL_PART = Part(Weights(enemy=1, damage=0, wounded=0, near=1).model_dump(), Role(), ())
"""Neutral figures attack whoever is nearest."""


@lru_cache(maxsize=64)
def tactics_of(game: Game) -> dict[str, Tactic]:
    written = table_file(game).tactics
    if RANDOM in written:
        raise InputError("this tactic is built in", "Give yours another name.", game.document.place("tactics", RANDOM))
    if any(Scenario(game, name).is_a_mission for name in table_file(game).scenarios):
        written = (written or _STANDARD) | {MISSION: written.get(MISSION, _MISSION)}
    return {**(written or _STANDARD), RANDOM: Tactic(damage=0, daring=1, careful=0)}


def usual_tactic(scenario: Scenario, game: Game) -> str:
    return MISSION if scenario.is_a_mission and not scenario.file.tactics else next(iter(tactics_of(game)))


@dataclass(frozen=True)
class Orders:
    """A tactic, and the weights that have been changed for this team alone."""

    name: str
    changes: tuple[tuple[str, float], ...] = ()

    @classmethod
    def named(cls, game: Game, name: Value, place: Place) -> "Orders":
        if plain_name(str(name)) not in tactics_of(game):
            raise unknown("tactic", str(name), tactics_of(game), place)
        return cls(plain_name(str(name)))

    @property
    def title(self) -> str:
        return ", ".join([self.name, *(f"{path}={weight:g}" for path, weight in self.changes)])

    def changed(self, game: Game, path: str, weight: Value) -> "Orders":
        """`path` is a weight, or `roles.ROLE.WEIGHT`."""
        roles = (f"roles.{role}." for role in tactics_of(game)[self.name].roles)
        known = [role + name for role in ("", *roles) for name in Weights.model_fields]
        if path not in known:
            raise unknown("weight", path, known, Place(game.id, key=f"tactics.{self.name}"))
        if isinstance(weight, str) or not abs(weight) <= 1000:
            raise InputError(f"a weight cannot be {weight}", "Give a number from -1,000 to 1,000.", Place(key=path))
        return Orders(self.name, tuple({**dict(self.changes), path: float(weight)}.items()))

    def parts(self, game: Game) -> list[Part]:
        """Its roles, and last its own weights, which a role has too unless it gives others."""
        tactic, key = tactics_of(game)[self.name], ("tactics", self.name)
        own = {name: getattr(tactic, name) for name in Weights.model_fields} | self._changes_under("")
        target = None if tactic.target is None else (tactic.target, (*key, "target"))
        parts = []
        for name, role in tactic.roles.items():
            given = {weight: getattr(role, weight) for weight in own if weight in role.model_fields_set}
            at = (*key, "roles", name)
            aimed = target if role.target is None else (role.target, (*at, "target"))
            parts.append(Part(own | given | self._changes_under(f"roles.{name}."), role, at, aimed))
        return [*parts, Part(own, Role(), key, target)]

    def _changes_under(self, prefix: str) -> dict[str, float]:
        given = dict(self.changes)
        return {name: given[prefix + name] for name in Weights.model_fields if prefix + name in given}

    def worth_searching(self, game: Game) -> dict[str, float]:
        """The two main goals, and every weight but a switch that the tactic sets above or below 0."""
        if self.name == RANDOM:
            return {}
        tactic, (*roles, own) = tactics_of(game)[self.name], self.parts(game)
        found = {name: own.weights[name] for name in _ALWAYS_MATTER}
        for prefix, written, part in [("", tactic, own), *((f"roles.{it.key[-1]}.", it.role, it) for it in roles)]:
            chosen = (name for name in own.weights if name in written.model_fields_set and name not in _SWITCHES)
            found |= {prefix + name: part.weights[name] for name in chosen if getattr(written, name)}
        return {name: float(weight) for name, weight in found.items()}


def cast(
    parts: Sequence[Part], squads: Sequence[Squad], starts: Sequence[Sequence[Point]], home: Point
) -> list[list[int]]:
    """For each piece of each squad, a mask of the roles that it can play. Only figures have `starts`."""
    masks = [[0] * squad.count for squad in squads]
    for bit, (_, role, _, _) in enumerate(parts):
        fitting = [n for n, squad in enumerate(squads) if not role.units or squad.unit in role.units]
        if role.squads:
            fitting = [n for n in fitting if starts[n]][: role.squads]
        pieces = [(n, k) for n in fitting for k in range(len(starts[n]) if role.figures else squads[n].count)]
        if role.figures:
            pieces = sorted(pieces, key=lambda at: round(math.dist(starts[at[0]][at[1]], home), 6))[: role.figures]
        for squad, piece in pieces:
            masks[squad][piece] |= 1 << bit
    return masks
