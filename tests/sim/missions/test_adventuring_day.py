"""The example's rules, against chances and budgets worked out from the SRD."""

from functools import cache
from pathlib import Path

import pytest
from umpire import SIGMAS, played

from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import bout, skirmish
from fairfight.sim.tally import DEALT


@cache
def game():
    return load(Path(__file__).parents[3] / "examples" / "adventuring_day.toml")


def uses(matchup, tally, cost=""):
    rows = zip(matchup.ability_rows, tally.extra["abilities"], strict=True)
    return {(row.side, row.ability): int(total) for row, total in rows if row.cost == cost}


def test_every_slot_is_spent_once_or_is_left_and_every_ability_is_used():
    """The day starts with 17 slots, and the short rest gives back at most one."""
    day = skirmish(game(), "day")
    used = {ability for (_, ability), total in uses(day, played(day, 200)).items() if total}
    assert used == {*game().special.abilities, "fighter down", "rogue down", "cleric down", "wizard down"}
    for seed in range(15):
        tally = played(day, seed=seed)
        measures = dict(zip((it.name for it in day.measure_rows), tally.extra["measures"] / 1000, strict=True))
        spent = sum(sum(uses(day, tally, f"level_{level}_slots").values()) for level in (1, 2, 3))
        if not measures["someone_dies"]:
            assert 17 <= spent + measures["slots_left"] <= 17 + uses(day, tally)[0, "short_rest"]
        assert uses(day, tally)[0, "action_surge"] <= 2 and uses(day, tally)[0, "fireball"] <= 3


@pytest.mark.parametrize(
    ("hero", "distance", "mean"),
    [
        # Against AC 11 a sword hits on 4 to 18 for d8 + 6, and on 19 or 20 for 2d8 + 6. The surge makes four attacks.
        ("fighter", 1, 4 * (15 * 10.5 + 2 * 15) / 20),
        # The ogre saves on 16 or more, for half of 8d6 rounded down.
        ("wizard", 20, 0.75 * 28 + 0.25 * 13.75),
    ],
)
def test_the_damage_of_a_first_turn(hero, distance, mean):
    fight = bout(game().changed("bout.rounds", 1), f"1 {hero}", "1 ogre[health=500, attacks=0]", distance)
    tally = played(fight, games := 4000)
    spread = (tally.squares[0, DEALT] / games - mean**2) ** 0.5
    assert abs(tally.squads[0, DEALT] / games - mean) < SIGMAS * spread / games**0.5


def test_the_dragon_gets_its_breath_back_a_third_of_the_time():
    fight = bout(game().changed("bout.rounds", 7), "1 dragon", "1 ogre[health=1000, attacks=0]")
    tally, row = played(fight, games := 4000), [it.ability for it in fight.ability_rows].index("poison_breath")
    mean = tally.extra["abilities"][row] / games
    assert abs(mean - 3) < SIGMAS * (4 / 3 / games) ** 0.5
    assert tally.extra["ability_squares"][row] / games - mean**2 == pytest.approx(4 / 3, abs=0.15)
