"""An edit changes what it is about, and leaves every other character of a game file."""

import copy
import re
from difflib import ndiff
from pathlib import Path

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from fairfight._studio.editing.layout import sections
from fairfight._studio.editing.rewriting import renamed, rewritten

ROOT = Path(__file__).parents[2]
FILES = sorted([*ROOT.glob("examples/*.toml"), *ROOT.glob("sim/games/*/game.toml")])
TEXT = '''\
# My game
format = 1

[units]
# the good
knight = { skill = "3+",  health = 3 }  # tough
orc    = { skill = '4+', tags = ["green", "mean"] }

[units."cave troll"]  # big
health = 0x10

[attack]
roll  = "d6"
deals = "roll >= skill"

[scenarios.ford]
map.size = [8, 6]
map.rows = """
..#.
"""
army = [
  { unit = "knight", at = [1, 1] },  # first, and best
  # the rest
  { unit = "2 orc",  at = [2, 1] },
]

[[scenarios.ford.objectives]]
at = [4, 3]

[[scenarios.ford.objectives]]
at = [5, 3]  # the far one
# the end'''


def changed_lines(change):
    wanted = tomli.loads(TEXT)
    change(wanted)
    return [it for it in ndiff(TEXT.splitlines(), rewritten(TEXT, wanted).splitlines()) if it[0] in "+-"]


def before(table, following, name, value):
    items = list(table.items())
    items.insert(list(table).index(following), (name, value))
    table.clear()
    table.update(items)


KNIGHT = '- knight = { skill = "3+",  health = 3 }  # tough'


@pytest.mark.parametrize(
    ("change", "lines"),
    [
        (
            lambda it: it["units"]["knight"].update(health=4),
            [KNIGHT, '+ knight = { skill = "3+",  health = 4 }  # tough'],
        ),
        (lambda it: it["units"]["knight"].pop("skill"), [KNIGHT, "+ knight = { health = 3 }  # tough"]),
        (lambda it: it["units"]["knight"].pop("health"), [KNIGHT, '+ knight = { skill = "3+" }  # tough']),
        (
            lambda it: it["units"]["knight"].update(cost=2.5),
            [KNIGHT, '+ knight = { skill = "3+",  health = 3, cost = 2.5 }  # tough'],
        ),
        (lambda it: it["units"].pop("knight"), [KNIGHT]),
        (lambda it: it["units"].update(elf={"skill": 2}), ["+ elf    = { skill = 2 }"]),
        (lambda it: it["units"]["cave troll"].update(cost=9), ["+ cost = 9"]),
        (lambda it: before(it["attack"], "deals", "hit", True), ["+ hit   = true"]),
        (lambda it: it["scenarios"]["ford"]["map"].update(grid=True), ["+ map.grid = true"]),
        (lambda it: it["scenarios"]["ford"]["map"].update(rows="T.#.\n"), ["- ..#.", "+ T.#."]),
        (lambda it: it["scenarios"]["ford"]["army"].append({"unit": "orc"}), ['+   { unit = "orc" },']),
        (
            lambda it: it["scenarios"]["ford"]["army"].pop(0),
            ['-   { unit = "knight", at = [1, 1] },  # first, and best'],
        ),
        (
            lambda it: it["scenarios"]["ford"]["objectives"].pop(0),
            ["- at = [4, 3]", "- ", "- [[scenarios.ford.objectives]]"],
        ),
        (
            lambda it: it.update(abilities={"zap": {"on": "action", "steps": {"deals": 1}}}),
            ["+ ", "+ [abilities.zap]", '+ on          = "action"', "+ steps.deals = 1"],
        ),
    ],
)
def test_only_what_changes_is_touched(change, lines):
    assert sorted(changed_lines(change)) == sorted(lines)


def test_a_new_step_keeps_its_place():
    wanted = tomli.loads(TEXT)
    before(wanted["attack"], "deals", "hit", True)
    assert list(tomli.loads(rewritten(TEXT, wanted))["attack"]) == ["roll", "hit", "deals"]


def test_a_name_changes_where_it_stands():
    assert renamed(TEXT, ("units", "orc"), "ork") == TEXT.replace("orc    =", "ork    =")
    assert renamed(TEXT, ("units", "cave troll"), "ogre") == TEXT.replace('"cave troll"', "ogre")


@pytest.mark.parametrize("file", FILES, ids=lambda it: it.parent.name + it.stem)
def test_the_pieces_join_up_into_the_same_text(file):
    text = file.read_text(encoding="utf-8")
    assert "".join(map(str, sections(text))) == text


NAMES = st.sampled_from(["a", "new", "Bär scout", 'q"#', "x.y"])
SCALARS = st.integers(-9, 9) | st.booleans() | st.sampled_from([1.5, "d6", 'a "b" # \\', "two\nlines", ""])
VALUES = st.recursive(
    SCALARS, lambda it: st.lists(it, max_size=3) | st.dictionaries(NAMES, it, max_size=2), max_leaves=4
)


def holders(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from holders(inner)


@settings(max_examples=300)
@given(st.sampled_from([TEXT, (ROOT / "examples/border_raid.toml").read_text(encoding="utf-8")]), st.data())
def test_any_edits_are_made_and_keep_the_comments_between_keys(text, data):
    wanted = tomli.loads(text)
    headed = wanted["scenarios"].get("ford", {}).get("objectives")  # [[headings]] can hold nothing but tables
    for _ in range(data.draw(st.integers(1, 3))):
        holder = data.draw(st.sampled_from([it for it in holders(wanted) if it is not headed]))
        places = list(holder) if isinstance(holder, dict) else range(len(holder))
        value, way = copy.deepcopy(data.draw(VALUES)), data.draw(st.sampled_from(["add", "change", "remove"]))
        if way == "add" or not places:
            holder.update({data.draw(NAMES): value}) if isinstance(holder, dict) else holder.append(value)
        elif way == "change":
            holder[data.draw(st.sampled_from(places))] = value
        else:
            del holder[data.draw(st.sampled_from(places))]
    new = rewritten(text, wanted)
    assert tomli.loads(new) == wanted
    assert re.findall("^# (?:My game|the end)", new, re.M) == re.findall("^# (?:My game|the end)", text, re.M)
