"""Figures that start off the table, leave it, or are carried."""

import math
from itertools import combinations

import pytest
from small_tables import column, places, table, told
from umpire import assert_share, events, played, watched

from fairfight.sim.errors import InputError
from fairfight.sim.matchups.arena import Match

HERO, HOMING = ("hero", 2, 5), {"scenario": "teams.a.home = [19, 5]", "tactics": ["homing", "still"]}
ZONE = "zone = [[0, 0], [4, 11]]"


def test_a_reserve_comes_on_when_its_test_holds_and_keeps_its_team_in():
    game = table([("dummy[health=1]", 1, 1), ("man", 1, 5, 'arrives = "round == 3"')], [("man", 19, 5)], rounds=4)
    assert column(game) == [1, 2, 2] and "Man A1 arrives at (1.0, 5.0)." in told(game)


def test_a_test_with_dice_is_made_once_in_each_round():
    game = table([("dummy", 1, 1), ("man", 1, 5, 'arrives = "d4 == 4"')])
    assert_share(played(game, 2000).squads[2, 5], 2000, 1 / 4)


def test_teams_take_turns_to_place_a_squad_in_their_zones():
    a, b = [f'{{ unit = "2 dummy", {ZONE} }}'] * 2, ['{ unit = "dummy", zone = [[16, 0], [20, 11]] }'] * 3
    for tactics in (["bold"], ["random"]):
        record = watched(table(a, b, tactics=tactics))
        arrivals = [(record.pieces[it.actor].side, it.path[0][0]) for it in events(record, "arrive")]
        assert [side for side, _ in arrivals] == [0, 0, 1, 0, 0, 1, 1]
        assert all(x >= 16 if side else x <= 4 for side, x in arrivals)


def test_the_script_spreads_its_squads_toward_the_objectives():
    sites = "objectives = [{ at = [10, 1] }, { at = [10, 10] }]"
    game = table([f'{{ unit = "walker", {ZONE} }}'] * 2, scenario=sites, tactics=["still"])
    low, high = sorted((at for name, at in places(game).items() if "A" in name), key=lambda at: at[1])
    assert low[0] == high[0] == 4 and low[1] < 3 and high[1] > 8


def test_an_ambush_keeps_its_distance_or_waits():
    ambush = '{{ unit = "3 dummy", zone = [[0, 0], [20, 11]], away = {}, arrives = "round >= 2" }}'
    game = table([("dummy", 1, 1), ambush.format(6)], [("dummy", 10, 5)], rounds=2, tactics=["random"])
    for number in range(20):
        at = places(game, number)
        assert len(at) == 5 and all(math.dist(at[f"dummy A{n}"], (10, 5)) > 6 for n in (2, 3, 4))
    assert len(places(table([("dummy", 1, 1), ambush.format(12)], [("dummy", 10, 5)], rounds=3))) == 2


def test_a_place_is_a_choice_like_any_other():
    match = Match(table([f'{{ unit = "dummy", {ZONE} }}']).arena).begin(1, 0)
    choices = match.choices()
    assert 30 < len(choices) <= 64
    piece = match.apply(choices[-1]).fight.pieces[0]
    assert (piece.x, piece.y) == (choices[-1].x, choices[-1].y) == (4, 11)


def test_solid_figures_are_never_set_down_on_each_other():
    squads = ['{ unit = "4 dummy", zone = [[2, 2], [3, 3]], spacing = 0.1 }'] * 2
    at = places(table(squads, table="size = 0.5\nsolid = true"))
    assert len(at) == 9 and all(math.dist(*pair) > 0.998 for pair in combinations(at.values(), 2))


def test_a_figure_that_withdraws_cannot_be_hit_and_comes_back_as_it_was():
    it = 'on = "turn_end"\nwhen = "round == 2"\nsteps.withdraws = true'
    game = table([HERO], [("man", 19, 5)], it=it, rounds=3)
    assert column(game) == [2, 0] and [it.health for it in events(watched(game), "arrive")] == [8]


def test_summons_can_be_neutral_and_land_anywhere():
    it = 'on = "game_start"\nsummoned = ["neutral", "anywhere"]\nsteps.summons.dummy = 200'
    record = watched(table([HERO], it=it))
    assert {piece.side for piece in record.pieces[2:]} == {None}
    assert_share(sum(event.path[0][0] < 5 for event in events(record, "arrive")), 200, 1 / 4)


@pytest.mark.parametrize(("how", "taken"), [("[]", 1), ('"ready"', 2)])
def test_a_summons_that_is_ready_acts_at_once(how, taken):
    it = f'on = "round_start"\ntimes = 1\nsummoned = {how}\nsteps.summons.man = 1'
    assert column(table([HERO], it=it, rounds=2))[1] == taken


