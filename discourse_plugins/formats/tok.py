"""DISRPT's .tok files: CoNLL-U with no sentences and no syntax. The CoNLL-U reader reads them."""

from __future__ import annotations

from discourse_plugins.formats.conllu_rows import FORM, MISC, MULTIWORD, NO_VALUE
from discourse_plugins.formats.conllu_writer import document_comment, sentence_of
from discourse_plugins.formats.detokenising import detokenise
from discourse_plugins.formats.disrpt_labels import add_labels
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.tokens import written_words
from discourse_plugins.structures.document import Document


def write_tok(document: Document, note: Note = ignore) -> str:
    """Write a document's tokens with their labels. Several results may be joined into one file.

    Args:
        document: Its own `words` are never cut. EDUs become `Seg=`, and connectives `Conn=`.
        note: Is told what is left out or changed.

    Returns:
        The file's text.
    """
    words, lines = written_words(document, note), [document_comment(document, note)]
    if words:
        run, word_rows = sentence_of(document, words, range(len(words)), note)
        for row in run.rows:
            row.cells[FORM + 1 :] = [NO_VALUE] * (MISC - FORM)
        add_labels(document, words, word_rows, note)
        for token, rows in run.tokens():
            # A multiword token needs its own line only where its words do not spell it.
            is_spelt = "".join(row.cells[FORM] for row in rows) == token.cells[FORM]
            kept = [token, *rows] if token.kind == MULTIWORD and not is_spelt else rows
            lines += ("\t".join(row.cells) for row in kept)
    if detokenise([[document.text[start:end] for start, end in words]])[0] != document.text:
        note("left out: the text's exact spacing and line breaks")
    return "".join(f"{line}\n" for line in lines) + "\n"
