"""The balancing questions on a real table skirmish, whose odds are those of a duel."""

import re

import pytest

import fairfight as ff
from fairfight.analysis.questions.findings import ranked
from fairfight.reports import drawing
from fairfight.sim.loading import loads

YARD = """format = 1
[units]
ace = { skill = 2, move = 0 }
cub = { skill = 5, move = 0 }
[attack]
deals = "d6 + if(cub, luck, 0) >= skill"
[rulings]
luck = { default = 0, choices = [0, 4] }
hats = { default = false }
[scenarios.yard]
map.size = [4, 4]
order = "simultaneous"
seats = "turn"
teams.red.army = [{ unit = "1 ace", at = [1, 2] }]
teams.blue.army = [{ unit = "1 cub", at = [1, 2] }]
[matchups]
even = { scenario = "yard", win = "25%..35%" }
"""
GAMES = 6_000


def wins(own, theirs):
    """Both strike at once until one falls, each on a d6 of at least its number."""
    p, q = (7 - own) / 6, (7 - theirs) / 6
    return p * (1 - q) / (1 - (1 - p) * (1 - q))


def holds(row, name, truth):
    """Within three standard errors."""
    return abs(row[name] - truth) <= 0.77 * (row[f"{name}_high"] - row[f"{name}_low"]) + 1e-12


@pytest.fixture(scope="module")
def game():
    return ff.Game(loads(YARD))


def test_weights(game):
    table = game.weights(scenario="yard", stats="skill", n=GAMES).table.set_index(["stat", "new"])
    after = {
        ("ace.skill", "1"): (1, 5),
        ("ace.skill", "3"): (3, 5),
        ("cub.skill", "4"): (2, 4),
        ("cub.skill", "6"): (2, 6),
    }
    assert table["verdict"].to_dict() == dict.fromkeys(after, "clear") | {("ace.skill", "1"): "cliff"}
    assert all(holds(table.loc[step], "change", wins(*skills) - wins(2, 5)) for step, skills in after.items())


def test_rulings(game):
    table = game.rulings(n=GAMES).table.set_index("ruling")
    assert table["verdict"].to_dict() == {"luck": "flips a winner", "hats": "no effect"}
    assert holds(table.loc["luck"], "change", -wins(2, 5))
    assert holds(table.loc["luck"], "draw_change", 5 / 6 - 10 / 32)


def test_compare(game):
    row = game.compare(game.changed({"cub.skill": 3}), n=GAMES).table.set_index("matchup").loc["even"]
    assert (row["verdict"], row["target_change"], row["n"]) == ("shifted", "now met", GAMES)
    assert holds(row, "change", wins(2, 3) - wins(2, 5))


def test_a_finding_spells_a_scenario_as_it_was_typed():
    played = ff.Game(loads(YARD.replace("yard", "Yard"))).skirmish(n=200)
    assert ranked([played._answer])[0].sentence.startswith("red beats blue in Yard, ")


def test_tune(game):
    """From 62.5%, no one step reaches the band. Of those of two, only a cub that hits on 3 does, at 29.4%."""
    assert [
        (own, theirs)
        for own in range(1, 7)
        for theirs in range(1, 7)
        if abs(own - 2) + abs(theirs - 5) <= 2 and 0.25 <= wins(own, theirs) <= 0.35
    ] == [(2, 3)]
    best = game.tune(vary="skill", steps=2, n=GAMES).table.iloc[0]
    assert (best["changes"], best["verdict"]) == ("cub.skill=3", "confirmed")
    assert holds(best, "win", wins(2, 3))


def test_tactics_gives_each_of_three_teams_its_own_wins():
    """Green can never hit, so it never wins, and blue's wins must not be averaged with that."""
    three = (
        YARD.replace("[attack]", "dud = { skill = 7, move = 0 }\n[attack]")
        .replace("simultaneous", "alternate")
        .replace("skill = 2", "skill = 6")
        .replace("skill = 5", "skill = 2")
    )
    three = three.replace(
        "[matchups]",
        'teams.green.army = [{ unit = "1 dud", at = [1, 2] }]\n'
        "[tactics.near]\nnear = 1\n[tactics.weak]\nweak = 1\n[matchups]",
    )
    result = ff.Game(loads(three)).tactics("yard", n=600, search=False)
    [row] = result.tables["verdicts"].to_dict("records")
    assert row["win_c"] == 0 and row["win_b"] > 0.5
    assert row["win"] + row["win_b"] + row["draw"] == pytest.approx(1)
    assert re.search(r"red wins \d.*, blue \d.* and green under ", result.headline)
    assert any(" favours blue, " in finding.sentence for finding in ranked([result._answer]))
    assert [text.get_text() for text in drawing.figure(result._answer).axes[-1].get_legend().texts] == [
        "red",
        "blue",
        "green",
    ]
