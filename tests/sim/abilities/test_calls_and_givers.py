"""Abilities that call on others, pick by a formula or by lot, and know who gave a counter."""

import pytest
from judges import matchup, simulated, solved

from fairfight.sim.errors import InputError
from fairfight.sim.tally import TAKEN

GAME = """format = 1
[defaults]
health = 50
[units]
hero = {{ abilities = {has} }}
foe = {{ attacks = 0 }}
big = {{ attacks = 0, health = 60 }}
[attack]
deals = "{deals}"
[bout]
first = "listed"
rounds = {rounds}
{rest}
"""


def bout(rest, first="1 hero", second="1 foe", has='["it"]', deals=0, rounds=1):
    return matchup(GAME.format(rest=rest, has=has, deals=deals, rounds=rounds), first, second)


def taken(fight):
    return pytest.approx(fight.exact().squads[:, TAKEN].tolist())


ECHO = '[abilities.echo]\non = "called"\naims_at = "other"\nsteps.deals = "amount"\n'


@pytest.mark.parametrize(("way", "harm"), [("sets_off", [0, 2.5]), ("orders", [2.5, 0])])
def test_a_call_passes_its_number_on(way, harm):
    assert taken(bout(f'{ECHO}[abilities.it]\non = "action"\naims_at = "enemies"\nsteps.{way}.echo = "d6 - 1"')) == harm


def test_an_attack_can_set_an_ability_off():
    assert taken(bout(f'{ECHO}[abilities.it]\non = "attack"\nchanges.sets_off.echo = "3 * deals"', deals="d2 - 1")) == [
        0,
        2,
    ]


def test_calls_that_never_end_are_named():
    call = "steps.sets_off.again = 1"
    rest = f'[abilities.it]\non = "action"\n{call}\n[abilities.again]\non = "called"\n{call}'
    with pytest.raises(InputError, match="again sets itself off without end"):
        simulated(bout(rest), 10)


def test_only_a_called_ability_can_be_set_off():
    with pytest.raises(InputError, match="cannot be set off"):
        bout('[abilities.it]\non = "action"\nsteps.sets_off.it = 1')


@pytest.mark.parametrize(("prefers", "harm"), [('"target.health"', [0, 0, 3]), ('"random"', [0, 2, 1])])
def test_targets_are_picked_by_a_formula_or_by_lot(prefers, harm):
    rest = f'[abilities.it]\non = "action"\naims_at = "enemies"\nprefers = {prefers}\nsteps.deals = 3'
    assert taken(bout(rest, second="2 foe + 1 big")) == harm


def test_each_giver_knows_its_own_victims():
    """Each of two heroes marks the foe in its first turn, and from then on deals 5 more."""
    rest = '[counters.marked]\n[abilities.it]\non = "attack"\nchanges.gives.marked = 1'
    assert taken(bout(rest, "2 hero", deals="1 + 5 * gave(marked)", rounds=2)) == [0, 2 + 12]


def test_a_summons_has_its_counters_from_its_summoner():
    rest = """[counters.bound]\nstart = "big"\nuntil = "giver_out"
    [abilities.it]\non = "game_start"\nsteps.summons.big = 1
    [measures]\nbound = "allies(bound)"
    """
    alive, dead = (bout(rest, f"1 hero[health={n}, attacks=0]", "1 foe[attacks=1]", deals=1) for n in (2, 1))
    assert [it.exact().extra["measures"][0] / 1000 for it in (alive, dead)] == [1, 0]


def test_a_figure_that_vanishes_is_no_loss():
    fight = bout('[abilities.it]\non = "action"\naims_at = "enemies"\nsteps.vanishes = true')
    assert solved(fight).means["first"] == 1 and not fight.exact().squads[:, :2].any()


def test_a_quiet_ability_is_neither_named_nor_counted():
    fight = bout('[abilities.it]\non = "action"\nquiet = true\naims_at = "enemies"\nsteps.deals = 1')
    texts = [event.text for event in fight.record(1, 0).events]
    assert not fight.ability_rows and not any("uses" in it for it in texts) and any("loses 1" in it for it in texts)


@pytest.mark.parametrize(("test", "harm"), [("hero", 1), ("big", 0)])
def test_a_test_says_who_has_an_ability(test, harm):
    fight = bout('[abilities.it]\non = "attack"\nchanges.deals = 1', has=f'{{ it = "{test}" }}')
    assert taken(fight) == [0, harm] and fight.plan.needs_engine == bool(harm)


def test_a_choice_in_an_attack_sees_a_card_that_was_added():
    """The deck is a 0 and an added -2, so half of the attacks deal 2, and are parried down to 1."""
    rest = """[decks.mods]\ncards = [0]\n[abilities.it]\non = "game_start"\nsteps.adds.mods.-2 = 1
    [abilities.parry]\non = "attack"\noptional = true\nwhen = "deals >= 2"\nchanges.deals = "deals - 1"
    """
    assert taken(bout(rest, has='["it", "parry"]', deals="max(0, 2 + draw(mods))")) == [0, 0.5]


def test_many_counters_can_add_to_one_stat():
    counters = "".join(f'[counters.c{n}]\nstart = {n % 2}\neffects.attacks = "attacks + 1"\n' for n in range(40))
    assert simulated(bout(counters, second="1 foe[attacks=-20]", has="[]", deals=3), 10).means["first"] == 1


def test_a_counter_that_a_figure_starts_with_does_not_hang_on_another_figure():
    """The first figure listed is lost as round 1 ends, and the hero is as keen in round 2."""
    rest = '[counters.keen]\nstart = "hero"\nuntil = "giver_out"\n[round_end]\nsuffers = "50 * foe"'
    fight = bout(rest, "1 foe + 1 hero", "1 big", has="[]", deals="1 + keen", rounds=2)
    assert taken(fight) == [50, 0, 2 + 2]
