"""CoNLL-2012 coreference files, and OntoGUM's three columns of number, word and marks."""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from discourse_plugins.errors import DiscourseError, FormatError
from discourse_plugins.formats.brackets import word_brackets
from discourse_plugins.formats.edu_text import printable
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.text import numbered_lines
from discourse_plugins.formats.tokens import cut_at_edges
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers.coreference import MARKED_ENTITIES
from discourse_plugins.structures.span import VISIBLE, Offsets

BEGIN = re.compile(r"^[ \t\ufeff]*#[ \t]*begin document\b(.*)", re.IGNORECASE | re.MULTILINE)
# The keys in `word_tags` of columns 5 to 11.
TAGS = ("pos", "parse", "lemma", "frameset", "word_sense", "speaker", "named_entities")

_END = re.compile(r"\s*#\s*end document\b", re.IGNORECASE)
_NAME = re.compile(r"\((.*)\)\s*;?\s*(?:part\s+(\d{1,9}))?", re.IGNORECASE)
_MARK = re.compile(r"\((\d+)(\))?|(\d+)\)")
_NO_VALUE = ("-", "_", "*", "")


class _Row(NamedTuple):
    line: int
    after_blank: bool
    cells: list[str]

    @property
    def word_column(self) -> int:
        return 1 if len(self.cells) == 3 else 3


def read_conll(
    text: str,
    id: str = "",
    note: Note = ignore,
    on_error: Callable[[DiscourseError], None] | None = None,
) -> Iterator[Document]:
    """Each document, named by its `#begin document` line or else by `id`.

    `(name); part 000` gives the id `name`, and `(name); part 001` gives `name-part001`.
    The text is the words joined by spaces. Repeated mentions are all kept.
    """
    for position, (name, rows) in enumerate(_blocks(text), 1):
        try:
            document = _document(rows, name or (id if position == 1 else f"{id}-{position}"), note)
        except DiscourseError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield document


def _blocks(text: str) -> Iterator[tuple[str, list[_Row]]]:
    name, begun_at, after_blank = "", 0, False
    rows: list[_Row] | None = None
    for number, line in numbered_lines(text):
        if begin := BEGIN.match(line):
            if rows is not None:
                break
            name, begun_at, rows = _id(begin[1].strip()), number, []
        elif _END.match(line) and rows is not None:
            yield name, rows
            rows = None
        elif line.strip() and not line.lstrip().startswith("#"):
            if rows is None:
                raise FormatError("this line is outside every #begin document", line=number)
            cells = [cell.strip() for cell in line.strip().split("\t")]
            rows.append(_Row(number, after_blank, cells if len(cells) > 2 else line.split()))
        after_blank = not line.strip() or (after_blank and line.lstrip().startswith("#"))
    if rows is not None:
        raise FormatError("this document has no #end document", line=begun_at)


def _id(header: str) -> str:
    if not (match := _NAME.fullmatch(header)):
        return header
    part = int(match[2] or 0)
    return f"{match[1]}-part{part:03}" if part else match[1]


def _document(rows: list[_Row], id: str, note: Note) -> Document:
    for row in rows:
        if len(row.cells) in (1, 2, 4) or row.word_column != rows[0].word_column:
            raise FormatError(
                f"this row has {len(row.cells)} columns",
                remedy="Give every row document, part, number, word and, last, coreference.",
                line=row.line,
            )
    # A word that is missing keeps its place, so that the others keep their numbers.
    tokens = [row.cells[row.word_column] for row in rows]
    tokens = [token if VISIBLE.search(token) else "_" for token in tokens]
    starts = list(itertools.accumulate((len(token) + 1 for token in tokens), initial=0))
    words = [(start, end - 1) for start, end in itertools.pairwise(starts)]
    firsts = [i for i in range(len(rows)) if i == 0 or _opens_sentence(rows[i], rows[i - 1])]
    sentences = [(starts[a], starts[b] - 1) for a, b in itertools.pairwise([*firsts, len(rows)])]
    unbroken = len(sentences) == 1 and len(rows[0].cells) == 3
    tags = {}
    if all(len(row.cells) > 4 + len(TAGS) for row in rows):
        columns = {name: [row.cells[at] for row in rows] for at, name in enumerate(TAGS, 4)}
        tags = {name: column for name, column in columns.items() if set(column) - {*_NO_VALUE}}
    if any(
        cell not in _NO_VALUE for row in rows for cell in row.cells[4 + len(tags and TAGS) : -1]
    ):
        note("left out: predicate-argument and other extra columns")
    return Document(
        " ".join(tokens),
        id,
        words=words,
        sentences=None if unbroken else sentences,
        clusters=_clusters(rows, words),
        word_tags=tags or None,
    )


