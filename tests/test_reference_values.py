"""The games in examples/ give the odds that their players have published, by the solver and by simulation.

Each file's `credit` names the source. The figures here were recomputed exactly from the rules, to six places.
"""

import pytest
from judges import (
    ROOT,
    assert_known,
    assert_means,
    differences,
    example,
    game_of,
    matchup,
    mean_of_step,
    refereed,
    seen_by_the_referee,
    simulated,
    solved,
    step_chances,
)

from fairfight.sim.matchups.engines import engine_of, named_matchup
from fairfight.sim.odds import volley_odds
from fairfight.sim.rules.compiled import die_by_die

EXAMPLES = sorted(file.stem for file in (ROOT / "examples").glob("*.toml"))
ONE_GO = {"bout.rounds": 1, "bout.first": "listed", "bout.order": "alternate"}


def six_places(value):
    return pytest.approx(value, abs=6e-7)


def assert_one_go(name, first, second, changes=None, /, **expected):
    """One round, by the solver and by the file's own dice rolled one by one."""
    fight = matchup(example(name), first, second, **ONE_GO | (changes or {}))
    exact = solved(fight)
    assert_means(exact, **expected)
    with die_by_die():
        assert not differences(exact, simulated(fight, 10_000), seen_by_the_referee(exact))


def assert_chance(name, first, second, test, chance):
    """The chance that a test of the file's own steps holds: it is put in the place of the damage."""
    changes = {"attack.deals": test, "attack.suffers": 0, "defaults.attacks": "attacking"}
    assert_one_go(name, f"1 {first}", f"1 {second}", changes, dealt=[chance])


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_runs_its_matchups_as_the_referee_does(name):
    game = game_of(example(name))
    assert game.file.credit
    assert game.file.matchups
    assert not engine_of(game).warnings(game)
    for matchup_name, named in ((key, named) for key, named in game.file.matchups.items() if named.sides):
        played = simulated(named_matchup(game, matchup_name), 5_000)
        assert not differences(played, refereed(example(name), *named.sides, bouts=20))


@pytest.mark.parametrize(("dice", "ways"), [(3, [2890, 2611, 2275]), (2, [295, 420, 581])], ids=["RISK-1", "RISK-2"])
def test_one_roll_of_risk(dice, ways):
    for pairs_won, count in zip((2, 1, 0), ways, strict=True):
        changes = {"attack.deals": f"won == {pairs_won}", "attack.suffers": 0}
        assert_one_go("risk", f"{dice} army", "2 army", changes, dealt=[count / sum(ways)])
    volley = volley_odds(matchup(example("risk"), f"{dice} army", "2 army"))
    assert [volley.slain[k] for k in (2, 1, 0)] == [volley.lost[k] for k in (0, 1, 2)]
    assert [volley.slain[k] * sum(ways) for k in (2, 1, 0)] == pytest.approx(ways)


BOUTS = {
    "RISK-3": ("risk", "1 army", "1 army", [0.416667]),
    "RISK-4": ("risk", "3 army", "2 army", [0.655954]),
    "RISK-5": ("risk", "3 army", "3 army", [0.470251]),
    "RISK-6": ("risk", "5 army", "5 army", [0.506203]),
    "RISK-7": ("risk", "4 army", "8 army", [0.123395]),
    "RISK-8": ("risk", "10 army", "10 army", [0.567593]),
    "RISK-9": ("risk", "30 army", "30 army", [0.676114]),
    "AA-1": ("axis_and_allies", "1 tank", "1 infantry", [0.5, 0.25, 0.25]),
    "AA-2": ("axis_and_allies", "2 infantry", "1 infantry", [0.676724, 0.269397, 0.053879]),
    "AA-3": ("axis_and_allies", "10 infantry", "10 infantry", [0.052879, 0.945185, 0.001936]),
    "AA-4": (
        "axis_and_allies",
        "1 infantry + 1 artillery + 1 fighter",
        "2 infantry + 1 tank",
        [0.453346, 0.453346, 0.093307],
    ),
    "AA-5": ("axis_and_allies", "1 battleship", "1 cruiser", [0.88, 0.04, 0.08]),
    "AA-6": ("axis_and_allies", "1 bomber + 1 infantry", "1 fighter", [0.811617, 0.156986]),
    "AA-7": ("axis_and_allies", "1 infantry + 1 bomber", "1 fighter", [0.846939, 0.051020, 0.102041]),
    "DND-5 rolled": ("dnd_5e", "1 guard", "1 goblin", [0.601461]),
    "DND-5 guard first": ("dnd_5e", "1 guard[initiative=30]", "1 goblin", [0.667006]),
    "DND-5 goblin first": ("dnd_5e", "1 guard", "1 goblin[initiative=30]", [0.548089]),
    "FF-1": ("fighting_fantasy", "1 hero[health=24]", "1 ogre", [0.928268]),
    "FF-2": ("fighting_fantasy", "1 hero[health=24, skill=7]", "1 ogre", [0.281463]),
    "FF-3": ("fighting_fantasy", "1 hero[health=14, skill=10]", "1 ogre[health=20]", [0.605063]),
    "FF-4": ("fighting_fantasy", "1 hero[health=19, skill=8]", "1 ogre[health=7]", [0.783776]),
}


