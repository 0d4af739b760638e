"""Special rules on a table: reach, sight, moves and squares; and any rules at all, played by any player."""

import math
import random

import pytest
from judges import SIGMAS
from random_abilities import random_table
from umpire import events, played, track, typed, watched

from fairfight.sim.matchups.arena import Match
from fairfight.sim.tally import DEALT, TAKEN

GAME = """
format = 1
[defaults]
health = 9
power = 1
reach = 1
[units]
hero   = {{ abilities = ["it"], attacks = 0 }}
man    = {{ reach = 20 }}
dummy  = {{ attacks = 0 }}
runner = {{ move = 3 }}
[attack]
deals = "power"
[abilities.it]
{it}
[skirmish]
first = "listed"
rounds = 1
[terrain]
wall = {{ blocks_sight = true }}
[tactics]
bold = {{ enemy = 1 }}
homing = {{ home = 1 }}
[scenarios.only]
seats = "fixed"
map = {{ size = [12, 10], grid = {grid}, shapes = [{shapes}] }}
teams.a.army = [{a}]
teams.b.army = [{b}]
teams.b.home = [11, 5]
{more}
"""


def army(*figures):
    return ", ".join(f'{{ unit = "{unit}", at = [{x}, {y}] }}' for unit, x, y in figures)


def game(it, a, b, shapes="", more="", grid="false", tactics=None):
    return typed(GAME.format(it=it, a=army(*a), b=army(*b), shapes=shapes, more=more, grid=grid), tactics)


BLAST = 'on = "action"\naims_at = "enemies"\ntargets = "all"\nreach = 4\nsteps.deals = 2'
HERO = ("hero", 2, 5)


def test_an_ability_reaches_only_so_far_and_needs_sight():
    dummies = [("dummy", 6, 5), ("dummy", 7, 5), ("dummy", 2, 8)]
    assert played(game(BLAST, [HERO], dummies)).squads[1:, TAKEN].tolist() == [2, 0, 2]
    wall = '{ terrain = "wall", box = [[1, 6], [3, 7]] }'
    assert played(game(BLAST, [HERO], dummies, wall)).squads[1:, TAKEN].tolist() == [2, 0, 0]


def test_a_figure_with_only_an_action_moves_until_that_reaches():
    record = watched(game(BLAST, [("hero[move=9]", 2, 5)], [("dummy", 11, 5)]))
    assert track(record, "hero") == [(7, 5)]
    assert [event.health for event in events(record, "hurt")] == [7]


def test_an_aura_follows_its_bearer():
    banner = 'aims_at = "friends"\ntargets = "all"\nreach = 2\neffects.power = "power + 1"'
    men, dummy = [("man", 2, 6), ("man", 7, 6)], [("dummy", 11, 5)]
    assert played(game(banner, [HERO, *men], dummy)).squads[1:3, DEALT].tolist() == [2, 1]
    assert played(game(banner, [("hero[move=5]", 2, 5), *men], dummy)).squads[1:3, DEALT].tolist() == [1, 2]


def test_figures_are_counted_by_distance():
    pack = 'on = "attack"\nchanges.power = "target.enemies(true, 1.5)"'
    friends = [("hero[attacks=1]", 5, 5), ("dummy", 7, 5), ("dummy", 6, 6), ("dummy", 9, 5)]
    assert played(game(pack, friends, [("dummy", 6, 5)])).squads[0, DEALT] == 3


@pytest.mark.parametrize(("start", "harm"), [(8, 4), (9, 0), (5, 0)])
def test_overwatch_is_for_one_that_comes_within_reach(start, harm):
    watch = 'on = "approached"\naims_at = "other"\nreach = 3\nsteps.deals = 4'
    assert played(game(watch, [HERO], [("runner", start, 5)])).squads[1, TAKEN] == harm


@pytest.mark.parametrize(("more", "ends"), [("", 6), ("steps.skips = true", 3)])
def test_a_parting_blow_is_struck_where_the_enemy_began(more, ends):
    parting = f'on = "left"\naims_at = "other"\nreach = 1\nsteps.deals = "10 - 5 * range"\n{more}'
    record = watched(game(parting, [HERO], [("runner", 3, 5)], tactics=["bold", "homing"]))
    assert [event.health for event in events(record, "hurt", "runner")] == [4]
    assert [event for event in record.events if event.path][-1].path[-1] == pytest.approx((ends, 5))


def test_summoned_figures_take_the_nearest_free_squares():
    record = watched(game('on = "action"\nsteps.summons.dummy = 4', [("hero", 3, 5)], [("dummy", 9, 5)], grid="true"))
    places = {event.path[-1] for event in events(record, "arrive")}
    assert places == {(1.5, 4.5), (3.5, 4.5), (2.5, 3.5), (2.5, 5.5)}


def test_a_target_can_be_forced():
    taunt = 'on = "attacked"\nchanges.must_target = 1'
    tally = played(game(taunt, [("man", 2, 5)], [("dummy[health=2]", 3, 5), ("hero", 11, 5)]))
    assert tally.squads[1:, TAKEN].tolist() == [0, 1]


def test_the_owner_gives_a_hit_to_the_figure_with_most_health():
    text = GAME.format(
        it="",
        a=army(("man", 2, 5)),
        b=army(("dummy[health=2]", 3, 5), ("dummy", 11, 5)),
        shapes="",
        more='aim = "after_roll"\ngiven_by = "owner"',
        grid="false",
    )
    text = (
        text.replace('deals = "power"', 'roll = "d2"\ndeals = "roll > 0"')
        .replace("[abilities.it]", "")
        .replace('abilities = ["it"], ', "")
    )
    assert played(typed(text)).squads[1:, TAKEN].tolist() == [0, 1]


@pytest.mark.parametrize("seed", range(44))
def test_random_rules_are_fair_and_can_be_played_a_choice_at_a_time(seed):
    fight, luck = random_table(seed, "random" if seed % 3 == 0 else None), random.Random(seed)
    first, second, _ = played(fight, 1_000).wins
    assert abs(first - second) <= SIGMAS * math.sqrt(first + second)
    match = Match(fight.arena).begin(1, 0)
    while not match.is_over:
        saved, choice = match.save(), luck.choice(match.choices())
        after = match.apply(choice).save()
        assert match.restore(saved).apply(choice).save() == after
    assert watched(fight).rounds <= 6
