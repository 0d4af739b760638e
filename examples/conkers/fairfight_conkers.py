"""Conkers: the players take turns, but one who hits swings again."""

from random import Random
from typing import Any

from fairfight import InputError
from fairfight.engines import Engine, Event, Piece, Record, ScriptedBout


class Match(ScriptedBout):
    def fight(self, dice: Random) -> Record:
        squads = [(team, squad) for team, side in enumerate(self.sides) for squad in side.squads]
        conkers = [(team, squad, squad.stats(self.game)) for team, squad in squads for _ in range(squad.count)]
        pieces = tuple(
            Piece(f"{it.label} {n}", it.unit, team, stats["health"]) for n, (team, it, stats) in enumerate(conkers, 1)
        )
        health, events = [piece.health for piece in pieces], []
        strings = [[n for n, piece in enumerate(pieces) if piece.side == team] for team in range(2)]
        for round in range(1, self.rounds + 1):
            for team in range(2):
                while True:
                    mine, theirs, roll = strings[team][0], strings[1 - team][0], dice.randint(1, 6)
                    events.append(
                        Event(round, "attack", f"{pieces[mine].name} swings, and rolls {roll}.", mine, theirs)
                    )
                    if roll < conkers[mine][2]["swing"]:
                        break
                    health[theirs] -= 1
                    events.append(Event(round, "hurt", f"{pieces[theirs].name} cracks.", theirs, health=health[theirs]))
                    if not health[theirs]:
                        events.append(Event(round, "lost", "It falls off its string.", strings[1 - team].pop(0)))
                    if not strings[1 - team]:
                        return Record(pieces, tuple(events), team, "wiped out", round)
        return Record(pieces, tuple(events), None, "round limit", self.rounds)


class Conkers(Engine):
    sections = ()

    def check(self, game: Any) -> None:
        for unit in game.file.units:
            for stat in ("swing", "health"):
                value = game.stats(unit).get(stat)
                if not isinstance(value, int) or value < 1:
                    raise InputError(f"{unit} needs a whole {stat} of 1 or more", "Give it one.")

    def warnings(self, game: Any) -> list[InputError]:
        return []

    def fighters(self, game: Any) -> list[str]:
        return list(game.file.units)

    def bout(self, game: Any, sides: Any, range: float | None) -> Match:
        return Match(game, sides)


ENGINE = Conkers()
