"""Every question, asked of games with abilities whose answers can be worked out by hand."""

import json
from pathlib import Path

import pytest
from asking import assert_shares
from pypdf import PdfReader

import fairfight as ff
from fairfight import _cli
from fairfight.analysis.matchups.sliders import sliders
from fairfight.analysis.questions.tune.writing import copy_of
from fairfight.analysis.report import balance
from fairfight.reports.notebook import as_html
from fairfight.reports.replay.scenes import by_round
from fairfight.sim.loading import loads

# One round. The bolt hits 4 times in 6, where a blow would once, and the troll shrugs off 1 in 6.
DUEL = """format = 1
[units]
mage  = { skill = 6, abilities = ["Bolt"] }
troll = { attacks = 0, abilities = ["Shrug 6+"] }  # tough hide

[attack]
deals = "d6 >= skill"

[abilities.Bolt]
on      = "action"
aims_at = "enemies"
costs   = { mana = 2 }
steps.deals = "d6 >= 3"

[counters]
mana = { start = 5, max = 5 }

[bout]
first  = "listed"
rounds = 1

[matchups]
duel = { sides = ["1 mage", "1 troll"], win = "50%..60%" }
"""
WINS = 4 / 6 * 5 / 6
TABLE = """
[scenarios.yard]
rounds   = 3
reach    = 9
map.size = [6, 6]
teams.a.army = [{ unit = "mage", at = [1, 3] }]
teams.b.army = [{ unit = "troll[health=99]", at = [1, 3] }]
"""
WITCH = """format = 1
units = { witch = { health = 9, abilities = ["raise"] }, imp = {}, man = { health = 99 } }
attack.deals = 1
abilities.raise = { on = "action", times = 1, steps.summons.imp = "d3" }
bout = { first = "listed", rounds = 2, target = "weakest" }
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def game(text=DUEL):
    Path("game.toml").write_text(text, encoding="utf-8")
    return ff.load("game.toml")


def win(game, *sides):
    return game.bout(*sides or ["duel"], exact=True).table["win"][0]


def cells(table, *columns):
    return [tuple(row) for row in table[list(columns)].to_numpy()]


@pytest.mark.parametrize(
    ("changes", "wins"),
    [
        ({}, WINS),
        ({"troll.shrug": "4+"}, 4 / 6 * 3 / 6),
        ({"b.troll.shrug": 0}, 4 / 6),
        ({"mage.bolt": False}, 1 / 6 * 5 / 6),
        ({"mage.bolt": False, "mage.deadly": 2}, 1 / 6 * 35 / 36),
        ({"bolt.steps.deals.1": "d12"}, 10 / 12 * 5 / 6),
        ({"bolt.steps.deals.2": 2}, 5 / 6 * 5 / 6),
        ({"bolt.steps.deals": 1}, 5 / 6),
        ({"bolt.costs.mana": 5, "counters.mana.start": 4}, 1 / 6 * 5 / 6),
        ({"shrug.changes.deals.1": "d10"}, 4 / 6 * 5 / 10),
    ],
    ids=str,
)
def test_a_number_is_set_and_can_be_written_to_a_file(changes, wins):
    changed = game().changed(changes)
    assert win(changed) == pytest.approx(wins)
    if "b.troll.shrug" not in changes:
        assert win(ff.Game(loads(copy_of(changed._game, Path())))) == pytest.approx(wins)


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("bolt.target", 'Did you mean "targets"'),
        ("bolt.steps.deals.3", "has 2 numbers\nGive 1 for the d6, 2 for the 3"),
        ("a.bolt.targets", "the same for every side"),
        ("mana.start", '"counters.mana.start"'),
        ("mage.abilities", "one ability at a time"),
        ("mage.bolt", "takes no number"),
    ],
)
def test_a_number_that_cannot_be_set_is_refused(path, said):
    with pytest.raises(ff.InputError, match=said):
        win(game().changed({path: 2}))


def test_a_change_to_an_ability_that_nobody_in_the_fight_has_is_warned_of(capsys):
    win(game().changed({"bolt.targets": 2}), "1 troll", "1 troll")
    assert "nobody who takes part has bolt" in capsys.readouterr().err


def test_a_headline_that_sets_whole_abilities_aside_names_no_tie_with_one():
    """The veil stops two hits in three. The ward costs it just what a step of skill gives."""
    text = """format = 1
    units = { mage = { skill = 5 }, troll = { attacks = 0, abilities = ["veil", "ward"] } }
    attack.deals = "d6 >= skill"
    abilities.veil = { on = "attacked", changes.deals = "if(fog, 0, deals)" }
    abilities.ward = { on = "attacked", changes.skill = "skill + one" }
    defaults = { fog = "d3 > 1", one = 1 }
    bout = { first = "listed", rounds = 1 }
    """
    said = game(text).weights("1 mage", "1 troll", stats="mage.skill,abilities", exact=True).headline
    assert "Whole abilities aside, the stat that counts most is mage skill" in said and "taken away" not in said


def test_sweep():
    result = game().sweep("duel", vary=["bolt.steps.deals.2=2..3", "troll.shrug=0,4"], exact=True)
    assert result.table["win"].tolist() == pytest.approx([5 / 6, 5 / 12, 4 / 6, 4 / 12])
    assert 'bolt deals (number 2) is the 3 in "d6 >= 3". For --set, it is bolt.steps.deals.2.' in result.notes


def test_weights_steps_each_number_and_takes_each_ability_away():
    result = game().weights("duel", stats="bolt,shrug", exact=True)
    found = {(stat, way): wins for stat, way, wins in cells(result.table, "stat", "direction", "win")}
    assert found == pytest.approx(
        {
            ("mage.bolt", "without"): 1 / 6 * 5 / 6,
            ("troll.shrug", "without"): 4 / 6,
            ("troll.shrug", "down"): 4 / 6,
            ("troll.shrug", "up"): 4 / 6 * 4 / 6,
            ("Bolt.costs.mana", "down"): WINS,
            ("Bolt.costs.mana", "up"): WINS,
            ("Bolt.steps.deals.1", "down"): 2 / 4 * 5 / 6,
            ("Bolt.steps.deals.1", "up"): 6 / 8 * 5 / 6,
            ("Bolt.steps.deals.2", "down"): 5 / 6 * 5 / 6,
            ("Bolt.steps.deals.2", "up"): 3 / 6 * 5 / 6,
            ("shrug.changes.deals.1", "down"): 4 / 6,
            ("shrug.changes.deals.1", "up"): 4 / 6 * 5 / 8,
        }
    )
    assert "The ability that counts most is mage bolt: without it, 1 mage wins 13.8889%." in result.headline
    assert "taken away" in [text.get_text() for text in result.plot().get_legend().get_texts()]


def test_the_inside_of_a_library_rule_is_left_alone_unless_it_is_named():
    paths = {slider.path for slider in sliders(game()._matchup("duel"))}
    assert {"troll.shrug", "mage.bolt", "Bolt.steps.deals.2", "counters.mana.start"} <= paths
    assert not [path for path in paths if path.startswith("shrug.")]


@pytest.mark.parametrize(
    ("vary", "target", "was", "now", "wins"),
    [
        ("troll.shrug", "43%..46%", '"Shrug 6+"', '"Shrug 5+"', 4 / 6 * 4 / 6),
        ("bolt", "68%..71%", '"d6 >= 3"', '"d6 >= 2"', 5 / 6 * 5 / 6),
    ],
)
def test_tune_writes_its_fix_in_place(vary, target, was, now, wins):
    game().tune("duel", vary=vary, target=target, steps=1, exact=True, write="tuned.toml")
    assert Path("tuned.toml").read_text(encoding="utf-8") == DUEL.replace(was, now)
    assert win(ff.load("tuned.toml")) == pytest.approx(wins)


def test_tune_takes_no_ability_away_and_keeps_to_locks():
    assert not game().tune("duel", vary="mage.bolt,troll", target="13%..14%", steps=1, exact=True).summary["fixes"]
    locked = game(DUEL + '[tuning]\nbolt = "locked"')
    assert not locked.tune("duel", target="68%..71%", steps=1, exact=True).summary["fixes"]


@pytest.mark.parametrize("size", [{"exact": True}, {"n": 2_000}])
def test_uses_and_spending_are_counted(size):
    """The first bolt ends it, or else there is mana for one more. Shrug counts where it takes off damage."""
    result = game().changed({"bout.rounds": 2}).bout("duel", **size)
    bolts, uses = 1 + (1 - WINS), result.tables["abilities"]
    assert cells(uses, "side", "ability") == [("1 mage", "Bolt"), ("1 troll", "shrug")]
    assert cells(result.tables["spending"], "side", "ability", "cost") == [("1 mage", "Bolt", "mana")]
    assert result.tables["spending"]["spent"][0] == pytest.approx(2 * uses["uses"][0])
    if "exact" in size:
        assert uses["uses"].tolist() == pytest.approx([bolts, bolts * 4 / 6 / 6])
    else:
        assert_shares([uses["uses"][0] - 1], [1 - WINS], 2_000)
        assert uses["uses_high"][0] - uses["uses"][0] == pytest.approx(1.96 * (WINS * (1 - WINS) / 2_000) ** 0.5, 0.1)
    assert not result.notes


def test_they_are_counted_for_a_team_from_whichever_seat():
    result = game(DUEL + TABLE).skirmish(n=20)
    assert cells(result.tables["spending"], "side", "spent") == [(result.table["side"][0], 4)]


def test_one_that_is_on_a_weapon_out_of_reach_points_to_the_weapon():
    weapons = "weapons = { bow.reach = 9, axe = { reach = 1, abilities = ['Keen'] } }"
    rules = "attack.deals = 'd2'\nabilities.Keen = { on = 'attack', changes.deals = 'deals + 1' }"
    rules += "\nbout = { range = 5, weapons = 'all' }"
    result = game(f"format = 1\nunits.elf.weapons = ['bow', 'axe']\n{weapons}\n{rules}").bout("1 elf", "2 elf", n=20)
    assert any("never used Keen" in it and "A weapon has it" in it for it in result.notes)


def test_one_that_never_fires_is_warned_of_everywhere(capsys):
    result = game(DUEL.replace("costs ", 'advice = "round > 1"\ncosts ')).bout("duel", n=100)
    said = "Warning: 1 mage never used Bolt in 100 games. Look at its `costs` and `advice`."
    assert said in str(result) and said in as_html(result._answer)
    assert _cli.run(["bout", "game.toml", "duel", "--exact", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["notes"][0].startswith("Warning: 1 mage can never use Bolt.")
    assert printed["tables"]["abilities"]["rows"][0]["uses"] == 0


def test_one_that_is_granted_has_a_row_only_if_it_is_used():
    text = 'format = 1\nunits.asp.abilities = ["Poison"]\nunits.man.health = 9\nattack.deals = "asp"\nbout.rounds = 2'
    result = game(text).bout("1 asp", "1 man", n=20)
    assert cells(result.tables["abilities"], "side", "ability") == [("1 asp", "poison"), ("1 man", "poison_tick")]
    assert not result.notes


@pytest.mark.parametrize("size", [{"exact": True}, {"n": 400}])
def test_summoned_units_have_rows(size):
    """The man kills an imp in each round. One or two may be left to strike him in the second."""
    units = game(WITCH).bout("1 witch", "1 man", **size).tables["units"]
    assert cells(units, "side", "unit", "figures") == [
        ("1 witch", "witch", 1),
        ("1 witch", "imp (summoned)", 0),
        ("1 man", "man", 1),
    ]
    assert_shares([units["dead"][1] - 1], [2 / 3], size.get("n", 1e12))


def test_a_replay_counts_a_figure_only_while_it_is_in():
    """Two imps come. One is felled and gets up again, and falls for good in the next round."""
    text = WITCH.replace('"d3"', "2").replace("imp = {}", 'imp.abilities = ["Undying"]')
    scenes = by_round(game(text).replay("1 witch", "1 man")._answer)
    assert [(it.figures[0], it.strengths[0]) for it in scenes] == [(1, 1), (3, 11 / 9), (2, 10 / 9)]


def test_a_picture_crosses_out_a_figure_that_is_down_unless_it_gets_up():
    text = 'format = 1\nunits = { ox.health = 9, elf.abilities = ["%s"] }\nattack.deals = "ox"\nbout.rounds = 1'
    for rule, crosses in (("Death saves", [1]), ("Undying", [])):
        last = by_round(game(text % rule).replay("1 ox", "1 elf")._answer)[-1]
        assert [piece for piece, _ in last.falls] == crosses


def test_a_log_tells_an_attack_on_one_line_with_the_abilities_that_change_it():
    text = """format = 1
    units = { ox.abilities = ["Deadly(3)"], elf = { health = 5, attacks = 0, abilities = ["Shield(1)"] } }
    attack.deals = 1
    bout.rounds = 1
    """
    log = str(game(text).replay("1 ox", "1 elf"))
    [line] = (it for it in log.splitlines() if "attacks elf" in it)
    assert ": 2 damage. Ox uses deadly. Elf uses shield." in line and "Elf loses 2 health, and has 3." in line


def test_a_log_joins_a_use_to_its_only_target():
    free = DUEL.replace("costs   = { mana = 2 }", "targets = 2").replace("mana = { start = 5, max = 5 }", "")
    assert "Mage uses bolt on troll (" in str(game(free).replay("duel"))
    assert "Mage uses bolt.\n    Bolt on troll 1 (" in str(game(free).replay("1 mage", "2 troll"))
    assert "Mage uses bolt, for 2 mana." in str(game().replay("duel"))


def test_odds_give_the_steps_of_an_action_and_say_that_the_volley_uses_it():
    odds = game().odds("duel")
    means = {(attack, step): mean for attack, step, mean in cells(odds.table, "attack", "step", "mean")}
    assert means["mage at troll", "deals"] == pytest.approx(1 / 6 * 5 / 6)
    assert means["mage using bolt at troll", "deals"] == pytest.approx(WINS)
    assert odds.tables["kills"]["attack"].tolist() == ["mage at troll"]
    assert "can use Bolt does so in place of its attacks" in odds.notes[-1]


@pytest.mark.parametrize(("cost", "deals"), [("mana = 2", "mana"), ("omens = 1", "face")])
def test_odds_leave_out_the_steps_of_an_action_that_reads_what_it_pays(cost, deals):
    text = DUEL.replace("mana = 2", cost).replace("d6 >= 3", deals)
    if deals == "face":
        text = text.replace("[counters]\nmana = { start = 5, max = 5 }", '[pools]\nomens.dice = "d2"')
    assert set(game(text).odds("duel").table["attack"]) == {"mage at troll"}


def test_questions_of_many_fights_play_the_abilities():
    duel = game()
    wins = dict(cells(duel.matrix(units="mage,troll", exact=True).table.query("unit == 'mage'"), "against", "win"))
    assert wins == pytest.approx({"mage": 4 / 6, "troll": WINS})
    assert duel.check(exact=True).table["value"][0] == pytest.approx(WINS)
    assert duel.check().summary["verdict"] == "met"
    compared = duel.compare(duel.changed({"troll.shrug": "4+"}), "duel", exact=True)
    assert cells(compared.tables["edits"], "key", "old", "new") == [("troll.abilities.shrug", "6+", "4+")]
    assert compared.table["change"][0] == pytest.approx(4 / 6 * 3 / 6 - WINS)


def test_a_ruling_that_only_an_ability_reads_is_tried():
    duel = game(DUEL.replace('"d6 >= 3"', '"d6 >= needs"') + "[rulings]\nneeds = { default = 3, choices = [3, 6] }")
    assert duel.rulings("duel", exact=True).table["after"][0] == pytest.approx(1 / 6 * 5 / 6)


def test_a_unit_that_fights_only_by_an_ability_is_priced_by_it():
    """The bolt does twice what a blow does, to twice as many."""
    text = """format = 1
    defaults.health = 2
    units = { man = { cost = 5 }, mage = { attacks = 0, abilities = ["bolt"], cost = 5 } }
    attack.deals = "d6 >= 5"
    abilities.bolt = { on = "action", aims_at = "enemies", targets = 2, steps.deals = "d6 >= 3" }
    """
    costs = dict(cells(game(text).cost(n=10, points=10).table, "unit", "fair_cost"))
    assert costs["mage"] > 1.5 * costs["man"]


def test_a_report_has_the_rules_their_uses_and_a_finding(monkeypatch):
    wanted = ("units", "fights", "skirmishes", "findings")
    monkeypatch.setattr(balance, "SUBJECTS", [each for each in balance.SUBJECTS if each.name in wanted])
    game(DUEL.replace("costs ", 'advice = "round > 3"\ncosts ') + TABLE).report("report.pdf", quick=True)
    text = " ".join(" ".join(page.extract_text() for page in PdfReader("report.pdf").pages).split())
    assert "In place of its attacks, it spends 2 mana" in text
    assert "ach ability, in an average game" in text
    assert "nobody was seen to use Bolt." in text


def test_the_explorer_moves_an_abilitys_numbers():
    pytest.importorskip("ipywidgets", reason="needs the notebook extra")
    explorer = game().explore("duel", exact=True)
    explorer.move({"Bolt.steps.deals.2": 2, "troll.shrug": "5+"})
    assert explorer.result.table["win"][0] == pytest.approx(5 / 6 * 4 / 6)
    explorer.move({"mage.bolt": False})
    assert explorer.result.table["win"][0] == pytest.approx(1 / 6 * 4 / 6)
