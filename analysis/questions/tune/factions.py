"""The fewest changes of price, in whole points, that bring every faction's best lists into a band."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from fairfight.analysis.answer import Answer, Cell, Column, Table
from fairfight.analysis.lists.armies import Catalogue, spent
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.factions.meetings import Meetings
from fairfight.analysis.questions.factions.question import CONFIRMING, meetings_of, origin_of
from fairfight.analysis.questions.factions.search import Search
from fairfight.analysis.questions.factions.standings import BAND, Best, Typical
from fairfight.analysis.questions.tune.limits import Limits, check_tuning
from fairfight.analysis.questions.tune.question import GIVE_OR_TAKE
from fairfight.analysis.questions.tune.repricing import AIM, Changes, Repricing, repriced, whole_prices
from fairfight.analysis.questions.tune.writing_prices import PriceFile
from fairfight.analysis.wording import counted, does, listed, number, percent
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.bands import read_band
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.vocabulary import vocabulary

Band = tuple[float, float]

MOST_TRIES = 8
SAFE = (1 + AIM) / 2
"""Prices that miss by no more are likely to be in the band on new games too."""
WORTH_A_TRY = 0.06
"""How far outside its aim a smaller fix may be guessed to be, in score over all factions."""
APART = 0.2
"""How far the first lists' points differ from the budget, so that what a point is worth can be seen."""


class Tried(NamedTuple):
    changes: Changes
    search: Search
    best: Best

    def miss(self, band: Band) -> float:
        """How far the furthest score is from the band's middle, where 1 is its edge."""
        scores = (self.best.record(faction).score.value for faction in self.best.meetings.factions)
        return max(abs(2 * score - sum(band)) for score in scores) / (band[1] - band[0])


def read_target(target: float | str | None) -> Band:
    if target is None:
        return BAND
    ends = read_band(f"{target:.6f}" if isinstance(target, float) else str(target)) or (None, None)
    low, high = (float(usual if end is None else end) for end, usual in zip(ends, (0, 1), strict=True))
    low, high = (low - GIVE_OR_TAKE, high + GIVE_OR_TAKE) if low == high else (low, high)
    if ends == (None, None) or not 0 <= low < 0.5 < high <= 1:
        fix = "They score 50% between them, so give a band round that, like 45%..55%."
        raise InputError(f'"{target}" is not a band that every faction could be in', fix)
    reach = min(0.5 - low, high - 0.5) if None in ends else 0
    return (round(0.5 - reach, 9), round(0.5 + reach, 9)) if reach else (round(low, 9), round(high, 9))


def _items_named(catalogue: Catalogue, name: str) -> list[int]:
    """A unit or an upgrade, with ".cost" or without; or all of a faction's units."""
    game, plain = catalogue.game, plain_name(name.removesuffix(".cost").removeprefix("upgrades."))
    items = [at for at, (_, it) in enumerate(catalogue.keys) if plain in (it, "cost")]
    items = items or [
        catalogue.numbers["units", it]
        for it in game.factions.units.get(plain, ())
        if ("units", it) in catalogue.numbers
    ]
    if not items:
        raise unknown("price to change for", name, [*catalogue.labels, *game.factions.units], Place(game.id))
    return items


def _choices(
    meetings: Meetings, vary: Mapping[str, Sequence[Any] | None], lock: Collection[str]
) -> dict[int, list[float]]:
    """For each item whose price may change, the prices to try. `[tuning]` limits them, unless they are asked for."""
    catalogue, costs = meetings.arena.catalogue, meetings.costs.tolist()
    usual = [whole_prices(cost, least=item < len(catalogue.units)) for item, cost in enumerate(costs)]
    allowed = check_tuning(catalogue.game)
    for item, key in enumerate(catalogue.keys):
        if (given := allowed.get((*key, "cost"), allowed.get(key))) is not None:
            usual[item] = [float(it) for it in given if isinstance(it, int | float)]
    choices = {} if vary else dict(enumerate(usual))
    for name, values in vary.items():
        for item in _items_named(catalogue, name):
            least = item < len(catalogue.units)
            if any(type(it) is not int or it < least for it in values or ()):
                raise InputError(
                    "a price must be a whole number, and a unit's above 0", "Give them like 8..14.", Place(key=name)
                )
            choices[item] = [float(it) for it in values or whole_prices(costs[item], least)]
    locked = {item for name in lock for item in _items_named(catalogue, name)}
    choices = {at: [it for it in prices if it != costs[at]] for at, prices in choices.items() if at not in locked}
    if not any(choices.values()):
        raise InputError("no price may change", "Lock fewer, or name some to vary.", Place(catalogue.game.id))
    return {item: prices for item, prices in choices.items() if prices}


