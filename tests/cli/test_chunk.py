import pytest

from discourse_plugins import from_json
from tests.answers.marked import marked
from tests.cli.commands import lines, objects, run

GUIDE = "# Tea\n\nWarm the pot first.\n\n## Serving\n\nPour it slowly. Add the milk last.\n"


def test_a_text_and_its_analysis_give_the_chunks_of_python(tmp_path):
    (file := tmp_path / "tea.md").write_text(GUIDE)
    parsed = run("parse", str(file))
    found = objects(run("chunk", str(file), "--max-words", "9"))
    assert found == objects(run("chunk", "-", "--max-words", "9", stdin=parsed.stdout))
    assert found == from_json(objects(parsed)[0]).chunks(9)
    assert [each["headings"] for each in found] == [["Tea"], ["Tea", "Serving"]]


def test_resolving_follows_the_threshold():
    document = marked("{1 Bo} came in.\n\n{1 He} sat down.", cluster_confidences=[[None, 0.7]])

    def last(*options):
        result = run("chunk", "-", "--max-words", "3", *options, stdin=lines(document.to_json()))
        return objects(result)[-1]["text"]

    assert last("--resolve") == "Bo sat down."
    assert last() == last("--resolve", "--threshold", "0.8") == "He sat down."


def test_chunks_have_different_ids_where_their_documents_share_one():
    given = lines(*({"id": id, "text": "It rained."} for id in "aba"))
    assert [each["id"] for each in objects(run("chunk", "-", stdin=given))] == ["a#1", "b#1", "a#2"]


@pytest.mark.parametrize("option", ["--max-words=0", "--threshold=50", "--threshold=nan"])
def test_a_wrong_call_is_refused(option):
    assert run("chunk", "-", option, stdin="Hello.").exit_code == 2
