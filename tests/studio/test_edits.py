"""Where each edit goes, in games that are laid out in many ways."""

from pathlib import Path

import openpyxl
import pytest
import tomli
from pydantic import TypeAdapter
from studio_driver import DUEL, duel_odds

import fairfight as ff
from fairfight._studio import workspace as workspaces
from fairfight._studio.editing import maps
from fairfight._studio.editing.edits import AnyEdit, edited
from fairfight._studio.editing.grid import grid
from fairfight._studio.playing.sitting import Sitting, seated
from fairfight._studio.workspace import Workspace
from fairfight.sim.loading import load, loads
from fairfight.sim.matchups.engines import skirmish

EXAMPLES = Path(__file__).parents[2] / "examples"
FILE, SHEET = Path("game.toml"), Path("units.csv")
OVER_A_SHEET = (
    'format = 1\nsheet = "units.csv"\nabilities_from = "Rules"\n[attack]\ndeals = "d6 >= skill + target.big"\n'
)
UNITS = 'Unit,Skill,Health,Rules\nAce,3,2,"big, Tough(3)"\nDud,5,,\n'


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(text, sheet=None):
    FILE.write_bytes(text.encode())
    if sheet:
        SHEET.write_bytes(sheet.encode())
    return Workspace(FILE)


def edit(workspace, *edits):
    edits = TypeAdapter(list[AnyEdit]).validate_python(edits)
    workspace.edit(workspace.now().version, "an edit", lambda it: edited(workspace, it, edits))


def cells(**rows):
    return {"op": "cells", "section": "units", "rows": rows}


def test_line_ends_and_a_byte_order_mark_are_kept():
    edit(opened(text := "\ufeff" + DUEL.replace("\n", "\r\n")), cells(ace={"skill": "2"}))
    assert FILE.read_bytes().decode() == text.replace("skill = 3", "skill = 2")


@pytest.mark.parametrize(
    ("sheet", "change", "after"),
    [
        (UNITS, cells(dud={"health": "4"}), UNITS.replace("5,,", "5,4,")),
        (UNITS, cells(ace={"health": ""}), UNITS.replace("3,2,", "3,,")),
        (UNITS, cells(ace={"abilities": "Tough(4)"}), UNITS.replace("big, Tough(3)", "Tough(4), big")),
        (
            UNITS,
            {"op": "fix", "changes": {"ace.tough": 5, "dud.skill": 4}},
            UNITS.replace("big, Tough(3)", "tough(5), big").replace("Dud,5", "Dud,4"),
        ),
        (UNITS, {"op": "rename", "section": "units", "row": "Dud", "name": "Pup"}, UNITS.replace("Dud", "Pup")),
        (
            "Unit,Ace,Dud\nSkill,3,5\nHealth,2,\nRules,big,\n",
            cells(dud={"health": "4"}),
            "Unit,Ace,Dud\nSkill,3,5\nHealth,2,4\nRules,big,\n",
        ),
    ],
)
def test_what_is_in_a_sheet_is_changed_there(sheet, change, after):
    edit(opened(OVER_A_SHEET, sheet), change)
    assert (SHEET.read_text(), FILE.read_text()) == (after, OVER_A_SHEET)


def test_what_a_sheet_has_no_place_for_goes_in_the_game_file_and_both_are_undone_together():
    workspace = opened(OVER_A_SHEET, UNITS)
    edit(workspace, cells(ace={"skill": "2", "cost": "9"}, Elf={"skill": "4"}))
    assert tomli.loads(FILE.read_text())["units"] == {"Ace": {"cost": 9}, "Elf": {"skill": 4}}
    assert SHEET.read_text() == UNITS.replace("Ace,3", "Ace,2")
    workspace.undo(workspace.now().version)
    assert (SHEET.read_text(), FILE.read_text()) == (UNITS, OVER_A_SHEET)
    edit(workspace, {"op": "removeRow", "section": "units", "row": "Dud"})
    assert (ff.load(FILE).units, SHEET.read_text()) == (["Ace"], UNITS)


def test_if_one_file_cannot_be_written_then_neither_is(monkeypatch):
    def full_disk(path, data):
        if path.name == SHEET.name:
            raise ff.InputError("the disk is full")
        path.write_bytes(data)

    workspace = opened(OVER_A_SHEET, UNITS)
    monkeypatch.setattr(workspaces, "write_whole", full_disk)
    with pytest.raises(ff.InputError, match="full"):
        edit(workspace, cells(ace={"skill": "2", "cost": "9"}))
    assert (SHEET.read_text(), FILE.read_text(), workspace.done) == (UNITS, OVER_A_SHEET, [])


