"""A matchup on the engine: many games for a tally, one game for its log, or one game a choice at a time."""

import ctypes
import math
from functools import lru_cache
from threading import local
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.engine.events import Noted, read_log
from fairfight.sim.engine.fight import CROWDED, LOOPS, Choice, new_fight
from fairfight.sim.engine.score import counts_of
from fairfight.sim.engine.state import GAME_OVER, State
from fairfight.sim.errors import InputError
from fairfight.sim.native.records import address_of, fill, shared
from fairfight.sim.players import playing
from fairfight.sim.players.expert.packing import Seating
from fairfight.sim.players.records import Tactics, new_players
from fairfight.sim.rules.packing import Packed
from fairfight.sim.rules.plan import Plan
from fairfight.sim.tally import SQUARES, Counts, Tally

NOTES = 20_000
"""Room for most games. A longer one is played again with more."""


class Saved(NamedTuple):
    state: bytes
    memory: bytes
    """The players'."""


Carried = NDArray[np.int32]
"""What the first team brings from the last fight of a run: a row for each piece (see `engine/carrying_on.py`)."""


class Leg(NamedTuple):
    """One fight of a run, game by game. Playing it writes the last two for the games that are played."""

    is_played: NDArray[np.bool_]
    carried: Carried
    outcomes: NDArray[np.int64]
    """See `playing.ENDING`."""


class Arena:
    """A matchup, ready for the engine. Any number of threads can play it."""

    def __init__(self, packed: Packed, tactics: Tactics | None = None, seating: Seating | None = None) -> None:
        self.packed, self.tactics, self.seating = packed, tactics or Tactics(), seating

    def play(
        self,
        seed: int,
        first: int,
        winners: NDArray[np.int8],
        tally: Tally,
        leg: Leg | None = None,
        only: NDArray[np.bool_] | None = None,
    ) -> playing.Extras:
        """Every game, or `only` some. The tally must be empty."""
        match, extras = _this_thread.match(self), playing.Extras()
        match.carry(np.zeros(leg.carried.shape[1:] if leg else (0, 0), np.int32))
        if only is not None:
            fill(extras, is_played=only)
        if leg:
            fill(extras, **leg._asdict() | {"carried": leg.carried.reshape(-1, leg.carried.shape[2])})
        fill(match.fight, falls=tally.extra.get("falls", []))
        uses, squares, plan = (
            np.zeros(len(match.fight.uses), np.int64),
            np.zeros(len(match.fight.uses)),
            self.packed.plan,
        )
        fill(extras, uses=uses, use_squares=squares)
        playing.play_games(match.fight, match.players, seed, first, shared(winners), counts_of(tally), extras)
        match.raise_trouble()
        set_uses(tally, plan, uses)
        set_uses(tally, plan, squares, are_squares=True)
        by_squad = (tally.squads, tally.squares, tally.extra.get("scored"), tally.extra.get(SQUARES["scored"]))
        for counts in (it for it in by_squad if it is not None and plan.summoned):
            counts[:] = counts[plan.tally_order]
        return extras

    def watch(self, seed: int, number: int, most_events: int | None = None, carried: Carried | None = None) -> "Match":
        """One game, played to its end with a log."""
        notes = NOTES
        while True:
            match = Match(self, notes)
            match.carry(np.zeros((0, 0), np.int32) if carried is None else carried)
            match.begin(seed, number).play_on()
            if most_events and match.fight.noted > most_events:
                raise InputError(f"this game has over {most_events:,} events", "Replay a smaller or shorter one.")
            if match.fight.noted <= notes:
                return match
            notes = match.fight.noted


