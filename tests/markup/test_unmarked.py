"""Files that hold only what a marked-up document shows."""

import pytest

import discourse_plugins
from discourse_plugins.formats.files import read_documents, write_document
from discourse_plugins.scoring.report import score_documents

PAGES = {
    "html": "<h1>Trip</h1><p>We left the caf&eacute; <em>because</em> it shut. Ana sang.</p>",
    "markdown": "# Trip\n\nWe left the [café](menu.md) *because* it shut.\n\n- Ana sang.\n",
}


@pytest.mark.parametrize("markup", PAGES)
@pytest.mark.parametrize("format", ["rs3", "rs4", "rsd", "dis", "tok"])
def test_a_page_equals_its_own_export(markup, format, tmp_path):
    document = discourse_plugins.load()(PAGES[markup], markup=markup, layers=["edus", "rst"])
    path = tmp_path / f"trip.{format}"
    path.write_text(write_document(document, format), "utf-8")
    (exported,) = read_documents(path)
    assert "café because it" in " ".join(exported.text.split())
    assert score_documents([exported], [document])["segmentation"]["f1"] == 100
