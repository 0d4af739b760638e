"""Everything that a bout needs to be played, as rules. The kernel and the exact solver both start from here."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from fairfight.sim.errors import Place
from fairfight.sim.formula.terms import FIGHT, Fact, Term, constant, read, term
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.native import layout
from fairfight.sim.rules.bout.settings import Settings
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_setting, number_stat
from fairfight.sim.rules.steps import BoundSteps, attack_rules, attack_steps, clock_rule, dice_free
from fairfight.sim.rules.troops import Troop, Weapon, columns_that_matter, count_rule, muster, score_of

CLOSED = Fact(FIGHT, "closed")
"""How much of the starting range two figures have closed between them."""


class Pairing(NamedTuple):
    """One weapon against one squad."""

    attack: Rule
    aim: Rule
    """Its outputs are `when`, and then a score for each targeting rule that is a formula."""


@dataclass(frozen=True)
class Contingent:
    """A squad in a bout."""

    troop: Troop
    figures: range
    opening: tuple[bool, ...]
    """For each weapon."""
    pairings: tuple[dict[int, Pairing], ...]
    """For each weapon, by the squad that it can be aimed at."""
    move: Rule | None
    initiative: Rule | None
    """Its score, or how many cards it is dealt."""

    @property
    def side(self) -> int:
        return self.troop.fighter.side

    @property
    def squad(self) -> Squad:
        return self.troop.fighter.squad

    @property
    def volley(self) -> int:
        """In a plain bout or a drill, the attacks that each figure makes in its go."""
        return int(self.troop.weapons[0].attacks.outputs[0].value) if any(self.pairings) else 0


class Plan:
    """Figures are numbered through the squads of the first side, and then of the second."""

    def __init__(self, game: Game, sides: tuple[Side, ...], settings: Settings) -> None:
        self.game, self.settings = game, settings
        distance = constant(settings.range)
        if settings.moves:
            distance = term("max", constant(0), term("subtract", distance, read(CLOSED)))
        self._fixed = {"range": distance}
        self.fighters = [Fighter(squad, n, army=side.figures) for n, side in enumerate(sides) for squad in side.squads]
        ends = list(accumulate(fighter.squad.count for fighter in self.fighters))
        self.squads = [
            self._contingent(fighter, range(end - fighter.squad.count, end))
            for fighter, end in zip(self.fighters, ends, strict=True)
        ]
        self.clock = self._clock()
        self._drop_idle_counters()
        self.squad_of = [number for number, squad in enumerate(self.squads) for _ in squad.figures]
        self.sides = (range(sides[0].figures), range(sides[0].figures, ends[-1]))

    def scope(self, own: Fighter, target: Fighter | None = None) -> Scope:
        among_friends = target is not None and target.side == own.side
        return Scope(self.game, own, target, {"range": constant(0)} if among_friends else self._fixed)

    def attack_steps(self, arm: Weapon, target: Fighter) -> BoundSteps:
        return attack_steps(self.scope(arm.bearer, target))

    @cached_property
    def goes(self) -> list[range]:
        """The figures of each side, squad or figure that has a go of its own."""
        if self.settings.goes_by == "figure":
            return [range(figure, figure + 1) for figure in range(len(self.squad_of))]
        return list(self.sides) if self.settings.goes_by == "side" else [squad.figures for squad in self.squads]

    @property
    def effects(self) -> list[Rule]:
        """The rules whose rows are those of an attack."""
        upkeep = (rule for squad in self.squads for rule in (squad.troop.turn_start, squad.troop.round_end))
        return [*(pairing.attack for pairing in self._pairings()), *filter(None, upkeep)]

    @property
    def decisions(self) -> list[Rule]:
        """All other rules but the clock."""
        arms = (rule for squad in self.squads for arm in squad.troop.weapons for rule in (arm.attacks, arm.answer))
        squads = (rule for squad in self.squads for rule in (squad.move, squad.initiative))
        return [*(pairing.aim for pairing in self._pairings()), *arms, *filter(None, squads)]

    @cached_property
    def facts(self) -> frozenset[Fact]:
        """All that any rule but the clock reads."""
        return frozenset(fact for rule in (*self.effects, *self.decisions) for fact in rule.facts)

    def reads(self, name: str) -> bool:
        return name in self._fact_names

    @cached_property
    def _fact_names(self) -> frozenset[str]:
        return frozenset(fact.name for fact in self.facts)

    @cached_property
    def is_interchangeable(self) -> bool:
        """Whether the order of the figures within a squad makes no difference."""
        settings, arms = self.settings, [arm for squad in self.squads for arm in squad.troop.weapons]
        blows = (layout.DEALS, layout.DEALS_PACKETS, layout.ROUTS)
        return (
            (settings.target[-1] == "random" or settings.target[0] in ("weakest", "strongest"))
            and all(fact.about == FIGHT for fact in self.facts)
            and not (settings.moves or settings.activations or settings.goes_by == "figure")
            and all((arm.reload, arm.ammo, arm.aims_at_friends) == (1, 0, False) for arm in arms)
            and not any(rule.gives(k) for rule in self.effects for k in range(len(rule.outputs)) if k not in blows)
        )

    @property
    def first_round(self) -> int:
        return 0 if any(any(squad.opening) for squad in self.squads) else 1

    def must_close(self, arm: Weapon) -> int:
        """How many whole steps of the starting range must be closed before the weapon reaches."""
        return 0 if arm.reach is None or arm.aims_at_friends else max(0, math.ceil(self.settings.range - arm.reach))

    def counted(self, tag: str) -> list[bool]:
        """Which squads a head count takes in."""
        scopes = [self.scope(fighter) for fighter in self.fighters]
        return [
            not tag or bool(number_stat(s, tag) if tag in self.game.tags else s.own and s.own.squad.unit == tag)
            for s in scopes
        ]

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
            and all(arm.attacks.outputs[0].is_constant and (arm.reload, arm.ammo) == (1, 0) for arm in troop.weapons)
            and not any(arm.aims_at_friends for arm in troop.weapons)
            and all(len(pairings) in (0, enemies) for pairings in squad.pairings)
            and not any(map(self.must_close, troop.weapons))
            and all(
                pairing.aim.outputs == (constant(1),) for pairings in squad.pairings for pairing in pairings.values()
            )
        )

    def _pairings(self) -> list[Pairing]:
        return [pairing for squad in self.squads for pairings in squad.pairings for pairing in pairings.values()]

    def _contingent(self, fighter: Fighter, figures: range) -> Contingent:
        bout, troop = self.game.file.bout, muster(self.game, fighter, self._fixed)
        opening = (number_setting(self.scope(arm.bearer), bout.opening, "bout", "opening") for arm in troop.weapons)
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
        return Contingent(
            troop, figures, tuple(map(bool, opening)), tuple(map(self._aimed, troop.weapons)), move, initiative
        )

    def _aimed(self, arm: Weapon) -> dict[int, Pairing]:
        pairings = {}
        for number, target in enumerate(self.fighters):
            if (target.side == arm.bearer.side) == arm.aims_at_friends:
                when, attack = attack_rules(self.scope(arm.bearer, target))
                if when is not constant(0) or self.settings.aim == "all_first":
                    scores = [] if arm.aims_at_friends else self._scores(self.scope(arm.bearer, target))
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

    def _drop_idle_counters(self) -> None:
        """Counting what nothing reads would only slow the kernel and multiply the solver's states."""
        if not self.game.file.counters:
            return
        columns = columns_that_matter(self.game, self.effects, self.decisions)
        starts = {0, *(1 + (column - layout.GIVES) // 2 for column in columns if column >= layout.GIVES)}

        def upkeep(rule: Rule | None) -> Rule | None:
            kept = rule and rule.only(columns)
            return kept if kept and any(map(kept.gives, columns)) else None

        for number, squad in enumerate(self.squads):
            old = squad.troop
            troop = replace(
                old, start=old.start.only(starts), turn_start=upkeep(old.turn_start), round_end=upkeep(old.round_end)
            )
            pairings = tuple(
                {target: pairing._replace(attack=pairing.attack.only(columns)) for target, pairing in aimed.items()}
                for aimed in squad.pairings
            )
            self.squads[number] = replace(squad, troop=troop, pairings=pairings)


def can_attack(game: Game, unit: str) -> bool:
    fighter = Fighter(Squad(unit, game.label(unit), 1))
    scopes = (Scope(game, replace(fighter, weapon=weapon)) for weapon in game.weapons(unit))
    return any(scope.stat("attacks", Place(game.id)).count() is not constant(0) for scope in scopes)
