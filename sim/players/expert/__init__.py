"""The player `expert`: a small network scores its options by their cues. docs/players.md gives the method."""
