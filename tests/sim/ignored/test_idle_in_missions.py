"""The keys of missions draw a warning where they would change nothing, and none where they count."""

import pytest
from small_tables import text_of

import fairfight as ff
from fairfight.sim.loading import loads
from fairfight.sim.matchups.engines import warnings_of

HERO = [("hero", 2, 2)]
WALL = '{ terrain = "wall", wall = [[9, 1], [9, 9]] }'
ZONE = "zone = [[0, 0], [3, 3]]"
UNPLACED = ['{ unit = "hero" }']
SITE = "objectives = [{ at = [5, 5] }]"
HEAVY = 'on = "action"\ntakes = 2\nsteps.heals = 1'
UNLOADS = 'on = "turn_end"\naims_at = "carried"\nsteps.drops = true'
CALLED = '[abilities.echo]\non = "called"\nsteps.heals = 1'
BOUTS = "format = 1\n[units]\nman = { abilities = ['it'] }\n[attack]\ndeals = 'd2'\n[abilities.it]\n"
HEALS = 'on = "turn_end"\nsteps.heals = 1\n'


def causes(text, key):
    return [it.cause for it in warnings_of(loads(text)) if it.place.key.endswith(key)]


@pytest.mark.parametrize(
    ("key", "why", "idle", "with_what_it_needs"),
    [
        ("skirmish.flies", "nothing to fly over", {"table": "flies = true"}, {"shapes": WALL}),
        ("skirmish.indirect", "nothing blocks sight", {"table": "indirect = true"}, {"shapes": WALL}),
        ("skirmish.coherency", "no squad has two", {"table": "coherency = 2"}, {"a": [("2 hero", 2, 2)]}),
        ("skirmish.overlaps", "no size", {"table": "overlaps = false"}, {"scenario": "size = 0.5"}),
        ("only.zone", "every squad has a place", {"scenario": ZONE}, {"a": UNPLACED}),
        ("teams.a.zone", "every squad of the team", {"scenario": f"teams.a.{ZONE}"}, {"a": UNPLACED}),
        ("keen.mission", "no scenario has objectives", {}, {"table": "actions = 2"}),
        ("it.takes", "no actions to count", {"it": HEAVY}, {"table": "actions = 2"}),
        ("it.aims_at", "ever carried", {"it": UNLOADS}, {"a": [*HERO, '{ unit = "man", aboard = "hero" }']}),
        ("abilities.echo", "no ability calls", {"more": CALLED}, {"it": 'on = "turn_end"\nsteps.sets_off.echo = 1'}),
        ("measures.lead", "score is always 0", {"more": '[measures]\nlead = "score"'}, {"scenario": SITE}),
    ],
)
def test_on_a_table(key, why, idle, with_what_it_needs):
    [cause] = causes(text_of(**{"a": HERO} | idle), key)
    assert why in cause
    assert not causes(text_of(**{"a": HERO} | idle | with_what_it_needs), key)


@pytest.mark.parametrize(
    ("key", "why", "rule"),
    [
        ("steps.scores", "a bout has no table", f"{HEALS}steps.scores = 1"),
        ("steps.acts", "no actions to count", 'on = "moved"\nsteps.acts = 1\n[bout]\nmove = 1'),
        ("steps.acts", "nobody is spending actions", 'on = "round_start"\nsteps.acts = 1\n[bout]\nactions = 1'),
        ("it.on", "only on a table", 'on = "passed"\nreach = 1\nsteps.heals = 1'),
        ("it.on", "no ability calls for it", 'on = "called"\nsteps.heals = 1'),
        ("measures.lead", "only a table has score", f'{HEALS}[measures]\nlead = "score"'),
        ("dead.side", "no side red", f'{HEALS}[measures]\ndead = {{ formula = "losses", side = "red" }}'),
    ],
)
def test_in_a_game_of_bouts(key, why, rule):
    [cause] = causes(BOUTS + rule, key)
    assert why in cause


def test_an_action_can_give_another_where_actions_are_not_counted():
    assert not causes(BOUTS + 'on = "action"\ntakes = 0\ntimes = 1\nsteps.acts = 1', "steps.acts")


def test_a_squad_that_starts_hurt_draws_no_warning(capsys):
    game = ff.Game(loads(BOUTS + HEALS)).changed({"man.health": 3})
    for hurt, first in ((game, "1 man[health_left=1]"), (game.changed({"a.man.health_left": 1}), "1 man")):
        assert hurt.bout(first, "1 man", exact=True).table["win"][0] < 0.5
    assert "Warning" not in capsys.readouterr().err
