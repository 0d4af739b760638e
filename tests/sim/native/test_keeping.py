"""Where machine code is kept and found. Each test has a copy of the package, whose only kernels are tiny ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fairfight.sim.native import keeping

SIM = Path(keeping.__file__).parents[1]
COMPILING = "Compiling the simulator for this computer, part {} of {}. It is done only once.\n"
ONCE = COMPILING.format(1, 1)
BONUS = """
from fairfight.sim.native.compiling import compiled

@compiled
def with_bonus(roll: int) -> int:
    return roll + {}
"""
TRIAL = """
from fairfight.sim.bonus import with_bonus
from fairfight.sim.native.compiling import entry
from fairfight.sim.native.records import Array

@entry
def total(rolls: Array[int], start: int, stop: int, place: int) -> int:
    return with_bonus(rolls[start:stop][place])
"""
POWER = """
from fairfight.sim.native.compiling import entry

@entry
def power(base: float, exponent: float) -> float:
    return base**exponent
"""
ASK = "from fairfight.sim.trial import total; print(total([10, 20], 0, 2, 0))"
COPY = "from fairfight.sim.native import compiling; compiling._compile = lambda _: {!r}; "
"""In place of compiling, where a test is about the file and not about what is in it."""
BUILD = "from fairfight.sim.native import compiling, keeping; compiling.compile_all(keeping.BUILT)"


class Install:
    def __init__(self, folder):
        self.folder, self.sim = folder, folder / "fairfight" / "sim"
        self.cache, self.built = folder / "cache", self.sim / "native" / "kernels"

    def start(self, script=ASK, **settings):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")}
        environment |= {"PYTHONPATH": str(self.folder), "FAIRFIGHT_CACHE_DIR": str(self.cache)} | settings
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([sys.executable, "-BPc", script], env=environment, text=True, **pipes)

    def run(self, script=ASK, **settings):
        """What it printed, and what it told the user."""
        return finish(self.start(script, **settings))

    def quick_ask(self):
        """A script that, whenever it has to compile, is handed the code that is kept now."""
        return COPY.format(self.kept()[0].read_bytes().partition(b"\n")[2]) + ASK

    def kept(self):
        return [file for file in self.cache.rglob("*") if file.is_file()]


def finish(process):
    out, told = process.communicate(timeout=300)
    assert process.returncode == 0, told
    return out.strip(), told


@pytest.fixture(scope="module")
def used_once(tmp_path_factory):
    made = Install(tmp_path_factory.mktemp("install"))
    shutil.copytree(SIM / "native", made.sim / "native", ignore=shutil.ignore_patterns("__pycache__", "kernels"))
    for file in SIM.glob("*.py"):
        shutil.copy(file, made.sim)
    (made.sim.parent / "__init__.py").touch()
    (made.sim / "bonus.py").write_text(BONUS.format(1))
    (made.sim / "trial.py").write_text(TRIAL)
    assert made.run() == ("11", ONCE)
    return made


@pytest.fixture
def install(used_once, tmp_path):
    """Its one kernel is in the user's cache."""
    return Install(shutil.copytree(used_once.folder, tmp_path / "install"))


def test_a_kept_kernel_is_loaded_without_a_word_and_without_numba(install):
    assert install.run(f"{ASK}; import sys; assert 'numba' not in sys.modules") == ("11", "")
    assert not install.built.exists()


def test_all_kernels_are_compiled_at_the_first_need_and_each_is_announced(install):
    shutil.rmtree(install.cache)
    (install.sim / "power.py").write_text(POWER)
    assert install.run() == ("11", COMPILING.format(1, 2) + COMPILING.format(2, 2))
    assert install.run("from fairfight.sim.power import power; print(power(4, 1.5))") == ("8.0", "")


def test_building_takes_what_is_in_the_cache_and_leaves_no_older_kernel(install):
    install.built.mkdir()
    (install.built / "sim.trial-older.kernel").touch()
    install.run(f"{BUILD}; import sys; assert 'numba' not in sys.modules")
    assert [file.name for file in install.built.iterdir()] == [file.name for file in install.kept()]
    shutil.rmtree(install.cache)
    assert install.run() == ("11", "")
    assert not install.cache.exists()


@pytest.mark.parametrize("damage", [lambda code: code[:-40], lambda code: code.replace(b"total", b"tonal")])
def test_a_damaged_file_is_compiled_afresh_and_replaced(install, damage):
    [file], ask = install.kept(), install.quick_ask()
    file.write_bytes(damage(file.read_bytes()))
    assert [install.run(ask), install.run()] == [("11", ONCE), ("11", "")]


