"""The bout kernel: one for every game file."""
