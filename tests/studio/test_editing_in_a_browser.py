"""Starting a game and editing it, with the odds beside it."""

import io
import re

import openpyxl
import pytest
from studio_driver import DUEL, Server, duel_odds

import fairfight as ff

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the dev extra").expect


def by_the_api(file, *fight):
    return [f"{it:.1%}" for it in ff.load(file).bout(*fight or ["duel"]).table["win"]]


def test_a_template_is_copied_and_its_odds_are_the_apis(server, visit):
    page = visit()
    page.get_by_role("button", name="Start a new game").click()
    assert page.odds("knights") == by_the_api(server.folder / "my game.toml", "knights_v_orcs")
    page.go("Games")
    expect(page.get_by_role("link", name="my game.toml")).to_be_visible()
    expect(page.get_by_role("button", name="The Sunken Crypt")).to_be_visible()
    page.get_by_role("button", name="Woking Snowball Fight").click()
    expect(page.cell("expert.throw")).to_have_text("d8")
    assert ff.load(server.folder / "snowball.toml").units == ff.load("snowball").units


def drop(page, name, data):
    files = """([name, data]) => {
        const it = new DataTransfer();
        it.items.add(new File([new Uint8Array(data)], name));
        return it;
    }"""
    page.get_by_text("Bring your own units").dispatch_event(
        "drop", {"dataTransfer": page.evaluate_handle(files, [name, list(data)])}
    )


def test_a_dropped_workbook_is_corrected_confirmed_and_then_edited_in_place(server, visit):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Grit", "Pts"], ["Orc", 2, 7], ["Elf", 1, 9]):
        book.active.append(row)
    book.active["A1"].font = openpyxl.styles.Font(bold=True)
    book.save(data)
    page = visit()
    drop(page, "host.xlsx", data.getvalue())
    expect(page.get_by_role("heading", name="2 units found in host.xlsx")).to_be_visible()
    expect(page.get_by_label("Cost in points")).to_have_value("pts")
    page.get_by_label("Health").select_option("grit")
    expect(page.button("Yes, start the game")).to_be_enabled()
    assert not list(server.folder.glob("host.*"))
    page.button("Yes, start the game").click()
    page.type_into("Elf.grit", 2)
    assert [float(it[:-1]) for it in page.odds("Orc")] == pytest.approx([50, 50], abs=0.25)  # 5 standard errors
    sheet = openpyxl.load_workbook(server.folder / "host.xlsx").active
    assert (sheet["B3"].value, sheet["A1"].font.bold) == (2, True)
    assert "[units]" not in (server.folder / "host.toml").read_text()


def test_stats_that_no_rule_reads_are_named_until_the_rules_use_them(server, visit):
    page = visit(server.game(DUEL.replace("cost = 10", "attack = 3, defense = 1")))
    notice = page.get_by_text("No rule reads attack or defense yet")
    expect(notice).to_be_visible()
    page.get_by_role("link", name="Set your dice").click()
    expect(page.get_by_text("max(attack - target.defense, 0)")).to_be_visible()
    expect(notice).to_be_visible()
    page.get_by_label("deals", exact=True).fill("if(d6 >= skill, max(attack - target.defense, 0), 0)")
    page.keyboard.press("Enter")
    expect(notice).to_have_count(0)


def test_columns_stay_put_and_a_stat_a_ruling_and_a_fights_name_can_be_changed(server, visit):
    text = DUEL.replace("{ skill", "{ luck = 1, skill") + "[rulings.spare]\ndefault = false\n"
    page = visit(file := server.game(text))
    page.cell("ace.luck").click(position={"x": 8, "y": 8})
    page.keyboard.press("Delete")
    expect(page.cell("ace.luck")).to_have_text("")
    expect(page.get_by_role("columnheader")).to_have_text(["unit", "luck", "skill", "cost", "abilities"])
    page.button("luck").click()
    page.button("Take out this stat").click()
    page.button("skill").press("Enter")
    page.keyboard.type("aim\n")
    expect(page.cell("dud.aim")).to_have_text("5")
    page.go("Rules")
    page.button("Take out spare").click()
    page.button("Change this fight").click()
    page.get_by_role("dialog").get_by_label("Name").fill("High Noon")
    page.button("Save").click()
    expect(page.get_by_role("heading", name="High Noon", level=3)).to_be_visible()
    assert file.read_text() == DUEL.replace("skill", "aim") + '\n[names.matchups]\nduel = "High Noon"\n'


def test_a_dropped_army_list_is_read_and_a_picture_is_not(server, visit):
    page = visit()
    drop(page, "photo.png", b"\x89PNG\0\0\0")
    expect(page.get_by_role("alert")).to_contain_text("photo.png")
    page.button("Choose another file").click()
    drop(page, "woods.json", b'[{"name": "Orc", "hp": 3, "pts": 7}, {"name": "Elf", "hp": 2, "pts": 8}]')
    page.button("Yes, start the game").click()
    expect(page.cell("Orc.health")).to_have_text("3")
    assert ff.load(server.folder / "woods.toml").units == ["Orc", "Elf"]


