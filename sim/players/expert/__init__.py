"""The player `expert`: a small network scores its options by their cues. docs/statistics.md gives the method."""
