"""Merging the attacks of a small plain bout into whole volleys."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.engine.score import counts_of
from fairfight.sim.native import layout
from fairfight.sim.native.records import Room, fill, shared, size_of
from fairfight.sim.rules.bout.packing import PackedBout
from fairfight.sim.shortcuts import merged
from fairfight.sim.shortcuts.damage_track import damage_track, track_length
from fairfight.sim.shortcuts.exact.order import Orders, orders_of_hand, orders_of_sides
from fairfight.sim.shortcuts.merged import FIELD, FIELD_BITS, GUIDE_BITS, MOST_BOXES, MOST_SQUADS, SQUAD_BITS
from fairfight.sim.shortcuts.packing import cards_of
from fairfight.sim.tally import Tally

MOST_GOES = 6
"""Every order of them is listed."""
MOST_CELLS = 2 * MOST_BOXES
"""Each box has at least two: against a squad that is gone, and against one that is not."""
MOST_WORK = 3_000_000
"""Numbers added to merge one squad's attacks: some milliseconds. Larger bouts are played attack by attack."""

NO_LOG = np.zeros((0, MOST_SQUADS + 1), np.int64)

Chances = NDArray[np.float64]


class Hit(NamedTuple):
    """One way that a single attack can land, with its chance from each of the enemy's boxes."""

    lost: int
    wasted: int
    chances: Chances


class Merged:
    """It can be played only if it `is_small`."""

    def __init__(self, packed: PackedBout) -> None:
        self._packed = packed
        self.plan = plan = packed.plan
        self.sizes = [track_length(plan, side) for side in range(2)]
        cells = sum((len(squad.figures) + 1) * self.sizes[1 - squad.side] for squad in plan.squads)
        self.is_small = len(plan.squads) <= MOST_SQUADS and len(plan.goes) <= MOST_GOES and cells <= MOST_CELLS
        if self.is_small:
            self.tracks = [damage_track(plan, side) for side in range(2)]
            self.hits = [self._hits(squad) for squad in range(len(plan.squads))]
            self.is_small = all(map(self._is_small, range(len(plan.squads))))
        if self.is_small:
            self._merges = self._pack()

    def play(self, seed: int, first: int, winners: NDArray[np.int8], tally: Tally, log: Any = NO_LOG) -> None:
        plan, (first_size, second_size) = self.plan, self.sizes
        fill(
            step := Room(size_of(merged.Step)).open(merged.Step),
            squad_count=len(plan.squads),
            second_squads=sum(squad.side == 0 for squad in plan.squads),
            firing_from=merged.AS_IT_BEGAN * (plan.settings.order == "simultaneous"),
            order_lasts=plan.settings.order_lasts,
            can_waste=any(hit.wasted for hits in self.hits for hit in hits),
            round_limit=plan.settings.rounds,
            top=[0, first_size],
            bottom=[first_size - 1, first_size + second_size - 1],
        )
        merged.play_merged(step, self._merges, seed, first, shared(winners), counts_of(tally), log)

    def _hits(self, number: int) -> list[Hit]:
        squad, formulas = self.plan.squads[number], self._packed.formulas
        enemy = self.tracks[1 - squad.side]
        hits: dict[tuple[int, int], Chances] = defaultdict(lambda: np.zeros(len(enemy.front)))
        for target, pairing in squad.pairings[0].items() if squad.volley else ():
            thresholds, rows = formulas.outcomes(*formulas.cells(pairing.attack))
            in_front, chances = enemy.front == target, np.diff(thresholds, prepend=0) / layout.CERTAIN
            for damage, chance in zip(rows[:, layout.DEALS].tolist(), chances.tolist(), strict=True):
                lost = np.minimum(damage, enemy.left)
                for amount in sorted(set(lost[in_front].tolist())):
                    hits[amount, damage - amount] += chance * (in_front & (lost == amount))
        return [Hit(*landing, chances) for landing, chances in hits.items()]

    def _shape(self, number: int) -> tuple[int, int, int]:
        """The squad's attacks at full strength, the enemy's boxes, and the amounts that one volley can waste."""
        squad = self.plan.squads[number]
        attacks, enemies = squad.volley * len(squad.figures), len(self.plan.sides[1 - squad.side])
        wasted = max((hit.wasted for hit in self.hits[number]), default=0) * min(attacks, enemies)
        return attacks, self.sizes[1 - squad.side], wasted + 1

    def _is_small(self, number: int) -> bool:
        attacks, boxes, wastes = self._shape(number)
        work = attacks * (len(self.hits[number]) + 1) * (boxes * (boxes + attacks) * wastes + 2_000)
        return work <= MOST_WORK and max(attacks, wastes) * self.plan.settings.rounds <= FIELD

    def _merged(self, number: int) -> Iterator[tuple[Chances, NDArray[np.int64]]]:
        """For each strength of the squad from 0 up: [enemy's box; outcome] chances, and those outcomes, by harm."""
        squad, (_, boxes, wastes) = self.plan.squads[number], self._shape(number)
        mass = np.zeros((boxes, boxes, wastes))  # [box at the start; box now; wasted]
        mass[:, :, 0] = np.eye(boxes)
        starts, waste = np.arange(boxes)[:, None, None], np.arange(wastes) << 2 * FIELD_BITS
        felled: list[Chances] = []  # [attacks that it took][box at the start; wasted]
        for strength in range(len(squad.figures) + 1):
            while len(felled) <= strength * squad.volley:
                mass = self._attacked(number, mass) if felled else mass
                felled.append(mass[:, -1].copy())
                mass[:, -1] = 0
            made = len(felled) - 1
            ends = np.array([*range(boxes - 1), *[boxes - 1] * len(felled)])
            attacks = np.array([*[made] * (boxes - 1), *range(made, -1, -1)])
            chances = np.concatenate([mass[:, :-1], np.stack(felled[::-1], axis=1)], axis=1)
            outcomes = (ends + (attacks << FIELD_BITS))[:, None] + waste - starts
            yield chances.reshape(boxes, -1), outcomes.reshape(boxes, -1)

    def _attacked(self, number: int, mass: Chances) -> Chances:
        after, (_, boxes, wastes) = np.zeros_like(mass), mass.shape
        for lost, wasted, chances in self.hits[number]:
            after[:, lost:, wasted:] += (mass * chances[:, None])[:, : boxes - lost, : wastes - wasted]
        return after

    def _orders(self) -> tuple[Chances, NDArray[np.int64]]:
        settings, squads = self.plan.settings, self.plan.squads
        if settings.order == "cards":
            return _orders_by_cards(tuple(cards_of(self.plan)))
        sides = [[number for number, squad in enumerate(squads) if squad.side == side] for side in range(2)]
        return _coded(orders_of_sides(settings.order, settings.first), sides)

    def _pack(self) -> merged.Merges:
        plan, (first, second) = self.plan, self.sizes
        blocks, cell_count = [self._orders()], 1
        cells = np.zeros((first + second, 2**SQUAD_BITS), np.int64)
        for number, squad in enumerate(plan.squads):
            own = slice(first, None) if squad.side else slice(first)
            enemy_top, enemy_boxes = (0, first) if squad.side else (first, second)
            cells[own, number] = cell_count + self.tracks[squad.side].standing[:, number] * enemy_boxes - enemy_top
            blocks += self._merged(number)
            cell_count += (len(squad.figures) + 1) * enemy_boxes
        losses = [
            np.column_stack(
                [standing.sum(axis=1), np.dstack([standing[0] - standing, health[0] - health]).reshape(len(health), -1)]
            )
            for _, _, standing, health in self.tracks
        ]
        return merged.Merges(
            cells=(cells << GUIDE_BITS).astype(np.int32).ravel(),
            losses=np.concatenate(losses).astype(np.int32),
            **_guided(blocks),
        )


