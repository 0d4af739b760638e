"""Abilities, decks and pools that can never come into play."""

import re
from collections.abc import Collection, Iterator

from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import parse, plain_name
from fairfight.sim.gamefile.game import Game, flattened
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.gamefile.special.in_play import InPlay
from fairfight.sim.gamefile.special.schema import CALLS, TABLE_STEPS, Ability
from fairfight.sim.ignored.reads import Reads
from fairfight.sim.ignored.settings import Need

_BETWEEN_TURNS = {"game_start", "round_start", "round_end"}
_OUTSIDE_ACTIONS = {*_BETWEEN_TURNS, "turn_end", "go_end", "other_go_end", "rest"}


def idle_special_rules(game: Game, reads: Reads) -> Iterator[InputError]:
    """The `game` has the units and counters of its table too."""
    special, place = game.special, game.place
    play = InPlay(game, _every_squad(game), even_at_0=True) if special.abilities else InPlay(game, ())
    in_play = {name: special.abilities[name] for name in play.abilities}
    for name, ability in special.abilities.items():
        if name in in_play:
            needs = _needs(game, ability, play, in_play.values()) | _needs_of_missions(game, name, in_play.values())
            for key, need in (it for it in needs.items() if not it[1].is_met):
                is_fatal = key[0] not in ("steps", "takes", "sight", "seeks")
                cause = f"{name} is never used, since {need.lack}" if is_fatal else need.warning(place()).cause
                yield InputError(cause, f"{need.remedy}, or take this out.", place("abilities", name, *key))
            for key, cause, fix in () if name in special.taken_at else _misdirected(ability):
                yield InputError(cause, fix, place("abilities", name, *key))
        elif name not in special.taken_at and not _is_granted(game, name):  # or else its giver has the warning
            fix = (
                f'Give a unit or a weapon abilities = ["{game.document.spelling("abilities", name)}"], or take it out.'
            )
            if ability.on != ("called",):
                yield InputError("nobody has this ability, or is granted it", fix, place("abilities", name))
            elif not any(name in it.calls(*CALLS) for other, it in special.abilities.items() if other != name):
                fix = f"Give another ability steps.sets_off.{name} = 1, or take it out."
                yield InputError("no ability calls for this one", fix, place("abilities", name))
    for name, counter in game.file.counters.items():
        if counter.grants and name not in (*play.counters, *special.brought_by) and not _is_given(game, name):
            need = Need(False, f"nothing gives {name}", f"Add a step such as gives.{name} = 1")
            yield need.warning(place("counters", name, "grants"))
    for name in special.decks:
        if name not in reads.mentioned:
            fix = f"Use draw({name}) in a formula, or take it out."
            yield InputError("no card is ever drawn from this deck", fix, place("decks", name))
    for name in special.pools:
        if all(name not in ability.costs for ability in special.abilities.values()):
            fix = f"Give an ability costs = {{ {name} = 2 }}, or take it out."
            yield InputError("no ability spends from this pool", fix, place("pools", name))


def _every_squad(game: Game) -> Iterator[Squad]:
    """A side in the file may give a squad an ability in brackets."""
    sides = str([game.document.tables.get(section) for section in ("matchups", "scenarios")])
    inside = " ".join(re.findall(r"\[([^\[\]]*)\]", sides))
    named = {plain_name(it).removeprefix("abilities.") for it in re.findall(r"[\w.][\w. -]*", inside)}
    given = tuple((game.ability_stat(name), True) for name in game.special.abilities if name in named)
    given += tuple((name, True) for name in game.file.counters if name in named)
    of_factions = (
        name for faction in game.file.factions for name in game.special.listed.get(("factions", faction), ())
    )
    given += tuple((game.ability_stat(name), True) for name in of_factions)
    yield from (Squad(unit, unit, 1, given) for unit in game.file.units)
    yield from (Squad(next(iter(game.file.units)), "", 1, (), (name,)) for name in game.file.upgrades)


def _is_granted(game: Game, name: str) -> bool:
    others = (ability.grants for other, ability in game.special.abilities.items() if other != name)
    return any(name in grants for grants in (*others, *(counter.grants for counter in game.file.counters.values())))


def _is_given(game: Game, counter: str) -> bool:
    keys = (key for ability in game.special.abilities.values() for key in ability.formulas)
    return any(key[1:] in (("gives", counter), ("gains", counter)) for key in keys)


def _needs(game: Game, ability: Ability, play: InPlay, others: Collection[Ability]) -> dict[tuple[str, ...], Need]:
    steps, needs = ability.steps.named, dict[tuple[str, ...], Need]()
    events = [_need_of_event(game, ability, moment, others) for moment in ability.on]
    if not any(need.is_met for need in events):
        needs["on",] = events[0]
    if ability.while_down:
        stays = any("stays_down" in it.steps.named for it in others)
        needs["while_down",] = Need(stays, "nobody stays down", 'Add an ability with on = "falls" and steps.stays_down')
    if "stays_down" in steps:
        falls = any("falls" in it.on for it in others)
        needs["steps", "stays_down"] = Need(falls, "nobody is ever down", 'Use on = "falls"')
    if ability.aims_at == "enemies" and "revives" in steps:
        needs["steps", "revives"] = Need(False, "only an enemy that is in can be picked", 'Use aims_at = "fallen"')
    if "skips" in steps and (ability.aims_at == "enemies" or {*ability.on} <= _BETWEEN_TURNS):
        lack, remedy = "its target is not in a turn then", "Give a counter that grants a turn_start ability with skips"
        needs["steps", "skips"] = Need(_can_cut_a_turn_short(game, ability), lack, remedy)
    for name, cost in ability.costs.items():
        if isinstance(cost, int | float) and cost > 0:
            needs["costs", name] = _need_to_pay(game, name, cost, play)
    return needs


