"""The core rules, M14 to M38, with their rulings and worked examples; and the bout and the tactics."""

import pytest
from monsters_loaded import GUARD, fight, game, street

from fairfight.sim.matchups.engines import skirmish


def test_m14_a_pool_is_at_most_ten_and_needs_two_alike():
    played = fight("brute[arm.dice=14]", "brute", "", "")
    assert (played.said("roll", "pool"), played.events("attack")) == ([10, 8], [])


@pytest.mark.parametrize(("stats", "order"), [("out_think=0", [2, 3, 0, 1]), ("brains=4", [0, 1, 2, 3])])
def test_m15_the_lowest_brains_and_out_think_declares_first_and_its_monster_next(stats, order):
    played = street("kid + brute", f"kid[{stats}] + brute")
    assert [[event.actor for event in played.events("turn", round)] for round in (1, 2)] == [order, order]


@pytest.mark.parametrize(
    ("second", "rolls", "order"),
    [
        ("brute", ("2x9", "3x3"), [1, 0]),
        ("brute", ("3x3", "2x9"), [0, 1]),
        ("brute", ("2x3", "2x4"), [1, 0]),
        ("brute[arm.dice=9]", ("2x3", "2x3"), [1, 0]),
        ("brute[arm.dice=7]", ("2x3", "2x3"), [0, 1]),
    ],
)
def test_m16_wider_goes_first_then_higher_then_the_larger_pool(second, rolls, order):
    assert [it.actor for it in fight("brute", second, *rolls, hit_spoils_set=False).events("attack")] == order


@pytest.mark.parametrize(("dice", "spare_pay", "pool"), [(8, False, 7), (14, False, 9), (14, True, 10)])
def test_m17_a_second_action_costs_a_die(dice, spare_pay, pool):
    played = fight(f"brute[arm.dice={dice}, tactic=guarded]", "brute", spare_dice_pay=spare_pay)
    assert played.said("roll", "pool", by=0) == [pool]


def test_m17_the_die_comes_from_the_smallest_pool():
    played = fight("kid[tactic=guarded, kicking=4, dodge=3]", "kid")
    assert played.said("roll", "pool", by=0) == [3 + 3 - 1]


@pytest.mark.parametrize(
    ("attack", "guarded", "lost"),
    [
        ("2x5", "3x8", ([], [])),
        ("2x5", "3x8 2x3", ([("back", 1)], [])),
        ("", "3x8 2x3", ([("head", 2)], [])),
        ("2x9", "3x8 2x10", ([("head", 2)], [])),
    ],
)
def test_m17_each_action_needs_a_set_and_the_defence_takes_the_best_only_if_it_is_of_use(attack, guarded, lost):
    played = fight("brute", GUARD, attack, guarded, hit_spoils_set=False)
    assert (played.lost(0), played.lost(1)) == lost


def test_m18_3x8_against_3x7_2x6_and_2x3_lets_only_the_2x3_land():
    assert fight("brute[arm.spray=2]", GUARD, "3x7 2x6 2x3", "3x8").lost(1) == [("back", 1)]


@pytest.mark.parametrize(("needs", "lost"), [("width_and_height", [("head", 2)]), ("height_only", [])])
def test_m18_2x8_is_too_slow_for_3x7(needs, lost):
    assert fight("brute", GUARD, "3x7", "2x8", defence_needs=needs).lost(1) == lost


def test_m18_a_defence_must_be_as_high_and_wins_ties():
    assert fight("brute", GUARD, "2x6", "2x6").lost(1) == []
    assert fight("brute", GUARD, "2x6", "3x5", hit_spoils_set=False).lost(1) == [("chest", 1)]


def test_m18_too_few_gobble_dice_only_weaken_an_attack():
    assert fight("brute", "brute[arm.wicked_fast=3, tactic=guarded]", "5x7", "2x8").lost(1) == [("head", 2)]


def test_m19_height_is_the_location_and_its_dice_are_its_pool():
    played = fight("brute", "brute", "4x2", "")
    assert (played.lost(1), played.said("roll", "pool", 2, 1)) == ([("arm", 3)], [5])


