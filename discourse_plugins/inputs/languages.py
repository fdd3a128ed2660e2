"""Language codes, such as `en`, `de` and `pt-BR`."""

import re

ENGLISH = "en"


def is_same_language(first: str, second: str) -> bool:
    """Regions and letter case make no difference, so `en-GB` is `en`."""
    return re.split("[-_]", first.lower())[0] == re.split("[-_]", second.lower())[0]
