"""Running a command in this process."""

import json

from typer.testing import CliRunner

from discourse_plugins.cli.main import build_app
from discourse_plugins.formats.files import HELD_LAYERS

# A .rels file has only the text of its rows.
TEXT_FORMATS = [format for format in HELD_LAYERS if format != "rels"]


def run(command, *arguments, stdin=None):
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    app = build_app((command,))
    return CliRunner().invoke(app, [command, *arguments], input=stdin, catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout_bytes.splitlines()]


def lines(*objects):
    return "".join(json.dumps(obj) + "\n" for obj in objects)
