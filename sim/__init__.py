"""From a game file to tallies: formulas, outcome tables, kernels and the exact solver."""

import time

LOADED = time.time()
"""When the package was imported. A source file that is newer may not be the code that runs."""

if __name__ != "fairfight.sim":  # kernels are found and kept by their modules' names
    raise ImportError("import this package as fairfight.sim")