@pytest.mark.parametrize(("base", "damage"), [("width_minus_one", 2), ("width", 3)])
def test_m20_damage_is_width_less_one(base, damage):
    assert fight("brute", "brute", "3x5", "", base_damage=base).lost(1) == [("chest", damage)]


def test_m21_damage_rolls_over_upwards_ignoring_tough_and_wraps():
    assert fight("brute", "brute[chest.tough=5]", "8x3", "").lost(1) == [("back", 5), ("chest", 2)]
    assert fight("brute", "brute[head.dice=1]", "3x10", "").lost(1) == [("head", 1), ("arm", 1)]
    assert fight("brute", "brute[back.dice=0, chest.dice=0, head.tough=5]", "3x3", "").lost(1) == [("head", 2)]


def test_extras_go_when_their_location_empties():
    played = fight("brute[arm.spray=1]", "brute[back.dice=1, back.tough=2]", "4x3 2x4", "")
    assert played.lost(1) == [("back", 1), ("chest", 1)]
    second = "brute[arm.gnarly=3, head.attacks=true]"
    assert fight("brute[arm.gnarly=5]", second, "4x1", "3x5").lost(0) == [("chest", 1)]


@pytest.mark.parametrize(
    ("second", "roll", "spoils", "lost"),
    [
        ("brute", "3x3", True, [("back", 1)]),
        ("brute", "2x3", True, []),
        ("brute", "2x3", False, [("back", 1)]),
        ("brute[chest.tough=3]", "2x3", True, [("back", 1)]),
        ("brute[arm.spray=1]", "2x3 2x9", True, [("back", 1)]),
    ],
)
def test_m22_whoever_is_hurt_loses_a_die_from_its_best_set(second, roll, spoils, lost):
    assert fight("brute", second, "4x5", roll, hit_spoils_set=spoils).lost(0) == lost


def test_m24_only_attacks_attacks_and_only_defends_defends():
    played = fight("brute[head.dice=20, arm.defends=false, tactic=guarded]", "brute")
    assert (played.said("turn", "location", by=0), played.said("turn", "guard", by=0)) == (["arm"], [None])


@pytest.mark.parametrize(("behind", "lost"), [(1, []), (2, [("feet", 1)])])
def test_m24_a_monster_defends_its_kid_if_it_is_nearby(behind, lost):
    pair, rolls = f"kid[tactic=taunter] + {GUARD}", ("2x10", "", "", "", "3x9", "2x1")
    changes = {"tactics.taunter.hangs_back": behind, "hit_spoils_set": False}
    played = street(pair, "brute[arm.range=5]", *rolls, starts=(3, 3), **changes)
    assert (played.targets(2, 2), played.lost(0, 2)) == ([0], lost)


@pytest.mark.parametrize(("gnarly", "tough", "lost"), [(2, 0, [("chest", 4)]), (2, 3, [("chest", 1)]), (0, 3, [])])
def test_m25_gnarly_adds_and_tough_takes_off(gnarly, tough, lost):
    assert fight(f"brute[arm.gnarly={gnarly}]", f"brute[chest.tough={tough}]", "3x5", "").lost(1) == lost


def test_m26_wicked_fast_adds_speed_and_no_damage():
    played = fight("brute[arm.wicked_fast=2]", "brute", "2x3", "3x5")
    assert (played.lost(0), played.lost(1)) == ([("chest", 1)], [("back", 1)])


def test_m28_area_hurts_everyone_in_the_spot_but_the_attacker():
    played = fight("brute[arm.area=2] + brute", "brute + brute[back.tough=1]", "2x5", "", "", "", "@3 9")
    both = [("back", 1), ("head", 1)]
    assert [played.lost(who) for who in range(4)] == [[], both, [("chest", 1), *both], [("head", 1)]]


def test_m28_area_spares_other_spots_and_needs_a_hit():
    assert fight("brute[arm.area=1, arm.range=1] + brute", "brute", "2x5", "@3", range=2).lost(1) == []
    assert fight("brute[arm.area=2]", "brute", "", "").lost(1) == []


