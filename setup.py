"""Compiling the kernels while the package is built, so that no answer waits for that. The rest is in pyproject.toml."""

import os
import subprocess
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

# The folder that holds `sim` stands for the package, since a checkout may lack the links in src/fairfight.
COMPILE = """
import sys, types

sys.modules["fairfight"] = package = types.ModuleType("fairfight")
package.__path__ = sys.argv[1:]
try:
    from fairfight.sim.native import compiling, keeping

    compiling.compile_all(keeping.BUILT)
except Exception as error:
    sys.exit(f"{type(error).__name__}: {error}")
"""


class BuildWithKernels(build_py):
    """A kernel's file is named for its processor and holds nothing of Python's, so the wheel still suits any system."""

    def run(self) -> None:
        super().run()
        folder = Path(__file__).parent if self.editable_mode else Path(self.build_lib, "fairfight")
        environment = os.environ | {"NUMBA_BOUNDSCHECK": "0", "NUMBA_DISABLE_JIT": "0"}
        print("Compiling the simulator for this computer.", file=sys.stderr, flush=True)
        if subprocess.call([sys.executable, "-BPc", COMPILE, str(folder.resolve())], env=environment):
            print("The simulator could not be compiled now, so that is left until it is first used.", file=sys.stderr)


setup(cmdclass={"build_py": BuildWithKernels})