def _needs_of_missions(game: Game, name: str, others: Collection[Ability]) -> dict[tuple[str, ...], Need]:
    """A rule of the library may have steps for a table beside those that work in a bout."""
    ability, tables, needs = game.special.abilities[name], game.document.tables, dict[tuple[str, ...], Need]()
    steps, is_own = ability.steps.named, name not in game.special.taken_at and not ability.like
    table = Need("scenarios" in tables, "a bout has no table, and the game has no scenario", "Add one")
    settings = [tables.get(section, {}) for section in ("bout", "skirmish")] + [*tables.get("scenarios", {}).values()]
    actions = Need(any("actions" in it for it in settings), "figures have no actions to count", "Add actions = 2")
    is_carried = any({"loads", "carries"} & {*it.steps.named} for it in others) or "'aboard':" in str(settings)
    carrying = Need(is_carried, "nothing is ever carried", "Add a step that loads or carries, or start a squad aboard")
    if ability.on == ("called",):
        is_called = any(name in it.calls(*CALLS) for it in others)
        needs["on",] = Need(is_called, "no ability calls for it", f"Give another steps.sets_off.{name} = 1")
    if ability.aims_at == "carried" and is_own:
        needs["aims_at",] = carrying
    if is_own:
        needs |= {("steps", step): table for step in steps if step in TABLE_STEPS}
        needs |= {(key,): table for key in ("sight", "seeks") if key in ability.model_fields_set}
        needs |= {("takes",): actions} if ability.takes > 1 else {}
        if "acts" in steps and (moments := {*ability.on} - _OUTSIDE_ACTIONS) <= {"moved", "turn_start"}:
            remedy = 'Use on = "turn_start", or on = "action" with takes = 0'
            needs["steps", "acts"] = actions if moments else Need(False, "nobody is spending actions then", remedy)
        needs |= {("steps", "drops"): carrying} if "drops" in steps and ability.aims_at != "carried" else {}
    return needs


def _can_cut_a_turn_short(game: Game, ability: Ability) -> bool:
    """An enemy is called up during this figure's turn only if goes are played together."""
    words = (plain_name(str(value)) for _, value in flattened(game.document.tables))
    is_together = any("simultaneous" in word or "together" in word for word in words)
    return not {*ability.on} <= _BETWEEN_TURNS | (set() if is_together else {"action", "turn_start", "turn_end"})


def _misdirected(ability: Ability) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """What is obeyed, but can hardly be what was meant."""
    steps = ability.steps.by_path.keys()
    if "deals" in steps and "aims_at" not in ability.model_fields_set:
        yield ("steps", "deals"), "it deals this damage to itself", 'Add aims_at = "enemies", or call the step suffers.'
    if ability.aims_at in ("friends", "fallen") and {*steps} == {"heals"}:
        meant = "revives" if ability.aims_at == "fallen" else "mends"
        yield ("steps", "heals"), "this heals the figure that uses it, and not its target", f"Call the step {meant}."
    elif ability.aims_at == "fallen" and "mends" in steps and "revives" not in steps:
        yield ("steps", "mends"), "this changes nothing, since the target is out", "Call the step revives."
    if ability.on == ("destroyed",) and "heals" in steps and "revives" not in steps:
        fix = 'For it to get up, use on = "falls" and steps.revives.'
        yield ("steps", "heals"), "this changes nothing, since the figure is out by then", fix
    for key, written in ability.formulas.items():
        is_set = key[0] in ("effects", "changes") and key[1] not in ("gives", "gains")
        if is_set and re.fullmatch(r" *[-+] *[0-9d]+ *", written if isinstance(written, str) else ""):
            name, typed = ".".join(key[1:]), str(written).strip()
            fix = f'To adjust it, write "{name} {typed[0]} {typed[1:].strip()}".'
            yield key, f"this makes {name} exactly {typed}, whatever it was", fix


def _need_of_event(game: Game, ability: Ability, moment: str, abilities: Collection[Ability]) -> Need:
    has_table = "scenarios" in game.document.tables
    if moment in ("enemy_moved", "passed"):
        return Need(has_table, "that happens only on a table", "Add a scenario")
    if moment in ("moved", "approached"):
        moves = has_table or game.file.bout.move is not None
        return Need(moves, "nobody moves", 'Add move = "move" or the like under [bout]')
    if moment == "rest":
        rests = {name for name, it in game.special.abilities.items() if it is ability}
        is_listed = any(rests & {*run.fights} for run in game.special.runs.values())
        return Need(is_listed, "no run of fights lists it", "List it among the fights of one in [runs]")
    if moment == "left":
        return Need(has_table, "figures move away only on a table", "Add a scenario")
    is_met = moment != "targeted" or any(it.steps.by_path and it.aims_at != "self" for it in abilities)
    return Need(is_met, "no ability's steps are aimed at another figure", 'Use on = "attacked"')


def _need_to_pay(game: Game, name: str, cost: float, play: InPlay) -> Need:
    if name in game.special.pools:
        dice = parse(game.special.pools[name].dice).tree
        most = dice.parts[0].number if dice.kind == "dice" and dice.parts[0].kind == "number" else cost
        return Need(cost <= most, f"{name} has only {most} dice to pay with", "Ask for fewer")
    if cost > (most := game.file.counters[name].max):
        return Need(
            False, f"it costs {cost:g} {name}, and nobody can have over {most}", f"Add max = {cost:g} to the counter"
        )
    lack = f"nobody ever has any {name} to pay with"
    return Need(name in play.counters, lack, f"Add start = {cost:g} to the counter")
