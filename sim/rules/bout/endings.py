"""The ways a bout can end. All but the first are draws."""

ENDINGS = ("wiped out", "both out", "stalemate", "time called", "round limit")
WIPED_OUT, BOTH_OUT, STALEMATE, TIME_CALLED, ROUND_LIMIT = range(len(ENDINGS))

DRAW = 2
"""In place of a winning side."""
