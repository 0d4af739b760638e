"""The old name of `run.identity`, which no longer needs importing early."""