def test_a_unit_is_renamed_wherever_it_is_named():
    before = ff.load("teddies").bout("naughts_v_commandos", exact=True).table["win"].tolist()
    ff.new(FILE, from_="teddies")
    edit(Workspace(FILE), {"op": "rename", "section": "units", "row": "naught", "name": "Big Ted"})
    game = ff.load(FILE)
    assert game.bout("naughts_v_commandos", exact=True).table["win"].tolist() == before
    assert "Big Ted" in game.skirmish(n=2).tables["units"]["unit"].tolist()


def test_a_fix_to_a_ruling_or_an_ability_is_written_as_set_would_make_it():
    changes = {"onslaught.costs.omens": 3, "crossbow.crit": 4}
    edit(opened((EXAMPLES / "warbands.toml").read_text(encoding="utf-8")), {"op": "fix", "changes": changes})
    tables = tomli.loads(FILE.read_text(encoding="utf-8"))
    assert (tables["abilities"]["onslaught"]["costs"]["omens"], tables["weapons"]["crossbow"]["crit"]) == (3, 4)


TABLE = DUEL + '[terrain]\nwood = { speed = 0.5 }\n[scenarios.it]\narmy = [{ unit = "ace", at = [1, 1] }]\n'


@pytest.mark.parametrize(
    ("drawn", "brush", "points", "after"),
    [
        (
            '{ grid = true, rows = ["...", "..."] }',
            "squares",
            [(2.5, 1.5)],
            {"rows": ["..W", "..."], "legend": {"W": "wood"}},
        ),
        (
            '{ hexes = true, rows = """\n . .\n. T .\n""", legend = { T = "wood" } }',
            "squares",
            [(2, 1.4)],
            {"rows": " . T\n. T .\n"},
        ),
        ('{ rows = ["TT", ".."], scale = 2, legend = { T = "wood" } }', "erase", [(3, 3)], {"rows": ["T.", ".."]}),
        (
            "{ grid = true, size = [4, 4] }",
            "wall",
            [(2.1, 2.9), (1.8, 1.2)],
            {"shapes": [{"terrain": "wood", "wall": [[2, 1], [2, 3]]}]},
        ),
        (
            "{ hexes = true, size = [4, 3] }",
            "wall",
            [(2.5, 0.5), (2, 1.4)],
            {"shapes": [{"terrain": "wood", "between": [[[2, 2], [3, 1]]]}]},
        ),
        (
            "{ size = [20, 20] }",
            "disc",
            [(5.1, 5), (8, 9)],
            {"shapes": [{"terrain": "wood", "disc": [5, 5], "radius": 5}]},
        ),
        (
            '{ grid = true, size = [4, 4], shapes = [{ terrain = "wood", box = [[2, 2], [3, 2]] }] }',
            "erase",
            [(1.5, 1.5)],
            {"shapes": [{"terrain": "wood", "squares": [[3, 2]]}]},
        ),
        (
            '{ size = [9, 9], shapes = [{ terrain = "wood", disc = [[3, 3], [6, 6]] },'
            ' { terrain = "wood", wall = [[5, 0], [5, 2]] }] }',
            "erase",
            [(3, 3.2), (5.1, 1)],
            {"shapes": [{"terrain": "wood", "disc": [[6, 6]]}]},
        ),
    ],
)
def test_a_stroke_is_written_in_the_way_that_its_map_is(drawn, brush, points, after):
    workspace = opened(f"{TABLE}map = {drawn}\n")
    before = tomli.loads(FILE.read_text())["scenarios"]["it"]["map"]
    edit(
        workspace,
        {"op": "paint", "scenario": "it", "terrain": "wood", "brush": brush, "points": points, "mirrored": False},
    )
    assert tomli.loads(FILE.read_text())["scenarios"]["it"]["map"] == before | after


def test_a_squad_of_a_third_team_in_a_game_that_is_extended_is_moved_as_in_the_first_seat():
    """Seat 3 is turned by 240 degrees, so 2 to the right there is 2 at 120 degrees in the first."""
    workspace = opened('extends = "teddies"\n')
    squad = next(it for it in maps.layout(workspace.now().game, "three_bases")["handles"] if it["side"] == 2)
    move = {"op": "move", "scenario": "three_bases", "key": squad["key"], "side": 2, "start": (15, 15), "end": (17, 15)}
    edit(workspace, move)
    army = tomli.loads(FILE.read_text())["scenarios"]["three_bases"]["army"]
    assert (len(army), army[0]["at"]) == (7, [5 - 1, 10 + 1.5])


