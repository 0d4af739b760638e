"""Packing a skirmish: its pieces and where they start, its rules of the table, and its ways to win."""

import math
from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import accumulate, combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.formula.terms import constant
from fairfight.sim.formula.values import Kind as ValueKind
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.native import layout
from fairfight.sim.rules import records
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.census import read_census
from fairfight.sim.rules.kinds import Kind, Pairing, Roster
from fairfight.sim.rules.outcome_table import counters_among
from fairfight.sim.rules.packing import Fields, Packed, bits, mask
from fairfight.sim.rules.prospects import ranges
from fairfight.sim.rules.skirmish.armies import Posting, carrier_of, deploy, places_in_zone, seated
from fairfight.sim.rules.skirmish.ground import pack_ground
from fairfight.sim.rules.skirmish.plan import Footing, SkirmishPlan
from fairfight.sim.rules.troops import Weapon

_OF_ITS_PLACE = ("census", "moved", "move_left", "height", "charged", "opposite", "obstructed")


class PackedSkirmish(Packed):
    plan: SkirmishPlan

    def __init__(self, plan: SkirmishPlan, swaps_seats: bool) -> None:
        self._scenario, self._swaps_seats, self.longest_range = plan.scenario, swaps_seats, plan.longest_range
        self._highest_counts = {name: _highest_count(plan, name) for name in plan.game.file.counters}
        self._outlooks: dict[Hashable, Fields] = {}
        super().__init__(plan, len(plan.armies))
        teams = [[it for whose, it in plan.postings if whose == team] for team in plan.parts]
        self.deployed = [points for postings in teams for points in deploy(plan.board, postings)]
        """Where each squad's pieces start in the first seat."""

    def highest_count(self, name: str) -> int:
        return self._highest_counts.get(name, self.plan.counters[name].max)

    def _kind(self, number: int, kind: Kind) -> Fields:
        plan, scenario, scope = self.plan, self._scenario, self.plan.scope(kind.fighter)
        troop, footings = kind.troop, plan.footings[number]

        def terrains(test: Callable[[Footing], Any]) -> int:
            return mask(map(test, footings))

        going = [[(it.affected, it.speed) for it in each] for each in plan.footings]
        starts = [int(start.value) if start.is_constant else 0 for start in troop.start.outputs[1:]]
        starts += [0] * (len(plan.counters) - len(starts))
        fields, arms = super()._kind(number, kind), [it for it in troop.weapons if not it.aims_at_friends]
        reaches = list(map(plan.reach, arms))
        return fields | {
            "reach": max(reaches, default=min(max(0, fields["action_reach"]), self.longest_range)),
            "size": self._size(kind),
            "solid": self._solid[number],
            "tends": any(weapon.aims_at_friends for weapon in troop.weapons),
            "base": self._is_base(kind),
            **{name: scenario.holds(name, scope) for name in ("prize", "flies")},
            "friends_pass": self._keeps_clear(kind) or scenario.holds("friends_pass", scope),
            "keeps_clear": self._keeps_clear(kind),
            "coherency": scenario.length("coherency", scope),
            "fires_blind": any(self._is_indirect(it) and plan.reach(it) == max(reaches) for it in arms),
            "minds_place": any(
                fact.name in _OF_ITS_PLACE and not (fact.name == "census" and read_census(fact.tag).within == v.FAR)
                for aimed in kind.pairings
                for it in aimed.values()
                for fact in (*it.attack.facts, *it.aim.facts)
            ),
            "holds": self._can_hold(kind),
            "usual": [troop.most_health, troop.most_health, 1, *starts],
            "footing": going.index(going[number]),
            "affected": terrains(lambda footing: footing.affected),
            "barred": terrains(lambda footing: footing.barred),
            "kept_to": terrains(lambda footing: footing.kept_to),
            "slowed": terrains(lambda footing: footing.speed != 1),
            "risky": terrains(lambda footing: footing.risk),
            "speed": [footing.speed for footing in footings],
            "passes": [self.formulas.add(footing.risk) for footing in footings],
        }

    def _size(self, kind: Kind) -> float:
        return 0 if self.plan.board.grid else self._scenario.length("size", self.plan.scope(kind.fighter))

    @cached_property
    def _solid(self) -> list[bool]:
        """By kind."""
        plan, scenario = self.plan, self._scenario
        if scenario["solid"] is None:
            is_flat = [kind.layer == v.MARKERS and not plan.is_a_bystander(kind.fighter) for kind in plan.kinds]
            return [
                it.layer == v.STRUCTURES or self._keeps_clear(it) or (plan.board.grid and not is_flat[n])
                for n, it in enumerate(plan.kinds)
            ]
        return [self._keeps_clear(it) or scenario.holds("solid", plan.scope(it.fighter)) for it in plan.kinds]

    def _keeps_clear(self, kind: Kind) -> bool:
        is_a_figure = kind.layer <= v.NEUTRAL and not self.plan.board.grid
        return is_a_figure and not self._scenario.holds("overlaps", self.plan.scope(kind.fighter))

    def _can_hold(self, kind: Kind) -> bool:
        """`holds` may change in play, except where it says who takes a flag or a home."""
        if kind.hold:
            return kind.hold.gives(0)
        scenario, scope = self._scenario, self.plan.scope(kind.fighter)
        is_fixed = scenario["flag"] or scenario["takeover"] or scenario.term("holds", scope).is_constant
        return not is_fixed or scenario.holds("holds", scope)

    def _is_indirect(self, weapon: Weapon) -> bool:
        return self._scenario.holds("indirect", self.plan.scope(weapon.bearer))

    def _is_base(self, kind: Kind) -> bool:
        has_base = bool(self._scenario["base"]) and kind.side != v.NEUTRAL
        return has_base and self._scenario.holds("base.pieces", self.plan.scope(kind.fighter))

    @cached_property
    def _bases(self) -> list[Roster]:
        return [it for it in self.plan.rosters if self._is_base(self.plan.kinds[it.kind])]

    def _weapon(self, number: int, kind: int, weapon: Weapon, pairings: dict[int, Pairing]) -> Fields:
        """Its reach is no further than it can be aimed at anything, which keeps the search for targets short."""
        scenario, scope = self._scenario, self.plan.scope(weapon.bearer)
        if weapon.bearer.ability:
            return super()._weapon(number, kind, weapon, pairings) | {"reach": self.plan.reach(weapon)}
        return super()._weapon(number, kind, weapon, pairings) | {
            "reach": min(self.plan.reach(weapon), max([1, *(self._ranges(weapon, it)[1] for it in pairings.values())])),
            "sight": v.NEEDS_NO_SIGHT if self._is_indirect(weapon) else v.AS_USUAL,
            "blast": scenario.length("blast", scope),
            "splash": -1 if scenario["splash"] is None else scenario.count("splash", scope),
        }

    def _pair(self, weapon: Weapon, target: Kind, pairing: Pairing) -> Fields:
        fields = super()._pair(weapon, target, pairing)
        fields["only_wounds"] &= not self._scenario["blast"]
        fields["sure_to"], fields["never_past"] = self._ranges(weapon, pairing)
        fields |= self._worth(weapon, target, pairing)
        return fields | self._outlook(pairing, *(fields[it] for it in ("aim", "worth", "worth_scale", "never_past")))

    def _outlook(self, pairing: Pairing, aim: int, worth: int, *rest: float) -> Fields:
        """Pairs that promise the same share one."""
        if (key := (aim, worth, *rest)) not in self._outlooks:
            slots = set(map(self.slot_of, (*pairing.aim.facts, *pairing.attack.facts)))
            is_steady = all(it.is_a_counter or it.source in (layout.THE_RANGE, layout.IS_ANSWER) for it in slots)
            is_kept = is_steady and self.formulas.is_table(aim) and self.formulas.is_table(worth)
            self._outlooks[key] = {
                "outlook": (1 + len(self._outlooks)) * is_kept,
                "own_counters": counters_among(it for it in slots if it.source == layout.OF_PIECE),
                "targets_counters": counters_among(it for it in slots if it.source == layout.OF_TARGET),
            }
        return self._outlooks[key]

    def _ranges(self, weapon: Weapon, pairing: Pairing) -> tuple[int, int]:
        """Worked out only as far as the weapon reaches, unless it can answer from beyond that."""
        if pairing.always_holds:
            return self.longest_range, self.longest_range
        is_limited = weapon.answer.outputs[v.NEEDS_REACH] is constant(1)
        longest = math.ceil(self.plan.reach(weapon)) if is_limited else self.longest_range
        sure_to, never_past = ranges(pairing.aim, longest, tuple(self.slot_of(it).highest for it in pairing.aim.facts))
        return sure_to, self.longest_range if never_past == longest else never_past

    def _turns(self, team: int) -> int:
        settings = self.plan.settings
        activations = limits.FIGURES if settings.order == "figures" else settings.activations
        return max(1, min(activations, self.most_figures[team]) * (team != v.NEUTRAL))

    def _roster(self, number: int) -> Fields:
        plan, (team, posting) = self.plan, self.plan.postings[number]
        first, how = sum(map(len, self._places[:number])), posting.deployment
        fields = super()._roster(number) | {
            "arrives": self.formulas.add(plan.arrivals[number]),
            "comes_on": how.comes_on,
            "first_place": first,
            "end_place": first + len(self._places[number]),
            "away": how.away and how.away + self._radius(number),
        }
        if number in plan.drawn_from and posting.is_counted:
            fields |= {"is_summoned": False, "is_limited": True}
        if how.aboard:
            own = [n for n in range(plan.joined(number).start) if plan.postings[n][0] == team]
            carrier = plan.rosters[own[carrier_of(posting, [plan.postings[n][1] for n in own])]]
            if not carrier.pieces:
                raise InputError(
                    "there is nothing for this squad to be aboard", "Give its carrier a count.", posting.place
                )
            fields["aboard"] = carrier.pieces.start
        return fields

    def _joined(self, squad: int) -> range:
        return self.plan.joined(squad)

    def _radius(self, squad: int) -> float:
        """Of it and those that join it, about the middle of their zone."""
        plan, posting = self.plan, self.plan.postings[squad][1]
        middle = plan.board.point(posting.deployment.at[0], posting.place)
        sizes = {n: self._size(plan.kinds[plan.rosters[n].kind]) for n in plan.joined(squad)}
        rims = (math.dist(at, middle) + size for n, size in sizes.items() for at in self.deployed[n])
        return 0 if plan.board.grid else max(rims, default=0)

    @cached_property
    def _places(self) -> list[list[list[float]]]:
        """By squad: those that its player can pick from, each as x and y in every seat."""

        found: dict[Hashable, list[list[float]]] = {}

        def of(number: int, team: int, posting: Posting) -> list[list[float]]:
            board, seats = self.plan.board, [seat * (team != v.NEUTRAL) for seat in range(self.teams)]
            radius = self._radius(number)
            if (like := (posting.deployment.zone, posting.deployment.at, radius, *seats)) not in found:
                points = places_in_zone(board, posting, radius)
                found[like] = [
                    [it for seat in seats for it in seated(self._scenario, board, at, seat)] for at in points
                ]
            return found[like]

        return [
            of(number, team, it) if it.deployment.zone and not it.deployment.joins else []
            for number, (team, it) in enumerate(self.plan.postings)
        ]

    def _army(self, team: int, goes: list[records.Go]) -> Fields:
        plan, fields = self.plan, super()._army(team, goes)
        coming = (
            it for it, (_, posting) in zip(plan.rosters, plan.postings, strict=True) if posting.deployment.comes_on
        )
        foes = [kind for kind in plan.kinds if kind.side != team]
        blasts = (self._scenario.length("blast", plan.scope(it.bearer)) for kind in foes for it in kind.troop.weapons)
        areas = (
            it.length for kind in foes for it in kind.abilities if it.ability.blast and it.ability.aims_at == "enemies"
        )
        return fields | {
            "figures": fields["figures"] + sum(len(it.pieces) for it in coming if plan.kinds[it.kind].layer == team),
            "feared_blast": max((0, *blasts, *areas)),
            "enemy_bases": [piece for it in self._bases if it.team != team for piece in it.pieces],
        }

    def _space(self, goes: list[records.Go]) -> Fields:
        plan, scenario, seats = self.plan, self._scenario, range(self.teams)
        layers = Counter(plan.kinds[it.kind].layer for it in plan.rosters for _ in it.pieces)
        homes = [[plan.home(team, seat) for seat in seats] if team in seats else [] for team in range(v.NEUTRAL + 1)]
        starts = self._starts()
        return {
            **{name: scenario.holds(name) for name in ("friendly_fire", "walks_home")},
            "space": v.GRID if plan.board.grid else v.RULER,
            "activations": plan.settings.activations or plan.settings.order == "figures",
            "mission": self._mission(),
            "crowd": scenario.count("crowd"),
            "engage": scenario.length("engage"),
            "returns": self._returns(),
            "swaps_seats": self._swaps_seats,
            "shuffles_seats": self._has_room_in_any_seats(starts) and self._swaps_seats and self.teams > 2,
            "has_turn_starts": True,
            "reads_range": True,
            "outlooks": 1 + len(self._outlooks),
            "layers": bits(layers),
            "solid_layers": bits(
                plan.kinds[it.kind].layer for it in plan.rosters if it.pieces and self._solid[it.kind]
            ),
            "first_block": [0, *accumulate(-(-layers[layer] // v.BLOCK) for layer in range(v.LAYERS))],
            "widest": [
                max((self._size(it) for it in plan.kinds if it.layer == layer), default=0) for layer in range(v.LAYERS)
            ],
            "ending_columns": range(len(plan.endings)),
            "ground": pack_ground(plan, [homes[seat if scenario["seats"] == "fixed" else 0][seat] for seat in seats]),
            "objectives": self._objectives(),
            "armies": [
                records.Army(**self._army(team, goes), homes=[records.Point(x=x, y=y) for x, y in points])
                for team, points in enumerate(homes)
            ],
            "starts": starts.reshape(len(starts), -1),
        }

    def _starts(self) -> NDArray[np.float64]:
        """[piece; seat; x and y]. A reserve has none, and a neutral piece only the first."""
        plan = self.plan
        starts = np.full((plan.rosters[-1].pieces.stop, self.teams, 2), np.nan)
        for roster, points in zip(plan.rosters, self.deployed, strict=True):
            seats = range(1 if roster.team == v.NEUTRAL else self.teams)
            for number, at in enumerate(points, roster.pieces.start):
                starts[number, : len(seats)] = [seated(self._scenario, plan.board, at, seat) for seat in seats]
        return starts

    def _has_room_in_any_seats(self, starts: NDArray[np.float64]) -> bool:
        """On a grid, teams must have room for each other at least in the order in which they are listed."""
        plan, has_room = self.plan, True
        seatings = [(v.NEUTRAL, 0), *product(range(self.teams), repeat=2)] if plan.board.grid else []
        solid = [it for it in plan.rosters if self._solid[it.kind] and not it.is_reserve]
        squares = {
            (team, seat): {tuple(starts[piece, seat]) for it in solid if it.team == team for piece in it.pieces}
            for team, seat in seatings
        }
        for (one, seat), (other, other_seat) in combinations(seatings, 2):
            is_possible = one == v.NEUTRAL or (one != other and seat != other_seat)
            if is_possible and (shared := squares[one, seat] & squares[other, other_seat]):
                turned, has_room = (other_seat - other) % self.teams, False
                if (one == v.NEUTRAL or turned == (seat - one) % self.teams) and (self._swaps_seats or not turned):
                    x, y = min(shared)
                    cause = f"two teams would both start on {plan.board.name_of(x, y)}"
                    raise InputError(cause, "Deploy them further apart.", self._scenario.place("army"))
        return has_room

    def _returns(self) -> int:
        written, key = self._scenario.find("returns")
        if written is None or (isinstance(written, str) and plain_name(written) == "never"):
            return v.NEVER
        value = self.plan.scope().bind(written, *key)
        if value.kind is ValueKind.WORD and vocabulary(self.plan.game).spelt(value.term.value) == "never":
            return v.NEVER
        return self._scenario.count("returns", high=limits.ROUNDS)

    def _objectives(self) -> records.Objectives:
        it = self._scenario
        found: Fields = {
            "breaks_at": it.length("breaks_at", high=1),
            "tie_break": v.TIE_BREAKS.index(it.choice("tie_break")),
        }
        if it["base"]:
            bases = [piece for roster in self._bases for piece in roster.pieces]
            found |= {"has_base": True, "whole_base": it.holds("base.whole"), "bases": bases}
        if it["flag"]:
            found |= {"has_flag": True, "flag_within": it.length("flag.within"), "guards": it.count("flag.guards")}
            found |= {"returns_on_touch": it.holds("flag.returns_on_touch"), "guard_zone": it.length("flag.guard_zone")}
        if it["takeover"] and it.holds("takeover.counts"):
            found |= {"has_takeover": True, "takeover_within": it.length("takeover.within")}
            found |= {"defended_within": it.length("takeover.defended_within")}
        return records.Objectives(**found)

    def _mission(self) -> records.Mission:
        plan, scenario, shapes = self.plan, self._scenario, self.plan.tallied_rows
        firsts = dict(zip(shapes, accumulate(map(math.prod, shapes.values()), initial=0), strict=False))
        sites = [
            records.Site(
                **dict(zip("xy", it.at, strict=True)),
                **{name: getattr(it, name) for name in ("within", "most_points", "team", "is_sticky", "is_hill")},
                points=self.formulas.add(it.points),
            )
            for it in plan.sites
        ]
        return records.Mission(
            wins_at=scenario.count("wins_at") or (scenario.count("hill.points") if scenario["hill"] else 0),
            ending=v.HILL_HELD
            if [it.is_hill for it in plan.sites] == [True] and not plan.does(v.SCORES)
            else v.ON_POINTS,
            has_reserves=plan.does(v.WITHDRAWS) or any(it.deployment.comes_on for _, it in plan.postings),
            places=np.array([at for places in self._places for at in places], float).reshape(-1, 2 * self.teams),
            rounds_kept=shapes["points"][1] if plan.has_points else 0,
            **{f"first_{name}": firsts.get(name, 0) for name in ("points", "held", "scored")},
            sites=sites,
        )


def _highest_count(plan: SkirmishPlan, name: str) -> int:
    """The most that a counter can come to here. Tables need no cells for more."""
    number, most = list(plan.game.file.counters).index(name), plan.game.file.counters[name].max
    changes = [change + 2 * number for change in (layout.GIVES, layout.GAINS)]
    if any(rule.gives(column) for rule in plan.effects for column in changes):
        return most
    starts = [kind.troop.start.outputs[1 + number] for kind in plan.kinds]
    return max(int(name in plan.marks), *(int(start.value) if start.is_constant else most for start in starts))
