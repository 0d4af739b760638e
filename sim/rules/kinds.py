"""What a plan is made of: kinds of piece, their squads, and what one kind's weapon does to another."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from fairfight.sim.formula.terms import constant
from fairfight.sim.rules.abilities.borne import Borne
from fairfight.sim.rules.attacks import Attack
from fairfight.sim.rules.names import Fighter
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.troops import Troop, Weapon


class Pairing(NamedTuple):
    """One weapon, or one ability, against one kind."""

    attack: Rule
    aim: Rule
    """Its outputs are `when`, and then a score for each formula of `[bout] target`."""
    likings: tuple[Rule | None, ...]
    """On a table: for each role of the tactic, its `target` formula."""
    whole: Attack
    priority: Rule | None
    """`must_target`, where it can tell targets apart."""
    advice: Rule | None
    prefers: Rule | None = None

    @property
    def always_holds(self) -> bool:
        return self.aim.outputs[0] is constant(1)


@dataclass(frozen=True)
class Kind:
    """Like pieces of one team."""

    troop: Troop
    layer: int
    pairings: tuple[dict[int, Pairing], ...]
    """For each weapon, by the kinds that it can be aimed at."""
    move: Rule | None
    initiative: Rule | None
    """Its score, or how many cards it is dealt."""
    actions: Rule | None = field(default=None, kw_only=True)
    hold: Rule | None = field(default=None, kw_only=True)
    """What it counts for at an objective."""
    abilities: tuple[Borne, ...] = field(default=(), kw_only=True)
    uses: tuple[dict[int, Pairing], ...] = field(default=(), kw_only=True)
    """The same as `pairings`, for each ability."""
    lent: tuple[tuple[Weapon, dict[int, Pairing]], ...] = field(default=(), kw_only=True)
    """The weapons that only its abilities attack with."""

    @property
    def fighter(self) -> Fighter:
        return self.troop.fighter

    @property
    def side(self) -> int:
        return self.troop.fighter.side


class Roster(NamedTuple):
    """A squad."""

    kind: int
    team: int
    pieces: range
    is_reserve: bool = False


AnyKind = TypeVar("AnyKind", bound=Kind)
