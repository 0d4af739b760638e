"""Packing a bout, with what can be told of it beforehand. None of that changes its odds."""

import math
from functools import cached_property
from itertools import product

import numpy as np

from fairfight.sim import limits
from fairfight.sim.formula.terms import TARGET
from fairfight.sim.rules import records
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.bout.plan import BoutPlan, Contingent
from fairfight.sim.rules.kinds import Kind, Pairing
from fairfight.sim.rules.packing import Fields, Packed
from fairfight.sim.rules.plan import CLOSED
from fairfight.sim.rules.troops import Weapon

_RANKED = {"weakest": (-1, 0, 0), "strongest": (1, 0, 0), "most_hurt": (-1, 1, 0), "nearest": (0, 0, 1)}
"""What each targeting rule makes of a point of health left, a point of full health and a step advanced."""
_ENDINGS = (v.LAST_STANDING, v.BOTH_OUT, v.STALEMATE, v.TIME_CALLED, v.ROUND_LIMIT)
"""In the order of `endings.ENDINGS`."""


class PackedBout(Packed):
    plan: BoutPlan

    def __init__(self, plan: BoutPlan, is_weighed: bool = False) -> None:
        """It `is_weighed` for a player who goes by the odds."""
        self.longest_range, self._is_weighed = math.ceil(plan.settings.range), is_weighed
        super().__init__(plan, 2)

    def _space(self, goes: list[records.Go]) -> Fields:
        plan, settings = self.plan, self.plan.settings
        line = records.Line(
            range=float(settings.range),
            moves=settings.moves,
            aims=[self._aim(side) for side in range(2)],
            may_stall=self._may_stall(),
            has_answers=self.plan.has_answers,
        )
        return {
            "space": v.LINE,
            "line": line,
            "returns": v.NEVER,
            "objectives": records.Objectives(breaks_at=1),
            "has_turn_starts": self._has_turn_starts,
            "reads_range": CLOSED in plan.facts,
            "ending_columns": [_ENDINGS.index(it) if it in _ENDINGS else 0 for it in range(len(v.ENDINGS))],
            "armies": [records.Army(**self._army(side, goes)) for side in range(2)],
            "starts": np.zeros((len(plan.squad_of), 4)),
        }

    def _aim(self, side: int) -> records.Aim:
        plan, settings, target = self.plan, self.plan.settings, self.plan.settings.targets[side]
        reads_targets = any(fact.about == TARGET for it in plan.pairings for fact in it.aim.facts)
        return records.Aim(
            is_a_rule=target[0] in ("listed", "random", "formula") or settings.aim == "all_first",
            target_count=len(target),
            target=list(map(v.TARGETS.index, target)),
            rank_decides=self._rank_decides(side),
            rank_decides_in_squads=not (settings.moves or "random" in target or reads_targets or self._has_priorities),
            **self._rank_weights(side),
        )

    def _army(self, team: int, goes: list[records.Go]) -> Fields:
        return super()._army(team, goes) | {"figures": len(self.plan.sides[team])}

    @cached_property
    def _has_priorities(self) -> bool:
        return self.plan.declares_attacks or any(it.priority for it in self.plan.pairings)

    @property
    def _has_turn_starts(self) -> bool:
        return self.plan.needs_engine or any(squad.troop.turn_start or squad.move for squad in self.plan.squads)

    def _kind(self, number: int, kind: Kind) -> Fields:
        aimed = [
            pairings
            for weapon, pairings in zip(kind.troop.weapons, kind.pairings, strict=True)
            if not weapon.aims_at_friends
        ]
        return super()._kind(number, kind) | {"is_choosy": not all(self._takes_any(kind.side, it) for it in aimed)}

    def _pair(self, weapon: Weapon, target: Kind, pairing: Pairing) -> Fields:
        return super()._pair(weapon, target, pairing) | (
            self._worth(weapon, target, pairing) if self._is_weighed else {}
        )

    def _takes_any(self, side: int, pairings: dict[int, Pairing]) -> bool:
        """Whether every enemy can always be aimed at, reach aside."""
        enemies = (number for number, squad in enumerate(self.plan.squads) if squad.side != side)
        return all(number in pairings and pairings[number].always_holds for number in enemies)

    def _weapon(self, number: int, kind: int, weapon: Weapon, pairings: dict[int, Pairing]) -> Fields:
        fields = super()._weapon(number, kind, weapon, pairings)
        side = weapon.bearer.side
        is_free = self._rank_decides(side) and self._takes_any(side, pairings) and not self.plan.must_close(weapon)
        squad, plan = self.plan.squads[kind], self.plan
        is_steady = weapon.attacks.outputs[0].is_constant and len(squad.troop.weapons) == 1 and not self.has_waits
        is_all_that_it_does = plan.settings.order != "strikes" and not self._has_turn_starts
        return fields | {
            "volley": squad.volley
            if is_free and is_steady and is_all_that_it_does and not weapon.aims_at_friends
            else 0,
            "reach": v.FAR
            if weapon.reach is None or (weapon.aims_at_friends and not weapon.bearer.ability)
            else float(weapon.reach),
            "opens": weapon.is_carried and squad.opening[fields["slot"]],
            "misses_below": min(
                (self.formulas.misses_below(it.attack) for it in pairings.values() if not plan.needs_engine), default=0
            ),
            "takes_top_rank": is_free and not weapon.aims_at_friends,
        }

    def _roster(self, number: int) -> Fields:
        leaves = [1 << (len(squad.figures) - 1).bit_length() for squad in self.plan.squads]
        return super()._roster(number) | {"top_rank": 2 * sum(leaves[:number]) + 1, "leaves": leaves[number]}

    def _rank_weights(self, side: int) -> dict[str, int]:
        """See `engine/space/line.py`. Each rule outweighs those after it. Two that read health leave a third no say."""
        weights, taken = [0, 0, 0], []
        for rule in self.plan.settings.targets[side]:
            kind = "weakest" if rule == "strongest" else rule
            if rule in _RANKED and kind not in taken:
                span = 2 * limits.RANGE if rule == "nearest" else limits.HEALTH
                weights = [(it << span.bit_length()) + own for it, own in zip(weights, _RANKED[rule], strict=True)]
                taken.append(kind)
        names = ("rank_per_left", "rank_per_health", "rank_per_step")
        return {name: weight << v.NUMBER_BITS for name, weight in zip(names, weights, strict=True)}

    def _rank_decides(self, side: int) -> bool:
        """Figures that move at the same time can pass each other, and then the furthest on may be no nearer."""
        settings = self.plan.settings
        may_pass = settings.moves and (settings.order == "simultaneous" or settings.ties == "together")
        return not (
            self._has_priorities or {"formula", "random", *["nearest"] * may_pass} & set(settings.targets[side])
        )

    def _may_stall(self) -> bool:
        """It cannot if, of any two enemy squads, one is always able to harm the other."""
        squads = self.plan.squads
        return self.plan.looks_for_stalemates and not all(
            self._threatens(squads[one], other) or self._threatens(squads[other], one)
            for one, other in product(range(len(squads)), repeat=2)
            if squads[one].side < squads[other].side
        )

    def _threatens(self, squad: Contingent, target: int) -> bool:
        return any(
            target in pairings
            and not (weapon.ammo or self.plan.must_close(weapon))
            and pairings[target].always_holds
            and all(map(self.formulas.is_never_idle, (weapon.attacks, pairings[target].attack)))
            for weapon, pairings in zip(squad.troop.weapons, squad.pairings, strict=True)
        )
