"""The four whole games among the examples, watched by the umpire and tried for fairness.

`FAIRFIGHT_UMPIRED_GAMES=2000` has it watch more games of each than is quick.
"""

import os
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from asking import assert_level, assert_shares, wins
from asking import skirmish as asked
from mission_umpire import MissionLaws, MissionUmpire, assert_lawful
from umpire import watched

from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import skirmish
from fairfight.sim.matchups.training.schooling import as_taught

EXAMPLES = Path(__file__).parents[3] / "examples"
GAMES = int(os.environ.get("FAIRFIGHT_UMPIRED_GAMES", "12"))


def moving(**moves):
    return lambda unit, counters: moves[unit]


FIGHTERS = {"marshal": 4, "shieldman": 4, "arbalester": 4, "alpha": 7, "stalker": 6, "hound": 7}
FIGHTERS |= {"hexer": 5, "brute": 6, "thrall": 6}
WARBANDS = MissionLaws(
    move=moving(**FIGHTERS),
    reach=dict.fromkeys(FIGHTERS, 1) | {"arbalester": 14, "hexer": 7},
    barred={"ruin": tuple(FIGHTERS)},
    opaque=("ruin",),
    actions=lambda counters: 2 - counters["reacted"],
    zones=(((0, 1), (5, 21)), ((25, 1), (30, 21))),
    free_moves={"rush": 2, "pounce": 6, "slip_away": 3},
    free_attacks=("riposte",),
    aimed_within={"shield_bash": 1, "pounce": 6, "witchfire": 10, "hook": 5, "loot": 1, "hold_the_line": 6},
    blasts={"witchfire": 2},
    pushes={"shield_bash": 2, "hook": -4},
    markers=("chest",),
)
STONES = {
    "the north stone": ((15, 19), 3, lambda round: 1),
    "the dais": ((15, 11), 3, lambda round: 2),
    "the south stone": ((15, 3), 3, lambda round: 1),
}
CONTROL = {"legionary": 2, "carrier": 2, "raider": 2, "truck": 2}
TROOPS = dict.fromkeys(("captain", "legionary", "warlord", "raider", "tunneller"), 6)
SQUADS = MissionLaws(
    move=moving(**TROOPS, lancer=5, jumper=12, carrier=12, mortar=4, truck=12),
    reach={"captain": 24, "legionary": 24, "lancer": 30, "jumper": 12, "carrier": 24}
    | {"warlord": 12, "raider": 12, "mortar": 40, "tunneller": 12, "truck": 24},
    barred={"ruin": ("carrier", "truck")},
    opaque=("ruin",),
    objectives={
        "the west relay": ((8, 18), 3, lambda round: int(round > 1)),
        "the north gate": ((24, 30), 3, lambda round: int(round > 1)),
        "the tower": ((24, 18), 3, lambda round: 2 * (round > 1)),
        "the south gate": ((24, 6), 3, lambda round: int(round > 1)),
        "the east relay": ((40, 18), 3, lambda round: int(round > 1)),
    },
    holds=lambda unit, is_shaken: 0 if is_shaken else CONTROL.get(unit, 1),
    zones=(((0, 0), (10, 36)), ((38, 0), (48, 36))),
    ambush={"jumper": (2, 9), "tunneller": (2, 9)},
    room={"carrier": 5, "truck": 8},
    aimed_within={"grenades": 8, "snap_fire": 6},
    blasts={"grenades": 1},
    coherency=2,
    engage=1,
    leaders=("captain", "warlord"),
    fliers=("jumper",),
    unsighted=("mortar",),
)
DELVERS = {"knight": 3, "ranger": 4, "mystic": 3, "priest": 3, "ghoul": 3, "archer": 2, "warden": 2, "lich": 2}
DUNGEON = MissionLaws(
    move=moving(**DELVERS),
    reach=dict.fromkeys(DELVERS, 1) | {"ranger": 4, "mystic": 3, "archer": 4, "lich": 3},
    barred={"rock": tuple(DELVERS)},
    aimed_within={"shove": 1, "flame_wave": 4, "mend": 3},
    blasts={"flame_wave": 1},
    pushes={"shove": 2},
)
PARTY = dict.fromkeys(("fighter", "rogue", "cleric", "wizard", "goblin", "bugbear", "orc"), 6) | {
    "ogre": 8,
    "dragon": 16,
}
DAY = MissionLaws(
    move=moving(**PARTY),
    reach=dict.fromkeys(PARTY, 1) | {"fighter": 6, "rogue": 16, "cleric": 12, "wizard": 24, "goblin": 16},
    barred={"wall": tuple(PARTY)},
    diagonals=True,
    free_moves={"disengage": 6, "misty_step": 6, "aggressive": 6},
    aimed_within={"fireball": 30, "sacred_flame": 12, "healing_word": 12, "bless": 6, "rescue": 1},
    blasts={"fireball": 4},
    opaque=("wall",),
    fliers=("dragon",),
    parting=("opportunity_attack",),
    leaps=("misty_step",),
)
LAWS = {
    ("warbands", "ley_lines"): replace(WARBANDS, objectives=STONES),
    ("warbands", "treasure"): WARBANDS,
    ("warbands", "hunt"): replace(WARBANDS, zones=(((3, 1), (9, 21)), ((21, 1), (27, 21)))),
    ("squads", "five_points"): SQUADS,
    ("dungeon", "crypt"): DUNGEON,
    **{("adventuring_day", fight): DAY for fight in ("road", "hall", "lair")},
}


