"""A slow, plain referee that plays a bout die by die, as a table of people would.

It follows docs/format.md, docs/formulas.md, docs/rules.md and docs/abilities.md, and shares no code with fairfight, so
it is a second opinion on the kernel and the exact solver. It trusts its input: the `tomllib` dict of a clean game file.

A bout is one object, built up in layers: `Table`, `Aiming`, `Effects`, `Events`, `Activations`, `Order`, `Fight`.
"""

from referee.fight import MEASURES, Result, play
from referee.reader import roll

__all__ = ["MEASURES", "Result", "play", "roll"]
