"""A bulletin as one self-contained web page. It has no script, and loads nothing."""

import re
from collections.abc import Iterable, Iterator

from axefang.game.model.views import TableView
from axefang.text import Role, Text, plain

_NUMBER = re.compile(r"[\d,]+")

# For text between tags. Importing `html` would cost every node half a megabyte of entity names.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;"})

_HEAD = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: dark }
body { max-width: 44rem; margin: auto; padding: 1rem .75rem 3rem; background: #000; color: #bbb;
  font: clamp(14px, 4vw, 17px)/1.45 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace }
header { border: 4px double #55f; padding: .9rem .5rem .3rem; text-align: center }
h1 { margin: 0; font-size: 2em; letter-spacing: .1em; text-transform: uppercase; color: #fff;
  text-shadow: .1em .1em #a00 }
h1 span { color: #ff5 }
nav a { display: inline-block; padding: .7em 1em; color: #5ff }
nav a[aria-current] { color: #fff; text-decoration: none }
h2 { display: flex; align-items: center; gap: 1ch; margin: 1.8em 0 .5em; font-size: 1.1em;
  color: #fff }
h2::before, h2::after { content: ""; min-width: 2ch; border-top: 1px solid #55f }
h2::after { flex: 1 }
section { overflow-x: auto }
table { width: 100%; border-collapse: collapse }
table:has(th) { font-size: clamp(11px, 3.5vw, 17px) }
th, td { padding: .35em .5ch; text-align: left; vertical-align: top }
th { font-weight: normal; color: #2bb }
tr:nth-child(even) { background: #0d0d24 }
td:last-child, p { overflow-wrap: anywhere }
p { margin: .8em .5ch }
.number { text-align: right; white-space: nowrap }
.label { color: #2bb; white-space: nowrap }
.value, .title { color: #fff }
.player { color: #5ff; font-weight: bold }
.gold { color: #ff5 }
.dim { color: #888; white-space: pre }
</style>"""


def as_html(stem: str, views: Iterable[TableView], stems: Iterable[str]) -> str:
    """`stems` names all the pages, which link to each other."""
    links = "".join(
        f'<a href="{each}.HTML"{" aria-current=page" if each == stem else ""}>{each.title()}</a>'
        for each in stems
    )
    lines = [
        _HEAD,
        f"<title>Axe &amp; Fang: {stem.title()}</title>",
        f"<header><h1>Axe <span>&amp;</span> Fang</h1><nav>{links}</nav></header>",
        *("<main>", *(line for view in views for line in _section(view)), "</main>", "</html>\n"),
    ]
    return "\n".join(lines)


def _section(view: TableView) -> Iterator[str]:
    yield f"<section><h2>{_escaped(view.title)}</h2><table>"
    first = view.rows[0] if view.rows else []
    numeric = {place for place, cell in enumerate(first) if _NUMBER.fullmatch(plain(cell).strip())}

    def row(tag: str, cells: Iterable[str]) -> str:
        kinds = ((" class=number" if at in numeric else "", it) for at, it in enumerate(cells))
        return f"<tr>{''.join(f'<{tag}{kind}>{cell}</{tag}>' for kind, cell in kinds)}</tr>"

    if view.headings:
        yield row("th", map(_escaped, view.headings))
    yield from (row("td", map(_spans, each)) for each in view.rows)
    yield f"</table><p>{_spans(view.footer)}</p></section>" if view.footer else "</table></section>"


def _escaped(text: str) -> str:
    return text.translate(_ENTITIES)


def _spans(text: Text) -> str:
    spans = ((_escaped("".join(filter(str.isprintable, each.text))), each.role) for each in text)
    return "".join(
        words if role is Role.PLAIN else f"<span class={role}>{words}</span>"
        for words, role in spans
    )
