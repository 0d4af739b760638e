"""A plan: every formula that one matchup needs, for each kind of piece and each pair of kinds."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from fairfight.sim import limits
from fairfight.sim.errors import InputError, Place
from fairfight.sim.formula.binder import bind
from fairfight.sim.formula.syntax import parse
from fairfight.sim.formula.terms import FIGHT, Fact, constant, term, truth
from fairfight.sim.formula.values import Bound
from fairfight.sim.gamefile.game import Value
from fairfight.sim.gamefile.schema import Counter
from fairfight.sim.native import layout
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.census import read_census
from fairfight.sim.rules.kinds import AnyKind, Kind, Pairing, Roster
from fairfight.sim.rules.layers import listed_by
from fairfight.sim.rules.measures import Gauge, read_gauges
from fairfight.sim.rules.names import Fighter, Scope, dice_free
from fairfight.sim.rules.pairing import Pairer
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.settings import number_stat
from fairfight.sim.rules.troops import Weapon, columns_that_matter
from fairfight.sim.tally import AbilityRow

RANGE = Fact(FIGHT, "range")
CLOSED = Fact(FIGHT, "closed")
"""How much of a bout's starting range two figures have closed between them."""
LOOKED_UP = ("census", *v.CENSUSES[v.LOSSES :])
"""The facts that the engine works out as they are read."""
TIMES_DOWN = "{} down"
"""By unit: a row that is counted as if it were an ability, each time that a figure stays down."""


