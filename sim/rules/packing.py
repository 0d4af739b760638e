"""Packing a plan into the frozen rules that the engine reads. Subclasses add what a line or a table needs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.terms import OWN, TARGET, Fact, constant
from fairfight.sim.native import layout
from fairfight.sim.rules import records
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.packing import PackedSpecial
from fairfight.sim.rules.abilities.records import Special
from fairfight.sim.rules.compiled import CompiledFormulas
from fairfight.sim.rules.kinds import Kind, Pairing
from fairfight.sim.rules.outcome_table import Slot
from fairfight.sim.rules.plan import CLOSED, RANGE, Plan
from fairfight.sim.rules.prospects import worth
from fairfight.sim.rules.troops import Weapon

Fields = dict[str, Any]


class Packed(ABC):
    longest_range: int
    """The most that a formula can be told of the range."""

    def __init__(self, plan: Plan, teams: int) -> None:
        self.plan, self.teams = plan, teams
        self.head_counts = sorted({(fact.name, fact.tag) for fact in plan.facts if fact.name in v.HEAD_COUNTS})
        if len(self.head_counts) > v.MOST_HEAD_COUNTS:
            cause = f"the formulas count more than {v.MOST_HEAD_COUNTS} kinds of figure"
            raise InputError(cause, "That is the limit: give some of them a tag in common.", Place(plan.game.id))
        self.most_figures = [0] * (v.NEUTRAL + 1)
        for roster in plan.rosters:
            self.most_figures[roster.team] += len(roster.pieces) * (plan.kinds[roster.kind].layer == roster.team)
        self.formulas = CompiledFormulas(self.slot_of, plan.unweighed)
        self.special = PackedSpecial(plan, self.formulas, self.slot_of)
        effects = [it.attack for it in plan.pairings if not (it.whole.ahead or it.whole.pauses)]
        for rule in (*(kind.troop.start for kind in plan.kinds), *effects, *plan.upkeep, *plan.decisions, plan.clock):
            self.formulas.add(rule)

    def slot_of(self, fact: Fact) -> Slot:
        most, source = max(self.most_figures), layout.OF_TARGET if fact.about == TARGET else layout.OF_PIECE
        if fact.name == "counter":
            return Slot(source, self.counter(fact.tag), self.highest_count(fact.tag))
        if fact.name in v.HEAD_COUNTS:
            playing = self.most_figures[: self.teams]
            enemies = sum(playing) - (0 if self.most_figures[v.NEUTRAL] else min(playing))
            source = layout.OF_TARGETS_TEAM if fact.about == TARGET else layout.OF_OWN_TEAM
            return Slot(
                source, self.head_counts.index((fact.name, fact.tag)), enemies if fact.name == "enemies" else most
            )
        health = max(kind.troop.most_health for kind in self.plan.kinds)
        slots = {
            "health_left": Slot(source, v.HEALTH_LEFT, health),
            "health": Slot(source, v.HEALTH, health),
            "place": Slot(source, v.PLACE, most),
            "round": Slot(layout.THE_ROUND, 0, self.plan.settings.rounds),
            "answering": Slot(layout.IS_ANSWER, 0, 1),
            **dict.fromkeys((RANGE.name, CLOSED.name), Slot(layout.THE_RANGE, 0, self.longest_range)),
        }
        return slots.get(fact.name) or self.special.slot_of(fact, sum(self.most_figures), health, self.longest_range)

    def counter(self, name: str) -> int:
        """Where a piece's facts have it."""
        return v.FIRST_COUNTER + list(self.plan.counters).index(name)

    def highest_count(self, name: str) -> int:
        return self.plan.counters[name].max

    @cached_property
    def has_waits(self) -> bool:
        return not self.plan.first_round or any(
            it.reload > 1 or it.ammo > 0 or (self.plan.has_answers and it.answer.outputs[v.FREE] is not constant(1))
            for _, it, _ in self.plan.weapons
        )

    @cached_property
    def rules(self) -> records.Rules:
        plan, settings, weapons = self.plan, self.plan.settings, self.plan.weapons
        goes = list(self._goes())
        alone = [*plan.upkeep, *set(plan.decisions) - {rule for it in plan.pairings for rule in (it.aim, *it.likings)}]
        fields = {
            **{
                key: getattr(settings, key)
                for key in ("order_lasts", "activations", "rounds", "move_and_attack", "has_actions")
            },
            "teams": self.teams,
            "order": v.ORDERS.index(settings.order),
            "first": v.FIRSTS.index(settings.first),
            "ties": v.TIES.index(settings.ties),
            "rolls": v.GROUPS.index(settings.rolls),
            "first_round": plan.first_round,
            "clock": self.formulas.add(plan.clock),
            "all_first": settings.aim == "all_first",
            "all_weapons": settings.weapons == "all" and settings.order != "strikes",
            "spills": settings.excess == "spills",
            "has_round_ends": any(kind.troop.round_end for kind in plan.kinds),
            "has_waits": self.has_waits,
            "has_special": plan.needs_engine,
            "reads_self": plan.needs_engine or any(fact.about == OWN for fact in plan.facts),
            "reads_nearest": bool({RANGE, CLOSED} & plan.facts)
            if plan.needs_engine
            else any({RANGE, CLOSED} & set(rule.facts) for rule in alone),
            "reads_place": plan.reads("place"),
            "counter_max": list(map(self.highest_count, plan.counters)),
            "counters_in_rows": len(plan.game.file.counters),
            "head_counts": [v.HEAD_COUNTS.index(name) for name, _ in self.head_counts],
            "kinds": [records.Kind(**self._kind(number, kind)) for number, kind in enumerate(plan.kinds)],
            "weapons": [
                records.Weapon(**self._weapon(number, *it) | self.special.weapon(*it[1:]))
                for number, it in enumerate(weapons)
            ],
            "pairs": [
                self._packed_pair(own, weapon, aimed, number) if number in aimed else records.Pair()
                for own, weapon, aimed in weapons
                for number in range(len(plan.kinds))
            ],
            "rosters": [records.Roster(**self._roster(number)) for number in range(len(plan.rosters))],
            "goes": goes,
            **self._space(goes),
        }
        fields["opens_alike"] = not (
            fields.get("shuffles_seats") or any(it.troop.start.rolls_dice for it in plan.kinds)
        )
        fields["special"] = self.special.special() if plan.needs_engine else Special(rows=self.special.rows)
        pools = [len(it.cards) for it in fields["special"].pools]
        fields["widest_row"] = max(
            [layout.GIVES + 2 * len(plan.game.file.counters), *pools, *(len(it.outputs) for it in plan.effects)]
        )
        return records.Rules(**fields, most_packets=self.formulas.longest_list, formulas=self.formulas.numbers)

    @abstractmethod
    def _space(self, goes: list[records.Go]) -> Fields:
        """The rest of the rules."""

    @cached_property
    def _heads(self) -> list[list[bool]]:
        return [self.plan.counted(tag) for _, tag in self.head_counts]

    def _kind(self, number: int, kind: Kind) -> Fields:
        plan, troop, add = self.plan, kind.troop, self.formulas.add
        first = sum(len(earlier.troop.weapons) for earlier in plan.kinds[:number])
        actions = (it for it in kind.abilities if "action" in it.ability.on and not it.weapon.aims_at_friends)
        reaches = [v.FAR if it.weapon.reach is None else float(it.weapon.reach) for it in actions]
        units = [(it.side, it.fighter.squad.unit) for it in plan.kinds]
        return {
            "unit": units.index(units[number]),
            "heads": mask(kind.layer <= v.NEUTRAL and counted[number] for counted in self._heads),
            **{name: add(getattr(troop, name)) for name in ("start", "turn_start", "round_end")},
            **{name: add(getattr(kind, name)) for name in ("move", "initiative", "actions", "hold")},
            "starts_with": add(plan.hurts[number]),
            "first_weapon": first,
            "end_weapon": first + len(troop.weapons),
            "action_reach": max(reaches, default=-1),
            **self.special.kind(number, kind),
        }

    def _weapon(self, number: int, kind: int, weapon: Weapon, pairings: dict[int, Pairing]) -> Fields:
        return {
            "number": number,
            "slot": (number - sum(len(it.troop.weapons) for it in self.plan.kinds[:kind])) * weapon.is_carried,
            "first_pair": number * len(self.plan.kinds),
            "attacks": self.formulas.add(weapon.attacks),
            "answer": self.formulas.add(weapon.answer),
            "reload": weapon.reload,
            "ammo": weapon.ammo,
            "at_friends": weapon.aims_at_friends,
            "may_answer_beyond_reach": weapon.answer.outputs[v.NEEDS_REACH] is not constant(1),
        }

    def _packed_pair(self, own: int, weapon: Weapon, aimed: dict[int, Pairing], target: int) -> records.Pair:
        attack = aimed[target].attack
        if self.plan.needs_engine:
            rolled = self.special.pair(own, weapon, aimed, target)
        else:
            cell = 0 if attack.facts else sum(self.formulas.cells(attack))
            rolled = {"attack": self.formulas.add(attack), "cell": cell}
        return records.Pair(**self._pair(weapon, self.plan.kinds[target], aimed[target]) | rolled)

    def _pair(self, weapon: Weapon, target: Kind, pairing: Pairing) -> Fields:
        others = set(range(len(pairing.attack.outputs))) - {layout.DEALS, layout.ANSWERED}
        changes = range(layout.GIVES, layout.GIVES + 2 * len(self.plan.game.file.counters))
        return {
            "aim": self.formulas.add(pairing.aim),
            "sure_to": self.longest_range if pairing.always_holds else -1,
            "never_past": self.longest_range,
            "only_wounds": not any(map(pairing.attack.gives, others)),
            "end_counter": max((1 + (it - layout.GIVES) // 2 for it in changes if pairing.attack.gives(it)), default=0),
        }

    def _worth(self, weapon: Weapon, target: Kind, pairing: Pairing) -> Fields:
        """For players who weigh the odds."""
        game = self.plan.game
        routing = [
            deed.column
            for deed in pairing.whole.deeds
            if deed.what == v.SETS_OFF and not weapon.aims_at_friends and game.special.abilities[deed.name].drives_off
        ]
        promise, scale = worth(
            pairing.attack, weapon.aims_at_friends, target.troop.most_health, len(game.file.counters), tuple(routing)
        )
        return {"worth": self.formulas.add(promise), "worth_scale": scale}

    def _roster(self, number: int) -> Fields:
        kind, team, pieces, is_reserve = self.plan.rosters[number]
        counts = {"first": pieces.start, "end": pieces.stop, "deployed": 0 if is_reserve else len(pieces)}
        return {
            "kind": kind,
            "team": team,
            "layer": self.plan.kinds[kind].layer,
            "is_summoned": number in self.plan.summoned.values(),
            "aboard": v.NOBODY,
            "first_joined": self._joined(number).start,
            "end_joined": self._joined(number).stop,
            **counts,
        }

    def _goes(self) -> Iterator[records.Go]:
        plan, by = self.plan, self.plan.settings.goes_by
        acting = [(n, it) for n, it in enumerate(plan.rosters) if plan.kinds[it.kind].layer <= v.NEUTRAL]
        for team in dict.fromkeys(it.team for _, it in acting) if by == "side" else ():
            own = [it.pieces for _, it in acting if it.team == team]
            yield records.Go(team=team, squad=v.NOBODY, first=own[0].start, end=own[-1].stop, turns=self._turns(team))
        for number, (_, team, pieces, _) in acting:
            if by == "squad" and (joined := self._joined(number))[0] == number:
                end = plan.rosters[joined[-1]].pieces.stop
                yield records.Go(team=team, squad=number, first=pieces.start, end=end, turns=1)
            for piece in pieces if by == "figure" else ():
                yield records.Go(team=team, squad=v.NOBODY, first=piece, end=piece + 1, turns=1)

    def _joined(self, squad: int) -> range:
        """The squads that are one with it."""
        return range(squad, squad + 1)

    def _turns(self, team: int) -> int:
        return 1

    def _army(self, team: int, goes: list[records.Go]) -> Fields:
        plan, fields = self.plan, Fields()
        pieces = [it.team for it in plan.rosters for _ in it.pieces]
        for name, teams in (
            ("piece", pieces),
            ("squad", [it.team for it in plan.rosters]),
            ("go", [it.team for it in goes]),
        ):
            fields |= {f"first_{name}": sum(it < team for it in teams), f"end_{name}": sum(it <= team for it in teams)}
        at_start = (it for it in plan.rosters if plan.kinds[it.kind].layer == team and not it.is_reserve)
        fighting = {kind.layer for kind in plan.kinds if kind.layer <= v.NEUTRAL}
        return fields | {"figures": sum(len(it.pieces) for it in at_start), "foes": bits(fighting - {team})}


def mask(tests: Iterable[Any]) -> int:
    return bits(bit for bit, test in enumerate(tests) if test)


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))
