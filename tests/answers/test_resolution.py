import pytest

from discourse_plugins.answers.names import chain_names
from discourse_plugins.formats.markup.reading import with_blocks
from tests.answers.marked import marked


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("{1 She} came. {1 The baker} sat. {1 Greta} ate.", "Greta"),
        ("{1 Ms. Lund} came. We met {1 Greta Lund}. {1 She} sat.", "Greta Lund"),
        ("{1 Greta Lund, a baker and mother of two,} came.", "Greta Lund"),
        ("{1 The mayor, Ana Silva,} came.", "Ana Silva"),
        ("I met {1 our old friend Ana Silva}. {1 She} sat.", "Ana Silva"),
        ("{1 The woman who runs the shop} came.", "the woman"),
        ("We saw {1 the house in which Bo lives}.", "the house"),
        ("We saw {1 the man I met}.", "the man"),
        ("We saw {1 a house in Paris, Texas}.", "a house in Paris"),
        ("We saw {1 a tall, thin man}.", "a tall, thin man"),
        ("We saw {1 Ana, Bo and Cy}.", "Ana, Bo and Cy"),
        ("It was on {1 March 3, 2020}.", "March 3, 2020"),
        ("We saw {1 1,000 soldiers}.", "1,000 soldiers"),
        ("We joined {1 the Rowing (RC) club}.", "the Rowing club"),
        ("We took {1 Greta's} van.", "Greta"),
        ("We left {1 the US}. {1 It} was cold.", "the US"),
        ("{1 Dogs} bark. We like {1 them}.", "dogs"),
        ("{1 Italians} cook. We like {1 them}.", "Italians"),
        ("We saw {1 Oslo}, {1 Oslo} and {1 the Old Town Hall}.", "Oslo"),
        ("{1 My} dog came, and {1 I} too.", "I"),
        ("We ate {1 fruits such as figs}.", "fruits"),
        ("We ate {1 sugo, a sauce with garlic and oil}.", "sugo"),
        ("We heard {1 many (un)truths}.", "many untruths"),
        ("{1 Workers from the mill} came. We like {1 them}.", "workers from the mill"),
    ],
)
def test_a_chain_is_named_by_the_core_of_its_best_mention(text, name):
    assert chain_names(marked(text))[0].text == name


def test_a_heading_is_the_last_place_to_take_a_name_from():
    text = "# Buy {1 a Rice Cooker}\n\nClean {1 the rice cooker}."
    assert chain_names(with_blocks(marked(text)))[0].text == "the rice cooker"


@pytest.mark.parametrize("verb", ["is", "leaks", "leaked"])
def test_an_event_is_named_by_its_clause(verb):
    document = marked(f"Oil {{1 {verb}}} here. {{1 This}} is bad.")
    stop = document.text.index(".") + 1
    [name] = chain_names(document.replace(edus=[(0, stop), (stop + 1, len(document.text))]))
    assert (name.text, name.is_noun_phrase) == (f"Oil {verb} here", False)


def test_a_clause_that_is_an_edu_of_its_own_is_left_out():
    document = marked("{1 The bread baked today} sold. {1 It} was good.", edus=[(0, 9), (10, 40)])
    assert document.resolved_text().endswith("sold. The bread was good.")


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("{1 Greta} came. We sold {1 her} van.", "We sold Greta's van."),
        ("{1 Greta} came. We thanked {1 her}.", "We thanked Greta."),
        ("{1 Greta} came. We thanked {1 her} warmly.", "We thanked Greta warmly."),
        ("{1 Greta} came. We gave {1 her} a map.", "We gave Greta a map."),
        ("{1 Greta} came. We let {1 her} go.", "We let Greta go."),
        ("{1 Greta} came. We drove {1 her} home.", "We drove Greta home."),
        ("{1 Greta} came. We saw {1 her} home.", "We saw Greta's home."),
        ("{1 Greta} came. We met {1 her} family.", "We met Greta's family."),
        ("{1 Greta} came. The van is {1 hers}.", "The van is Greta's."),
        ("{1 Greta} didn’t come. {1 Her} van broke.", "Greta’s van broke."),
        ("{1 James} came in {1 his} van.", "in James's van."),
        ("{1 The twins} came in {1 their} van.", "in the twins' van."),
        ("{1 The children} came in {1 their} van.", "in the children's van."),
        ("We bought {1 a van}. {1 It} broke.", "The van broke."),
        ("We bought {1 iPhones}. {1 They} broke.", "iPhones broke."),
        ("{1 The twins} came. {1 They}'re here.", "The twins are here."),
        ("{1 Bo} came. {1 He}'s here, and {1 he}'s been ill.", "Bo is here, and Bo has been ill."),
        ("{1 Bo} came. {1 He}'d left, but {1 he}'d stay.", "Bo had left, but Bo would stay."),
        ("{1 Bo} sold {2 {1 his} van}. {2 It} was old.", "Bo sold Bo's van. Bo's van was old."),
        ("When {1 she} came, {1 Greta} sat.", "When Greta came, Greta sat."),
        ("I rang {1 my aunt}. {1 She} was out.", "My aunt was out."),
        ("We own {1 a house by the sea}. {1 Its} roof leaks.", "The house's roof leaks."),
        ("We met {1 one of the men}. {1 His} van broke.", "One of the men's van broke."),
        (
            "Read {1 a code of conduct}. {1 Its} tone is mild.",
            "The code of conduct's tone is mild.",
        ),
        ("Draw {1 a little line}. {1 It} bends.", "The little line bends."),
        ("{1 A lot of people} came. {1 They} sang.", "The people sang."),
        ("{1 U.S.} trade grew, and so did {1 its} debt.", "so did the U.S.'s debt."),
        ("{1 The team} came. {1 They} didn’t win.", "The team didn’t win."),
        ("{1 Bo} came. {1 He} sat. {1 She} ate. {1 He} left.", "Bo sat. She ate. Bo left."),
    ],
)
def test_a_name_takes_the_form_of_its_pronoun(text, ending):
    assert marked(text).resolved_text().endswith(ending)


