"""Turning the kernel's log of one game into a record."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.native import layout
from fairfight.sim.record import Event, Piece, Record
from fairfight.sim.rules.dice_shown import DiceShown
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.rules.steps import attack_steps
from fairfight.sim.table.kernel.state import LOG_PAGE

if TYPE_CHECKING:
    from fairfight.sim.matchups.skirmish import Skirmish

_RANKS = ("ace", "king", "queen", "jack", "ten", "nine", "eight", "seven", "six", "five", "four", "three", "two")
CARDS = (
    *("red joker", "black joker"),
    *(f"{rank} of {suit}" for rank in _RANKS for suit in ("spades", "hearts", "diamonds", "clubs")),
)
"""In the order of play."""
_SHOWN = (
    layout.DEALS,
    layout.SUFFERS,
    layout.HEALS,
    layout.MENDS,
    layout.ROUTS,
    layout.FLEES,
    layout.ANSWERED,
    layout.FLAGS,
)


class Note(NamedTuple):
    """A line of the kernel's log. The last four are filled in only for an attack."""

    what: int
    round: int
    actor: int
    target: int
    a: int
    b: int
    x: float
    y: float
    own: Any
    theirs: Any
    fight: Any
    row: Any


class Story:
    """The kernel numbers every piece that could come into play. The record lists only those that did."""

    def __init__(self, skirmish: Skirmish, seed: int, number: int, dice: bool = True) -> None:
        """Finding `dice` to fit each attack takes most of the time."""
        self.skirmish, self.packed, self.plan = skirmish, skirmish.packed, skirmish.packed.plan
        self._side_stream = Random(f"{seed} {number}") if dice else None
        self._shown: dict[tuple[int, int], DiceShown] = {}
        self.notes: list[Note] = []
        while True:
            table = self.packed.new_table()
            table["recording"], table["skipped_notes"] = 1, len(self.notes)
            skirmish.play_on(table, seed, number, np.zeros(1, np.int8))
            self.notes += map(Note._make, table["log"][: min(LOG_PAGE, table["noted"] - len(self.notes))].tolist())
            if len(self.notes) == table["noted"]:
                break
        self._table = table
        self._listed: dict[int, int] = {}
        self._pieces: list[Piece] = []
        self._at: dict[int, tuple[float, float]] = {}
        self._named: Counter[tuple[int, str]] = Counter()

    def record(self) -> Record:
        events: list[Event] = []
        start = next(line for line, note in enumerate(self.notes) if note.what == v.START)
        for note in self.notes[:start]:
            self._list(note, (note.x, note.y))
        for note in self.notes[start + 1 :]:
            event = self.skirmish.tell(self, note) if note.what >= v.OWN_NOTES else self._tell(note)
            if (
                event.kind in ("move", "walk")
                and events
                and (events[-1].kind, events[-1].actor, events[-1].round) == (event.kind, event.actor, event.round)
            ):
                event = replace(event, path=events.pop().path + event.path[1:])
            events.append(event)
        table, teams = self._table, len(self.skirmish.sides)
        winner = int(table["winner"]) if table["winner"] < teams else None
        return Record(
            tuple(self._pieces), tuple(events), winner, self.skirmish.endings[table["ending"]], int(table["round"])
        )

    def name(self, piece: int) -> str:
        return self._pieces[self._listed[piece]].name

    def team_name(self, team: int) -> str:
        return "neutral" if team == v.NEUTRAL else self.skirmish.armies[team].name

    def whose(self, team: int) -> str:
        name = self.team_name(team)
        return f"{name}'" if name.endswith("s") else f"{name}'s"

    def squad_name(self, squad: int) -> str:
        team, posting = self.plan.postings[squad]
        alike = [
            n
            for n, (whose, it) in enumerate(self.plan.postings)
            if (whose, it.squad.unit) == (team, posting.squad.unit)
        ]
        called = f"{posting.squad.label} squad{f' {alike.index(squad) + 1}' if len(alike) > 1 else ''}"
        called = f"{posting.deployment.name} squad" if posting.deployment.name else called
        return f"the {called}" if team == v.NEUTRAL else f"{self.whose(team)} {called}"

    def event(self, note: Note, kind: str, text: str, **more: Any) -> Event:
        """An event with the note's round, actor and target."""
        actor, target = self._listed.get(note.actor), self._listed.get(note.target)
        return Event(note.round, kind, text[:1].upper() + text[1:], actor, target, **more)

    def _list(self, note: Note, at: tuple[float, float] | None) -> None:
        team, posting = self.plan.postings[self.packed.arrays["pieces"]["squad"][note.actor]]
        label, side = posting.squad.label, None if team == v.NEUTRAL else team
        self._named[team, label] += 1
        name = f"{label} {'' if side is None else SIDE_LETTERS[side].upper()}{self._named[team, label]}"
        self._listed[note.actor], self._at[note.actor] = len(self._pieces), (note.x, note.y)
        self._pieces.append(Piece(name, label, side, note.a, at))

    def _where(self, note: Note) -> str:
        if self.skirmish.board.grid:
            return f"[{note.x + 0.5:g}, {note.y + 0.5:g}]"
        return f"({note.x:.1f}, {note.y:.1f})"

    def _tell(self, note: Note) -> Event:
        if note.what in (v.GO, v.CARD):
            return self._turn(note)
        if note.what == v.HILL_POINT:
            text = f"{self.team_name(note.a)} holds the objective, and has {note.b} point{'s' * (note.b != 1)}."
            return self.event(note, "score", text, details={"side": note.a, "points": note.b})
        if note.what in (v.MOVE, v.JUMP, v.WALK_HOME, v.ARRIVE):
            return self._motion(note)
        if note.what == v.ATTACK:
            return self._attack(note)
        if note.what in (v.FLAG_TAKEN, v.FLAG_DROPPED, v.FLAG_RETURNED):
            done = {v.FLAG_TAKEN: "takes", v.FLAG_DROPPED: "drops", v.FLAG_RETURNED: "puts back"}[note.what]
            text = f"{self.name(note.actor)} {done} {self.whose(note.a)} flag."
            return self.event(note, "flag", text, details={"side": note.a, "does": done})
        return self._change(note, self.name(note.actor))

    def _turn(self, note: Note) -> Event:
        if note.b < 0:
            return self.event(note, "turn", f"{self.whose(note.a)} turn.", details={"side": note.a})
        details = {"side": self.plan.postings[note.b][0], "squad": note.b}
        if note.what == v.CARD:
            text = f"{CARDS[note.a]}: {self.squad_name(note.b)}."
            return self.event(note, "turn", text, details={**details, "card": CARDS[note.a]})
        return self.event(note, "turn", f"{self.squad_name(note.b)} goes.", details=details)

    def _motion(self, note: Note) -> Event:
        there, is_new = (note.x, note.y), note.actor not in self._listed
        if is_new:
            self._list(note, None)
        name, path = self.name(note.actor), (self._at[note.actor], there)
        self._at[note.actor] = there
        if note.what == v.ARRIVE:
            text = f"{name} {'arrives' if is_new else 'comes back'} at {self._where(note)}."
            return self.event(note, "arrive", text, health=note.a, path=(there,))
        kind, verb = {v.MOVE: ("move", "moves"), v.JUMP: ("jump", "is moved"), v.WALK_HOME: ("walk", "heads home,")}[
            note.what
        ]
        return self.event(note, kind, f"{name} {verb} to {self._where(note)}.", path=path)

    def _change(self, note: Note, name: str) -> Event:
        if note.what in (v.HURT, v.HEAL):
            kind, verb = ("hurt", "loses") if note.what == v.HURT else ("heal", "regains")
            return self.event(note, kind, f"{name} {verb} {note.b} health, and has {note.a}.", health=note.a)
        if note.what == v.COUNTER:
            counter = list(self.plan.game.file.counters)[note.a]
            text = f"{name}: {counter.replace('_', ' ')} is now {note.b}."
            return self.event(note, "counter", text, details={"counter": counter, "value": note.b})
        if note.what == v.HELD_UP:
            terrain = list(self.plan.scenario.file.terrain)[note.a]
            return self.event(note, "held up", f"{name} is held up by the {terrain}.", details={"terrain": terrain})
        if note.what == v.STRAY:
            return self.event(note, "stray", f"{name} has hit {self.name(note.target)} instead.")
        if note.what == v.FLED:
            return self.event(note, "fled", f"{name} flees, and is out.")
        return self.event(note, "lost", f"{name} is out.", health=0)

    def _attack(self, note: Note) -> Event:
        arm, row = self.plan.arms[note.a][1], note.row
        verb = "answers" if note.b else "tends" if arm.aims_at_friends else "attacks"
        weapons = self.plan.game.weapons(arm.bearer.squad.unit)
        text = f"{self.name(note.actor)} {verb} {self.name(note.target)}"
        text += f" with {arm.bearer.weapon.replace('_', ' ')}" if len(weapons) > 1 else ""
        text += f" at range {note.fight[v.RANGE]}" if self.plan.reach(arm) > 1 else ""
        terrains = self.plan.scenario.file.terrain.values()
        marks = dict.fromkeys(name for terrain in terrains for name in (terrain.inside, terrain.cover) if name)
        text += "".join(f", {name.replace('_', ' ')}" for name in marks if note.theirs[self.packed.counter(name)])
        dice = self._dice(note)
        details = {"range": int(note.fight[v.RANGE]), "answering": note.b, "deals": int(row[layout.DEALS])}
        counters = list(self.plan.game.file.counters)
        details |= {
            f"target.{name}": int(it) for name, it in zip(counters, note.theirs[v.FIRST_COUNTER :], strict=False) if it
        }
        details |= {name: int(it) for name, it in zip(counters, note.own[v.FIRST_COUNTER :], strict=False) if it}
        details |= {step: int(row[layout.FLAGS]) >> bit & 1 for bit, step in enumerate(self.skirmish.watch)}
        return self.event(
            note,
            "attack",
            f"{text} ({dice})." if dice else f"{text}.",
            details={**details, "weapon": arm.bearer.weapon},
        )

    def _dice(self, note: Note) -> str:
        if self._side_stream is None:
            return ""
        key = note.a, int(self.packed.arrays["pieces"]["kind"][note.target])
        if key not in self._shown:
            scope = self.plan.scope(self.plan.arms[key[0]][1].bearer, self.plan.kinds[key[1]].fighter)
            self._shown[key] = DiceShown(attack_steps(scope), self.skirmish.watch)
        pairing = self.plan.pairings[key[0]][key[1]]
        assert pairing
        rule = pairing.attack.only(self.plan.columns)
        known = {*rule.facts, *(pairing.when.facts if pairing.when else ())}
        facts = {
            it: int((note.own, note.theirs, note.fight)[it.about][self.packed.slot_of(it).position]) for it in known
        }
        columns = (column for column in (*_SHOWN, *range(layout.GIVES, len(rule.outputs))) if rule.gives(column))
        return self._shown[key].fitting(facts, {column: int(note.row[column]) for column in columns}, self._side_stream)
