"""Every figure of docs/performance.md, in one run: `python benchmarks`. Name some parts to run only those.

Each part stops the run if the answers that it times do not agree. It needs a C compiler, `cc`, and a quiet machine.
"""

import sys
from importlib import import_module

PARTS = (
    "bouts",
    "large_bouts",
    "ability_bouts",
    "exact_bouts",
    "skirmishes",
    "players",
    "factions",
    "release",
    "reports",
    "copies",
    "tenfold",
    "scale",
    "startup",
    "studio",
    "pairing",
)

if __name__ == "__main__":
    asked = [word for word in sys.argv[1:] if not word.startswith("-")]
    if set(asked) - set(PARTS):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    for part in asked or PARTS:
        print(f"\n== {part}", flush=True)
        import_module(part).main()
