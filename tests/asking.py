"""Asking about a game through the public API alone, and holding simulated shares to their standard errors."""

import math
import tempfile
import warnings
from pathlib import Path

import quick_toml

import fairfight as ff

SIGMAS = 4.5


def game_of(file):
    """`file` is a game file without its `format`, as text or as a dictionary."""
    text = "format = 1\n" + file if isinstance(file, str) else quick_toml.dumps({"format": 1} | file)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a generated game may have parts that nothing reads
        path = Path(folder) / "game.toml"
        path.write_text(text, encoding="utf-8")
        return ff.load(path)


def solved_wins(file, first, second):
    return game_of(file).bout(first, second, exact=True, progress=False).table["win"].tolist()


def bout(file, first, second, n):
    return game_of(file).bout(first, second, n=n, seed=1, threads=1, progress=False)


def skirmish(file, n, **options):
    return game_of(file).skirmish(n=n, seed=1, threads=1, progress=False, **options)


def wins(result):
    return result.table["win"].tolist()


def assert_shares(found, expected, n, samples=1):
    """With `samples=2`, the expected shares come from n games too."""
    for share, chance in zip(found, expected, strict=True):
        middle = chance if samples == 1 else (share + chance) / 2
        allowed = SIGMAS * math.sqrt(samples * max(middle * (1 - middle), 1 / n) / n)
        assert abs(share - chance) <= allowed, f"{found} should be {expected}"


def assert_level(shares, n):
    decided = sum(shares)
    assert decided > 1 / 5, "too few games were won to tell"
    assert_shares([share / decided for share in shares], [1 / len(shares)] * len(shares), n * decided)
