"""Reports, read back from their PDFs and web pages."""

import errno
import html
import math
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from pypdf import PdfReader
from saved_results import DAY, FILES
from stand_ins import AWKWARD_NAMES, duel, duel_text
from tricks import SLEEPER, game_of

import fairfight as ff
from fairfight import _cli
from fairfight.analysis.answer import Column, Table
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.analysis.questions.cost.on_the_table import table_prices
from fairfight.analysis.questions.factions.question import factions
from fairfight.analysis.questions.matrix import matrix
from fairfight.analysis.report import balance, gathering, ranges, table
from fairfight.analysis.report.budget import STEPS, Budget
from fairfight.analysis.report.outline import outline
from fairfight.reports import drawing
from fairfight.reports.document import blocks
from fairfight.reports.pdf import typesetting
from fairfight.sim import notices
from fairfight.sim.loading import load, loads
from fairfight.sim.matchups.training import self_play

report = ff.Game.report
EXAMPLES = Path(__file__).parents[2] / "examples"

TARGET = '[matchups]\neven = { sides = ["1 ace", "1 coin"], win = "45%..55%" }\n'
DUEL = duel_text({"ace": 2, "coin": 4}, "alternate") + TARGET
WOODS = """
format = 1
defaults = { cost = 10, move = 4, reach = 1 }
units = { bear = { health = 4 }, cub = { health = 2 }, fox = { health = 2 } }
attack.deals = "d6 >= 3"
lists.points = 40
factions = { big.units = ["bear"], small.units = ["cub", "fox"] }
scenarios.glade = { map.size = [8, 5], army = [{ unit = "4 cub", at = [1, 1], to = [1, 4] }] }
"""


def first_wins(own, theirs):
    """In a duel to one hit, on a d6 of at least these numbers, where a coin picks who starts."""
    p, q = (7 - own) / 6, (7 - theirs) / 6
    return (p + (1 - q) * p) / 2 / (1 - (1 - p) * (1 - q))


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def only(monkeypatch, *subjects):
    """Keeps a test to the subjects that it is about."""
    kept = [each for each in balance.SUBJECTS if each.name in ("units", "findings", *subjects)]
    monkeypatch.setattr(balance, "SUBJECTS", kept)


class Counting:
    def __init__(self):
        self.expected, self.steps = 0, []

    def expect(self, games):
        self.expected += games

    def advance(self, games):
        self.steps.append(games)


@pytest.fixture(autouse=True)
def in_a_folder_with_few_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(gathering, "QUICK", gathering.QUICK._replace(work=2e6))
    Path("duel.toml").write_text(DUEL, encoding="utf-8")


def test_a_whole_report_on_two_units(monkeypatch):
    progress = Counting()
    monkeypatch.setattr("fairfight.reports.progress.ProgressBar.expect", progress.expect)
    monkeypatch.setattr("fairfight.reports.progress.ProgressBar.advance", progress.advance)
    written = ff.load("duel.toml").report(quick=True)
    pdf, text = PdfReader("duel-report.pdf"), pages("duel-report.pdf")
    assert [each.title for each in pdf.outline if not isinstance(each, list)] == [
        *("The verdict", "1 Findings", "2 Targets and fixes", "3 What each unit is worth", "4 Unit against unit"),
        *("5 Stats and abilities", "6 A sample game", "7 The units", "8 Method"),
    ]
    assert all(page.endswith(f"{number} of {len(text)}") for number, page in enumerate(text, 1))
    assert "to change ace skill from 2 to 4." in text[0]
    assert "1 ace does more damage with each attack (0.83 against 0.5)" in text[0]  # 5 in 6, and 3 in 6
    assert "A quick report trains no computer players" in text[0] and "prices no units on the table" in " ".join(text)
    assert "CONTENTS" in "".join(text[:2]).replace(" ", "")
    assert "the unit on the left wins" in " ".join(text)  # a plot's label is text too
    assert not [image for page in pdf.pages for image in page.images if min(image.image.size) > 100]
    assert round(float(pdf.pages[0].mediabox.width) / 72 * 25.4) == 210
    assert written.results["matrix"][0].table["win"][1] == pytest.approx(first_wins(2, 4))
    assert sum(progress.steps) == progress.expected == STEPS
    assert min(progress.steps) >= 0 and max(progress.steps) < STEPS / 4


