"""From tallies to tables: win rates with their intervals, and the questions built on them."""
