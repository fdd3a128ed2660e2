"""From patterns to documents with clusters. Their labels come from the patterns, and no person."""

from __future__ import annotations

import os
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from discourse_plugins.errors import InputError
from discourse_plugins.formats.corpora.generated.cast import Cast, Entity
from discourse_plugins.formats.corpora.generated.patterns import PROSE, TURNS
from discourse_plugins.formats.corpora.generated.phrases import PHRASES
from discourse_plugins.formats.text import AnyPath
from discourse_plugins.structures.block import TURN, Block
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Span

PREFIX = "generated:"
MOST_TEXTS = 1_000_000
_SHARE_OF_TURNS = 0.08
_SCENES_A_TEXT = (1, 1, 1, 1, 1, 1, 2, 2, 3, 5)
_PRONOUNS = {
    forms[0]: dict(zip(("he", "him", "his", "himself"), forms, strict=True))
    for forms in (
        ("he", "him", "his", "himself"),
        ("she", "her", "her", "herself"),
        ("it", "it", "its", "itself"),
        ("they", "them", "their", "themselves"),
    )
}
_CHOICE = re.compile(r"<([^<>]*)>")
_CALL = re.compile(r"\$([a-z]+)(?:\((\w)(?:,(\w))?\))?")
_ARGUMENT = re.compile(r"(?<=[\[(,])[12]\b")
_INNERMOST = re.compile(r"\[([A-Z])(?: ([^\[\]]*))?\]")
# Once a mention has its words, it is written `{3 the van}`, where 3 is its entity's number.
_EDGE = re.compile(r"\{(\d+) |\}")
_SENTENCE_START = re.compile(r"(?:\A|[.?:] |\.” |[\n“])(?:\{\d+ )*[a-z]")
_ARTICLE = re.compile(r"\ba(?= (?!uni)[aeiou])")


def is_generated(path: AnyPath) -> bool:
    """Whether the `path` asks for generated texts, and names no file."""
    return os.fspath(path).startswith(PREFIX) and not os.path.exists(path)


def read_generated(path: AnyPath) -> Iterator[Document]:
    """The texts that a `path` such as `generated:5000` asks for. A seed may follow, as in `:7`."""
    match = re.fullmatch(rf"{PREFIX}([0-9]{{1,7}})(?::([0-9]{{1,18}}))?", os.fspath(path))
    if not match or not 0 < int(match[1]) <= MOST_TEXTS:
        raise InputError(
            f"this asks for no number of generated texts from 1 to {MOST_TEXTS:,}",
            remedy="Write generated:COUNT or generated:COUNT:SEED.",
            file=path,
        )
    return generate(int(match[1]), int(match[2] or 0))


def generate(count: int, seed: int = 0) -> Iterator[Document]:
    """Write English texts of one to about thirty sentences.

    Args:
        count: How many texts.
        seed: The same seed gives the same texts, and a larger `count` only adds to them.

    Returns:
        Documents with `clusters`. A transcript also has its turns as `blocks`.
    """
    for number in range(count):
        yield _Writer(random.Random(f"{seed} {number}")).document(f"generated-{seed}-{number}")


class _Writer:
    def __init__(self, generator: random.Random) -> None:
        self._generator = generator
        self._cast = Cast(generator)

    def document(self, name: str) -> Document:
        choose = self._generator.choice
        if self._generator.random() < _SHARE_OF_TURNS:
            text, clusters = _unmarked(self._scene(self._expanded(choose(TURNS))).rstrip())
            lines = re.finditer(r"(?m)^([^:]+):.*", text)
            turns = [Block(TURN, Span(*line.span()), speaker=line[1]) for line in lines]
            return Document(text, name, clusters=clusters, blocks=turns)
        scenes: list[str] = []
        wanted = choose(_SCENES_A_TEXT)
        while len(scenes) < wanted:
            pattern = self._expanded(self._cast.fresh(choose(list(PROSE.values()))))
            # After another scene, a pronoun with no antecedent would seem to have one.
            if wanted == 1 or not _has_stranger(pattern):
                scenes.append(self._scene(pattern))
        text, clusters = _unmarked(choose([" ", "\n\n"]).join(scenes))
        if self._generator.random() < 0.6:
            text = re.sub("[“”]", '"', text)
        return Document(text, name, clusters=clusters)

    def _expanded(self, pattern: str) -> str:
        """The pattern with all its choices made, so that only its mentions are left to fill."""
        pattern = _CHOICE.sub(lambda match: self._generator.choice(match[1].split("|")), pattern)
        return _CALL.sub(self._phrase, pattern)

    def _phrase(self, call: re.Match[str]) -> str:
        choices = PHRASES[call[1]]
        # Plain words are not repeated, because a reader might take them for one entity.
        is_plain = choices[0][:1].isalpha()
        phrase = self._cast.fresh(choices) if is_plain else self._generator.choice(choices)
        return self._expanded(_ARGUMENT.sub(lambda number: call[int(number[0]) + 1], phrase))

    def _scene(self, pattern: str) -> str:
        slots, named = (set(re.findall(rf"\[([A-Z]){after}", pattern)) for after in ("", " [@:]"))
        entities = self._cast.scene(slots, named)
        while mention := _INNERMOST.search(pattern):
            filled = self._mention(entities, mention[1], mention[2] or "")
            pattern = pattern[: mention.start()] + filled + pattern[mention.end() :]
        return pattern

    def _mention(self, entities: Mapping[str, Entity], slot: str, form: str) -> str:
        entity = entities[slot]
        if form in _PRONOUNS["he"]:
            words = _PRONOUNS[entity.pronoun][form]
        elif form == ":":
            words = entity.opening
        elif form in ("", "'s") or form[0] == "@":
            name = self._generator.choice(entity.later) if entity.is_introduced else entity.opening
            words, entity.is_introduced = name + form.removeprefix("@"), True
        else:
            words = form.replace("#", entity.noun).replace("~", entity.wider_noun)
        return f"{{{entity.number} {words}}}"


def _has_stranger(pattern: str) -> bool:
    """Whether some entity of an expanded pattern is only ever a pronoun, or is one at first."""
    firsts = dict(reversed(re.findall(r"\[([A-Z]) ?(\w*)", pattern)))
    named = set(re.findall(r"\[([A-Z])(?:\]| [@'\[]| the )", pattern))
    is_opened = any(form in _PRONOUNS["he"] for form in firsts.values())
    # A person who is only a description, as in "Ana's friend", must not be a returning one.
    return is_opened or firsts.keys() != named or bool(re.search(r"\[[A-E] \[", pattern))


def _unmarked(marked: str) -> tuple[str, list[list[tuple[int, int]]]]:
    """The finished text, and the mentions of each entity that has several."""
    marked = _ARTICLE.sub("an", marked)
    marked = _SENTENCE_START.sub(lambda match: match[0].upper(), marked)
    mentions, opened, removed = defaultdict(list), [], 0
    for edge in _EDGE.finditer(marked):
        place = edge.start() - removed
        removed += len(edge[0])
        if edge[1]:
            opened.append((edge[1], place))
        else:
            entity, start = opened.pop()
            mentions[entity].append((start, place))
    clusters = sorted(sorted(spans) for spans in mentions.values() if len(spans) > 1)
    return _EDGE.sub("", marked), clusters
