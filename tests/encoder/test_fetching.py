"""Fetching a model, from folders and from a hub of our own."""

import hashlib
import http.server
import json
import threading
import time

import huggingface_hub.constants
import numpy as np
import onnx
import pytest
from onnx import numpy_helper, parser

import lexdb
from lexdb.encoder.files import onnx_files
from lexdb.encoder.model import Encoder
from lexdb.errors import DownloadError, InputError

WORDS = ["[UNK]", "[CLS]", "[SEP]", "river", "bank"]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 64)).astype(np.float32)
TOKENIZER = {
    "version": "1.0",
    "pre_tokenizer": {"type": "Whitespace"},
    "model": {
        "type": "WordLevel",
        "vocab": {word: WORDS.index(word) for word in WORDS},
        "unk_token": "[UNK]",
    },
    "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
}
GRAPH = """<ir_version: 8, opset_import: ["" : 17]>
toy (int64[text, piece] input_ids) => (float[text, piece, 64] vectors)
{ vectors = Gather(table, input_ids) }"""


@pytest.fixture
def folder(tmp_path):
    """A model that only looks its words up, with its weights in a file of their own."""
    folder = tmp_path / "toy"
    (folder / "onnx").mkdir(parents=True)
    (folder / "tokenizer.json").write_text(json.dumps(TOKENIZER))
    model = parser.parse_model(GRAPH)
    model.graph.initializer.append(numpy_helper.from_array(VECTORS, "table"))
    onnx.save(model, folder / "onnx/model.onnx", save_as_external_data=True, location="model.onnx_data")
    return folder


class Hub(http.server.BaseHTTPRequestHandler):
    """Serves a folder as any model. `server.refusal` is a status and the hub's code for it."""

    def do_HEAD(self):
        file = self.server.folder / self.path.partition("/resolve/")[2].partition("/")[2]
        status, code = self.server.refusal or ((200, "") if file.exists() else (404, "EntryNotFound"))
        content = file.read_bytes() if status == 200 else b""
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", len(content))
        self.end_headers()
        return content

    def do_GET(self):
        content = self.do_HEAD()
        self.wfile.write(content[:10] if self.server.cuts_off and ".onnx" in self.path else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(folder, tmp_path, monkeypatch):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.refusal, server.cuts_off = folder, None, False
        address = f"http://127.0.0.1:{server.server_port}"
        settings = {
            "ENDPOINT": address,
            "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
            "HF_HUB_DISABLE_TELEMETRY": True,
        }
        for name, value in settings.items():
            monkeypatch.setattr(huggingface_hub.constants, name, value)
        monkeypatch.setattr(time, "sleep", lambda _: None)  # between the client's retries
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def db(tiny_db, copy_of):
    return copy_of(tiny_db)


def stored_vectors(db):
    with db.snapshot().cursor() as cursor:
        return Encoder.stored(cursor).words([WORDS[3:]])[0]


def test_external_weights_go_into_the_database(db, folder):
    db.ingest(encoder=str(folder))
    (folder / "onnx/model.onnx_data").unlink()
    assert np.array_equal(stored_vectors(db), VECTORS[3:])
    with pytest.raises(InputError, match=r"found no onnx/model\.onnx_data"):
        db.ingest(encoder=str(folder))


def test_external_weights_come_from_the_hub_too(db, hub):
    db.ingest(encoder="ours/toy")
    assert np.array_equal(stored_vectors(db), VECTORS[3:])


def test_weights_outside_the_folder_are_refused(folder):
    model = onnx.load(folder / "onnx/model.onnx", load_external_data=False)
    model.graph.initializer[0].external_data[0].value = "../tokenizer.json"
    (folder / "onnx/model.onnx").write_bytes(model.SerializeToString())
    with pytest.raises(InputError, match="outside its own folder"):
        onnx_files(str(folder))


@pytest.mark.parametrize(
    ("refusal", "error", "cause"),
    [
        ((503, ""), DownloadError, "503 Service Unavailable"),
        ((429, ""), DownloadError, "429"),
        ((401, "GatedRepo"), DownloadError, "is gated.*HF_TOKEN"),
        ((403, "GatedRepo"), DownloadError, "is gated.*HF_TOKEN"),
        ((404, "RepoNotFound"), InputError, "no such folder, nor such a model"),
        ((404, "EntryNotFound"), InputError, r"found no tokenizer\.json"),
    ],
)
def test_a_refusal_names_its_cause(hub, refusal, error, cause):
    hub.refusal = refusal
    with pytest.raises(error, match=cause):
        onnx_files("ours/toy")


def test_a_download_that_is_cut_off_says_so_and_can_be_repeated(hub, folder):
    hub.cuts_off = True
    with pytest.raises(DownloadError, match=r"onnx/model\.onnx .* closed connection"):
        onnx_files("ours/toy")
    hub.cuts_off = False
    assert onnx_files("ours/toy") == onnx_files(str(folder))


def test_a_model_that_was_fetched_before_needs_no_hub(hub):
    fetched = onnx_files("ours/toy")
    hub.refusal = 503, ""
    assert onnx_files("ours/toy") == fetched


def test_a_folder_that_holds_no_model_is_refused(folder, tmp_path):
    db = lexdb.open(tmp_path / "new.duckdb")
    (folder / "onnx/model.onnx").write_text("no model")
    with pytest.raises(InputError, match="cannot be loaded"):
        db.ingest(encoder=str(folder))
    with pytest.raises(InputError, match=r"found no tokenizer\.json"):
        db.ingest(encoder=str(folder / "onnx"))
    assert not db.path.exists()


def test_without_the_hub_our_encoders_name_the_other_way(db, hub):
    hub.refusal = 503, ""
    with pytest.raises(DownloadError, match=r"503 .* english=FOLDER"):
        db.ingest(encoder="english")


def test_a_base_model_that_differs_is_refused(db, folder):
    with pytest.raises(InputError, match=r"tokenizer\.json of .* checksum differs"):
        db.ingest(encoder=f"english={folder}")
    with pytest.raises(InputError, match=r"has no tokenizer\.json"):
        db.ingest(encoder=f"english={folder}/onnx")


def test_a_misspelt_name_lists_ours(db, hub):
    hub.refusal = 404, "RepoNotFound"
    with pytest.raises(InputError, match="own encoders are: english"):
        db.ingest(encoder="inglish")
