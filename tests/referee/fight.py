"""A whole bout: rounds, goes and activations."""

import itertools
import math
from typing import NamedTuple

from referee.attacks import Table
from referee.dice import single, whole
from referee.figures import MEASURES, Reader, Rules

MOST_REROLLS = 100


class Result(NamedTuple):
    winner: int | None  # 0 for the side named first; None for a draw
    ending: str  # "won", "both out", "time called" or "round limit"
    rounds: int
    squads: list  # for each squad of both sides in turn, a dict of MEASURES


def play(file, sides, luck, *, bouts=1, range=None, rulings=None):
    """The results of that many bouts between two sides, such as `("3 naught", "8 commando")`."""
    rules = Rules(file, rulings or {})
    return [Fight(rules, sides, range, luck).play() for _ in itertools.repeat(None, bouts)]


class Fight(Table):
    def __init__(self, rules, sides, gap, luck):
        super().__init__(rules, sides, gap, luck)
        self.order = self.setting("order", "alternate", "simultaneous", "strikes", "cards", "initiative")
        self.first = self.setting("first", "coin", "listed", "coin_each_round")
        self.rolls = self.setting("rolls", "figure", "squad", "side")
        self.ties = self.setting("ties", "coin", "reroll", "listed", "together")
        self.all_weapons = self.setting("weapons", "first", "all") == "all"
        self.all_first = self.setting("aim", "one_at_a_time", "all_first") == "all_first"
        self.activations = self.setting("activations", 0)
        self.starter = luck.randrange(2) if self.first == "coin" else 0
        self.standing_order = None
        self.clock = itertools.count(1)
        self.shared_out = None

    def play(self):
        last = self.setting("rounds", 200)
        if "opening" in self.rules.bout:
            self.play_goes()
        while not self.decided() and self.round < last:
            self.round += 1
            self.earlier_losses = [sum(not figure.is_in for figure in side) for side in self.sides]
            self.play_goes()
            if not self.decided():
                self.end_round()
            if not self.decided() and self.round < last and Reader(self)(self.rules.bout.get("ends", False)):
                return self.result("time called")
        return self.result("round limit")

    def decided(self):
        return not (self.still_in(0) and self.still_in(1))

    def result(self, undecided):
        for figure in self.figures:
            self.scores[figure.squad].update(dead=int(figure.health_left == 0), fled=int(figure.fled))
        squads = [{measure: score[measure] for measure in MEASURES} for score in self.scores]
        left = [side for side in (0, 1) if self.still_in(side)]
        ending = ["both out", "won", undecided][len(left)]
        return Result(left[0] if ending == "won" else None, ending, self.round, squads)

    def end_round(self):
        self.freeze()
        rolled = []
        for figure in self.still_in(0) + self.still_in(1):
            results = Reader(self, figure).work_through(self.rules.round_end)
            ended = [name for name, it in self.rules.counters.items() if Reader(self, figure)(it.get("ends", False))]
            rolled.append((figure, results, ended))
        self.frozen = None
        for figure, results, ended in rolled:
            self.look_after_itself(figure, results)
            figure.counters |= dict.fromkeys(ended, 0)

    # Order

    def play_goes(self):
        if self.first == "coin_each_round":
            self.starter = self.luck.randrange(2)
        sides = [self.sides[self.starter], self.sides[1 - self.starter]]
        if self.order == "strikes":
            self.trade_strikes(sides)
            return
        if self.order == "alternate":
            moments = [[side] for side in sides]
        elif self.order == "simultaneous":
            moments = [list(self.sides)]
        else:
            moments = self.deal_cards() if self.order == "cards" else self.initiative_order()
        for goes in moments:  # the goes of one moment happen at once
            if not self.decided() and sum(any(figure.is_in for figure in go) for go in goes) > 1:
                self.go_together(goes)
            else:
                for figures in goes:
                    self.go(figures)

    def groups(self, by):
        """The figures by `figure`, `squad` or `side`, without the groups that are all out."""
        key = id if by == "figure" else lambda figure: getattr(figure, by)
        groups = [list(group) for _, group in itertools.groupby(self.figures, key)]
        return [group for group in groups if any(figure.is_in for figure in group)]

    def leader(self, group):
        return Reader(self, next(figure for figure in group if figure.is_in))

    def deal_cards(self):
        squads = self.groups("squad")
        hands = [max(1, whole(self.leader(squad)(self.rules.bout.get("cards", 1)))) for squad in squads]
        deck = self.luck.sample(range(sum(hands)), sum(hands))
        best = [max(deck.pop() for _ in range(hand)) for hand in hands]
        return [[squads[best.index(card)]] for card in sorted(best, reverse=True)]

    def initiative_order(self):
        if self.standing_order is None or self.setting("initiative_each", "bout", "round") == "round":
            self.standing_order = self.roll_off(self.groups(self.setting("initiative_by", "figure", "squad", "side")))
        return self.standing_order

    def roll_off(self, groups, rerolls=0):
        totals = [self.leader(group)(self.rules.bout["initiative"]) for group in groups]
        moments = []
        for total in sorted(set(totals), reverse=True):
            tied = [group for group, its in zip(groups, totals, strict=True) if its == total]
            if len(tied) == 1 or self.ties == "together":
                moments.append(tied)
            elif self.ties == "reroll" and rerolls < MOST_REROLLS:
                moments += self.roll_off(tied, rerolls + 1)
            else:
                if self.ties != "listed":
                    self.luck.shuffle(tied)
                moments += [[group] for group in tied]
        return moments

    def can_act(self, figure):
        return self.frozen[figure].is_in if self.frozen else figure.is_in and not self.decided()

    def actors(self, figures):
        actors = [figure for figure in figures if self.can_act(figure) and figure is self.fellows(figure)[0]]
        if self.activations and self.round > 0:
            actors = sorted(actors, key=lambda figure: figure.last_activated)[: self.activations]
        return actors

    def fellows(self, figure):
        """Those still in who roll as one with this figure."""
        if self.rolls == "figure":
            return [figure]
        side = filter(self.can_act, self.sides[figure.side])
        return [other for other in side if self.rolls == "side" or other.squad == figure.squad]

    def go(self, figures):
        actors = self.actors(figures)
        self.share_out(actors)
        for figure in actors:
            self.use_weapons(figure, self.prepare(figure))

    def go_together(self, goes):
        self.freeze()
        heads = self.luck.randrange(2)
        goes = [self.actors(figures) for figures in sorted(goes, key=lambda go: go[0].side != heads)]
        may_attack = {figure: self.prepare(figure) for actors in goes for figure in actors}
        for actors in goes:
            self.share_out(actors)
            for figure in actors:
                self.use_weapons(figure, may_attack[figure])
        self.frozen = None

    def share_out(self, actors):
        if self.all_first:
            self.shared_out = itertools.cycle(self.enemies_in_order(actors))

    def enemies_in_order(self, actors):
        armed = [(figure, weapon) for figure in actors for weapon in self.weapons_for_enemies(figure)]
        if not armed:
            return []
        figure, weapon = armed[0]
        enemies = self.still_in(1 - figure.side)  # equals keep this order
        return sorted(enemies, key=lambda enemy: self.preference(Reader(self, figure, enemy, weapon)), reverse=True)

    def trade_strikes(self, sides):
        left = {}
        for side in sides:
            for figure in self.actors(side):
                if weapon := next(self.weapons_to_use(figure, self.prepare(figure)), None):
                    left[figure, weapon] = self.attacks(figure, weapon)
        while any(left.values()):
            for striker, attacks in left.items():
                left[striker] = attacks - 1 if attacks and self.make_attack(*striker) else 0

    # An activation

    def prepare(self, figure):
        """`[turn_start]` and the move. Gives whether the figure may go on to attack."""
        if self.round == 0 or not self.can_act(figure):
            return self.can_act(figure)
        now = next(self.clock)
        for fellow in self.fellows(figure):
            fellow.last_activated = now
        results = Reader(self, figure).work_through(self.rules.turn_start)
        self.look_after_itself(figure, results)
        if single(results.get("skips", 0)) or not self.can_act(figure):
            return False
        return not self.close_in(figure) or self.setting("move_and_attack", True)

    def weapons_for_enemies(self, figure):
        return [it for it in figure.weapons if not it.heals_friends and Reader(self, figure, weapon=it).ever_attacks()]

    def close_in(self, figure):
        """Gives whether it moved."""
        if "move" not in self.rules.bout or (needed := self.steps_needed(figure)) <= 0:
            return False
        steps = min(needed, whole(math.floor(Reader(self, figure)(self.rules.bout["move"]))))
        figure.advanced += steps
        return steps > 0

    def steps_needed(self, figure):
        """Walk it forward a step at a time until it could aim at somebody, and put it back."""
        weapons = [weapon for weapon in self.weapons_for_enemies(figure) if weapon.ammo > 0]
        enemies, start = self.still_in(1 - figure.side), figure.advanced
        if not weapons or not enemies:
            return 0
        for steps in range(1 + math.ceil(max(self.distance(figure, enemy) for enemy in enemies))):
            figure.advanced = start + steps
            could_aim = any(self.can_aim(figure, weapon, enemy) for weapon in weapons for enemy in enemies)
            figure.advanced = start
            if could_aim:
                return steps
        reach = max(Reader(self, figure, weapon=weapon).number("reach", math.inf) for weapon in weapons)
        return math.ceil(max(0, min(self.distance(figure, enemy) for enemy in enemies) - reach))

    def weapons_to_use(self, figure, may_attack):
        """Count off its reloading, and give in turn each weapon that was loaded, has ammunition and has a target."""
        loaded = [weapon for weapon in figure.weapons if weapon.wait == 0]
        if self.round == 0:
            loaded = [it for it in loaded if Reader(self, figure, weapon=it)(self.rules.bout["opening"])]
        else:
            for weapon in figure.weapons:
                weapon.wait = max(0, weapon.wait - 1)
        for weapon in loaded if may_attack else []:
            usable = self.can_act(figure) and weapon.ammo > 0 and Reader(self, figure, weapon=weapon).ever_attacks()
            if usable and self.aim(figure, weapon):
                yield weapon

    def use_weapons(self, figure, may_attack):
        for weapon in self.weapons_to_use(figure, may_attack):
            for _ in range(self.attacks(figure, weapon)):
                self.make_attack(figure, weapon)
            if not self.all_weapons:
                break

    def attacks(self, figure, weapon):
        return whole(Reader(self, figure, weapon=weapon).number("attacks", 1))

    def make_attack(self, figure, weapon):
        """Gives whether it could be made."""
        if not self.can_act(figure) or weapon.ammo == 0:
            return False
        shared = self.all_first and not weapon.heals_friends
        if not (target := next(self.shared_out) if shared else self.aim(figure, weapon)):
            return False
        weapon.ammo -= 1
        weapon.wait = max(weapon.wait, Reader(self, figure, weapon=weapon).number("reload", 1) - 1)
        if shared and not self.can_aim(figure, weapon, target):
            self.scores[figure.squad]["attacks"] += 1
        else:
            self.attack(figure, weapon, target)
        return True
