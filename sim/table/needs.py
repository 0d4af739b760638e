"""Which parts of the table engine a scenario needs. Its kernel is compiled without the others.

That goes by what its file mentions, never by a value, so that no change of a stat, a ruling or a tactic recompiles.
"""

from functools import cache
from typing import Any

import numpy as np

from fairfight.sim.native.passes import with_fixed_rules
from fairfight.sim.rules.skirmish.board import Board
from fairfight.sim.rules.skirmish.scenario import Scenario
from fairfight.sim.table.kernel.state import TABLE

_OPTIONAL: dict[tuple[str, ...], tuple[str, ...]] = {
    ("engage", "crowd", "structure", "solid", "base"): ("engage", "crowd", "solid_layers", "has_base"),
    ("flag", "returns", "bystanders"): ("has_flag", "has_returns", "wanders", "stray"),
    ("activations",): ("activations",),
}
"""Keys of a scenario, and the kernel's rules that are 0 unless it has one of them. Each group doubles the number of
kernels that a designer could come to wait for."""


def table_type(scenario: Scenario, board: Board) -> np.dtype[Any]:
    unused = [rule for keys, rules in _OPTIONAL.items() if not any(map(scenario.mentions, keys)) for rule in rules]
    return table_with(grid=int(board.grid), has_terrain=int(bool(board.patches)), **dict.fromkeys(unused, 0))


@cache
def table_with(**fixed: int) -> np.dtype[Any]:
    return with_fixed_rules(TABLE, fixed)
