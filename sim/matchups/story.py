"""Putting the engine's log of one game into words. A bout and a table each name their pieces and tell their moves."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any

from fairfight.sim.engine import events
from fairfight.sim.engine.events import Noted
from fairfight.sim.formula.terms import Fact
from fairfight.sim.gamefile.schema import Steps
from fairfight.sim.native import layout
from fairfight.sim.record import Event, Piece
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.dice_shown import DiceShown
from fairfight.sim.rules.outcome_table import Slot
from fairfight.sim.rules.packing import Packed
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.steps import BoundSteps

_HEADINGS = ("turn", "round end")
_MOMENTS = {"turn_start": "at the start of its turn", "round_end": "at the end of the round"}


class Story(ABC):
    """The engine numbers every piece that could come into play. A story lists only those that did."""

    def __init__(self, packed: Packed, side_stream: Random | None) -> None:
        """Dice to fit each attack are rolled from `side_stream`, which takes most of the time."""
        self.packed, self.pieces, self._side_stream = packed, list[Piece](), side_stream
        self._weapons, self._counters = packed.plan.weapons, list(packed.plan.game.file.counters.items())
        self._squad_of = [number for number, roster in enumerate(packed.plan.rosters) for _ in roster.pieces]
        self._listed: dict[int, int] = {}
        self._shown: dict[tuple[Any, ...], DiceShown] = {}

    def events(self, notes: Sequence[Noted]) -> list[Event]:
        start = next(line for line, note in enumerate(notes) if note.what == events.START)
        for note in notes[:start]:
            self._list(note, is_deployed=True)
        told, ended = list(self._first_counts(notes[:start], notes)), 0
        for note in notes[start + 1 :]:
            if note.round > ended and (note.what == events.HILL_POINT or (note.what == events.UPKEEP and note.a)):
                told.append(Event(ended := note.round, "round end", "End of the round."))
            told += filter(None, [self._tell(note)])
        kept: list[Event] = []
        for event, following in zip(told, [*told[1:], None], strict=False):
            is_bare = not following or following.kind in _HEADINGS or following.round != event.round
            if event.kind not in _HEADINGS or not is_bare:
                kept.append(event)
            elif event.kind == "turn":
                kept += filter(None, [self._idle(event)])
        return kept

    def name(self, piece: int) -> str:
        return self.pieces[self._listed[piece]].name

    def event(self, note: Noted, kind: str, text: str, **more: Any) -> Event:
        """An event with the note's round, actor and target."""
        target = self._listed.get(note.target) if note.what not in (events.ARRIVE, events.UPKEEP) else None
        return Event(note.round, kind, text, self._listed.get(note.actor), target, **more)

    def _list(self, note: Noted, is_deployed: bool) -> None:
        self._listed[note.actor] = len(self.pieces)
        self.pieces.append(self._piece(note, is_deployed))

    @abstractmethod
    def _piece(self, note: Noted, is_deployed: bool) -> Piece: ...

    @abstractmethod
    def _idle(self, heading: Event) -> Event | None:
        """The heading of a go in which nothing happens."""

    @abstractmethod
    def _attack(self, note: Noted) -> Event: ...

    @abstractmethod
    def _other(self, note: Noted) -> Event | None:
        """A go, a move, and whatever else is told otherwise on a line and on a table."""

    def _tell(self, note: Noted) -> Event | None:
        if note.what == events.ATTACK:
            return self._attack(note)
        if note.what == events.SPENT:
            return self.event(note, "spent", f"{self._aimed(note)}, as it had declared, but can no longer hit it.")
        if note.what == events.UPKEEP:
            return self._upkeep(note, "round_end" if note.a else "turn_start")
        if note.what == events.RELOADING:
            ready = "next turn" if note.b == 1 else f"in {note.b} turns"
            return self.event(
                note, "reload", f"{self.name(note.actor)} is reloading{self._weapon(note, 'its')}: ready {ready}."
            )
        if note.what in (events.HURT, events.HEAL):
            kind, verb = ("hurt", "loses") if note.what == events.HURT else ("heal", "regains")
            return self.event(
                note, kind, f"{self.name(note.actor)} {verb} {note.b} health, and has {note.a}.", health=note.a
            )
        if note.what == events.COUNTER:
            counter, row = self._counters[note.a]
            word, details = counter.replace("_", " "), {counter: note.b, "counter": counter, "value": note.b}
            said = f"has {word} {note.b}" if row.max > 1 else f"is {'now' if note.b else 'no longer'} {word}"
            return self.event(note, "counter", f"{self.name(note.actor)} {said}.", details=details)
        if note.what == events.LOST:
            return self.event(note, "lost", f"{self.name(note.actor)} is out.", health=0)
        return self._other(note)

    def _first_counts(self, arrivals: Sequence[Noted], notes: Sequence[Noted]) -> Iterator[Event]:
        """Who starts with a counter that is later seen to change."""
        for counter in sorted({note.a for note in notes if note.what == events.COUNTER}):
            holders, name = defaultdict(list), self._counters[counter][0]
            for note in arrivals:
                holders[note.roll.facts[layout.OF_PIECE][v.FIRST_COUNTER + counter]].append(self.name(note.actor))
            for count, names in holders.items():
                who = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
                who = "every figure starts" if len(names) == len(arrivals) else f"{who} start{'s' * (len(names) == 1)}"
                text = f"{who} with {name.replace('_', ' ')} = {count}."
                yield from [Event(self.packed.plan.first_round, "start", text)] * bool(count)

    def _kind_of(self, piece: int) -> int:
        return self.packed.plan.rosters[self._squad_of[piece]].kind

    def _weapon(self, note: Noted, joint: str) -> str:
        """Its name, if its bearer has others."""
        bearer = self._weapons[note.a][1].bearer
        return f" {joint} {bearer.weapon.replace('_', ' ')}" * (
            len(self.packed.plan.game.weapons(bearer.squad.unit)) > 1
        )

    def _is_answer(self, note: Noted) -> int:
        return note.roll.facts[layout.IS_ANSWER][0] if note.roll.facts else 0

    def _aimed(self, note: Noted) -> str:
        verb = (
            "answers" if self._is_answer(note) else "tends" if self._weapons[note.a][1].aims_at_friends else "attacks"
        )
        return f"{self.name(note.actor)} {verb} {self.name(note.target)}{self._weapon(note, 'with')}"

    def _attack_dice(self, note: Noted) -> str:
        """In brackets, if there are any."""
        plan, (_, weapon, pairings), kind = self.packed.plan, self._weapons[note.a], self._kind_of(note.target)
        if self._side_stream and (note.a, kind) not in self._shown:
            self._shown[note.a, kind] = DiceShown(plan.attack_steps(weapon, plan.kinds[kind].fighter), plan.watch)
        dice = self._dice((note.a, kind), pairings[kind].attack, note)
        return dice and f" ({dice})"

    def _upkeep(self, note: Noted, moment: str) -> Event | None:
        """What has no dice to show is told with the formula that caused it."""
        plan, kind, row = self.packed.plan, self._kind_of(note.actor), note.roll.row
        name, steps = self.name(note.actor), getattr(plan.game.file, moment) or Steps()
        if self._side_stream and (moment, kind) not in self._shown:
            self._shown[moment, kind] = DiceShown(BoundSteps(plan.scope(plan.kinds[kind].fighter), (moment,), steps))
        dice = self._dice((moment, kind), getattr(plan.kinds[kind].troop, moment), note)
        done = {"suffers": row[layout.SUFFERS], "flees": row[layout.FLEES]}
        causes = ", ".join(f"{step} = {steps.named[step]}" for step, amount in done.items() if amount)
        said = [f"{name}, {_MOMENTS[moment]}: {dice or causes}."] * bool(dice or causes)
        said += [f"{name} skips its turn."] * bool(row[layout.SKIPS])
        return self.event(note, "upkeep", " ".join(said)) if said else None

    @cached_property
    def _slots(self) -> dict[Fact, Slot]:
        return {fact: self.packed.slot_of(fact) for fact in self.packed.plan.facts}

    def _dice(self, key: tuple[Any, ...], rule: Rule, note: Noted) -> str:
        if not self._side_stream:
            return ""
        facts = {fact: note.roll.facts[slot.source][slot.position] for fact, slot in self._slots.items()}
        columns = (column for column in range(len(rule.outputs)) if rule.gives(column) and column not in rule.lists)
        return self._shown[key].fitting(facts, {column: note.roll.row[column] for column in columns}, self._side_stream)
