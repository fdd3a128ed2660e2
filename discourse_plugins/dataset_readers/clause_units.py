"""The reader for the model that finds relations between clauses."""

from itertools import pairwise
from typing import Any

import numpy as np
from allennlp.data import DatasetReader, Instance

from discourse_plugins.dataset_readers.augmentation import Form
from discourse_plugins.dataset_readers.relations import RelationReader
from discourse_plugins.dataset_readers.sentences import with_sentences
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import ALL, sentence_index


@DatasetReader.register("relation_clauses")
class ClauseReader(RelationReader):
    """One Instance a document. Takes `keep_linked` and the settings of `discourse_corpus` too.

    # Parameters

    cut_at_arguments : `bool`, optional (default = `False`)
        In place of EDUs, which PDTB-3 lacks, learn units that end at the edges of arguments.
        They give the answer away, so they are for training only, and no model is `given` them.
    """

    def __init__(self, cut_at_arguments: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._cut_at_arguments = cut_at_arguments

    def gold_instance(
        self, document: Document, form: Form | None = None, **details: Any
    ) -> Instance:
        if self._cut_at_arguments and document.has("relations"):
            cut = with_clause_units(
                with_sentences(document, self.language), self.subset.name == ALL
            )
            document = cut if document.has("sentences") else cut.replace(sentences=None)
        return super().gold_instance(document, form, **details)


def with_clause_units(document: Document, all_relations: bool = False) -> Document:
    """EDUs that cut each sentence wherever an argument starts or ends.

    Only the relations inside a sentence count, unless `all_relations`.
    """
    words = Words(document.text)
    pieces = [
        piece
        for relation in document.relations
        if all_relations or sentence_index(document.sentences, relation) is not None
        for piece in (*relation.arg1, *relation.arg2)
    ]
    sentences = words.covering(document.sentences)
    in_sentence = np.zeros(len(words), bool)
    for start, end in sentences:
        in_sentence[start:end] = True
    cuts = np.union1d(sentences, words.covering(pieces)).tolist()
    units = [(start, end) for start, end in pairwise(cuts) if in_sentence[start]]
    return document.replace(edus=words.offsets(units), rst=None, annotated_rst=None)
