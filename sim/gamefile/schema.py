"""The shape of a game file. docs/format.md says what each key means."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Discriminator, Field, PlainValidator, Tag, model_validator

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.bands import read_band
from fairfight.sim.gamefile.checking import Listing, Name, Names, Section, Value, Written, check_value, one_or_more

FORMAT = 1
TABLE_SECTIONS = ("skirmish", "terrain", "scenarios", "tactics")
LIST_SECTIONS = ("factions", "lists", "upgrades")


def _check_stat(value: Any) -> Any:
    """Engines of their own may nest stats, as a monster does its body parts."""
    if isinstance(value, dict):
        return {name: _check_stat(inner) for name, inner in value.items()}
    return [_check_stat(item) for item in value] if isinstance(value, list) else check_value(value)


class Unit(Section):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[Any, PlainValidator(_check_stat)]] = Field(init=False)

    tags: Names = ()
    weapons: Annotated[Names, Field(max_length=limits.WEAPONS)] | None = None
    about: str = ""

    @property
    def stats(self) -> Mapping[str, Any]:
        return self.__pydantic_extra__


class Upgrade(Unit):
    """Something that a squad may buy. Its stats go over its unit's, and can read them."""

    cost: float = Field(0, ge=0, le=limits.NUMBER)
    units: Names = ()
    """The units, tags and factions that may take it. With none, all may."""
    slot: Name = ""
    """A squad takes at most one of the options that share a slot."""
    replaces: Names = ()


def _check_count(written: Any) -> tuple[int, int | None]:
    band = read_band(str(written)) if type(written) in (str, int) and "%" not in str(written) else None
    if band is None or any(end is not None and (end < 0 or end % 1) for end in band):
        raise InputError("this is not a whole number, or a band of them", 'Write it like 1, "..3", "2.." or "5..12".')
    return int(band[0] or 0), None if band[1] is None else int(band[1])


Count = Annotated[tuple[int, int | None], PlainValidator(_check_count)]


class ListRules(Section):
    """The last four are formulas of a unit's stats."""

    figures: Count = (0, None)
    squads: Count = (0, None)
    takes: dict[str, Count] = Field(default_factory=dict)
    copies: Written | None = None
    smallest: Written | None = None
    largest: Written | None = None
    grows_by: Written | None = None


OF_EACH_UNIT = ("copies", "smallest", "largest", "grows_by")


class ListsSection(ListRules):
    points: float | None = Field(default=None, gt=0, le=limits.NUMBER)


class Faction(ListRules):
    """Each of its rules goes over the one of that name in `[lists]`."""

    units: Names = ()
    abilities: Listing = Field(default_factory=dict)
    automated: bool = False
    """The game plays it, against all the players."""
    about: str = ""


class Weapon(Section):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Written] = Field(init=False)

    uses: Name = ""
    aims_at: Literal["enemies", "friends"] = "enemies"
    tags: Names = ()
    about: str = ""

    @property
    def stats(self) -> Mapping[str, Value]:
        return self.__pydantic_extra__


class Steps(Section):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Written] = Field(init=False)

    gives: dict[str, Written] = Field(default_factory=dict)
    gains: dict[str, Written] = Field(default_factory=dict)

    @property
    def named(self) -> Mapping[str, Value]:
        return self.__pydantic_extra__


ATTACK_STEPS = ("deals", "suffers", "heals", "mends", "routs", "flees", "answered", "when")
UPKEEP_STEPS = {"turn_start": ("suffers", "heals", "flees", "skips"), "round_end": ("suffers", "heals", "flees")}


def engine_steps(key: tuple[str, ...]) -> tuple[str, ...]:
    """The steps that the engine reads from the list at this key. Under any other name, a step is only a step."""
    return UPKEEP_STEPS.get(key[0], ATTACK_STEPS)


Holder = Literal["figure", "squad", "side", "game"]
Until = Literal[
    "next_turn_start",
    "next_turn_end",
    "turn_end",
    "hurt",
    "givers_next_turn_start",
    "givers_next_turn_end",
    "giver_out",
]


