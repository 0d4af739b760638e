"""What games there are, and what is in one."""

from collections.abc import Collection, Mapping
from typing import Any

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Cell, Column, Provenance, Table
from fairfight.analysis.questions.special_rules import QUIET, own_measures, special_rules
from fairfight.analysis.reading_back.lists import list_rules
from fairfight.analysis.reading_back.steps import numbered
from fairfight.analysis.wording import counted, listed, number, written
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.finding import shipped
from fairfight.sim.gamefile.game import Game, Value, flattened
from fairfight.sim.gamefile.names import NAMES
from fairfight.sim.gamefile.schema import NamedMatchup
from fairfight.sim.gamefile.special.measures import is_a_share
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.rules.skirmish.scenario import on_the_table
from fairfight.sim.version import VERSION

MOST_COLUMNS = 16
"""With more stats than this, each unit's are shown as a list."""


def games() -> Answer:
    every = {name: load(name) for name in shipped()}
    columns = [
        Column("game"),
        Column("title"),
        Column("units", "count"),
        Column("scenarios", "count"),
        Column("about"),
        Column("credit", shown=False),
    ]
    rows = [
        (name, game.name, len(game.file.units), len(engine_of(game).scenarios(game)), game.file.about, game.file.credit)
        for name, game in every.items()
    ]
    headline = f"{counted(len(rows), 'game')} come with fairfight."
    notes = ["See one, and who made it, with: fairfight show GAME", "Start your own with: fairfight new mygame.toml"]
    return Answer("games", headline, {"games": Table("", columns, rows)}, Provenance(VERSION), notes)


def show(game: Game) -> Answer:
    file, engine = game.file, engine_of(game)
    whole = on_the_table(game) if game.reads_abilities and "skirmish" in game.document.tables else game
    units = {game.label(unit): _unit(game, unit) for unit in file.units}
    weapons = {game.document.spelling("weapons", name): _weapon(game, name) for name in _written(game, "weapons")}
    tables = {
        **_stat_tables("unit", units),
        **_stat_tables("weapon", weapons),
        **list_rules(game),
        "rules": _rules(game),
        **special_rules(whole),
        **own_measures(whole),
        "rulings": _rulings(game),
        "matchups": _matchups(whole),
        **({} if NAMES in engine.sections else _names(game)),
    }
    runs = [f"{name} ({', '.join(run.fights)})" for name, run in game.special.runs.items()]
    notes = [
        f"{what}: {listed(names)}."
        for what, names in (
            ("Scenarios", engine.scenarios(game)),
            ("Runs of fights", runs),
            ("Tactics", engine.tactics(game)),
        )
        if names
    ]
    if quiet := tables["abilities"]["kind"].count(QUIET):
        notes.append(f"Left out: {counted(quiet, 'quiet ability', 'quiet abilities')}. --json and .xlsx have them too.")
    notes += [*game.document.readings, *[f"Credit: {file.credit}"] * bool(file.credit)]
    headline = f"{game.name}: {file.about}" if file.about else f"{game.name} has {counted(len(units), 'unit')}."
    return Answer("show", headline, tables, provenance.of_game(game, file.units), notes)


def _written(game: Game, section: str) -> dict[str, Any]:
    return dict(game.document.tables.get(section, {}))


def _unit(game: Game, unit: str) -> dict[str, Any]:
    own = game.file.units[unit]
    tags = [*own.tags, *game.file.defaults.tags]
    weapons = [game.document.spelling("weapons", weapon) for weapon in game.weapons(unit) if weapon]
    labels = {"weapons": weapons, "tags": tags, "about": own.about}
    stats = {stat: value for stat, value in game.stats(unit).items() if stat not in game.as_stats(game.abilities(unit))}
    return stats | _abilities(game, game.abilities(unit)) | {name: value for name, value in labels.items() if value}


def _weapon(game: Game, name: str) -> dict[str, Any]:
    return dict(game.special.tables["weapons"][name]) | _abilities(game, game.special.listed.get(("weapons", name), {}))


def _abilities(game: Game, listed: Mapping[str, Value]) -> dict[str, list[str]]:
    """In one column, unless a stat has taken its name."""
    numbers = zip(listed, game.as_stats(listed).values(), strict=True)
    had = [numbered(game.document.spelling("abilities", name), number) for name, number in numbers if number]
    return {"its_abilities" if "abilities" in game.stat_names else "abilities": had} if had else {}


