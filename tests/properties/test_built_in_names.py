"""Every built-in name means what docs/formulas.md says, in every place where it may stand.

In each fight a *probe*, a scout of the second team, makes a test such as `allies == 5` in round 2. Each place is wired
so that the probe routs the *mark*, a figure of the first team, only if that test holds.
"""

import math
import random
from typing import NamedTuple

import pytest
from asking import bout, skirmish

RANGE, PROBE_SIZE = 7, 0.5
HEALTH, HURT = {"probe": 9, "mark": 8}, {"probe": 2, "mark": 3}


class Squad(NamedTuple):
    count: int
    unit: str
    away: float
    """From the probe's centre, on a table."""
    leaves: int = 0
    """The round at whose turn start it flees."""
    probe: int = 0

    def __str__(self):
        return f"{self.count} {self.unit}[leaves={self.leaves}, probe={self.probe}]"


def line_up(seed, teams):
    """The nearest enemy is never the mark, and one that was nearer still has left."""
    luck = random.Random(seed)

    def some(unit, leaves=0):
        return Squad(luck.randint(1, 3), unit, 12, leaves)

    first = [Squad(1, "guard", 4.2), Squad(1, "scout", 1.2, 1), some("guard", 2), some("scout"), Squad(1, "mark", 6.8)]
    second = [some("scout", 1), some("guard", 2), some("guard"), some("scout"), Squad(1, "scout", 0, probe=1)]
    third = [Squad(1, "guard", 2.2), some("scout", 1), some("guard")]
    return [first, [*second, some("scout")], third][:teams]


class Place(NamedTuple):
    wiring: dict
    """Keys of the game file. TEST is the test, and NOW the same but only for the probe in round 2."""
    has_target: bool = False
    teams_begun: int = 2
    """How many teams have started their turns of round 2 when it is read."""


RACE = {"defaults.attacks": "(probe or mark) and round == 2", "attack.when": "target.mark or target.probe"}
AIMED = {"attack.when": True}
PREFERRED = "100 * target.mark * (2 * (TEST) - 1)"
LEFT_NEST = {"defaults.attacks": "probe and round == 3 and not nested", "skirmish.move": "3 * (probe and round == 2)"}
ANYWHERE = {
    "steps": Place({"attack.routs": "TEST"}, has_target=True),
    "when": Place({"attack.when": "target.mark and TEST"}, has_target=True),
    "effects": Place({"counters.fresh.effects.sure": "TEST", "attack.routs": "sure"}, has_target=True),
    "attacks": Place({"defaults.attacks": "NOW"}),
    "turn_start": Place({"turn_start.gains.sure_now": "NOW", "defaults.attacks": "probe and sure_now"}),
    "round_end": Place({"round_end.gains.sure_now": "NOW", "defaults.attacks": "probe and sure_now"}, teams_begun=3),
    "ends": Place({"counters.fresh.ends": "NOW", "defaults.attacks": "probe and not fresh"}, teams_begun=3),
    "answer": Place(
        RACE
        | {"defaults.reach": "99 * mark", "answer.needs_reach": "not (TEST)"}
        | {"attack.deals": "mark", "attack.answered": "mark", "attack.routs": "answering"},
        teams_begun=1,
    ),
    "cards": Place(RACE | {"ORDER": "cards", "bout.cards": "1 + 3 * mark + 19 * (NOW)"}, teams_begun=0),
    "initiative": Place(
        RACE | {"ORDER": "initiative", "bout.initiative": "mark + 2 * (NOW)", "bout.initiative_each": "round"},
        teams_begun=0,
    ),
}
IN_A_BOUT = ANYWHERE | {
    "move": Place({"bout.move": "NOW", "defaults.reach": RANGE - 1}),
    "target": Place(AIMED | {"bout.target": PREFERRED}, has_target=True),
}
ON_A_TABLE = ANYWHERE | {
    "move": Place(LEFT_NEST | {"skirmish.move": "3 * (NOW)", "tactics.only.home": 1}),
    "passes": Place(LEFT_NEST | {"terrain.nest.passes": "TEST", "tactics.only.home": 1, "tactics.only.daring": 1}),
    "role": Place(LEFT_NEST | {"tactics.only.roles.runner": {"home": 1, "when": "TEST"}}),
    "target": Place(AIMED | {"tactics.only.target": PREFERRED}, has_target=True),
}


