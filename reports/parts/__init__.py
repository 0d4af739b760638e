"""The panels, grids and maps that several plots share."""