def test_changing_a_stat_changes_the_verdict_and_the_figures(monkeypatch):
    only(monkeypatch, "targets", "fights")
    for skill, verdict in ((2, "Not balanced yet"), (4, "Balanced, by its own targets")):
        game = ff.load("duel.toml").changed({"ace.skill": skill})
        assert report(game, "duel.pdf", quick=True).verdict == verdict
        win, text = game.bout("even", exact=True).table["win"][0], pages("duel.pdf")
        assert win == pytest.approx(first_wins(skill, 4))
        assert verdict in text[0]
        assert f"1 ace beats 1 coin {round(100 * win, 1):g}%" in text[0]
        assert f"--set ace.skill={skill}" in " ".join(text)
        [attached] = PdfReader("duel.pdf").attachments["game.toml"]
        assert tomllib.loads(attached.decode())["units"]["ace"]["skill"] == skill


def test_a_change_report_says_what_moved(capsys):
    line = "report duel.toml --against duel.toml --set ace.skill=4 --quick --paper letter -o change.pdf"
    assert _cli.run(shlex.split(line)) == 0
    assert capsys.readouterr().out.startswith("Better balanced. The one matchup really shifted.")
    front = pages("change.pdf")[0]
    assert f"Even {first_wins(2, 4):.1%} 50%" in front and "now met" in front and "from 2 to 4" in front
    assert float(PdfReader("change.pdf").pages[0].mediabox.width) == 8.5 * 72
    assert report(ff.load("duel.toml"), "same.pdf", against="duel.toml", quick=True).verdict == "No real change"


def test_a_solved_fight_has_one_figure_on_every_page(monkeypatch):
    only(monkeypatch, "targets", "rulings")
    text = DUEL.replace("d6 >= skill", "d6 >= skill + tired") + "[rulings]\ntired = { default = 0, choices = [0, 1] }"
    [ruled] = report(ff.Game(loads(text)), "duel.pdf", quick=True).results["rulings"]
    assert ruled.headline.startswith("The one ruling matters.")
    assert f"wins {first_wins(3, 5):.1%} in place of {first_wins(2, 4):.1%}" in " ".join(pages("duel.pdf"))


def test_a_game_with_no_targets_is_not_judged(monkeypatch):
    only(monkeypatch, "targets", "fights", "fixes")
    written = report(ff.Game(loads(DUEL.replace(', win = "45%..55%"', ""))), "duel.pdf", quick=True)
    assert written.verdict == "No balance targets are set"
    assert "change ace skill from 2 to 4" in pages("duel.pdf")[0]


def test_one_seed_gives_one_pdf_with_the_table_in_it(monkeypatch):
    only(monkeypatch, "skirmishes", "sample game")
    made = [report(ff.load("snowball"), f"{n}.pdf", quick=True, seed=3, threads=n) for n in (1, 3)]
    assert made[0].path.read_bytes() == made[1].path.read_bytes()
    text = " ".join(pages("1.pdf"))
    assert "Where figures fall" in text and made[0].results["sample game"][0].headline.partition(": ")[2] in text


def test_awkward_names_are_printed_as_typed(monkeypatch):
    only(monkeypatch, "matrix")
    names, heard = ("#strong[x]", '#panic("x")', *AWKWARD_NAMES, "\u1b05"), []
    with notices.listening(heard.append):
        report(duel(dict.fromkeys(names, 4)), "names.pdf", quick=True, progress=False)
    text = " ".join(pages("names.pdf"))
    assert [name for name in names[:-1] if name.replace(" ", "") not in text.replace(" ", "")] == []
    assert text.count("$5 bear_1 $") >= 4  # its card, both axes and the ranking
    [warning] = [notice for notice in heard if "font" in notice]
    assert "no font here has \u1b05," in warning


