"""Answers as HTML, for notebooks."""

import base64
from html import escape

from fairfight.analysis.answer import Answer
from fairfight.reports import drawing
from fairfight.reports.layout import Laid, printable, shown_tables, small_print

_NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or Jupyter would typeset whatever lies between two dollar signs


def as_html(answer: Answer) -> str:
    """Under a plot, only the first table is open, so that a notebook of many answers still reads as a story."""
    parts, tables = [paragraph(answer.headline, strong=True)], shown_tables(answer)
    folded = tables[1:] if drawing.has_plot(answer) else []
    if drawing.has_plot(answer):
        parts.append(_image(answer))
    parts += (paragraph(laid.title, strong=True) + _table(laid) for laid in tables[: len(tables) - len(folded)])
    parts += (_folded(laid.title, _table(laid)) for laid in folded)
    parts += map(paragraph, answer.notes)
    if text := answer.details.get("to_paste"):
        parts.append(f'<pre style="white-space:pre;overflow-x:auto">{_text(text)}</pre>')
    parts += (paragraph(line, small=True) for line in small_print(answer.provenance))
    return f'<div class="fairfight {_NO_MATHS}">{"".join(parts)}</div>'


def as_player(replay: Answer) -> str:
    """A game to scrub through. Where a notebook's scripts are not trusted, its pictures and log can still be opened."""
    from fairfight.reports.replay.log import as_log
    from fairfight.reports.replay.player import player_html

    still = _folded("As pictures", _image(replay)) + _folded("The log", f"<pre>{_text(as_log(replay))}</pre>")
    return (
        f'<div class="fairfight {_NO_MATHS}">{player_html(replay)}{"".join(map(paragraph, replay.notes))}{still}</div>'
    )


def _image(answer: Answer) -> str:
    picture = base64.b64encode(drawing.picture(answer, "png", headline=False)).decode()
    alt = escape(printable(answer.headline))
    return f'<img src="data:image/png;base64,{picture}" alt="{alt}" style="width:720px;max-width:100%">'


def paragraph(text: str, *, strong: bool = False, small: bool = False) -> str:
    """Words that are shown as typed."""
    look = "font-weight:bold" if strong else "opacity:0.75;font-size:85%" if small else ""
    return f'<p class="{_NO_MATHS}" style="margin:0.3em 0;{look}">{_text(text)}</p>'


def _text(text: str) -> str:
    return escape(printable(text)).replace("$", "<span>$</span>")


def _folded(title: str, html: str) -> str:
    return f'<details><summary style="display:list-item;cursor:pointer">{_text(title)}</summary>{html}</details>'


def _table(laid: Laid) -> str:
    def line(tag: str, cells: list[str]) -> str:
        figures = "right;white-space:nowrap" if tag == "td" else "right"
        sides = (figures if numeric else "left" for numeric in laid.numeric)
        inside = (f'<{tag} style="text-align:{side}">{_text(c)}</{tag}>' for side, c in zip(sides, cells, strict=True))
        return f"<tr>{''.join(inside)}</tr>"

    body = "".join(line("td", row) for row in laid.rows)
    table = f'<table style="margin-left:0"><thead>{line("th", laid.headings)}</thead><tbody>{body}</tbody></table>'
    return f'<div style="overflow-x:auto">{table}</div>'
