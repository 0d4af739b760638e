"""docs/results.md lists the tables, columns and summaries that the questions really give."""

import re
import tomllib
from pathlib import Path

import pytest
from saved_results import COVEN, DAY, FILES, FOLDER, MOOR
from stand_ins import duel, duel_text

import fairfight as ff
from fairfight.analysis.answer import Estimate
from fairfight.analysis.provenance import as_toml
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.loading import load, loads

PAGE = (Path(__file__).parents[2] / "docs" / "results.md").read_text(encoding="utf-8")
EXTRAS = '[rulings.easy]\ndefault = false\n[matchups]\nduel = { sides = ["2 ace", "2 cub"], win = "45%..55%" }\n'
MEASURES, OBJECTIVE = '[measures]\nlost = "losses"\n', "[skirmish]\nobjectives = [{ at = [2, 1] }]\n"
LISTS = '[factions.aces]\nunits = ["ace"]\n[upgrades.luck]\nskill = 2\n'
NAPS = "[abilities.nap.costs]\nnaps = 1\n[counters.naps]\nstart = 1\n"
QUESTIONS = {
    "bout": lambda game, sheet: ff.Game(loads(FILES[COVEN] + MEASURES)).bout("hunt", n=50),
    "skirmish": lambda game, sheet: ff.Game(loads(FILES[COVEN] + MEASURES + OBJECTIVE)).skirmish(n=10),
    "run": lambda game, sheet: ff.Game(loads(FILES[DAY] + NAPS)).skirmish("day", n=10),
    "tables": lambda game, sheet: ff.Game(loads(FILES[MOOR])).skirmish(tables=2, n=10),
    "odds": lambda game, sheet: ff.odds("d6"),
    "volley": lambda game, sheet: game.odds("duel"),
    "matrix": lambda game, sheet: game.matrix(n=50),
    "sweep": lambda game, sheet: game.sweep("duel", vary="ace.skill=3,4", n=50),
    "weights": lambda game, sheet: ff.load("monsters").weights("1 gravelgut", "1 cinderslop", stats="belly", n=200),
    "tune": lambda game, sheet: game.tune(steps=2),
    "rulings": lambda game, sheet: game.rulings(n=50),
    "compare": lambda game, sheet: game.compare(game.changed({"ace.skill": 4})),
    "break_even": lambda game, sheet: game.cost("duel"),
    "cost": lambda game, sheet: game.cost(n=10),
    **{
        kind: lambda game, sheet, name=name: ff.load_result(FOLDER / f"{name}.json")  # test_saved_results asks these
        for kind, name in {"cost on a table": "cost-table", "factions": "factions", "prices": "prices"}.items()
    },
    "tactics": lambda game, sheet: ff.load("monsters").tactics("mirror", n=4),
    "skill": lambda game, sheet: ff.load_result(FOLDER / "skill.json"),
    "check": lambda game, sheet: game.check(playtests=sheet),
    "findings": lambda game, sheet: duel({"ace": 3}).findings(n=50),
    "holds": lambda game, sheet: game.report(sheet.with_suffix(".html"), quick=True, sections=[]).results["holds"][0],
    "replay": lambda game, sheet: game.replay("duel"),
    "show": lambda game, sheet: ff.Game(loads(duel_text({"ace": 3}) + MEASURES + LISTS)).show(),
    "validate": lambda game, sheet: game.validate(),
    "games": lambda game, sheet: ff.games(),
    "abilities": lambda game, sheet: ff.abilities(),
}


def rows_under(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in section.splitlines() if line[:2] == "| "][1:]


def promised_tables():
    shift = " ".join(re.search(r"SHIFT is (.*?)\.\n", PAGE, re.DOTALL)[1].split())
    kinds, kind = {}, ""
    for first, names, columns in rows_under("Tables"):
        kind = first or kind
        columns = columns.replace("SHIFT", shift).replace("VARIED", "ace.skill")
        columns = columns.replace("unit, STATS", "unit, skill").replace(", STATS", "")
        flat = re.sub(r"(\w+) ±", r"\1, \1_low, \1_high", columns).split(", ")
        for name in names.split(", "):
            kinds.setdefault(kind, {})[name] = kinds[columns.split()[-1]][name] if columns[:6] == "as for" else flat
    return kinds


def test_every_kind_on_the_page_is_tried():
    assert list(promised_tables()) == list(QUESTIONS)


@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_result_is_as_the_page_says(kind, tmp_path):
    sheet = tmp_path / "games.csv"
    sheet.write_text("matchup,winner\nduel,a\n")
    result = QUESTIONS[kind](ff.Game(loads(duel_text({"ace": 3, "cub": 5}) + EXTRAS)), sheet)
    promised, answer = promised_tables()[kind], result._answer
    assert (answer.kind, next(iter(result.tables))) == (kind.split()[0], next(iter(promised)))
    assert {name: list(table.columns) for name, table in result.tables.items()} == promised
    keys = [re.findall(r"`(\w+)`", keys) for kinds, keys in rows_under("Summary") if answer.kind in kinds.split(", ")]
    assert list(result.summary) == (keys[0] if keys else [])
    for table in answer.tables.values():
        plain = [column.name for column in table.columns if len(column.flat_names) == 1]
        assert [name for name in plain if any(isinstance(cell, Estimate) for cell in table[name])] == []


def test_an_estimate_has_its_interval_columns_even_in_an_empty_table():
    table = duel({"ace": 4}, "alternate").tune("1 ace", "1 ace").table
    assert table.empty and {"win", "win_low", "win_high"} <= set(table.columns)


def test_a_result_keeps_its_games_names_as_typed(tmp_path):
    result = duel({"Bär": 3, "Mouse Slinger": 5}).bout("1 bär", "2 mouse slinger", n=10)
    result.save(tmp_path / "saved.json")
    for game in (result.game, ff.load_result(tmp_path / "saved.json").game):
        assert game.bout("1 bär", "2 mouse_slinger", n=10).table["side"].tolist() == ["1 Bär", "2 Mouse Slinger"]
        assert list(tomllib.loads(as_toml(game._game.document))["units"]) == ["Bär", "Mouse Slinger"]


@pytest.mark.parametrize("name", shipped())
def test_a_game_written_out_whole_is_the_same_game(name):
    document = load(name).document
    assert loads(as_toml(document)).document.tables == document.tables
