"""Keys of `[skirmish]`, `[scenarios]` and `[terrain]` that no scenario comes to use."""

from collections.abc import Collection, Iterator

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.checking import Section
from fairfight.sim.gamefile.document import Key
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import read_side
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.ignored.settings import Need, among_given, given, need_of_hits, needs_of_order, possible
from fairfight.sim.ignored.tactics import needs_of_tactics
from fairfight.sim.rules.skirmish.scenario import Scenario, on_the_table, table_file
from fairfight.sim.rules.skirmish.schema import Deployment, Map, Shape, SharedKeys

_SETTINGS = (*SharedKeys.model_fields, "army", "home", "zone")


class Scenarios:
    """A key is idle only if it is so in every scenario that takes it."""

    def __init__(self, game: Game) -> None:
        self.game, self.file = on_the_table(game), table_file(game)
        summoning = (it for it in self.game.special.abilities.values() if "from_reserve" in it.summoned)
        self._reserves = {unit for it in summoning for unit in it.steps.summons}
        self.all = [Scenario(game, name) for name in self.file.scenarios]
        self.used: set[Key] = set()
        self._unmet: dict[Key, Need] = {}
        for scenario in self.all:
            needs = self._needs(scenario)
            for name in _SETTINGS:
                key, need = scenario.find(name)[1], needs.get(name)
                if need is None or need.is_met:
                    self.used.add(key)
                else:
                    self._unmet[key] = need

    def idle(self) -> Iterator[InputError]:
        place = self.game.document.place
        if not self.all:
            first = next(name for name in type(self.file).model_fields if name in self.game.document.tables)
            yield Need(False, "the game has no scenario", "Add one under [scenarios]").warning(place(first))
            return
        sections: dict[Key, Section] = {("scenarios", name): it for name, it in self.file.scenarios.items()}
        overridden = Need(False, "every scenario gives its own", "Change it there")
        for key, section in {("skirmish",): self.file.skirmish, **sections}.items():
            for name in given(section):
                if name in _SETTINGS and (*key, name) not in self.used:
                    yield self._unmet.get((*key, name), overridden).warning(place(*key, name))
        for key, needs in self._parts():
            yield from (need.warning(place(*key, name)) for name, need in needs.items() if not need.is_met)

    def dropped_from_bouts(self) -> Iterator[InputError]:
        """Rules of the game that a table plays otherwise."""
        bout, place = self.game.file.bout, self.game.document.place
        orders = sorted(possible(self.game, bout.order) & {"initiative", "strikes"})
        if orders and (plain := [it.name for it in self.all if not self._has_own(it, "order")]):
            cause = f"skirmishes do not take {orders[0]} from [bout], so teams take turns in {', '.join(plain)}"
            fix = f'Under [skirmish], write order = "{orders[0]}" to have it there too, or "alternate" to keep this.'
            yield InputError(cause, fix, place("bout", "order"))
        for name in ("rolls", "opening") if self.all else ():
            if name in given(bout):
                cause = f"skirmishes are played without {name}, which only bouts have"
                yield InputError(cause, "Allow for that where a bout and a skirmish disagree.", place("bout", name))

    def idle_figures(self) -> Iterator[InputError]:
        """Reserves that never arrive, head counts given twice, and armies that are too large for their activations."""
        for scenario in self.all:
            for key, squad in self._squads(scenario):
                if squad.reserve and self._unit(squad) not in self._reserves:
                    cause = "nothing brings this reserve on, so it never plays"
                    fix = (
                        'Take out reserve = true, and give the squad a place and a test such as arrives = "round >= 2".'
                    )
                    yield InputError(cause, fix, self.game.document.place(*key, "reserve"))
                typed = read_side(self.game, squad.unit).figures
                if typed > 1 and (isinstance(squad.count, str) or typed != self._figures(squad)) and not squad.reserve:
                    cause = f"the {typed} is not used, since {'at' if squad.count is None else 'count'} says how many"
                    yield InputError(cause, "Leave the number out of the unit.", self.game.document.place(*key, "unit"))
            if warning := self._too_few_activations(scenario):
                yield warning

    def _too_few_activations(self, scenario: Scenario) -> InputError | None:
        activations = scenario.count("activations")
        armies = (team.army or scenario["army"] or () for team in scenario["teams"].values())
        figures = max(sum(map(self._figures, army)) for army in armies)
        is_meant = any(tactic.model_fields_set & {"rested", "eager"} for tactic in self.file.tactics.values())
        if not activations or (
            figures <= activations * scenario.count("rounds") and (activations > 1 or figures < 3 or is_meant)
        ):
            return None
        cause = f"only {activations} of a team's {figures} figures act{'s' * (activations == 1)} in each round"
        fix = (
            'If teams take turns until all have acted, take this out and use order = "figures".'
            " If you do mean it, allow enough rounds, and give a tactic a weight for rested."
        )
        return InputError(f"{cause}, so many may never act", fix, scenario.place("activations"))

    def _figures(self, squad: Deployment) -> int:
        typed = max(read_side(self.game, squad.unit).figures, len(squad.at))
        return 0 if squad.reserve else squad.count if isinstance(squad.count, int) else typed

    def _unit(self, squad: Deployment) -> str:
        return read_side(self.game, squad.unit).squads[0].unit

    @staticmethod
    def _has_own(scenario: Scenario, name: str) -> bool:
        key = scenario.find(name)[1]
        section = scenario.file.skirmish if key[0] == "skirmish" else scenario.file.scenarios.get(str(key[1]))
        return key[0] != "bout" and section is not None and name in section.model_fields_set

    def _needs(self, it: Scenario) -> dict[str, Need]:
        game, teams = self.game, it["teams"].values()
        off_grid = Need(not it["map"].grid, "it is not used on a grid", "Play by ruler")
        blasts = Need(it["blast"], "nothing has a blast", "Add blast")
        armed = ((unit, weapon) for unit in game.file.units for weapon in game.weapons(unit))
        stats = ({*game.stats(unit), *(game.file.weapons[name].stats if name else ())} for unit, name in armed)
        steps = vocabulary(game).step_names
        can_be_lost = steps & {"flees", "routs"}
        neutrals, squads = map(self._unit, it["neutral"]), [squad for _, squad in self._squads(it)]
        terrains = [self.file.terrain[name] for name in drawn_on(it["map"]) if name in self.file.terrain]
        summons = any(ability.steps.summons for ability in game.special.abilities.values())
        return needs_of_order(game, it["order"]) | {
            "given_by": need_of_hits(game, it["aim"]),
            "diagonals": Need(
                it["map"].grid and not it["map"].hexes, "the map has no squares", "Add grid = true to it"
            ),
            "size": off_grid,
            "friends_pass": off_grid,
            "overlaps": Need(it["size"], "figures have no size", "Add size") if off_grid.is_met else off_grid,
            "splash": blasts,
            "friendly_fire": blasts._replace(
                is_met=it["blast"] or any(it.area for it in game.special.abilities.values())
            ),
            "walks_home": Need(it["returns"] not in (None, "never"), "nobody comes back", "Add returns"),
            "prize": Need(
                it["structure"]
                and any(
                    part.prize > 0 for tactic in self.file.tactics.values() for part in (tactic, *tactic.roles.values())
                ),
                "no tactic hunts a structure",
                "Add structure, and give a tactic a weight for prize",
            ),
            "breaks_at": Need(
                type(it["returns"]) is not int or can_be_lost, "figures that come back are not lost", "Take out returns"
            ),
            "holds": Need(
                it["flag"] or it["takeover"] or it["hill"] or it["objectives"],
                "there is no flag, takeover or hill",
                "Add one, or objectives",
            ),
            "wins_at": Need(it["hill"] or it["objectives"] or "scores" in steps, "nothing scores", "Add objectives"),
            "flies": Need(
                terrains or it["map"].grid or any(it[name] for name in ("size", "solid", "engage", "crowd")),
                "there is nothing to fly over",
                "Add terrain",
            ),
            "indirect": Need(
                any(terrain.blocks_sight or terrain.seen_within is not None for terrain in terrains),
                "nothing blocks sight",
                "Add terrain with blocks_sight = true",
            ),
            "coherency": Need(
                summons or any(one.joins or isinstance(one.count, str) or self._figures(one) > 1 for one in squads),
                "no squad has two figures",
                "Give one more",
            ),
            "zone": Need(
                any(_is_unplaced(team.army or it["army"]) and not team.zone for team in teams),
                "every squad has a place or a zone of its own",
                "Take the at out of one",
            ),
            "move_and_attack": Need(it["actions"] is None, "figures spend actions", "Take out actions"),
            "reach": Need(
                it["reach"] == "reach" or any("reach" not in each for each in stats),
                "every unit or weapon has its own reach",
                "Change theirs",
            ),
            "bystanders": Need(
                it["bystanders"] and it["bystanders.unit"] in neutrals, "none are on the map", "List them in neutral"
            ),
            "army": Need(not all(team.army for team in teams), "every team has its own army", "Change theirs"),
            "home": Need(not all(team.home for team in teams), "every team has its own home", "Change theirs"),
        }

    def _squads(self, scenario: Scenario) -> Iterator[tuple[Key, Deployment]]:
        teams, key = scenario.find("teams")
        armies = [
            (team.army, (*key, name, "army")) if team.army else scenario.find("army") for name, team in teams.items()
        ]
        for army, key in (*armies, scenario.find("neutral")):
            yield from (((*key, number), squad) for number, squad in enumerate(army or ()))

    def _parts(self) -> Iterator[tuple[Key, dict[str, Need]]]:
        """The needs of what is given in each squad, map, shape, terrain and tactic."""
        drawn = set[str]()
        for scenario in self.all:
            board, key = scenario.find("map")
            drawn |= drawn_on(board)
            yield key, among_given(board, _of_map(board))
            yield from (((*key, "shapes", n), among_given(it, _of_shape(it))) for n, it in enumerate(board.shapes))
            squads = list(self._squads(scenario))
            for (at, squad), (_, before) in zip(squads, [*squads[:1], *squads], strict=False):
                yield at, among_given(squad, _of_squad(squad, board) | self._need_to_join(squad, before))
            if flag := scenario["flag"]:
                zone = Need(flag.guard_zone, "the flag has no guard_zone", "Add one")
                yield scenario.find("flag")[1], among_given(flag, {"guards": zone})
        yield from self._zones_of_teams()
        for name, terrain in self.file.terrain.items():
            yield ("terrain",), {name: Need(name in drawn, "it is on no map", "Put it in a map's legend or shapes")}
            is_open = Need(terrain.enters is not False or terrain.affects is not True, "nobody enters", "Let some in")
            needs = dict.fromkeys(("keeps", "passes", "speed", "edge", "delay"), is_open)
            needs["height"] = is_open._replace(is_met=is_open.is_met or terrain.blocks_sight)
            needs["cover_within"] = Need(terrain.cover, "the terrain gives no cover", "Name a counter as its cover")
            yield ("terrain", name), among_given(terrain, needs)
        yield from needs_of_tactics(self.game, self.file, self.all)

    def _need_to_join(self, squad: Deployment, joined: Deployment) -> dict[str, Need]:
        if not squad.joins:
            return {}
        game, tactics = self.game, self.file.tactics.values()
        rules, settings = game.special.abilities.values(), ("order", "initiative_by")
        matters = (
            not squad.at or joined.comes_on,
            any(possible(game, it[name]) & {"squads", "cards", "squad"} for it in self.all for name in settings),
            any(it["coherency"] for it in self.all),
            any(it.held_by == "squad" for it in game.counters.values()),
            any(it.held_by == "squad" for it in game.special.decks.values()),
            any(it.aims_at == "squad" or it.whole_squads or it.steps.named.get("goes_again") for it in rules),
            any(word in str(game.document.tables).casefold() for word in ("mates", "squad_losses")),
            any(it.together or any(role.together or role.squads for role in it.roles.values()) for it in tactics),
        )
        return {"joins": Need(any(matters), "no rule treats a squad as one", 'Add order = "squads" or a coherency')}

    def _zones_of_teams(self) -> Iterator[tuple[Key, dict[str, Need]]]:
        is_used: dict[Key, bool] = {}
        for scenario in self.all:
            teams, key = scenario.find("teams")
            for name, team in (it for it in teams.items() if it[1].zone):
                is_used[*key, name] = is_used.get((*key, name)) or _is_unplaced(team.army or scenario["army"])
        need = Need(False, "every squad of the team has a place or a zone of its own", "Take the at out of one")
        return ((key, {"zone": need._replace(is_met=is_met)}) for key, is_met in is_used.items())


