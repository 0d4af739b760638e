"""A slow referee for Monsters, in plain Python, that shares no code with the simulator.

`play_bout` rolls its own dice. `check` takes only the moves, declarations, dice and coins from a record, refuses any
that are illegal, works out everything that follows from them, and compares that with what the record says.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

BODY = {"feet": (1, 2), "guts": (3, 6), "hands": (7, 8), "brains": (9, 9), "face": (10, 10)}
SKILLS = {
    ("attack", "feet"): "kicking",
    ("attack", "hands"): "punching",
    ("putdown", "face"): "putdown",
    ("defend", "feet"): "dodge",
    ("defend", "hands"): "blocking",
    ("help", "brains"): "remember",
    ("set up", "brains"): "remember",
    **{(action, "guts"): "courage" for action in ("taunt", "hold", "tangle", "brave")},
}
HARMFUL, HINDERING, DEFENDING = ("attack", "putdown"), ("taunt", "hold", "tangle"), ("defend", "brave")
HOSTILE = HARMFUL + HINDERING


class Limb:
    def __init__(self, name, row):
        ends = [int(end) for end in str(row["numbers"]).split("-")]
        self.name, self.row, self.dice, self.numbers = name, row, row["dice"], range(ends[0], ends[-1] + 1)
        self.fire_left = self.tangled_to = 0

    def __getitem__(self, extra):
        return self.row.get(extra, 0) if self.dice else 0


class Creature:
    def __init__(self, sheet, side, spot):
        self.sheet, self.side, self.spot, self.is_kid = sheet, side, spot, "guts" in sheet
        if self.is_kid:
            rows = {stat: {"numbers": f"{low}-{high}", "dice": sheet[stat]} for stat, (low, high) in BODY.items()}
        else:
            rows = {name: row for name, row in sheet.items() if isinstance(row, dict)}
        self.limbs = sorted((Limb(*item) for item in rows.items()), key=lambda limb: limb.numbers[0])
        self.size = 1 + min(limb.row.get("big", sheet.get("big", 0)) for limb in self.limbs)
        self.bonds = list(sheet.get("relationships", {}).values())
        self.full, self.out, self.partner, self.taunter = self.dice, False, None, None
        self.held_to = self.taunted_to = self.poses = self.help = self.help_next = 0

    @property
    def dice(self):
        return sum(limb.dice for limb in self.limbs)

    def limb(self, key):
        return next(limb for limb in self.limbs if key == limb.name or key in limb.numbers)

    def pool(self, action, limb):
        if self.is_kid:
            return limb.dice + self.sheet.get(SKILLS[action, limb.name], 0)
        return limb.dice if limb[f"{action}s"] or limb["useful"] == action else 0

    def reach(self, action, limb):
        if self.is_kid:
            return 3 if action in ("putdown", "taunt") else 1
        return (1 + limb["range"]) * (1, 2, 5, 10, 100)[self.size - 1]


@dataclass(eq=False)
class Plan:
    who: Creature
    action: str
    limb: Limb
    target: Creature
    guard: tuple = ()
    aim: Limb = None
    pool: int = 0
    nimble: int = 0
    thunder: int = 0
    coin: float = 0


@dataclass(eq=False)
class Match:
    plan: Plan
    width: int
    height: int
    action: str
    limb: Limb

    @property
    def speed(self):
        return self.width + self.limb["wicked_fast"] + self.plan.nimble


def sets_in(dice):
    return sorted(((width, face) for face, width in Counter(dice).items() if width > 1), reverse=True)


def turned(dice, turns, actions):
    dice = list(dice)
    for _ in range(turns):
        sets, loose = sets_in(dice), sorted(face for face in dice if dice.count(face) == 1)
        spare = [sets[-1][1]] if sets and (sets[-1][0] > 2 or len(sets) > actions) else []
        if len(sets) < actions and loose and loose[:-1] + spare:
            old, new = (loose[:-1] + spare)[0], loose[-1]
        elif sets and loose + spare:
            old, new = (loose + spare)[0], sets[0][1]
        else:
            break
        dice[dice.index(old)] = new
    return dice


class Referee:
    def __init__(self, creatures, rulings, area_die):
        self.all, self.rulings, self.area_die = creatures, rulings, area_die
        self.round, self.matches, self.shaken, self.log, self.deciders = 0, [], [], [], []
        for side in (0, 1):
            kids, monsters = ([c for c in creatures if (c.side, c.is_kid) == (side, kid)] for kid in (True, False))
            self.deciders.append(monsters or kids)
            for kid, monster in zip(kids, monsters, strict=False):
                kid.partner, monster.partner = monster, kid

    def sides_in(self):
        return [side for side in (0, 1) if not all(creature.out for creature in self.deciders[side])]

    def winner(self):
        return self.sides_in()[0] if len(self.sides_in()) == 1 else None

    def weakest(self, me):
        foes = [foe for foe in self.all if foe.side != me.side and not foe.out and foe.is_kid >= me.is_kid]
        return min(foes, key=lambda foe: (foe.is_kid, foe.dice), default=None)

    def start_round(self):
        self.round += 1
        for creature in self.all:
            creature.help, creature.help_next = creature.help_next, 0

    def size_up(self, plan, lent=0):
        me = plan.who
        foes = [foe for foe in self.all if foe.side != me.side and not foe.out]
        foe = min(foes, key=lambda foe: (foe.is_kid, foe.dice)) if plan.action in DEFENDING else plan.target
        if plan.action in HOSTILE + DEFENDING and self.rulings["bigness_effect"] == "both":
            plan.nimble = max(0, foe.size - me.size)
        pools = [me.pool(*use) for use in ((plan.action, plan.limb), plan.guard) if use]
        pool = min(pools) + me.help + plan.nimble + lent
        assert not lent or pool <= 10, "a relationship that does not fit"
        pool = pool if self.rulings["spare_dice_pay"] else min(10, pool)
        plan.pool = min(10, pool - bool(plan.guard) - plan.thunder)
        assert plan.pool >= 2

    def could_stop(self, me, defence, height, attack):
        minded = [me]
        if not me.is_kid and me.partner and abs(me.partner.spot - me.spot) <= 1:
            minded.append(me.partner)
        kinds = ("putdown",) if defence == "brave" else ("attack", *HINDERING)
        return attack.action in kinds and attack.plan.target in minded and attack.height <= height

    def take_sets(self, rolls):
        def shared(plan, for_guard):
            sets, spray = sets_in(rolls[plan]), plan.limb["spray"]
            allowed = 5 if spray and self.rulings["spray"] == "all_sets" else 1 + spray
            for_guard = allowed if for_guard is None else for_guard
            guard = [Match(plan, *sets.pop(for_guard), *plan.guard)] if plan.guard and for_guard < len(sets) else []
            return guard + [Match(plan, *taken, plan.action, plan.limb) for taken in sets[:allowed]]

        def is_of_use(defence):
            speed = 999 if self.rulings["defence_needs"] == "height_only" else defence.speed
            threats = (attack for attack in supposed if attack.speed <= speed)
            return any(self.could_stop(defence.plan.who, defence.action, defence.height, it) for it in threats)

        supposed, self.matches = [match for plan in rolls for match in shared(plan, None)], []
        for plan, dice in rolls.items():
            candidates = [Match(plan, *taken, *plan.guard) for taken in sets_in(dice)[:2]] if plan.guard else []
            self.matches += shared(plan, next((n for n, it in enumerate(candidates) if is_of_use(it)), None))

    def precedence(self, match):
        defends = match.action in DEFENDING
        first = defends and self.rulings["defence_needs"] == "height_only"
        return first, match.speed, defends, match.height, match.plan.pool, match.plan.coin

    def finish_round(self):
        while self.matches and len(self.sides_in()) == 2:
            match = max(self.matches, key=self.precedence)
            self.matches.remove(match)
            self.resolve(match)
        self.matches = []
        if len(self.sides_in()) == 2:
            for creature in self.all:
                for limb in creature.limbs:
                    if limb.fire_left and not creature.out:
                        limb.fire_left -= 1
                        self.remove(creature, limb.numbers[0], 1)
            self.after_blow()

    def resolve(self, match):
        plan, target = match.plan, match.plan.target
        until = self.round + match.width - 1 + match.limb["sweet"]
        if match.action == "attack":
            extras = {extra: match.limb[extra] for extra in ("gnarly", "splash", "burn", "area")}
            extras["gnarly"] += plan.thunder + max(0, plan.who.size - target.size)
            self.blow(plan.who, target, match, extras)
        elif match.action == "putdown":
            for victim in (target, target.partner):
                if victim and not victim.out:
                    self.wound(victim, match.height, self.base(match) + plan.thunder, "feelings")
            self.after_blow()
        elif match.action in DEFENDING:
            self.defend(match)
        elif match.action == "taunt":
            target.taunted_to = max(until, target.taunted_to * (target.taunter is plan.who))
            target.taunter = plan.who
        elif match.action == "hold":
            target.held_to = max(until, target.held_to)
        elif match.action == "tangle":
            plan.aim.tangled_to = max(until, plan.aim.tangled_to)
        else:
            target.help_next += match.width

    def cut(self, match, dice):
        match.width -= dice
        if match.width < 2:
            self.matches.remove(match)

    def defend(self, defence):
        me, gobble, beaten = defence.plan.who, defence.width, []
        for attack in sorted(self.matches, key=self.precedence, reverse=True):
            if gobble and self.could_stop(me, defence.action, defence.height, attack):
                assert attack.speed <= defence.speed or self.rulings["defence_needs"] == "height_only"
                lead = min(defence.width - attack.width, defence.height - attack.height)
                if attack.action == "attack" and lead >= (self.rulings["bounce_needs"] == "beat_both"):
                    beaten.append(Match(**vars(attack)))
                dice = min(gobble, attack.width - 1)
                gobble -= dice
                self.cut(attack, dice)
        beaten = beaten[: defence.limb["bounce"]]
        ranks = defence.limb["bounce"] - len(beaten)
        for attack in beaten:
            if not attack.plan.who.out and len(self.sides_in()) == 2:
                limb = attack.limb
                theirs = ["gnarly"] * (limb["gnarly"] + attack.plan.thunder) + ["splash"] * limb["splash"]
                carried = (theirs + ["burn"] * bool(limb["burn"]) + ["area"] * limb["area"])[:ranks]
                ranks -= len(carried)
                self.blow(me, attack.plan.who, attack, Counter(carried))

    def base(self, match):
        return match.width - (self.rulings["base_damage"] == "width_minus_one")

    def blow(self, by, victim, match, extras):
        source, hit, damage = match.plan.who, victim.limb(match.height), self.base(match) + extras["gnarly"]
        harm = match.limb.row.get("harm", source.sheet.get("harm", "blunt"))

        def softened(creature, limb, amount):
            tough = limb["tough"] + max(0, creature.size - source.size) if limb.dice else 0
            return 0 if limb["immunity"] == harm else max(0, amount - tough)

        if hit["immunity"] == harm:
            return
        self.wound(victim, match.height, softened(victim, hit, damage), harm)
        if extras["burn"] and hit.dice and hit["immunity"] != "fire":
            hit.fire_left = self.rulings["burn_rounds"]
        spray = 1 if self.rulings["splash_damage"] == "one_point" else damage
        at = victim.limbs.index(hit)
        lower, higher = ([limb for limb in half if limb.dice] for half in (victim.limbs[:at], victim.limbs[at + 1 :]))
        for _ in range(extras["splash"] * (victim.size == source.size)):
            if choices := lower[-1:] + higher[:1]:
                limb = min(choices, key=lambda limb: min(limb.dice, softened(victim, limb, spray)))
                (lower if limb in lower else higher).remove(limb)
                self.remove(victim, limb.numbers[0], softened(victim, limb, spray))
        for _ in range(extras["area"]):
            number = self.area_die()
            for near in self.all:
                if near is not by and not near.out and near.spot == victim.spot:
                    self.wound(near, number, softened(near, near.limb(number), 1), harm)
        self.after_blow()

    def wound(self, victim, number, damage, harm):
        at = victim.limbs.index(victim.limb(number))
        for limb in victim.limbs[at:] + victim.limbs[:at]:
            if limb["immunity"] == harm:
                return
            damage -= self.remove(victim, number if number in limb.numbers else limb.numbers[0], damage)

    def remove(self, victim, number, damage):
        limb = victim.limb(number)
        lost = min(damage, limb.dice)
        if lost:
            limb.dice -= lost
            self.shaken += [victim] * (victim not in self.shaken)
            self.log.append((self.round, self.all.index(victim), limb.name, lost, victim.dice))
            if not limb.dice and not victim.is_kid and victim.partner and not victim.partner.out:
                self.remove(victim.partner, number, 999)
        return lost

    def is_beaten(self, creature):
        if creature.is_kid:
            return creature.limb("guts").dice == 0
        return {
            "helpless": all(creature.pool("attack", limb) < 2 for limb in creature.limbs),
            "half_dice": creature.full - creature.dice >= creature.full / 2,
            "all_dice": creature.dice == 0,
        }[self.rulings["monster_out"]]

    def after_blow(self):
        for creature in filter(self.is_beaten, self.shaken):
            creature.out = True
            self.log.append((self.round, self.all.index(creature), "out"))
        self.matches = [
            it for it in self.matches if not it.plan.who.out and (it.action in DEFENDING or not it.plan.target.out)
        ]
        for creature in self.shaken:
            own = [match for match in self.matches if match.plan.who is creature]
            if own and self.rulings["hit_spoils_set"]:
                self.cut(max(own, key=lambda match: (match.width, match.height)), 1)
        self.shaken = []


def attack_score(me, limb):
    return min(10, me.pool("attack", limb)) + sum(limb[extra] for extra in ("gnarly", "spray", "splash", "awesome"))


def play_bout(sides, rulings, rng):
    """`sides` are two lists of units' tables. Returns the winner, or None, and the number of rounds."""
    creatures = [Creature(sheet, side, 0) for side in (0, 1) for sheet in sides[side]]
    referee = Referee(creatures, rulings, lambda: rng.randint(1, 10))
    while len(referee.sides_in()) == 2 and referee.round < 200:
        referee.start_round()
        rolls = {}
        for me in creatures:
            limbs = [me.limb("feet"), me.limb("hands")] if me.is_kid else me.limbs
            limbs = [limb for limb in limbs if me.pool("attack", limb) >= 2]
            if limbs and not me.out and (foe := referee.weakest(me)):
                limb = max(limbs, key=lambda limb, me=me: attack_score(me, limb))
                plan = Plan(me, "attack", limb, foe, coin=rng.random())
                referee.size_up(plan)
                turns, tens = divmod(limb["awesome"], 2)
                rolls[plan] = turned([10] * tens + [rng.randint(1, 10) for _ in range(plan.pool - tens)], turns, 1)
        referee.take_sets(rolls)
        referee.finish_round()
    return referee.winner(), referee.round


