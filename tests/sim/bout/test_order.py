"""Who acts when. Every answer is worked out by hand, and the solver, the kernel and the referee must all give it."""

import pytest
from judges import check


def game(bout, deals="1", more=""):
    """Unless `deals` says otherwise every attack kills, so whoever acts first wins."""
    return f"""
        units = {{ slow = {{ speed = 1 }}, fast = {{ speed = 2 }} }}
        attack.deals = "{deals}"
        bout = {{ {bout} }}
        {more}
    """


def test_by_default_a_coin_picks_who_starts():
    check(game(""), "1 slow", "1 fast", first=1 / 2, second=1 / 2, rounds=1)


def test_alternate_stops_a_lost_figure_at_once():
    check(game("first = 'listed'"), "2 slow", "3 fast", first=1, rounds=2, attacks=[3, 1], dead=[1, 3])


@pytest.mark.parametrize(("first", "wins"), [("listed", 1), ("coin", 1 / 2), ("coin_each_round", 1 / 2)])
def test_first_picks_the_side_that_starts(first, wins):
    check(game(f"first = '{first}'"), "1 slow", "1 slow", first=wins)


@pytest.mark.parametrize(("first", "wins"), [("coin", 1 / 2), ("coin_each_round", 1 / 4)])
def test_a_coin_each_round_forgets_who_started(first, wins):
    # The first side wins only by starting both rounds.
    deals = "if(round == 1, if(attacking, 1, 2 * (health_left == 3)), 9 * (health_left > 1))"
    check(game(f"first = '{first}'", deals), "1 slow[health=3]", "1 slow[health=3]", first=wins, rounds=2)


def test_simultaneous_lets_the_slain_strike():
    check(game("order = 'simultaneous'"), "2 slow", "2 fast", both_out=1, attacks=[2, 2])


@pytest.mark.parametrize("reading", ["allies", "health_left", "2 - losses", "2 - dazed"])
def test_simultaneous_reads_a_side_as_it_was_when_the_round_began(reading):
    rules = game("order = 'simultaneous', rounds = 1", f"if(attacking, 2, {reading})", "attack.gives.dazed = 1")
    # One of the two defenders is dead and dazed before its go, yet each still reads 2.
    check(rules + "\n[counters.dazed]", "1 slow[health=9]", "2 fast[health=2]", dealt=[2, 4])


def test_simultaneous_keeps_each_figures_place():
    check(game("order = 'simultaneous', rounds = 1", "place"), "1 slow[health=9]", "3 fast", dealt=[1, 1 + 2 + 3])


def test_simultaneous_reads_its_own_gains_and_the_target_up_to_date():
    more = "attack.gains.anger = 1\ncounters.anger.max = 5"
    rules = game("order = 'simultaneous', rounds = 1", "if(attacking, anger, target.anger)", more)
    # The second side finds the first angry only if the coin has it settled last.
    check(rules, "1 slow[attacks=3, health=9]", "1 fast[health=9]", dealt=[0 + 1 + 2, 3 / 2])


@pytest.mark.parametrize(("gap", "rounds"), [(3, 1), (4, 2)])
def test_simultaneous_moves_favour_neither_side(gap, rounds):
    # Each closes 2 on where the other stood, so neither can walk into the other's reach and be struck first.
    rules = game("order = 'simultaneous', move = 2", more="weapons.sword.reach = 1\ndefaults.weapons = ['sword']")
    check(rules, "1 slow", "1 slow", range=gap, both_out=1, rounds=rounds)


def test_strikes_take_turns_one_attack_at_a_time():
    rules = game("order = 'strikes', first = 'listed', rounds = 1")
    check(rules, "1 slow[attacks=3, health=2]", "1 fast[attacks=2, health=3]", second=1, attacks=[2, 2])


def test_strikes_go_on_when_one_side_has_run_out():
    rules = game("order = 'strikes', first = 'listed', rounds = 1")
    check(rules, "1 slow[health=9]", "1 fast[attacks=4, health=9]", round_limit=1, attacks=[1, 4])


def test_strikes_are_counted_before_any_is_made():
    rules = game("order = 'strikes', first = 'listed', rounds = 1", more="defaults.attacks = 'health_left'")
    check(rules, "1 slow[health=5]", "1 fast[health=6]", second=1, attacks=[5, 5])


