"""The table during a bout, and one attack on it: aiming, damage and answers."""

import math
from collections import Counter
from dataclasses import replace

from referee.dice import single, whole
from referee.figures import Reader, new_figure, squads_of

TARGET_RULES = {
    "weakest": "-target.health_left",
    "strongest": "target.health_left",
    "most_hurt": "target.health - target.health_left",
    "nearest": "-range",
    "listed": "0",
}
MOST_ANSWERS = 100


class Table:
    def __init__(self, rules, sides, gap, luck):
        self.rules, self.luck = rules, luck
        self.round, self.earlier_losses, self.frozen = 0, [0, 0], None
        self.gap = self.setting("range", 1) if gap is None else Reader(self)(gap)
        self.spills = self.setting("excess", "lost", "spills") == "spills"
        self.sides, self.scores = ([], []), []
        for side, text in enumerate(sides):
            for count, unit, changes in squads_of(text):
                self.sides[side].extend(new_figure(rules, side, len(self.scores), unit, changes) for _ in range(count))
                self.scores.append(Counter())
        self.figures = self.sides[0] + self.sides[1]
        for figure in self.figures:
            self.make_ready(figure)

    def setting(self, key, default, *words):
        written = self.rules.bout.get(key, default)
        return written if isinstance(default, str) and written in (default, *words) else Reader(self)(written)

    def make_ready(self, figure):
        for name, counter in self.rules.counters.items():
            start = Reader(self, figure)(figure.stats.get(name, counter.get("start", 0)))
            figure.counters[name] = self.within_limits(name, start)
        figure.health = figure.health_left = max(1, whole(Reader(self, figure).number("health", 1)))
        for weapon in figure.weapons:
            weapon.ammo = Reader(self, figure, weapon=weapon).number("ammo", 0) or math.inf

    def within_limits(self, counter, count):
        return min(whole(count), self.rules.counters[counter].get("max", 1))

    def freeze(self):
        """From now on, head counts and a figure's own state read as they stand now."""
        self.frozen = {figure: figure.as_it_stands() for figure in self.figures}

    def as_read(self, figure):
        return self.frozen[figure] if self.frozen else figure

    def still_in(self, side):
        return [figure for figure in self.sides[side] if figure.is_in]

    def distance(self, one, other):
        if other is None:
            seen = [enemy for enemy in self.sides[1 - one.side] if self.as_read(enemy).is_in]
            return min((self.distance(one, enemy) for enemy in seen), default=0)
        return 0 if one.side == other.side else max(0, self.gap - one.advanced - self.as_read(other).advanced)

    # Aiming

    def reaches(self, reader):
        return self.distance(reader.me, reader.target) <= reader.number("reach", math.inf)

    def allowed(self, reader):
        steps = reader.weapon.steps
        if "when" not in steps:
            return True
        up_to_when = dict(list(steps.items())[: list(steps).index("when") + 1])
        return single(replace(reader, steps={}).work_through(up_to_when)["when"])

    def can_aim(self, figure, weapon, target, answering=False):
        reader = Reader(self, figure, target, weapon, answering)
        return target.is_in and target is not figure and self.reaches(reader) and self.allowed(reader)

    def preference(self, reader):
        """How much the reader would like to attack its target: higher is better."""
        written = self.rules.bout.get("target", "weakest")
        scores = []
        for rule in written if isinstance(written, list) else [written]:
            score = rule if rule in (*TARGET_RULES, "random") else reader(rule)
            if isinstance(score, str):
                score = self.luck.random() if score == "random" else reader(TARGET_RULES[score])
            scores.append(score)
        return scores

    def aim(self, figure, weapon, answering=False):
        side = figure.side if weapon.heals_friends else 1 - figure.side
        choice = [other for other in self.sides[side] if self.can_aim(figure, weapon, other, answering)]
        if len(choice) < 2:
            return choice[0] if choice else None
        if weapon.heals_friends:
            return max(choice, key=lambda friend: friend.health - friend.health_left)
        return max(choice, key=lambda enemy: self.preference(Reader(self, figure, enemy, weapon, answering)))

    # What steps do

    def add_counters(self, figure, results, verb):
        for name in self.rules.counters:
            change = single(results.get(f"{verb}.{name}", 0))
            if self.frozen and verb == "gains":  # only as much as the count that it reads has room for
                read = self.frozen[figure].counters
                change = self.within_limits(name, read[name] + change) - read[name]
                read[name] += change
            figure.counters[name] = self.within_limits(name, figure.counters[name] + change)

    def hurt(self, figure, damage):
        """Take health from a figure, and give how much it lost."""
        lost = min(damage, figure.health_left) if figure.is_in else 0
        figure.health_left -= lost
        self.scores[figure.squad]["taken"] += lost
        return lost

    def heal(self, figure, amount):
        regained = min(whole(single(amount)), figure.health - figure.health_left) if figure.is_in else 0
        figure.health_left += regained
        self.scores[figure.squad]["healed"] += regained

    def scare_off(self, figure, test):
        if figure.is_in and single(test):
            figure.fled = True

    def deal(self, reader, packets):
        target, score = reader.target, self.scores[reader.me.squad]
        for damage in map(whole, packets):
            while damage:
                if target and not target.is_in:
                    target = self.aim(reader.me, reader.weapon, reader.answering)
                if target is None:
                    break
                lost = self.hurt(target, damage)
                score["dealt"] += lost
                damage -= lost
                if not self.spills:
                    break
            score["wasted"] += damage

    def suffer(self, figure, packets):
        for number, damage in enumerate(map(whole, packets)):
            in_line = [figure] if figure.is_in or number == 0 else []
            for victim in in_line + self.still_in(figure.side):
                damage -= self.hurt(victim, damage)
                if not self.spills:
                    break

    def look_after_itself(self, figure, results):
        """Apply the steps of `[turn_start]` or `[round_end]`."""
        self.add_counters(figure, results, "gains")
        self.hurt(figure, sum(map(whole, results.get("suffers", []))))
        self.heal(figure, results.get("heals", 0))
        self.scare_off(figure, results.get("flees", 0))

    def strike(self, reader):
        """Roll one attack and let its effects land. Gives whether it is to be answered."""
        figure, target = reader.me, reader.target
        results = reader.work_through(reader.weapon.steps)
        self.scores[figure.squad]["attacks"] += 1
        self.add_counters(target, results, "gives")
        self.add_counters(figure, results, "gains")
        self.deal(reader, results.get("deals", []))
        self.suffer(figure, results.get("suffers", []))
        self.heal(figure, results.get("heals", 0))
        self.heal(target, results.get("mends", 0))
        self.scare_off(target, results.get("routs", 0))
        self.scare_off(figure, results.get("flees", 0))
        return single(results.get("answered", 0)) and target.side != figure.side

    # Answers

    def attack(self, figure, weapon, target):
        """One attack, settled in full."""
        reader = Reader(self, figure, target, weapon)
        for _ in range(1 + MOST_ANSWERS):
            if reader.answering:
                self.pay_for_answer(reader)
            if not self.strike(reader) or not (reader := self.answer(reader.target, reader.me)):
                return

    def answer(self, figure, attacker):
        """The figure's answering attack, if it can make one."""
        if not attacker.is_in or figure.fled:
            return None
        for weapon in figure.weapons:
            reader = Reader(self, figure, attacker, weapon, answering=True)
            if (
                not weapon.heals_friends
                and weapon.ammo > 0
                and reader.ever_attacks()
                and (figure.is_in or reader(self.rules.answer.get("when_lost", False)))
                and (self.reaches(reader) or not reader(self.rules.answer.get("needs_reach", True)))
                and self.allowed(reader)
                and (weapon.wait == 0 or reader(self.rules.answer.get("free", True)))
            ):
                return reader
        return None

    def pay_for_answer(self, reader):
        reader.weapon.ammo -= 1
        if not reader(self.rules.answer.get("free", True)):
            reader.weapon.wait = reader.number("reload", 1)
