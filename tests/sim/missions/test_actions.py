"""Activations that are so many actions, and the order in which figures take them."""

import pytest
from judges import matchup, solved
from small_tables import column, places, table, text_of, told
from umpire import events, typed, watched

from fairfight.sim.errors import InputError

WALKER = ("walker", 1, 5)
HIT = 'on = "action"\naims_at = "enemies"\nsteps.deals = 2\n'


@pytest.mark.parametrize(("x", "ends_at", "taken"), [(2, 1, 2), (5, 4, 1), (8, 7, 0), (12, 7, 0)])
def test_two_actions_are_two_attacks_or_a_move_and_an_attack_or_two_moves(x, ends_at, taken):
    game = table([WALKER], [("dummy", x, 5)], table="actions = 2")
    assert places(game)["walker A1"] == (ends_at, 5) and column(game) == [0, taken]


def test_a_figure_finishes_before_the_next_begins():
    game = table([WALKER, ("walker", 1, 6)], [("dummy", 4, 5.5)], table="actions = 2")
    assert [it.kind for it in watched(game).events if it.kind in ("move", "attack")] == ["move", "attack"] * 2


@pytest.mark.parametrize(("keys", "taken"), [("", 6), ("takes = 2", 2), ("takes = 4", 0), ("times = 2", 4)])
def test_an_ability_takes_its_share_of_three_actions(keys, taken):
    assert column(table([("hero", 1, 5)], it=HIT + keys, table="actions = 3")) == [0, taken]


def test_a_bonus_action_leaves_both_the_others():
    game = table(
        [("hero[attacks=1, reach=30]", 1, 5)], it=HIT + 'takes = 0\ntimes = 1\nper = "turn"', table="actions = 2"
    )
    assert column(game) == [0, 2 + 1 + 1]


def test_bonus_actions_that_cost_one_counter_exclude_each_other():
    more = f"[counters.bonus]\n[turn_start]\ngains.bonus = 1\n[abilities.second]\n{HIT}takes = 0\ncosts.bonus = 1"
    game = table([("hero", 1, 5)], it=HIT + "takes = 0\ncosts.bonus = 1", has='["it", "second"]', more=more, rounds=3)
    assert column(game) == [0, 3 * 2]


@pytest.mark.parametrize(("acts", "taken"), [(2, 4), (-1, 1)])
def test_an_ability_adds_actions_or_takes_them_away(acts, taken):
    it = f'on = "action"\ntakes = 0\ntimes = 1\nsteps.acts = {acts}'
    assert column(table([("hero[attacks=1, reach=30]", 1, 5)], it=it, table="actions = 2")) == [0, taken]


@pytest.mark.parametrize(("acts", "taken"), [(1, 3), (-1, 1), (-3, 0)])
def test_actions_gained_or_lost_as_a_turn_starts_count_in_that_turn(acts, taken):
    it = f'on = "turn_start"\nsteps.acts = {acts}'
    assert column(table([("hero[attacks=1, reach=30]", 1, 5)], it=it, table="actions = 2", rounds=2)) == [0, 2 * taken]


def test_actions_gained_for_a_turn_that_is_skipped_are_lost():
    it = 'on = "turn_start"\nwhen = "round == 1"\nsteps.acts = 3\nsteps.skips = true'
    assert column(table([("hero[attacks=1, reach=30]", 1, 5)], it=it, table="actions = 2", rounds=2)) == [0, 2]


def test_no_action_is_gained_once_the_activation_is_over():
    it, late = (
        'on = "turn_end"\nsteps.acts = 2',
        'on = "turn_end"\naims_at = "enemies"\nsteps.deals = "1 + actions_left"',
    )
    game = table([("hero", 1, 5)], it=it, has='["it", "late"]', more=f"[abilities.late]\n{late}", table="actions = 2")
    assert column(game) == [0, 1]


def test_a_weapon_that_reloads_is_not_used_twice():
    assert column(table([("man[reload=2]", 1, 5)], table="actions = 2", rounds=3)) == [0, 2]


@pytest.mark.parametrize(("x", "taken"), [(2, 1), (4.5, 1), (5, 6)])
def test_moved_is_how_far_it_has_come(x, taken):
    assert column(table([WALKER], [("dummy", x, 5)], deals="1 + 5 * (moved >= 3)")) == [0, taken]


