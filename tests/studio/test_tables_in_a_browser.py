"""Drawing a map of each kind, and taking a side."""

import pytest
import tomli
from studio_driver import DUEL

import fairfight as ff

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the dev extra").expect
ROW = 3**0.5 / 2


class Map:
    def __init__(self, page, width, height):
        self.page, self.width, self.height = page, width, height

    def drag(self, *points):
        box = self.page.locator(".board .ground").bounding_box()
        for number, (x, y) in enumerate(points):
            self.page.mouse.move(
                box["x"] + x / self.width * box["width"], box["y"] + (1 - y / self.height) * box["height"]
            )
            if not number:
                self.page.mouse.down()
        self.page.mouse.up()
        self.settle()

    def settle(self):
        self.page.saved()
        expect(self.page.get_by_test_id("map")).to_have_attribute("aria-busy", "false")


@pytest.mark.parametrize(
    ("ground", "size", "stroke", "shapes", "spot", "typed", "left"),
    [
        (
            "Squares",
            (15, 9),
            [(5.5, 1.5), (6.5, 1.5)],
            [{"squares": [[6, 2], [7, 2], [10, 2], [9, 2]]}],
            (4.5, 7.5),
            [5, 8],
            3,
        ),
        (
            "Hexes",
            (15, 1 + 8 * ROW),
            [(5, 0.5 + ROW), (6, 0.5 + ROW)],
            [{"squares": [[5, 2], [6, 2], [10, 2], [9, 2]]}],
            (4.5, 0.5 + 6 * ROW),
            [5, 7],
            3,
        ),
        (
            "Open table",
            (24, 16),
            [(8, 1), (10, 3.5)],
            [{"box": [[8, 1], [10, 3.5]]}, {"box": [[14, 1], [16, 3.5]]}],
            (6.5, 13),
            [6.5, 13],
            1,
        ),
    ],
)
def test_terrain_armies_and_objectives_go_on_any_kind_of_map(
    server, visit, ground, size, stroke, shapes, spot, typed, left
):
    page = visit(file := server.game(), "map")
    table = Map(page, *size)

    def scenario():
        return tomli.loads(file.read_text())["scenarios"]["field"]

    page.button("Add a map").click()
    page.get_by_label(ground).check()
    page.button("Add").click()
    page.button("Terrain").click()
    page.get_by_label("Kind of terrain").select_option("mud")
    page.get_by_label("The same for every side").check()
    table.drag(*stroke)
    assert scenario()["map"]["shapes"] == [{"terrain": "mud", **it} for it in shapes]
    page.button("Erase").click()
    page.get_by_label("The same for every side").uncheck()
    table.drag((stroke[0][0] + 0.1, stroke[0][1] + 0.1))
    expect(page.locator(".board .terrain")).to_have_count(left)

    page.button("Squad").click()
    page.button("Orange").click()
    page.get_by_label("How many").fill("1")
    table.drag((size[0] - spot[0], spot[1]))  # in the second seat, and typed as in the first
    assert scenario()["teams"]["orange"]["army"][1] == {"unit": "1 ace", "at": typed}
    page.button("Objective").click()
    table.drag(spot)
    page.button("Move").click()
    table.drag(spot, (spot[0] + 2, spot[1]))
    page.keyboard.press("ArrowRight")
    table.settle()
    assert [it["at"] for it in scenario()["objectives"]] == [[typed[0] + 3, typed[1]]]
    expect(page.get_by_text("Most points after 6 rounds wins.")).to_be_visible()

    page.button("Objective").click()
    page.get_by_role("application").press("Enter")  # where the keyboard's cursor starts
    table.settle()
    assert len(scenario()["objectives"]) == 2

    shown = [float(it.strip("%underov ")) for it in page.odds("field")]
    assert shown == pytest.approx((100 * ff.load(file).skirmish("field").table["win"]).tolist(), abs=0.1)
    assert file.read_text().startswith(DUEL)


