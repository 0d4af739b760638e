"""Faults that people have met in other odds calculators, each as a small game with its right answer."""

import math

import numpy as np
import pytest
from judges import SIGMAS, assert_known, assert_means, matchup, mean_of, shipped, solved

from fairfight.sim import run
from fairfight.sim.odds import formula_odds, volley_odds
from fairfight.sim.rules.compiled import die_by_die
from fairfight.sim.tally import DEAD, DEALT, FLED, HEALED, TAKEN, WASTED


def game(attack, bout=""):
    return f"format = 1\nunits.man = {{ needs = 4 }}\nattack = {{ {attack} }}\nbout = {{ {bout} }}"


def volley(attack, attacks, targets, bout=""):
    rules = game(attack, "rounds = 1" + bout)
    return matchup(rules, f"1 man[attacks={attacks}]", targets.replace("]", ", attacks=0]"))


def test_two_who_cannot_harm_each_other_draw_at_once():
    assert_known(matchup(game("deals = 'd6 > 6'"), "1 man", "1 man"), stalemate=1, rounds=1)


def test_two_who_heal_faster_than_they_hit_draw_at_the_round_limit():
    fight = matchup(game("deals = 'd6 >= 4', heals = 2"), "1 man[health=3]", "1 man[health=3]")
    assert_known(fight, bouts=500, round_limit=1, rounds=200)


@pytest.mark.parametrize(("order", "wins"), [((6, 3), 0.612501), ((3, 6), 0.477734)])
def test_the_order_of_loss_matters(order, wins):
    rules = game("deals = 'd6 >= needs'", "order = 'simultaneous', target = 'listed'")
    assert_known(matchup(rules, "1 man[needs={}] + 1 man[needs={}]".format(*order), "2 man[needs=5]"), first=wins)


@pytest.mark.parametrize(("exact", "counts"), [(False, (10, 8)), (True, (3, 2))])
def test_alive_dead_and_fled_add_up_and_survivors_of_wins_are_kept_apart(exact, counts):
    fight = matchup(game("roll = 'd6', deals = 'roll == 6', routs = 'roll == 5'"), *(f"{n} man" for n in counts))
    tally = fight.exact() if exact else run.tally(fight, 5_000, seed=1, threads=1)
    for side, figures in enumerate(counts):
        lost, won = tally.survivors[side]
        alive = (lost + won) @ np.arange(len(won))
        assert alive + tally.squads[side, DEAD] + tally.squads[side, FLED] == pytest.approx(figures * tally.games)
        assert won.sum() == pytest.approx(tally.wins[side])
        assert won[0] == 0 < lost[0]


def winners(fight, seed, bouts, first=0):
    played = np.empty(bouts, np.int8)
    fight.play(seed, first, played)
    return played


FIGHTS = {"teddies": ("3 naught", "8 commando"), "beary": ("2 foot + 1 horse", "2 cannon")}


@pytest.mark.parametrize("name", FIGHTS)
def test_threads_do_not_change_the_result(name):
    fight = matchup(shipped(name), *FIGHTS[name])
    one, two, eight = (run.tally(fight, 30_001, seed=3, threads=threads) for threads in (1, 2, 8))
    assert one == two == eight
    assert one != run.tally(fight, 30_001, seed=4, threads=1)


@pytest.mark.parametrize("name", FIGHTS)
@pytest.mark.parametrize("chunk", [1, 7, 250])
def test_chunks_do_not_change_the_result(name, chunk):
    fight = matchup(shipped(name), *FIGHTS[name])
    total = fight.play(3, 0, np.empty(0, np.int8))
    for first in range(0, 500, chunk):
        total += fight.play(3, first, np.empty(min(chunk, 500 - first), np.int8))
    assert total == fight.play(3, 0, np.empty(500, np.int8))


