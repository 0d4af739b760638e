"""The words for a formula's signs, functions and built-in names."""

COMPARED = {"<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least", "==": "is", "!=": "is not"}
OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
TIGHTNESS = {"+": 1, "-": 1, "*": 2, "/": 2}
CALLS = {
    ("floor", 1): "{}, rounded down",
    ("ceil", 1): "{}, rounded up",
    ("round", 1): "{}, rounded",
    ("max", 2): "the higher of {} and {}",
    ("min", 2): "the lower of {} and {}",
    ("pool", 2): "{} rolls of {}",
    ("each", 2): "{} packets of {}",
    ("repeat", 2): "the sum of {} rolls of {}",
    ("highest", 1): "the highest of {}",
    ("lowest", 1): "the lowest of {}",
    ("highest", 2): "the highest {1} of {0}",
    ("lowest", 2): "the lowest {1} of {0}",
    ("join", 2): "{} together with {}",
    ("draw", 1): "a card from {}",
}
TAKE_SUMS = ("floor", "ceil", "round", "max", "min")
BY_A_TEST = {
    "count": "the number of dice that show {1}, out of {0}",
    "keep": "the dice that show {1}, out of {0}",
    "reroll": "{}, rerolled on {}",
    "explode": "{}, exploding on {}",
}
THINGS = {
    "deals": "the damage",
    "roll": "the roll",
    "harm": "the health that it lost",
    "face": "the number on the dice that it spent",
    "range": "the range",
    "round": "the round's number",
    "it": "the die",
    "amount": "the number that it was called with",
}
OF_A_FIGURE = {
    "attacks": "number of attacks",
    "health_left": "health left",
    "allies": "side's head count",
    "enemies": "enemies' head count",
    "losses": "side's losses",
    "new_losses": "side's losses this round",
    "place": "place in its unit",
    "unit": "unit",
}
OF_A_MISSION = {
    "moved": "the distance that {who} has moved in this activation",
    "move_left": "what {who} had left of its last move",
    "actions_left": "the number of actions that {who} has left",
    "charged": "the distance that {who} has moved straight at {other}",
    "card": "the rank of {whose} squad's card",
    "height": "the height at which {who} stands",
    "from_home": "{whose} distance from home",
    "score": "{sides} score",
    "objectives": "the number of objectives that {side} holds",
    "carrying": "the number that {who} carries",
    "squad_losses": "{whose} squad's losses",
}
SO_OR_NOT = {
    "moved": ("{who} has moved", "{who} has not moved"),
    "charged": ("{who} has moved straight at {other}", "{who} has not moved straight at {other}"),
    "actions_left": ("{who} has an action left", "{who} has no action left"),
    "acted": ("{who} has been activated in this round", "{who} has not been activated in this round"),
    "on_objective": ("{who} stands on an objective", "{who} stands on no objective"),
    "objectives": ("{side} holds an objective", "{side} holds no objective"),
    "carrying": ("{who} carries something", "{who} carries nothing"),
    "carried": ("{who} is being carried", "{who} is not being carried"),
    "neutral": ("{who} is of no team", "{who} is of a team"),
    "friendly": ("{who} is a friend", "{who} is not a friend"),
    "itself": ("{who} is this very figure", "{who} is another figure"),
    "in_sight": ("{who} can see {other}", "{who} cannot see {other}"),
    "obstructed": ("terrain lies between {who} and {other}", "no terrain lies between {who} and {other}"),
    "opposite": ("a friend stands straight across {other} from {who}", "no friend stands across {other} from {who}"),
    "won": ("{side} has won", "{side} has not won"),
}
COUNTED = {
    "allies": "figures of {side}",
    "enemies": "{whose} enemies",
    "mates": "figures of {whose} squad",
    "things": "structures and markers",
    "between": "other pieces",
}
FOUND = {
    "allies": ("figure of {side}", "figures of {side}"),
    "total": ("figure of {side}", "figures of {side}"),
    "enemies": ("enemy", "enemies"),
    "mates": ("figure of {whose} squad", "figures of {whose} squad"),
    "things": ("structure or marker", "structures and markers"),
    "between": ("other piece", "other pieces"),
}
"""One and several of what is counted, to follow "there is" and "there are"."""
SOME, NONE = {(">", 0), (">=", 1), ("!=", 0)}, {("==", 0), ("<", 1), ("<=", 0)}
DENIED = {"is": "is not", "has": "has no", "can": "cannot"}
"""The verbs that a name such as `has_pilot` starts with."""
SIDES = "side's "
STATES = ("attacking", "defending", "answering")
