"""What units are worth: in each other, and in points. docs/costs.md gives the methods."""