@pytest.mark.parametrize(("reserve", "men"), [(None, 0), ("man", 3), ("2 man", 2)])
def test_summons_from_a_reserve_need_one(reserve, men):
    a = [HERO, *([f'{{ unit = "{reserve}", reserve = true }}'] if reserve else [])]
    game = table(a, it='on = "game_start"\nsummoned = "from_reserve"\nsteps.summons.man = 3')
    assert column(game) == [0] * len(a) + [men]


TRUCK, RIDERS = ("hero[move=5]", 2, 5), '{ unit = "2 man", aboard = "hero" }'
UNLOAD = 'on = "round_start"\naims_at = "carried"\ntargets = "all"\nwhen = "round == 3"\nsteps.drops = true'


def test_passengers_do_nothing_until_they_are_set_down_where_their_carrier_is():
    game = table([TRUCK, RIDERS], it=UNLOAD, rounds=3, **HOMING)
    assert column(game) == [0, 0, 2] and places(game)["man A2"] == (12, 5)


def test_passengers_cannot_be_hit_and_come_out_of_the_wreck():
    it = 'on = "destroyed"\naims_at = "carried"\ntargets = "all"\nsteps.deals = 3'
    game = table([("hero[health=2]", 2, 5), RIDERS], [("man", 19, 5)], it=it, rounds=2)
    assert column(game) == [2, 6, 0] and places(game)["man A1"] == (2, 5)


def test_passengers_wait_for_a_carrier_that_is_in_reserve():
    game = table([("dummy", 1, 1), ("hero", 2, 5, 'arrives = "round == 2"'), RIDERS], it=UNLOAD, rounds=4)
    assert column(game)[3] == 4


def test_an_ability_loads_as_many_as_it_has_room_for():
    it = 'on = "round_start"\naims_at = "friends"\nreach = 3\nwhen = "carrying < 2"\nsteps.loads = true'
    assert column(table([HERO, ("3 man", 3, 5)], it=it, rounds=3))[2] == 2 + 1 + 1


PICK_UP = """on = "moved"
aims_at = "anything"
reach = 0.5
when = "target.thing and not target.carried"
seeks = 100
steps.carries = true
"""


def test_a_token_is_fetched_carried_and_dropped_where_its_carrier_falls():
    scenario = 'teams.a.home = [19, 5]\nneutral = [{ unit = "token", at = [2, 8.5] }]'
    a, b = [("hero[move=3, health=3]", 2, 5), ("dummy[health=99]", 1, 1)], [("man", 19, 1)]
    game = table(
        a, b, it=PICK_UP, rounds=4, scenario=scenario, more="[tactics.frail]\nweak = 1", tactics=["homing", "frail"]
    )
    way = math.hypot(17, 3)
    assert places(game)["token 1"] == (round(2 + 6 * 17 / way, 3), round(8 - 6 * 3 / way, 3))
    assert {"Hero A1 now carries token 1.", "Hero A1 no longer carries token 1."} <= set(told(game))


def test_a_marker_cannot_be_attacked_and_its_aura_works():
    aura = 'aims_at = "enemies"\ntargets = "all"\nreach = 3\neffects.power = "power + 2"'
    game = table([("hero[thing]", 18, 5), ("dummy", 1, 1)], [("man", 19, 5), ("man", 9, 5)], it=aura)
    assert column(game) == [0, 3 + 1, 0, 0]


@pytest.mark.parametrize(
    ("squad", "cause"),
    [
        ('{ unit = "man" }', "no place on the map"),
        ('{ unit = "man", aboard = "truck" }', 'no squad called "truck"'),
        ('{ unit = "man", at = [1, 1], away = 3 }', "can keep away"),
        (f'{{ unit = "man", at = [1, 1], {ZONE} }}', "both at and zone"),
        ('{ unit = "man", joins = true, arrives = "round > 1" }', "comes on with the one that it joins"),
    ],
)
def test_a_squad_needs_one_place(squad, cause):
    with pytest.raises(InputError, match=cause):
        told(table([HERO, squad]))


def test_of_two_that_it_seeks_and_are_as_near_neither_is_favoured():
    it = 'on = "moved"\naims_at = "anything"\nreach = 0\nwhen = "target.thing"\nseeks = 100\nsteps.carries = true'
    game = table([("hero[move=1]", 10, 5)], [("token", 10, 1), ("token", 10, 9), ("dummy", 20, 11)], it=it)
    assert_share(sum(places(game, number)["hero A1"] == (10, 4) for number in range(60)), 60, 1 / 2)


def test_a_figure_that_comes_back_has_its_counters_for_their_whole_time():
    """It is shot in round 1, is back for round 2, and so is keen in rounds 2, 3 and 4."""
    game = table(
        [("man[power=0]", 1, 5)],
        [("man[power=9, ammo=1]", 9, 5)],
        deals="power + keen",
        table="returns = 0",
        more='[counters.keen]\nstart = "power == 0"\nlasts = 3',
        rounds=6,
    )
    assert [event.round for event in events(watched(game), "hurt", "man B")] == [1, 2, 3, 4]
