"""Pairs each gold document with its prediction."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

from discourse_plugins.errors import InputError
from discourse_plugins.formats.markup.unmarked import without_markup
from discourse_plugins.scoring.positions import visible_text
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

DocumentPair = tuple[Document, Document]


def pair_documents(gold: Sequence[Document], predicted: Sequence[Document]) -> list[DocumentPair]:
    """Pair by id, in gold's order. Two lone documents pair whatever their ids.

    Raises InputError unless every document has exactly one partner, since leaving out the hard
    ones would raise the score.
    """
    for side, documents in (("gold", gold), ("predicted", predicted)):
        if not documents:
            raise InputError(f"the {side} side has no documents")
        ids = Counter(document.id for document in documents)
        if repeated := [name for name, count in ids.items() if count > 1]:
            raise InputError(
                f"the {side} side repeats the id {listed(repeated)}",
                remedy="Give each document one id of its own, and keep one format in a folder.",
            )
    if len(gold) == len(predicted) == 1:
        return [_on_one_text(gold[0], predicted[0])]
    by_id = {document.id: document for document in predicted}
    gold_ids = {document.id for document in gold}
    faults = []
    if missing := [document.id for document in gold if document.id not in by_id]:
        faults.append(f"the prediction is missing for {listed(missing)}")
    if extra := [name for name in by_id if name not in gold_ids]:
        faults.append(f"there is no gold document for {listed(extra)}")
    if faults:
        raise InputError(
            ", and ".join(faults),
            remedy="Documents are paired by id: give both sides the same documents.",
        )
    return [_on_one_text(document, by_id[document.id]) for document in gold]


def _on_one_text(gold: Document, predicted: Document) -> DocumentPair:
    """A tree file has no markup, so its partner must lose its own before they are compared."""
    if gold.markup == predicted.markup or visible_text(gold) == visible_text(predicted):
        return gold, predicted
    return without_markup(gold), without_markup(predicted)


def differs_in_words_only(gold: Document, predicted: Document) -> bool:
    """Whether these are two CoNLL documents of one name whose word columns disagree."""
    return (
        gold.id == predicted.id
        and all(
            side.has("words", "clusters") and not side.has("edus") for side in (gold, predicted)
        )
        and visible_text(gold) != visible_text(predicted)
    )


def by_word_position(gold: Document, predicted: Document) -> Document:
    """The predicted clusters on gold's text, word for word, as the reference scorer sees them."""
    if len(gold.words) != len(predicted.words):
        raise InputError(
            f"document {gold.id!r} has {len(gold.words)} words in gold and "
            f"{len(predicted.words)} in the prediction",
            remedy="CoNLL files are compared by word position: give both the same rows.",
        )
    starts, ends = [word.start for word in predicted.words], [word.end for word in predicted.words]

    def moved(span: Offsets) -> Offsets:
        first = max(0, bisect_right(starts, span[0]) - 1)
        last = min(len(ends) - 1, bisect_left(ends, span[1]))
        return gold.words[first].start, gold.words[last].end

    return Document(
        gold.text, predicted.id, clusters=[map(moved, cluster) for cluster in predicted.clusters]
    )


def listed(names: Iterable[str], limit: int = 5) -> str:
    shown = [repr(name) for name in names]
    rest = f" and {len(shown) - limit} more" if len(shown) > limit else ""
    return ", ".join(shown[:limit]) + rest