class Counter(Section):
    max: int = Field(1, ge=1, le=limits.COUNTER_MAX)
    start: Written = 0
    effects: dict[str, Written] = Field(default_factory=dict)
    ends: Written | None = None
    ends_at: Literal["round_end", "turn_start", "turn_end"] = "round_end"
    held_by: Holder = "figure"
    grants: Listing = Field(default_factory=dict)
    lasts: int | None = Field(None, ge=1, le=2 * limits.ROUNDS)
    until: Annotated[tuple[Until, ...], BeforeValidator(one_or_more)] = ()
    needs: Name = ""
    about: str = ""

    @property
    def is_timed(self) -> bool:
        return bool(self.lasts or self.until or self.needs)


def _check_choice(value: Any) -> Value:
    return plain_name(value) if isinstance(value, str) else check_value(value)


Choice = Annotated[Value, PlainValidator(_check_choice)]


class Ruling(Section):
    default: Choice
    choices: tuple[Choice, ...] = ()
    why: str = ""

    @model_validator(mode="after")
    def _default_is_a_choice(self) -> Self:
        if isinstance(self.default, str) and self.default not in self.choices:
            raise InputError(f'the default, "{self.default}", is not among the choices', "List it in choices = [...].")
        return self

    @property
    def alternatives(self) -> tuple[Value, ...]:
        """The values worth comparing, the default first."""
        others = (not self.default,) if isinstance(self.default, bool) else self.choices
        return tuple(dict.fromkeys((self.default, *others)))


Face = int | str | tuple[int | str, ...]
"""A number, a word, or several symbols."""


def read_face(face: Value) -> int | str:
    signed = str(face).replace("_", "-", 1) if str(face).startswith("_") else str(face)  # a key's "-" reads as "_"
    is_number = signed.isascii() and signed.removeprefix("-").isdigit() and len(signed) < 10
    return int(signed) if is_number else plain_name(str(face))


def _check_faces(die: Any) -> tuple[tuple[Face, int], ...]:
    fix = "List its faces, as in [0, 1, 1, 2], or count them, as in { hit = 3, miss = 5 }."
    if not isinstance(die, list | dict):
        raise InputError("this is not a die", fix)
    faces: list[tuple[Face, int]] = []
    for face, copies in die.items() if isinstance(die, dict) else [(face, 1) for face in die]:
        symbols = face if isinstance(face, list) and len(face) <= limits.NESTING else [face]
        if type(copies) is not int or copies < 1 or any(type(symbol) not in (int, str) for symbol in symbols):
            raise InputError("faces must be whole numbers or words, each there at least once", fix)
        faces.append((tuple(map(read_face, face)) if isinstance(face, list) else read_face(face), copies))
    if not 1 <= sum(copies for _, copies in faces) <= limits.FACES:
        raise InputError(f"a die must have from 1 to {limits.FACES:,} faces", fix)
    return tuple(faces)


Faces = Annotated[tuple[tuple[Face, int], ...], PlainValidator(_check_faces)]


def _check_target(written: Any) -> tuple[float | None, float | None]:
    band = read_band(str(written)) if isinstance(written, str | int | float) else None
    if band is None:
        raise InputError("this is not a band", 'Write it like "45%..55%", "..5%" or "2..6".')
    if band[0] == band[1] and band[0] not in (0, 1):
        raise InputError("a target of one value can hardly ever be met", 'Give a band, like "45%..55%" or "2..6".')
    return None if band[0] is None else float(band[0]), None if band[1] is None else float(band[1])


def _check_share(written: Any) -> tuple[float | None, float | None]:
    band = _check_target(written)
    if any(end is not None and not 0 <= end <= 1 for end in band):
        raise InputError("a share must be from 0% to 100%", 'Write it like "45%..55%".')
    return band


Target = Annotated[tuple[float | None, float | None], PlainValidator(_check_target)]
Share = Annotated[tuple[float | None, float | None], PlainValidator(_check_share)]


