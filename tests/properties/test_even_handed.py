"""No side, team, name or place in a list is favoured, unless a rule says so."""

import re
import tomllib

import pytest
import quick_toml
from asking import assert_level, assert_shares, bout, skirmish, solved_wins, wins
from random_games import random_game
from random_skirmishes import FEATURES, random_skirmish

N = 4_000
NEW_NAMES = {"ant": "zebra", "bear": "yak", "cat": "asp", "bold": "wild", "shy": "calm", "sling": "dart"}


def even_handed_game(seed):
    """A random game without the rules that tell the sides apart. Two in three play their goes together."""
    text, sides = random_game(seed)
    file = tomllib.loads(re.sub("attacking|defending", "quick", text))
    settings = file["bout"]
    if seed % 3 and settings["order"] != "initiative":
        settings["order"] = "simultaneous"
    if settings["order"] == "initiative" and (seed % 3 or settings["ties"] == "listed"):
        settings["ties"] = "together"
    if settings.get("first") == "listed":
        settings["first"] = "coin"
    return file, sides


def small(file, sides):
    """Few enough figures and rounds to solve at once."""
    file["bout"]["rounds"] = 2
    return file, ["1" + side.split(" + ")[0][1:] for side in sides]


def renamed(text):
    return re.sub(rf"\b({'|'.join(NEW_NAMES)})\b", lambda name: NEW_NAMES[name[0]], text)


def renamed_and_reordered(file):
    backwards = {key: dict(reversed(file[key].items())) for key in ("units", "weapons", "tactics") if key in file}
    return tomllib.loads(renamed(quick_toml.dumps(file | backwards)))


@pytest.mark.parametrize("seed", range(30))
def test_swapping_sides_swaps_the_exact_answer(seed):
    file, (first, second) = small(*even_handed_game(seed))
    assert solved_wins(file, second, first)[::-1] == pytest.approx(solved_wins(file, first, second), abs=1e-9)


@pytest.mark.parametrize("seed", range(30, 54))
def test_swapping_sides_swaps_the_simulated_answer(seed):
    file, (first, second) = even_handed_game(seed)
    assert_shares(wins(bout(file, second, first, N))[::-1], wins(bout(file, first, second, N)), N, samples=2)


@pytest.mark.parametrize("seed", range(8))
def test_the_names_and_order_of_units_change_no_bout(seed):
    file, sides = small(*even_handed_game(seed))
    after = solved_wins(renamed_and_reordered(file), *map(renamed, sides))
    assert after == pytest.approx(solved_wins(file, *sides), abs=1e-9)


def tables():
    """Each feature with each number of teams. Only two or four seats on a grid can be alike."""
    cases = [(feature, teams) for feature in FEATURES for teams in range(2, 7) if feature != "grid" or teams in (2, 4)]
    return [pytest.param(random_skirmish(seed, n, it), id=f"{it}-{n}") for seed, (it, n) in enumerate(cases)]


@pytest.mark.parametrize("keep_seats", [False, True], ids=["swapped", "kept"])
@pytest.mark.parametrize("file", tables())
def test_identical_teams_are_level(file, keep_seats):
    assert_level(wins(skirmish(file, N, keep_seats=keep_seats)), N)


def unlike_teams(seed, count, feature):
    file = random_skirmish(seed, count, feature)
    scenario = file["scenarios"]["melee"]
    ants, bear, *rest = scenario.pop("army")
    armies = [[ants, bear | {"unit": f"1 bear[health={1 + team}]"}, *rest] for team in range(count)]
    scenario["teams"] = {
        name: {"army": army} for name, army in zip(("red", "blue", "green", "gold"), armies, strict=False)
    }
    scenario["tactics"] = ["bold", "shy", "bold", "bold"][:count]
    return file


UNLIKE = [(seed, 2 + seed % 3, feature) for seed, feature in enumerate(FEATURES)]


@pytest.mark.parametrize(("seed", "count", "feature"), UNLIKE)
def test_reordering_teams_reorders_their_wins(seed, count, feature):
    file = unlike_teams(seed, count, feature)
    before, scenario = wins(skirmish(file, N)), file["scenarios"]["melee"]
    scenario |= {"teams": dict(reversed(scenario["teams"].items())), "tactics": scenario["tactics"][::-1]}
    assert_shares(wins(skirmish(file, N))[::-1], before, N, samples=2)


@pytest.mark.parametrize(("seed", "count", "feature"), UNLIKE)
def test_the_names_of_teams_and_the_names_and_order_of_units_and_tactics_change_no_skirmish(seed, count, feature):
    file = unlike_teams(seed, count, feature)
    other = renamed_and_reordered(file)
    scenario = other["scenarios"]["melee"]
    scenario["teams"] = dict(zip("zyxw", scenario["teams"].values(), strict=False))
    assert_shares(wins(skirmish(other, N)), wins(skirmish(file, N)), N, samples=2)
