"""A bout whose rules are plain Python: the simplest way for another package to add a game that needs code."""

from abc import abstractmethod
from itertools import groupby
from random import Random
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import tally as measures
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import Side, with_change
from fairfight.sim.matchup import Matchup
from fairfight.sim.record import Record
from fairfight.sim.tally import MOST_LEAD_CHANGES, Tally


class ScriptedBout(Matchup):
    """A subclass writes `fight`. Every tally is counted from the events that it returns, so replays always match."""

    endings = ("wiped out", "round limit")
    rounds = 200
    """The most that `fight` plays."""
    dearness = 500

    def __init__(self, game: Game, sides: tuple[Side, ...]) -> None:
        self.game, self.sides = game, sides

    @abstractmethod
    def fight(self, dice: Random) -> Record:
        """Play one bout with no luck but `dice`. The record's pieces are the sides' figures, squad after squad."""

    def record(self, seed: int, number: int) -> Record:
        return self.fight(Random(seed << 64 | number))

    def play(self, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        squads = [squad for side in self.sides for squad in side.squads]
        squad_of = [number for number, squad in enumerate(squads) for _ in range(squad.count)]
        figures = max(side.figures for side in self.sides)
        tally = Tally.empty(sides=2, endings=len(self.endings), rounds=self.rounds, figures=figures, squads=len(squads))
        for bout in range(len(winners)):
            record = self.record(seed, first + bout)
            winners[bout] = winner = 2 if record.winner is None else record.winner
            tally.results[winner, self.endings.index(record.ending)] += 1
            tally.rounds[record.rounds] += 1
            _count_events(tally, record, squad_of)
        return tally

    def changed(self, path: str, value: Value) -> Self:
        return type(self)(*with_change(self.game, self.sides, path, value))

    def setup(self) -> dict[str, Any]:
        return {"sides": [side.name for side in self.sides]}

    def conventions(self) -> str:
        return f"Played by the game's own code; a draw after {self.rounds} rounds."


def _count_events(tally: Tally, record: Record, squad_of: list[int]) -> None:
    """Damage is credited to whoever attacked last. A side's strength is judged as `kernel/score.py` does."""
    health = {number: piece.health for number, piece in enumerate(record.pieces)}
    totals, attacker = np.zeros_like(tally.squads), None

    def of_side(side: int) -> list[int]:
        return [left for number, left in health.items() if record.pieces[number].side == side]

    full, leads = [sum(of_side(side)) for side in range(2)], []
    for _, events in groupby(record.events, lambda event: event.round):
        for event in events:
            if event.actor is None:
                continue
            own = totals[squad_of[event.actor]]
            if event.kind == "attack":
                own[measures.ATTACKS] += 1
                attacker = event.actor
            elif event.kind in ("hurt", "heal") and event.health is not None:
                change, health[event.actor] = abs(health[event.actor] - event.health), event.health
                own[measures.TAKEN if event.kind == "hurt" else measures.HEALED] += change
                by_enemy = attacker is not None and record.pieces[attacker].side != record.pieces[event.actor].side
                totals[squad_of[attacker or 0], measures.DEALT] += change * (by_enemy and event.kind == "hurt")
            elif event.kind in ("lost", "fled"):
                own[measures.DEAD if event.kind == "lost" else measures.FLED] += 1
                del health[event.actor]
        leads.append(sum(of_side(0)) / full[0] - sum(of_side(1)) / full[1])
    tally.squads += totals
    tally.squares += totals.astype(float) ** 2
    for side in range(2):
        tally.survivors[side, int(side == record.winner), len(of_side(side))] += 1
    leaders = [int(lead < 0) for lead in leads if lead] + ([] if record.winner is None else [record.winner])
    tally.lead_changes[min(max(0, len(list(groupby(leaders))) - 1), MOST_LEAD_CHANGES)] += 1
    if record.winner is not None:
        tally.margins[record.winner, 10 * sum(of_side(record.winner)) // full[record.winner]] += 1
        tally.comebacks[record.winner] += any((lead if record.winner else -lead) >= 0.25 for lead in leads[:-1])