@pytest.mark.parametrize("example", ["warbands", "dungeon"])
def test_every_choice_of_a_whole_game_is_put_into_words(example):
    sitting = Sitting(skirmish(load(EXAMPLES / f"{example}.toml"), swap_seats=False), side=0, seed=1)
    asked = set()
    for _ in range(25):
        question = sitting.view()["question"]
        labels = [it["label"] for it in question["options"]]
        assert len(set(labels)) == len(labels) > 1
        asked.add(question["words"].split()[0])
        sitting.hand_over("choice")
    sitting.hand_over("game")
    assert {"Where", "Does"} <= asked
    assert sitting.view()["outcome"].startswith(("You win", "You lose", "A draw"))


def test_a_part_of_a_monster_is_a_row_of_its_own():
    ff.new(FILE, from_="monsters")
    before, workspace = FILE.read_text(encoding="utf-8"), Workspace(FILE)
    stumps = grid(workspace.now().game, "units", None)["rows"][0]["parts"][0]
    edit(workspace, {"op": "step", "section": "units", "row": stumps["name"], "column": "dice", "by": -1})
    assert FILE.read_text(encoding="utf-8") == before.replace("dice = 7,", "dice = 6,", 1)


def test_a_price_goes_in_the_column_that_stands_for_cost():
    edit(opened(f'{OVER_A_SHEET}[defaults]\ncost = "health"\n', UNITS), {"op": "fix", "changes": {"ace.cost": 7}})
    assert SHEET.read_text() == UNITS.replace("3,2,", "3,7,")


def test_the_chosen_player_has_every_side_but_the_persons():
    game = load("teddies")
    assert seated(game, ["three_bases"], 1, "random", "").game.players.names == ("random", "script", "random")
    assert seated(game, ["two_bases"], 0, "script", "random").setup()["tactics"] == ["rush", "random"]


def test_a_unit_that_is_needed_stays_and_the_message_says_by_what():
    workspace = opened(f"{TABLE}map.size = [4, 4]\n")
    with pytest.raises(ff.InputError, match="ace is still needed by the map it"):
        edit(workspace, {"op": "removeRow", "section": "units", "row": "ace"})


def test_a_squad_that_is_dragged_off_the_map_stops_at_its_edge():
    move = {"op": "move", "scenario": "it", "key": ["scenarios", "it", "army", 0], "side": 0}
    edit(opened(f"{TABLE}map = {{ size = [4, 4], hexes = true }}\n"), move | {"start": (0.5, 0.5), "end": (9, 9)})
    assert tomli.loads(FILE.read_text())["scenarios"]["it"]["army"][0]["at"] == [3, 4]  # even rows are a hex shorter


def test_empty_cells_of_a_workbook_are_filled_in():
    book = openpyxl.Workbook()
    for row in (["Unit", "Skill", "Health", "Cost", "Rules"], ["Ace", 3, 2, 1, "big"], ["Dud", 5, None, 1]):
        book.active.append(row)
    book.save("units.xlsx")
    edit(opened(text := OVER_A_SHEET.replace(".csv", ".xlsx")), cells(dud={"health": "4", "tags": "big"}))
    assert [it.value for it in openpyxl.load_workbook("units.xlsx").active[3]] == ["Dud", 5, 4, 1, "big"]
    assert FILE.read_text() == text


@pytest.mark.filterwarnings("ignore:.*nothing has a reach")
def test_a_first_map_leaves_a_bout_at_range_as_it_was():
    edit(
        opened(DUEL.replace("[bout]", "[bout]\nrange = 6")), {"op": "addScenario", "scenario": "it", "ground": "ruler"}
    )
    assert ff.load(FILE).bout("duel", exact=True).table["win"][0] == pytest.approx(duel_odds(3, 5)[0])


def test_a_go_that_has_only_begun_is_not_told_as_idle():
    matchup = seated(
        loads(DUEL.replace('order = "simultaneous"', 'first = "listed"')), ["ace", "2 dud"], 0, "script", ""
    )
    view = Sitting(matchup, side=0, seed=0).view()
    assert [it["label"] for it in view["question"]["options"]] == ["dud 1", "dud 2"]
    assert view["replay"]["fights"][0]["lines"] == []


SHIELDS = """format = 1
[units]
"Sea Guard" = { guard = 4, skill = "3+", abilities = ["shield_wall", "Tough(guard - 3)"] }
crab        = { guard = 5, skill = "4+", tags = ["guard_dog"] }  # guard is high

[attack]
roll  = "d6"
deals = "roll + guard_dog >= target.Guard"

[abilities.shield_wall]
effects.guard = "guard + 1"

[matchups]
sea_guards_v_crabs = { sides = ["2 Sea Guard[guard=3]", "1 crab"] }
"""


def test_a_stat_is_renamed_in_rows_and_formulas_but_not_in_other_names():
    edit(opened(SHIELDS), {"op": "renameStat", "stat": "guard", "name": "Hard shell"})
    wanted = SHIELDS.replace("target.Guard", "target.hard_shell")
    for before, after in (("{ ", " ="), ("(", " -"), (".", " ="), ('"', " +"), ("[", "=")):
        wanted = wanted.replace(f"{before}guard{after}", f"{before}hard_shell{after}")
    assert FILE.read_text() == wanted


