"""Weapons, range and answers. Every answer is worked out by hand, and all three judges must give it."""

import pytest
from judges import check

POST = "1 post"


def game(weapons, bout="rounds = 1", more=""):
    """A soldier with these weapons, and a post that takes any amount of damage and does nothing."""
    rows = "\n".join(f"weapons.{name} = {{ {row} }}" for name, row in weapons.items())
    return f"""
        units.soldier = {{ damage = 1, weapons = {list(weapons)} }}
        units.post = {{ damage = 0, attacks = 0, health = 99 }}
        attack.deals = "damage"
        bout = {{ first = "listed", {bout} }}
        {rows}
        {more}
    """


def test_a_weapons_stats_count_in_place_of_its_bearers():
    check(game({"axe": "damage = 'damage + 2', attacks = 2"}), "1 soldier[damage=3]", POST, dealt=[10])


@pytest.mark.parametrize(("which", "dealt"), [("first", 2), ("all", 7)])
def test_the_first_weapon_that_can_attack_or_all(which, dealt):
    weapons = {"knife": "reach = 1", "bow": "damage = 2", "gun": "damage = 5, reach = 2"}
    check(game(weapons, f"rounds = 1, weapons = '{which}'"), "1 soldier", POST, range=2, dealt=[dealt])


@pytest.mark.parametrize(("range", "move", "attacks"), [(1.5, 0, 0), (2.5, 1, 3), (2, 1, 4)])
def test_a_part_of_a_step_beyond_reach_takes_a_whole_one_to_close(range, move, attacks):
    check(game({"sword": "reach = 1"}, f"rounds = 4, move = {move}"), "1 soldier", POST, range=range, attacks=[attacks])


def test_nobody_reloads_in_the_opening_volley():
    """The second man answers in round 0, which is his shot of round 1."""
    rules = """
        units.man.health = 9
        attack = { deals = 1, answered = "round == 0 and attacking" }
        answer.free = false
        bout = { first = "listed", opening = "attacking", rounds = 1 }
    """
    check(rules, "1 man", "1 man", attacks=[2, 1])


def test_time_is_not_called_after_the_opening_volley():
    check(game({"bow": ""}, "opening = true, ends = true"), "1 soldier", POST, attacks=[2], rounds=1, time_called=1)


@pytest.mark.parametrize(("fate", "answers"), [("deals", 1), ("routs", 0)])
def test_a_dying_figure_may_answer_but_one_that_flees_does_not(fate, answers):
    rules = f"""
        units.man = {{}}
        attack = {{ {fate} = "attacking", answered = "attacking" }}
        answer.when_lost = true
        bout.first = "listed"
    """
    check(rules, "1 man", "1 man", attacks=[1, answers])


def test_reload_is_the_turns_from_one_use_to_the_next():
    check(game({"gun": "reload = 3, damage = 10", "knife": ""}, "rounds = 7"), "1 soldier", POST, dealt=[30 + 4])


def test_a_weapon_reloads_while_its_bearer_skips():
    rules = game({"gun": "reload = 3"}, "rounds = 4", "turn_start.skips = 'round == 2 or round == 3'")
    check(rules, "1 soldier", POST, attacks=[2])


def test_each_attack_spends_one_ammunition():
    rules = game({"gun": "ammo = 3, attacks = 2, damage = 10", "knife": ""}, "rounds = 3")
    check(rules, "1 soldier", POST, dealt=[31])


def test_running_out_of_ammunition_is_a_stalemate():
    check(game({"gun": "ammo = 3"}, "rounds = 9"), "1 soldier", POST, stalemate=1, rounds=3)


def test_a_weapon_can_use_steps_of_its_own():
    check(game({"horn": "uses = 'scare'"}, more="attacks.scare.routs = true"), "1 soldier", POST, fled=[0, 1])


def test_a_weapon_aimed_at_friends_helps_the_most_hurt_other_figure():
    rules = """
        units = { medic = { health = 9, weapons = ["kit"] }, man = { health = 9, attacks = 0 } }
        weapons.kit = { aims_at = "friends", uses = "aid", reach = 0 }
        defaults.cut = 0
        attack.deals = 0
        attacks.aid.mends = 2
        turn_start.suffers = "cut"
        bout = { rounds = 1, range = 5 }
    """
    check(rules, "1 man[cut=1] + 1 man[cut=3] + 1 medic[cut=5]", "1 man", healed=[0, 2, 0, 0])


@pytest.mark.parametrize(("both", "attacks"), [("true", 3), ("false", 2)])
def test_closing_the_range(both, attacks):
    # From 8 to 5 to 2, which is in reach in round 2.
    rules = game({"spear": "reach = 2"}, f"rounds = 4, move = '3 * attacking', move_and_attack = {both}")
    check(rules, "1 soldier", POST, range=8, attacks=[attacks])


def test_a_figure_moves_no_further_than_it_needs():
    check(game({"bow": "reach = 3, damage = 'range'"}, "rounds = 2, move = 9"), "1 soldier", POST, range=8, dealt=[6])


def test_a_figure_closes_once_its_long_weapon_is_empty():
    rules = game({"bow": "ammo = 1, damage = 10", "knife": "reach = 0"}, "rounds = 4, move = '2 * attacking'")
    check(rules, "1 soldier", POST, range=4, dealt=[10 + 0 + 1 + 1])


def test_nobody_moves_unless_move_is_given():
    check(game({"knife": "reach = 1"}, "rounds = 5"), "1 soldier", POST, range=2, stalemate=1, attacks=[0])


