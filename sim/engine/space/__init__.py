"""Space: a line, a ruler or a grid of squares. The rest of the engine measures, searches and moves through this."""
