"""Settings for the whole suite: property tests are quick, and try the same inputs on every run."""

import signal

import pytest
from hypothesis import HealthCheck, settings

from fairfight.sim.gamefile.finding import shipped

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


@pytest.fixture(autouse=True, scope="session")
def one_kernel_for_typed_skirmishes():
    """Each mix of table rules has a kernel of its own, and compiling them all would take most of the run.

    So only shipped games get theirs. `sim/table/test_shortcuts.py` shows that it makes no difference to a game.
    """
    from fairfight.sim.table import needs, packing

    def table_type(scenario, board):
        return needs.table_type(scenario, board) if scenario.game.id in shipped() else needs.table_with()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packing, "table_type", table_type)
        yield


@pytest.fixture(autouse=True)
def no_terminal_width(monkeypatch):
    """The width of the terminal that runs the tests must not shape what they print."""
    monkeypatch.delenv("COLUMNS", raising=False)
