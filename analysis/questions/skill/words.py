"""An expert's habit in words, from the cues in which its choices differ from the script's."""

from collections.abc import Iterator, Mapping

from fairfight.sim.gamefile.game import Game
from fairfight.sim.matchups.training.watching import Departure

Name = tuple[str, ...]
Words = Mapping[str, tuple[str, str]]
"""By cue: for more of it, and for less. "" says nothing."""

NAMED = 1.5
FAINT, TELLING = 0.15, 0.35
"""A cue that leans less than the first is not mentioned, nor a situation that goes with it less than the second."""

_REACH = ("go within the enemy's reach", "keep out of the enemy's reach")
_PLACES: Words = {
    "harm": ("move to where their attacks are strongest", "give up an attack for a better place"),
    "targets": ("get in reach sooner", "wait for the enemy to come to them"),
    **dict.fromkeys(("threat", "worst_threat", "threatened"), _REACH),
    "threat_in_range": ("stand where the enemy can attack without moving", "make the enemy move to attack them"),
    "threat_unseen": ("keep out of sight", ""),
    "near_enemy": ("close in", "hang back"),
    "near_friends": ("keep together", "spread out"),
    "near_home": ("stay nearer home", ""),
    "near_rivals_home": ("push on toward the enemy's home", ""),
    "near_flag": ("go after their own flag when it is taken", ""),
    "on_objective": ("stand on objectives", "step off objectives"),
    "tips_objective": ("go where one more figure wins an objective", ""),
    "near_objective": ("make for objectives that they do not hold", ""),
    "nothing": ("hold their ground", "move where the script stands still"),
    "unit is_attacked": ("go after enemy {}", ""),
    "unit threatens": ("", "keep out of reach of enemy {}"),
    "terrain": ("make for the {}", "keep out of the {}"),
}
_WORDS: Mapping[str, Words] = {
    "move": _PLACES,
    "place": {**_PLACES, "near_enemy": ("set up nearer the enemy", "set up further back")},
    "figure": {
        "unit acts": ("activate {} more", "leave {} idle"),
        "harm": ("activate whoever has the best attack", "put off attacks that can wait"),
        "harm_soon": ("activate whoever could get in the best attack", ""),
        **dict.fromkeys(("threat", "worst_threat"), ("activate whoever is in most danger", "")),
        "near_enemy": ("activate those nearest the enemy", "activate those furthest back first"),
        "state own": ("activate those that are {}", "leave those that are {} idle"),
        "counter own": ("activate those with {}", "leave those with {} idle"),
        "on_objective": ("", "leave those on objectives until last"),
    },
    "target": {
        "unit is_attacked": ("pick {} first", "pass over {}"),
        "state target's": ("pick targets that are {}", "pass over targets that are {}"),
        "counter target's": ("pick targets with {}", "pass over targets with {}"),
        **dict.fromkeys(("danger", "danger_removed"), ("pick the most dangerous target", "")),
        **dict.fromkeys(("harm", "target_frail"), ("pick the target that is most likely to fall", "")),
        "nothing": ("hold their fire", "attack where the script holds its fire"),
        "on_structure": ("attack structures before figures", "attack figures before structures"),
        "target_has_acted": ("", "pick targets that have yet to act"),
        "target_on_objective": ("pick targets on objectives", ""),
        "target_has_flag": ("pick whoever has the flag", ""),
        "already_aimed_at": ("gang up on one target", "spread their attacks"),
    },
    "ability": {"ability": ("use {} where the script does not", "hold {} back")},
}
_SITUATIONS: Words = {
    "health": ("until they are badly hurt", "once they are badly hurt"),
    "frail": ("once they are badly hurt", "until they are badly hurt"),
    "one_left": ("when they have 1 health left", "until they have 1 health left"),
    "early": ("early in the game", "later in the game"),
    "last_round": ("in the last round", ""),
    "rival_health": ("while the enemy is at strength", "once the enemy is worn down"),
    "own_figures": ("while their side is at strength", "once their side has lost figures"),
    "lead": ("when ahead on points", "when behind on points"),
    "reloading": ("while they reload", "while they are loaded"),
    "threat": ("when they are under threat", "when nothing threatens them"),
    "harm": ("when they have a good attack", "when they have no good attack"),
    "state own": ("while they are {}", "while they are not {}"),
    "counter own": ("while they have {}", "while they have no {}"),
    "unit enemies_left": ("while the enemy has {}", "once the enemy's {} are down"),
}
_OTHERWISE = {"move": "move", "place": "set up", "figure": "pick whom to activate", "target": "pick targets"}


def in_words(departure: Departure, game: Game, side: str) -> tuple[str, Name | None]:
    """Such as "horses keep out of reach of cannon", and the cue that it rests on most. `side` is as it is called."""
    skill, ways = departure.skill, dict[str, tuple[str, Name]]()
    who = game.names.unit(_label(game, departure.unit), 2) if departure.unit else f"{side}'s players"
    for words, name in _leanings(departure.toward, _WORDS[skill], game, FAINT):
        ways.setdefault("reach" if "reach" in words else words, (words, name))  # several cues say that
    chosen = list(ways.values())[:2]
    when = [words for words, _ in _leanings(departure.when, _SITUATIONS, game, TELLING)][:1]
    otherwise = f"{_OTHERWISE.get(skill, 'use abilities')} otherwise than the script"
    deeds = " and ".join(words for words, _ in chosen) or otherwise
    return " ".join([who, deeds, *when]), chosen[0][1] if chosen else None


def _leanings(leans: Mapping[Name, float], words: Words, game: Game, least: float) -> Iterator[tuple[str, Name]]:
    """The strongest first. One that names a thing says more than one that does not, and is given a start."""
    for name in sorted(leans, key=lambda name: -abs(leans[name]) * (NAMED if name[1:] else 1)):
        kind, thing, part = (*name, "", "")[:3]
        counter = game.file.counters.get(thing)
        is_idle = (kind == "counter" and not counter) or (kind == "unit" and len(game.file.units) == 1)
        key = f"{'state' if kind == 'counter' and counter and counter.max == 1 else kind} {part}".strip()
        if (phrase := words.get(key, ("", ""))[leans[name] < 0]) and abs(leans[name]) >= least and not is_idle:
            called = game.names.unit(_label(game, thing), 2) if kind == "unit" else game.names.ability(thing)
            yield phrase.replace("{}", called), name


def _label(game: Game, unit: str) -> str:
    return game.label(unit) if unit in game.file.units else unit
