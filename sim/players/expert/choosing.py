"""An expert's choice, and its judgement of who is winning."""

import math

from fairfight.sim.engine.choices import chooser, list_choices, one_who_chooses
from fairfight.sim.engine.fight import Fight, pieces_of
from fairfight.sim.engine.state import (
    GAME_OVER,
    IN,
    PICK_FIGURE,
    PICK_HIT,
    PICK_MOVE,
    PICK_PLACE,
    PICK_SUBJECT,
    Piece,
)
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.luck import Luck, uniform
from fairfight.sim.native.records import Array
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert import weighing
from fairfight.sim.players.expert.network import (
    begin_line,
    begin_page,
    end_page,
    expected,
    make_chances,
    note,
    score_page,
)
from fairfight.sim.players.expert.options import list_options
from fairfight.sim.players.expert.places import find_foes, survey_objectives
from fairfight.sim.players.expert.records import EXPERT, SHARED, Mind, Page
from fairfight.sim.players.expert.standing import health_share, note_standing, rival_of
from fairfight.sim.rules import vocabulary as v

MOST_ABILITIES = 20
"""After so many in one activation it follows the script, or one that costs nothing might be used for ever."""
STRENGTH = 4.0
"""Before any learning, a team's score is its share of health times this."""
CONSOLATION = 0.06
"""The part of a game's prize that goes by health left, so that a team which always loses can still improve."""


@apart
def choose_as_expert(fight: Fight, mind: Mind, luck: Luck) -> int:
    """`fight.choice` is the script's. Returns how many options there were, whose scores are left in the notebook."""
    skill, team = _skill_for(fight), chooser(fight)
    piece, troubled = _subject(fight), fight.scratch.troubled_formula
    kind = fight.squads[fight.state.special.placing].kind if skill == c.PLACE else piece.kind
    mind.looks += 1
    if fight.state.stage == PICK_SUBJECT and fight.choice.piece == v.NOBODY and not fight.state.special.use.picked:
        fight.choice = list_choices(fight)[0]  # it has taken up an ability that the script has no use for
    if skill == c.MOVE:
        find_foes(fight, mind, piece)
    is_free = mind.lore.skills[kind] >> skill & 1 != 0 and fight.state.special.abilities_used < MOST_ABILITIES
    options = list_options(fight, mind, luck) if is_free else 1
    if options > 1:
        page = begin_page(mind, skill, team, fight.state.round, options)
        page.unit, page.hope = mind.lore.units[kind], mind.hopes[team]
        _weigh(fight, mind, page, piece)
        page.chosen = _pick(score_page(mind, page), mind.lore.explores, luck)
        fight.choice = mind.options[page.chosen].choice
        end_page(mind, page, True)
    fight.scratch.troubled_formula = troubled  # it asks of cases that never arise, and may have no value
    return options


@inlined
def _skill_for(fight: Fight) -> int:
    stage = fight.state.stage
    if stage in (PICK_FIGURE, PICK_MOVE, PICK_PLACE):
        return c.FIGURE if stage == PICK_FIGURE else c.MOVE if stage == PICK_MOVE else c.PLACE
    return c.TARGET if stage <= PICK_HIT or stage == PICK_SUBJECT else c.ABILITY


@inlined
def _subject(fight: Fight) -> Piece:
    """The figure that the choice is about."""
    state = fight.state
    if state.stage == PICK_FIGURE or state.stage == PICK_PLACE:
        return fight.pieces[fight.choice.piece * (state.stage == PICK_FIGURE)]
    if state.stage > PICK_HIT:
        return fight.pieces[one_who_chooses(fight)]
    return fight.pieces[state.actor if state.stage == PICK_MOVE else state.blow.piece]


@inlined
def _weigh(fight: Fight, mind: Mind, page: Page, piece: Piece) -> None:
    begin_line(mind, page, SHARED, 0.0, 0.0)
    note_standing(fight, mind, page.team)
    if page.skill == c.TARGET:
        weighing.weigh_targets(fight, mind, page, piece)
        return
    survey_objectives(fight, mind, page.team)
    if page.skill == c.FIGURE:
        weighing.weigh_figures(fight, mind, page)
    elif page.skill == c.MOVE:
        weighing.weigh_moves(fight, mind, page, piece)
    elif page.skill == c.ABILITY:
        weighing.weigh_uses(fight, mind, page, piece)
    else:
        weighing.weigh_places(fight, mind, page)


