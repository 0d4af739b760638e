"""The author's manoeuvres and extras, M1 to M12, with their rulings and worked examples."""

import pytest
from monsters_loaded import GUARD, fight, street


def test_m1_a_kid_who_taunts_at_width_3_is_the_only_target_for_2_rounds():
    played = fight("kid[tactic=taunter] + brute", "brute", "3x4", *[""] * 11)
    assert played.targets(2, 1, 2, 3, 4) == [1, 0, 0, 1]
    assert played.lost(2) == []


def test_m1_a_tangle_bars_the_best_attack_and_takes_nobody_out():
    played = fight("brute[arm.useful=tangle, tactic=tangler]", "brute", "3x4", "", "", "", "", "")
    assert [played.said("turn", "location", round, 1) for round in (1, 2, 3, 4)] == [["arm"], [None], [None], ["arm"]]
    assert not any(played.events("lost", round) for round in (1, 2, 3, 4))


def test_m1_a_hold_stops_moving():
    played = street("brute[arm.useful=hold, arm.range=5, tactic=holder]", "brute", "2x4", "", "", starts=(1, 6))
    assert played.spots(1, 1, 2, 3) == [5, None, 4]


def test_m1_a_monster_can_taunt_and_a_taunt_ends_when_the_taunter_is_out():
    goader = "brute[arm.useful=taunt, head.dice=20, tactic=goader]"
    played = fight(f"brute + {goader}", "brute[arm.gnarly=1]", "", "5x4", "", "", "", "7x1")
    assert played.targets(2, 1, 2, 3) == [0, 1, 0]


def test_m1_can_be_defended_like_an_attack():
    assert not fight("brute[arm.useful=tangle, tactic=tangler]", GUARD, "2x4", "2x5").events("tangle")


def test_m2_help_adds_its_width_next_round_and_then_lapses():
    played = fight("kid[tactic=all_out] + brute[arm.dice=5]", "brute", "3x2", *[""] * 5)
    assert [played.said("roll", "pool", round, 1) for round in (1, 2, 3)] == [[5], [8], [5]]


def test_m2_only_kids_give_help():
    assert fight("2 brute[tactic=all_out]", "brute").said("turn", "action") == ["attack"] * 3


def test_m3_a_set_up_of_2x7_on_4_dice_gives_the_next_punch_2_more():
    played = fight("kid[tactic=boxer, remember=1]", "kid", "2x7", "")
    assert played.said("roll", "pool", 1, 0) == [4]
    assert (played.said("turn", "location", 2, 0), played.said("roll", "pool", 2, 0)) == (["hands"], [3 + 2 + 2])


@pytest.mark.parametrize(
    ("bought", "damage"), [("big=1", 3), ("arm.big=1, back.big=1, chest.big=1", 2), ("big=2, head.big=1", 3)]
)
def test_m4_big_counts_only_where_every_location_has_it(bought, damage):
    assert fight(f"brute[{bought}]", "brute", "3x5", "").lost(1) == [("chest", damage)]


@pytest.mark.parametrize(
    ("ranks", "returned"), [(0, []), (1, [("chest", 1)]), (2, [("chest", 2)]), (4, [("chest", 4)])]
)
def test_m5_3x6_bounces_2x5_with_a_rank_of_gnarly_for_each_rank_after_the_first(ranks, returned):
    played = fight("brute[arm.gnarly=3]", f"brute[arm.bounce={ranks}, tactic=guarded]", "2x5", "3x6")
    assert (played.lost(0), played.lost(1)) == (returned, [])


@pytest.mark.parametrize("defence", ["2x6", "3x5"])
@pytest.mark.parametrize(("needs", "returned"), [("beat_both", []), ("match_both", [("chest", 1)])])
def test_m5_needs_both_width_and_height_and_speed_is_no_help(defence, needs, returned):
    bouncer = "brute[arm.bounce=1, arm.wicked_fast=2, tactic=guarded]"
    played = fight("brute", bouncer, "2x5", defence, bounce_needs=needs)
    assert (played.lost(0), played.lost(1)) == (returned, [])


@pytest.mark.parametrize(("ranks", "returned"), [(1, [("chest", 1)]), (2, [("chest", 1), ("back", 1)])])
def test_m5_a_further_rank_returns_one_more_attack(ranks, returned):
    assert (
        fight("brute[arm.spray=1]", f"brute[arm.bounce={ranks}, tactic=guarded]", "2x5 2x3", "3x6").lost(0) == returned
    )


def test_m5_carries_gnarly_before_other_extras():
    attacker = "brute[arm.gnarly=1, arm.splash=1]"
    assert fight(attacker, "brute[arm.bounce=2, tactic=guarded]", "2x5", "3x6").lost(0) == [("chest", 2)]
    assert fight(attacker, "brute[arm.bounce=3, tactic=guarded]", "2x5", "3x6").lost(0) == [("chest", 2), ("back", 2)]


@pytest.mark.parametrize(
    ("harm", "roll", "lost"), [("acid", "7x5", []), ("acid", "2x3", [("back", 1)]), ("blunt", "2x5", [("chest", 1)])]
)
def test_m6_immunity_guards_one_location_against_one_harm(harm, roll, lost):
    assert fight(f"brute[harm={harm}]", "brute[chest.immunity=acid]", roll, "").lost(1) == lost


def test_m6_immunity_stops_extras_roll_over_and_fire():
    assert fight("brute[arm.splash=1, arm.burn=1]", "brute[chest.immunity=blunt]", "3x5", "").lost(1) == []
    assert fight("brute", "brute[chest.immunity=blunt]", "8x3", "").lost(1) == [("back", 5)]
    assert fight("brute[arm.burn=1]", "brute[chest.immunity=fire]", "3x5", "").lost(1) == [("chest", 2)]


