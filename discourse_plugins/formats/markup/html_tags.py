"""HTML as a list of tags and texts, each with its place in the source."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from html.parser import HTMLParser

START, END, TEXT = range(3)

# Takes the place of a character that the parser must not act on.
_MASK = "\ufffd"
_QUOTED_VALUE = r"""=\s*+(?:"[^"]*+"|'[^']*+')(?=[\s/>]|[\w-]++=)"""
_MARKUP = re.compile(
    rf"(?P<tag></?(?P<name>[a-zA-Z][\w:.-]*+)(?:[\s/](?:{_QUOTED_VALUE}|[^<>=]++|=){{0,400}}+)?>)"
    r"|(?P<comment><!--)|(?P<declaration><[!?][^<>]*+>)|<"
)
_VALUE_OR_QUOTE = re.compile(rf"""({_QUOTED_VALUE})|["']""")
# The parser takes all that follows one of these as its content, up to its end tag.
_RAW_TEXT = ("script", "style", "title", "textarea", "xmp", "iframe", "noembed", "noframes")
_RAW_TEXT_END = re.compile(rf"</({'|'.join(_RAW_TEXT)})\s*>", re.IGNORECASE)


@dataclass(slots=True)
class Event:
    """A start tag, an end tag or a text. `partner` is the index of a start tag's end tag."""

    type: int
    start: int
    end: int
    name: str = ""
    attributes: dict[str, str | None] | None = None
    partner: int | None = None


def read_events(source: str) -> list[Event]:
    """The tags and texts of `source` in order, without its comments and declarations.

    A text keeps its character references, so that it is a slice of the source.
    """
    parser = _Parser(source)
    parser.feed(_mended(source).replace("&", _MASK))
    parser.close()
    unclosed = defaultdict(list)
    for index, event in enumerate(parser.events):
        if event.type == START:
            unclosed[event.name].append(event)
        elif event.type == END and unclosed[event.name]:
            unclosed[event.name].pop().partner = index
    return parser.events


def _mended(source: str) -> str:
    """A copy of the same length, with each `<` or quote that is never closed masked.

    The parser would swallow the text after such a mark, and take quadratic time over many.
    """
    last_comment_end = source.rfind("-->")
    last_ends = {match[1].lower(): match.start() for match in _RAW_TEXT_END.finditer(source)}

    def mend(match: re.Match[str]) -> str:
        if match["tag"]:
            name = match["name"].lower()
            if name in _RAW_TEXT and last_ends.get(name, -1) < match.start():
                return _blank_declaration(match[0])
            return _VALUE_OR_QUOTE.sub(lambda found: found[1] or _MASK, match[0])
        if match["declaration"]:
            # Word ends a comment with `<![endif]-->`, and that must stay the comment's end.
            return _blank_declaration(match[0], kept=3 if match[0].endswith("-->") else 1)
        is_closed = match["comment"] and match.end() <= last_comment_end
        return match[0] if is_closed else _MASK + match[0][1:]

    return _MARKUP.sub(mend, source)


def _blank_declaration(markup: str, kept: int = 1) -> str:
    """Markup that every version of the parser skips, with the same length and line breaks."""
    return "<!" + re.sub("[^\n]", " ", markup[2:-kept]) + markup[-kept:]


class _Parser(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.events: list[Event] = []
        self._source = source
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", source))]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._position()
        end = start + len(self.get_starttag_text() or "")
        self.events.append(Event(START, start, end, tag, dict(attrs) if attrs else None))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        end = self.events[-1].end
        self.events.append(Event(END, end, end, tag))

    def handle_endtag(self, tag: str) -> None:
        start = self._position()
        self.events.append(Event(END, start, self._source.find(">", start) + 1, tag))

    def handle_data(self, data: str) -> None:
        start = self._position()
        self.events.append(Event(TEXT, start, start + len(data)))

    def _position(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column
