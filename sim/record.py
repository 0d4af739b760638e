"""One game, event by event, as its kernel played it: what a replay shows and a log checker reads."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Piece:
    """A figure, or anything else that events happen to. Events name it by its place in `Record.pieces`."""

    name: str
    """As a player would say it: "commando 3"."""
    unit: str
    side: int | None
    """None for what belongs to nobody."""
    health: int
    at: tuple[float, float] | None = None
    """Where it starts. None in a bout, and for a piece that arrives later."""


@dataclass(frozen=True)
class Event:
    """One thing that happened."""

    round: int
    kind: str
    """Every engine uses "turn", "move", "attack", "hurt", "heal", "lost", "fled", "arrive" and "leave" (the table,
    without being a loss), and may add its own."""
    text: str
    """A sentence for the log, with the dice if any were rolled."""
    actor: int | None = None
    target: int | None = None
    health: int | None = None
    """The actor's health afterwards, where the event changes it."""
    path: tuple[tuple[float, float], ...] = ()
    """The points that the actor passes. It ends on the last."""
    details: Mapping[str, float | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """One whole game."""

    pieces: tuple[Piece, ...]
    events: tuple[Event, ...]
    winner: int | None
    ending: str
    rounds: int
