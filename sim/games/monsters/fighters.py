"""Monsters and kids as a game file builds them, and what they may spend."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator

from fairfight.sim.errors import InputError, nearest
from fairfight.sim.gamefile.bands import read_band
from fairfight.sim.gamefile.checking import Name, Names, Section, checked
from fairfight.sim.gamefile.document import Document, with_value
from fairfight.sim.gamefile.game import ANALYSIS_STATS, Game, Value

MOST_FIGHTERS = 100  # to a side
MOST_RELATIONSHIPS = 10
DICE_A_NUMBER = 5
NO_TACTIC = "none"

EXTRAS = ("gnarly", "tough", "spray", "awesome", "splash", "burn", "wicked_fast", "area", "bounce", "sweet")
"""Those that the kernel reads. Big, Range and Immunity are settled before it starts."""
ACTIONS = ("attack", "putdown", "taunt", "hold", "tangle", "help", "set up", "defend", "brave")
HINDRANCES = ("taunt", "hold", "tangle")

SPEED_BY_BIGNESS = {1: 1, 2: 2, 3: 4, 4: 8, 5: 10}
RANGE_BY_BIGNESS = {1: 1, 2: 2, 3: 5, 4: 10, 5: 100}
FURTHEST = 6
"""At Farness 7, one has got away."""

KID_STATS = {"feet": (1, 2), "guts": (3, 6), "hands": (7, 8), "brains": (9, 9), "face": (10, 10)}
KID_SKILLS = ("dodge", "kicking", "courage", "punching", "blocking", "remember", "out_think", "putdown")
KID_ROLLS = (  # action, stat, skill, the Farness that it reaches
    ("attack", "feet", "kicking", 1),
    ("attack", "hands", "punching", 1),
    ("putdown", "face", "putdown", 3),
    ("taunt", "guts", "courage", 3),
    ("hold", "guts", "courage", 1),
    ("tangle", "guts", "courage", 1),
    ("help", "brains", "remember", FURTHEST),
    ("set up", "brains", "remember", FURTHEST),
    ("defend", "feet", "dodge", FURTHEST),
    ("defend", "hands", "blocking", FURTHEST),
    ("brave", "guts", "courage", FURTHEST),
)


def _check_numbers(written: Any) -> range:
    low, high = read_band(str(written)[:30]) or (None, None)
    if low not in range(1, 11) or high not in range(1, 11):
        raise InputError("these are not numbers from 1 to 10", 'Write them like "3-6", or like 10 for one alone.')
    return range(int(low or 0), int(high or 0) + 1)


def _no_names_if_false(written: Any) -> Any:
    return () if written is False or written in (0, "none") else written


Ranks = Annotated[int, Field(ge=0, le=100)]
Big = Annotated[int, Field(ge=0, le=len(SPEED_BY_BIGNESS) - 1)]
Kinds = Annotated[Names, BeforeValidator(_no_names_if_false)]


class Location(Section):
    """`big` and `harm` are the monster's, unless given."""

    numbers: Annotated[range, PlainValidator(_check_numbers)]
    dice: Annotated[int, Field(ge=0, le=1000)]
    attacks: bool = False
    defends: bool = False
    useful: Kinds = ()
    harm: Name = "blunt"
    immunity: Kinds = ()
    big: Big = 0
    range: Ranks = 0
    gnarly: Ranks = 0
    tough: Ranks = 0
    spray: Ranks = 0
    awesome: Ranks = 0
    splash: Ranks = 0
    burn: Ranks = 0
    wicked_fast: Ranks = 0
    area: Ranks = 0
    bounce: Ranks = 0
    sweet: Ranks = 0

    @property
    def cost(self) -> int:
        """Its dice, each quality after the first, and each rank of an extra."""
        qualities = self.attacks + self.defends + len(self.useful)
        ranks: int = sum(getattr(self, extra) for extra in (*EXTRAS, "big", "range"))
        return self.dice + max(0, qualities - 1) + ranks + len(self.immunity)


class _Fighter(Section):
    harm: Name = "blunt"
    tactic: Name = NO_TACTIC
    over_budget: bool = False
    thunder_keeps: Annotated[int, Field(ge=2, le=1000)] = 7


class _Monster(_Fighter):
    big: Big = 0


class _Kid(_Fighter):
    feet: Ranks
    guts: Ranks
    hands: Ranks
    brains: Ranks
    face: Ranks
    dodge: Ranks = 0
    kicking: Ranks = 0
    courage: Ranks = 0
    punching: Ranks = 0
    blocking: Ranks = 0
    remember: Ranks = 0
    out_think: Ranks = 0
    putdown: Ranks = 0
    relationships: dict[str, Ranks] = Field(default_factory=dict, max_length=MOST_RELATIONSHIPS)


class Use(NamedTuple):
    """Something that a fighter can roll for."""

    action: str
    location: str
    reach: int
    skill: str = ""


