"""Dice formulas: read, bound to units, then solved exactly or compiled for rolling."""
