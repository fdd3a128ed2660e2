import re
from dataclasses import replace
from random import Random

import pytest

from discourse_plugins.structures.block import Block
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode
from discourse_plugins.structures.veins import veins
from discourse_plugins.viewer.page import comparison_html, to_html
from tests.viewer.browser_tools import (
    IN_VIEW,
    changed,
    in_view,
    pill,
    position,
    press,
    status,
    texts,
)

pytestmark = pytest.mark.browser

OVERLAPS = """(selector) => {
  const boxes = [...document.querySelectorAll(selector)].map((e) => [e, e.getBoundingClientRect()]);
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return boxes.flatMap(([e, a], n) =>
    boxes.slice(0, n).filter(([, b]) => meet(a, b)).map(([f]) => [e.textContent, f.textContent]));
}"""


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
    assert status(page).endswith("satellite 6–11, nucleus 1–5")
    assert texts(page, ".folded .pill") == ["6–11"]


@pytest.mark.parametrize("width", [390, 1400])
def test_two_hundred_edus_open_folded_and_unfold_with_no_overlap(show, random_forest, width):
    document = random_forest(Random(1), 200)
    page = show(to_html(document), width)
    assert page.locator(".folded").count()
    assert page.locator(".viewport").evaluate("e => e.scrollWidth <= e.clientWidth")
    page.locator('[data-number="150"]').click()
    assert in_view(page, ".leaf.picked") == ["150this is unit 150,"]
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
    inner.click()
    assert texts(page, ".in-chain") == []


def test_a_sense_shows_its_arguments(show, orchard):
    page = show(to_html(orchard))
    page.locator('.sense[data-sense="Purpose"]').click()
    assert "".join(texts(page, ".text .in-arg1")) == "The growers lit fires"
    assert "".join(texts(page, ".text .in-arg2")) == "to warm their trees"
    assert status(page) == (
        "Contingency.Purpose.Arg2-as-goal: “to warm their trees” gives the purpose of "
        "“The growers lit fires”. Implicit"
    )
    page.get_by_label("Relations", exact=True).uncheck()
    assert page.locator(".sense:visible").count() == 0


def test_an_edu_shows_its_vein(show, orchard):
    page = show(to_html(orchard))
    pill(page, 10).click()
    vein = veins(orchard.rst, 12)[9]
    assert texts(page, ".leaf.vein .pill") == [str(edu + 1) for edu in vein]
    assert texts(page, ".edu.vein") == [orchard.edus[edu].text for edu in vein]
    assert status(page).endswith("is shaded: 1, 9–12.")


def test_the_script_finds_the_veins_that_python_finds(show, orchard, random_forest):
    forests = [random_forest(Random(seed), 14, joins=10 + seed % 4).rst for seed in range(40)]
    found = show(to_html(orchard)).evaluate(
        "all => all.map(nodes => Array.from({length: 14}, (_, edu) => [...veinOf(edu, nodes)]))",
        [[[*node.span, node.split, node.nuclearity] for node in nodes] for nodes in forests],
    )
    assert found == [list(map(list, veins(nodes, 14))) for nodes in forests]


def test_low_confidence_is_dashed_and_can_be_visited(show, orchard):
    page = show(to_html(changed(changed(orchard, (2, 4), confidence=0.31), (0, 2), confidence=0.9)))
    assert texts(page, "g.doubtful text") == ["purpose 31%"]
    link = page.locator("g.doubtful .link")
    assert link.evaluate("e => getComputedStyle(e).strokeDasharray") == "4px, 3px"
    press(page, "Next doubt")
    assert position(page) == "Doubt 1 of 1"
    assert "satellite 4, nucleus 3; confidence 31%" in status(page)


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
    assert position(page) == "Difference 1 of 1"
    assert "Gold purpose: “to warm their trees” gives the purpose of" in status(page)
    assert "Predicted mode: “to warm their trees” gives the manner or the means of" in status(page)
    assert texts(page, ".leaf.picked .words") == ["to warm their trees,"] * 2
    press(page, "Side by side")
    gold, predicted = (figure.bounding_box() for figure in page.locator("figure").all())
    assert gold["y"] == predicted["y"]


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
    assert frame.title() == (f"{markup} – {markup}" if kind == "index" else markup)
    for selector in ("h1:visible", ".words", ".canvas text"):
        assert texts(frame, selector)[0] == markup
    assert f"A.{markup}: “</script></title>" in status(frame)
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
        assert f"“{edus[0]}” (EDU 1) is " in status(page)


