"""For units that are built from parts: one thing that a part can buy against another, and under each ruling on it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fairfight.analysis.answer import Cell, Column, Table
from fairfight.analysis.estimates.differences import real_among
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import Shift, games_in, shifts
from fairfight.analysis.questions.weights.steps import Step
from fairfight.analysis.wording import listed, written
from fairfight.sim.gamefile.names import Names
from fairfight.sim.matchups.matchup import Matchup

Weighed = list[tuple[Step, Shift]]


def tables(
    matchup: Matchup, steps: Sequence[Step], found: Sequence[Shift], sampling: Sampling
) -> tuple[dict[str, Table], int]:
    """Those that apply, and the games that they took. Gains are the first side's, as everywhere in the answer."""
    if n := found[0].before.n:
        sampling = replace(sampling, n=n, precision=None)
    weighed = zip(steps, found, strict=True)
    parts = _first_parts([(step, shift) for step, shift in weighed if step.direction == "up" and not step.ability])
    trades, traded = _trades(parts, sampling)
    rulings, ruled = _under_rulings(matchup, [step for part in parts for step, _ in part], sampling)
    both = {"trades": trades, "under_rulings": rulings}
    return {name: table for name, table in both.items() if table.rows}, games_in([*traded, *ruled])


def notes(found: Mapping[str, Table], names: Names) -> list[str]:
    rows = found["trades"].records() if "trades" in found else []
    lines = []
    for usual in dict.fromkeys(row["against"] for row in rows):
        better = [row for row in rows if row["against"] == usual and row["verdict"] == "better"]
        better.sort(key=lambda row: -abs(row["difference"].value))
        gains = [names.stat(row["stat"].rpartition(".")[2]) for row in better]
        buys = listed(gains) if gains else "none that is clear"
        lines.append(f"Better buys than a step of {names.stat(usual)}, the best first: {buys}.")
    return lines


def _first_parts(ups: Weighed) -> list[Weighed]:
    """Each unit's first part. Its engine lists the most telling part first, and that part's plainest buy first."""
    units: dict[str, dict[str, Weighed]] = {}
    for step, shift in ups:
        letter, *rest = step.path.split(".")
        if len(rest) > 2 and step.side and ".".join(rest[:-2]) in step.matchup.game.file.units:
            units.setdefault(".".join([letter, *rest[:-2]]), {}).setdefault(rest[-2], []).append((step, shift))
    firsts = (next(iter(parts.values())) for parts in units.values())
    return [part for part in firsts if any(shift.of().change.value for _, shift in part)]


def _trades(parts: Sequence[Weighed], sampling: Sampling) -> tuple[Table, list[Shift]]:
    pairs, found = [], []
    for first, *others in parts:
        if others and first[0].stat.rpartition(".")[2] in _common_stats(first[0]):
            pairs += [(first, other) for other in others]
            found += shifts(first[0].matchup, [step.matchup for step, _ in others], sampling)
    rows: list[tuple[Cell, ...]] = []
    real = real_among([shift.of() for shift in found])
    for ((usual, plain), (step, own)), between, sure in zip(pairs, found, real, strict=True):
        change = between.of().change
        verdict = "better" if (change.value > 0) == step.path.startswith("a.") else "worse"
        gains = own.of().change, usual.stat, plain.of().change
        rows.append((step.stat, *gains, change, verdict if sure else "unresolved", between.after.n))
    columns = [
        Column("stat", title="a step of"),
        Column("change", "points", "points"),
        Column("against", title="against a step of"),
        Column("against_change", "points", "points"),
        Column("difference", "points"),
        Column("verdict", title="for its owner"),
        Column("n", "count", shown=False),
    ]
    return Table("One buy against another", columns, rows), found


def _common_stats(step: Step) -> set[str]:
    """The stats that all of the unit's parts have. A mere list of like things has none."""
    game = step.matchup.game
    parts = [part for part in game.file.units[step.path[2:].rsplit(".", 2)[0]].stats.values() if isinstance(part, dict)]
    return set.intersection(*map(set, parts)) if len(parts) > 1 else set()


def _under_rulings(matchup: Matchup, steps: Sequence[Step], sampling: Sampling) -> tuple[Table, list[Shift]]:
    """A ruling that bears a stat's name says how that stat works, so the stat is weighed under each of its choices."""
    rows: list[tuple[Cell, ...]] = []
    found = []
    for name, ruling in matchup.game.file.rulings.items():
        meant = [step for step in steps if step.path.endswith(f".{name}")]
        for choice in ruling.alternatives if meant else ():
            base = matchup.changed(name, choice)
            own = shifts(base, [base.changed(step.path, step.new) for step in meant], sampling)
            for step, shift in zip(meant, own, strict=True):
                what = step.stat, written(step.old), written(step.new), name, written(choice)
                rows.append((*what, shift.before.win(), shift.of().change, shift.after.n))
            found += own
    columns = [
        *(Column("stat"), Column("old", title="from"), Column("new", title="to"), Column("ruling"), Column("choice")),
        Column("before", "share", "wins before"),
        Column("change", "points", "points"),
        Column("n", "count", shown=False),
    ]
    return Table("The same step under each ruling", columns, sorted(rows, key=lambda row: str(row[0]))), found
