"""Which of a game's units may be compared: those that can meet, and those that can stand in for each other."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from fairfight.analysis.lists.rules import takes_of
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.matchups.engines import engine_of, named_matchup
from fairfight.sim.rules.skirmish.armies import read_armies
from fairfight.sim.rules.skirmish.board import Board
from fairfight.sim.rules.skirmish.fielding import figures_of
from fairfight.sim.rules.skirmish.scenario import Scenario

PARTY = 3
"""In a bout, so many figures, each of its own kind, are a party."""


def typed_armies(game: Game, scenario: str) -> list[list[Squad]]:
    """For each team, the squads of figures that the scenario gives it."""
    found = Scenario(game, scenario)
    return [[it.squad for it in figures_of(found, army) if it.squad.count] for army in read_armies(found, Board(found))]


def may_be_cooperative(tables: Mapping[str, Any]) -> bool:
    """A quick test of a game's tables, which most fail."""
    is_automated = any(it.get("automated") for it in tables.get("factions", {}).values())
    if is_automated or "scenarios" in tables:
        seats = (plain_name(it.get("seats", "")) for it in tables.get("scenarios", {}).values())
        return is_automated or "fixed" in seats
    return any(
        side.count("+") >= PARTY - 1 for it in tables.get("matchups", {}).values() for side in it.get("sides", ())
    )


class Camps:
    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def _scenarios(self) -> dict[str, list[list[Squad]]]:
        game = self._game
        return {name: typed_armies(game, name) for name in engine_of(game).scenarios(game) if game.reads_abilities}

    @cached_property
    def heroes(self) -> frozenset[str]:
        """The players' units, if the game is co-operative; or else none.

        It is if a faction is `automated`. With no factions, it is if every scenario keeps its seats and sets a party of
        one each of some unpriced units against a crowd or a monster, which never have any of those. With no scenarios
        either, half of its bouts must be like that, with the party first.
        """
        game, factions = self._game, self._game.factions
        if factions.units:
            automated = {unit for name in factions.units.keys() - factions.for_players for unit in factions.units[name]}
            players = {unit for units in factions.for_players.values() for unit in units} or game.file.units.keys()
            return frozenset(players - automated if automated else ())
        heroes, foes = set[str](), set[str]()
        if not (game.reads_abilities and may_be_cooperative(game.document.tables)):
            return frozenset()
        for party, enemy in () if self._scenarios else self._bouts_of_a_party():
            heroes |= {squad.unit for squad in party}
            foes |= {squad.unit for squad in enemy}
        for name, armies in self._scenarios.items():
            party, *others = sorted(armies, key=lambda army: not _is_a_party(army))
            if Scenario(game, name)["seats"] != "fixed" or not _is_a_party(party) or any(map(_is_a_party, others)):
                return frozenset()
            heroes |= {squad.unit for squad in party}
            foes |= {squad.unit for army in others for squad in army}
        is_priced = any("cost" in game.stats(unit) for unit in heroes & game.file.units.keys())
        return frozenset(() if heroes & foes or is_priced else heroes)

    def _bouts_of_a_party(self) -> list[list[Sequence[Squad]]]:
        named = (named_matchup(self._game, name) for name, it in self._game.file.matchups.items() if it.sides)
        bouts: list[list[Sequence[Squad]]] = [[side.squads for side in it.sides] for it in named]
        found = [it for it in bouts if len(it[0]) >= PARTY and _is_a_party(it[0])]
        is_uneven = any(len(enemy) < PARTY or not _is_a_party(enemy) for _, enemy in found)
        return found if is_uneven and 2 * len(found) >= len(bouts) else []

    def can_meet(self, one: str, other: str) -> bool:
        """As enemies. Players may pick the same faction, so only a co-operative game keeps any apart."""
        return not self.heroes or (one in self.heroes) != (other in self.heroes)

    @cached_property
    def _camps(self) -> dict[str, frozenset[str]]:
        """By unit: its factions; or in a game with none, the teams that field it, where those have their own armies."""
        game, teams = self._game, dict[str, frozenset[str]]()
        if game.factions.units:
            return {unit: frozenset(game.factions.of(unit)) for unit in game.file.units}
        for name, armies in self._scenarios.items():
            for team, army in zip(Scenario(game, name)["teams"], armies, strict=True):
                teams |= {squad.unit: teams.get(squad.unit, frozenset()) | {team} for squad in army}
        return teams

    def stands_in(self, one: str, other: str) -> bool:
        """Whether a player could take the one in place of the other. A hero is nobody's choice."""
        game, own, theirs = self._game, self._camps.get(one), self._camps.get(other)
        if self.heroes or (own is not None and theirs is not None and not own & theirs):
            return False
        required = {name for it in own or [""] for name, ((low, _), _) in takes_of(game, it).items() if low}
        return game.factions.names_of(one) & required == game.factions.names_of(other) & required

    def stand_ins(self, units: Sequence[str]) -> list[list[bool]]:
        """[unit; another that may be taken in its place]"""
        return [[self.stands_in(other, unit) for other in units] for unit in units]


def _is_a_party(army: Sequence[Squad]) -> bool:
    return len(army) > 1 and len({squad.unit for squad in army}) == sum(squad.count for squad in army)