def test_a_document_with_chains_and_no_edus(show, orchard):
    page = show(to_html(orchard.only("clusters")))
    assert texts(page, ".chains .name")[-1] == "Tomas Berg"
    page.locator(".chains button").first.click()
    assert texts(page, ".in-chain") == ["A late frost", "the frost"]


def test_a_chain_of_five_thousand(show, chain):
    page = show(to_html(chain))
    assert page.locator(".unit").count() < 50
    page.locator(".number").last.dispatch_event("click")
    assert texts(page, ".leaf.picked .words") == ["unit4999"]
    assert page.locator(".leaf.vein").count() == 5000


def test_a_label_is_explained_in_the_words_of_the_text(show, orchard):
    page = show(to_html(changed(orchard, (0, 2), fine_relation="causal-result")))
    page.locator('.canvas text:text-is("causal-result")').click()
    assert status(page).startswith(
        "causal-result: “destroying half the apple crop” gives the result of "
        "“A late frost hit the valley on Sunday”."
    )
    page.locator('.canvas text:text-is("same-unit")').click()
    assert "and “said” are parts of one interrupted unit" in status(page)


def test_a_nucleus_shows_its_relations_and_the_most_nuclear_have_stars(show, orchard):
    page = show(to_html(orchard))
    assert texts(page, ".leaf.central .pill") == ["1", "12"]
    pill(page, 1).click()
    assert texts(page, "[role=status] b") == ["causal", "elaboration", "causal"]
    assert "1 more relation" in status(page)
    assert "among the most nuclear units" in status(page)


def test_the_help_explains_the_labels_on_the_page_and_names_the_keys(show, orchard):
    page = show(to_html(orchard))
    pill(page, 1).click()
    page.keyboard.press("?")
    terms = set(texts(page, "dialog[open] dt"))
    assert {"EDU", "Nucleus", "Vein", "Escape", "Implicit"} <= terms
    assert {node.relation for node in orchard.rst} | {r.sense for r in orchard.relations} <= terms
    page.keyboard.press("Escape")
    assert (texts(page, "dialog[open]"), texts(page, ".leaf.picked .pill")) == ([], ["1"])


@pytest.mark.parametrize(("width", "stacked"), [(390, False), (1400, False), (1400, True)])
def test_each_difference_shows_the_same_words_on_both_sides(show, random_forest, width, stacked):
    gold = random_forest(Random(3), 16)
    edus = [(gold.edus[0].start, gold.edus[1].end), *gold.edus[2:]]
    predicted = gold.replace(edus=edus, rst=random_forest(Random(4), 15, joins=12).rst)
    page = show(comparison_html([gold], [predicted]), width, 700)
    if stacked:
        press(page, "Side by side")
    press(page, "Next difference")
    count = int(position(page).removeprefix("Difference 1 of "))
    steps = page.evaluate(
        f"""() => Array.from({{length: {count}}}, () => {{
          document.querySelector("[data-action=next]").click();
          const shown = (side) => ({IN_VIEW})(`figure[data-side="${{side}}"] .picked .words`);
          return [shown(0), shown(1), document.querySelector("[role=status]").textContent];
        }})"""
    )
    for in_gold, in_predicted, message in steps:
        numbers = [set(re.findall(r"\d+", " ".join(words))) for words in (in_gold, in_predicted)]
        assert numbers[0] & numbers[1], message
        assert re.fullmatch("≠ .*Gold .*“.*Predicted .*“.*", message)
    press(page, "Previous")
    assert (position(page), status(page)) == (f"Difference {count} of {count}", steps[-2][2])
    press(page, "Unfold all")
    assert page.locator(".extent.differs").count() == 3


def test_a_missing_span_is_named_by_its_words_and_not_by_the_other_sides_numbers(show):
    gold = Document.from_edus([["Oh", "well", "we left", "as it rained", "all day"]])
    predicted = Document.from_edus([["Oh well", "we left", "as it rained", "all day"]])
    page = show(
        comparison_html(
            [gold.replace(rst=[RstNode((2, 4), 3, "NS", "causal")])],
            [predicted.replace(rst=[RstNode((2, 4), 3, "NS", "context")])],
        )
    )
    page.locator('text:text-is("≠ context")').click()
    assert texts(page, "[role=status] p")[:2] == [
        "≠ Only the predicted tree has one span over “as it rained all day”.",
        "Gold “all day” (EDU 5) is not linked to the rest of the text.",
    ]
    pill(page, 2).click()
    assert texts(page, "[role=status] p")[1:] == [
        "Gold 2 EDUs here: “Oh” (EDU 1) and “well” (EDU 2).",
        "Predicted 1 EDU here: “Oh well” (EDU 1).",
    ]


