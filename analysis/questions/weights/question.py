"""What is one step of each stat worth?"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from fairfight.analysis import provenance
from fairfight.analysis.answer import ROUNDING, Answer, Cell, Column, Estimate, Table
from fairfight.analysis.estimates.differences import real_among
from fairfight.analysis.matchups.facts import side_names, sides_called
from fairfight.analysis.matchups.special import which_number, which_numbers
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing import off_the_die
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.playing.shifts import Shift, games_in, shifts
from fairfight.analysis.questions.weights import trades
from fairfight.analysis.questions.weights.steps import Step, steps_of
from fairfight.analysis.questions.weights.worth import Yardstick
from fairfight.analysis.tables import fight, moves
from fairfight.analysis.tables.moves import Move
from fairfight.analysis.wording import counted, does, head_count, listed, percent, points, written
from fairfight.sim.errors import InputError, TooBigError
from fairfight.sim.gamefile.names import HEAD_COUNT
from fairfight.sim.matchups.matchup import Matchup

CLIFF_FROM = 0.01
"""A side that wins less than this has no cliff left to fall from."""
MOST_NAMED, MOST_ROWS = 8, 24


@dataclass(eq=False)
class Weight:
    step: Step
    shift: Shift
    verdict: str
    """`clear`, `cliff`, `others only`, `unresolved` or `no effect`."""
    moves_first: bool
    """Whether the first side's wins surely move."""
    rest: Move
    """What it surely does to the draws and the other sides."""
    rank: int | None = None
    """By size, among those that are clear. Those that cannot be told apart share one."""
    tied: bool = False
    worth: Estimate | None = None

    @property
    def change(self) -> Estimate:
        return self.shift.of().change


def weights(
    matchup: Matchup, sampling: Sampling, *, stats: Collection[str] | None = None, most_worths: int | None = None
) -> Answer:
    """`stats` keeps only those named. `most_worths` limits how many steps are also priced in figures, which is slow."""
    steps, unstepped = steps_of(matchup, sampling, stats)
    steps, found = _played(matchup, steps, sampling)
    weighed = _weighed(steps, found)
    weighed.sort(key=lambda weight: -round(abs(weight.change.value), 9))
    clear = [weight for weight in weighed if weight.verdict in ("clear", "cliff")]
    _rank(clear)
    base, names = found[0].before, sides_called(matchup)
    yardstick = Yardstick(base, sampling)
    for weight in clear[: yardstick.usual_most if most_worths is None else most_worths]:
        weight.worth = yardstick.worth(weight.shift.after)
    extras, more_games = trades.tables(matchup, steps, found, sampling)
    n = games_in(found) + yardstick.n + more_games
    origin = provenance.of_matchup(matchup, stats=None if stats is None else list(stats))
    tables = {"weights": _tidy(matchup, weighed, yardstick), "by_stat": _by_stat(weighed, names, yardstick)}
    if gone := [weight for weight in weighed if weight.step.direction == "without"]:
        tables["by_ability"] = _by_ability(gone, names, yardstick)
    which = which_numbers(matchup.game, tables["by_stat"]["stat"])
    return Answer(
        "weights",
        _headline(clear, weighed, names, yardstick),
        tables | extras,
        provenance.sampled(origin, sampling, n or None),
        [
            *which,
            *_notes(weighed, names, list(map(matchup.game.names.stat, unstepped))),
            *yardstick.notes(),
            *trades.notes(extras, matchup.game.names),
        ],
        summary=fight.summary(base),
        details={"sides": side_names(matchup), "yardstick": yardstick.key},
    )


def _played(matchup: Matchup, steps: list[Step], sampling: Sampling) -> tuple[list[Step], list[Shift]]:
    """Without any step that breaks a formula in mid-game, as a divisor that falls to 0 does."""
    try:
        return steps, shifts(matchup, [step.matchup for step in steps], sampling)
    except TooBigError:
        raise
    except InputError:
        sampling = replace(sampling, n=sampling.games(matchup, len(steps) + 1), precision=None)
        steps = [step for step in steps if _plays(step.matchup, sampling)]
        if not steps:
            raise
    return steps, shifts(matchup, [step.matchup for step in steps], sampling)


def _plays(matchup: Matchup, sampling: Sampling) -> bool:
    try:
        measure([matchup], sampling)
    except InputError:
        return False
    return True


def _weighed(steps: Sequence[Step], found: Sequence[Shift]) -> list[Weight]:
    real = real_among([shift.of() for shift in found])
    judged = moves.judged([(Target("", shift.after.matchup, ()), shift) for shift in found])
    weighed = []
    for step, sure, move in zip(steps, real, judged, strict=True):
        rest = replace(move, real=tuple(measure for measure in move.real if measure in ("draws", "other")))
        weighed.append(Weight(step, move.shift, _verdict(move.shift, sure, bool(rest.real)), sure, rest))
    return weighed


