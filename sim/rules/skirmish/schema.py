"""The shape of `[skirmish]`, `[terrain]`, `[scenarios]` and `[tactics]`. See docs/rules.md."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.checking import Name, Names, Section, Written
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.scenery import Point


def _check_point(value: Any) -> Point:
    if not (isinstance(value, list | tuple) and len(value) == 2 and all(type(part) in (int, float) for part in value)):
        raise InputError("this is not a point", "Write it like [3, 4.5]: across, and then up.")
    if not all(abs(part) <= limits.RANGE for part in value):
        raise InputError("this point is too far out", f"The limit is {limits.RANGE:,}.")
    return float(value[0]), float(value[1])


def _one_or_more_points(value: Any) -> Any:
    return value if isinstance(value, list) and all(isinstance(part, list) for part in value) else [value]


At = Annotated[Point, PlainValidator(_check_point)]
Points = Annotated[tuple[At, ...], BeforeValidator(_one_or_more_points)]
Two = Annotated[tuple[At, ...], Field(min_length=2, max_length=2)]
Length = Annotated[float, Field(ge=0, le=limits.RANGE)]
Weight = Annotated[float, Field(ge=-1000, le=1000)]


class Weights(Section):
    mission: Weight = 0
    objective: Weight = 0
    enemy: Weight = 0
    notice: Weight = 0
    defend: Weight = 0
    prize: Weight = 0
    tend: Weight = 3
    cover: Weight = 0
    home: Weight = 0
    post: Weight = 0
    flank: Weight = 0
    stand_off: Weight = 0
    screen: Weight = 0
    together: Weight = 0
    prey: Weight = 0
    wary: Weight = 0
    daring: Weight = 0
    linger: Weight = 3
    damage: Weight = 1
    wounded: Weight = 0.01
    weak: Weight = 0
    near: Weight = 0
    carrier: Weight = 10
    focus: Weight = 0
    figures_first: Weight = 1
    careful: Weight = 1
    thrift: Weight = 0
    eager: Weight = 1
    rested: Weight = 0


class Role(Weights):
    units: Names = ()
    squads: int = Field(default=0, ge=0)
    figures: int = Field(default=0, ge=0)
    when: Written = True
    ahead: Length = 0
    target: Written | None = None


class Tactic(Weights):
    about: str = ""
    target: Written | None = None
    roles: dict[str, Role] = Field(default_factory=dict, max_length=v.ROLES - 1)


_WORDS_FOR_BARRED = {"impassable", "passable", "blocks_movement", "blocks_move", "blocked", "solid"}


class Terrain(Section):
    about: str = ""
    affects: Written = True
    enters: Written = True
    keeps: Written = False
    passes: Written = True
    speed: Written = 1
    edge: Literal["free", "stops", "whole_move"] = "free"
    delay: int = Field(0, ge=0, le=limits.ROUNDS)
    height: Length = 0
    blocks_sight: bool = False
    seen_within: Length | None = None
    inside: Name = ""
    cover: Name = ""
    cover_within: Length = 1

    @model_validator(mode="before")
    @classmethod
    def _is_barred_in_our_words(cls, table: Any) -> Any:
        for word in sorted(_WORDS_FOR_BARRED & set(table if isinstance(table, dict) else ())):
            raise InputError(f'terrain has no key "{word}"', "To keep every figure out, write enters = false.")
        return table


class Shape(Section):
    terrain: Name
    disc: Points = ()
    radius: Length = 0.5
    box: Two | None = None
    wall: Annotated[tuple[At, ...], Field(min_length=2)] | None = None
    squares: Points = ()
    between: tuple[Two, ...] = ()
    leads_to: At | None = None
    seat: int | None = Field(None, ge=1, le=limits.SIDES)

    @model_validator(mode="after")
    def _has_a_shape(self) -> Self:
        if not (self.disc or self.box or self.wall or self.squares or self.between):
            raise InputError("this has no shape", "Give it a disc, box, wall, squares or between.")
        return self


def _as_rows(value: Any) -> Any:
    return [row.strip() for row in value.strip().splitlines()] if isinstance(value, str) else value


def _check_sizes(value: Any) -> tuple[float, float]:
    sizes = value if isinstance(value, list | tuple) else [value, value]
    if not (len(sizes) == 2 and all(type(it) in (int, float) and 0 < it <= limits.RANGE for it in sizes)):
        raise InputError("this is not a size", "Give a length above 0, or the least and the most, like [2, 4].")
    return float(min(sizes)), float(max(sizes))


class Scatter(Section):
    terrain: Name
    count: int = Field(ge=0, le=200)
    size: Annotated[tuple[float, float], PlainValidator(_check_sizes)]
    shape: Literal["disc", "box", "wall"] = "disc"


class Map(Section):
    size: At | None = None
    grid: bool = False
    hexes: bool = False
    rows: Annotated[tuple[str, ...], BeforeValidator(_as_rows)] = ()
    legend: dict[str, Name] = Field(default_factory=dict)
    scale: float = Field(1, gt=0, le=limits.RANGE)
    shapes: tuple[Shape, ...] = ()
    scatter: Annotated[tuple[Scatter, ...], Field(max_length=v.TERRAINS)] = ()
    gap: float = Field(1, ge=0.1, le=limits.RANGE)
    drift: Length = 0
    seed: int = Field(1, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _hexes_are_a_grid(cls, table: Any) -> Any:
        return table | {"grid": True} if isinstance(table, dict) and table.get("hexes") is True else table


class Deployment(Section):
    unit: str
    name: str = ""
    count: Written | None = None
    at: Points = ()
    to: At | None = None
    ring: Length = 0
    spacing: Length = 0.5
    reserve: bool = False
    arrives: Written | None = None
    zone: Two | None = None
    away: Length = 0
    aboard: Name = ""
    joins: bool = False

    @model_validator(mode="before")
    @classmethod
    def _is_more_than_a_unit(cls, written: Any) -> Any:
        if isinstance(written, str):
            raise InputError("this squad has no place on the map", 'Write it like { unit = "6 archer", at = [3, 4] }.')
        return written

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        given = [key for key in ("at", "zone", "aboard") if getattr(self, key)]
        if given[1:]:
            raise InputError(f"this squad has both {given[0]} and {given[1]}", "Take one out.")
        for key in ("arrives", "zone", "away", "aboard") if self.joins else ("arrives",) * bool(self.aboard):
            if key in self.model_fields_set:
                cause = f"this squad comes on with the one that it {'joins' if self.joins else 'is aboard'}"
                raise InputError(cause, f"Take out {key}.")
        if self.reserve and (self.zone or self.aboard or self.joins):
            raise InputError("a reserve comes on where an ability summons it", "Take out reserve = true.")
        if self.reserve and self.arrives is not None:
            raise InputError("a squad that arrives is in reserve until it does", "Take out reserve = true.")
        return self

    @property
    def comes_on(self) -> bool:
        """It starts off the table, and needs no ability to bring it on."""
        return self.arrives is not None or bool(self.zone or self.aboard)


class Team(Section):
    army: tuple[Deployment, ...] | None = None
    zone: Two | None = None
    home: At | None = None


class Base(Section):
    pieces: Written
    whole: Written = True


class Flag(Section):
    within: Written = 0.5
    returns_on_touch: Written = True
    guards: Written = 0
    guard_zone: Written = 0


class Takeover(Section):
    counts: Written = True
    within: Written = 1
    defended_within: Written = 0


class Hill(Section):
    at: At
    within: Written = 1
    points: Written = 0


class Objective(Section):
    at: At
    within: Written = 1
    points: Written = 1
    name: str = ""
    team: Name = ""
    sticky: bool = False


class Bystanders(Section):
    unit: Name
    wander: Annotated[tuple[At, ...], Field(max_length=v.WANDERS)] = ()
    within: Written = 0.5
    hit: Written = False
    sent_off: Written = False


class SharedKeys(Section):
    """What `[skirmish]` and a scenario can both say. Where neither does, those that `[bout]` has are taken from it."""

    order: Written = "alternate"
    first: Written = "coin"
    activations: Written = 0
    cards: Written = 1
    initiative: Written | None = None
    initiative_by: Written = "figure"
    initiative_each: Written = "bout"
    ties: Written = "coin"
    weapons: Written = "first"
    must_target: Written = 0
    aim: Written = "one_at_a_time"
    given_by: Written = "attacker"
    excess: Written = "lost"
    move: Written = 0
    move_and_attack: Written = True
    actions: Written | None = None
    rounds: Written = 100
    ends: Written = False
    reach: Written = limits.RANGE
    diagonals: Written = False
    engage: Written = 0
    crowd: Written = 0
    size: Written = 0
    structure: Written = False
    overlaps: Written = True
    marker: Written = False
    flies: Written = False
    indirect: Written = False
    coherency: Written = 0
    solid: Written | None = None
    friends_pass: Written = False
    prize: Written = False
    holds: Written = True
    blast: Written = 0
    splash: Written | None = None
    friendly_fire: Written = True
    returns: Written | None = None
    walks_home: Written = False
    breaks_at: Written = 1
    tie_break: Written = "none"
    base: Base | None = None
    flag: Flag | None = None
    takeover: Takeover | None = None
    hill: Hill | None = None
    objectives: Annotated[tuple[Objective, ...], Field(max_length=v.SITES)] = ()
    wins_at: Written = 0
    bystanders: Bystanders | None = None


class SkirmishSection(SharedKeys):
    units: dict[str, Any] = Field(default_factory=dict)
    counters: dict[str, Any] = Field(default_factory=dict)
    abilities: dict[str, Any] = Field(default_factory=dict)
    measures: dict[str, Any] = Field(default_factory=dict)
    defaults: dict[str, Any] = Field(default_factory=dict)


def _as_teams(value: Any) -> Any:
    if type(value) is int:
        if not 2 <= value <= limits.SIDES:
            raise InputError(f"there cannot be {value} teams", f"Give from 2 to {limits.SIDES}.")
        return {letter: {} for letter in "abcdef"[:value]}
    return value


class ScenarioSection(SharedKeys):
    about: str = ""
    like: Name = ""
    map: Map | None = None
    teams: Annotated[dict[str, Team], BeforeValidator(_as_teams), Field(min_length=2, max_length=limits.SIDES)] = Field(
        default_factory=lambda: {"a": Team(), "b": Team()}
    )
    seats: Literal["mirror", "flip", "turn", "fixed"] = "mirror"
    army: tuple[Deployment, ...] | None = None
    zone: Two | None = None
    home: At | None = None
    neutral: tuple[Deployment, ...] = ()
    tactics: Names = ()


class TableFile(Section):
    skirmish: SkirmishSection = Field(default_factory=SkirmishSection)
    terrain: dict[str, Terrain] = Field(default_factory=dict, max_length=v.TERRAINS)
    scenarios: dict[str, ScenarioSection] = Field(default_factory=dict)
    tactics: dict[str, Tactic] = Field(default_factory=dict)
