"""Each rule of the library gives an answer worked out by hand. These tests fix what the rules mean."""

import re

import pytest
from judges import ROOT, assert_known, matchup
from small_tables import column, places, points, table
from umpire import events, typed, watched

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.special.library import FILE, library
from fairfight.sim.loading import loads

RULES = [name for name, rule in library().items() if not rule["about"].startswith("Part of ")]
STARTER = (ROOT / "src" / "fairfight" / "starter.toml").read_text(encoding="utf-8")
GAME = """
format = 1
defaults = {{ health = 20, power = 1 }}
units.hero = {{ abilities = ["{rule}"] }}
units.man = {{}}
units.post = {{ attacks = 0 }}
bout.first = "listed"
bout.target = "listed"
bout.rounds = {rounds}
{more}
[attack]
{attack}
"""
PLAIN = 'deals = "power"'
ROLLED = 'roll = "d6"\ndeals = "if(roll >= 4, power, 0)"'
SAVED = 'roll = "d6"\nwound = "roll >= 4 and d6 >= 5"\nsaved = "d6 >= 3"\ndeals = "wound and not saved"'
SPELL = 'abilities.zap = { on = "action", aims_at = "enemies", steps.deals = 3 }\nunits.mage.abilities = ["zap"]'
MOVING = 'bout.move = "move"\nunits.runner = { move = 2, reach = 1 }'


def known(rule, first, second, limit=1, /, attack=PLAIN, more="", range=None, **expected):
    """The hero has the rule. All have 20 health and deal 1, but a post never attacks. The first side goes first."""
    text = GAME.format(rule=rule, rounds=limit, attack=attack, more=more)
    assert_known(matchup(text, first, second, range), bouts=5_000, **expected)


def test_tough():
    known("Tough(3)", "1 man", "1 hero[attacks=0]", 9, first=1, rounds=3)


def test_regeneration():
    known("Regeneration(2)", "1 man[power=3]", "1 hero", 2, healed=[0, 2 + 2])
    known("Regeneration(2)", "1 man", "1 hero", 2, healed=[0, 1 + 1])


def test_shrug():
    known("Shrug 5+", "1 man[power=3] + 1 mage", "1 hero[attacks=0]", more=SPELL, taken=[0, 0, (3 + 3) * 4 / 6])


def test_damage_reduction():
    known("Damage reduction(2)", "1 man + 1 man[power=5] + 1 mage", "1 hero", more=SPELL, dealt=[0, 5 - 2, 3 - 2, 1])


def test_resistance():
    known("Resistance", "1 man + 1 man[power=4] + 1 mage", "1 hero", more=SPELL, dealt=[0, 2, 1, 1])


def test_dodge():
    known("Dodge 5+", "1 man[power=3] + 1 mage", "1 hero", more=SPELL, dealt=[3 * 4 / 6, 3, 1])


def test_shield():
    # It takes all of the first blow, 2 of the spell's 3, and nothing in the second round.
    known("Shield(4)", "1 man[power=2] + 1 mage", "1 hero", 2, more=SPELL, dealt=[0 + 2, 1 + 3, 2])


def test_undying():
    # On 2 in round 1, up with 3 in round 2, on 1 in round 3, and gone in round 4.
    known("Undying(3)", "1 man[power=2]", "1 hero[health=4]", 9, first=1, rounds=4, attacks=[4, 3])


def test_death_saves():
    # It falls in round 1 and rolls twice. A 1 and another failure destroy it, in either order. After a 20 first it is
    # up, and falls again to roll afresh.
    dead = 1 / 20 * 9 / 20 + 8 / 20 * 1 / 20
    known("Death saves", "1 man", "1 hero[health=1] + 1 post", 2, dead=[0, dead, 0])
    known("Death saves", "1 man", "1 hero[health=1]", 2, first=1, rounds=1)


def test_death_saves_end_with_three_of_a_kind():
    # The man has one shot. Five rolls settle it; `lives` is the chance with so many passes and failures to go.
    def lives(passes, failures):
        if passes == 0 or failures <= 0:
            return failures > 0
        return (
            1 + 10 * lives(passes - 1, failures) + 8 * lives(passes, failures - 1) + lives(passes, failures - 2)
        ) / 20

    known("Death saves", "1 man[ammo=1]", "1 hero[health=1, attacks=0] + 1 post", 8, dead=[0, 1 - lives(3, 3), 0])


