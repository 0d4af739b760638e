"""Figures that act together read themselves, the head counts and their nearest enemy as they were when they began."""

from fairfight.sim.engine import events
from fairfight.sim.engine.facts import show_counts, show_facts
from fairfight.sim.engine.fight import Fight, members_of
from fairfight.sim.engine.space.line import show_advance
from fairfight.sim.engine.space.nearby import nearest_enemy
from fairfight.sim.engine.state import IN
from fairfight.sim.native.compiling import compiled, inlined
from fairfight.sim.rules import vocabulary as v


@inlined
def begin_together(fight: Fight) -> None:
    for piece in fight.pieces[0 : len(fight.pieces) * (fight.rules.reads_nearest and fight.rules.space != v.LINE)]:
        piece.nearest = nearest_enemy(fight, piece) if piece.state == IN else 0.0
    for squad in fight.squads[0 : len(fight.squads) * fight.rules.has_special]:
        for piece in members_of(fight, squad):
            piece.was = piece.state
    for team in fight.teams:
        team.was_furthest = team.furthest
    fight.state.together, fight.state.all_have_moved = True, False


@compiled
def end_together(fight: Fight) -> None:
    rules, fight.state.together = fight.rules, False
    for squad in fight.squads[
        0 : len(fight.squads) * (rules.reads_self or rules.line.moves or events.is_logging(fight))
    ]:
        for piece in fight.pieces[squad.first : squad.end]:
            show_facts(fight, piece)
            if rules.line.moves and piece.from_x != piece.x:
                show_advance(fight, piece)
    show_counts(fight)
