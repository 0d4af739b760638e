"""BattleScribe's and New Recruit's rosters, catalogues and game systems, in XML or JSON."""

import re
from collections.abc import Iterator, Sequence

from fairfight._importing.army import Army, Rule
from fairfight._importing.files import File, Reading, ends_of
from fairfight._importing.formats.catalogues import Catalogues
from fairfight._importing.formats.selections import Selection, cost_of, faction_of, squad_of
from fairfight._importing.values import Table, how_many, label, table, tables, text
from fairfight.sim import limits
from fairfight.sim.errors import InputError

_ROOTS = ("roster", "catalogue", "gameSystem")
_NO_RULES = re.compile(r"battle ?size|show/hide|^(show|hide) |game ?type|order of battle", re.IGNORECASE)


def knows(file: File) -> bool:
    return any(_documents([file], root) for root in _ROOTS)


def read(files: Sequence[File], reading: Reading) -> Army:
    """Rosters, if there are any; or else catalogues; or else a system, with its catalogues."""
    if rosters := _documents(files, "roster"):
        return _of_rosters(rosters)
    catalogues, systems = _documents(files, "catalogue"), _documents(files, "gameSystem")
    named, shelf = catalogues or systems, _Shelf(reading)
    army = Army(label(named[0].get("name")), f"a BattleScribe {'catalogue' if catalogues else 'game system'}")
    if catalogues:
        linked = shelf.linked_from([*catalogues, *systems])
        systems += (it for it in linked if "gameSystemId" not in it)
    else:
        linked = shelf.take("gameSystemId", {text(systems[0].get("id"))})
        named = [*systems, *linked]
    index = Catalogues([*catalogues, *systems, *linked])
    brought = set[str]().union(*map(_brought_by, named))
    factions = [it for it in named if "gameSystemId" in it and not _is_a_library(it)]
    libraries = [it for it in linked if catalogues and _is_a_library(it) and text(it.get("id")) in brought]
    known: set[str] = set()
    for catalogue in sorted([*named, *libraries], key=_is_a_library):
        takers = (it for it in factions if it is catalogue or text(catalogue.get("id")) in _brought_by(it))
        fielded_by = [faction_of(it.get("name")) for it in takers]
        for squad in index.squads(catalogue):
            if not (squad.name in known and _is_a_library(catalogue)):
                army.add(squad._replace(fielded_by=fielded_by))
            known.add(squad.name)
    army.system = label(systems[0].get("name")) if systems else ""
    army.title = army.system if len(named) > 1 and army.system else army.title
    authors = dict.fromkeys(filter(None, (label(it.get("authorName")) for it in named)))
    army.credit = f"The data is by {', '.join(list(authors)[:5]) or 'the authors of its catalogue'}."
    army.rules.append("army-wide rules")
    army.notes.append("Each unit has its least size and its default gear. For other choices, import a roster.")
    if index.lacks_links:
        fix = "Put the game system (.gst) and the other catalogues beside it, and import it again."
        if not army.squads:
            raise InputError("this catalogue's units are in files that are not here", fix)
        army.notes.append(f"Some links lead to files that are not here, so what they name is left out. {fix}")
    if not army.squads and any("entries" in it for it in named):
        raise InputError("this is in the format of BattleScribe 1", "Open it in a newer data editor, and save it.")
    if not (army.squads or catalogues):
        raise InputError("this game system has no units of its own", "Put its catalogues (.cat) beside it.")
    return army


def _brought_by(catalogue: Table) -> set[str]:
    """The ids of the other catalogues whose units it offers as its own."""
    links = tables(catalogue.get("catalogueLinks"))
    return {text(link.get("targetId")) for link in links if text(link.get("importRootEntries")) == "true"}


def _is_a_library(catalogue: Table) -> bool:
    return text(catalogue.get("library")) == "true"


def _documents(files: Sequence[File], root: str) -> list[Table]:
    return [document for file in files if (document := table(table(file.tree).get(root)))]


class _Shelf:
    """The files beside the one that is imported, which are known by their ids and not by their names."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._ends = {path: ends_of(path) for path in reading.beside() if path.suffix.lower() != ".csv"}
        self._taken: set[str] = set()

    def take(self, key: str, wanted: set[str]) -> list[Table]:
        found = []
        for path, ends in list(self._ends.items()):
            ids = set(re.findall(rf"""\b{key}"?\s?[=:]\s?["']([^"']*)""", ends))
            if ids & wanted and not re.search(r'<roster|"roster"\s?:', ends):
                del self._ends[path]
                files = self._reading.open(path)
                for document in (*_documents(files, "catalogue"), *_documents(files, "gameSystem")):
                    if (own := text(document.get("id"))) not in self._taken:
                        self._taken.add(own)
                        found.append(document)
        return found

    def linked_from(self, documents: list[Table]) -> list[Table]:
        self._taken |= {text(it.get("id")) for it in documents}
        linked, newest = list[Table](), documents
        while newest:
            wanted = {text(link.get("targetId")) for it in newest for link in tables(it.get("catalogueLinks"))}
            wanted |= {text(it.get("gameSystemId")) for it in newest}
            linked += (newest := self.take("id", wanted - self._taken - {""}))
        return linked


def _of_rosters(rosters: Sequence[Table]) -> Army:
    systems = list(dict.fromkeys(label(it.get("gameSystemName")) for it in rosters))
    if systems[1:]:
        cause = f"these rosters are of different games, such as {systems[0]} and {systems[1]}"
        raise InputError(cause, "Import one, or a folder of those that are of one game.")
    title = " and ".join(label(it.get("name")) for it in rosters[:2])
    army = Army(title, "a BattleScribe roster", systems[0], "The data is by the authors of its catalogues.")
    for force in (force for roster in rosters for force in _forces(roster)):
        army.rules += (label(rule.get("name")) for rule in tables(force.get("rules")))
        for unit in (_selection(it, 0) for it in tables(force.get("selections"))):
            if unit.has_body:
                army.add(squad_of(unit, faction_of(force.get("catalogueName"))))
            elif not _NO_RULES.search(unit.name):
                ends = (it for it in unit.whole() if it.rules or not it.parts)
                army.rules += (rule.name for it in ends for rule in it.rules or [Rule(it.name)])
    return army


def _forces(roster: Table) -> Iterator[Table]:
    waiting = tables(roster.get("forces"))
    for force in waiting:
        waiting += tables(force.get("forces"))
        yield force


def _selection(node: Table, depth: int) -> Selection:
    if depth > limits.NESTING:
        raise InputError(f"its selections are nested over {limits.NESTING} deep", "That is the limit.")
    chosen = Selection(label(node.get("name")), text(node.get("type")), how_many(node.get("number")) or 1)
    chosen.cost = sum(list(cost_of(node).values())[:1])
    chosen.rules = [Rule(label(rule.get("name"))) for rule in tables(node.get("rules"))]
    chosen.keywords = [label(it.get("name")) for it in tables(node.get("categories"))]
    for profile in tables(node.get("profiles")):
        chosen.add_profile(profile)
    chosen.parts = [_selection(it, depth + 1) for it in tables(node.get("selections")) if how_many(it.get("number"))]
    return chosen
