"""A designer takes a side, and plays a game a choice at a time."""