def test_a_stat_is_taken_out_of_every_row():
    edit(opened(SHIELDS), {"op": "removeStat", "stat": "skill"})
    assert FILE.read_text() == SHIELDS.replace(' skill = "3+",', "").replace(' skill = "4+",', "")


@pytest.mark.parametrize(
    ("text", "change", "said"),
    [
        (SHIELDS, {"op": "set", "key": ["attack", "roll"]}, "roll is still needed by the step deals"),
        (DUEL, {"op": "removeStat", "stat": "skill"}, "skill is still needed by the step deals"),
        (DUEL, {"op": "renameStat", "stat": "cost", "name": "points"}, "fairfight itself reads cost"),
        (DUEL, {"op": "renameStat", "stat": "skill", "name": "Ace"}, '"ace" is taken'),
        (DUEL, {"op": "renameStat", "stat": "skill", "name": "d6"}, "a formula could not read"),
        (OVER_A_SHEET, {"op": "renameStat", "stat": "skill", "name": "aim"}, "this stat is in units.csv"),
        (f"{TABLE}map.size = [4, 4]", {"op": "settle", "scenario": "it", "setting": "rounds", "text": "0"}, "from 1"),
    ],
    ids=lambda it: it if isinstance(it, str) and "\n" not in it else "",
)
def test_an_edit_that_would_break_the_game_is_refused_with_the_reason(text, change, said):
    with pytest.raises(ff.InputError, match=said):
        edit(opened(text, UNITS), change)
    assert FILE.read_text() == text


def test_a_fight_that_is_called_after_its_units_follows_their_names():
    workspace = opened(SHIELDS)
    for row, name in (("Sea Guard", "Warden"), ("crab", "Sea wolf")):
        edit(workspace, {"op": "rename", "section": "units", "row": row, "name": name})
    assert workspace.now().game.names.fight("sea_guards_v_crabs") == "Wardens v Sea wolves"


@pytest.mark.parametrize(
    ("way", "number", "in_cover"),
    [("roll", -2, 2 * 2 / 6), ("target.armour", 1, 2 * 3 / 6), ("deals", 1, 4 / 6), ("save", 5, 2 * 4 / 6 * 4 / 6)],
)
def test_cover_does_what_is_chosen_and_nothing_in_the_open(way, number, in_cover):
    """In the open, 4 faces of 6 deal 2."""
    text = 'format = 1\nunits.ace = { armour = 3, health = 9 }\n[attack]\nroll = "d6"\n'
    edit(opened(text + 'deals = "if(roll >= target.armour, 2, 0)"'), {"op": "addCover", "way": way, "number": number})
    steps = [ff.load(FILE).odds("1 ace", target).table.set_index("step") for target in ("1 ace", "1 ace[cover=1]")]
    assert [it["mean"]["deals"] for it in steps] == pytest.approx([2 * 4 / 6, in_cover])


def test_a_map_says_what_its_armies_cost_and_how_it_is_won_and_goes_with_all_that_is_its_own():
    workspace, on = opened(DUEL), {"scenario": "the_ford"}
    edit(workspace, {"op": "addScenario", "scenario": "The Ford", "ground": "squares"})
    edit(workspace, {"op": "place", "at": (7.5, 4.5), **on}, {"op": "place", "at": (1, 1), "unit": "2 dud", **on})
    assert maps.layout(workspace.now().game, "the_ford")["isEndless"]
    edit(
        workspace,
        {"op": "settle", "setting": "wins_at", "text": "3", **on},
        {"op": "set", "key": ["names", "sides", "blue"], "value": "Aces"},
        {"op": "set", "key": ["matchups", "the_ford", "scenario"], "value": "the_ford"},
        {"op": "set", "key": ["terrain", "mud"], "value": {"speed": 0.5}},
        {"op": "paint", "terrain": "mud", "brush": "squares", "points": [(5, 5)], "mirrored": False, **on},
    )
    shown = maps.layout(game := workspace.now().game, "the_ford")
    assert (game.names.fight("the_ford"), shown["sides"], shown["costs"]) == ("The Ford", ["Aces", "orange"], [50, 30])
    assert shown["ending"].endswith("or the first to lead with 3.") and not shown["isEndless"]
    assert shown["handles"][-1]["points"] == [(shown["size"][0] / 2, shown["size"][1] / 2)]  # there is a middle square
    edit(workspace, {"op": "removeScenario", **on})
    assert tomli.loads(FILE.read_text()) == tomli.loads(DUEL) | {"defaults": {"move": 3, "reach": 1}}