def test_a_go_can_be_given_again():
    it = 'on = "turn_end"\ntimes = 2\nsteps.goes_again = 1'
    assert column(table([("hero[attacks=1, reach=30]", 1, 5), ("man", 1, 6)], it=it, rounds=2))[2] == 6 + 2


def test_goes_that_give_goes_for_ever_still_end():
    it = 'on = "turn_end"\nsteps.goes_again = 1'
    assert watched(table([("hero", 1, 5)], it=it)).rounds == 1


def test_teams_take_turns_figure_by_figure():
    game = table([("3 man", 1, 5)], [("2 man", 9, 5)], table='order = "figures"')
    record = watched(game)
    assert [record.pieces[it.actor].side for it in events(record, "attack")] == [0, 1, 0, 1, 0]


@pytest.mark.parametrize(("moment", "uses"), [("go_end", 1), ("other_go_end", 3)])
def test_the_end_of_a_go_is_told_to_those_in_it_and_to_the_rest(moment, uses):
    it = f'on = "{moment}"\naims_at = "enemies"\nsteps.deals = 1'
    squads = [("dummy", 9, 1), ("dummy", 9, 2), ("dummy", 9, 3)]
    assert sum(column(table([("hero", 1, 5)], squads, it=it, table='order = "squads"'))) == uses


BOUT = """format = 1
units = { fast = { health = 2, acts = 2 }, slow = { health = 2, acts = 1 } }
defaults = { reach = 1 }
attack.deals = "d2 - 1"
bout = { actions = "acts", first = "listed", rounds = 1, move = 3 }
"""


@pytest.mark.parametrize(("range", "wins"), [(1, 1 / 4), (4, 0)])
def test_in_a_bout_closing_takes_an_action(range, wins):
    assert solved(matchup(BOUT, "1 fast", "1 slow", range)).means["first"] == pytest.approx(wins)


def test_attacks_cannot_wait_for_others_under_actions():
    with pytest.raises(InputError, match="finishes before the next begins"):
        told(table([WALKER], table='actions = 2\naim = "all_first"'))


def test_a_formula_reads_how_many_actions_are_left():
    it = 'on = "action"\naims_at = "enemies"\nsteps.deals = "actions_left"\nwhen = "actions_left != 2"\ntimes = 1'
    assert column(table([("hero", 1, 5)], it=it, table="actions = 2")) == [0, 0]
    assert column(table([("hero", 1, 5)], it=it.replace("!=", "=="), table="actions = 2")) == [0, 1]


@pytest.mark.parametrize(("reach", "advice", "rests"), [(30, "", 0), (1, "", 1), (30, "advice = true", 1)])
def test_a_tactic_gives_up_its_turn_only_with_no_good_attack_unless_it_is_advised_to(reach, advice, rests):
    it = f'on = "turn_start"\noptional = true\nsteps.skips = true\n{advice}'
    game = table([(f"hero[attacks=1, reach={reach}]", 1, 5)], it=it, tactics=("keen", "bold"))
    assert len(events(watched(game), "ability")) == rests and column(game) == [0, 1 - rests]


@pytest.mark.parametrize(("ties", "wins"), [("coin", (0.5, 0.5)), ("listed", (1, 0)), ("together", (0, 0))])
def test_figures_that_missed_an_order_found_once_tie_with_each_other(ties, wins):
    text = f"""format = 1
    [units]
    egg = {{ attacks = 0, abilities = ["hatch"] }}
    asp = {{ attacks = 1 }}
    [attack]
    deals = 1
    [abilities.hatch]
    on = "round_end"
    steps.becomes.asp = true
    [bout]
    order = "initiative"
    initiative = "d2"
    initiative_each = "bout"
    ties = "{ties}"
    """
    means = solved(matchup(text, "1 egg", "1 egg")).means
    assert (means["first"], means["second"]) == pytest.approx(wins)


def test_a_figure_that_is_lost_in_the_first_of_an_abilitys_attacks_makes_no_more():
    it = 'on = "action"\naims_at = "enemies"\ntargets = "all"\nattacks = 1\nweapon = "fist"'
    more = '[weapons.fist]\n[abilities.thorns]\non = "attacked"\nchanges.suffers = 9'
    b = [("dummy", 2, 5), ("dummy", 1, 6)]
    text = text_of([("hero", 1, 5), ("walker[move=0]", 9, 9)], b, it=it, more=more)
    game = typed(text.replace("{ attacks = 0 }", '{ attacks = 0, abilities = ["thorns"] }'), ["bold"])
    assert sum(column(game)[2:]) == 1
