"""Settings for the whole suite: property tests are quick, and try the same inputs on every run."""

import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from fairfight.sim.games.monsters import expert as monsters_expert
from fairfight.sim.matchups.training import keeping as lessons_kept
from fairfight.sim.matchups.training import mentors, self_play
from fairfight.sim.native import keeping

# Kernels are kept from run to run, though all else in the cache is not.
os.environ.setdefault("NUMBA_CACHE_DIR", str(keeping.user_folder()))

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does
gc.set_threshold(100_000)  # at 10,000, a twentieth of the time goes on looking over objects that are about to be freed

# No deadline, since the first example may have to wait for numba to compile.
settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# A run started in the background ignores Ctrl-C, and so would the processes that tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def own_cache_folder(tmp_path_factory):
    """So that the finished parts of runs that tests interrupt are not left in the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAIRFIGHT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


FULL_COURSES = {"ON_A_TABLE": self_play.ON_A_TABLE, "IN_A_BOUT": self_play.IN_A_BOUT}


@pytest.fixture(autouse=True, scope="session")
def short_training():
    """Findings and reports train experts, whose strength matters to few tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name, course in FULL_COURSES.items():
            patch.setattr(self_play, name, course._replace(work=1e6, steps=10))
        patch.setattr(mentors, "FIGURES_PLAYED", 0)
        patch.setattr(monsters_expert, "GAMES", 20)
        patch.setattr(monsters_expert, "ROUNDS", 1)
        yield


@pytest.fixture
def training(monkeypatch, tmp_path):
    """Call it with the share of the real courses that this test needs."""

    def take(share=1):
        for name, course in FULL_COURSES.items():
            monkeypatch.setattr(self_play, name, course.times(share))
        monkeypatch.setattr(lessons_kept, "_in_memory", {})
        monkeypatch.setenv("FAIRFIGHT_CACHE_DIR", str(tmp_path / "cache"))

    return take


@pytest.fixture(autouse=True)
def no_terminal_width(monkeypatch):
    """The width of the terminal that runs the tests must not shape what they print."""
    monkeypatch.delenv("COLUMNS", raising=False)
