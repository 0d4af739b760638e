"""A finished search as an answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairfight.analysis.answer import Answer, Cell, Column, Provenance, Table
from fairfight.analysis.matchups.facts import side_counts, sides_called
from fairfight.analysis.matchups.special import which_numbers
from fairfight.analysis.matchups.targets import Band, Target
from fairfight.analysis.naming import changes_in_words, named_table
from fairfight.analysis.playing.off_the_die import MEANING, OFF_THE_DIE
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.shifts import Shift
from fairfight.analysis.questions.tune.racing import verdict
from fairfight.analysis.questions.tune.search import Search, Tried
from fairfight.analysis.tables import fight
from fairfight.analysis.wording import brief, brief_percent, counted, does, listed, written
from fairfight.sim.gamefile.game import Value
from fairfight.sim.gamefile.names import Names

MANY_DRAWS = 0.1
_WINS = Band("win", None, None)


class Offer(NamedTuple):
    tried: Tried
    others: dict[str, tuple[Target, Shift]]
    """The other matchups that it reaches."""
    off_the_die: frozenset[int]
    """The stats, by their numbers, that it takes off the die."""

    @property
    def breaks(self) -> list[str]:
        """The targets that seemed met, and now seem missed."""
        return [
            name if verdict(other.bands, shift.after) == "missed" else f"{name} (perhaps)"
            for name, (other, shift) in self.others.items()
            if verdict(other.bands, shift.before, 0) == "met" and verdict(other.bands, shift.after, 0) == "missed"
        ]

    @property
    def order(self) -> tuple[bool, int, bool, int, int, float]:
        tried, away = self.tried, round(self.tried.off_centre, 9)
        return bool(self.off_the_die), tried.size, tried.verdict != "met", len(self.breaks), len(tried.candidate), away


def answer(search: Search, offers: Sequence[Offer], origin: Provenance) -> Answer:
    fixes = [offer for offer in offers if offer.tried.verdict != "missed"]
    effects = _effects(search, offers)
    tables = {
        "fixes": _fixes(search, fixes),
        "side_by_side": _side_by_side(named_table(effects, _names(search))),
        "matchups": effects,
    }
    summary = {
        "balanced": search.start.verdict != "missed",
        "fixes": [{"changes": _changes(search, fix.tried), "steps": fix.tried.size} for fix in fixes],
        "tried": search.tried,
        "complete_to": search.complete_to,
    }
    now = {stat.name: stat.now for stat in search.stats}
    fights = [*(track.aim for track in search.tracks), *(it for offer in offers for it, _ in offer.others.values())]
    changed = (name for offer in offers for name in _changes(search, offer.tried))
    notes = [*which_numbers(search.tracks[0].aim.matchup.game, changed), *_notes(search, offers, fixes)]
    details = {"now": now, "teams": side_counts(it.matchup for it in fights)}
    return Answer("tune", _headline(search, offers, fixes), tables, origin, notes, summary, details)


def _changes(search: Search, tried: Tried) -> dict[str, Value]:
    return {search.stats[number].name: search.stats[number].value(steps) for number, steps in tried.candidate}


def _in_words(search: Search, offer: Offer) -> str:
    changes = ((search.stats[k], steps, OFF_THE_DIE * (k in offer.off_the_die)) for k, steps in offer.tried.candidate)
    return listed(f"{it.name} {written(it.now)} to {written(it.value(steps))}{off}" for it, steps, off in changes)


def _names(search: Search) -> Names:
    return search.tracks[0].aim.matchup.game.names


def _said(search: Search, offer: Offer) -> str:
    return changes_in_words(_names(search), _in_words(search, offer))


def _checked(tried: Tried) -> str:
    if tried.verdict == "undecided":
        return "borderline"
    return "confirmed" if any(each.n for each in tried.played) else "exact"


def _fixes(search: Search, fixes: Sequence[Offer]) -> Table:
    """Its measures are those of the first target."""
    aim, alone = search.tracks[0].aim, len(search.tracks) == 1
    measures, names = {band.measure for band in aim.bands}, sides_called(aim.matchup)
    names = names if names[2:] else names[:1]
    drawn = "draws" in measures or any(fix.tried.played[0].draw.value > fight.COMMON_DRAWS for fix in fixes)
    columns = [
        Column("fix", "count"),
        Column("in_words", title="change"),
        Column("changes", shown=False),
        Column("steps", "count"),
        Column("off_the_die", shown=False),
        *(Column(fight.win_column(side), "share", does(name, "wins"), alone) for side, name in enumerate(names)),
        Column("draw", "share", "draws", alone and drawn),
        Column("mean_rounds", "amount", shown=alone and "rounds" in measures),
        *(Column(band.measure, band.kind, _names(search).measure(band.own), alone) for band in aim.bands if band.own),
        Column("verdict"),
        Column("breaks", title="breaks the target of", shown=any(fix.breaks for fix in fixes)),
        Column("n", "count", shown=False),
    ]
    rows = []
    for place, fix in enumerate(fixes, 1):
        tried, played = fix.tried, fix.tried.played[0]
        changes = ", ".join(f"{name}={written(value)}" for name, value in _changes(search, tried).items())
        what = place, _in_words(search, fix), changes, tried.size, bool(fix.off_the_die)
        measured = *map(played.win, range(len(names))), played.draw, played.rounds
        own = (played.figure(band.measure) for band in aim.bands if band.own)
        rows.append((*what, *measured, *own, _checked(tried), ", ".join(fix.breaks), played.n))
    last = ", but any that go off the die last" * any(fix.off_the_die for fix in fixes)
    return Table(f"Fixes, the smallest first{last}", columns, rows)


def _effects(search: Search, offers: Sequence[Offer]) -> Table:
    """A row for each version of the game in each band of each matchup. A matchup with no band has its wins."""
    names = ["now", *("nearest" if o.tried.verdict == "missed" else f"fix {k}" for k, o in enumerate(offers, 1))]
    words = ["", *(_in_words(search, offer) for offer in offers)]
    fights: list[tuple[Target, bool, list[Played]]] = [
        (track.aim, True, [tried.played[k] for tried in (search.start, *(offer.tried for offer in offers))])
        for k, track in enumerate(search.tracks)
    ]
    for name, (other, shift) in {name: it for offer in offers for name, it in offer.others.items()}.items():
        after = (offer.others[name][1].after if name in offer.others else shift.before for offer in offers)
        fights.append((other, False, [shift.before, *after]))
    rows: list[tuple[Cell, ...]] = []
    for fixture, aimed, versions in fights:
        for band in fixture.bands or (_WINS,):
            wanted = (band.in_words(), band.low, band.high) if fixture.bands else (None, None, None)
            for name, change, played in zip(names, words, versions, strict=True):
                value = played.figure(band.measure)
                standing = band.verdict(value) if fixture.bands else None
                found = value, standing, played.n, band.kind == "share"
                rows.append((name, change, fixture.name, aimed, band.measure, *wanted, *found))
    columns = [
        *map(Column, ("version", "in_words", "matchup", "aimed_at", "measure", "band")),
        *(Column(name, "number") for name in ("band_from", "band_to")),
        Column("value", "amount"),
        Column("verdict"),
        Column("n", "count"),
        Column("is_a_share"),
    ]
    return Table("Each version in each matchup", columns, rows, shown=False)


def _side_by_side(effects: Table) -> Table:
    versions = list(dict.fromkeys(effects["version"]))
    lines: dict[tuple[str, str], list[Cell]] = {}
    for row in effects.records():
        band = Band.of_row(row)
        title = row["matchup"] if band.measure == "win" else f"{row['matchup']}: {band.own or band.measure}"
        cell = brief(row["value"], band.kind)
        line = lines.setdefault((row["matchup"], row["measure"]), [title, row["band"]])
        line.append(f"{cell} !" if row["verdict"] == "missed" else cell)
    columns = [Column("matchup"), Column("band"), *(Column(name.replace(" ", "_")) for name in versions)]
    shown_too = len(lines) > 1 or "fix 1" not in versions
    return Table(
        "The first side's wins in each matchup, with ! where that misses its target",
        columns,
        list(lines.values()),
        shown_too,
        view=True,
    )


def _headline(search: Search, offers: Sequence[Offer], fixes: Sequence[Offer]) -> str:
    aims, start = [track.aim for track in search.tracks], search.start
    missed = [aim for aim, it in zip(aims, start.played, strict=True) if verdict(aim.bands, it, 0) == "missed"]
    if len(aims) > 1:
        now = f"{len(missed)} of {len(aims)} targets {'is' if len(missed) == 1 else 'are'} missed"
        now = now if missed else f"All {len(aims)} targets are met"
    else:
        band = next((b for b in aims[0].bands if b.miss(start.played[0].figure(b.measure).value)), aims[0].bands[0])
        now = f"{_measured(aims[0], band, start.played[0])}, and the target is {band.in_words()}"
    if not missed:
        doubt = "" if start.verdict == "met" else ", as near as can be told"
        return f"{now}{doubt}: nothing needs changing.{_unasked(aims, start)}"
    if not fixes:
        nearest = f" The nearest is {_said(search, offers[0])}." if offers else ""
        return f"{now}. {_no_fix(search)}{nearest}"
    best = fixes[0].tried
    smallest = "The smallest fix" if search.complete_to >= best.size - 1 else "The smallest fix found"
    smallest += " that stays on the dice" * any(fix.tried.size < best.size for fix in fixes)
    if len(aims) > 1:
        return f"{now}. {smallest} for all at once is {_said(search, fixes[0])}."
    makes = f"which makes it {_figure(band, best.played[0])}"
    return f"{now}. {smallest} is {_said(search, fixes[0])}, {makes}.{_unasked(aims, best)}"


def _unasked(aims: Sequence[Target], tried: Tried) -> str:
    """A band is on the first side's wins, so meeting it need not make a fight even. This says how the others do."""
    played, names = tried.played[0], sides_called(aims[0].matchup)
    if len(aims) > 1 or (len(names) == 2 and played.draw.value <= MANY_DRAWS):
        return ""
    return f" That leaves {fight.the_rest(played, names).removeprefix(', with ')}."


