"""One bout of a run, played again on its kernel and put into words."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from fairfight.sim import limits
from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.packing.figures import Packed
from fairfight.sim.bout.packing.merged import NO_LOG, Merged
from fairfight.sim.bout.unmerging import unmerged
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.schema import Steps
from fairfight.sim.native import layout
from fairfight.sim.record import Event, Piece, Record
from fairfight.sim.rules.bout.endings import DRAW, ENDINGS
from fairfight.sim.rules.dice_shown import DiceShown
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.steps import BoundSteps
from fairfight.sim.tally import Tally

if TYPE_CHECKING:
    from fairfight.sim.matchups.bout import Bout

MOST_EVENTS = 50 * f.LOG_LENGTH


def record(bout: Bout, seed: int, number: int) -> Record:
    tally, winners, rng = bout.empty_tally(), np.zeros(1, np.int8), Random(f"{seed} {number}")
    if isinstance(bout.player, Merged):
        log = np.zeros((bout.settings.rounds, NO_LOG.shape[1]), np.int64)
        bout.player.play(seed, number, winners, tally, log)
        notes = list(unmerged(bout.player, log[: tally.rounds.argmax()], rng))
        healths = [bout.plan.squads[squad].troop.most_health for squad in bout.plan.squad_of]
    else:
        notes, healths = _notes_by_figure(bout.packed, seed, number, winners, tally)
    teller = _Teller(bout, healths, rng)
    events = tuple(filter(None, map(teller.event, notes)))
    if bout.settings.order != "strikes":
        events = _with_idle_goes_told(events)
    ending, rounds = ENDINGS[int(tally.results.sum(axis=0).argmax())], int(tally.rounds.argmax())
    return Record(teller.pieces, events, None if winners[0] == DRAW else int(winners[0]), ending, rounds)


def _with_idle_goes_told(events: tuple[Event, ...]) -> tuple[Event, ...]:
    following = [*(event.kind for event in events[1:]), "turn"]
    return tuple(
        replace(event, text=f"{event.text.removesuffix('.')}: no attack is made.")
        if event.kind == kind == "turn"
        else event
        for event, kind in zip(events, following, strict=False)
    )


def _notes_by_figure(packed: Packed, seed: int, number: int, winners: Any, tally: Tally) -> tuple[list[Any], list[int]]:
    """The notes, and each figure's health at the start. The volley kernel plays these same bouts, draw for draw.

    The log holds only so much, so a long bout is played once for each part of it.
    """
    notes: list[Any] = []
    while True:
        fight = packed.new_fight()
        fight["recording"], fight["events"] = True, -len(notes)
        packed.play(seed, number, winners, tally, fight)
        if fight["events"] > MOST_EVENTS:
            raise InputError(f"this bout has over {MOST_EVENTS:,} events", "Replay a smaller or shorter one.")
        notes += list(fight["log"][: fight["events"]])
        if fight["events"] <= f.LOG_LENGTH:
            return notes, fight["figures"]["facts"][: len(packed.plan.squad_of), f.NOW, f.HEALTH].tolist()


class _Teller:
    def __init__(self, bout: Bout, healths: list[int], rng: Random) -> None:
        self.bout, self.plan, self.rng = bout, bout.plan, rng
        self.pieces = tuple(self._piece(figure, health) for figure, health in enumerate(healths))
        self._standing = Counter(piece.side for piece in self.pieces)
        self._dice: dict[tuple[Any, ...], DiceShown] = {}

    def _piece(self, figure: int, health: int) -> Piece:
        """Figures are numbered within their unit, and given their side's letter where both sides have it."""
        squad = self.plan.squads[self.plan.squad_of[figure]]
        alike = [other for other in self.plan.squads if other.squad.unit == squad.squad.unit]
        own = [member for other in alike if other.side == squad.side for member in other.figures]
        letter = "AB"[squad.side] if any(other.side != squad.side for other in alike) else ""
        mark = f"{letter}{own.index(figure) + 1 if len(own) > 1 else ''}"
        return Piece(f"{squad.squad.label} {mark}".strip(), squad.squad.unit, squad.side, health)

    def event(self, note: Any) -> Event | None:
        kind, actor, target, amount = (int(note[key]) for key in ("kind", "actor", "target", "amount"))
        number, name, left = int(note["fight"][f.ROUND]), self.pieces[actor].name, int(note["theirs"][f.HEALTH_LEFT])
        if kind == f.GO:
            squad = self.plan.squads[self.plan.squad_of[actor]]
            who = {"side": self.bout.sides[squad.side].name, "squad": f"{len(squad.figures)} {squad.squad.title}"}
            return Event(number, "turn", f"Go of {who.get(self.plan.settings.goes_by, name)}.", actor)
        if kind in (f.ATTACK, f.SPENT):
            return Event(
                number,
                "attack",
                self._attack(note, actor, amount, target),
                actor,
                target,
                details={"answer": int(note["fight"][f.ANSWERING])},
            )
        if kind == f.UPKEEP:
            dice = self._upkeep_dice(note, actor, "round_end" if amount else "turn_start")
            skips = f"{name} skips its turn." if note["row"][layout.SKIPS] else ""
            return (
                Event(number, "upkeep", f"{name}: {dice}. {skips}".strip() if dice else skips, actor)
                if dice or skips
                else None
            )
        if kind == f.COUNTED:
            counter, row = list(self.plan.game.file.counters.items())[amount]
            now, word = int(note["theirs"][f.COUNTERS + amount]), counter.replace("_", " ")
            text = f"{name} has {word} {now}." if row.max > 1 else f"{name} is {'now' if now else 'no longer'} {word}."
            return Event(number, "counter", text, actor, details={counter: now})
        if kind == f.MOVE:
            distance = float(max(0, self.plan.settings.range - int(note["fight"][f.CLOSED])))
            text = f"{name} closes by {amount}, to range {distance:g}."
            return Event(number, "move", text, actor, details={"step": amount})
        if kind == f.RELOADING:
            return Event(number, "reload", self._reloading(actor, *divmod(amount, limits.WEAPONS)), actor)
        if kind in (f.HURT, f.HEAL):
            text = f"{name} {'loses' if kind == f.HURT else 'regains'} {amount} health, and has {left}."
            return Event(number, f.EVENTS[kind], text, actor, health=left)
        self._standing[self.pieces[actor].side] -= 1
        last = "" if self._standing[self.pieces[actor].side] else ", the last of its side"
        return Event(number, f.EVENTS[kind], f"{name} {'is out' if kind == f.LOST else f'flees{last}'}.", actor)

    def _reloading(self, actor: int, turns: int, arm: int) -> str:
        arms = self.plan.squads[self.plan.squad_of[actor]].troop.weapons
        weapon = f" its {arms[arm].bearer.weapon.replace('_', ' ')}" if len(arms) > 1 else ""
        ready = "next turn" if turns == 1 else f"in {turns} turns"
        return f"{self.pieces[actor].name} is reloading{weapon}: ready {ready}."

    def _attack(self, note: Any, actor: int, arm: int, target: int) -> str:
        own, theirs = self.plan.squad_of[actor], self.plan.squad_of[target]
        squad, row = self.plan.squads[own], note["row"]
        weapon = squad.troop.weapons[arm]
        verb = "answers" if note["fight"][f.ANSWERING] else "tends" if weapon.aims_at_friends else "attacks"
        using = f" with {weapon.bearer.weapon.replace('_', ' ')}" if len(squad.troop.weapons) > 1 else ""
        opening = f"{self.pieces[actor].name} {verb} {self.pieces[target].name}{using}"
        if note["kind"] == f.SPENT:
            return f"{opening}, as it had declared, but can no longer hit it."
        if (own, arm, theirs) not in self._dice:
            self._dice[own, arm, theirs] = DiceShown(self.plan.attack_steps(weapon, self.plan.fighters[theirs]))
        rule = squad.pairings[arm][theirs].attack
        dice = self._fitting(self._dice[own, arm, theirs], rule, note)
        acts = any(row[column] for column in range(len(rule.outputs)) if column not in rule.harmless)
        result = f": {row[layout.DEALS]} damage" if row[layout.DEALS] else "" if acts else ": no effect"
        return f"{opening}{f' ({dice})' if dice else ''}{result}."

    def _upkeep_dice(self, note: Any, actor: int, moment: str) -> str:
        own = self.plan.squad_of[actor]
        if (own, moment) not in self._dice:
            steps = getattr(self.plan.game.file, moment) or Steps()
            self._dice[own, moment] = DiceShown(BoundSteps(self.plan.scope(self.plan.fighters[own]), (moment,), steps))
        return self._fitting(self._dice[own, moment], getattr(self.plan.squads[own].troop, moment), note)

    def _fitting(self, dice: DiceShown, rule: Rule, note: Any) -> str:
        facts = {
            fact: int(note[("own", "theirs", "fight")[fact.about]][self.bout.packed.slot_of(fact).position])
            for fact in self.plan.facts
        }
        columns = (column for column in range(len(rule.outputs)) if rule.gives(column) and column not in rule.lists)
        return dice.fitting(facts, {column: int(note["row"][column]) for column in columns}, self.rng)
