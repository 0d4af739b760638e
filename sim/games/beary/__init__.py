"""Beary Simple Wargame."""
