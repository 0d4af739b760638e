"""A real scheduler and two worker processes give the tallies that this process does."""

import json
import logging
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from counted import Counted, Fatal, Watcher, played_once_each, same
from loopback import Loopback
from saved_results import FILES, HOUSES

import fairfight as ff
from fairfight._cli import run as command
from fairfight.analysis.playing.sampling import Sampling, play
from fairfight.analysis.report import balance, gathering
from fairfight.sim import run
from fairfight.sim.loading import load, loads
from fairfight.sim.matchups import engines
from fairfight.sim.run import Job, cluster, resuming
from fairfight.sim.run.cluster import Cluster

pytest.importorskip("distributed")

BOUT = ["bout", "teddies", "3 naught", "8 commando", "-n", "20k"]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Loopback(tmp_path_factory.mktemp("cluster")) as started:
        try:
            yield started
        finally:
            for address in list(cluster._clients):
                cluster._disconnect(address)


@pytest.fixture
def two(shared):
    shared.have_workers(2)
    return shared


@pytest.fixture(autouse=True)
def short_waits(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRFIGHT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(resuming, "SAVE_SECONDS", 0)
    monkeypatch.setattr(cluster, "TURN_SECONDS", 0.05)
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.3)
    yield
    logging.disable(logging.NOTSET)


def on(loopback, progress=None):
    return Sampling(cluster=Cluster(loopback.client), progress=progress)


def refusal(arguments, capsys):
    assert command(arguments) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert "Traceback" not in printed.err
    return printed.err


@contextmanager
def on_one_worker(loopback, change, undo):
    worker = [min(loopback.client.nthreads())]
    loopback.client.run(exec, change, {}, workers=worker)
    try:
        yield worker[0]
    finally:
        loopback.client.run(exec, undo, {}, workers=worker)


def test_bouts_and_skirmishes_have_the_same_tallies(two):
    bout, skirmish = engines.bout(load("teddies"), "3 naught", "8 commando"), engines.skirmish(load("snowball"))
    jobs = [Job([bout, bout.changed("naught.armour", 5)], 7, 0, 300_000), Job([skirmish], 7, 10, 200)]
    here = run.play(jobs)
    assert same(play(jobs, on(two)), here)


@pytest.mark.parametrize(
    "question",
    [
        ["sweep", *BOUT[1:], "--vary", "commando.count=6..9"],
        ["tune", *BOUT[1:4], "--vary", "naught.armour", "--steps", "1", "-n", "2k"],
        ["bout", "teddies", "2 naught", "3 commando + 2 trooper", "--players", "expert,master", "-n", "20"],
    ],
    ids=["sweep", "tune", "players"],
)
def test_a_command_prints_the_same_and_plays_nothing_here(question, two, capsys, monkeypatch):
    status = command([*question, "--json"])
    here = json.loads(capsys.readouterr().out)
    monkeypatch.delattr(run.Threads, "submit")
    assert command([*question, "--json", "--cluster", two.address.removeprefix("tcp://")]) == status
    assert json.loads(capsys.readouterr().out) == here


def test_a_report_is_the_same_and_plays_its_skirmishes_there(two, tmp_path, monkeypatch):
    monkeypatch.setattr(gathering, "QUICK", gathering.QUICK._replace(work=2e6))
    subjects = [it for it in balance.SUBJECTS if it.name in ("units", "skirmishes", "findings")]
    monkeypatch.setattr(balance, "SUBJECTS", subjects)
    here = ff.load("snowball").report(tmp_path / "here.pdf", quick=True)
    monkeypatch.delattr(run.Threads, "submit")
    there = ff.load("snowball").report(tmp_path / "there.pdf", quick=True, cluster=two.client)
    assert there.results["skirmishes"] and there.path.read_bytes() == here.path.read_bytes()


def test_a_client_is_used_and_left_open(two):
    game = ff.load("teddies")
    there = game.bout("3 naught", "8 commando", precision="1%", cluster=two.client)
    assert there.table.equals(game.bout("3 naught", "8 commando", precision="1%").table)
    assert two.client.submit(abs, -1).result(30) == 1


def test_both_workers_play_and_each_sets_a_matchup_up_once(two, tmp_path):
    jobs = [Job([Counted(seconds=2e-4, log=str(tmp_path / "log"))], 0, 0, 5000)]
    assert played_once_each(play(jobs, on(two))[0], 0, 5000)
    set_up_by = (tmp_path / "log").read_text().split()
    assert len(set_up_by) == len(set(set_up_by)) == 2


def test_a_mistake_that_a_worker_finds_is_told_as_it_is_here(two, tmp_path, capsys):
    file = tmp_path / "game.toml"
    file.write_text('format = 1\n[units]\nkid = { skill = 0 }\n[attack]\ndeals = "d6 / (d6 - 1 + skill)"\n')
    bout = ["bout", str(file), "kid", "kid", "-n", "100"]
    assert refusal([*bout, "--cluster", two.address], capsys) == refusal(bout, capsys)


