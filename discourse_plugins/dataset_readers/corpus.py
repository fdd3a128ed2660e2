"""The reader that makes one Instance of each document."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Optional, TypeVar

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance, TokenIndexer

from discourse_plugins.dataset_readers.augmentation import Form, in_form
from discourse_plugins.dataset_readers.example import document_instance
from discourse_plugins.dataset_readers.sentences import with_sentences
from discourse_plugins.dataset_readers.splits import Split, sibling_splits
from discourse_plugins.errors import InputError, located
from discourse_plugins.formats.corpora.any import read_corpus
from discourse_plugins.formats.indexed import IndexedDocuments, json_lines_files
from discourse_plugins.inputs.languages import ENGLISH
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_classes import coarsened, gum_class, rst_dt_class

Item = TypeVar("Item")
_CLASSES = {"gum": gum_class, "rst_dt": rst_dt_class}


@DatasetReader.register("discourse_corpus")
class CorpusReader(DatasetReader):
    """Reads GUM, RST-DT, PDTB-3 and OntoNotes in their own layouts, and any file or folder that
    `discourse convert` reads. So an archive can be evaluated on any of them.

    # Parameters

    token_indexers : `dict[str, TokenIndexer]`, optional
    layers : `list[str]`, optional
        The layers that are needed. Naming them makes GUM quicker to read.
    classes : `str`, optional
        `gum` or `rst_dt` maps RST relation names to that corpus's coarse classes. GUM and
        RST-DT in their own layouts are always mapped.
    split : `Split`, optional
        `random` or `fold`, in place of the corpus's own train, dev and test.
    half : `int`, optional
        Keep only the even (0) or odd (1) documents, for cross-fitting.
    encoding : `str`, optional (default = `"utf-8"`)
    treebank : `str`, optional
        For PDTB-3, the Penn Treebank's folder, which gives sentences and parse trees.
    skip_mismatched : `bool`, optional (default = `False`)
        For PDTB-3, leave out the sentences whose trees do not match the text.
    language : `str`, optional (default = `"en"`)
        It decides the rule that cuts sentences, where a corpus has none. Give the model the same.
    give_blocks : `bool`, optional (default = `False`)
        Give the model the corpus's own blocks and speakers, also when it is scored. For GUM, list
        `blocks` under `layers`. A document that names its `markup` always has its blocks, since
        they are part of its text.
    """

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        layers: list[str] | None = None,
        classes: str | None = None,
        split: Optional[Split] = None,
        half: int | None = None,
        encoding: str = "utf-8",
        treebank: str | None = None,
        skip_mismatched: bool = False,
        language: str = ENGLISH,
        give_blocks: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            manual_distributed_sharding=True, manual_multiprocess_sharding=True, **kwargs
        )
        if classes not in (None, *_CLASSES):
            raise ConfigurationError(f"classes must be gum or rst_dt, not {classes!r}")
        if half not in (None, 0, 1):
            raise ConfigurationError(f"half must be 0 or 1, not {half!r}")
        self.token_indexers = token_indexers or {}
        self.language = language
        self._layers = layers
        self._give_blocks = give_blocks
        self._classes = classes
        self._split = split
        self._half = half
        self._encoding = encoding
        self._treebank = treebank
        self._skip_mismatched = skip_mismatched

    def documents(self, path: str) -> list[Document]:
        """The gold documents at this path, before any sharding."""
        if self._split and (siblings := sibling_splits(Path(path))):
            pool = [document for sibling in siblings for document in self._load(str(sibling))]
            documents = self._split.select(pool, Path(path).stem.lower())
        else:
            documents = list(self._load(path))
        if self._half is not None:
            documents = documents[self._half :: 2]
        if not documents:
            raise InputError("there are no documents here", file=path)
        return documents

    def lazy_documents(self, path: str) -> Sequence[Document]:
        """As `documents`, but those in JSON Lines stay on disk, and each is read when wanted."""
        is_whole = self._split is None and self._half is None
        if is_whole and (files := json_lines_files(Path(path), self._encoding)):
            return IndexedDocuments(files, lambda document: self._with_classes(document, path))
        return self.documents(path)

    def shard(self, items: list[Item]) -> Iterator[tuple[Item, bool]]:
        """This worker's items, and whether each is a filler.

        AllenNLP stops every worker when the first runs out, so fillers make the shares equal.
        """
        workers = info.world_size if (info := self.get_distributed_info()) else 1
        fillers = [(items[0], True) for _ in range(-len(items) % workers)]
        return self.shard_iterable([*((item, False) for item in items), *fillers])

    def _read(self, file_path: str) -> Iterable[Instance]:
        for document, is_filler in self.shard(self.documents(file_path)):
            yield self.gold_instance(document, is_filler=is_filler)

    def gold_instance(
        self, document: Document, form: Form | None = None, **details: Any
    ) -> Instance:
        """The Instance of a gold `document`. Like the runtime, it holds only the prose.

        `form` is the one that an `Augmentation` drew, and `details` are further fields of the
        Example.
        """
        if form or self._give_blocks or document.has("markup"):
            document = in_form(document, form or Form.WITH_BLOCKS)
        elif document.has("blocks"):
            document = document.replace(blocks=None)
        by_rule = bool(document.edus or document.relations) and not document.has("sentences")
        if by_rule:
            document = with_sentences(document, self.language)
        return document_instance(
            document, is_gold=True, has_rule_sentences=by_rule, language=self.language, **details
        )

    def text_to_instance(self, document: Document) -> Instance:
        return document_instance(document, is_gold=False)

    def apply_token_indexers(self, instance: Instance) -> None:
        instance["text"].token_indexers = self.token_indexers

    def _load(self, path: str) -> Iterator[Document]:
        for document in read_corpus(
            path,
            encoding=self._encoding,
            layers=self._layers,
            treebank=self._treebank,
            skip_mismatched=self._skip_mismatched,
        ):
            yield self._with_classes(document, path)

    def _with_classes(self, document: Document, path: str) -> Document:
        if not (self._classes and document.rst):
            return document
        with located(f"{path} ({document.id})"):
            return document.replace(rst=coarsened(document.rst, _CLASSES[self._classes]))
