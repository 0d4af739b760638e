"""`skill`, and findings under good play, in games with planted tricks."""

import re
import shlex
from dataclasses import replace

import pytest
from tricks import FOREST, SLEEPER, game_of

import fairfight as ff
from fairfight.analysis.answer import Estimate
from fairfight.analysis.questions.findings import ranked


def duel_chance(mine, theirs):
    """Each hits half the time, a coin says who starts, and they need so many hits."""
    chances = {}
    for left in range(mine + 1):
        for their_left in range(theirs + 1):
            if not (left and their_left):
                chances[left, their_left] = (float(not left),) * 2
                continue
            hit, struck = chances[left - 1, their_left][1], chances[left, their_left - 1][0]
            chances[left, their_left] = (2 * hit + struck) / 3, (2 * struck + hit) / 3
    return chances[mine, theirs]


def test_a_planted_spell_is_found_priced_and_said_to_flip_the_verdict(training):
    training(0.1)
    result = game_of(SLEEPER).skill("duel", master=False, n=8000)
    scripted = sum(duel_chance(6, 4)) / 2
    hexing = (duel_chance(2, 4)[1] + (duel_chance(2, 4)[1] + duel_chance(2, 3)[1]) / 2) / 2
    levels = result.tables["levels"].set_index("players")
    assert levels["win"][["script", "expert"]].tolist() == pytest.approx([scripted, hexing], abs=0.02)
    assert levels["winner"][["script", "expert"]].tolist() == ["1 brute", "1 witch"]
    assert "The favourite changes: 1 witch wins" in result.headline
    [habit] = result.tables["habits"].to_dict("records")
    assert habit["habit"].startswith("Witches use hex where the script does not")
    assert habit["change"] == pytest.approx(hexing - scripted, abs=0.02)
    abilities = result.tables["abilities"].set_index("ability")
    assert abilities["change"]["hex"] == pytest.approx(scripted - hexing, abs=0.03)
    assert (abilities["used"]["mope"], abilities["real"]["mope"]) == ("never", False)


def test_findings_report_the_trick_with_a_replay_that_shows_it(training, tmp_path):
    training(0.1)
    (file := tmp_path / "witch's hut.toml").write_text(SLEEPER, encoding="utf-8")
    game = ff.load(file)
    found = game.findings(n=1000).tables["findings"].set_index("topic")
    assert "Under good play, duel goes differently" in found["finding"]["good play"]
    assert "Witches use hex" in found["finding"]["exploits"]
    round, typed = re.search(r"see round (\d+) of (fairfight replay .*)", found["evidence"]["exploits"]).groups()
    words = shlex.split(typed.replace("\\", "/"))
    assert words[2:5] == [file.as_posix(), "1 witch", "1 brute"]
    asked = dict(zip(words[5::2], words[6::2], strict=True))
    events = game.replay(*words[3:5], players=asked["--players"], number=asked["--number"]).table
    assert "hex" in events[events["round"] == int(round)].to_csv()


def test_a_planted_forest_is_found_on_a_table(training):
    training(0.2)
    result = game_of(FOREST).skill(master=False, n=400)
    habit = result.tables["habits"].to_dict("records")[0]
    assert "make for the forest" in habit["habit"]
    assert habit["change_low"] > 0.1
    assert result.table["skill_low"].min() > 0


@pytest.mark.parametrize(("experts", "is_advised"), [(0.3, False), (0.5, False), (0.62, True), (0.9, True)])
def test_no_bonus_is_advised_against_an_edge_that_experts_undo(experts, is_advised):
    """Whoever moves first is the first to strike, in a duel that they then win 3 times in 4."""
    game = game_of("""format = 1
        units.man = { move = 1, reach = 1 }
        attack.deals = "d6 >= 3"
        scenarios.ring = { map = { size = [2, 1], grid = true }, army = [{ unit = "man", at = [1, 1] }] }
    """)
    fight, skill = game.skirmish(n=400)._answer, game.skill(n=2, master=False)._answer
    share = Estimate(experts, experts - 0.03, experts + 0.03)
    levels = skill.tables["levels"]
    rows = [tuple((row | {"first_move": share}).values()) for row in levels.records()]
    skill = replace(skill, tables={**skill.tables, "levels": replace(levels, rows=rows)})
    [found] = [it for it in ranked([fight, skill]) if it.sentence.startswith("In ring, moving first is an advantage")]
    assert ("a small bonus" in found.change) == is_advised
    assert (f"between computer experts, whoever moves first takes {experts:.0%}" in found.text) != is_advised


def test_a_fight_with_no_choices_has_no_skill_in_it():
    result = ff.load("snowball").skill("1 expert", "1 kid", n=2000)
    assert (result.table["skill_low"] <= 0).all()
    assert result.headline.startswith("An expert is not surely ahead")
    assert result.headline.endswith("No verdict flips under good play.")
    assert len(result.tables["habits"]) == len(result.tables["changes"]) == 0


def test_tactics_can_be_set_against_another_player():
    table = ff.load("monsters").tactics("mirror", players="script,random", n=20, search=False).table
    assert set(table["against"]) == {"random"}
    assert len(table) == 6


def test_three_like_teams_settle_on_one_tactic():
    """Whoever stays at its post has no hope of the hill, so all make for it, and share the wins."""
    game = game_of("""format = 1
        units.runner = { move = 3, attacks = 0 }
        attack.deals = 1
        tactics = { dash.objective = 1, stay.post = 1 }
        [scenarios.top]
        map.size = [12, 12]
        seats = "turn"
        rounds = 3
        objectives = [{ at = [6, 6], within = 2 }]
        teams = { red = {}, blue = {}, green = {} }
        army = [{ unit = "runner", at = [6, 1] }]
    """)
    headline = game.tactics(n=30, search=False).headline
    assert headline.startswith("When every team plays dash")
    assert headline.endswith("No team surely gains by switching alone.")
