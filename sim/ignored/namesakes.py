"""A weapon that is written as new, but takes the name of one in the game that is extended."""

from collections.abc import Iterator

from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game

WRITTEN_OUT = 3
"""A file that gives a weapon so many stats is not just adjusting it."""


def merged_weapons(game: Game) -> Iterator[InputError]:
    """The two are merged, so each bearer gets some stats that were meant for the other."""
    document = game.document

    def files(section: str, name: str) -> list[str]:
        """Where each of its keys was written, unless in a sheet or outside any file."""
        origins = (document.origins.get((section, name, key)) for key in document.tables[section][name])
        return [it.file for it in origins if it and it.file and not it.cell]

    for weapon in game.file.weapons if document.paths[1:] else ():
        if files("weapons", weapon).count(document.file) >= WRITTEN_OUT:
            bearers = {unit: {*files("units", unit)} for unit in game.file.units if weapon in game.weapons(unit)}
            old = [unit for unit, own in bearers.items() if own and document.file not in own]
            if old and {document.file} in bearers.values():
                cause = (
                    f"{game.label(old[0])} has a weapon of this name in {min(bearers[old[0]])}, and the two are merged"
                )
                yield InputError(cause, "For a new weapon, choose another name.", document.place("weapons", weapon))