@pytest.mark.parametrize("width", [390, 1400])
def test_differences_in_relations_and_chains_are_marked_and_visited(show, orchard, width):
    _, purpose, instead = orchard.relations
    frost, valley, growers, berg = orchard.clusters
    predicted = orchard.replace(
        relations=[replace(purpose, sense="Expansion.Manner"), instead],
        clusters=[frost, valley, growers[:2], [*berg, growers[2]]],
    )
    page = show(comparison_html([orchard], [predicted]), width, 700)
    assert page.locator(".sense.differs").count() == 3
    assert texts(page, ".text .unshared") == ["The growers"] * 2
    press(page, "Next difference in relations")
    assert (position(page), texts(page, ".headline")) == (
        "Difference 1 of 2",
        ["≠ Only one side has this relation."],
    )
    assert "destroying half the apple crop" in in_view(page, ".text .in-same")
    press(page, "Next")
    assert texts(page, "[role=status] b") == [purpose.sense, "Expansion.Manner"]
    press(page, "Next difference in chains")
    assert "Here “The growers” is in another chain, with “Tomas Berg" in status(page)
    assert in_view(page, ".text .in-current") == ["The growers"] * 2


def test_a_chain_is_stepped_through_and_cleared_by_keyboard(show, random_forest):
    document = random_forest(Random(1), 150)
    page = show(to_html(document.replace(clusters=[document.edus[::70]])), 390, 700)
    page.locator(".chains button").focus()
    for key, mention in [("Enter", 0), ("n", 1), ("ArrowRight", 2), ("n", 0), ("ArrowLeft", 2)]:
        page.keyboard.press(key)
        assert position(page) == f"Mention {mention + 1} of 3"
        assert in_view(page, ".text .in-current") == [document.edus[70 * mention].text]
    press(page, "Clear")
    assert texts(page, ".in-chain, .in-current") == []


def test_the_chosen_unit_stays_in_view_when_the_tree_is_redrawn(show, random_forest):
    page = show(to_html(random_forest(Random(1), 80)), height=700)
    page.locator('[data-number="61"]').click()
    for name in ("Zoom in", "Zoom in", "Unfold all", "Zoom out"):
        press(page, name)
        assert in_view(page, ".leaf.picked .words") == ["this is unit 61,"], name
    press(page, "Find in text")
    assert in_view(page, ".edu.picked") == ["this is unit 61,"]
    press(page, "Overview")
    assert len(in_view(page, ".holds")) == 1


def test_words_that_are_clicked_stay_in_place_while_the_tree_unfolds(show, random_forest):
    page = show(to_html(random_forest(Random(1), 80)))
    words = page.locator('.edu[data-edu="3"] [data-at]')
    before = words.bounding_box()["y"]
    words.click()
    assert texts(page, ".leaf.picked .pill") == ["3"]
    assert words.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_on_a_phone_the_root_shows_and_the_status_bar_covers_nothing_chosen(show, orchard):
    page = show(to_html(orchard), 390, 600, touch=True)
    assert in_view(page, ".root .pill") == ["1–12"]
    pill(page, 7).tap()
    assert in_view(page, ".leaf.picked .words") == [orchard.edus[6].text]
    page.locator('[data-number="1"]').tap()
    assert in_view(page, ".leaf.picked .words") == [orchard.edus[0].text]
    mention = page.locator('.text span:text-is("their")')
    mention.evaluate("e => scrollBy(0, e.getBoundingClientRect().bottom - innerHeight + 62)")
    mention.tap()
    assert in_view(page, ".text .in-current") == ["their"]
    page.get_by_role("button", name="Next", exact=True).tap()
    assert (position(page), in_view(page, ".in-current")) == ("Mention 3 of 3", ["The growers"])


@pytest.mark.parametrize(
    ("edus", "way"),
    [
        (["The sign said", "ברוכים הבאים", "לעיר העתיקה שלנו", "in red."], 1),
        (["על השלט היה כתוב", "Welcome to", "the Old City", "באותיות אדומות."], -1),
    ],
)
def test_a_quotation_in_another_script_keeps_the_order_of_the_numbers(show, edus, way):
    page = show(to_html(Document.from_edus([edus])))
    middles = "all => all.map(e => e.getBoundingClientRect()).map(box => box.left + box.width / 2)"
    for selector in (".leaf .pill", ".text .number, .text bdi"):
        places = page.locator(selector).evaluate_all(middles)
        assert places[::way] == sorted(places)


