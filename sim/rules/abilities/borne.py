"""The abilities that one kind of figure can use. To the engine each is one more weapon, with a moment and a price."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from fairfight.sim import limits
from fairfight.sim.formula.terms import Term, both, constant, term, truth
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.gamefile.special.schema import CALLS, Ability
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.prices import price_of
from fairfight.sim.rules.attacks import ability_scope
from fairfight.sim.rules.keeping import kept
from fairfight.sim.rules.layers import in_order, listed_by
from fairfight.sim.rules.names import Fighter, Scope, dice_free
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_setting
from fairfight.sim.rules.troops import Weapon, muster, weapon_of

_ONCE = Rule.of([constant(1)])
_OF_A_TURN = {"action", "turn_start", "turn_end", "go_end", "moved", "passed", "crossed"}


@dataclass(frozen=True)
class Borne:
    weapon: Weapon
    ability: Ability
    ready: Rule
    """Whether the figure has it and can pay. For an aura, its `x`, or 1."""
    targets: Rule | None
    """How many. None for all."""
    price: Rule | None
    advice: Rule | None
    """Unless it reads the target."""
    lent: Weapon | None
    """That it attacks with, if the figure makes no attacks of its own with it."""
    length: float
    """Of its area."""
    terrain_within: float

    @property
    def name(self) -> str:
        return self.weapon.bearer.ability

    @property
    def is_called(self) -> bool:
        """These come last, so that the engine need not look through them at each moment."""
        return self.ability.on == ("called",)

    @property
    def rules(self) -> list[Rule]:
        return list(filter(None, (self.ready, self.targets, self.price, self.advice)))


def in_play(
    game: Game, squads: Iterable[Squad], scenario: str = "", rests: Collection[str] = (), barred: Collection[str] = ()
) -> tuple[str, ...]:
    """The abilities that these squads have, and all that those can lead to, in the order of the file.

    `rests` are those that come before this fight of a run. They list those that are `barred`, but do not have them.
    """
    special, found = game.special, set[str]()
    waiting = [name for squad in dict.fromkeys(squads) for name in listed_by(game, squad)] if special.abilities else []
    waiting = [name for name in waiting if name not in barred]
    counters = {name: (*row.grants, *row.effects) for name, row in game.file.counters.items()}
    waiting += (it for name, given in counters.items() if name not in special.brought_by for it in given)
    while waiting:
        if (
            (name := waiting.pop()) in special.abilities
            and name not in found
            and scenario in (special.abilities[name].scenarios or [scenario])
            and (special.abilities[name].on != ("rest",) or name in rests)
        ):
            found.add(name)
            ability = special.abilities[name]
            waiting += special.listed.get(("weapons", ability.weapon), ())
            waiting += ability.calls(*CALLS)
            named = {part for key in ability.formulas for part in key}
            waiting += (*ability.grants, *ability.effects, *(path.rpartition(".")[2] for path in ability.changes))
            waiting += (it for counter in counters.keys() & {*named, *ability.counters} for it in counters[counter])
            for unit in game.file.units.keys() & {*ability.steps.summons, *ability.steps.becomes}:
                waiting += listed_by(game, Squad(unit, unit, 1))
    return tuple(name for name in special.abilities if name in found)


def barred_to_all(game: Game, fighters: Collection[Fighter], playing: tuple[str, ...]) -> set[str]:
    """The abilities that are listed with a test which none of these passes, and by no weapon."""
    tested = {name for it in fighters for name, test in it.squad.abilities(game).items() if isinstance(test, str)}
    armed = {name for key, listed in game.special.listed.items() if key[0] == "weapons" for name in listed}
    scopes = [Scope(game, it, in_play=playing) for it in fighters]
    return {
        name for name in playing if name in tested - armed and all(it.has_ability(name) is constant(0) for it in scopes)
    }


@kept
def borne_by(scope: Scope, fighter: Fighter) -> tuple[Borne, ...]:
    """In the order in which it takes them. One that holds on its bearer come what may is no more than a stat."""
    borne = _borne(replace(scope, own=fighter), in_order(scope.game, fighter, scope.in_play))
    return tuple(sorted(borne, key=lambda it: it.is_called))


def _borne(unarmed: Scope, names: Sequence[str]) -> Iterator[Borne]:
    assert unarmed.own
    called = _could_be_called(unarmed, names)
    for name in names:
        ability = unarmed.game.special.abilities[name]
        is_never_called = ability.on == ("called",) and name not in called
        if is_never_called or (unarmed.own.is_a_thing and set(ability.on) <= _OF_A_TURN):
            continue
        scope = Scope(unarmed.game, replace(unarmed.own, ability=name), None, unarmed.fixed, unarmed.in_play)
        had = constant(0) if ability.changes_attacks else scope.has_ability(name)
        if had is not constant(0) and not (ability.is_always and not ability.is_aura and scope.holds(name).is_constant):
            yield _one(scope, name, ability, had)


def _could_be_called(scope: Scope, names: Sequence[str]) -> set[str]:
    """Those that this figure could set off, or be made to use."""
    special = scope.game.special
    calling = {name: special.abilities[name] for name in names if special.abilities[name].calls(*CALLS)}
    armed = {name for key, listed in special.listed.items() if calling and key[0] == "weapons" for name in listed}
    called = [it for ability in calling.values() for it in ability.calls("orders")]
    for name, ability in calling.items():
        is_anyones = name in armed or {"attacked", "targeted"} & set(ability.on)
        if ability.on != ("called",) and (is_anyones or scope.has_ability(name) is not constant(0)):
            called += ability.calls("sets_off")
    for name in called:
        called += (it for it in special.abilities[name].calls("sets_off") if it not in called)
    return set(called)


def _one(scope: Scope, name: str, ability: Ability, had: Term) -> Borne:
    assert scope.own
    game, key, inside = scope.game, ("abilities", name), ability_scope(scope)
    price = price_of(scope, name, {})
    ready = scope.holds(name) if ability.is_always and not ability.is_aura else both(had, price.can_pay)
    if ability.is_aura and ability.x is not None:
        place = game.place(*key, "x")
        ready = term("min", dice_free(scope.ability_number(name).count(place), place), constant(limits.COUNTER_MAX))
    targets = advice = None
    if not ability.hits_all:
        place = game.formula(ability.targets, *key, "targets").place
        count = inside.bind(ability.targets, *key, "targets").count(place)
        targets = Rule.of([dice_free(count, place) if ability.is_aura else count])
    if ability.advice is not None and not advice_reads_target(game, name):
        advice = Rule.of([truth(inside.number(ability.advice, *key, "advice"))])
    lent = None
    if ability.weapon and all(it.bearer.weapon != ability.weapon for it in _carried(scope)):
        armed = Scope(game, replace(scope.own, weapon=ability.weapon, ability=""), None, scope.fixed, scope.in_play)
        lent = replace(weapon_of(armed, _ONCE), ammo=0, is_lent=True)
    reach = None if ability.reach is None else number_setting(inside, ability.reach, *key, "reach", whole=False)
    length = (
        number_setting(inside, getattr(ability, ability.area), *key, ability.area, whole=False) if ability.area else 0
    )
    reach = length if reach is None and ability.area in ("cone", "line") else reach
    at_friends = ability.aims_at in ("self", "friends", "squad", "side", "fallen", "carried")
    weapon = Weapon(scope.own, _ONCE, reach, 1, 0, at_friends, Rule.of([constant(1)] * 3))
    return Borne(
        weapon,
        ability,
        Rule.of([ready]),
        targets,
        Rule.of(list(price.amounts.values())) if price.amounts else None,
        advice,
        lent,
        float(length),
        float(number_setting(inside, ability.terrain_within, *key, "terrain_within", whole=False)),
    )


def _carried(scope: Scope) -> tuple[Weapon, ...]:
    assert scope.own
    fighter = replace(scope.own, ability="")
    return muster(Scope(scope.game, fighter, None, scope.fixed, scope.in_play), fighter).weapons


def advice_reads_target(game: Game, name: str) -> bool:
    advice = game.special.abilities[name].advice
    nodes = () if advice is None else game.formula(advice, "abilities", name, "advice").tree.walk()
    return any(node.kind == "target" or node.of_target for node in nodes)


def moments_of(*borne: Borne) -> int:
    moments = ((v.MOMENTS.index(moment), it.ability.while_down) for it in borne for moment in it.ability.on)
    return sum({1 << (v.STIRS if while_down and moment == v.TURN_START else moment) for moment, while_down in moments})