def test_forty_units_all_get_a_card_and_a_rank(monkeypatch):
    only(monkeypatch)
    balance.SUBJECTS.insert(1, gathering.Subject("matrix", 1, lambda it, _: iter([matrix(it.game, Sampling(n=20))])))
    names = [f"unit{number:02}" for number in range(40)]
    report(duel({name: 2 + number % 5 for number, name in enumerate(names)}), "many.pdf", quick=True)
    text = pages("many.pdf")
    assert min(" ".join(text[1:]).lower().count(name) for name in names) >= 4  # its card, both axes and the ranking
    assert "strongest and the weakest" in text[0]


@pytest.mark.parametrize("trouble", [KeyboardInterrupt, RuntimeError])
def test_a_run_that_stops_leaves_the_last_pdf(trouble, monkeypatch):
    def stop(*contents):
        raise trouble

    only(monkeypatch)
    monkeypatch.setattr(typesetting, "typeset", stop)
    Path("last.pdf").write_bytes(b"the last one")
    with pytest.raises(trouble):
        report(ff.load("duel.toml"), "last.pdf", quick=True)
    assert Path("last.pdf").read_bytes() == b"the last one"
    assert sorted(path.name for path in Path().iterdir()) == ["duel.toml", "last.pdf"]


def test_a_full_disk_names_the_report_that_was_not_written(monkeypatch):
    def full(*paths):
        raise OSError(errno.ENOSPC, "No space left on device")

    only(monkeypatch)
    monkeypatch.setattr("shutil.copy", full)
    with pytest.raises(ff.InputError, match=r"last\.pdf: this file cannot be written \(No space[\s\S]*Make room"):
        report(ff.load("duel.toml"), "last.pdf", quick=True)
    assert not Path("last.pdf").exists()


def test_a_pdf_that_another_program_holds_is_refused_before_any_game(monkeypatch):
    def held(path, mode):
        raise PermissionError(errno.EACCES, "Permission denied")

    game = ff.load("duel.toml")
    Path("last.pdf").write_bytes(b"the last one")
    monkeypatch.setattr(gathering, "gather", lambda *_: pytest.fail("games were played"))
    monkeypatch.setattr(Path, "open", held)
    with pytest.raises(ff.InputError, match="Close it if it is open elsewhere"):
        report(game, "last.pdf", quick=True)


def test_the_first_page_says_that_rules_are_left_out(monkeypatch):
    only(monkeypatch, "fights")
    rules = "units.a = {}\nattack.deals = 'd2 - 1'\nmatchups.m.sides = ['1 a', '2 a']\nleft_out.game = ['morale']"
    Path("part.toml").write_text(f"format = 1\n{rules}", encoding="utf-8")
    report(ff.load("part.toml"), "part.pdf", quick=True)
    assert "rules were not played: see Method" in pages("part.pdf")[0]
    assert "played without morale" in " ".join(pages("part.pdf"))


def test_a_subject_that_fails_is_named_and_left_out(monkeypatch):
    only(monkeypatch, "costs")
    report(duel({"dud": 7, "flop": 8}), "duds.pdf", quick=True)
    assert "The costs could not be worked out: no army ever beat another" in " ".join(pages("duds.pdf"))


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("-o report.docx", "End its name in .pdf or .html"),
        ("--sections findings,unit", 'Did you mean "units"?'),
        ("--sections units,units", "asked for twice"),
        (f"--note {'x' * 1201}", "too long for page one"),
        ("-o nowhere/report.pdf", 'there is no folder "nowhere"'),
        ("--paper leter", 'Did you mean "letter"?'),
        ("--against lost.toml", "lost.toml"),
        ("--against snowball", "have no fight in common"),
        ("--seed -1", "-1 cannot be a seed"),
        ("--threads 0", "0 threads cannot be used"),
    ],
    ids=lambda text: text[:24],
)
def test_bad_input_gets_one_message(options, complaint, capsys):
    assert _cli.run(["report", "duel.toml", "--quick", *shlex.split(options)]) == 2
    assert complaint in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["duel.toml"]


