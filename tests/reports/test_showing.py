"""Designers' text stays text, and everything fits, wherever an answer is shown."""

import csv
import errno
import io
import re

import openpyxl
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from rich.cells import cell_len
from stand_ins import AWKWARD_NAMES, SeatDecides, duel

import fairfight as ff
from fairfight.analysis.answer import Answer, Column, Estimate, Provenance, Table
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.skirmish import skirmish
from fairfight.analysis.saving import from_json, to_json
from fairfight.reports import drawing, notebook, progress, sheets, style, terminal
from fairfight.sim import notices


def named(*names):
    table = Table(
        "Units", [Column("unit"), Column("win", "share")], [(name, Estimate(0.5, 0.4, 0.6)) for name in names]
    )
    return Answer("plain", f"{names[0]} wins.", {"units": table}, Provenance("0"))


def grid(units):
    columns = [Column("unit"), Column("against"), Column("win", "share"), Column("draw", "share")]
    rows = [(a, b, Estimate(0.5, 0.49, 0.51), Estimate.exactly(0)) for a in units for b in units]
    return Answer(
        "matrix", "A grid.", {"all": Table("", columns, rows, grid=("unit", "against", "win"))}, Provenance("0")
    )


@pytest.fixture(scope="module")
def answers():
    game = duel({name: 2 + number % 5 for number, name in enumerate(AWKWARD_NAMES)})
    dollars, underscore, *_, long = AWKWARD_NAMES
    return {
        "bout": game.bout(f"2 {dollars}", f"3 {long} + 1 {underscore}", n=500)._answer,
        "draw": duel({"a": 7}).bout("a", "a", n=10)._answer,
        "curve": game.sweep(dollars, underscore, vary=f"{dollars}.skill=2..6", n=200)._answer,
        "heat": game.sweep(dollars, long, vary=[f"{dollars}.skill=2..3", f"{long}.count=1..3"], n=200)._answer,
        "matrix": game.matrix(n=50)._answer,
        "roll": ff.odds("3d6")._answer,
        "volley": game.odds(f"2 {dollars} + 1 {long}", f"3 {underscore}")._answer,
        "forty": grid([f"unit number {number}" for number in range(40)]),
        "skirmish": skirmish(SeatDecides(0.3, 0.6, (dollars, underscore)), Sampling(n=200)),
    }


def test_a_terminal_reads_no_markup_or_escape_codes_in_names():
    text = terminal.as_text(named("[bold]red[/bold]", ":bear:", "\x1b[2Jgone\r"))
    assert all(name in text for name in ("[bold]red[/bold]", ":bear:", r"\x1b[2Jgone\r"))
    assert "\x1b" not in text


@pytest.mark.parametrize("width", [40, 80])
@pytest.mark.parametrize("which", ["bout", "matrix", "skirmish"])
def test_a_narrow_terminal_loses_no_figure(answers, which, width):
    def figures(text):
        return set(re.findall(r"[\d.]+% ±[\d.]+|(?:under |over )?[\d.]+%", text))

    narrow = re.sub("\x1b\\[[0-9;]*m", "", terminal.as_text(answers[which], width, terminal=True))
    assert max(map(cell_len, narrow.splitlines())) <= width
    assert figures(terminal.as_text(answers[which], 500).split("\n", 1)[1].split("simulated")[0]) <= figures(narrow)


def test_html_escapes_names():
    html = notebook.as_html(named("<script>x</script>", "$a$"))
    assert "&lt;script&gt;" in html
    assert "<script>" not in html
    assert "$a$" not in html


def test_sheets_keep_formulas_as_text():
    answer = named("=1+1", "@SUM(A1)", "-2+3", "Bär\x07")
    rows = list(csv.DictReader(io.StringIO(sheets.as_csv(answer).decode("utf-8-sig"))))
    assert [row["unit"] for row in rows] == ["'=1+1", "'@SUM(A1)", "'-2+3", r"Bär\x07"]
    assert [rows[0][name] for name in ("win", "win_low", "win_high")] == ["0.5", "0.4", "0.6"]
    book = openpyxl.load_workbook(io.BytesIO(sheets.as_xlsx(answer)))
    assert [cell.value for cell in book["units"][2]] == ["=1+1", 0.5, 0.4, 0.6]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)


