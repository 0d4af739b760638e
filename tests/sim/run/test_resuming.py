"""An interrupted question goes on from its finished parts, and only from its own."""

import errno
import importlib
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from counted import GAME, Counted, Watcher, played_once_each, same

import fairfight as ff
from fairfight.analysis.playing.sampling import Sampling, play
from fairfight.sim import run, source
from fairfight.sim.run import Job, resuming

JOBS = [Job([Counted(every, seconds=2e-5)], 0, 0, 4000) for every in (2, 3, 5)]
ALL = 12_000
GOING_ON = "Going on from the finished parts"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRFIGHT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(resuming, "SAVE_SECONDS", 0)
    monkeypatch.setattr(run.Threads, "seconds", 0.01)
    return tmp_path / "cache" / "unfinished"


def interrupt(jobs=JOBS, after=ALL // 2):
    """It gives how many games were played."""
    watcher = Watcher(after)
    with pytest.raises(KeyboardInterrupt):
        play(jobs, Sampling(threads=2, progress=watcher))
    return watcher.played


def finish(jobs=JOBS):
    watcher = Watcher()
    runs = play(jobs, Sampling(threads=3, progress=watcher))
    assert watcher.played == watcher.expected
    return runs, watcher.played


def test_only_the_games_that_are_left_are_played(folder, capsys):
    before = interrupt(after=3000) + interrupt(after=3000)
    assert "The finished parts are kept" in capsys.readouterr().err
    runs, played = finish()
    assert played == ALL - before
    assert [each.tallies[0].wins[0] for each in runs] == [2000, 1334, 800]
    assert all(played_once_each(each, 0, 4000) for each in runs)
    assert capsys.readouterr().err.count(GOING_ON) == 1
    assert not any(folder.iterdir())


def test_a_question_that_repeats_a_job_does_not_claim_to_have_been_interrupted(capsys):
    interrupt([JOBS[1]], after=1000)  # it leaves a part with the same game numbers
    capsys.readouterr()
    with resuming.question():
        finish([JOBS[0]])
        finish([JOBS[0]])
    assert GOING_ON not in capsys.readouterr().err


def test_a_search_goes_on_from_its_earlier_steps(folder):
    @resuming.question()
    def search(watcher):
        runs = [play([job], Sampling(progress=watcher))[0] for job in JOBS]
        runs[0] += runs[1]
        return runs

    with pytest.raises(KeyboardInterrupt):
        search(first := Watcher(after=9000))
    resumed = search(second := Watcher())
    assert first.played + second.played == ALL
    assert not any(folder.iterdir())
    assert same(resumed, search(Watcher()))


def test_what_a_caller_does_to_its_runs_is_not_saved(monkeypatch):
    monkeypatch.setattr(resuming, "SAVE_SECONDS", 60)
    with suppress(KeyboardInterrupt), resuming.question() as parts:
        play(JOBS[:1], Sampling())[0].tallies[0].results[:] = 0
        parts._next_save = time.monotonic()
        raise KeyboardInterrupt
    [resumed], played = finish(JOBS[:1])
    assert (resumed.tallies[0].wins[0], played) == (2000, 0)


def test_a_quick_question_writes_nothing(folder, monkeypatch):
    monkeypatch.setattr(resuming, "SAVE_SECONDS", 60)
    interrupt()
    assert not folder.exists()


@pytest.mark.parametrize(
    "other",
    [
        JOBS[0]._replace(seed=1),
        JOBS[0]._replace(first=2),
        JOBS[0]._replace(count=4001),
        JOBS[0]._replace(variants=[JOBS[0].variants[0].changed("game", GAME.changed("kid.skill", 5))]),
        JOBS[0]._replace(variants=[JOBS[0].variants[0], Counted()]),
    ],
    ids=["seed", "first", "count", "stat", "variants"],
)
def test_another_question_starts_afresh_and_leaves_the_parts(other):
    before = interrupt(JOBS[:1], after=1000)
    assert finish([other])[1] == other.count * len(other.variants)
    assert finish(JOBS[:1])[1] == 4000 - before


@pytest.mark.parametrize(
    ("module", "name", "value"), [(source, "VERSION", "99.0"), (resuming, "_libraries", lambda: ("numpy 99",))]
)
def test_an_upgrade_starts_afresh(module, name, value, monkeypatch):
    interrupt()
    monkeypatch.setattr(module, name, value)
    assert finish()[1] == ALL


def test_edited_code_starts_afresh(tmp_path, monkeypatch):
    def write(text, age):
        file.write_text(f"from counted import Counted\nclass Own(Counted): {text}\n")
        os.utime(file, (source.LOADED - age,) * 2)

    file = tmp_path / "an_engine.py"
    write("pass", age=10)
    monkeypatch.syspath_prepend(tmp_path)
    jobs = [Job([importlib.import_module("an_engine").Own(seconds=2e-5)], 0, 0, 4000)]
    before = interrupt(jobs, after=1000)
    assert finish(jobs)[1] == 4000 - before

    interrupt(jobs, after=1000)
    write("edited = True", age=10)
    assert finish(jobs)[1] == 4000

    write("edited = 'while this process ran the old code'", age=-0.01)
    interrupt(jobs, after=1000)
    write("edited = 'while this process ran the old code'", age=10)  # as the next process will find it
    assert finish(jobs)[1] == 4000


def test_the_fingerprint_covers_the_whole_simulator(monkeypatch):
    simulator, read = Path(run.__file__).parents[1], set()
    monkeypatch.setattr(Path, "read_bytes", lambda file: read.add(file) or b"")
    source.fingerprint()
    assert set(simulator.rglob("*.py")) <= read


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-5], lambda data: data[:60] + b"?" + data[61:]]
)
def test_a_damaged_part_is_played_again(damage, folder):
    interrupt()
    for file in folder.iterdir():
        file.write_bytes(damage(file.read_bytes()))
    runs, _ = finish()
    assert all(played_once_each(each, 0, 4000) for each in runs)
    assert not any(folder.iterdir())


