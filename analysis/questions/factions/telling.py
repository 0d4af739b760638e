"""The tables of `factions`, in sentences."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from fairfight.analysis.answer import Table
from fairfight.analysis.questions.factions.search import MOST_ROUNDS
from fairfight.analysis.questions.factions.standings import BAND
from fairfight.analysis.questions.factions.staples import EVERY, NONE
from fairfight.analysis.wording import does, listed, number, opening, percent, points
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.names import Names

Row = Mapping[str, Any]
BOUTS = "bouts"
"""In place of a mission, in a game that has none."""
OUT = ("too strong", "too weak")
WITH = {"typical": "with typical lists", "best": "with each side's best lists", "good": "among the best lists"}


def out_of_band(table: Table) -> list[Row]:
    """The furthest first, and one that is too strong before one that is as much too weak."""
    rows = [row for row in table.records() if row["verdict"] in OUT]
    return sorted(rows, key=lambda row: -abs(row["score"].value - 0.48))


def standing(row: Row, names: Names) -> str:
    """Such as "the Pack is too strong, winning 65% ±2 and drawing 4%"."""
    draws = f" and drawing {percent(row['draw'], interval=False)}" * (row["draw"].value >= 0.02)
    return f"{does(names.side(row['faction']), 'is')} {row['verdict']}, winning {percent(row['win'])}{draws}"


def _verdict(table: Table, names: Names) -> str:
    if out := out_of_band(table):
        return standing(out[0], names)
    if set(table["verdict"]) == {"level"}:
        return "the factions are level"
    top = table.records()[0]
    leader = f"{names.side(top['faction'])} did best, winning {percent(top['win'])}"
    return f"no faction is surely too strong or too weak: {leader}"


def headline(tables: Mapping[str, Table], names: Names, budget: float) -> str:
    typical = f"At {number(budget)} points {WITH['typical']}, {_verdict(tables['factions'], names)}."
    return typical + (f" {opening(WITH['best'])}, {_verdict(tables['best'], names)}." if "best" in tables else "")


def staple(row: Row, names: Names) -> str:
    faction, unit = names.side(row["faction"]), names.unit(row["unit"])
    return f"{'Every' if row['verdict'] == EVERY else 'No'} good list of {faction} takes {unit}"


def cycle(row: Row, names: Names) -> str:
    first, second, third = (names.side(row[it]) for it in ("first", "second", "third"))
    links = (f"{does(one, 'beats')} {other}" for one, other in ((first, second), (second, third), (third, first)))
    return f"Rock, paper, scissors {WITH[row['lists']]}: {'; '.join(links)}."


def sure_staples(tables: Mapping[str, Table]) -> list[Row]:
    rows = tables["staples"].records() if "staples" in tables else []
    return sorted((row for row in rows if row["verdict"] in (EVERY, NONE)), key=lambda row: row["change"].value)


def notes(tables: Mapping[str, Table], game: Game, budget: float, is_settled: bool) -> list[str]:
    return [*_findings(tables, game.names), *_cautions(tables, game, budget, is_settled)]


def _findings(tables: Mapping[str, Table], names: Names) -> Iterator[str]:
    if not tables["missions"].shown and len(set(tables["missions"]["mission"])) > 1:
        for row in out_of_band(tables["missions"])[:3]:
            yield f"In {names.fight(row['mission'])} {WITH[row['lists']]}, {standing(row, names)}."
    if "mix" in tables:
        shares = Counter[str]()
        for row in tables["mix"].records():
            shares[row["faction"]] += row["free_choice"].value
        picked = [(names.side(faction), share) for faction, share in shares.most_common() if share >= 0.05]
        how = listed(f"{name} in about {share:.0%} of games" for name, share in picked)
        yield f"Free to pick any of those lists, a player does best with {how if picked[1:] else picked[0][0]}."
    for row in sure_staples(tables):
        change = f"{points(row['change'])} points"
        yield f"{staple(row, names)}: the best found {row['tried']} scores {change} against the same opponents."
    if "staples" in tables and not sure_staples(tables):
        yield "No unit is surely in every good list, or surely in none."
    yield from (cycle(row, names) for row in tables["cycles"].records())


def _cautions(tables: Mapping[str, Table], game: Game, budget: float, is_settled: bool) -> Iterator[str]:
    missions = listed(map(game.names.fight, dict.fromkeys(tables["missions"]["mission"])), most=5)
    yield (
        f"Typical lists are legal ones of {number(budget)} points, drawn at random. Each faction took both sides in "
        f"{missions}. It is level if it scores {BAND[0]:.0%} to {BAND[1]:.0%}, with a draw as half a win."
    )
    if "best" in tables:
        yield "The best lists are the best found, measured on new games. Their intervals do not cover a better list."
    if not is_settled:
        yield f"Answers were still gaining after {MOST_ROUNDS} rounds, so take the mix as rough."
    if out_of_band(tables.get("best", tables["factions"])):
        yield "For the fewest changes of price that would level them, ask tune with --factions."
