"""The subjects of a balance report. Each yields nothing where it does not apply."""

from collections.abc import Iterator
from dataclasses import replace

from fairfight.analysis import provenance
from fairfight.analysis.answer import Answer
from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.facts import is_skirmish, names_read
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.shifts import Shift
from fairfight.analysis.questions import holds
from fairfight.analysis.questions.bout import bout
from fairfight.analysis.questions.check.question import check
from fairfight.analysis.questions.findings import findings_of, ranked, summarised
from fairfight.analysis.questions.replay import Wanted, replay
from fairfight.analysis.questions.rulings.question import other_choices, rulings
from fairfight.analysis.questions.skill.meetings import Meetings
from fairfight.analysis.questions.skill.question import skill_in
from fairfight.analysis.questions.tune import aimed_at, tune
from fairfight.analysis.report import cast, duels, fights, table
from fairfight.analysis.report.budget import Budget
from fairfight.analysis.report.gathering import ReportAnswers, Subject, named
from fairfight.analysis.report.outline import has_a_party
from fairfight.analysis.report.verdict import lopsided
from fairfight.analysis.wording import counted, listed
from fairfight.sim.gamefile.players import EXPERT, SCRIPT

RACERS = 8
"""About how many full runs it takes to try the fixes of one size."""
MOST_RULED, MOST_TRAINED = 12, 6
EXPERT_WORK = 10
"""About how many scripted games an expert's costs."""
SKILL_RUNS = 6
"""About how many full runs it takes to set an expert against the script, and to try its habits."""


