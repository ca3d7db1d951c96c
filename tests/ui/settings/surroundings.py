"""A keychain and a model source of the tests' own."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import keyring
import pytest

from inglenook.models import download
from inglenook.models.catalog import SourceFile, catalog
from inglenook.vault.keys import keychain
from tests.models.tiny import tiny_model
from tests.support import PATIENCE
from tests.vault.test_keys import MemoryKeyring


@pytest.fixture
def ring(monkeypatch):
    made = MemoryKeyring()
    monkeypatch.setattr(keyring, "get_keyring", lambda: made)
    monkeypatch.setattr(keychain, "SYSTEM_BACKENDS", {MemoryKeyring.__module__})
    return made


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A model called "reed" in LM Studio's folder."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (path := tmp_path / ".lmstudio/models/maker/Reed/reed.gguf").parent.mkdir(parents=True)
    return tiny_model(path)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        source, start = self.server, int(self.headers.get("Range", "bytes=0-")[6:-1])
        status = source.status.get(self.path.rsplit("/", 1)[1].removesuffix(".gguf"))
        source.starts.append(start)
        body = b"" if status else source.data[start:]
        self.send_response(status or (206 if start else 200))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2])
        source.flowing.wait(PATIENCE)
        self.wfile.write(body[len(body) // 2 :])

    def log_message(self, *_):
        pass


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Serves every catalog model as one tiny GGUF. It stalls halfway unless `flowing`; `status` fails a model by id."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.data, server.starts, server.status = tiny_model(tmp_path / "tiny.gguf").read_bytes(), [], {}
    server.flowing, server.handle_error = threading.Event(), lambda *_: None
    server.flowing.set()
    for model_id, entry in catalog().items():
        file = SourceFile(
            name=f"{model_id}.gguf", size=len(server.data), sha256=hashlib.sha256(server.data).hexdigest()
        )
        changes = {"files": (file,), "size": file.size, "quantisation": None, "fallback": None}
        monkeypatch.setitem(catalog(), model_id, entry.model_copy(update=changes))
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(download, "_CHUNK", 1000)
    monkeypatch.setattr(download, "_RETRY_PAUSES", (0,))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.flowing.set()
    server.shutdown()
    server.server_close()
