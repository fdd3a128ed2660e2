import json
import subprocess
import sys
from pathlib import Path

import discourse_plugins
from discourse_plugins.formats.json_format import to_json

ROOT = Path(__file__).parent.parent


def test_a_local_cluster_gives_what_one_process_gives(tmp_path):
    lines = (ROOT / "fixtures/sample/texts.jsonl").read_text().splitlines()
    (tmp_path / "a.jsonl").write_bytes(f"\ufeff{lines[0]}\r\n\r\n{lines[1]}\r\n".encode())
    (tmp_path / "b.jsonl").write_text(lines[2])
    example = [sys.executable, ROOT / "examples/parse_with_dask.py", "*.jsonl", "results"]
    subprocess.run(example, cwd=tmp_path, check=True, timeout=300)
    written = "".join(file.read_text() for file in sorted((tmp_path / "results").iterdir()))
    expected = discourse_plugins.load().pipe(map(json.loads, lines))
    assert written.splitlines() == [json.dumps(to_json(document)) for document in expected]