@pytest.mark.parametrize(("name", "first", "second", "chances"), BOUTS.values(), ids=BOUTS)
def test_whole_fights(name, first, second, chances):
    expected = dict(zip(("first", "second", "both_out"), chances, strict=False))
    assert_known(matchup(example(name), first, second), bouts=20_000, **expected)


SAVE_4 = "1 spearman[attacks=0, health=80]"
MEAN_DAMAGE = {
    "AOS-1": ("age_of_sigmar", "21 spearman", SAVE_4, [2.625]),
    "AOS-2": ("age_of_sigmar", "19 swordsman + 1 champion", SAVE_4, [5.870370]),
    "AOS-3": ("age_of_sigmar", "1 daemon", SAVE_4, [16.518519]),
    "AOS-4": ("age_of_sigmar", "3 ghost", SAVE_4, [3.75]),
    "AOS-5": ("age_of_sigmar", "1 beast", SAVE_4, [1.166667]),
    "W40K-1": ("warhammer_40000", "2 terminator", "1 terminator[attacks=0, health=30]", [6.666667]),
    "W40K-5": ("warhammer_40000", "1 captain", "1 marine[attacks=0, health=30]", [6.111111]),
    "W40K-6": ("warhammer_40000", "1 gunner", "1 marine[attacks=0, health=30, save=7]", [3.703704]),
    "DND-4 plain": ("dnd_5e", "1 barbarian", "1 goblin[attacks=0, health=30]", [5.55]),
    "DND-4 advantage": ("dnd_5e", "1 barbarian[advantage]", "1 goblin[attacks=0, health=30]", [8.21]),
    "XW-1": ("x_wing", "1 ace", "1 ace[attacks=0]", [0.637756]),
    "XW-2": ("x_wing", "1 veteran", "1 veteran[attacks=0]", [1.391962]),
    "XW-3": ("x_wing", "1 rookie", "1 rookie[attacks=0]", [0.896484]),
}


@pytest.mark.parametrize(("name", "first", "second", "damage"), MEAN_DAMAGE.values(), ids=MEAN_DAMAGE)
def test_mean_damage_of_a_volley(name, first, second, damage):
    assert_one_go(name, first, second, taken=[0] * (1 + first.count("+")) + damage)


def test_w40k_2_devastating_wounds():
    assert_one_go("warhammer_40000", "1 destroyer", "10 marine[attacks=0]", dead=[0, 1.666667])


@pytest.mark.parametrize(
    ("excess", "slain", "all_five"),
    [("lost", 2.152115, 0.037154), ("spills", 2.639731, 0.137285)],
    ids=["W40K-3", "W40K-4"],
)
def test_rolled_damage_against_models_of_2_wounds(excess, slain, all_five):
    changes = {"spare_damage": excess}
    assert_one_go("warhammer_40000", "5 marine", "5 marine[attacks=0]", changes, dead=[0, slain], first=all_five)


@pytest.mark.parametrize(("strength", "needed"), [(8, 2), (7, 3), (5, 3), (4, 4), (3, 5), (2, 6), (1, 6)])
def test_strength_against_toughness_4(strength, needed):
    assert mean_of_step(example("warhammer_40000"), f"marine[strength={strength}]", "marine", "needed") == needed