@pytest.mark.parametrize("which", ["bout", "draw", "curve", "heat", "matrix", "roll", "volley", "forty", "skirmish"])
def test_a_saved_answer_reads_the_same_and_its_plot_keeps_its_words_on_the_page(answers, which):
    answer = from_json(to_json(answers[which]))
    assert terminal.as_text(answer) == terminal.as_text(answers[which])
    figure = drawing.figure(answer)
    with style.styled():
        figure.draw_without_rendering()
        box = figure.get_tightbbox()
    width, height = figure.get_size_inches()
    assert min(box.x0, box.y0, width - box.x1, height - box.y1) >= -0.02


def test_a_plot_prints_names_as_typed(answers):
    ax = drawing.plot(answers["curve"], Figure().add_subplot())
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [r"1 \$5 bear_1 \$ wins", "1 _x wins", "draws"]
    assert list(ax.lines[0].get_ydata()) == [win.value for win in answers["curve"].table["win"]]
    assert any(list(line.get_ydata()) == [0.5, 0.5] for line in ax.lines)


def test_a_team_named_after_a_colour_is_drawn_in_it():
    red, blue = map(to_rgb, style.side_colours(["Red (rush)", "blue (guard)"]))
    assert (red.index(max(red)), blue.index(max(blue))) == (0, 2)


def test_long_names_that_differ_at_the_end_stay_different():
    assert style.label("heavy " * 20 + "one") != style.label("heavy " * 20 + "two")


def test_a_missing_glyph_gets_one_clear_warning(recwarn):
    told = []
    with notices.listening(told.append):
        figure = drawing.figure(grid(["Bär", "\U00013000"]))  # a hieroglyph
        drawing.rendered(figure, "png")
    assert len(told) == 1
    assert "no font here has \U00013000," in told[0]
    assert not recwarn.list
    assert "Bär" in [text.get_text() for text in figure.findobj(Text)]


def test_win_rates_darken_steadily_so_that_they_read_in_grey():
    greys = [style.WIN_RATES(step / 20)[:3] for step in range(21)]
    greys = [0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue in greys]
    assert greys == sorted(greys, reverse=True)


def test_progress_shows_only_once_a_run_is_long(monkeypatch, capsys):
    clock = iter([0, 1, 10, 11])
    monkeypatch.setattr(progress, "time", type("Clock", (), {"monotonic": lambda: next(clock)}))
    bar = progress.ProgressBar()
    bar.expect(4000)
    for games in (0, 100, 900, 3000):
        bar.advance(games)
    assert capsys.readouterr() == ("", "25%, 30 s left\n")


def test_progress_promises_no_end_to_a_run_of_short_stages(monkeypatch, capsys):
    clock = iter([0, 0.5, 7, 7.1, 7.2])
    monkeypatch.setattr(progress, "time", type("Clock", (), {"monotonic": lambda: next(clock)}))
    bar = progress.ProgressBar()
    for stage in ([1, 9999], [0, 50, 50]):
        bar.expect(sum(stage))
        for games in stage:
            bar.advance(games)
    assert capsys.readouterr().err == "Working, 8 s so far\n"


def test_a_full_disk_gets_a_clear_message_from_a_workbook_too(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(openpyxl.Workbook, "save", full)
    with pytest.raises(ff.InputError, match="Make room on the disk"):
        ff.odds("d6").save(tmp_path / "odds.xlsx")
    assert not list(tmp_path.iterdir())


def test_an_even_fight_is_grey_however_often_it_is_drawn():
    """On a 2 or more at once, five mirror duels in seven are draws."""
    ax = drawing.plot(duel({"ace": 2, "cub": 6}).matrix(exact=True)._answer, Figure().add_subplot())
    assert ax.collections[0].get_array().ravel().tolist() == pytest.approx([0.5, 55 / 62, 7 / 62, 0.5])


def test_long_names_leave_the_cost_plots_key_clear():
    long = AWKWARD_NAMES[-1]
    figure = drawing.figure(duel({long: 3, "cub": 5}).changed({f"{long}.cost": 1}).cost(n=10)._answer)
    with style.styled():
        figure.draw_without_rendering()
    key = figure.axes[0].get_legend()
    others = [text for text in figure.findobj(Text) if text.get_text() and text not in key.texts and text.get_visible()]
    assert [text.get_text() for text in others if text.get_window_extent().overlaps(key.get_window_extent())] == []