def tune_factions(
    game: Game,
    sampling: Sampling,
    *,
    on: Sequence[str] | None = None,
    points: float | None = None,
    target: float | str | None = None,
    limits: Limits | None = None,
    steps: int | None = None,
    write: Path | None = None,
) -> Answer:
    """`steps` is the most prices that may change. Its summary has `balanced` and `fixes`, as any tuning's does."""
    band, limits, meetings = read_target(target), limits or Limits(), meetings_of(game, sampling, on, points)
    catalogue, most = meetings.arena.catalogue, 2 * len(meetings.factions) if steps is None else steps
    file = write and PriceFile(game, write, [catalogue.path(item) for item in range(catalogue.for_sale)])
    choices = _choices(meetings, limits.vary, [*limits.lock, *(file.elsewhere if file else ())])
    if most < 1:
        raise InputError(f"a fix cannot have {most} steps", "Allow 1 or more prices to change.")
    Typical(meetings, APART)  # for the hunches to learn from
    now, *others = tried = _tries(meetings, choices, band, most)
    chosen = min(tried, key=lambda it: (max(it.miss(band), SAFE), len(it.changes)))
    after = _tried(meetings, chosen.changes, chosen.search) if chosen.changes else None
    asked = {
        "factions": True,
        "target": list(band),
        "vary": dict(limits.vary),
        "lock": list(limits.lock),
        "steps": most,
    }
    answer = _answer(now, after, band, len(others), asked)
    return replace(answer, notes=[*answer.notes, *_written(file, answer.summary["fixes"])]) if file else answer


