"""Skirmishes: whole games on a table. docs/skirmishes.md describes the format."""
