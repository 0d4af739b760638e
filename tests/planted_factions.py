"""Small games whose truths about units and factions are known, because they were put there."""

# In a bout nobody moves or digs, so all four are alike. On the table a figure at the mine finds its `gold` in half of
# the rounds. A runner is there for all three, and the rest for two. One banner doubles what every levy finds.
MINE = """
format = 1
defaults = { health = 4, move = 3, reach = 1, gold = 1, abilities = ["dig"] }
attack.deals = "d6 >= 5"

[units]
foot   = { cost = 10 }
levy   = { cost = 10 }
runner = { cost = 10, move = 6 }
banner = { cost = 10, abilities = ["rally"] }

[abilities.dig]
on    = "round_end"
quiet = true
when  = "on_objective"
steps.scores = "gold * (d6 >= 4)"

[abilities.rally]
on      = "always"
aims_at = "friends"
targets = "all"
effects.gold = "gold + levy"

[scenarios.mine]
rounds     = 3
map.size   = [20, 6]
objectives = [{ at = [10, 3], within = 3, points = 0 }]
army       = [{ unit = "6 foot", at = [2, 2], to = [2, 4] }]
"""


def auction(units, rest=""):
    """Nobody fights. Each figure tosses so many `coins`, and the side with more heads wins: see `score`."""
    rows = "\n".join(f"{name} = {{ cost = {cost}, coins = {coins} }}" for name, (cost, coins) in units.items())
    return f"""
format = 1
defaults = {{ attacks = 0, abilities = ["toss"] }}
attack.deals = "0"
abilities.toss = {{ on = "round_end", quiet = true, steps.scores = "repeat(coins, d2 - 1)" }}
scenarios.hall = {{ rounds = 1, map.size = [8, 8], army = [{{ unit = "{next(iter(units))}", at = [1, 4] }}] }}
{rest}
[units]
{rows}
"""


def score(coins, others):
    """The chance of more heads, and half that of as many. Our heads and their tails are one binomial."""
    from scipy.stats import binom

    return binom.sf(others, coins + others, 0.5) + binom.pmf(others, coins + others, 0.5) / 2
