"""Prices that are written to a sheet change those cells, and nothing else."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from sheets import ods, ods_row, repacked, workbook

from fairfight.analysis.questions.tune.writing_prices import PriceFile
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.sheets.files.delimited import Delimited
from fairfight.sim.gamefile.sheets.writing import with_cells
from fairfight.sim.loading import load

BOTH = ["bär.cost", "elf.cost"]


def game_over(sheet, rest=""):
    Path("game.toml").write_text(f'format = 1\nsheet = "{sheet}"\nattack.deals = 1\n{rest}', encoding="utf-8")
    return load("game.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_csv_file_keeps_all_its_other_bytes(encoding, end):
    text = 'sep=;|Unit;Notes;Pts;Health||Bär;"a ""big"";\none";"12 pts";3|Elf; ;7,5;1'.replace("|", end)
    Path("units.csv").write_bytes(text.encode(encoding))
    game = game_over("units.csv", 'defaults.cost = "pts"')
    assert (
        PriceFile(game, Path("units.csv"), BOTH).write({"bär.cost": 14, "elf.cost": 8})
        == "Wrote 2 prices to units.csv."
    )
    assert Path("units.csv").read_bytes() == text.replace("12 pts", "14 pts").replace("7,5", "8").encode(encoding)


@given(st.text('ab ,;"\n1é', min_size=1, max_size=6))
def test_any_text_can_be_put_in_a_cell(text):
    written = with_cells(b"a,b,c\n1,2,3\n4,5,6\n", {("", "B2"): text}, "units.csv")
    assert [cells for _, cells in Delimited(written, "").rows("")][1:] == [["1", text, "3"], ["4", "5", "6"]]


def test_a_workbook_keeps_its_looks_charts_and_formulas():
    book = openpyxl.load_workbook(workbook(Notes="hello", Units="Unit,Cost,Health / Bär,12,=1+2 / Elf,7 pts,1"))
    book["Units"]["B2"].font, book["Units"]["B2"].number_format, chart = Font(bold=True), "0.0", BarChart()
    chart.add_data(Reference(book["Units"], 2, 2, 2, 3))
    book["Units"].add_chart(chart)
    book.save("book.xlsx")
    repacked("book.xlsx", lambda _, part: part.replace(b"<v />", b"<v>3</v>").replace(b"<v></v>", b"<v>3</v>"))
    PriceFile(game_over("book.xlsx"), Path("copy.xlsx"), BOTH).write({"bär.cost": 14, "elf.cost": 8})
    old, new = (zipfile.ZipFile(name) for name in ("book.xlsx", "copy.xlsx"))
    assert {it for it in old.namelist() if old.read(it) != new.read(it)} - {"xl/workbook.xml"} == {
        "xl/worksheets/sheet2.xml"
    }
    assert b'fullCalcOnLoad="1"' in new.read("xl/workbook.xml") and "xl/charts/chart1.xml" in new.namelist()
    tab = openpyxl.load_workbook("copy.xlsx")["Units"]
    assert [tab[at].value for at in ("B2", "B3", "C2")] == [14, "8 pts", "=1+2"]
    assert tab["B2"].font.bold and tab["B2"].number_format == "0.0"
    assert game_over("copy.xlsx").stats("bär") == {"cost": 14, "health": 3}


def test_a_formula_is_never_written_over():
    workbook(Units="Unit,Cost / Bär,=6*2 / Elf,7")
    repacked("book.xlsx", lambda _, part: part.replace(b"<v />", b"<v>12</v>").replace(b"<v></v>", b"<v>12</v>"))
    with pytest.raises(InputError, match="cell B2: this cell is a formula"):
        PriceFile(game_over("book.xlsx"), Path("book.xlsx"), BOTH)


def test_what_cannot_be_written_is_refused_before_any_search():
    Path("units.csv").write_text("Unit,Cost\nBär,12\nElf,7\n", encoding="utf-8")
    Path("other.csv").write_text("mine")
    game = game_over("units.csv", "units.elf.cost = 9")
    for name, message in {
        "other.csv": "already exists",
        "new.xlsx": r"End its name in \.csv",
        "new.txt": "End it in",
    }.items():
        with pytest.raises(InputError, match=message):
            PriceFile(game, Path(name), BOTH)
    file = PriceFile(game, Path("units.csv"), BOTH)
    assert file.elsewhere == ["elf.cost"]
    Path("units.csv").write_text(edited := "Unit,Cost\nElf,7\nBär,12\n", encoding="utf-8")
    with pytest.raises(InputError, match="has changed since"):
        file.write({"bär.cost": 1})
    assert Path("units.csv").read_text(encoding="utf-8") == edited
    with pytest.raises(InputError, match=r"only \.csv and \.xlsx"):
        with_cells(Path(ods(ods_row("a", "1"))).read_bytes(), {("", "B1"): "2"}, "book.ods")
