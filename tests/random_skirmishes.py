"""Small random skirmishes, made from a seed, as the dictionaries of game files."""

from random_games import Maker

FEATURES = ("nothing", "neutral", "flag", "base", "hill", "grid", "activations")
ORDERS = ("alternate", "simultaneous", "cards", "squads")


def random_skirmish(seed, teams, feature):
    """Identical teams round the centre of a square table, too far from its edges to notice them."""
    maker, grid = Maker(seed), feature == "grid"
    centre, front, back = ([6, 6], [3, 5], [2, 7]) if grid else ([15, 15], [10, 14], [9, 16])
    units = {
        "ant": {"move": maker.randint(2, 3), "reach": 1, "health": maker.randint(1, 2), "skill": 3},
        "bear": {"move": 2, "reach": maker.randint(2, 4), "health": maker.randint(1, 2), "skill": 4},
        "wolf": {"move": 3, "reach": 2, "health": 4, "skill": 3},
        "keep": {"move": 0, "attacks": 0, "health": 2},
    }
    scenario = {
        "map": {"size": [11, 11] if grid else [30, 30], "grid": grid},
        "teams": teams,
        "seats": "turn",
        "army": [{"unit": f"{1 if grid else 2} ant", "at": front}, {"unit": "1 bear", "at": back}],
        "order": maker.choice(ORDERS[:2] if feature == "activations" else ORDERS),
        "rounds": 25,
        "tie_break": "health",
        "tactics": ["bold"],
    }
    scenario |= {
        "neutral": {"neutral": [{"unit": "1 wolf", "at": centre}]},
        "flag": {"flag": {"within": 1}},
        "base": {"base": {"pieces": "keep"}, "army": [*scenario["army"], {"unit": "1 keep", "at": [8, 15]}]},
        "hill": {"hill": {"at": centre, "within": 2, "points": 3}},
        "activations": {"activations": maker.randint(1, 2)},
    }.get(feature, {})
    attack = {"roll": "d6", "deals": "roll >= skill"}
    attack |= maker.sometimes(0.3, {"suffers": "roll == 1", "answered": "roll == 2"})
    bold = {"objective": 1, "enemy": 1} | maker.sometimes(0.3, {"weak": 1, "near": 1, "focus": 1})
    return {
        "units": units,
        "attack": attack,
        "skirmish": {"structure": "keep"},
        "scenarios": {"melee": scenario},
        "tactics": {"bold": bold, "shy": {"enemy": 1, "notice": 4, "post": 0.1}},
    }


def random_duel(seed):
    """A game of an ant and a bear who never need to move, and whose every attack might do harm."""
    maker = Maker(seed)

    def unit():
        row = {"health": maker.randint(1, 3), "skill": maker.randint(3, 5), "cost": maker.randint(1, 2)}
        return row | maker.sometimes(0.4, {"attacks": maker.one(2, "d2"), "weapons": ["bow", "club"]})

    attack = {"roll": "d6", "deals": maker.one("roll >= skill", "(roll >= skill) * d2", "roll + dazed > skill")}
    risks = {"suffers": "roll == 1", "heals": "roll == 6", "answered": "roll == 2", "routs": "roll == 3 and d2 == 1"}
    start = {"suffers": "d6 == 1", "skips": "dazed", "heals": "d4 == 1 and range == 3"}
    end = {"suffers": "d6 == 1", "flees": "health_left < health and d4 == 1"}
    return {
        "units": {"ant": unit(), "bear": unit()},
        "weapons": {"bow": {"skill": 2} | maker.one({"reload": 2}, {"ammo": 1}), "club": {"reach": 3}},
        "counters": {"dazed": {"ends": "d2 == 1"}},
        "attack": attack | maker.sometimes(0.4, risks) | {"gives": {"dazed": "roll == 5"}},
        **maker.sometimes(0.5, {"turn_start": start}),
        **maker.sometimes(0.4, {"round_end": end}),
        "answer": maker.sometimes(0.4, {"free": False, "when_lost": True}),
        "bout": {"range": 3, "rounds": 5},
    }
