"""Putting the engine's log of one game into words. A bout and a table each name their pieces and tell their moves."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from random import Random
from typing import Any

from fairfight.sim.engine import events
from fairfight.sim.engine.events import Noted
from fairfight.sim.formula.terms import Fact, Variable
from fairfight.sim.gamefile.schema import Steps
from fairfight.sim.matchups.special_story import Said, SpecialWords, spoken
from fairfight.sim.native import layout
from fairfight.sim.record import Event, Piece
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.decks import card_value, cards_of
from fairfight.sim.rules.attacks import whole_row
from fairfight.sim.rules.dice_shown import DiceShown, Drawn
from fairfight.sim.rules.outcome_table import Slot
from fairfight.sim.rules.packing import Packed
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.steps import BoundSteps

_HEADINGS = ("turn", "round start", "round end")
_MOMENTS = {
    "turn_start": "at the start of its turn",
    "round_end": "at the end of the round",
    "turn_end": "at the end of its turn",
}


class Story(ABC):
    """The engine numbers every piece that could come into play. A story lists only those that did."""

    def __init__(self, packed: Packed, side_stream: Random | None) -> None:
        """Dice to fit each attack are rolled from `side_stream`, which takes most of the time."""
        self.packed, self.pieces, self._side_stream = packed, list[Piece](), side_stream
        self._weapons, self._counters = packed.plan.weapons, list(packed.plan.game.file.counters.items())
        self._squad_of = [number for number, roster in enumerate(packed.plan.rosters) for _ in roster.pieces]
        self._listed: dict[int, int] = {}
        self._shown: dict[tuple[Any, ...], DiceShown] = {}
        self._words, self._cards, self._shared = SpecialWords(packed), list[Drawn](), dict[Variable, Any]()
        """Since the last roll, and by the ability that is being used."""
        self._is_summoned = False

    def events(self, notes: Sequence[Noted]) -> list[Event]:
        start = next(line for line, note in enumerate(notes) if note.what == events.START)
        arrivals = [note for note in notes[:start] if note.what == events.ARRIVE]
        for note in arrivals:
            self._list(note, is_deployed=True)
        told, ended = list(self._first_counts(arrivals, notes)), 0
        for line, note in enumerate(notes[start + 1 :], start + 1):
            ends = {
                events.HELD: note.a,
                events.UPKEEP: events.AT_ROUND_END,
                events.MOMENT: v.ROUND_END,
            }
            if note.round > ended and ends.get(note.what) == note.a:
                told.append(Event(ended := note.round, "round end", "End of the round."))
            told += filter(None, [self._use(notes, line) if note.what == events.USED else self._tell(note)])
        kept: list[Event] = []
        for event, following in zip(told, [*told[1:], None], strict=False):
            is_bare = not following or following.kind in _HEADINGS or following.round != event.round
            if event.kind not in _HEADINGS or not is_bare:
                kept.append(event)
            elif event.kind == "turn":
                kept += filter(None, [self._idle(event)])
        return kept

    def name(self, piece: int) -> str:
        return self.pieces[self.place_of(piece)].name

    def place_of(self, piece: int) -> int:
        """In `pieces`, from the engine's number for it."""
        return self._listed[piece]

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
        if note.what >= events.USED:
            return self._special(note)
        if note.what == events.ATTACK:
            return self._steps(note) if self._weapons[note.a][1].bearer.ability else self._attack(note)
        if note.what == events.SPENT:
            return self.event(note, "spent", f"{self._aimed(note)}, as it had declared, but can no longer hit it.")
        if note.what == events.UPKEEP:
            return self._upkeep(note, events.UPKEEPS[note.a])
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
            return self._said(note, self._words.counter(note, self.name(note.actor)))
        if note.what == events.LOST:
            return self.event(note, "lost", f"{self.name(note.actor)} is out.", health=0)
        return self._other(note)

    def _first_counts(self, arrivals: Sequence[Noted], notes: Sequence[Noted]) -> Iterator[Event]:
        """Who starts with a counter that is later seen to change."""
        is_early = any(it.what == events.USED and not it.round for it in notes)
        first_round = 0 if is_early else self.packed.plan.first_round
        for counter in sorted({it.a for it in notes if it.what == events.COUNTER and it.a < len(self._counters)}):
            holders, (name, row) = defaultdict(list), self._counters[counter]
            for note in arrivals if row.held_by == "figure" else ():
                holders[note.roll.facts[layout.OF_PIECE][v.FIRST_COUNTER + counter]].append(self.name(note.actor))
            for count, names in holders.items():
                who = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
                who = "every figure starts" if len(names) == len(arrivals) else f"{who} start{'s' * (len(names) == 1)}"
                text = f"{who} with {name.replace('_', ' ')} = {count}."
                yield from [Event(first_round, "start", text)] * bool(count)

    def _said(self, note: Noted, said: Said | None) -> Event | None:
        return said and self.event(note._replace(target=v.NOBODY), said.kind, said.text, details=said.details)

    def _use(self, notes: Sequence[Noted], line: int) -> Event | None:
        following = (notes[it] for it in range(line + 1, len(notes)))
        paying = takewhile(lambda it: it.what in (events.PAID, events.COUNTER), following)
        paid = [it for it in paying if it.what == events.PAID]
        return self._said(notes[line], self._words.use(notes[line], paid, self.name(notes[line].actor)))

    def _special(self, note: Noted) -> Event | None:
        game = self.packed.plan.game
        if note.what == events.MOMENT:
            return Event(note.round, "round start", "Start of the round.") if note.a == v.ROUND_START else None
        if note.what in (events.PAID, events.SUMMONED):
            self._is_summoned = note.what == events.SUMMONED
            return None
        name = self.name(note.actor)
        if note.what == events.DRAWN:
            card = cards_of(game, list(game.special.decks)[note.a])[note.b]
            self._cards.append(Drawn(card_value(game, card.face, game.place("decks")).term.value, card.key == "again"))
        if note.what in (events.DRAWN, events.ADDED, events.POOL):
            return self._said(note, (self._words.pool if note.what == events.POOL else self._words.card)(note, name))
        if note.what == events.STANDS:
            text = f"{name} is in again, with {note.a} health."
            return self.event(note, "arrive", text, health=note.a, path=self._standing_at(note))
        if note.what == events.SHARED:
            dice = self._shared_dice(note)
            return self.event(note, "roll", f"{name} rolls for all its targets ({dice}).") if dice else None
        is_down = note.what == events.FALLEN
        return self.event(
            note, "leave", f"{name} is {'down' if is_down else 'gone' if note.a else 'replaced'}.", health=0
        )

    def _standing_at(self, note: Noted) -> tuple[tuple[float, float], ...]:
        return ()

    def _steps(self, note: Noted) -> Event | None:
        """An ability's, on one of its targets."""
        weapon, dice, row = self._weapons[note.a][1], self._attack_dice(note), note.roll.row
        ability = self.packed.plan.game.special.abilities[weapon.bearer.ability]
        speaks_for_itself = all(path.startswith("gives.") for path in ability.steps.by_path)
        if ability.quiet or (not dice and (ability.aims_at == "self" or speaks_for_itself)):
            return None
        on = f" on {self.name(note.target)}" * (note.target != note.actor)
        acts = self._has_effect(note) or row[layout.SKIPS]
        result = f": {row[layout.DEALS]} damage" if row[layout.DEALS] else "" if acts else ": no effect"
        text = f"{spoken(weapon.bearer.ability)}{on}{dice}{result}."
        kind = "effect" if weapon.aims_at_friends else "attack"
        return self.event(note, kind, text, details={"ability": weapon.bearer.ability})

    def _has_effect(self, note: Noted) -> bool:
        rule = self._weapons[note.a][2][self._kind_of(note.target)].attack
        row = enumerate(note.roll.row[: len(rule.outputs)])
        return any(value for column, value in row if column not in (*rule.harmless, *rule.lists))

    def _kind_of(self, piece: int) -> int:
        return self.packed.plan.rosters[self._squad_of[piece]].kind

    def _weapon(self, note: Noted, joint: str) -> str:
        """Its name, if its bearer has others."""
        weapon = self._weapons[note.a][1]
        has_others = weapon.is_lent or len(weapon.bearer.squad.weapons(self.packed.plan.game)) > 1
        return f" {joint} {spoken(weapon.bearer.weapon)}" * has_others

    def _is_answer(self, note: Noted) -> int:
        return note.roll.facts[layout.IS_ANSWER][0] if note.roll.facts else 0

    def _aimed(self, note: Noted) -> str:
        verb = (
            "answers" if self._is_answer(note) else "tends" if self._weapons[note.a][1].aims_at_friends else "attacks"
        )
        return f"{self.name(note.actor)} {verb} {self.name(note.target)}{self._weapon(note, 'with')}"

    def _attack_dice(self, note: Noted) -> str:
        """In brackets, if there are any."""
        (_, weapon, pairings), kind = self._weapons[note.a], self._kind_of(note.target)
        if not self._side_stream:
            return ""
        shared = self._shared if weapon.bearer.ability and pairings[kind].whole.ahead else {}
        dice = self._dice(self._shown_for(note.a, kind), pairings[kind].attack, note, shared)
        return dice and f" ({dice})"

    def _shown_for(self, weapon: int, kind: int) -> DiceShown:
        if (weapon, kind) not in self._shown:
            plan = self.packed.plan
            steps = plan.attack_steps(self._weapons[weapon][1], plan.kinds[kind].fighter)
            self._shown[weapon, kind] = DiceShown(steps, whole_row(steps)[0])
        return self._shown[weapon, kind]

    def _shared_dice(self, note: Noted) -> str:
        """Dice that give what the engine has kept of them. Each target's steps then read these."""
        (_, weapon, pairings), cards = self._weapons[note.a], self._take_cards()
        stage = self.packed.special.ahead(weapon, pairings)
        if not (self._side_stream and stage):
            return ""
        kind, pairing = next(iter(pairings.items()))
        steps, count = self._shown_for(note.a, kind).steps, len(pairing.whole.ahead)
        if ("shared", note.a) not in self._shown:
            self._shown["shared", note.a] = DiceShown(steps, stage.are_recalled)
        shown, facts = self._shown["shared", note.a], (fact for _, it in stage.recalled for fact in it.facts)
        fits = dict.fromkeys(range(len(stage.recalled)), 1)
        dice = shown.fitting(self._facts(note, facts), fits, self._side_stream, cards, count)
        self._shared = {slot: shown.rolled[slot] for slot, _ in steps.rolled[:count] if slot in shown.rolled}
        return dice

    def _upkeep(self, note: Noted, moment: str) -> Event | None:
        """What has no dice to show is told with the formula that caused it."""
        plan, kind, row = self.packed.plan, self._kind_of(note.actor), note.roll.row
        name, steps = self.name(note.actor), getattr(plan.game.file, moment, None) or Steps()
        if self._side_stream and (moment, kind) not in self._shown:
            bound = BoundSteps(plan.scope(plan.kinds[kind].fighter), (moment,), steps)
            self._shown[moment, kind] = DiceShown(bound, bound.outputs())
        rule = getattr(plan.kinds[kind].troop, moment)
        dice = self._dice(self._shown[moment, kind], rule, note, {}) if self._side_stream else ""
        done = {"suffers": row[layout.SUFFERS], "flees": row[layout.FLEES]}
        causes = ", ".join(f"{step} = {steps.named[step]}" for step, amount in done.items() if amount)
        said = [f"{name}, {_MOMENTS[moment]}: {dice or causes}."] * bool(dice or causes)
        said += [f"{name} skips its turn."] * bool(row[layout.SKIPS])
        return self.event(note, "upkeep", " ".join(said)) if said else None

    def _take_cards(self) -> list[Drawn]:
        cards, self._cards = self._cards, []
        return cards

    def _facts(self, note: Noted, more: Iterable[Fact] = ()) -> dict[Variable, Any]:
        slots = self._slots | {fact: self.packed.slot_of(fact) for fact in more}
        return {fact: note.roll.facts[slot.source][slot.position] for fact, slot in slots.items()}

    @cached_property
    def _slots(self) -> dict[Fact, Slot]:
        return {fact: self.packed.slot_of(fact) for fact in self.packed.plan.facts}

    def _dice(self, shown: DiceShown, rule: Rule, note: Noted, rolled: dict[Variable, Any]) -> str:
        assert self._side_stream
        columns = (column for column in range(len(rule.outputs)) if rule.gives(column) and column not in rule.lists)
        outcome = {column: note.roll.row[column] for column in columns}
        return shown.fitting(self._facts(note) | rolled, outcome, self._side_stream, self._take_cards())