def test_the_nearest_enemy_is_the_one_that_has_closed():
    rules = game({"bow": "reach = 'arm'"}, "rounds = 1, move = 2, target = 'nearest'", "defaults.arm = 9")
    check(rules, "1 soldier + 1 soldier[arm=0]", "1 soldier[health=5]", range=5, dead=[0, 1, 0])


def duel(answered="true", answer="", weapon="", rounds=1):
    return f"""
        units.man = {{ health = 20, weapons = ["gun"] }}
        weapons.gun = {{ {weapon} }}
        defaults.arm = 9
        attack = {{ deals = 1, answered = "{answered}" }}
        answer = {{ {answer} }}
        bout = {{ first = "listed", rounds = {rounds} }}
    """


def test_an_answer_is_one_attack_at_once():
    check(duel("attacking and not answering", weapon="attacks = 2"), "1 man", "1 man", attacks=[2, 4])


def test_answers_are_answered_until_one_falls():
    check(duel(), "1 man[health=3]", "1 man[health=4]", second=1, attacks=[3, 3], rounds=1)


def test_a_chain_stops_after_100_answers():
    check(duel(), "1 man[health=51]", "1 man[health=52]", second=1, attacks=[51, 51])


def test_a_chain_of_chances():
    # Each shot is answered half the time: 1 + 1/4 + ... shots by the one that began, and 1/2 + 1/8 + ... by the other.
    check(duel("d2 == 1"), "1 man", "1 man", attacks=[2, 2])


@pytest.mark.parametrize(("when_lost", "both_out"), [("false", 0), ("true", 1)])
def test_the_slain_answer_only_when_lost_says_so(when_lost, both_out):
    check(duel(answer=f"when_lost = {when_lost}"), "1 man[health=1]", "1 man[health=1]", both_out=both_out)


@pytest.mark.parametrize(("needs_reach", "answers"), [("true", 0), ("false", 1)])
def test_an_answer_needs_reach(needs_reach, answers):
    rules = duel("attacking", f"needs_reach = {needs_reach}", "reach = 'arm'")
    check(rules, "1 man", "1 man[arm=1]", range=2, attacks=[1, answers])


@pytest.mark.parametrize(("free", "shots"), [("true", 4), ("false", 2)])
def test_an_answer_is_free_or_is_the_next_turns_shot(free, shots):
    # The first side fires in rounds 1 and 3. Unless answers are free, they are all that the second side fires.
    check(duel("attacking", f"free = {free}", "reload = 2", rounds=4), "1 man", "1 man", attacks=[2, shots])


def test_an_answer_that_is_not_free_needs_a_ready_weapon():
    check(duel("attacking", "free = false"), "3 man", "1 man", attacks=[3, 1])


def test_an_answer_spends_ammunition():
    check(duel("attacking", weapon="ammo = 2"), "3 man", "1 man", attacks=[3, 2])


GAPPED = {"staff": "reach = 2, near = 0, damage = 'range'", "bolt": "reach = 7, near = 4, damage = '10 * range'"}
NOT_TOO_NEAR = "attack.when = 'range >= near'"


@pytest.mark.parametrize(("range", "dealt"), [(1, 1), (3, 2), (4, 40), (9, 70)])
def test_a_figure_closes_by_the_fewest_steps_that_let_it_aim(range, dealt):
    check(game(GAPPED, "rounds = 1, move = 9", NOT_TOO_NEAR), "1 soldier", POST, range=range, dealt=[dealt])


def test_a_figure_closes_until_when_holds():
    rules = game({"bow": "reach = 9, damage = 'range'"}, "rounds = 3, move = 2", "attack.when = 'range <= 3'")
    check(rules, "1 soldier", POST, range=6, dealt=[0 + 3 + 3])


def test_a_figure_does_not_close_while_a_weapon_that_could_aim_reloads():
    rules = game({"bow": "reload = 3, damage = 'range'", "knife": "reach = 0"}, "rounds = 4, move = 9")
    check(rules, "1 soldier", POST, range=5, dealt=[5 + 5])


def test_a_figure_closes_on_the_enemy_that_it_can_aim_at():
    # The runner comes to range 1 but cannot be aimed at, so the soldier walks on until the post is at 3.
    more = "units.runner = { damage = 0, reach = 1 }\nattack.when = 'not target.runner'"
    rules = game({"bow": "reach = 3, damage = 'range'"}, "rounds = 1, move = 9", more)
    check(rules, "1 runner + 1 post", "1 soldier", range=5, dealt=[0, 0, 3])


def test_a_figure_that_no_steps_would_help_closes_to_its_longest_reach():
    more = "attack.when = 'round == 2'"
    rules = game({"bow": "reach = 3, damage = 'range'"}, "rounds = 2, move = '9 * (round == 1)'", more)
    check(rules, "1 soldier", POST, range=8, dealt=[3])


def test_a_figure_never_backs_away():
    rules = game({"bolt": GAPPED["bolt"]}, "rounds = 5, move = 9", NOT_TOO_NEAR)
    check(rules, "1 soldier", POST, range=3, stalemate=1, attacks=[0])


def test_it_is_no_stalemate_while_a_figure_can_step_to_where_it_could_aim():
    rules = game({"bow": ""}, "rounds = 4, move = 1", "attack.when = 'range == 0'")
    check(rules, "1 soldier", POST, range=3, round_limit=1, attacks=[2])


def test_a_weapon_reloads_while_its_bearer_moves():
    weapons = {"gun": "reload = 2, damage = 10"}
    rules = game(weapons, "rounds = 3, move = 1, move_and_attack = false", "attack.when = 'round == 1 or range == 1'")
    check(rules, "1 soldier", POST, range=2, dealt=[20])
