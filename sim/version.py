"""Which fairfight is running."""

VERSION = "1.0.0"
"""Every result is stamped with it."""
