"""Every computed sentence agrees with its table, for all sides and the draws.

A sentence is read as a designer would read it, and held to figures that are taken from the tables, or from the made-up
odds themselves. Nothing here asks the code how it chose its words.
"""

import re
from dataclasses import replace
from itertools import product

import pytest
from made_up import GAME, TEAMS, MadeUp
from random_games import random_game
from stand_ins import loads

import fairfight as ff
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.matchups.variations import Variation
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.bout import bout
from fairfight.analysis.questions.compare import Versions, compare
from fairfight.analysis.questions.cost.evening import evening
from fairfight.analysis.questions.findings import ranked
from fairfight.analysis.questions.rulings.question import rulings
from fairfight.analysis.questions.skirmish import skirmish
from fairfight.analysis.questions.sweep import sweep
from fairfight.analysis.questions.tactics import equilibrium
from fairfight.analysis.questions.tactics import question as tactics
from fairfight.analysis.questions.tune import Effort
from fairfight.analysis.questions.tune.question import aimed_at, tune
from fairfight.analysis.questions.weights.question import weights

GAMES = 4_000
SURE = 0.08
"""A move that 4,000 games cannot miss: seven standard errors of a difference."""
RATE = r"(?:under |over )?([\d.]+)%"
KINDS = {"solved": (2, True), "bout": (2, True), "two teams": (2, False), "three": (3, False), "four": (4, False)}
each_kind = pytest.mark.parametrize("kind", KINDS)


def fights(kind, count):
    for seed in range(count):
        yield MadeUp(seed, *KINDS[kind]), Sampling(exact=True) if kind == "solved" else Sampling(GAMES, threads=1)


def is_quoted(text, share):
    """Whether a figure in a sentence is this one, to the digits that it has. What never happened has a bound."""
    decimals = len(text.partition(".")[2])
    ends = {0: share.high, 1: share.low}.get(share.value, share.value)
    return abs(float(text) - 100 * ends) <= 10**-decimals + 1e-9


def gap(one, other):
    return max(abs(one.shares - other.shares))


def leader(matchup):
    """The side that is ahead beyond any doubt."""
    wins = matchup.shares[:-1]
    return wins.argmax() if sorted(wins)[-1] - sorted(wins)[-2] > SURE else None


def check_fight(answer):
    said, wins = answer.headline, dict(zip(answer.table["side"], answer.table["win"], strict=True))
    draw, (worst, *_, best) = answer.table["draw"][0], sorted(wins.values())
    if said.startswith("Nobody won"):
        assert best.value == 0
        return
    quoted = re.findall(RATE, said)
    assert all(
        any(is_quoted(text, share) for text in quoted) for share in [*wins.values(), *[draw] * (draw.value > 0.01)]
    )
    assert said.startswith("Mostly a draw") == (draw.value > 0.5)
    assert not said.startswith("An even fight") or best.value - worst.value < 0.02
    if " beats " in said:
        winner = wins.pop(said.partition(" beats ")[0])
        assert all(winner.low > win.high for win in wins.values())
    if said.startswith("Too close"):
        assert sum(win.high >= best.low for win in wins.values()) > 1


@each_kind
def test_a_fight_and_its_findings(kind):
    for matchup, sampling in fights(kind, 60):
        answer = (bout if matchup.is_bout else skirmish)(matchup, sampling)
        check_fight(answer)
        wins, found = matchup.shares[:-1], [each.sentence for each in ranked([answer]) if each.topic == "balance"]
        assert found or wins.max() - wins.min() < 2 * SURE, "a lopsided fight goes unreported"
        for sentence in found:
            if "closely matched" in sentence:
                assert wins.max() - wins.min() < 0.4 / len(wins), sentence
            if " beats " in sentence:
                assert sentence.startswith(TEAMS[wins.argmax()]), sentence


class Seated(MadeUp):
    """Each team's wins are those of one seat."""

    games_per_sample = 2


