"""The kinds of value that a formula can have, and how one is used as another."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from fairfight.sim.errors import NOWHERE, InputError, Place
from fairfight.sim.formula.terms import Term, constant, term


class Kind(Enum):
    NUMBER = "a number"
    WORD = "a word"
    EITHER = "a number or a word"
    POOL = "a pool"
    SYMBOLS = "a pool of named faces"
    PACKETS = "packets of damage"


@dataclass(frozen=True)
class Bound:
    """A formula whose names are settled."""

    term: Term
    kind: Kind = Kind.NUMBER
    die: "Bound | None" = None
    """A fresh roll of one of a pool's dice, or of a named step: what a reroll uses."""
    fresh: Term | None = None
    """A fresh roll of the whole of a named step."""

    @property
    def is_pool(self) -> bool:
        return self.kind in (Kind.POOL, Kind.SYMBOLS)

    @property
    def face_kind(self) -> Kind:
        """The kind of one of its dice."""
        return {Kind.POOL: Kind.NUMBER, Kind.PACKETS: Kind.NUMBER, Kind.SYMBOLS: Kind.WORD}.get(self.kind, self.kind)

    def number(self, place: Place = NOWHERE) -> Term:
        if self.kind in (Kind.WORD, Kind.SYMBOLS):
            fix = "Compare it with == or count its faces with count(...)."
            raise InputError(f"this is {self.kind.value}, but a number is needed", fix, place)
        if self.kind is Kind.NUMBER:
            return self.term
        return term("no_word" if self.kind is Kind.EITHER else "sum", self.term, place=place)

    def single(self, place: Place = NOWHERE) -> "Bound":
        """A word or a number: pools and packets are added up."""
        return Bound(self.number(place)) if self.is_pool or self.kind is Kind.PACKETS else self

    def count(self, place: Place = NOWHERE) -> Term:
        """A whole number, with anything below 0 counted as 0."""
        return term("max", term("whole", self.number(place), place=place), constant(0))

    def pool(self, place: Place = NOWHERE) -> "Bound":
        """A single value is a pool of one."""
        if self.is_pool:
            return self
        value = self.single(place)
        kind = Kind.POOL if value.kind is Kind.NUMBER else Kind.SYMBOLS
        return Bound(term("one", term("whole", value.term, place=place)), kind, value.die or value)

    def packets(self, place: Place = NOWHERE) -> Term:
        """A number is one packet, or none if it is not above 0."""
        if self.kind is Kind.PACKETS:
            return self.term
        amount = term("read", value=-1)  # any slot will do: nothing else is inside this body
        packet = term("if", amount, term("one", amount), constant(()))
        return term("let", self.count(place), packet, value=-1)


def alike(branches: Sequence[Bound], place: Place) -> tuple[list[Term], Kind, Bound | None]:
    """The branches of a choice as terms of one kind, that kind, and the die that their pools share, if any."""
    kinds = {branch.kind for branch in branches}
    if Kind.PACKETS in kinds:
        return [branch.packets(place) for branch in branches], Kind.PACKETS, None
    if kinds & {Kind.POOL, Kind.SYMBOLS} and all(branch.is_pool or branch.term.whole for branch in branches):
        no_dice = Bound(constant(()), Kind.POOL)  # what a plain 0 means beside a pool
        pools = [no_dice if branch.term is constant(0) else branch.pool(place) for branch in branches]
        kind = Kind.POOL if all(pool.kind is Kind.POOL for pool in pools) else Kind.SYMBOLS
        dice = {pool.die.term: pool.die for pool in pools if pool.die and pool.die.term.rolls}
        return [pool.term for pool in pools], kind, next(iter(dice.values())) if len(dice) == 1 else None
    singles = [branch.single(place) for branch in branches]
    kinds = {single.kind for single in singles}
    return [single.term for single in singles], kinds.pop() if len(kinds) == 1 else Kind.EITHER, None
