"""What an expert and a master cost, in scripted games on one core, and how they fare against each script.

`python benchmarks players` plays Beary. With `--all` it plays every shipped table game and four examples,
and with `--snowball` or the like, those that are named.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.wording import percent
from fairfight.sim import notices
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import skirmish
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.training.mentors import is_mirrored
from fairfight.sim.matchups.training.schooling import lessons_of, played_by

GAMES = ("beary", "snowball", "teddies", "armymen", "monsters", "warbands", "squads", "dungeon", "adventuring_day")
EXPERT_GAMES, MASTER_GAMES = 1_000, 100
CROWD = 16
"""With more figures, a master plays half as many games."""
SEED = 17


def seconds_a_game(matchup: Matchup, games: int) -> float:
    matchup.play(0, 0, np.empty(0, np.int8))
    start = time.process_time()
    matchup.play(SEED, 0, np.empty(games, np.int8))
    return (time.process_time() - start) / games


def seconds_to_train(matchup: Matchup) -> float:
    start = time.process_time()
    lessons_of(played_by(matchup, ["expert"]))
    return time.process_time() - start


def duel(matchup: Matchup, player: str, other: str, games: int) -> str:
    """Its wins and losses, taking each side in turn."""
    seats = [(player, other)] if is_mirrored(matchup) else [(player, other), (other, player)]
    played = measure([played_by(matchup, each) for each in seats], Sampling(n=games // len(seats), seed=SEED))
    return "; ".join(f"{percent(it.win(side))} to {percent(it.win(1 - side))}" for side, it in enumerate(played))


def show(name: str) -> None:
    game = load(name if name in shipped() else Path(__file__).parents[1] / "examples" / f"{name}.toml")
    matchup = skirmish(game, next(iter(game.special.runs), None))
    scripted = min(seconds_a_game(matchup, 400) for _ in range(3))
    print(f"\n{name}, in scripted games: training {seconds_to_train(matchup) / scripted:,.0f}", end="")
    if name == "beary":
        print(f"; after a change {seconds_to_train(matchup.changed('horse.move', 4)) / scripted:,.0f}", end="")
    print(f"; a game of experts {seconds_a_game(played_by(matchup, ['expert']), 100) / scripted:.1f}", end="")
    if matchup.stops_at_choices:
        print(f"; of masters {seconds_a_game(played_by(matchup, ['master']), 6) / scripted:,.0f}", end="")
    print(flush=True)
    for script in matchup.scripts:
        fight = matchup.with_tactics([script] * 2)
        print(f"  expert against {script}: {duel(fight, 'expert', 'script', EXPERT_GAMES)}", flush=True)
        if name == "beary":
            print(f"  master against {script}: {duel(fight, 'master', 'script', MASTER_GAMES)}", flush=True)
    if matchup.stops_at_choices:
        games = MASTER_GAMES // (1 + (sum(side.figures for side in matchup.sides) > CROWD))
        print(f"  master against expert: {duel(matchup, 'master', 'expert', games)}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as cache, notices.listening(lambda _: None):
        os.environ["FAIRFIGHT_CACHE_DIR"], before = cache, os.environ.get("FAIRFIGHT_CACHE_DIR", "")
        for name in [it for it in GAMES if {"--all", f"--{it}"} & set(sys.argv)] or GAMES[:1]:
            show(name)
        os.environ["FAIRFIGHT_CACHE_DIR"] = before
