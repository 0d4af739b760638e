"""How each side should play, and how much the result depends on it. docs/tactics.md gives the methods."""
