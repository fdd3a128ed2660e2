"""Loading from the Hugging Face hub, against a stand-in on the loopback address."""

import hashlib
import json
import socket
import threading
import time
import zlib
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from huggingface_hub import constants, hf_hub_download

import discourse_plugins
from discourse_plugins.errors import ModelError
from discourse_plugins.runtime.locate import BUNDLED, locate
from discourse_plugins.runtime.manifest import MANIFEST, manifest_checksum

OLD, NEW = "a" * 40, "b" * 40
REVISIONS = {"main": NEW, "v1": OLD, "refs/pr/1": OLD, OLD: OLD, NEW: NEW}
REFUSALS = {
    "ana/gated": (403, "GatedRepo"),
    "ana/missing": (404, "RepoNotFound"),
    "ana/other": (404, "EntryNotFound"),
    "ana/down": (500, ""),
}


def small_model(weights, name="encoder.onnx"):
    manifest = json.loads((BUNDLED / MANIFEST).read_bytes())
    manifest["checksums"] = {name: zlib.crc32(weights)}
    manifest["checksum"] = manifest_checksum(manifest)
    return {MANIFEST: json.dumps(manifest).encode(), name: weights, "model.tar.gz": b"large"}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        repository, _, rest = self.path[1:].partition("/resolve/")
        revision, _, name = rest.partition("/")
        commit = REVISIONS.get(unquote(revision))
        data = self.server.commits.get(commit, {}).get(name)
        status, code = (200, "") if data is not None else (404, "EntryNotFound")
        status, code = (status, code) if commit else (404, "RevisionNotFound")
        status, code = REFUSALS.get(repository, (status, code))
        data = data if status == 200 else b""
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("X-Repo-Commit", commit or "")
        self.send_header("ETag", f'"{hashlib.sha1(data).hexdigest()}"')
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return name, data

    def do_GET(self):
        name, data = self.do_HEAD()
        self.server.fetched.append(name)
        self.wfile.write(data)

    def log_message(self, *details):
        pass


def only_loopback(look_up):
    def checked(host, *arguments, **options):
        if host != "127.0.0.1":
            pytest.fail(f"a request was about to go to {host}, and not to the stand-in")
        return look_up(host, *arguments, **options)

    return checked


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.commits, server.fetched = {OLD: small_model(b"old"), NEW: small_model(b"new")}, []
    address = f"http://127.0.0.1:{server.server_port}"
    download = partial(hf_hub_download, endpoint=address, cache_dir=tmp_path / "cache", token=False)
    monkeypatch.setattr("discourse_plugins.runtime.hub.hf_hub_download", download)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(socket, "getaddrinfo", only_loopback(socket.getaddrinfo))
    monkeypatch.setattr(time, "sleep", lambda seconds: None)  # the library waits between tries
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    stop(server)


def stop(server):
    server.shutdown()
    server.server_close()


def test_a_model_from_the_hub_analyses_as_its_folder_does(hub):
    hub.commits[NEW] = {file.name: file.read_bytes() for file in BUNDLED.iterdir()}
    text = "Bo ran to win his race."
    assert discourse_plugins.load("ana/model")(text) == discourse_plugins.load()(text)


@pytest.mark.parametrize(
    ("suffix", "weights"),
    [("", b"new"), ("@v1", b"old"), (f"@{OLD}", b"old"), ("@refs/pr/1", b"old")],
)
def test_only_the_files_of_the_model_at_that_revision_are_fetched(hub, suffix, weights):
    assert (locate(f"ana/model{suffix}") / "encoder.onnx").read_bytes() == weights
    assert hub.fetched == [MANIFEST, "encoder.onnx"]


def test_without_a_connection_the_cache_serves_or_the_cause_is_named(hub):
    folder = locate("ana/model")
    stop(hub)
    assert locate("ana/model") == folder
    with pytest.raises(ModelError, match=r"ana/model@v1: .*cannot be reached: .*refused"):
        locate("ana/model@v1")


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("ana/gated", "is gated.*HF_TOKEN"),
        ("ana/missing", "no model by that name.*private"),
        ("ana/other", "has no manifest.json"),
        ("ana/model@v9", "no revision 'v9'"),
        ("ana/down", "500"),
        ("ana/two--dashes", "cannot be downloaded: .*--"),
    ],
)
def test_a_refusal_names_its_cause(hub, model, message):
    with pytest.raises(ModelError, match=f"{model}: .*{message}"):
        locate(model)


def test_a_manifest_cannot_name_a_file_outside_its_folder(hub):
    hub.commits[NEW] = small_model(b"new", "../encoder.onnx")
    with pytest.raises(ModelError, match="outside the model's folder"):
        locate("ana/model")
    assert hub.fetched == [MANIFEST]
