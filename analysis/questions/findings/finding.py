"""A finding, and the fights that findings are about."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from fairfight.analysis.answer import Answer, Estimate, Provenance
from fairfight.analysis.naming import for_people, names_of
from fairfight.analysis.provenance import arguments, game_of
from fairfight.analysis.wording import counted
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.names import Names
from fairfight.sim.matchups.engines import named_matchup

NAMED = Names({})
"""For cells that are in words already."""


class Fight(NamedTuple):
    """What lets findings from different answers be known to be about the same thing."""

    name: str
    """That of the file's matchup, if it is one; or else the scenario, or the sides."""
    scenario: str = ""


class Lead(NamedTuple):
    """That a side is surely ahead in a fight, perhaps only under some tactic or ruling."""

    fight: Fight
    side: int | None
    """None if it is known only not to be the first."""
    words: str = ""

    def differs_from(self, other: Lead) -> bool:
        sides = {self.side, other.side}
        return len(sides) == 2 and (None not in sides or 0 in sides)


class Edge(NamedTuple):
    """The share of the wins that goes to whoever moves first, or to the first seat."""

    fight: Fight
    share: Estimate
    sides: int


@dataclass(frozen=True)
class Finding:
    sentence: str
    evidence: str
    importance: float
    """From 0 to 1. A fault that the designer asked to be told of is about 0.8, and a mere fact about 0.2."""
    topic: str
    """`targets`, `playtests`, `balance`, `costs`, `units`, `tactics`, `seats`, `first move`, `rulings`, `stats`,
    `factions`, `difficulty`, `heroes`, `abilities`, `good play`, `exploits` or `play`."""
    subject: str = ""
    """Of findings with one subject, only the most important is kept."""
    lead: Lead | None = None
    """What it rests on, if that is a side's being ahead."""
    undone_by: tuple[tuple[str, str], ...] = ()
    """Matchups, each with what would have to become of its target to make this untrue: `now met` or `now missed`."""
    caveat: str = ""
    """The tactic or ruling under which it flips. The ranker fills this in."""
    source: str = ""
    """The kind of answer that it came from. The ranker fills this in too."""
    why: str = ""
    holds: str = ""
    """How far it holds under other ways of playing."""
    change: str = ""
    """What would mend it. A mere fact has none."""
    about: str = ""
    """The fight or the faction whose result it is, by its name. The ranker explains it from the other answers."""
    watches: tuple[str, str] | None = None
    """If it is not about who wins: the column of `holds` that it rests on, and words to go before that figure."""
    edge: Edge | None = None
    """That figure, if the finding is that it is uneven."""

    @property
    def text(self) -> str:
        return f"{self.sentence} {self.caveat}".strip()


def named_fight(origin: Provenance, name: str) -> Fight:
    """From what one of the file's matchups or scenarios is called, or else a bout by its sides."""
    file, names = origin.game_tables, names_of(origin)
    scenarios = {key: key for key in file.get("scenarios", ())}
    scenarios |= {key: row.get("scenario", "") for key, row in file.get("matchups", {}).items()}
    scenario = next((it for key, it in scenarios.items() if plain_name(names.fight(key)) == plain_name(name)), "")
    return Fight(name, scenario_called(origin, plain_name(scenario)))


def fight_of(answer: Answer) -> Fight:
    """That of an answer about one matchup."""
    origin = answer.provenance
    asked, scenario = origin.question, str(origin.question.get("scenario", ""))
    typed, names = scenario_called(origin, scenario), names_of(origin)
    if "name" in answer.details:  # as a report gives it
        return Fight(for_people(answer).details["name"], typed)
    if origin.game_tables.get("matchups"):
        game, _ = game_of(origin)
        for name, named in game.file.matchups.items():
            if (named.scenario or "") == scenario:
                setup = arguments(named_matchup(game, name))
                if all(asked.get(key) == value for key, value in setup.items()):
                    return Fight(names.fight(game.document.spelling("matchups", name)), typed)
    return Fight(typed or " against ".join(map(names.side, asked.get("sides", ()))), typed)


def scenario_called(origin: Provenance, scenario: str) -> str:
    spellings = (str(typed) for *key, typed in origin.spellings if key == ["scenarios", scenario])
    return names_of(origin).fight(next(spellings, scenario))


def rows_of(answer: Answer, table: str) -> list[dict[str, Any]]:
    """None, if it has no such table."""
    return answer.tables[table].records() if table in answer.tables else []


def ahead(first: Estimate, other: Estimate) -> int | None:
    """Which of two win rates is surely the higher."""
    return 0 if first.exceeds(other) else 1 if other.exceeds(first) else None


def sample(n: int | None) -> str:
    return f"in {counted(n, 'game')}" if n else "solved exactly"
