"""Language codes, such as `en`, `de` and `pt-BR`, and whether a text is in another language."""

import re
import unicodedata
from collections import Counter
from collections.abc import Set

ENGLISH = "en"

_COMMON_WORDS = {
    language: frozenset(words.split())
    for language, words in {
        "en": "the of and that is was it for with as on be at by this have from or had not but "
        "what were we when you your they he she his her are which their will would there to in a",
        "de": "der die das und ist nicht ein eine einen zu den dem des mit sich auf für von im es "
        "auch wir ich sie er war aber weil dass als wie bei nach wird sind hat noch in an was",
        "fr": "le la les de des du et est un une que qui dans pour pas sur au avec ce il elle nous "
        "vous je ne se sont mais par plus en à l d qu était parce a on",
        "es": "el la los las de del y que en un una es por con para no se su al lo como más pero "
        "sus fue porque muy está a",
        "it": "il lo la gli le di del della e che è un una per non con si da nel sono ma come "
        "anche più perché ha alla in a",
        "pt": "o os de do da dos das e que em um uma é para com não se por mais no na ao mas foi "
        "porque como ele ela a as",
        "nl": "de het een en van dat die niet op te zijn voor met ik je er maar ook als bij naar "
        "omdat wij hij ze aan om in is was we",
    }.items()
}
_WORD = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\0-\u02ff\u1e00-\u1eff]")
_FEWEST_WORDS, _FEWEST_LETTERS = 20, 60
# A long text is judged by evenly spaced samples.
_SAMPLES, _SAMPLE_LENGTH = 20, 1000


def is_same_language(first: str, second: str) -> bool:
    """Regions and letter case make no difference, so `en-GB` is `en`."""
    return _primary(first) == _primary(second)


def is_plainly_foreign(text: str, language: str) -> bool:
    """Whether `text` is plainly not in `language`, going by its script and its commonest words.

    It is False for a short or a mixed text, and for a language whose common words are not listed.
    """
    own = _COMMON_WORDS.get(_primary(language))
    if own is None:
        return False
    step = max(_SAMPLE_LENGTH, len(text) // _SAMPLES)
    sample = " ".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
    words = _WORD.findall(unicodedata.normalize("NFC", sample).lower())
    letters = "".join(words)
    if len(letters) < _FEWEST_LETTERS:
        return False
    counts = Counter(words)

    def share(common: Set[str]) -> float:
        return sum(counts[word] for word in common) / len(words)

    if len(_NOT_LATIN.findall(letters)) > 0.8 * len(letters):
        return True
    if len(words) < _FEWEST_WORDS:
        return False
    rival = max(_COMMON_WORDS.values(), key=lambda common: share(common - own))
    if share(own - rival) > 0.04:
        return False
    # A list of names or terms also lacks common words, so there must be signs of another language.
    is_varied = sum(word in counts for word in rival - own) >= 3
    accented = sum(not word.isascii() for word in words) / len(words)
    return (is_varied and share(rival - own) >= 0.15) or (accented >= 0.15 and share(own) <= 0.08)


def _primary(language: str) -> str:
    return re.split("[-_]", language.lower())[0]
