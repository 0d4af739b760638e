"""What the replay player is given. tests/studio plays it in a browser."""

import json
import re

import pytest
from stand_ins import duel_text

import fairfight as ff
from fairfight.reports.replay import player
from fairfight.reports.replay.player import player_data, player_html

MARCH = """
format = 1
units = { giant = { move = 2, reach = 1, health = 5, blow = 2 }, post = { move = 0, reach = 1, health = 3, blow = 0 } }
attack.deals = "blow"
skirmish = { reach = "reach", first = "listed" }
[scenarios.march]
map = { size = [6, 1], grid = true }
seats = "fixed"
teams.a.army = [{ unit = "1 giant", at = [1, 1] }]
teams.b.army = [{ unit = "1 post", at = [6, 1] }]
"""


def loaded(text, tmp_path):
    (tmp_path / "game.toml").write_text(text, encoding="utf-8")
    return ff.load(tmp_path / "game.toml")


def history(fight, piece):
    return [now for frame in fight["frames"] for number, now in frame["changes"] if number == piece]


def test_frames_follow_a_game_that_has_no_dice(tmp_path):
    """The giant walks 2 and 2 squares, and then takes 2 health a round."""
    [fight] = player_data(loaded(MARCH, tmp_path).replay()._answer)["fights"]
    assert [it["at"][0] for it in history(fight, 0)] == [0.5, 2.5, 4.5]
    assert [(it["health"], it["state"]) for it in history(fight, 1)] == [(3, "in"), (1, "in"), (0, "out")]
    assert fight["frames"][-1]["figures"] == [1, 0]
    attacks = [line["frame"] for line in fight["lines"] if "attacks" in line["text"]]
    assert [fight["frames"][it]["strengths"][1] for it in attacks] == [0.333, 0]


def test_a_long_game_shares_frames_and_keeps_every_line(monkeypatch):
    answer = ff.load("teddies").replay("3 naught", "8 commando")._answer
    [whole] = player_data(answer)["fights"]
    monkeypatch.setattr(player, "MOST_FRAMES", 5)
    [thinned] = player_data(answer)["fights"]
    assert len(thinned["frames"]) == 5 < len(whole["frames"])
    assert [it["text"] for it in thinned["lines"]] == [it["text"] for it in whole["lines"]]
    assert thinned["frames"][-1]["figures"] == whole["frames"][-1]["figures"]


@pytest.mark.parametrize("name", ["<script>x", "<!--"])
def test_a_name_cannot_end_the_data_or_become_markup(name, tmp_path):
    answer = loaded(duel_text({name: 3, "coin": 4}), tmp_path).replay(f"1 {name}", "1 coin")._answer
    page = player_html(answer, with_script=False)
    assert re.findall("<[/!]?[a-z-]*", page) == ["<div", "<script", "</script", "</div"]
    assert json.loads(re.search(">({.*})<", page)[1])["fights"][0]["pieces"][0]["name"] == name
    assert player_html(answer).lower().count("</script") == 2
