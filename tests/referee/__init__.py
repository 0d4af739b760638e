"""A slow, plain referee that plays a bout die by die, as a table of people would.

It follows docs/format.md, docs/formulas.md and docs/bouts.md, and shares no code with fairfight, so it is a second
opinion on the kernel and the exact solver. It trusts its input: the `tomllib` dict of a clean game file.
"""

from referee.fight import Result, play
from referee.figures import MEASURES, roll

__all__ = ["MEASURES", "Result", "play", "roll"]
