"""Counting a game from its events, so that its replay always matches its tally."""

from itertools import groupby

import numpy as np

from fairfight.sim import tally as measures
from fairfight.sim.engine import lead
from fairfight.sim.record import Record
from fairfight.sim.tally import MOST_LEAD_CHANGES, Tally


def count_events(tally: Tally, record: Record, squad_of: list[int]) -> None:
    """Damage is credited to whoever attacked last."""
    health = {number: piece.health for number, piece in enumerate(record.pieces)}
    totals, attacker = np.zeros_like(tally.squads), None

    def of_side(side: int) -> list[int]:
        return [left for number, left in health.items() if record.pieces[number].side == side]

    full = [sum(of_side(side)) for side in range(2)]
    leader, lead_changes, trailed = lead.LEVEL, 0, 0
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
        stronger, trailing = lead.compare(sum(of_side(0)), full[0], sum(of_side(1)), full[1])
        leader, lead_changes = lead.pass_lead(leader, lead_changes, stronger)  # at the end, a winner takes it
        trailed |= trailing
    tally.squads += totals
    tally.squares += totals.astype(float) ** 2
    for side in range(2):
        tally.survivors[side, int(side == record.winner), len(of_side(side))] += 1
    tally.lead_changes[min(lead_changes, MOST_LEAD_CHANGES)] += 1
    if record.winner is not None:
        tally.margins[record.winner, lead.tenths(sum(of_side(record.winner)), full[record.winner])] += 1
        tally.comebacks[record.winner] += trailed >> record.winner & 1
