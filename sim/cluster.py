"""The old name of `run.cluster`."""

import sys

from fairfight.sim.run import cluster

sys.modules[__name__] = cluster
