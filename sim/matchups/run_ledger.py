"""Adding up the fights of a run, run by run, into a tally of the whole and counts for each fight."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.matchups.baggage import Shape
from fairfight.sim.matchups.numbering import numbered
from fairfight.sim.matchups.planned import Planned
from fairfight.sim.players.playing import ENDING, FIRST_SIDE, ROUNDS
from fairfight.sim.rules.vocabulary import THOUSANDTHS
from fairfight.sim.tally import MEASURES, SQUARES, AbilityRow, Counts, Tally

OF_A_FIGHT = ("rounds", "down", "losses", "health_left")
"""The first columns of `Tally.extra["fights"]`, which has a row for each fight, and of its squares, `"fight_squares"`.
The run's measures follow. `health_left` is in thousandths of the first side's full health, and counted only on a win.
`"fight_results"` has each fight's wins for the first side and the second, and then its draws."""
FIRST_SQUAD: int = FIRST_SIDE + 6


def whole_sides(fights: Sequence[Planned]) -> tuple[Side, Side]:
    """Every squad that the first side ever has, once; and those of each fight's second side, one after another."""
    party: dict[tuple[str, int], Squad] = {}
    for side in (fight.sides[0] for fight in fights):
        for key, squad in zip(_squad_keys(side), side.squads, strict=True):
            party[key] = max(party.get(key, squad), squad, key=lambda it: it.count)
    foes = tuple(squad for fight in fights for squad in fight.sides[1].squads)
    return Side(tuple(party.values()), fights[0].sides[0].title), Side(foes, "the opposition")


def _squad_keys(side: Side) -> list[tuple[str, int]]:
    return numbered(squad.unit for squad in side.squads)


class Ledger:
    """The rows of the whole run's tally, and where each fight's go among them."""

    def __init__(self, fights: Sequence[Planned], sides: Sequence[Side], endings: Sequence[str]) -> None:
        self.fights, self.endings = fights, [np.array(list(map(endings.index, it.endings))) for it in fights]
        self.summoned = tuple(dict.fromkeys(it for fight in fights for it in fight.summoned))
        listed = {row[:2] for fight in fights for row in fight.ability_rows if not row.is_granted}
        rows = dict.fromkeys(row[:3] for fight in fights for row in fight.ability_rows)
        self.ability_rows = tuple(AbilityRow(*it, it[:2] not in listed) for it in sorted(rows, key=lambda it: it[0]))
        self.measure_rows = tuple({row.name: row for fight in fights for row in fight.measure_rows}.values())
        abilities, measures = [row[:3] for row in self.ability_rows], [row.name for row in self.measure_rows]
        self.abilities = [[abilities.index(row[:3]) for row in it.ability_rows] for it in fights]
        self.measures = [[measures.index(row.name) for row in it.measure_rows] for it in fights]
        party, foe = _squad_keys(sides[0]), len(sides[0].squads)
        own, self.squads = foe + len(sides[1].squads), list[list[int]]()
        for fight in fights:
            foes = range(foe, foe := foe + len(fight.sides[1].squads))
            summoned = (own + self.summoned.index(it) for it in fight.summoned)
            self.squads.append([*map(party.index, _squad_keys(fight.sides[0])), *foes, *summoned])
        self._sizes: dict[str, int] = {
            "endings": len(endings),
            "rounds": sum(it.plan.settings.rounds for it in fights),
            "figures": max(it.empty_tally().survivors.shape[2] - 1 for it in fights),
            "squads": own + len(self.summoned),
        }
        self._sizes["figures"] = max(self._sizes["figures"], *(side.figures for side in sides))

    def empty_tally(self) -> Tally:
        tally, fights = Tally.empty(sides=2, exact=False, **self._sizes), len(self.fights)
        for name, rows in (("abilities", self.ability_rows), ("measures", self.measure_rows)):
            tally.extra |= {name: np.zeros(len(rows), np.int64), SQUARES[name]: np.zeros(len(rows))} if rows else {}
        each = fights, len(OF_A_FIGHT) + len(self.measure_rows)
        tally.extra |= {"fights": np.zeros(each, np.int64), "fight_squares": np.zeros(each)}
        tally.extra["fight_results"] = np.zeros((fights, 3), np.int64)
        return tally

    def outcome_width(self, fight: int) -> int:
        uses: int = self.fights[fight].arena.packed.rules.special.rows
        return self.first_use(fight) + uses

    def first_use(self, fight: int) -> int:
        return FIRST_SQUAD + len(self.fights[fight].plan.rosters) * len(MEASURES)

    @property
    def width(self) -> int:
        """About how many numbers are kept for a run while it is played."""
        return self._sizes["squads"] * len(MEASURES) + max(map(self.outcome_width, range(len(self.fights))))


