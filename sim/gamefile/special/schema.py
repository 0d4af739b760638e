"""The shape of `[abilities]`, `[decks]` and `[pools]`."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.checking import Listing, Name, Names, Section, Value, Written, check_value, one_or_more
from fairfight.sim.gamefile.schema import ATTACK_STEPS, Counter, Holder, Steps, read_face

EVENTS = (
    *("game_start", "round_start", "turn_start", "turn_end", "go_end", "round_end", "rest", "moved", "crossed"),
    *("approached", "left", "enemy_moved", "passed", "other_go_end", "called"),
    *("hurt", "falls", "destroyed", "kill", "friend_destroyed"),
)
WITH_ANOTHER = EVENTS[EVENTS.index("approached") :]
"""Those that have a figure at their other end."""
DURING_AN_ATTACK = ("attack", "attacked", "targeted")
TABLE_STEPS = (
    *("scores", "drifts_across", "drifts_up", "pushes", "pulls", "retreats", "closes", "moves", "slips", "jumps"),
    *("follows", "loads", "carries", "drops", "withdraws", "clears", "wins", "loses"),
)
"""Those that do nothing in a bout."""
CALLS = ("sets_off", "orders")
ABILITY_STEPS = (
    *(step for step in ATTACK_STEPS if step != "when"),
    *("skips", "stays_down", "destroys", "revives", "vanishes", "goes_again", "acts", *TABLE_STEPS),
)
AREAS = ("blast", "cone", "line")
BEFORE_THE_DICE = ("attacks", "when", "must_target")
"""What `changes` can change as an attack is aimed."""

Moment = Literal[
    "action", "always", "attack", "attacked", "targeted", "game_start", "round_start", "turn_start", "turn_end",
    "round_end", "moved", "approached", "left", "hurt", "falls", "destroyed", "kill", "friend_destroyed",
    "go_end", "other_go_end", "enemy_moved", "passed", "crossed", "called", "rest",
]  # fmt: skip
Summoned = Literal["anywhere", "neutral", "ready", "from_reserve"]
Card = int | str


def _paths(table: Mapping[str, Any]) -> Iterator[tuple[str, Value]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{path}", inner) for path, inner in _paths(value))
        else:
            yield name, check_value(value)


def _check_changes(table: Any) -> dict[str, Value]:
    if not isinstance(table, dict):
        raise InputError("this must name what it changes", 'Write it like changes.deals = "deals + 1".')
    return dict(_paths(table))


class AbilitySteps(Steps):
    becomes: dict[str, Written] = Field(default_factory=dict)
    summons: dict[str, Written] = Field(default_factory=dict)
    adds: dict[str, dict[str, Written]] = Field(default_factory=dict)
    sets_off: dict[str, Written] = Field(default_factory=dict)
    orders: dict[str, Written] = Field(default_factory=dict)

    @property
    def by_path(self) -> dict[str, Value]:
        """Every step, such as "deals" and "gives.stunned"."""
        return dict(_paths({**self.named, **{name: getattr(self, name) for name in AbilitySteps.model_fields}}))


class Ability(Section):
    about: str = ""
    like: Name = ""
    x: Written | None = None
    on: Annotated[tuple[Moment, ...], BeforeValidator(one_or_more), Field(min_length=1)] = ("always",)
    aims_at: Literal[
        "self", "enemies", "friends", "squad", "side", "everyone", "other", "fallen", "carried", "anything"
    ] = "self"
    targets: Written = 1
    reach: Written | None = None
    blast: Written | None = None
    cone: Written | None = None
    line: Written | None = None
    whole_squads: bool = False
    sight: bool | None = None
    terrain: Name = ""
    terrain_within: Written = 0
    terrain_of: Literal["anyone", "side", "enemies"] = "anyone"
    prefers: Written | None = None
    seeks: float = Field(0, ge=0, le=1000)
    summoned: Annotated[tuple[Summoned, ...], BeforeValidator(one_or_more)] = ()
    scenarios: Names = ()
    quiet: bool = False
    takes: int = Field(1, ge=0, le=limits.ATTACKS)
    when: Written | None = None
    costs: dict[str, Written] = Field(default_factory=dict)
    times: Written | None = None
    per: Literal["game", "round", "turn"] = "game"
    held_by: Holder = "figure"
    cooldown: int = Field(0, ge=0, le=limits.ROUNDS)
    optional: bool = False
    advice: Written | None = None
    while_down: bool = False
    tags: Names = ()
    shared: dict[str, Written] = Field(default_factory=dict, max_length=limits.SHARED_STEPS)
    steps: AbilitySteps = Field(default_factory=AbilitySteps)
    attacks: Written | None = None
    weapon: Name = ""
    effects: dict[str, Written] = Field(default_factory=dict)
    grants: Listing = Field(default_factory=dict)
    stacks: bool = False
    changes: Annotated[dict[str, Value], PlainValidator(_check_changes)] = Field(default_factory=dict)
    counters: dict[str, Counter] = Field(default_factory=dict)

    @property
    def is_always(self) -> bool:
        return self.on == ("always",)

    @property
    def drives_off(self) -> bool:
        """It can take the figure at the other end of its event out of the fight, or send it back."""
        return self.aims_at == "other" and not self.steps.named.keys().isdisjoint(("routs", "destroys", "retreats"))

    @property
    def is_aura(self) -> bool:
        return self.is_always and self.aims_at != "self"

    @property
    def changes_attacks(self) -> bool:
        return self.on[0] in DURING_AN_ATTACK

    @property
    def is_limited(self) -> bool:
        """Whether using it now can keep it, or another, from being used later."""
        return bool(self.costs or self.cooldown) or self.times is not None

    @property
    def adds_figures(self) -> bool:
        """Or keeps one that is not in from being a loss."""
        leaves = self.steps.named.keys() & {"loads", "withdraws", "vanishes"}
        return bool(self.steps.summons or self.steps.becomes or leaves or "falls" in self.on)

    @property
    def area(self) -> str:
        """Which of `AREAS` it has, or ""."""
        return next((name for name in AREAS if getattr(self, name) is not None), "")

    @property
    def hits_all(self) -> bool:
        return isinstance(self.targets, str) and plain_name(self.targets) == "all"

    @property
    def picks_at_random(self) -> bool:
        return isinstance(self.prefers, str) and plain_name(self.prefers) == "random"

    def calls(self, *ways: str) -> list[str]:
        """The abilities that it `sets_off`, or `orders`."""
        return [key[2] for key in self.formulas if key[0] in ("steps", "changes") and key[2:] and key[1] in ways]

    @cached_property
    def formulas(self) -> dict[tuple[str, ...], Value]:
        """Each under its key, in the order in which they are read."""
        single = ("x", "reach", *AREAS, "times", "when", "advice", "attacks", *["targets"] * (not self.hits_all))
        single += ("prefers",) * (not self.picks_at_random) + ("terrain_within",) * bool(self.terrain)
        tables = {name: getattr(self, name) for name in ("costs", "shared", "effects", "changes")}
        return {
            **{(name,): getattr(self, name) for name in single if getattr(self, name) is not None},
            **{
                (name, *path.split(".")): written
                for name, table in (tables | {"steps": self.steps.by_path}).items()
                for path, written in table.items()
            },
        }


def _check_cards(cards: Any) -> tuple[Card, ...]:
    if not isinstance(cards, list) or any(type(card) not in (int, str) for card in cards):
        raise InputError("this must be a list of whole numbers or words", "Write it like [0, 0, 1, 2].")
    if len(cards) > limits.CARDS:
        raise InputError(f"there are over {limits.CARDS:,} cards here", "That is the limit.")
    return tuple(read_face(check_value(card)) for card in cards)


Cards = Annotated[tuple[Card, ...], PlainValidator(_check_cards)]


class Deck(Section):
    cards: Annotated[Cards, Field(min_length=1)]
    reshuffles: Cards = ()
    again: Cards = ()
    held_by: Holder = "side"
    about: str = ""


class Pool(Section):
    dice: Written
    each: Literal["round", "game"] = "round"
    about: str = ""


class Measure(Section):
    formula: Written
    round: int = Field(0, ge=1, le=limits.ROUNDS)
    side: Name = ""
    scenarios: Names = ()
    about: str = ""


def _as_measure(written: Any) -> Any:
    return written if isinstance(written, dict) else {"formula": written}


MOST_FIGHTS = 50


class Run(Section):
    fights: Annotated[Names, Field(max_length=MOST_FIGHTS)]
    about: str = ""


class SpecialFile(Section):
    abilities: dict[str, Ability] = Field(default_factory=dict, max_length=limits.ABILITIES_IN_A_GAME)
    decks: dict[str, Deck] = Field(default_factory=dict, max_length=limits.DECKS)
    pools: dict[str, Pool] = Field(default_factory=dict, max_length=limits.DECKS)
    measures: dict[str, Annotated[Measure, BeforeValidator(_as_measure)]] = Field(
        default_factory=dict, max_length=limits.MEASURES
    )
    runs: dict[str, Run] = Field(default_factory=dict)
    abilities_from: Names = ()


SPECIAL_SECTIONS = tuple(SpecialFile.model_fields)
