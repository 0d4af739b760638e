"""Laying a plan out as the kernel reads it: a book of rules, and the arrays that a new table is filled from."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate, combinations
from mmap import mmap
from threading import local
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.terms import FIGHT, Fact, constant
from fairfight.sim.native import layout
from fairfight.sim.native.records import rows
from fairfight.sim.rules.compiled import Book
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_stat
from fairfight.sim.rules.skirmish import vocabulary as v
from fairfight.sim.rules.skirmish.armies import deploy, seated
from fairfight.sim.rules.skirmish.plan import Footing, Kind, Plan
from fairfight.sim.rules.skirmish.tactics import RANDOM, cast
from fairfight.sim.rules.table import Slot
from fairfight.sim.rules.troops import Weapon
from fairfight.sim.table.ground import pack_ground
from fairfight.sim.table.kernel import state
from fairfight.sim.table.needs import table_type
from fairfight.sim.table.prospects import RANGE, ranges, worth, worthwhile_range
from fairfight.sim.table.settings import objectives, rules_of_play

if TYPE_CHECKING:
    from fairfight.sim.matchups.skirmish import Skirmish

FALL_CELLS = 32
"""Along the longer side of a map without a grid, for counting where figures fall."""


class Packed:
    def __init__(self, skirmish: Skirmish) -> None:
        self.skirmish, self.plan = skirmish, Plan(skirmish)
        plan, board = self.plan, skirmish.board
        self._scenario, self._teams = skirmish.scenario, len(skirmish.sides)
        facts = {fact for rule in (*plan.effects(), *plan.decisions()) for fact in rule.facts}
        counted = {fact.tag for fact in facts if fact.name in ("allies", "enemies", "new_losses")}
        self._head_counts = sorted(counted)
        if len(counted) > v.HEAD_COUNTS:
            raise InputError(f"formulas count heads of over {v.HEAD_COUNTS} kinds", "That is a skirmish's limit.")
        self._reads_place = any(fact.name == "place" for fact in facts)
        self._highest_counts = {name: plan.highest_count(name) for name in plan.game.file.counters}
        self._most_figures = [0] * (v.NEUTRAL + 1)
        for (team, posting), kind in zip(plan.postings, plan.kind_of, strict=True):
            self._most_figures[team] += posting.squad.count * (plan.kinds[kind].layer == team)
        self.book = Book(self.slot_of)
        self._firsts = [0, *accumulate(posting.squad.count for _, posting in plan.postings)]
        scale = 1 if board.grid else FALL_CELLS / max(board.width, board.height)
        self.fall_shape = max(1, round(board.height * scale)), max(1, round(board.width * scale))
        self.arrays: dict[str, NDArray[Any]] = {"kinds": rows(state.KIND, map(self._kind, range(len(plan.kinds))))}
        self.arrays |= {"arms": rows(state.ARM, self._arms()), "pairs": rows(state.PAIR, self._pairs())}
        self._shorten_aims()
        self.arrays["squads"] = rows(state.SQUAD, self._squads())
        self.arrays |= self._pieces()
        self.arrays["team"] = rows(state.TEAM, map(self._team, range(v.NEUTRAL + 1)))
        homes = [skirmish.home(seat if self._scenario["seats"] == "fixed" else 0, seat) for seat in range(self._teams)]
        ground, terrain_rules = pack_ground(plan, homes)
        self.arrays |= ground
        settings = rules_of_play(plan, self.book) | objectives(plan, self.book) | terrain_rules
        self._rules = rows(state.SETTINGS, [settings | self._settings()])[0]

    def new_table(self) -> Any:
        kind = table_type(self._scenario, self.plan.board)
        table = np.frombuffer(mmap(-1, kind.itemsize), kind)[0]  # numpy's own zeros would be cleared 2 MB at a time
        table["layers"]["blocks"]["x"][:, : self._firsts[-1] // 8 + 1] = state.NOWHERE
        for name, array in self.arrays.items():
            table[name][: len(array)] = array
        for name in ("piece", "squad", "feature", "mark", "corner", "spot", "base"):
            table[f"{name}_count"] = len(self.arrays[f"{name}s"])
        table["rules"], table["teams"] = self._rules, self._teams
        table["fall_rows"], table["fall_columns"] = self.fall_shape
        table["score"]["sides"] = self._teams
        table["score"]["squad_count"] = sum(team != v.NEUTRAL for team, _ in self.plan.postings)
        return table

    def usual_table(self) -> Any:
        """This thread's own, with nothing counted yet. It remembers the routes that were worked out on it."""
        table = _this_thread.table(self)
        for name in ("seat_wins", "first_move", "totals"):
            table[name] = 0
        table["falls"][: math.prod(self.fall_shape)] = table["luck"]["troubled_rule"] = 0
        return table

    def slot_of(self, fact: Fact) -> Slot:
        plan, most = self.plan, max(self._most_figures)
        if fact.name == "counter":
            return Slot(self.counter(fact.tag), self._highest_counts[fact.tag])
        if fact.about != FIGHT:
            health = max(kind.troop.most_health for kind in plan.kinds)
            own = {"health_left": (v.HEALTH_LEFT, health), "health": (v.HEALTH, health), "place": (v.PLACE, most)}
            return Slot(*own[fact.name])
        if fact.name in ("allies", "enemies"):
            allies = v.FIRST_HEAD_COUNT + 2 * self._head_counts.index(fact.tag)
            enemies = sum(self._most_figures[: self._teams])
            enemies -= 0 if self._most_figures[v.NEUTRAL] else min(self._most_figures[: self._teams])
            return Slot(allies, most) if fact.name == "allies" else Slot(allies + 1, enemies)
        fight = {"range": (v.RANGE, plan.longest_range), "round": (v.ROUND, self.skirmish.rounds)}
        return Slot(*(fight | {"answering": (v.ANSWERING, 1), "new_losses": (v.NEW_LOSSES, most)})[fact.name])

    def counter(self, name: str) -> int:
        """Where a piece's facts have this counter."""
        return v.FIRST_COUNTER + list(self.plan.game.file.counters).index(name)

    def _effect(self, rule: Rule | None) -> int:
        return self.book.add(rule and rule.only(self.plan.columns))

    def _kind(self, number: int) -> dict[str, Any]:
        plan, scenario, kind = self.plan, self._scenario, self.plan.kinds[number]
        troop, scope, is_figure = kind.troop, plan.scope(kind.fighter), kind.layer <= v.NEUTRAL

        def terrains(test: Callable[[Footing], Any]) -> int:
            return _mask(map(test, kind.footings))

        starts = [int(start.value) if start.is_constant else 0 for start in troop.start.outputs[1:]]
        return {
            "start": self.book.add(troop.start),
            "turn_start": self._effect(troop.turn_start) if is_figure else 0,
            "round_end": self._effect(troop.round_end) if is_figure else 0,
            "move": self.book.add(kind.move),
            "sure_move": _if_sure(kind.move) / state.THOUSANDTHS,
            "cards": self.book.add(kind.cards),
            "first_arm": sum(bearer < number for bearer, _ in plan.arms),
            "arm_count": len(troop.weapons),
            "reach": max((plan.reach(arm) for arm in troop.weapons if not arm.aims_at_friends), default=0),
            "tends": any(arm.aims_at_friends for arm in troop.weapons),
            "heads": _mask(is_figure and self._is_counted(kind, tag) for tag in self._head_counts),
            "base": bool(scenario["base"]) and kind.fighter.side != v.NEUTRAL and scenario.holds("base.pieces", scope),
            **{name: scenario.holds(name, scope) for name in ("prize", "holds", "friends_pass")},
            "footing": [_going(it) for it in plan.kinds].index(_going(kind)),
            "affected": terrains(lambda footing: footing.affected),
            "barred": terrains(lambda footing: footing.barred),
            "kept_to": terrains(lambda footing: footing.kept_to),
            "slowed": terrains(lambda footing: footing.speed != 1),
            "risky": terrains(lambda footing: footing.risk),
            "speed": [footing.speed for footing in kind.footings],
            "risk": [self.book.add(footing.risk) for footing in kind.footings],
            "when": [self.book.add(test) for test in kind.role_tests],
            "usual": [troop.most_health, troop.most_health, 1, *starts],
        }

    def _is_counted(self, kind: Kind, tag: str) -> bool:
        if tag in self.plan.game.tags:
            return bool(number_stat(self.plan.scope(kind.fighter), tag))
        return tag in ("", kind.fighter.squad.unit)

    def _arms(self) -> Iterable[dict[str, Any]]:
        plan, scenario = self.plan, self._scenario
        for number, (kind, arm) in enumerate(plan.arms):
            scope = plan.scope(arm.bearer)
            yield {
                "number": number,
                "slot": number - self.arrays["kinds"][kind]["first_arm"],
                "attacks": self.book.add(arm.attacks),
                "sure_attacks": _if_sure(arm.attacks),
                "answer": self.book.add(arm.answer),
                "reload": arm.reload,
                "ammo": arm.ammo,
                "friends": arm.aims_at_friends,
                "reach": self._reach(number),
                "blast": scenario.length("blast", scope),
                "splash": -1 if scenario["splash"] is None else scenario.count("splash", scope),
                "first_pair": number * len(plan.kinds),
            }

    def _pairs(self) -> Iterable[dict[str, Any]]:
        for (_, arm), pairings in zip(self.plan.arms, self.plan.pairings, strict=True):
            for kind, pairing in zip(self.plan.kinds, pairings, strict=True):
                if pairing is None:
                    yield {}
                    continue
                attack = pairing.attack.only(self.plan.columns)
                promise, scale = worth(attack, arm.aims_at_friends, kind.troop.most_health)
                rules = {"attack": attack, "when": pairing.when, "worth": promise}
                yield {
                    **{name: self.book.add(rule) for name, rule in rules.items()},
                    **dict(zip(("sure_to", "never_past"), self._ranges(arm, pairing.when), strict=True)),
                    "worth_scale": scale,
                    "liking": [self.book.add(liking) for liking in pairing.likings],
                }

    def _ranges(self, arm: Weapon, when: Rule | None) -> tuple[int, int]:
        """Worked out only as far as the weapon reaches, unless it can answer from beyond that."""
        plan, highest = self.plan, tuple(self.slot_of(fact).highest for fact in (when.facts if when else ()))
        is_limited = when and arm.answer.outputs[2] is constant(1)
        longest = math.ceil(plan.reach(arm)) if is_limited else plan.longest_range
        sure_to, never_past = ranges(when, longest, highest)
        return sure_to, plan.longest_range if never_past == longest else never_past

    def _reach(self, number: int) -> float:
        """No further than a weapon can be aimed at anything, which keeps the search for targets short."""
        arm, pairings = self.plan.arms[number][1], self.plan.pairings[number]
        return min(self.plan.reach(arm), max([1, *(self._ranges(arm, it.when)[1] for it in pairings if it)]))

    def _shorten_aims(self) -> None:
        """A weapon that reloads or can run out is not aimed from so far that no target could be worth it."""
        for arm, (kind, _) in zip(self.arrays["arms"], self.plan.arms, strict=True):
            arm["aims_within"] = arm["reach"]
            worths = set(self.arrays["pairs"]["worth"][arm["first_pair"] :][: len(self.plan.kinds)].tolist()) - {0}
            parts = self.plan.parts[self.plan.kinds[kind].fighter.side] if arm["reload"] > 1 or arm["ammo"] else ()
            for role, part in enumerate(parts):
                if (thrift := part.weights["thrift"]) > 0 and worths:
                    longest = max(worthwhile_range(self.book.means_along(it, RANGE), thrift) for it in worths)
                    arm["aims_within"][role] = min(arm["reach"], longest)

    def _squads(self) -> Iterable[dict[str, Any]]:
        for number, ((team, posting), kind) in enumerate(zip(self.plan.postings, self.plan.kind_of, strict=True)):
            first, stop = self._firsts[number : number + 2]
            deployed = 0 if posting.deployment.reserve else stop - first
            pieces = {"first": first, "stop": stop, "deployed": deployed}
            yield {"number": number, "kind": kind, "team": team, "layer": self.plan.kinds[kind].layer, **pieces}

    def _pieces(self) -> dict[str, NDArray[Any]]:
        plan, scenario, board = self.plan, self._scenario, self.plan.board
        pieces, starts = np.zeros(self._firsts[-1], state.PIECE), np.full((self._firsts[-1], limits.SIDES, 2), np.nan)
        pieces["number"] = np.arange(len(pieces))
        for team, parts in plan.parts.items():
            squads = [squad for squad in self.arrays["squads"] if squad["team"] == team]
            postings = [posting for whose, posting in plan.postings if whose == team]
            points = deploy(board, postings)
            figures = [at if squad["layer"] == team else [] for squad, at in zip(squads, points, strict=True)]
            home = (0.0, 0.0) if team == v.NEUTRAL else self.skirmish.armies[team].home
            roles = cast(parts, [posting.squad for posting in postings], figures, home)
            for squad, placed, masks in zip(squads, points, roles, strict=True):
                members, scope = pieces[squad["first"] : squad["stop"]], plan.scope(plan.kinds[squad["kind"]].fighter)
                is_structure = squad["layer"] == v.STRUCTURES
                members["squad"], members["kind"], members["layer"] = squad["number"], squad["kind"], squad["layer"]
                members["team"], members["roles"], members["structure"] = team, masks, is_structure
                members["size"] = 0 if board.grid else scenario.length("size", scope)
                members["solid"] = (
                    is_structure or board.grid if scenario["solid"] is None else scenario.holds("solid", scope)
                )
                for number, at in enumerate(placed, squad["first"]):
                    seats = range(1 if team == v.NEUTRAL else self._teams)
                    starts[number, : len(seats)] = [seated(scenario, board, at, seat) for seat in seats]
        if board.grid:
            self._check_room(pieces[pieces["solid"] > 0], starts)
        return {
            "pieces": pieces,
            "starts": starts,
            "bases": np.flatnonzero(self.arrays["kinds"]["base"][pieces["kind"]]),
        }

    def _check_room(self, pieces: NDArray[Any], starts: NDArray[np.float64]) -> None:
        for turned in range(self.skirmish.games_per_sample):
            seats = np.where(pieces["team"] == v.NEUTRAL, 0, (pieces["team"] + turned) % self._teams)
            squares = [tuple(at) for at in starts[pieces["number"], seats] if not math.isnan(at[0])]
            if len(set(squares)) < len(squares):
                x, y = next(one for one, other in combinations(squares, 2) if one == other)
                cause = f"two teams would both start on [{x + 0.5:g}, {y + 0.5:g}]"
                raise InputError(cause, "Deploy them further apart.", self._scenario.place("army"))

    def _team(self, number: int) -> dict[str, Any]:
        if number not in self.plan.parts:
            return {}
        teams = [team for team, _ in self.plan.postings]
        first, end = sum(team < number for team in teams), sum(team <= number for team in teams)
        is_random = number != v.NEUTRAL and self.skirmish.orders[number].name == RANDOM
        roles = [{**part.weights, "ahead": part.role.ahead, "random": is_random} for part in self.plan.parts[number]]
        fighting = {kind.layer for kind in self.plan.kinds if kind.layer <= v.NEUTRAL}
        return {
            "first_squad": first,
            "end_squad": end,
            "first_piece": self._firsts[first],
            "end_piece": self._firsts[end],
            "foes": sum(1 << layer for layer in fighting - {number}),
            "figures": self.plan.figures[number],
            "roles": len(roles),
            "role": rows(state.ROLE, roles),
            "homes": [self.skirmish.home(number, seat) for seat in range(self._teams)]
            if number != v.NEUTRAL
            else [(0, 0)],
        }

    def _settings(self) -> dict[str, Any]:
        """Those that follow from the pieces and their rules."""
        pieces = self.arrays["pieces"]
        return {
            "rounds": self.skirmish.rounds,
            "swaps": self.skirmish.games_per_sample > 1,
            "counters": len(self._highest_counts),
            "most": list(self._highest_counts.values()),
            "head_counts": len(self._head_counts),
            "reads_place": self._reads_place,
            "upkeep": self.arrays["kinds"]["round_end"].any(),
            "layers": sum(1 << int(layer) for layer in set(pieces["layer"])),
            "counts_change": max(self.plan.columns) >= layout.GIVES,
            "solid_layers": sum(1 << int(layer) for layer in set(pieces["layer"][pieces["solid"] > 0])),
        }


class _KeptTables(local):
    """Only a few, since the fields of a large grid take tens of megabytes."""

    def __init__(self) -> None:
        self.table = lru_cache(maxsize=4)(Packed.new_table)


_this_thread = _KeptTables()


def _going(kind: Kind) -> list[tuple[bool, float]]:
    return [(footing.affected, footing.speed) for footing in kind.footings]


def _if_sure(rule: Rule | None) -> int:
    """What a rule always gives, or -1."""
    if rule is None:
        return 0
    return int(rule.outputs[0].value) if rule.outputs[0].is_constant else -1


def _mask(tests: Iterable[Any]) -> int:
    return sum(1 << bit for bit, test in enumerate(tests) if test)