def test_a_close_fight_gets_more_games_than_a_foregone_one():
    game = ff.Game(loads(DUEL))
    bouts = [game._matchup("1 coin", "1 coin"), game._matchup("4 ace", "1 coin")]
    budget = Budget(2e5, 0.001, 1, Sampling())
    budget.begin(1)
    close, foregone = measure(bouts, sized := budget.precision(bouts))
    assert close.n > 5 * foregone.n
    assert close.n == pytest.approx((1.96 / sized.precision) ** 2 / 4, rel=0.15)


def test_work_that_one_subject_does_not_need_goes_to_the_next():
    bout, sizes = ff.Game(loads(DUEL))._matchup("even"), []
    for spends in (True, False):
        budget = Budget(2e5, 0.001, 2, Sampling())
        budget.begin(1)
        if spends:
            budget.pay(budget.games([bout], 1).n)
        budget.begin(1)
        sizes.append(budget.games([bout], 1).n)
    assert math.log2(sizes[1] / sizes[0]) == pytest.approx(1, abs=0.3)


def test_a_range_curve_ends_where_nobody_can_hit():
    """A snowball goes three sticks. A kid's d4 hits at one, and an expert's d8 at all three."""
    bout = ff.load("snowball")._matchup("1 expert", "1 kid")
    assert ranges.telling_ranges(bout, Sampling()) == [1, 2, 3, 4]
    assert ranges.curve(bout, [1, 2, 3, 4], Sampling(exact=True)).headline == (
        "From range 1 to 3, 1 Expert is ahead, winning at best over 99%. At range 4, neither side ever wins."
    )
    assert ranges.telling_ranges(ff.Game(loads(DUEL))._matchup("even"), Sampling()) == []


@pytest.mark.parametrize(
    ("text", "on_paper"),
    [
        ("wins 36.8801%, worth -6.8677.", "wins 36.9%, worth \u22126.87."),
        ("36.88% ±0.09", "36.88%\u00a0±0.09"),
        ("0.17% (0.04 to 0.43)", "0.17% (0.04 to 0.43)"),
        ("under 0.25%, over 99.75%, 99.9987%", "under 0.25%, over 99.75%, 99.9987%"),
        ("T-34.1234 and -1 to hit", "T-34.1234 and -1 to hit"),
    ],
)
def test_only_exact_figures_are_rounded(text, on_paper):
    assert blocks.words(text) == on_paper


def as_page(game, quick=True, **options):
    """With its words, less all markup and drawings."""
    written = report(game, "report.html", quick=quick, progress=False, **options)
    markup = written.path.read_text(encoding="utf-8")
    words = re.sub(r"<(svg|script|style).*?</\1>|<[^>]*>", " ", markup, flags=re.DOTALL)
    return written, markup, " ".join(html.unescape(words).split())


def test_a_web_page_has_the_chosen_sections_in_order_under_the_designers_words(monkeypatch):
    only(monkeypatch, "targets", "fights", "matrix", "sample game")
    cover = {"title": "<b>Aces</b> & coins", "author": "A <i>Designer", "note": "Dear editor,\n</script>"}
    written, markup, words = as_page(ff.load("duel.toml"), sections="method,replay,units", **cover)
    assert re.findall(r'<section id="(\w+)"', markup) == ["method", "replay", "units"]
    assert "matrix" not in written.results
    assert all(part in words for part in ("<b>Aces</b> & coins", "by A <i>Designer", "Dear editor, </script>"))
    assert "<b>Aces" not in markup and markup.count('<div class="fairfight-replay">') == 1
    assert not re.findall(r"""(?:src|href)=["'](?!#|data:)|url\((?!#)|@import""", markup)
    assert "--sections method,replay,units --title" in words


def test_a_game_with_no_name_is_titled_in_words(monkeypatch):
    only(monkeypatch)
    Path("war_of_the_aces.toml").write_text(re.sub(r"(?m)^name *=.*", "", DUEL), encoding="utf-8")
    _, markup, _ = as_page(ff.load("war_of_the_aces.toml"), sections=["units"])
    assert re.search(r"<h1[^>]*>War of the Aces</h1>", markup)