def test_nowhere_to_write_costs_one_notice(folder, capsys):
    folder.parent.write_text("a file, so that no folder can be made here")
    assert finish()[1] == ALL
    assert capsys.readouterr().err.count("Set FAIRFIGHT_CACHE_DIR") == 1


def test_a_full_disk_spoils_no_part(folder, monkeypatch, capsys):
    def half_written(file, data):
        with file.open("wb") as opened:
            opened.write(data[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    before = interrupt(after=3000)
    kept = {file: file.read_bytes() for file in folder.iterdir()}
    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", half_written)
        interrupt(after=3000)
    assert capsys.readouterr().err.count("No space left on device") == 1
    assert {file: file.read_bytes() for file in folder.iterdir()} == kept
    assert finish()[1] == ALL - before


def test_old_parts_and_those_past_the_limit_are_removed(folder, monkeypatch):
    folder.mkdir(parents=True)
    for name, days in {"a.part": 1, "b.part": 2, "c.part": 3, "d.part": 15, "notes.txt": 99}.items():
        (folder / name).write_bytes(bytes(10_000))
        os.utime(folder / name, (time.time() - days * 86_400,) * 2)
    finish(JOBS[:1])
    assert sorted(file.name for file in folder.iterdir()) == ["a.part", "b.part", "c.part", "notes.txt"]
    monkeypatch.setattr(resuming, "MOST_BYTES", 25_000)
    finish(JOBS[:1])
    assert sorted(file.name for file in folder.iterdir()) == ["a.part", "b.part", "notes.txt"]


@pytest.mark.parametrize(("size", "after"), [({"n": 20_000}, 30_000), ({"exact": True}, 1)])
def test_a_sweep_ends_as_if_it_had_not_been_interrupted(size, after, capsys, monkeypatch):
    def sweep(watcher):
        game = ff.load("teddies")
        monkeypatch.setattr("fairfight.reports.progress.ProgressBar.advance", watcher.advance)
        return game.sweep("3 naught", "8 commando", vary="naught.armour=4..7", **size).table

    with pytest.raises(KeyboardInterrupt):
        sweep(Watcher(after))
    resumed = sweep(Watcher())
    assert GOING_ON in capsys.readouterr().err
    assert resumed.equals(sweep(Watcher()))


def test_a_command_goes_on_after_its_process_is_ended_without_warning(folder, capsys):
    from fairfight._cli import run as command

    arguments = ["sweep", "teddies", "3 naught", "8 commando", "--vary", "naught.armour=4..7", "-n", "50k", "--json"]
    script = f"""
import os, fairfight._cli as cli, fairfight.reports.progress, fairfight.sim.run.resuming
fairfight.sim.run.resuming.SAVE_SECONDS = 0
fairfight.reports.progress.ProgressBar.advance = lambda bar, games: os._exit(9)
cli.run({arguments})
"""
    assert command(arguments) == 0
    whole = capsys.readouterr().out
    assert subprocess.run([sys.executable, "-c", script], timeout=300).returncode == 9
    assert command(arguments) == 0
    resumed = capsys.readouterr()
    assert GOING_ON in resumed.err
    assert resumed.out == whole
    assert not any(folder.iterdir())
