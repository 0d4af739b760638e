"""Counting a game from its events, so that its replay always matches its tally."""

from itertools import groupby

import numpy as np

from fairfight.sim import tally as measures
from fairfight.sim.record import Record
from fairfight.sim.tally import MOST_LEAD_CHANGES, Tally


def count_events(tally: Tally, record: Record, squad_of: list[int]) -> None:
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
                if attacker is not None and by_enemy and event.kind == "hurt":
                    totals[squad_of[attacker], measures.DEALT] += change
                    totals[squad_of[attacker], measures.WASTED] += int(event.details["wasted"])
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
