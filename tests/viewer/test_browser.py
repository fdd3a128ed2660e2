from dataclasses import replace
from random import Random

import pytest

from discourse_plugins.structures.document import Document
from discourse_plugins.structures.tree import RstNode
from discourse_plugins.structures.veins import veins
from discourse_plugins.viewer.page import comparison_html, to_html

pytestmark = pytest.mark.browser

OVERLAPS = """(selector) => {
  const boxes = [...document.querySelectorAll(selector)].map((e) => [e, e.getBoundingClientRect()]);
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return boxes.flatMap(([e, a], n) =>
    boxes.slice(0, n).filter(([, b]) => meet(a, b)).map(([f]) => [e.textContent, f.textContent]));
}"""


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def pill(page, name, side=0):
    return page.locator(f'figure[data-side="{side}"] .pill:text-is("{name}")')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def status(page):
    return page.get_by_role("status").text_content()


def changed(document, span, **changes):
    return document.replace(
        rst=[replace(node, **changes) if node.span == span else node for node in document.rst]
    )


def test_the_tree_shows_every_edu_and_relation(show, orchard):
    page = show(to_html(orchard))
    assert texts(page, ".leaf .words") == [edu.text for edu in orchard.edus]
    assert sorted(texts(page, ".canvas text")) == sorted(node.relation for node in orchard.rst)
    assert page.locator("g.satellite .head").count() == 8
    assert page.locator("g.member").count() == 6
    assert page.locator(".text").text_content().rstrip("\n") == orchard.text


@pytest.mark.parametrize(("kind", "nucleus"), [("NS", "1"), ("SN", "2")])
def test_the_arrow_points_at_the_nucleus(show, kind, nucleus):
    two = Document.from_edus([["We left", "as it rained."]])
    page = show(to_html(two.replace(rst=[RstNode((0, 2), 1, kind, "cause")])))
    arrow, target = page.locator(".head").bounding_box(), pill(page, nucleus).bounding_box()
    assert abs(arrow["x"] - target["x"]) < target["width"]


def test_a_span_folds_to_its_nucleus_and_unfolds(show, orchard):
    page = show(to_html(orchard))
    pill(page, "3–5").click()
    assert texts(page, ".folded .words") == ["but the frost was too hard."]
    assert page.locator(".leaf").count() == 9
    page.locator(".folded .words").click()
    assert page.locator(".leaf").count() == 12


def test_the_keyboard_walks_and_folds_the_tree(show, orchard):
    page = show(to_html(orchard))
    pill(page, "1–12").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert status(page) == "EDUs 6–11: causal satellite of 1–5."
    assert texts(page, ".folded .pill") == ["6–11"]


@pytest.mark.parametrize("width", [390, 1400])
def test_two_hundred_edus_open_folded_and_unfold_with_no_overlap(show, random_forest, width):
    document = random_forest(Random(1), 200)
    page = show(to_html(document), width)
    assert page.locator(".folded").count()
    assert page.locator(".viewport").evaluate("e => e.scrollWidth <= e.clientWidth")
    page.locator('.edu[data-edu="150"]').click()
    assert texts(page, ".leaf.picked .words") == ["this is unit 150,"]
    press(page, "Unfold all")
    assert texts(page, ".leaf .words") == [edu.text for edu in document.edus]
    assert page.evaluate(OVERLAPS, ".leaf, .open .pill, .canvas text") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_caption_stays_on_the_screen_along_its_arc(show):
    nodes = [RstNode((0, end), end - 1, "NS", f"r{end}") for end in range(2, 13)]
    page = show(to_html(Document.from_edus([["a unit"] * 12]).replace(rst=nodes)), 390)
    assert 0 < page.locator('text:text-is("r12")').bounding_box()["x"] < 370


def test_a_chain_lights_up_in_the_text_and_the_tree(show, orchard):
    page = show(to_html(orchard))
    page.locator('.text span:text-is("their")').click()
    mentions = ["The growers", "their", "The growers"]
    assert texts(page, ".text .in-chain") == texts(page, "figure .in-chain") == mentions
    lit = page.locator(".text .in-chain").first
    assert lit.evaluate("e => getComputedStyle(e).backgroundColor") == "rgb(255, 224, 102)"
    page.keyboard.press("Escape")
    assert texts(page, ".in-chain") == []


def test_clicking_again_steps_out_to_the_enclosing_mention(show, orchard):
    page = show(to_html(orchard))
    inner = page.locator('.text span:text-is("the valley")').last
    inner.click()
    assert texts(page, ".text .in-chain") == ["the valley", "the valley"]
    inner.click()
    assert "".join(texts(page, ".text .in-chain")) == "".join(m.text for m in orchard.clusters[3])


def test_a_sense_shows_its_arguments(show, orchard):
    page = show(to_html(orchard))
    page.locator('.sense[data-sense="Purpose"]').click()
    assert "".join(texts(page, ".text .in-arg1")) == "The growers lit fires"
    assert "".join(texts(page, ".text .in-arg2")) == "to warm their trees"
    assert status(page).startswith("Contingency.Purpose.Arg2-as-goal")
    page.get_by_label("Senses").uncheck()
    assert page.locator(".sense:visible").count() == 0


def test_each_edu_shows_its_vein(show, random_forest):
    document = random_forest(Random(2), 12, joins=10)
    page = show(to_html(document))
    for number, vein in enumerate(veins(document.rst, 12), 1):
        pill(page, number).click()
        assert texts(page, ".leaf.vein .pill") == [str(edu + 1) for edu in vein]
        assert texts(page, ".edu.vein") == [document.edus[edu].text for edu in vein]


