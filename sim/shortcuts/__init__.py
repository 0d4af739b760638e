"""Quicker ways to answer the bouts that they suit. Tests hold each of them to the engine."""
