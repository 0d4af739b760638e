"""Writing down the options of each kind of choice, with their cues."""

import math

from fairfight.sim.engine.abilities.subjects import is_for_squad, is_subject
from fairfight.sim.engine.abilities.using import pause_of
from fairfight.sim.engine.facts import mark
from fairfight.sim.engine.fight import Fight, health_left, health_lost, members_of, pair_of
from fairfight.sim.engine.formulas import mean_of
from fairfight.sim.engine.space.measuring import gap, is_at, measure, set_range
from fairfight.sim.engine.space.nearby import least_distance
from fairfight.sim.engine.space.shapes import view_with
from fairfight.sim.engine.state import IN, PICK_ACTION, PICK_CHANGE, PICK_SUBJECT, PICK_TARGET, Piece
from fairfight.sim.engine.targets import declared_on
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.players.abilities import best_aim, worth_of_area
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert import places
from fairfight.sim.players.expert.network import begin_line, note
from fairfight.sim.players.expert.records import Mind, Page
from fairfight.sim.players.expert.standing import note_counters, note_figure, note_last_points, share_left, squashed
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.abilities.records import Ability
from fairfight.sim.rules.records import Weapon


@compiled
def _begin_option(mind: Mind, page: Page, option: int) -> None:
    """Before any learning, the script's choice is as likely among many options as among few."""
    begin_line(mind, page, option, 1.0, 0.0 if option else mind.lore.trust + math.log(page.options - 1))
    note(mind, c.ADVISED, option == 0)


@compiled
def note_all_of(fight: Fight, mind: Mind, piece: Piece) -> None:
    """Where it stands."""
    pace = places.pace_of(fight, mind, piece)
    places.find_foes(fight, mind, piece)
    note_figure(fight, mind, piece)
    places.note_dangers(fight, mind, piece, 1.0, pace)
    if fight.rules.space != v.LINE:
        places.note_surroundings(fight, mind, piece.team, piece.x, piece.y, piece.size, pace)
        places.note_hold(fight, mind, piece, piece.x, piece.y)


@inlined
def weigh_figures(fight: Fight, mind: Mind, page: Page) -> None:
    for option in range(page.options):
        _begin_option(mind, page, option)
        note_all_of(fight, mind, fight.pieces[mind.options[option].choice.piece])


@inlined
def weigh_moves(fight: Fight, mind: Mind, page: Page, piece: Piece) -> None:
    rules, advised, move = fight.rules, mind.options[0], max(fight.state.move, v.HAIR)
    actions = float(fight.state.special.actions) if rules.has_actions else 1.0
    note_figure(fight, mind, piece)
    note(mind, c.ACTIONS, actions - 1)
    for number in range(page.options):
        option = mind.options[number]
        is_paid_for = option.way > 0 and (rules.has_actions or not rules.move_and_attack)
        _begin_option(mind, page, number)
        note(mind, c.NOTHING, not option.way)
        note(mind, c.MOVED, option.way / move)
        note(mind, c.OFF_ADVICE, measure(fight, option.x - advised.x, option.y - advised.y) / move)
        places.note_move(fight, mind, piece, option, actions - (is_paid_for and not fight.state.special.use.is_paid))


@inlined
def weigh_places(fight: Fight, mind: Mind, page: Page) -> None:
    squad, advised = fight.squads[fight.state.special.placing], mind.options[0].choice
    across = measure(fight, fight.rules.ground.width, fight.rules.ground.height) / 4
    note(mind, mind.lore.units[squad.kind] + c.ACTS, 1.0)
    for option in range(page.options):
        at, foes = mind.options[option].choice, fight.rules.armies[squad.team].foes
        _begin_option(mind, page, option)
        note(mind, c.OFF_ADVICE, measure(fight, at.x - advised.x, at.y - advised.y) / across)
        note(mind, c.NEAR_ENEMY, 1 / (1 + least_distance(fight, foes, at.x, at.y, v.NOBODY) / across))
        places.note_surroundings(fight, mind, squad.team, at.x, at.y, 0.0, across / 2)


