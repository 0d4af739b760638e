"""Steps that are not like the rest: those that go off the die, and those of large numbers."""

import pytest
from stand_ins import loads

import fairfight as ff

SAVES = """
format = 1
units.orc = {{ hit = "4+", armour = {armour}, ap = 0 }}
units.elf = {{ hit = "4+", armour = "4+", ap = {ap} }}
attack = {{ save = "{save}", deals = "d6 >= hit and not save" }}
bout = {{ order = "alternate", first = "listed" }}
"""


def game(armour='"6+"', save="d6 >= target.armour + ap", ap=0):
    return ff.Game(loads(SAVES.format(armour=armour, save=save, ap=ap)))


@pytest.mark.parametrize(
    ("rules", "off"),
    [
        ({}, ["7+"]),
        ({"armour": 6}, ["7"]),
        ({"armour": 2}, ["1"]),
        ({"armour": '"5+"'}, []),
        ({"armour": 5, "save": "d6 > target.armour"}, ["6"]),
        ({"armour": 1, "save": "d6 <= target.armour"}, ["0"]),
        ({"armour": '"12+"', "save": "target.armour <= 2d6"}, ["13+"]),
        ({"save": "count(pool(2, d6), it >= target.armour) > 0"}, ["7+"]),
        ({"save": "2d6 >= target.armour"}, []),
        ({"save": "d6! >= target.armour"}, []),
        ({"ap": -1}, []),
        ({"armour": 6, "save": "d6 == 1 and 6 >= target.armour"}, []),
    ],
)
def test_a_step_is_off_the_die_only_if_no_roll_is_left_to_decide_it(rules, off):
    table = game(**rules).weights("1 orc", "1 elf", stats=["orc.armour"]).table
    assert table[table["off_the_die"]]["new"].tolist() == off


def test_a_fix_off_the_die_says_so_and_comes_last():
    """The orc strikes first and kills with chance a = 1/4, and the elf with b = 5/12: it wins a / (a + b - ab) = 4/9.

    With no save, b = 1/2 and it wins 2/5. If the elf hits on 3+, b = 5/9 and it wins 3/8; on 2+, 12/37.
    """
    vary = {"orc.armour": None, "elf.hit": None}
    tuned = game().tune("1 orc", "1 elf", target="37%..41%", vary=vary)
    assert tuned.table["in_words"].tolist() == ["elf.hit 4+ to 3+", "orc.armour 6+ to 7+ (off the die)"]
    assert tuned.table["win"].tolist() == pytest.approx([3 / 8, 2 / 5])
    assert any("always goes the same way" in note for note in tuned.notes)
    only = game().tune("1 orc", "1 elf", target="39%..41%", vary=vary)
    assert "The smallest fix is orc armour 6+ to 7+ (off the die)" in only.headline


def test_a_larger_fix_that_comes_first_is_not_called_the_smallest():
    """The orc kills with a = 1/2. The elf, with b = 1/2 * 19/20, leaves it 1 / (1 + b), or 67.8%.

    With no save that is 66.7%. An aim of 51 leaves it 67.4%, and one of 52 leaves it 66.9%.
    """
    text = """
    format = 1
    units = { orc = { aim = 50, armour = "20+" }, elf = { aim = 50, armour = "21+" } }
    attack.deals = "d100 <= aim and d20 < target.armour"
    bout.first = "listed"
    """
    vary = {"orc.armour": None, "elf.aim": "50..55"}
    tuned = ff.Game(loads(text)).tune("1 orc", "1 elf", target="..67%", vary=vary)
    assert tuned.table["steps"].tolist() == [2, 1]
    assert "The smallest fix that stays on the dice is elf aim 50 to 52" in tuned.headline


def test_weights_ranks_one_point_of_health_against_one_point_of_anything_else():
    text = 'format = 1\nunits = { ogre = { health = 30 }, troll = { health = 29 } }\nattack.deals = "d6"'
    table = ff.Game(loads(text)).weights("1 ogre", "1 troll", stats=["health"]).table
    assert sorted(zip(table["old"], table["new"], strict=True)) == [
        ("29", "28"),
        ("29", "30"),
        ("30", "29"),
        ("30", "31"),
    ]
