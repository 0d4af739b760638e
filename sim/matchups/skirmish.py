"""A skirmish as a matchup."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_path
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import SIDE_LETTERS, Side, with_change
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.native.records import blank
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.rules.skirmish.armies import Posting, read_armies, read_postings, seated
from fairfight.sim.rules.skirmish.board import Board
from fairfight.sim.rules.skirmish.scenario import Scenario
from fairfight.sim.rules.skirmish.tactics import Orders, tactics_of
from fairfight.sim.scenery import Point, Scenery
from fairfight.sim.tally import Tally

if TYPE_CHECKING:
    from fairfight.sim.record import Event, Record
    from fairfight.sim.table.packing import Packed
    from fairfight.sim.table.story import Note, Story

Changes = tuple[tuple[str, Value], ...]


class Skirmish(Matchup):
    """A game with rules of its own subclasses this, and overrides what it needs of the last part."""

    endings = v.ENDINGS

    def __init__(
        self,
        game: Game,
        scenario: str | None = None,
        tactics: Sequence[str | Orders] | None = None,
        swap_seats: bool = True,
        army_changes: Changes = (),
    ) -> None:
        self.game, self.scenario, self._army_changes = game, Scenario(game, scenario), army_changes
        self.board = Board(self.scenario)
        armies = read_armies(self.scenario, self.board)
        self.orders = self._orders(tactics, len(armies))
        self.sides = tuple(
            Side(tuple(posting.squad for posting in army.postings), f"{army.name} ({orders.title})")
            for army, orders in zip(armies, self.orders, strict=True)
        )
        for path, value in army_changes:
            _, self.sides = with_change(self.scenario.game, self.sides, path, value)
        self.armies = [
            replace(
                army,
                postings=tuple(replace(it, squad=squad) for it, squad in zip(army.postings, side.squads, strict=True)),
            )
            for army, side in zip(armies, self.sides, strict=True)
        ]
        self.swap_seats = swap_seats and self.scenario["seats"] != "fixed"
        self.games_per_sample = len(armies) if self.swap_seats else 1
        self.rounds = self.scenario.count("rounds", low=1, high=limits.ROUNDS)

    def _orders(self, tactics: Sequence[str | Orders] | None, teams: int) -> tuple[Orders, ...]:
        place = Place(self.game.id) if tactics else self.scenario.place("tactics")
        asked = list(tactics or self.scenario["tactics"] or [next(iter(tactics_of(self.game)))])
        if len(asked) not in (1, teams):
            fix = f"Give {teams}, or one for all of them."
            raise InputError(f"{len(asked)} tactics are given for {teams} teams", fix, place)
        orders = tuple(it if isinstance(it, Orders) else Orders.named(self.game, it, place) for it in asked)
        return orders * (teams // len(orders))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.scenario.name, self.orders, self.swap_seats, self._army_changes)

    def home(self, team: int, seat: int) -> Point:
        return seated(self.scenario, self.board, self.armies[team].home, seat)

    @cached_property
    def packed(self) -> Packed:
        from fairfight.sim.table.packing import Packed  # it loads numba

        return Packed(self)

    def play(self, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        return self.play_on(self.packed.usual_table(), seed, first, winners)

    def play_on(self, table: Any, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        from fairfight.sim.engine.score import counts_of

        teams, book, shape = len(self.sides), self.packed.book, self.packed.fall_shape
        figures, squads = max(side.figures for side in self.sides), sum(len(side.squads) for side in self.sides)
        tally = Tally.empty(sides=teams, endings=len(self.endings), rounds=self.rounds, figures=figures, squads=squads)
        kernel, own = self.kernel()
        kernel(table, book.numbers(), own, seed, first, winners, counts_of(tally))
        book.raise_trouble(table["luck"])
        tally.extra = {
            "seats": table["seat_wins"][:teams].copy(),
            "first_move": table["first_move"].copy(),
            "falls": table["falls"][: shape[0] * shape[1]].reshape(shape).copy(),
            "activations": table["totals"][:1].copy(),
            "attack_squares": table["totals"][1:].copy(),
        }
        return tally

    def record(self, seed: int, number: int) -> Record:
        from fairfight.sim.table.story import Story

        return Story(self, seed, number).record()

    def scenery(self) -> Scenery:
        from fairfight.sim.matchups.scenes import scenery_of

        return scenery_of(self)

    def changed(self, path: str, value: Value) -> Self:
        """Besides what a bout takes: `a.tactic`, `a.tactic.WEIGHT` and `tactics.NAME.WEIGHT`."""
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
        elif with_change(self.scenario.game, self.sides, path, value)[0] is self.scenario.game:
            army_changes = (*army_changes, (path, value))
        else:
            game = game.changed(path, value)
        return type(self)(game, self.scenario.name, orders, self.swap_seats, army_changes)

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
        first = {"coin": "a coin picks who starts", "listed": "the first seat starts"}.get(
            self.scenario.choice("first"), "a coin each round picks who starts"
        )
        order = {
            "alternate": f"teams take turns, and {first}",
            "simultaneous": "all move and then all attack, so the fallen still strike",
            "cards": "squads act in card order",
            "squads": f"teams take turns to activate a squad, and {first}",
        }[self.scenario.choice("order")]
        activations = self.scenario.count("activations")
        parts = [
            f"Scenario {self.game.document.spelling('scenarios', self.scenario.name)}",
            f"tactics: {' against '.join(orders.title for orders in self.orders)}",
            "each team plays every seat in turn" if self.swap_seats else "teams keep their seats",
            order,
            *([f"{activations} activations a turn"] if activations else []),
            f"at most {self.rounds} round{'s' * (self.rounds != 1)}",
        ]
        return "; ".join(parts) + "."

    # For a game with rules of its own.

    watch: tuple[str, ...] = ()
    """Steps of an attack. Bit k of `table.blow.flags` says whether the k-th was true."""

    def own_counters(self) -> Collection[str]:
        """The counters that its kernel sets or reads."""
        return ()

    def neutrals(self) -> Sequence[Posting]:
        """Squads that belong to no team. A reserve is for its kernel to `muster`."""
        return read_postings(self.scenario, *self.scenario.find("neutral"))

    def kernel(self) -> tuple[Callable[..., None], Any]:
        """The entry kernel, and a new record of the game's own state, whose type picks the rules for the hooks."""
        from fairfight.sim.table.kernel.play import STANDARD, table_kernel

        return table_kernel(), blank(STANDARD)

    def tell(self, story: Story, note: Note) -> Event:
        """One of its kernel's own notes, as an event of a replay."""
        raise NotImplementedError