@lru_cache(maxsize=64)
def _orders_by_cards(hand: tuple[int, ...]) -> tuple[Chances, NDArray[np.int64]]:
    goes = range(len(hand))
    return _coded(orders_of_hand(goes, hand), [[go] for go in goes])


def _coded(orders: Orders, squads_of_go: list[list[int]]) -> tuple[Chances, NDArray[np.int64]]:
    """Cell 0: the chance of each order, and that order as one number."""
    squads = np.array([[it for band in bands for go in band for it in squads_of_go[go]] for bands in orders])
    return np.array([list(orders.values())]), (squads << SQUAD_BITS * np.arange(squads.shape[1])).sum(axis=1)[None]


def _guided(blocks: list[tuple[Chances, NDArray[np.int64]]]) -> dict[str, NDArray[Any]]:
    """The guide, thresholds and outcomes of every cell, leaving out what cannot happen."""
    running = [chances.cumsum(axis=1) for chances, _ in blocks]
    shares = np.concatenate(
        [(run / run[:, -1:])[chances > 0] for run, (chances, _) in zip(running, blocks, strict=True)]
    )
    outcomes = np.concatenate([outcomes[chances > 0] for chances, outcomes in blocks])
    lengths = np.concatenate([(chances > 0).sum(axis=1) for chances, _ in blocks])
    thresholds = np.where(shares < 1, (np.minimum(shares, 1 - 2**-53) * 2**63).astype(np.int64), layout.CERTAIN)
    cells = np.repeat(np.arange(len(lengths)) << GUIDE_BITS, lengths)
    # For each threshold, the first place in the guide whose lots may pass it, and the first whose lots all will.
    may_pass, will_pass = cells + (thresholds >> 63 - GUIDE_BITS), cells - (-thresholds >> 63 - GUIDE_BITS)
    guide = np.bincount(will_pass).cumsum(dtype=np.int32) << 1
    guide[may_pass[(may_pass < will_pass) & (shares < 1)]] |= 1
    return {"guide": guide, "thresholds": thresholds, "outcomes": outcomes}
