"""What every matchup must do, whatever its engine. Analyses rely on all of it."""

import pickle
from collections import Counter
from collections.abc import Iterator

import numpy as np

from fairfight.sim import run
from fairfight.sim import tally as measures
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.run_of_fights import RunOfFights
from fairfight.sim.record import Record
from fairfight.sim.tally import Tally

SEED = 7
CROWD = 40
"""A fight with more figures than this is slow, and gets fewer samples and replays."""


def faults(matchup: Matchup) -> Iterator[str]:
    """Each way in which the matchup does not conform, in words."""
    samples, replays = (9, 1) if sum(side.figures for side in matchup.sides) > CROWD else (30, 3)
    games, cut = samples * matchup.games_per_sample, samples // 3 * matchup.games_per_sample
    winners = np.zeros(games, np.int8)
    whole = matchup.play(SEED, 0, winners)
    in_parts = matchup.play(SEED, cut, np.zeros(games - cut, np.int8))
    in_parts += pickle.loads(pickle.dumps(matchup)).play(SEED, 0, np.zeros(cut, np.int8))
    if not whole == in_parts == run.tally(matchup, games, seed=SEED, threads=2):
        yield "one seed gives different tallies when the games are played again, in parts or on threads"
    if whole.wins.tolist() != np.bincount(winners, minlength=len(matchup.sides) + 1).tolist():
        yield "the winners differ from the tally's"
    yield from _sums_that_fail(matchup, whole, games)
    for number in range(replays):
        record, alone = matchup.record(SEED, number), matchup.play(SEED, number, np.zeros(1, np.int8))
        found = (*_differences(matchup, record, alone), *_illegal_events(record))
        yield from (f"game {number}: {fault}" for fault in found)


def _sums_that_fail(matchup: Matchup, tally: Tally, games: int) -> Iterator[str]:
    squads = sum(len(side.squads) for side in matchup.sides) + len(matchup.summoned)
    sums = {
        "results": tally.results.sum() == games,
        "rounds": tally.rounds.sum() == games,
        "lead changes": tally.lead_changes.sum() == games or isinstance(matchup, RunOfFights),
        "survivors": (tally.survivors.sum(axis=(1, 2)) == games).all(),
        "survivors of wins": (tally.survivors[:, 1].sum(axis=1) == tally.wins[:-1]).all(),
        "margins": (tally.margins.sum(axis=1) == tally.wins[:-1]).all(),
        "comebacks": (tally.comebacks <= tally.wins[:-1]).all(),
        "squads": len(tally.squads) == squads and tally.squads.min() >= 0,
    }
    yield from (f"the tally's {name} do not add up" for name, holds in sums.items() if not holds)


def _differences(matchup: Matchup, record: Record, alone: Tally) -> Iterator[str]:
    winner = len(matchup.sides) if record.winner is None else record.winner
    if not alone.results[winner, matchup.endings.index(record.ending)] or not alone.rounds[record.rounds]:
        yield "its replay has another winner, ending or length"
    if isinstance(matchup, RunOfFights):  # its record is of one fight, and its losses of them all
        return
    of_sides = (
        event for event in record.events if event.actor is not None and record.pieces[event.actor].side is not None
    )
    kinds = Counter(event.kind for event in of_sides)
    if (kinds["lost"], kinds["fled"]) != (alone.squads[:, measures.DEAD].sum(), alone.squads[:, measures.FLED].sum()):
        yield "its replay has other losses"


def _illegal_events(record: Record) -> Iterator[str]:
    """A figure that is out may still strike in the round in which it fell, as it does when sides act together."""
    out_since: dict[int | None, int] = {}
    for last, event in zip((*record.events[:1], *record.events), record.events, strict=False):
        if not last.round <= event.round <= record.rounds:
            yield f'"{event.text}" is in the wrong round'
        if event.kind == "attack" and out_since.get(event.actor, event.round) < event.round:
            yield f'"{event.text}" is done by a figure that is out'
        if event.kind in ("lost", "fled") and event.actor in out_since:
            yield f'"{event.text}" befalls a figure that is already out'
        if event.health is not None and event.health < 0:
            yield f'"{event.text}" leaves less than no health'
        if event.kind in ("lost", "fled"):
            out_since[event.actor] = event.round
        elif event.kind == "arrive":
            out_since.pop(event.actor, None)
