"""Worked what-if questions, which `fairfight notebooks` hands out."""
