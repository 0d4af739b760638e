"""An answer as the page shows it: words, charts and tables, the games behind its numbers, and what can be applied."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from fairfight._studio.asking.charts import charts
from fairfight.analysis.answer import Answer, Table
from fairfight.analysis.naming import for_people, names_of
from fairfight.analysis.wording import brief_percent, counted, listed, opening, written
from fairfight.reports.drawing import has_plot
from fairfight.reports.layout import laid_out, printable, small_print
from fairfight.reports.replay.player import player_data
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import flattened
from fairfight.sim.gamefile.sides import SIDE_LETTERS

MOST_ROWS, MOST_NAMED = 300, 6


def presented(answer: Answer) -> dict[str, Any]:
    named, watches = for_people(answer), {name: _watches(answer, name, it) for name, it in answer.tables.items()}
    words = {
        "headline": printable(answer.headline),
        "notes": list(map(printable, answer.notes)),
        "smallPrint": small_print(answer.provenance),
        "hasPlot": has_plot(answer),
    }
    if answer.kind == "replay":
        return words | {"replay": player_data(named), "number": answer.summary["number"]}
    if answer.kind == "findings":
        return words | {"findings": named.table.records()}
    return words | {
        "charts": charts(named, watches),
        "tables": [_table(it, watches[name]) for name, it in named.tables.items() if it.shown and it.rows],
        "offers": list(_offers(answer, named)),
    }


def _table(table: Table, watches: list[Any]) -> dict[str, Any]:
    laid = laid_out(table if table.grid else replace(table, rows=table.rows[:MOST_ROWS]))
    left_out = 0 if table.grid else len(table.rows) - len(laid.rows)
    return laid._asdict() | {"watches": [] if table.grid else watches[:MOST_ROWS], "leftOut": left_out}


def _watches(answer: Answer, name: str, table: Table) -> list[Any]:
    """For each row, the options of `replay` that find a game behind it, beside those that the question had."""
    found = [_watch(answer, name, place, row) for place, row in enumerate(table.records())]
    return found if any(found) else []


def _watch(answer: Answer, table: str, place: int, row: Mapping[str, Any]) -> dict[str, Any] | None:
    is_a_fight, question = answer.kind in ("bout", "skirmish", "run"), answer.provenance.question
    if is_a_fight and table == "wins":
        return {"winner": SIDE_LETTERS[place]}
    if is_a_fight and table == "endings":
        return {"winner": row["winner"] or "draw", "ending": row["ending"]}
    if (answer.kind, table) == ("tables", "tables"):
        return {"set": [f"map.seed={row['map_seed']}"], "like": "typical"}
    if (answer.kind, table) == ("skill", "habits") and row["number"] is not None:
        return {"players": row["players"], "number": str(row["number"])}
    if (answer.kind, table) == ("sweep", "sweep"):
        changes = {path: written(row[it]) for path, it in zip(question["vary"], answer.details["varied"], strict=True)}
        distance = {"range": changes.pop("range")} if "range" in changes else {}
        return {"set": [f"{path}={value}" for path, value in changes.items()], "like": "typical", **distance}
    if (answer.kind, table) == ("matrix", "matchups"):
        return {"first": row["unit"], "second": row["against"], "like": "typical"}
    if answer.kind in ("check", "compare") and "matchup" in row and table != "playtests":
        first, _, second = row["matchup"].partition(" v ")
        is_named = not second or plain_name(row["matchup"]) in answer.provenance.game_tables.get("matchups", ())
        sides = {"first": row["matchup"], "second": ""} if is_named else {"first": first, "second": second}
        return sides | {"like": "typical"}
    return None


def _offers(answer: Answer, named: Answer) -> Iterator[dict[str, Any]]:
    """What was changed for the question alone is applied too, since the answer rests on it."""
    names, tried = names_of(answer.provenance), dict(answer.provenance.changes)

    def offer(changes: Mapping[str, Any], label: str = "", effect: str = "") -> dict[str, Any]:
        words = label or listed((names.setting(*it) for it in changes.items()), most=MOST_NAMED)
        also = "".join(f"; {names.setting(*it)}" for it in tried.items())
        return {"label": opening(words + also), "effect": effect, "changes": tried | dict(changes)}

    rows = named.tables["fixes"].records() if "fixes" in named.tables else []
    for fix, row in zip_longest(answer.summary.get("fixes", ()), rows if answer.summary.get("fixes") else ()):
        effects = [f"then the first side wins {brief_percent(row['win'])}"] if row and row["win"] else []
        effects += [f"breaks {row['breaks']}"] if row and row["breaks"] else []
        yield offer(fix["changes"], row["in_words"] if row else "", "; ".join(effects))
    if prices := answer.summary.get("prices"):
        yield offer(prices, f"All {counted(len(prices), 'fair price')}, in round figures")
        tables = answer.provenance.game_tables
        now = dict(flattened({**tables["units"], "upgrades": tables.get("upgrades", {})}))
        yield from [offer({path: price}) for path, price in prices.items() if price != now.get(path)][:MOST_ROWS]
