"""How a bout reads in a replay."""

from dataclasses import replace
from random import Random

from fairfight.sim.engine import events
from fairfight.sim.engine.events import Noted
from fairfight.sim.gamefile.sides import Side
from fairfight.sim.matchups.story import Story
from fairfight.sim.native import layout
from fairfight.sim.record import Event, Piece
from fairfight.sim.rules.bout.packing import PackedBout

_HEADINGS = {events.ITS_MOVES: "Start of the go of", events.ITS_STRIKES: "Strikes of"}


class BoutStory(Story):
    def __init__(self, packed: PackedBout, sides: tuple[Side, ...], side_stream: Random) -> None:
        super().__init__(packed, side_stream)
        self.plan, self._sides, self._left = packed.plan, sides, [side.figures for side in sides]

    def _piece(self, note: Noted, is_deployed: bool) -> Piece:
        """Figures are numbered within their unit, and given their side's letter where both sides have it."""
        squad = self.plan.squads[self.plan.squad_of[note.actor]]
        alike = [other for other in self.plan.squads if other.squad.unit == squad.squad.unit]
        own = [member for other in alike if other.side == squad.side for member in other.figures]
        letter = "AB"[squad.side] if any(other.side != squad.side for other in alike) else ""
        mark = f"{letter}{own.index(note.actor) + 1 if len(own) > 1 else ''}"
        return Piece(f"{squad.squad.label} {mark}".strip(), squad.squad.unit, squad.side, note.a)

    def _tell(self, note: Noted) -> Event | None:
        self._left[self.pieces[note.actor].side or 0] -= note.what in (events.LOST, events.FLED)
        event = super()._tell(note)
        return replace(event, kind="attack", details={"answer": 0}) if event and event.kind == "spent" else event

    def _idle(self, heading: Event) -> Event | None:
        is_whole = heading.text.startswith("Go") and self.plan.settings.order != "strikes"
        return replace(heading, text=f"{heading.text.removesuffix('.')}: no attack is made.") if is_whole else None

    def _attack(self, note: Noted) -> Event:
        rule, row = self._weapons[note.a][2][self._kind_of(note.target)].attack, note.roll.row
        acts = any(value for column, value in enumerate(row) if column not in (*rule.harmless, *rule.lists))
        result = f": {row[layout.DEALS]} damage" if row[layout.DEALS] else "" if acts else ": no effect"
        text = f"{self._aimed(note)}{self._attack_dice(note)}{result}."
        return self.event(note, "attack", text, details={"answer": self._is_answer(note)})

    def _other(self, note: Noted) -> Event:
        name, squad = self.name(note.actor), self.plan.squads[self.plan.squad_of[note.actor]]
        if note.what == events.GO:
            who = {"side": self._sides[squad.side].name, "squad": f"{len(squad.figures)} {squad.squad.title}"}
            return self.event(
                note, "turn", f"{_HEADINGS.get(note.b, 'Go of')} {who.get(self.plan.settings.goes_by, name)}."
            )
        if note.what == events.CLOSES:
            text = f"{name} closes by {note.a}, to range {float(max(0, self.plan.settings.range - note.b)):g}."
            return self.event(note, "move", text, details={"step": note.a})
        return self.event(note, "fled", f"{name} flees{'' if self._left[squad.side] else ', the last of its side'}.")
