"""The commands as a designer types them, run in this process."""

import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from stand_ins import duel_text

import fairfight as ff
from fairfight import _cli
from fairfight._cli import watching
from fairfight.analysis.playing import sampling

NAUGHTS = 'bout teddies "3 naught" "8 commando"'
FIGURE = r"[0-9][0-9.]*[0-9%]"


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def fairfight(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(duel_text({"ace": 3, "coin": 4}), encoding="utf-8")
    return lambda line: Ran(_cli.run(shlex.split(line)), *capsys.readouterr())


def test_json_has_the_promised_keys(fairfight):
    answer = json.loads(fairfight(f"{NAUGHTS} -n 0.1M --seed 3 --json").out)
    first, second = answer["sides"]
    assert (first["name"], answer["n"], answer["seed"], answer["method"]) == ("3 naught", 100_000, 3, "simulated")
    assert first["low"] < first["win"] < first["high"]
    assert first["win"] == pytest.approx(0.368801, abs=4 * 0.00153)
    assert first["win"] + second["win"] + answer["draw"] == pytest.approx(1)


def test_exact_has_no_interval_sample_or_seed(fairfight):
    answer = json.loads(fairfight(f"{NAUGHTS} --exact --json").out)
    first = answer["sides"][0]
    assert first["low"] == first["win"] == first["high"] == pytest.approx(0.368801, abs=1e-6)
    assert (answer["n"], answer["seed"], answer["method"]) == (None, None, "exact")
    assert "36.8801%" in fairfight(f"{NAUGHTS} --exact").out


def test_threads_and_a_matchups_name_change_nothing(fairfight):
    one = fairfight(f"{NAUGHTS} -n 5000 --threads 1 --json").out
    assert fairfight("bout teddies naughts_v_commandos -n 5e3 --threads 2 --json").out == one


def test_set_changes_one_side_or_both(fairfight):
    def win(changes):
        return json.loads(fairfight(f"bout duel.toml coin coin --exact --json {changes}").out)["sides"][0]["win"]

    assert win("--set a.coin.skill=1") == pytest.approx(1 / 2)
    assert win("--set coin.skill=1") == 0
    assert win("--set b.coin.skill=7 --set b.coin.count=3") == pytest.approx(1)


def test_a_skirmish_has_the_promised_keys_and_can_be_swept(fairfight):
    answer = json.loads(fairfight("skirmish monsters --tactics bully,bully --set b.tactic=random -n 199 --json").out)
    first, second = answer["sides"]
    assert ("bully" in first["name"], "random" in second["name"], answer["n"]) == (True, True, 200)
    assert first["win"] + second["win"] + answer["draw"] == pytest.approx(1)
    swept = fairfight(
        "sweep monsters --scenario street --tactics bully,bully --vary b.tactic=random,bully -n 200 --json"
    )
    assert json.loads(swept.out)["tables"]["sweep"]["rows"][0]["win"] == first["win"]


def test_rule_and_range_are_recorded(fairfight):
    ran = fairfight("bout snowball marksman_v_expert --range 3 --rule six_always_hits=yes -n 10 --json")
    origin = json.loads(ran.out)["provenance"]
    assert (origin["question"]["range"], origin["rulings"]["six_always_hits"]) == (3, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bot teddies", 'Did you mean "bout"'),
        ("bout", "missing argument"),
        ("bout teddies 3 naught 8 commando", "in quotes"),
        ("bout tedies a b", 'Did you mean "teddies"'),
        ("bout duel.toml ase coin", 'Did you mean "ace"'),
        ("bout duel.toml ace", "only one side"),
        ("bout duel.toml ace coin --sed 1", "--seed"),
        ("bout duel.toml ace coin --seed x", "--seed needs a whole number, like 3\n"),
        ("bout duel.toml ace coin --threads 1.5", "--threads needs a whole number, like 3\n"),
        ("bout duel.toml ace coin --range far", "--range needs a number, like 1.5\n"),
        ("notebooks --copy-only --port 0", "from 1 to 65535"),
        ("bout duel.toml ace coin --seed -1", "cannot be a seed"),
        ("bout duel.toml ace coin -n 0", "0 games"),
        ("bout duel.toml ace coin -n 1.5", "whole number"),
        ("bout duel.toml ace coin -n 1e99", "cannot be played"),
        ("bout duel.toml ace coin -n 9 --precision 1%", "Leave one"),
        ("bout duel.toml ace coin --precision 0", "precision"),
        ("bout duel.toml ace coin --threads 0", "threads"),
        ("bout duel.toml ace coin --range nan", "range"),
        ("bout duel.toml ace coin --set ace.skil=3", 'Did you mean "skill"'),
        ("bout duel.toml ace coin --set ace.skill", "UNIT.STAT=VALUE"),
        ("bout duel.toml ace coin --set ace.skill=d0", "faces"),
        ("bout duel.toml ace coin --rule ace.skill=3", "no ruling"),
        ("sweep duel.toml ace coin", "--vary"),
        ("sweep duel.toml ace coin --vary ace.skill", "no values"),
        ("sweep duel.toml ace coin --vary range=1..2 --vary range=3", "twice"),
        ("sweep duel.toml ace coin --vary range=1..999 --vary ace.skill=1..99", "limit"),
        ("sweep duel.toml ace coin --vary range=1 --scenario yard", "both sides and a scenario"),
        ("matrix duel.toml --by points", '"cost"'),
        ("matrix duel.toml --by squad", 'Did you mean "squads"'),
        ("matrix duel.toml --set a.ace.skill=2", "no sides"),
        ("odds teddies", "no sides"),
        ("odds duel.toml ace", "only one side"),
        ("odds 2d6+", "formula"),
        ("odds d6 --watch", "need a game"),
        ("skirmish duel.toml", "no scenarios"),
        ("skirmish teddies naughts_v_commandos", "is a bout"),
        ("new duel.toml", "already exists"),
        ("new other.toml --from units.csv", "units.csv"),
        ("new other.toml --from tedies", 'Did you mean "teddies"'),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(fairfight, line, words):
    before = Path("duel.toml").read_bytes()
    status, out, err = fairfight(line)
    assert (status, out, err.count("Error: ")) == (2, "", 1)
    assert words in err
    assert [file.read_bytes() for file in Path().iterdir()] == [before]


@pytest.mark.parametrize(
    "option", ["-o nowhere/a.csv", "-o a.doc", "--plot a.csv", "-o folder.csv", f"-o {'a' * 300}.csv"]
)
def test_an_unwritable_output_is_refused_before_the_run(fairfight, monkeypatch, option):
    Path("folder.csv").mkdir()
    monkeypatch.setattr(sampling, "play", lambda *_: pytest.fail("games were played"))
    assert fairfight(f"bout duel.toml ace coin {option}").status == 2


def test_a_full_disk_leaves_the_old_file_whole(fairfight, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("old.csv").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    status, _, err = fairfight("bout duel.toml ace coin -n 10 -o old.csv")
    assert (status, "No space left" in err, Path("old.csv").read_text()) == (2, True, "old")
    assert sorted(file.name for file in Path().iterdir()) == ["duel.toml", "old.csv"]


def test_a_library_that_finds_the_disk_full_gets_a_message(fairfight, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(ff.Game, "show", full)
    status, _, err = fairfight("show duel.toml")
    assert (status, err.count("Error: "), "No space left" in err) == (2, 1, True)


@pytest.mark.parametrize("width", [20, 40])
def test_a_narrow_terminal_loses_no_figure(fairfight, monkeypatch, width):
    line = "bout duel.toml ace coin --exact"
    wide = fairfight(line).out
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    narrow = re.sub(r"\x1b\[[0-9;]*m", "", fairfight(line).out)
    assert max(map(len, narrow.splitlines())) <= width < max(map(len, wide.splitlines()))
    assert set(re.findall(FIGURE, narrow)) == set(re.findall(FIGURE, wide)) > {"40%", "20%"}


def test_help_shows_arguments_as_they_are_typed(fairfight):
    page = fairfight("bout --help").out
    assert "GAME SIDE" in page
    assert not set(page) & set("{}<>")


def test_a_list_may_have_commas_or_repeat_its_option(fairfight):
    Path("three.toml").write_text(duel_text({"ace": 3, "coin": 4, "cub": 5}))
    answers = [fairfight(f"matrix three.toml --exact --units ace{rest}").out for rest in (",cub", " --units cub")]
    assert answers[0] == answers[1]
    assert ("ace" in answers[0], "coin" in answers[0], "cub" in answers[0]) == (True, False, True)


def test_a_game_can_start_from_a_sheet(fairfight):
    Path("my units.csv").write_text("Unit,Health\nOgre,2\nImp,1\n")
    Path("sub").mkdir()
    for file in ("mine.toml", "sub/mine.toml"):
        assert '"1 Ogre" "1 Imp"' in fairfight(f'new {file} --from "my units.csv"').out
        assert ff.load(file).show().table["health"].tolist() == [2, 1]


def test_a_game_from_a_sheet_takes_health_and_cost_from_their_usual_headings(fairfight):
    """Each side hits half the time and a coin picks who starts, so the imp hits first 1 in 2, and then again 1 in 3."""
    Path("army.csv").write_text("Unit,Pts,W,Sv\nOgre,20,2,4+\nImp,5,1,-\n")
    fairfight("new army.toml --from army.csv")
    assert "Some units have no sv." in Path("army.toml").read_text()
    imp, _ = json.loads(fairfight("bout army.toml Imp Ogre --exact --json").out)["sides"]
    assert imp["win"] == pytest.approx(1 / 2 * 1 / 3)
    assert "4 Imp" in fairfight("matrix army.toml --points 20 -n 10").out


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.CSV", b"\xef\xbb\xbfunit,"), ("a.xlsx", b"PK"), ("a.json", b"{"), ("a.png", b"\x89PNG"), ("a.svg", b"<?xml")],
)
def test_output_takes_its_form_from_its_ending(fairfight, name, start):
    assert fairfight(f"matrix duel.toml -n 10 -o {name}").status == 0
    assert Path(name).read_bytes().startswith(start)


def test_the_starter_and_every_command_in_its_comments_run_at_once(fairfight):
    suggested = fairfight("new mine").out.split("  fairfight ")[1]
    assert " beat " in fairfight(f"{suggested} -n 1000").out
    assert fairfight("validate mine.toml").out.startswith("mine.toml is ready to play.")
    comments = [
        line[14:].split("   ")[0] for line in Path("mine.toml").read_text().splitlines() if "#   fairfight" in line
    ]
    assert len(comments) == 5
    for line in comments:
        quick = " -n 100" * line.startswith(("bout", "matrix", "sweep"))
        assert fairfight(line.replace("GAME", "mine.toml") + quick).status == 0, line


def test_a_copy_plays_as_its_original_even_from_another_folder(fairfight):
    Path("sub").mkdir()
    Path("child.toml").write_text('extends = "duel.toml"\n[units.ace]\nskill = 2\n')
    fairfight("new copy.toml --from snowball")
    fairfight("new sub/copy.toml --from child.toml")
    assert ff.load("copy.toml").show().table.equals(ff.load("snowball").show().table)
    assert ff.load("sub/copy.toml").show().table["skill"].tolist() == [2, 4]


def test_warnings_go_to_standard_error_except_from_validate(fairfight):
    Path("odd.toml").write_text(duel_text({"ace": "3, charm = 2"}))
    bout, validate = fairfight("bout odd.toml ace ace -n 10 --json"), fairfight("validate odd.toml")
    assert "charm" in bout.err
    assert json.loads(bout.out)["n"] == 10
    assert ("1 warning" in validate.out, "charm" in validate.out, "charm" in validate.err) == (True, True, False)


def test_every_shipped_game_is_listed_and_shown_with_its_credit(fairfight):
    games = json.loads(fairfight("games --json").out)["tables"]["games"]["rows"]
    assert {"teddies", "snowball", "armymen"} <= {row["game"] for row in games}
    for row in games:
        assert f"Credit: {row['credit']}" in fairfight(f"show {row['game']}").out


def test_watch_answers_at_each_save_and_outlives_a_mistake(fairfight, monkeypatch, capsys):
    Path("top.toml").write_text('extends = "duel.toml"\n')
    saves = iter(["format = ", duel_text({"ace": 6, "coin": 4})])
    wait = watching._wait_for_change

    def save_then_wait(seen):
        if (text := next(saves, None)) is None:
            raise KeyboardInterrupt
        Path("duel.toml").write_text(text)
        wait(seen)

    monkeypatch.setattr(watching, "POLL_SECONDS", 0.001)
    monkeypatch.setattr(watching, "_wait_for_change", save_then_wait)
    with pytest.raises(KeyboardInterrupt):
        fairfight("bout top.toml ace coin --exact --watch")
    out, err = capsys.readouterr()
    assert out.index("1 ace beats") < out.index("1 coin beats")
    assert err.count("Error: duel.toml, line 1") == 1


def test_an_option_that_is_given_twice_says_that_only_the_last_counts(fairfight):
    done = fairfight(f"{NAUGHTS} -n 10 -n 20 --set naught.armour=5 --set naught.parry=3 --json")
    assert json.loads(done.out)["n"] == 20
    assert done.err == "Warning: -n is given more than once, and only the last counts.\n"