def units(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    yield cast.shown(report.game)


def balance_targets(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """Exactly as `check` judges them, playing each only until it is decided."""
    if any(each.bands for each in report.named):
        yield check(report.game, budget.sampling)


def named_bouts(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    if bouts := fights.bouts(report):
        sized = budget.precision([each.matchup for each in bouts])
        for each in bouts:
            yield named(bout(each.matchup, budget.solved_or(sized, [each.matchup])), each.name)


def fixes(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """For all the targets at once, if any is missed. A game with none is shown how to even its least even bout."""
    if checked := report.first("targets"):
        aims = [each for each in report.named if each.bands and "missed" in checked.table["verdict"]]
    else:
        fight = None if has_a_party(report.game) else lopsided(report)
        aims = [aimed_at(each, None) for each in fights.bouts(report) if fight and each.name == fight.details["name"]]
    if aims:
        effort = report.depth.effort
        games = budget.games([aim.matchup for aim in aims], RACERS * effort.steps).n
        tuned = tune(report.game, budget.sampling, aims, effort=replace(effort, games=games))
        if checked or tuned.table.rows:
            yield tuned


def open_questions(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """Bouts apart from the table, since they can be played far more often. There, what no bout reads comes first."""
    game, choices = report.game, other_choices(report.game)
    bouts = [each for each in fights.judged(report) if not is_skirmish(each.matchup)]
    bouts = (bouts + [it for it in fights.bouts(report) if it not in bouts] or fixtures.pairs(game)[:4])[:MOST_RULED]
    reads = [names_read(each.matchup) for each in bouts]
    read = {name for name, _ in choices if any(it is None or name in it for it in reads)}
    if bouts:
        sized = budget.games([each.matchup for each in bouts], 2 * (sum(name in read for name, _ in choices) + 2))
        yield named(rulings(game, sized, bouts), "In bouts")
    if tables := fights.tables(report)[: report.depth.tables]:
        tried = sorted(choices, key=lambda it: it[0] in read)[: budget.variants(tables[0].matchup, len(tables))]
        if len(tried) < len(choices):
            untried = counted(len(choices) - len(tried), "other reading")
            report.left_out.append(f"On the table, there was no time for {untried} of the rules.")
        sized = budget.games([each.matchup for each in tables], (len(tried) + 1) * 4 / 3)
        yield named(rulings(game, sized, tables, tried), "On the table")


def how_far(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """The fights that the verdict rests on, and any other with a fault of its own. A table is slow to set up, so it
    gets only the ways that it can afford."""
    judged = fights.judged(report)
    faulty = {it.about for answer in report["skirmishes"] for it in findings_of(answer) if it.change}
    every = [*judged, *(each for each in fights.tables(report) if each.called in faulty and each not in judged)]
    tables = [each for each in every if is_skirmish(each.matchup)][: table.MOST_PLAYED]
    tried = [*[each for each in every if not is_skirmish(each.matchup)][:MOST_RULED], *tables]
    if rest := [each.called for each in judged if each not in tried]:
        report.left_out.append(f"These were not played in other ways: {listed(rest)}.")
    found: list[holds.Tried] = []
    for each in tried:
        ways = holds.ways(each)
        ways = ways[: budget.variants(each.matchup, len(tables))] if each in tables else ways
        found += holds.tried(each, ways, budget.games([each.matchup], len(tried) * (len(ways) + 1)))
    if report.depth.thorough:
        chosen = [it for it in fights.for_experts(report) if it in tried][:MOST_TRAINED]
        if rest := [it.called for it in tried if it not in chosen and holds.leaves_a_choice(it)]:
            report.left_out.append(f"These were not tried with other players: {listed(rest)}.")
        for each in (it for it in chosen if it.name not in report.by_experts):
            sized = budget.games([each.matchup], EXPERT_WORK * len(tried))
            found += holds.under_other_players(each, replace(sized, solves_quick=False))
    quoted = [(it, holds.BY_EXPERTS, report.by_experts[it.name]) for it in tried if it.name in report.by_experts]
    answer = holds.holds(report.game, judged, found, quoted, report["rulings"], budget.sampling)
    if answer.table.rows:
        yield answer


def good_play(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    for each in fights.for_experts(report)[:1]:
        sized = replace(budget.games([each.matchup], EXPERT_WORK * SKILL_RUNS), solves_quick=False)
        meetings = Meetings(each.matchup, sized)
        yield named(skill_in(meetings, master=False, thorough=False), each.name)
        report.by_experts[each.name] = Shift(meetings.met[SCRIPT,], meetings.met[EXPERT,])


def sample_games(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """The first game with the commonest result, of each fight that is looked into."""
    played = {answer.details["name"]: answer for answer in (*report["skirmishes"], *report["fights"])}
    chosen: list[Target] = [*fights.tables(report)[: report.depth.scenarios], *fights.studied(report, 1)]
    for each in chosen:
        wanted = Wanted(like="typical")
        if each.name in played:
            commonest = max(played[each.name].tables["endings"].records(), key=lambda row: row["share"].value)
            winner = commonest["winner"] if commonest["winner"] in played[each.name].table["side"] else "draw"
            wanted = Wanted(winner, commonest["ending"])
        yield named(replay(each.matchup, budget.sampling, wanted=wanted), each.name)


def findings(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """From the answers that have been paid for."""
    report.findings = ranked([answer for answers in report.answers.values() for answer in answers])
    yield summarised(report.findings, provenance.of_game(report.game))


SUBJECTS = (
    Subject("units", 0.1, units, vital=True),
    Subject("targets", 1, balance_targets, vital=True),
    Subject("fights", 0.5, named_bouts, vital=True),
    Subject("skirmishes", 2, table.skirmishes, vital=True, applies=fights.tables),
    Subject("fixes", 3, fixes),
    Subject("factions", 2, table.faction_standings, applies=lambda report: report.game.factions.units),
    Subject("table prices", 2, table.prices, applies=lambda report: report.depth.thorough and fights.tables(report)),
    Subject("matrix", 1, duels.matrices, vital=True),
    Subject("costs", 2, duels.costs),
    Subject("head counts", 0.5, duels.head_counts),
    Subject("range curves", 0.5, duels.range_curves),
    Subject("stat weights", 2, duels.stat_weights),
    Subject("tactics", 4, table.ways_to_play, applies=fights.tables),
    Subject("sample game", 0.1, sample_games),
    Subject("rulings", 3, open_questions, applies=lambda report: other_choices(report.game)),
    Subject("skill", 2, good_play, applies=lambda report: report.depth.thorough and not report.game.players.names),
    Subject("holds", 2, how_far),
    Subject("findings", 0.1, findings),
)
