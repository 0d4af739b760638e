"""Every kind of answer, as the page is given it."""

import json
from pathlib import Path

import pytest

import fairfight as ff
from fairfight._studio.asking.answers import presented
from fairfight.reports.drawing import has_plot

SAVED = sorted((Path(__file__).parents[1] / "fixtures/format1/results").glob("*.json"))


@pytest.mark.parametrize("file", SAVED, ids=lambda it: it.stem)
def test_what_has_a_plot_has_a_chart_and_every_fix_can_be_applied(file):
    result = ff.load_result(file)
    shown = json.loads(json.dumps(presented(answer := result._answer), allow_nan=False))
    assert bool(shown.get("charts") or shown.get("replay") or "findings" in shown) == has_plot(answer)
    for mark in (mark for chart in shown.get("charts", ()) for mark in chart["marks"]):
        assert mark["low"] <= mark["value"] <= mark["high"]
    offered = [it["changes"].items() for it in shown.get("offers", ())]
    assert all(any(fix["changes"].items() <= it for it in offered) for fix in result.summary.get("fixes", ()))


@pytest.mark.parametrize(
    "ask",
    [
        lambda it: it.bout("2 naught", "5 commando", n=100),
        lambda it: it.matrix(by="squads", n=100),
        lambda it: it.check(n=100),
    ],
)
def test_each_row_leads_to_a_game_of_its_own(ask):
    game = ff.load("teddies")
    answer = ask(game)._answer
    shown = presented(answer)
    wanted = [it["watch"] for it in shown["charts"][0]["marks"]]
    assert len({json.dumps(it) for it in wanted}) == len(wanted) > 1
    for it in wanted:
        options = {"first": "2 naught", "second": "5 commando"} | it
        sides = game.replay(**{name: value or None for name, value in options.items()}).provenance.question["sides"]
        assert answer.kind != "matrix" or all(side.split()[0] in ("3", "8", "12") for side in sides)
