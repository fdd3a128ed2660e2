"""CoNLL-U, the format of Universal Dependencies, with CorefUD's entities and DISRPT's labels."""

from discourse_plugins.formats.conllu_reader import read_conllu
from discourse_plugins.formats.conllu_writer import write_conllu

__all__ = ["HELD_LAYERS", "OPENING", "read_conllu", "write_conllu"]

# Of the relations, it holds only the connectives.
HELD_LAYERS = (
    *("sentences", "words", "word_tags", "clusters", "mentions"),
    *("edus", "connectives", "relations"),
)
# A comment that only this format has tells even a file whose first row is far down. Otherwise it
# is the first row, whose last column is not rsd's and whose HEAD is followed by no `_r` or `_m`.
OPENING = (
    r"(?:#.*\n\s*)*?#[ \t]*(?:newdoc(?:[ _]id[ \t]*=|\s*\n)|(?:sent_id|global\.entity)[ \t]*=)"
    r"|(?:#.*\n\s*)*(?:1|1-\d+|0\.1)(?:\t[^\t\n]*){5}\t(?:\d+|_)"
    r"\t(?!(?-i:ROOT)\t|[^\t\n]*_[rm]\t)[^\t\n]*(?:\t[^\t\n]*){2}(?:\s*\Z|[\t\r]*\n)"
)
