"""The lines of a CoNLL-U file, grouped into documents and sentences."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.text import BOM, numbered_lines

NO_VALUE = "_"
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
WORD, MULTIWORD, EMPTY_NODE = "", "-", "."

NumberedLine = tuple[int, str]

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
# DISRPT wrote `newdoc_id` until 2024.
_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:(?:\s+|_)id)?\s*(?:=\s*(.*))?", re.IGNORECASE)


@dataclass(slots=True)
class Row:
    """A word (`3`), a multiword token (`3-4`) or an empty node (`3.1`).

    `last` is the number after the hyphen or dot. `words` is the range of the Document's words
    that the row stands on, which for an empty node is empty.
    """

    cells: list[str]
    kind: str
    number: int
    last: int = 0
    line: int | None = None
    words: tuple[int, int] = (0, 0)

    @classmethod
    def parse(cls, text: str, line: int | None = None) -> Row:
        cells = text.split("\t")
        if len(cells) != 10 or not (id := _ID.fullmatch(cells[ID].strip())):
            raise FormatError(
                "this is not a CoNLL-U row",
                remedy="A row has a word number and nine more columns, with tabs between.",
                line=line,
            )
        if " " in text or "" in cells:
            cells = [cell.strip(" ") or NO_VALUE for cell in cells]
        return cls(cells, id[2] or WORD, int(id[1]), int(id[3] or 0), line)

    def renumber(self, number: int, last: int = 0) -> None:
        self.number, self.last = number, last
        self.cells[ID] = f"{number}{self.kind}{last}" if self.kind else str(number)

    def misc(self, key: str) -> str | None:
        """The value of `key=` in the last column."""
        if key in self.cells[MISC]:
            for item in self.cells[MISC].split("|"):
                name, _, value = item.partition("=")
                if name == key:
                    return value
        return None

    def remove_misc(self, *keys: str) -> None:
        if self.cells[MISC] != NO_VALUE:
            items = self.cells[MISC].split("|")
            kept = (item for item in items if item.partition("=")[0] not in keys)
            self.cells[MISC] = "|".join(kept) or NO_VALUE

    def add_misc(self, key: str, value: str) -> None:
        """Add `key=value` to the last column, in alphabetical order as treebanks have it."""
        items = [] if self.cells[MISC] == NO_VALUE else self.cells[MISC].split("|")
        place = next((at for at, item in enumerate(items) if item > key), len(items))
        items.insert(place, f"{key}={value}")
        self.cells[MISC] = "|".join(items)


@dataclass
class Sentence:
    comments: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def comment(self, *keys: str) -> str | None:
        """The value of the first `# key = value` with one of these keys, which are lower case."""
        found = (line for line in self.comments if comment_key(line) in keys)
        return next((line.partition("=")[2].strip() for line in found), None)

    @property
    def opens_paragraph(self) -> bool:
        return self.comment("newpar", "newpar id", "newpar_id") is not None

    def tokens(self) -> Iterator[tuple[Row, list[Row]]]:
        """Each token as the text spells it, with its one word or several."""
        rows = (row for row in self.rows if row.kind != EMPTY_NODE)
        for token in rows:
            if token.kind == WORD:
                yield token, [token]
                continue
            numbers = range(token.number, token.last + 1)
            words = [row for _, row in zip(numbers, rows, strict=False) if row.kind == WORD]
            if not words or len(words) != len(numbers):
                raise FormatError(
                    f"the multiword token {token.cells[ID]} is not followed by its words",
                    line=token.line,
                )
            yield token, words


def comment_key(comment: str) -> str:
    return comment[1:].partition("=")[0].strip().lower()


def split_documents(text: str) -> Iterator[tuple[str, list[NumberedLine]]]:
    """Each document's name, which may be empty, and its lines except blanks and `# newdoc`."""
    name: str | None = None
    lines: list[NumberedLine] = []
    for number, line in numbered_lines(text):
        # Files that were joined may each bring a byte order mark.
        if not (line := line.lstrip(BOM).strip()):
            continue
        if line[0] == "#" and (opening := _NEW_DOCUMENT.fullmatch(line)):
            # The comments since the last row belong to the sentence that opens this document.
            end = len(lines)
            while end and lines[end - 1][1][0] == "#":
                end -= 1
            if end or name is not None:
                yield name or "", lines[:end]
                lines = lines[end:]
            name = opening[1] or ""
        else:
            lines.append((number, line))
    if name is not None or any(line[0] != "#" for _, line in lines):
        yield name or "", lines


def read_sentences(lines: Iterable[NumberedLine]) -> list[Sentence]:
    """Group the rows into sentences by their numbers, so that a stray blank line does no harm."""
    # The conllu package is not used, because it is much slower and its errors name no line.
    sentences: list[Sentence] = []
    comments: list[str] = []
    word_count = 0
    for number, line in lines:
        if line[0] == "#":
            comments.append(line)
            continue
        row = Row.parse(line, number)
        words_before = row.number if row.kind == EMPTY_NODE else row.number - 1
        if not sentences or (word_count and not words_before):
            sentences.append(Sentence(comments))
            comments, word_count = [], 0
        if words_before != word_count:
            raise FormatError(
                f"this row has the number {row.cells[ID]}, where word {word_count + 1} is due",
                remedy="Number the words of each sentence from 1.",
                line=number,
            )
        word_count += row.kind == WORD
        sentences[-1].rows.append(row)
    if sentences and not word_count:
        raise FormatError("this sentence has no words", line=sentences[-1].rows[0].line)
    return sentences


def all_rows(sentences: Sequence[Sentence]) -> list[Row]:
    return [row for sentence in sentences for row in sentence.rows]
