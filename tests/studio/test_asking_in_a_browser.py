"""Asking questions, taking a fix, and going from a number to a game, and to the report."""

import json
import re

import promises
import pytest
from pypdf import PdfReader
from studio_driver import DUEL, duel_odds

import fairfight as ff
from fairfight.reports.replay.player import player_html

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the dev extra").expect

ON_A_TABLE = (
    DUEL
    + """
[defaults]
move  = 2
reach = 1

[lists]
points = 30

[factions]
aces.units = ["ace"]
duds.units = ["dud"]

[rulings.keen]
default = false

[scenarios.lane]
map = { size = [6, 3], grid = true }
rounds = 8
teams.aces.army = [{ unit = "2 ace", at = [1, 2] }]
teams.duds.army = [{ unit = "3 dud", at = [1, 2] }]
"""
).replace(">= skill", "+ keen >= skill")


def ask(page, question, **options):
    """They go by their labels."""
    page.get_by_role("navigation", name="Questions").locator(f"[href$='/{question}']").click()
    if options:
        page.get_by_role("button", name="More options").click()
    for label, value in options.items():
        page.get_by_label(label).check() if value is True else page.get_by_label(label, exact=True).fill(value)
    page.button("Ask").click()
    return answer_of(page)


def answer_of(page):
    expect(page.get_by_test_id("answer").or_(page.get_by_role("alert"))).to_be_visible()
    assert page.get_by_role("alert").all_inner_texts() == []
    return page.get_by_test_id("answer")


def test_the_quicker_questions_are_charted_and_answered_as_the_api_answers_them(server, visit):
    page = visit(file := server.game(ON_A_TABLE), "ask/show")
    game, few = ff.load(file), {"Number of games": "100"}
    twins = {
        "bout": (few, game.bout("duel", n=100)),
        "skirmish": (few, game.skirmish("lane", n=100)),
        "matrix": (few, game.matrix(n=100)),
        "factions": (few | {"Skip the search": True}, game.factions(n=100, search=False)),
        "odds": ({}, game.odds("duel")),
        "weights": (few, game.weights("duel", n=100)),
        "compare": (few, game.compare(game, n=100)),
        "rulings": (few, game.rulings(n=100)),
        "tactics": (few, game.tactics("lane", n=100)),
        "check": (few, game.check(n=100)),
        "show": ({}, game.show()),
        "validate": ({}, game.validate()),
    }
    for name, (options, twin) in twins.items():
        answer = ask(page, name, **options)
        sentences = answer.locator(".headline p").all_inner_texts()
        assert " ".join(sentences).lower() == twin.headline.replace(str(file), file.name).lower(), name
        assert name != "weights" or sentences[0].endswith("against 1 dud.")
        assert answer.locator("[data-mark]").count() or name in ("show", "validate"), name
    links = page.get_by_role("navigation", name="Questions").get_by_role("link").all()
    offered = {it.get_attribute("href").rpartition("/")[2] for it in links}
    assert offered | {"replay", "report"} == {name for name in promises.commands() if hasattr(game, name)}
    assert offered - twins.keys() == {"sweep", "tune", "cost", "findings", "skill"}, "Each has a test below."


def test_findings_are_listed_and_skill_is_charted(server, visit):
    page, few = visit(server.game(), "ask/show"), {"Number of games": "1000"}
    expect(ask(page, "findings", **few).locator(".finding").first).to_contain_text("35% to 45%")
    expect(ask(page, "skill", **few, **{"Leave out the master": True}).locator("[data-mark]").first).to_be_visible()


def test_a_chart_is_hovered_over_and_exported(server, visit):
    page = visit(file := server.game(), "ask/show")
    answer = ask(page, "sweep", **{"Number of games": "20k", "Seed": "3"})
    table = ff.load(file).sweep("duel", vary="ace.skill=1..6", n=20_000, seed=3).table
    answer.locator("[data-mark]").nth(3).hover()
    expect(page.get_by_role("tooltip")).to_contain_text(f"{table['win'][3]:.1%} ±")
    assert table["win"][3] == pytest.approx(duel_odds(4, 5)[0], abs=0.015)
    answer.locator("[data-mark]").first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tooltip")).to_contain_text(f"{table['win'][1]:.1%} ±")
    assert page.download(answer.get_by_role("link", name="PNG")).read_bytes().startswith(b"\x89PNG")
    saved = json.loads(page.download(answer.get_by_role("link", name="JSON")).read_text())
    assert [row["win"] for row in saved["tables"]["sweep"]["rows"]] == table["win"].tolist()

    answer.locator("[data-mark]").nth(3).click()
    behind = ff.load(file).changed({"ace.skill": 4}).replay("duel", like="typical", seed=3)
    expect(page.get_by_text(behind.headline)).to_be_visible()