@pytest.mark.parametrize(("range", "taken"), [(4, [0, 1, 0]), (5, [0, 0, 1])])
def test_stealth(range, taken):
    known("Stealth(4)", "1 man", "1 hero[attacks=0] + 1 post", range=range, taken=taken)


def test_taunt():
    known("Taunt", "1 man", "1 post + 1 hero[health=2, attacks=0]", 3, taken=[0, 1, 2])


def test_extra_damage():
    known("Extra damage(2)", "1 hero", "1 post", attack=ROLLED, dealt=[(1 + 2) / 2, 0])


def test_deadly():
    known("Deadly(3)", "1 hero[power=2]", "1 post", dealt=[2 * 3, 0])
    known("Deadly(3)", "1 hero", "3 post[health=1]", dead=[0, 1])


@pytest.mark.parametrize(("posts", "dead"), [(2, 2), (4, 3)])
def test_blast(posts, dead):
    known("Blast(3)", "1 hero", f"{posts} post[health=1]", dead=[0, dead])


def test_blast_hits_a_lone_figure_once():
    known("Blast(3)", "1 hero", "1 post", dealt=[1, 0])


def test_lifesteal():
    # It is down 5 when it strikes for 3, at a man who has only 2 to take.
    known("Lifesteal", "1 man[power=5, health=2]", "1 hero[power=3]", healed=[0, 2])


def test_poison():
    # The first wound comes in round 1, or in round 2; a second adds nothing to the poison.
    known("Poison(2)", "1 hero", "1 post", 2, ROLLED, taken=[0, 2 * 1 / 2 + 2 * (1 / 2 + 3 / 4)])


def test_bleed():
    known("Bleed(2)", "1 hero[ammo=2]", "1 post", 3, taken=[0, 2 + 3])
    known("Bleed(2)", "1 hero[ammo=2]", "1 post", 9, taken=[0, 2 + 2 * 2])


def test_burn():
    known("Burn(2)", "1 hero[ammo=1]", "1 post", 3, taken=[0, 1 + 2 * (1 + 1 / 2 + 1 / 4)])


def test_stun():
    known("Stun 5+", "1 hero[ammo=1]", "1 man", 2, attacks=[1, 4 / 6 + 1])


def test_berserk():
    # On 3, 2 and 1 of its 4 health.
    known("Berserk(2)", "1 man", "1 hero[health=4]", 3, attacks=[3, 1 + 3 + 3])


@pytest.mark.parametrize(("range", "attacks"), [(6, 1 + 2), (7, 1)])
def test_rapid_fire(range, attacks):
    known(
        "Rapid fire(2)", "1 hero[reach=12]", "1 post", more="units.archer.reach = 1", range=range, attacks=[attacks, 0]
    )


def test_charge():
    # It closes from 5 to 3, then to 1, and then stands.
    known("Charge(2)", "1 hero[move=2, reach=1]", "1 post[move=0]", 3, more=MOVING, range=5, attacks=[0 + 3 + 1, 0])


def test_cleave():
    known("Cleave", "1 hero", "5 post[health=1]", 2, dead=[0, 2 + 2])
    known("Cleave", "1 hero", "5 post[health=1]", 2, range=2, dead=[0, 1 + 1])


def test_first_strike():
    known("First strike", "1 man[power=20, health=2]", "1 hero[attacks=2]", second=1)
    known("First strike", "1 man", "1 hero[attacks=2]", 2, attacks=[2, 2 + 2])
    known("First strike", "1 man[power=20, health=2]", "1 hero[attacks=2]", range=2, first=1)


def test_counter_attack():
    known("Counter-attack", "1 hero", "1 hero[attacks=2]", attack=ROLLED, attacks=[1 + 2, 1 + 2])
    known("Counter-attack", "1 man", "1 hero", range=2, attacks=[1, 1])


@pytest.mark.parametrize(("range", "taken"), [(1, 2 / 2), (2, 0)])
def test_thorns(range, taken):
    known("Thorns(2)", "1 man", "1 hero[attacks=0]", attack=ROLLED, range=range, taken=[taken, 1 / 2])


