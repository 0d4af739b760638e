"""Asking the command line's questions, and setting out their answers for the page."""
