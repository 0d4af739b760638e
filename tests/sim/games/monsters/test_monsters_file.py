"""Building monsters in a game file, changing them, and the mistakes that a designer may make."""

import pytest

from fairfight.sim import run
from fairfight.sim.errors import InputError
from fairfight.sim.loading import load, loads
from fairfight.sim.matchups.engines import bout, engine_of, skirmish

GAME = load("monsters")
ENGINE = engine_of(GAME)


def extended(text):
    return loads(f'extends = "monsters"\n{text}', "mine.toml")


def tally(matchup):
    return run.tally(matchup, 500, threads=1)


def test_m23_the_shipped_monsters_spend_exactly_their_dice():
    assert ENGINE.warnings(GAME) == []
    assert ENGINE.fighters(GAME) == ["gravelgut", "zipwing", "cinderslop", "mumble"]


@pytest.mark.parametrize(
    "more", ["dice = 8", "defends = true", 'useful = "dig"', "gnarly = 2", "big = 1", "range = 1", 'immunity = "fire"']
)
def test_m23_each_die_quality_and_rank_costs_one(more):
    with pytest.raises(InputError, match=r"mine.toml, line 2, units.gravelgut.stumps: .* costs 11 dice, .* give 10"):
        extended(f"units.gravelgut.stumps.{more}")
    allowed = extended(f"units.gravelgut.stumps.{more}\nunits.gravelgut.over_budget = true")
    assert "Over budget: gravelgut." in bout(allowed, "gravelgut", "zipwing").conventions()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('units.x.all = { numbers = "1-10", dice = 50, attacks = true }', "four locations or more, and this has 1"),
        ('units.zipwing.tail.numbers = "1"', "no location has the number 2"),
        ('units.zipwing.tail.numbers = "1-3"', "tail has the number 3 too"),
        ('units.zipwing.tail.numbers = "0-2"', "not numbers from 1 to 10"),
        ("units.zipwing.tale.dice = 1", 'Did you mean "tail"'),
        ("units.zipwing.tail.numbers = 1.5", "not numbers from 1 to 10"),
        ("units.zipwing.tail.gnarley = 1", 'Did you mean "gnarly"'),
        ("units.zipwing.tail.dice = -1", "tail.dice: this cannot be -1"),
        ("units.zipwing.big = 5", "at most 4"),
        ("units.zipwing.health = 3", "no such key"),
        ("defaults.helth = 3", "defaults.helth: no such key"),
        ("units.kid.face = 3", "stats share 15 dice, and these come to 16"),
        ("units.kid.face = 0", "stats go from 1 to 5"),
        ("units.kid.putdown = 3", "skills share 15 dice, and these come to 16"),
        ("units.kid.dodge = 6", "skills go from 0 to 5"),
        ("units.kid.relationships.mum = 1", "relationships share 6 dice, and these come to 7"),
        ('units.kid.tactic = "gaurded"', 'Did you mean "guarded"'),
        ('tactics.a.like = "b"\ntactics.b.like = "a"', "in a circle"),
        ("tactics.bully.put_downs = 1", 'Did you mean "putdowns"'),
        ("scenarios.street.spots = 7", "at Farness 7 a fighter has got away"),
        ("scenarios.street.starts = [0, 5]", "start on a spot from 1 to 6"),
        ('scenarios.street.teams.green = "kid"', "two teams"),
        ('scenarios.street.teams.red = "zipwig"', r"(?s)line 2, scenarios.street.teams.red.*zipwing"),
        ('scenarios.street.tactics = ["sneaky"]', "scenarios.street.tactics: there is no tactic"),
        ('bout.order = "cards"', "bout.order: no such key"),
        ('attack.deals = "d6"', "does not read this table"),
        ("rulings.burn_rounds.default = 1.5", "must be a whole number"),
    ],
)
def test_m23_m31_m37_a_mistake_gets_one_clear_message(text, message):
    with pytest.raises(InputError, match=message):
        extended(text)


def test_unspent_dice_and_big_on_part_of_a_monster_are_warned_of():
    game = extended("[units.zipwing]\ntail = { dice = 7, big = 1 }\nbeak.dice = 4")
    assert [(warning.place.key, warning.cause[:24]) for warning in ENGINE.warnings(game)] == [
        ("units.zipwing.tail", "Big does nothing here, s"),
        ("units.zipwing.beak", "this leaves 2 of its dic"),
    ]


