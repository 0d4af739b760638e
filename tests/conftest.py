"""Settings for the whole suite: property tests are quick, and try the same inputs on every run."""

import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from fairfight.sim.native import keeping

# Kernels are kept from run to run, though all else in the cache is not.
os.environ.setdefault("NUMBA_CACHE_DIR", str(keeping.user_folder()))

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


@pytest.fixture(autouse=True)
def no_terminal_width(monkeypatch):
    """The width of the terminal that runs the tests must not shape what they print."""
    monkeypatch.delenv("COLUMNS", raising=False)
