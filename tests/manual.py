"""The manual's code blocks, for the tests that run them."""

import re


def code_blocks(page, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE))