@pytest.mark.parametrize(("seed", "first"), [(0, 1), (0, 2), (1, 0), (2, 0), (1, 1)])
def test_neighbouring_bouts_and_seeds_are_independent(seed, first):
    fight, bouts = matchup(shipped("teddies"), *FIGHTS["teddies"]), 100_000
    for one, other in [((0, 0), (seed, first)), ((0, first), (seed + 1, 0))]:
        wins = [winners(fight, its_seed, bouts, its_first) == 0 for its_seed, its_first in (one, other)]
        assert abs(np.corrcoef(*wins)[0, 1]) < SIGMAS / math.sqrt(bouts)


def test_damage_healing_and_overkill_are_apart_and_add_up():
    fight = matchup(game("deals = 'd6 - 2', heals = 'd3 - 1'"), "1 man[health=10]", "1 man[health=10]")
    tally = run.tally(fight, 5_000, seed=1, threads=1)
    assert (tally.squads[:, [DEALT, WASTED, HEALED]] > 0).all()
    assert tally.squads[:, DEALT].tolist() == tally.squads[::-1, TAKEN].tolist()
    final_health = tally.margins @ np.arange(11)  # of 10 health, each tenth is one point; the loser has none
    assert final_health.tolist() == (10 * 5_000 - tally.squads[:, TAKEN] + tally.squads[:, HEALED]).tolist()


def test_a_trigger_likelier_than_the_hit_gives_no_negative_chance():
    fight = volley("roll = 'd6', special = 'roll >= 4', deals = 'if(special, 2, roll >= 5)'", 3, "1 man[health=9]")
    odds = volley_odds(fight)
    assert odds.damage == pytest.approx({0: 1 / 8, 2: 3 / 8, 4: 3 / 8, 6: 1 / 8})
    for chances in (odds.damage, odds.slain, odds.attacks[0].to_kill, *odds.attacks[0].steps.values()):
        assert min(chances.values()) >= 0
        assert sum(chances.values()) == pytest.approx(1)


def test_rerolling_for_criticals():
    attack = "roll = 'reroll(d6, it != 6)', deals = 'roll == 6 or (roll >= 3 and d6 >= 5)'"
    assert_known(volley(attack, 36, "1 man[health=99]"), dealt=[16])


@pytest.mark.parametrize(("excess", "slain"), [("lost", 2.265560), ("spills", 4.424017)])
def test_overkill_is_lost_or_spilled_and_shown(excess, slain):
    fight = volley("deals = 'if(d6 >= 3 and d6 >= 3, d6, 0)'", 6, "20 man[health=2]", f", excess = '{excess}'")
    assert_known(fight, dead=[0, slain])
    means = solved(fight).means
    assert means["dealt 0"] + means["wasted 0"] == pytest.approx(6 * 4 / 9 * 3.5)
    assert (means["wasted 0"] > 0) == (excess == "lost")


@pytest.mark.parametrize(
    ("formula", "mean"),
    [
        ("reroll(d6, it < 3) - 1 >= 3", 2 / 3),  # the natural die decides the reroll
        ("reroll(d6 - 1, it < 3) >= 3", 3 / 4),  # the total does
        ("highest(explode(2d2, 2, 1))", 47 / 16),  # an extra roll adds to its die
        ("highest(explode_apart(2d2, 2, 1))", 7 / 4),  # it is a new die
    ],
)
def test_rerolls_and_explosions_can_be_said_either_way(formula, mean):
    assert mean_of(formula_odds(formula)) == pytest.approx(mean)
    with die_by_die():
        assert_known(volley(f"deals = '{formula}'", 1, "1 man[health=9]"), dealt=[mean])


def test_length_has_a_distribution_and_each_unit_a_death_rate():
    fight = matchup(game("deals = 'chance(50%)'", "order = 'simultaneous'"), "1 man", "1 man")
    assert_means(solved(fight), rounds=4 / 3, dead=[2 / 3, 2 / 3])
    assert fight.exact().rounds[3:].sum() == pytest.approx(1 / 16)
    long_ones = run.tally(fight, 40_000, seed=1, threads=1).rounds[3:].sum() / 40_000
    assert long_ones == pytest.approx(1 / 16, abs=SIGMAS * math.sqrt(1 / 16 * 15 / 16 / 40_000))
