"""Packing a plan into the book and the record of the figure-by-figure kernel. The quick kernels start from these."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.bout.kernel import fight as f
from fairfight.sim.bout.kernel.rounds import bout_kernel
from fairfight.sim.bout.packing.shortcuts import Shortcuts
from fairfight.sim.engine.score import counts_of
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.terms import Fact, constant
from fairfight.sim.gamefile.schema import BOUT_CHOICES
from fairfight.sim.native import layout
from fairfight.sim.native.records import blank, fill
from fairfight.sim.rules.bout.plan import Contingent, Plan
from fairfight.sim.rules.compiled import Book
from fairfight.sim.rules.table import Slot
from fairfight.sim.tally import Tally


class Packed:
    """A plan as the kernel reads it."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.head_counts = sorted(fact for fact in plan.facts if fact.name in ("allies", "enemies"))
        if len(self.head_counts) > f.MOST_HEAD_COUNTS:
            cause = f"the formulas count more than {f.MOST_HEAD_COUNTS} kinds of figure"
            raise InputError(cause, "That is the limit: give some of them a tag in common.", Place(plan.game.id))
        self.book = Book(self.slot_of)
        self.settings = blank(f.plan_type(len(plan.squads)))
        for number, squad in enumerate(plan.squads):
            self._pack_squad(self.settings["squads"][number], squad)
        self.settings["clock"] = self.book.add(plan.clock)
        self._pack_settings()
        self._pack_shortcuts(Shortcuts(plan, self.book, self.slot_of))

    def play(self, seed: int, first: int, winners: NDArray[np.int8], tally: Tally, fight: Any = None) -> None:
        fight = self.new_fight() if fight is None else fight
        bout_kernel()(fight, self.book.numbers(), seed, first, winners, counts_of(tally))
        self.book.raise_trouble(fight["luck"])

    def new_fight(self) -> Any:
        """Working space for one call of the kernel."""
        fight, plan = blank(f.FIGHT), self.plan
        fill(fight["plan"], **{name: self.settings[name] for name in self.settings.dtype.names if name != "squads"})
        fight["plan"]["squads"][: len(plan.squads)] = self.settings["squads"]
        fight["score"]["sides"], fight["score"]["squad_count"] = 2, len(plan.squads)
        figures = fight["figures"][: len(plan.squad_of)]
        figures["number"], figures["squad"] = range(len(figures)), plan.squad_of
        figures["tree"], figures["leaf"] = self.settings["squads"]["tree"][plan.squad_of], self._leaves
        figures["side"][plan.sides[1].start :] = 1
        return fight

    @property
    def has_fixed_rounds(self) -> bool:
        """Whether no formula has a say in the order of a round or in ending the bout, as the quick kernels need."""
        plan = self.plan
        has_fixed_cards = plan.settings.order == "cards" and self.settings["squads"]["cards"].all()
        return not plan.clock and bool(has_fixed_cards or plan.settings.order in ("alternate", "simultaneous"))

    def for_quick_kernel(self, kind: np.dtype[Any]) -> NDArray[Any]:
        """An array of one such record, with the fields of `quick.ROUNDS` filled."""
        plan, settings, records = self.plan, self.settings, np.zeros(1, kind)
        fill(records[0], **{key: settings[key] for key in ("order", "order_lasts", "toss_for_first", "rounds")})
        fill(records[0], cards=settings["squads"]["cards"].tolist())
        squad_at = [*plan.squad_of, len(plan.squads)]  # an empty last squad starts past the last figure
        fill(records[0], go_squads=[*(squad_at[go.start] for go in plan.goes), len(plan.squads)])
        fill(records[0]["score"], sides=2, squad_count=len(plan.squads))
        return records

    def slot_of(self, fact: Fact) -> Slot:
        plan = self.plan
        health, figures = max(squad.troop.most_health for squad in plan.squads), max(map(len, plan.sides))
        if fact.name == "counter":
            counters = plan.game.file.counters
            return Slot(f.COUNTERS + list(counters).index(fact.tag), counters[fact.tag].max)
        if fact in self.head_counts:
            return Slot(f.HEAD_COUNTS + self.head_counts.index(fact), figures)
        return {
            "health_left": Slot(f.HEALTH_LEFT, health),
            "health": Slot(f.HEALTH, health),
            "place": Slot(f.PLACE, figures),
            "round": Slot(f.ROUND, plan.settings.rounds),
            "closed": Slot(f.CLOSED, math.ceil(plan.settings.range)),
            "answering": Slot(f.ANSWERING, 1),
            "new_losses": Slot(f.NEW_LOSSES, figures),
        }[fact.name]

    def _pack_squad(self, record: Any, squad: Contingent) -> None:
        plan, troop, add = self.plan, squad.troop, self.book.add
        alike = ((other.side, other.squad.unit) == (squad.side, squad.squad.unit) for other in plan.squads)
        fill(record, side=squad.side, first=squad.figures.start, end=squad.figures.stop, unit=list(alike).index(True))
        fill(record, start=add(troop.start), turn_start=add(troop.turn_start), round_end=add(troop.round_end))
        fill(record, move=add(squad.move), initiative=add(squad.initiative), arm_count=len(troop.weapons))
        if squad.initiative and squad.initiative.outputs[0].is_constant and plan.settings.order == "cards":
            record["cards"] = max(1, squad.initiative.outputs[0].value)
        for packed, arm, opening, pairings in zip(
            record["arms"], troop.weapons, squad.opening, squad.pairings, strict=False
        ):
            fill(packed, attacks=add(arm.attacks), answer=add(arm.answer), reload=arm.reload, ammo=arm.ammo)
            fill(packed, aims_at_friends=arm.aims_at_friends, opening=opening, must_close=plan.must_close(arm))
            packed["answers_beyond_reach"] = arm.answer.outputs[2] is not constant(1)
            for target, pairing in pairings.items():
                packed["attack"][target] = add(pairing.attack)
                packed["aim"][target] = 0 if pairing.aim.outputs == (constant(1),) else add(pairing.aim)

    def _pack_settings(self) -> None:
        plan, settings, record = self.plan, self.plan.settings, self.settings
        fill(record, **{key: BOUT_CHOICES[key].index(getattr(settings, key)) for key in ("order", "ties", "rolls")})
        fill(record, order_lasts=settings.order_lasts, toss_for_first=settings.first != "listed")
        fill(record, activations=settings.activations, all_weapons=settings.weapons == "all")
        fill(record, all_first=settings.aim == "all_first", spills=settings.excess == "spills")
        fill(record, moves=settings.moves, move_and_attack=settings.move_and_attack)
        fill(record, most_closed=math.ceil(settings.range), first_round=plan.first_round, rounds=settings.rounds)
        counters, rules = plan.game.file.counters.values(), (*BOUT_CHOICES["target"], "formula")
        fill(record, counter_count=len(counters), counter_max=[counter.max for counter in counters])
        fill(record, target_count=len(settings.target), target=[rules.index(rule) for rule in settings.target])
        fill(record, counts_heads=bool(self.head_counts) or plan.reads("place"), head_count=len(self.head_counts))
        fill(record, heads_of_enemies=[fact.name == "enemies" for fact in self.head_counts])
        counted = [plan.counted(fact.tag) for fact in self.head_counts]
        fill(record, heads_of_squads=[sum(1 << n for n, counts in enumerate(squads) if counts) for squads in counted])
        fill(record, figure_starts=[0, plan.sides[1].start, plan.sides[1].stop])
        fill(record, squad_starts=[0, sum(squad.side == 0 for squad in plan.squads), len(plan.squads)])
        fill(record, go_count=len(plan.goes), go_starts=[*(go.start for go in plan.goes), plan.sides[1].stop])

    def _pack_shortcuts(self, shortcuts: Shortcuts) -> None:
        """What the kernel can leave out. None of it changes the odds of a bout."""
        plan, record = self.plan, self.settings
        record["has_round_end"] = any(squad.troop.round_end for squad in plan.squads)
        record["has_answers"] = any(rule.gives(layout.ANSWERED) for rule in plan.effects)
        fill(record, may_stall=shortcuts.may_stall(), counts_places=plan.reads("place"), **shortcuts.rank_weights())
        fill(record, rank_decides=shortcuts.rank_decides(), rank_decides_in_squads=shortcuts.rank_decides_in_squads())
        record["is_drill"] = shortcuts.is_drill()
        widths = [1 << (len(squad.figures) - 1).bit_length() for squad in plan.squads]
        trees = [2 * sum(widths[:number]) for number in range(len(widths))]
        self._leaves = [
            width + n for width, squad in zip(widths, plan.squads, strict=True) for n in range(len(squad.figures))
        ]
        for packed, squad, tree in zip(record["squads"], plan.squads, trees, strict=True):
            fill(packed, tree=tree, start=shortcuts.settled(squad.troop.start), move=shortcuts.settled(squad.move))
            packed["volley"] = squad.volley if record["is_drill"] else 0
            for weapon, arm, pairings in zip(packed["arms"], squad.troop.weapons, squad.pairings, strict=False):
                fill(weapon, attacks=shortcuts.settled(arm.attacks), answer=shortcuts.settled(arm.answer))
                fill(weapon, finals=[trees[target] + 1 for target in pairings])
                weapon["takes_the_favourite"] = shortcuts.takes_the_favourite(arm, pairings)
                for target, pairing in pairings.items():
                    weapon["cells"][target] = shortcuts.wounding_cells(pairing.attack)
                    weapon["odds"][target] = (shortcuts.misses_below(pairing.attack), *shortcuts.wound(pairing.attack))