@pytest.mark.parametrize(
    ("stats", "reach"), [("arm.range=0", 1), ("arm.range=2", 3), ("big=1", 2), ("big=1, arm.range=1", 4), ("big=2", 5)]
)
def test_m7_m35_m38_reach_is_1_plus_range_times_the_bigness_factor(stats, reach):
    assert fight(f"brute[{stats}]", "brute", range=reach).events("roll", by=0)
    assert not fight(f"brute[{stats}]", "brute", range=reach + 1).events("roll", by=0)


def test_m8_sweet_lengthens_a_useful_roll_and_neither_makes_nor_speeds_a_set():
    sweet = "brute[arm.useful=tangle, arm.sweet=2, tactic=tangler]"
    assert fight(sweet, "brute", "2x4", "").said("tangle", "until") == [1 + 3]
    assert not fight(sweet, "brute", "", "").events("tangle")
    assert not fight(sweet, "brute", "2x4", "2x5").events("tangle")


def test_m9_splash_1_on_the_first_location_hits_the_next_too():
    assert fight("brute[arm.splash=1]", "brute", "3x1", "").lost(1) == [("arm", 2), ("back", 2)]


def test_m9_splash_5_hits_six_locations_if_there_are_six():
    assert sorted(fight("brute[arm.splash=5]", "worm", "2x4", "").lost(1)) == [(name, 1) for name in "abcdef"]
    assert len(fight("brute[arm.splash=5]", "brute", "2x4", "").lost(1)) == 4


@pytest.mark.parametrize(
    ("target", "splashed"),
    [
        ("brute", [("back", 3)]),
        ("brute[head.tough=1]", [("head", 2)]),
        ("brute[head.tough=3]", []),
        ("brute[head.dice=1]", [("head", 1)]),
        ("brute[back.dice=0]", [("arm", 3)]),
    ],
)
def test_m9_the_target_takes_the_splash_where_it_loses_least(target, splashed):
    assert fight("brute[arm.splash=1]", target, "4x5", "").lost(1) == [("chest", 3), *splashed]


def test_m9_needs_the_same_bigness_and_may_be_ruled_one_point():
    assert fight("brute[arm.splash=1]", "brute[big=1]", "4x5", "").lost(1) == [("chest", 2)]
    played = fight("brute[arm.splash=1]", "brute", "4x5", "", splash_damage="one_point")
    assert played.lost(1) == [("chest", 3), ("back", 1)]


@pytest.mark.parametrize(
    ("ranks", "thrown", "dice"),
    [
        (1, "1 2 3 4", "10 4 3 2 1"),
        (2, "1 2 3 4 7", "7 7 4 3 2"),
        (2, "3 3 5 6 7", "7 6 3 3 3"),
        (2, "3 3 3 8 8", "8 3 3 3 3"),
        (5, "1 2 3 4", "10 10 10 4 3"),
        (20, "1 2 3 4 7", "7 7 7 7 7"),
    ],
)
def test_m10_m27_an_odd_rank_of_awesome_sets_a_die_and_each_pair_turns_one(ranks, thrown, dice):
    assert fight(f"brute[arm.dice=5, arm.awesome={ranks}]", "brute", f"={thrown}").said("roll", "dice", by=0) == [dice]


def test_m10_awesome_finds_a_set_for_a_second_action_before_it_widens():
    played = fight("brute[arm.dice=6, arm.awesome=2, tactic=guarded]", "brute", "=3 3 5 6 7")
    assert played.said("roll", "dice", by=0) == ["7 7 6 3 3"]


@pytest.mark.parametrize(
    ("ranks", "ruling", "sets"),
    [(0, "ranked", 1), (1, "ranked", 2), (2, "ranked", 3), (1, "all_sets", 4), (0, "all_sets", 1)],
)
def test_m11_m30_spray_uses_a_set_a_rank_or_every_set(ranks, ruling, sets):
    played = fight(f"brute[arm.spray={ranks}]", "brute", "2x9 2x6 2x4 2x2", "", spray=ruling)
    assert played.said("attack", "height") == [9, 6, 4, 2][:sets]


def test_m12_a_thunder_strike_trades_dice_for_gnarly_as_often_as_ruled():
    played = fight("brute[thunder_keeps=5]", "brute", "2x7", "", "2x5", "", thunder_strikes=1)
    assert [played.said("roll", "pool", round, 0) for round in (1, 2)] == [[5], [8]]
    assert (played.lost(1, 1), played.lost(1, 2)) == ([("head", 1 + 3)], [("chest", 1)])
    assert fight("brute[thunder_keeps=5]", "brute").said("roll", "pool", by=0) == [8]


def test_m12_a_kid_may_thunder_with_a_putdown_or_a_punch():
    """Face 2 + Putdown 2 gives up 1 die of 4, and Hands 3 + Punching 2 gives up 2 of 5. A pair deals 1 without them."""
    sneer = fight("kid[tactic=sneerer, thunder_keeps=3] + worm", "kid + brute", "2x5", "", "", "", thunder_strikes=1)
    assert (sneer.said("roll", "pool", by=0), sneer.lost(2), sneer.lost(3)) == ([3], [("guts", 2)], [("chest", 2)])
    punch = fight("kid[thunder_keeps=3]", "kid", "2x5", "", thunder_strikes=1)
    assert ([punch.said("roll", "pool", round, 0) for round in (1, 2)], punch.lost(1)) == ([[3], [5]], [("guts", 3)])


def test_m12_only_an_attack_can_thunder():
    played = fight("kid[tactic=taunter, thunder_keeps=2] + worm", "brute", thunder_strikes=1)
    assert (played.said("turn", "action", by=0), played.said("roll", "pool", by=0)) == (["taunt"], [6])
