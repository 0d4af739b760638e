"""Faction against faction, with typical lists and with the best that can be found. See docs/factions.md."""
