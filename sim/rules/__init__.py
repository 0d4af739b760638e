"""Rules: lists of formulas, turned into the outcome tables that kernels draw from."""
