"""Compiled parts that every kernel shares: luck, outcome tables, the dice interpreter and score keeping."""