@inlined
def _pick(scores: Array[float], explores: bool, luck: Luck) -> int:
    """The best, with ties drawn by lot. Noise of Gumbel's kind makes each as likely as its score says."""
    chosen, best = 0, -math.inf
    for option in range(len(scores)):
        lot = uniform(luck)
        score = scores[option] + (-math.log(1e-12 - math.log(lot + 1e-18)) if explores else 1e-3 * lot)
        chosen, best = option if score > best else chosen, max(score, best)
    return chosen


@apart
def judge(fight: Fight, mind: Mind, is_noted: bool) -> None:
    """Leave what each team can expect in `mind.hopes`. Its score adds one for the team to one for each figure."""
    teams, state, troubled = fight.rules.teams, fight.state, fight.scratch.troubled_formula
    page = begin_page(mind, c.JUDGING, 0, state.round, teams + 1)
    mind.looks += 1
    choosing = chooser(fight) if state.stage != GAME_OVER else teams
    for team in range(teams):
        begin_line(mind, page, SHARED, 0.0, 0.0)
        note_standing(fight, mind, team)
        note(mind, c.IS_CHOOSING, team == choosing)
        note(mind, c.RIVAL_IS_SCRIPTED, mind.seats[rival_of(fight, team)] < EXPERT)
        begin_line(mind, page, teams, 1.0, 0.0)
        note(mind, c.DRAWN, 1.0)
        is_beaten = fight.teams[team].beaten >= 0
        begin_line(mind, page, team, 1.0, -5 * STRENGTH if is_beaten else STRENGTH * health_share(fight, team))
        survey_objectives(fight, mind, team)
        weight = min(4 / max(fight.rules.armies[team].figures, 1), 1.0)
        for piece in pieces_of(fight, team):
            if piece.state == IN and piece.layer == team:
                begin_line(mind, page, team, weight, 0.0)
                weighing.note_all_of(fight, mind, piece)
                note(mind, c.IS_ACTING, _has_yet_to_attack(fight, piece))
    chances = score_page(mind, page)
    make_chances(chances)
    for team in range(teams):
        mind.hopes[team] = expected(chances, team)
    end_page(mind, page, is_noted)
    fight.scratch.troubled_formula = troubled


@inlined
def _has_yet_to_attack(fight: Fight, piece: Piece) -> bool:
    """In the turn that is being played."""
    state, found = fight.state, False
    for number in fight.acting[max(state.place - 1, 0) * state.all_have_moved : state.acting_count]:
        found |= number == piece.number
    return found and piece.acting


@inlined
def judge_in_time(fight: Fight, mind: Mind) -> None:
    """Every so often, while it is being trained."""
    if mind.lore.judges_every:
        if mind.until_judged <= 0:
            judge(fight, mind, True)
            mind.until_judged = mind.lore.judges_every
        mind.until_judged -= 1


@compiled
def share_prize(fight: Fight, mind: Mind) -> Array[float]:
    """At the end of a game: among the teams and a draw."""
    teams, health = fight.rules.teams, 0.0
    for team in range(teams):
        health += health_share(fight, team) + 0.5
    shares = mind.notebook.scores[0 : teams + 1]
    for team in range(teams + 1):
        shares[team] = CONSOLATION * (health_share(fight, team) + 0.5) / health if team < teams else 0.0
    shares[fight.state.winner] += 1 - CONSOLATION
    return shares


@apart
def note_ending(fight: Fight, mind: Mind) -> None:
    shares = share_prize(fight, mind)
    page = begin_page(mind, c.ENDED, 0, fight.state.round, len(shares))
    for option in range(len(shares)):
        begin_line(mind, page, option, 0.0, shares[option])
    end_page(mind, page, True)
