"""`discourse parse` with the bundled model. Nothing here depends on how accurate it is."""

import errno
import json
import textwrap
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from discourse_plugins.cli.main import build_app
from discourse_plugins.cli.output import Output
from discourse_plugins.formats.files import read_documents
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.runtime.analyzer import MAX_CHARACTERS
from discourse_plugins.runtime.locate import BUNDLED
from discourse_plugins.runtime.manifest import MANIFEST
from discourse_plugins.runtime.model_folder import ModelFolder
from tests.cli.commands import TEXT_FORMATS, lines, objects, run

LAYERS = ("sentences", "edus", "rst", "inventory", "relations", "clusters")
STORY = (
    "Ana left early to catch her train. It was late, so she bought a coffee while she waited.\n\n"
    "When it came, she found a seat by the window and slept until the guard woke her."
)
RS3 = """<rst><header><relations><rel name="cause" type="rst"/></relations></header><body>
<segment id="9">A title</segment>
<segment id="3" parent="2" relname="cause">As it rained,</segment><segment id="2">we left</segment>
<segment id="1" parent="2" relname="cause">to stay dry.</segment></body></rst>"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


@pytest.fixture
def networks_loaded(monkeypatch):
    loaded, load = Counter(), ModelFolder.network
    monkeypatch.setattr(
        ModelFolder,
        "network",
        lambda self, name, *more: loaded.update([name]) or load(self, name, *more),
    )
    return loaded


def parse(*arguments, stdin=None):
    return run("parse", *arguments, stdin=stdin)


def analysed(*arguments, stdin=None):
    result = parse(*arguments, stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return [from_json(obj) for obj in objects(result)]


def contents(folder):
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def solid(text):
    return "".join(text.replace("\ufeff", "").split())


def assert_one_tree_over_every_word(document):
    assert solid("".join(edu.text for edu in document.edus)) == solid(document.text)
    assert len(document.rst) == len(document.edus) - 1


def test_standard_input_gets_every_layer_and_nothing_else_is_printed():
    result = parse("-", stdin=STORY)
    (obj,) = objects(result)
    assert (result.exit_code, result.stderr, obj["id"]) == (0, "", "stdin")
    assert from_json(obj).has(*LAYERS)


@pytest.mark.parametrize(
    "text",
    [
        "  We  met at noon.\r\n\r\nThen\u00a0she left 😀 — “quietly”. ",
        "\ufeffA cafe\u0301 opened.\rIt closed.\u2028Why?\x0c\n",
        "[1] A note. {See below.}",
    ],
)
def test_the_text_comes_back_unchanged(text):
    Path("a.txt").write_bytes(text.encode())
    for document in analysed("a.txt", "-", stdin=text):
        assert document.text == text
        assert_one_tree_over_every_word(document)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + STORY,
        STORY.replace("\n", "\r\n"),
        STORY.replace(" ", "  "),
        "\n\n".join(textwrap.fill(paragraph, 30) for paragraph in STORY.split("\n\n")),
    ],
)
def test_text_as_people_save_it_is_analysed_as_clean_text_is(text):
    def analysis(text):
        (document,) = analysed("-", stdin=text)
        arguments = [[*each.arg1, *each.arg2] for each in document.relations]
        groups = [document.sentences, document.edus, *document.clusters, *arguments]
        return document.rst, [[solid(span.text) for span in group] for group in groups]

    assert analysis(text) == analysis(STORY)


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_every_format_and_the_viewer_take_one_word_and_a_blank_text(format):
    texts = {"a": "Hello", "b": STORY, "c": "", "d": " \n", "e": "It rained."}
    stdin = lines(*({"id": id, "text": text} for id, text in texts.items()))
    assert parse("-", "--to", format, "-o", "out", stdin=stdin).exit_code == 0
    back = {document.id: document for document in read_documents("out")}
    assert {id: solid(back[id].text) for id in back} == {id: solid(texts[id]) for id in texts}
    assert back["a"].rst == back["a"].clusters == back["c"].edus == back["d"].edus == ()
    assert run("view", "out", "-o", "page.html").exit_code == 0


def test_an_empty_file_after_a_normal_one_is_an_empty_analysis():
    Path("in/a.txt").write_text(STORY)
    Path("in/b").touch()
    _, empty = analysed("in")
    assert (empty.id, empty.text, empty.has(*LAYERS), empty.edus) == ("b", "", True, ())


def test_edu_lines_are_kept_exactly():
    text = "\ufeffAna left. She\r\n  ran home \r\n\r\n \r\nto rest.\r\n"
    (document,) = analysed("-", "--edus", stdin=text)
    assert [edu.text for edu in document.edus] == ["Ana left. She", "ran home", "to rest."]
    assert (document.text, len(document.rst), len(document.paragraphs)) == (text, 2, 2)


@pytest.mark.parametrize("layer", ["edus", "sentences"])
def test_units_given_in_json_are_kept_exactly(layer):
    units = ["Ana left. She", "ran home to", "rest."]
    (document,) = analysed("-", stdin=lines({layer: units}))
    assert [span.text for span in getattr(document, layer)] == units
    assert_one_tree_over_every_word(document)


def test_given_clusters_are_kept_and_a_result_reads_back_as_it_is():
    first = parse("-", stdin=lines({"text": STORY, "clusters": [[[4, 8], [9, 14]]]}))
    assert objects(first)[0]["clusters"] == [[[4, 8], [9, 14]]]
    assert parse("-", stdin=first.stdout_bytes).stdout == first.stdout


def test_an_annotated_forest_is_kept_and_the_other_layers_are_added():
    Path("a.rs3").write_text(RS3)
    (given,), (document,) = read_documents("a.rs3"), analysed("a.rs3")
    assert document.only(*given.layers) == given
    assert document.has(*LAYERS)


@pytest.mark.parametrize("empty", [["edus"], ["sentences"], ["sentences", "edus", "rst"]])
def test_empty_units_of_a_text_with_words_count_as_absent(empty):
    given = lines({"text": STORY, **{name: [] for name in empty}})
    assert analysed("-", stdin=given) == analysed("-", stdin=lines({"text": STORY}))


def test_segments_with_no_link_get_a_tree():
    unlinked = RS3.replace(' parent="2" relname="cause"', "")
    (document,) = analysed("-", stdin=unlinked)
    assert (len(document.edus), len(document.rst), document.has("annotated_rst")) == (4, 3, False)
    assert {"cause", "causal"} <= {entry.name for entry in document.inventory}


def test_the_edus_flag_applies_to_json_without_edus():
    stdin = lines({"text": "We left\nbecause\nit rained."}, {"edus": ["We\nleft."]})
    assert [len(each.edus) for each in analysed("-", "--edus", stdin=stdin)] == [3, 1]


def test_two_carriage_returns_stay_one_line_end():
    text = "Ana left to catch\r\r\nher train.\r\r\n"
    (document,) = analysed("-", stdin=text)
    assert (document.text, len(document.paragraphs)) == (text, 1)


def test_markup_comes_from_a_line_then_the_option_then_the_extension():
    Path("in/a.MD").write_text("Hi")
    Path("in/b.htm").write_text("Hi")
    Path("in/c.jsonl").write_text(lines({"text": "Hi", "markup": "html"}))
    assert [each.markup for each in analysed("in", "--afresh")] == ["markdown", "html", "html"]
    assert [each.markup for each in analysed("in", "--markup", "Lines")] == [
        "lines",
        "lines",
        "html",
    ]


def test_a_conversion_of_the_json_declares_the_same_relations_as_rs3():
    converted = run("convert", "-", "--to", "rs3", stdin=parse("-", stdin="Hello").stdout)
    assert converted.stdout == parse("-", "--to", "rs3", stdin="Hello").stdout


def test_a_txt_file_is_text_though_it_looks_like_json():
    Path("a.TXT").write_text('{"text": "Hi"}')
    Path("b").write_text('{"text": "Hi"}')
    assert [document.text for document in analysed("a.TXT", "b")] == ['{"text": "Hi"}', "Hi"]


@pytest.mark.parametrize("layer", ["edus", "rst", "relations", "clusters"])
def test_one_layer_runs_no_other_and_is_as_in_a_whole_analysis(layer, networks_loaded):
    (alone,) = analysed("-", "--layers", layer, stdin=STORY)
    needed = {"encoder", "edus", layer} | ({"possessives"} if layer == "clusters" else set())
    assert {name.split(".")[0] for name in networks_loaded} == needed
    assert set(alone.layers) & {"rst", "relations", "clusters"} == {layer} - {"edus"}
    assert getattr(alone, layer) == getattr(analysed("-", stdin=STORY)[0], layer)


def test_layers_may_be_listed_or_repeated():
    (document,) = analysed("-", "--layers", "EDUs, clusters", "--layers", "relations", stdin=STORY)
    assert set(LAYERS) - set(document.layers) == {"rst", "inventory"}


def test_a_format_runs_only_the_layers_that_it_holds(networks_loaded):
    assert parse("-", "--to", "dis", stdin=STORY).stdout.startswith("( Root")
    assert {name.split(".")[0] for name in networks_loaded} == {"encoder", "edus", "rst"}


def test_rs3_declares_the_models_whole_inventory():
    header = ElementTree.fromstring(parse("-", "--to", "rs3", stdin="Hello").stdout).iter("rel")
    names, types = zip(*((entry.get("name"), entry.get("type")) for entry in header), strict=True)
    settings = json.loads((BUNDLED / MANIFEST).read_text())["layers"]["rst"]["settings"]
    assert (set(names), set(types)) == (set(settings["labels"]), {"rst", "multinuc"})


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_markup_stays_text(format):
    text = "Type <script>a & b</script> or\tx | y, to see it."
    assert parse("-", "--to", format, "-o", "out", stdin=text).exit_code == 0
    (back,) = read_documents("out")
    assert solid(back.text) == solid(text)


def test_a_thousand_files_with_one_unreadable(networks_loaded):
    for number in range(1000):
        Path(f"in/{number:03}.txt").write_text(f"No. {number}")
    Path("in/500.txt").unlink()
    Path("in/500.txt").symlink_to("nowhere")
    result = parse("in", "--layers", "edus")
    assert [int(obj["id"]) for obj in objects(result)] == [n for n in range(1000) if n != 500]
    assert (result.exit_code, set(networks_loaded.values())) == (1, {1})
    assert result.stderr == "error: in/500.txt: cannot be read: No such file or directory.\n"


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("b.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "in/b.png: this is a binary file"),
        ("b.txt", "Hi".encode("utf-16"), "--encoding utf-16"),
        ("b.txt", b"Fine.\nCaf\xe9", "in/b.txt:2: the bytes are not utf-8"),
        ("b.txt", None, "in/b.txt: the text has 10,000,001 characters, past the limit"),
        ("b.jsonl", b'{"txt": "Hi"}', 'in/b.jsonl:1: the object has no "text"'),
        ("b.rs3", RS3.replace("left", "&").encode(), "in/b.rs3:3: "),
    ],
)
def test_a_bad_file_costs_only_itself(name, data, message, jobs):
    Path("in/a.txt").write_text("One.")
    Path("in", name).write_bytes(data or b"a" * (MAX_CHARACTERS + 1))
    Path("in/c.txt").write_text("Two.")
    result = parse("in", "--jobs", jobs)
    assert (result.exit_code, [obj["id"] for obj in objects(result)]) == (1, ["a", "c"])
    assert message in result.stderr


def test_a_long_text_among_json_lines_is_named(monkeypatch):
    monkeypatch.setattr("discourse_plugins.runtime.analyzer.MAX_CHARACTERS", 10)
    result = parse("-", stdin=lines({"id": "story", "text": STORY}, {"id": "b", "text": "Hi"}))
    assert (result.exit_code, [obj["id"] for obj in objects(result)]) == (1, ["b"])
    assert "standard input: story: the text has" in result.stderr


def test_a_json_lines_file_may_be_of_any_size(monkeypatch):
    monkeypatch.setattr("discourse_plugins.formats.text.SIZE_LIMIT", 100)
    Path("a.jsonl").write_text(lines(*[{"text": "Hi"}] * 20))
    assert len(analysed("a.jsonl")) == 20
    Path("b.jsonl").write_text("A title\n" + Path("a.jsonl").read_text())
    titled = parse("b.jsonl")
    assert (titled.exit_code, len(objects(titled)), titled.stderr.count("\n")) == (1, 20, 1)


@pytest.mark.parametrize(
    ("name", "text", "results"),
    [
        ("a.txt", "Hi. " * 30, 0),
        ("a.json", lines(*[{"text": "Hi"}] * 20), 0),
        ("a.jsonl", lines({"text": "Hi"}, {"text": "Hi. " * 30}), 1),
        ("a.jsonl", '{"edus": [\n' + '"Hi",\n' * 30 + '"Hi"]}', 0),
        ("a.jsonl", json.dumps([{"text": "Hi"}] * 20, indent=1), 0),
        ("a.jsonl", "[\n" + '{"text": "Hi"},\n' * 20 + '{"text": "Hi"}]', 0),
    ],
)
def test_what_must_be_held_whole_has_the_size_limit(name, text, results, monkeypatch):
    monkeypatch.setattr("discourse_plugins.formats.text.SIZE_LIMIT", 100)
    Path(name).write_text(text)
    result = parse(name)
    assert (result.exit_code, len(objects(result)), result.stderr.count("\n")) == (1, results, 1)
    assert "larger than the limit" in result.stderr


def test_a_missing_file_and_an_empty_folder_are_named():
    result = parse("missing.txt", "in")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "missing.txt: cannot be read" in result.stderr
    assert "in: the folder holds no files" in result.stderr


def test_a_text_given_as_a_path_gets_a_hint():
    Path("a long name.txt").write_text("We left.")
    result = parse("We left early.", "a long name.txt")
    assert (result.exit_code, json.loads(result.stdout)["text"]) == (1, "We left.")
    assert result.stderr.count("pipe it in") == 1


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_encoding_option(encoding):
    (document,) = analysed("-", "--encoding", encoding, stdin="“Café”\r\n".encode(encoding))
    assert document.text == "“Café”\r\n"


def test_texts_of_one_name_get_their_paths_as_ids():
    for name in ("in/2020/jan.txt", "in/2021/jan.txt", "in/2021/feb.txt", "in/.git/HEAD"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("Hi")
    assert [each.id for each in analysed("in")] == ["in/2020/jan.txt", "feb", "in/2021/jan.txt"]


def test_a_long_sentence_and_a_long_word_are_not_cut_off():
    texts = [" ".join(["and then"] * 1000), f"It says {'x' * 5000} here."]
    for document in analysed("-", stdin=lines(*({"text": text} for text in texts))):
        assert_one_tree_over_every_word(document)


def test_a_chain_of_5000_edus():
    chain = [
        {"span": [at, 5000], "split": at + 1, "nuclearity": "NS", "relation": "cause"}
        for at in range(4999)
    ]
    result = parse("-", "--jobs", "2", stdin=lines({"edus": ["go"] * 5000, "rst": chain}))
    assert objects(result)[0]["rst"] == chain


def test_jobs_change_nothing_in_the_output():
    stdin = lines(*({"text": STORY * 10 if n % 20 == 0 else STORY[:n]} for n in range(40)))
    assert parse("-", "--jobs", "3", stdin=stdin).stdout == parse("-", stdin=stdin).stdout != ""


@pytest.mark.parametrize("format", ["json", "dis", "pdtb"])
def test_resume_writes_only_what_is_missing(format):
    stdin = lines(*({"id": "same", "text": f"Text {number}."} for number in range(3)))
    parse("-", "--to", format, "-o", "out", stdin=stdin)
    whole = contents("out")
    missing, kept = (sorted(Path("out").rglob(f"{name}.*"))[-1] for name in ("same-2", "same-3"))
    missing.rename(missing.with_name(".0123456789abcdef.part"))
    inode = kept.stat().st_ino
    assert parse("-", "--to", format, "-o", "out", "--resume", stdin=stdin).exit_code == 0
    assert (contents("out"), kept.stat().st_ino) == (whole, inode)


@pytest.mark.parametrize("format", ["json", "rsd"])
@pytest.mark.parametrize(
    ("objects", "options"),
    [
        ([{"edus": ["We left", "as it rained."]}, {"text": "Bo ran\nhome."}], []),
        ([{"text": "Cy came."}, {"edus": ["We left as it rained."]}, {"text": "Bo ran."}], []),
        (None, ["--edus"]),
        (None, ["--afresh"]),
        (None, ["--layers", "edus"]),
    ],
)
def test_resume_keeps_no_result_of_another_input_or_other_options(format, objects, options):
    before = lines({"edus": ["We left as it rained."]}, {"text": "Bo ran\nhome."})
    after = lines(*objects) if objects else before
    parse("-", "--to", format, "-o", "out", stdin=before)
    old = contents("out")
    parse("-", "--to", format, "-o", "out", "--resume", *options, stdin=after)
    parse("-", "--to", format, "-o", "new", *options, stdin=after)
    assert contents("out") == contents("new") != old


def test_resume_keeps_a_corrected_result_unless_the_model_is_another(monkeypatch):
    parse("-", "-o", "out", stdin="Hi")
    Path("out/stdin.json").write_text("corrected")
    parse("-", "-o", "out", "--resume", stdin="Hi")
    assert Path("out/stdin.json").read_text() == "corrected"
    monkeypatch.setattr("discourse_plugins.runtime.analyzer.Analyzer.fingerprint", "another")
    parse("-", "-o", "out", "--resume", stdin="Hi")
    assert [document.text for document in read_documents("out")] == ["Hi"]


def test_resume_trusts_no_result_that_was_replaced_just_before_an_interrupt(monkeypatch):
    def write_and_stop(*arguments, write=Output.write):
        write(*arguments)
        raise KeyboardInterrupt

    parse("-", "-o", "out", stdin="Old.")
    with monkeypatch.context() as patch:
        patch.setattr(Output, "write", write_and_stop)
        parse("-", "-o", "out", stdin="New.")
    parse("-", "-o", "out", "--resume", stdin="Old.")
    assert [document.text for document in read_documents("out")] == ["Old."]


def test_resume_redoes_a_changed_text_and_reads_no_result_as_input():
    Path("in/a.txt").write_text("Old.")
    parse("in", "-o", "in/out")
    Path("in/a.txt").write_text("New.")
    assert parse("in", "-o", "in/out", "--resume").exit_code == 0
    assert [document.text for document in read_documents("in/out")] == ["New."]


def test_an_input_is_never_overwritten():
    Path("in/a.json").write_text('{"text": "Hi"}')
    result = parse("in", "-o", "in")
    assert (result.exit_code, contents("in")) == (1, {"a.json": b'{"text": "Hi"}'})
    assert "not overwritten" in result.stderr


def test_a_full_disk_ends_the_run_at_once(monkeypatch):
    def write_half(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    result = parse("-", "-o", "out", stdin=lines(*[{"text": "Hi"}] * 5))
    assert (result.exit_code, contents("out")) == (1, {})
    assert result.stderr == "error: out/stdin.json: cannot be written: No space left on device.\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["--to", "docx"],
        ["--layers", "syntax"],
        ["--layers", "clusters", "--to", "rs3"],
        ["--jobs", "0"],
        ["--resume"],
        ["--resume", "-o", "in"],
        ["--encoding", "nonsense"],
        ["in", "--to", "rs3"],
    ],
)
def test_a_wrong_call_gives_status_2_and_no_result(arguments):
    Path("in/a.txt").write_text("Hi")
    result = parse("in", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_whole_analysis_comes_back_with_a_note_unless_it_is_made_afresh():
    (made,) = objects(parse("-", stdin=STORY))
    edited = lines({**made, "clusters": [], "cluster_confidences": []})
    kept, afresh = parse("-", stdin=edited), parse("-", "--afresh", stdin=edited)
    assert objects(kept)[0]["clusters"] == [] and "none was predicted" in kept.stderr
    assert made["clusters"] and (objects(afresh), afresh.stderr) == ([made], "")
    assert parse("-", "--afresh", "--edus", stdin=STORY).exit_code == 2


@pytest.mark.parametrize("command", ["parse", "convert"])
@pytest.mark.parametrize("name", ["out.json", "out.DIS", "out.jsonl"])
def test_a_file_s_name_is_not_taken_for_a_new_folder(command, name):
    refused = run(command, "-", "-o", name, stdin=RS3)
    assert refused.exit_code == 2 and "it takes a folder" in refused.stderr
    Path(name).mkdir()
    assert run(command, "-", "-o", name, stdin=RS3).exit_code == 0


def test_the_version_is_the_package_s():
    assert (
        CliRunner().invoke(build_app(), ["--version"]).stdout == version("discourse_plugins") + "\n"
    )