WATCH_THE_CARD = """() => {
    window.seen = [];
    const card = document.querySelector("aside article");
    const note = () => seen.push([!!card.querySelector(".out-of-date"), card.querySelector("strong").innerText,
        /([\\d,]+) games/.exec(card.innerText)[1], document.querySelector('[data-cell="ace.skill"]').innerText.trim()]);
    const all = { subtree: true, childList: true, attributes: true, characterData: true };
    (window.observer = new MutationObserver(note)).observe(document.body, all);
}"""


def test_an_edit_moves_the_odds_by_the_keyboard_and_is_undone(server, visit):
    page = visit(file := server.game())
    before = page.odds()
    expect(page.card()).to_contain_text("Target missed")
    page.evaluate(WATCH_THE_CARD)
    page.get_by_role("grid").focus()
    page.keyboard.type("4\n")
    assert page.odds() == by_the_api(file) != before
    assert file.read_text() == DUEL.replace("skill = 3", "skill = 4")

    shown = re.search(r"([-+][\d.]+) ±", page.card().get_by_test_id("change").inner_text())[1]
    assert float(shown) == pytest.approx(100 * (duel_odds(4, 5)[0] - duel_odds(3, 5)[0]), abs=0.3)
    since = [it for it in page.evaluate("observer.disconnect(), seen") if it[3] == "4"]
    assert since[0][:2] == [True, before[0]]
    assert [before[0], "1,000,000"] not in [it[1:3] for it in since if not it[0]]
    games = [int(it[2].replace(",", "")) for it in since if not it[0]]
    assert games == sorted(games) and games[0] < games[-1] == 1_000_000

    page.button("Pin this version").click()
    expect(page.get_by_test_id("change")).to_have_count(0)
    page.get_by_role("grid").focus()
    page.keyboard.press("Alt+ArrowDown")  # the dud's skill, from 5 to 4
    expect(page.card()).to_contain_text("for 1 ace")
    assert float(page.odds()[0][:-1]) == pytest.approx(100 * duel_odds(4, 4)[0], abs=0.3)
    page.keyboard.press("Control+z")
    expect(page.cell("dud.skill")).to_have_text("5")
    page.button("Undo").click()
    assert page.odds() == before
    assert file.read_text() == DUEL


def test_a_paste_adds_units_and_stats_and_a_fight_can_be_made_of_them(server, visit):
    page = visit(file := server.game())
    page.cell("ace.skill").click()
    page.paste('Unit\tSkill\tHealth\r\nace\t2\t\r\n<b>Bär</b>\t4+\t"2"\r\n')
    expect(page.cell("<b>Bär</b>.health")).to_have_text("2")
    assert ff.load(file).show().table.set_index("unit")["skill"].tolist() == [2, 5, "4+"]
    page.cell("ace.cost").click(position={"x": 8, "y": 8})
    page.paste("7,5\n12 pts\n")
    expect(page.cell("dud.cost")).to_have_text("12")
    assert "ace  = { skill = 2, cost = 7.5 }  # the favourite" in file.read_text(encoding="utf-8")

    page.button("Add a fight").click()
    page.get_by_role("group", name="Second side").get_by_label("Unit").select_option("<b>Bär</b>")
    page.get_by_role("group", name="First side").get_by_label("How many").fill("2")
    page.button("Add").click()
    assert page.odds("Bär") == by_the_api(file, "2 ace", "1 <b>Bär</b>")
    expect(page.card("Bär")).to_contain_text("<b>Bär</b>")

    page.type_into("dud.skill", "d6 +")
    expect(page.get_by_role("alert")).to_contain_text("Not changed")
    expect(page.cell("dud.skill")).to_have_text("5")


