"""A chart plays the very bouts that the engine does, however much of it has been made."""

import numpy as np
import pytest
import random_abilities
import random_games
from judges import example, matchup, shipped

from fairfight.sim import run
from fairfight.sim.errors import InputError
from fairfight.sim.matchups import charted
from fairfight.sim.players.following.chart import UNPLAYED

DUEL = "format = 1\nunits.man = { health = 3 }\n[attack]\ndeals = 'd2 - 1'\n"
STUN = f"{DUEL}gives.stunned = 'd4 == 4'\n[counters.stunned]\n[turn_start]\nskips = 'stunned'\ngains.stunned = -1\n"


@pytest.fixture(autouse=True)
def charts_at_once(monkeypatch):
    monkeypatch.setattr(charted, "FIRST_GAMES", 0)
    monkeypatch.setattr(charted, "SHARE", 1_000)


def played(fight, player, n, seed=1):
    tally, winners = fight.empty_tally(), np.zeros(n, np.int8)
    player.play(seed, 7, winners, tally)
    return tally, winners.tolist()


def share_walked(fight, n=300):
    """Of fresh bouts, which are checked against the engine. None of them is on the chart because it was met there."""
    charter = charted.Charter(fight.arena)
    for _ in range(2):
        played(fight, charter, n, seed=0)
    charter.pen.is_full = True
    tally, winners = played(fight, charter, n)
    walked, engines, theirs = np.array(winners) != UNPLAYED, fight.empty_tally(), np.full(n, UNPLAYED, np.int8)
    fight.arena.play(1, 7, theirs, engines, only=walked)
    assert (tally, winners) == (engines, theirs.tolist())
    return walked.mean()


@pytest.mark.parametrize("maker", [random_games, random_abilities])
def test_random_games(maker):
    fights = (matchup(text, *sides) for text, sides in map(maker.random_game, range(45)))
    assert np.mean([share_walked(fight) for fight in fights]) > 0.3


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        (STUN, "2 man", "3 man"),
        (f"{STUN}[bout]\ntarget = 'random'", "3 man[health=1]", "3 man[health=1]"),
        (f"{STUN}[bout]\norder = 'simultaneous'", "2 man", "2 man"),
        (f"{STUN}[bout]\norder = 'initiative'\ninitiative = 'd2'\ninitiative_each = 'round'", "1 man", "2 man"),
        (f"{STUN}[bout]\nrounds = 3", "1 man", "1 man"),
        (f"{STUN}[bout]\nrounds = 13", "1 man[health=5]", "1 man[health=5]"),
        (example("squads"), "5 legionary", "10 raider"),
        (example("dungeon"), "1 mystic[speed=9]", "1 archer[speed=0]"),
        (example("dungeon"), "1 mystic[speed=9]", "1 lich[health=3, armour=0, speed=0]"),
        (shipped("armymen"), "2 rifle[ammo=9]", "1 pistol"),
    ],
    ids=["stun", "random", "together", "ties", "short", "long", "keywords", "decks", "curses", "answers"],
)
def test_a_small_fight_is_soon_charted(text, first, second):
    assert share_walked(matchup(text, first, second), 2_000) > 0.3


def test_a_chart_that_is_full_changes_nothing(monkeypatch):
    monkeypatch.setattr(charted, "WAYS", 2_400)
    fight = matchup(STUN, "1 man", "2 man")
    assert played(fight, fight.quickest, 500) == played(fight, fight.arena, 500)
    assert charted._take(fight.arena).pen.is_full


def test_a_chart_that_is_full_and_of_no_use_is_given_up(monkeypatch):
    monkeypatch.setattr(charted, "STOPS", 3)
    fight = matchup(STUN, "2 man", "3 man")
    for seed in range(2):
        assert played(fight, fight.quickest, 6_000, seed) == played(fight, fight.arena, 6_000, seed)
        assert not any(it.arena is fight.arena for it in charted._idle)


def test_counts_too_high_for_a_chart_are_left_to_the_engine():
    fight = matchup(
        "format = 1\nunits.man = {}\nattack.deals = '(d2 - 1) * 100000001'\nbout.target = 'random'", "man", "man"
    )
    tally, _ = played(fight, fight.quickest, 100)
    assert tally.squads[:, 4].sum() == 100 * 100_000_000


def test_one_seed_gives_one_result_whatever_is_charted_and_on_any_threads():
    fight = matchup(STUN, "3 man", "3 man")
    engines = fight.empty_tally()
    fight.arena.play(4, 0, np.zeros(20_000, np.int8), engines)
    assert [run.tally(fight, 20_000, seed=4, threads=threads) for threads in (1, 3, 1)] == [engines] * 3


def test_a_formula_with_no_value_is_still_met():
    fight = matchup(DUEL.replace("d2 - 1", "floor(d2 / (target.health_left - 1))"), "man", "man")
    with pytest.raises(InputError, match="by 0"):
        run.tally(fight, 5_000)


def test_charts_that_wait_take_only_so_much_room(monkeypatch):
    monkeypatch.setattr(charted, "KEPT_BYTES", 8 * 2**20)
    fights = [matchup(STUN, f"1 man[health={health}]", "1 man") for health in range(1, 12)]
    for fight in fights:
        played(fight, fight.quickest, 500)
    kept = [it.arena for it in charted._idle]
    assert fights[-1].arena in kept and fights[0].arena not in kept


def test_a_large_chart_that_leaves_most_bouts_to_the_engine_is_given_up_before_it_is_full(monkeypatch):
    monkeypatch.setattr(charted, "SHARE", 0.5)
    fight, kept = matchup(example("success_pools"), "1 samurai", "4 ganger"), []
    for seed, n in enumerate((1_000, 40_000)):
        played(fight, fight.quickest, n, seed)
        kept.append([it for it in charted._idle if it.arena is fight.arena])
    assert kept[0] and not kept[1] and not kept[0][0].pen.is_full
