"""Training an expert for a matchup, and keeping what it has learnt."""
