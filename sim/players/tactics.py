"""Laying a skirmish's tactics out as the players read them."""

import math

import numpy as np

from fairfight.sim.gamefile.players import RANDOM
from fairfight.sim.players.records import Role, Tactic, Tactics
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.plan import RANGE
from fairfight.sim.rules.skirmish.packing import PackedSkirmish
from fairfight.sim.rules.skirmish.tactics import cast


def pack_tactics(packed: PackedSkirmish) -> Tactics:
    plan, add = packed.plan, packed.formulas.add
    teams, casting = [Tactic() for _ in range(v.NEUTRAL + 1)], list[int]()
    for team, parts in plan.parts.items():
        roles = [Role(**part.weights, ahead=part.role.ahead) for part in parts]
        teams[team] = Tactic(is_random=team != v.NEUTRAL and plan.orders[team].name == RANDOM, roles=roles)
        own = [number for number, squad in enumerate(plan.rosters) if squad.team == team]
        figures = [packed.deployed[n] if plan.kinds[plan.rosters[n].kind].layer == team else [] for n in own]
        home = (0.0, 0.0) if team == v.NEUTRAL else plan.armies[team].home
        casting += [
            mask for masks in cast(parts, [plan.postings[n][1].squad for n in own], figures, home) for mask in masks
        ]
    tests = np.zeros((len(plan.kinds), v.ROLES), np.int64)
    likings = np.zeros((len(plan.weapons) * len(plan.kinds), v.ROLES), np.int64)
    for number, role_tests in enumerate(plan.role_tests):
        tests[number, : len(role_tests)] = list(map(add, role_tests))
    for number, (_, _, pairings) in enumerate(plan.weapons):
        for target, pairing in pairings.items():
            likings[number * len(plan.kinds) + target, : len(pairing.likings)] = list(map(add, pairing.likings))
    aims_within = np.array([_aims_within(packed, number) for number in range(len(plan.weapons))]).reshape(-1, v.ROLES)
    return Tactics(teams=teams, casting=casting, tests=tests, likings=likings, aims_within=aims_within)


def _aims_within(packed: PackedSkirmish, number: int) -> list[float]:
    """A weapon that reloads or can run out is not aimed from so far that no target could be worth it."""
    weapon, (_, profile, pairings) = packed.rules.weapons[number], packed.plan.weapons[number]
    worths = {packed.rules.pairs[weapon.first_pair + target].worth for target in pairings}

    def longest(worth: int, thrift: float) -> float:
        """At which, in any case, an attack promises this share of what it would at range 1."""
        if (promises := packed.formulas.means_along(worth, RANGE)) is None:
            return math.inf
        return float(np.flatnonzero((promises >= thrift * promises[1]).any(axis=1, where=promises > 0)).max(initial=0))

    within = [weapon.reach] * v.ROLES
    for role, part in enumerate(packed.plan.parts[profile.bearer.side]):
        if part.weights["thrift"] > 0 and worths and (weapon.reload > 1 or weapon.ammo):
            within[role] = min(weapon.reach, max(longest(worth, part.weights["thrift"]) for worth in worths))
    return within
