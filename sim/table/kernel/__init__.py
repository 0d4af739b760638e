"""The compiled phases of a skirmish. `play.py` is the way in, and `hooks.py` is where a game adds its own rules."""