@pytest.mark.parametrize(("rounds", "burnt"), [(3, [1, 1, 1, 0]), (1, [1, 0, 0, 0]), (0, [0, 0, 0, 0])])
def test_m29_a_fire_takes_a_die_a_round_whatever_the_tough(rounds, burnt):
    played = fight("brute[arm.burn=1]", "brute[chest.tough=4]", "2x5", *[""] * 7, burn_rounds=rounds)
    assert [played.lost(1, round) for round in (1, 2, 3, 4)] == [[("chest", 1)] * dice for dice in burnt]


def test_m29_a_new_burn_restarts_the_count_and_fire_does_not_roll_over():
    played = fight("brute[arm.burn=1]", "brute[chest.tough=4]", "2x5", "", "2x5", *[""] * 7)
    assert [len(played.lost(1, round)) for round in (1, 2, 3, 4, 5)] == [1, 1, 1, 1, 0]
    played = fight("brute[arm.burn=1]", "brute[chest.dice=2]", "2x5", "", "", "")
    assert (played.lost(1, 1), played.lost(1, 2)) == ([("chest", 1), ("chest", 1)], [])


@pytest.mark.parametrize(
    ("height", "stat"), [(2, "feet"), (3, "guts"), (6, "guts"), (7, "hands"), (8, "hands"), (9, "brains"), (10, "face")]
)
def test_m31_a_kids_stats_are_its_locations(height, stat):
    assert fight("brute", "kid", f"2x{height}").lost(1) == [(stat, 1)]


def test_m31_m32_a_kid_attacks_with_its_larger_pool_of_stat_and_skill():
    played = fight("kid", "kid[kicking=4]")
    assert (played.said("turn", "location"), played.said("roll", "pool")) == (["hands", "feet"], [3 + 2, 3 + 4])


@pytest.mark.parametrize(
    ("attacker", "stats", "defence", "pool"),
    [("kid", "dodge=3", "feet", 6), ("kid", "blocking=4", "hands", 7), ("kid[tactic=sneerer]", "courage=1", "guts", 5)],
)
def test_m32_kids_dodge_block_and_stand_up_to_putdowns(attacker, stats, defence, pool):
    played = street(
        attacker, f"kid[out_think=5, tactic=ducker, {stats}]", "2x5", "2x6", starts=(1, 1), tactics=["none"]
    )
    assert (played.said("turn", "location", by=1), played.said("roll", "pool", by=1)) == ([defence], [pool])
    assert played.lost(1) == []


def test_m32_a_monster_can_guard_its_kid_from_a_punch_but_not_from_a_putdown():
    pair, rolls = f"kid + {GUARD}", ("2x5", "", "3x6")
    assert fight("kid", pair, *rolls, hit_spoils_set=False).lost(1) == []
    assert fight("kid[tactic=sneerer] + brute", pair, "2x5", "", "", "3x6").lost(2) == [("guts", 1)]


def test_m32_putdowns_reach_farness_3_and_kids_cannot_hurt_monsters():
    assert fight("kid[tactic=sneerer]", "kid", range=3).said("roll", "pool") == [2 + 2]
    assert not fight("kid[tactic=sneerer]", "kid", range=4).events("roll")
    assert not fight("kid", "brute").events("roll", by=0)


def test_m33_relationships_are_lent_once_each_largest_first_and_lose_a_die_on_a_failure():
    lender = "kid[remember=0, brains=1] + brute[arm.dice=6]"
    played = street(lender, "brute", "", "", "2x9", *[""] * 5, starts=(1, 1), tactics=["all_out"])
    assert [played.said("roll", "pool", round, 1) for round in (1, 2, 3, 4)] == [[9], [8], [7], [6]]
    assert [played.said("strain", "dice", round) for round in (1, 2, 3)] == [[2], [], [0]]


