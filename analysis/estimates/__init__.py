"""The statistics, from counts alone. docs/statistics.md gives the methods."""
