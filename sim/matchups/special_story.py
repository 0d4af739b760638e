"""How special rules read in a replay: each use with its cost, counters, cards and pools."""

from typing import NamedTuple

from fairfight.sim.engine import events
from fairfight.sim.engine.events import Noted
from fairfight.sim.gamefile.special.gathering import AURA
from fairfight.sim.rules.abilities.decks import cards_of
from fairfight.sim.rules.abilities.prices import paid_from
from fairfight.sim.rules.packing import Packed
from fairfight.sim.rules.skirmish.bystanders import HIT

_SETS = {2: "a double", 3: "a triple", 4: "a quad"}


class Said(NamedTuple):
    kind: str
    text: str
    details: dict[str, float | str]


def spoken(name: str) -> str:
    return name.replace("_", " ")


class SpecialWords:
    def __init__(self, packed: Packed) -> None:
        self._packed, self._game = packed, packed.plan.game

    def use(self, note: Noted, paid: list[Noted], name: str) -> Said | None:
        _, ability = list(self._packed.special.bills)[note.a]
        if ability not in self._game.special.abilities or self._game.special.abilities[ability].quiet:
            return None
        if ability.startswith(HIT):
            return Said("stray", f"{name} has hit a bystander instead.", {"ability": ability})
        costs, spent = paid_from(self._game, ability), []
        for cost, amount, face in ((costs[it.a], it.target, it.b) for it in paid):
            if cost in self._game.special.pools:
                dice = f"a {face}" if amount == 1 else f"{_SETS.get(amount, f'a set of {amount}')} of {face}s"
                spent.append(f"{dice} from {spoken(cost)}")
            elif cost in self._game.file.counters:
                spent.append(f"{amount} {spoken(cost)}")
        price = f", for {' and '.join(spent)}" * bool(spent)
        verb = "sets off" if list(self._game.special.abilities[ability].on) == ["crossed"] else "uses"
        return Said("ability", f"{name} {verb} {spoken(ability)}{price}.", {"ability": ability})

    def counter(self, note: Noted, name: str) -> Said | None:
        """Those that only limit an ability's uses are not told."""
        counter, row = list(self._packed.plan.counters.items())[note.a]
        word, details = spoken(counter), dict[str, float | str]({counter: note.b, "counter": counter, "value": note.b})
        if counter not in self._game.file.counters:
            ability = counter.rpartition(" ")[0]
            is_told = counter == AURA.format(ability) and not self._game.special.abilities[ability].quiet
            under = (
                f"now under {spoken(ability)}{f' {note.b}' * (row.max > 1)}"
                if note.b
                else f"no longer under {spoken(ability)}"
            )
            return Said("counter", f"{name} is {under}.", details) if is_told else None
        who = name if row.held_by == "figure" else "the game" if row.held_by == "game" else f"{name}'s {row.held_by}"
        is_spent = any(counter in it.costs for it in self._game.special.abilities.values())
        is_a_state = row.max == 1 and row.held_by == "figure" and not is_spent
        said = f"is {'now' if note.b else 'no longer'} {word}" if is_a_state else f"has {word} {note.b}"
        return Said("counter", f"{who} {said}.", details)

    def card(self, note: Noted, name: str) -> Said:
        deck = list(self._game.special.decks)[note.a]
        face = cards_of(self._game, deck)[note.b].face
        if note.what == events.ADDED:
            cards = f"the card {face}" + f" {note.target} times" * (note.target > 1)
            return Said("card", f"{name} shuffles {cards} into {spoken(deck)}.", {"deck": deck})
        return Said("card", f"{name} draws {face} from {spoken(deck)}.", {"deck": deck, "card": face})

    def pool(self, note: Noted, name: str) -> Said:
        counts = note.roll.row[: len(self._packed.rules.special.pools[note.a].cards)]
        pool = list(self._game.special.pools)[note.a]
        dice = " ".join(str(face) for face in range(len(counts), 0, -1) for _ in range(counts[face - 1]))
        return Said("pool", f"{name}'s side rolls its {spoken(pool)}: {dice}.", {"pool": pool})
