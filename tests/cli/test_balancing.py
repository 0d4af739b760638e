"""weights, tune, rulings and compare as a designer types them."""

import json
import shlex
from pathlib import Path

import pytest
from stand_ins import duel_text

import fairfight as ff
from fairfight import _cli

ODD = "$5 bear_1 $"
RULING = '[rulings.turns]\ndefault = "alternate"\nchoices = ["alternate", "simultaneous"]\n'


@pytest.fixture
def fairfight(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(duel_text({ODD: 3, "_x": 4}, "turns") + RULING, encoding="utf-8")
    Path("plain.toml").write_text(duel_text({ODD: 3, "_x": 4}), encoding="utf-8")
    return lambda line: (_cli.run(shlex.split(line)), *capsys.readouterr())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"weights duel.toml '1 {ODD}' '1 _x'", f"{ODD} skill"),
        (f"tune duel.toml '1 {ODD}' '1 _x' -n 4k", "which makes it"),
        ("rulings duel.toml", '"turns" is "simultaneous"'),
        (f"rulings plain.toml '2 {ODD}' '2 _x' -n 1k", "no rulings"),
        ("compare duel.toml duel.toml --set _x.skill=2 -n 1k", "_x.skill"),
    ],
)
def test_each_answer_prints_saves_loads_and_draws(fairfight, line, words):
    status, out, _ = fairfight(f"{line} -o answer.json --plot first.svg")
    assert status == 0
    assert words in out
    loaded = ff.load_result("answer.json")
    assert str(loaded) + "\n" == out
    loaded.save("second.svg")
    assert Path("second.svg").read_bytes() == Path("first.svg").read_bytes()


def test_tune_gives_scripts_its_changes_and_writes_the_chosen_fix(fairfight):
    status, out, _ = fairfight(f"tune duel.toml '1 {ODD}' '1 _x' --json --write new.toml --fix 2")
    [(path, value)] = json.loads(out)["fixes"][1]["changes"].items()
    assert status == 0
    assert ff.load("duel.toml").compare("new.toml").tables["edits"][["key", "new"]].to_numpy().tolist() == [
        [path.replace(" ", "_"), str(value)]
    ]
    assert ff.load("new.toml").bout(f"1 {ODD}", "1 _x", exact=True).table["win"][0] == pytest.approx(0.5)


def test_tune_exits_with_1_and_writes_nothing_if_there_is_no_fix(fairfight):
    status, out, _ = fairfight(f"tune duel.toml '1 {ODD}' '1 _x' --lock skill,health --lock attacks --write new.toml")
    assert (status, Path("new.toml").exists()) == (1, False)
    assert "No fix exists" in out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tune duel.toml", "no balance targets"),
        ("tune duel.toml --target 50%", "no matchup"),
        ("tune duel.toml _x _x --target 150%", "not a win rate"),
        ("tune duel.toml _x _x --steps 0", "cannot have 0 steps"),
        ("tune duel.toml _x _x --fix 2", "--write"),
        ("tune duel.toml _x _x --lock skil", "no stat to tune"),
        ("tune duel.toml _x _x --vary turns=alternate", "is a ruling"),
        ("tune duel.toml _x _x --write new.csv", ".toml"),
        ("tune duel.toml _x _x --write duel.toml", "already exists"),
        ("tune duel.toml _x _x --vary a._x.count=1..3 --write new.toml", "belongs to a side"),
        ("rulings duel.toml --range 3", "no bout"),
        ("weights duel.toml", "no scenarios"),
        ("compare duel.toml nothing.toml", "no game or file"),
    ],
)
def test_bad_input_gets_one_message(fairfight, line, words):
    status, out, err = fairfight(line)
    assert (status, out) == (2, "")
    assert words in err
