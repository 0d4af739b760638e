"""Special rules are read back in sentences that are made from their keys."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_abilities import random_game

import fairfight as ff
from fairfight import _cli
from fairfight.analysis.reading_back.tactics import weights_in_words
from fairfight.sim.gamefile.special.library import library, parts_of, whole_rules
from fairfight.sim.loading import loads
from fairfight.sim.rules.skirmish.schema import Weights

GAME = """format = 1
units.mage = { skill = 4, abilities = ["rule"] }
units.imp = { skill = 5, tags = ["flying"] }
attack = { roll = "d6", hit = "roll >= skill", wound = "hit", saved = false, deals = "wound and not saved" }
defaults.reach = 1
counters = { mana = { start = 4, max = 4 }, dazed = {} }
[abilities.rule]
"""
HIT = 'on = "attack"\nchanges.'


def shown(text):
    return {row["name"]: row for row in ff.Game(loads(text)).show().tables["abilities"].to_dict("records")}


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (
            'on = "action"\ncosts.mana = 2\naims_at = "enemies"\ntargets = 3\nreach = 6\nshared.heat = "2d6"\n'
            'steps.deals = "if(d20 >= 12, 0, heat)"',
            "In place of its attacks, it spends 2 mana, targets up to 3 enemies within 6 and rolls 2d6 once (call that"
            ' "heat"). For each, it deals the target 0 damage if a roll of d20 is at least 12, or else damage equal to'
            ' "heat".',
        ),
        (
            'aims_at = "friends"\ntargets = "all"\neffects.skill = "skill - 2"',
            "While it is in, it affects all friends: each one's skill goes down by 2. Several bearers count as one.",
        ),
        (
            'on = "destroyed"\naims_at = "other"\nsteps.deals = "d6 >= 4"',
            "When it is destroyed, it deals its killer 1 damage if a roll of d6 is at least 4.",
        ),
        (
            'on = "action"\ntimes = 1\nadvice = "health_left < health"\nsteps.heals = 5',
            "Once a game, in place of its attacks, it regains 5 health. The script uses it only if it is hurt.",
        ),
        (
            'on = "moved"\ntimes = 2\nper = "round"\nheld_by = "side"\nwhen = "range > 1"\nsteps.summons.imp = "d2"',
            "Twice a round among its side, when it has moved, if the range to its nearest enemy is over 1, it summons"
            " d2 imp.",
        ),
        (
            'on = "attacked"\nwhen = "not (flying or target.dazed)"\nchanges.skill = "skill + 1"',
            "When it is attacked, if the attacker is not flying and it is not dazed, the attacker's skill goes up"
            " by 1.",
        ),
        (
            'on = "turn_start"\nwhen = "not flying and not dazed and enemies(health_left >= 9) >= 3"\nsteps.heals = 1',
            "As its turn starts, if it is neither flying nor dazed and there are at least 3 enemies whose health left"
            " is at least 9, it regains 1 health.",
        ),
        (
            'on = "turn_start"\nwhen = "allies(flying) == 0"\nsteps.heals = "floor(skill / 2) + flying"',
            "As its turn starts, if there is no figure of its side that is flying, it regains health equal to half of"
            " its skill (rounded down) + (1 if it is flying).",
        ),
        (HIT + 'deals = "1 - deals"', "When it attacks, the damage becomes 1 - the damage."),
        (HIT + 'deals = "-deals"', "When it attacks, the damage becomes -the damage."),
        (HIT + 'deals = "3 * deals"', "When it attacks, the damage is multiplied by 3."),
        (HIT + 'deals = "ceil(deals / 2)"', "When it attacks, the damage is divided by 2, rounded up."),
        (HIT + 'deals = "min(4, deals + 1)"', "When it attacks, the damage goes up by 1, to no more than 4."),
        (HIT + 'deals = "if(hit, deals + 1, deals)"', 'When it attacks, the damage goes up by 1 if "hit" is true.'),
        (HIT + 'deals = "if(roll, 2, 0)"', "When it attacks, the damage becomes 2 if the roll is not 0, or else 0."),
        (HIT + 'skill = "target.skill - 1"', "When it attacks, its skill becomes the target's skill - 1."),
        (HIT + 'roll = "reroll(roll, it < 3)"', "When it attacks, the roll is rerolled on under 3."),
        (
            HIT + 'roll = "min(roll, reroll(roll, it == it))"',
            "When it attacks, the roll is made twice, and the lower is kept.",
        ),
        (HIT + "target.flying = false", "When it attacks, the target does not count as flying."),
        (
            HIT + 'gives.mana = "max(0, 3 - target.mana)"',
            "When it attacks, the target's mana goes up to 3 if it is lower.",
        ),
        (
            HIT + 'gives.mana = "max(0, 3 - mana)"',
            "When it attacks, the target gains mana equal to 3 - its mana (at least 0).",
        ),
    ],
    ids=lambda text: text.splitlines()[-1][:30] * ("=" in text),
)
def test_an_ability(keys, sentence):
    assert shown(GAME + keys)["rule"]["rule"] == sentence


def test_a_number_that_all_bearers_share_is_in_the_sentence():
    text = 'format = 1\nattack.deals = 1\nunits.troll.abilities = ["Regeneration(2)"]\n'
    row = shown(text)["regeneration"]
    assert (row["who"], row["rule"]) == ("troll", "As its turn starts, if it is hurt, it regains 2 health.")
    row = shown(text + 'units.hydra.abilities = ["Regeneration"]')["regeneration"]
    assert (row["who"], row["rule"][-17:]) == ("troll (x = 2), hydra (x = 1)", "regains x health.")


def test_counters_decks_and_pools():
    rows = shown(
        'format = 1\nunits.man = {}\nattack.deals = "draw(fate)"\npools.omens = { dice = "6d6", each = "game" }\n'
        'decks.fate = { cards = [0, 0, 1], reshuffles = [2], held_by = "figure" }\ncounters.focus = {}\n'
        'counters.held = { lasts = 2, needs = "focus", effects.attacks = 0 }\n'
    )
    assert {name: row["rule"] for name, row in rows.items()} == {
        "held": "A figure has this mark or not, and starts without it. While a figure has it, its number of attacks"
        " becomes 0. It ends 1 round after the end of the round in which it was last given, or when its giver has no"
        " focus or is not in.",
        "fate": "Each figure has a deck of 4 cards: 0 (2 of them) and 1; also 2, after which it is shuffled as the"
        " round ends. It is shuffled when it runs out.",
        "omens": "Once a game, each side rolls 6d6, and keeps the dice for its abilities to spend.",
    }


@given(st.integers(0, 10_000))
def test_every_ability_of_a_random_game_has_a_sentence_with_its_dice(seed):
    text = random_game(seed)[0]
    rows = shown(text)
    for name, keys in tomllib.loads(text).get("abilities", {}).items():
        dice = re.findall(r"d\d+\b", str({key: it for key, it in keys.items() if key not in ("x", "counters")}))
        assert rows[name]["rule"].endswith(".") and all(die in rows[name]["rule"] for die in dice)


@pytest.mark.parametrize("name", whole_rules())
def test_a_rule_of_the_library_is_printed_whole_to_copy(name, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert _cli.run(["abilities", name]) == 0
    printed = capsys.readouterr().out
    copied = tomllib.loads(printed[printed.index("[abilities.") :])["abilities"]
    assert copied == {part: library()[part] for part in (name, *parts_of(name))}


def test_a_rule_is_found_however_it_is_typed():
    assert len(ff.abilities().table) == 52
    for typed in ("Counter-attack", "counter attack"):
        assert ff.abilities(typed).table["ability"].tolist() == ["counter_attack"]
    assert ff.abilities("Poison(2)").headline == ff.abilities("poison_tick").headline
    with pytest.raises(ff.InputError, match='Did you mean "poison"'):
        ff.abilities("poisn")


def test_a_change_to_a_tactic_is_told_without_its_key():
    assert weights_in_words("enemy=0, roles.rear_guard.defend=6") == (
        "no priority on making for the nearest enemy and a charge at any enemy within 6 of home"
        " (in the rear guard role)"
    )
    for key in Weights.model_fields:
        said = weights_in_words(f"{key}=0.5")
        assert "0.5" in said and not {*'="_'} & {*said} and weights_in_words(said) == said
