"""Every game passes the one conformance test: the shipped ones and the examples."""

from pathlib import Path

import pytest
from umpire import Laws, assert_beats_random, assert_legal, assert_seats_are_equal, played

from fairfight.engines import conformance_faults
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import skirmish

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize("game", [*shipped(), *sorted(EXAMPLES.glob("*.toml"))], ids=lambda game: Path(game).stem)
def test_the_game_conforms(game):
    assert conformance_faults(game) == []


def test_the_example_skirmish_is_legal_even_and_decided():
    game = load(EXAMPLES / "border_raid.toml")
    laws = Laws(
        move=lambda unit, counters: 3 if unit == "captain" else 2,
        reach={"bowman": 6, "spear": 1, "captain": 1},
        barred={"bog": ("bowman", "spear", "captain")},
        opaque=("wood",),
    )
    assert_legal(skirmish(game, None, ["seize", "cover_fire"]), laws, 60)
    assert_seats_are_equal(skirmish(game, swap_seats=False), 1500)
    tally = played(skirmish(game), 300)
    assert tally.wins[-1] < 60 and tally.squads[:, 1].sum() > 0  # some fled
    for tactic in ("advance", "seize", "cover_fire"):
        assert_beats_random(skirmish(game, None, [tactic, "random"]))