@inlined
def weigh_targets(fight: Fight, mind: Mind, page: Page, piece: Piece) -> None:
    """Of an attack, of a hit, or of an ability. `Option.way` is used for what each promises."""
    state, is_subject = fight.state, fight.state.stage == PICK_SUBJECT
    number = fight.rules.special.abilities[state.special.use.ability].weapon if is_subject else state.blow.weapon
    weapon, best, attacks = fight.rules.weapons[number], v.HAIR, 1.0
    if state.stage == PICK_TARGET:
        attacks = mean_of(fight, weapon.attacks, piece, piece) if state.attacks_left < 0 else state.attacks_left
    note_figure(fight, mind, piece)
    note(mind, mind.lore.weapons[number], 1.0)
    note(mind, c.ATTACKS_LEFT, squashed(attacks - 1))
    note(mind, c.LATER_HIT, state.stage != PICK_TARGET)
    for option in mind.options[0 : page.options]:
        option.way = _promised(fight, mind, piece, weapon, option.choice.piece) if option.choice.piece >= 0 else 0.0
        best = max(best, option.way)
    for listed in range(page.options):
        option = mind.options[listed]
        _begin_option(mind, page, listed)
        if option.choice.piece == v.NOBODY:
            note(mind, c.NOTHING, 1.0)
        else:
            note(mind, c.OF_BEST, option.way / best)
            _note_target(fight, mind, piece, fight.pieces[option.choice.piece], option.way, attacks)


@compiled
def _promised(fight: Fight, mind: Mind, piece: Piece, weapon: Weapon, number: int) -> float:
    target = fight.pieces[number]
    if fight.state.stage == PICK_SUBJECT and fight.rules.space != v.LINE:
        ability = fight.rules.special.abilities[fight.state.special.use.ability]
        if ability.shape and ability.aims_at == v.AT_ENEMIES:
            return max(worth_of_area(fight, piece, ability, target), 0.0)
    cover = view_with(fight, piece, weapon, target) if target.team != piece.team else 0
    if cover > 0:
        mark(fight, target, cover)
    worth = places.worth_of_attack(fight, mind, piece, weapon, target, max(gap(fight, piece, target), 0.0))
    if cover > 0:
        mark(fight, target, 0)
    return worth


@compiled
def _note_target(fight: Fight, mind: Mind, piece: Piece, target: Piece, worth: float, attacks: float) -> None:
    harm, is_a_foe = places.share_of(worth * attacks, target), target.team != piece.team and target.state == IN
    danger = places.share_of(places.harm_to(fight, mind, target, piece, v.FAR, 0), piece) if is_a_foe else 0.0
    note(mind, mind.lore.units[target.kind] + c.IS_ATTACKED, 1.0)
    note(mind, c.HARM, harm)
    note(mind, c.WOUND, min(worth * attacks / max(target.facts[v.HEALTH].now, 1), 1.5))
    note(mind, c.OVERKILL, squashed(max(worth - (health_left(target) if is_a_foe else health_lost(target)), 0.0)))
    note(mind, c.DANGER, danger)
    note(mind, c.DANGER_REMOVED, danger * min(harm, 1.0))
    note(mind, c.TARGET_HEALTH, 1 - share_left(target))
    note(mind, c.TARGET_FRAIL, 1 / max(health_left(target), 1))
    note_last_points(mind, target, c.TARGET_ONE_LEFT)
    note(mind, c.ON_FRIEND, target.team == piece.team)
    note_counters(fight, mind, target, c.THE_TARGETS)
    if fight.rules.space != v.LINE:
        note(mind, c.RANGE, squashed(gap(fight, piece, target) / max(fight.rules.kinds[piece.kind].reach, 1.0)))
        note(mind, c.ON_STRUCTURE, target.layer == v.STRUCTURES)
        note(mind, c.ALREADY_AIMED_AT, squashed(declared_on(fight, target) * places.share_of(worth, target)))
        note(mind, c.TARGET_HAS_ACTED, target.last_round == fight.state.round)
        note(mind, c.TARGET_HAS_FLAG, fight.rules.objectives.has_flag and target.carries >= 0)
        on_objective = False
        for site in fight.rules.mission.sites:
            on_objective |= is_at(fight, target, site.x, site.y, site.within)
        note(mind, c.TARGET_ON_OBJECTIVE, on_objective)


