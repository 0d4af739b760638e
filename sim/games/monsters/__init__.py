"""Monsters and Other Childish Things: Bigger Bads."""
