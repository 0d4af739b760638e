"""A game file before it is written: units in fairfight's own terms, and the system that made them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from fairfight._importing.army import Army, Model
from fairfight.sim.gamefile.checking import Value


class UnreadableError(Exception):
    """A unit or a weapon lacks a stat that the attack needs. It is left out, and the rest is imported."""

    def __init__(self, stat: str, written: str) -> None:
        super().__init__(f'its {stat} is "{written[:30]}"' if written else f"it has no {stat}")


@dataclass
class Row:
    """A weapon, or what a unit has in common with one."""

    name: str
    stats: dict[str, Value] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    abilities: list[str] = field(default_factory=list)
    """As a game file lists them."""


@dataclass
class Unit(Row):
    weapons: list[Row] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    own_abilities: dict[str, dict[str, object]] = field(default_factory=dict)
    """Those that neither the library nor its system's file has, each with its keys."""
    fighting: float = 0
    shooting: float = 0
    """These two are in proportion to its mean damage to a middling target, in a game that has charges."""


@dataclass(frozen=True)
class System:
    name: str
    credit: str
    rules: str
    """The text of its attack, its settings and its abilities. Of those last, a game gets the ones that it uses."""
    unit: Callable[[Model], Unit]
    weapon_stats: tuple[str, ...]
    """Those that its attack needs of every weapon, and so of the defaults in a game that has none."""
    defaults: Mapping[str, Value] = field(default_factory=dict)
    """A tag that its rules test is here as false."""
    left_out: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_stand_in: bool = False
    table: str = ""
    """The text of its rules for a table, if it has any."""


Recogniser = Callable[[Army], System | None]