class NamedMatchup(Section):
    sides: tuple[str, ...] = ()
    range: float | None = None
    scenario: Name | None = None
    tactics: Names | None = None
    win: Share | None = None
    draws: Share | None = None
    rounds: Target | None = None
    measures: dict[str, Target] = Field(default_factory=dict)
    about: str = ""

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        is_bout = len(self.sides) == 2 and self.scenario is None and self.tactics is None
        if not is_bout and (self.sides or self.scenario is None or self.range is not None):
            raise InputError("a matchup is a bout or a skirmish", 'Give either sides = ["...", "..."] or a scenario.')
        return self


def _target_rules(value: Any) -> Any:
    """An empty list leaves every tie, and ties go to the first listed."""
    return one_or_more(value) or ["listed"]


Targets = Annotated[tuple[Written, ...], BeforeValidator(_target_rules), Field(max_length=limits.TARGET_KEYS)]


class SideTargets(Section):
    attacking: Targets = ("weakest",)
    defending: Targets = ("weakest",)


class BoutSection(Section):
    """As written: each setting may be a formula of rulings."""

    order: Written = "alternate"
    first: Written = "coin"
    activations: Written = 0
    rolls: Written = "figure"
    cards: Written = 1
    initiative: Written | None = None
    initiative_by: Written = "figure"
    initiative_each: Written = "bout"
    ties: Written = "coin"
    opening: Written = False
    weapons: Written = "first"
    target: Annotated[
        Annotated[Targets, Tag("")] | Annotated[SideTargets, Tag(" ")],
        Discriminator(lambda written: " " * isinstance(written, dict)),
    ] = ("weakest",)
    must_target: Written = 0
    aim: Written = "one_at_a_time"
    given_by: Written = "attacker"
    excess: Written = "lost"
    range: Written = 1
    move: Written | None = None
    move_and_attack: Written = True
    actions: Written | None = None
    rounds: Written = 200
    ends: Written = False
    fighters: Written = True

    def target_of(self, side: int) -> tuple[tuple[Value, ...], tuple[str, ...]]:
        """How one side picks its targets, and where that is written."""
        if not isinstance(self.target, SideTargets):
            return self.target, ("bout", "target")
        name = ("attacking", "defending")[side]
        return getattr(self.target, name), ("bout", "target", name)


BOUT_CHOICES = {
    "order": ("alternate", "simultaneous", "strikes", "cards", "initiative"),
    "first": ("coin", "listed", "coin_each_round"),
    "rolls": ("figure", "squad", "side"),
    "initiative_by": ("figure", "squad", "side"),
    "initiative_each": ("bout", "round"),
    "ties": ("coin", "reroll", "listed", "together"),
    "weapons": ("first", "all"),
    "target": ("weakest", "strongest", "most_hurt", "nearest", "listed", "random"),
    "aim": ("one_at_a_time", "all_first", "after_roll"),
    "given_by": ("attacker", "owner"),
    "excess": ("lost", "spills"),
}


class Answer(Section):
    free: Written = True
    when_lost: Written = False
    needs_reach: Written = True


class GameFile(Section):
    """What every game has. The game's engine checks any further tables."""

    format: int
    name: str = ""
    about: str = ""
    credit: str = ""
    engine: Name = ""
    units: dict[str, Unit] = Field(max_length=limits.UNITS)
    defaults: Unit = Field(default_factory=Unit)
    weapons: dict[str, Weapon] = Field(default_factory=dict)
    attack: Steps | None = None
    attacks: dict[str, Steps] = Field(default_factory=dict)
    turn_start: Steps | None = None
    round_end: Steps | None = None
    counters: dict[str, Counter] = Field(default_factory=dict, max_length=limits.COUNTERS)
    dice: dict[str, Faces] = Field(default_factory=dict)
    tables: dict[str, dict[str, Any]] = Field(default_factory=dict)
    rulings: dict[str, Ruling] = Field(default_factory=dict)
    bout: BoutSection = Field(default_factory=BoutSection)
    answer: Answer = Field(default_factory=Answer)
    matchups: dict[str, NamedMatchup] = Field(default_factory=dict)
    tuning: dict[str, Any] = Field(default_factory=dict)
    factions: dict[str, Faction] = Field(default_factory=dict, max_length=limits.UNITS)
    lists: ListsSection = Field(default_factory=ListsSection)
    upgrades: dict[str, Upgrade] = Field(default_factory=dict, max_length=limits.UNITS)
