"""What a rule's steps do, and what its `effects` and `changes` make of stats and steps."""

import re
from collections.abc import Iterator, Mapping

from fairfight.analysis.reading_back.formulas import (
    Voice,
    is_call,
    is_number,
    is_same,
    is_signed,
    is_test,
    spoken,
    whose,
)
from fairfight.analysis.wording import listed, written
from fairfight.sim.formula.syntax import Syntax, parse
from fairfight.sim.gamefile.checking import Value
from fairfight.sim.gamefile.schema import read_face
from fairfight.sim.gamefile.special.schema import CALLS, Ability

_AMOUNTS = {
    "deals": ("deals {whom} {amount}", "damage"),
    "suffers": ("loses {amount}", "health"),
    "heals": ("regains {amount}", "health"),
    "mends": ("heals {whom} for {amount}", "health"),
    "revives": ("brings {whom} back with {amount}", "health"),
}
_DEEDS: dict[str, tuple[str, ...]] = {
    "routs": ("makes {} flee", "flees"),
    "flees": ("flees", "flees"),
    "answered": ("is attacked back by {}", "attacks itself back"),
    "skips": ("makes {} lose the rest of its turn", "loses the rest of its turn"),
    "stays_down": ("keeps {} down but not out", "stays down but not out"),
    "destroys": ("destroys {}", "is destroyed"),
    "vanishes": ("takes {} out of the fight, as no loss", "is taken out of the fight, as no loss"),
    "goes_again": ("has the go that {} is in played again", "has its go played again"),
    "follows": ("steps into the place that {} has left",) * 2,
    "loads": ("takes {} aboard",) * 2,
    "carries": ("picks {} up",) * 2,
    "drops": ("sets {} down", "is set down"),
    "withdraws": ("sends {} into reserve", "goes into reserve"),
    "clears": ("takes that terrain off the table",) * 2,
    "wins": ("wins the game for its team",) * 2,
    "loses": ("loses the game for its team",) * 2,
}
"""To another figure, and to itself."""
_MOVES = {
    "drifts_across": ("moves {whom} across the table by {far}", "drifts across the table by {far}"),
    "drifts_up": ("moves {whom} up the table by {far}", "drifts up the table by {far}"),
    "pushes": ("pushes {whom} straight away by {far}",),
    "pulls": ("pulls {whom} straight toward itself by {far}",),
    "retreats": ("makes {whom} retreat toward its own edge by {far}", "retreats toward its own edge by {far}"),
    "closes": ("moves toward {whom} by up to {far}",),
    "moves": ("lets {whom} move up to {far}", "may move up to {far}"),
    "slips": ("lets {whom} move, even out of an engagement, up to {far}", "may move, even if engaged, up to {far}"),
    "jumps": ("lets {whom} jump over everything, up to {far}", "may jump over everything, up to {far}"),
}
"""Likewise."""
_AFTERMATHS = {"routs": "{target} flees", "flees": "{own} flees", "answered": "{target} strikes back"}
_BY = {"+": "goes up by", "-": "goes down by", "*": "is multiplied by", "/": "is divided by"}


def shared_steps(ability: Ability, voice: Voice) -> Iterator[str]:
    for name, formula in ability.shared.items():
        yield _named(name, formula, voice, " once")


def steps_of(ability: Ability, voice: Voice) -> Iterator[str]:
    """Each in words that follow "it"."""
    whom = "itself" if voice.target == "it" else voice.target
    for path, formula in ability.steps.by_path.items():
        step, *named = path.split(".")
        if step in _AMOUNTS:
            words, thing = _AMOUNTS[step]
            words = "gets up with {amount}" if (step, whom) == ("revives", "itself") else words
            yield words.format(whom=whom, amount=voice.amount(formula, thing))
        elif step in _DEEDS:
            yield _DEEDS[step][whom == "itself"].format(whom) + voice.only_if(formula)
        elif step in _MOVES:
            yield _moved(_MOVES[step][-(whom == "itself")], formula, voice, whom)
        elif step == "scores":
            yield _scores(formula, voice)
        elif step == "acts":
            yield f"{'gains' if whom == 'itself' else f'gives {whom}'} {_plural(voice.amount(formula, 'more actions'))}"
        elif step in CALLS:
            yield _calls(step, named[0], formula, voice, whom)
        elif not named:
            yield _named(step, formula, voice, "")
        elif step in ("gives", "gains"):
            yield _counted(named[0], formula, voice, whom if step == "gives" else "itself")
        elif step == "summons":
            yield f"summons {voice.amount(formula, spoken(named[0])).replace(' equal to ', ' figures equal to ', 1)}"
        elif step == "becomes":
            turns = "becomes" if whom == "itself" else f"turns {whom} into"
            yield f"{turns} a fresh {spoken(named[0])}{voice.only_if(formula)}"
        else:
            cards = voice.amount(formula, f"of the card {read_face(named[1])}")
            yield f"shuffles into {whose(whom)} {spoken(named[0])} deck {cards}"


