"""Teddies on its table, rule by rule, and event by event."""

import math
from collections import Counter
from functools import cache
from itertools import groupby

import pytest
import umpire
from umpire import Laws, assert_share, events, played, scenes, shipped

from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.proofread import proofread_table
from fairfight.sim.matchups.table_story import CARDS

MOVES = {"trooper": 3, "commando": 5, "naught": 4, "snake": 3}
LAWS = Laws(
    move=lambda unit, has: MOVES[unit] + has["skates"] + 2 * has["assault"],
    reach=dict.fromkeys(MOVES, 0.5),
    engage=0.5,
    crowd=4,
    friends_pass=("tower",),
)
SQUADS = [range(12), range(12, 24), range(24, 36), range(36, 44), range(44, 47), (), ()]
SQUADS += [[piece + 55 for piece in squad] for squad in SQUADS]
"""The pieces of each squad, where they are soldiers."""


@cache
def games(tactic="brawl", count=20, **changes):
    return umpire.records(shipped("teddies", [tactic], **changes), count)


def quiet(*tactic, **changes):
    return games(*tactic, random_events=False, **changes)


def only(event, **changes):
    """Games in which every event is this one."""
    return games(events__roll=event, **changes)


def goes(game):
    """Each turn event, with what happens in that go."""
    starts = [line for line, event in enumerate(game.events) if event.kind == "turn"]
    return [(game.events[a], game.events[a + 1 : b]) for a, b in zip(starts, [*starts[1:], None], strict=True)]


def aftermaths(chosen):
    """Each event roll, with the rest of its round and where the pieces were."""
    for game in chosen:
        for line, (event, at) in enumerate(scenes(game)):
            if event.kind == "event":
                yield game, event, [it for it in game.events[line + 1 :] if it.round == event.round], dict(at)


def leading(happenings, *kinds):
    return happenings[: next((n for n, it in enumerate(happenings) if it.kind not in kinds), None)]


def blows(chosen):
    """Each attack with its attacker's unit, its target's, the event rolls so far this round, and what it led to."""
    for game in chosen:
        for line, event in enumerate(game.events):
            if line == 0 or event.round != game.events[line - 1].round:
                rolled = []
            rolled += [event] * (event.kind == "event")
            if event.kind == "attack":
                after = leading(game.events[line + 1 : line + 8], "hurt", "lost", "counter", "sacrifice")
                yield event, game.pieces[event.actor].unit, game.pieces[event.target].unit, list(rolled), after


def kinds(happenings, actor):
    return [it.kind for it in happenings if it.actor == actor]


def test_the_file_is_sound():
    game = shipped("teddies").game
    proofread_table(game)
    assert engine_of(game).warnings(game) == []


@pytest.mark.parametrize(("ruling", "donuts"), [("last_donut", 4), ("first_donut", 1)])
def test_t1_play_stops_as_a_base_falls(ruling, donuts):
    for game in quiet("rush", base_falls_on=ruling):
        lost = [game.pieces[event.actor] for event in events(game, "lost", "donut")]
        assert game.ending == "base destroyed" and game.events[-1] == events(game, "lost", "donut")[-1]
        assert sum(donut.side != game.winner for donut in lost) == donuts


def test_t1_t2_of_three_teams_the_one_that_destroys_a_base_wins():
    three = umpire.records(shipped("teddies", scenario="three_bases", random_events=False), 5)
    first_donuts = [piece.at for piece in three[0].pieces if piece.name in ("donut A1", "donut B1", "donut C1")]
    assert len({round(math.dist(first_donuts[k], first_donuts[k - 1]), 6) for k in range(3)}) == 1
    assert all(game.winner == game.pieces[events(game, "attack")[-1].actor].side for game in three)


@pytest.mark.parametrize(("riders", "troopers"), [(False, 36), (True, 27)])
def test_t3_t4_the_army(riders, troopers):
    army = Counter(piece.unit for piece in quiet(count=1, riders=riders)[0].pieces if piece.side == 1)
    assert army == {"trooper": troopers, "commando": 8, "naught": 3, "tower": 4, "donut": 4}