@pytest.mark.parametrize(
    "text",
    [
        "{1 Greta} said, “{1 I} cut {1 myself}.” {1 Greta} blamed {1 herself}.",
        "{1 She} came, and {1 she} sat.",
        "{1 Lady Ash} came. {1 He} sat.",
        "{1 The girl} came. We met {1 him}.",
        "{1 The parcel} came. {1 She} sat.",
        "{1 The parcels} came. {1 It} rained.",
        "{1 The parcel} came. We met {1 them}.",
        "{1 The team} came. {1 They} are here.",
        "{1 Everyone} loves {1 their} mother.",
        "They {1 left}. {1 It} was rude.",
        "{1 That} is fine, and I like {1 it}.",
        "{1 Greta} came. We gave {1 her} flowers.",
        "Ask {1 a nurse}, and {1 he} or she will help.",
        "{1 Support} is slow, so ask {1 IT}.",
        "We saw {1 a town and {1 its} people}.",
        "Maya: I rang {1 my aunt}.\nOwen: Was {1 she} in?\nMaya: No.",
        "“I rang {1 my aunt},” Maya said. {1 She} had been out.",
    ],
)
def test_a_pronoun_stays_where_a_name_could_change_the_meaning(text):
    document = with_blocks(marked(text))
    assert document.resolved_text() == document.text


def test_only_links_that_are_sure_enough_count():
    document = marked("{1 Bo} came. {1 He} sat. {1 He} ate.")
    scored = document.replace(cluster_confidences=[[None, 0.9, 0.4]])
    assert scored.resolved_text() == "Bo came. Bo sat. He ate."
    assert scored.resolved_text(threshold=0.95) == document.text
    assert scored.resolved_text(0.4) == document.resolved_text(1) == "Bo came. Bo sat. Bo ate."
    with pytest.raises(ValueError, match="from 0 to 1"):
        document.resolved_text(50)


def test_a_name_that_may_not_belong_to_the_chain_is_not_used():
    text = "{1 He} came. {1 He} sat. {1 Bo} ate."
    document = marked(text, cluster_confidences=[[None, 0.9, 0.2]])
    assert document.resolved_text() == document.text


def test_markup_is_kept_and_a_name_stays_text():
    page = marked("<p>{1 <b>A&amp;B</b>} grew.</p><p>{1 It}&rsquo;s <i>big</i>.</p>", markup="html")
    assert page.resolved_text().endswith("<p>A&amp;B is <i>big</i>.</p>")
    notes = marked("Use {1 the `a*b*c` rule}. We like **{1 it}**.", markup="markdown")
    assert notes.resolved_text().endswith(r"We like **the a\*b\*c rule**.")


@pytest.mark.parametrize(
    ("possessives", "resolved"),
    [(None, "her flowers"), ([], "Ida flowers"), ([(18, 21)], "Ida's flowers")],
)
def test_a_model_s_tags_settle_a_doubtful_her(possessives, resolved):
    document = marked("{1 Ida} came. We gave {1 her} flowers.", possessives=possessives)
    assert document.resolved_text() == f"Ida came. We gave {resolved}."