def meanings(teams, where, place, on_table):
    """What each name should give, by counting the line-up."""

    def still_in(*numbers):
        gone = {team: (1, 2) if team < place.teams_begun else (1,) for team in numbers}
        return [squad for team in numbers for squad in teams[team] if squad.leaves not in gone[team]]

    def heads(squads, unit=None):
        return sum(squad.count for squad in squads if unit in (None, squad.unit))

    def foes(team):
        return still_in(*(other for other in range(len(teams)) if other != team))

    def as_read_by(who, team):
        own, late = still_in(team), [squad for squad in teams[team] if squad.leaves == 2]
        return {
            "health": HEALTH[who],
            "health_left": HEALTH[who] - HURT[who] - (where == "answer"),
            "allies": heads(own),
            "enemies": heads(foes(team)),
            "allies(big)": heads(own, "guard"),
            "enemies(scout)": heads(foes(team), "scout"),
            "losses": heads(teams[team]) - heads(own),
            "new_losses": heads(late) * (team < place.teams_begun),
            "attacking": int(team == 0),
            "defending": int(team == 1),
        }

    away = min(squad.away for squad in foes(1) if squad.unit == "mark" or not place.has_target)
    names = as_read_by("probe", 1) | {
        "range": math.ceil(away - PROBE_SIZE) if on_table else RANGE,
        "round": 2,
        "unit": "'scout'",
        "place": heads(still_in(1)[:-1], "scout"),
        "answering": int(where == "answer"),
    }
    of_the_mark = as_read_by("mark", 0) | {"unit": "'mark'", "place": 1}
    return names | {f"target.{name}": value for name, value in of_the_mark.items() if place.has_target}


def table_for(teams):
    """The probe stands in a nest in the middle. Each other squad is in a direction of its own, and home is far off."""
    turns = iter(range(99))

    def deployed(squad):
        angle = next(turns) * 0.4
        return {"unit": str(squad), "at": [15 + squad.away * math.cos(angle), 15 + squad.away * math.sin(angle)]}

    named = {
        name: {"army": list(map(deployed, team)), "home": [15, 1]} for name, team in zip("abc", teams, strict=False)
    }
    nest = {"terrain": "nest", "disc": [15, 15], "radius": 0.9}
    return {
        "scenarios.only": {"map": {"size": [30, 30], "shapes": [nest]}, "seats": "fixed", "teams": named, "rounds": 3},
        "skirmish": {"move": 0, "size": f"probe * {PROBE_SIZE}"},
        "counters.nested": {},
        "terrain.nest.inside": "nested",
        "tactics.only.post": 0.001,
    }


def game_file(teams, place, test, on_table):
    keys = {
        "units": {
            "scout": {"health": HEALTH["probe"], "hurt": HURT["probe"]},
            "mark": {"health": HEALTH["mark"], "hurt": HURT["mark"]},
            "guard": {"tags": ["big"], "hurt": 0},
        },
        "defaults": {"leaves": 0, "probe": 0, "sure": 0, "attacks": "probe and round == 2"},
        "counters": {"fresh": {"start": 1}, "sure_now": {}},
        "attack": {"when": "target.mark", "routs": True},
        "turn_start": {"flees": "round == leaves", "suffers": "hurt * (round == 1)"},
        "bout": {"first": "listed", "range": RANGE, "rounds": 3},
    }
    file = {}
    for path, value in [*keys.items(), *(table_for(teams) if on_table else {}).items(), *place.wiring.items()]:
        *parents, last = path.replace("ORDER", "skirmish.order" if on_table else "bout.order").split(".")
        table = file
        for parent in parents:
            table = table.setdefault(parent, {})
        table[last] = with_test(value, test)
    if on_table and "initiative" in file["bout"]:
        file["bout"]["order"] = "initiative"
    return file


def with_test(value, test):
    if isinstance(value, dict):
        return {key: with_test(part, test) for key, part in value.items()}
    if isinstance(value, str):
        return value.replace("NOW", "probe and round == 2 and TEST").replace("TEST", f"({test})")
    return value


def holds(test, teams, place, on_table):
    file, n = game_file(teams, place, test, on_table), 100  # enough to tell 5 in 6 from 1 in 5, under cards
    result = skirmish(file, n) if on_table else bout(file, *(" + ".join(map(str, team)) for team in teams), n)
    units = result.tables["units"]
    return units[units["unit"].str.startswith("mark")]["fled"].item() > 1 / 2


CASES = [("bout", 2, where) for where in IN_A_BOUT] + [("table", n, where) for n in (2, 3) for where in ON_A_TABLE]


@pytest.mark.parametrize(("fight", "count", "where"), CASES)
def test_every_name_means_what_the_manual_says(fight, count, where):
    on_table, teams = fight == "table", line_up(f"{fight} {count} {where}", count)
    place = (ON_A_TABLE if on_table else IN_A_BOUT)[where]
    tests = [f"{name} == {value}" for name, value in meanings(teams, where, place, on_table).items()]
    assert not holds("allies == 0", teams, place, on_table), "the mark is routed whatever the test gives"
    wrong = []
    for some in (tests[start::5] for start in range(5)):
        if not holds(" and ".join(some), teams, place, on_table):
            wrong += [test for test in some if not holds(test, teams, place, on_table)] or [some]
    assert not wrong


def test_range_is_0_on_a_table_with_no_enemy():
    """The rat is dead, but is to come back, so the game goes on."""
    file = """
        units = { cat = { move = 0 }, rat = { move = 0, attacks = 0 } }
        attack.deals = 1
        round_end.flees = "round == 2 and range == 0"
        [scenarios.s]
        map.size = [8, 4]
        rounds = 3
        returns = 5
        teams.cats.army = [{ unit = "1 cat", at = [1, 2] }]
        teams.rats.army = [{ unit = "1 rat", at = [1, 2] }]
    """
    assert skirmish(file, 10).tables["units"]["fled"].tolist() == [1, 0]
