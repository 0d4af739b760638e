"""An ability in words."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from fairfight.analysis.reading_back.formulas import Voice, is_signed, series, spoken, tests_among
from fairfight.analysis.reading_back.steps import abilities_listed, changes_of, shared_steps, steps_of
from fairfight.analysis.wording import counted, listed
from fairfight.sim.formula.syntax import parse, plain_name
from fairfight.sim.gamefile.checking import Value
from fairfight.sim.gamefile.special.schema import Ability

_WHEN = {
    "action": "in place of its attacks",
    "attack": "when it attacks",
    "attacked": "when it is attacked",
    "targeted": "when another figure's ability is aimed at it",
    "game_start": "as the game starts",
    "round_start": "as each round starts",
    "turn_start": "as its turn starts",
    "turn_end": "as its turn ends",
    "round_end": "as each round ends",
    "moved": "when it has moved",
    "approached": "when an enemy comes within {reach} of it",
    "left": "when an enemy within {reach} of it moves further off than that",
    "hurt": "when it loses health and is still in",
    "falls": "when it loses its last health",
    "destroyed": "when it is destroyed",
    "kill": "when it destroys a figure",
    "friend_destroyed": "when a friend is destroyed",
    "go_end": "when a go that it was in has ended",
    "other_go_end": "when a go that it was not in has ended",
    "enemy_moved": "when an enemy ends a move within {reach} of it",
    "passed": "when its move comes within {reach} of an enemy",
    "crossed": "when its move on the ground touches {terrain}",
    "called": "when another ability calls for it",
    "rest": "at a rest between fights",
}
_NEAR = ("approached", "left", "enemy_moved", "passed")
_OTHER = {
    **dict.fromkeys(_NEAR, "that enemy"),
    "other_go_end": "the first figure of that go",
    **dict.fromkeys(("hurt", "falls"), "its attacker"),
    "destroyed": "its killer",
    "kill": "its victim",
    "friend_destroyed": "the killer",
    "called": "the other figure",
}
_WHOM = {
    "enemies": ("enemy", "enemies"),
    "friends": ("friend", "friends"),
    "side": ("figure of its side (it may be itself)", "figures of its side (itself too)"),
    "squad": ("figure of its squad (it may be itself)", "figures of its squad (itself too)"),
    "everyone": ("other figure", "other figures of any side"),
    "fallen": ("destroyed figure of its side", "destroyed figures of its side"),
    "carried": ("piece that it carries", "pieces that it carries"),
    "anything": ("piece of any team", "pieces of any team"),
}
_AREAS = {"blast": "a blast of radius {}", "cone": "a cone {} long", "line": "a line {} long"}
_SUMMONED = {
    "anywhere": "comes on at a random point of the table",
    "neutral": "belongs to no team",
    "ready": "can act in this round",
    "from_reserve": "must come from its team's reserve",
}
_TERRAIN_OF = {"anyone": "", "side": " of its own team", "enemies": " of another team"}
_HOLDERS = {"squad": "its squad", "side": "its side", "game": "all who have it"}
_SETS = {2: "a double", 3: "a triple"}


def ability_in_words(ability: Ability, voice: Voice, pools: Collection[str] = ()) -> str:
    """One or more sentences, made from its keys alone."""
    own = (*ability.shared, *ability.steps.named, *["x"] * (ability.x is not None))
    named = {**ability.shared, **ability.steps.named}
    voice = replace(voice, steps=(*voice.steps, *own), tests={*voice.tests} - {*named} | tests_among(named.items()))
    if ability.is_always:
        sentences = list(_always(ability, voice))
    elif ability.changes_attacks:
        attacker, target = _in_an_attack(ability)
        voice = replace(voice, own=attacker, target=target)
        sentences = [_during_an_attack(ability, voice, pools)]
    else:
        voice = replace(voice, target=_the_target(ability))
        sentences = list(_on_an_event(ability, voice, pools))
    sentences += _small_print(ability, voice)
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def _the_target(ability: Ability) -> str:
    if ability.aims_at == "other":
        first, *others = {_OTHER[moment] for moment in ability.on}
        return "the other figure" if others else first
    return "it" if ability.aims_at == "self" else "the target"


def _always(ability: Ability, voice: Voice) -> Iterator[str]:
    """Its effects are read as their target reads them."""
    under = replace(voice, own="it" if not ability.is_aura else "that figure" if ability.targets == 1 else "each one")
    has = [f"{under.own} has {abilities_listed(ability.grants, voice)}"] if ability.grants else []
    does = series([*changes_of(ability.effects, under), *has])
    if not ability.is_aura:
        test = ability.when is not None and replace(voice, target="it").test(ability.when)
        yield f"while {test}, {does}" if test else does
        return
    whom = _targets(ability, replace(voice, target="that figure"))
    yield f"while it is in, it affects {whom}: {does}"
    if ability.stacks:
        yield "several bearers add up their x" if ability.x is not None else "it counts once for each bearer"
    else:
        is_alike = ability.x is None or voice.x != "x"
        yield "several bearers count as one" if is_alike else "of several bearers, only the highest x counts"


def _in_an_attack(ability: Ability) -> tuple[str, str]:
    """What the attacker and its target are called."""
    if "attack" in ability.on:
        return "it" if ability.on == ("attack",) else "the attacker", "the target"
    return "the attacker", "it"


def _during_an_attack(ability: Ability, voice: Voice, pools: Collection[str]) -> str:
    first = [*_spending(ability, replace(voice, own="it"), pools), *shared_steps(ability, voice)]
    does = series([*([f"it {series(first)}"] if first else []), *changes_of(ability.changes, voice)])
    return f"{_moment(ability, voice)}{_provided(ability, voice)}, {does}"


def _on_an_event(ability: Ability, voice: Voice, pools: Collection[str]) -> Iterator[str]:
    opening, spends = _moment(ability, voice), list(_spending(ability, voice, pools))
    shared = list(shared_steps(ability, voice))
    does = [*steps_of(ability, voice), *_attacks(ability, voice)]
    if ability.aims_at == "self":
        yield f"{opening}{_provided(ability, voice)}, it {series([*spends, *shared, *does])}"
    elif ability.aims_at == "other":
        is_said = set(ability.on) <= {*_NEAR}
        near = "" if is_said or ability.reach is None else f" from within {voice.value(ability.reach)}"
        aims = [f"targets {voice.target}{near}"] if near or voice.target not in " ".join(does) else []
        yield f"{opening}{_provided(ability, voice)}, it {series([*spends, *aims, *shared, *does])}"
    elif ability.area:
        area = _AREAS[ability.area].format(voice.part(parse(getattr(ability, ability.area)).tree))
        aim = f"sets off {area} round the middle of that terrain"
        aim = aim if ability.terrain else f"targets {_targets(ability, voice)}, with {area}"
        if ability.terrain and ability.when is not None:
            aim += f", which catches a figure only if {voice.test(ability.when)}"
        yield f"{opening}, it {series([*spends, aim, *shared])}"
        yield f"for each target that this catches, it {series(does)}"
    elif ability.targets == 1 and not ability.whole_squads:
        yield f"{opening}, it {series([*spends, f'targets {_targets(ability, voice)}', *shared, *does])}"
    else:
        yield f"{opening}, it {series([*spends, f'targets {_targets(ability, voice)}', *shared])}"
        yield f"for each, it {series(does)}"


def _moment(ability: Ability, voice: Voice) -> str:
    reach = "" if ability.reach is None else voice.value(ability.reach)
    terrain = f"any {spoken(ability.terrain)}{_TERRAIN_OF[ability.terrain_of]}"
    moments = listed((_WHEN[moment].format(reach=reach, terrain=terrain) for moment in ability.on), "or")
    if ability.on == ("action",) and "takes" in ability.model_fields_set:
        moments = f"for {counted(ability.takes, 'action')}" if ability.takes else "as a free action"
    if ability.terrain and ability.on != ("crossed",):
        near = f"within {voice.value(ability.terrain_within)} of" if ability.terrain_within else "in"
        moments += f", while it is {near} {terrain}"
    limits = [] if ability.times is None else [_times(ability.times, ability.per, voice)]
    if limits and ability.held_by != "figure":
        limits[0] += f" among {_HOLDERS[ability.held_by]}"
    return ", ".join([*limits, *["while it is down"] * ability.while_down, moments])


def _times(times: Value, per: str, voice: Voice) -> str:
    period = {"game": "a game", "round": "a round", "turn": "from one turn of its own to the next"}[per]
    return f"{_often(replace(voice, own='it').value(times))} {period}"


def _often(count: str) -> str:
    return {"1": "once", "2": "twice"}.get(count) or (f"as many times as {count}" if " " in count else f"{count} times")


def _provided(ability: Ability, voice: Voice) -> str:
    return "" if ability.when is None else f", if {voice.test(ability.when)}"


def _spending(ability: Ability, voice: Voice, pools: Collection[str]) -> Iterator[str]:
    costs = []
    for name, cost in ability.costs.items():
        if name in pools:
            many = voice.value(cost)
            dice = "one die" if cost == 1 else _SETS.get(cost if type(cost) is int else 0) or f"{many} equal dice"
            costs.append(f"{dice} from {spoken(name)}")
        else:
            is_all = isinstance(cost, str) and plain_name(cost) == name
            thing = f"of its {spoken(name)}" if cost == 1 and re.search("[^su]s$", name) else spoken(name)
            costs.append(f"all its {spoken(name)}" if is_all else voice.amount(cost, thing))
    if costs:
        yield f"spends {listed(costs)}"


def _targets(ability: Ability, voice: Voice) -> str:
    one, many = _WHOM[ability.aims_at]
    if ability.hits_all:
        whom = f"all {many}"
    elif ability.targets == 1:
        whom = f"one {one}"
    else:
        count = voice.value(ability.targets)
        whom = f"up to {f'({count})' if ' ' in count else count} {many}"
    near = "" if ability.reach is None else f" within {voice.value(ability.reach)}"
    near += {None: "", True: " that it can see", False: ", in sight or not"}[ability.sight]
    near += ", with the rest of each one's squad" * ability.whole_squads
    return whom + near + ("" if ability.when is None else f", provided that {voice.test(ability.when)}")


def _attacks(ability: Ability, voice: Voice) -> Iterator[str]:
    if ability.attacks is not None:
        weapon = f" with its {spoken(ability.weapon)}" if ability.weapon else ""
        yield f"attacks {voice.target}{weapon} {_often(voice.value(ability.attacks))}"


def _small_print(ability: Ability, voice: Voice) -> Iterator[str]:
    if ability.picks_at_random:
        yield "its targets are drawn by lot"
    elif ability.prefers is not None:
        tree = parse(ability.prefers).tree
        end, measure = ("lowest", tree.parts[1]) if is_signed(tree) and tree.name == "-" else ("highest", tree)
        yield f"the script picks the targets for which this is {end}: {voice.worth(measure)}"
    if ability.seeks:
        yield f"the script moves toward a target for it, with a weight of {ability.seeks:g}"
    if ability.aims_at == "other" and ability.sight is not None:
        yield f"it {'must' if ability.sight else 'need not'} see its target"
    if ability.aims_at == "other" and ability.whole_squads:
        yield "it takes in the rest of its target's squad"
    if ability.summoned:
        yield f"what it summons {listed(_SUMMONED[how] for how in ability.summoned)}"
    if ability.scenarios:
        yield f"it holds only in {listed(map(spoken, ability.scenarios))}"
    if ability.quiet:
        yield "it only keeps the books, so results do not count it"
    if ability.tags:
        yield f"in this, it counts as {listed(map(spoken, ability.tags))}"
    if ability.cooldown:
        who = "it" if ability.held_by == "figure" else _HOLDERS[ability.held_by]
        yield f"{who} must then wait {counted(ability.cooldown, 'whole round')}"
    advice = "" if ability.advice is None else f"the script uses it only if {voice.test(ability.advice)}"
    if ability.optional:
        yield "its player may leave it unused" + f", and {advice}" * bool(advice)
    elif advice:
        yield advice
    if ability.like:
        yield f"it is based on the library's {spoken(ability.like)}"
