"""Documents from short texts with their chains marked in them."""

import re

from discourse_plugins import Document


def marked(text, **layers):
    """In `{1 Ana} left. {1 She} ran.`, mentions with one number are a chain. Mentions may nest."""
    plain, opened, chains = "", [], {}
    for part in re.split(r"(\{\d+ |\})", text):
        if part == "}":
            number, start = opened.pop()
            chains.setdefault(number, []).append((start, len(plain)))
        elif part.startswith("{"):
            opened.append((int(part[1:]), len(plain)))
        else:
            plain += part
    return Document(plain, "d", clusters=[sorted(chains[n]) for n in sorted(chains)], **layers)
