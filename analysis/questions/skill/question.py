"""How far does good play beat the scripts, and does the verdict hold under it?"""

import shlex
from collections.abc import Mapping
from typing import Any

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer, Provenance, Table
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.skill import levels
from fairfight.analysis.questions.skill.habits import habits
from fairfight.analysis.questions.skill.meetings import Meetings
from fairfight.analysis.questions.skill.uses import uses
from fairfight.analysis.wording import counted, percent
from fairfight.sim.gamefile.players import EXPERT, MASTER, RANDOM, SCRIPT
from fairfight.sim.matchups.matchup import Matchup


def skill(matchup: Matchup, sampling: Sampling, *, master: bool = True, thorough: bool = True) -> Answer:
    return skill_in(Meetings(matchup, sampling), master=master, thorough=thorough)


def skill_in(meetings: Meetings, *, master: bool, thorough: bool) -> Answer:
    """Unless it is `thorough`, it leaves out random play, and what is never or always used."""
    matchup, sampling, notes = meetings.matchup, meetings.sampling, list[str]()
    rungs = [*[RANDOM] * thorough, SCRIPT, EXPERT, *[MASTER] * (master and matchup.stops_at_choices)]
    called = list(map(matchup.game.names.side, meetings.sides))
    met = {player: meetings.play([player]) for player in rungs}
    tables = {
        "ladder": levels.ladder(meetings, rungs),
        "levels": levels.levels(met, meetings.sides, called),
        "changes": levels.changes(met, called),
    }
    origin = provenance.of_matchup(matchup, master=master)
    if matchup.stops_at_choices:
        tables |= {"habits": habits(meetings), **(uses(meetings) if thorough else {})}
        notes += (f"{row['habit']}: {to_see(origin, row, sampling.seed)}" for row in tables["habits"].records())
    else:
        notes.append("Here an expert is a tactic with tuned weights. It has no habits to tell, and there is no master.")
    if any(tables[name].rows for name in ("abilities", "units") if name in tables):
        notes.append("Nobody is trained again for what is forbidden or left out, so it may cost less than is shown.")
    return Answer(
        "skill",
        _headline(tables),
        tables,
        provenance.sampled(origin, sampling, meetings.n),
        notes,
        details={"sides": meetings.sides},
    )


def to_see(origin: Provenance, habit: Mapping[str, Any], seed: int) -> str:
    """Where a row of `habits` can be watched."""
    asked = origin.question
    words = ["fairfight", "replay", origin.game, *asked.get("sides", [asked.get("scenario")])]
    words += ["--range", f"{asked['range']:g}"] if asked.get("range") and "sides" in asked else []
    words += ["--tactics", ",".join(asked["tactics"])] if asked.get("tactics") else []
    words += (word for path, value in origin.changes.items() for word in ("--set", f"{path}={value}"))
    words += ["--players", habit["players"], "--number", str(habit["number"]), *["--seed", str(seed)] * bool(seed)]
    typed = " ".join(word if shlex.quote(word) == word else f'"{word}"' for word in words)
    return f"see round {habit['round']} of {typed}"


def _headline(tables: Mapping[str, Table]) -> str:
    """By the player who is most surely ahead of the script. A master's few games may say less than an expert's many."""
    against = [row for row in tables["ladder"].records() if row["opponent"] == SCRIPT]
    ahead = [row for row in against if row["skill"].low > 0]
    row = max(ahead, key=lambda row: row["skill"].low) if ahead else against[0]
    player = f"{'An' if row['player'] == EXPERT else 'A'} {row['player']}"
    score = f"{percent(row['win'])} to {percent(row['loss'])}"
    if ahead:
        luck = min(1.0, 2 * row["loss"].value)
        verdict = f"{player} beats the script {score}: skill decides about {row['skill'].value:.0%} of games"
        verdict += f", and luck {luck:.0%}."
    else:
        verdict = f"{player} is not surely ahead of the script, at {score} in {counted(row['n'], 'game')}."
    flips = [row["change"] for row in tables["changes"].records() if row["flips"]]
    return f"{verdict} {flips[0] if flips else 'No verdict flips under good play.'}"
