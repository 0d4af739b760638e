"""What a copy of a game's state costs, beside a whole game between scripts. It includes the call from Python."""

import ctypes
from functools import partial

import numpy as np
from skirmishes import seconds

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.state import State
from fairfight.sim.loading import load
from fairfight.sim.matchups.arena import Match
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.players.playing import save_state

GAMES, COPIES, REPEATS = 120, 20_000, 5


def save_often(fight: Fight, copy: State) -> None:
    for _ in range(COPIES):
        save_state(fight, copy)


def main() -> None:
    print(f"{'':28} {'state, kB':>10} {'a copy, in games':>17}")
    for game in map(load, ("armymen", "beary", "snowball", "teddies")):
        for scenario in engine_of(game).scenarios(game):
            matchup = engine_of(game).skirmish(game, scenario, None, True)
            assert isinstance(matchup, Skirmish)
            fight = Match(matchup.arena).begin(0, 0).play_on(20).fight
            copy = State.from_buffer(ctypes.create_string_buffer(fight.state_size))
            play = partial(matchup.play, 0, 0, np.empty(GAMES, np.int8))
            played = min(seconds(play) for _ in range(REPEATS)) / GAMES
            copied = min(seconds(partial(save_often, fight, copy)) for _ in range(REPEATS))
            print(f"{game.id + ' ' + scenario:28} {fight.state_size / 1000:10.1f} {copied / COPIES / played:17.3f}")
