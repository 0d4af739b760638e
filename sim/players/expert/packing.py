"""Laying out, for one matchup, who sits in each seat and what an expert among them knows."""

from collections.abc import Mapping, Sequence

import numpy as np

from fairfight.sim.engine.fight import Fight, new_fight
from fairfight.sim.gamefile.players import NAMES
from fairfight.sim.native.records import alone, columns, fill
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert import records
from fairfight.sim.players.expert.lessons import ANYONE, Jotter, Name, Schooling, rows_of
from fairfight.sim.players.records import Players
from fairfight.sim.rules.packing import Packed
from fairfight.sim.rules.vocabulary import LINE

TRUST, TRUST_IN_A_BOUT = 1.5, 0.1
"""Before training, an expert takes the script's advice four times in five on a table, and half the time in a bout."""
ON_A_TABLE = {"work": 400_000, "options": 6, "doubt": 4.0, "depth": 10, "caution": 0.5}
IN_A_BOUT = ON_A_TABLE | {"work": 60_000}
"""A master's `Effort`."""
FEW_FIGURES = 16
"""With more than this there are more choices, and a master does less work on each."""
FIGURES_TO_A_JUDGEMENT = 3
"""In training, each so many figures put one more choice between two judgements."""


class Seating:
    """`fight` is the number of one in a run of so many `fights`."""

    def __init__(
        self, packed: Packed, seats: Sequence[str], schooling: Schooling | None, fight: int = 0, fights: int = 1
    ) -> None:
        self._rules, self._schooling = packed.rules, schooling
        self._seats, self._lore = list(map(NAMES.index, seats)), records.Lore()
        self._figures = max(sum(army.figures for army in self._rules.armies[: self._rules.teams]), 1)
        if schooling:
            things = _things(packed, fight)
            self.names: list[Name] = [name for each in things.values() for it in each for name in rows_of(*it)]
            lessons = schooling.lessons.with_rows(self.names)
            row_of = {name: row for row, name in enumerate(lessons.names)}
            rows = {key: [row_of[rows_of(*it)[0]] for it in each] for key, each in things.items()}
            side, ability = schooling.forbidden or (0, "")
            self._lore = records.Lore(
                **rows | {"fight": rows["fight"][0]},
                weights=lessons.weights.reshape(-1, records.WIDTH),
                rows=len(lessons.names),
                skills=[_skills_of(unit, schooling) for _, unit in things["units"]],
                forbidden=row_of.get(("ability", ability), 0),
                forbidden_to=side,
                trust=(TRUST_IN_A_BOUT if self._rules.space == LINE else TRUST)
                + lessons.trust * (not schooling.is_training),
                explores=schooling.is_training,
                judges_every=(1 + self._figures // FIGURES_TO_A_JUDGEMENT) * schooling.is_training,
                is_last_fight=fight == fights - 1,
            )

    def sit(self, fight: Fight, players: Players) -> None:
        """Give one thread's players their mind."""
        mind, rules = players.mind, self._rules
        fill(mind, is_used=any(self._seats), seats=self._seats, lore=self._lore)
        if not self._schooling:
            return
        lines = max(len(fight.pieces), records.MOST_OPTIONS) + 3 * rules.teams
        cues = lines * (2 * len(c.CUES) + len(rules.counter_max) + len(rules.ground.terrains) + len(rules.rosters))
        jotter = self._schooling.jotter or Jotter(1, lines, cues)
        notebook = jotter.notebook(lines, keeps=bool(self._schooling.jotter), most_cues=cues)
        fill(
            mind,
            notebook=notebook,
            spare=np.zeros((2, max(fight.pieces.stride, players.memory_size) // 8 + 1), np.int64),
            paces=columns(records.Pace, lines),
        )
        if records.MASTER in self._seats:
            effort = IN_A_BOUT if rules.space == LINE else ON_A_TABLE
            effort = effort | {"work": int(effort["work"] * min(FEW_FIGURES / self._figures, 1))}
            fill(
                mind,
                effort=records.Effort(**effort),
                sandbox=alone(new_fight(rules)),
            )


def _things(packed: Packed, fight: int) -> Mapping[str, list[tuple[str, str]]]:
    """By the field of `Lore` that has their rows."""
    plan = packed.plan
    return {
        "fight": [("fight", str(fight))],
        "units": [("unit", kind.fighter.squad.unit) for kind in plan.kinds],
        "counters": [("counter", name) for name in plan.counters],
        "abilities": [("ability", borne.name) for _, borne in packed.special.borne],
        "bills": [("ability", name) for _, name in packed.special.bills],
        "weapons": [("weapon", it.bearer.ability or it.bearer.weapon) for _, it, _ in plan.weapons],
        "terrains": [("terrain", name) for name in plan.terrains],
    }


def _skills_of(unit: str, schooling: Schooling) -> int:
    habits, skills = schooling.habits, set(range(c.JUDGING)) - set(schooling.lessons.left_to_script)
    return sum(1 << skill for skill in skills if habits is None or {(unit, skill), (ANYONE, skill)} & habits)