def _moved(words: str, formula: Value, voice: Voice, whom: str) -> str:
    tree = parse(formula).tree
    if is_call(tree, "if", 3) and is_number(tree.parts[2], 0):
        return f"{words.format(whom=whom, far=voice.part(tree.parts[1], 1))} if {voice.holds(tree.parts[0])}"
    return words.format(whom=whom, far=voice.worth(tree))


def _scores(formula: Value, voice: Voice) -> str:
    tree = parse(formula).tree
    if is_signed(tree) and tree.name == "-":
        return f"costs its team {_plural(voice.so_much(tree.parts[1], 'points'))}"
    if tree.kind == "number" and tree.number < 0:
        return f"costs its team {_plural(f'{voice.worth(tree)[1:]} points')}"
    return f"scores {_plural(voice.so_much(tree, 'points'))}"


def _plural(amount: str) -> str:
    """Such as "1 point" for "1 points"."""
    return re.sub(r"(^|or else )1 (point|more action)s", r"\g<1>1 \2", amount)


def _calls(way: str, name: str, formula: Value, voice: Voice, whom: str) -> str:
    tree, called = parse(formula).tree, f"the ability {spoken(name)}"
    said = f"uses {called}" if way == "sets_off" or whom == "itself" else f"has {whom} use {called}"
    said += f" on {whom}" * (way == "sets_off" and whom != "itself")
    if is_test(tree) or (tree.kind == "number" and tree.number in (0, 1)):
        return said + voice.only_if(formula)
    return f"{said} with an amount of {voice.part(tree, 1)}" + " (if that is above 0)" * (tree.kind != "number")


def _named(name: str, formula: Value, voice: Voice, how: str) -> str:
    tree = parse(formula).tree
    if is_test(tree):
        return f'tests{how} whether {voice.holds(tree)} (call that "{spoken(name)}")'
    is_a_roll = tree.name in ("pool", "+", "-") and any(part.kind == "dice" for part in tree.parts)
    verb = "rolls" if tree.kind == "dice" or is_a_roll else "works out"
    return f'{verb} {voice.worth(tree)}{how} (call that "{spoken(name)}")'


def _counted(counter: str, formula: Value, voice: Voice, whom: str) -> str:
    tree = parse(formula).tree
    is_lost = is_signed(tree) and tree.name == "-"
    size = tree.parts[1] if is_lost else tree
    if counter in voice.states and (is_test(size) or size.number):
        test = f" if {voice.holds(size)}" * is_test(size)
        if whom == "itself":
            return f"is {'no longer' if is_lost else 'marked as'} {spoken(counter)}{test}"
        return f"{f'stops {whom} being' if is_lost else f'marks {whom} as'} {spoken(counter)}{test}"
    amount = voice.so_much(size, spoken(counter))
    if whom == "itself":
        return f"{'loses' if is_lost else 'gains'} {amount}"
    return f"makes {whom} lose {amount}" if is_lost else f"gives {whom} {amount}"


