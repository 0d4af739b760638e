"""All that some figures can bring into a fight: what they have, are granted and summon, and what that brings."""

from collections.abc import Iterable, Iterator

from fairfight.sim.gamefile.game import Game, flattened
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.gamefile.special.schema import CALLS
from fairfight.sim.gamefile.vocabulary import vocabulary

_Thing = tuple[str, str]
"""Its section of the game file, and its name."""


class InPlay:
    """It errs toward taking a thing as in play, since it tests no formula."""

    def __init__(self, game: Game, squads: Iterable[Squad], *, even_at_0: bool = False) -> None:
        """With `even_at_0`, an ability that is listed counts though it has been taken away."""
        self.game, self._even_at_0 = game, even_at_0
        squads = [squad for squad in squads if squad.unit in game.file.units]
        self._found: dict[_Thing, None] = {("units", squad.unit): None for squad in squads}
        waiting = [*(thing for squad in squads for thing in self._of_squad(squad)), *self._given_anyway(squads)]
        for thing in waiting:
            if thing not in self._found:
                self._found[thing] = None
                waiting += self._brought_by(*thing)
        self.units, self.weapons, self.abilities, self.counters = (
            [name for kind, name in self._found if kind == section]
            for section in ("units", "weapons", "abilities", "counters")
        )
        """Counters are those that can be above 0."""

    def _of_squad(self, squad: Squad) -> Iterator[_Thing]:
        own = {ability: number for stat, number in squad.changes if (ability := self.game.ability_at(stat))}
        yield from (("weapons", weapon) for weapon in squad.weapons(self.game) if weapon in self.game.file.weapons)
        for upgrade in squad.upgrades:
            yield from self._listed(self.game.special.listed.get(("upgrades", upgrade), {}).items())
        yield from self._listed((self.game.abilities(squad.unit) | own).items())

    def _listed(self, listed: Iterable[tuple[str, object]]) -> Iterator[_Thing]:
        known = self.game.special.abilities
        return (("abilities", name) for name, number in listed if name in known and (number or self._even_at_0))

    def _given_anyway(self, squads: list[Squad]) -> Iterator[_Thing]:
        """The counters that need no ability."""
        game = self.game
        if not game.special.abilities:
            return
        lists, terrain = vocabulary(game).step_lists.values(), game.document.tables.get("terrain", {})
        given = {*game.stat_names, *game.tags, *(name for steps in lists for name in (*steps.gives, *steps.gains))}
        given |= {*(stat for squad in squads for stat, _ in squad.changes), *(str(it) for _, it in flattened(terrain))}
        for name, counter in game.file.counters.items():
            if counter.start or name in given or game.file.engine:
                yield "counters", name

    def _brought_by(self, section: str, name: str) -> Iterator[_Thing]:
        game = self.game
        if section == "units":
            yield from self._of_squad(Squad(name, name, 1))
        elif section == "weapons":
            yield from self._listed(game.special.listed.get((section, name), {}).items())
        elif section == "counters":
            counter = game.file.counters[name]
            yield from self._listed([*counter.grants.items(), *counter.effects.items()])
        else:
            ability = game.special.abilities[name]
            changed = [(path.removeprefix("target."), it) for path, it in (ability.effects | ability.changes).items()]
            yield from self._listed([*ability.grants.items(), *changed])
            yield from [("weapons", ability.weapon)] * bool(ability.weapon)
            for _, way, *rest in (key for key in ability.formulas if key[2:]):
                if way in ("gives", "gains"):
                    yield "counters", rest[0]
                elif way in CALLS and rest[0] in game.special.abilities:
                    yield "abilities", rest[0]
                elif way in ("summons", "becomes") and rest[0] in game.file.units:
                    yield "units", rest[0]
