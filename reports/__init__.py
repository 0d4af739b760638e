"""What a designer looks at: plots, replays and reports."""
