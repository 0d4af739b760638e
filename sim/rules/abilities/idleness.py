"""What tells the engine, before any game, when it need not look at an ability or an aura."""

from fairfight.sim.formula.terms import Fact
from fairfight.sim.native import layout
from fairfight.sim.rules.abilities.borne import Borne, moments_of
from fairfight.sim.rules.kinds import Kind, Pairing
from fairfight.sim.rules.outcome_table import Slot, SlotOf, counters_among
from fairfight.sim.rules.plan import Plan
from fairfight.sim.rules.rule import Rule

_WATCHED = ("counter", "health", "health_left", "allies", "enemies", "range", "closed", "gave", "got", "itself")


def own_when(slot_of: SlotOf, kind: int, borne: Borne, pairings: dict[int, Pairing]) -> Rule | None:
    """Its `when`, if it is for the figure itself and can be asked at any time."""
    if borne.ability.aims_at != "self" or kind not in pairings or pairings[kind].always_holds:
        return None
    sources = {slot_of(fact).source for fact in pairings[kind].aim.facts}
    return None if sources & {layout.HELD, layout.THE_RANGE} else pairings[kind].aim


def alike_in_squads(plan: Plan, slot_of: SlotOf, number: int, kind: Kind) -> dict[str, int]:
    """Where the tests for its abilities read only counters, the round and the squad's card."""
    shared = {name for name, it in plan.counters.items() if it.held_by != "figure"} - plan.marks
    unlike, telling = list[Borne](), set[Slot]()
    for borne, aimed in zip(kind.abilities, kind.uses, strict=True):
        when = own_when(slot_of, number, borne, aimed)
        facts = () if borne.is_called else (*borne.ready.facts, *(when.facts if when else ()))
        unlike += [borne] * any(fact.name not in ("counter", "round", "card") for fact in facts)
        telling |= {slot_of(fact) for fact in facts if fact.tag not in shared}
    return {"squad_moments": ~moments_of(*unlike), "telling_counters": counters_among(telling)}


def how_auras_change(plan: Plan) -> tuple[bool, bool]:
    """Whether with more than who is in and where; and whether even with more than health and counters."""
    auras = [
        each for kind in plan.kinds for each in zip(kind.abilities, kind.uses, strict=True) if each[0].ability.is_aura
    ]
    rules = (rule for it, aimed in auras for rule in (it.ready, *(to.aim for to in aimed.values())))
    facts, picks = {fact for rule in rules for fact in rule.facts}, any(it.targets for it, _ in auras)
    return picks or bool(facts), picks or not all(_is_watched(plan, fact) for fact in facts)


def _is_watched(plan: Plan, fact: Fact) -> bool:
    """Whether it changes only as a piece comes, goes or moves, or as its health or a counter does."""
    if fact.name == "census":
        return all(it.name in _WATCHED for test in plan.census_tests[fact.tag] if test for it in test.facts)
    return fact.name in _WATCHED
