"""Who is under which `always` ability. Each is a counter of its targets', which the layers of their stats read."""

from fairfight.sim.engine.abilities.carrying import carry_along
from fairfight.sim.engine.abilities.subjects import candidates, is_subject, preferred_subject, squads_near
from fairfight.sim.engine.counters import change_counter, let_go
from fairfight.sim.engine.facts import set_fact
from fairfight.sim.engine.fight import Fight, abilities_of, mates_of, members_for, members_of
from fairfight.sim.engine.formulas import roll_alone
from fairfight.sim.engine.special import NOT_PICKED, PICKED_IN
from fairfight.sim.engine.state import DOWN, IN, Piece
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Ability

PASSES = 5
"""One ability can grant or cancel another, so they are gone through again until nothing changes."""


@inlined
def refresh(fight: Fight) -> None:
    """After an attack, an ability or a move."""
    rules, special = fight.rules.special, fight.state.special
    if special.carried and special.auras_are_stale:
        carry_along(fight)
    let_go(fight)
    if len(rules.auras) and (special.auras_are_stale or rules.auras_drift) and not fight.state.together:
        for _ in range(PASSES):
            if not (_settle_auras(fight) and rules.auras_change):
                break
    special.auras_are_stale &= fight.state.together


@inlined
def _is_there(piece: Piece) -> bool:
    """One that is falling or out stays under what it was under, for its last abilities."""
    return piece.state == IN or (piece.state == DOWN and not piece.is_falling)


@inlined
def strength_of(fight: Fight, bearer: Piece, ability: Ability) -> int:
    """The `x` of an `always` ability, or 1, while it holds."""
    is_on = ability.moments >> v.ALWAYS & 1 != 0 and ability.while_down == (bearer.state == DOWN)
    return roll_alone(fight, ability.ready, bearer, fight.scratch.luck)[0] if is_on else 0


@compiled
def _settle_auras(fight: Fight) -> bool:
    """Returns whether anything has changed."""
    auras, has_changed = fight.rules.special.auras, False
    for squad in fight.squads:
        for bearer in members_for(fight, squad, v.ALWAYS):
            if _is_there(bearer):
                for ability in abilities_of(fight, bearer):
                    if ability.aura != v.NOBODY:
                        _spread(fight, bearer, ability, strength_of(fight, bearer, ability))
    for aura in range(len(auras)):
        under, fact = fight.scratch.under[aura], v.FIRST_COUNTER + auras[aura]
        for squad in fight.squads:
            for number in range(squad.first, squad.end):
                piece, count, under[number] = (
                    fight.pieces[number],
                    min(under[number], fight.rules.counter_max[auras[aura]]),
                    0,
                )
                if _is_there(piece) and count != piece.facts[fact].now:
                    change_counter(fight, piece, auras[aura], count - piece.facts[fact].now, piece, True)
                    set_fact(piece, fact, count)
                    has_changed = True
    return has_changed


@compiled
def _spread(fight: Fight, bearer: Piece, ability: Ability, strength: int) -> None:
    """One that is for only so many is on those that the script would pick."""
    if strength and ability.targets:
        _spread_over_some(fight, bearer, ability, strength)
    elif strength:
        near = squads_near(fight, bearer, ability)
        for squad in fight.squads:
            for target in candidates(fight, bearer, ability, squad, near):
                if is_subject(fight, bearer, ability, target, False):
                    _put_under(fight, target, ability, strength)


@inlined
def _spread_over_some(fight: Fight, bearer: Piece, ability: Ability, strength: int) -> None:
    """An ability that is being used has its own marks, which are put aside meanwhile."""
    marks, picked = fight.scratch.caught, fight.subjects[0 : fight.state.special.use.picked]
    for place in range(len(picked)):
        marks[place], fight.pieces[picked[place]].subject = fight.pieces[picked[place]].subject, NOT_PICKED
    for _ in range(min(len(fight.pieces), roll_alone(fight, ability.targets, bearer, fight.scratch.luck)[0])):
        chosen = preferred_subject(fight, bearer, ability, False, fight.state.luck)
        if chosen != v.NOBODY:
            fight.pieces[chosen].subject = PICKED_IN
            _put_under(fight, fight.pieces[chosen], ability, strength)
    for squad in fight.squads:
        for piece in members_of(fight, squad):
            piece.subject = NOT_PICKED
    for place in range(len(picked)):
        fight.pieces[picked[place]].subject = marks[place]


@inlined
def _put_under(fight: Fight, target: Piece, ability: Ability, strength: int) -> None:
    under = fight.scratch.under[ability.aura]
    under[target.number] = under[target.number] + strength if ability.stacks else max(under[target.number], strength)
    for mate in mates_of(fight, target) if ability.takes_whole_squads else fight.pieces[0:0]:
        under[mate.number] = max(under[mate.number], strength)