def test_more_cards_act_first_more_often():
    check(game("order = 'cards', cards = 'speed'"), "1 fast", "1 slow", first=2 / 3)


def test_cards_are_dealt_to_squads_not_sides():
    # The lone figure has time to kill only one enemy, and gets that chance if its card is the best of three.
    check(game("order = 'cards'"), "1 slow", "1 slow + 1 fast", second=1, dead=[1, 1 / 3, 0])


def test_the_highest_initiative_acts_first():
    check(game("order = 'initiative', initiative = 'speed'"), "1 slow", "1 fast", second=1)


@pytest.mark.parametrize(
    ("ties", "first", "both_out"), [("coin", 7 / 8, 0), ("reroll", 1, 0), ("listed", 1, 0), ("together", 3 / 4, 1 / 4)]
)
def test_ties_in_initiative(ties, first, both_out):
    # 2 or 3 against 1 or 2: higher three times in four, and otherwise equal.
    rules = game(f"order = 'initiative', initiative = 'd2 + speed', ties = '{ties}'")
    check(rules, "1 fast", "1 slow", first=first, both_out=both_out)


def test_a_tie_that_rerolls_cannot_break_goes_to_a_coin():
    check(game("order = 'initiative', initiative = 'speed', ties = 'reroll'"), "1 slow", "1 slow", first=1 / 2)


@pytest.mark.parametrize(("by", "rollers"), [("side", 2), ("squad", 3), ("figure", 4)])
def test_initiative_is_rolled_by_side_squad_or_figure(by, rollers):
    rules = game(f"order = 'initiative', initiative = 'd2', initiative_by = '{by}'")
    check(rules, "1 slow", "2 slow + 1 fast", attacks=[1 / rollers])  # it attacks only if it is first of all


@pytest.mark.parametrize(("each", "wins"), [("bout", 1 / 2), ("round", 1 / 4)])
def test_initiative_is_rolled_once_or_each_round(each, wins):
    # The first side wins only by starting both rounds.
    deals = "if(round == 1, if(attacking, 1, 2 * (health_left == 3)), 9 * (health_left > 1))"
    rules = game(f"order = 'initiative', initiative = 'd2', initiative_each = '{each}'", deals)
    check(rules, "1 slow[health=3]", "1 slow[health=3]", first=wins, rounds=2)


def test_activations_go_to_those_that_have_waited_longest():
    rules = game("first = 'listed', activations = 2, rounds = 4", "attacking")
    check(rules, "1 slow + 1 fast + 1 slow[speed=3]", "1 fast[health=20]", attacks=[3, 3, 2, 4])


@pytest.mark.parametrize(("rolls", "attacks"), [("figure", [2, 3]), ("squad", [1, 1]), ("side", [1, 0])])
def test_one_figure_can_roll_for_its_squad_or_side(rolls, attacks):
    check(game(f"rolls = '{rolls}', rounds = 1", "attacking"), "2 slow + 3 fast", "1 fast[health=9]", attacks=attacks)


def test_a_side_rolls_once_even_if_its_first_figure_falls():
    rules = game("rolls = 'side', first = 'listed', rounds = 1", "0", "attack.suffers = 'attacking'")
    check(rules, "3 slow", "1 fast", attacks=[1, 1], dead=[1, 0])


def test_an_opening_volley_is_round_0():
    check(game("opening = 'speed == 2'"), "1 slow", "1 fast", second=1, rounds=0)


def test_an_opening_volley_has_no_turn_start_and_activates_everyone():
    rules = game("opening = 'attacking', activations = 1, rounds = 1", "round == 0", "turn_start.skips = true")
    check(rules, "3 slow", "1 fast[health=9]", attacks=[3, 0], dealt=[3, 0])


def test_a_setting_can_be_a_formula_of_rulings():
    ruling = "rulings.at_once = { default = true, choices = [true, false], why = 'Not said.' }"
    check(game('''order = "if(at_once, 'simultaneous', 'alternate')"''', more=ruling), "1 slow", "1 fast", both_out=1)


def test_the_last_round_is_played_in_full():
    rules = game("first = 'listed', rounds = 3", "defending")
    check(rules, "1 slow[health=3]", "1 fast", second=1, rounds=3)
    check(rules, "1 slow[health=4]", "1 fast", round_limit=1, rounds=3)