def _verdict(shift: Shift, moves_first: bool, moves_rest: bool) -> str:
    if moves_first or moves_rest:
        return "cliff" if _shut_out(shift) is not None else "clear" if moves_first else "others only"
    return "no effect" if shift.is_nothing or not shift.of().change.margin else "unresolved"


def _shut_out(shift: Shift) -> int | None:
    """The side that had a chance, and now never wins."""
    sides = range(len(shift.before.matchup.sides))
    out = (side for side in sides if shift.before.win(side).low > CLIFF_FROM and not shift.after.win(side).value)
    return next(out, None)


def _rank(clear: Sequence[Weight]) -> None:
    """Gains tie only with gains, and losses with losses."""
    leaders: dict[bool, Weight] = {}
    for place, weight in enumerate(clear, 1):
        change, leader = weight.change, leaders.get(weight.change.value > 0)
        if leader and change.low - ROUNDING <= leader.change.high and leader.change.low <= change.high + ROUNDING:
            weight.rank, weight.tied, leader.tied = leader.rank, True, True
        else:
            weight.rank, leaders[change.value > 0] = place, weight


def _tidy(matchup: Matchup, weighed: Sequence[Weight], yardstick: Yardstick) -> Table:
    columns = [
        *map(Column, ("stat", "side", "direction", "old", "new")),
        Column("change", "points"),
        Column("win", "share"),
        Column("draw", "share"),
        Column("other_side"),
        Column("other_change", "points"),
        Column("worth", "amount", f"worth in {yardstick.unit}"),
        Column("verdict"),
        Column("off_the_die"),
        Column("rank", "count"),
        Column("tied"),
        Column("n", "count"),
        Column("which"),
    ]
    rows = []
    for weight in weighed:
        step, after = weight.step, weight.shift.after
        what = step.stat, step.side, step.direction, written(step.old), written(step.new)
        other = side_names(step.matchup)[weight.rest.other], weight.rest.change("other")
        measured = weight.change, after.win(), after.draw, *other, weight.worth
        judged = weight.verdict, step.off_the_die, weight.rank, weight.tied
        rows.append((*what, *measured, *judged, after.n, which_number(matchup.game, step.path) or None))
    return Table("One step of each stat", columns, rows, shown=False)


def _by_stat(weighed: Sequence[Weight], names: Sequence[str], yardstick: Yardstick) -> Table:
    """The largest. Notes account for the rest."""
    priced = any(weight.worth for weight in weighed)
    columns = [Column("stat"), Column("now")]
    for way in ("down", "up"):
        columns += [Column(way, title=f"{way} to"), Column(f"{way}_change", "points", "points")]
        columns += [Column(f"{way}_worth", "amount", f"worth in {yardstick.unit}", shown=priced)]
    rows = []
    for stat, both in _telling(weighed)[:MOST_ROWS]:
        row: list[Cell] = [stat, written(both[0].step.old)]
        remarks = []
        for way in ("down", "up"):
            weight = next((each for each in both if each.step.direction == way), None)
            row += (
                [written(weight.step.new), _shown(weight), weight.worth and weight.worth.rounded(2)]
                if weight
                else [None] * 3
            )
            remarks += [f"{way}: {weight.verdict}"] if weight and weight.verdict not in ("clear", "no effect") else []
            remarks += [f"{way}: off the die"] if weight and weight.step.off_the_die else []
        rows.append((*row, "; ".join(remarks)))
    base = weighed[0].shift.before.win()
    columns.append(Column("remarks", shown=any(row[-1] for row in rows)))
    return Table(f"Points gained or lost by {names[0]}, from wins of {percent(base)}", columns, rows, view=True)


def _by_ability(gone: Sequence[Weight], names: Sequence[str], yardstick: Yardstick) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for weight in gone:
        step, worth = weight.step, weight.worth and weight.worth.rounded(2)
        remark = "" if weight.verdict == "clear" else weight.verdict
        rows.append((step.called, "" if step.old is True else written(step.old), _shown(weight), worth, remark))
    columns = [
        Column("ability"),
        Column("now", shown=any(row[1] for row in rows)),
        Column("change", "points", "points"),
        Column("worth", "amount", f"worth in {yardstick.unit}", shown=any(weight.worth for weight in gone)),
        Column("remarks", shown=any(row[-1] for row in rows)),
    ]
    return Table(f"Points gained or lost by {names[0]} if an ability is taken away", columns, rows, view=True)


def _telling(weighed: Sequence[Weight]) -> list[tuple[str, list[Weight]]]:
    """The stats that have a clear step, or failing that, an unresolved one."""
    groups = list(_grouped([weight for weight in weighed if weight.step.direction != "without"]).items())
    clear = [(stat, both) for stat, both in groups if any(weight.rank for weight in both)]
    return clear or [(stat, both) for stat, both in groups if any(w.verdict != "no effect" for w in both)]


def _shown(weight: Weight) -> Estimate:
    return Estimate.exactly(0) if weight.verdict == "no effect" else weight.change


def _grouped(weighed: Sequence[Weight]) -> dict[str, list[Weight]]:
    groups: dict[str, list[Weight]] = {}
    for weight in weighed:
        groups.setdefault(weight.step.stat, []).append(weight)
    return groups


