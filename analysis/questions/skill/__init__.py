"""How much good play matters, and what it changes. docs/statistics.md gives the methods."""
