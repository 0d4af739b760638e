"""A bout or a skirmish, made ready to be played, replayed and changed."""
