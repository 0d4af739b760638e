"""What to play: the matchups that a designer names, and the changes that can be made to them."""
