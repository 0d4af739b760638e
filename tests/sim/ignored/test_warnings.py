"""What is accepted and would then be ignored, in a file or on the command line, is told with its cause."""

import json
import shlex
import warnings
from pathlib import Path

import pytest
import typer

import fairfight as ff
from fairfight import _cli

DUEL = """format = 1
units.orc = { health = 2, move = 2 }
units.elf = { health = 3, move = 2 }
attack.deals = "d6 >= 4"
bout.move = "move"
defaults.reach = 1
"""
TABLE = DUEL + '[scenarios.s]\nmap.size = [9, 9]\narmy = [{ unit = "9 orc", at = [2, 2] }]\n'
ARMED = """format = 1
units.fighter = { health = 3, weapons = ["sword"] }
units.orc = { health = 3, armour = 0, weapons = ["sword"] }
weapons.sword = { attacks = 2 }
defaults.armour = 0
attack.deals = "d6 >= 4 + target.armour"
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(text, line):
        Path("g.toml").write_text(text, encoding="utf-8")
        status = _cli.run(shlex.split(line))
        return status, *capsys.readouterr()

    return command


def warned(run, text):
    status, _, said = run(text, "show g.toml")
    assert status == 0, said
    return said


def squad(more):
    return TABLE.replace("[2, 2] }", f"[2, 2]{more} }}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (squad(' }, { unit = "elf", reserve = true'), "army.2.reserve: nothing brings this reserve on"),
        ('bout.order = "initiative"\nbout.initiative = "d6"\n' + TABLE, "skirmishes do not take initiative"),
        ('bout.order = "strikes"\n' + TABLE, "skirmishes do not take strikes"),
        ('bout.rolls = "side"\n' + TABLE, "skirmishes are played without rolls"),
        (TABLE + "activations = 1", "only 1 of a team's 9 figures acts in each round"),
        (TABLE + "activations = 2\nrounds = 4", "only 2 of a team's 9 figures act in each round"),
        (squad(", count = 4"), "the 9 is not used, since count says how many"),
        (squad(", to = [2, 5], ring = 1"), "ring: this changes nothing, since the squad stands along a line"),
        (TABLE + "rounds = 5\n[skirmish]\nrounds = 6", "skirmish.rounds: this changes nothing, since every scenario"),
        (TABLE + "[terrain.bog]\nspeed = 0.5", "terrain.bog: this changes nothing, since it is on no map"),
        (TABLE + "[tactics.flee]\nenemy = -1", "a goal below 0 does not push away"),
        (TABLE + "[tactics.t.roles]\nall.enemy = 1\norcs.units = 'orc'", "a role above it takes every figure"),
        (DUEL + "skirmish.rounds = 5", "the game has no scenario"),
        (DUEL + "counters.angry = {}", 'no rule reads the counter "angry"'),
        (DUEL + "rulings.fog.default = true", 'no rule reads the ruling "fog"'),
        (DUEL + "dice.fudge = [-1, 0, 1]", 'no rule reads the die "fudge"'),
        (DUEL + "tables.harm.else = 1", 'no rule reads the table "harm"'),
        (DUEL.replace("health = 2", "tags = 'big'"), 'no rule reads the tag "big"'),
        (ARMED + "bout.move_and_attack = false", "since nobody moves"),
        (ARMED + "bout.range = 6", "since nothing has a reach"),
        (ARMED.replace("health = 3", "attacks = 6", 1), "fighter's attacks is never used, since its sword has its own"),
        (ARMED.replace("attacks = 2", "armour = 2"), "a weapon's armour counts only in attacks with it"),
        (ARMED.replace("attacks = 2", "health = 2"), "a weapon's health counts only in attacks with it"),
        (ARMED.replace("attacks = 2", "uses = 'cut'") + "attacks.cut.deals = 1", "every weapon uses other steps"),
    ],
    ids=lambda text: "" if "\n" in text else text[:40],
)
def test_a_file_is_warned_of_what_it_says_to_no_effect(run, text, said):
    told = warned(run, text)
    assert said in told and told.count("Warning") == 1


@pytest.mark.parametrize(
    "text",
    [
        DUEL,
        TABLE,
        'bout.order = "strikes"\n' + TABLE + '[skirmish]\norder = "alternate"',
        TABLE + "activations = 1\n[tactics.t]\nenemy = 1\nrested = 5",
        "bout.cards = 2\n" + TABLE + 'order = "cards"',
        DUEL
        + "bout.cards = 2\nbout.order = 'way'\nrulings.way = { default = 'strikes', choices = ['strikes', 'cards'] }",
        ARMED.replace("health = 3", "attacks = 6", 1).replace("attacks = 2", 'attacks = "attacks + 1"'),
        ARMED.replace("health = 3", "attacks = 6", 1).replace("d6 >=", "d6 + target.attacks >="),
    ],
    ids=lambda text: "",
)
def test_a_file_in_which_it_counts_is_not(run, text):
    assert warned(run, text) == ""


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        (ARMED, "bout g.toml fighter orc --set fighter.attacks=6", "since its sword has its own"),
        (ARMED, "bout g.toml fighter orc --set a.fighter.attacks=6", "since its sword has its own"),
        (ARMED, "bout g.toml fighter[attacks=6] orc", "since its sword has its own"),
        (ARMED, "matrix g.toml --set fighter.attacks=6", "since its sword has its own"),
        (ARMED, "sweep g.toml fighter orc --vary fighter.attacks=1..3", "since its sword has its own"),
        (ARMED, "sweep g.toml fighter orc --vary bout.cards=1..3", "since no cards are dealt"),
        (ARMED, "sweep g.toml fighter orc --vary range=1..3", "since nothing has a reach"),
        (ARMED, "bout g.toml fighter orc --range 5", "since nothing has a reach"),
        (ARMED, "matrix g.toml --range 5", "since nothing has a reach"),
        (ARMED, "bout g.toml orc orc --set fighter.health=6", "since no fighter takes part"),
        (DUEL, "matrix g.toml --units orc,elf --set bout.range=3 --range 4", "is given a range of its own"),
        (DUEL, "bout g.toml orc[health=1] elf --set orc.health=6", "every squad of orc here has its own health"),
        (DUEL, "bout g.toml orc elf --set bout.ties=listed", "since no initiative is rolled"),
        (DUEL, "bout g.toml orc elf --set defaults.health=6", "every unit has its own health"),
        (DUEL, "bout g.toml orc elf -n 1000", "an exact answer plays no games"),
        (DUEL, "sweep g.toml orc elf --range 2 --vary range=1..3", "both given and varied"),
        (TABLE, "bout g.toml orc elf --set scenarios.s.rounds=3", "since a bout has no table"),
        (DUEL + "bout.activations = 1\nbout.rounds = 2", 'bout g.toml "3 orc" elf', "some cannot act in its 2 rounds"),
    ],
    ids=lambda text: "" if "\n" in text else text[:50],
)
def test_a_command_is_warned_once_of_what_its_answer_would_not_feel(run, text, line, said):
    status, _, told = run(text, f"{line} --exact")
    assert status == 0 and said in told and told.count("Warning") == 1, told


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"bout.rounds": 3}, "Change scenarios.s.rounds instead"),
        ({"bout.target": "strongest"}, "only bouts have it"),
        ({"elf.health": 1}, "no elf takes part"),
        ({"bout.excess": "spills"}, ""),
        ({"orc.move": 1}, ""),
    ],
)
def test_a_skirmish_is_warned_of_a_change_that_it_does_not_take(run, capsys, change, said):
    warned(run, TABLE)
    ff.load("g.toml").changed(change).skirmish(n=2)
    told = capsys.readouterr().err
    assert said in told and told.count("Warning") == bool(said)


def test_a_change_in_python_warns_of_what_is_new_and_of_nothing_else(run):
    warned(run, ARMED + "counters.angry = {}")
    with pytest.warns(UserWarning, match="angry"):
        game = ff.load("g.toml")
    with warnings.catch_warnings(record=True, action="always") as told:
        game.changed({"fighter.health": 5, "bout.excess": "spills"})
        game.changed({"fighter.attacks": 6})
    assert [str(it.message).splitlines()[0] for it in told] == [
        "units.fighter.attacks: fighter's attacks is never used, since its sword has its own"
    ]


def test_a_warning_goes_once_a_change_has_mended_it(run):
    text = ARMED.replace('["sword"]', '["sword", "axe"]', 1) + "weapons.axe = {}"
    assert "never uses its axe" in run(text, "odds g.toml fighter orc")[2]
    assert run(text, "odds g.toml fighter orc --set bout.weapons=all")[2] == ""


@pytest.mark.parametrize("name", ff.games().table["game"])
def test_no_matchup_of_a_shipped_game_draws_a_warning(name, capsys):
    game = ff.load(name)
    for matchup in game._game.file.matchups:
        assert game._matchup(matchup).sides
    assert capsys.readouterr().err == ""


PRICED = """format = 1
units.orc = { health = 2, cost = 2, squad = 2, faction = "'horde'" }
units.elf = { health = 3, cost = 4, faction = "'court'" }
units.imp = { cost = 1, reach = 3 }
defaults.reach = 1
attack.deals = "d6 >= needs"
rulings.needs.default = 4
bout.move = 1
matchups.duel = { sides = ["orc", "elf"], win = "45%..55%" }
tactics = { rush.enemy = 1, wait.post = 1 }
skirmish.move = 2
scenarios.near = { map.size = [6, 6], army = [{ unit = "2 orc", at = [1, 2] }] }
scenarios.far = { like = "near", map.size = [16, 6] }
terrain.rock.enters = false
scenarios.rough = { like = "near", map = { size = [16, 16], scatter = [{ terrain = "rock", count = 2, size = 1 }] } }
"""
OPTIONS = {
    "--set": "bout g.toml orc elf -n 99 | --set orc.health=4",
    "--rule": "bout g.toml orc elf -n 99 | --rule needs=6",
    "--range": "bout g.toml imp elf -n 99 | --range 6",
    "-n": "bout g.toml orc elf | -n 99",
    "--precision": "bout g.toml orc elf | --precision 5%",
    "--exact": "bout g.toml orc elf | --exact",
    "--players": "skirmish g.toml -n 40 | --players random,script",
    "--seed": "bout g.toml orc elf -n 99 | --seed 1",
    "--by": "matrix g.toml --exact | --by squads",
    "--points": "matrix g.toml --exact | --points 4",
    "--units": "matrix g.toml --exact | --units orc,elf",
    "--vary": "sweep g.toml orc elf --exact --vary orc.health=1,2 | --vary elf.health=1,2",
    "--scenario": "sweep g.toml --vary orc.health=1,2 -n 20 | --scenario far",
    "--tactics": "skirmish g.toml -n 20 | --tactics wait",
    "--tables": "skirmish g.toml rough -n 20 | --tables 2",
    "--keep-seats": "skirmish g.toml -n 20 | --keep-seats",
    "--number": "replay g.toml orc elf | --number 1",
    "--winner": "replay g.toml imp elf | --winner imp",
    "--ending": "replay g.toml orc elf --set bout.rounds=2 | --ending 'wiped out'",
    "--like": "replay g.toml '3 elf' '3 elf' | --like comeback",
    "--stats": "weights g.toml orc elf --exact | --stats health",
    "--target": "tune g.toml orc elf --exact --vary health | --target 10%",
    "--lock": "tune g.toml orc elf --exact --vary health | --lock orc",
    "--steps": "tune g.toml imp elf --exact --vary health | --steps 1",
    "--against": "cost g.toml -n 200 --units orc,imp | --against orc",
    "--no-master": "skill g.toml orc elf -n 20 | --no-master",
    "--no-search": "tactics g.toml -n 8 | --no-search",
    "--on": "factions g.toml --points 4 -n 2 --no-search --on near | --on far",
    "--playtests": "check g.toml --exact | --playtests games.csv",
}
FOR_OTHER_ENDS = {
    "where and how the answer goes": "--json -o --plot --watch --write --fix --paper --quick --from",
    "what a report holds, which has its own tests": "--sections --title --author --note",
    "where games are played, which never changes them": "--threads --cluster",
    "asking another question, which has its own tests": "--factions",
    "opening notebooks or the studio": "--copy-only --no-browser --port",
}


def test_every_option_has_a_case():
    commands = typer.main.get_command(_cli._app([])).commands.values()
    options = {it.opts[0] for command in commands for it in command.params if it.opts[0].startswith("-")}
    assert options == {*OPTIONS, *" ".join(FOR_OTHER_ENDS.values()).split()}


@pytest.mark.parametrize("line", OPTIONS.values(), ids=OPTIONS)
def test_every_option_can_change_the_answer(run, line):
    Path("games.csv").write_text("matchup,winner\nduel,orc", encoding="utf-8")
    answers = [run(PRICED, f"{it} --json") for it in (line.partition(" | ")[0], line.replace(" | ", " "))]
    assert [told for _, _, told in answers if "Warning" in told or "Error" in told] == []
    plain, changed = (json.loads(out)["tables"] for _, out, _ in answers)
    assert plain != changed
