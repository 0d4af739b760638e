"""What a report shows of a game's units. A party's game may hold a whole bestiary, of which it meets a few."""

from dataclasses import replace

from fairfight.analysis.answer import Answer, Table
from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.fighters import side_of
from fairfight.analysis.questions import overview
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.special.in_play import InPlay


def shown(game: Game) -> Answer:
    """As `show` has it, without the units that are in no fight, or the weapons and abilities that only they have."""
    answer, cast = overview.show(game), fixtures.cast(game)
    if len(cast) == len(game.file.units):
        return answer
    kept, every = (InPlay(game, (side_of(game, it, 1).squads[0] for it in units)) for units in (cast, game.file.units))
    extras = {*every.units} - {*cast}

    def without(table: Table, names: set[str]) -> Table:
        return replace(table, rows=[row for row in table.rows if plain_name(str(row[0])) not in names])

    def bearers(who: str) -> str:
        return ", ".join(it for it in who.split(", ") if not extras & {*map(plain_name, (it, it.rpartition(" (")[0]))})

    rules = without(answer.tables["abilities"], {*every.abilities} - {*kept.abilities})
    tables = {
        "units": without(answer.tables["units"], extras),
        "weapons": without(answer.tables["weapons"], {*every.weapons} - {*kept.weapons}),
        "abilities": replace(rules, rows=[(*it[:2], bearers(str(it[2])), *it[3:]) for it in rules.rows]),
    }
    origin = replace(answer.provenance, stats={game.label(unit): game.stats(unit) for unit in cast})
    return replace(answer, tables={**answer.tables, **tables}, provenance=origin)
