"""Who plays a game's sides. It goes with the game into every matchup and variant that is made of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name

SCRIPT, RANDOM, EXPERT, MASTER = NAMES = "script", "random", "expert", "master"
_PLACE = Place(key="players")


@dataclass(frozen=True, eq=False)
class Players:
    names: tuple[str, ...] = ()
    """One for each side, or one for all. None if all follow their scripts."""
    written: Any = None
    """If it has been changed: the game before that, on which an expert is trained."""
    asked: Any = None
    """In a question about many fights: the game as it was asked about. An expert adapts to that, and to no variant."""
    bout: tuple[tuple[str, ...], Any] | None = None
    """In a question about one bout: its sides and its range, as they were typed."""
    run: Any = None
    """For a fight of a run: the run, and then which fight this is."""
    fight: int = 0
    schooling: Any = None
    """What the expert has learnt, once that is settled."""

    def of_sides(self, sides: int) -> tuple[str, ...]:
        if len(self.names) not in (0, 1, sides):
            cause = f"{len(self.names)} players are given for {sides} sides"
            raise InputError(cause, f"Give {sides}, or one for all of them.", _PLACE)
        return self.names if len(self.names) == sides else (self.names or (SCRIPT,)) * sides

    @property
    def learn(self) -> bool:
        return EXPERT in self.names or MASTER in self.names

    def in_words(self) -> str:
        """To follow a matchup's other conventions."""
        return f" Players: {' against '.join(self.names)}{' on every side' * (len(self.names) == 1)}." * bool(
            self.names
        )


SCRIPTS = Players()


def read_names(given: str | Sequence[str] | None) -> tuple[str, ...]:
    """From "expert", "expert,script" or a list. Empty if all are scripts."""
    typed = [name for each in ([given] if isinstance(given, str) else given or ()) for name in each.split(",")]
    for name in typed:
        if plain_name(name) not in NAMES:
            raise unknown("player called", name.strip(), NAMES, _PLACE)
    names = tuple(map(plain_name, typed))
    return () if set(names) <= {SCRIPT} else names
