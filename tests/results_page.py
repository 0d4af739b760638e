"""What docs/results.md promises of each kind of result."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[1] / "docs" / "results.md").read_text(encoding="utf-8")
OF_EVERY_KIND = {"format", "kind", "headline", "n", "seed", "method", "notes", "tables", "details", "provenance"}
OPEN = {"VARIED", "STATS"}
"""They stand for columns that the game or the question names."""


def _rows_under(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in section.splitlines() if line[:2] == "| "][1:]


def tables():
    """By kind and name, the main one first: each one's columns, as they are exported."""
    shift = " ".join(re.search(r"SHIFT is (.*?)\.\n", PAGE, re.DOTALL)[1].split())
    kinds, kind = {}, ""
    for first, names, columns in _rows_under("Tables"):
        kind = first.partition(" ")[0] or kind
        flat = set(re.sub(r"(\w+) ±", r"\1, \1_low, \1_high", columns.replace("SHIFT", shift)).split(", "))
        for name in names.split(", "):
            own = kinds[columns.split()[-1]][name] if columns.startswith("as for") else flat
            kinds.setdefault(kind, {}).setdefault(name, set()).update(own)
    return kinds


def summary(kind):
    rows = [keys for kinds, keys in _rows_under("Summary") if kind in kinds.split(", ")]
    return {key for keys in rows for key in re.findall(r"`(\w+)`", keys)}
