"""The exact solver: it pushes chance forward through every state that a bout can be in, round by round."""
