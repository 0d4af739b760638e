"""What can be told of a bout before it is played, so that the kernel need not find it out attack by attack."""

from collections.abc import Callable
from itertools import product

import numpy as np

from fairfight.sim import limits
from fairfight.sim.bout.kernel.fight import NUMBER_BITS
from fairfight.sim.formula.terms import FIGHT, TARGET, Fact, constant
from fairfight.sim.native import layout
from fairfight.sim.rules.bout.plan import Contingent, Pairing, Plan
from fairfight.sim.rules.compiled import Book
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.table import Slot
from fairfight.sim.rules.troops import Weapon

ANSWERING = Fact(FIGHT, "answering")
_RANKED = {"weakest": (-1, 0, 0), "strongest": (1, 0, 0), "most_hurt": (-1, 1, 0), "nearest": (0, 0, 1)}
"""What each targeting rule makes of a point of health left, a point of full health and a step advanced."""


class Shortcuts:
    """`book` must hold all the plan's rules."""

    def __init__(self, plan: Plan, book: Book, slot_of: Callable[[Fact], Slot]) -> None:
        self.plan, self.settings = plan, plan.settings
        self._book, self._numbers, self._slot_of = book, book.numbers(), slot_of
        self._found: dict[Rule, list[int]] = {}

    def settled(self, rule: Rule | None) -> int:
        """The rule as `figures.roll` takes it."""
        cells = self._cells(rule) if rule else []
        if len(set(cells)) == 1 and self._numbers[cells[0] + layout.OUTCOMES] == 1:
            return -(cells[0] + layout.THRESHOLDS + 1)
        return self._book.add(rule)

    def wounding_cells(self, attack: Rule) -> list[int]:
        """For an attack and an answer, if the odds are fixed and it can only wound its target and be answered."""
        others = (column for column in range(len(attack.outputs)) if column not in (layout.DEALS, layout.ANSWERED))
        if set(attack.facts) - {ANSWERING} or any(map(attack.gives, others)) or self.settings.excess == "spills":
            return [0, 0]
        cells = self._cells(attack) or [0]
        return [cells[0], cells[-1]]

    def misses_below(self, attack: Rule) -> int:
        """The draws below this give a row of zeros, whatever the facts, when it is not an answer."""
        cells = self._cells(attack)[: 1 if attack.facts == (ANSWERING,) else None]
        misses = []
        for cell in set(cells):
            thresholds, rows = self._book.outcomes(cell)
            acts = any(value for column, value in enumerate(rows[0].tolist()) if column not in attack.lists)
            misses.append(int(thresholds[0]) if len(rows) > 1 and not acts else 0)
        return min(misses, default=0)

    def wound(self, attack: Rule) -> tuple[int, int]:
        """The draws from which an attack only wounds, and by how much: its last outcome, if that is not answered."""
        cell = self.wounding_cells(attack)[0]
        if not cell or self._numbers[cell + layout.OUTCOMES] == 1:
            return layout.CERTAIN, 0
        thresholds, rows = self._book.outcomes(cell)
        return layout.CERTAIN if rows[-1, layout.ANSWERED] else int(thresholds[-2]), int(rows[-1, layout.DEALS])

    def is_drill(self) -> bool:
        """Whether each figure only reloads one weapon, and makes so many attacks with it on the favourite."""
        settings = self.settings
        return (
            (settings.aim, settings.rolls, settings.activations) == ("one_at_a_time", "figure", 0)
            and settings.order != "strikes"
            and settings.goes_by != "figure"
            and self.plan.first_round == 1
            and not any(squad.troop.turn_start or len(squad.troop.weapons) > 1 for squad in self.plan.squads)
            and all(
                arm.attacks.outputs[0].is_constant and self.takes_the_favourite(arm, pairings)
                for squad in self.plan.squads
                for arm, pairings in zip(squad.troop.weapons, squad.pairings, strict=True)
            )
        )

    def rank_weights(self) -> dict[str, int]:
        """See `kernel/ranking.py`. Each rule outweighs those after it. Two that read health leave a third no say."""
        weights, taken = [0, 0, 0], []
        for rule in self.settings.target:
            kind = "weakest" if rule == "strongest" else rule
            if rule in _RANKED and kind not in taken:
                span = 2 * limits.RANGE if rule == "nearest" else limits.HEALTH
                weights = [
                    (weight << span.bit_length()) + own for weight, own in zip(weights, _RANKED[rule], strict=True)
                ]
                taken.append(kind)
        names = ("rank_per_left", "rank_per_health", "rank_per_step")
        return {name: weight << NUMBER_BITS for name, weight in zip(names, weights, strict=True)}

    def rank_decides(self) -> bool:
        """Figures that move at the same time can pass each other, and then the furthest on may be no nearer."""
        settings = self.settings
        may_pass = settings.moves and (settings.order == "simultaneous" or settings.ties == "together")
        return not {"formula", "random", *["nearest"] * may_pass} & set(settings.target)

    def rank_decides_in_squads(self) -> bool:
        aims = (pairing.aim for squad in self.plan.squads for aimed in squad.pairings for pairing in aimed.values())
        reads_targets = any(fact.about == TARGET for aim in aims for fact in aim.facts)
        return not (self.settings.moves or "random" in self.settings.target or reads_targets)

    def takes_the_favourite(self, arm: Weapon, pairings: dict[int, Pairing]) -> bool:
        always = all(pairing.aim.outputs == (constant(1),) for pairing in pairings.values())
        return always and self.rank_decides() and not (arm.aims_at_friends or self.plan.must_close(arm))

    def may_stall(self) -> bool:
        """It cannot if, of any two enemy squads, one is always able to harm the other."""
        squads = self.plan.squads
        return not self.plan.reads("round") and not all(
            self._threatens(squads[one], other) or self._threatens(squads[other], one)
            for one, other in product(range(len(squads)), repeat=2)
            if squads[one].side < squads[other].side
        )

    def _threatens(self, squad: Contingent, target: int) -> bool:
        return any(
            target in pairings
            and not (arm.ammo or self.plan.must_close(arm))
            and pairings[target].aim.outputs[0] is constant(1)
            and all(map(self._is_never_idle, (arm.attacks, pairings[target].attack)))
            for arm, pairings in zip(squad.troop.weapons, squad.pairings, strict=True)
        )

    def _is_never_idle(self, rule: Rule) -> bool:
        cells = self._cells(rule)
        return bool(cells) and not any(self._numbers[cell + layout.IDLE] for cell in cells)

    def _cells(self, rule: Rule) -> list[int]:
        """Of a table, for each set of its facts that it tells apart, lowest first. Empty for a program, or trouble."""
        if rule not in self._found:
            self._found[rule] = self._find_cells(rule)
        return self._found[rule]

    def _find_cells(self, rule: Rule) -> list[int]:
        numbers, start = self._numbers, self._book.add(rule)
        if numbers[start] != layout.TABLE:
            return []
        places = np.array([start + numbers[start + layout.INDEX]])
        highest = {(fact.about, self._slot_of(fact).position): self._slot_of(fact).highest for fact in rule.facts}
        for read in range(numbers[start + layout.FACTS_READ]):
            about, position, at = numbers[start + layout.FIRST_FACT + 3 * read :][:3].tolist()
            steps = dict.fromkeys(numbers[start + at :][: highest[about, position] + 1].tolist())
            places = np.add.outer(places, list(steps)).ravel()
        cells = start + numbers[places]
        return [] if numbers[cells + layout.TROUBLE].any() else cells.tolist()
