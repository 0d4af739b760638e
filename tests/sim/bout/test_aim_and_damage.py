"""Who is hit, and what a hit does. Every answer is worked out by hand, and all three judges must give it."""

import pytest
from judges import check, matchup

from fairfight.sim import run


def game(attack, bout="", more=""):
    """One round, in which only the archers attack."""
    return f"""
        units.archer = {{ cost = 1 }}
        units.rat = {{ attacks = 0, health = 2, cost = 3 }}
        units.ox = {{ attacks = 0, health = 6, cost = 2, tags = ["big"] }}
        units.dog = {{ attacks = 0, health = 4, cost = 1 }}
        attack = {{ {attack} }}
        bout = {{ first = "listed", rounds = 1 {bout and ", " + bout} }}
        {more}
    """


@pytest.mark.parametrize(
    ("target", "taken"),
    [
        ("'weakest'", [1, 2, 0]),
        ("'strongest'", [1, 0, 2]),  # the ox down to 4, and then the tie goes to the dog
        ("'most_hurt'", [3, 0, 0]),
        ("'listed'", [3, 0, 0]),
        ("'target.cost'", [0, 2, 1]),
        ("['not target.big', 'strongest']", [3, 0, 0]),
        ("['nearest', 'target.big']", [0, 0, 3]),
        ("'random'", [1 + 1 / 54, 1 - 1 / 27, 1 + 1 / 54]),  # one time in 9 the rat is dead before the third shot
    ],
)
def test_target_picks_who_is_hit(target, taken):
    check(game("deals = 1", f"target = {target}"), "3 archer", "1 dog + 1 rat + 1 ox", taken=[0, *taken])


def test_most_hurt_stays_on_a_figure_that_is_not_the_weakest():
    rules = game("deals = 1, when = 'target.big or place > 1'", "target = 'most_hurt'")
    check(rules, "3 archer", "1 rat + 1 ox", taken=[0, 0, 3])


def test_with_no_target_there_is_no_attack():
    check(game("deals = 1, when = 'not target.big'"), "3 archer", "1 ox + 1 rat", attacks=[2], taken=[0, 0, 2])


def test_all_first_deals_attacks_round_the_enemies():
    # Rat, ox, rat, ox, rat: the rat dies to its first, and the other two are spent for nothing.
    check(game("deals = 2", "aim = 'all_first'"), "5 archer", "1 ox + 1 rat", taken=[0, 4, 2])


@pytest.mark.parametrize(("excess", "dead", "wasted"), [("lost", 1, 3), ("spills", 2, 0)])
def test_excess_damage_is_lost_or_spills(excess, dead, wasted):
    check(game("deals = 5", f"excess = '{excess}'"), "1 archer", "3 rat", dead=[0, dead], wasted=[wasted])


def test_damage_with_nobody_left_to_take_it_is_wasted():
    check(game("deals = 5", "excess = 'spills'"), "1 archer", "2 rat", dealt=[4], wasted=[1])


def test_packets_go_on_to_the_next_target():
    check(game("deals = 'each(2, 3) + 1'"), "1 archer", "4 rat", dead=[0, 2], dealt=[5], wasted=[2])


def test_packets_stay_on_their_target_while_it_is_in():
    check(game("deals = 'each(4, 1)'", "target = 'strongest'"), "1 archer", "1 dog + 1 ox", taken=[0, 0, 4])


def test_packets_used_as_a_number_are_their_sum():
    check(game("deals = '1 * each(3, 2)'"), "1 archer", "3 rat", dead=[0, 1], wasted=[4])


def test_values_below_0_count_as_0():
    check(game("deals = 'd4 - 3', suffers = -1, mends = -1"), "1 archer", "1 ox", taken=[0, 1 / 4], healed=[0, 0])


def test_a_named_step_is_rolled_once_and_a_stat_each_time():
    check(game("roll = 'die', deals = 'roll == roll'", more="defaults.die = 'd6'"), "1 archer", "1 ox", dealt=[1])
    check(game("deals = 'die == die'", more="defaults.die = 'd6'"), "1 archer", "1 ox", dealt=[1 / 6])


def test_a_rerolled_step_keeps_its_value_and_uses_its_dice():
    rules = game("roll = 'd4', again = 'reroll(roll, it < 3)', deals = 'again != roll'")
    check(rules, "1 archer", "1 ox", dealt=[1 / 2 * 3 / 4])


def test_suffering_and_dealing_at_once_can_put_both_out():
    check(game("deals = 2, suffers = 1"), "1 archer", "1 rat", both_out=1)


def test_a_figure_lost_to_suffers_stops():
    check(game("deals = 1, suffers = 1"), "1 archer[attacks=3, health=2] + 1 rat", "1 ox", attacks=[2], dead=[1, 0, 0])


@pytest.mark.parametrize(
    ("suffers", "excess", "taken"), [("3", "lost", [0, 1]), ("3", "spills", [2, 1]), ("each(2, 3)", "lost", [3, 1])]
)
def test_suffers_passes_to_the_side_in_the_order_listed(suffers, excess, taken):
    check(game(f"suffers = '{suffers}'", f"excess = '{excess}'"), "1 ox + 1 archer", "1 rat", taken=taken)