@cache
def example(name, scenario):
    return skirmish(load(EXAMPLES / f"{name}.toml"), scenario)


@pytest.mark.parametrize(("name", "scenario"), LAWS)
def test_every_game_is_lawful(name, scenario):
    assert_lawful(example(name, scenario), LAWS[name, scenario], GAMES)


@pytest.mark.parametrize(
    ("name", "scenario"),
    [("warbands", "treasure"), ("squads", "five_points"), ("dungeon", "crypt"), ("adventuring_day", "hall")],
)
def test_every_option_of_an_expert_is_lawful(name, scenario):
    """In training it tries them all. Coherency holds only for a straight move, and some of these go round a ruin."""
    laws = replace(LAWS[name, scenario], coherency=0)
    assert_lawful(as_taught(example(name, scenario), is_training=True), laws, GAMES // 2)


@pytest.mark.parametrize(
    ("name", "scenario", "stricter", "fault"),
    [
        ("warbands", "ley_lines", {"actions": lambda counters: 1}, "no action left"),
        ("warbands", "ley_lines", {"holds": lambda unit, is_shaken: 1 + (unit == "hound") * 9}, "not theirs"),
        ("warbands", "ley_lines", {"objectives": STONES | {"home": ((12, 11), 9, lambda round: 1)}}, "not scored"),
        ("warbands", "ley_lines", {"zones": (((0, 1), (3, 21)), ((27, 1), (30, 21)))}, "outside its zone"),
        ("warbands", "hunt", {"pushes": {"hook": 4}}, "not straight"),
        ("warbands", "hunt", {"aimed_within": {"hook": 1}}, "out of its reach"),
        ("squads", "five_points", {"ambush": {"jumper": (3, 9)}}, "too early"),
        ("squads", "five_points", {"room": {"carrier": 4, "truck": 8}}, "no room inside"),
        ("squads", "five_points", {"blasts": {"grenades": 3}}, "wrongly caught"),
        ("squads", "five_points", {"coherency": 0.01}, "leaves its squad"),
        ("dungeon", "crypt", {"move": lambda unit, counters: 1}, "no action left"),
    ],
)
def test_the_umpire_would_notice(name, scenario, stricter, fault):
    matchup = example(name, scenario)
    umpire = MissionUmpire(matchup.scenery(), replace(LAWS[name, scenario], **stricter))
    assert any(fault in it for number in range(12) for it in umpire.faults(watched(matchup, number)))


FAIR_GAMES = 50 * GAMES


def as_typed(name, scenario):
    """The file, and its one scenario, which takes in any that it is like."""
    file = tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
    file = {key: it for key, it in file.items() if key not in ("runs", "matchups")}
    own = file["scenarios"][scenario]
    file["scenarios"][scenario] = file["scenarios"].get(own.pop("like", None), {}) | own
    return file, file["scenarios"][scenario]


@pytest.mark.parametrize("keep_seats", [False, True], ids=["swapped", "kept"])
@pytest.mark.parametrize(
    ("name", "scenario"), [("warbands", "ley_lines"), ("warbands", "treasure"), ("squads", "five_points")]
)
def test_an_army_is_level_with_itself(name, scenario, keep_seats):
    file, own = as_typed(name, scenario)
    own["teams"] = dict.fromkeys(own["teams"], next(iter(own["teams"].values())))
    assert_level(wins(asked(file, FAIR_GAMES, scenario=scenario, keep_seats=keep_seats)), FAIR_GAMES)


@pytest.mark.parametrize(
    ("name", "scenario", "space", "tactic"),
    [("dungeon", "crypt", "hexes", "delve"), ("adventuring_day", "hall", "grid", "sensible")],
)
def test_a_party_is_level_with_itself_on_an_even_map(name, scenario, space, tactic):
    file, own = as_typed(name, scenario)
    party, wall = [it["unit"] for it in next(iter(own["teams"].values()))["army"]], next(iter(file["terrain"]))
    places = {"heroes": [[1, 3], [2, 3], [1, 5], [2, 5]], "monsters": [[13, 3], [12, 3], [13, 5], [12, 5]]}
    arena = {space: True, "size": [13, 7], "shapes": [{"terrain": wall, "squares": [[7, 3], [7, 5]]}]}
    own |= {"map": arena, "tactics": [tactic]}
    own["teams"] = {
        team: {"army": [{"unit": unit, "at": at} for unit, at in zip(party, points, strict=True)]}
        for team, points in places.items()
    }
    assert_level(wins(asked(file, FAIR_GAMES, scenario=scenario)), FAIR_GAMES)


@pytest.mark.parametrize(
    ("name", "scenario"),
    [("warbands", "ley_lines"), ("squads", "five_points"), ("dungeon", "crypt"), ("adventuring_day", "lair")],
)
def test_listing_the_teams_the_other_way_swaps_their_wins(name, scenario):
    file, own = as_typed(name, scenario)
    before = wins(asked(file, FAIR_GAMES, scenario=scenario))
    own["teams"] = dict(reversed(own["teams"].items()))
    own |= {"tactics": own["tactics"][::-1]} if "tactics" in own else {}
    assert_shares(wins(asked(file, FAIR_GAMES, scenario=scenario))[::-1], before, FAIR_GAMES, samples=2)
