"""Holding a game against its balance targets and its playtests. docs/statistics.md gives the methods."""
