"""The Python API, on the bundled model."""

import json
import pickle
import shutil
import textwrap

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import discourse_plugins
from discourse_plugins.errors import InputError, ModelError
from discourse_plugins.runtime.analyzer import MAX_CHARACTERS
from discourse_plugins.runtime.locate import BUNDLED
from discourse_plugins.runtime.manifest import MANIFEST, VERSION
from discourse_plugins.runtime.model_folder import ModelFolder
from discourse_plugins.structures.span import VISIBLE
from discourse_plugins.structures.tree import roots

STORY = (
    "Ana left early to catch her train. She missed it anyway, because the bridge was closed.\n\n"
    "Her brother, who lives nearby, drove her home. He didn't say a word."
)
AWKWARD = st.lists(
    st.sampled_from(
        ["Ana", "left", ".", " ", "\n", "\r\n", "\ufeff", "😀", "e\u0301", "\ud800", "漢"]
    )
    | st.text(max_size=3),
    max_size=30,
).map("".join)


@pytest.fixture(scope="module")
def analyzer():
    return discourse_plugins.load()


def as_words(document):
    def words(spans):
        return [span.text.split() for span in spans]

    return (
        words(document.sentences),
        words(document.edus),
        document.rst,
        [(words(r.arg1), words(r.arg2), r.sense, r.confidence) for r in document.relations],
        [words(cluster) for cluster in document.clusters],
    )


@given(AWKWARD)
@example("")
@example(" \n\n ")
@example("\u0301")
@example("  We  met at noon.\r\n\r\nThen\u00a0she left 😀 — “quietly”. ")
def test_any_string_comes_back_with_edus_that_cover_it_under_one_tree(analyzer, text):
    document = analyzer(text)
    assert document.text == text
    for units in (document.edus, document.sentences):
        assert VISIBLE.findall("".join(unit.text for unit in units)) == VISIBLE.findall(text)
    count = len(document.edus)
    assert roots(document.rst, count) == ([(0, count)] if count else [])


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(textwrap.fill(paragraph, 24) for paragraph in STORY.split("\n\n")),
        STORY.replace("\n", "\r\n"),
        STORY.replace(" her ", "\nher ").replace("\n", "\r\r\n"),
        STORY.replace("\n\n", "\n \n\n"),
        STORY.replace(" ", "  "),
        STORY.replace(" ", "\u00a0"),
        "\ufeff" + STORY + "\n",
    ],
)
def test_white_space_changes_nothing(analyzer, text):
    assert as_words(analyzer(text)) == as_words(analyzer(STORY))


@pytest.mark.parametrize("text", ["Hello", "It rained.", "Good morning"])
def test_a_very_short_text_is_one_edu(analyzer, text):
    document = analyzer(text)
    assert [edu.text for edu in document.edus] == [text]
    assert document.rst == document.clusters == document.relations == ()


def test_pipe_streams_and_a_result_does_not_depend_on_its_neighbours(analyzer):
    texts = iter(["It rained, so we stayed in.", STORY, "", STORY])
    results = analyzer.pipe(texts)
    next(results)
    assert next(results) == analyzer(STORY)
    assert list(texts) == ["", STORY]


def test_a_pickled_analyzer_is_small_and_works(analyzer):
    pickled = pickle.dumps(analyzer)
    assert len(pickled) < 500
    assert pickle.loads(pickled)(STORY) == analyzer(STORY)


def test_progress_adds_up_to_the_text(analyzer):
    text, steps = " ".join([STORY] * 12), []
    analyzer(text, layers=["edus"], progress=steps.append)
    assert len(steps) > 1
    assert sum(steps) == len(text)


def test_wrong_calls_say_what_is_wrong(analyzer):
    assert MAX_CHARACTERS >= 5_000_000
    with pytest.raises(InputError, match="past the limit"):
        analyzer("a" * (MAX_CHARACTERS + 1))
    with pytest.raises(TypeError, match="not bytes"):
        analyzer(b"It rained.")
    with pytest.raises(TypeError, match="many texts"):
        analyzer.pipe(STORY)
    with pytest.raises(ModelError, match="no layer 'tree'"):
        analyzer(STORY, layers=["tree"])


def test_the_bundled_model_is_within_its_size_and_holds_no_pickle():
    files = list(BUNDLED.iterdir())
    assert sum(file.stat().st_size for file in files) <= 50_000_000
    assert {file.suffix for file in files} <= {".onnx", ".npz", ".json", ".md"}


def test_damage_to_any_file_of_a_model_is_named(tmp_path):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    manifest = json.loads((folder / MANIFEST).read_text())
    # Only training reads the files for fine-tuning.
    for name in [MANIFEST, *(each for each in manifest["checksums"] if "fine_tuning" not in each)]:
        (folder / name).write_bytes((BUNDLED / name).read_bytes()[:-3])
        with pytest.raises(ModelError, match=f"{name}.*damaged"):
            discourse_plugins.load(folder)(STORY)
        shutil.copy(BUNDLED / name, folder)
    (folder / MANIFEST).write_text(json.dumps(manifest | {"version": VERSION + 1}))
    with pytest.raises(ModelError, match=f"version {VERSION + 1}.*Upgrade"):
        discourse_plugins.load(folder)


def test_what_is_no_model_folder_is_refused(tmp_path):
    (tmp_path / "model.tar.gz").touch()
    for path, message in [
        (tmp_path, "no manifest.json"),
        (tmp_path / "model.tar.gz", "discourse export"),
        (tmp_path / "missing", "no such model folder"),
    ]:
        with pytest.raises(ModelError, match=message):
            discourse_plugins.load(path)


def test_integers_of_32_bits_as_on_windows_give_the_same_analysis(monkeypatch):
    text = "Ana left early to catch her train. She was late, so she ran."
    wanted, load = discourse_plugins.load()(text), ModelFolder.network

    def narrowed(*arguments):
        network = load(*arguments)
        return lambda *arrays: network(
            *(each.astype("int32") if each.dtype.kind == "i" else each for each in arrays)
        )

    monkeypatch.setattr(ModelFolder, "network", narrowed)
    assert discourse_plugins.load()(text) == wanted


@pytest.mark.parametrize("repeats", [1, 30], ids=["one window", "several"])
def test_threads_do_not_change_the_result(analyzer, repeats):
    text = "\n\n".join([STORY] * repeats)
    assert discourse_plugins.load(threads=2)(text) == analyzer(text)
