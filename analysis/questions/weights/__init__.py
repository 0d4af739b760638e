"""What one step of each stat is worth. docs/balancing.md gives the method."""
