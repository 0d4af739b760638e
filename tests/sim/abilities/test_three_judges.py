"""With abilities in play, the kernel, the exact solver and the referee give the same wins, length and measures."""

import contextlib
import math
import re
import tomllib

import pytest
import quick_toml
from judges import ROOT, SIGMAS, assert_alike, matchup, refereed, simulated, solved
from random_abilities import random_game

from fairfight.sim.errors import TooBigError
from fairfight.sim.rules.compiled import die_by_die

SEEDS = range(88)
ACTION_GAMES = 36
MIRROR_SEEDS = range(44)
SOLVER_WORK = 20_000_000
"""Random games that would cost the solver more than this are left to the other judges."""


@pytest.fixture(autouse=True)
def little_solver_work(monkeypatch):
    monkeypatch.setattr("fairfight.sim.matchups.solving.WORK", SOLVER_WORK)
    monkeypatch.setattr("fairfight.sim.shortcuts.exact.state.WORK", 5_000)


def assert_judges_agree(text, sides, referee_bouts=60, kernel_bouts=10_000):
    fight = matchup(text, *sides)
    best = kernel = simulated(fight, kernel_bouts)
    try:
        best = solved(fight)
    except TooBigError:
        pass
    else:
        assert_alike(best, kernel, "solver against kernel")
        best = best._replace(variances=kernel.variances)
    with die_by_die():
        rolled = simulated(matchup(text, *sides), kernel_bouts // 5, seed=2)
    assert_alike(best, rolled, "tables against die by die")
    assert_alike(refereed(text, *sides, bouts=referee_bouts), best, "referee against the others")


@pytest.mark.parametrize("seed", SEEDS)
def test_random_games(seed):
    assert_judges_agree(*random_game(seed))


@pytest.mark.parametrize("seed", range(ACTION_GAMES))
def test_random_games_with_two_actions(seed):
    text, sides = random_game(seed)
    file = tomllib.loads(text)
    for key in ("aim", "move_and_attack"):
        file["bout"].pop(key, None)
    if file["bout"]["order"] in ("simultaneous", "strikes"):
        file["bout"]["order"] = "alternate"
    assert_judges_agree(quick_toml.dumps(file | {"bout": file["bout"] | {"actions": 2}}), sides)


def mirror_match(seed):
    """A random game with nothing that favours a side, and one of its sides against itself."""
    text, sides = random_game(seed)
    file = tomllib.loads(text)
    bout = file["bout"]
    bout |= {key: "coin" for key in ("first", "ties") if bout.get(key) == "listed"}
    if isinstance(bout.get("target"), dict):
        bout["target"] = bout["target"]["attacking"]
    if seed % 2 and bout["order"] == "alternate":
        bout["order"] = "simultaneous"
        del bout["first"]
    return quick_toml.dumps(file), (sides[0], sides[0])


def assert_even(verdict):
    first, second = verdict.means["first"], verdict.means["second"]
    assert first == pytest.approx(second, abs=SIGMAS * math.sqrt((first + second) / verdict.bouts) + 1e-9)


@pytest.mark.parametrize("seed", MIRROR_SEEDS)
def test_a_mirror_match_is_even(seed):
    text, sides = mirror_match(seed)
    fight = matchup(text, *sides)
    assert_even(simulated(fight))
    with contextlib.suppress(TooBigError):
        assert_even(solved(fight))


def keys_in_the_manual(heading):
    """The names in the first column of the table whose heading starts so."""
    manual = (ROOT / "docs" / "abilities.md").read_text(encoding="utf-8")
    rows = manual[manual.index(f"| {heading}") :].partition("\n\n")[0].splitlines()[2:]
    return {name for row in rows for name in re.findall(r"`(\w+)", row.split("|")[1])}


def rows_of(section):
    return [row for seed in SEEDS for row in tomllib.loads(random_game(seed).text).get(section, {}).values()]


def values_of(section, key, default=None):
    given = [row.get(key, default) for row in rows_of(section)]
    return {value for entry in given for value in (entry if isinstance(entry, list) else [entry])}


@pytest.mark.parametrize("section", ["abilities", "counters", "decks"])
def test_the_random_games_use_every_key(section):
    assert keys_in_the_manual(f"Key of `[{section}.NAME]`") <= {key for row in rows_of(section) for key in row}


def test_the_random_games_use_every_event_aim_and_step():
    assert keys_in_the_manual("`on` | When") - {"left", "rest"} <= values_of("abilities", "on", "always")
    aims = "self enemies friends side squad everyone other fallen"
    assert set(aims.split()) == values_of("abilities", "aims_at", "self")
    assert keys_in_the_manual("Step") <= {step for row in rows_of("abilities") for step in row.get("steps", {})}


def test_the_random_games_end_counters_in_every_way():
    untils = "next_turn_start next_turn_end turn_end hurt givers_next_turn_start givers_next_turn_end giver_out"
    assert set(untils.split()) <= values_of("counters", "until")
    assert {"round_end", "turn_start", "turn_end"} <= values_of("counters", "ends_at", "round_end")


def test_the_random_games_use_every_order_and_setting():
    bouts = [tomllib.loads(random_game(seed).text)["bout"] for seed in SEEDS]
    assert {bout["order"] for bout in bouts} == {"alternate", "simultaneous", "strikes", "cards", "initiative"}
    assert {"activations", "opening", "rolls", "must_target", "aim", "given_by"} <= {key for it in bouts for key in it}
    assert values_of("pools", "each") == {"round", "game"}