class Page:
    """Some runs, while they are played."""

    def __init__(self, ledger: Ledger, tally: Tally, runs: int) -> None:
        self._ledger, self._tally = ledger, tally
        self._squads = np.zeros((runs, *tally.squads.shape), np.int64)
        self._uses = np.zeros((runs, len(ledger.ability_rows)), np.int64)
        self._measures = np.zeros((runs, len(ledger.measure_rows)), np.int64)
        self._rounds, self._endings, self._margins = np.zeros((3, runs), np.int64)
        self._standing = np.zeros((2, runs), np.int64)

    def add(self, fight: int, runs: NDArray[np.intp], winners: NDArray[np.int8], rows: Counts, shape: Shape) -> None:
        """One fight of these `runs`, with a row of its outcomes for each."""
        ledger, extra, won = self._ledger, self._tally.extra, winners == 0
        plan, first_use = ledger.fights[fight].plan, ledger.first_use(fight)
        by_squad = rows[:, FIRST_SQUAD:first_use].reshape(len(runs), len(plan.rosters), len(MEASURES))
        for own, whole in zip(plan.tally_order, ledger.squads[fight], strict=True):
            self._squads[runs, whole] += by_squad[:, own]
        abilities, measures = ledger.abilities[fight], ledger.measures[fight]
        taken = rows[:, first_use + len(abilities) :][:, : len(measures)]
        self._uses[runs[:, None], abilities] += rows[:, first_use : first_use + len(abilities)]
        self._measures[runs[:, None], measures] = taken
        self._rounds[runs] += rows[:, ROUNDS]
        self._endings[runs] = ledger.endings[fight][rows[:, ENDING]]
        standing, _, _, foes, foes_health, foes_full_health = rows[:, FIRST_SIDE:FIRST_SQUAD].T
        self._standing[:, runs] = standing, foes
        full = np.maximum(shape.health, 1)
        self._margins[runs] = np.where(won, 10 * shape.health_left // full, 10 * foes_health // foes_full_health)
        left = won * ((THOUSANDTHS * shape.health_left + full // 2) // full)
        counts = np.column_stack([rows[:, ROUNDS], shape.down, shape.out, left, taken])
        columns = [*range(len(OF_A_FIGHT)), *(len(OF_A_FIGHT) + it for it in measures)]
        extra["fights"][fight, columns] += counts.sum(axis=0)
        extra["fight_squares"][fight, columns] += _squared(counts)
        extra["fight_results"][fight] += np.bincount(winners, minlength=3)

    def close(self, winners: NDArray[np.int8]) -> None:
        """Add the whole runs to the tally."""
        tally, decided = self._tally, winners < 2
        np.add.at(tally.results, (winners, self._endings), 1)
        np.add.at(tally.rounds, self._rounds, 1)
        np.add.at(tally.margins, (winners[decided], np.minimum(self._margins[decided], 10)), 1)
        for side, standing in enumerate(self._standing):
            np.add.at(tally.survivors[side], ((winners == side).astype(np.intp), standing), 1)
        tally.squads += self._squads.sum(axis=0)
        tally.squares += _squared(self._squads)
        for name, counts in (("abilities", self._uses), ("measures", self._measures)):
            if name in tally.extra:
                tally.extra[name] += counts.sum(axis=0)
                tally.extra[SQUARES[name]] += _squared(counts)


def _squared(counts: Counts) -> Counts:
    squares: Counts = np.square(counts, dtype=np.float64).sum(axis=0)
    return squares
