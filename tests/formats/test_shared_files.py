import csv
from collections import Counter

import pytest

from discourse_plugins.formats.conll import read_conll
from discourse_plugins.formats.dis import read_dis
from discourse_plugins.formats.files import read_documents, write_document
from discourse_plugins.formats.pdtb import read_pdtb
from discourse_plugins.formats.rs3 import read_rs3
from discourse_plugins.formats.rsd import read_rsd
from discourse_plugins.structures.tree import roots

REFUSED = {
    "invalidFile_noBody.rs3": "there is no <body>",
    "invalidFile_wrongXmlRoot.rs3": "the root element is <something>, not <rst>",
}
# The release spells a word differently in its .dis files, or masks it to another length.
TEXTS_THAT_DIFFER = {
    *("conversation_artist", "court_property", "reddit_bobby", "reddit_callout"),
    *("reddit_conspiracy", "reddit_escape", "reddit_gender", "reddit_ring", "reddit_stroke"),
}


def expected(public_files, *kinds):
    """Each row of those kinds with its document, unless it is rightly refused."""
    with open(public_files / "EXPECTED.tsv", encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["kind"] in kinds]
    assert rows
    for row in rows:
        errors = []
        documents = list(read_documents(public_files / row["path"], on_error=errors.append))
        if cause := REFUSED.get(row["path"].rpartition("/")[2]):
            assert "invalid_by_design" in row["quirks"]
            assert [error.cause for error in errors] == [cause]
        else:
            assert (errors, len(documents)) == ([], 1), row["path"]
            yield row, documents[0]


def test_public_trees(public_files):
    for row, document in expected(public_files, "rs3", "dis", "rsd"):
        # The table counts a group with no text below it as a root, and such groups are dropped.
        textless = "multiple_roots;childless_group" in row["quirks"]
        found = len(document.edus), len(roots(document.rst, len(document.edus))) + textless
        assert found == (int(row["edus"]), int(row["roots"])), row["path"]
        for format, read in (("rs3", read_rs3), ("dis", read_dis)):
            back = read(write_document(document, format))
            assert (back.text, back.annotated_rst) == (document.text, document.annotated_rst)


def test_public_relations(public_files):
    for row, document in expected(public_files, "pdtb"):
        types = Counter(relation.type for relation in document.relations)
        assert ";".join(f"{t}={n}" for t, n in sorted(types.items())) == row["relations_by_type"]
        verdicts = [relation.details.get("adjudication") for relation in document.relations]
        assert verdicts.count("Rejected") == int(row["rejected"])
        for relation in document.relations:
            for start, end in (*relation.arg1, *relation.arg2, *relation.connective):
                for edge in {start, end} - {0, len(document.text)}:
                    assert not document.text[edge - 1 : edge + 1].isalpha(), row["path"]
        assert read_pdtb(write_document(document, "pdtb"), document.text, document.id) == document


def test_public_coreference(public_files):
    for row, document in expected(public_files, "coref_key", "coref_response"):
        mentions = sum(map(len, document.clusters))
        assert row["quirks"].startswith(f"entities={len(document.clusters)};mentions={mentions};")
        (back,) = read_conll(write_document(document, "conll"))
        assert sorted(back.clusters) == sorted(document.clusters)


@pytest.fixture
def names(gum):
    found = sorted(path.stem for path in (gum / "rst/rstweb").glob("*.rs4"))
    assert len(found) == 255
    return found


def test_gums_four_forms_agree_and_come_back_whole(gum, names):
    forms = "rstweb/{}.rs4", "lisp_nary/{}.dis", "lisp_binary/{}.dis", "dependencies/{}.rsd"
    for name in names:
        rs4, nary, binary, rsd = (next(read_documents(gum / "rst" / f.format(name))) for f in forms)
        assert rs4.annotated_rst == nary.annotated_rst == rsd.annotated_rst
        assert rs4.rst == binary.rst
        same_text = rs4.text == nary.text == binary.text == rsd.text
        assert same_text == (name.removeprefix("GUM_") not in TEXTS_THAT_DIFFER), name
        assert read_rs3(write_document(rs4, "rs4"), name) == rs4
        assert read_dis(write_document(nary, "dis"), name) == nary
        assert read_rsd(write_document(rsd, "rsd"), name) == rsd


def test_gums_relations_and_coreference_come_back_whole(gum, names):
    for name in names[::5]:
        (gdtb,) = read_documents(gum / "rst/gdtb/pdtb/gold/00" / name)
        assert read_pdtb(write_document(gdtb, "pdtb"), gdtb.text, name) == gdtb
        (coreference,) = read_documents(gum / "coref/ontogum/conll" / f"{name}.conll")
        (back,) = read_conll(write_document(coreference, "conll"))
        assert (back.id, back.words) == (name, coreference.words)
        assert sorted(back.clusters) == sorted(coreference.clusters)