def test_t5_t6_squads_act_once_a_round_in_card_order():
    assert CARDS[:3] == ("red joker", "black joker", "ace of spades")
    assert CARDS[5:8] == ("ace of clubs", "king of spades", "king of hearts") and CARDS[-1] == "two of clubs"
    for game in quiet():
        for number, turns in groupby(events(game, "turn"), lambda turn: turn.round):
            cards, squads = zip(*((CARDS.index(it.details["card"]), it.details["squad"]) for it in turns), strict=True)
            assert list(cards) == sorted(set(cards)) and len(set(squads)) == len(squads)
            assert number > 1 or len(squads) == 10


def test_t14_commandos_precede_naughts_two_times_in_three():
    orders = [[turn.details["squad"] for turn in events(game, "turn")] for game in quiet(count=400, skirmish__rounds=1)]
    assert_share(sum(order.index(3) < order.index(4) for order in orders), 400, 2 / 3)


@pytest.mark.parametrize("tactics", [("rush", "guard_and_raid"), ("brawl", "bomb_hunter"), ("random", "rush")])
def test_t7_t8_t11_play_is_legal(tactics):
    umpire.assert_legal(shipped("teddies", tactics), LAWS, 20)


def test_t8_figures_use_their_whole_move():
    game = quiet("rush")[0]
    assert {round(umpire.length(it.path), 6) for it in events(game, "move", "commando") if it.round == 1} == {5}


def test_t9_t10_t15_attacks_injure_as_often_as_the_dice_say():
    chances = {("trooper", "trooper"): 4 / 9, ("naught", "commando"): 5 / 24, ("commando", "naught"): 15 / 64}
    for pair, chance in (chances | {("trooper", "donut"): 5 / 36}).items():
        dealt = [it.details["deals"] for it, *units, _, _ in blows(quiet() + quiet("rush")) if tuple(units) == pair]
        assert_share(sum(dealt), len(dealt), chance)


def test_t12_t13_a_naught_attacks_twice_and_dies_on_the_third_injury():
    for game in quiet():
        for naught in events(game, "lost", "naught"):
            assert [it.health for it in events(game, "hurt") if it.actor == naught.actor] == [2, 1, 0]
    attacks = Counter((id(game), it.round, it.actor) for game in quiet() for it in events(game, "attack", "naught"))
    assert max(attacks.values()) == 2


def test_the_contact_limit_can_be_lifted():
    matchup = shipped("teddies", contact_limit=0, random_events=False)
    assert any("no room" in fault for fault in umpire.Umpire(matchup.scenery(), LAWS).faults(umpire.watched(matchup)))


def test_t16_t17_bombs_land_and_bombs_and_jokers_give_events():
    for game in only(9):
        assert {len(list(it)) for _, it in groupby(events(game, "arrive"), lambda it: it.round)} <= {1, 2, 3, 4, 5, 6}
        assert {it.round for it in events(game, "arrive")} == set(range(1, game.rounds + 1))
        jokers = sum("joker" in turn.details["card"] for turn in events(game, "turn"))
        assert len(events(game, "event")) == jokers + len(events(game, "lost", "bomb")) > 0
    assert not any(events(game, "event") or events(game, "arrive") for game in quiet())


def test_t18_all_twenty_events_happen():
    assert {it.details["event"] for game in games("bomb_hunter") for it in events(game, "event")} == set(range(1, 21))


@pytest.mark.parametrize(("event", "unit", "least"), [(1, "bomb", 1), (2, "snake", 1), (3, "snowball", 5)])
def test_t18_1_2_3_things_land(event, unit, least):
    arrivals = [(game, leading(rest, "arrive")) for game, _, rest, _ in aftermaths(only(event, skirmish__rounds=6))]
    assert {game.pieces[it.actor].unit for game, landed in arrivals for it in landed} == {unit}
    assert {len(landed) for _, landed in arrivals} == set(range(least, least + 6))


def test_t18_2_snakes_attack_both_teams_and_roll_no_events():
    bitten = {game.pieces[it.target].side for game in only(2) for it in events(game, "attack", "snake")}
    assert bitten == {0, 1} and all(it.details["squad"] < 14 for game in only(2) for it in events(game, "event"))