def test_low_confidence_is_dashed_and_can_be_visited(show, orchard):
    page = show(to_html(changed(changed(orchard, (2, 4), confidence=0.31), (0, 2), confidence=0.9)))
    assert texts(page, "g.doubtful text") == ["purpose 31%"]
    link = page.locator("g.doubtful .link")
    assert link.evaluate("e => getComputedStyle(e).strokeDasharray") == "4px, 3px"
    press(page, "Next doubt")
    assert status(page).startswith("1 of 1. EDU 4: purpose satellite of 3, confidence 31%.")


def test_a_comparison_marks_differences_and_folds_both_trees(show, orchard):
    page = show(comparison_html([orchard], [changed(orchard, (2, 4), relation="mode")]))
    assert texts(page, "g.differs text") == ["≠ purpose", "≠ mode"]
    assert texts(page, ".scores dd")[:4] == [
        "100.0 Span",
        "100.0 Nuclearity",
        "90.9 Relation",
        "90.9 Full",
    ]
    pill(page, "3–5", side=1).click()
    assert texts(page, ".folded .differs") == ["≠ 1", "≠ 1"]
    press(page, "Next difference")
    assert status(page).startswith("1 of 1. Predicted EDU 4: mode satellite of 3. Gold has purpose")
    assert texts(page, ".leaf.picked .words") == ["to warm their trees,"] * 2
    press(page, "Side by side")
    gold, predicted = (figure.bounding_box() for figure in page.locator("figure").all())
    assert gold["y"] == predicted["y"]


def test_every_difference_can_be_visited_when_the_edus_differ(show, random_forest):
    gold = random_forest(Random(3), 14)
    edus = [(gold.edus[0].start, gold.edus[1].end), *gold.edus[2:]]
    predicted = gold.replace(edus=edus, rst=random_forest(Random(4), 13, joins=10).rst)
    page = show(comparison_html([gold], [predicted]))
    press(page, "Next difference")
    count = int(status(page).split(".")[0].removeprefix("1 of "))
    for _ in range(count - 1):
        page.keyboard.press("Enter")
    assert status(page).startswith(f"{count} of {count}. Gold")
    press(page, "Unfold all")
    assert page.locator(".extent.differs").count() == 3


def test_the_index_filters_sorts_and_leads_to_each_document(show, sample):
    page = show(to_html(sample))
    names = [document.id for document in sample]
    assert texts(page, "tbody a") == names
    press(page, "Document")
    press(page, "Document ↑")
    assert texts(page, "tbody a") == sorted(names, reverse=True)
    page.get_by_label("Filter the documents").fill("ORCHARD")
    page.locator("tbody a:visible").click()
    page.get_by_role("link", name="Next →").click()
    following = sample[names.index("news_orchard") + 1]
    page.get_by_role("heading", name=following.id).wait_for()
    assert texts(page, ".leaf:visible .words")[0] == following.edus[0].text


@pytest.mark.parametrize("kind", ["one", "index", "compared", "notebook"])
def test_markup_stays_text(show, marked_up, markup, kind):
    html = {
        "one": to_html(marked_up),
        "index": to_html([marked_up, marked_up], markup),
        "compared": comparison_html([marked_up], [marked_up], notes=[markup]),
        "notebook": marked_up._repr_html_(),
    }[kind]
    page = show(html)
    frame = page.frames[-1]
    if kind == "index":
        frame.locator("tbody a").first.click()
    frame.locator(".sense:visible").first.click()
    assert frame.title() == markup
    for selector in ("h1:visible", ".words", ".canvas text"):
        assert texts(frame, selector)[0] == markup
    assert status(frame) == f"A.{markup} {markup}"
    for each in page.frames:
        assert (each.evaluate("window.ran"), each.locator("img").count()) == (None, 0)


def test_a_notebook_draws_each_document_in_a_frame_of_its_height(show, sample):
    page = show("".join(document._repr_html_() for document in sample[:2]), 1000)
    for frame, document in zip(page.frames[1:], sample[:2], strict=True):
        assert texts(frame, ".leaf .words")[0] == document.edus[0].text
        frame.wait_for_function("Math.abs(innerHeight - document.body.offsetHeight) < 3")


@pytest.mark.parametrize("compared", [False, True])
@pytest.mark.parametrize("edus", [[], ["Hello"], ["A title", "and no tree"]])
def test_empty_one_edu_and_unattached_documents(show, edus, compared):
    document = Document.from_edus([edus]).replace(rst=[])
    page = show(comparison_html([document], [document]) if compared else to_html(document))
    assert texts(page, ".leaf .words") == edus * (1 + compared)
    assert page.get_by_text("This document has no text.").count() == (not edus) * (1 + compared)
    if edus:
        pill(page, "1").click()
        assert "EDU 1." in status(page)


def test_a_document_with_chains_and_no_edus(show, orchard):
    page = show(to_html(orchard.only("clusters")))
    page.locator(".chains button").first.click()
    assert texts(page, ".in-chain") == ["A late frost", "the frost"]


def test_a_chain_of_five_thousand(show, chain):
    page = show(to_html(chain))
    assert page.locator(".unit").count() < 50
    page.locator(".edu").last.click()
    assert texts(page, ".leaf.picked .words") == ["unit4999"]
    assert page.locator(".leaf.vein").count() == 5000
