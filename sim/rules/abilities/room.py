"""How much room a game needs for the events that wait, and for the rolls that are still to be given out."""

from contextlib import suppress

from fairfight.sim import limits
from fairfight.sim.errors import TooBigError
from fairfight.sim.gamefile.special.schema import CALLS
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.borne import Borne, moments_of
from fairfight.sim.rules.outcome_table import SlotOf, possible_rows
from fairfight.sim.rules.plan import Plan
from fairfight.sim.rules.rule import Rule

MOST_PENDING = 20_000


def most_pending(plan: Plan) -> int:
    """Each loss of health can set off each of a figure's abilities, and each death those of all its friends."""
    reacting = [it for kind in plan.kinds for it in kind.abilities if _reacts(it)]
    calls = sum(len(plan.game.special.abilities[name].calls(*CALLS)) for name in plan.in_play)
    pieces = causes = plan.rosters[-1].pieces.stop
    if any("friend_destroyed" in it.ability.on for it in reacting):
        causes += pieces**2
    if any("crossed" in it.ability.on for it in reacting):
        causes += v.FEATURES // 20
    reacting = [it for it in reacting if moments_of(it) >> v.HURT & 0b11111]
    if (
        any(it.ability.targets != 1 or it.ability.attacks is not None for it in reacting)
        or len({it.name for it in reacting}) > 1
    ):
        causes += sum(len(it.pieces) * plan.kinds[it.kind].troop.most_health for it in plan.rosters)
    each = max(sum(map(_reacts, kind.abilities)) for kind in plan.kinds)
    return min(
        MOST_PENDING,
        2 + 3 * each * causes + (2 * pieces + 4 * calls + len(plan.game.special.abilities)) * bool(calls),
    )


def most_rolls(plan: Plan, slot_of: SlotOf) -> int:
    def most(rule: Rule) -> int:
        with suppress(TooBigError):
            return int(max((row[0] for row in possible_rows(rule, tuple(map(slot_of, rule.facts)))), default=0))
        return limits.ATTACKS

    by_kind = [
        sum(
            max(map(most, {weapon.attacks, *(it.whole.attacks or weapon.attacks for it in aimed.values())}))
            for weapon, aimed in zip(kind.troop.weapons, kind.pairings, strict=True)
        )
        for kind in plan.kinds
    ]
    return 1 + sum(len(it.pieces) * by_kind[it.kind] for it in plan.rosters)


def _reacts(borne: Borne) -> bool:
    """Whether its events wait in the queue, leaving calls aside."""
    return moments_of(borne) & ~(1 << v.CALLED | 1 << v.REST) >= 1 << v.MOVED