CHANCES = {
    "SW-1": ("savage_worlds", "hero[fighting=d4!]", "bandit[parry=4]", "margin >= 0", 0.625),
    "SW-2": ("savage_worlds", "hero", "bandit[parry=4]", "margin >= 0", 0.8125),
    "SW-3": ("savage_worlds", "hero[fighting=d12!]", "bandit[parry=8]", "margin >= 0", 0.497685),
    "SW-4": ("savage_worlds", "hero[fighting=d4!]", "hero", "margin >= 0", 0.322917),
    "SW-5": ("savage_worlds", "hero[fighting=d6!]", "hero", "margin >= 0", 0.305556),
    "SW-6": ("savage_worlds", "bandit[fighting=d8!]", "bandit[parry=10]", "margin >= 0", 0.109375),
    "SW-7 Shaken only": ("savage_worlds", "hero", "hero", "over >= 0 and over < 4", 0.162820),
    "SW-7 a wound": ("savage_worlds", "hero", "hero", "over >= 4", 0.211230),
    "SW-7 two wounds": ("savage_worlds", "hero", "hero", "over >= 8", 0.108018),
    "SW-8": ("savage_worlds", "hero[fighting=d10!]", "bandit[parry=8]", "margin >= 0", 0.397222),
    "DND-1": ("dnd_5e", "guard[advantage]", "goblin", "natural >= 15", 0.51),
    "DND-2": ("dnd_5e", "guard[disadvantage]", "goblin", "natural >= 11", 0.25),
    "DND-3": ("dnd_5e", "guard[advantage]", "goblin", "critical", 0.0975),
    "ORE-1 3 dice": ("one_roll_engine", "novice[skill=3]", "novice", "our_set > 0", 0.28),
    "ORE-1 4 dice": ("one_roll_engine", "novice", "novice", "our_set > 0", 0.496),
    "ORE-1 5 dice": ("one_roll_engine", "adept", "novice", "our_set > 0", 0.6976),
    "ORE-1 6 dice": ("one_roll_engine", "master", "novice", "our_set > 0", 0.8488),
    "ORE-1 7 dice": ("one_roll_engine", "master[skill=7]", "novice", "our_set > 0", 0.93952),
    "ORE-2 4 dice": ("one_roll_engine", "novice", "novice", "sets(keep(ours, it >= 7)) > 0", 0.2056),
    "ORE-2 6 dice": ("one_roll_engine", "master", "novice", "sets(keep(ours, it >= 7)) > 0", 0.4168),
}


@pytest.mark.parametrize(("name", "first", "second", "test", "chance"), CHANCES.values(), ids=CHANCES)
def test_chances_in_one_attack(name, first, second, test, chance):
    assert_chance(name, first, second, test, chance)


def test_sw_7_by_the_files_own_wounds():
    wounds = step_chances(example("savage_worlds"), "hero", "hero", "deals")
    assert (1 - wounds[0], 1 - wounds[0] - wounds[1]) == six_places((0.211230, 0.108018))


def test_ore_3_a_contest():
    assert_one_go("one_roll_engine", "1 master", "1 novice", first=0.662618, second=0.228661, draw=0.108721)


def test_wes_1_last_blows():
    assert_known(matchup(example("wesnoth"), "1 grunt[health=1]", "1 grunt[health=1]"), dead=[1 - 0.7216])


def test_wes_2_one_exchange():
    fight = matchup(example("wesnoth"), "1 spearman", "1 grunt")
    assert_known(fight, dead=[0.1024, 0.60192], taken=[18 - 12.096])


def test_an_assault_at_two_to_one():
    # Of the six results, one eliminates the defender, two drive it back, one is an exchange and two repel an attacker.
    assert_one_go("hex_and_counter", "2 infantry", "1 infantry", first=4 / 6, dead=[1 / 6, 2 / 6], fled=[2 / 6, 2 / 6])


def test_nerve_is_tested_after_a_loss():
    # The samurai shoots one ganger dead. The other has no success on three dice 8 times in 27.
    sides = "1 samurai[shooting=60, dodge=0]", "2 ganger[attacks=0, health=1, dodge=0, soak=0]"
    assert_known(matchup(example("success_pools"), *sides, **{"bout.rounds": 1}), fled=[0, 8 / 27])


def test_each_parry_in_a_round_is_harder():
    # Three sure blows of 1 or 2 damage, parried 80%, 50% and 20% of the time. One in five is special.
    brigands, duellist = "3 brigand[skill=100, damage=1]", "1 duellist[attacks=0, armour=0]"
    assert_one_go("d100_parries", brigands, duellist, dealt=[(0.2 + 0.5 + 0.8) * 1.2])
