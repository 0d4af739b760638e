"""Findings, and the plots of the answers that they come from."""

from dataclasses import replace

import pytest
from stand_ins import AWKWARD_NAMES, duel_text

import fairfight as ff
from fairfight.analysis.answer import Column, Estimate, Table
from fairfight.analysis.questions.findings import findings_of, ranked
from fairfight.analysis.saving import from_json, to_json
from fairfight.reports import drawing, style, terminal
from fairfight.sim.loading import loads

FAULTY = """
format = 1
[units]
ace = { skill = 3 }
cub = { skill = 5 }
[attack]
deals = "d6 >= if(low_is_good, 8 - skill, skill)"
[rulings.low_is_good]
default = false
[matchups]
duel = { sides = ["1 ace", "1 cub"], win = "..40%" }
"""


def texts(*results):
    return [finding.text for finding in ranked([result._answer for result in results])]


@pytest.fixture(scope="module")
def found():
    return ff.Game(loads(FAULTY)).findings(n=4000, progress=False)


def test_a_missed_target_comes_first_and_names_the_ruling_that_flips_it(found):
    """Going first the ace wins 6 in 7, and going second 4 in 7. The other ruling swaps the units."""
    first = found.table.iloc[0]
    assert first["finding"].startswith("A target is missed: 1 ace beats 1 cub 7")
    assert 'The lead flips if "low is good" is on (1 ace wins 2' in first["finding"]
    assert first["finding"].endswith("%). Then duel would meet its target.")
    assert "4,000 games" in first["evidence"]


def test_a_target_that_a_ruling_would_break_names_that_ruling():
    game = ff.Game(loads(FAULTY.replace("..40%", "60%..")))
    assert 'Every balance target is met. If "low is good" is on, duel would miss its target.' in texts(
        game.check(), game.rulings()
    )


def test_findings_are_ranked_and_said_once(found):
    table = found.table
    assert table["importance"].is_monotonic_decreasing and table["finding"].is_unique and all(table["evidence"])
    assert not any(table["finding"].str.startswith("1 ace beats 1 cub"))
    assert {"check", "rulings", "cost", "weights"} <= set(table["source"])


def test_draws_and_a_long_tail_become_findings():
    """On 4+ at once, a third are draws. On a 20, half of the games end by round 7 and 99 in 100 by round 45."""
    even = ff.Game(loads(duel_text({"ace": 4}))).bout("1 ace", "1 ace", exact=True)
    assert texts(even)[0] == "The fight of 1 ace (a) against 1 ace (b) ends in a draw 33% of the time."
    slow = ff.Game(loads(duel_text({"ace": 20}).replace("d6", "d20"))).bout("1 ace", "1 ace", exact=True)
    assert texts(slow)[0].endswith("half of its games end by round 7, but one in a hundred reaches round 45.")
    assert not any("drag" in text for text in texts(even)) and not any("draw" in text for text in texts(slow))


def test_blowouts_comebacks_and_lead_changes_are_found_in_a_bout():
    """Whoever starts fells about seven of the eight, and loses about one in return."""
    text = 'format = 1\n[units]\nace = { attacks = 1 }\n[attack]\ndeals = "d20 >= 3"\n'
    said = " ".join(
        ff.Game(loads(text + '[matchups]\nm = { sides = ["8 ace", "8 ace"] }')).findings(n=400).table["finding"]
    )
    assert all(words in said for words in ("of wins are blowouts", "has few comebacks", "is settled early"))


def test_a_measure_is_a_finding_only_if_its_whole_interval_says_so():
    answer = ff.Game(loads(duel_text({"ace": 4}))).bout("1 ace", "1 ace", exact=True)._answer

    def with_blowouts(low):
        shares = {
            "blowouts": Estimate(0.6, low, 0.7),
            "comebacks": Estimate(0.1, 0, 1),
            "lead changes": Estimate(0.1, 0, 1),
        }
        drama = Table("", list(map(Column, ("measure", "meaning", "share"))), [(k, k, v) for k, v in shares.items()])
        return [
            each.subject.split(": ")[1]
            for each in findings_of(replace(answer, tables={**answer.tables, "drama": drama}))
        ]

    assert (with_blowouts(0.51), with_blowouts(0.49)) == (["win", "draws", "blowouts"], ["win", "draws"])


def test_a_matrix_at_equal_points_gives_its_dominated_unit():
    game = ff.Game(loads(duel_text({"ace": 3, "cub": 5}))).changed({"ace.cost": 5, "cub.cost": 5})
    assert texts(game.matrix(points=15, exact=True))[0].startswith("3 cubs are dominated at equal points: 3 aces beat")


def test_that_a_unit_needs_some_damage_is_no_finding():
    game = ff.Game(loads(duel_text({"ace": "4, damage = 1"}).replace("d6 >= skill", "(d6 >= skill) * damage")))
    weighed = game.weights("1 ace", "1 ace", stats="damage")
    assert "cliff" in set(weighed.table["verdict"])
    assert texts(weighed) == []


def test_a_matrix_gives_its_circle():
    circle = [text for text in texts(ff.load("beary").matrix(range=6, n=2000)) if text.startswith("Rock")]
    assert circle == [
        "Rock, paper, scissors figure for figure at range 6: "
        "Foot Bear beats Horse Bear, which beats Cannon, which beats Foot Bear."
    ]


@pytest.fixture(scope="module")
def answers(found, tmp_path_factory):
    one, other = AWKWARD_NAMES[0], AWKWARD_NAMES[-1]
    bands = 'win = "..40%", rounds = "1..3"'
    text = duel_text({one: 3, other: 5}) + f'[matchups]\n"{one}" = {{ sides = ["2 {one}", "3 {other}"], {bands} }}\n'
    game, sheet = ff.Game(loads(text)).changed({f"{one}.cost": 3}), tmp_path_factory.mktemp("logs") / "games.csv"
    sheet.write_text(f"matchup,wins,losses\n{one},3,4\n")
    return {
        "check": game.check(playtests=sheet),
        "cost": game.cost(n=20),
        "break_even": game.cost(one),
        "tactics": ff.load("monsters").tactics("mirror", n=40),
        "findings": found,
    }


@pytest.mark.parametrize("kind", ["check", "cost", "break_even", "tactics", "findings"])
def test_a_saved_answer_reads_the_same_and_its_plot_keeps_its_words_on_the_page(answers, kind):
    fresh = answers[kind]._answer
    saved = from_json(to_json(fresh))
    assert (saved.kind, terminal.as_text(saved), ranked([saved])) == (kind, terminal.as_text(fresh), ranked([fresh]))
    figure = drawing.figure(saved)
    with style.styled():
        figure.draw_without_rendering()
        box = figure.get_tightbbox()
    width, height = figure.get_size_inches()
    assert min(box.x0, box.y0, width - box.x1, height - box.y1) >= -0.02