def test_abilities_come_from_the_library_or_from_menus_and_rules_from_boxes(server, visit):
    page = visit(file := server.game(), "abilities")
    page.button("Add from the library").click()
    page.get_by_role("button", name="Tough (x)").click()
    page.get_by_label("Its x").fill("2")
    page.button("Give it").click()
    expect(page.get_by_role("article", name="tough")).to_contain_text("ace (2)")

    page.button("Build one").click()
    page.get_by_label("Name").fill("Last gasp")
    page.get_by_label("Who has it").select_option("dud")
    page.get_by_label("When").select_option("destroyed")
    page.get_by_label("Number, dice or formula").fill("d6 +")
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_label("Number, dice or formula").fill("9")
    expect(sentence := page.locator(".sentence[aria-busy=false]")).to_contain_text("9 damage")
    read_as = sentence.inner_text()
    assert "gasp" not in file.read_text()
    page.button("Add to the game").click()
    expect(page.get_by_role("article", name="last gasp")).to_be_visible()
    assert ff.load(file).show().tables["abilities"].set_index("name")["rule"]["last_gasp"] in read_as
    assert page.odds()[0] == "under 0.1%"  # whoever kills the dud dies with it

    page.go("Rules")
    page.get_by_label("Name of a new step").fill("roll")
    page.get_by_label("Its formula").fill("d8")
    page.button("Add").click()
    page.get_by_label("roll", exact=True).wait_for()
    page.get_by_label("deals", exact=True).fill("roll >= skill")
    page.keyboard.press("Enter")
    assert page.odds()[1] == by_the_api(file)[1]
    assert 'roll = "d8"\ndeals = "roll >= skill"' in file.read_text()


def test_the_file_is_edited_with_completion_and_mistakes_in_place(server, visit):
    page = visit(file := server.game(), "file")
    page.get_by_text('"d6 >= skill"').click()
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type(" + target.cos")
    expect(page.locator(".cm-lintRange-error")).to_contain_text("cos")
    expect(page.get_by_role("alert")).to_contain_text("line 10")
    expect(
        page.get_by_role("article", name="duel").locator("[inert]").or_(page.get_by_text("Setting up"))
    ).to_be_visible()
    assert 'skill + target.cos"' in file.read_text()
    page.get_by_role("option", name="cost").click()
    page.keyboard.type(" - 9")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    assert float(page.odds()[0][:-1]) == pytest.approx(100 * duel_odds(4, 6)[0], abs=0.3)

    page.get_by_text('"simultaneous"').click()
    page.keyboard.press("End")
    page.keyboard.type("\nexc")
    page.get_by_role("option", name="excess").click()
    page.keyboard.type(' = "sp')
    expect(page.get_by_role("option")).to_have_text(["spills"])


def test_outside_edits_and_other_tabs_are_picked_up_and_never_overwritten(server, visit):
    one, other = visit(file := server.game()), visit(file, "file")
    one.type_into("ace.skill", 2)
    expect(other.get_by_role("textbox")).to_contain_text("skill = 2")
    file.write_text(outside := file.read_text().replace("skill = 5", "skill = 6"))
    expect(one.cell("dud.skill")).to_have_text("6")
    expect(one.button("Undo")).to_be_disabled()
    expect(other.get_by_role("textbox")).to_contain_text("skill = 6")

    other.route(
        "**/api/state",
        lambda it: it.continue_() if '"version"' not in it.request.post_data else it.fulfill(body="null"),
    )
    one.type_into("ace.cost", 11)  # of which the other tab has not yet heard
    one.saved()
    other.get_by_role("textbox").press_sequentially("# mine\n")
    expect(other.get_by_role("alert")).to_contain_text("changed elsewhere while you typed")
    assert file.read_text() == outside.replace("cost = 10 }  #", "cost = 11 }  #")
    assert other.download(other.button("Download my text")).read_text() == "# mine\n" + outside
    other.button("Show the file as it is").click()
    expect(other.get_by_role("textbox")).to_contain_text("cost = 11")


def test_killing_the_server_loses_nothing_and_the_page_says_so(tmp_path, visit):
    (file := tmp_path / "duel.toml").write_text(DUEL)
    with Server(tmp_path.parent, str(file)) as own:
        page = visit(file, at=own)
        page.type_into("ace.skill", 2)
        page.odds()
    expect(page.get_by_role("alert")).to_contain_text("Run fairfight studio again")
    expect(page.get_by_role("article", name="duel")).to_contain_text("out of date")
    assert file.read_text() == DUEL.replace("skill = 3", "skill = 2")
    assert list(tmp_path.iterdir()) == [file]


def test_a_sheet_of_500_units_has_only_the_rows_in_view_in_the_page(server, visit):
    rows = ["Unit;Skill;Cost", "ace;3;1", *(f"extra {it};4;1" for it in range(498)), "dud;5;1"]
    (sheet := server.folder / "many.csv").write_text("\n".join(rows))
    file = server.game(re.sub(r"\[units\][^[]*", 'sheet = "many.csv"\n', DUEL))
    page = visit(file)
    page.cell("ace.skill").click(position={"x": 8, "y": 8})
    for key in ("Control+End", "Home", "ArrowUp", "ArrowRight", "6", "Enter"):
        page.keyboard.press(key)
    assert page.odds() == by_the_api(file)
    assert sheet.read_text() == "\n".join([*rows[:-1], "dud;6;1"])
    assert page.get_by_role("row").count() < 40
    page.get_by_role("searchbox").fill("extra 497")
    expect(page.get_by_role("rowheader")).to_have_text(["extra 497"])