def test_t18_4_a_suicide_squad_trades_a_life_for_an_injury():
    seen = 0
    for attack, unit, target, rolled, after in blows(only(4, count=40)):
        is_suicidal = any(attack.actor in SQUADS[it.details["squad"]] for it in rolled)
        gives_life = is_suicidal and attack.details["hit"] and unit != "naught" and target in ("naught", "donut")
        assert ("lost" in kinds(after, attack.actor)) == gives_life
        assert not gives_life or "hurt" in kinds(after, attack.target)
        seen += gives_life
    assert seen


def test_t18_5_bearzerkers_gain_attacks():
    made = Counter(
        (id(g), it.round, it.actor, it.details.get("berserk", 0))
        for g in only(5)
        for it in events(g, "attack", "trooper")
    )
    assert [max(count for key, count in made.items() if key[3] == extra) for extra in (0, 1, 2)] == [1, 2, 3]


@pytest.mark.parametrize(("claws", "chance"), [(1, 14 / 24), (2, 26 / 36)])
def test_t18_6_claws_add_a_die_to_damage(claws, chance):
    hits = [it for it, *units, _, _ in blows(only(6, count=40, trooper__armour=6)) if units == ["trooper"] * 2]
    dealt = [it.details["deals"] for it in hits if it.details["hit"] and it.details.get("claws") == claws]
    assert_share(sum(dealt), len(dealt), chance)


def test_t18_7_superior_tactics_give_another_activation():
    for game in only(7, events__bombs=0, skirmish__rounds=3):
        turns = events(game, "turn")
        again = [turns[n - 1] for n, turn in enumerate(turns) if "card" not in turn.details]
        assert again == [turn for turn in turns if "joker" in turn.details.get("card", "")]


def test_t18_8_a_barrage_eats_one_in_six_of_those_in_combat():
    engaged = eaten = 0
    for game, _, rest, at in aftermaths(only(8)):
        soldiers = [(it, game.pieces[it].side) for it in at if game.pieces[it].unit in MOVES]
        fighting = {
            it
            for it, side in soldiers
            for foe, other in soldiers
            if side != other and math.dist(at[it], at[foe]) <= 0.5
        }
        lost = {it.actor for it in leading(rest, "hurt", "lost")}
        assert lost <= fighting
        engaged, eaten = engaged + len(fighting), eaten + len(lost)
    assert_share(eaten, engaged, 1 / 6)


@pytest.mark.parametrize(("event", "moves"), [(9, {3, 4}), (13, {3, 5})])
def test_t18_9_13_skates_and_assault_add_to_the_move(event, moves):
    first = only(event, count=60, events__bombs=0, skirmish__rounds=2)
    assert {round(umpire.length(it.path), 6) for game in first for it in events(game, "move", "trooper")} >= moves


def test_t18_10_a_rallying_cry_gives_two_other_events():
    for game in games(events__roll="if(d2 == 1, 10, 14)"):
        for _, happenings in goes(game):
            rolled = "".join("c" if it.details["event"] == 10 else "e" for it in happenings if it.kind == "event")
            assert "c" not in rolled.replace("cee", "")
    assert any(it.details["event"] == 10 for it in events(game, "event"))


def test_t18_11_a_picnic_is_left_in_peace():
    found = list(aftermaths(only(11)))
    assert found
    for _, event, rest, _ in found:
        assert not any({it.actor, it.target} & set(SQUADS[event.details["squad"]]) for it in rest)


def test_t18_12_low_cards_hibernate():
    seen = set()
    for _, _, rest, _ in aftermaths(only(12)):
        asleep = {it.details["squad"] for it in rest if it.kind == "lost go"}
        for turn in (it for it in rest if it.kind == "turn"):
            is_low = turn.details["card"].split()[0] in ("two", "three", "four", "five", "six", "seven", "eight")
            seen.add((is_low, turn.details["squad"] in asleep))
    assert seen == {(True, True), (False, False)}


def test_t18_13_an_assault_adds_two_to_both_rolls_for_one_round():
    assaults = [
        (it, rolled)
        for it, *units, rolled, _ in blows(only(13))
        if units == ["trooper"] * 2 and "assault" in it.details
    ]
    assert assaults and all(it.details["deals"] and rolled for it, rolled in assaults)


