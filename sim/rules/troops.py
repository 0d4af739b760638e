"""The rules of one squad that do not depend on whom it faces, or on whether there is a table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place, TooBigError
from fairfight.sim.formula.operations import Number
from fairfight.sim.formula.solver import Solver
from fairfight.sim.formula.terms import Term, constant, term, truth
from fairfight.sim.gamefile.checking import Value
from fairfight.sim.gamefile.game import WEAPON_STATS, Game
from fairfight.sim.native import layout
from fairfight.sim.rules.keeping import kept
from fairfight.sim.rules.names import Fighter, Scope, dice_free
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import fixed, number_stat
from fairfight.sim.rules.steps import upkeep_rule


@dataclass(frozen=True)
class Weapon:
    """A weapon in the hands of one kind of figure."""

    bearer: Fighter
    attacks: Rule
    reach: Number | None
    reload: int
    ammo: int
    """0 is no limit."""
    aims_at_friends: bool
    answer: Rule
    """Its outputs are the `[answer]` table's: free, when_lost, needs_reach."""
    is_lent: bool = False
    """Only an ability attacks with it."""

    @property
    def is_carried(self) -> bool:
        return not (self.is_lent or self.bearer.ability)


@dataclass(frozen=True)
class Troop:
    fighter: Fighter
    start: Rule
    """Its outputs are a figure's health, and then each counter."""
    most_health: int
    turn_start: Rule | None
    round_end: Rule | None
    weapons: tuple[Weapon, ...]
    """Those that make any attacks."""
    turn_end: Rule | None = None


@kept
def muster(unarmed: Scope, fighter: Fighter) -> Troop:
    game = unarmed.game

    def scope(weapon: str = "") -> Scope:
        return Scope(game, replace(fighter, weapon=weapon), None, unarmed.fixed, unarmed.in_play)

    start = _start(scope())
    weapons = tuple(filter(None, (_weapon(scope(weapon)) for weapon in fighter.squad.weapons(game))))
    turn_start, round_end, turn_end = (upkeep_rule(scope(), it) for it in ("turn_start", "round_end", "turn_end"))
    return Troop(fighter, start, _most_health(start), turn_start, round_end, weapons, turn_end)


def count_rule(scope: Scope, written: Value, *key: str | int) -> Rule:
    """A whole number of 0 or more, such as a move."""
    return Rule.of([scope.bind(written, *key).count(scope.game.formula(written, *key).place)])


def score_of(scope: Scope, written: Value, *key: str | int) -> Term:
    """A number that is only compared with others."""
    return term("score", scope.number(written, *key))


def _start(scope: Scope) -> Rule:
    assert scope.own
    game, stats = scope.game, scope.own.squad.stats(scope.game)
    place = scope.written("health")
    health = scope.stat("health", place).number(place)
    if not health.rolls and not health.facts:
        fixed(health, place, 1, limits.HEALTH)
    outputs = [_within(health, 1, limits.HEALTH, place)]
    tags = (*game.file.units[scope.own.squad.unit].tags, *game.file.defaults.tags)
    tags += tuple(tag for name in scope.own.squad.upgrades for tag in game.file.upgrades[name].tags)
    for name, counter in game.file.counters.items():
        key = ("units", scope.own.squad.unit, name) if name in stats else ("counters", name, "start")
        written = stats.get(name, 1 if name in tags else counter.start)
        place = game.formula(written, *key).place
        outputs.append(_within(scope.number(written, *key), 0, counter.max, place))
    return Rule.of(outputs)


def _within(start: Term, low: int, high: int, place: Place) -> Term:
    if start.facts:
        raise InputError("this cannot read what changes during a fight", "Use stats, dice and rulings alone.", place)
    return term("min", term("max", term("whole", start, place=place), constant(low)), constant(high))


def _most_health(start: Rule) -> int:
    health = start.only([0])
    try:
        return int(max(Solver(200_000).spread(health.terms[0], {})))
    except TooBigError:
        return limits.HEALTH


def _weapon(scope: Scope) -> Weapon | None:
    assert scope.own
    place = scope.written("attacks")
    attacks = scope.stat("attacks", place).count(place)
    if attacks.is_constant and not fixed(attacks, place, 0, limits.ATTACKS):
        return None
    return weapon_of(scope, Rule.of([term("few_enough", attacks, place=place)]))


def weapon_of(scope: Scope, attacks: Rule) -> Weapon:
    assert scope.own
    game = scope.game
    row = game.file.weapons.get(scope.own.weapon)
    given = [stat for stat in WEAPON_STATS if scope.has(stat) and stat not in (*game.file.counters, *game.tags)]
    tests = []
    for key, written in game.file.answer:
        at = game.formula(written, "answer", key).place
        tests.append(truth(dice_free(scope.number(written, "answer", key), at)))
    return Weapon(
        scope.own,
        attacks,
        reach=number_stat(scope, "reach", whole=False) if "reach" in given else None,
        reload=max(1, int(number_stat(scope, "reload", high=limits.ROUNDS))) if "reload" in given else 1,
        ammo=int(number_stat(scope, "ammo")) if "ammo" in given else 0,
        aims_at_friends=row is not None and row.aims_at == "friends",
        answer=Rule.of(tests),
    )


def columns_that_matter(game: Game, effects: Iterable[Rule], others: Iterable[Rule]) -> frozenset[int]:
    """The columns of `effects` (attacks and upkeep) without the counters that nothing comes to read."""
    effects, counters = list(effects), list(game.file.counters)
    always = {fact for rule in others for fact in rule.facts}
    columns = frozenset(range(layout.GIVES))
    while True:
        read = always.union(*(rule.only(columns).facts for rule in effects)) if counters else always
        live = [counters.index(fact.tag) for fact in read if fact.name == "counter"]
        more = columns | {change + 2 * counter for counter in live for change in (layout.GIVES, layout.GAINS)}
        if more == columns:
            return columns
        columns = more