def check(record, units, rulings, spots=None, farness=1):
    """`units` are the game file's tables. `spots` is the length of the street, and None in a bout."""
    creatures = [
        Creature(units[piece.unit], piece.side, int(piece.at[0]) if spots else piece.side * (farness - 1))
        for piece in record.pieces
    ]
    area_dice = (event.details["height"] for event in record.events if event.kind == "area")
    referee, rounds = Referee(creatures, rulings, lambda: next(area_dice)), defaultdict(list)
    for event in record.events:
        rounds[event.round].append(event)
    for number in range(1, record.rounds + 1):
        assert len(referee.sides_in()) == 2, "play went on after a side was beaten"
        referee.start_round()
        plans = _declarations(referee, rounds[number], spots)
        referee.take_sets(_rolls(referee, plans, rounds[number], spots))
        referee.finish_round()
    told = [
        (it.round, it.actor, *((it.details["location"], it.details["damage"], it.health) if it.details else ("out",)))
        for it in record.events
        if it.kind in ("hurt", "lost")
    ]
    assert told == referee.log
    assert record.winner == referee.winner()
    assert record.ending in (("both out",), ("knockout",), ("stalemate", "round limit"))[len(referee.sides_in())]


def _declarations(referee, events, spots):
    plans, declared, moved, now = {}, [], [], referee.round
    for event in events:
        me, said = referee.all[event.actor], event.details
        if event.kind == "move":
            goal = int(event.path[-1][0])
            assert spots and 0 <= goal < spots and me.held_to < now and me not in moved + declared and not me.out
            assert int(event.path[0][0]) == me.spot and abs(goal - me.spot) <= (1, 2, 4, 8, 10)[me.size - 1]
            me.spot = goal
            moved.append(me)
        elif event.kind == "turn":
            declared.append(me)
            if said:
                target = me if event.target is None else referee.all[event.target]
                plan = plans[me] = Plan(me, said["action"], me.limb(said["location"]), target)
                plan.guard = (said["guard"], me.limb(said["guard_location"])) if "guard" in said else ()
                plan.aim = target.limb(said["aim"]) if "aim" in said else None
                _check_plan(plan, now)
    assert Counter(declared) == Counter(creature for creature in referee.all if not creature.out)
    if spots:
        kids = [me if me.is_kid else me.partner for me in declared]
        wits = [kid.limb("brains").dice + kid.sheet.get("out_think", 0) if kid else 0 for kid in kids]
        assert wits == sorted(wits), "declared out of order"
        for kid, following in zip(declared, [*declared[1:], None], strict=True):
            assert not (kid.is_kid and kid.partner in declared) or following is kid.partner
    return plans


