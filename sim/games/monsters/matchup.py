"""Monster fights as matchups: the bout, and the skirmish in a street."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.engine.score import counts_of
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.players import EXPERT, MASTER, RANDOM, SCRIPT
from fairfight.sim.gamefile.sides import Side, read_side, with_change
from fairfight.sim.games.monsters.expert import tactic_of, tuned
from fairfight.sim.games.monsters.fighters import FURTHEST, MOST_FIGHTERS, NO_TACTIC, read_build
from fairfight.sim.games.monsters.kernel import ENDINGS, play_games
from fairfight.sim.games.monsters.layout import Fight, Fighter
from fairfight.sim.games.monsters.notes import NOTE_LENGTH
from fairfight.sim.games.monsters.packing import Entrant, packed_fighters, packed_rulings, packed_tactic
from fairfight.sim.games.monsters.settings import WEIGHTS, Settings, Tactic
from fairfight.sim.games.monsters.story import Story
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.mentors import is_mirrored
from fairfight.sim.matchups.training.schooling import schooling_of
from fairfight.sim.native.records import fill, shared
from fairfight.sim.players.expert.lessons import Lessons
from fairfight.sim.record import Record
from fairfight.sim.scenery import Scenery
from fairfight.sim.tally import Tally

_WEIGHTS_FOR = {
    "tangle": "tangles",
    "hold": "holds",
    "taunt": "goads",
    "defend": "guards guard_dice",
    "kid": "helps lends putdowns sets_up taunts taunt_guts ducks kid_tangles kid_holds hangs_back",
}
"""The weights that can matter to a monster with each action, and to a kid."""
AT_RANDOM = Tactic(whim=1, lends=0.5)
PRACTICE_BOUTS = 6


class MonsterFight(Matchup):
    """What bouts and skirmishes share."""

    endings = ENDINGS
    dearness = 10

    def __init__(self, game: Game, sides: tuple[Side, ...], settings: Settings, tactics: Sequence[str]) -> None:
        self.game, self.sides, self.settings = game, sides, settings
        self.players = game.players.of_sides(2)
        if MASTER in self.players:
            cause = "the monsters engine has no master, since its fights cannot be stopped and copied"
            raise InputError(cause, "Use expert.", Place(key="players"))
        self.squads: list[Entrant] = []
        for number, side in enumerate(sides):
            if side.figures > MOST_FIGHTERS:
                raise InputError(f'"{side.name[:100]}" is too large', f"A side has up to {MOST_FIGHTERS} fighters.")
            for squad in side.squads:
                build = read_build(game, squad.unit, squad.changes)
                tactic = tactics[number] if build.sheet.tactic == NO_TACTIC else build.sheet.tactic
                self.squads.append(Entrant(number, squad, build, settings.tactic(tactic, Place(game.id))))

    @abstractmethod
    def _setting(self) -> dict[str, Any]:
        """Where the fight takes place, as fields of the kernel's record."""

    @cached_property
    def _fighters(self) -> list[Fighter]:
        schooling, tactics = schooling_of(self), dict[int, Tactic]()
        for side, player in enumerate(self.players):
            if player != SCRIPT:
                tactics[side] = tactic_of(schooling.lessons, side) if schooling and player == EXPERT else AT_RANDOM
        return packed_fighters([it._replace(tactic=tactics.get(it.side, it.tactic)) for it in self.squads])

    @property
    def scripts(self) -> tuple[str, ...]:
        return tuple(name for name in self.settings.tactic_names if name != RANDOM)

    @staticmethod
    def teach(fights: Sequence[Matchup], start: Lessons | None) -> Lessons:
        first, *_ = own = cast(Sequence[MonsterFight], fights)
        scripts = [first.settings.tactic(name, Place()) for name in (*first.scripts, NO_TACTIC)]
        return tuned([it._play_by for it in own], scripts, len(own) > 1 or is_mirrored(first), start)

    def _play_by(self, tactics: Sequence[Tactic], seed: int, games: int) -> NDArray[Any]:
        fight = self._new_fight()
        for fighter in fight.fighters:
            fighter.tactic = packed_tactic(tactics[fighter.side])
        return self._play_on(fight, seed, 0, np.empty(games, np.int8)).wins

    def _new_fight(self, **given: Any) -> Fight:
        """Working space for one thread."""
        fight = Fight(fighters=self._fighters, squads=[()] * len(self.squads), second_side=self.sides[0].figures)
        fill(fight, rulings=packed_rulings(self.settings.rulings), **self._setting(), **given)
        fight.score.sides = 2
        return fight

    def _play_on(self, fight: Fight, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        figures, squads = max(side.figures for side in self.sides), len(self.squads)
        tally = Tally.empty(sides=2, endings=len(ENDINGS), rounds=fight.round_limit, figures=figures, squads=squads)
        play_games(fight, counts_of(tally), seed, first, shared(winners))
        if fight.on_street:
            tally.extra = {
                "seats": np.array(fight.seat_wins[:]),
                "first_move": np.array(fight.first_move[:]),
                "falls": np.array([fight.falls[: fight.spots]]),
                "attack_squares": np.array([fight.attack_squares]),
                "activations": np.array([fight.activations]),
            }
        return tally

    def play(self, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        return self._play_on(self._new_fight(), seed, first, winners)

    def record(self, seed: int, number: int, loaded: Sequence[int] = ()) -> Record:
        """`loaded` gives the faces of the first dice rolled, fighter by fighter as listed: for working an example."""
        self._play_on(counted := self._new_fight(noting=True, loaded=loaded), seed, number, np.empty(1, np.int8))
        notes = np.zeros((counted.notes_made, NOTE_LENGTH), np.int64)
        fight = self._new_fight(noting=True, loaded=loaded, notes=notes)
        winner, ending = map(int, np.argwhere(self._play_on(fight, seed, number, np.empty(1, np.int8)).results)[0])
        story = Story(self.game, self.sides, self.squads, fight)
        return story.told(notes.tolist(), winner if winner < 2 else None, ENDINGS[ending])

    def _budget_note(self) -> str:
        over = dict.fromkeys(it.squad.title for it in self.squads if any(it.build.breaches()))
        return f" Over budget: {', '.join(over)}." if over else ""


def _tactic_path(path: str) -> tuple[int, str] | None:
    """The side and any weight, from "a.tactic" or "b.tactic.guard_dice"."""
    parts = [plain_name(part) for part in path.split(".")]
    if len(parts) in (2, 3) and parts[0] in ("a", "b") and parts[1] == "tactic":
        return "ab".index(parts[0]), "".join(parts[2:])
    return None


class MonsterBout(MonsterFight):
    """Nobody moves, and `range` is the Farness between the sides."""

    def __init__(self, game: Game, sides: tuple[Side, ...], range: Any = None) -> None:
        farness = 1 if range is None else range
        if isinstance(farness, str | bool) or not 1 <= farness <= FURTHEST or farness % 1:
            fix = f"Give a whole number from 1 (face to face) to {FURTHEST}."
            raise InputError(f"the range is a Farness, and cannot be {range}", fix, Place(game.id))
        self.farness = int(farness)
        super().__init__(game, sides, Settings(game), (NO_TACTIC, NO_TACTIC))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.sides, self.farness)

    def _setting(self) -> dict[str, Any]:
        return {"round_limit": self.settings.bout_rounds, "spots": self.farness, "starts": (0, self.farness - 1)}

    def changed(self, path: str, value: Value) -> Self:
        if plain_name(path) == "range":
            return type(self)(self.game, self.sides, value)
        game, sides = self.game, self.sides
        if chosen := _tactic_path(path):
            if chosen[1]:
                fix = "In a bout, give the side a tactic, and change it as tactics.NAME.WEIGHT."
                raise InputError("only a skirmish's team has weights of its own", fix, Place(key=path))
            for squad in sides[chosen[0]].squads:
                game, sides = with_change(game, sides, f"{'ab'[chosen[0]]}.{squad.unit}.tactic", value)
            return type(self)(game, sides, self.farness)
        return type(self)(*with_change(game, sides, path, value), self.farness)

    def setup(self) -> dict[str, Value | list[str]]:
        return {"sides": [side.name for side in self.sides], "range": self.farness}

    def syllabus(self, game: Game, bout: tuple[tuple[str, ...], Any] | None) -> list[Matchup]:
        """For all of a game's bouts: each unit against the next."""
        units = [f"1 {game.label(unit)}" for unit in game.file.units if not read_build(game, unit).is_kid]
        units = units or [f"1 {game.label(unit)}" for unit in game.file.units]
        pairs = zip(units[:PRACTICE_BOUTS], [*units[1:], *units[:1]], strict=False)
        bouts = [bout] if bout else [(pair, None) for pair in pairs]
        return [MonsterBout(game, tuple(read_side(game, it) for it in sides), farness) for sides, farness in bouts]

    def with_tactics(self, tactics: Sequence[str]) -> Self:
        """Its units keep their own."""
        return self

    def conventions(self) -> str:
        scripted = {it.squad.label: None for it in self.squads if it.build.sheet.tactic != NO_TACTIC}
        play = "Each makes its best attack and no defence" + (", unless it has a tactic," if scripted else "")
        return (
            f"All stay at Farness {self.farness}. {play} at the foe with fewest dice, monsters first. "
            f"A draw after {self.settings.bout_rounds} rounds.{self._budget_note()}{self.game.players.in_words()}"
        )


class MonsterSkirmish(MonsterFight):
    """Every change is made to the game, so that `setup` always makes the matchup again."""

    def __init__(self, game: Game, scenario: str | None, tactics: Sequence[str] | None, swap_seats: bool) -> None:
        settings, place = Settings(game), Place(game.id)
        if not settings.scenarios:
            raise InputError("this game has no scenarios", "Add one to play skirmishes.", place)
        self.name = plain_name(scenario or next(iter(settings.scenarios)))
        if self.name not in settings.scenarios:
            raise unknown("scenario", scenario or "", settings.scenarios, place)
        self.scenario, self.swap_seats = settings.scenarios[self.name], swap_seats
        self.games_per_sample = 2 if swap_seats else 1
        if not tactics:
            tactics = self.scenario.tactics or settings.tactic_names[:1] or [NO_TACTIC]
            place = game.document.place("scenarios", self.name, "tactics")
        if len(tactics) > 2:
            raise InputError(f"there are {len(tactics)} tactics for two teams", "Give one for each.", place)
        self.tactics = [plain_name(name) for name in (tactics[0], tactics[-1])]
        self._weights = [settings.tactic(name, place) for name in self.tactics]
        seats = zip(game.players.of_sides(2), self.tactics, strict=True)
        plays = [tactic if player == SCRIPT else player for player, tactic in seats]
        sides = tuple(self._team(game, *team) for team in zip(self.scenario.teams, plays, strict=True))
        super().__init__(game, sides, settings, self.tactics)

    def _team(self, game: Game, team: str, tactic: str) -> Side:
        key = ("scenarios", self.name, "teams", team)
        try:
            side = read_side(game, self.scenario.teams[team])
        except InputError as error:
            raise InputError(error.cause, error.fix, game.document.place(*key)) from None
        return replace(side, title=f"{game.document.spelling(*key)} ({tactic})")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.name, self.tactics, self.swap_seats)

    def _setting(self) -> dict[str, Any]:
        street, starts = self.scenario, [start - 1 for start in self.scenario.starts]
        swaps = self.swap_seats
        return {"round_limit": street.rounds, "spots": street.spots, "starts": starts, "on_street": 1, "swaps": swaps}

    def changed(self, path: str, value: Value) -> Self:
        tactics = list(self.tactics)
        if (chosen := _tactic_path(path)) is None:
            game = self._with_change(path, value)
        elif chosen[1]:
            game, tactics[chosen[0]] = self._with_own_tactic(*chosen, value)
        else:
            game, tactics[chosen[0]] = self.game, str(value)
        return type(self)(game, self.name, tactics, self.swap_seats)

    def _with_change(self, path: str, value: Value) -> Game:
        head, _, rest = path.partition(".")
        if plain_name(head) == "tactics" and rest:
            self.settings.tactic(rest.partition(".")[0], Place(key=path))
        game, sides = with_change(self.game, self.sides, path, value)
        for team, side, before in zip(self.scenario.teams, sides, self.sides, strict=True):
            if side != before:
                key, fighters = ("scenarios", self.name, "teams", team), replace(side, title="").name
                game = game.variant(game.document.with_value(key, fighters), {".".join(key): fighters})
        return game

    def _with_own_tactic(self, side: int, weight: str, value: Value) -> tuple[Game, str]:
        """The team gets a tactic of its own, like the one it had: `guarded_a`."""
        if weight not in WEIGHTS:
            raise unknown("tactic weight", weight, WEIGHTS, Place(self.game.id))
        game, name, suffix = self.game, self.tactics[side], f"_{'ab'[side]}"
        if not (name.endswith(suffix) and f"tactics.{name}.like" in game.changes and name != self.tactics[1 - side]):
            while name in self.settings.tactic_names or name == NO_TACTIC:
                name += suffix
            game = game.changed(f"tactics.{name}.like", self.tactics[side])
        return game.changed(f"tactics.{name}.{weight}", value), name

    def syllabus(self, game: Game, bout: object) -> list[Matchup]:
        return [MonsterSkirmish(game, self.name, None, swap_seats=True)]

    def tactic_weights(self, side: int) -> dict[str, float]:
        """The weights of a team's tactic that its fighters have a use for."""
        builds = [it.build for it in self.squads if it.side == side]
        able = {"kid" if build.is_kid else use.action for build in builds for use in build.uses}
        weights = (weight for ability, weights in _WEIGHTS_FOR.items() if ability in able for weight in weights.split())
        return {weight: float(getattr(self._weights[side], weight)) for weight in weights}

    def scenery(self) -> Scenery:
        """A row of spots, one square each. The fighters in a spot are drawn apart within it."""
        return Scenery(width=self.scenario.spots, height=1, grid=True)

    def setup(self) -> dict[str, Value | list[str]]:
        return {"scenario": self.name, "tactics": list(self.tactics), "swap_seats": self.swap_seats}

    def conventions(self) -> str:
        teams = " against ".join(f"{side.title} with {replace(side, title='').name}" for side in self.sides)
        seats = "Each game is played from both seats" if self.swap_seats else "Seats are not swapped"
        return f"{teams}. {seats}. A draw after {self.scenario.rounds} rounds.{self._budget_note()}"
