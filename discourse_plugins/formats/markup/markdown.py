"""CommonMark, with tables, strikethrough and front matter."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from discourse_plugins.formats.markup.aligned import AlignedText, Piece
from discourse_plugins.formats.markup.html import HtmlReader
from discourse_plugins.formats.markup.markdown_inline import add_inline, record_places
from discourse_plugins.formats.markup.page import MAX_DEPTH, Page, PageBuilder
from discourse_plugins.structures.block import (
    CODE,
    HEADING,
    ITEM,
    LIST,
    PARAGRAPH,
    QUOTATION,
    TABLE,
)
from discourse_plugins.structures.span import LINE_END

_CONTAINERS = {"ul": LIST, "ol": LIST, "li": ITEM, "blockquote": QUOTATION}
# Its first line must be a setting, or a paragraph between two rules would pass for it.
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?:[ \t]*(?:#.*)?\n)*+[\w\"'.-]+[ \t]*[:=].*\n(?:.*\n)*?"
    r"(?:\1|\.\.\.)[ \t]*(?=\n|\Z)"
)
_CONTAINER_PREFIX = re.compile(r"[\s>]*")
_MARKER = re.compile(r"[-*+]|\d+[.)]")


def read_markdown(source: str) -> Page:
    """The text that the rendered page would show, less its images, and its blocks."""
    return _MarkdownReader(source).read()


@cache
def _parser() -> MarkdownIt:
    # The parser drops what lies deeper than its limit, so ours must be met first.
    parser = _AnyLinkParser("commonmark", {"maxNesting": MAX_DEPTH + 2})
    parser.enable(["table", "strikethrough"])
    # Each block's content is parsed when it is read, so few tokens are held at once.
    parser.core.ruler.enableOnly(["normalize", "block"])
    record_places(parser)
    return parser


class _AnyLinkParser(MarkdownIt):
    """No address is followed or written out, so none needs to be checked or rewritten."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


class _MarkdownReader:
    """The parser gives each block's lines. The columns are found by looking for its content."""

    def __init__(self, source: str) -> None:
        first = int(source.startswith("\ufeff"))
        self._lines = re.split(LINE_END, source[first:].replace("\0", "\ufffd"))
        self._line_starts = [first, *(match.end() for match in re.finditer(LINE_END, source))]
        self._builder = PageBuilder()
        self._environment: dict[str, Any] = {}
        self._cursor = 0, 0  # the line and the column that have been read up to

    def read(self) -> Page:
        text = "\n".join(self._lines)
        if front_matter := _FRONT_MATTER.match(text):
            text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
        tokens = _parser().parse(text, self._environment)
        for index, token in enumerate(tokens):
            if token.tag in _CONTAINERS:
                self._container(token)
            elif token.type in ("paragraph_open", "heading_open"):
                self._prose(token, tokens[index + 1])
            elif token.type in ("fence", "code_block"):
                self._code(token)
            elif token.type == "html_block":
                self._html(token)
            elif token.type == "table_open":
                self._table(token, (tokens[each] for each in range(index, len(tokens))))
        return self._builder.page()

    def _container(self, token: Token) -> None:
        if token.nesting < 0:
            self._builder.close_block()
            return
        kind, line = _CONTAINERS[token.tag], _lines_of(token)[0]
        pattern = re.compile(">") if kind == QUOTATION else _MARKER
        marker = pattern.search(self._lines[line], self._column(line))
        assert marker
        self._builder.open_block(kind, self._line_starts[line] + marker.start())
        if kind != LIST:  # a list's marker is also its first item's
            self._cursor = line, marker.end()

    def _prose(self, token: Token, inline: Token) -> None:
        builder, line = self._builder, _lines_of(token)[0]
        if token.markup.startswith("#"):
            column = self._lines[line].index("#", self._column(line))
            start = self._line_starts[line] + column
            self._cursor = line, column + len(token.markup)
            content = self._find(inline.content, line)
        else:
            content = AlignedText(self._content(inline.content, line))
            start = content.source_span(0, 1)[0] if content.text else self._line_starts[line]
        is_whole_item = token.hidden and builder.is_block_empty
        if token.tag != "p":
            builder.open_block(HEADING, start, int(token.tag[1]))
        elif not is_whole_item:
            builder.open_block(PARAGRAPH, start)
        self._inline(content)
        if is_whole_item:
            builder.extend_block(self._end(token))
            builder.block_edge()
        else:
            builder.close_block(self._end(token))

    def _code(self, token: Token) -> None:
        line, is_fenced = _lines_of(token)[0], token.type == "fence"
        pieces = list(self._content(token.content, line + is_fenced))
        if is_fenced:
            column = self._lines[line].index(token.markup, self._column(line))
            start = self._line_starts[line] + column
        else:
            start = pieces[0][1] if pieces else self._line_starts[line]
        self._builder.open_block(CODE, start)
        for text, source_start, source_end in pieces:
            if text == "\n":
                self._builder.line_break(source_start, source_end)
            else:
                self._builder.text(text, source_start, source_end)
        self._builder.close_block(self._end(token))

    def _html(self, token: Token) -> None:
        pieces = list(self._content(token.content, _lines_of(token)[0]))
        if pieces:
            # Spaces stand where the lines have the marks of a quotation or a list around them.
            ends = [pieces[0][1], *(start + len(text) for text, start, _ in pieces)]
            padded = (
                " " * (start - end) + text
                for (text, start, _), end in zip(pieces, ends, strict=False)
            )
            HtmlReader(self._builder, "".join(padded), pieces[0][1]).read()

    def _table(self, table: Token, tokens: Iterator[Token]) -> None:
        line = _lines_of(table)[0]
        prefix = _CONTAINER_PREFIX.match(self._lines[line], self._column(line))
        assert prefix
        self._builder.open_block(TABLE, self._line_starts[line] + prefix.end())
        for token in tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                line = _lines_of(token)[0]
            elif token.type == "inline" and token.content:
                self._inline(self._find(token.content.replace("|", "\\|"), line))
                cell_end = self._line_starts[line] + self._column(line)
                self._builder.text(" ", cell_end, cell_end)
        self._builder.close_block(self._end(table))

    def _inline(self, content: AlignedText) -> None:
        parser = _parser()
        tokens = parser.inline.parse(content.text, parser, self._environment, [])
        add_inline(self._builder, content, tokens)

    def _content(self, content: str, first_line: int) -> Iterator[Piece]:
        """Each line of a block's content is the end of a line of the source."""
        previous_end = None
        for line, text in enumerate(content.split("\n"), first_line):
            if text := text.strip():
                start = self._line_starts[line] + self._lines[line].rindex(text)
                if previous_end is not None:
                    yield "\n", previous_end, previous_end + 1
                previous_end = start + len(text)
                yield text, start, previous_end

    def _find(self, content: str, line: int) -> AlignedText:
        column = self._lines[line].index(content, self._column(line))
        self._cursor = line, column + len(content)
        start = self._line_starts[line] + column
        return AlignedText([(content, start, start + len(content))])

    def _column(self, line: int) -> int:
        return self._cursor[1] if self._cursor[0] == line else 0

    def _end(self, token: Token) -> int:
        filled = (line for line in reversed(_lines_of(token)) if self._lines[line].strip())
        line = next(filled, _lines_of(token)[0])
        return self._line_starts[line] + len(self._lines[line].rstrip())


def _lines_of(token: Token) -> range:
    assert token.map
    return range(*token.map)