def test_markdown_shows_its_headings_and_lists_and_none_of_its_markup(show):
    text = "# A **trip** 😀\n\n1. Take [the van](http://a.example)\n2. Drive"
    edus = [(0, 14), (16, 51), (52, 60)]
    rst = [RstNode((0, 3), 1, "SN", "organization"), RstNode((1, 3), 2, "NN", "joint-sequence")]
    page = show(to_html(Document(text, markup="markdown", edus=edus, rst=rst)))
    assert texts(page, ".leaf .words") == ["A trip 😀", "Take the van", "Drive"]
    assert texts(page, '.text .heading[data-level="1"]') == ["A trip 😀"]
    assert texts(page, '.text [data-bullet="2."]') == ["Drive"]
    pill(page, 2).click()
    assert "“Take the van” and “Drive” follow one another in time" in status(page)


def test_speakers_are_shown_whether_or_not_the_text_names_them(show):
    turns = [Block("turn", (0, 11), speaker="Ana"), Block("turn", (12, 16), speaker="Ben")]
    page = show(to_html(Document("Ana: Ready?\nYes.", blocks=turns)))
    assert texts(page, ".speaker") == ["Ana:"]
    assert texts(page, '[data-speaker="Ben"]') == ["Yes."]


def test_many_relations_are_named_only_on_request_and_a_connective_can_be_clicked(show):
    def relation(at):
        arguments = ((at, at + 7),), ((at + 11, at + 20),)
        senses = {"sense": "Contingency.Cause", "fine_sense": "Contingency.Cause.Reason"}
        return Relation("Explicit", *arguments, connective=((at + 8, at + 10),), **senses)

    text = "We left as it rained. " * 20
    page = show(to_html(Document(text, relations=map(relation, range(0, len(text), 22)))))
    assert page.locator(".sense:visible").count() == 0
    page.locator(".text .connective").first.click()
    assert status(page).startswith(
        "Contingency.Cause.Reason: “it rained” gives the reason for “We left”, as “as” signals."
    )
    page.get_by_label("Senses").check()
    assert page.locator(".sense:visible").count() == 20


def numbered_notes(count):
    return [
        Document.from_edus([[f"{('Red', 'Green')[n % 2]} apples", "fell."]], f"note {n}")
        for n in range(count)
    ]


def test_the_filter_takes_several_words_and_says_when_nothing_matches(show):
    page = show(to_html(numbered_notes(4)))
    for words, names in [(" FELL green ", ["note 1", "note 3"]), ("1green", [])]:
        page.get_by_label("Filter the documents").fill(words)
        assert texts(page, "tbody a:visible") == names
    assert texts(page, "#matches") == ["No document matches “1green”."]


def test_the_index_is_kept_by_back_and_reload_and_next_follows_it(show):
    page = show(to_html(numbered_notes(60), "Notes"), height=400)
    page.get_by_label("Filter the documents").fill("green")
    press(page, "Document")
    press(page, "Document ↑")
    names = [f"note {n}" for n in range(59, 0, -2)]
    link = page.get_by_role("link", name="note 11", exact=True)
    link.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    link.click()
    page.get_by_role("link", name="Next →").click()
    page.get_by_role("heading", name="note 9").wait_for()
    assert (page.title(), texts(page, "nav span:visible")) == ("note 9 – Notes", ["26 of 30"])
    for return_to_index in (lambda: page.evaluate("history.go(-2)"), page.reload):
        return_to_index()
        page.get_by_role("heading", name="Notes").wait_for()
        assert page.get_by_label("Filter the documents").input_value() == "green"
        assert texts(page, "tbody a:visible") == names
        assert page.evaluate("scrollY") == scrolled > 0
    page.evaluate("history.forward()")
    page.get_by_role("link", name="All documents").click()
    page.get_by_role("heading", name="Notes").wait_for()
    assert "note 11" in in_view(page, "tbody a")


def test_an_address_opens_the_same_document_after_a_rebuild(show, tmp_path):
    first, second, third = numbered_notes(3)
    odd = second.replace(id="a&b=c #1 %20 é")
    page = show(to_html([first, odd]))
    page.get_by_role("link", name=odd.id).click()
    page.get_by_role("heading", name=odd.id).wait_for()
    for documents, heading in [([odd, third, first], odd.id), ([first, third], "Documents")]:
        (tmp_path / "page.html").write_text(to_html(documents), encoding="utf-8")
        page.reload()
        assert texts(page, "h1:visible") == [heading]
    assert texts(page, "#missing") == [f"This page has no document “{odd.id}”."]
