"""An install that cannot be written to works, and compiled code does not outlive its source."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COMPILING = "Compiling the simulator"
BOUT = """
from pathlib import Path
from fairfight.sim import engine, run
from fairfight.sim.gamefile.load import load
assert "site" == Path(engine.__file__).parents[2].name
print(run.tally(engine.bout(load("teddies"), "3 naught", "8 commando"), 1000).rounds.sum())
"""
BONUS = """
from fairfight.sim.kernel.compiling import compiled

@compiled
def with_bonus(roll):
    return roll + {}
"""
TRIAL = """
from fairfight.sim.kernel.bonus import with_bonus
from fairfight.sim.kernel.compiling import entry, stamp

def make(sources):
    @entry
    def kernel(roll):
        _ = sources
        return with_bonus(roll)
    return kernel

kernel = make(stamp())
"""
# For each entry kernel, the files that it reaches through compiled functions and modules, and its stamp leaves out.
UNSTAMPED = """
import json, types
from pathlib import Path
from fairfight.sim.kernel import compiling

stamped, unstamped, real_stamp, real_read = {}, {}, compiling.stamp.__wrapped__, Path.read_bytes

def stamp(*sources):
    files = set()
    Path.read_bytes = lambda file: files.add(file.resolve()) or real_read(file)
    digest = real_stamp(*sources)
    Path.read_bytes = real_read
    stamped[digest] = files
    return digest

def reach(function, seen):
    seen.add(function)
    yield Path(function.__code__.co_filename).resolve()
    for name in function.__code__.co_names:
        found = function.__globals__.get(name)
        if isinstance(found, types.ModuleType) and found.__name__.startswith("fairfight"):
            yield Path(found.__file__).resolve()
        elif hasattr(found, "py_func") and found.py_func not in seen:
            yield from reach(found.py_func, seen)

class Found(Exception):
    pass

def entry(function):
    [files] = [stamped[cell.cell_contents] for cell in function.__closure__ if str(cell.cell_contents) in stamped]
    unstamped[f"{function.__module__} {len(files)}"] = [str(file) for file in set(reach(function, set())) - files]
    def kernel(*arguments):
        raise Found
    return kernel

compiling.stamp, compiling.entry = stamp, entry
from fairfight.sim import engine, run
from fairfight.sim.gamefile.load import load, shipped
for game in map(load, shipped()):
    rules = engine.engine_of(game)
    units = rules.fighters(game)
    sides = [(units[0], units[1]), (f"{units[0]} + {units[1]}",) * 2]
    skirmishes = [engine.skirmish(game, name) for name in rules.scenarios(game)[:1]]
    for matchup in [*(engine.bout(game, *each) for each in sides), *skirmishes]:
        try:
            run.set_up(matchup)
        except Found:
            pass
print(json.dumps(unstamped))
"""


@pytest.fixture
def package(tmp_path):
    """A copy in which nobody, not even root, can keep compiled code: a file stands where each cache folder would."""
    package, unwanted = tmp_path / "site" / "fairfight", shutil.ignore_patterns("__pycache__", "notebooks")
    shutil.copytree(
        ROOT / "src" / "fairfight",
        package,
        ignore=shutil.ignore_patterns("__pycache__", "notebooks", "sim", "analysis", "reports"),
    )
    for name in ("sim", "analysis", "reports"):
        shutil.copytree(ROOT / name, package / name, ignore=unwanted)
    for file in list(package.rglob("__init__.py")):
        file.with_name("__pycache__").touch()
    return package


def python(script, package, home):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA", "FAIRFIGHT"))}
    environment |= dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "USERPROFILE"), str(home))
    environment["PYTHONPATH"] = str(package.parent)
    ran = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, timeout=600)
    assert ran.returncode == 0, ran.stderr
    return int(ran.stdout), ran.stderr


def test_a_read_only_install_compiles_once(package, tmp_path):
    files = set(package.rglob("*"))
    games, told = python(BOUT, package, tmp_path / "home")
    assert (games, COMPILING in told) == (1000, True)
    assert python(BOUT, package, tmp_path / "home") == (1000, "")
    assert set(package.rglob("*")) == files


def test_an_edit_to_a_called_file_is_compiled_and_no_folder_at_all_is_needed(package, tmp_path):
    """numba by itself watches only the entry kernel's own file."""
    kernel = package / "sim" / "kernel"
    (package / "sim" / "trial.py").write_text(TRIAL)
    script, home = "from fairfight.sim.trial import kernel; print(kernel(10))", tmp_path / "home"
    (kernel / "bonus.py").write_text(BONUS.format(1))
    assert python(script, package, home)[0] == 11
    assert python(script, package, home) == (11, "")
    (kernel / "bonus.py").write_text(BONUS.format(2))
    assert python(script, package, home)[0] == 12

    (tmp_path / "no home").touch()
    answer, told = python(script, package, tmp_path / "no home")
    assert (answer, "Set NUMBA_CACHE_DIR" in told) == (12, True)


def test_each_kernels_stamp_covers_the_files_that_it_calls():
    ran = subprocess.run([sys.executable, "-c", UNSTAMPED], capture_output=True, text=True, timeout=600)
    assert ran.returncode == 0, ran.stderr
    unstamped = json.loads(ran.stdout)
    assert len(unstamped) >= 4
    assert not any(unstamped.values()), unstamped
