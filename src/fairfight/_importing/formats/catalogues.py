"""BattleScribe's catalogues, which hold every option: each unit is taken as a list builder first adds it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from fairfight._importing.army import Rule, Squad
from fairfight._importing.formats.selections import Selection, cost_of, faction_of, squad_of
from fairfight._importing.values import Table, how_many, label, number, table, tables, text
from fairfight.sim import limits
from fairfight.sim.errors import InputError

_ENTRIES = ("selectionEntries", "entryLinks", "selectionEntryGroups")
_SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups")
_INFO = ("profiles", "rules", "infoGroups", "infoLinks")
_LINKED = (*_ENTRIES, *_SHARED, *_INFO, "sharedProfiles", "sharedRules", "sharedInfoGroups", "categoryEntries")
_DEPTH = 20


class Catalogues:
    """A catalogue, with the system and the libraries that its links lead to."""

    def __init__(self, documents: Sequence[Table]) -> None:
        self._by_id: dict[str, Table] = {}
        self._groups: set[int] = set()
        self._opened: dict[int, Table] = {}
        waiting = list(documents)
        for node in waiting:
            for key in _LINKED:
                for inner in tables(node.get(key)) if key in node else ():
                    self._by_id.setdefault(text(inner.get("id")), inner)
                    self._groups.update([id(inner)] * key.endswith("EntryGroups"))
                    waiting.append(inner)
        self._work = 20_000 + 20 * len(waiting)
        self.lacks_links = False

    def squads(self, catalogue: Table) -> Iterator[Squad]:
        """Those that it offers, and then any figure of its own that is only an option, or that a library holds."""
        faction, seen = faction_of(catalogue.get("name")), set[str]()
        offered = [entry for key in _ENTRIES[:2] for entry in tables(catalogue.get(key))]
        for entry in offered:
            if (unit := self._unit(entry)).has_body:
                seen |= {body.name for part in unit.whole() for body in part.bodies}
                yield squad_of(unit, faction)
        for entry, outer in sorted(self._all_entries(catalogue), key=lambda it: it[0].get("type") != "unit"):
            if entry.get("type") == "unit" or {it.name for it in self._own(self._open(entry), 1).bodies} - seen:
                unit = self._unit(entry)
                if new := {body.name for part in unit.whole() for body in part.bodies} - seen:
                    seen |= new
                    around = self._own(self._open(outer), 1)
                    yield squad_of(
                        replace(unit, rules=unit.rules + around.rules, keywords=unit.keywords + around.keywords),
                        faction,
                    )

    def _all_entries(self, catalogue: Table) -> Iterator[tuple[Table, Table]]:
        """Each with the entry that it is in."""
        waiting = [(inner, table(None)) for key in (*_ENTRIES, *_SHARED) for inner in tables(catalogue.get(key))]
        for entry, outer in waiting:
            is_entry = id(entry) not in self._groups and "targetId" not in entry
            waiting += ((it, entry if is_entry else outer) for key in _ENTRIES for it in tables(entry.get(key)))
            if is_entry:
                yield entry, outer

    def _unit(self, entry: Table) -> Selection:
        return self._chosen(self._open(entry), 1, ())

    def _open(self, node: Table) -> Table:
        """A link joined to its target, with the modifiers that always hold."""
        self._work -= 1
        if self._work < 0:
            raise InputError("this catalogue's links multiply without end", "Import a roster that is made from it.")
        if not node:
            return node
        if id(node) not in self._opened:
            target = self._by_id.get(text(node["targetId"]), {}) if "targetId" in node else node
            whole = {**target, "ids": (node.get("id"), target.get("id")), "is_group": id(target) in self._groups}
            whole |= {"is_lost": not target, "name": target.get("name", node.get("name"))}
            for key, own in node.items() if target is not node else ():
                if isinstance(own, list):
                    whole[key] = tables(target.get(key)) + tables(own)
                elif key in ("defaultAmount", "defaultSelectionEntryId") or (key == "hidden" and text(own) == "true"):
                    whole[key] = own
            whole["points"] = cost_of(target) | {kind: it for kind, it in cost_of(node).items() if it}
            for modifier in tables(whole.get("modifiers"))[:100]:
                if not any(modifier.get(key) for key in ("conditions", "conditionGroups", "repeats")):
                    _modify(whole, modifier)
            self._opened[id(node)] = whole
        return self._opened[id(node)]

    def _own(self, entry: Table, count: int) -> Selection:
        """Without its parts."""
        chosen = Selection(label(entry.get("name")), text(entry.get("type")), count)
        chosen.cost = count * sum(list(table(entry.get("points")).values())[:1])
        for link in tables(entry.get("categoryLinks")):
            chosen.keywords.append(label(self._by_id.get(text(link.get("targetId")), link).get("name")))
        self._add_info(chosen, entry, 0)
        return chosen

    def _add_info(self, chosen: Selection, entry: Table, depth: int) -> None:
        for info in (self._open(it) for key in _INFO for it in tables(entry.get(key))):
            if text(info.get("hidden")) == "true":
                continue
            if info.get("characteristics"):
                chosen.add_profile(info)
            elif any(info.get(key) for key in _INFO) and depth < _DEPTH:
                self._add_info(chosen, info, depth + 1)
            else:
                self.lacks_links |= bool(info.get("is_lost"))
                chosen.rules.append(Rule(label(info.get("name"))))

    def _chosen(self, entry: Table, count: int, within: tuple[Any, ...]) -> Selection:
        chosen = self._own(entry, count)
        self.lacks_links |= bool(entry.get("is_lost"))
        chosen.rules += [Rule(chosen.name)] * bool(within and entry.get("changes_others"))
        if entry.get("ids") not in within and len(within) < _DEPTH:
            picks = self._picks(entry, chosen, 0)
            if chosen.type == "unit" and not any(n for it, n in picks if it.get("type") == "model"):
                first = next((it for it, _ in picks if it.get("type") == "model"), None)
                picks += [(first, 1)] if first and not (chosen.bodies and any(n for _, n in picks)) else []
            inside = (*within, entry.get("ids"))
            chosen.parts = [self._chosen(it, min(count * n, limits.FIGURES), inside) for it, n in picks if n]
        return chosen

    def _picks(self, entry: Table, chosen: Selection, depth: int) -> list[tuple[Table, int]]:
        """Each option with how many are taken: its least, and more of the default until its group has its own."""
        picks = []
        for inner in (self._open(it) for key in _ENTRIES for it in tables(entry.get(key))):
            if text(inner.get("hidden")) == "true" or not inner:
                continue
            if inner["is_lost"]:
                self.lacks_links = True
                chosen.rules.append(Rule(label(inner["name"])))
            elif not inner["is_group"]:
                picks.append((inner, max(_limit(inner, "min"), how_many(inner.get("defaultAmount"), 0))))
            elif depth < _DEPTH:
                options = self._picks(inner, chosen, depth + 1)
                if any(n for _, n in options):
                    self._add_info(chosen, inner, 0)
                picks += options
        if depth:
            lacking, default = _limit(entry, "min") - sum(n for _, n in picks), entry.get("defaultSelectionEntryId")

            def order(place: int) -> tuple[bool, int, float]:
                option = picks[place][0]
                room = _limit(option, "max") - picks[place][1] if option.get("type") == "model" else 0
                return not default or default not in option["ids"], -room, sum(option["points"].values())

            for place in sorted(range(len(picks)), key=order) if lacking > 0 else ():
                option, taken = picks[place]
                more = max(0, min(lacking, _limit(option, "max") - taken))
                picks[place], lacking = (option, taken + more), lacking - more
        return picks


def _limit(entry: Table, end: str) -> int:
    """How many must, or may, be taken by what holds it."""
    found = [
        how_many(it.get("value"))
        for it in tables(entry.get("constraints"))
        if (it.get("type"), it.get("field"), it.get("scope")) == (end, "selections", "parent")
        and number(it.get("value")) >= 0
        and text(it.get("percentValue")) != "true"
    ]
    return max(found, default=0) if end == "min" else min(found, default=limits.FIGURES)


def _modify(entry: dict[str, Any], modifier: Table) -> None:
    field, way, value = text(modifier.get("field")), text(modifier.get("type")), modifier.get("value")

    def changed(old: Any) -> Any:
        step = {"increment": 1, "decrement": -1}.get(way)
        if step and text(old).isdecimal():
            return number(old) + step * number(value)
        return {"set": value, "append": f"{text(old)} {text(value)}"}.get(way, old)

    def limit(it: Table) -> Any:
        """A least that is always lowered is how a catalogue says that so many come ticked, and may be taken off."""
        new = changed(it.get("value"))
        return max(it.get("value"), new, key=number) if it.get("type") == "min" else new

    if modifier.get("affects"):
        entry["changes_others"] = True
    elif field in ("name", "hidden", "defaultAmount"):
        entry[field] = changed(entry.get(field))
    elif field in entry["points"]:
        entry["points"][field] = number(changed(entry["points"][field]))
    else:
        entry["constraints"] = [
            {**it, "value": limit(it)} if it.get("id") == field else it for it in tables(entry.get("constraints"))
        ]
        entry["characteristics"] = [
            {**it, "$text": changed(it.get("$text", it.get("value")))}
            if field in (it.get("typeId"), it.get("characteristicTypeId"))
            else it
            for it in tables(entry.get("characteristics"))
        ]
