"""A scenario's map as the page draws it, with its squads and objectives as things to drag; and a new scenario."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, Literal, get_args

from fairfight._studio.editing import cover
from fairfight._studio.editing.draft import Draft
from fairfight.analysis.matchups.facts import team_name
from fairfight.analysis.wording import counted
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.names_schema import teams
from fairfight.sim.ignored.scenarios import drawn_on
from fairfight.sim.matchups import engines
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.rules.skirmish.armies import Army, Posting, deploy, seated
from fairfight.sim.rules.skirmish.board import Board
from fairfight.sim.rules.skirmish.scenario import Scenario, on_the_table, table_file
from fairfight.sim.scenery import Point

Ground = Literal["ruler", "squares", "hexes"]
Setting = Literal["rounds", "wins_at", "tie_break", "order", "first"]


def skirmish_of(game: Game, scenario: str) -> Skirmish:
    """With no random terrain or drift, since what is edited is what is typed."""
    matchup = engines.skirmish(game, scenario)
    if isinstance(matchup, Skirmish) and matchup.has_a_random_map:
        key = ".".join(map(str, matchup.scenario.find("map")[1]))
        document = game.document.with_value((*key.split("."), "scatter"), []).with_value((*key.split("."), "drift"), 0)
        matchup = engines.skirmish(Game(document, game.id, game.check, reads_abilities=True), scenario)
    if not isinstance(matchup, Skirmish):
        raise InputError("this game's own engine lays out its table", "Change its scenarios under File.")
    return matchup


def layout(game: Game, scenario: str) -> dict[str, Any]:
    matchup = skirmish_of(game, scenario)
    settings, scenery = matchup.scenario, asdict(matchup.scenery())
    owner = settings.find("map")[1][1]
    is_random = isinstance(whole := engines.skirmish(game, scenario), Skirmish) and whole.has_a_random_map
    notes = [f"This map belongs to {game.names.fight(str(owner))}, which changes with it."] * (owner != settings.name)
    notes += ["Each game also has random terrain or drift, which is not shown here."] * is_random
    is_shared = len({it.postings[0].key[:-1] for it in matchup.armies}) == 1
    notes += ["The teams have one army between them, so a change to it is made for all."] * is_shared
    return {
        "scenery": scenery | {"structures": []},
        "size": [matchup.board.columns, matchup.board.rows]
        if scenery["grid"]
        else [scenery["width"], scenery["height"]],
        "sides": [game.names.side(team_name(side)) for side in matchup.sides],
        "teams": [key if (key := plain_name(team_name(it))) in teams(game) else "" for it in matchup.sides],
        "costs": [_cost(settings.game, it) for it in matchup.armies],
        "settings": {name: settings[name] for name in get_args(Setting)},
        "ending": _ending(settings),
        "isEndless": _is_endless(settings),
        "coverWays": [it._asdict() for it in cover.ways(game)],
        "terrain": [game.document.spelling("terrain", name) for name in settings.file.terrain],
        "handles": list(handles(matchup)),
        "canMirror": settings["seats"] != "fixed",
        "notes": notes,
    }


def _cost(game: Game, army: Army) -> float | None:
    """None unless all its figures have one."""
    costs = [(it.squad.count, it.squad.stats(game).get("cost")) for it in army.postings]
    priced = [count * cost for count, cost in costs if isinstance(cost, int | float)]
    return round(sum(priced), 2) if len(priced) == len(costs) else None


def _is_endless(scenario: Scenario) -> bool:
    """Whether nothing ends it on points, so that its objectives would hardly ever decide a game."""
    written = scenario.find("rounds")[1] in scenario.game.document.origins
    return not (written or scenario["wins_at"] or scenario["hill"] or scenario["ends"])


def _ending(scenario: Scenario) -> str:
    rounds, points = counted(scenario.count("rounds"), "round"), scenario.count("wins_at")
    if not scenario["objectives"]:
        return f"At most {rounds}."
    return f"Most points after {rounds} wins{f', or the first to lead with {points}' * bool(points)}."


def handles(matchup: Skirmish) -> Iterator[dict[str, Any]]:
    settings, board, names = matchup.scenario, matchup.board, matchup.game.names
    armies: list[tuple[int | None, Sequence[Posting]]] = [*enumerate(it.postings for it in matchup.armies)]
    for side, postings in (*armies, (None, matchup.neutrals())):
        for number, (posting, points) in enumerate(zip(postings, deploy(board, postings), strict=True), 1):
            how, squad = posting.deployment, posting.squad
            if points and not how.aboard:
                corners = [board.point(at, posting.place) for at in how.zone or ()]
                points = _spread(board, points, corners, number / (len(postings) + 1)) if corners else points
                yield {
                    "key": posting.key,
                    "side": side,
                    "unit": names.unit(squad.unit),
                    "label": f"{squad.count} {names.unit(squad.unit, squad.count)}",
                    "points": [seated(settings, board, at, side or 0) for at in points],
                    "zone": [seated(settings, board, at, side or 0) for at in corners],
                    "fields": {"unit": how.unit} | ({} if how.count is None else {"count": how.count}),
                }
    objectives, key = settings.find("objectives")
    places = [((*key, number), it) for number, it in enumerate(objectives)]
    for key, it in (*places, *[(settings.find("hill")[1], settings["hill"])] * bool(settings["hill"])):
        yield {
            "key": key,
            "side": None,
            "label": getattr(it, "name", "the hill") or "objective",
            "points": [board.point(it.at, settings.place("objectives"))],
            "zone": [],
            "fields": it.model_dump(include={"name", "within", "points"}),
        }


def _spread(board: Board, points: Sequence[Point], zone: Sequence[Point], share: float) -> list[Point]:
    """From the middle of a zone to so far along it, or its squads would all be drawn in one heap."""
    across, up = (abs(one - other) for one, other in zip(*zone, strict=True))
    dx, dy = (across * (share - 0.5), 0) if across > up else (0, up * (0.5 - share))
    moved = [(x + dx, y + dy) for x, y in points]
    return [board.centre_near(*at) for at in moved] if board.grid else moved


def add_scenario(draft: Draft, name: str, ground: Ground) -> None:
    """An empty table, with a squad a side. A game that has had no table is given moves and reaches."""
    game = draft.game
    if not plain_name(name) or plain_name(name) in engines.scenarios_and_runs(game):
        raise InputError(f'"{name}" cannot be the name of a new scenario', "Give one that no other has.")
    if game.file.engine:
        raise InputError("this game's own engine lays out its table", "Add a scenario under File.")
    drawn = {"ruler": {"size": [24, 16]}, "squares": {"size": [15, 9], "grid": True}}  # odd, to have a middle
    fighters = engines.engine_of(game).fighters(game) or list(game.file.units)
    sizes = [(unit, game.stats(unit).get("squad")) for unit in (fighters * 2)[:2]]
    at = [3, 8] if ground == "ruler" else [2, 5]
    armies = {
        team: {"army": [{"unit": f"{size if type(size) is int and size else 3} {game.label(unit)}", "at": at}]}
        for team, (unit, size) in zip(("blue", "orange"), sizes, strict=True)
    }
    if not engines.scenarios_and_runs(game):
        if "move" not in game.stat_names and game.file.bout.move is None:
            draft.set(("defaults", "move"), 3)
        if "reach" not in game.stat_names:
            is_felt_in_bouts = game.file.bout.range != 1 or any(it.range for it in game.file.matchups.values())
            draft.set(("skirmish" if is_felt_in_bouts else "defaults", "reach"), 1)
    board = drawn.get(ground, {"size": [15, 9], "hexes": True})
    draft.set(("scenarios", name.strip()), {"map": board, "teams": armies})
    if name != name.lower():  # a key keeps no capitals
        draft.set(("names", "scenarios", plain_name(name)), name.strip())


def remove_scenario(draft: Draft, name: str) -> None:
    """With the fights that are on it, and the terrain and names of teams that no other map has."""
    game, name = draft.game, plain_name(name)
    draft.forget("scenarios", name)
    for key in (key for key, it in game.file.matchups.items() if it.scenario == name):
        draft.forget("matchups", key)
    file = table_file(game)
    if (gone := file.scenarios.get(name)) is None:
        return
    abilities = on_the_table(game).special.abilities.values()
    others = [Scenario(game, it) for it in file.scenarios if it != name]
    for team in gone.teams.keys() - {team for it in others for team in it["teams"]}:
        draft.forget("sides", team)
    for terrain in drawn_on(Scenario(game, name)["map"]).difference(*(drawn_on(it["map"]) for it in others)):
        if draft.written(("terrain", terrain)) and all(it.terrain != terrain for it in abilities):
            draft.forget("terrain", terrain)
