"""Will this game file play? Some mistakes only show when two units meet, so fights are set up to find them."""

from itertools import product

import numpy as np

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Column, Table
from fairfight.analysis.lists import choosing
from fairfight.analysis.lists.arena import ListArena
from fairfight.analysis.matchups.fighters import side_of
from fairfight.analysis.playing.sampling import Progress, Sampling
from fairfight.analysis.questions.tune import check_tuning
from fairfight.analysis.wording import counted
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.matchups.engines import engine_of, named_matchup, warnings_of

MOST_PAIRS = 1_000


def validate(game: Game, progress: Progress | None = None) -> Answer:
    """Raises the first mistake. What is only suspicious is in the answer."""
    engine = engine_of(game)
    fighters, scenarios, warnings = engine.fighters(game), engine.scenarios(game), warnings_of(game)
    check_tuning(game)
    bought = _check_lists(game)
    pairs = _pairs(game, fighters)
    alone = {unit: side_of(game, unit, 1) for unit in game.file.units}
    matchups = [
        *(engine.bout(game, (alone[first], alone[second]), None) for first, second in pairs),
        *(engine.bout(game, (side, side), None) for side in bought),
        *(named_matchup(game, name) for name in game.file.matchups),
        *(engine.skirmish(game, scenario, None, True) for scenario in (*scenarios, *game.special.runs)),
    ]
    if progress:
        progress.expect(len(matchups))
    while matchups:
        matchups.pop(0).play(0, 0, np.empty(0, np.int8))
        if progress:
            progress.advance(1)
    counts = [
        ("units", len(alone)),
        ("units that can attack", len(fighters)),
        ("pairs of units", len(pairs)),
        ("named matchups", len(game.file.matchups)),
        ("scenarios", len(scenarios)),
        *[("runs of fights", len(game.special.runs))] * bool(game.special.runs),
    ]
    columns = [Column("file"), Column("line", "count"), Column("key"), Column("warning"), Column("fix")]
    rows = [(each.place.file, each.place.line or None, each.place.key, each.cause, each.fix) for each in warnings]
    tables = {
        "checked": Table("", [Column("checked"), Column("count", "count")], counts),
        "warnings": Table("Warnings", columns, rows, shown=False),
    }
    notes = [f"Warning: {warning}" for warning in warnings]
    notes += [] if fighters else ["Warning: no unit can attack, so every bout is a draw."]
    headline = f"{game.id} is ready to play" + (f", with {counted(len(notes), 'warning')}." if notes else ".")
    if len(fighters) * len(alone) > MOST_PAIRS:
        notes.append("With so many units, each was set against a few others of different kinds, and not against all.")
    return Answer("validate", headline, tables, provenance.of_game(game), [*game.document.readings, *notes])


def _check_lists(game: Game) -> list[Side]:
    """That each faction has a legal list. Gives, for each upgrade, a figure that has it."""
    if not choosing.has_list_rules(game):
        return []
    catalogue = choosing.catalogue_of(game, choosing.units_for_lists(game, []))
    if catalogue.units:
        choosing.check_known_points(ListArena(catalogue, Sampling()), game.file.lists.points)
    takers = {name: unit for unit in catalogue.units for name in game.factions.upgrades_for(unit)}
    return [Side((Squad(unit, game.label(unit), 1, upgrades=(name,)),)) for name, unit in takers.items()]


def _pairs(game: Game, fighters: list[str]) -> list[tuple[str, str]]:
    """Every fighter against every unit, or in a large game against one of each kind. A bout is fought both ways."""
    units = list(game.file.units)
    if len(fighters) * len(units) <= MOST_PAIRS:
        pairs = list(product(fighters, units))
    else:
        most = max(1, MOST_PAIRS // (len(fighters) + len(units)))
        pairs = [*product(fighters, _kinds(game, units)[:most]), *product(_kinds(game, fighters)[:most], units)]
    return list({frozenset(pair): pair for pair in reversed(pairs)}.values())[::-1]


def _kinds(game: Game, units: list[str]) -> list[str]:
    """One unit for each set of stats, weapons and tags. Those with fewest stats, likeliest to lack one, go first."""
    kinds = {(frozenset(game.stats(unit)), game.weapons(unit), game.file.units[unit].tags): unit for unit in units}
    return sorted(kinds.values(), key=lambda unit: len(game.stats(unit)))