def test_a_worker_with_another_version_is_named(two, capsys):
    assign = "import fairfight.sim.version as v; v.VERSION = {!r}".format
    with on_one_worker(two, assign("0.0.1"), assign(ff.__version__)) as worker:
        message = refusal([*BOUT, "--cluster", two.address], capsys)
    assert f"the worker at {worker} has fairfight 0.0.1, and this is {ff.__version__}" in message


def test_a_worker_without_fairfight_is_named(two, capsys):
    hide = "import sys, fairfight.sim.version as v; sys.hidden = v; sys.modules[v.__name__] = None"
    undo = "import sys; sys.modules[sys.hidden.__name__] = sys.hidden"
    with on_one_worker(two, hide, undo) as worker:
        assert f"the worker at {worker} does not have fairfight" in refusal([*BOUT, "--cluster", two.address], capsys)


def test_other_code_under_the_same_version_is_refused(two, capsys, monkeypatch):
    monkeypatch.setattr(cluster.identity.source, "python_files", lambda folder: [])
    assert "is not the same code" in refusal([*BOUT, "--cluster", two.address], capsys)


def test_workers_that_are_lost_cost_a_retry_and_nothing_that_was_finished(two):
    jobs = [Job([Counted(every, seconds=1e-4)], 0, 0, 6000) for every in (2, 3)]
    expected = run.play(jobs, threads=8)
    assert same(play(jobs, on(two, Watcher(3000, two.end_worker))), expected)
    assert len(two.client.nthreads()) == 1

    with pytest.raises(ff.InputError, match=f"the scheduler at {two.address} has no workers"):
        play(jobs, on(two, before := Watcher(3000, two.end_worker)))
    assert same(play(jobs, Sampling(threads=8, progress=(after := Watcher()))), expected)
    assert before.played + after.played == 12_000


def test_a_worker_that_joins_late_is_waited_for_and_a_lost_scheduler_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 90)
    with Loopback(tmp_path) as own:
        watcher = Watcher(500, own.scheduler.kill)
        with (
            cluster.notices.listening(lambda notice: own.have_workers(1)),
            pytest.raises(ff.InputError, match=f"the scheduler at {own.address} was lost"),
        ):
            play([Job([Counted(seconds=1e-3)], 0, 0, 6000)], on(own, watcher))
    assert watcher.played > 500


def test_a_program_whose_scheduler_is_lost_gets_the_error_and_no_traceback(tmp_path):
    script = """
import sys, fairfight as ff
from fairfight.sim.run.cluster import Cluster
Cluster(sys.argv[1])
print(flush=True)
sys.stdin.readline()
try:
    ff.load("monsters").skirmish("mirror", n=10, cluster=sys.argv[1])
except ff.InputError as error:
    print(error.cause)
"""
    with Loopback(tmp_path) as own:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([sys.executable, "-c", script, own.address], text=True, **pipes) as program:
            program.stdout.readline()
            own.scheduler.kill()
            own.scheduler.wait()
            out, err = program.communicate("\n", timeout=60)
    assert (own.address in out, err) == (True, "")


def test_a_chunk_that_ends_every_worker_is_given_up(shared, monkeypatch):
    shared.have_workers(1)
    monkeypatch.setattr(cluster, "MOST_LOSSES", 0)
    allow = "import distributed; list(distributed.Scheduler._instances)[0].allowed_failures = {}".format
    shared.client.run_on_scheduler(exec, allow(0), {})
    try:
        with pytest.raises(ff.InputError, match="keeps losing its workers"):
            play([Job([Fatal()], 0, 0, 10)], on(shared))
    finally:
        shared.end_worker()
        shared.client.run_on_scheduler(exec, allow(3), {})


def test_an_unreachable_scheduler(capsys, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # it is ours, and does not listen
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert f"no Dask scheduler answers at {address}" in refusal([*BOUT, "--cluster", address], capsys)


@pytest.mark.parametrize("address", ["", " ", "127.0.0.1", "tcp://127.0.0.1:99999", "127.0.0.1:port", "8786"])
def test_what_is_not_an_address(address, capsys):
    assert "is not a scheduler's address" in refusal([*BOUT, "--cluster", address], capsys)


def test_what_is_not_a_client():
    with pytest.raises(ff.InputError, match="cannot be given as this bool"):
        ff.load("teddies").bout("3 naught", "8 commando", cluster=True)


def test_without_dask_the_message_says_what_to_install(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert '-m pip install "dask[distributed]"' in refusal([*BOUT, "--cluster", "nowhere"], capsys)


def test_factions_come_out_as_they_do_here(two):
    game = ff.Game(loads(FILES[HOUSES]))
    here, there = (
        game.factions(n=4, search=False, progress=False, cluster=where)._answer for where in (None, two.client)
    )
    assert here == there
