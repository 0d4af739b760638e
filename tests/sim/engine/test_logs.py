"""A log says who does what under whose heading, and why a figure is out."""

from itertools import takewhile

import pytest
from small_tables import table

from fairfight.sim.loading import loads
from fairfight.sim.matchups.engines import bout, skirmish

GAME = """format = 1
units = { ant = { health = 4, attacks = 2, venom = 0 }, bee = { health = 4, attacks = 3, venom = 9 } }
counters.shield = { start = "ant", ends = true }
attack.deals = "d6 >= 4 + target.shield"
[scenarios.s]
map.size = [4, 4]
teams.ants.army = [{ unit = "2 ant", at = [1, 2] }]
teams.bees.army = [{ unit = "2 bee", at = [1, 2] }]
"""


@pytest.fixture(params=["bout", "table"])
def record(request):
    def played(order="alternate", more=""):
        game = loads(f"{GAME}order = '{order}'\n[bout]\norder = '{order}'\n{more}")
        return (bout(game, "2 ant", "2 bee") if request.param == "bout" else skirmish(game)).record(0, 3)

    return played


@pytest.mark.parametrize("order", ["strikes", "simultaneous", "alternate", "cards"])
def test_every_attack_is_under_the_heading_of_its_own_side(record, order):
    game, heading, attacks = record(order, "[turn_start]\nheals = 'd6 == 1'"), "", 0
    for event in game.events:
        heading = event.text.lower() if event.kind == "turn" else heading
        if event.kind in ("attack", "upkeep"):
            attacks += event.kind == "attack"
            assert game.pieces[event.actor].unit in heading, (heading, event.text)
    assert attacks > 8


@pytest.mark.parametrize(("suffers", "cause"), [("venom", "suffers = venom"), ("venom * d2", "rolled venom 9 * ")])
def test_a_death_at_the_start_of_a_turn_has_its_cause(record, suffers, cause):
    *_, why, hurt = takewhile(
        lambda event: event.kind != "lost", record(more=f"[turn_start]\nsuffers = '{suffers}'").events
    )
    assert (why.kind, why.actor) == ("upkeep", hurt.actor)
    assert "at the start of its turn" in why.text and cause in why.text


def test_only_those_who_are_said_to_start_with_a_counter_are_said_to_lose_it(record):
    game = record()
    start, lost = game.events[0], [event for event in game.events if "no longer" in event.text]
    ants = [piece.name for piece in game.pieces if piece.unit == "ant"]
    assert start.text == f"{' and '.join(ants)} start with shield = 1."
    assert [game.pieces[event.actor].name for event in lost] == ants


@pytest.mark.parametrize("order", ["strikes", "alternate"])
def test_what_happens_at_the_end_of_a_round_is_under_a_heading_of_its_own(record, order):
    heading, under = "", set()
    for event in record(order, "[round_end]\nsuffers = 'd6 == 1'").events:
        heading = event.text if event.kind in ("turn", "round end") else heading
        under |= {heading} if event.kind == "upkeep" else set()
    assert under == {"End of the round."}


@pytest.mark.parametrize(("rules", "parts"), [("", ["moves", "attacks"]), ("actions = 2", ["turn"])])
def test_goes_played_together_are_headed_by_what_is_done_in_them(rules, parts):
    """All move and then all attack, but with actions a figure finishes before the next begins."""
    game = table([("walker", 1, 5)], [("walker", 5, 5)], table=f'order = "simultaneous"\n{rules}')
    headings = [event.text for event in game.record(1, 0).events if event.kind == "turn"]
    for team in "AB":
        assert [it for it in headings if it.startswith(f"Team {team}")] == [f"Team {team}'s {part}." for part in parts]
