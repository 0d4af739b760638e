"""Games with a trick planted in them, which their scripts miss."""

import fairfight as ff
from fairfight.sim.loading import loads

FOREST = """
format = 1
units.archer = { health = 3, move = 2, reach = 4 }
counters.hidden = {}
attack.deals = "d6 >= 3 + 3 * target.hidden"
terrain.forest.inside = "hidden"
[scenarios.glade]
rounds = 12
tie_break = "health"
army = [{ unit = "2 archer", at = [[1, 2], [1, 4]] }]
map.grid = true
map.size = [9, 5]
map.shapes = [{ terrain = "forest", squares = [[3, 1], [3, 5], [4, 1], [4, 5], [6, 1], [6, 5], [7, 1], [7, 5]] }]
"""
"""The script marches down the middle, past woods in which an archer is hit a quarter as often."""

SLEEPER = """
format = 1
units = { witch = { health = 4, abilities = ["hex", "mope"] }, brute = { health = 6 } }
attack.deals = "d6 >= 4"
abilities.hex = { on = "action", times = 1, aims_at = "enemies", advice = "false", steps.deals = 4 }
abilities.mope = { on = "action", advice = "false", steps.suffers = 1 }
matchups.duel.sides = ["1 witch", "1 brute"]
"""
"""Its advice passes over a spell that turns the fight."""


def game_of(text, name="game.toml"):
    return ff.Game(loads("\n".join(line.strip() for line in text.splitlines()), name))
