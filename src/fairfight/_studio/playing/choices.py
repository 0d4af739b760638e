"""Putting the choice at which a game has stopped into words for a person."""

import math
from typing import Any, NamedTuple

from fairfight.sim.engine import state as stages
from fairfight.sim.engine.abilities.using import pause_of
from fairfight.sim.engine.fight import MOVE, Choice
from fairfight.sim.matchups.arena import Match
from fairfight.sim.matchups.story import Story
from fairfight.sim.rules.skirmish.plan import SkirmishPlan
from fairfight.sim.rules.vocabulary import NOBODY
from fairfight.sim.scenery import Point


class Option(NamedTuple):
    label: str
    piece: int | None = None
    """The one to click on for it, as the replay numbers them."""
    at: Point | None = None
    """Or else the place."""
    ability: str = ""


class Asking:
    """`called` has each piece's name for people, and `sides` each side's."""

    def __init__(self, match: Match, story: Story, called: list[str], sides: list[str]) -> None:
        self._fight, self._packed, self._story = match.fight, match.arena.packed, story
        self._called, self._sides, self._names = called, sides, self._packed.plan.game.names
        self._stage, self._use, self._blow = (state := match.fight.state).stage, state.special.use, state.blow

    def question(self) -> dict[str, Any]:
        """With the piece that it is about, and how far that can go if it may go anywhere."""
        stage, actor = self._stage, self._actor()
        who = "" if actor is None else self._name(actor)
        if stage == stages.PICK_FIGURE:
            words = "Which of your figures acts next?"
        elif stage == stages.PICK_MOVE:
            words = f"Where does {who} move? It can go {self._fight.state.move:.3g}."
        elif stage == stages.PICK_TARGET:
            words = f"Whom does {who} attack{self._weapon()}?"
        elif stage == stages.PICK_NEXT_TARGET:
            words = f"Who takes the rest of {who}'s damage?"
        elif stage == stages.PICK_HIT:
            words = f"Who takes {who}'s hit?"
        elif stage == stages.PICK_ACTION:
            words = f"Does {who} use an ability?"
        elif stage == stages.PICK_SUBJECT:
            words = f"On whom does {who} use {self._names.ability(self._ability(self._use.ability))}?"
        elif stage == stages.PICK_PLACE:
            squad = self._table.postings[self._fight.state.special.placing][1].squad
            words = f"Where do you place {squad.count} {self._names.unit(squad.unit, squad.count)}?"
        elif stage == stages.PICK_CHANGE:
            attack = f"{self._name(self._blow.piece)} attacks {self._name(self._blow.target)}"
            words = f"Does {who} use {self._names.ability(self._offered())}, as {attack}?"
        else:
            words = f"Does {who} use {self._names.ability(self._offered())}?"
        is_free = stage == stages.PICK_MOVE and not self._table.board.grid
        piece = None if actor is None else self._story.place_of(actor)
        return {"words": words, "piece": piece, "anywhereWithin": self._fight.state.move if is_free else None}

    def option(self, choice: Choice) -> Option:
        stage, is_none = self._stage, choice.piece == NOBODY
        if stage == stages.PICK_MOVE:
            return self._move(choice)
        if stage == stages.PICK_PLACE:
            return Option(f"At {self._table.board.name_of(choice.x, choice.y)}", at=(choice.x, choice.y))
        if stage == stages.PICK_ACTION and is_none:
            return Option("No: move or attack")
        if stage in (stages.PICK_ACTION, stages.PICK_REACTION, stages.PICK_CHANGE):
            ability = "" if is_none else self._ability(choice.piece) if stage == stages.PICK_ACTION else self._offered()
            return Option(f"Use {self._names.ability(ability)}" if ability else "No", ability=ability)
        if is_none:
            return Option("Nobody else" if stage == stages.PICK_SUBJECT else "Nobody")
        return Option(self._name(choice.piece), self._story.place_of(choice.piece))

    @property
    def _table(self) -> SkirmishPlan:
        """Only a table has moves and places to choose."""
        assert isinstance(self._packed.plan, SkirmishPlan)
        return self._packed.plan

    def _actor(self) -> int | None:
        stage = self._stage
        if stage in (stages.PICK_FIGURE, stages.PICK_PLACE):
            return None
        if stage == stages.PICK_CHANGE and pause_of(self._fight).is_targets:
            return self._blow.target
        if stage in (stages.PICK_ACTION, stages.PICK_REACTION, stages.PICK_SUBJECT):
            return self._use.piece
        return self._fight.state.actor if stage == stages.PICK_MOVE else self._blow.piece

    def _name(self, piece: int) -> str:
        return self._called[self._story.place_of(piece)]

    def _weapon(self) -> str:
        bearer = self._packed.plan.weapons[self._blow.weapon][1].bearer
        has_others = bearer.weapon and len(self._packed.plan.game.weapons(bearer.squad.unit)) > 1
        return f" with its {self._names.weapon(bearer.weapon)}" if has_others else ""

    def _ability(self, number: int) -> str:
        return list(self._packed.special.bills)[self._fight.rules.special.abilities[number].bill][1]

    def _offered(self) -> str:
        if self._stage == stages.PICK_CHANGE:
            return list(self._packed.special.bills)[pause_of(self._fight).bill][1]
        return self._ability(self._use.ability)

    def _move(self, choice: Choice) -> Option:
        """By ruler, the engine lists a few useful goals, which are known by where they are."""
        fight, goal = self._fight, (choice.x, choice.y)
        if choice.does != MOVE:
            return Option("Stay where it is")
        if self._table.board.grid:
            return Option(f"To {self._table.board.name_of(*goal)}", at=goal)
        mover = fight.pieces[fight.state.actor]
        for piece in fight.pieces:
            if piece.state == stages.IN and piece.team != mover.team and (piece.x, piece.y) == goal:
                is_contact = math.isclose(choice.short, mover.size + piece.size, abs_tol=1e-6)
                return Option(f"{'Up to' if is_contact else 'Into reach of'} {self._name(piece.number)}")
        teams = list(zip(self._sides, fight.teams, strict=False))
        places = {(team.flag_x, team.flag_y): f"the flag of {side}" for side, team in teams}
        places |= {(team.home_x, team.home_y): f"the home of {side}" for side, team in teams}
        places |= {site.at: site.name for site in self._table.sites}
        return Option(f"Toward {places[goal]}" if goal in places else "Away from the nearest enemy")
