"""A bout's plan. The engine, the shortcuts and the exact solver all start from here."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from fairfight.sim.errors import Place
from fairfight.sim.formula.terms import FIGHT, Term, constant, read, term
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.native import layout
from fairfight.sim.rules.bout.settings import Settings
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.plan import CLOSED, Kind, Pairing, Plan, Roster
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.steps import attack_rules, clock_rule, dice_free
from fairfight.sim.rules.troops import Weapon, count_rule, muster, score_of
from fairfight.sim.rules.vocabulary import HEAD_COUNTS


@dataclass(frozen=True)
class Contingent(Kind):
    """A squad in a bout, where each is a kind of its own."""

    figures: range
    opening: tuple[bool, ...]
    """For each weapon."""

    @property
    def squad(self) -> Squad:
        return self.troop.fighter.squad

    @property
    def volley(self) -> int:
        """Where they are always as many, the attacks that each figure makes in its go."""
        return int(self.troop.weapons[0].attacks.outputs[0].value) if any(self.pairings) else 0


class BoutPlan(Plan):
    settings: Settings

    def __init__(self, game: Game, sides: tuple[Side, ...], settings: Settings) -> None:
        self.game, self.settings = game, settings
        distance = constant(settings.range)
        if settings.moves:
            distance = term("max", constant(0), term("subtract", distance, read(CLOSED)))
        self._fixed = {"range": distance}
        self.fighters = [Fighter(squad, n, army=side.figures) for n, side in enumerate(sides) for squad in side.squads]
        ends = list(accumulate(fighter.squad.count for fighter in self.fighters))
        self.kinds = self.squads = [
            self._contingent(fighter, range(end - fighter.squad.count, end))
            for fighter, end in zip(self.fighters, ends, strict=True)
        ]
        self.clock = self._clock()
        self.kinds = self.squads = self.without_idle_counters(self.squads)
        self.rosters = [Roster(number, squad.side, squad.figures) for number, squad in enumerate(self.squads)]
        self.first_round = 0 if any(any(squad.opening) for squad in self.squads) else 1
        self.squad_of = [number for number, squad in enumerate(self.squads) for _ in squad.figures]
        self.sides = (range(sides[0].figures), range(sides[0].figures, ends[-1]))

    def scope(self, own: Fighter, target: Fighter | None = None) -> Scope:
        among_friends = target is not None and target.side == own.side
        return Scope(self.game, own, target, {"range": constant(0)} if among_friends else self._fixed)

    @cached_property
    def goes(self) -> list[range]:
        """The figures of each side, squad or figure that has a go of its own."""
        if self.settings.goes_by == "figure":
            return [range(figure, figure + 1) for figure in range(len(self.squad_of))]
        return list(self.sides) if self.settings.goes_by == "side" else [squad.figures for squad in self.squads]

    @cached_property
    def reads_new_losses_early(self) -> bool:
        """Before the end of a round."""
        upkeep = (squad.troop.turn_start for squad in self.squads)
        early = (*filter(None, upkeep), *(pairing.attack for pairing in self.pairings), *self.decisions)
        return any(fact.name == "new_losses" for it in early for fact in it.facts)

    @property
    def looks_for_stalemates(self) -> bool:
        """Not if a rule can tell one round from the next."""
        return not (self.reads("round") or self.reads_new_losses_early)

    @cached_property
    def is_interchangeable(self) -> bool:
        """Whether the order of the figures within a squad makes no difference."""
        settings, weapons = self.settings, [weapon for squad in self.squads for weapon in squad.troop.weapons]
        blows = (layout.DEALS, layout.DEALS_PACKETS, layout.ROUTS)
        return (
            (settings.target[-1] == "random" or settings.target[0] in ("weakest", "strongest"))
            and all(fact.about == FIGHT or fact.name in HEAD_COUNTS for fact in self.facts)
            and not (settings.moves or settings.activations or settings.goes_by == "figure")
            and all((weapon.reload, weapon.ammo, weapon.aims_at_friends) == (1, 0, False) for weapon in weapons)
            and not any(rule.gives(k) for rule in self.effects for k in range(len(rule.outputs)) if k not in blows)
        )

    def must_close(self, weapon: Weapon) -> int:
        """How many whole steps of the starting range must be closed before the weapon reaches."""
        return (
            0
            if weapon.reach is None or weapon.aims_at_friends
            else max(0, math.ceil(self.settings.range - weapon.reach))
        )

    @cached_property
    def is_plain(self) -> bool:
        """Whether figures only trade single blows of damage at fixed odds, and each squad falls in the order listed.

        Then a squad's attacks are one volley, and a side's whole state is how much health it has left.
        """
        return (
            self.falls_in_order
            and not self.facts
            and (self.settings.excess, self.settings.rolls) == ("lost", "figure")
            and not any(
                rule.gives(column) for rule in self.effects for column in range(layout.DEALS + 1, len(rule.outputs))
            )
        )

    @cached_property
    def falls_in_order(self) -> bool:
        """Whether figures always make the same attacks, and all aim at one enemy until it is out."""
        settings = self.settings
        return (
            set(settings.target) <= {"weakest", "most_hurt", "listed"}
            and settings.aim == "one_at_a_time"
            and not (settings.moves or settings.activations or settings.order == "strikes")
            and self.first_round == 1
            and all(map(self._is_plain, self.squads))
        )

    def _is_plain(self, squad: Contingent) -> bool:
        troop = squad.troop
        enemies = sum(other.side != squad.side for other in self.squads)
        return (
            not troop.start.rolls_dice
            and not (troop.turn_start or troop.round_end)
            and len(troop.weapons) <= 1
            and all(
                weapon.attacks.outputs[0].is_constant and (weapon.reload, weapon.ammo) == (1, 0)
                for weapon in troop.weapons
            )
            and not any(weapon.aims_at_friends for weapon in troop.weapons)
            and all(len(pairings) in (0, enemies) for pairings in squad.pairings)
            and not any(map(self.must_close, troop.weapons))
            and all(
                pairing.aim.outputs == (constant(1),) for pairings in squad.pairings for pairing in pairings.values()
            )
        )

    def _contingent(self, fighter: Fighter, figures: range) -> Contingent:
        bout, troop = self.game.file.bout, muster(self.game, fighter, self._fixed)
        opening = (
            number_setting(self.scope(weapon.bearer), bout.opening, "bout", "opening") for weapon in troop.weapons
        )
        move = (
            count_rule(self.scope(fighter), bout.move, "bout", "move")
            if bout.move is not None and troop.weapons
            else None
        )
        initiative = None
        if self.settings.order == "cards":
            initiative = count_rule(self.scope(fighter), bout.cards, "bout", "cards")
        elif self.settings.order == "initiative" and bout.initiative is not None:
            initiative = Rule.of([score_of(self.scope(fighter), bout.initiative, "bout", "initiative")])
        pairings = tuple(map(self._aimed, troop.weapons))
        return Contingent(troop, fighter.side, pairings, move, initiative, figures, tuple(map(bool, opening)))

    def _aimed(self, weapon: Weapon) -> dict[int, Pairing]:
        pairings = {}
        for number, target in enumerate(self.fighters):
            if (target.side == weapon.bearer.side) == weapon.aims_at_friends:
                when, attack = attack_rules(self.scope(weapon.bearer, target))
                if when is not constant(0) or self.settings.aim == "all_first":
                    scores = [] if weapon.aims_at_friends else self._scores(self.scope(weapon.bearer, target))
                    pairings[number] = Pairing(attack, Rule.of([when, *scores]))
        return pairings

    def _scores(self, scope: Scope) -> list[Term]:
        rules = zip(self.settings.target, self.game.file.bout.target, strict=True)
        return [
            dice_free(score_of(scope, written, "bout", "target"), self.game.formula(written, "bout", "target").place)
            for rule, written in rules
            if rule == "formula"
        ]

    def _clock(self) -> Rule | None:
        written = self.game.file.bout.ends
        place = self.game.formula(written, "bout", "ends").place
        scope = Scope(self.game, fixed={"range": constant(self.settings.range)})
        return clock_rule(scope.number(written, "bout", "ends"), place)


def can_attack(game: Game, unit: str) -> bool:
    fighter = Fighter(Squad(unit, game.label(unit), 1))
    scopes = (Scope(game, replace(fighter, weapon=weapon)) for weapon in game.weapons(unit))
    return any(
        scope.stat("attacks", Place(game.id)).count(scope.written("attacks")) is not constant(0) for scope in scopes
    )