def _opens_sentence(row: _Row, previous: _Row) -> bool:
    """A blank line is a stray one where the words' numbers run on across it."""
    if not row.after_blank:
        return False
    before, number = (each.cells[each.word_column - 1][:9] for each in (previous, row))
    return not (before.isdecimal() and number.isdecimal() and int(number) == int(before) + 1)


def _clusters(rows: list[_Row], words: list[Offsets]) -> list[list[Offsets]]:
    clusters: dict[str, list[Offsets]] = {}
    unclosed: dict[str, list[int]] = {}
    for index, row in enumerate(rows):
        if (marks := row.cells[-1]) in _NO_VALUE:
            continue
        if _MARK.sub("", marks).strip("|"):
            raise FormatError(
                f"{marks!r} is not a coreference mark such as (7, 7), (7) or -", line=row.line
            )
        for opened, at_once, closed in _MARK.findall(marks):
            entity = opened or closed
            mentions = clusters.setdefault(entity, [])
            if opened:
                unclosed.setdefault(entity, []).append(index)
            if at_once or closed:
                if not unclosed.get(entity):
                    raise FormatError(
                        f"{entity}) closes a mention that was never opened", line=row.line
                    )
                mentions.append((words[unclosed[entity].pop()][0], words[index][1]))
    for entity, indices in unclosed.items():
        if indices:
            raise FormatError(
                f"({entity} opens a mention that is never closed", line=rows[indices[0]].line
            )
    return [sorted(mentions) for mentions in clusters.values()]


def write_conll(document: Document, note: Note = ignore) -> str:
    if document.cluster_scope == MARKED_ENTITIES:
        # The file that it came from had its singletons among the clusters.
        alone = sorted(set(document.mentions).difference(*document.clusters))
        document = document.replace(clusters=[*document.clusters, *([each] for each in alone)])
    words = _words(document, note)
    brackets = word_brackets(document.clusters, words, note)
    marks = ["|".join(itertools.chain(*own)) or "-" for own in brackets]
    tags = document.word_tags if words == list(document.words) else {}
    if lost := [name for name in document.word_tags if name not in TAGS or name not in tags]:
        note(f"left out: the word tags {', '.join(lost)}")
    id = printable(document.id, note)
    split = re.fullmatch(r"(.+)-part(?!000)([0-9]{3})", id)
    name, part = (split[1], int(split[2])) if split else (id, 0)
    lines = [f"#begin document ({name}); part {part:03}\n"]
    label = _cell(name.lstrip("#"), ignore)
    edges = sorted({edge for sentence in document.sentences for edge in sentence})
    numbered = itertools.groupby(range(len(words)), lambda i: bisect.bisect(edges, words[i][0]))
    for _, indices in numbered:
        for number, index in enumerate(indices):
            word = _cell(document.text[slice(*words[index])], note)
            columns = [_cell(tags[key][index], note) if key in tags else "-" for key in TAGS]
            cells = [label, str(part), str(number), word, *columns, marks[index]]
            lines.append("\t".join(cells) + "\n")
        lines.append("\n")
    if " ".join(document.text[start:end] for start, end in words) != document.text:
        note("left out: the text's exact spacing and line breaks")
    return "".join([*lines, "#end document\n"])


def _cell(value: str, note: Note) -> str:
    parts = printable(value, note).split()
    if len(parts) > 1:
        note("white space inside a word or tag is written as _")
    return "_".join(parts) or "-"


def _words(document: Document, note: Note) -> list[Offsets]:
    """The document's words, or else runs of non-space, cut at mention and sentence edges."""
    text = document.text
    whole = (
        document.words if document.has("words") else (m.span() for m in re.finditer(r"\S+", text))
    )
    words = cut_at_edges(text, whole, itertools.chain(document.sentences, *document.clusters))
    if document.has("words") and len(words) != len(document.words):
        note("words are cut where a mention or sentence ends inside them")
    return words
