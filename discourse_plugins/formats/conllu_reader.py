"""Documents from CoNLL-U."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from discourse_plugins.errors import DiscourseError
from discourse_plugins.formats import conllu_rows as column
from discourse_plugins.formats.conllu_entities import DECLARATION_KEY, read_entities
from discourse_plugins.formats.conllu_rows import (
    MULTIWORD,
    NO_VALUE,
    Sentence,
    all_rows,
    comment_key,
    read_sentences,
    split_documents,
)
from discourse_plugins.formats.conllu_text import (
    SPACING_KEYS,
    RunningText,
    guess_spacing,
    running_text,
)
from discourse_plugins.formats.disrpt_labels import read_connectives, read_edus, remove_labels
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.structures.document import Document

# The name in `word_tags` of each column. HEAD is `head_id`, because the name `head` is taken by
# the distance to a word's head, which models learn.
COLUMN_TAGS = {
    "lemma": column.LEMMA,
    "upos": column.UPOS,
    "xpos": column.XPOS,
    "feats": column.FEATS,
    "head_id": column.HEAD,
    "deprel": column.DEPREL,
    "deps": column.DEPS,
    "misc": column.MISC,
}
# Three more tags keep the rest of the file: a word's form if the text spells it differently, a
# sentence's comments, and the rows of multiword tokens and empty nodes.
FORM_TAG, COMMENTS_TAG, OTHER_ROWS_TAG = "form", "comments", "other_rows"


def read_conllu(
    text: str,
    id: str = "",
    note: Note = ignore,
    on_error: Callable[[DiscourseError], None] | None = None,
) -> Iterator[Document]:
    """Read a CoNLL-U file, or one of DISRPT's .tok files.

    Args:
        text: The file's text.
        id: Names the documents that no `# newdoc id` names.
        note: Is told what is left out or changed.
        on_error: Takes the error of a faulty document, which then costs only itself.

    Returns:
        Each document, with its sentences and words, its columns in `word_tags`, EDUs and
        connectives if it has DISRPT's `Seg=` and `Conn=`, and clusters and mentions if it has
        CorefUD's `Entity=`.
    """
    declaration = None  # A declaration holds until the end of the file.
    for position, (name, lines) in enumerate(split_documents(text), 1):
        name = name or (id if position == 1 else f"{id}-{position}")
        try:
            sentences = read_sentences(lines)
            if sentences:
                declaration = sentences[0].comment(DECLARATION_KEY) or declaration
            document = _document(sentences, name, declaration, note)
        except DiscourseError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield document


def _document(sentences: list[Sentence], id: str, declaration: str | None, note: Note) -> Document:
    if is_unbroken := _is_unbroken(sentences):
        guess_spacing(sentences[0])
    running, rows = running_text(sentences, note), all_rows(sentences)
    entities = read_entities(rows, running.words, declaration, note)
    is_declared = bool(sentences and sentences[0].comment(DECLARATION_KEY))
    has_coreference = bool(entities) or is_declared
    edus = read_edus(rows, running.words)
    connectives = read_connectives(running.word_rows, running.words, note)
    for row in rows:
        row.remove_misc(*SPACING_KEYS)
        remove_labels(row)
    return Document(
        running.text,
        id,
        sentences=None if is_unbroken else running.sentences,
        words=running.words,
        word_tags=_word_tags(sentences, running) or None,
        edus=edus,
        connectives=connectives,
        clusters=[each for each in entities if len(each) > 1] if has_coreference else None,
        mentions=sorted(set(chain(*entities))) if has_coreference else None,
    )


def _is_unbroken(sentences: Sequence[Sentence]) -> bool:
    """Whether this is a .tok file's document, whose words are numbered as one long sentence."""
    return (
        len(sentences) == 1
        and sentences[0].comment("text", "sent_id") is None
        and all(row.cells[column.HEAD] == NO_VALUE for row in sentences[0].rows)
    )


def _word_tags(sentences: Sequence[Sentence], running: RunningText) -> dict[str, list[str]]:
    word_rows = running.word_rows
    tags = {name: [row.cells[at] for row in word_rows] for name, at in COLUMN_TAGS.items()}
    tags[FORM_TAG] = [
        NO_VALUE if row.cells[column.FORM] == running.text[start:end] else row.cells[column.FORM]
        for row, (start, end) in zip(word_rows, running.words, strict=True)
    ]
    comments: list[list[str]] = [[] for _ in word_rows]
    other_rows: list[list[str]] = [[] for _ in word_rows]
    for sentence in sentences:
        word = next(row.words[0] for row in sentence.rows if row.kind != MULTIWORD)
        comments[word] = [line for line in sentence.comments if comment_key(line) != "text"]
        for row in sentence.rows:
            if row.kind == column.WORD and row is word_rows[row.words[0]]:
                word = row.words[0]
            else:
                # A multiword token goes with its first word, and other rows with the word before.
                owner = row.words[0] if row.kind == MULTIWORD else word
                other_rows[owner].append("\t".join(row.cells))
    for name, lines in (COMMENTS_TAG, comments), (OTHER_ROWS_TAG, other_rows):
        tags[name] = ["\n".join(own) or NO_VALUE for own in lines]
    return {name: row for name, row in tags.items() if set(row) - {NO_VALUE}}