@pytest.mark.parametrize("teams", [2, 3, 4])
def test_a_seat_that_is_singled_out_stands_apart_from_every_other(teams):
    for seed in range(40):
        answer = skirmish(Seated(seed, teams), Sampling(GAMES, threads=1))
        seats = dict(zip(answer.tables["seats"]["seat"], answer.tables["seats"]["win"], strict=True))
        if said := re.search(r"Seat (\d) is (an advantage|a handicap)", answer.headline):
            own = seats.pop(f"seat {said[1]}")
            assert all(own.low > it.high if "adv" in said[2] else own.high < it.low for it in seats.values()), said[0]
        elif "Seats are uneven" not in answer.headline:
            assert max(seats.values()).value - min(seats.values()).value < SURE


@each_kind
def test_a_fix_or_an_even_head_count_does_not_hide_how_the_rest_do(kind):
    for matchup, sampling in fights(kind, 12):
        tuned = tune(GAME, sampling, [aimed_at(Target("duel", matchup, ()), "..60%")], effort=Effort(steps=1))
        if "nothing needs changing" in tuned.headline and (len(matchup.sides) > 2 or matchup.shares[-1] > 0.15):
            rates = [re.search(rf"{team} at {RATE}", tuned.headline) for team in TEAMS[1 : len(matchup.sides)]]
            assert [rate and float(rate[1]) / 100 for rate in rates] == pytest.approx(
                matchup.shares[1:-1], abs=SURE / 2
            )
        if len(matchup.sides) > 2 and " is even with " in (said := evening(matchup, sampling).headline):
            assert re.search("is even with the (better|best) of", said), said


def check_sweep(answer):
    said, table, names = answer.headline, answer.table, answer.details["sides"]
    columns = dict(zip([*names, "draws"], (it.name for it in table.columns if it.kind == "share"), strict=True))
    ranges = {name: (min(table[column]), max(table[column])) for name, column in columns.items()}
    clear = {name: high.value - low.value for name, (low, high) in ranges.items() if high.low > low.high + 1e-9}
    if "makes no difference" in said:
        assert all(high.value - low.value < 1e-9 for low, high in ranges.values()), said
    assert bool(clear) != ("makes no difference" in said or "no effect is clear" in said), said
    if clear:
        told = [
            name
            for name in clear
            if all(any(is_quoted(it, end) for it in re.findall(RATE, said)) for end in ranges[name])
        ]
        assert max(map(clear.get, told), default=-1) >= max(clear.values()) - 0.02, said
    rows = {str(row[table.columns[0].name]): row for row in table.records()}
    if even := re.search(r"most even at \S+=(\d+): (.*)", said):
        shares, quoted = [rows[even[1]][column] for column in columns.values()], re.findall(RATE, even[2])
        if len(names) > 2 or shares[-1].value > 0.02:
            assert all(any(is_quoted(it, share) for it in quoted) for share in shares[:-1]), said
    if turn := re.search(r"lead changes between \S+=(\d+) and (\d+)", said):
        before, after = ({name: rows[value][columns[name]].value for name in names} for value in turn.groups())
        assert all(sorted(each.values())[-1] > sorted(each.values())[-2] for each in (before, after)), said
        assert max(before, key=before.get) != max(after, key=after.get), said


@each_kind
def test_a_sweep(kind):
    for (matchup, sampling), paths in zip(fights(kind, 60), [("x",), ("x",), ("x", "y")] * 20, strict=True):
        check_sweep(sweep(matchup, [Variation(path, (1, 2, 3)) for path in paths], sampling))


def check_moves(said, before, after):
    """Each rate that is said to have moved did so, and the largest move is no more than twice the largest told."""
    outcomes, told = [*TEAMS[: len(before.sides)], "draws"], [0]
    for who, now, was in re.findall(rf"(\w+) (?:wins|are) {RATE} in place of {RATE}", said):
        new, old = (each.shares[outcomes.index(who)] for each in (after, before))
        assert [float(now) / 100, float(was) / 100] == pytest.approx([new, old], abs=SURE / 2), said
        told.append(abs(new - old))
    assert gap(before, after) < SURE or max(told) > gap(before, after) * 0.7, said


