"""The README's output is real, and the manual's links lead somewhere."""

import json
import re
from pathlib import Path

import discourse_plugins
from discourse_plugins.formats.json_format import to_json
from tests.manual import code_blocks

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text("utf-8")


def without_confidences(value):
    """Their last digits depend on the processor."""
    return json.loads(re.sub(r'("confidence":|null,) [\d.]+', r"\1 0", json.dumps(value)))


def test_the_json_is_what_the_bundled_model_gives():
    shown = json.loads(code_blocks(README, "json"))
    assert f'echo "{shown["text"].strip()}" | discourse parse -' in README
    made = to_json(discourse_plugins.load()({"id": shown["id"], "text": shown["text"]}))
    assert without_confidences(shown) == without_confidences(made)


def test_the_python_prints_what_its_comments_say(capsys):
    exec(code_blocks(README, "python"))
    assert capsys.readouterr().out.splitlines() == re.findall(
        r"  # (.*)", code_blocks(README, "python")
    )


def test_links_lead_to_files_and_headings():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings
                ]