def test_m33_a_relationship_must_fit_the_pool_and_bouts_have_none():
    assert street("kid + brute", "brute", starts=(1, 1), tactics=["all_out"]).said("lend", "dice") == [2]
    assert street("kid", "kid", starts=(1, 1), tactics=["all_out"]).said("roll", "pool") == [5 + 3, 5 + 3]
    assert not fight("kid[tactic=all_out] + brute", "brute").events("lend")


def test_m34_hurt_feelings_hurt_the_monster_too_ignoring_tough():
    played = fight("kid[tactic=sneerer]", "kid + brute[chest.tough=5]", "3x6", "", "")
    assert (played.lost(1), played.lost(2)) == ([("guts", 2)], [("chest", 2)])


def test_m34_an_emptied_location_empties_the_kids_at_that_height_or_else_its_lowest_number():
    pair = "kid[brains=2] + brute[head.dice=1, chest.dice=1]"
    assert fight("brute", pair, "2x9", "").lost(1) == [("brains", 2)]
    played = fight("brute", pair, "3x6", "")
    assert played.lost(1) == [("guts", 4), ("hands", 3)]
    assert [event.actor for event in played.events("lost")] == [1]


@pytest.mark.parametrize(("big", "spot"), [(0, 2), (1, 3)])
def test_m35_m38_a_move_is_as_many_steps_as_the_speed_factor(big, spot):
    assert street(f"brute[big={big}]", "kid", starts=(1, 6)).spots(0, 1) == [spot]


def test_m35_only_a_difference_in_bigness_matters():
    played = fight("brute[big=2]", "brute[big=2]", "3x5", "")
    assert (played.said("roll", "pool"), played.lost(1)) == ([8, 8], [("chest", 2)])


def test_m36_the_bigger_hits_harder_and_is_tougher():
    played = fight("brute[big=2]", "brute", "2x5", "4x5", hit_spoils_set=False)
    assert (played.lost(0), played.lost(1)) == ([("chest", 3 - 2)], [("chest", 1 + 2)])


@pytest.mark.parametrize(("effect", "pool", "order"), [("both", 9, [1, 0]), ("might_only", 8, [0, 1])])
def test_m36_the_smaller_gains_a_die_and_speed(effect, pool, order):
    played = fight("brute[big=1]", "brute", "2x9", "2x3", bigness_effect=effect, hit_spoils_set=False)
    assert (played.said("roll", "pool", by=1), [it.actor for it in played.events("attack")]) == ([pool], order)


@pytest.mark.parametrize(("scenario", "farness"), [("street", 4), ("classroom", 2)])
def test_m37_a_street_starts_at_farness_4_and_a_classroom_at_2(scenario, farness):
    spots = [int(piece.at[0]) for piece in skirmish(game(), scenario).record(0, 0).pieces]
    assert spots == [spots[0]] * 2 + [spots[0] + farness - 1] * 2


def test_m38_an_attack_is_lost_if_its_target_then_steps_out_of_reach():
    played = street("brute", "kid[tactic=taunter] + brute", "", "3x9", "", starts=(3, 4), tactics=["none", "none"])
    assert (played.targets(0, 2), len(played.events("miss", 2)), played.events("roll", 2, 0)) == ([1], 1, [])


@pytest.mark.parametrize(
    ("ruling", "gnarly", "height", "is_out"),
    [
        ("helpless", 5, 1, False),
        ("helpless", 6, 1, True),
        ("half_dice", 10, 3, False),
        ("half_dice", 11, 3, True),
        ("all_dice", 22, 1, False),
        ("all_dice", 23, 1, True),
    ],
)
def test_when_a_monster_of_24_dice_is_out(ruling, gnarly, height, is_out):
    played = fight(f"brute[arm.gnarly={gnarly}]", "brute", f"2x{height}", "", monster_out=ruling)
    assert bool(played.events("lost")) == is_out