def _written(file: PriceFile, fixes: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    if file.elsewhere:
        yield f"Prices that are not in that sheet were left alone: {listed(file.elsewhere, most=5)}."
    yield file.write(fixes[0]["changes"]) if fixes else f"There is no fix, so {file.path} was not written."


def _tries(meetings: Meetings, choices: Mapping[int, Sequence[float]], band: Band, most: int) -> list[Tried]:
    """The prices as they are, and then each guess in turn. After one that works, only those with fewer changes."""
    tried, is_fixed = [last := _tried(meetings, (), Search(meetings, meetings.costs))], False
    while tried[0].miss(band) > 1 and most and len(tried) <= MOST_TRIES:
        repricing = Repricing(last.search, last.best, choices, band)
        guess = repricing.suggestion(most, [it.changes for it in tried])
        if guess is None or (is_fixed and guess.miss > WORTH_A_TRY):
            break
        prices = repriced(meetings.costs, guess.changes)
        known = [*repricing.likeliest(prices), *(army for mix in last.best.mixes for army in mix)]
        tried.append(last := _tried(meetings, guess.changes, Search(meetings, prices, known)))
        if last.miss(band) <= SAFE:
            most, is_fixed = len(last.changes) - 1, True
    return tried


def _tried(meetings: Meetings, changes: Changes, search: Search) -> Tried:
    return Tried(changes, search, Best(meetings, list(map(search.good, meetings.factions)), CONFIRMING))


def _answer(now: Tried, after: Tried | None, band: Band, tries: int, asked: Mapping[str, Any]) -> Answer:
    meetings = now.best.meetings
    catalogue, game, changes = meetings.arena.catalogue, meetings.arena.game, after.changes if after else ()
    prices = [(catalogue.labels[item], float(meetings.costs[item]), int(price)) for item, price in changes]
    scores: list[tuple[Cell, ...]] = []
    lists: list[tuple[Cell, ...]] = []
    for name, each in (("now", now), *([("after", after)] if after else [])):
        for faction, muster in enumerate(meetings.arena.musters):
            record = each.best.record(faction)
            scores.append(
                (name, muster.label, record.score, record.win, record.draw, record.n, each.best.verdict(faction, band))
            )
            for army, share in each.best.mixes[faction].items():
                lists.append(
                    (
                        name,
                        muster.label,
                        catalogue.name(army),
                        round(spent(army, each.search.costs), 6),
                        round(share, 2),
                    )
                )
    when = [Column("prices"), Column("faction")]
    shares = [
        Column("score", "share", "with draws as half"),
        Column("win", "share", "wins"),
        Column("draw", "share", "draws"),
    ]
    mix = [
        Column("army", title="list"),
        Column("points", "number"),
        Column("share", "chance", "of its faction's games"),
    ]
    tables = {
        "prices": Table(
            "Changes of price", [Column("unit"), Column("old", "number"), Column("new", "count")], prices, bool(prices)
        ),
        "factions": Table(
            "Each faction's best lists", [*when, *shares, Column("n", "count", shown=False), Column("verdict")], scores
        ),
        "lists": Table("Those lists", [*when, *mix], lists),
    }
    is_fixed = after is not None and after.miss(band) <= 1
    fixes = [{"changes": {catalogue.path(item): int(price) for item, price in changes}}] * is_fixed
    notes = [
        f"{counted(tries, 'set')} of prices {'was' if tries == 1 else 'were'} tried, each with a new search for the "
        f"best lists at {number(meetings.budget)} points. The figures after the change are from new games."
    ] * bool(after)
    notes.append(
        "The best lists are the best found. Players may find better ones, so ask factions again after playtests."
    )
    if "cost" in vocabulary(game).mentioned:
        notes.append("A rule of this game reads cost, and the games were played with the old prices in that rule.")
    headline = _headline(tables, game, band, is_balanced=now.miss(band) <= 1, is_fixed=is_fixed)
    summary = {"balanced": now.miss(band) <= 1, "fixes": fixes}
    return Answer("prices", headline, tables, origin_of(meetings, **asked), notes, summary, {"band": list(band)})


def _headline(tables: Mapping[str, Table], game: Game, band: Band, *, is_balanced: bool, is_fixed: bool) -> str:
    names, within = game.names, f"within {percent(band[0])} to {percent(band[1])}"
    rows = {it: [row for row in tables["factions"].records() if row["prices"] == it] for it in ("now", "after")}
    if is_balanced:
        surely = "" if all(row["verdict"] == "level" for row in rows["now"]) else " probably"
        return f"Every faction's best lists{surely} score {within} already, so no price needs to change."
    worst = max(rows["now"], key=lambda row: abs(row["score"].value - 0.48))
    scoring = f"{does(names.side(worst['faction']), 'scores')} {percent(worst['score'])}"
    if not rows["after"]:
        return f"No change of price was found that helps: with the best lists, {scoring}."
    changes = (f"{names.unit(unit)} from {number(old)} to {new}" for unit, old, new in tables["prices"].rows)  # type: ignore[arg-type]
    later = next(row for row in rows["after"] if row["faction"] == worst["faction"])
    if not is_fixed:
        far = max(rows["after"], key=lambda row: abs(row["score"].value - 0.5))
        left = f"{does(names.side(far['faction']), 'scores')} {percent(far['score'])}"
        return (
            f"No prices were found that bring every faction {within}. The nearest change {listed(changes)}, and {left}."
        )
    surely = "" if all(row["verdict"] == "level" for row in rows["after"]) else " probably"
    return (
        f"Change the price of {listed(changes)}, and every faction's best lists{surely} score {within}. "
        f"Now {scoring}, and after that {percent(later['score'])}."
    )
