"""The odds of a game's fights, a few games at a time. They end as the very figures that `bout` and `skirmish` give."""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any, NamedTuple

from fairfight._studio.snapshot import Snapshot
from fairfight._studio.troubles import told
from fairfight.analysis.answer import Estimate, Kind
from fairfight.analysis.estimates.differences import paired, real_among
from fairfight.analysis.matchups.choosing import choose
from fairfight.analysis.matchups.facts import sides_called
from fairfight.analysis.matchups.targets import Band, target
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.wording import written
from fairfight.sim import run
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game
from fairfight.sim.matchups.engines import engine_of, scenarios_and_runs, warnings_of
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.run.chunks import take_turn

MOST_FIGHTS, MOST_SUGGESTED = 30, 3
FIRST_TURN, TURN = 0.004, 0.05
"""Seconds of play for one fight, before the next has its turn."""
_setting_up = threading.Lock()
"""Setting up is Python's work and cannot be stopped, so stale work must not pile up."""


class Fight(NamedTuple):
    """As `choose` takes it. One that is no matchup of the file has no key."""

    key: str
    sides: tuple[str, ...] = ()
    range: float | None = None
    scenario: str | None = None
    tactics: tuple[str, ...] | None = None

    @property
    def id(self) -> str:
        return self.key or f"({self.scenario or ' v '.join(self.sides)})"

    def described(self, game: Game) -> dict[str, Any]:
        called = self.key or self.scenario or " v ".join(self.sides)
        win = game.document.tables.get("matchups", {}).get(self.key, {}).get("win", "")
        return self._asdict() | {"id": self.id, "name": game.names.fight(called), "win": win}

    def matchup(self, snapshot: Snapshot) -> Matchup:
        if self not in snapshot.matchups:
            matchup = choose(snapshot.game, self.sides, range=self.range, scenario=self.scenario, tactics=self.tactics)
            with _setting_up if self.scenario else threading.Lock():
                run.set_up(matchup)
            snapshot.matchups[self] = matchup
        return snapshot.matchups[self]


def fights(game: Game) -> list[Fight]:
    """The file's matchups and its other scenarios. A game that has none is given some to start from."""
    found = [Fight(key, it.sides, it.range, it.scenario, it.tactics) for key, it in game.file.matchups.items()]
    played = {it.scenario for it in found}
    found += (Fight("", scenario=it) for it in scenarios_and_runs(game) if it not in played)
    if not found:
        units = [f"1 {game.label(it)}" for it in game.file.units]
        fighters = units if len(units) > 20 else [f"1 {game.label(it)}" for it in engine_of(game).fighters(game)]
        pairs = combinations(fighters, 2) if fighters[1:] else [(it, it) for it in fighters]
        found += (Fight("", sides) for sides in islice(pairs, MOST_SUGGESTED))
    return found


@dataclass
class _Playing:
    """One fight, and its pinned version on the same luck."""

    fight: Fight
    variants: list[Matchup]
    bands: tuple[Band, ...]
    games: int
    so_far: run.Run | None = None
    done: int = 0
    pace: float | None = None

    def play(self) -> None:
        left = run.Job(self.variants, 0, self.done, self.games - self.done)
        turn = take_turn(left, TURN if self.done else FIRST_TURN, self.pace)
        if self.so_far:
            self.so_far += turn.run
        self.so_far, self.done, self.pace = self.so_far or turn.run, self.done + turn.games, turn.seconds / turn.games

    def odds(self, among: int) -> dict[str, Any]:
        assert self.so_far
        played = Played.of(self.variants[-1], self.so_far, len(self.variants) - 1)
        change = None
        if self.variants[1:]:
            difference = paired(self.so_far.joint[1])
            [is_real] = real_among([difference._replace(p=difference.p * among)])
            change = _figure(difference.change, "points") | {"isReal": is_real}
        return {
            "fight": self.fight.id,
            "sides": [
                {"name": name, **_figure(played.win(side), "share")}
                for side, name in enumerate(sides_called(played.matchup))
            ],
            "draw": _figure(played.draw, "share"),
            "rounds": _figure(played.rounds, "amount"),
            "change": change,
            "bands": [
                {"measure": it.own or it.measure, "low": it.low, "high": it.high, "words": it.in_words()}
                | {"verdict": it.verdict(played.figure(it.measure))}
                for it in self.bands
            ],
            "games": self.done,
            "isFinal": self.done == self.games,
        }


def odds(now: Snapshot, pinned: Snapshot | None, foremost: str) -> Iterator[dict[str, Any]]:
    """Bouts come first, since a skirmish is slow to set up, and then the `foremost` scenario. Whoever stops reading
    this stops its work."""
    chosen, playing = fights(now.game)[:MOST_FIGHTS], list[_Playing]()

    def turn(it: _Playing) -> dict[str, Any]:
        try:
            it.play()
        except InputError as mistake:
            it.done = it.games
            return {"fight": it.fight.id, "mistake": told(mistake)}
        return it.odds(len(chosen))

    for fight in sorted(chosen, key=lambda it: (bool(it.scenario), bool(it.scenario) and it.scenario != foremost)):
        if fight.scenario:  # those that are under way have a turn before each wait
            yield from (turn(it) for it in playing if it.done < it.games)
        try:
            playing.append(_begun(fight, now, pinned))
        except InputError as mistake:
            yield {"fight": fight.id, "mistake": told(mistake)}
        else:
            yield turn(playing[-1])
    yield from (turn(it) for it in playing if it.done < it.games)
    yield {"warnings": _warnings(now.game)}
    while unfinished := [it for it in playing if it.done < it.games]:
        yield from map(turn, unfinished)


def _begun(fight: Fight, now: Snapshot, pinned: Snapshot | None) -> _Playing:
    bands = target(now.game, fight.key).bands if fight.key else ()
    variants = [matchup := fight.matchup(now)]
    if pinned and pinned.version != now.version:
        try:
            before = next((it for it in fights(pinned.game) if it.id == fight.id), fight).matchup(pinned)
        except InputError:  # it had not these units, or had a mistake
            before = matchup
        is_alike = (len(before.sides), before.games_per_sample) == (len(matchup.sides), matchup.games_per_sample)
        variants[:0] = [before] * (is_alike and before is not matchup)
    return _Playing(fight, variants, bands, Sampling().games(matchup))


def _warnings(game: Game) -> list[dict[str, Any]]:
    try:
        return list(map(told, warnings_of(game)))
    except InputError as mistake:
        return [told(mistake)]


def _figure(estimate: Estimate, kind: Kind) -> dict[str, Any]:
    """To one decimal at most, since it is read at a glance."""
    value, _, _ = scaled = estimate.times(1 if kind == "amount" else 100)
    figure = written(estimate, kind, interval=False)
    interval = written(estimate, kind).removeprefix(figure).strip()
    if kind == "share" and (estimate.high < 0.001 or estimate.low > 0.999):
        figure, interval = "under 0.1%" if value < 50 else "over 99.9%", ""
    elif scaled.margin < 0.2 and not (kind == "share" and round(value, 1) in (0, 100)):
        figure = {"share": "{:.1f}%", "points": "{:+z.1f}", "amount": "{:.1f}"}[kind].format(value)
        interval = f"±{math.ceil(scaled.margin * 10) / 10}"
    return {"value": estimate.value, "text": figure, "interval": interval}
