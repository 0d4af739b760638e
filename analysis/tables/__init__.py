"""The tables and sentences that several questions share."""
