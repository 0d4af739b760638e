"""A bout as a matchup."""

from functools import cached_property
from random import Random
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.errors import TooBigError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import Side, read_side, with_change
from fairfight.sim.gamefile.special.schema import AREAS, TABLE_STEPS
from fairfight.sim.gamefile.vocabulary import OF_A_TABLE, vocabulary
from fairfight.sim.matchups.arena import Arena, Carried
from fairfight.sim.matchups.bout_story import BoutStory
from fairfight.sim.matchups.charted import Charted
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.planned import Planned
from fairfight.sim.matchups.solving import solve_on_the_engine
from fairfight.sim.matchups.training.bouts import practice_sides
from fairfight.sim.record import Record
from fairfight.sim.rules.bout.endings import DRAW, ENDINGS
from fairfight.sim.rules.bout.packing import PackedBout
from fairfight.sim.rules.bout.plan import BoutPlan
from fairfight.sim.rules.bout.settings import read_settings
from fairfight.sim.shortcuts.damage_track import track_length
from fairfight.sim.shortcuts.exact import solve
from fairfight.sim.shortcuts.merging import NO_LOG, Merged
from fairfight.sim.shortcuts.packing import Lines, Volleys, suits_lines, suits_volleys
from fairfight.sim.shortcuts.unmerging import unmerged
from fairfight.sim.tally import Tally

MOST_EVENTS = 102_400
"""In a replay."""
MOST_TO_SEARCH = 40
"""Figures in a bout that the quicker solvers have given up on, for the engine to be worth trying."""


class Bout(Planned):
    endings = ENDINGS

    def __init__(
        self, game: Game, sides: tuple[Side, ...], range: Any = None, rests: tuple[str, ...] | None = None
    ) -> None:
        """Only a fight of a run has `rests`."""
        self.game, self.sides, self._range, self._rests = game, sides, range, rests
        self.settings = read_settings(game, range)
        game.players.of_sides(len(sides))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.sides, self._range, self._rests)

    @cached_property
    def plan(self) -> BoutPlan:
        given = self.game, self.sides, self.settings, self._rests
        plan = BoutPlan(*given)
        return BoutPlan(*given, unset) if (unset := plan.unset_counters) else plan

    @cached_property
    def packed(self) -> PackedBout:
        return PackedBout(self.plan, self.game.players.learn)

    @cached_property
    def arena(self) -> Arena:
        return Arena(self.packed, None, self._seating(self.packed))

    @cached_property
    def quickest(self) -> Merged | Volleys | Lines | Charted | Arena:
        """The first shortcut that can play this bout. Only the engine has other players than the script."""
        if self.game.players.names:
            return self.arena
        if not suits_volleys(self.packed):
            return Lines(self.packed) if suits_lines(self.packed) else Charted(self.arena)
        merged = Merged(self.packed)
        return merged if merged.is_small else Volleys(self.packed)

    def play(self, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        tally = self.empty_tally()
        self.quickest.play(seed, first, winners, tally)
        return tally

    def record(self, seed: int, number: int, carried: Carried | None = None) -> Record:
        """Every shortcut but `Merged` plays the engine's very bouts."""
        side_stream = Random(f"{seed} {number}")
        if isinstance(self.quickest, Merged):
            tally, log = self.empty_tally(), np.zeros((self.settings.rounds, NO_LOG.shape[1]), np.int64)
            self.quickest.play(seed, number, np.zeros(1, np.int8), tally, log)
            winner, ending = np.argwhere(tally.results)[0].tolist()
            rounds = int(tally.rounds.argmax())
            notes = list(unmerged(self.quickest, log[:rounds], side_stream))
        else:
            match = self.arena.watch(seed, number, MOST_EVENTS, carried)
            notes, state = match.log(), match.fight.state
            winner, ending, rounds = state.winner, self.packed.rules.ending_columns[state.ending], state.round
        story = BoutStory(self.packed, self.sides, side_stream)
        events = tuple(story.events(notes))
        return Record(tuple(story.pieces), events, None if winner == DRAW else winner, ENDINGS[ending], rounds)

    def syllabus(self, game: Game, bout: tuple[tuple[str, ...], Any] | None) -> list[Matchup]:
        if bout:
            return [Bout(game, tuple(read_side(game, side) for side in bout[0]), bout[1])]
        return [Bout(game, *each) for each in practice_sides(game)]

    def exact(self) -> Tally:
        if self.game.players.names:
            raise TooBigError("only the script's play can be solved exactly", "Leave out --exact or --players.")
        if not self.plan.needs_engine:
            try:
                return solve.solve(self.plan, self.empty_tally(exact=True))
            except TooBigError:
                if len(self.plan.squad_of) > MOST_TO_SEARCH:
                    raise
        return solve_on_the_engine(self.packed, self.empty_tally(exact=True))

    @property
    def health_levels(self) -> tuple[int, int]:
        """How many different amounts of health each side can have left."""
        return track_length(self.plan, 0), track_length(self.plan, 1)

    @property
    def is_solved_by_matrices(self) -> bool:
        """Which is far quicker than the solver's other ways."""
        return not self.game.players.names and solve.suits_matrices(self.plan)

    def check_attacks(self) -> None:
        """For such a bout, raise any mistake in its attacks, without packing it."""
        solve.check_attacks(self.plan)

    def changed(self, path: str, value: Value) -> Self:
        if plain_name(path) == "range":
            return type(self)(self.game, self.sides, value, self._rests)
        return type(self)(*with_change(self.game, self.sides, path, value), self._range, self._rests)

    def setup(self) -> dict[str, Any]:
        return {"sides": [side.name for side in self.sides], "range": self.settings.plain_range}

    def conventions(self) -> str:
        return self.settings.in_words() + self.game.players.in_words()

    def cautions(self) -> list[str]:
        abilities = self.game.special.abilities
        needs = {name: _needs_of_a_table(self.game, name) for name in self.plan.in_play if not abilities[name].quiet}
        idle = (
            f"A bout has no table, so {name} is played without {', '.join(it)}." for name, it in needs.items() if it
        )
        return [*idle, *self._out_of_reach()]

    def _out_of_reach(self) -> list[str]:
        plan, reaches = self.plan, {}
        for squad in () if self.settings.moves else plan.squads:
            weapons = [weapon for weapon in squad.troop.weapons if not weapon.aims_at_friends]
            if weapons and all(map(plan.must_close, weapons)) and not any(squad.uses):
                reaches[squad.squad.title] = max(float(weapon.reach or 0) for weapon in weapons)
        if not reaches:
            return []
        short = " and ".join(f"{title} (reach {reach:g})" for title, reach in reaches.items())
        return [
            f"At range {float(self.settings.range):g}, {short} cannot attack, and nobody moves closer."
            ' Give a shorter range, or add a move under [bout], such as move = "move".'
        ]


def _needs_of_a_table(game: Game, name: str) -> list[str]:
    """The steps, events, keys and names of an ability that mean nothing in a bout."""
    ability = game.special.abilities[name]
    read = {
        it
        for key, written in ability.formulas.items()
        for it in game.formula(written, "abilities", name, *key).mentions
    }
    found = [
        *(it for it in ability.steps.named if it in TABLE_STEPS),
        *sorted({"left", "passed", "crossed"} & set(ability.on)),
    ]
    found += (it for it in ("terrain", *AREAS) if getattr(ability, it))
    found += ["neutral summons"] * ("neutral" in ability.summoned)
    return [*found, *sorted(read & vocabulary(game).built_in(OF_A_TABLE) - {"in_sight", "charged", "neutral"})]
