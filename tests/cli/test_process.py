"""What can only be seen in a process of its own."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from stand_ins import duel_text

import fairfight as ff

FAIRFIGHT = [sys.executable, "-m", "fairfight"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
NAME = "Bär ± € 熊"

only_posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such thing")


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


@pytest.mark.parametrize(
    ("locale", "printed"),
    [
        ({"PYTHONIOENCODING": "ascii"}, rb"Bar +/- \u20ac \u718a"),
        ({"PYTHONIOENCODING": "latin-1"}, b"B\xe4r \xb1 \\u20ac \\u718a"),
        ({"PYTHONIOENCODING": "cp1252"}, b"B\xe4r \xb1 \x80 \\u718a"),
        pytest.param({"LC_ALL": "C"}, NAME.encode(), marks=only_posix),
    ],
)
def test_any_encoding_gets_an_answer_and_files_are_in_utf8(tmp_path, locale, printed):
    """It is an error here to open a file in the locale's encoding."""
    (tmp_path / "bär.toml").write_text(duel_text({NAME: 4}), encoding="utf-8")
    strict = [sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning", "-m", "fairfight"]
    command = [*strict, "odds", "bär.toml", NAME, NAME, "-o", "ü.csv"]
    ran = subprocess.run(command, cwd=tmp_path, env=os.environ | locale, check=True, **PIPES)
    assert printed in ran.stdout
    assert "bär.toml" in (tmp_path / "ü.csv").read_text(encoding="utf-8")


def unread(arguments, folder, *streams):
    """The exit status and standard error of a command, with nobody at the other end of these streams."""
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        pipes = PIPES | dict.fromkeys(streams, closed)
        ran = subprocess.run([*FAIRFIGHT, *arguments], cwd=folder, timeout=120, **pipes)
    return ran.returncode, ran.stderr


def test_a_closed_pipe_is_no_error_and_the_file_is_still_saved(tmp_path):
    status, err = unread(["show", "snowball", "-o", "units.csv"], tmp_path, "stdout")
    assert (status, err.strip()) == (0, b"Saved units.csv")


def test_a_closed_pipe_hides_neither_a_missed_target_nor_bad_input(tmp_path):
    missed = '[matchups]\nduel = { sides = ["ace", "ace"], win = "90%.." }\n'
    (tmp_path / "duel.toml").write_text(duel_text({"ace": 4}) + missed, encoding="utf-8")
    assert unread(["check", "duel.toml"], tmp_path, "stdout") == (1, b"")
    assert unread(["chekc"], tmp_path, "stdout", "stderr")[0] == 2


def test_a_closed_pipe_ends_a_watch(tmp_path):
    assert unread(["show", "snowball", "--watch"], tmp_path, "stdout") == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_a_full_disk_is_an_error_for_the_answer_and_not_for_a_warning(tmp_path):
    (tmp_path / "odd.toml").write_text(duel_text({"ace": "3, charm = 2"}), encoding="utf-8")
    with Path("/dev/full").open("wb") as full:
        lost = subprocess.run([*FAIRFIGHT, "odds", "d6"], **PIPES | {"stdout": full})
        warned = subprocess.run([*FAIRFIGHT, "show", "odd.toml"], cwd=tmp_path, **PIPES | {"stderr": full})
    assert (lost.returncode, lost.stderr) == (2, b"Error: the answer cannot be written (No space left on device)\n")
    assert (warned.returncode, b"charm" in warned.stdout) == (0, True)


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


@pytest.mark.parametrize("width", range(30, 70, 4))
def test_a_table_sent_to_a_file_is_the_same_on_windows(monkeypatch, width):
    """There, rich takes any file for an old console."""
    from fairfight.reports.terminal import as_text

    answer = ff.load("teddies").show()._answer
    elsewhere = as_text(answer, width)
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    assert as_text(answer, width) == elsewhere