def is_news(stat: str, new: str) -> bool:
    """It goes without saying that more figures matter, and that having none of something does."""
    return new != "0" and not stat.endswith(".count") and not stat.startswith(HEAD_COUNT)


def _set_aside(step: Step) -> str:
    """What kind of step it is, if it is no news that it counts."""
    if step.direction == "without":
        return "whole abilities"
    if is_news(step.stat, written(step.new)):
        return "steps off the die" * step.off_the_die
    return "head counts" if step.stat.endswith(".count") else "steps to 0"


def _headline(clear: Sequence[Weight], weighed: Sequence[Weight], names: Sequence[str], yardstick: Yardstick) -> str:
    subject = f"{does(names[0], 'wins')} {percent(weighed[0].shift.before.win())} against {listed(names[1:])}"
    if not (clear := [weight for weight in clear if weight.moves_first]):
        other = max(weighed, key=lambda weight: weight.rest.size)
        but = f" But with {other.step.in_words()}, {other.rest.in_words()}." if other.rest.real else ""
        return f"{subject}, and no single step clearly changes that.{but}"
    top = next((weight for weight in clear if not _set_aside(weight.step)), clear[0])
    heads = head_count(top.worth.times(-1 if top.worth.value < 0 else 1)) if top.worth else ""
    worth = f" That step is worth {heads} {yardstick.unit}." if heads else ""
    aside = sorted({_set_aside(weight.step) for weight in clear[: clear.index(top)]})
    rivals = (weight for weight in clear if weight is not top and _set_aside(weight.step) not in aside)
    ties = [weight.step.in_words() for weight in rivals if weight.rank == top.rank]
    it = "As near as can be told, it" if top.change.margin else "It"
    tied = f" {it} is tied with {ties[0] if len(ties) == 1 else counted(len(ties), 'other')}." if ties else ""
    most = f"{f'{listed(aside).capitalize()} aside, the' if aside else 'The'} stat that counts most is"
    said = f"{subject}. {most} {_with_its_effect(top, names[0])}.{worth}{tied}"
    best = next((weight for weight in clear if weight.step.direction == "without"), top)
    if best is top:
        return said
    return f"{said} The ability that counts most is {_with_its_effect(best, names[0])}."


def _with_its_effect(weight: Weight, side: str) -> str:
    step, wins = weight.step, f"{does(side, 'wins')} {percent(weight.shift.after.win())}"
    if step.direction == "without":
        return f"{step.called}: without it, {wins}"
    new = written(step.new) + off_the_die.OFF_THE_DIE * step.off_the_die
    return f"{step.called}: with {new} in place of {written(step.old)}, {wins}"


def _notes(weighed: Sequence[Weight], names: Sequence[str], unstepped: Sequence[str]) -> list[str]:
    n, notes = max(weight.shift.after.n or 0 for weight in weighed), []
    for side, name in enumerate(names):
        cliffs = [each.step.in_words() for each in weighed if each.verdict == "cliff" and _shut_out(each.shift) == side]
        never = f"won none of {counted(n, 'game')}" if n else "can never win"
        notes += [f"A cliff: {name} {never} after {listed(cliffs, 'or', most=MOST_NAMED)}."] if cliffs else []
    ties: dict[int | None, list[Weight]] = {}
    for weight in weighed:
        if weight.tied and not n:
            ties.setdefault(weight.rank, []).append(weight)
    notes += [
        f"Tied at {points(same[0].change)} points: {listed([each.step.in_words() for each in same], most=MOST_NAMED)}."
        for same in list(ties.values())[:3]
    ]
    if idle := [
        both[0].step.called for both in _grouped(weighed).values() if all(w.verdict == "no effect" for w in both)
    ]:
        notes.append(
            f"A step changes nobody's chances{f', in {n:,} games' if n else ''}: {listed(idle, most=MOST_NAMED)}."
        )
    if others := [weight.step.in_words() for weight in weighed if weight.verdict == "others only"]:
        named = listed(others, most=MOST_NAMED)
        notes.append(f"These move the draws or another side's wins, but not clearly those of {names[0]}: {named}.")
    if gone := [it.step.in_words().removesuffix(off_the_die.OFF_THE_DIE) for it in weighed if it.step.off_the_die]:
        notes.append(f"{off_the_die.MEANING} That goes for {listed(gone, most=MOST_NAMED)}.")
    if unresolved := [weight.step.in_words() for weight in weighed if weight.verdict == "unresolved"]:
        notes.append(
            f"Unresolved, so not to be told from luck without more games (-n): {listed(unresolved, most=MOST_NAMED)}."
        )
    if (hidden := len(_telling(weighed)) - MOST_ROWS) > 0:
        notes.append(f"The table leaves out {counted(hidden, 'stat')} with smaller steps, which -o FILE.csv saves.")
    if unstepped:
        notes.append(
            f"With no printable step, and so left out: {listed(unstepped, most=MOST_NAMED)}. Try values with sweep."
        )
    return notes
