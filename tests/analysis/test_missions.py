"""What a designer sees of missions: measures, the score, and abilities that only a table has."""

import math
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

import fairfight as ff
from fairfight.analysis.estimates.sequences import unbounded_mean
from fairfight.reports.replay.scenes import by_round
from fairfight.sim.gamefile.special.schema import ABILITY_STEPS, EVENTS
from fairfight.sim.gamefile.vocabulary import OF_A_MISSION
from fairfight.sim.loading import loads

MISSIONS = (Path(__file__).parents[1] / "fixtures" / "format1_added" / "missions.toml").read_text(encoding="utf-8")
# In the one round, the guard has its health's worth of chances to live through two blows that each land half the time.
DUEL = """
format = 1
[units]
guard = { health = 1, attacks = 0 }
rat   = { attacks = 2 }
[attack]
deals = "d2 == 1"
[bout]
rounds = 1
[measures]
someone_dies = "losses > 0"
gap          = "total(health_left) - 2"
[matchups]
watch = { sides = ["1 guard", "1 rat"], measures = { someone_dies = "..30%" } }
"""


@cache
def game(text=MISSIONS):
    return ff.Game(loads(text))


def by(table, key, column):
    return dict(zip(table[key], table[column], strict=True))


def test_measures_come_with_their_intervals():
    exact, played = (game(DUEL).bout("watch", **how).tables["measures"] for how in ({"exact": True}, {"n": 2000}))
    assert by(exact, "measure", "value") == pytest.approx({"someone_dies": 3 / 4, "gap": 1 / 4 - 2})
    assert played["is_a_share"].tolist() == [True, False] and "%" in played["found"][0]
    error = math.sqrt(3 / 16 / 2000)
    assert played["value"].tolist() == pytest.approx([3 / 4, 1 / 4 - 2], abs=4 * error)
    assert (played["value_high"] - played["value_low"]).tolist() == pytest.approx([2 * 1.96 * error] * 2, rel=0.1)


def test_a_measure_is_a_target():
    assert game(DUEL).check().summary["verdict"] == "missed"
    hardy = game(DUEL).changed({"guard.health": 2, "matchups.watch.measures.gap": "-1.2..-0.8"}).check(n=4000)
    assert by(hardy.table, "what", "verdict") == {"someone_dies": "met", "gap": "met"}


def test_a_mean_without_bounds_is_seldom_ever_ruled_out():
    """It is looked at after every ten samples. An ordinary interval would then mislead in about a third of runs."""
    draws = np.random.default_rng(1).integers(-5, 6, (200, 2000))
    totals, squares = draws.cumsum(axis=1), (draws**2).cumsum(axis=1)
    runs = [
        [unbounded_mean(t[n - 1], s[n - 1], n) for n in range(10, 2001, 10)]
        for t, s in zip(totals, squares, strict=True)
    ]
    assert sum(any(not it.low <= 0 <= it.high for it in run) for run in runs) <= 10 + 3 * math.sqrt(200 * 0.05 * 0.95)
    assert runs[0][-1].margin < 2 * 1.96 * math.sqrt(10 / 2000)


@pytest.mark.parametrize(("target", "health"), [(None, 2), ("someone_dies=..1%", 3), ("gap=0.5..1.5", 4)])
def test_tune_aims_at_a_measure(target, health):
    fixes = game(DUEL).tune("watch", target=target, vary="guard.health").summary["fixes"]
    assert fixes[0]["changes"] == {"guard.health": health}


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: game(DUEL.replace("{ someone_dies", "{ someone_die")), 'Did you mean "someone_dies"'),
        (lambda: game(DUEL.replace("..30%", "..30")), "a share of games"),
        (lambda: game(DUEL).tune("watch", target="gab=1..2"), 'Did you mean "gap"'),
        (lambda: game(DUEL).tune("watch", target="gap=2"), "not a band"),
        (lambda: game(DUEL).tune("watch", target="someone_dies=..30"), "not a share"),
        (lambda: game().tune("hunt", target="points=1..2"), "does not take the measure points"),
        (lambda: game().changed({"wagon.tax": 0}), "a.wagon.tax"),
        (lambda: game().changed({"tax.tims": 1}), 'Did you mean "times"'),
    ],
)
def test_mistakes(ask, message):
    with pytest.raises(ff.InputError, match=message):
        ask()


def test_a_sweep_has_a_column_for_each_measure():
    sweep = game(DUEL).sweep("watch", vary="guard.health=1..3", exact=True)
    assert sweep.table["someone_dies"].tolist() == pytest.approx([3 / 4, 1 / 4, 0])
    assert "someone dies goes from 0% at guard health 3 to 75% at guard health 1." in sweep.notes
    assert len(sweep.plot(Figure().add_subplot()).lines) == 4  # two sides, the draws and even odds


