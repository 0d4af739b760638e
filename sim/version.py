"""The version that every result is stamped with."""

VERSION = "0.1.0"
