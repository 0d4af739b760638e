"""Telling whether two processes, on two machines or on two days, would play the same games."""

from __future__ import annotations

import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from fairfight.sim import source

if TYPE_CHECKING:
    from fairfight.sim.matchups.matchup import Matchup


def of_code(matchup: Matchup) -> str:
    """A fingerprint of the simulator's source, and of any other package that the matchup's engine comes from."""
    return source.fingerprint(_other_sources(matchup))


def kind_of(matchup: Matchup) -> tuple[type, ...]:
    """Matchups of one kind run the same code."""
    from fairfight.sim.matchups.engines import engine_of

    return type(matchup), engine_of(matchup.game).code


def _other_sources(matchup: Matchup) -> list[Path]:
    files: list[Path] = []
    packages = {base.__module__.partition(".")[0] for kind in kind_of(matchup) for base in kind.__mro__}
    for name in sorted(packages - {"fairfight", *sys.stdlib_module_names}):
        module = sys.modules.get(name)
        if folders := getattr(module, "__path__", ()):
            files += [file for folder in folders for file in source.python_files(Path(folder))]
        elif file := getattr(module, "__file__", None):
            files.append(Path(file))
    return files


def pickled(matchup: Matchup) -> bytes:
    """All that makes a matchup, and none of its tables. Like matchups give like bytes."""
    import pickle

    stream = io.BytesIO()
    pickler = pickle.Pickler(stream, protocol=5)
    pickler.fast = True  # or the bytes depend on which equal values happen to be one object
    pickler.dump(matchup)
    return stream.getvalue()
