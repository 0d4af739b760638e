"""The questions that judge a game: costs, factions, tactics, targets and findings."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from fairfight import _warning
from fairfight._arguments import checked
from fairfight._loaded import Loaded, seated
from fairfight._result import Result
from fairfight._sampling import sampling
from fairfight.sim.errors import InputError


class Judging(Loaded):
    """`cost`, `factions`, `tactics`, `skill`, `check` and `findings` of `Game`."""

    @checked
    @seated
    def cost(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        on: str | Sequence[str] | None = None,
        points: float | None = None,
        units: str | Sequence[str] | None = None,
        against: str | None = None,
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
        """Fair costs, break-even head counts, dominated units, cycles, and the best army for `points`.

        Head counts are in the unit `against`. Given two sides or a scenario, it finds those that even that fight.
        With `on`, which is some scenarios or `"all"`, it prices units, upgrades and abilities by whole games of those.

        >>> ff.load("teddies").cost("3 naught", "8 commando").headline
        '3 Tedd-naughts are even with 7.4 Commandos: at this size, one Tedd-naught is worth 2.5.'
        """
        from fairfight.analysis.matchups.choosing import names_in
        from fairfight.analysis.questions.cost.evening import evening
        from fairfight.analysis.questions.cost.on_the_table import table_prices
        from fairfight.analysis.questions.cost.prices import prices

        whole_game = all(each is None for each in (first, second, scenario, tactics))
        if not whole_game and any(each is not None for each in (points, units, against)):
            fix = "Leave those out for one fight's head counts, or leave out the fight."
            raise InputError("points, units and a unit to count in are for pricing the whole game", fix)
        if on is not None and not (whole_game and range is None):
            fix = (
                "Leave out the sides, scenario, tactics and range: lists are drawn, and each scenario has its own rest."
            )
            raise InputError("prices on a table are for the whole game, and not for one fight", fix)
        chosen = None if units is None else names_in(units)
        with sampling(n, precision, exact, seed, threads, cluster, progress) as how:
            if on is not None:
                answer = table_prices(self._inner, how, names_in(on), points=points, units=chosen, against=against)
                return self._as_result(answer)
            if whole_game:
                _warning.of_units(self._inner, chosen and [*chosen, *filter(None, [against])], range)
                return self._as_result(
                    prices(self._inner, how, points=points, range=range, units=chosen, against=against)
                )
            matchup = self._matchup(first, second, range=range, scenario=scenario, tactics=tactics)
            return self._result(evening(matchup, how))

    @checked
    @seated
    def factions(
        self,
        *,
        points: float | None = None,
        on: str | Sequence[str] | None = None,
        search: bool = True,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """Faction against faction at equal `points`, with typical lists and with the best that a `search` finds.

        It plays every scenario for two teams, unless `on` names some. `n` is the games for each pair of lists.

        >>> game = ff.load("snowball").changed({"expert.cost": 3, "kid.cost": 1})
        >>> game = game.changed({"expert.faction": "'Big'", "kid.faction": "'Small'"})
        >>> sorted(game.factions(points=18, search=False, n=2).table["faction"])
        ['Big', 'Small']
        """
        from fairfight.analysis.matchups.choosing import names_in
        from fairfight.analysis.questions.factions.question import factions

        scenarios = None if on is None else names_in(on)
        with sampling(n=n, seed=seed, threads=threads, cluster=cluster, progress=progress) as how:
            return self._as_result(factions(self._inner, how, on=scenarios, points=points, search=search))

    @checked
    @seated
    def tactics(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        search: bool = True,
        range: float | None = None,
        scenario: str | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """Every tactic against every other, the best mix, seats, and a `search` for stronger weights.

        It takes a scenario, or two sides in a game whose bouts have tactics.

        >>> ff.load("monsters").tactics("mirror", n=200, search=False).tables["mix"]["side"].unique().tolist()
        ['red', 'blue']
        """
        from fairfight.analysis.questions.tactics.question import tactics
        from fairfight.sim.matchups.engines import engine_of

        if first is None and not engine_of(self._game).scenarios(self._game):
            raise InputError(f"{self.name} has no scenarios, and so no tactics", "Add a scenario to the game file.")
        matchup = self._matchup(first, second, range=range, scenario=scenario)
        with sampling(n=n, precision=precision, seed=seed, threads=threads, cluster=cluster, progress=progress) as how:
            return self._result(tactics(matchup, how, searching=search))

    @checked
    def skill(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        master: bool = True,
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        n: float | str | None = None,
        precision: float | str | None = None,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """The ladder from random play to a `master`, the verdict at each rung, and the tricks that the scripts miss.

        >>> ff.load("snowball").skill("1 expert", "1 kid", master=False, n=200).table["player"].tolist()
        ['script', 'expert']
        """
        from fairfight.analysis.questions.skill.question import skill

        matchup = self._matchup(first, second, range=range, scenario=scenario, tactics=tactics)
        with sampling(n=n, precision=precision, seed=seed, threads=threads, cluster=cluster, progress=progress) as how:
            return self._result(skill(matchup, how, master=master))

    @checked
    @seated
    def check(
        self,
        *,
        playtests: str | os.PathLike[str] | None = None,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        exact: bool = False,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """Whether each balance target is met, missed or undecided, in at most `n` games; and whether `playtests` fit.

        >>> ff.load("teddies").check().summary["verdict"]
        'missed'
        """
        from fairfight.analysis.questions.check.question import check

        sheet = None if playtests is None else Path(playtests).expanduser()
        with sampling(n=n, exact=exact, seed=seed, threads=threads, cluster=cluster, progress=progress) as how:
            return self._as_result(check(self._inner, how, playtests_file=sheet))

    @checked
    @seated
    def findings(
        self,
        *,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Result[Self]:
        """What most needs a designer's attention, as ranked sentences with their evidence.

        >>> ff.new("skirmishers.toml").findings(n=500).table.columns.tolist()[:3]
        ['rank', 'finding', 'evidence']
        """
        from fairfight.analysis.questions.findings.question import findings

        with sampling(n=n, seed=seed, threads=threads, cluster=cluster, progress=progress) as how:
            return self._as_result(findings(self._inner, how))
