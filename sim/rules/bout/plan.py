"""A bout's plan. The engine, the shortcuts and the exact solver all start from here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.terms import FIGHT, Term, constant, read, term
from fairfight.sim.gamefile.game import Game, Value
from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.gamefile.vocabulary import OF_A_TABLE
from fairfight.sim.native import layout
from fairfight.sim.rules.abilities.borne import in_play
from fairfight.sim.rules.abilities.summons import summoned
from fairfight.sim.rules.bout.settings import Settings
from fairfight.sim.rules.kinds import Kind, Roster
from fairfight.sim.rules.layers import listed_by
from fairfight.sim.rules.names import Fighter, Scope, dice_free
from fairfight.sim.rules.plan import CLOSED, Plan
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.steps import clock_rule
from fairfight.sim.rules.troops import Weapon, count_rule, muster, score_of
from fairfight.sim.rules.vocabulary import HEAD_COUNTS

_NO_MISSION = {name: constant(int(name == "in_sight")) for name in OF_A_TABLE if name != "charged"}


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

    def __init__(
        self,
        game: Game,
        sides: tuple[Side, ...],
        settings: Settings,
        rests: tuple[str, ...] | None = None,
        unset: Sequence[str] = (),
    ) -> None:
        """`unset` are counters that are known to stay at 0."""
        self.game, self.settings, self.rests = game, settings, rests
        distance = constant(settings.range)
        if settings.moves:
            distance = term("max", constant(0), term("subtract", distance, read(CLOSED)))
        self._fixed = {"range": distance, **_NO_MISSION, **{f"counter {name}": constant(0) for name in unset}}
        self.in_play = in_play(
            game, (squad for side in sides for squad in side.squads if squad.count), rests=rests or ()
        )
        reserves = summoned(game, [side.squads for side in sides], self.in_play)
        listed = [
            (Fighter(squad, number, army=side.figures), place >= len(side.squads))
            for number, side in enumerate(sides)
            for place, squad in enumerate((*side.squads, *_within_limits(reserves[number], side)))
        ]
        ends = list(accumulate(fighter.squad.count for fighter, _ in listed))
        self.rosters = [
            Roster(number, fighter.side, range(end - fighter.squad.count, end), is_reserve)
            for number, ((fighter, is_reserve), end) in enumerate(zip(listed, ends, strict=True))
        ]
        self.summoned = {
            (it.side, it.squad.unit): number for number, (it, is_reserve) in enumerate(listed) if is_reserve
        }
        unpaired = [self._contingent(it, roster.pieces) for (it, _), roster in zip(listed, self.rosters, strict=True)]
        self.kinds = self.squads = self.paired(unpaired, keeps_barred=settings.aim == "all_first")
        self.clock = self._clock()
        self.kinds = self.squads = self.without_idle_counters(self.squads)
        if settings.aim == "all_first" and any(it.priority for it in self.pairings):
            cause = "targets cannot be shared out beforehand where must_target forces them"
            raise InputError(cause, "Use one_at_a_time.", game.place("bout", "aim"))
        self.first_round = 0 if any(any(squad.opening) for squad in self.squads) else 1
        self.squad_of = [number for number, squad in enumerate(self.squads) for _ in squad.figures]
        second = next(it.pieces.start for it in self.rosters if it.team)
        self.sides = (range(second), range(second, ends[-1]))

    def scope(self, own: Fighter, target: Fighter | None = None) -> Scope:
        among_friends = target is not None and target.side == own.side
        return Scope(
            self.game,
            own,
            target,
            self._fixed | {"range": constant(0)} if among_friends else self._fixed,
            self.in_play,
        )

    def _teams(self) -> tuple[str, Sequence[str]]:
        return "", ("attacking", "defending")

    @property
    def declares_attacks(self) -> bool:
        return self.settings.aim == "after_roll"

    @cached_property
    def needs_engine(self) -> bool:
        return super().needs_engine or self.settings.targets[0] != self.settings.targets[1]

    @property
    def unset_counters(self) -> list[str]:
        """Those that are read though nothing in the bout sets them, such as the cover that only terrain gives."""
        read = set() if self.needs_engine else {fact.tag for fact in self.facts if fact.name == "counter"}
        return [
            name
            for number, name in enumerate(self.game.file.counters)
            if name in read and not self.sets_counter(number)
        ]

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
        """Not if a rule can tell one round from the next, nor among special rules."""
        return not (self.needs_engine or self.reads("round") or self.reads_new_losses_early)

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
            not self.needs_engine
            and set(settings.target) <= {"weakest", "most_hurt", "listed"}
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
        bout, troop = self.game.file.bout, muster(self.scope(fighter), fighter)
        opening = (
            number_setting(self.scope(weapon.bearer), bout.opening, "bout", "opening") for weapon in troop.weapons
        )
        move = (
            count_rule(self.scope(fighter), bout.move, "bout", "move")
            if bout.move is not None and (troop.weapons or self.in_play)
            else None
        )
        initiative = None
        if self.settings.order == "cards":
            initiative = count_rule(self.scope(fighter), bout.cards, "bout", "cards")
        elif self.settings.order == "initiative" and bout.initiative is not None:
            initiative = Rule.of([score_of(self.scope(fighter), bout.initiative, "bout", "initiative")])
        actions = None if bout.actions is None else count_rule(self.scope(fighter), bout.actions, "bout", "actions")
        return Contingent(
            troop, fighter.side, (), move, initiative, figures, tuple(map(bool, opening)), actions=actions
        )

    def _preferences(self, scope: Scope) -> tuple[list[Term], tuple[Rule | None, ...]]:
        assert scope.own
        written, key = self.game.file.bout.target_of(scope.own.side)
        rules = zip(self.settings.targets[scope.own.side], written, strict=True)
        return [
            dice_free(score_of(scope, it, *key), self.game.formula(it, *key).place)
            for rule, it in rules
            if rule == "formula"
        ], ()

    def _must_target(self) -> tuple[Value, tuple[str | int, ...]]:
        return self.game.file.bout.must_target, ("bout", "must_target")

    def _clock(self) -> Rule | None:
        written = self.game.file.bout.ends
        place = self.game.formula(written, "bout", "ends").place
        scope = Scope(self.game, fixed={"range": constant(self.settings.range)})
        return clock_rule(scope.number(written, "bout", "ends"), place)


def _within_limits(reserves: list[Squad], side: Side) -> list[Squad]:
    room = (limits.FIGURES + limits.SUMMONED - side.figures) // max(1, len(reserves))
    return [replace(it, count=min(it.count, room)) for it in reserves]


def can_attack(game: Game, unit: str) -> bool:
    """With a weapon, or with an ability that harms or summons."""
    fighter = Fighter(Squad(unit, game.label(unit), 1))
    abilities = in_play(game, [fighter.squad])
    for ability in (game.special.abilities[name] for name in listed_by(game, fighter.squad)):
        if ability.steps.summons or (ability.aims_at in ("enemies", "everyone") and not ability.is_always):
            return True
    scopes = (Scope(game, replace(fighter, weapon=weapon), in_play=abilities) for weapon in game.weapons(unit))
    return any(
        scope.stat("attacks", Place(game.id)).count(scope.written("attacks")) is not constant(0) for scope in scopes
    )