def _reaches(plan):
    return plan.action not in HOSTILE or 1 + abs(plan.who.spot - plan.target.spot) <= plan.who.reach(
        plan.action, plan.limb
    )


def _check_plan(plan, now):
    me, target = plan.who, plan.target
    for action, limb in filter(None, ((plan.action, plan.limb), plan.guard)):
        assert me.pool(action, limb) >= 2 and limb.tangled_to < now
    assert not target.out and (target.side != me.side) == (plan.action in HOSTILE) and _reaches(plan)
    assert (target is me) == (plan.action in ("set up", *DEFENDING))
    if plan.action in HARMFUL:
        assert target.is_kid or not me.is_kid
        assert me.taunted_to < now or me.taunter.out or target is me.taunter


def _rolls(referee, plans, events, spots):
    for me, plan in list(plans.items()):
        if not _reaches(plan):
            del plans[me]
            plans |= {me: Plan(me, *plan.guard, me)} if plan.guard else {}
    rolls, lent = {}, Counter()
    for event in events:
        me, said = referee.all[event.actor], event.details
        if event.kind == "lend":
            borrower = me if event.target is None else referee.all[event.target]
            assert spots and not me.out and borrower in (me, me.partner) and borrower not in lent
            assert said["dice"] in me.bonds
            me.bonds.remove(said["dice"])
            lent[borrower] = said["dice"]
        elif event.kind == "thunder":
            me.poses += 1
            assert me.poses <= referee.rulings["thunder_strikes"] and plans[me].action in HARMFUL
            plans[me].thunder = said["dice"]
        elif event.kind == "roll":
            assert me in plans, "rolled without a declaration that reaches"
            plan = plans.pop(me)
            referee.size_up(plan, lent[me])
            before, after = ([int(face) for face in said[key].split()] for key in ("rolled", "dice"))
            turns, tens = divmod(plan.limb["awesome"], 2)
            assert len(before) == plan.pool and before.count(10) >= tens
            assert sorted(after) == sorted(turned(before, turns, 1 + bool(plan.guard)))
            plan.coin, rolls[plan] = said["coin"], after
    assert not plans, "declared and never rolled"
    return rolls
