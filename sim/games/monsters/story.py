"""The kernel's notes on one game, told as events for a replay."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Side
from fairfight.sim.games.monsters.fighters import ACTIONS, Use
from fairfight.sim.games.monsters.layout import NONE, TANGLE, Fight
from fairfight.sim.games.monsters.notes import CAUSES
from fairfight.sim.games.monsters.packing import Entrant
from fairfight.sim.record import Event, Piece, Record

_PLANS = {
    "attack": "attack {target} with {use}",
    "putdown": "put {target} down with {use}",
    "taunt": "taunt {target} with {use}",
    "hold": "hold {target} with {use}",
    "tangle": "tangle {target}'s {aim} with {use}",
    "help": "help {target} with {use}",
    "set up": "set up its next action with {use}",
    "defend": "defend with {use}",
    "brave": "stand up to Putdowns with {use}",
}
_HINDRANCES = {
    "taunt": "{target} can attack only {actor}",
    "hold": "{target} cannot move",
    "tangle": "{target} cannot use its {aim}",
}
_BECAUSE = {
    "hit": "",
    "roll-over": " as the damage rolls over",
    "splash": " to the splash",
    "area": " to the blast",
    "fire": " to the fire",
    "feelings": " to hurt feelings",
    "bond": " along with its monster",
}


def _faces(dice: int) -> list[int]:
    return [face for face in range(10, 0, -1) for _ in range(dice >> 4 * face & 15)]


def _dice(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


class Story:
    """Each teller takes a note's actor, the other fighter in it, and its facts."""

    def __init__(self, game: Game, sides: Sequence[Side], entrants: Sequence[Entrant], fight: Fight) -> None:
        self.game, self.fight, self.fighters = game, fight, list(fight.fighters)
        self.squads = [entrants[it.squad].squad for it in self.fighters]
        self.builds = [entrants[it.squad].build for it in self.fighters]
        self.teams = [side.title.rpartition(" (")[0] for side in sides]
        self.names = self._names()
        self.events: list[Event] = []
        self.round = 0

    def _names(self) -> list[str]:
        """With its team's name in front, and a number after it wherever two would be alike."""
        plain = [f"{self.teams[it.side]} {self.squads[it.id].label}".strip() for it in self.fighters]
        return [
            f"{name} {plain[: number + 1].count(name)}" if plain.count(name) > 1 else name
            for number, name in enumerate(plain)
        ]

    def _point(self, who: int, spot: int) -> tuple[float, float]:
        """Within its spot, each team keeps to its own half, and each fighter to its own lane."""
        me, starts = self.fighters[who], self.fight.starts
        lanes = sum(it.side == me.side for it in self.fighters)
        on_the_left = (starts[me.seat], me.seat) < (starts[1 - me.seat], 1 - me.seat)
        return spot + (0.3 if on_the_left else 0.7), (me.place + 1) / (lanes + 1)

    def told(self, notes: Sequence[Sequence[int]], winner: int | None, ending: str) -> Record:
        pieces = []
        for who, me in enumerate(self.fighters):
            at = self._point(who, self.fight.starts[me.seat]) if self.fight.on_street else None
            pieces.append(Piece(self.names[who], self.squads[who].unit, me.side, me.full, at))
        for self.round, actor, other, kind, *facts in notes:
            _TELLERS[kind](self, actor, other, *facts)
        return Record(tuple(pieces), tuple(self.events), winner, ending, self.fight.now)

    def _say(self, kind: str, text: str, actor: int, other: int, **details: Any) -> None:
        health, path = details.pop("health", None), details.pop("path", ())
        target = None if other == actor else other
        self.events.append(Event(self.round, kind, f"{self.names[actor]}{text}.", actor, target, health, path, details))

    def _location(self, who: int, at: int) -> str:
        return str(list(self.builds[who].locations)[at])

    def _spelt(self, who: int, *key: str) -> str:
        if self.builds[who].is_kid and len(key) == 1:
            return key[0].capitalize()
        return self.game.document.spelling("units", self.squads[who].unit, *key)

    def _part(self, who: int, at: int) -> str:
        return self._spelt(who, self._location(who, at))

    def _pool(self, who: int, use: Use) -> str:
        place = self._spelt(who, use.location)
        return f"{place} + {use.skill.capitalize()}" if use.skill else f"its {place}"

    def moves(self, actor: int, other: int, start: int, end: int, *_: int) -> None:
        path = (self._point(actor, start), self._point(actor, end))
        self._say("move", f" moves from spot {start + 1} to spot {end + 1}", actor, other, path=path, spot=end + 1)

    def declares(self, actor: int, target: int, main: int, guard: int, aim: int, *_: int) -> None:
        if main == NONE:
            self._say("turn", " takes no action", actor, actor)
            return
        uses = self.builds[actor].uses
        use, tangles = uses[main], uses[main].action == "tangle"
        details = {"action": use.action, "location": use.location}
        aimed = self._part(target, aim) if tangles else ""
        plan = _PLANS[use.action].format(target=self.names[target], use=self._pool(actor, use), aim=aimed)
        if tangles:
            details["aim"] = self._location(target, aim)
        if guard != NONE:
            plan += ", and " + _PLANS[uses[guard].action].format(use=self._pool(actor, uses[guard]))
            details |= {"guard": uses[guard].action, "guard_location": uses[guard].location}
        self._say("turn", f" will {plan}", actor, target, **details)

    def _bond(self, kid: int, bond: int) -> tuple[str, int]:
        name, dice = self.builds[kid].relationships[bond]
        return self._spelt(kid, "relationships", name), dice

    def lends(self, kid: int, roller: int, bond: int, *_: int) -> None:
        name, dice = self._bond(kid, bond)
        gift = "" if roller == kid else f" for {self.names[roller]}"
        self._say("lend", f" draws on {name}: {_dice(dice)}{gift}", kid, roller, dice=dice)

    def strains(self, kid: int, roller: int, bond: int, *_: int) -> None:
        name, dice = self._bond(kid, bond)
        self._say("strain", f"'s relationship with {name} drops to {_dice(dice - 1)}", kid, roller, dice=dice - 1)

    def thunders(self, actor: int, other: int, dice: int, *_: int) -> None:
        self._say("thunder", f" strikes a pose, and gives up {_dice(dice)} for Gnarly", actor, other, dice=dice)

    def loses_reach(self, actor: int, target: int, *_: int) -> None:
        self._say("miss", f" can no longer reach {self.names[target]}", actor, target)

    def rolls(self, actor: int, other: int, pool: int, rolled: int, turned: int, help: int, coin: int) -> None:
        before, after = (" ".join(map(str, _faces(dice))) for dice in (rolled, turned))
        sets = [f"{width}x{height}" for height, width in Counter(_faces(turned)).most_common() if width > 1]
        text = f" rolls {_dice(pool)}{' with help' if help else ''}: {before}"
        text += f", turned to {after}" if after != before else ""
        text += f" ({', '.join(sets) or 'no set'})"
        self._say("roll", text, actor, other, pool=pool, rolled=before, dice=after, coin=coin)

    def strikes(self, actor: int, target: int, width: int, height: int, damage: int, use: int, *_: int) -> None:
        verb = "puts down" if self.builds[actor].uses[use].action == "putdown" else "hits"
        text = f" {verb} {self.names[target]} with {width}x{height}, for {damage} damage"
        self._say("attack", text, actor, target, width=width, height=height, damage=damage)

    def defends(self, actor: int, other: int, width: int, height: int, *_: int) -> None:
        self._say("defend", f"'s defence of {width}x{height} stops nothing", actor, other, width=width, height=height)

    def gobbles(
        self, actor: int, foe: int, width: int, height: int, its_width: int, its_height: int, dice: int
    ) -> None:
        fate = "breaks" if its_width - dice < 2 else f"takes {_dice(dice)} from"
        text = f"'s defence of {width}x{height} {fate} {self.names[foe]}'s {its_width}x{its_height}"
        self._say("gobble", text, actor, foe, width=its_width, height=its_height, dice=dice)

    def bounces(self, actor: int, foe: int, width: int, height: int, damage: int, *_: int) -> None:
        text = f" bounces {width}x{height} back at {self.names[foe]}, for {damage} damage"
        self._say("bounce", text, actor, foe, width=width, height=height, damage=damage)

    def scatters(self, actor: int, target: int, number: int, *_: int) -> None:
        self._say("area", f"'s Area die shows {number}", actor, target, height=number)

    def shrugs(self, actor: int, other: int, at: int, immune: int, *_: int) -> None:
        text = f" is unharmed at its {self._part(actor, at)}, thanks to {'Immunity' if immune else 'Tough'}"
        self._say("shrug", text, actor, other, location=self._location(actor, at))

    def loses_dice(self, actor: int, by: int, at: int, dice: int, left: int, health: int, cause: int) -> None:
        text = (
            f" loses {_dice(dice)} from its {self._part(actor, at)}{_BECAUSE[CAUSES[cause]]}, leaving {left or 'none'}"
        )
        details = {"location": self._location(actor, at), "damage": dice, "left": left, "cause": CAUSES[cause]}
        self._say("hurt", text, actor, actor, health=health, by=by, **details)

    def ignites(self, actor: int, by: int, at: int, until: int, *_: int) -> None:
        text = f" is alight at its {self._part(actor, at)} until the end of round {until}"
        self._say("burn", text, actor, actor, location=self._location(actor, at), until=until)

    def fumbles(self, actor: int, other: int, width: int, height: int, *_: int) -> None:
        fate = f"is cut to {width - 1}x{height}" if width > 2 else "is spoilt"
        self._say("spoil", f"'s {width}x{height} {fate}", actor, other, width=width, height=height)

    def hinders(self, actor: int, foe: int, width: int, height: int, action: int, aim: int, until: int) -> None:
        aimed = self._part(foe, aim) if action == TANGLE else ""
        effect = _HINDRANCES[ACTIONS[action]].format(target=self.names[foe], actor=self.names[actor], aim=aimed)
        text = f" gets {width}x{height}: {effect} until the end of round {until}"
        self._say(ACTIONS[action], text, actor, foe, width=width, height=height, until=until)

    def helps(self, actor: int, friend: int, width: int, height: int, *_: int) -> None:
        text = f" gets {width}x{height}: {width} more dice next round for {self.names[friend]}"
        self._say("help", text, actor, friend, width=width, height=height)

    def falls(self, actor: int, other: int, *_: int) -> None:
        self._say("lost", " is out", actor, other, health=0)


_TELLERS: tuple[Callable[..., None], ...] = (
    *(Story.moves, Story.declares, Story.lends, Story.thunders, Story.loses_reach, Story.rolls, Story.strains),
    *(Story.strikes, Story.defends, Story.gobbles, Story.bounces, Story.scatters, Story.shrugs, Story.loses_dice),
    *(Story.ignites, Story.fumbles, Story.hinders, Story.helps, Story.falls),
)
"""In the order of the kinds in `notes.py`."""
