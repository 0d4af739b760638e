"""Following the script's play of a bout from state to state: every way, to solve it, or as it falls, to chart it."""
