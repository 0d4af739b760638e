"""Woking Snowball Fight."""
