from functools import cache
from pathlib import Path

import pytest

from discourse_plugins.formats.files import read_documents
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode
from tests.viewer.browser_tools import launch

SAMPLE = Path(__file__).parents[2] / "fixtures" / "sample"


@pytest.fixture(scope="session")
def sample():
    return list(read_documents(SAMPLE / "dev.jsonl"))


@pytest.fixture(scope="session")
def orchard(sample):
    return next(document for document in sample if document.id == "news_orchard")


@pytest.fixture(scope="session")
def chain():
    """5,000 EDUs, each the satellite of the one before."""
    size = 5000
    nodes = [RstNode((start, size), start + 1, "NS", "elaboration") for start in range(size - 1)]
    return Document.from_edus([[f"unit{n}" for n in range(size)]], "chain").replace(rst=nodes)


@pytest.fixture(scope="session")
def markup():
    return "</script></title><script>window.ran=1</script><img src=x>&amp;\"'{{7*7}}<!--"


@pytest.fixture(scope="session")
def marked_up(markup):
    """A document with markup in every string that reaches the page."""
    document = Document.from_edus([[markup, "a_! | b\tc 😀 " + markup]], markup)
    first, second = document.edus
    return document.replace(
        rst=[RstNode((0, 2), 1, "NS", markup)],
        relations=[Relation(markup, (first,), (second,), f"A.{markup}")],
        clusters=[[first, second]],
    )


@pytest.fixture(scope="session")
def random_forest():
    def make(random, size, joins=None):
        spans, nodes = [(edu, edu + 1) for edu in range(size)], []
        for _ in range(size - 1 if joins is None else joins):
            at = random.randrange(len(spans) - 1)
            (start, split), (_, end) = spans[at : at + 2]
            spans[at : at + 2] = [(start, end)]
            kind, name = random.choice(["NN", "NS", "SN"]), random.choice(["cause", "list"])
            nodes.append(RstNode((start, end), split, kind, name))
        edus = [f"this is unit {number}," for number in range(1, size + 1)]
        return Document.from_edus([edus], "random").replace(rst=nodes)

    return make


@pytest.fixture(scope="module")
def tabs():
    """Gives a tab for a mouse or one for touch. Tests share them, as each is slow to open."""
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        browser = launch(driver)
        yield cache(lambda touch: browser.new_context(has_touch=touch, offline=True).new_page())
        browser.close()


@pytest.fixture
def show(tabs, tmp_path):
    """Opens HTML as a local file. The test fails on a console error or any other request."""
    file, faults, used = tmp_path / "page.html", [], set()
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda sent: sent.url.startswith(file.as_uri()) or faults.append(sent.url),
    }

    def open_page(html, width=1400, height=900, *, touch=False):
        file.write_text(html, encoding="utf-8")
        page = tabs(touch)
        page.set_default_timeout(90_000)  # A busy machine may take this long.
        if page not in used:
            used.add(page)
            for event, listener in listeners.items():
                page.on(event, listener)
        page.set_viewport_size({"width": width, "height": height})
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in used:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    assert faults == []
