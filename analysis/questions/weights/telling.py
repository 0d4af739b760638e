"""The steps that were weighed, in sentences."""

from __future__ import annotations

from collections.abc import Sequence

from fairfight.analysis.playing import off_the_die
from fairfight.analysis.questions.weights.steps import Step
from fairfight.analysis.questions.weights.tables import MOST_ROWS, worth_a_row
from fairfight.analysis.questions.weights.weighing import Weight, grouped, shut_out
from fairfight.analysis.questions.weights.worth import Yardstick
from fairfight.analysis.wording import counted, does, head_count, listed, percent, points, written
from fairfight.sim.gamefile.names import HEAD_COUNT

MOST_NAMED = 8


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


def headline(clear: Sequence[Weight], weighed: Sequence[Weight], names: Sequence[str], yardstick: Yardstick) -> str:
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


def notes(weighed: Sequence[Weight], names: Sequence[str], unstepped: Sequence[str]) -> list[str]:
    n, notes = max(weight.shift.after.n or 0 for weight in weighed), []
    for side, name in enumerate(names):
        cliffs = [each.step.in_words() for each in weighed if each.verdict == "cliff" and shut_out(each.shift) == side]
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
        both[0].step.called for both in grouped(weighed).values() if all(w.verdict == "no effect" for w in both)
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
    if (hidden := len(worth_a_row(weighed)) - MOST_ROWS) > 0:
        notes.append(f"The table leaves out {counted(hidden, 'stat')} with smaller steps, which -o FILE.csv saves.")
    if unstepped:
        notes.append(
            f"With no printable step, and so left out: {listed(unstepped, most=MOST_NAMED)}. Try values with sweep."
        )
    return notes
