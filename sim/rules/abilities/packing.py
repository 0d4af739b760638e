"""Packing a plan's special rules."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from fairfight.sim import limits
from fairfight.sim.errors import InputError, TooBigError
from fairfight.sim.formula.terms import OWN, TARGET, Fact, from_full_decks
from fairfight.sim.gamefile.schema import read_face
from fairfight.sim.gamefile.special.gathering import AURA
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.native import layout
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities import records
from fairfight.sim.rules.abilities.borne import Borne, advice_reads_target, moments_of
from fairfight.sim.rules.abilities.census import read_census
from fairfight.sim.rules.abilities.dealing import packed_decks
from fairfight.sim.rules.abilities.idleness import alike_in_squads, how_auras_change, own_when
from fairfight.sim.rules.abilities.prices import paid_from
from fairfight.sim.rules.abilities.room import most_pending, most_rolls
from fairfight.sim.rules.abilities.staging import Stage, Staging
from fairfight.sim.rules.attacks import Deed
from fairfight.sim.rules.compiled import CompiledFormulas
from fairfight.sim.rules.kinds import Kind, Pairing
from fairfight.sim.rules.outcome_table import Slot, SlotOf
from fairfight.sim.rules.plan import LOOKED_UP, TIMES_DOWN, Plan
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.troops import Weapon
from fairfight.sim.tally import AbilityRow

Fields = dict[str, Any]


class PackedSpecial:
    def __init__(self, plan: Plan, formulas: CompiledFormulas, slot_of: SlotOf) -> None:
        self.plan, self.game, self._formulas, self._slot_of = plan, plan.game, formulas, slot_of
        self._staging, self._counters = Staging(formulas, slot_of), list(plan.counters)
        self.censuses = sorted({(fact.name, fact.tag) for fact in plan.facts if fact.name in LOOKED_UP})
        self.borne = [(kind, borne) for kind in plan.kinds for borne in kind.abilities]
        self._auras = list(dict.fromkeys(it.name for _, it in self.borne if it.ability.is_aura))
        self.bills: dict[tuple[int, str], int] = {}
        """Each one's number, by team and ability."""
        self._ahead: dict[Weapon, Stage | None] = {}

    def slot_of(self, fact: Fact, figures: int, health: int, far: int) -> Slot:
        """For the facts that only special rules read. The last three are the most that there can be."""
        if fact.name in LOOKED_UP:
            source = layout.TARGETS_CENSUS if fact.about == TARGET else layout.OWN_CENSUS
            what = read_census(fact.tag).side if fact.name == "census" else fact.name
            highest = {
                **dict.fromkeys(("allies", "enemies", "mates", "losses", "squad_losses"), figures),
                **dict.fromkeys(("things", "between", "carrying"), self.plan.rosters[-1].pieces.stop),
                **dict.fromkeys(("moved", "charged", "height"), 2 * far),
                **dict.fromkeys(("move_left", "from_home"), far),
                **dict.fromkeys(("score", "total"), limits.NUMBER),
                "pool": limits.POOL_FACES,
                "objectives": v.SITES,
                "card": 55,
                "actions_left": limits.STACKS,
            }.get(what, 1)
            return Slot(source, self.censuses.index((fact.name, fact.tag)), highest)
        places = {"harm": (v.HARM, health), "amount": (v.HARM, limits.NUMBERED), "face": (v.FACE, limits.POOL_FACES)}
        return Slot(layout.HELD, *(places.get(fact.name) or map(int, fact.tag.split())))

    def ahead(self, weapon: Weapon, pairings: dict[int, Pairing]) -> Stage | None:
        """An ability's shared steps, or an attack's first roll."""
        if weapon not in self._ahead:
            name, attacks = weapon.bearer.ability, [it.whole for it in pairings.values()]
            place = self.game.place("abilities", name, "shared") if name else self.game.place("attack")
            self._ahead[weapon] = self._staging.ahead(attacks, v.FIRST_SHARED if name else v.FIRST_ROLL, place)
        return self._ahead[weapon]

    def weapon(self, weapon: Weapon, pairings: dict[int, Pairing]) -> Fields:
        name = weapon.bearer.ability
        first, ability = None if name else self.ahead(weapon, pairings), self.game.special.abilities.get(name)
        return {
            "is_ability": bool(name),
            "is_at_self": bool(name) and self.game.special.abilities[name].aims_at == "self",
            "keeps_to_target": bool(
                ability and (ability.aims_at != "enemies" or (ability.area and self.plan.has_a_table))
            ),
            "first_roll": first.formula if first else 0,
            **(
                {"sight": v.NEEDS_SIGHT if ability.sight else v.NEEDS_NO_SIGHT}
                if ability and ability.sight is not None
                else {}
            ),
        }

    def pair(self, own: int, weapon: Weapon, pairings: dict[int, Pairing], target: int) -> Fields:
        pairing, add, teams = pairings[target], self._formulas.add, (weapon.bearer.side, self.plan.kinds[target].side)
        rest, pauses = self._staging.rest(pairing.whole, self.ahead(weapon, pairings)), pairing.whole.pauses
        stages, last = self._staging.paused(rest, [(it, self.game.place("abilities", it.ability)) for it in pauses])
        offers: list[Fields] = [
            {"bill": self._bill(teams[it.is_targets], it.ability), "is_targets": it.is_targets} for it in pauses
        ]
        if not pauses:
            (stages, last), offers = self._staging.cards_first(rest), [{}]
        return {
            "attack": add(rest),
            "effect": self._effect(rest) if self.plan.settings.aim == "after_roll" else 0,
            "last_stage": add(last),
            "pauses": [
                records.Pause(formula=stage.formula, held=stage.held, **offer)
                for stage, offer in zip(stages, offers, strict=False)
            ],
            "deeds": [self._deed(it, weapon, own, target) for it in self._with_downs(pairing.whole.deeds, target)],
            **{name: add(getattr(pairing, name)) for name in ("priority", "advice", "prefers")},
            "attacks": add(pairing.whole.attacks),
            "only_wounds": False,
        }

    def _effect(self, attack: Rule) -> int:
        """All that it does to its target. Only a table says whether that can be anything."""
        gives = range(layout.GIVES, layout.GIVES + 2 * len(self.game.file.counters), 2)
        steps = tuple((slot, from_full_decks(rolled)) for slot, rolled in attack.steps)
        rule = replace(attack, steps=steps).only({layout.DEALS, layout.MENDS, layout.ROUTS, *gives})
        with suppress(TooBigError):
            return self._formulas.add(rule, as_table=True)
        return 0

    def _bill(self, team: int, ability: str) -> int:
        return self.bills.setdefault((team, ability), len(self.bills))

    def _with_downs(self, deeds: tuple[Deed, ...], target: int) -> list[Deed]:
        """A figure that stays down is sent a bill for nothing, which counts it."""
        name = TIMES_DOWN.format(self.plan.kinds[target].fighter.squad.unit)
        return [*deeds, *(Deed(v.USED_BY_TARGET, name, it.column) for it in deeds if it.what == v.STAYS_DOWN)]

    def _deed(self, deed: Deed, weapon: Weapon, own: int, target: int) -> records.Deed:
        number, card, kinds = 0, 0, self.plan.kinds
        team, targets_team = kinds[own].side, kinds[target].side
        if deed.what <= v.USED_BY_TARGET:
            number = self._bill(targets_team if deed.what == v.USED_BY_TARGET else team, deed.name)
        elif deed.what in (v.SUMMONS, v.BECOMES):
            how = self.game.special.abilities[weapon.bearer.ability].summoned if deed.what == v.SUMMONS else ()
            whose = v.NEUTRAL if "neutral" in how else team if deed.what == v.SUMMONS else targets_team
            number = self.plan.summoned.get((whose, deed.name), v.NOBODY)
        elif deed.what >= v.SETS_OFF:
            user = kinds[own if deed.what == v.SETS_OFF else target]
            found = (n for n, (kind, it) in enumerate(self.borne) if kind is user and it.name == deed.name)
            number = next(found, v.NOBODY)
        elif deed.what == v.ADDS:
            deck, face = deed.name.split(".")
            number, card = (
                list(self.game.special.decks).index(deck),
                self.game.special.added_cards(deck).index(read_face(face)),
            )
        return records.Deed(what=deed.what, column=deed.column, number=number, card=card)

    def kind(self, number: int, kind: Kind) -> Fields:
        first = sum(len(it.abilities) for it in self.plan.kinds[:number])
        return {
            "first_ability": first,
            "end_ability": first + sum(not it.is_called for it in kind.abilities),
            "moments": moments_of(*kind.abilities),
            "seeks": any(it.ability.seeks for it in kind.abilities),
            "turn_end": self._formulas.add(kind.troop.turn_end),
        } | (alike_in_squads(self.plan, self._slot_of, number, kind) if self.plan.has_a_table else {})

    @property
    def rows(self) -> int:
        return sum(map(math.prod, self.plan.tallied_rows.values()))

    def special(self) -> records.Special:
        """Once all the pairs have been packed."""
        plan, settings, counters = self.plan, self.plan.settings, list(self.plan.counters.values())
        abilities = [self._ability(number, *it) for number, it in enumerate(self.borne)]
        timed = [number for number, it in enumerate(counters) if it.is_timed or it.held_by != "figure"]
        auras_change, auras_drift = how_auras_change(plan)
        deeds = {deed.what for it in plan.pairings for deed in it.whole.deeds}
        decks = list(packed_decks(plan, self._formulas, self._slot_of))
        linked, untils = vocabulary(self.game).linked, {moment for it in counters for moment in it.until}
        upkept = [fact for fact, it in enumerate(counters, v.FIRST_COUNTER) if it.needs or "giver_out" in it.until]
        return records.Special(
            moments=moments_of(*(borne for _, borne in self.borne)),
            auras_change=auras_change,
            auras_drift=auras_drift,
            defers_turn_ends=settings.order == "strikes" or plan.declares_attacks,
            has_priorities=settings.aim == "after_roll" or any(it.priority for it in plan.pairings),
            has_summons=bool(plan.summoned),
            has_revivals=v.REVIVES in deeds,
            untils=sum(1 << v.UNTILS.index(moment) for moment in untils),
            upkept=sum({1 << min(fact, v.LAST_BIT) for fact in upkept}),
            has_turn_ends=auras_drift
            or any(moment.endswith("turn_end") for moment in untils)
            or any("turn_end" in it.ability.on for _, it in self.borne)
            or any(kind.troop.turn_end for kind in plan.kinds),
            counts_losses=any(name.endswith("losses") for name, _ in self.censuses),
            reads_moved=("moved", "") in self.censuses,
            owner_gives_out=settings.given_by == "owner",
            most_pending=most_pending(plan),
            most_rolls=most_rolls(plan, self._slot_of) if settings.aim == "after_roll" else 0,
            card_room=sum(it.holders * (len(it.cards) + 1) for it in decks),
            rows=self.rows,
            links=len(linked),
            abilities=abilities,
            bills=[self._packed_bill(*key) for key in self.bills],
            counters=[
                records.Counter(
                    holder=v.HOLDERS.index(it.held_by),
                    timer=timed.index(number) if number in timed else v.NOBODY,
                    has_ends=it.held_by != "figure" and it.ends is not None and it.ends_at == "round_end",
                    lasts=it.lasts or 0,
                    until=sum(1 << v.UNTILS.index(moment) for moment in set(it.until)),
                    needs=self._counters.index(it.needs) if it.needs else v.NOBODY,
                    link=linked.index(self._counters[number]) if self._counters[number] in linked else v.NOBODY,
                )
                for number, it in enumerate(counters)
            ],
            timed=timed,
            auras=[self._counters.index(AURA.format(name)) for name in self._auras],
            decks=decks[: len(self.game.special.decks)],
            pools=decks[len(self.game.special.decks) :],
            censuses=[self._census(*key) for key in self.censuses],
            gauges=[
                records.Gauge(formula=self._formulas.add(it.rule), team=it.row.side, round=it.row.round, row=row)
                for row, it in enumerate(plan.gauges, len(plan.ability_rows))
            ],
        )

    def _ability(self, number: int, kind: Kind, borne: Borne) -> records.Ability:
        ability, add, weapons = borne.ability, self._formulas.add, self._weapons
        own = len(weapons) - len(self.borne) + number
        shared = self.ahead(*weapons[own][1:])
        arms = [
            n
            for n, (whose, it, _) in enumerate(weapons)
            if self.plan.kinds[whose] is kind and it.bearer.weapon == ability.weapon
        ]
        return records.Ability(
            number=number,
            weapon=own,
            bill=self._bill(kind.side, borne.name),
            moments=moments_of(borne),
            aims_at=v.AIMS.index(ability.aims_at),
            **{name: add(getattr(borne, name)) for name in ("ready", "targets", "price", "advice")},
            own_when=add(own_when(self._slot_of, weapons[own][0], borne, weapons[own][2])),
            shared=shared.formula if shared else 0,
            shared_count=shared.held if shared else 0,
            attacks_with=arms[0] if ability.weapon else v.NOBODY,
            aura=self._auras.index(borne.name) if ability.is_aura else v.NOBODY,
            takes=ability.takes if self.plan.settings.has_actions else min(ability.takes, 1),
            shape=v.AREAS.index(ability.area) * self.plan.has_a_table,
            length=borne.length,
            terrain=1 << [*self.plan.terrains, ability.terrain].index(ability.terrain) if ability.terrain else 0,
            terrain_within=borne.terrain_within,
            terrain_of=v.WHOSE.index(ability.terrain_of),
            seeks=ability.seeks,
            ending=[*self.plan.endings, ending_of(borne.name)].index(ending_of(borne.name)),
            picks_at_random=ability.picks_at_random,
            takes_whole_squads=ability.whole_squads,
            summons_anywhere="anywhere" in ability.summoned,
            summons_ready="ready" in ability.summoned,
            stacks=ability.stacks,
            is_optional=ability.optional or "action" in ability.on,
            is_advised_by_target=advice_reads_target(self.game, borne.name),
            gives_up_turn=ability.optional
            and (list(ability.on), ability.aims_at, "skips" in ability.steps.named) == (["turn_start"], "self", True),
            while_down=ability.while_down,
        )

    @cached_property
    def _weapons(self) -> list[tuple[int, Weapon, dict[int, Pairing]]]:
        return self.plan.weapons

    @cached_property
    def _rows(self) -> dict[tuple[int, str, str], int]:
        return {AbilityRow(*row)[:3]: number for number, row in enumerate(self.plan.ability_rows)}

    def _packed_bill(self, team: int, name: str) -> records.Bill:
        if name not in self.game.special.abilities:
            return records.Bill(ability=v.NOBODY, tally=self._rows.get((team, name, ""), v.NOBODY), costs=[])
        pools = list(self.game.special.pools)
        costs = [
            records.Cost(
                is_pool=cost in pools,
                number=(pools if cost in pools else self._counters).index(cost),
                tally=self._rows.get((team, name, cost), v.NOBODY),
            )
            for cost in paid_from(self.game, name)
        ]
        return records.Bill(
            ability=self.plan.in_play.index(name), tally=self._rows.get((team, name, ""), v.NOBODY), costs=costs
        )

    def _census(self, name: str, tag: str) -> records.Census:
        most = self._slot_of(Fact(OWN, name, tag)).highest
        if not tag:
            return records.Census(what=v.CENSUSES.index(name), most=most)
        if name == "pool":
            pool, width = tag.split()
            number = list(self.game.special.pools).index(pool)
            return records.Census(what=v.SET_IN_POOL, number=number, width=int(width), most=most)
        if name != "census":
            return records.Census(what=v.CENSUSES.index(name), number=self._counters.index(tag), most=most)
        side, within, test = read_census(tag)
        try:
            tests = [self._formulas.add(it, as_table=True) for it in self.plan.census_tests[tag]]
        except TooBigError:
            raise InputError(
                "this test reads too many things to count figures by", "Make it simpler.", test.place
            ) from None
        return records.Census(what=v.CENSUSES.index(side), within=within, most=most, tests=tests)


def ending_of(ability: str) -> str:
    """How a game that it wins or loses is said to have ended."""
    return ability.replace("_", " ")