def test_healing_follows_damage_and_stops_at_the_start():
    rules = game("deals = 3, suffers = 2, heals = 5, mends = 1")
    check(rules, "1 archer[health=3]", "1 ox", taken=[2, 3], healed=[2, 1])


def test_the_dead_are_not_healed_and_do_not_flee():
    rules = game("deals = 2, suffers = 1, heals = 1, mends = 1, routs = true, flees = true")
    check(rules, "1 archer", "1 rat", dead=[1, 1], fled=[0, 0], healed=[0, 0])


def test_routs_and_flees():
    rules = game("routs = 'd2 == 1', flees = 'd3 == 1'")
    check(rules, "1 archer", "1 ox", first=1 / 3, second=1 / 6, both_out=1 / 6, fled=[1 / 3, 1 / 2], dead=[0, 0])


def test_rolled_health_is_rolled_for_each_figure_and_is_at_least_1():
    # Each rat has 1, 1, 1 or 2 health, and the weaker of the two is shot.
    rules = game("deals = 1", more="units.mouse = { attacks = 0, health = 'd4 - 2' }")
    check(rules, "1 archer", "2 mouse", dead=[0, 15 / 16])


def test_rolled_attacks_are_rolled_for_each_figure():
    rules = game("deals = 1", more="units.slinger.attacks = 'd2 - 1'")
    check(rules, "2 slinger", "1 rat", first=1 / 4, attacks=[1])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("range", 7),
        ("round", 1),
        ("health + health_left", 10),
        ("target.health", 30),
        ("allies", 3),
        ("enemies", 4),
        ("allies(rat)", 2),
        ("enemies(big)", 1),
        ("target.allies", 4),
        ("target.enemies", 3),
        ("target.allies(dog) + 4 * target.enemies(rat)", 3 + 8),
        ("archer + 2 * big + 4 * target.big + 8 * target.ox", 13),
        ("target.unit == 'ox'", 1),
        ("attacking + 2 * defending + 4 * target.defending + 8 * answering", 5),
        ("place + losses", 1),
        ("Target.Cost", 2),
    ],
)
def test_names_that_a_formula_can_read(name, value):
    rules = game(f'deals = "{name}"', "target = 'listed'")
    check(rules, "2 rat + 1 archer[health=5]", "1 ox[health=30] + 3 dog", range=7, dealt=[0, value])


@pytest.mark.parametrize(("name", "dealt"), [("target.losses", 1 + 2 + 3 + 4), ("target.new_losses", 1 + 2 + 1 + 2)])
def test_a_targets_losses_are_those_of_its_own_side(name, dealt):
    # Each blow fells one figure, and what the archer suffers counts the losses that it read before the blow.
    rules = f"""
        units = {{ archer = {{ attacks = 2, health = 20 }}, rat = {{ attacks = 0 }} }}
        attack = {{ deals = 1, suffers = "1 + {name}" }}
        bout.rounds = 2
    """
    check(rules, "1 archer", "5 rat", taken=[dealt, 4])


def test_a_stat_wins_over_a_built_in_name_and_a_default():
    rules = game("deals = 'allies + power'", more="defaults = { allies = 3, power = 1 }")
    check(rules, "1 archer[power=2]", "1 ox", dealt=[5])


def test_a_target_such_as_4_plus_is_its_number():
    check(game("deals = 'd6 >= to hit'", more="defaults.to_hit = '5+'"), "1 archer", "1 ox", dealt=[1 / 3])


def test_own_dice_have_numbers_or_words():
    dice = "dice = { fudge = [-1, 0, 1], red = { hit = 4, eye = 2, blank = 2 } }"
    check(game("""deals = "count(pool(3, red), 'hit') + abs(fudge)\"""", more=dice), "1 archer", "1 ox", dealt=[13 / 6])


def test_a_table_uses_the_first_key_that_fits():
    table = """tables.t = { "..1" = 0, 3 = 6, "2-4" = 1, "7+" = "d3", else = 4 }"""
    check(game("deals = 't[d8]'", more=table), "1 archer", "1 ox", dealt=[(0 + 1 + 6 + 1 + 4 + 4 + 2 + 2) / 8])


def test_a_table_on_two_values():
    table = """tables.t = { columns = ["rat", "else"], "1..2" = [1, 2], "3.." = [3, 5] }"""
    check(game("deals = 't[d3, target.unit]'", more=table), "1 archer", "1 ox", dealt=[(2 + 2 + 5) / 3])


def test_a_winners_margin_is_its_strength_in_tenths_rounded_down():
    """The second strikes once before it falls, which leaves the first 2 of 3."""
    rules = "format = 1\nunits.man = {}\nattack.deals = 1\nbout.order = 'simultaneous'"
    fight = matchup(rules, "1 man[health=3]", "1 man")
    for tally in (fight.exact(), run.tally(fight, 1)):
        assert tally.margins[0].tolist() == [tenths == 6 for tenths in range(11)]
