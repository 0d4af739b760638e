"""The rules of a bout: two sides on a line."""