@dataclass(frozen=True)
class Build:
    """A monster or a kid, ready to fight. A kid's stats are its locations."""

    locations: Mapping[str, Location]
    """In the order of their numbers."""
    sheet: _Monster | _Kid

    @property
    def is_kid(self) -> bool:
        return isinstance(self.sheet, _Kid)

    @property
    def dice(self) -> int:
        return sum(location.dice for location in self.locations.values())

    @property
    def bigness(self) -> int:
        """Big counts only as far as every location has it."""
        return 1 + min(location.big for location in self.locations.values())

    @property
    def relationships(self) -> list[tuple[str, int]]:
        """The largest first."""
        bonds = self.sheet.relationships if isinstance(self.sheet, _Kid) else {}
        return sorted(bonds.items(), key=lambda bond: -bond[1])

    @property
    def uses(self) -> list[Use]:
        if self.is_kid:
            return [Use(action, stat, reach, skill) for action, stat, skill, reach in KID_ROLLS]
        uses = []
        for name, location in self.locations.items():
            reach = (1 + location.range) * RANGE_BY_BIGNESS[self.bigness]
            uses += [Use("attack", name, reach)] * location.attacks + [Use("defend", name, FURTHEST)] * location.defends
            uses += [Use(action, name, reach) for action in HINDRANCES if action in location.useful]
        return uses

    def breaches(self) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each way in which it is not a legal build: where in the unit, and why."""
        if not self.is_kid:
            if len(self.locations) < 4:
                yield (), f"a monster needs four locations or more, and this has {len(self.locations)}"
            for name, location in self.locations.items():
                if location.cost > (budget := DICE_A_NUMBER * len(location.numbers)):
                    yield (name,), f"this location costs {location.cost} dice, and its numbers give {budget}"
            return
        shares = (
            ("stats", 15, {(stat,): getattr(self.sheet, stat) for stat in KID_STATS}),
            ("skills", 15, {(skill,): getattr(self.sheet, skill) for skill in KID_SKILLS}),
            ("relationships", 6, {("relationships", name): dice for name, dice in self.relationships}),
        )
        for what, budget, spent in shares:
            for key, dice in spent.items():
                if not (least := int(what == "stats")) <= dice <= 5:
                    yield key, f"a kid's {what} go from {least} to 5"
            if sum(spent.values()) > budget:
                yield (), f"a kid's {what} share {budget} dice, and these come to {sum(spent.values())}"


def read_build(game: Game, unit: str, changes: tuple[tuple[str, Value], ...] = ()) -> Build:
    """A unit with a kid's stats and no locations is a kid, and any other is a monster."""
    document, key = game.document, ("units", unit)
    stats = dict(game.file.units[unit].stats)
    has_body = any(isinstance(value, dict) and "numbers" in value for value in stats.values())
    kind = _Kid if stats.keys() & KID_STATS.keys() and not has_body else _Monster
    for path, value in changes:
        stats = with_value(stats, tuple(path.split(".")), value)
        document = document.with_value((*key, *path.split(".")), value)
    stats = {name: value for name, value in stats.items() if name not in ANALYSIS_STATS}
    shared = {name: value for name, value in game.file.defaults.stats.items() if name in kind.model_fields}
    if kind is _Kid:
        kid = checked(_Kid, shared | stats, document, *key)
        body = {
            stat: Location.model_construct(numbers=range(low, high + 1), dice=getattr(kid, stat), harm=kid.harm)
            for stat, (low, high) in KID_STATS.items()
        }
        return Build(body, kid)
    locations = {name: stats.pop(name) for name, value in list(stats.items()) if isinstance(value, dict)}
    for name, location in locations.items():
        if "numbers" not in location:
            known = [other for other, row in locations.items() if "numbers" in row]
            fix = f'A new one needs its numbers, like numbers = "1-2". {nearest(name, known)}'
            raise InputError(f'there is no location "{name}"', fix, document.place(*key, name))
    monster = checked(_Monster, shared | stats, document, *key)
    whole_body = {"big": monster.big, "harm": monster.harm}
    body = {
        name: checked(Location, whole_body | location, document, *key, name) for name, location in locations.items()
    }
    _check_cover(body, document, key)
    return Build(dict(sorted(body.items(), key=lambda item: item[1].numbers.start)), monster)


def _check_cover(body: Mapping[str, Location], document: Document, key: tuple[str, ...]) -> None:
    for number in range(1, 11):
        owners = [name for name, location in body.items() if number in location.numbers]
        if not owners:
            fix = 'Share 1 to 10 among its locations, each like: tail = { numbers = "1-2", dice = 10, attacks = true }'
            raise InputError(f"no location has the number {number}", fix, document.place(*key))
        if len(owners) > 1:
            cause = f"{owners[0]} has the number {number} too"
            raise InputError(cause, "Give each number to one location.", document.place(*key, owners[1], "numbers"))


def check_defaults(game: Game) -> None:
    """`[defaults]` holds what a monster or a kid has outside its locations."""
    stats = {name: value for name, value in game.file.defaults.stats.items() if name not in ANALYSIS_STATS}
    checked(_Defaults, dict.fromkeys(KID_STATS, 1) | stats, game.document, "defaults")


class _Defaults(_Monster, _Kid):
    pass