def test_overwatch():
    # Two runners close from 7 to 5, and then to 3, where only the first is shot at; the hero also fires in its turns.
    known("Overwatch(4)", "2 runner", "1 hero[move=0]", 3, more=MOVING, range=7, attacks=[2, 1 + 3])


def test_parting_blow():
    text = """
        format = 1
        units.hero = { move = 0, reach = 1, health = 9, abilities = ["Parting blow"] }
        units.archer = { move = 4, reach = 6, health = 9, weapons = ["bow"] }
        weapons.bow.uses = "shot"
        attack.deals = 1
        attacks.shot = { when = "range >= 3", deals = 1 }
        skirmish = { first = "listed", rounds = 2, reach = "reach" }
        [scenarios.only]
        seats = "fixed"
        map.size = [12, 10]
        teams.a.army = [{ unit = "archer", at = [6, 5] }]
        teams.b.army = [{ unit = "hero", at = [7, 5] }]
    """
    # The archer backs away to shoot, and is never within the hero's reach again.
    assert [it.round for it in events(watched(typed(text)), "attack", "hero")] == [1]


def test_last_gasp():
    known("Last gasp(2)", "1 post + 1 man", "1 hero[health=1]", taken=[0, 2, 1])


@pytest.mark.parametrize(("range", "taken"), [(1, [2, 2, 1, 2]), (2, [0, 0, 1, 2])])
def test_explodes(range, taken):
    known("Explodes(2)", "1 man + 1 post", "1 hero[health=1] + 1 post", range=range, taken=taken)


def test_leader():
    known("Leader(2)", "2 hero[attacks=0] + 1 man + 1 post", "1 post", attacks=[0, 1 + 2, 0, 0])
    known("Leader(2)", "1 hero", "1 post", attacks=[1, 0])


def test_banner():
    known("Banner(2)", "2 hero + 1 man", "1 post", attack=ROLLED, dealt=[2 * 3 / 2, 3 / 2, 0])


@pytest.mark.parametrize(("range", "attacks"), [(1, 2 * 2 / 6), (2, 2)])
def test_fear(range, attacks):
    known("Fear 5+", "1 man", "2 hero[attacks=0]", 2, range=range, attacks=[attacks, 0])


def test_healer():
    # With nobody hurt in round 1 it attacks.
    known("Healer(2)", "1 post + 1 hero", "1 man[power=3]", 3, attacks=[0, 1, 3], healed=[2 + 2, 0, 0])


def test_potion():
    # On 16 and 12 it attacks; on 8 it drinks; on 7 it has none left.
    known("Potion(3)", "1 man[power=4]", "1 hero", 4, attacks=[4, 3], healed=[0, 3])


def test_fireball():
    # One d6 for all three: on 4 or more all fall. Otherwise, in round 2, a blow of 1 fells one of them after a 3.
    known("Fireball", "1 hero", "3 post[health=4]", first=1 / 2)
    known("Fireball", "1 hero", "4 post[health=4]", 2, dead=[0, 3 / 2 + 1 / 6])


def having(rule, a, b, **parts):
    """On a small table, where the hero has the rule. It does not attack unless it is given attacks."""
    return table(a, b, has=f'["{rule}"]', **parts)


def test_fireball_on_a_table_catches_all_within_3():
    b = [("dummy", x, 5) for x in (12, 15, 15.5)]
    assert column(having("Fireball(2)", [("hero", 1, 5)], b)) == [0, 2, 2, 0]


def test_a_charge_counts_once_however_many_moves_end_within_1():
    homing = {"scenario": "teams.a.home = [6, 5]", "tactics": ["homing", "still"]}
    again = '[abilities.step]\non = "moved"\ntimes = 1\nsteps.moves = 0.5'
    a, b = [("hero[move=3.5, attacks=1, step]", 2, 5)], [("dummy", 6, 5.5)]
    assert column(having("Charge(2)", a, b, more=again, **homing)) == [0, 1 + 2]