@pytest.mark.parametrize(("event", "limbs"), [(14, "legs_lost"), (15, "arms_lost")])
@pytest.mark.parametrize(("ruling", "fatal"), [("at_once", 1), ("next_hit", 2)])
def test_t18_14_15_hits_take_limbs(event, limbs, ruling, fatal):
    seen = set()
    for attack, _, target, rolled, after in blows(only(event, limbless_dies=ruling, trooper__armour=6)):
        if target == "trooper" and attack.details["hit"] and not attack.details["deals"]:
            dies = "lost" in kinds(after, attack.target)
            assert dies == (bool(rolled) and attack.details.get(f"target.{limbs}", 0) >= fatal)
            seen.add(dies)
        if target == "naught" and attack.details["hit"] and rolled and event == 14:
            assert "hurt" in kinds(after, attack.target)
    assert seen == {True, False}


@pytest.mark.parametrize("lasts", ["round", "activation"])
def test_t18_16_no_prisoners(lasts):
    spared = Counter()
    for attack, _, target, rolled, after in blows(only(16, event_duration=lasts)):
        if attack.details["hit"] and rolled and target in MOVES:
            is_theirs = attack.actor in SQUADS[rolled[-1].details["squad"]]
            spared[is_theirs] += "lost" not in kinds(after, attack.target)
    assert True in spared and not spared[True] and bool(spared[False]) == (lasts == "activation")


def test_t18_17_an_air_strike_attacks_a_whole_enemy_squad():
    struck = eaten = 0
    for game, event, rest, at in aftermaths(only(17, count=100, events__bombs=0, skirmish__rounds=2)):
        strike = leading(rest, "air strike", "hurt", "lost")
        enemies = [[it for it in squad if it in at] for squad in SQUADS[7 * (event.details["squad"] < 7) :][:3]]
        targets = [it.actor for it in strike if it.kind == "air strike"]
        if max(map(len, enemies)) == 12:
            assert targets in enemies and len(targets) == 12 and game.pieces[targets[0]].unit == "trooper"
            struck, eaten = struck + 12, eaten + sum(it.kind == "lost" for it in strike)
    assert_share(eaten, struck, 6 / 8 * 6 / 8)


def test_t18_18_fog_takes_the_enemy_squad_with_most_attacks():
    seen = 0
    for game in only(18, count=60, events__bombs=0, skirmish__rounds=1):
        rolled, lost = events(game, "event"), [it.details["squad"] for it in events(game, "lost go")]
        if len(rolled) == 1:
            assert lost == [7 if rolled[0].details["squad"] < 7 else 0]
            seen += 1
    assert seen


def test_t18_19_blitzkrieg_deals_another_card():
    earlier = []
    for game in only(19, count=300, events__bombs=0, skirmish__move=0, skirmish__rounds=3):
        first = [it.details["squad"] for it in events(game, "event") if it.round < 3]
        order = [turn.details["squad"] for turn in events(game, "turn") if turn.round == 3]
        if len(first) == 1 and first[0] % 7 != 3:
            earlier += [order.index(first[0]) < order.index((first[0] + 7) % 14)]
    assert_share(sum(earlier), len(earlier), 2 / 3)
    assert sum(earlier) > 0.56 * len(earlier)


def test_t18_20_teddygeddon_eats_2d6_pieces_but_no_donuts():
    meals = [
        (game, leading(rest, "hurt", "lost")) for game, _, rest, _ in aftermaths(only(20, count=60, skirmish__rounds=3))
    ]
    sizes = [sum(it.kind == "lost" for it in meal) for _, meal in meals]
    assert min(sizes) >= 2 and max(sizes) <= 12
    assert_share(sum(size >= 7 for size in sizes), len(sizes), 21 / 36)
    assert {game.pieces[it.actor].unit for game, meal in meals for it in meal} == {
        "trooper",
        "commando",
        "naught",
        "tower",
        "bomb",
    }


@pytest.mark.parametrize(("scenario", "count"), [("two_bases", 2000), ("three_bases", 900)])
def test_seats_win_equally(scenario, count):
    umpire.assert_seats_are_equal(shipped("teddies", scenario=scenario), count)


@pytest.mark.parametrize("tactic", ["rush", "brawl", "guard_and_raid", "bomb_hunter"])
def test_every_tactic_beats_random_play(tactic):
    umpire.assert_beats_random(shipped("teddies", [tactic, "random"], swap=True))


def test_four_games_in_five_are_decided():
    assert played(shipped("teddies"), 200).wins[-1] < 40
