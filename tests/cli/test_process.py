"""What can only be seen in a process of its own."""

import os
import signal
import subprocess
import sys

import pytest
from stand_ins import duel_text

FAIRFIGHT = [sys.executable, "-m", "fairfight"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "pydantic", "numba", "pandas", "matplotlib", "scipy", "rich"}),
        (["bout", "snowball", "expert", "kid", "--exact"], {"pandas", "matplotlib", "scipy.stats", "openpyxl"}),
    ],
)
def test_only_what_is_needed_is_imported(arguments, unwanted):
    script = (
        f"import sys, fairfight._cli as cli; assert cli.run({arguments}) == 0; print(*sys.modules, file=sys.stderr)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], text=True, check=True, **PIPES).stderr.split()
    assert "typer" in loaded
    assert not unwanted & set(loaded)


def test_an_ascii_terminal_gets_an_answer(tmp_path):
    (tmp_path / "game.toml").write_text(duel_text({"Bär ± 熊": 4}))
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    ran = subprocess.run([*FAIRFIGHT, "show", "game.toml"], cwd=tmp_path, env=ascii_only, check=True, **PIPES)
    assert rb"Bar +/- \u718a" in ran.stdout


def test_a_closed_pipe_is_no_error_and_the_file_is_still_saved(tmp_path):
    with subprocess.Popen([*FAIRFIGHT, "show", "snowball", "-o", "units.csv"], cwd=tmp_path, **PIPES) as process:
        process.stdout.close()
        assert process.stderr.read().splitlines()[-1] == b"Saved units.csv"
        assert process.wait() == 0


def test_ctrl_c_inside_a_callback_stops_without_a_traceback():
    script = """
import ctypes, fairfight._cli as cli
def interrupted():
    raise KeyboardInterrupt
cli.run = lambda _: ctypes.CFUNCTYPE(None)(interrupted)()
cli.main()
"""
    ran = subprocess.run([sys.executable, "-c", script], **PIPES)
    assert (ran.returncode, ran.stderr.strip()) == (130, b"Stopped.")


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_stops_a_call_that_python_cannot_interrupt():
    """Such as the compiler's. This one would take many minutes."""
    script = """
import hashlib, signal, fairfight._cli as cli
signal.signal(signal.SIGINT, signal.default_int_handler)
cli.run = lambda _: print(flush=True) or hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)
cli.main()
"""
    with subprocess.Popen([sys.executable, "-c", script], **PIPES) as process:
        try:
            process.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.2)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
            assert process.stderr.read().strip() == b"Stopped."
        finally:
            process.kill()
