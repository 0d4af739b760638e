"""A result that was saved in format 1 always opens, and its question always gives at least what it gave then."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
import results_page
from matplotlib.figure import Figure
from saved_results import FOLDER, QUESTIONS, write_files

import fairfight as ff
from fairfight.analysis.answer import Column, Estimate

NO_PLOT = {"show", "validate", "games", "abilities", "show-abilities", "show-measures", "show-factions"}
NAMED_IN_PROSE = re.compile(r"measures\..*|win_[c-f](_low|_high)?|fight")
each_result = pytest.mark.parametrize("name", QUESTIONS)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def _text(name):
    return (FOLDER / f"{name}.json").read_text(encoding="utf-8")


def as_saved(name):
    return json.loads(_text(name))


def as_json(result):
    result.save("now.json")
    return json.loads(Path("now.json").read_text(encoding="utf-8"))


def loaded(whole):
    Path("odd.json").write_text(whole if isinstance(whole, str) else json.dumps(whole), encoding="utf-8")
    return ff.load_result("odd.json")


def for_scripts(whole):
    """The tables that are promised, each with the names of its columns."""
    tables = {name: table for name, table in whole["tables"].items() if not table["view"]}
    return {
        name: {flat for it in table["columns"] for flat in Column(it["name"], it["kind"]).flat_names}
        for name, table in tables.items()
    }


def test_every_fixture_is_tried_and_every_question_has_one():
    assert {file.stem for file in FOLDER.iterdir()} == set(QUESTIONS)
    questions = {name for name in dir(ff.Game) if callable(getattr(ff.Game, name)) and not name.startswith("_")}
    assert questions - {as_saved(name)["kind"] for name in QUESTIONS} == {"changed", "explore", "report"}


@pytest.mark.parametrize(("kind", "promised"), results_page.tables().items(), ids=results_page.tables())
def test_every_table_column_and_key_of_the_manual_is_in_a_fixture(kind, promised):
    saved = [whole for whole in map(as_saved, QUESTIONS) if whole["kind"] == kind]
    kept = {(table, it) for whole in saved for table, columns in for_scripts(whole).items() for it in columns}
    assert {(table, it) for table, columns in promised.items() for it in columns - results_page.OPEN} - kept == set()
    assert results_page.summary(kind) - set().union(*saved) == set()


def assert_in_the_manual(result, whole):
    promised, given = results_page.tables()[whole["kind"]], for_scripts(whole)
    assert next(iter(given)) == next(iter(promised))
    assert whole.keys() - results_page.OF_EVERY_KIND <= results_page.summary(whole["kind"])
    for name, columns in given.items():
        assert set(result.tables[name].columns) == columns
        if not results_page.OPEN & promised[name]:
            assert [it for it in columns - promised[name] if not NAMED_IN_PROSE.fullmatch(it)] == [], name
    for table in result._answer.tables.values():
        plain = [column.name for column in table.columns if len(column.flat_names) == 1]
        assert [name for name in plain if any(isinstance(cell, Estimate) for cell in table[name])] == []


@each_result
def test_it_opens_whole_prints_and_plots(name):
    saved, result = as_saved(name), ff.load_result(FOLDER / f"{name}.json")
    assert (result.headline, result.notes) == (saved["headline"], saved["notes"])
    assert saved["headline"] in str(result)
    assert {key: getattr(result.provenance, key) for key in saved["provenance"]} == saved["provenance"]
    assert result.summary == {key: saved[key] for key in result.summary}
    assert list(result.tables) == list(for_scripts(saved))
    again = as_json(result)
    for key in saved.keys() - {"format", "tables", "provenance"}:
        assert again[key] == saved[key], key
    for table, frame in result.tables.items():
        assert again["tables"][table]["rows"] == saved["tables"][table]["rows"]
        assert len(frame) == len(saved["tables"][table]["rows"])
    if name not in NO_PLOT:
        assert result.plot(Figure().add_subplot()).has_data()
        result.save("plot.svg")
        assert Path("plot.svg").stat().st_size > 5000


@each_result
def test_its_own_game_still_answers_with_every_table_column_and_key_and_with_none_that_the_manual_lacks(name):
    (first_asked_of, ask), saved = QUESTIONS[name], as_saved(name)
    game = first_asked_of and ff.load_result(FOLDER / f"{name}.json").game
    write_files()
    today = as_json(result := ask(game))
    assert_in_the_manual(result, today)
    assert today["kind"] == saved["kind"]
    assert today.keys() >= saved.keys()
    assert today["provenance"]["question"].keys() >= saved["provenance"]["question"].keys()
    then, now = for_scripts(saved), for_scripts(today)
    assert next(iter(now)) == next(iter(then))
    assert not {table: lost for table, columns in then.items() if (lost := columns - now.get(table, set()))}


def test_its_game_has_the_changes_that_were_made_to_it():
    """With keen, a bear hits on 2+ and a cub on 4+. With one health it wins (5/6 + 1/2 * 5/6) / 2 / (11/12)."""
    game = ff.load_result(FOLDER / "bout.json").game
    assert game.bout("hunt", n=1).table["side"].tolist() == ["1 Bär", "3 cub"]
    duel = game.changed({"Bär.health": 1, "b.cub.count": 1}).bout("hunt", exact=True)
    assert duel.table["win"][0] == pytest.approx(15 / 22)


def test_a_replay_opens_as_one():
    replay = ff.load_result(FOLDER / "replay.json")
    assert (type(replay), replay.number, "Round 1" in str(replay)) == (ff.Replay, 0, True)


def test_what_a_later_release_adds_to_format_1_is_passed_over():
    whole = as_saved("bout")
    for part in (whole, whole["provenance"], whole["tables"]["wins"], whole["tables"]["wins"]["columns"][0]):
        part["novelty"] = 1
    assert loaded(whole).table.equals(ff.load_result(FOLDER / "bout.json").table)


def test_the_main_table_is_still_so_after_a_program_has_sorted_the_keys():
    result = ff.load_result(FOLDER / "bout.json")
    after = loaded(json.dumps(as_json(result), sort_keys=True))
    assert (next(iter(after.tables)), str(after)) == ("wins", str(result))


def test_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(ff.InputError, match=r"(?s)odd\.json: format 2 .*Upgrade"):
        loaded({"format": 2, "all else": "has changed"})


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', "format = 1", json.dumps(as_saved("bout"))[:-99]], ids=len)
def test_what_is_not_a_saved_result_is_refused(text):
    with pytest.raises(ff.InputError, match=r"odd\.json: .*damaged"):
        loaded(text)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole["tables"].clear(),
        lambda whole: whole["tables"].pop("wins"),
        lambda whole: whole["tables"]["wins"]["rows"][0].pop("win_low"),
        lambda whole: whole["tables"]["wins"]["rows"][0].update(win="lots"),
        lambda whole: whole["provenance"].update(rulings=3),
        lambda whole: whole["provenance"].update(game_tables=[1]),
    ],
)
def test_damage_within_good_json_gets_a_message(damage):
    damage(whole := as_saved("bout"))
    with pytest.raises(ff.InputError, match=r"odd\.json: .*damaged"):
        result = loaded(whole)
        result.plot(Figure().add_subplot())
        result.game.show()


def test_a_column_of_no_known_kind_is_refused_and_not_read_without_its_intervals():
    with pytest.raises(ff.InputError, match=r"odd\.json: .*damaged"):
        loaded(json.loads(json.dumps(as_saved("bout")).replace('"kind": "share"', '"kind": "shar"')))


def test_the_game_of_a_result_that_names_a_former_engine_has_that_engines_rules_once():
    saved = as_saved("bout-exact")["provenance"]
    assert saved["game_tables"]["engine"] == "teddies"
    then = ff.load_result(FOLDER / "bout-exact.json").game.skirmish(n=20, threads=1, progress=False)
    now = ff.load("teddies").skirmish(n=20, threads=1, progress=False)
    assert then.tables["abilities"].equals(now.tables["abilities"]) and then.table.equals(now.table)
