"""The parts of `weights`: which steps there are, their worth in figures, and one against another."""