def test_the_score_and_who_made_it():
    """See `test_points_and_measures` in test_format_1.py for the sums."""
    result = game().skirmish("camps", n=2)
    tables = result.tables
    assert tables["score"]["points"].tolist() == [6, 8, 11, 3, 6, 9]
    assert tables["objectives"]["rounds_held"].tolist() == [3, 0, 0, 3, 0, 0]
    assert by(tables["units"], "unit", "scored") == {"gunner": 5, "guard": 6, "mouse": 0, "wagon": 9}
    assert result.notes[:2] == ['Every game that was won ended as "on points".', "Nobody was seen to hold objective 3."]


@pytest.mark.parametrize(
    ("change", "points"),
    [
        ({"tax.steps.scores.1": 3}, 3 + 3 * 3),
        ({"abilities.tax.times": 1}, 3 + 2),
        ({"defaults.toll": 2}, 3 + 3 * 4),
        ({"defaults.tax": False}, 3),
        ({"b.wagon.tax": False}, 3),
    ],
)
def test_an_ability_of_the_table_is_set_like_any_other(change, points, capsys):
    assert game().changed(change).skirmish("camps", n=2).tables["score"]["points"].iloc[-1] == points
    assert "changes nothing" not in capsys.readouterr().err


def test_it_is_weighed_and_tuned_like_any_other(tmp_path):
    """Team A has 11 points, to 3 and three rounds of tax."""
    weights = game().weights("camps", stats="tax", n=2).table
    assert weights.loc[weights["change"] == -1, ["stat", "new"]].values.tolist() == [["tax.steps.scores.1", "3"]]
    assert "b.wagon.tax" in weights["stat"].tolist()
    game().tune("camps", target="early_points=3..5", vary="tax", n=40, write=tmp_path / "tuned.toml")
    assert '"1 * toll"' in (tmp_path / "tuned.toml").read_text(encoding="utf-8")


def test_no_warning_for_an_ability_that_a_ruling_has_switched_off():
    text = MISSIONS.replace('"round == 2"', '"round == 2 and unloads"') + "[rulings.unloads]\ndefault = true"
    on, off = (game(text).changed({"unloads": it}).skirmish("camps", n=2).notes for it in (True, False))
    assert [any("never used unload" in note for note in notes) for notes in (on, off)] == [True, False]


def test_show_reads_missions_back():
    tables = game().show().tables
    rules = by(tables["abilities"], "name", "rule") | by(tables["measures"], "measure", "rule")
    assert rules["dig"] == (
        "As each round ends, while it is within 2 of any wire of another team, it takes that terrain off the table."
    )
    assert rules["bolt"] == (
        "As the game starts, it targets one enemy, with a line 30 long. "
        "For each target that this catches, it deals the target 4 damage."
    )
    assert rules["bounty"].endswith("scores 5 points. It holds only in camps.")
    assert (
        rules["someone_dies"] == "The share of games in which, as the game ends, the second side's losses are over 0."
    )
    assert rules["tax"].endswith("A figure has it only if it is wagon.")
    assert "flinch" in rules and "\nflinch" not in (printed := str(game().show())) and "1 quiet ability." in printed
    assert not [rule for rule in rules.values() if "_" in rule or "call that" in rule]


def test_every_name_event_and_step_has_words():
    from fairfight.analysis.reading_back import abilities, phrases, steps

    assert {*OF_A_MISSION} == {*phrases.OF_A_MISSION, *phrases.SO_OR_NOT}
    assert {*EVENTS} <= {*abilities._WHEN}
    assert {*ABILITY_STEPS} == {*steps._AMOUNTS, *steps._DEEDS, *steps._MOVES, "scores", "acts"}


def test_the_scenes_of_a_mission():
    """The wagon lets one of its two guards out in round 2, when the hawk comes on. The wire is dug up in round 1."""
    answer = game().replay("landing")._answer
    scenes, names = by_round(answer), [piece["name"] for piece in answer.details["pieces"]]
    waiting = [{names[it]: aboard and names[aboard] for it, aboard in scene.waiting.items()} for scene in scenes]
    assert waiting[0] == {"guard A1": "wagon A1", "guard A2": "wagon A1", "hawk A1": None}
    assert waiting[2] == {"guard A2": "wagon A1"}
    assert [(scene.figures, scene.strengths) for scene in scenes] == [([6, 4], [1, 1])] * 4
    assert [(len(scene.cleared), len(scene.carried)) for scene in scenes[:2]] == [(0, 0), (1, 1)]
    camps = by_round(game().replay("camps")._answer)
    assert [scene.points for scene in camps] == [[0, 0], [6, 3], [8, 6], [11, 9]]
    assert [scene.holders for scene in camps[:2]] == [{}, {0: 0, 1: 1}]


@pytest.mark.parametrize("row", [3, 4])
def test_falls_are_counted_by_hex(row):
    """The guard is pushed from column 4 to column 6."""
    text = MISSIONS.replace("at = [2, 3]", f"at = [2, {row}]").replace("at = [4, 3]", f"at = [4, {row}]")
    falls = game(text).changed({"guard.health": 3}).skirmish("hexes", n=2).tables["falls"]
    assert falls.values.tolist() == [[row - 1, 6 - 1, 2]]
