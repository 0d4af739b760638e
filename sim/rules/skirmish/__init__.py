"""The rules of a skirmish: teams on a map."""
