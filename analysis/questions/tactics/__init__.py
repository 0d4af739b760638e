"""How each side should play, and how much the result depends on it. docs/statistics.md gives the methods."""
