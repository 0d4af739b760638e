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
import sys, fairfight._cli as cli
assert "site" in cli.__file__
sys.argv[1:] = ["bout", "teddies", "3 naught", "8 commando", "-n", "1000", "--json"]
cli.main()
"""
BONUS = """
from fairfight.sim.native.compiling import compiled

@compiled
def with_bonus(roll):
    return roll + {}
"""
TRIAL = """
from fairfight.sim.native.bonus import with_bonus
from fairfight.sim.native.compiling import entry, stamp

def make(sources):
    @entry
    def kernel(roll):
        _ = sources
        return with_bonus(roll)
    return kernel

kernel = make(stamp())
"""
# One kernel, compiled apart for each game, as the skirmish kernel is.
PER_GAME = """
from fairfight.sim.native.compiling import entry

def make(game):
    @entry
    def kernel():
        return game
    return kernel
"""
# For each entry kernel, the files that it reaches through compiled functions and modules, and its stamp leaves out.
UNSTAMPED = """
import json, types
from pathlib import Path
from fairfight.sim.native import compiling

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

def entry(function, **options):
    [files] = [stamped[cell.cell_contents] for cell in function.__closure__ if str(cell.cell_contents) in stamped]
    unstamped[f"{function.__module__} {len(files)}"] = [str(file) for file in set(reach(function, set())) - files]
    def kernel(*arguments):
        raise Found
    return kernel

compiling.stamp, compiling.entry = stamp, entry
from fairfight.sim.matchups import engines
from fairfight.sim import run
from fairfight.sim.loading import load
from fairfight.sim.gamefile.finding import shipped
for game in map(load, shipped()):
    rules = engines.engine_of(game)
    units = rules.fighters(game)
    sides = [(units[0], units[1]), (f"{units[0]} + {units[1]}",) * 2]
    skirmishes = [engines.skirmish(game, name) for name in rules.scenarios(game)[:1]]
    for matchup in [*(engines.bout(game, *each) for each in sides), *skirmishes]:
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


def start(script, package, home):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA", "FAIRFIGHT"))}
    environment |= dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "USERPROFILE"), str(home))
    environment["PYTHONPATH"] = str(package.parent)
    if os.name == "nt":  # where numba asks the system for the user's folder, and not the environment
        environment["NUMBA_CACHE_DIR"] = str(home)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", script], env=environment, text=True, **pipes)


def finish(process):
    out, err = process.communicate(timeout=600)
    assert process.returncode == 0, err
    return json.loads(out), err


def python(script, package, home):
    return finish(start(script, package, home))


def test_two_first_runs_at_once_in_a_read_only_install_leave_it_compiled(package, tmp_path):
    files = set(package.rglob("*"))
    both = [start(BOUT, package, tmp_path / "home") for _ in range(2)]
    (one, told), (other, also_told) = map(finish, both)
    assert COMPILING in told + also_told
    assert one["sides"][0]["win"] == pytest.approx(0.368801, abs=4 * 0.0153)
    assert one == other
    assert python(BOUT, package, tmp_path / "home") == (one, "")
    assert set(package.rglob("*")) == files


def test_first_runs_of_two_games_at_once_do_not_swap_their_code(package, tmp_path):
    """Each finds the cache empty, and their files land together."""
    (package / "sim" / "trial.py").write_text(PER_GAME)
    script = "from fairfight.sim.trial import make; print(make({})())"
    for game in (1, 2):
        assert python(script.format(game), package, tmp_path / f"home{game}")[0] == game
    shutil.copytree(tmp_path / "home1", tmp_path / "home2", dirs_exist_ok=True)
    for game in (1, 2):
        assert python(script.format(game), package, tmp_path / "home2") == (game, "")


def test_damaged_code_is_compiled_afresh(package, tmp_path):
    (package / "sim" / "trial.py").write_text(PER_GAME)
    script = "from fairfight.sim.trial import make; print(make(7)())"
    python(script, package, tmp_path / "home")
    [kept] = (tmp_path / "home").rglob("*.nbc")
    kept.write_bytes(kept.read_bytes().replace(b"ELF", b"ELG").replace(b"kernel", b"kennel"))
    answer, told = python(script, package, tmp_path / "home")
    assert (answer, COMPILING in told) == (7, True)


@pytest.mark.skipif(os.name == "nt", reason="there is no limit on a file's size to stand for a full disk")
def test_a_full_cache_costs_only_another_compile(package, tmp_path):
    (package / "sim" / "trial.py").write_text(PER_GAME)
    script = "from fairfight.sim.trial import make; print(make(7)())"
    full = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)); {script}"
    assert python(full, package, tmp_path / "home")[0] == 7
    assert not any(file.is_file() for file in (tmp_path / "home").rglob("*"))
    answer, told = python(script, package, tmp_path / "home")
    assert (answer, COMPILING in told) == (7, True)


def test_an_edit_to_a_called_file_is_compiled_and_no_folder_at_all_is_needed(package, tmp_path):
    """numba by itself watches only the entry kernel's own file."""
    kernel = package / "sim" / "native"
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


def test_a_process_that_outlives_an_upgrade_leaves_no_old_code_for_the_next(package, tmp_path):
    bonus, home = package / "sim" / "native" / "bonus.py", tmp_path / "home"
    (package / "sim" / "trial.py").write_text(TRIAL)
    bonus.write_text(BONUS.format(1))
    upgrade = f"from fairfight.sim.native import bonus; open(bonus.__file__, 'w').write({BONUS.format(2)!r})"
    script = "from fairfight.sim.trial import kernel; print(kernel(10))"
    assert python(f"{upgrade}; {script}", package, home)[0] == 11
    assert python(script, package, home)[0] == 12


def test_each_kernels_stamp_covers_the_files_that_it_calls():
    ran = subprocess.run([sys.executable, "-c", UNSTAMPED], capture_output=True, text=True, timeout=600)
    assert ran.returncode == 0, ran.stderr
    unstamped = json.loads(ran.stdout)
    assert len(unstamped) >= 4
    assert not any(unstamped.values()), unstamped
