"""All that a game file says to no effect."""

from fairfight.sim.errors import InputError
from fairfight.sim.formula.lookalikes import lookalikes
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.schema import TABLE_SECTIONS
from fairfight.sim.ignored.lists import idle_in_lists
from fairfight.sim.ignored.measures import idle_measures
from fairfight.sim.ignored.namesakes import merged_weapons
from fairfight.sim.ignored.reads import Reads
from fairfight.sim.ignored.settings import idle_in_bouts
from fairfight.sim.ignored.special_rules import idle_special_rules
from fairfight.sim.ignored.stats import hidden_stats, unread_declarations, unread_tags, weapon_stats


def ignored(game: Game) -> list[InputError]:
    """A file cannot take a key out of one that it extends, so what it leaves idle there is not told."""
    reads, tables = Reads(game), None
    idle, played_otherwise = [*hidden_stats(reads), *weapon_stats(reads)], list[InputError]()
    if not game.file.engine:  # an engine's own code may read anything
        idle += [*unread_tags(reads), *unread_declarations(reads)]
    if any(section in game.document.tables for section in TABLE_SECTIONS):
        from fairfight.sim.ignored.scenarios import Scenarios

        tables = Scenarios(game)
        idle += tables.idle()
        played_otherwise = [*tables.dropped_from_bouts(), *tables.idle_figures()]
    idle += idle_in_lists(game)
    idle += idle_in_bouts(game, tables.used if tables else ())
    idle += idle_special_rules(tables.game if tables else game, reads)
    has_objectives = any(it["objectives"] or it["hill"] for it in (tables.all if tables else ()))
    idle += idle_measures(tables.game if tables else game, has_objectives)
    own = [it for it in idle if it.place.cell or it.place.file in ("", game.document.file)]
    return list(
        {it.place: it for it in (*own, *played_otherwise, *_read_otherwise(reads), *merged_weapons(game))}.values()
    )


def _read_otherwise(reads: Reads) -> list[InputError]:
    """Dice that look like something else. A column may have many, so like ones are told once."""
    read = reads.mentioned | reads.unarmed | reads.with_weapon("")
    used = (it for it in reads.formulas if not it.place.cell or it.place.key.rpartition(".")[2] in read)
    found = [warning for formula in used for warning in lookalikes(formula)]
    return list({it.cause: it for it in reversed(found)}.values())[::-1]
