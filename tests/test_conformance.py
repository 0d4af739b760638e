"""Every game passes the one conformance test: the shipped ones, the examples, and one from another package."""

import tomllib
from dataclasses import replace
from importlib import import_module
from itertools import count
from pathlib import Path
from random import Random

import pytest
from umpire import Laws, assert_beats_random, assert_legal, assert_seats_are_equal, played

import fairfight as ff
from fairfight.engines import conformance_faults
from fairfight.sim.engine import skirmish
from fairfight.sim.gamefile.load import load, shipped

EXAMPLES = Path(__file__).parents[1] / "examples"
CONKERS = EXAMPLES / "conkers" / "conkers.toml"
OTHER_SEEDS = count()


@pytest.mark.parametrize("game", [*shipped(), *sorted(EXAMPLES.glob("*.toml"))], ids=lambda game: Path(game).stem)
def test_the_game_conforms(game):
    assert conformance_faults(game) == []


@pytest.fixture
def conkers(tmp_path, monkeypatch):
    """The example package, laid out as pip would install it."""
    project = tomllib.loads((CONKERS.parent / "pyproject.toml").read_text())["project"]
    installed = tmp_path / "fairfight_conkers-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1\n")
    offered = "".join(f"{name} = {where}\n" for name, where in project["entry-points"]["fairfight.engines"].items())
    (installed / "entry_points.txt").write_text(f"[fairfight.engines]\n{offered}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(CONKERS.parent)
    return import_module("fairfight_conkers")


def test_a_game_from_another_package_conforms_and_plays_at_its_own_odds(conkers):
    assert conformance_faults(CONKERS) == []
    game, chance = ff.load(CONKERS), (1 / 2) / (1 - 1 / 2 * 1 / 2)  # the first to hit wins, and the first side starts
    result = game.bout("1 fresh", "1 fresh", n=3000)
    assert abs(result.table["win"][0] - chance) < 4 * (chance * (1 - chance) / 3000) ** 0.5
    wins = game.sweep("1 fresh", "1 baked", vary="fresh.swing=1,7", n=50).table["win"]
    assert wins.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda fight, bout, dice: fight(bout, Random(next(OTHER_SEEDS))), "one seed gives different tallies"),
        (lambda fight, bout, dice: _out_of_order(fight(bout, dice)), "in the wrong round"),
    ],
)
def test_the_conformance_test_can_fail(conkers, monkeypatch, spoil, fault):
    fight = conkers.Match.fight
    monkeypatch.setattr(conkers.Match, "fight", lambda bout, dice: spoil(fight, bout, dice))
    assert any(fault in found for found in conformance_faults(CONKERS))


def _out_of_order(record):
    return replace(record, events=(replace(record.events[0], round=99), *record.events[1:]))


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
