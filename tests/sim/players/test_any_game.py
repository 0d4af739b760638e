"""Every player can play any game, and keeps to its rules. An expert in training tries every kind of option."""

import math

import numpy as np
import pytest
import tomlkit
from random_abilities import random_game, random_table
from random_skirmishes import FEATURES, random_skirmish
from umpire import SIGMAS, played, typed

from fairfight.sim.loading import loads
from fairfight.sim.matchups.engines import bout
from fairfight.sim.matchups.training.schooling import as_taught, played_by
from fairfight.sim.players.expert import packing


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(packing, "ON_A_TABLE", packing.ON_A_TABLE | {"work": 2_000})
    monkeypatch.setattr(packing, "IN_A_BOUT", packing.IN_A_BOUT | {"work": 2_000})


def assert_plays(matchup):
    """Keeping a log changes nothing, so no player leaves a mark on the game by thinking."""
    for players in (
        as_taught(matchup, is_training=True),
        played_by(matchup, ["master"]),
        played_by(matchup, ["random"]),
    ):
        players.play(1, 0, winners := np.empty(6, np.int8))
        assert players.arena.watch(1, 5).fight.state.winner == winners[5]


def assert_fair(matchup, games=240):
    wins = played(as_taught(matchup, is_training=True), games).wins[:-1]
    assert wins.max() - wins.min() <= SIGMAS * math.sqrt(2 * max(wins.mean(), 1))


@pytest.mark.parametrize("seed", range(10))
def test_bouts_with_random_rules(seed):
    text, sides = random_game(seed)
    assert_plays(bout(loads(text), *sides))


@pytest.mark.parametrize("seed", range(10, 18))
def test_tables_with_random_rules(seed):
    assert_plays(matchup := random_table(seed, None))
    assert_fair(matchup)


@pytest.mark.parametrize(("seed", "feature"), list(enumerate(FEATURES)))
def test_tables_with_each_way_to_win_and_up_to_four_teams(seed, feature):
    file = random_skirmish(seed, 2 if feature == "grid" else 2 + seed % 3, feature)
    assert_plays(matchup := typed(tomlkit.dumps({"format": 1} | file), swap=True))
    assert_fair(matchup)
