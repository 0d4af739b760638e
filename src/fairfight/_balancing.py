"""The questions that lead to a change."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from fairfight._arguments import checked
from fairfight._loaded import Loaded, seated
from fairfight._result import Result
from fairfight._sampling import read_count, sampling
from fairfight.sim.errors import InputError

if TYPE_CHECKING:
    from fairfight.analysis.matchups.targets import Target


class Balancing(Loaded):
    """`weights`, `tune`, `rulings` and `compare` of `Game`."""

    @checked
    @seated
    def weights(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        stats: str | Sequence[str] | None = None,
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """What one printable step of each stat is worth, up and down, in points of win rate and in figures.

        `stats` keeps only some: units, stats, or stats of units.

        >>> table = ff.load("teddies").weights("3 naught", "8 commando", stats="naught.count").table
        >>> table["new"].tolist(), table["change"].round(3).tolist(), table["worth"].round(1).tolist()
        (['4', '2'], [0.414, -0.319], [2.2, -2.3])
        """
        from fairfight.analysis.matchups.choosing import names_in
        from fairfight.analysis.questions.weights.question import weights

        matchup = self._matchup(first, second, range=range, scenario=scenario, tactics=tactics)
        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            return self._result(weights(matchup, how, stats=None if stats is None else names_in(stats)))

    @checked
    @seated
    def tune(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        target: float | str | None = None,
        vary: str | Sequence[str] | Mapping[str, Any] | None = None,
        lock: str | Sequence[str] | None = None,
        steps: int | None = None,
        write: str | os.PathLike[str] | None = None,
        fix: int | None = None,
        factions: bool = False,
        on: str | Sequence[str] | None = None,
        points: float | None = None,
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """The smallest printable changes that bring one matchup, or else all the file's targets, into their bands.

        `target` is a win rate, give or take 5 points, or a band such as `"48%..52%"`; or a band on a measure, as in
        `"someone_dies=..20%"`. `vary` names the only stats that may change, with their values or without, and `lock`
        those that may not. A fix has at most `steps` steps in all.
        `write` names a new game file, which gets the first fix, or else number `fix`.

        With `factions`, it changes at most `steps` prices, to bring each faction's best lists of so many `points` into
        the band, `on` some scenarios or all. `write` may then be a sheet too, and may be the game's own file or sheet.

        >>> ff.load("teddies").tune("3 naught", "8 commando", lock="commando").table["changes"][0]
        'naught.damage=d10'
        """
        from fairfight.analysis.matchups.choosing import names_in
        from fairfight.analysis.matchups.targets import targets
        from fairfight.analysis.questions.tune import Effort, Limits, aimed_at, check_copy, read_varied, tune, write_fix
        from fairfight.analysis.questions.tune.factions import tune_factions

        if fix is not None and write is None:
            raise InputError(
                "a fix to write is given, but no file", "Name one: --write FILE.toml, or write= in Python."
            )
        limits = Limits(read_varied(self._game, vary), names_in(lock or ()))
        most = None if steps is None else read_count(steps, "a number of steps")
        path = None if write is None else Path(write).expanduser()
        if factions:
            if any(each is not None for each in (first, second, range, scenario, tactics)) or fix not in (None, 1):
                advice = "Leave out the sides, scenario, tactics, range and fix. To choose scenarios, use --on."
                raise InputError("factions get one fix, and it is for the whole game", advice)
            with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
                scenarios = None if on is None else names_in(on)
                answer = tune_factions(
                    self._inner, how, on=scenarios, points=points, target=target, limits=limits, steps=most, write=path
                )
                return self._as_result(answer)
        if on is not None or points is not None:
            raise InputError(
                "scenarios to play on and points are for tuning factions", "Add --factions, or leave them out."
            )
        one = _one(self, first, second, range, scenario, tactics)
        if one is None and target is not None:
            raise InputError(
                "a target is given, but no matchup", "Give two sides or a scenario, or leave the target out."
            )
        aims = targets(self._inner) if one is None else [aimed_at(one, target)]
        effort = Effort() if most is None else Effort(steps=most)
        if path:
            check_copy(self._inner, limits, path)
        number = 1 if fix is None else read_count(fix, "the number of a fix")
        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            answer = tune(self._game, how, aims, limits=limits, effort=effort)
        if path:
            note = write_fix(self._inner, answer, number, path)
            answer = replace(answer, notes=[*answer.notes, note])
        return self._result(answer)

    @checked
    @seated
    def rulings(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """Which of the rulebook's open questions change the result, in one matchup or else across the game.

        >>> table = ff.load("teddies").rulings("3 naught", "8 commando", n=10_000).table
        >>> table[table["verdict"] == "flips a winner"]["ruling"].tolist()
        ['attack_declaration']
        """
        from fairfight.analysis.questions.rulings.question import rulings

        one = _one(self, first, second, range, scenario, tactics)
        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            return self._result(rulings(self._game if one else self._inner, how, [one] if one else None))

    @checked
    @seated
    def compare(
        self,
        new: Self | str | os.PathLike[str],
        first: str | None = None,
        second: str | None = None,
        *,
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """This game against a `new` version on the same luck, in one matchup or else across the game.

        >>> old = ff.load("snowball")
        >>> old.compare(old.changed({"kid.throw": "d6"}), "1 expert", "1 kid").table["verdict"].tolist()
        ['shifted']
        """
        from fairfight.analysis.questions.compare import Versions, compare

        new = (self._load(new) if isinstance(new, str | os.PathLike) else new)._played_by(players)
        before, after = (_one(each, first, second, range, scenario, tactics) for each in (self, new))
        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            if before is None or after is None:
                return self._as_result(compare(self._inner, new._inner, how))
            return new._result(compare(self._game, new._game, how, [Versions(before.matchup, after)]))


def _one(
    game: Loaded,
    first: str | None,
    second: str | None,
    range: float | None,
    scenario: str | None,
    tactics: str | Sequence[str] | None,
) -> Target | None:
    """The matchup that is asked about, if one is. One of the file's own keeps its name and its bands."""
    from fairfight.analysis.matchups.fixtures import unnamed
    from fairfight.analysis.matchups.targets import target
    from fairfight.sim.formula.syntax import plain_name

    if all(each is None for each in (first, second, scenario, tactics)):
        if range is not None:
            raise InputError("a range is given, but no bout", "Give two sides as well, or leave the range out.")
        return None
    matchup = game._matchup(first, second, range=range, scenario=scenario, tactics=tactics)
    if first is not None and second is None and plain_name(first) in game._game.file.matchups:
        return replace(target(game._game, plain_name(first)), matchup=matchup)
    return unnamed(matchup)
