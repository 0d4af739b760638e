"""A skirmish as a matchup."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_path
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.players import RANDOM, SCRIPT
from fairfight.sim.gamefile.sides import SIDE_LETTERS, Side, with_change
from fairfight.sim.matchups.arena import Arena, Carried
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.planned import Planned
from fairfight.sim.matchups.table_story import TableStory
from fairfight.sim.players.tactics import pack_tactics
from fairfight.sim.record import Record
from fairfight.sim.rules.skirmish.armies import Army, Posting, read_armies, read_postings, seated, with_reserves_counted
from fairfight.sim.rules.skirmish.board import Board
from fairfight.sim.rules.skirmish.drift import drifted
from fairfight.sim.rules.skirmish.fielding import fielded
from fairfight.sim.rules.skirmish.packing import PackedSkirmish
from fairfight.sim.rules.skirmish.plan import SkirmishPlan, endings_of
from fairfight.sim.rules.skirmish.scatter import scattered
from fairfight.sim.rules.skirmish.scenario import Scenario
from fairfight.sim.rules.skirmish.scenes import scenery_of
from fairfight.sim.rules.skirmish.tactics import Orders, tactics_of, usual_tactic
from fairfight.sim.scenery import Point, Scenery
from fairfight.sim.tally import Tally

FALL_CELLS = 32
"""Along the longer side of a map without a grid, for counting where figures fall."""

MAP_SEED = "map.seed"

Changes = tuple[tuple[str, Value], ...]


class Skirmish(Planned):
    def __init__(
        self,
        game: Game,
        scenario: str | None = None,
        tactics: Sequence[str | Orders] | None = None,
        swap_seats: bool = True,
        army_changes: Changes = (),
        rests: tuple[str, ...] | None = None,
        lists: tuple[Side, ...] = (),
    ) -> None:
        """Only a fight of a run has `rests`. `lists`, one for each team, take the place of the typed armies."""
        self.game, self.scenario, self._army_changes = game, Scenario(game, scenario), army_changes
        self.board, self.endings, self._rests = Board(self.scenario), endings_of(self.scenario.game), rests
        self.map_seed = cast(int, dict(army_changes).get(MAP_SEED, self.scenario["map"].seed))
        armies = self._on_its_table(read_armies(self.scenario, self.board))
        if lists:
            armies = [fielded(self.scenario, self.board, *each) for each in zip(armies, lists, strict=True)]
        self._lists, self.orders = lists, self._orders(tactics, len(armies))
        players = zip(game.players.of_sides(len(armies)), self.orders, strict=True)
        self._plays = [orders.title if player == SCRIPT else player for player, orders in players]
        try:
            self.sides = tuple(
                Side(tuple(posting.squad for posting in army.postings), f"{army.name} ({plays})")
                for army, plays in zip(armies, self._plays, strict=True)
            )
        except InputError as error:
            raise error.placed(max(armies, key=lambda army: len(army.postings)).postings[-1].place) from None
        for path, value in (it for it in army_changes if it[0] != MAP_SEED):
            _, self.sides = with_change(self.scenario.game, self.sides, path, value)
        self.armies = [
            replace(
                army,
                postings=tuple(replace(it, squad=squad) for it, squad in zip(army.postings, side.squads, strict=True)),
            )
            for army, side in zip(armies, self.sides, strict=True)
        ]
        self.armies = with_reserves_counted(self.scenario, self.armies)
        self.sides = tuple(
            replace(side, squads=tuple(it.squad for it in army.postings))
            for side, army in zip(self.sides, self.armies, strict=True)
        )
        self.swap_seats = swap_seats and self.scenario["seats"] != "fixed"
        self.games_per_sample = len(armies) if self.swap_seats else 1
        self.rounds = self.scenario.count("rounds", low=1, high=limits.ROUNDS)

    @property
    def has_a_random_map(self) -> bool:
        return bool(self.scenario["map"].scatter or self.scenario["map"].drift)

    def _on_its_table(self, armies: list[Army]) -> list[Army]:
        """It is laid out for the armies as they are typed, so that a change to one leaves the table as it was."""
        scenario, board = self.scenario, self.board
        armies = drifted(scenario, board, armies, self.map_seed) if scenario["map"].drift else armies
        if scenario["map"].scatter:
            board.patches += scattered(scenario, board, armies, self.neutrals(), self.map_seed)
        return armies

    def _orders(self, tactics: Sequence[str | Orders] | None, teams: int) -> tuple[Orders, ...]:
        place = Place(self.game.id) if tactics else self.scenario.place("tactics")
        asked = list(tactics or self.scenario["tactics"] or [usual_tactic(self.scenario, self.game)])
        if len(asked) not in (1, teams):
            fix = f"Give {teams}, or one for all of them."
            raise InputError(f"{len(asked)} tactics are given for {teams} teams", fix, place)
        orders = tuple(it if isinstance(it, Orders) else Orders.named(self.game, it, place) for it in asked)
        return orders * (teams // len(orders))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (
            self.game,
            self.scenario.name,
            self.orders,
            self.swap_seats,
            self._army_changes,
            self._rests,
            self._lists,
        )

    @property
    def whole_game(self) -> Game:
        return self.scenario.game

    def home(self, team: int, seat: int) -> Point:
        return seated(self.scenario, self.board, self.armies[team].home, seat)

    def neutrals(self) -> Sequence[Posting]:
        return read_postings(self.scenario, *self.scenario.find("neutral"))

    @cached_property
    def plan(self) -> SkirmishPlan:
        orders = list(self.orders)
        for team, player in enumerate(self.game.players.of_sides(len(orders))):
            if player != SCRIPT:
                orders[team] = Orders(
                    self.schooling.lessons.mentors[team] if self.schooling and player != RANDOM else RANDOM
                )
        return SkirmishPlan(self.scenario, self.board, self.armies, self.neutrals(), orders, self._rests)

    @cached_property
    def packed(self) -> PackedSkirmish:
        return PackedSkirmish(self.plan, self.swap_seats)

    @cached_property
    def arena(self) -> Arena:
        return Arena(self.packed, pack_tactics(self.packed), self._seating(self.packed))

    def play(self, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        teams, board, tally = len(self.sides), self.board, self.empty_tally()
        scale = 1 if board.grid else FALL_CELLS / max(board.width, board.height)
        cells = [max(1, round(side * scale)) for side in (board.height, board.width)]
        tally.extra["falls"] = np.zeros((board.rows, 2 * board.columns) if board.hexes else cells, np.int64)
        extras = self.arena.play(seed, first, winners, tally)
        if board.hexes:  # they were counted by halves, since every other row is set in by one
            halves = tally.extra["falls"]
            halves[1::2] = np.roll(halves[1::2], -1, axis=1)
            tally.extra["falls"] = halves[:, ::2] + halves[:, 1::2]
        counts = {
            "seats": extras.seats[:teams],
            "first_move": extras.first_move[:],
            "activations": [extras.activations],
            "attack_squares": [extras.attack_squares],
        }
        tally.extra |= {name: np.array(it) for name, it in counts.items()}
        return tally

    def record(self, seed: int, number: int, carried: Carried | None = None, dice: bool = True) -> Record:
        """Without `dice` it is far quicker."""
        match = self.arena.watch(seed, number, carried=carried)
        story = TableStory(self.packed, Random(f"{seed} {number}") if dice else None)
        events, state = tuple(story.events(match.log())), match.fight.state
        winner = state.winner if state.winner < len(self.sides) else None
        return Record(tuple(story.pieces), events, winner, self.endings[state.ending], state.round)

    @property
    def objectives(self) -> list[str]:
        return [site.name for site in self.plan.sites]

    def scenery(self) -> Scenery:
        return scenery_of(self.plan)

    def changed(self, path: str, value: Value) -> Self:
        """Besides what a bout takes: `map.seed`, `a.tactic`, `a.tactic.WEIGHT` and `tactics.NAME.WEIGHT`."""
        game, orders, army_changes = self.game, list(self.orders), self._army_changes
        plain = plain_path(path)
        if one := re.fullmatch(rf"([{SIDE_LETTERS[: len(orders)]}])\.tactic(?:\.(.+))?", plain):
            team = SIDE_LETTERS.index(one[1])
            orders[team] = (
                orders[team].changed(game, one[2], value) if one[2] else Orders.named(game, value, Place(key=path))
            )
        elif every := re.fullmatch(r"tactics\.([^.]+)\.(.+)", plain):
            name = Orders.named(game, every[1], Place(key=path)).name
            if name in self.scenario.file.tactics:
                game = game.changed(path, value)
            else:
                orders = [it.changed(game, every[2], value) if it.name == name else it for it in orders]
        elif plain == MAP_SEED and "map" not in self.scenario.game.file.units:
            if not self.has_a_random_map:
                raise InputError("nothing on this map is random", "Give it map.scatter or map.drift.", Place(key=path))
            if type(value) is not int or value < 0:
                raise InputError(f"{value} cannot be a seed", "Give a whole number from 0 up.", Place(key=path))
            army_changes = (*army_changes, (MAP_SEED, value))
        elif with_change(self.scenario.game, self.sides, path, value)[0] is self.scenario.game:
            army_changes = (*army_changes, (path, value))
        else:
            game = game.changed(path, value)
        return type(self)(game, self.scenario.name, orders, self.swap_seats, army_changes, self._rests, self._lists)

    @property
    def scripts(self) -> tuple[str, ...]:
        return tuple(name for name in tactics_of(self.game) if name != RANDOM)

    def syllabus(self, game: Game, bout: object) -> list[Matchup]:
        return [type(self)(game, self.scenario.name)]

    def tactic_weights(self, side: int) -> dict[str, float]:
        """Those worth searching over, each under the name that `changed` takes after `a.tactic.`."""
        return self.orders[side].worth_searching(self.game)

    def setup(self) -> dict[str, Value | list[str]]:
        return {
            "scenario": self.scenario.name,
            "tactics": [it.name for it in self.orders],
            "swap_seats": self.swap_seats,
        }

    def conventions(self) -> str:
        order, activations = self.scenario.settings.order_in_words(on_a_table=True), self.scenario.settings.activations
        parts = [
            f"Scenario {self.game.document.spelling('scenarios', self.scenario.name)}",
            f"{'players' if self.game.players.names else 'tactics'}: {' against '.join(self._plays)}",
            "each team plays every seat in turn" if self.swap_seats else "teams keep their seats",
            *[f"{MAP_SEED} {self.map_seed}"] * self.has_a_random_map,
            order,
            *([f"{activations} activations a turn"] if activations else []),
            f"at most {self.rounds} round{'s' * (self.rounds != 1)}",
        ]
        return "; ".join(parts) + "."
