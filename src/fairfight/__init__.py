"""A Monte Carlo balance analyser for tabletop combat."""