def test_a_fix_and_fair_prices_are_applied_with_one_click(server, visit):
    page = visit(file := server.game())
    first = ff.load(file).tune("duel").summary["fixes"][0]["changes"]
    page.card().get_by_role("button", name="Fix it").click()
    page.button("Apply").first.click()
    expect(page.get_by_role("status").filter(has_text="Applied: Dud skill 5 to 4")).to_be_visible()
    expect(page.get_by_text(re.compile("Done: Dud skill 5 to 4", re.IGNORECASE))).to_be_visible()
    expect(page.get_by_text("Out of date")).to_have_count(0)
    expect(page.get_by_test_id("answer")).to_contain_text("are even at “The first side should win”")  # for --target
    assert first == {"dud.skill": 4}  # then the ace wins 2 in 5
    assert file.read_text() == DUEL.replace("skill = 5", "skill = 4")
    page.keyboard.press("Control+z")
    expect(page.get_by_text("Applied")).to_have_count(0)

    fair = ff.load(file).cost(n=400).summary["prices"]
    ask(page, "cost", **{"Number of games": "400"}).locator("li", has_text="All 2").get_by_role("button").click()
    expect(page.get_by_text("Applied", exact=True)).to_be_visible()
    assert ff.load(file).show().table["cost"].astype(int).tolist() == [fair["ace.cost"], fair["dud.cost"]] != [10, 10]


def test_a_long_question_is_stopped_by_an_edit_and_a_wrong_one_says_why(server, visit):
    page = visit(server.game(), "ask/matrix")
    page.get_by_role("button", name="More options").click()
    page.get_by_label("Number of games").fill("lots")
    page.button("Ask").click()
    expect(page.get_by_role("alert")).to_contain_text("Give a whole number")
    page.get_by_label("Number of games").fill("1e12")
    page.button("Ask").click()
    expect(page.get_by_role("status")).to_contain_text("left")
    page.go("Units")
    page.type_into("ace.skill", 2)
    page.saved()
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text("stopped, since the game changed")


def test_a_number_leads_to_a_game_that_is_scrubbed_through_on_its_map(server, visit):
    page = visit(file := server.game(ON_A_TABLE))
    page.card("lane").get_by_role("button", name="duds").click()
    played = ff.load(file).replay("lane", winner="b")
    expect(page.get_by_text(played.headline)).to_be_visible()
    lost = played.table["kind"].tolist().count("lost")
    expect(page.locator(".token.in")).to_have_count(5)
    page.get_by_label("Moment of the game").press("End")
    expect(page.locator(".token.out")).to_have_count(lost)
    page.locator(".log li", has_text="attacks").first.click()
    expect(page.locator(".log .now")).to_contain_text(played.table.query("kind == 'attack'")["text"].iloc[0])
    expect(page.locator(".strike")).to_have_count(1)
    page.button("Another").click()
    expect(
        page.get_by_text(ff.load(file).replay("lane", winner="b", number=played.number + 1).headline)
    ).to_be_visible()


def test_the_player_works_alone_in_a_page(context):
    page = context.new_page()
    page.set_content(player_html(ff.load("teddies").replay("3 naught", "8 commando")._answer))
    page.get_by_role("button", name="Next round").click()
    expect(page.locator(".round")).to_have_text("Round 1")
    expect(page.locator(".token")).to_have_count(11)
    page.close()


def test_the_report_is_made_as_a_page_and_as_a_pdf(server, visit):
    page, figure = visit(server.game(), "report"), f"{duel_odds(3, 5)[0]:.1%}"
    page.get_by_label("Author").fill("<i>Me</i>")
    page.get_by_role("button", name="More options").click()
    page.get_by_label("Sections").fill("method")
    page.button("Make it").click()
    expect(answer_of(page)).to_contain_text(figure)
    expect(page.frame_locator("iframe").get_by_text("<i>Me</i>").first).to_be_visible()
    page.get_by_label("Kind of file").select_option("pdf")
    page.button("Make it").click()
    made = PdfReader(page.download(page.get_by_role("link", name="Download").and_(page.locator("[href$=pdf]"))))
    assert figure in made.pages[0].extract_text()