def _cell(value: Any) -> Cell:
    if isinstance(value, dict):
        return ", ".join(f"{path}={written(_cell(inner))}" for path, inner in flattened(value))
    if isinstance(value, list | tuple):
        value = [f"[{_cell(item)}]" if isinstance(item, list) else item for item in value]
        return ("; " if any(isinstance(item, dict) for item in value) else ", ").join(written(_cell(v)) for v in value)
    return " ".join(value.split()) if isinstance(value, str) else value


def _stat_tables(thing: str, rows: Mapping[str, Mapping[str, Any]]) -> dict[str, Table]:
    stats = list(dict.fromkeys(stat for row in rows.values() for stat in row))
    is_listed = any(isinstance(row.get("abilities"), list) for row in rows.values())
    stats.sort(key=lambda stat: stat in ("weapons", "tags", "about") or (stat == "abilities" and is_listed))
    columns = [Column(f"{thing}_name" if thing in stats else thing), *(Column(stat, title=stat) for stat in stats)]
    cells = [(name, *(_cell(row.get(stat)) for stat in stats)) for name, row in rows.items()]
    title, fits = f"{thing.capitalize()}s", len(stats) <= MOST_COLUMNS and not any("." in stat for stat in stats)
    tables = {f"{thing}s": Table(title, columns, cells, shown=fits)}
    if not fits:
        lists = [(name, *part) for name, row in rows.items() for part in _parts(row)]
        columns = [Column(thing), Column("part", shown=any(part for _, part, _ in lists)), Column("stats")]
        tables[f"{thing}_lists"] = Table(title, columns, lists, view=True)
    return tables


def _parts(stats: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Nested stats in words, under the part that they belong to."""
    parts: dict[str, list[str]] = {"": []}
    for path, value in stats.items():
        part, _, stat = path.rpartition(".")
        parts.setdefault(part, []).append(stat if value is True else f"{stat}={written(_cell(value))}")
    return [(part, ", ".join(words)) for part, words in parts.items() if words]


def _rules(game: Game) -> Table:
    rows = []
    lookups = [("tables", name) for name in _written(game, "tables")]
    for key in [*vocabulary(game).step_lists, ("bout",), ("answer",), ("dice",), *lookups]:
        section = _written(game, key[0])
        steps = flattened(section[key[1]] if key[1:] else section)
        rows += [(".".join(key), name, _cell(formula)) for name, formula in steps]
    return Table("Rules", [Column("section"), Column("step"), Column("formula")], rows)


def _names(game: Game) -> dict[str, Table]:
    """Those that the file gives, since other answers show them in place of what is typed."""
    given, rows = game.document.tables.get(NAMES, {}), list[tuple[str, str]]()
    for kind in ("units", "sides", "scenarios", "matchups", "tactics"):
        own = {key: it[0] if isinstance(it, list) else it for key, it in given.get(kind, {}).items()}
        unlike = [f"{key} is {name}" for key, name in own.items() if plain_name(name) != key]
        rows += [(kind, "; ".join(unlike))] if unlike else []
    table = Table("What they are called in other answers", [Column("of"), Column("names")], rows, view=True)
    return {"names": table} if rows else {}


def _rulings(game: Game) -> Table:
    rows = []
    for name, ruling in game.file.rulings.items():
        others = [choice for choice in ruling.alternatives if choice != game.rulings[name]]
        rows.append((name, game.rulings[name], _cell(others), ruling.why))
    return Table("Rulings", [Column("ruling"), Column("now"), Column("other_choices"), Column("why")], rows)


def _matchups(game: Game) -> Table:
    shares = [name for name in game.special.measures if is_a_share(game, name)]
    rows = [(name, _fight(named), _wanted(named, shares)) for name, named in game.file.matchups.items()]
    columns = [Column("matchup"), Column("fight"), Column("band", title="wanted", shown=any(row[2] for row in rows))]
    return Table("Matchups", columns, rows)


def _fight(named: NamedMatchup) -> str:
    if named.sides:
        return " against ".join(named.sides) + ("" if named.range is None else f" at range {named.range:g}")
    return f"scenario {named.scenario}" + (f" ({', '.join(named.tactics)})" if named.tactics else "")


def _wanted(named: NamedMatchup, shares: Collection[str]) -> str:
    """`shares` are the measures that are."""
    bands = (("wins", named.win, 100, "%"), ("draws", named.draws, 100, "%"), ("rounds", named.rounds, 1, ""))
    own = ((name, band, *((100, "%") if name in shares else (1, ""))) for name, band in named.measures.items())
    return ", ".join(
        f"{what} " + "..".join("" if end is None else number(end * scale) + sign for end in band)
        for what, band, scale, sign in (*bands, *own)
        if band
    )