def changes_of(changes: Mapping[str, Value], voice: Voice) -> Iterator[str]:
    """Each as a clause. A bare name is that of a step, or of a stat of the voice's own figure."""
    for path, formula in changes.items():
        tree, (*way, name) = parse(formula).tree, path.split(".")
        who = voice.target if way in (["target"], ["gives"]) else voice.own
        if way in (["gives"], ["gains"]):
            level = _topped_up(Syntax("target" if way == ["gives"] else "name", 0, name), tree)
            rises = level and f"{whose(who)} {spoken(name)} goes up to {voice.worth(level)} if it is lower"
            yield rises or f"{who} {_counted(name, formula, voice, 'itself')}"
        elif way and way[0] in CALLS:
            yield f"{voice.own} {_calls(way[0], name, formula, voice, voice.target)}"
        elif name in voice.abilities and name not in voice.steps and tree.kind == "number" and not tree.number:
            yield f"{who} loses {spoken(name)}"
        elif path == "when":
            yield f"the attack can be made only if {voice.holds(tree)}"
        elif path == "must_target":
            claim = _changed(Syntax("name", 0, name), formula, voice)
            yield f"{claim} (only a target with the highest claim can be picked)"
        elif path in _AFTERMATHS:
            yield _AFTERMATHS[path].format(own=voice.own, target=voice.target) + voice.only_if(formula)
        else:
            yield _changed(Syntax("target" if way else "name", 0, name), formula, voice)


def _topped_up(counter: Syntax, gain: Syntax) -> Syntax | None:
    """The LEVEL of `max(0, LEVEL - counter)`."""
    if is_call(gain, "max", 2) and is_number(gain.parts[0], 0) and is_call(lack := gain.parts[1], "-", 2):
        return lack.parts[0] if is_same(lack.parts[1], counter) else None
    return None


def _changed(what: Syntax, formula: Value, voice: Voice) -> str:
    subject = voice.worth(what)
    if what.kind == "name":
        subject = {
            "must_target": f"{whose(voice.target)} claim to be attacked first",
            "suffers": f"the health that {voice.own} loses",
            "heals": f"the health that {voice.own} regains",
            "mends": f"the health that {voice.target} regains",
        }.get(what.name, subject)
    if isinstance(formula, bool):
        who = voice.target if what.kind == "target" else voice.own
        if what.name in voice.states and what.name not in voice.steps:
            return f"{who} {'counts' if formula else 'does not count'} as {spoken(what.name)}"
        if what.kind == "name" and what.name in voice.steps:
            return f"{subject} {'succeeds' if formula else 'fails'} automatically"
        return f"{subject} becomes {written(formula)}"
    tree = parse(formula).tree
    return f"{subject} {_adjusted(what, tree, voice) or f'becomes {voice.worth(tree)}'}"


def _adjusted(what: Syntax, tree: Syntax, voice: Voice) -> str:
    """What a formula does to the value so far, if there is a usual way to say it; or else ""."""
    if tree.kind != "call" or not tree.parts:
        return ""
    name, first, last = tree.name, tree.parts[0], tree.parts[-1]
    if name in _BY and is_same(first, what):
        return f"{_BY[name]} {voice.worth(last)}"
    if name in ("+", "*") and is_same(last, what) and not is_signed(tree):
        return f"{_BY[name]} {voice.worth(first)}"
    if is_call(tree, "each", 2) and is_same(last, what):
        return f"is dealt in {voice.part(first)} separate packets, each of its full amount"
    if is_call(tree, "reroll", 2) and is_same(first, what):
        return f"is rerolled on {voice.faces(last)}".removesuffix(" on any face")
    if name in ("floor", "ceil") and (done := _adjusted(what, first, voice)):
        return f"{done}, rounded {'down' if name == 'floor' else 'up'}"
    if name in ("max", "min") and len(tree.parts) == 2:
        done = _adjusted(what, last, voice)
        if done == "is rerolled" and is_same(first, what):
            return f"is made twice, and the {'higher' if name == 'max' else 'lower'} is kept"
        if done and first.kind == "number":
            return f"{done}, to no {'less' if name == 'max' else 'more'} than {voice.worth(first)}"
    if is_call(tree, "if", 3):
        then, is_some = tree.parts[1], is_call(first, ">", 2) and is_same(first.parts[0], what)
        done = _adjusted(what, then, voice) or f"becomes {voice.part(then, 1)}"
        if is_same(last, what):
            return f"{done} if {voice.holds(first)}"
        if is_some and is_number(first.parts[1], 0) and is_number(last, 0):
            return f"{done}, unless it was 0"
    return ""


def abilities_listed(listing: Mapping[str, Value], voice: Voice) -> str:
    """Such as "the abilities shrug(6+) and fear"."""
    named = (numbered(name, voice.x if number == "x" else number) for name, number in listing.items())
    return f"the {'ability' if len(listing) == 1 else 'abilities'} {listed(named)}"


def numbered(name: str, number: Value) -> str:
    return spoken(name) if number is True else f"{spoken(name)}({written(number)})"
