"""Small bouts with real choices, and the best that their first side can do against the script, by value iteration.

Nothing here is imported from fairfight. A figure hits on `skill` or more with a d6, and the first side goes first.
"""

from random import Random
from typing import NamedTuple


class Figure(NamedTuple):
    skill: int
    health: int
    damage: int
    heals: int = 0
    """With one potion, in place of its attack."""
    smites: int = 0
    """Once, and never missing, in place of its attack."""


def drawn(seed):
    """Two sides. The odds are neither hopeless nor sure for the best player."""
    lots = Random(seed)
    while True:
        heroes = [
            Figure(
                lots.randint(2, 4),
                lots.randint(3, 6),
                lots.randint(1, 2),
                *lots.choice([(0, 0), (3, 0), (4, 0), (0, 2), (3, 3)]),
            )
            for _ in range(lots.choice([1, 1, 2]))
        ]
        foes = [Figure(lots.randint(2, 6), lots.randint(1, 5), lots.randint(1, 2)) for _ in range(lots.randint(2, 3))]
        if sum(it.health for it in heroes + foes) <= 18 and 0.2 < best_chance(heroes, foes) < 0.9:
            return heroes, foes


def as_game(heroes, foes):
    """The text of its file. The script drinks at the first scratch, and smites at once."""
    lines = ["format = 1", 'attack.deals = "(d6 >= skill) * damage"', 'bout.first = "listed"']
    names = [
        [f"{letter}{'xyz'[at]}" for at in range(len(side))] for letter, side in zip("hf", (heroes, foes), strict=True)
    ]
    for name, it in zip(names[0] + names[1], heroes + foes, strict=True):
        own = ", ".join(f"{ability} = {x}" for ability, x in (("drink", it.heals), ("smite", it.smites)) if x)
        stats = f"skill = {it.skill}, health = {it.health}, damage = {it.damage}"
        lines.append(f"units.{name} = {{ {stats}, abilities = {{ {own} }} }}")
    if any(it.heals for it in heroes):
        lines.append(
            'abilities.drink = { on = "action", x = 1, times = 1, advice = "health_left < health", steps.heals = "x" }'
        )
    if any(it.smites for it in heroes):
        lines.append('abilities.smite = { on = "action", x = 1, times = 1, aims_at = "enemies", steps.deals = "x" }')
    sides = ", ".join('"' + " + ".join(f"1 {name}" for name in side) + '"' for side in names)
    return "\n".join([*lines, f"matchups.case.sides = [{sides}]"])


def best_chance(heroes, foes):
    figures, first = heroes + foes, len(heroes)

    def after(turn, healths, spent, whose, change, spends=None):
        changed = min(max(healths[whose] + change, 0), figures[whose].health)
        healths = (*healths[:whose], changed, *healths[whose + 1 :])
        return (turn + 1) % len(figures), healths, spent | {spends} - {None}

    def options(turn, healths, spent):
        """Each is a list of chances and the states that they lead to."""
        me, state = figures[turn], (turn, healths, spent)
        hits, waits = (7 - me.skill) / 6, after(*state, turn, 0)
        if not healths[turn]:
            return [[(1, waits)]]
        if turn >= first:
            targets = [min((at for at in range(first) if healths[at]), key=healths.__getitem__)]
        else:
            targets = [at for at in range(first, len(figures)) if healths[at]]
        found = [[(hits, after(*state, at, -me.damage)), (1 - hits, waits)] for at in targets]
        if me.heals and (turn, "drink") not in spent:
            found.append([(1, after(*state, turn, me.heals, (turn, "drink")))])
        if me.smites and (turn, "smite") not in spent:
            found += [[(1, after(*state, at, -me.smites, (turn, "smite")))] for at in targets]
        return found

    start = 0, tuple(it.health for it in figures), frozenset()
    values, moves, waiting = {}, {}, [start]
    while waiting:
        state = waiting.pop()
        if state not in values:
            values[state] = float(not any(state[1][first:]))
            if any(state[1][:first]) and any(state[1][first:]):
                moves[state] = options(*state)
                waiting += [following for option in moves[state] for _, following in option]
    order, change = sorted(moves, key=lambda state: (-len(state[2]), sum(state[1]), -state[0])), 1
    while change > 1e-6:
        change = 0
        for state in order:
            value = max(sum(chance * values[following] for chance, following in option) for option in moves[state])
            change, values[state] = max(change, abs(value - values[state])), value
    return values[start]