def test_time_is_called_after_any_round_but_the_last():
    rules = game("ends = 'd2 == 1', rounds = 3")
    check(rules, "1 slow[health=9]", "1 fast[health=9]", time_called=3 / 4, round_limit=1 / 4, rounds=7 / 4)


def test_a_stalemate_is_called_when_nothing_can_change():
    check(game("rounds = 9", "target.health_left > 1"), "1 slow[health=3]", "1 fast[health=2]", stalemate=1, rounds=2)


def test_a_rule_that_reads_the_round_is_not_a_stalemate():
    check(game("first = 'listed'", "round == 5"), "1 slow", "1 fast", first=1, rounds=5)


TOGETHER = ["order = 'simultaneous'", "order = 'initiative', initiative = 1, ties = 'together'"]


@pytest.mark.parametrize("order", TOGETHER)
def test_a_coin_picks_the_side_that_is_settled_first(order):
    # Whoever strikes first falls by its own blow, and leaves the other nobody to strike at.
    rules = game(order, "0", "attack.suffers = 1")
    check(rules, "1 slow", "1 fast", first=1 / 2, second=1 / 2, attacks=[1 / 2, 1 / 2])


def test_the_coin_of_goes_played_together_is_tossed_afresh():
    # The first side wins only by being settled first in both rounds.
    deals = "if(round == 1, target.health_left == 9, 9 * (target.health_left == 6))"
    rules = game("order = 'simultaneous', rounds = 2", f"attacking * {deals}", "attack.suffers = '2 * defending'")
    check(rules, "1 slow", "1 fast[health=9]", first=1 / 4)


@pytest.mark.parametrize("order", TOGETHER)
def test_all_start_their_turns_before_anyone_attacks(order):
    # Neither stun is in time to stop the other's attack, and both have healed before they are hit.
    more = "attack.gives.stunned = 1\ncounters.stunned = {}\nturn_start = { skips = 'stunned', heals = 1 }"
    check(game(f"{order}, rounds = 1", more=more), "1 slow[health=2]", "1 fast[health=2]", dealt=[1, 1], healed=[0, 0])


@pytest.mark.parametrize("order", TOGETHER)
def test_all_move_before_anyone_attacks(order):
    # The archer's shot can be answered only once the swordsman has closed, which he has, whatever the coin.
    more = "defaults.reach = 0\nattack.answered = 'defending'"
    rules = game(f"{order}, move = '2 * attacking', rounds = 1", "answering", more)
    check(rules, "1 slow", "1 fast[reach=2]", range=2, first=1)


def test_reloading_is_counted_off_when_a_figure_comes_to_attack():
    # The second side's answer is its shot of this round if it is yet to attack, and else that of the next.
    more = "attack.answered = 'attacking'\nanswer.free = false"
    check(game("order = 'simultaneous', rounds = 1", "0", more), "1 slow", "1 fast", attacks=[1, 3 / 2])


def test_enemies_are_put_in_order_after_every_turn_has_started():
    more = "turn_start.suffers = '2 * defending * fast'"
    rules = game("order = 'simultaneous', aim = 'all_first', rounds = 1", "attacking", more)
    check(rules, "1 slow", "1 slow[health=2] + 1 fast[health=3]", dead=[0, 0, 1])


@pytest.mark.parametrize(("order", "dealt"), [("first = 'listed'", 2 + 2), ("order = 'simultaneous'", 0)])
def test_new_losses_are_those_of_this_round_so_far(order, dealt):
    rules = game(f"{order}, rounds = 2, target = 'listed'", "if(attacking, 1, fast * new_losses)")
    check(rules, "2 slow[health=9]", "4 slow + 1 fast", dealt=[4, 0, dealt])


def test_an_opening_volley_has_new_losses_of_its_own():
    rules = game("first = 'listed', opening = true, rounds = 1", "if(attacking, round == 0, fast * new_losses)")
    check(rules, "2 slow[health=9]", "2 slow + 1 fast", dealt=[2, 0, 2])


def test_a_rule_that_reads_new_losses_before_the_round_ends_is_not_a_stalemate():
    check(game("rounds = 5", "new_losses"), "1 slow", "1 fast", round_limit=1, rounds=5)
    check(game("rounds = 5", "0", "round_end.flees = 'new_losses'"), "1 slow", "1 fast", stalemate=1, rounds=1)
