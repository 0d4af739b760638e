"""Setting a report's blocks as HTML. Every word goes through `escape`, so nothing that a designer typed is markup."""

import base64
import re
from collections.abc import Callable, Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

Block = Mapping[str, Any]

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
"""The browser itself then refuses to fetch anything."""
_SIGNS = {"good": "✓ ", "bad": "✗ ", "unsure": "? ", "plain": ""}


def as_page(report: Mapping[str, Any]) -> str:
    front, sections = report["front"], report["sections"]
    by = _tag("p", f"by {report['author']}" * bool(report["author"]), "author")
    masthead = f"""<header><p class="kind">{escape(report["kind"])}{_tag("span", report["file"])}</p>
{_tag("h1", report["title"])}{by}{_tag("p", front["about"], "about")}{_tag("p", front["credit"], "credit")}</header>"""
    note = _around("aside", (_tag("p", line) for line in front["note"]))
    verdict = f'<div class="verdict {front["tone"]}">{_tag("h2", front["verdict"])}{_tag("p", front["reason"])}</div>'
    parts = "".join(_tag("h3", part["title"], "part") + _set(part["blocks"]) for part in front["parts"])
    links = _around("ol", (f'<li><a href="#{it["key"]}">{escape(it["title"])}</a></li>' for it in sections))
    guide = _tag("h3", "How to read it", "part") + "".join(_tag("p", words) for words in report["guide"])
    body = "\n".join(
        f'<section id="{it["key"]}"><h2><span>{number}</span>{escape(it["title"])}</h2>'
        f"{_tag('p', it['question'], 'question')}{_set(it['blocks'])}</section>"
        for number, it in enumerate(sections, 1)
    )
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
{_tag("title", f"{report['title']}: {report['kind']}")}
<style>{Path(__file__).with_name("page.css").read_text(encoding="utf-8")}</style></head>
<body>{masthead}<main>{note}{verdict}{parts}
<div class="contents"><nav>{_tag("h3", "Contents" * bool(sections), "part")}{links}</nav><div>{guide}</div></div>
{body}</main><footer>{escape(report["footer"])}{_download(report["attached"])}</footer></body></html>
"""


def _tag(name: str, words: str, look: str = "") -> str:
    """Nothing, if there are no words."""
    opening = f'{name} class="{look}"' if look else name
    return f"<{opening}>{escape(words)}</{name}>" if words else ""


def _around(name: str, parts: Iterable[str]) -> str:
    inside = "".join(parts)
    return f"<{name}>{inside}</{name.split()[0]}>" if inside else ""


def _download(attached: Block | None) -> str:
    if not attached:
        return ""
    data, name = base64.b64encode(attached["text"].encode()).decode(), attached["name"]
    return f'<a download="{name}" href="data:application/toml;base64,{data}">Save {name}</a>'


def _set(blocks: Iterable[Block]) -> str:
    return "\n".join(_KINDS[block["kind"]](block) for block in blocks)


def _table(it: Block) -> str:
    def row(cell: str, words: list[str]) -> str:
        looks = (' class="figure"' * is_numeric for is_numeric in it["numeric"])
        return _around(
            "tr", (f"<{cell}{look}>{escape(text)}</{cell}>" for look, text in zip(looks, words, strict=True))
        )

    head, rows = _around("thead", row("th", it["headings"])), _around("tbody", (row("td", it) for it in it["rows"]))
    return f'<div class="wide"><table>{_tag("caption", it["title"])}{head}{rows}</table></div>'


def _picture(it: Block) -> str:
    """Its own heading names places on the web, and its size is left to the page."""
    svg = re.sub(r"<metadata>.*?</metadata>", "", it["svg"][it["svg"].index("<svg") :], count=1, flags=re.DOTALL)
    svg = svg.replace("<svg", f'<svg role="img" aria-label="{escape(it["caption"])}"', 1)
    svg = re.sub(r'(<g) id="[a-z0-9._]+"', r"\1", svg, flags=re.IGNORECASE)
    caption = f"<figcaption><b>Figure {it['number']}.</b> {escape(it['caption'])}</figcaption>"
    return f'<figure><div class="wide">{svg}</div>{caption}</figure>'


def _card(it: Block) -> str:
    stats = (
        f"<span>{_tag('small', name)}{_tag('s', was or '')} {_tag('b', now)}</span>" for name, now, was in it["stats"]
    )
    lines = "".join(f"<p>{_tag('b', name)} {escape(words)}</p>" for name, words in it["lines"])
    said = _around('p class="stats"', stats) + lines + _tag("p", it["record"], "record")
    return f'<div class="card">{_tag("h4", it["name"])}{said}</div>'


def _gauge(row: Block) -> str:
    def span(look: str, start: float, end: float) -> str:
        return f'<i class="{look}" style="left:{start:.2%};width:{end - start:.2%}"></i>'

    if not row["share"]:
        return ""
    value, low, high = row["share"]
    band = span("band", *row["band"]) if row["band"] else ""
    before = "" if row["before"] is None else span("ring", row["before"], row["before"])
    marks = band, span("even", 0.5, 0.5), span("range", low, high), before, span("dot", value, value)
    return _around('div class="gauge"', marks)


def _status(row: Block) -> str:
    return f'<td class="status">{_SIGNS[row["tone"]]}{escape(row["status"])}</td>'


def _scoreboard(it: Block) -> str:
    heads = [f"<th>{escape(words)}</th>" for words in it["headings"]]
    heads.insert(2, '<th class="scale"><span>0%</span><span>50%</span><span>100%</span></th>')
    rows = (
        f'<tr class="{row["tone"]}"><td>{escape(row["fight"])}</td><td class="figure">{escape(row["figure"])}</td>'
        f'<td>{_gauge(row)}</td><td class="figure">{escape(row["wanted"])}</td>{_status(row)}</tr>'
        for row in it["rows"]
    )
    table = f'<table class="board">{_around("thead", _around("tr", heads))}{_around("tbody", rows)}</table>'
    return f'<div class="wide">{table}</div>{_tag("p", it["key"], "small")}'


def _limits(it: Block) -> str:
    rows = (
        f'<tr class="{row["tone"]}">{_tag("th", row["factor"])}{_status(row)}{_tag("td", row["text"])}</tr>'
        for row in it["rows"]
    )
    return _around('table class="board limits"', rows)


def _item(it: Block) -> str:
    parts = _around("dl", (_tag("dt", label) + _tag("dd", words) for label, words in it["parts"]))
    said = f"<p>{_tag('b', it['lead'])} {escape(it['text'])}</p>{_tag('p', it['small'], 'small')}{parts}"
    return f'<div class="item">{_tag("b", it["mark"], "mark")}<div>{said}</div></div>'


_KINDS: Mapping[str, Callable[[Block], str]] = {
    "heading": lambda it: _tag("h3", it["text"]),
    "lead": lambda it: _tag("p", it["text"], "lead"),
    "text": lambda it: _tag("p", it["text"]),
    "notes": lambda it: _around('ul class="notes"', (_tag("li", words) for words in it["items"])),
    "command": lambda it: _tag("pre", it["text"]),
    "table": _table,
    "picture": _picture,
    "cards": lambda it: _around(f'div class="cards" style="--across:{it["across"]}"', map(_card, it["cards"])),
    "scoreboard": _scoreboard,
    "limits": _limits,
    "ranked": lambda it: "".join(map(_item, it["items"])),
    "player": lambda it: str(it["html"]),
}