def test_breath():
    # The cone is 4 wide at 4 from the hero. It breathes in rounds 1 and 3.
    b = [("dummy", 5, 5), ("dummy", 5, 6.5), ("dummy", 1, 9), ("dummy", 8, 5)]
    assert column(having("Breath(2)", [("hero", 1, 5)], b, rounds=3)) == [0, 4, 4, 0, 0]
    known("Breath(2)", "1 hero", "4 post", 3, dealt=[3 * 2 + 1 + 3 * 2, 0])


@pytest.mark.parametrize(("heroes", "first"), [(4, 2 / 6), (5, 0)])
def test_morale(heroes, first):
    # Two are lost. If that is half, one roll is made for all the rest.
    known("Morale 3+", "1 man[attacks=2]", f"{heroes} hero[health=1, attacks=0]", first=first)


def test_dash():
    # It goes 3 and 2 in round 1, and 3 in round 2, which brings it within 1 to attack.
    game = having("Dash(2)", [("hero[move=3, attacks=1]", 2, 5)], [("dummy", 11, 5)], rounds=2)
    assert column(game) == [0, 1]
    # With an enemy to shoot at, it goes only its 3.
    homing = {"scenario": "teams.a.home = [19, 5]", "tactics": ["homing", "still"]}
    game = having("Dash(2)", [("hero[move=3, attacks=1, reach=30]", 2, 5)], [("dummy", 2, 1)], **homing)
    assert places(game)["hero A1"] == (5, 5)


def test_disengage():
    game = having("Disengage(3)", [("hero[attacks=1]", 5, 5)], [("dummy", 6, 5)], table="engage = 1", rounds=2)
    assert places(game)["hero A1"] == (2, 5)


def test_blink():
    # Over a wall from edge to edge, in rounds 1 and 3.
    homing = {"scenario": "teams.a.home = [19, 5]", "tactics": ["homing", "still"]}
    wall = '{ terrain = "wall", box = [[3, 0], [4, 11]] }'
    game = having("Blink(4)", [("hero", 2, 5)], [("dummy", 20, 11)], shapes=wall, rounds=3, **homing)
    assert places(game)["hero A1"] == (10, 5)


@pytest.mark.parametrize(("power", "at"), [(1, 8), (0, 6)])
def test_knockback(power, at):
    game = having("Knockback(2)", [(f"hero[attacks=1, power={power}]", 5, 5)], [("dummy", 6, 5)])
    assert places(game)["dummy B1"] == (at, 5)


def test_bounty():
    game = having("Bounty(2)", [("hero[attacks=1, reach=30]", 5, 5)], [("3 dummy[health=2]", 9, 5)], rounds=5)
    assert points(game) == [2 + 2, 0]


def test_transport():
    # Two of the three get in. It drives to 6 and then to 10, which is within 12 of the enemy, and on without them.
    a = [("hero[move=4]", 2, 5), ("3 dummy", 2, 6)]
    homing = {"scenario": "teams.a.home = [19, 5]", "tactics": ["homing", "still"]}
    at = places(having("Transport(2)", a, [("dummy", 20, 5)], rounds=3, **homing))
    assert at["hero A1"] == (14, 5) and list(at.values()).count((10, 5)) == 2


def test_passengers_come_out_of_a_wreck():
    a = [("hero[move=4, health=1]", 2, 5), '{ unit = "dummy", aboard = "hero" }']
    homing = {"scenario": "teams.a.home = [19, 5]", "tactics": ["homing", "still"]}
    game = having("Transport(2)", a, [("man", 20, 5)], **homing)
    assert places(game)["dummy A1"] == (6, 5) and column(game) == [1, 0, 0]


def test_token_bearer():
    # It turns aside for the nearer token, takes it home, and leaves the other.
    scenario = 'teams.a.home = [12, 5]\nneutral = [{ unit = "token", at = [[2, 8], [2, 10]] }]'
    a, b = [("hero[move=3]", 2, 5)], [("dummy", 20, 1)]
    at = places(having("Token bearer", a, b, scenario=scenario, rounds=6, tactics=["homing", "still"]))
    assert at["token 1"] == at["hero A1"] != (2, 8) and at["hero A1"][0] > 10 and at["token 2"] == (2, 10)


