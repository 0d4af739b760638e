"""Which fairfight is running."""

VERSION = "1.1.0"
"""Every result is stamped with it."""
