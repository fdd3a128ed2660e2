"""HTML, whole pages and fragments."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import unescape

from discourse_plugins.formats.markup.html_tags import END, START, TEXT, Event, read_events
from discourse_plugins.formats.markup.page import Page, PageBuilder
from discourse_plugins.structures.block import (
    CODE,
    HEADING,
    ITEM,
    LIST,
    PARAGRAPH,
    QUOTATION,
    TABLE,
)
from discourse_plugins.structures.span import VISIBLE

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_KINDS = dict.fromkeys(_HEADINGS, HEADING) | {
    **dict.fromkeys(("ul", "ol", "menu"), LIST),
    "li": ITEM,
    "blockquote": QUOTATION,
    "pre": CODE,
    "table": TABLE,
}
# Elements that end a paragraph, and are no kind of block themselves.
_DIVISIONS = {
    *("address", "article", "aside", "body", "caption", "center", "dd", "details", "dialog"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header"),
    *("hgroup", "hr", "html", "legend", "main", "nav", "p", "section", "summary", "tbody"),
    *("td", "tfoot", "th", "thead", "tr"),
}
_NOT_TEXT = {
    *("script", "style", "nav", "title", "template", "noscript", "noframes", "iframe", "svg"),
    *("select", "button"),
}
_EMPTY = {"area", "base", "col", "embed", "img", "input", "link", "meta", "source", "track", "wbr"}
# In a table with no header, a cell of more characters than this is a column of prose.
_LONGEST_CELL = 500

_REFERENCE_OR_SPACE = re.compile(
    r"(?P<reference>&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|[a-zA-Z][a-zA-Z0-9]{1,31});?)"
    r"|[ \t\r\n\f\u2029]{2,}|[\t\r\n\f\u2029]"
)
LINE_ENDS_AS_SPACES = str.maketrans("\r\n\u2029", "   ")


def read_html(source: str) -> Page:
    """The text that a browser would show, less the navigation, and its blocks."""
    builder = PageBuilder()
    HtmlReader(builder, source).read()
    return builder.page()


class HtmlReader:
    """Adds `source`, which starts at `offset` in a longer text, to a page."""

    def __init__(self, builder: PageBuilder, source: str, offset: int = 0) -> None:
        self._builder = builder
        self._source = source
        self._offset = offset
        self._events = read_events(source)
        self._open: list[Event] = []  # the start tag of each open block but a paragraph
        self._paragraph_start: int | None = None  # where the next paragraph's markup begins
        self._is_in_text = False  # whether text has come since the last edge of a block
        self._has_paragraph = False
        self._follows_break = False
        self._inlines: list[Event] = []  # the start tags that no text has followed yet

    def read(self) -> None:
        index = 0
        while index < len(self._events):
            event = self._events[index]
            if event.type == TEXT:
                self._text(event)
            elif event.name == "br":
                self._break(event)
            elif event.partner is not None and _is_hidden(event):
                index = event.partner
            elif event.name in _KINDS or event.name in _DIVISIONS:
                self._block_tag(event, index)
            elif event.name not in _EMPTY:
                self._inline_tag(event)
            index += 1
        self._end_paragraph()
        self._close_blocks(0)

    def _text(self, event: Event) -> None:
        done = event.start
        for match in _REFERENCE_OR_SPACE.finditer(self._source, event.start, event.end):
            shown, length = _character(match[0]) if match["reference"] else (" ", len(match[0]))
            self._show(self._source[done : match.start()], done, match.start())
            done = match.start() + length
            self._show(shown, match.start(), done)
        self._show(self._source[done : event.end], done, event.end)

    def _show(self, text: str, start: int, end: int) -> None:
        builder = self._builder
        if first := VISIBLE.search(text):
            self._follows_break = False
            if not self._is_in_text:
                if len(text) == end - start:
                    text, start = text[first.start() :], start + first.start()
                self._start_paragraph(start)
            for tag in self._inlines:
                builder.open_inline(tag.name, self._offset + tag.start)
            self._inlines.clear()
        builder.text(text, self._offset + start, self._offset + end)

    def _start_paragraph(self, start: int) -> None:
        builder = self._builder
        is_bare = self._paragraph_start is None
        opens_item = is_bare and builder.innermost == ITEM and builder.is_block_empty
        self._is_in_text = True
        self._has_paragraph = not (opens_item or builder.innermost in (HEADING, CODE, TABLE))
        if self._has_paragraph:
            if self._paragraph_start is not None:
                start = self._paragraph_start
            elif self._inlines:
                start = self._inlines[0].start
            builder.open_block(PARAGRAPH, self._offset + start)

    def _end_paragraph(self, end: int = 0) -> None:
        if self._has_paragraph:
            self._builder.close_block(end and self._offset + end)
        self._builder.block_edge()
        self._is_in_text = self._has_paragraph = False
        self._paragraph_start = None
        self._inlines.clear()

    def _break(self, event: Event) -> None:
        if event.type == END:
            return
        if self._follows_break and self._builder.innermost not in (HEADING, CODE, TABLE):
            self._end_paragraph()
        self._builder.line_break(self._offset + event.start, self._offset + event.end)
        self._follows_break = True

    def _inline_tag(self, event: Event) -> None:
        if event.type == START:
            self._inlines.append(event)
        elif self._inlines and self._inlines[-1].name == event.name:
            self._inlines.pop()
        else:
            self._builder.close_inline(event.name, self._offset + event.end)

    def _block_tag(self, event: Event, index: int) -> None:
        leaf = self._open[-1] if self._builder.innermost in (HEADING, CODE, TABLE) else None
        if leaf and leaf.partner is not None and index < leaf.partner:
            self._builder.text(" ", self._offset + event.start, self._offset + event.end)
            return
        self._end_paragraph(event.end if event.type == END and event.name == "p" else 0)
        if leaf:  # this is its end tag, or the first edge after a heading that has none
            self._close_blocks(len(self._open) - 1, event.end if index == leaf.partner else 0)
        names = [tag.name for tag in self._open]
        if event.type == END:
            if event.name in names:
                self._close_blocks(len(names) - 1 - names[::-1].index(event.name), event.end)
        elif event.name == "p":
            self._paragraph_start = event.start
        elif kind := self._kind(event, index):
            if kind == ITEM and names[-1:] == ["li"]:
                self._close_blocks(len(names) - 1)
            self._builder.open_block(kind, self._offset + event.start, _HEADINGS.get(event.name))
            self._open.append(event)

    def _kind(self, event: Event, index: int) -> str | None:
        kind = _KINDS.get(event.name)
        if kind not in (HEADING, CODE, TABLE):
            return kind
        # One that is never closed, or a table that only lays out a page, must not swallow prose.
        if event.partner is None:
            return kind if kind == HEADING else None
        if kind == TABLE:
            inside = (self._events[each] for each in range(index + 1, event.partner))
            return None if _role(event) == "presentation" or _lays_out_prose(inside) else kind
        return kind

    def _close_blocks(self, depth: int, end: int = 0) -> None:
        """Leave `depth` blocks open. The outermost of those that are closed reaches to `end`."""
        while len(self._open) > depth:
            self._open.pop()
            self._builder.close_block(self._offset + end if end and len(self._open) == depth else 0)


def _character(reference: str) -> tuple[str, int]:
    """What a reference stands for, and its length. Of `&copy2020`, only `&copy` is one."""
    shown = unescape(reference)
    rest = len(shown) - 1 if len(shown) > 1 and reference.endswith(shown[1:]) else 0
    return shown[: len(shown) - rest].translate(LINE_ENDS_AS_SPACES), len(reference) - rest


def _lays_out_prose(events: Iterable[Event]) -> bool:
    """Whether a table with these contents is a page's layout, and holds no data."""
    cells, has_header = [0], False
    for event in events:
        if event.name == "table" or event.name in _HEADINGS:
            return True
        if event.type == TEXT:
            cells[-1] += event.end - event.start
        elif event.type == START and event.name in ("td", "th"):
            cells.append(0)
            has_header |= event.name == "th"
    return not has_header and (len(cells) <= 2 or max(cells) > _LONGEST_CELL)


def _role(event: Event) -> str:
    return ((event.attributes or {}).get("role") or "").lower()


def _is_hidden(event: Event) -> bool:
    is_marked = "hidden" in (event.attributes or {})
    return event.name in _NOT_TEXT or is_marked or _role(event) == "navigation"