@each_kind
def test_a_comparison(kind):
    for old, sampling in fights(kind, 80):
        new = old.changed("x", 1)
        answer = compare(GAME, GAME, sampling, [Versions(old, Target("duel", new, ()))])
        [row], said = answer.table.records(), answer.headline
        assert said.startswith("No difference") == (row["verdict"] == "the same") == (gap(old, new) == 0), said
        assert gap(old, new) < SURE or said.startswith("A real shift"), said
        if bound := re.search(r"No win rate moved by more than ([\d.]+)", said):
            assert max(abs(old.shares - new.shares)[:-1]) <= float(bound[1]) / 100, said
        if None not in (leader(old), leader(new)):
            assert (row["verdict"] == "flipped") == (leader(old) != leader(new)), said
        check_moves(said, old, new)


@each_kind
def test_rulings_and_their_findings(kind):
    for base, sampling in fights(kind, 40):
        answer = rulings(GAME, sampling, [Target("duel", base, ())])
        moved = {(row["ruling"], row["choice"]): row for row in answer.table.records()}
        gaps = {choice: gap(base, base.changed(choice[0], int(choice[1]))) for choice in moved}
        for choice, row in moved.items():
            assert (row["verdict"] == "no effect") == (gaps[choice] == 0)
            assert gaps[choice] < SURE or row["verdict"] in ("matters", "flips a winner"), answer.headline
        found = " ".join(each.sentence for each in ranked([answer]))
        for ruling, _ in (choice for choice in gaps if gaps[choice] > SURE):
            assert f'needs settling: if "{ruling}"' in found and "No open ruling" not in found
        flips = {leader(base.changed(name, int(choice))) for name, choice in moved} - {None, leader(base)}
        if flips and leader(base) is not None and not base.is_bout:
            fight = skirmish(base, sampling)
            fight = replace(fight, provenance=replace(fight.provenance, question={"scenario": "duel"}))
            assert all(
                "The lead flips" in each.caveat for each in ranked([fight, answer]) if " beats " in each.sentence
            )
        if largest := re.search(r"largest change is (\w+)=(\d)", answer.headline):
            assert gaps[largest.groups()] > max(gaps.values()) - SURE / 2
            check_moves(answer.headline, base, base.changed(largest[1], int(largest[2])))


@each_kind
def test_weights(kind):
    for base, sampling in fights(kind, 25):
        answer = weights(base, sampling, stats=["skill"] if base.recipe["seed"] % 2 else ["ant.skill"], most_worths=0)
        rows, said = answer.table.records(), answer.headline
        for row in rows:
            row["after"] = base.changed(f"{'abcd'[TEAMS.index(row['side'])]}.{row['stat']}", int(row["new"]))
            assert (row["verdict"] == "no effect") == (gap(base, row["after"]) == 0), row
            assert row["verdict"] != "unresolved" or gap(base, row["after"]) < SURE, row
            if any((base.shares[:-1] > SURE) & (row["after"].shares[:-1] == 0)):
                assert row["verdict"] == "cliff", row
        if top := re.search(r"counts most is (\S+ \S+): with (\d+)", said):
            rivals = [
                row for row in rows if row["rank"] and (row["new"] != "0" or "steps to 0 aside" not in said.lower())
            ]
            [named] = [row for row in rows if (row["stat"].replace(".", " "), row["new"]) == top.groups()]
            assert named["change"].value != 0, said
            assert abs(named["change"].value) >= max(abs(row["change"].value) for row in rivals) - 1e-9, said
        elif max(gap(base, row["after"]) for row in rows) > SURE:
            stat, new = re.search(r"But with (\S+ \S+) \d+ to (\d+)", said).groups()
            stat = stat.replace(" ", ".")
            check_moves(said, base, next(row["after"] for row in rows if (row["stat"], row["new"]) == (stat, new)))


