"""A run of fights as a matchup. One game of it is the whole run, as far as the first side gets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.syntax import plain_name, plain_path
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import read_side, with_change
from fairfight.sim.matchups.arena import Carried, Leg
from fairfight.sim.matchups.baggage import Baggage
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.legs import ListedFight, read_run
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.numbering import with_numbers
from fairfight.sim.matchups.run_ledger import Ledger, Page, whole_sides
from fairfight.sim.matchups.skirmish import MAP_SEED, Changes, Skirmish
from fairfight.sim.matchups.training import self_play
from fairfight.sim.players.expert.lessons import Name
from fairfight.sim.record import Record
from fairfight.sim.tally import AbilityRow, Counts, MeasureRow, Tally

MOST_NUMBERS = 500_000
"""That are kept at once, for the runs which are played together."""
SEED_STEP = 0x2545F4914F6CDD1D
"""From the seed of one fight to that of the next."""

Fight = Bout | Skirmish


class RunOfFights(Matchup):
    """In its tally a measure, the ending, the survivors and a comeback are those of the last fight played.

    Changes of the lead are not counted.
    """

    stops_at_choices = True
    teach = staticmethod(self_play.teach)

    def __init__(
        self,
        game: Game,
        name: str,
        tactics: Sequence[str] | None = None,
        swap_seats: bool = True,
        fight_changes: Changes = (),
    ) -> None:
        self.game, self.name, self.listed = game, plain_name(name), read_run(game, plain_name(name))
        self._tactics, self._swap_seats = tactics and tuple(tactics), swap_seats
        self.fights, self._fight_changes = [self._fight(*each) for each in enumerate(self.listed)], fight_changes
        if tactics and not self._skirmishes:
            raise InputError(f"the fights of {name} are all bouts, which have no tactics", "Leave them out.")
        self._check_that_someone_goes_on()
        for path, value in fight_changes:
            meant = self._meant_by(path) or []
            self.fights = [it.changed(path, value) if it in meant else it for it in self.fights]
        try:
            self.sides = whole_sides(self.fights)
        except InputError as error:
            raise error.placed(game.place("runs", self.name)) from None
        self.endings = tuple(dict.fromkeys(ending for fight in self.fights for ending in fight.endings))
        self.games_per_sample = max(fight.games_per_sample for fight in self.fights)

    def _fight(self, number: int, listed: ListedFight) -> Fight:
        game, named = self.game, listed.matchup
        game = game.played_by(replace(game.players, run=self, fight=number)) if game.players.learn else game
        try:
            if named.sides:
                return Bout(game, tuple(read_side(game, it) for it in named.sides), named.range, listed.rests)
            tactics = self._tactics or named.tactics
            return Skirmish(game, named.scenario, tactics, self._swap_seats, (), listed.rests)
        except InputError as error:
            raise error if error.place.line else InputError(error.cause, error.fix, listed.place) from None

    def _check_that_someone_goes_on(self) -> None:
        units = [{squad.unit for squad in fight.sides[0].squads} for fight in self.fights]
        for number, listed in enumerate(self.listed):
            if number and not any(units[number] & earlier for earlier in units[:number]):
                cause = f"the first side of {listed.name} has no unit from the fights before it"
                raise InputError(cause, "List the side that goes from fight to fight first in each.", listed.place)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, *self._arguments, self._fight_changes)

    @property
    def _arguments(self) -> tuple[str, Sequence[str] | None, bool]:
        return self.name, self._tactics, self._swap_seats

    @property
    def _skirmishes(self) -> list[Skirmish]:
        return [fight for fight in self.fights if isinstance(fight, Skirmish)]

    @property
    def fight_names(self) -> list[str]:
        """A fight that is played again is numbered."""
        return with_numbers([it.name for it in self.listed])

    @property
    def whole_game(self) -> Game:
        return next((it.whole_game for it in self._skirmishes), self.game)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.fights, self.sides, self.endings)

    @cached_property
    def baggage(self) -> Baggage:
        return Baggage([fight.plan for fight in self.fights])

    @property
    def measure_rows(self) -> tuple[MeasureRow, ...]:
        return self.ledger.measure_rows

    @property
    def ability_rows(self) -> tuple[AbilityRow, ...]:
        return self.ledger.ability_rows

    @property
    def summoned(self) -> tuple[tuple[int, str], ...]:
        return self.ledger.summoned

    def shed(self) -> None:
        for fight in self.fights:
            fight.shed()
        super().shed()

    def play(self, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        tally, holds = self.ledger.empty_tally(), self.baggage.holds
        together = 1 + MOST_NUMBERS // (self.ledger.width + max(it.pieces * it.width for it in holds))
        for fight in () if len(winners) else self.fights:
            fight.play(seed, first, winners)
        for start in range(0, len(winners), together):
            page = Page(self.ledger, tally, len(own := winners[start : start + together]))
            for number, (leg, comebacks, _) in enumerate(self._legs(seed, first + start, own)):
                runs = np.flatnonzero(leg.is_played)
                page.add(number, runs, own[runs], leg.outcomes[runs], holds[number].shape(leg.carried[runs]))
                tally.comebacks += comebacks * [number == len(holds) - 1, 1]
            page.close(own)
        return tally

    def _legs(self, seed: int, first: int, winners: NDArray[np.int8]) -> Iterator[tuple[Leg, Counts, Carried]]:
        """Play each fight that any of these runs comes to. With it go its comebacks, and the bag from before it."""
        bag, winners[:] = self.baggage.empty(len(winners)), 0
        for number, (fight, hold) in enumerate(zip(self.fights, self.baggage.holds, strict=True)):
            if winners.all():
                return
            outcomes = np.zeros((len(winners), self.ledger.outcome_width(number)), np.int64)
            leg, tally = Leg(winners == 0, hold.unpack(bag), outcomes), fight.empty_tally()
            fight.arena.play(_seed_of(seed, number), first, winners, tally, leg)
            yield leg, tally.comebacks, bag
            hold.pack(leg.carried, bag)

    def records(self, seed: int, number: int) -> Iterator[tuple[Record, int]]:
        """For each fight that this run comes to, with the full health of the first side."""
        for fight, (leg, _, bag) in enumerate(self._legs(seed, number, np.zeros(1, np.int8))):
            hold = self.baggage.holds[fight]
            record = self.fights[fight].record(_seed_of(seed, fight), number, hold.unpack(bag)[0])
            yield record, int(hold.shape(leg.carried).health[0])

    def record(self, seed: int, number: int) -> Record:
        """Of the last fight played, with the rounds of them all."""
        records = [record for record, _ in self.records(seed, number)]
        return replace(records[-1], rounds=sum(it.rounds for it in records))

    def changed(self, path: str, value: Value) -> Self:
        """A change to a side, a tactic, the range or the map's seed is made in each fight that has it."""
        if self._meant_by(path, value) is None:
            return type(self)(self.game.changed(path, value), *self._arguments, self._fight_changes)
        return type(self)(self.game, *self._arguments, (*self._fight_changes, (path, value)))

    def _meant_by(self, path: str, value: Value | None = None) -> Sequence[Fight] | None:
        """None if it is a change to the game. With a `value`, it raises any mistake in a change to a side."""
        game, (head, _, rest) = self.whole_game, plain_path(path).partition(".")
        is_of_a_tactic = head == "tactics" and rest.partition(".")[0] not in game.document.tables.get(head, ())
        if is_of_a_tactic or re.fullmatch(r"[ab]\.tactic(\..+)?", plain_path(path)):
            return _some(self._skirmishes, "a bout has no tactics", path)
        if f"{head}.{rest}" == MAP_SEED and head not in game.file.units:
            return _some([it for it in self._skirmishes if it.has_a_random_map], "no map of it is random", path)
        if (head, rest) == ("range", ""):
            return _some([it for it in self.fights if isinstance(it, Bout)], "a skirmish has no one range", path)
        side = "ab".index(head) if head in ("a", "b") and "." in rest else None
        typed = path if side is None else path.partition(".")[2]
        name, _, last = typed.rpartition(".")
        is_a_count = plain_name(last) == "count" and name and "count" not in game.stat_names
        if side is None and not is_a_count:
            return None
        if value is not None and with_change(game, self.sides, path, value)[0] is not game:
            return None
        unit = game.unit_id(name) if is_a_count else game.split_path(typed)[0]
        among = slice(None) if side is None else slice(side, side + 1)
        return [it for it in self.fights if any(s.unit == unit for each in it.sides[among] for s in each.squads)]

    @property
    def scripts(self) -> tuple[str, ...]:
        return next((it.scripts for it in self._skirmishes), ())

    def syllabus(self, game: Game, bout: object) -> list[Matchup]:
        return [type(self)(game, self.name)]

    @property
    def cue_names(self) -> list[Name]:
        return [name for fight in self.fights for name in fight.cue_names]

    def tactic_weights(self, side: int) -> dict[str, float]:
        return next((it.tactic_weights(side) for it in self._skirmishes), {})

    def setup(self) -> dict[str, Value | list[str]]:
        """It has tactics only if its skirmishes agree on them."""
        first, *others = [[it.name for it in fight.orders] for fight in self._skirmishes] or [[]]
        tactics = {"tactics": first} if first and all(it == first for it in others) else {}
        return {"scenario": self.name, **tactics, "swap_seats": self._swap_seats}

    def conventions(self) -> str:
        steps = (name for it in self.listed for name in (*it.rests, it.name))
        own = dict.fromkeys(fight.conventions() for fight in self.fights)
        return f"Run {self.game.document.spelling('runs', self.name)}: {', '.join(steps)}. {' '.join(own)}"

    def cautions(self) -> list[str]:
        said = [caution for fight in self.fights for caution in fight.cautions()]
        for listed, fight in zip(self.listed, self.fights, strict=True):
            unused = (rest for rest in listed.rests if rest not in fight.plan.in_play)
            said += (f"Nobody in {listed.name} has {rest}, so that rest does nothing." for rest in unused)
        return list(dict.fromkeys(said))


def _seed_of(seed: int, fight: int) -> int:
    return (seed + fight * SEED_STEP) % 2**63


def _some(fights: Sequence[Fight], why_none: str, path: str) -> Sequence[Fight]:
    if not fights:
        raise InputError(f"this changes no fight of the run, since {why_none}", "Leave it out.", Place(key=path))
    return fights
