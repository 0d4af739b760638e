"""Set fairfight up in .venv, beside this file, and use it. Only Python is needed.

python start.py                  answers a first question
python start.py test [OPTIONS]   runs the tests; any options go to pytest
python start.py COMMAND ...      is `fairfight COMMAND ...`
"""

# An old Python must get as far as its message, so nothing here uses new syntax.
from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROJECT = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
VENV = ROOT / ".venv"
PYTHON = str(VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python")
FIRST_QUESTION = ["bout", "teddies", "3 naught", "8 commando"]


class SetUpError(Exception):
    """Its text is the cause and the fix."""


def main(arguments: list[str]) -> int:
    check_machine()
    is_test = arguments[:1] == ["test"]
    if not is_usable():
        make_venv()
    install("fairfight", ["--editable", str(ROOT)])
    if is_test:
        install("the test tools", test_tools())
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the program too, which knows how to stop
    if is_test:
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", "--dist", "worksteal", *arguments[1:]], cwd=ROOT)
    if not arguments:
        say('Asking: fairfight bout teddies "3 naught" "8 commando"\n')
    return subprocess.call([PYTHON, "-P", "-m", "fairfight", *(arguments or FIRST_QUESTION)])


def pythons() -> list[tuple[int, int]]:
    return [(3, int(minor)) for minor in re.findall(r"Language :: Python :: 3\.(\d+)", PROJECT)]


def check_machine() -> None:
    """Before anything is written or fetched."""
    if sys.version_info[:2] not in pythons():
        needed = f"3.{pythons()[0][1]} to 3.{pythons()[-1][1]}"
        raise SetUpError(
            f"this is Python {platform.python_version()}, and fairfight needs {needed}\n"
            "Install one of those, and start this with it."
        )
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        raise SetUpError(
            "this Python is for Intel Macs, and numba, which fairfight needs, is no longer made for them\n"
            "On a Mac with Apple silicon, use a Python made for it. On an Intel Mac, use Linux in a virtual machine."
        )
    if sysconfig.get_platform() in ("win32", "win-arm64"):
        raise SetUpError(
            "this Python is for 32-bit or Arm Windows, and some of fairfight's libraries are not made for it\n"
            "Install the Python that is marked 64-bit, and start this with it."
        )


def is_usable() -> bool:
    """Not if it was left half made, or its Python has gone or will not do."""
    trial = f"import sys, pip; sys.exit(sys.version_info[:2] not in {pythons()})"
    try:
        return subprocess.run([PYTHON, "-I", "-c", trial], capture_output=True).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    say(f"Making {VENV}")
    afresh = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
    made = subprocess.run([sys.executable, "-m", "venv", *afresh, str(VENV)], capture_output=True)
    if made.returncode:
        told = (made.stderr + made.stdout).decode(errors="replace")
        if "ensurepip" in told or "No module named venv" in told:
            raise SetUpError("this Python lacks its venv part\nOn Debian or Ubuntu: sudo apt install python3-venv")
        raise SetUpError(f"{VENV} cannot be made ({told.strip()})\nMove this folder to a place that you can write to.")


def install(what: str, packages: list[str]) -> None:
    """Unless it is done, for this folder and this pyproject.toml."""
    done = VENV / f"installed-{what.replace(' ', '-')}.txt"
    edition = hashlib.sha256(os.fsencode(ROOT) + PROJECT.encode()).hexdigest().encode()
    if done.exists() and done.read_bytes() == edition:
        return
    say(f"Installing {what}. It is done once, and may take a few minutes.")
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary", "--only-binary", "numba,llvmlite,typst"]
    if subprocess.call([PYTHON, "-m", "pip", "install", *options, *packages], stdout=sys.stderr):
        raise SetUpError(
            f"{what} could not be installed; pip's reasons are above\n"
            "Check that you are online, and that README.md lists your system. Then ask again."
        )
    remove_leftovers()
    done.write_bytes(edition)


def remove_leftovers() -> None:
    """Version 1.0 kept compiled code in its own folder. pip leaves that behind, where it would hide this checkout."""
    for folder in [*VENV.glob("lib/*/site-packages/fairfight"), *VENV.glob("Lib/site-packages/fairfight")]:
        if all("__pycache__" in file.parts for file in folder.rglob("*") if file.is_file()):
            shutil.rmtree(folder)


def test_tools() -> list[str]:
    """Installing them as an extra would build fairfight again."""
    import tomllib

    return list(tomllib.loads(PROJECT)["project"]["optional-dependencies"]["test"])


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetUpError, OSError) as error:
        say(f"Error: {error}")
        sys.exit(2)
    except KeyboardInterrupt:
        say("\nStopped.")
        sys.exit(130)