def test_a_pdf_has_the_designers_words_and_no_game_file_without_its_method(monkeypatch):
    only(monkeypatch)
    report(ff.load("duel.toml"), "r.pdf", quick=True, sections=["units"], title="#[A]", author="Bee", note="See $x$.")
    pdf, front = PdfReader("r.pdf"), pages("r.pdf")[0]
    assert "#[A] by Bee" in front and "See $x$." in front
    assert (pdf.metadata.author, list(pdf.attachments)) == ("Bee", [])


AMBUSH = """format = 1
bout = { order = "alternate", first = "listed", target = "weakest" }
attack.deals = "power"
units.hero = { health = 5, power = 3 }
units.brute = { health = 3, power = 4 }
units.imp = { health = 1, power = 0 }
matchups.ambush = { sides = ["1 hero", "1 brute + 2 imp"], win = "..10%" }
"""


def test_a_verdict_that_turns_on_targeting_says_so_on_page_one(monkeypatch):
    """The hero lives through one blow of the brute's. It wins if it fells the brute first or second: never if it starts
    on the imps, always if on the strongest, and 2 times in 3 at random."""
    only(monkeypatch, "targets", "fights", "holds")
    written, _, words = as_page(ff.Game(loads(AMBUSH)), sections=[])
    assert written.verdict == "Balanced, but it depends"
    trials = written.results["holds"][0].table
    assert trials["after"].tolist() == pytest.approx([0, 1, 2 / 3], abs=4 * (2 / 9 / trials["n"].min()) ** 0.5 + 1e-9)
    assert "If both sides attack the strongest enemy first, Ambush misses its target" in words


def test_a_verdict_that_turns_on_a_ruling_says_so_in_the_games_words(monkeypatch):
    only(monkeypatch, "targets", "fights", "rulings", "holds")
    text = DUEL.replace("d6 >= skill", "d6 >= if(level_field, 4, skill)") + "[rulings.level_field]\ndefault = false\n"
    text += '[names]\nunits.ace = "Ace"\nrulings.level_field.answers.true = "everyone hits on a 4"'
    written, _, words = as_page(ff.Game(loads(text)), sections=["findings", "rulings"])
    assert written.reason.endswith("That depends on how the rules are read.")
    assert f"If everyone hits on a 4, Even meets its target: 1 Ace wins 50% in place of {first_wins(2, 4):.0%}" in words
    assert "_" not in words


def test_a_full_report_says_on_page_one_that_experts_flip_the_verdict_and_by_what_trick(monkeypatch, training):
    """The script's witch needs six hits against four, and one that hexes needs two."""
    training(0.1)
    only(monkeypatch, "targets", "fights", "holds", "skill")
    monkeypatch.setattr(gathering, "FULL", gathering.FULL._replace(work=1e7))
    game = game_of(SLEEPER + 'matchups.duel.win = "5%..40%"')
    written, _, words = as_page(game, quick=False, sections="findings,skill")
    assert (written.verdict, written.results["skill"][0].table["player"][0]) == ("Balanced, but it depends", "expert")
    assert written.reason.endswith("That depends on how well the sides are played.")
    assert "The fixed plans miss a trick in Duel. Witches use hex" in words and "--number" not in words
    [trials], [skill] = written.results["holds"], written.results["skill"]
    assert trials.table["after"].tolist() == skill.tables["levels"]["win"].tolist()[1:]  # the very same games


def test_a_full_report_trains_on_one_table_and_says_which(monkeypatch):
    only(monkeypatch, "targets", "holds", "skill")
    monkeypatch.setattr(gathering, "FULL", gathering.FULL._replace(work=1e6))
    taught, teach = [], self_play._School.run
    monkeypatch.setattr(self_play._School, "run", lambda school, is_new: taught.append(is_new) or teach(school, is_new))
    more = """scenarios.dell = { like = "glade", rounds = 9 }
        matchups = { glade = { scenario = "glade", draws = "..99%" }, dell = { scenario = "dell", draws = "..99%" } }"""
    *_, words = as_page(game_of(WOODS + more), quick=False, sections="skill,method")
    assert taught == [True]
    assert "Other players were tried only in Glade." in words and "not tried with other players: Dell." in words


