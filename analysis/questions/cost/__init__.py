"""What units are worth: in each other, and in points. docs/statistics.md gives the methods."""
