"""A rule that is kept from one game is only ever used for a game that would build the same one."""

import pytest

from fairfight.sim.errors import InputError
from fairfight.sim.formula.terms import constant
from fairfight.sim.loading import loads
from fairfight.sim.matchups.engines import bout
from fairfight.sim.rules import kept_tables
from fairfight.sim.rules.rule import Rule

GAME = """format = 1
rulings.bonus.default = 0
defaults = { health = 100, edge = 0 }
units.post = { armour = 0, attacks = 0, spare = 5 }
units.axe = { might = 1, spare = 7, tags = ["keen"], weapons = ["blade"] }
weapons.blade = { heft = 0 }
tables.worth = { 0 = 0, else = 10 }
attack.deals = "might + heft + edge + bonus + keen + worth[defending] - target.armour"
bout.rounds = 1
"""


def dealt(game, axes="1 axe", posts="1 post"):
    return bout(game, axes, posts).exact().squads[0, 3]


@pytest.mark.parametrize(
    ("path", "value", "damage"),
    [
        ("axe.might", 3, 4),
        ("post.armour", 1, 1),
        ("blade.heft", 5, 7),
        ("defaults.edge", 2, 4),
        ("axe.edge", 3, 5),
        ("bonus", 6, 8),
        ("axe.keen", False, 1),
        ("axe.attacks", 3, 6),
        ("tables.worth.0", 7, 9),
        ("attack.deals", 9, 9),
    ],
)
def test_every_change_is_felt(path, value, damage):
    game = loads(GAME)
    assert (dealt(game), dealt(game.changed(path, value)), dealt(game)) == (2, damage, 2)


def test_a_stat_that_only_a_squads_own_formula_reads_is_felt():
    game = loads(GAME)
    assert [dealt(game.changed("axe.spare", n), "1 axe[might=spare]") for n in (2, 3)] == [3, 4]
    assert [dealt(game.changed("post.spare", n), "1 axe[might=target.spare]") for n in (2, 3)] == [3, 4]


def test_tags_and_seats_are_felt():
    assert dealt(loads(GAME)) == 2
    assert dealt(loads(GAME.replace(', tags = ["keen"]', "").replace("spare = 5", "spare = 5, tags = ['keen']"))) == 1
    assert bout(loads(GAME), "1 post", "1 axe").exact().squads[1, 3] == 12


def test_the_size_of_an_army_is_felt_where_losses_are_read():
    game = loads(GAME.replace("might + heft", "might + losses"))
    assert [dealt(game, f"{axes} axe") for axes in (3, 1, 2)] == [6, 2, 4]


def test_a_kept_rule_does_not_name_the_line_that_it_used_to_be_on():
    for line, before in ((8, ""), (9, "\n")):
        with pytest.raises(InputError, match=f"line {line}, attack.deals"):
            dealt(loads(before + GAME.replace("might + heft", "1 / (d2 - 1)")))


def test_a_change_that_no_rule_reads_builds_nothing_again():
    game = loads(GAME)
    before, after = (bout(it, "axe", "post").plan.effects[0] for it in (game, game.changed("axe.spare", 8)))
    assert before is after


def test_another_figures_ability_is_felt_only_if_it_can_reach_these():
    game = loads(
        GAME
        + """units.monk = { armour = 0, attacks = 0, abilities = ["calm"] }
        units.bard = { armour = 0, attacks = 0, abilities = ["song"] }
        abilities.calm = { on = "always", effects.edge = "edge + 50" }
        abilities.song = { on = "always", aims_at = "friends", targets = "all", effects.edge = "edge + 5" }"""
    )
    alone, with_a_monk = (bout(game, it, "post").plan.effects[0] for it in ("axe", "axe + monk"))
    assert alone is with_a_monk
    assert [dealt(game, it) for it in ("axe + monk", "axe + bard", "axe")] == [2, 7, 2]


def test_the_tables_that_are_kept_are_limited_by_their_size(monkeypatch):
    monkeypatch.setattr(kept_tables, "MOST_BYTES", 2.5 * kept_tables.RULE_BYTES)
    kept, rules = kept_tables._KeptTables(), [Rule.of([constant(number)]) for number in range(3)]
    first, second, _, third = (kept(rules[at], ()) for at in (0, 1, 0, 2))
    assert kept(rules[0], ()) is first and kept(rules[2], ()) is third and kept(rules[1], ()) is not second
