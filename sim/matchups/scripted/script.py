"""What another package writes its rules with. Every name here without an underscore is a promise."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from fairfight.sim.record import Event, Piece


class Figure:
    """One figure in one bout. Only the bout's methods change it."""

    def __init__(self, number: int, piece: Piece, stats: Mapping[str, Any]) -> None:
        self._number, self._piece, self._stats = number, piece, stats
        self._health_left, self._fled = piece.health, False

    @property
    def name(self) -> str:
        """As a player would say it: "archer 3"."""
        return self._piece.name

    @property
    def side(self) -> int:
        """0 for the side named first, and 1 for the other."""
        return self._piece.side or 0

    @property
    def stats(self) -> Mapping[str, Any]:
        """As they are written, with the defaults and any changes. `health` is always there, and a tag is True."""
        return self._stats

    @property
    def health_left(self) -> int:
        return self._health_left

    @property
    def is_in(self) -> bool:
        """Neither dead nor fled."""
        return self._health_left > 0 and not self._fled


class Bout:
    """One fight as it is played. What is done through it is what gets counted, and what a replay tells."""

    def __init__(
        self, figures: list[Figure], dice: Random, rulings: Mapping[str, Any], range: float, rounds: int
    ) -> None:
        self._figures, self._dice, self._rulings, self._range, self._last_round = figures, dice, rulings, range, rounds
        self._round = 0
        self._events: list[Event] = []

    @property
    def dice(self) -> Random:
        """The only luck that a fight may use."""
        return self._dice

    @property
    def rulings(self) -> Mapping[str, Any]:
        return self._rulings

    @property
    def range(self) -> float:
        return self._range

    @property
    def sides(self) -> tuple[list[Figure], list[Figure]]:
        """Each side's figures that are still in, in the order listed."""
        first, second = (
            [figure for figure in self._figures if figure.side == side and figure.is_in] for side in (0, 1)
        )
        return first, second

    def rounds(self) -> Iterator[int]:
        """1, 2, 3 and so on, until a side has nobody in or the game's last round has been played."""
        while self._round < self._last_round and all(self.sides):
            self._round += 1
            yield self._round

    def attack(self, attacker: Figure, target: Figure, text: str = "") -> None:
        """Count one attack. Until the next, the harm done to the attacker's enemies is counted as its doing."""
        self._note("attack", text or f"{attacker.name} attacks {target.name}.", attacker, target=target._number)

    def hurt(self, figure: Figure, damage: int) -> None:
        """At no health it is dead. Nothing happens to a figure that is out."""
        if figure.is_in and _whole(damage) > 0:
            taken = min(_whole(damage), figure._health_left)
            figure._health_left -= taken
            left, wasted = figure._health_left, {"wasted": damage - taken}
            self._note("hurt", f"{figure.name} loses {taken} health.", figure, health=left, details=wasted)
            if not left:
                self._note("lost", f"{figure.name} is dead.", figure)

    def heal(self, figure: Figure, health: int) -> None:
        """Never above what it started with."""
        if figure.is_in and (gained := min(_whole(health), figure._piece.health - figure._health_left)) > 0:
            figure._health_left += gained
            self._note("heal", f"{figure.name} regains {gained} health.", figure, health=figure._health_left)

    def flee(self, figure: Figure) -> None:
        if figure.is_in:
            figure._fled = True
            self._note("fled", f"{figure.name} flees.", figure)

    def _note(self, kind: str, text: str, actor: Figure, **more: Any) -> None:
        self._events.append(Event(self._round, kind, text, actor._number, **more))


class Engine(ABC):
    """A game's rules. A package offers its subclass under the entry point `fairfight.engines`.

    One instance plays every bout, on many threads at once, so it keeps nothing of a bout in itself.
    """

    def check(self, stats: Mapping[str, Any]) -> None:  # noqa: B027
        """Raise `InputError(cause, fix)` if a unit cannot have these stats. The message gets its file and line."""

    @abstractmethod
    def fight(self, bout: Bout) -> None:
        """Play one bout. A side wins if only it has figures in when this returns; anything else is a draw."""


def _whole(amount: int) -> int:
    if amount != int(amount):
        raise ValueError(f"health is counted in whole numbers, and {amount} is not one")
    return int(amount)
