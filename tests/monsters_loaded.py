"""Short Monsters fights on loaded dice, played by the real kernel."""

from functools import cache

from fairfight.sim.loading import loads
from fairfight.sim.matchups.engines import bout, skirmish

GAME = """
extends = "monsters"
bout.rounds = 5
scenarios.street.rounds = 5

[units.brute]
arm   = { numbers = "1-2",  dice = 8, attacks = true, defends = true }
back  = { numbers = "3-4",  dice = 5 }
chest = { numbers = "5-6",  dice = 5 }
head  = { numbers = "7-10", dice = 6 }

[units.worm]
a = { numbers = 1, dice = 5, attacks = true }
b = { numbers = 2, dice = 5 }
c = { numbers = 3, dice = 5 }
d = { numbers = 4, dice = 5 }
e = { numbers = 5, dice = 5 }
f = { numbers = 6, dice = 5 }
g = { numbers = "7-10", dice = 5 }

[tactics]
taunter = { taunts = 1 }
holder  = { holds = 1 }
goader  = { goads = 1 }
boxer   = { sets_up = 1 }
sneerer = { putdowns = 1 }
ducker  = { ducks = 1 }
"""
GUARD = "brute[tactic=guarded]"


@cache
def game(**rulings):
    changed = loads(GAME)
    for name, choice in rulings.items():
        changed = changed.changed(name, choice)
    return changed


class Played:
    """A game whose first rolls are given, one for each fighter that rolls, as listed.

    "3x5 9" is three fives and a nine, filled out with loose dice. "=3 4" is those dice and no more.
    """

    def __init__(self, matchup, rolls):
        loaded, rolled = [], 0
        for roll in rolls:
            faces = []
            for word in roll.lstrip("=@").split():
                width, _, height = word.rpartition("x")
                faces += [int(height)] * int(width or 1)
            if not roll.startswith(("=", "@")):
                pool = [it for it in matchup.record(0, 0, loaded).events if it.kind == "roll"][rolled].details["pool"]
                faces += [face for face in range(1, 11) if face not in faces][: pool - len(faces)]
                assert len(faces) == pool
            loaded, rolled = loaded + faces, rolled + (not roll.startswith("@"))
        self.record = matchup.record(0, 0, loaded)

    def events(self, kind, round=1, by=None):
        return [it for it in self.record.events if (it.kind, it.round) == (kind, round) and by in (None, it.actor)]

    def said(self, kind, detail, round=1, by=None):
        return [event.details.get(detail) for event in self.events(kind, round, by)]

    def lost(self, who, round=1):
        """The dice that a fighter lost, blow by blow."""
        return [(it.details["location"], it.details["damage"]) for it in self.events("hurt", round, who)]

    def targets(self, who, *rounds):
        return [self.events("turn", round, who)[0].target for round in rounds]

    def spots(self, who, *rounds):
        return [next(iter(self.said("move", "spot", round, who)), None) for round in rounds]


def fight(first, second, *rolls, range=None, **rulings):
    return Played(bout(game(**rulings), first, second, range), rolls)


def street(red, blue, *rolls, starts=(2, 5), tactics=("none", "none"), **rulings):
    text = (
        f'{GAME}\n[scenarios.test]\nrounds = 5\nstarts = {list(starts)}\nteams = {{ red = "{red}", blue = "{blue}" }}'
    )
    changed = loads(text)
    for name, choice in rulings.items():
        changed = changed.changed(name, choice)
    return Played(skirmish(changed, "test", tactics, swap_seats=False), rolls)
