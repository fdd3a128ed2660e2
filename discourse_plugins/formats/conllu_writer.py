"""Documents as CoNLL-U."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, groupby

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.conllu_entities import (
    DECLARATION,
    DECLARATION_KEY,
    ENTITY_KEYS,
    entity_marks,
    read_entities,
)
from discourse_plugins.formats.conllu_reader import (
    COLUMN_TAGS,
    COMMENTS_TAG,
    FORM_TAG,
    OTHER_ROWS_TAG,
)
from discourse_plugins.formats.conllu_rows import (
    EMPTY_NODE,
    FORM,
    MULTIWORD,
    NO_VALUE,
    WORD,
    Row,
    Sentence,
    all_rows,
    comment_key,
)
from discourse_plugins.formats.conllu_text import NEW_PARAGRAPH, SPACING_KEYS, escaped
from discourse_plugins.formats.disrpt_labels import add_labels
from discourse_plugins.formats.edu_text import printable
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.tokens import written_words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import PARAGRAPH_BREAK, Offsets

_HELD_TAGS = (*COLUMN_TAGS, FORM_TAG, COMMENTS_TAG, OTHER_ROWS_TAG)
_PLAIN_GAP = re.compile("[ \u00a0\u2000-\u200a\u202f\u3000]*")


def write_conllu(document: Document, note: Note = ignore) -> str:
    """Write a document as CoNLL-U. Several results may be joined into one file.

    Args:
        document: Its own `words` are never cut. Without any, it is tokenised so that every
            sentence, EDU and mention starts and ends with a token.
        note: Is told what is left out or changed.

    Returns:
        The file's text.
    """
    words = written_words(document, note)
    if lost := [name for name in document.word_tags if name not in _HELD_TAGS]:
        note(f"left out: the word tags {', '.join(lost)}")
    if words and not document.sentences:
        note("there are no sentences, so each paragraph is written as one")
    edges = sorted(set(chain(*(document.sentences or document.paragraphs))))
    grouped = groupby(range(len(words)), lambda index: bisect_right(edges, words[index][0]))
    sentences, word_rows = [], []
    for _, indices in grouped:
        sentence, own_rows = sentence_of(document, words, list(indices), note)
        sentences.append(sentence)
        word_rows += own_rows
    if sentences:
        add_labels(document, words, word_rows, note)
        _mark_entities(document, words, sentences, word_rows, note)
        _mark_text(document.text, printable(document.id, note), words, sentences)
    lines = [document_comment(document, note)]
    for sentence in sentences:
        lines += [*sentence.comments, *("\t".join(row.cells) for row in sentence.rows), ""]
    return "".join(f"{line}\n" for line in lines)


def document_comment(document: Document, note: Note) -> str:
    id = printable(document.id, note)
    return f"# newdoc id = {id}" if id else "# newdoc"


def sentence_of(
    document: Document, words: Sequence[Offsets], indices: Sequence[int], note: Note
) -> tuple[Sentence, list[Row]]:
    """The sentence of these words as `word_tags` has it, and the row of each word."""

    def tag(name: str, index: int) -> str:
        return document.word_tags[name][index] if name in document.word_tags else NO_VALUE

    def lines(name: str, index: int) -> list[str]:
        kept = tag(name, index)
        return [] if kept == NO_VALUE else [printable(line, note) for line in kept.split("\n")]

    rows, word_rows, number = [], [], 0
    for index in indices:
        number += 1
        form = tag(FORM_TAG, index)
        form = document.text[slice(*words[index])] if form == NO_VALUE else form
        cells = [str(number), form, *(tag(name, index) for name in COLUMN_TAGS)]
        row = Row([_cell(cell, note) for cell in cells], WORD, number, words=(index, index + 1))
        rows.append(row)
        word_rows.append(row)
        # These rows are renumbered, because the sentences may have changed since they were read.
        for other in map(Row.parse, lines(OTHER_ROWS_TAG, index)):
            other.words = row.words
            if other.kind == MULTIWORD:
                other.renumber(row.number, row.number + other.last - other.number)
            elif other.kind == EMPTY_NODE:
                is_after = other.number > 0
                other.words = index + is_after, index + is_after
                other.renumber(number if is_after else number - 1, other.last)
            else:
                number += 1
                other.renumber(number)
            rows.append(other)
    rows.sort(key=lambda row: (row.number, (MULTIWORD, WORD, EMPTY_NODE).index(row.kind), row.last))
    comments = [
        line if line[:1] == "#" else f"# {line}" for line in lines(COMMENTS_TAG, indices[0])
    ]
    return Sentence(comments, rows), word_rows


def _cell(value: str, note: Note) -> str:
    if value.isprintable():
        return value.strip() or NO_VALUE
    if (cell := printable(value, note).replace("\t", " ")) != value and len(value.split()) > 1:
        note("a tab or line break inside a word or tag is written as a space")
    return cell or NO_VALUE


def _mark_entities(
    document: Document,
    words: Sequence[Offsets],
    sentences: Sequence[Sentence],
    word_rows: Sequence[Row],
    note: Note,
) -> None:
    """Write the clusters as `Entity=` brackets.

    The input's own brackets also give entity types and heads, which a Document does not hold. So
    they are kept as they are if they still describe the same clusters.
    """
    entities = _in_order([*document.clusters, *([mention] for mention in document.mentions)])
    rows, declaration = all_rows(sentences), sentences[0].comment(DECLARATION_KEY)
    has_coreference = document.has("clusters") or document.has("mentions")
    if entities or has_coreference == bool(declaration):
        with suppress(FormatError):
            if _in_order(read_entities(rows, words, declaration, ignore)) == entities:
                return
    for row in rows:
        row.remove_misc(*ENTITY_KEYS)
    kept = [line for line in sentences[0].comments if comment_key(line) != DECLARATION_KEY]
    sentences[0].comments = [DECLARATION, *kept] if has_coreference else kept
    for row, marks in zip(word_rows, entity_marks(entities, words, note), strict=True):
        if marks:
            row.add_misc("Entity", marks)


def _in_order(entities: Sequence[Sequence[Offsets]]) -> list[list[Offsets]]:
    """The entities in text order, without a singleton whose mention is also in a cluster."""
    clusters = [sorted(mentions) for mentions in entities if len(mentions) > 1]
    singletons = set(chain(*entities)) - set(chain(*clusters))
    return sorted([*clusters, *([mention] for mention in singletons)])


def _mark_text(text: str, id: str, words: Sequence[Offsets], sentences: Sequence[Sentence]) -> None:
    """Record every character between the tokens, and add the comments that UD requires."""
    gaps = [
        text[end:start]
        for (_, end), (start, _) in zip([(0, 0), *words], [*words, (len(text), 0)], strict=True)
    ]
    for number, sentence in enumerate(sentences, 1):
        shown: list[str] = []
        for token, own_rows in sentence.tokens():
            first, end = own_rows[0].words[0], own_rows[-1].words[1]
            token.remove_misc(*SPACING_KEYS)
            if not first and gaps[0]:
                token.add_misc("SpacesBefore", escaped(gaps[0]))
            # A file that was read with no paragraph marks gets none on its first sentence.
            opens = PARAGRAPH_BREAK.search(gaps[first]) if first else not _was_read(sentence)
            if opens and shown:
                token.add_misc("NewPar", "Yes")
            elif opens and not sentence.opens_paragraph:
                sentence.comments.append("# newpar")
            gap = gaps[end]
            if gap not in (("",) if end == len(words) else ("", " ", NEW_PARAGRAPH)):
                token.add_misc("SpacesAfter", escaped(gap))
            elif not gap and end < len(words):
                token.add_misc("SpaceAfter", "No")
            shown += token.cells[FORM], gap if _PLAIN_GAP.fullmatch(gap) else " "
        if sentence.comment("sent_id") is None:
            name = re.sub(r"[\s/]+", "_", id)
            sentence.comments.append(f"# sent_id = {name}{'-' if name else ''}{number}")
        sentence.comments.append(f"# text = {''.join(shown[:-1])}")


def _was_read(sentence: Sentence) -> bool:
    return sentence.comment("sent_id") is not None
