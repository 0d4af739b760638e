"""Bouts: fights between chosen units with no table."""
