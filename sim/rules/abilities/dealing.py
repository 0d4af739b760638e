"""Packing a plan's decks and pools of dice."""

from collections.abc import Iterator

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.terms import Term, constant, read, term
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities import records
from fairfight.sim.rules.abilities.decks import cards_of
from fairfight.sim.rules.compiled import CompiledFormulas
from fairfight.sim.rules.outcome_table import SlotOf, possible_rows
from fairfight.sim.rules.plan import Plan
from fairfight.sim.rules.rule import Rule


def packed_decks(plan: Plan, formulas: CompiledFormulas, slot_of: SlotOf) -> Iterator[records.Deck]:
    """And then the pools."""
    special, first = plan.game.special, 0
    holders = (plan.rosters[-1].pieces.stop, len(plan.rosters), v.NEUTRAL + 1, 1)
    for name, deck in special.decks.items():
        cards = [records.Card(copies=it.copies, reshuffles=it.key == "reshuffles") for it in cards_of(plan.game, name)]
        holder = v.HOLDERS.index(deck.held_by)
        yield records.Deck(holder=holder, first=first, holders=holders[holder], cards=cards)
        first += holders[holder] * (len(cards) + 1)
    for name, pool in special.pools.items():
        is_spent = any(name in special.abilities[it].costs for it in plan.in_play)
        faces, rolls = _pool(plan, formulas, slot_of, name) if is_spent else (0, [])
        yield records.Deck(
            holder=v.EACH_SIDE,
            first=first,
            holders=holders[v.EACH_SIDE],
            cards=[records.Card()] * faces,
            each_round=pool.each == "round",
            rolls=rolls,
        )
        first += holders[v.EACH_SIDE] * (faces + 1)


def _pool(plan: Plan, formulas: CompiledFormulas, slot_of: SlotOf, name: str) -> tuple[int, list[int]]:
    """Its highest face, and for each kind a formula that counts the dice that show each."""
    rolled, highest = plan.pool_dice[name], 0
    place = plan.game.formula(plan.game.special.pools[name].dice, "pools", name, "dice").place
    for dice in {it.die.term if it.die else it.term for it in rolled}:
        rule = Rule.of([dice])
        ways = [row[0] for row in possible_rows(rule, tuple(map(slot_of, rule.facts)))]
        faces = [face for way in ways for face in (way if isinstance(way, tuple) else [way])]
        if not all(1 <= face <= limits.POOL_FACES for face in faces):
            raise InputError(f"a pool's dice must show from 1 to {limits.POOL_FACES}", 'Write it like "6d6".', place)
        highest = max([highest, *faces])

    def showing(face: int) -> Term:
        return term("sum", term("map", read(-3), term("one", term("equal", read(-4), constant(face))), value=-4))

    counts = [showing(face) for face in range(1, highest + 1)] or [constant(0)]
    return highest, [formulas.add(Rule.of(counts, [(-3, it.term)])) for it in rolled]