def _measured(aim: Target, band: Band, played: Played) -> str:
    if band.measure == "win":
        first, *others = sides_called(aim.matchup)
        return f"{does(first, 'wins')} {_figure(band, played)} against {listed(others)}"
    if band.own:
        return f"In {aim.called}, {aim.matchup.game.names.measure(band.own)} is {_figure(band, played)}"
    return f"{aim.called} {'lasts' if band.measure == 'rounds' else 'is drawn'} {_figure(band, played)}"


def _figure(band: Band, played: Played) -> str:
    return brief(played.figure(band.measure), band.kind) + " rounds" * (band.measure == "rounds")


def _no_fix(search: Search) -> str:
    steps = counted(search.effort.steps, "step")
    if not search.stats:
        return "No fix exists, since no stat may be changed."
    if search.exhausted:
        return "No fix exists within the limits."
    if search.complete_to == search.effort.steps:
        return f"No fix of up to {steps} exists."
    return f"No fix of up to {steps} was found."


def _notes(search: Search, offers: Sequence[Offer], fixes: Sequence[Offer]) -> Iterator[str]:
    if search.tried:
        whole = f"all of up to {counted(search.complete_to, 'step')}" if search.complete_to else "the likeliest"
        beyond = "" if search.exhausted or search.complete_to in (0, search.reached) else ", and the likeliest beyond"
        yield f"Tried {counted(search.tried, 'change')} to {counted(len(search.stats), 'stat')}: {whole}{beyond}."
    if any(offer.off_the_die for offer in offers):
        yield MEANING
    if search.barred:
        yield "Changes that the game file could not hold, such as those over a budget, were passed over."
    if offers and any(each.n for offer in offers for each in offer.tried.played):
        fell = f" {counted(search.rejected, 'other change')} failed that check." if search.rejected else ""
        yield f"The figures are from fresh games, not those of the search.{fell}"
    if any(fix.tried.verdict == "undecided" for fix in fixes):
        yield "A borderline fix seems to be in its band, but its interval is not. More games (-n) may settle it."
    draw = (fixes[0].tried if fixes else search.start).played[0].draw
    if len(search.tracks) == 1 and draw.value > MANY_DRAWS:
        even = (1 - draw.value) / len(search.start.played[0].matchup.sides)
        drawn = brief_percent(draw, interval=False)
        yield f"Draws are {drawn}, and are not wins: the sides are even at --target {even:.0%}."
    if not fixes and search.start.verdict == "missed":
        yield "Try a wider band, more stats, " + ("or other head counts." if search.exhausted else "or more --steps.")
