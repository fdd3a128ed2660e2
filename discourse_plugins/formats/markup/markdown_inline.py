"""The emphasis, links, code and tags inside one block of Markdown."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from markdown_it import MarkdownIt, rules_inline
from markdown_it.token import Token

from discourse_plugins.formats.markup.aligned import AlignedText
from discourse_plugins.formats.markup.html import LINE_ENDS_AS_SPACES
from discourse_plugins.formats.markup.page import PageBuilder

InlineRule = Callable[[rules_inline.StateInline, bool], bool]

_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
# Any other name in angle brackets is text unless it has an end tag, as in `List<String>`.
_HTML_NAMES = {
    *("a", "b", "br", "code", "div", "em", "font", "hr", "i", "img", "input", "kbd", "li", "p"),
    *("s", "small", "source", "span", "strong", "sub", "sup", "u", "wbr"),
}


def record_places(parser: MarkdownIt) -> None:
    """Make the parser's inline tokens tell where they end, where their content does not."""
    parser.inline.ruler2.disable("fragments_join")
    for name, rule in {
        "link": rules_inline.link,
        "image": rules_inline.image,
        "autolink": rules_inline.autolink,
        "backticks": rules_inline.backtick,
    }.items():
        parser.inline.ruler.at(name, _recording_end(rule))


def _recording_end(rule: InlineRule) -> InlineRule:
    def recording(state: rules_inline.StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        is_matched = rule(state, silent)
        if len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return is_matched

    return recording


def add_inline(builder: PageBuilder, content: AlignedText, tokens: Sequence[Token]) -> None:
    """Add what the `tokens` of a block's `content` show to a page."""
    text, position = content.text, 0
    tags = (_TAG.match(token.content) for token in tokens if token.type == "html_inline")
    html_names = _HTML_NAMES | {tag[2].lower() for tag in tags if tag and tag[1]}
    is_in_script = False

    def show(start: int, end: int) -> None:
        for line in re.compile(r"[^\n]+|\n").finditer(text, start, end):
            builder.text(line[0].translate(LINE_ENDS_AS_SPACES), *content.source_span(*line.span()))

    for token in tokens:
        written = token.content if token.type in ("text", "html_inline") else token.markup
        if token.type in ("softbreak", "hardbreak"):
            written = "\n"
        elif token.type == "link_open":
            written = "<" if token.markup == "autolink" else "["
        if "end" in token.meta:
            start, position = position, token.meta["end"]
        elif written:
            start = text.index(written, position)
            position = start + len(written)
        else:
            continue
        source_start, source_end = content.source_span(start, position)
        tag = _TAG.match(token.content) if token.type == "html_inline" else None
        name = tag[2].lower() if tag else token.tag

        if name in ("script", "style") and name in html_names:
            is_in_script = bool(tag and not tag[1])
        elif is_in_script:
            continue
        elif token.type == "text" or (tag and name not in html_names):
            show(start, position)
        elif token.type == "text_special":
            builder.text(token.content.translate(LINE_ENDS_AS_SPACES), source_start, source_end)
        elif token.type == "code_inline":
            opening, ticks = text.index(token.markup, start), len(token.markup)
            builder.open_inline(name, content.source_span(opening, position)[0])
            show(opening + ticks, position - ticks)
            builder.close_inline(name, source_end)
        elif name == "br":
            builder.line_break(source_start, source_end)
        elif token.nesting < 0 or (tag and tag[1]):
            builder.close_inline(name, source_end)
        elif token.nesting > 0 or (tag and name != "img"):
            builder.open_inline(name, source_start)
