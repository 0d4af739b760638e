"""Names for people: in every sentence, printed table and plot, and in no cell that a program reads."""

import json
import re
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.text import Text

import fairfight as ff
from fairfight.analysis.saving import to_json
from fairfight.analysis.wording import does
from fairfight.reports import drawing
from fairfight.sim.gamefile.names import Names, plural
from fairfight.sim.loading import loads
from fairfight.sim.matchups.engines import warnings_of

TEXT = (Path(__file__).parents[1] / "fixtures" / "format1_added" / "names.toml").read_text(encoding="utf-8")
UNNAMED = TEXT.partition("[names]")[0]
NAMES = loads(TEXT).names
KEYS = re.compile(r"\b(ace|cub|red|blue|skill|short.bow|veil|cubs.left|yard|odd.fight|rush|wet)\b")
QUESTIONS = {
    "bout": lambda game: game.bout("odd_fight", n=200),
    "skirmish": lambda game: game.skirmish("yard", n=20),
    "matrix": lambda game: game.matrix(n=200),
    "sweep": lambda game: game.sweep("odd_fight", vary=["cub.count=1..2", "wet=true,false"], n=200),
    "weights": lambda game: game.weights("odd_fight", n=200),
    "check": lambda game: game.check(n=2000),
    "tune": lambda game: game.tune(n=500, steps=1),
    "rulings": lambda game: game.rulings("odd_fight", n=2000),
    "odds": lambda game: game.odds("1 cub", "1 ace"),
    "replay": lambda game: game.replay(scenario="yard"),
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_people_see_names_and_programs_see_keys(question):
    named, unnamed = (QUESTIONS[question](ff.Game(loads(text))) for text in (TEXT, UNNAMED))
    printed = str(named).partition("game.toml")[0].partition("Solved exactly.")[0].partition("Scenario yard")[0]
    printed = re.sub(r"For --set, it is \S+", "", printed)
    drawn = [text.get_text() for text in drawing.figure(named._answer, headline=False).findobj(Text)]
    in_formulas = {"skill"} if question == "replay" else set()
    assert {*KEYS.findall(" ".join([printed, *drawn]))} <= in_formulas
    assert KEYS.search(str(unnamed))
    assert named.summary == unnamed.summary
    assert all(table.equals(unnamed.tables[name]) for name, table in named.tables.items())
    assert json.loads(to_json(named._answer))["details"] == json.loads(to_json(unnamed._answer))["details"]


@pytest.mark.parametrize(
    ("kind", "key", "words"),
    [
        ("side", "1 ace + 3 cub", "1 Ace and 3 Wolf Children"),
        ("side", "1 ace + 1 cub", "the pair"),
        ("side", "2 ace[skill=2, veil] (b)", "2 Aces (Aim 2, Mist Cloak) (b)"),
        ("side", "red (rush)", "The Wardens"),
        ("side", "red (rush, cover=2)", "The Wardens (Headlong, cover 2)"),
        ("unit", "cub (summoned)", "Wolf Child (summoned)"),
        ("fight", "2 ace v 1 cub", "2 Aces against 1 Wolf Child"),
        ("stat", "b.cub.skill", "Wolf Child Aim (second side)"),
        ("stat", "cub.count", "number of Wolf Children"),
        ("stat", "weapons.short_bow.reach", "Sling reach"),
        ("stat", "veil.costs.mana", "Mist Cloak mana cost"),
    ],
)
def test_keys_in_words(kind, key, words):
    assert getattr(NAMES, kind)(key) == words


def test_a_ruling_is_a_statement_or_else_its_question_and_answer():
    assert NAMES.choice("wet", True) == "rain takes 1 off each shot"
    assert NAMES.choice("wet", "false") == 'the answer to "Does rain spoil a shot?" is "no"'
    assert loads(UNNAMED).names.choice("wet", True) == '"wet" is on'


def test_plurals_and_their_verbs():
    known = "orc orcs,harpy harpies,boss bosses,Spearman Spearmen,human humans,elf elves,witch witches,monarch monarchs"
    known += ",cavalry cavalry,Boyz Boyz,Guards Guards,man-at-arms men-at-arms,T-34 T-34,hero heroes,熊 熊"
    assert [pair for pair in known.split(",") if plural(pair.split()[0]) != pair.split()[1]] == []
    assert [does(it, "is").split()[-1] for it in ("1 orc", "2 orcs", "1 a and 1 b", "Red (x)", "Wardens (x)")] == [
        *("is", "are", "are", "is", "are")
    ]


@given(st.text(max_size=30))
def test_any_text_can_be_put_into_words(text):
    assert all(isinstance(name(text), str) for name in (NAMES.side, NAMES.unit, NAMES.fight, NAMES.stat, NAMES.tactic))


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("units.ace = 3", r"names\.units\.ace: this is not a name"),
        ('units.ace = ["A", "B", "C"]', "not a name and its plural"),
        ('units.ace = "cub"', 'cub is called "cub" too'),
        ('unit.ace = "Ace"', 'Did you mean "units"'),
    ],
)
def test_a_bad_name_gets_one_message(lines, complaint):
    with pytest.raises(ff.InputError, match=complaint):
        loads(f"{UNNAMED}[names]\n{lines}")


def test_a_name_that_nothing_has_is_warned_of():
    unused = 'units.cob = "Cob"\nsides."2 cubs" = "Twins"\nrulings.wet.answers.maybe = "It depends"'
    found = [it.place.key for it in warnings_of(loads(f"{UNNAMED}[names]\n{unused}")) if "names" in it.place.key]
    assert found == ["names.units.cob", "names.sides.2_cubs", "names.rulings.wet.answers.maybe"]
    assert not [it for it in warnings_of(loads(TEXT)) if "names" in it.place.key]


def test_renaming_is_no_edit():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        assert ff.Game(loads(UNNAMED)).compare(ff.Game(loads(TEXT)), n=20).tables["edits"].empty


def test_the_tactic_that_a_scenario_gives_a_team_goes_without_saying():
    given = {"teams": {"red": {}, "blue": {}}, "tactics": ["rush", "hide"]}
    names = Names({"tactics": {"rush": {}, "hide": {}}, "scenarios": {"crowd": {"teams": 3}, "ford": given}})
    assert [names.side(it) for it in ("blue (hide)", "red (hide)")] == ["blue", "red (hide)"]
