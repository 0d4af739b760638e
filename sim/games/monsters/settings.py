"""The rest of a monsters file: tactics, scenarios and rulings."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.checking import Name, Names, Section, checked
from fairfight.sim.gamefile.game import Game
from fairfight.sim.games.monsters.fighters import FURTHEST, NO_TACTIC

Weight = Annotated[float, Field(ge=-1000, le=1000)]
Rounds = Annotated[int, Field(ge=1, le=limits.ROUNDS)]


class Tactic(Section):
    """Most weights are the chance of doing that thing in a round. With none, a fighter only attacks, as in a bout."""

    about: str = ""
    like: Name = ""
    guards: Weight = 0
    guard_dice: Weight = 6
    tangles: Weight = 0
    holds: Weight = 0
    goads: Weight = 0
    ducks: Weight = 0
    kid_tangles: Weight = 0
    kid_holds: Weight = 0
    taunts: Weight = 0
    taunt_guts: Weight = 3
    sets_up: Weight = 0
    putdowns: Weight = 0
    helps: Weight = 0
    lends: Weight = 0
    hangs_back: Weight = 1
    whim: Weight = 0


WEIGHTS = tuple(name for name in Tactic.model_fields if name not in ("about", "like"))


class StreetFight(Section):
    about: str = ""
    teams: dict[str, str]
    spots: int = FURTHEST
    starts: tuple[int, ...] = (2, 5)
    rounds: Rounds = 60
    tactics: Names = ()

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if len(self.teams) != 2:
            raise InputError("a fight has two teams", 'Write teams = { red = "kid + zipwing", blue = "kid + mumble" }.')
        if not 1 <= self.spots <= FURTHEST:
            fix = f"Give from 1 to {FURTHEST}: at Farness {FURTHEST + 1} a fighter has got away."
            raise InputError(f"a street cannot have {self.spots} spots", fix)
        if len(self.starts) != 2 or not all(1 <= start <= self.spots for start in self.starts):
            raise InputError(f"each team must start on a spot from 1 to {self.spots}", "Write it like starts = [1, 2].")
        return self


class Rulings(Section):
    """A file that leaves a ruling out plays it as here."""

    base_damage: Literal["width_minus_one", "width"] = "width_minus_one"
    monster_out: Literal["helpless", "half_dice", "all_dice"] = "helpless"
    hit_spoils_set: bool = True
    defence_needs: Literal["width_and_height", "height_only"] = "width_and_height"
    bounce_needs: Literal["beat_both", "match_both"] = "beat_both"
    spray: Literal["ranked", "all_sets"] = "ranked"
    splash_damage: Literal["full", "one_point"] = "full"
    burn_rounds: Annotated[int, Field(ge=0)] = 3
    bigness_effect: Literal["both", "might_only"] = "both"
    thunder_strikes: Annotated[int, Field(ge=0)] = 0
    spare_dice_pay: bool = False


class _BoutSection(Section):
    rounds: Rounds = 200


class _Sections(Section):
    bout: _BoutSection = Field(default_factory=_BoutSection)
    scenarios: dict[str, StreetFight] = Field(default_factory=dict)
    tactics: dict[str, Tactic] = Field(default_factory=dict)


class Settings:
    def __init__(self, game: Game) -> None:
        written = {name: section for name, section in game.document.tables.items() if name in _Sections.model_fields}
        sections = checked(_Sections, written, game.document)
        self._game, self._tactics = game, sections.tactics
        self.bout_rounds, self.scenarios = sections.bout.rounds, sections.scenarios
        self.rulings = checked(Rulings, dict(game.rulings), game.document, "rulings")
        self.tactic_names = sorted(sections.tactics, key=lambda name: name == "random")

    def tactic(self, name: str, place: Place) -> Tactic:
        """With the weights of any that it is `like`, where it gives none of its own."""
        weights: dict[str, Any] = {}
        name, seen = plain_name(name), set()
        while name != NO_TACTIC or name in self._tactics:
            if name not in self._tactics:
                raise unknown("tactic", name, self.tactic_names, place)
            if name in seen:
                raise InputError("tactics are like each other in a circle", "Take out one of the likes.", place)
            seen.add(name)
            weights = self._tactics[name].model_dump(exclude_unset=True) | weights
            name, place = self._tactics[name].like, self._game.document.place("tactics", name, "like")
            if not name:
                break
        return Tactic.model_construct(**weights)