def test_cover_and_a_maps_settings_need_no_file(server, visit):
    page = visit(file := server.game(DUEL + SMALL_MAP), "map")
    page.button("Terrain").click()
    page.get_by_label("Kind of terrain").select_option("rocks")
    Map(page, 5, 1).drag((2.5, 0.5))
    page.get_by_role("radio", name="No damage").check()
    page.button("Add cover").click()
    expect(page.locator(".board .terrain")).to_have_count(1)
    page.button("Move").click()
    page.button("Settings").click()
    page.get_by_label("Team 1").fill("The Aces")
    page.get_by_label("Most rounds").fill("1")
    page.button("Save").click()
    expect(page.get_by_text("The Aces, costing 10")).to_be_visible()
    tables = tomli.loads(file.read_text())
    assert tables["attack"]["deals"] == "if(target.cover and d6 >= 5, 0, d6 >= skill)"
    assert (tables["terrain"]["rocks"]["inside"], tables["scenarios"]["it"]["rounds"]) == ("cover", 1)


SMALL_MAP = """
[scenarios.it]
map  = { size = [5, 1], grid = true }
army = [{ unit = "ace", at = [1, 1] }]
"""
MARCH = """
format = 1

[units]
giant = { move = 2, reach = 1, health = 5, blow = 2, abilities = ["hurl"] }
post  = { move = 0, reach = 1, health = 3, blow = 0 }

[attack]
deals = "blow"

[abilities.hurl]
on          = "action"
aims_at     = "enemies"
times       = 1
steps.deals = 1

[bout]
first = "listed"

[scenarios.march]
map   = { size = [5, 1], grid = true }
seats = "fixed"
teams.giants.army = [{ unit = "1 giant", at = [1, 1] }]
teams.posts.army  = [{ unit = "1 post", at = [4, 1] }]
"""


def test_a_side_is_taken_and_the_rules_are_the_files(server, visit):
    """With no dice: a hurl and a blow are just enough for the post's 3 health."""
    page = visit(server.game(MARCH), "play")
    page.button("Start the game").click()
    choice = page.get_by_role("region", name="Your choice").and_(page.locator("[aria-busy=false]"))
    expect(choice).to_contain_text("Where does giant A1 move? It can go 2.")
    page.locator(".choice", has_text="To [2, 1]").click()
    choice.get_by_role("button", name="Take back").click()
    choice.get_by_label("Place").select_option(label="To [3, 1]")
    for label in ("Go", "Use hurl", "Stay where it is", "Post B1"):
        choice.get_by_role("button", name=label).click()
    expect(choice).to_contain_text("You win in round 2")
    expect(page.locator(".log")).to_contain_text("Post B1 loses 1 health, and has 2.")
    expect(page.locator(".log")).not_to_contain_text("[2, 1]")
    expect(page.locator(".token.out")).to_have_count(1)


PICK = """
format = 1

[units]
hero   = { health = 4, blow = 2 }
healer = { health = 2, blow = 0 }
ogre   = { health = 2, blow = 2 }
imp    = { health = 1, blow = 0 }

[attack]
deals = "blow"

[bout]
first = "listed"

[matchups]
pick = { sides = ["1 ogre + 1 imp", "1 hero + 1 healer"] }
"""


@pytest.mark.parametrize("player", ["expert", "master"])
def test_any_computer_player_can_be_played(server, visit, player):
    """The ogre can kill the healer, as the script would, or hurt the hero. Either way the hero then fells the ogre."""
    page = visit(server.game(PICK), "play")
    page.get_by_label("You play").select_option(label="1 hero and 1 healer")
    page.get_by_label("Against").select_option(player)
    page.button("Start the game").click()
    choice = page.get_by_role("region", name="Your choice").and_(page.locator("[aria-busy=false]"))
    expect(choice).to_contain_text("Whom does hero attack?")
    expect(page.locator(".log")).to_contain_text("Ogre attacks")
    choice.get_by_role("button", name="Ogre").click()
    expect(choice).to_contain_text("You win in round 2")
