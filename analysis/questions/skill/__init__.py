"""How much good play matters, and what it changes. docs/players.md gives the methods."""
