"""Holding a game against its balance targets and its playtests. docs/checks.md gives the methods."""