class Plan(Pairer):
    """Squads and pieces are numbered through the teams, and then the neutral ones."""

    kinds: Sequence[Kind]
    rosters: list[Roster]
    summoned: dict[tuple[int, str], int]
    """The squads that abilities bring on, by team and unit."""
    clock: Rule | None
    first_round = 1
    has_a_table = False
    rests: tuple[str, ...] | None = None
    """For a fight of a run: the abilities that come before it."""
    endings: tuple[str, ...] = v.ENDINGS
    terrains: Sequence[str] = ()
    marks: frozenset[str] = frozenset()
    """The counters that terrain sets."""
    drawn_from: Collection[int] = ()
    """Those of the `summoned` squads that a side lists as its reserve."""

    @property
    @abstractmethod
    def declares_attacks(self) -> bool:
        """Whether a go's attacks wait until all of them are known."""

    @abstractmethod
    def _teams(self) -> tuple[str, Sequence[str]]:
        """The scenario, or "" for a bout, and the names of its teams."""

    @cached_property
    def gauges(self) -> list[Gauge]:
        def scope_of(team: int, other: int) -> Scope:
            own, theirs = (next(it.fighter for it in self.kinds if it.side == side) for side in (team, other))
            return self.scope(own, theirs)

        return list(read_gauges(self.game, *self._teams(), scope_of))

    @cached_property
    def hurts(self) -> list[Rule | None]:
        """By kind: the health that it starts with, if its squad says so."""

        def left(fighter: Fighter, written: Value | None) -> Rule | None:
            if written is None:
                return None
            formula = parse(written, Place(key=f"{fighter.squad.label}.health_left"))
            health = bind(formula, self.scope(fighter)).count(formula.place)
            if health.facts or health is constant(0):
                raise InputError("a figure cannot start with this health", "Give 1 or more, or dice.", formula.place)
            return Rule.of([health])

        return [left(it.fighter, dict(it.fighter.squad.changes).get("health_left")) for it in self.kinds]

    @property
    def weapons(self) -> list[tuple[int, Weapon, dict[int, Pairing]]]:
        """Each with its bearer's kind; then those that are lent, and last those that stand for abilities."""
        arms = (
            (n, *it) for n, kind in enumerate(self.kinds) for it in zip(kind.troop.weapons, kind.pairings, strict=True)
        )
        uses = ((n, *it) for n, kind in enumerate(self.kinds) for it in zip(kind.abilities, kind.uses, strict=True))
        lent = ((n, *it) for n, kind in enumerate(self.kinds) for it in kind.lent)
        return [*arms, *lent, *((number, borne.weapon, aimed) for number, borne, aimed in uses)]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for _, _, aimed in self.weapons for pairing in aimed.values()]

    @property
    def upkeep(self) -> list[Rule]:
        troops = (kind.troop for kind in self.kinds)
        return [rule for it in troops for rule in (it.turn_start, it.round_end, it.turn_end) if rule]

    @property
    def effects(self) -> list[Rule]:
        """The rules whose rows are those of an attack."""
        return [*(pairing.attack for pairing in self.pairings), *self.upkeep]

    @property
    def decisions(self) -> list[Rule]:
        """All other rules but the clock."""
        aims = (
            rule
            for it in self.pairings
            for rule in (it.aim, *it.likings, it.priority, it.advice, it.prefers, it.whole.attacks)
        )
        weapons = (rule for kind in self.kinds for it in kind.troop.weapons for rule in (it.attacks, it.answer))
        own = (
            rule
            for it in self.kinds
            for rule in (it.move, it.initiative, it.actions, it.hold, *(r for a in it.abilities for r in a.rules))
        )
        return list(filter(None, (*aims, *weapons, *own, *self.hurts, *(it.rule for it in self.gauges))))

    @property
    def unweighed(self) -> set[Rule]:
        """The rules that are only ever settled: each `prefers`, and the steps of an ability on its own bearer."""
        uses = (it for kind in self.kinds for it in zip(kind.abilities, kind.uses, strict=True))
        on_self = {it.attack for borne, aimed in uses if borne.ability.aims_at == "self" for it in aimed.values()}
        return on_self | {it.prefers for it in self.pairings if it.prefers}

    @cached_property
    def facts(self) -> frozenset[Fact]:
        """All that any rule but the clock reads."""
        tests = (test for tests in self.census_tests.values() for test in tests if test)
        return self._read_directly().union(*(test.facts for test in tests))

    def _read_directly(self) -> frozenset[Fact]:
        pools = (fact for dice in self.pool_dice.values() for it in dice for fact in it.term.facts)
        return frozenset(fact for rule in (*self.effects, *self.decisions) for fact in rule.facts).union(pools)

    @cached_property
    def census_tests(self) -> dict[str, list[Rule | None]]:
        """For each count of figures by a test, by kind. None where it never holds."""
        return {it.tag: list(self._census_tests(it.tag)) for it in self._read_directly() if it.name == "census"}

    def _census_tests(self, tag: str) -> Iterator[Rule | None]:
        what, _, formula = read_census(tag)
        for kind in self.kinds:
            is_counted = what == "between" or (kind.layer > v.NEUTRAL) == (what == "things")
            test = bind(formula, self.scope(kind.fighter)).number(formula.place) if is_counted else constant(0)
            if any(
                fact.name in ("census", "losses", "squad_losses", "pool", RANGE.name, CLOSED.name)
                for fact in dice_free(test, formula.place).facts
            ):
                cause = "figures cannot be counted by a test that reads range, or itself counts by a test"
                raise InputError(cause, "Test tags, counters and stats that do not.", formula.place)
            test = term("whole", test, place=formula.place) if what == "total" else truth(test)
            yield None if test is constant(0) else Rule.of([test])

    @cached_property
    def pool_dice(self) -> dict[str, list[Bound]]:
        """Of each pool that anyone can spend, as each kind would roll it."""
        special = self.game.special
        return {
            name: [self.scope(it.fighter).bind(pool.dice, "pools", name, "dice").pool() for it in self.kinds]
            for name, pool in special.pools.items()
            if any(name in special.abilities[it].costs for it in self.in_play)
        }

    def sets_counter(self, number: int) -> bool:
        """Whether any figure starts with it, or any effect changes it."""
        is_given = any(rule.gives(layout.GIVES + 2 * number + way) for rule in self.effects for way in (0, 1))
        return is_given or any(kind.troop.start.gives(1 + number) for kind in self.kinds)

    @cached_property
    def needs_engine(self) -> bool:
        """Whether it has special rules that no shortcut knows."""
        rules, counters = (*self.effects, *self.decisions), self.game.file.counters.values()
        for number, counter in enumerate(counters):
            is_special = counter.is_timed or counter.held_by != "figure" or counter.ends_at == "turn_end"
            if is_special and self.sets_counter(number):
                return True
        return (
            self.settings.aim == "after_roll"
            or self.settings.has_actions
            or self.rests is not None
            or any((*self.hurts, *self.gauges))
            or any(kind.abilities for kind in self.kinds)
            or bool(self.ability_rows)
            or any(it.whole.deeds or it.whole.attacks or it.priority for it in self.pairings)
            or any(
                rule.draws for rule in (*rules, *(kind.troop.start for kind in self.kinds), *filter(None, [self.clock]))
            )
            or any(fact.name in LOOKED_UP or " " in fact.tag for rule in rules for fact in rule.facts)
        )

    @cached_property
    def counters(self) -> Mapping[str, Counter]:
        """The file's, and then those that are kept for the abilities in play, each with the most that it can be."""
        kept = {name: it for name, it in self.game.counters.items() if name.rpartition(" ")[0] in self.in_play}
        return self.game.file.counters | {
            name: it.model_copy(update={"max": self._most(name, it)}) for name, it in kept.items()
        }

    def _most(self, counter: str, row: Counter) -> int:
        name, _, what = counter.rpartition(" ")
        ability = self.game.special.abilities[name]
        if what != "aura":
            return min(row.max, max(1, ability.times) if type(ability.times) is int else limits.NUMBERED)
        if ability.x is None:
            return limits.STACKS if ability.stacks else 1
        bearers = [
            (it.ready.outputs[0], len(roster.pieces))
            for roster in self.rosters
            for it in self.kinds[roster.kind].abilities
            if it.name == name
        ]
        numbers = [
            (it.value if it.is_constant else limits.NUMBERED) * (count if ability.stacks else 1)
            for it, count in bearers
        ]
        return int(min(row.max, (sum if ability.stacks else max)([0, *numbers])))

    @cached_property
    def ability_rows(self) -> tuple[AbilityRow, ...]:
        """What is counted of each team's abilities, and last its `TIMES_DOWN`."""
        special, held, own = self.game.special, set[tuple[int, str]](), set[tuple[int, str]]()
        for roster in (it for it in self.rosters if it.pieces):
            kind = self.kinds[roster.kind]
            listed = {(kind.side, name) for name in listed_by(self.game, kind.fighter.squad) if name in self.in_play}
            held |= {(kind.side, it.name) for it in kind.abilities}
            held |= {it for it in listed if special.abilities[it[1]].changes and not self._is_barred(kind, it[1])}
            own |= listed
        for _, weapon, aimed in self.weapons:
            for target, deed in (
                (n, deed) for n, it in aimed.items() for deed in it.whole.deeds if deed.what <= v.USED_BY_TARGET
            ):
                held.add((self.kinds[target].side if deed.what == v.USED_BY_TARGET else weapon.bearer.side, deed.name))
        uses = (
            AbilityRow(team, name, cost, (team, name) not in own)
            for team, name in sorted(held, key=lambda it: (it[0], self.in_play.index(it[1])))
            if team != v.NEUTRAL and not (special.abilities[name].quiet or _only_aims(special.abilities[name].changes))
            for cost in ("", *special.abilities[name].costs)
        )
        return (*uses, *(AbilityRow(team, name, "", True) for team, name in self._may_be_down()))

    def _may_be_down(self) -> list[tuple[int, str]]:
        pairs = (pair for _, _, aimed in self.weapons for pair in aimed.items())
        kinds = (self.kinds[kind] for kind, it in pairs if any(deed.what == v.STAYS_DOWN for deed in it.whole.deeds))
        return sorted({(it.side, TIMES_DOWN.format(it.fighter.squad.unit)) for it in kinds if it.side != v.NEUTRAL})

    def _is_barred(self, kind: Kind, ability: str) -> bool:
        """It is listed with a test, which fails."""
        is_tested = isinstance(kind.fighter.squad.abilities(self.game).get(ability), str)
        return is_tested and self.scope(kind.fighter).has_ability(ability) is constant(0)

    @property
    def tallied_rows(self) -> dict[str, tuple[int, ...]]:
        """The shape of each count that special rules add to a tally, in the order of `Fight.uses`."""
        counts = {"abilities": len(self.ability_rows), "measures": len(self.gauges)}
        return {name: (count,) for name, count in counts.items() if count}

    @cached_property
    def tally_order(self) -> list[int]:
        """The squads in the rows of a tally: the teams' own, and then those that they summon."""
        squads = (number for number, it in enumerate(self.rosters) if it.team != v.NEUTRAL)
        return sorted(squads, key=lambda number: number in self.summoned.values() and number not in self.drawn_from)

    @cached_property
    def has_answers(self) -> bool:
        return any(rule.gives(layout.ANSWERED) for rule in self.effects)

    def reads(self, name: str) -> bool:
        return name in self._fact_names

    @cached_property
    def _fact_names(self) -> frozenset[str]:
        return frozenset(fact.name for fact in self.facts)

    def counted(self, tag: str) -> list[bool]:
        """Which kinds a head count takes in."""
        if tag in self.game.tags:
            return [bool(number_stat(self.scope(kind.fighter), tag)) for kind in self.kinds]
        return [tag in ("", kind.fighter.squad.unit) for kind in self.kinds]

    def without_idle_counters(self, kinds: list[AnyKind]) -> list[AnyKind]:
        """Counting what nothing reads would only slow the engine and multiply the solver's states."""
        if not self.game.file.counters or self.needs_engine:
            return kinds
        columns = columns_that_matter(self.game, self.effects, self.decisions)
        starts = {0, *(1 + (column - layout.GIVES) // 2 for column in columns if column >= layout.GIVES)}

        def upkeep(rule: Rule | None) -> Rule | None:
            left = rule and rule.only(columns)
            return left if left and any(map(left.gives, columns)) else None

        def trimmed(kind: AnyKind) -> AnyKind:
            old = kind.troop
            troop = replace(
                old, start=old.start.only(starts), turn_start=upkeep(old.turn_start), round_end=upkeep(old.round_end)
            )
            pairings = (
                {n: it._replace(attack=it.attack.only(columns)) for n, it in aimed.items()} for aimed in kind.pairings
            )
            return replace(kind, troop=troop, pairings=tuple(pairings))

        return list(map(trimmed, kinds))


def _only_aims(changes: Mapping[str, Value]) -> bool:
    """Such an ability does its work before any attack is made, and so is not counted."""
    return bool(changes) and set(changes) <= {"when", "must_target"}
