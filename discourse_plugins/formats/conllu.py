"""CoNLL-U, the format of Universal Dependencies, with CorefUD's entities and DISRPT's labels."""

from discourse_plugins.formats.conllu_reader import read_conllu
from discourse_plugins.formats.conllu_writer import write_conllu

__all__ = ["HELD_LAYERS", "OPENING", "read_conllu", "write_conllu"]

# Of PDTB relations, the format holds only the connectives.
HELD_LAYERS = (
    *("sentences", "words", "word_tags", "clusters", "mentions"),
    *("edus", "connectives", "relations"),
)
# A file is recognised by a comment that only CoNLL-U has, or else by its first row. rsd has ten
# columns too, but its eighth is `ROOT` or ends in `_r` or `_m`, so such a row does not count.
OPENING = (
    r"(?:#.*\n\s*)*?#[ \t]*(?:newdoc(?:[ _]id[ \t]*=|\s*\n)|(?:sent_id|global\.entity)[ \t]*=)"
    r"|(?:#.*\n\s*)*(?:1|1-\d+|0\.1)(?:\t[^\t\n]*){5}\t(?:\d+|_)"
    r"\t(?!(?-i:ROOT)\t|[^\t\n]*_[rm]\t)[^\t\n]*(?:\t[^\t\n]*){2}(?:\s*\Z|[\t\r]*\n)"
)
