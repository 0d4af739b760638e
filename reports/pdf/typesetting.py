"""Handing a report's contents to Typst, with the fonts that its words need."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import matplotlib
import typst
from matplotlib import font_manager

from fairfight.reports import style
from fairfight.reports.pdf import PAPERS
from fairfight.sim import notices

TEMPLATE = Path(__file__).with_name("report.typ")
MOST_NAMED = 20


def typeset(contents: Mapping[str, Any], paper: str) -> bytes:
    """The same contents give the same bytes. Installed fonts are used only for letters that the plots' own lacks."""
    files, families, lacking = _fonts({letter for letter in json.dumps(contents, ensure_ascii=False) if letter > "~"})
    if boxes := [letter for letter in sorted(lacking)[: 10 * MOST_NAMED] if not _typst_has(letter)]:
        fix = "Install a font that has them, such as Noto Sans CJK for Chinese, Japanese and Korean."
        notices.tell(f"Warning: no font here has {' '.join(boxes[:MOST_NAMED])}, so the report shows boxes. {fix}")
    accent, second, *_ = style.COLOURS
    colours = {"ink": style.INK, "muted": style.MUTED, "faint": style.FAINT, "accent": accent, "second": second}
    report = json.dumps({**contents, "colours": colours, "fonts": families, "paper": PAPERS[paper]}, allow_nan=False)
    with tempfile.TemporaryDirectory() as folder:  # Typst takes whole folders, and matplotlib's has a font of boxes
        for file in files:
            shutil.copy(file, folder)
        return typst.compile(
            TEMPLATE.read_bytes(),
            font_paths=typst.Fonts(False, True, [folder]),
            ignore_system_fonts=True,
            sys_inputs={"report": report},
            timestamp=0,
        )


def _fonts(letters: Iterable[str]) -> tuple[list[str], list[str], set[str]]:
    """Files, their families, and the letters that none of them has."""
    with style.styled():
        offered = list(matplotlib.rcParams["font.family"])
    files, families, lacking = list[str](), list[str](), {letter for letter in letters if letter.isprintable()}
    for family in offered:
        looks = (font_manager.FontProperties(family=[family], weight=weight) for weight in ("normal", "bold"))
        plain, bold = (str(font_manager.findfont(look)) for look in looks)
        drawn = {letter for letter in lacking if ord(letter) in font_manager.get_font(plain).get_charmap()}
        if drawn or not families:
            files, families, lacking = [*files, plain, bold], [*families, family], lacking - drawn
    return files, families, lacking


def _typst_has(letter: str) -> bool:
    """In its own fonts. It draws a box without a word, except in an archival PDF."""
    try:
        typst.compile(
            b"#sys.inputs.letter",
            ignore_system_fonts=True,
            sys_inputs={"letter": letter},
            pdf_standards=["a-2b"],
            timestamp=0,
        )
    except typst.TypstError:
        return False
    return True
