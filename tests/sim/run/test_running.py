"""However games are cut into chunks, each is played once."""

import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future
from weakref import WeakValueDictionary

import pytest
from counted import Counted, played_once_each
from hypothesis import given
from hypothesis import strategies as st

from fairfight.sim import run
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.loading import load
from fairfight.sim.matchups import engines
from fairfight.sim.run import chunks, identity
from fairfight.sim.run.chunks import Job, Turn, play_chunk, take_turn
from fairfight.sim.run.resuming import Part


class Erratic:
    """Workers that come and go, lose chunks, and get through any share of one."""

    seconds = 1.0

    def __init__(self, random):
        self.random = random

    def room(self):
        return self.random.randint(1, 12)

    def submit(self, number, chunk, seconds, pace):
        per_sample, future = chunk.variants[0].games_per_sample, Future()
        count = per_sample * self.random.randint(1, chunk.count // per_sample)
        future.set_result(Turn(play_chunk(chunk._replace(count=count)), count, self.random.random()))
        return future

    def result(self, future):
        return future.result() if self.random.random() < 0.8 else None


@given(
    st.lists(st.tuples(st.integers(0, 500), st.integers(1, 1000), st.integers(1, 3)), min_size=1, max_size=4),
    st.randoms(use_true_random=True),
)
def test_every_game_is_played_once_whatever_the_workers_do(shapes, random):
    jobs = [Job([Counted(games_per_sample=size)], 0, first * size, count * size) for first, count, size in shapes]
    parts = [Part(((job.first, job.first + job.count),)) for job in jobs]
    for number, chunk, played in run.hand_out(enumerate(jobs), Erratic(random)):
        parts[number] = parts[number].after(chunk, played)
    for job, part in zip(jobs, parts, strict=True):
        assert part.left == ()
        assert played_once_each(part.run, job.first, job.count)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_joint_counts_of_multiples_of_two_and_three(threads):
    """In each six games: one is a multiple of both, two of 2 alone, one of 3 alone, and two of neither."""
    [played] = run.play([Job([Counted(2, seconds=1e-5), Counted(3)], 0, 0, 6000)], threads=threads)
    assert played.joint.tolist() == [[[3000, 0], [0, 3000]], [[2000, 1000], [2000, 1000]]]
    assert played.samples[1].tolist() == [[4000, 2000], [2000, 4000], [6000, 0]]
    assert played_once_each(played, 0, 6000)


def test_joint_counts_of_samples_of_two_games():
    """Each pair has one even number, and the pairs (0, 1) and (2, 3) have a multiple of 3 where (4, 5) has none."""
    [played] = run.play([Job([Counted(every, games_per_sample=2) for every in (2, 3)], 0, 0, 600)])
    assert played.joint[1].tolist() == [[0, 0, 0], [100, 200, 0], [0, 0, 0]]


def test_one_job_is_shared_among_the_threads():
    class Shared(Counted):
        def play(self, seed, first, winners):
            if len(winners):
                players.add(threading.get_ident())
            return super().play(seed, first, winners)

    players = set()
    run.tally(Shared(seconds=2e-4), 3000, threads=3)
    assert len(players) == 3


def test_a_worker_hands_back_what_it_has_no_time_for():
    turn = take_turn(Job([Counted(seconds=1e-3)], 0, 100, 5000), 0.05)
    assert 0 < turn.games < 60
    assert played_once_each(turn.run, 100, turn.games)


def test_a_turn_at_a_known_pace_calls_the_kernel_once():
    class Watched(Counted):
        def play(self, seed, first, winners):
            calls.append(len(winners))
            return super().play(seed, first, winners)

    calls = []
    take_turn(Job([Watched(seconds=2**-10)], 0, 0, 5000), 2**-5, pace=2**-10)
    assert calls == [33]


def matchups_of(name):
    game = load(name)
    rules = engines.engine_of(game)
    unit = rules.fighters(game)[0]
    return [engines.bout(game, f"2 {unit}", f"1 {unit}"), *(engines.skirmish(game, it) for it in rules.scenarios(game))]


@pytest.mark.parametrize("name", shipped())
def test_a_matchup_travels_without_its_tables(name):
    for matchup in matchups_of(name):
        fresh = identity.pickled(matchup)
        assert len(fresh) < 200_000
        assert type(matchup).__reduce__ is not object.__reduce__  # which would take along whatever it has built
        arrived = pickle.loads(fresh)
        assert (arrived.setup(), arrived.sides) == (matchup.setup(), matchup.sides)
        assert identity.pickled(arrived) == fresh


def test_a_matchup_pickles_alike_in_another_process():
    script = """
import sys
from fairfight.sim.matchups import engines
from fairfight.sim.run import chunks, identity
from fairfight.sim.loading import load
sys.stdout.buffer.write(identity.pickled(engines.skirmish(load("teddies")).changed("naught.armour", 5)))
"""
    here = identity.pickled(engines.skirmish(load("teddies")).changed("naught.armour", 5))
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout == here


def test_only_the_latest_matchups_keep_their_tables(monkeypatch):
    monkeypatch.setattr(chunks, "MOST_SET_UP", 2)
    monkeypatch.setattr(chunks, "_set_up", WeakValueDictionary())
    matchups = [engines.bout(load("teddies"), "3 naught", f"{count} commando") for count in (5, 6, 7, 8)]
    first = run.tally(matchups[0], 100)
    for matchup in matchups[1:]:
        run.tally(matchup, 100)
    assert ["quickest" in vars(matchup) for matchup in matchups] == [False, False, True, True]
    assert run.tally(matchups[0], 100) == first