@inlined
def weigh_uses(fight: Fight, mind: Mind, page: Page, piece: Piece) -> None:
    """An action, a reaction, or a change to an attack; or else none."""
    stage, lore = fight.state.stage, mind.lore
    note_all_of(fight, mind, piece)
    note(mind, c.ACTIONS, fight.state.special.actions * (stage == PICK_ACTION))
    for option in range(page.options):
        number = mind.options[option].choice.piece
        _begin_option(mind, page, option)
        if number == v.NOBODY:
            note(mind, c.NOTHING, 1.0)
            continue
        row = lore.bills[pause_of(fight).bill] if stage == PICK_CHANGE else lore.abilities[number]
        note(mind, row, 1.0)
        if row == lore.forbidden and page.team == lore.forbidden_to:
            mind.notebook.lines[page.end - 1].prior = -v.FAR
        if stage == PICK_CHANGE:
            _note_change(fight, mind)
        else:
            _note_use(fight, mind, piece, fight.rules.special.abilities[number])


@compiled
def _note_use(fight: Fight, mind: Mind, piece: Piece, ability: Ability) -> None:
    """What it promises on its best target."""
    weapon, best, subjects = fight.rules.weapons[ability.weapon], 0.0, 0
    if ability.shape and not ability.terrain and ability.aims_at == v.AT_ENEMIES and fight.rules.space != v.LINE:
        note(mind, c.GAIN, squashed(max(best_aim(fight, piece, ability)[1], -9.0) / max(piece.facts[v.HEALTH].now, 1)))
        return
    for squad in fight.squads[0 : len(fight.squads) * (ability.aims_at > v.AT_OTHER)]:
        for target in members_of(fight, squad) if is_for_squad(fight, piece, ability, squad) else fight.pieces[0:0]:
            if target.state == IN and is_subject(fight, piece, ability, target, False):
                worth = places.worth_of_attack(fight, mind, piece, weapon, target, max(gap(fight, piece, target), 0.0))
                best, subjects = max(best, places.share_of(worth, target)), subjects + 1
    note(mind, c.OF_BEST, best)
    note(mind, c.SUBJECTS, squashed(subjects / 2))


@compiled
def _note_change(fight: Fight, mind: Mind) -> None:
    """The dice so far, and where no other choice follows, the damage that it can be expected to add."""
    blow, pause = fight.state.blow, pause_of(fight)
    piece, target = fight.pieces[blow.piece], fight.pieces[blow.target]
    pair = pair_of(fight, fight.rules.weapons[blow.weapon], target)
    note(mind, c.ROLLED, squashed(fight.held[v.FIRST_CARRIED] / 4) if pause.held else 0.0)
    note(mind, c.TARGET_FRAIL, 1 / max(health_left(target), 1))
    note(mind, mind.lore.units[target.kind] + c.IS_ATTACKED, 1.0)
    if blow.pause == len(pair.pauses):
        set_range(fight, gap(fight, piece, target))
        without, fight.held[v.TAKEN] = mean_of(fight, pair.last_stage, piece, target), 1
        gain = places.share_of(mean_of(fight, pair.last_stage, piece, target), target) - places.share_of(
            without, target
        )
        fight.held[v.TAKEN] = 0
        note(mind, c.DEFENDERS_GAIN if pause.is_targets else c.GAIN, gain)