@pytest.mark.parametrize("part", range(3), ids=["system", "name", "instructions"])
def test_code_for_another_processor_is_never_loaded(install, part):
    install.run(BUILD)
    script = f"""
from fairfight.sim.native import keeping, machine
other = [it + "-other" * (number == {part}) for number, it in enumerate(machine.processor())]
machine.processor, machine.loaded = lambda: tuple(other), lambda code: print(code.decode()) or exit()
keeping.address_of("fairfight.sim.trial", "total", lambda module: b"made afresh")
"""
    assert install.run(script) == ("made afresh", ONCE)
    assert install.run() == ("11", "")


def test_an_edit_to_a_called_file_is_compiled_and_old_code_under_the_new_name_is_not_run(install):
    [old] = install.kept()
    (install.sim / "bonus.py").write_text(BONUS.format(2))
    assert install.run() == ("12", ONCE)
    [new] = set(install.kept()) - {old}
    old_code = old.read_bytes()
    old.unlink()
    ask = install.quick_ask()
    new.write_bytes(old_code)
    assert install.run(ask) == ("12", ONCE)


def test_line_endings_and_files_that_a_kernel_does_not_import_cost_no_compile(install):
    (install.sim / "bonus.py").write_text(BONUS.format(1), newline="\r\n")
    (install.sim / "version.py").write_text("VERSION = '9'")
    assert install.run() == ("11", "")


def test_a_process_that_outlives_an_upgrade_leaves_no_old_code_for_the_next(install):
    upgrade = (
        f"import time, fairfight.sim.bonus as it; time.sleep(0.1); open(it.__file__, 'w').write({BONUS.format(2)!r})"
    )
    assert [install.run(f"{upgrade}; {ASK}")[0], install.run()[0]] == ["11", "12"]


def test_a_cache_that_cannot_be_written_to_costs_a_notice(install):
    (blocked := install.folder / "a file").touch()
    answer, told = install.run(install.quick_ask(), FAIRFIGHT_CACHE_DIR=str(blocked))
    assert (answer, told.count("Set FAIRFIGHT_CACHE_DIR")) == ("11", 1)


@pytest.mark.skipif(os.name == "nt", reason="there is no limit on a file's size to stand for a full disk")
def test_a_full_disk_leaves_no_half_file(install):
    ask = install.quick_ask()
    shutil.rmtree(install.cache)
    answer, told = install.run(f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)); {ask}")
    assert (answer, "could not be kept" in told, install.kept()) == ("11", True, [])


def test_two_first_runs_at_once_both_answer_and_leave_one_file(install):
    shutil.rmtree(install.cache)
    both = [install.start(), install.start()]
    assert [finish(process)[0] for process in both] == ["11", "11"]
    assert (len(install.kept()), install.run()) == (1, ("11", ""))


def test_only_the_newest_editions_are_kept(install):
    [file], ask = install.kept(), install.quick_ask()
    older = [file.with_name(f"sim.trial-{number}.kernel") for number in range(keeping.EDITIONS + 2)]
    for age, each in enumerate(older):
        each.touch()
        os.utime(each, (1000 - age, 1000 - age))
    file.unlink()
    install.run(ask)
    assert set(install.kept()) == {file, *older[: keeping.EDITIONS - 1]}


def test_numba_switched_off_matters_only_when_there_is_something_to_compile(install):
    assert install.run(NUMBA_DISABLE_JIT="1") == ("11", "")
    shutil.rmtree(install.cache)
    told = install.start(NUMBA_DISABLE_JIT="1").communicate(timeout=300)[1]
    assert "InputError: the simulator cannot be compiled while NUMBA_DISABLE_JIT is set" in told


def test_bounds_are_checked_by_a_kernel_of_its_own_which_names_the_function(install):
    assert install.run(NUMBA_BOUNDSCHECK="1") == ("11", ONCE)
    for start_stop_place in ("0, 2, 2", "0, 2, -1", "0, 3, 0", "-1, 2, 0"):
        process = install.start(ASK.replace("0, 2, 0", start_stop_place), NUMBA_BOUNDSCHECK="1")
        out, _ = process.communicate(timeout=300)
        assert (process.returncode != 0, "An index is out of range" in out, "total" in out) == (True, True, True)


@pytest.mark.parametrize("kernel", keeping.shipped_kernels())
def test_a_shipped_kernels_name_covers_every_module_of_the_simulator_that_it_loads(kernel):
    script = f"import sys, {kernel}; print(*(it for it in sys.modules if it.startswith('fairfight.sim.')))"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    files = {SIM.joinpath(*name.split(".")[2:]).with_suffix(".py") for name in loaded}
    assert len(files) > 3
    assert set(filter(Path.exists, files)) <= set(keeping.sources_of(kernel))
