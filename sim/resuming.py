"""The old name of `run.resuming`."""

import sys

from fairfight.sim.run import resuming

sys.modules[__name__] = resuming
