"""How much rests on what the rulebook leaves open. docs/balancing.md gives the method."""