def _is_unplaced(army: Collection[Deployment] | None) -> bool:
    return any(not (it.at or it.zone or it.aboard or it.joins or it.reserve) for it in army or ())


def drawn_on(board: Map) -> set[str]:
    typed = (name for letter, name in board.legend.items() if any(letter in row for row in board.rows))
    return {*typed, *(shape.terrain for shape in board.shapes), *(it.terrain for it in board.scatter)}


def _of_map(board: Map) -> dict[str, Need]:
    typed = Need(board.rows, "the map has no rows", "Type them")
    return {
        "legend": typed,
        "gap": Need(board.scatter, "no terrain is scattered", "Add scatter"),
        "seed": Need(board.scatter or board.drift, "nothing on the map is random", "Add scatter or drift"),
        "scale": Need(False, "a grid's squares are 1 wide", "Play by ruler") if board.grid else typed,
    }


def _of_squad(squad: Deployment, board: Map) -> dict[str, Need]:
    is_spiral = not (squad.to or squad.ring or board.grid)
    return {
        "ring": Need(not squad.to, "the squad stands along a line", "Take out to"),
        "spacing": Need(is_spiral, "the squad is not gathered round a point by ruler", "Take out to or ring"),
    }


def _of_shape(shape: Shape) -> dict[str, Need]:
    return {
        "radius": Need(shape.disc, "the shape has no disc", "Add one"),
        "leads_to": Need(shape.disc or shape.box or shape.squares, "nobody can stand in a wall", "Use a box or a disc"),
    }