@pytest.mark.parametrize("name", ["parting_blow", "dash", "disengage", "blink", "knockback", "bounty", "transport"])
def test_a_rule_that_needs_a_table_does_nothing_in_a_bout_and_says_so(name):
    fight = matchup(GAME.format(rule=name, rounds=2, attack=PLAIN, more=""), "1 hero + 1 post", "1 man")
    assert_known(fight, bouts=50, dealt=[2, 0, 2])
    assert any(it.startswith(f"A bout has no table, so {name}") for it in fight.cautions())


def test_pack_tactics():
    known("Pack tactics", "1 hero + 1 post", "1 post", attack=ROLLED, dealt=[1 - 1 / 2 * 1 / 2, 0, 0])
    known("Pack tactics", "1 hero", "1 post", attack=ROLLED, dealt=[1 / 2, 0])
    known("Pack tactics", "1 hero + 1 post", "1 post", attack=ROLLED, range=2, dealt=[1 / 2, 0, 0])


def test_reroll_ones():
    known("Reroll ones", "1 hero", "1 post", attack=ROLLED, dealt=[1 / 2 + 1 / 6 * 1 / 2, 0])


def test_lucky():
    # A reroll is worth half a hit. It comes in round 1 on a 1 or 2, or else on one in round 2.
    known("Lucky(2)", "1 hero", "1 post", 2, ROLLED, dealt=[2 / 2 + (1 / 3 + 2 / 3 * 1 / 3) / 2, 0])


def test_critical():
    known("Critical 5+", "1 hero[power=3]", "1 post", attack=ROLLED, dealt=[(3 + 6 + 6) / 6, 0])


def test_sustained_hits():
    known("Sustained hits(2)", "1 hero", "4 post[health=1]", attack=ROLLED, dead=[0, (1 + 1 + 3) / 6])


def test_lethal_hits():
    # A 4 or 5 wounds one time in three and a 6 always; one wound in three is not saved.
    known("Lethal hits", "1 hero", "1 post", attack=SAVED, dealt=[(1 / 3 + 1 / 3 + 1) / 6 / 3, 0])


def test_rending():
    # A 4, 5 or 6 wounds one time in three, and only the 6 is never saved.
    known("Rending", "1 hero", "1 post", attack=SAVED, dealt=[(1 / 3 + 1 / 3 + 1) / 6 / 3, 0])


def test_no_rule_lacks_a_test():
    assert [name for name in RULES if f"test_{name}" not in globals()] == []


def test_each_part_is_granted_or_set_off_by_the_rule_that_it_names():
    for part in set(library()) - set(RULES):
        whole = library()[re.match(r"Part of (\w+):", library()[part]["about"])[1]]
        granted = [name for it in (whole, *whole.get("counters", {}).values()) for name in it.get("grants", ())]
        assert part in (*granted, *whole.get("changes", {}).get("sets_off", ()))


def test_a_rules_lines_stand_under_one_heading_and_its_counters_bear_its_name():
    assert re.findall(r"^\[(.*)\]$", FILE.read_text(encoding="utf-8"), re.MULTILINE) == [
        f"abilities.{name}" for name in library()
    ]
    for name, rule in library().items():
        assert all(counter.startswith(f"{name}_") for counter in rule.get("counters", ()))


@pytest.mark.parametrize("name", RULES)
def test_a_rule_fits_the_starter_game_or_says_what_it_lacks(name):
    text = STARTER.replace("knight = {", f'knight = {{ abilities = ["{name}"],')
    if lacked := {"rapid_fire": "reach", "lethal_hits": "wound", "token_bearer": "token"}.get(name):
        with pytest.raises(InputError, match=f'does not fit this game: there is no .*"{lacked}"'):
            loads(text)
    else:
        assert matchup(text, "2 knight", "3 orc").record(0, 0).events


def test_all_that_name_no_need_fit_a_game_that_has_only_damage():
    for name in RULES:
        if "It needs" not in library()[name]["about"]:
            loads(f'format = 1\nunits.man.abilities = ["{name}"]\nattack.deals = 1')


def test_the_manual_lists_each_rule_with_its_number():
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    cells = " ".join(re.findall(r"^\|.*\| (.*) \|$", page, re.MULTILINE))
    rows = re.findall(r"`(\w+)(?:\((\w+)\))?`", cells)
    assert rows == [(name, str(library()[name].get("x", ""))) for name in RULES]
