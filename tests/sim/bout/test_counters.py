"""Counters, turn start and round end. Every answer is worked out by hand, and all three judges must give it."""

import pytest
from judges import check, matchup


def game(rounds, more, deals="power"):
    """A man, and a post that takes any amount of damage and does nothing."""
    return f"""
        units.man = {{ power = 1, guard = 0, health = 9 }}
        units.post = {{ power = 0, guard = 0, attacks = 0, health = 99 }}
        attack.deals = "{deals}"
        bout = {{ first = "listed", rounds = {rounds} }}
        {more}
    """


def test_a_counter_stays_between_0_and_its_max():
    more = "counters.rage.max = 2\nattack.gains.rage = 'if(round == 4, -5, 1)'"
    check(game(6, more, "rage"), "1 man", "1 post", dealt=[0 + 1 + 2 + 2 + 0 + 1])


def test_a_counter_starts_where_the_file_or_the_side_says():
    rules = game(1, "counters.rage = { max = 5, start = 'd3' }", "rage")
    check(rules, "2 man + 1 man[rage=5] + 1 man[rage]", "1 post", dealt=[4, 5, 1])


def test_effects_change_stats_while_a_counter_is_above_0():
    more = "counters.broken.effects.guard = 'guard - 2'\nattack.gives.broken = 1"
    check(game(3, more, "power - target.guard"), "1 man", "1 post", dealt=[1 + 3 + 3])


def test_effects_apply_after_weapons_in_the_order_of_the_counters():
    more = """
        units.knight = { power = 1, weapons = ["axe"] }
        weapons.axe.power = "power + 2"
        counters.angry.effects.power = "power * 3"
        counters.tired.effects.power = "power - 1"
    """
    check(game(1, more), "1 knight[tired, angry]", "1 post", dealt=[(1 + 2) * 3 - 1])


def test_a_counter_ends_on_a_test_at_the_end_of_each_round():
    rules = game(3, "counters.rage = { start = 1, ends = 'd2 == 1' }", "rage")
    check(rules, "1 man", "1 post", dealt=[1 + 1 / 2 + 1 / 4])


def test_turn_start_can_skip_the_activation():
    check(game(3, "turn_start.skips = 'd3 == 1'"), "1 man", "1 post", attacks=[2])


def test_a_figure_lost_at_turn_start_does_not_attack():
    check(game(9, "turn_start.suffers = '4 * man'"), "1 man", "1 post", second=1, rounds=3, attacks=[2], taken=[9, 2])


@pytest.mark.parametrize(("when", "dealt"), [("turn_start", 1 + 2 + 3), ("round_end", 0 + 1 + 2)])
def test_gains_at_turn_start_or_round_end(when, dealt):
    check(game(3, f"counters.rage.max = 9\n{when}.gains.rage = 1", "rage"), "1 man", "1 post", dealt=[dealt])


@pytest.mark.parametrize(("when", "healed"), [("turn_start", 2), ("round_end", 4)])
def test_healing_at_turn_start_or_round_end(when, healed):
    check(game(2, f"{when}.heals = '2 * attacking'"), "1 man", "1 man[power=3]", taken=[6, 2], healed=[healed, 0])


def test_suffering_at_round_end_is_not_passed_on():
    rules = game(1, "round_end.suffers = 'each(3, 9 * man)'")
    check(rules, "1 man + 1 post", "1 post", dead=[1, 0, 0], taken=[9, 0, 1])


def test_round_end_reads_the_fight_as_it_stood():
    check(game(1, "round_end.flees = 'allies == 3'"), "3 man", "1 post", fled=[3, 0], second=1)


def test_round_end_can_put_both_sides_out():
    check(game(1, "round_end.flees = true"), "1 man", "1 post", both_out=1)


def test_there_is_no_round_end_once_the_bout_is_decided():
    check(game(1, "round_end.flees = true"), "1 man", "1 post[health=1]", first=1)


@pytest.mark.parametrize(("name", "taken"), [("losses", 1 + 2 + 3), ("new_losses", 1 + 1 + 1)])
def test_losses_so_far_and_in_this_round(name, taken):
    rules = game(3, f"round_end.suffers = '{name} * (health > 1)'")
    check(rules, "1 man", "3 post[health=1] + 1 post", taken=[0, 3, taken])


@pytest.mark.parametrize(("target", "wins", "is_plain"), [("man", 2 / 3, True), ("man[cover]", 1 / 2, False)])
def test_a_counter_that_nothing_sets_leaves_a_bout_plain(target, wins, is_plain):
    text = (
        "format = 1\nunits.man = {}\ncounters.cover = {}\nattack.deals = 'd6 - target.cover > 3'\nbout.first = 'listed'"
    )
    fight = matchup(text, "man", target)
    assert fight.plan.is_plain == is_plain
    assert fight.exact().wins[0] == pytest.approx(wins)
