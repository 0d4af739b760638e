"""Turning what a designer does on the page into new text for the game file and its sheets."""