class Match:
    """One game in progress, which stands at a choice or is over. It belongs to one thread."""

    def __init__(self, arena: Arena, notes: int = 0) -> None:
        self.arena, self.fight = arena, new_fight(arena.packed.rules, notes)
        self.players = new_players(arena.packed.rules, arena.tactics)
        if arena.seating:
            arena.seating.sit(self.fight, self.players)

    @property
    def is_over(self) -> bool:
        return self.fight.state.stage == GAME_OVER

    def carry(self, carried: Carried) -> None:
        for fight in (self.fight, *self.players.mind.sandbox):
            fill(fight, carried=carried)
        self._carried = carried  # a record that is reached through an array keeps nothing alive

    def begin(self, seed: int, number: int) -> "Match":
        self.fight.noted = 0
        playing.begin_game(self.fight, self.players, seed, number)
        return self.raise_trouble()

    def choices(self) -> list[Choice]:
        return list(map(_copied, self.fight.scratch.choices[: playing.count_choices(self.fight)]))

    def ask_player(self) -> Choice:
        """What the team's own player would choose."""
        playing.ask_player(self.fight, self.players)
        return _copied(self.fight.choice)

    def apply(self, choice: Choice) -> "Match":
        self.fight.choice = choice
        playing.apply_choice(self.fight, self.players)
        return self.raise_trouble()

    def play_on(self, choices: int = playing.TO_THE_END) -> "Match":
        """Let the teams' own players make so many choices."""
        playing.play_on(self.fight, self.players, choices)
        return self.raise_trouble()

    def save(self) -> Saved:
        state = ctypes.string_at(address_of(self.fight.state), self.fight.state_size)
        return Saved(state, ctypes.string_at(address_of(self.players.memory), self.players.memory_size))

    def restore(self, saved: Saved) -> "Match":
        """From any match of the same matchup."""
        playing.restore_state(self.fight, State.from_buffer(bytearray(saved.state)))  # type: ignore[attr-defined]
        ctypes.memmove(address_of(self.players.memory), saved.memory, self.players.memory_size)
        return self

    def log(self) -> list[Noted]:
        return list(read_log(self.fight))

    def raise_trouble(self) -> "Match":
        """The error of the formula, if any, that had no value; or of abilities that have got out of hand."""
        scratch = self.fight.scratch
        formula, scratch.troubled_formula = scratch.troubled_formula, 0
        if formula in (LOOPS, CROWDED):
            raise self._loop() if formula == LOOPS else self._crowd(scratch.trouble)
        if formula:
            raise self.arena.packed.formulas.error(formula, scratch.trouble)
        return self

    def _loop(self) -> InputError:
        packed, scratch = self.arena.packed, self.fight.scratch
        bills = zip(packed.special.bills, scratch.last_in_chain, strict=True)
        names = list(dict.fromkeys(name for (_, name), last in bills if scratch.chain // 2 < last <= scratch.chain))
        cause = f"{' and '.join(names)} set{'s itself' if len(names) == 1 else ' each other'} off without end"
        fix = 'Limit one with times = 1 and per = "round", with costs, or with a when.'
        return InputError(cause, fix, packed.plan.game.place("abilities", *names[:1]))

    def _crowd(self, squad: int) -> InputError:
        plan = self.arena.packed.plan
        roster, abilities = plan.rosters[squad], plan.game.special.abilities
        unit = plan.kinds[roster.kind].fighter.squad
        name = next(
            it for it in plan.in_play if unit.unit in (*abilities[it].steps.summons, *abilities[it].steps.becomes)
        )
        cause = f"a side has been given over {len(roster.pieces)} {unit.label} at once"
        fix = f'Limit it with times, or with a when such as "allies({unit.unit}) < 10".'
        return InputError(cause, fix, plan.game.place("abilities", name))


def set_uses(tally: Tally, plan: Plan, uses: Counts, are_squares: bool = False) -> None:
    """Share the rows of `Fight.uses` out among the counts that special rules add to a tally."""
    for name, shape in plan.tallied_rows.items():
        rows = math.prod(shape)
        tally.extra[SQUARES[name] if are_squares else name][...], uses = uses[:rows].reshape(shape), uses[rows:]


def _copied(choice: Choice) -> Choice:
    copy: Choice = Choice.from_buffer_copy(choice)  # type: ignore[attr-defined]
    return copy


class _KeptMatches(local):
    """They remember the routes that were worked out in them. Only a few, since those of a large grid take much room."""

    def __init__(self) -> None:
        self.match = lru_cache(maxsize=8)(Match)


_this_thread = _KeptMatches()