def test_a_what_if_may_go_over_budget_however_it_is_made_and_says_so():
    plain = bout(GAME, "gravelgut", "zipwing")
    ways = [
        bout(GAME.changed("gravelgut.belly.spray", 1), "gravelgut", "zipwing"),
        bout(GAME, "gravelgut[belly.spray=1]", "zipwing"),
        plain.changed("a.gravelgut.belly.spray", 1),
    ]
    assert all("Over budget: gravelgut" in way.conventions() and tally(way) == tally(ways[0]) for way in ways)
    assert tally(ways[0]).wins[0] > tally(plain).wins[0]
    assert "budget" not in plain.conventions() + plain.changed("gravelgut.belly.dice", 13).conventions()


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("gravelgut.bely.gnarly", 1, 'Did you mean "belly.gnarly"'),
        ("a.gravelgut.belly.gnarley", 1, 'Did you mean "gnarly"'),
        ("gravelgut.belly.gnarly", "d6", "must be a whole number"),
        ("a.gravelgut.guts", 3, "no such key"),
        ("gravelgut.guts", 3, "no such key"),
        ("burn_rounds", -1, "at least 0"),
        ("range", 7, "Farness"),
        ("range", 1.5, "Farness"),
        ("a.tactic", "sneaky", "there is no tactic"),
        ("a.tactic.guards", 1, "tactics.NAME.WEIGHT"),
        ("a.gravelgut.count", 101, "up to 100 fighters"),
    ],
)
def test_a_bad_change_is_refused(path, value, message):
    with pytest.raises(InputError, match=message):
        bout(GAME, "gravelgut", "zipwing").changed(path, value)


def test_a_bout_is_made_again_from_its_setup():
    changed = bout(GAME, "kid + zipwing", "mumble").changed("a.tactic", "guarded").changed("range", 2)
    assert changed.setup() == {"sides": ["1 kid[tactic=guarded] + 1 zipwing[tactic=guarded]", "1 mumble"], "range": 2}
    assert tally(bout(changed.game, *changed.setup()["sides"], 2)) == tally(changed)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("b.tactic", "bully"),
        ("tactics.guarded.guard_dice", 9),
        ("a.tactic.guards", 0.5),
        ("b.cinderslop.blob.dice", 12),
        ("b.kid.count", 2),
        ("b.kid.count", 0),
        ("kid.remember", 0),
        ("base_damage", "width"),
    ],
)
def test_a_changed_skirmish_differs_and_is_made_again_from_its_setup(path, value):
    before = skirmish(GAME, "mirror", ["guarded", "guarded"])
    after = before.changed(path, value)
    assert tally(after).rounds.tolist() != tally(before).rounds.tolist()
    assert tally(skirmish(after.game, **after.setup())) == tally(after)


def test_a_weight_can_be_changed_for_one_team_alone():
    matchup = skirmish(GAME, "mirror", ["guarded"]).changed("a.tactic.guard_dice", 8).changed("a.tactic.helps", 0.5)
    shown = [(matchup.tactic_weights(side)["guard_dice"], matchup.tactic_weights(side)["helps"]) for side in (0, 1)]
    assert shown == [(8, 0.5), (6, 1)]
    assert [side.name for side in matchup.sides] == ["red (guarded_a)", "blue (guarded)"]
    assert ENGINE.tactics(matchup.game)[-2:] == ["guarded_a", "random"]


def test_a_team_may_have_any_name():
    game = extended('scenarios.yard.teams = { "St. Mary" = "zipwing", Oak = "mumble" }')
    changed = skirmish(game, "yard").changed("a.zipwing.count", 2)
    assert [(side.name, side.figures) for side in changed.sides] == [("St. Mary (all_out)", 2), ("Oak (all_out)", 1)]


def test_only_weights_that_a_team_can_use_are_offered():
    assert ["tangles" in skirmish(GAME).tactic_weights(side) for side in (0, 1)] == [False, True]


@pytest.mark.parametrize("unit", GAME.file.units)
def test_every_steppable_stat_can_be_stepped(unit):
    for path, value in ENGINE.steppable_stats(GAME, unit).items():
        assert GAME.stats(unit).get(path, 0) == value
        assert GAME.changed(f"{unit}.{path}", value + 1).stats(unit)[path] == value + 1


def test_the_favourite_attack_is_stepped_first_and_extras_only_where_they_matter():
    stats = ENGINE.steppable_stats(GAME, "gravelgut")
    assert list(stats.items())[:3] == [("belly.dice", 14), ("belly.gnarly", 2), ("belly.spray", 0)]
    assert "head.bounce" in stats and "big" in stats
    assert not {"head.gnarly", "fists.bounce", "belly.sweet"} & set(stats)
