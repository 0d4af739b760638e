"""Factions, list rules and upgrades, in sentences."""

from fairfight.analysis.answer import Column, Table
from fairfight.analysis.lists.armies import Catalogue
from fairfight.analysis.lists.choosing import catalogue_of, units_for_lists
from fairfight.analysis.lists.rules import OUR_LIMIT, Muster, most_copies, musters, squads_in_words
from fairfight.analysis.reading_back.formulas import Voice
from fairfight.analysis.reading_back.steps import numbered
from fairfight.analysis.wording import listed, number, opening
from fairfight.sim.formula.syntax import parse
from fairfight.sim.gamefile.game import Game


def list_rules(game: Game) -> dict[str, Table]:
    """Only the tables that the game has anything for."""
    tables = {}
    if game.reads_abilities and (game.factions.units or "lists" in game.document.tables):
        catalogue = catalogue_of(game, units_for_lists(game, []))
        rows = [_faction(catalogue, it) for it in musters(catalogue) if it.sizes]
        for name in (it for it in game.factions.units if it not in game.factions.for_players):
            units = ", ".join(map(game.label, game.factions.units[name]))
            rows.append(
                (game.factions.label(name), units, f"The game plays it, against all the players.{_about(game, name)}")
            )
        tables["factions"] = Table("Factions", [*map(Column, ("faction", "units", "rules"))], rows)
    if game.file.upgrades:
        columns = [Column("upgrade"), Column("cost", "number", "cost for each figure"), Column("rule")]
        upgrades = [
            (game.document.spelling("upgrades", name), it.cost, _upgrade(game, name))
            for name, it in game.file.upgrades.items()
        ]
        tables["upgrades"] = Table("Upgrades", columns, upgrades)
    return tables


def _faction(catalogue: Catalogue, muster: Muster) -> tuple[str, str, str]:
    game, units = catalogue.game, [catalogue.units[unit] for unit in muster.sizes]
    points = [f"at most {number(points)} points"] if (points := game.file.lists.points) else []
    limits = (it for it in muster.limits if it.words != OUR_LIMIT and not it.place.key.endswith(".copies"))
    rules = [*points, *(limit.words for limit in limits if limit.items or limit.low)]
    said = f"A list has {listed(rules)}." if rules else ""
    ways: dict[str, list[str]] = {}
    for unit, sizes in zip(units, muster.sizes.values(), strict=True):
        most, squads = most_copies(game, muster.faction, unit), squads_in_words(sizes)
        if sergeants := [f"{count} {game.label(it)}" for it, count in catalogue.sergeants.get(unit, ())]:
            squads += f", counting {listed(sergeants)}"
        times = {None: "", 0: "in no list", 1: "once"}.get(most, f"up to {most} times")
        ways.setdefault(", ".join(filter(None, (times, squads))), []).append(game.label(unit))
    for way, names in (it for it in ways.items() if it[0]):
        said += f" It may take {'each unit' if names[1:] and len(names) == len(units) else listed(names, 'or')} {way}."
    said = said.strip() or "A list may have any of them."
    return muster.label or "any", ", ".join(map(game.label, units)), said + _about(game, muster.faction)


def _about(game: Game, faction: str) -> str:
    abilities = _abilities(game, ("factions", faction))
    about = game.file.factions[faction].about if faction in game.file.factions else ""
    return (f" Each of its figures has {listed(abilities)}." if abilities else "") + f" {about}" * bool(about)


def _abilities(game: Game, key: tuple[str, str]) -> list[str]:
    had = game.special.listed.get(key, {})
    return [numbered(game.document.spelling("abilities", name), it) for name, it in had.items() if it]


def _upgrade(game: Game, name: str) -> str:
    upgrade, spelt = game.file.upgrades[name], game.document.spelling
    gains = [*(spelt("weapons", it) for it in upgrade.weapons or ()), *_abilities(game, ("upgrades", name))]
    gains += (f"the tag {tag}" for tag in upgrade.tags)
    changes = [f"its {stat} becomes {Voice().worth(parse(value).tree)}" for stat, value in upgrade.stats.items()]
    changes += [f"it gains {listed(gains)}"] if gains else []
    changes += [f"it loses its {listed(spelt('weapons', it) for it in upgrade.replaces)}"] if upgrade.replaces else []
    rivals = [
        spelt("upgrades", other)
        for other, it in game.file.upgrades.items()
        if it.slot == upgrade.slot != "" and other != name
    ]
    takers = f"Any {listed(upgrade.units, 'or') if upgrade.units else 'unit'} may take it"
    sentences = [takers + (f", but not with {listed(rivals, 'or')}" if rivals else ""), opening("; ".join(changes))]
    return " ".join([*(f"{it}." for it in sentences if it), upgrade.about]).strip()