def test_a_faction_that_is_too_strong_is_told_which_price_to_raise(monkeypatch):
    """A bear has twice the health of a cub or a fox, at the same price."""
    only(monkeypatch, "factions", "table prices")
    monkeypatch.setattr(
        table, "factions", lambda game, _, **asked: factions(game, Sampling(n=20), on=asked["on"], search=False)
    )
    monkeypatch.setattr(
        table, "table_prices", lambda game, _, on: table_prices(game, Sampling(n=20), on, thorough=False)
    )
    *_, words = as_page(ff.Game(loads(WOODS)), quick=False, sections="findings,factions,costs,units")
    assert "With typical lists, Big is too strong" in words
    assert re.search(r"Change the cost of bear from 10 to 1[2-9]", words)


def test_a_sure_loss_is_explained(monkeypatch):
    only(monkeypatch, "targets", "fights")
    *_, words = as_page(ff.Game(loads(duel_text({"ace": 7, "coin": 4}, "alternate") + TARGET)), sections=[])
    assert "The side of 1 ace never does any damage, though it attacks." in words


def test_a_run_of_fights_is_told_fight_by_fight_and_a_party_fights_no_duels(monkeypatch):
    only(monkeypatch, "skirmishes", "matrix", "costs", "sample game")
    written = report(ff.Game(loads(FILES[DAY])), "day.pdf", quick=True)
    text, [run] = " ".join(pages("day.pdf")), [it for it in written.results["skirmishes"] if "fights" in it.tables]
    assert not {"matrix", "costs"} & set(written.results)
    assert "Difficulty" in text and "Fight by fight, for the party" in text
    drawn = [it.get_title("left") for it in drawing.figure(written.results["sample game"][0]._answer).axes]
    played = written.results["sample game"][0].table["fight"].unique()
    assert len(played) > 1 and len(run.tables["fights"]) >= len(played)
    assert all(any(title.casefold().startswith(name) for title in drawn) for name in played)


@pytest.mark.parametrize(
    ("game", "has", "lacks"),
    [
        ("teddies", {"matchups", "costs"}, {"difficulty"}),
        (EXAMPLES / "dungeon.toml", {"difficulty"}, {"matchups", "costs"}),
        (EXAMPLES / "squads.toml", {"missions"}, {"difficulty", "matchups"}),
    ],
    ids=["squads of one kind", "a party", "armies"],
)
def test_the_sections_suit_the_game(game, has, lacks):
    keys = {section.key for section in outline(load(game), None, is_a_change=False)}
    assert has <= keys and not lacks & keys


@pytest.mark.parametrize("inches", [(3, 9, 9, 5, 9), (7, 7, 7, 7, 11), (4, 12, 2, 12, 6)])
def test_no_page_is_left_half_empty_by_a_tall_plot(inches, monkeypatch):
    """The lowest words of each page but the first and the last are in its lower half."""

    def sections(key, *_, **__):
        svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"/>'
        plots = [{"kind": "picture", "svg": svg, "width": 8, "height": it, "caption": "A plot."} for it in inches]
        rows = Table("Rows", [Column("row")], [("words",)] * 20)
        return lambda _: (
            [it for plot in plots for it in (blocks.heading("A"), blocks.lead("B."), plot)] + blocks.table(rows)
        )

    only(monkeypatch)
    monkeypatch.setattr("fairfight.reports.document.contents.writer", sections)
    report(ff.load("duel.toml"), "tall.pdf", quick=True, sections=["units", "stats"])
    for page in PdfReader("tall.pdf").pages[1:-1]:
        heights = []
        page.extract_text(
            visitor_text=lambda text, cm, tm, *_, own=heights: text.strip() and own.append(cm[5] + cm[3] * tm[5])
        )
        assert min(it for it in heights if it > 57) < float(page.mediabox.height) / 2
