"""The order of play, and the other settings that bouts and tables share."""

from collections.abc import Callable
from dataclasses import dataclass

from fairfight.sim.errors import InputError, Place


@dataclass(frozen=True)
class OrderOfPlay:
    """docs/rules.md says what each means."""

    order: str
    first: str
    rolls: str
    initiative_by: str
    initiative_each: str
    ties: str
    weapons: str
    aim: str
    given_by: str
    excess: str
    activations: int
    rounds: int
    move_and_attack: bool
    has_actions: bool

    @property
    def goes_by(self) -> str:
        """Who has a go: each "side", "squad" or "figure"."""
        return {"cards": "squad", "squads": "squad", "initiative": self.initiative_by}.get(self.order, "side")

    @property
    def order_lasts(self) -> bool:
        """Whether the order of goes is found once, for the whole game."""
        if self.order == "initiative":
            return self.initiative_each == "bout"
        return self.order not in ("cards", "squads", "figures") and self.first != "coin_each_round"

    def check(self, has_initiative: bool, place_of: Callable[[str], Place]) -> None:
        if self.order == "initiative" and not has_initiative:
            fix = 'Add one, such as initiative = "d20 + speed".'
            raise InputError("there is no formula for initiative", fix, place_of("order"))
        if self.activations and self.order not in ("alternate", "simultaneous"):
            fix = "Use alternate or simultaneous, or set activations = 0."
            raise InputError(f"activations cannot be limited under {self.order}", fix, place_of("activations"))
        if self.has_actions and (self.aim != "one_at_a_time" or self.order == "strikes"):
            key, fix = ("order", "alternate") if self.order == "strikes" else ("aim", "one_at_a_time")
            cause = "with actions a figure finishes before the next begins, so its attacks cannot wait for others"
            raise InputError(cause, f"Use {fix}.", place_of(key))
        if self.aim != "one_at_a_time" and self.order == "strikes":
            when = "first" if self.aim == "all_first" else "after the roll"
            raise InputError(
                f"targets cannot be picked {when} with single strikes", "Use one_at_a_time.", place_of("aim")
            )

    def order_in_words(self, on_a_table: bool) -> str:
        sides, listed = ("teams", "the first seat starts") if on_a_table else ("sides", "the first side starts")
        first = {"coin": "a coin picks who starts", "listed": listed}.get(
            self.first, "a coin each round picks who starts"
        )
        at_once = "all move and then all attack" if on_a_table else "both sides attack at once"
        fallen = "" if on_a_table else ", and the fallen do not strike back"
        return {
            "alternate": f"teams take turns, and {first}" if on_a_table else f"sides take turns, {first}{fallen}",
            "simultaneous": f"{at_once}, so the fallen still strike",
            "strikes": f"{sides} trade single strikes, {first}{fallen}",
            "cards": f"squads act in card order{fallen}",
            "squads": f"{sides} take turns to activate a squad, and {first}",
            "figures": f"{sides} take turns to activate a figure, and {first}",
            "initiative": f"initiative by {self.initiative_by}, once a {self.initiative_each} (ties: {self.ties})",
        }[self.order]