@pytest.mark.parametrize("kind", ["two teams", "three", "four"])
def test_tactics(kind, monkeypatch):
    monkeypatch.setattr(tactics, "_tactics", lambda *_: ["rush", "guard", "random"])
    monkeypatch.setattr(equilibrium, "RESAMPLES", 5)
    for matchup, _ in fights(kind, 12):
        answer = tactics.tactics(matchup, Sampling(1000, threads=1), searching=False)
        [at_best], said = answer.tables["verdicts"].records(), answer.headline
        *wins, draw = (at_best[column.name] for column in answer.tables["verdicts"].columns if column.kind == "share")
        for team, win in zip(TEAMS, wins, strict=False):
            rates = re.findall(rf"{team} (?:\(.*?\) )?(?:wins )?{RATE}", said)
            assert any(is_quoted(rate, win) for rate in rates), said
        assert ("drawn" in said, "every team plays" in said or "for the rest" in said) == (
            draw.value >= 0.01,
            len(wins) > 2,
        ), said
        for note in answer.notes:
            if most := re.search(rf"and reach {RATE}", note):
                rows = [it for it in answer.table.records() if "aside" not in note or "random" not in it.values()]
                assert is_quoted(most[1], max(row["draw"] for row in rows)), note
            if bound := re.search(r"margin is over ([\d.]+)", note):
                assert max(win.margin for win in answer.table["win"]) <= float(bound[1]) / 100 + 1e-12, note


def check_matrix(answer):
    """A unit's strength is its wins less its losses, over both seats."""
    said, leads = answer.headline, {}
    for row in answer.table.records():
        for unit, sign in ((row["unit"], 1), (row["against"], -1)):
            leads[unit] = leads.get(unit, 0) + sign * (row["win"].value - row["loss"].value)
    for words, pick in (
        (r"is (?:among )?the strongest|does best", max),
        ("comes last|is among the weakest|does worst", min),
    ):
        for unit in re.findall(rf"(\w+) (?:{words})", said):
            assert leads[unit] == pytest.approx(pick(leads.values()), abs=1e-6), said
    assert "none is clearly stronger" not in said or max(leads.values()) < 1e-6, said


def test_a_matrix_in_which_the_cautious_draw():
    """Each unit hits with one chance and leaves itself open with another, for one round."""
    for hits, open_to in product([(6, 3, 1), (2, 2, 2), (5, 4, 0)], [(6, 0, 3), (1, 6, 2), (0, 0, 6), (6, 2, 0)]):
        units = (
            f"{name} = {{ hits = {a}, open = {b} }}"
            for name, a, b in zip(("ant", "bee", "cat"), hits, open_to, strict=True)
        )
        rules = 'attack.deals = "d6 <= hits and d6 <= target.open"\nbout = { rounds = 1, order = "simultaneous" }'
        check_matrix(
            ff.Game(loads(f"format = 1\nunits = {{ {', '.join(units)} }}\n{rules}")).matrix(exact=True)._answer
        )


@pytest.mark.parametrize("seed", range(15))
def test_a_generated_game(seed):
    game = ff.Game(loads(re.sub(r"rounds = \d+", f"rounds = {2 - seed % 2}", random_game(seed).text)))
    check_fight(game.bout("1 ant", "1 bear", exact=True)._answer)
    check_sweep(game.sweep("1 ant", "1 bear", vary={"ant.guard": [2, 4, 9]}, exact=True)._answer)
    if seed % 4 == 0:
        check_matrix(game.matrix(exact=True)._answer)


def test_a_sweep_in_which_draws_become_losses():
    """The ace wins with its one blow at evens. Otherwise the cub strikes back, and never or always hits."""
    rules = 'attack.deals = "d6 >= skill"\nbout = { rounds = 1, first = "listed" }'
    game = ff.Game(loads(f"format = 1\nunits = {{ ace.skill = 4, cub.skill = 7 }}\n{rules}"))
    said = game.sweep("1 ace", "1 cub", vary={"cub.skill": [7, 1]}, exact=True).headline
    assert "1 ace wins 50% throughout. But 1 cub wins 0% if cub skill is 7, and 50% at 1." in said


def test_targeting_that_turns_draws_into_losses_matters():
    """The ace has one blow, and can never win. Unless it kills the cat, the cat kills it."""
    units = "ace = { power = 1 }, cat = { power = 1 }, wall = { power = 0, health = 9 }"
    rules = 'attack.deals = "power"\nbout = { rounds = 1, first = "listed", target = "listed" }'
    game = ff.Game(loads(f"format = 1\nunits = {{ {units} }}\n{rules}"))
    answer = game.rulings("1 ace", "1 cat + 1 wall", exact=True)
    assert "Targeting matters" in answer.headline and "by 100.00 points" in answer.headline
