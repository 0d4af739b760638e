"""A bout over the ranges at which range matters to it, if there are any."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from fairfight.analysis.answer import Answer, Estimate
from fairfight.analysis.matchups.facts import names_read, sides_called
from fairfight.analysis.matchups.variations import Variation
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.questions.sweep import sweep
from fairfight.analysis.wording import does
from fairfight.sim.errors import InputError
from fairfight.sim.matchups.matchup import Matchup

PROBES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
PROBE_GAMES = 300
MOST_POINTS, MOST_STRETCHES = 16, 4
AHEAD = 0.04
"""A side whose wins surely pass the other's by this much is ahead."""
USUAL_FARTHEST = 12
"""For sides that close in, to whom every range is different."""


def telling_ranges(bout: Matchup, sampling: Sampling) -> list[int]:
    """From 1 to where the result stops changing. On the same luck, a range that does not matter changes nothing."""
    if (read := names_read(bout)) is not None and "range" not in read:
        return []
    quiet, results = replace(sampling, n=PROBE_GAMES, progress=None), []
    for probe in PROBES:
        try:
            results.append(measure([bout.changed("range", probe)], quiet)[0].tally.wins.tolist())
        except InputError:  # beyond what the game allows
            break
    settled = next((place for place in range(len(results), 0, -1) if results[place - 1] != results[-1]), 0)
    if settled < 2:  # it changes only where they stop touching, if at all
        return []
    farthest = PROBES[settled]
    if farthest == PROBES[-1]:
        farthest = max(USUAL_FARTHEST, math.ceil(2 * float(str(bout.setup().get("range") or 0))))
    return list(range(1, farthest + 1, math.ceil(farthest / MOST_POINTS)))


def curve(bout: Matchup, ranges: Sequence[int], sampling: Sampling) -> Answer:
    """A sweep whose headline says who is ahead where, unless that changes too often to tell."""
    answer = sweep(bout, [Variation("range", tuple(ranges))], sampling)
    sides, stretches = sides_called(bout), []
    for state, alike in groupby(answer.table.records(), lambda row: _state(row["win"], row["win_b"], row["draw"])):
        rows = list(alike)
        first, last = rows[0], rows[-1]
        where = f"at range {first['range']}" if first is last else f"from range {first['range']} to {last['range']}"
        if state in ("win", "win_b"):
            best = max(row[state] for row in rows).value
            leader, rate = sides[0 if state == "win" else 1], "over 99%" if best > 0.99 else f"{best:.0%}"
            state = f"{does(leader, 'is')} ahead, winning {rate if first is last else f'at best {rate}'}"
        stretches.append(f"{where.capitalize()}, {state}.")
    return answer if len(stretches) > MOST_STRETCHES else replace(answer, headline=" ".join(stretches))


def _state(win: Estimate, loss: Estimate, draw: Estimate) -> str:
    if draw.value > 0.5:
        return "it is mostly a draw" if win.value or loss.value else "neither side ever wins"
    return "win" if win.exceeds(loss, AHEAD) else "win_b" if loss.exceeds(win, AHEAD) else "it is close"