@pytest.mark.parametrize(
    ("stats", "location"),
    [
        ("head.dice=8", "arm"),
        ("head.dice=9", "head"),
        ("head.gnarly=1, head.spray=1, head.splash=1", "head"),
        ("head.awesome=3", "head"),
        ("head.dice=20, arm.gnarly=2", "arm"),
        ("head.dice=1, head.gnarly=20", "arm"),
    ],
)
def test_a_monster_attacks_with_its_best_scoring_location(stats, location):
    assert fight(f"brute[head.attacks=true, {stats}]", "brute").said("turn", "location", by=0) == [location]


def test_the_target_has_fewest_dice_monsters_first_and_then_as_listed():
    assert fight("brute", "kid + brute[head.dice=7] + 2 brute").targets(0, 1) == [3]


def test_one_who_is_out_loses_its_sets_and_those_aimed_at_it():
    played = fight("brute[arm.gnarly=6] + brute", "2 brute", "4x1", "2x5", "3x5", "", hit_spoils_set=False)
    assert [event.actor for event in played.events("attack")] == [0]


def test_a_side_loses_with_its_monsters_and_both_at_once_is_a_draw():
    record = fight("brute[arm.gnarly=6]", "kid + brute", "2x1", "").record
    assert (record.winner, record.ending, record.rounds) == (0, "knockout", 1)
    weak = "brute[arm.dice=3, arm.burn=1]"
    record = fight(weak, weak, "2x1", "2x2", hit_spoils_set=False).record
    assert (record.winner, record.ending, record.rounds) == (None, "both out", 1)


def test_a_stalemate_is_told_from_the_round_limit():
    assert fight("brute", "brute", range=2).record.ending == "stalemate"
    record = fight("brute", "brute", *[""] * 10).record
    assert (record.ending, record.rounds) == ("round limit", 5)


def test_guarded_goes_all_out_below_6_dice():
    played = fight("brute[arm.dice=6, tactic=guarded]", "brute", "", "2x1")
    assert [played.said("turn", "guard", round, 0) for round in (1, 2)] == [["defend"], [None]]


def test_a_tangler_renews_its_tangle_in_time_and_its_kid_taunts_while_it_has_3_guts():
    played = fight("brute[arm.useful=tangle, tactic=tangler]", "zipwing", "3x4", "", "", "=1 2 3 4 5 6 7 8")
    assert [played.said("turn", "action", round, 0) for round in (1, 2, 3)] == [["tangle"], ["attack"], ["tangle"]]
    assert played.said("turn", "aim", by=0) == ["talons"]
    kids = "kid[tactic=tangler, guts=3] + kid[tactic=tangler, guts=2] + brute"
    assert fight(kids, "brute").said("turn", "action")[:3:2] == ["taunt", "help"]


def test_a_grappler_tangles_then_holds_then_helps_while_both_last():
    """A width of 4 lasts the next three rounds, so the tangle is renewed in the last of them."""
    played = fight("kid[tactic=grappler] + worm", "brute", "4x4", "", "", "4x5", "", "", "")
    actions = [played.said("turn", "action", round, 0)[0] for round in (1, 2, 3, 4)]
    assert actions == ["tangle", "hold", "help", "tangle"]
    assert (played.said("turn", "aim", by=0), played.said("turn", "action", 2, 2)) == (["arm"], [None])


def test_a_grappler_too_far_off_to_grab_helps():
    played = street("kid + brute", "brute", starts=(1, 6), tactics=["grappler", "all_out"])
    assert played.said("turn", "action", by=0) == ["help"]


def test_a_bully_sets_up_and_puts_down_by_turns():
    played = fight("kid[tactic=bully] + brute", "kid + brute", *[""] * 12)
    assert [played.said("turn", "action", round, 0)[0] for round in (1, 2, 3, 4)] == ["set up", "putdown"] * 2


def test_monsters_close_until_they_reach_and_kids_keep_a_spot_behind():
    played = street("kid + brute[arm.range=1]", "brute[arm.range=5]", *[""] * 6, starts=(1, 6), tactics=["all_out"])
    assert (played.spots(1, 1, 2, 3, 4), played.spots(0, 1, 2, 3, 4)) == ([2, 3, 4, 5], [None, 2, 3, 4])
    assert played.spots(2, 1, 2, 3, 4) == [None] * 4
