import hashlib
import ipaddress
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from inglenook.assistant import get_model
from inglenook.errors import Cancelled
from inglenook.models import download
from inglenook.models.catalog import EMBEDDER, RANKER, READER, RECOMMENDED, STARTER, DownloadSource, SourceFile, catalog
from inglenook.models.errors import DownloadFailed, ModelMissing, SourceRefused
from inglenook.models.info import read_model_info
from inglenook.models.library import ModelLibrary
from inglenook.paths import models_folder
from inglenook.work import Work
from tests.models.publisher import publish_smollm3
from tests.models.tiny import tiny_model


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        hub.starts.append(start)
        start = start if hub.ranges else 0
        if (name := self.path.rsplit("/", 1)[1]) not in hub.files:
            self.send_error(403)
            return
        if not (body := hub.files[name][start:]):
            self.send_error(416)
            return
        status, headers = hub.busy.pop(0) if hub.busy else (hub.status, {})
        self.send_response(status or (206 if start else 200))
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Type", hub.content_type)
        self.end_headers()
        self.wfile.write(body[: hub.drop_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A server on this machine that offers one ready GGUF, listed in the catalog as "tiny"."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.starts = {"tiny.gguf": tiny_model(tmp_path / "tiny.gguf").read_bytes()}, []
    server.status, server.ranges, server.drop_after, server.content_type = None, True, None, "application/octet-stream"
    server.busy = []
    data = server.files["tiny.gguf"]
    file = SourceFile(name="tiny.gguf", size=len(data), sha256=hashlib.sha256(data).hexdigest())
    monkeypatch.setitem(catalog(), "tiny", catalog()["qwen3-4b"].model_copy(update={"id": "tiny", "files": (file,)}))
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(download, "_CHUNK", 10_000)
    monkeypatch.setattr(download, "_RETRY_PAUSES", (0, 0))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def library(tmp_path):
    return ModelLibrary(tmp_path / "modèles")


def left_in(library):
    return sorted(path.name for path in library.folder.rglob("*") if path.suffix != ".lock")


def cancel_halfway(library):
    work = Work(lambda progress: progress.done > progress.total / 2 and work.cancel())
    with pytest.raises(Cancelled):
        library.fetch("tiny", work)


def test_fetch_reports_progress_leaves_one_file_and_is_then_offline(hub, library):
    seen = []
    path = library.fetch("tiny", Work(seen.append))
    assert path.read_bytes() == hub.files["tiny.gguf"]
    assert seen[-1].done == seen[-1].total == path.stat().st_size
    assert left_in(library) == ["tiny.gguf"]
    assert library.fetch("tiny") == library.locate("tiny") == library.locate(str(path)) == path
    assert hub.starts == [0]
    library.remove("tiny")
    assert left_in(library) == []


@pytest.mark.parametrize("ranges", [True, False])
def test_a_cancelled_download_resumes(hub, library, ranges):
    hub.ranges = ranges
    cancel_halfway(library)
    assert not library.installed("tiny")
    assert library.fetch("tiny").read_bytes() == hub.files["tiny.gguf"]
    assert hub.starts[1] > len(hub.files["tiny.gguf"]) / 2


def test_a_connection_that_keeps_dropping_still_gets_there(hub, library):
    hub.drop_after = 50_000
    assert library.fetch("tiny").read_bytes() == hub.files["tiny.gguf"]
    assert len(hub.starts) > 5


def test_a_server_that_drops_and_cannot_resume_is_given_up_on(hub, library):
    hub.drop_after, hub.ranges = 50_000, False
    with pytest.raises(DownloadFailed, match="try again"):
        library.fetch("tiny")


def test_a_sign_in_page_does_not_cost_the_partial_download(hub, library):
    cancel_halfway(library)
    hub.status, hub.content_type = 200, "text/html"
    with pytest.raises(DownloadFailed, match="Sign in"):
        library.fetch("tiny")
    hub.status = None
    library.fetch("tiny")
    assert hub.starts[2] == hub.starts[1] > 0


def test_altered_bytes_are_discarded(hub, library):
    hub.files["tiny.gguf"] = hub.files["tiny.gguf"][:-4] + b"oops"
    with pytest.raises(DownloadFailed, match="checksum"):
        library.fetch("tiny")
    assert left_in(library) == []


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_refusal_is_not_retried(hub, library, status):
    hub.status = status
    with pytest.raises(SourceRefused, match=str(status)):
        library.fetch("tiny")
    assert (hub.starts, left_in(library)) == ([0], [])


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [(429, {"RateLimit": '"resolvers";r=0;t=240'}, 240), (503, {"Retry-After": "90"}, 90), (429, {}, 20)],
)
def test_a_busy_server_is_waited_for_as_long_as_it_asks_unless_cancelled(hub, library, status, headers, seconds):
    hub.busy = [(status, headers)]
    work = Work(lambda progress: f"after {seconds} seconds" in progress.step and work.cancel())
    with pytest.raises(Cancelled):
        library.fetch("tiny", work)
    assert hub.starts == [0]


def test_the_download_goes_on_after_the_wait_and_a_very_long_one_is_refused(hub, library):
    hub.busy = [(429, {"Retry-After": "3600"}), (429, {"Retry-After": "1"})]
    with pytest.raises(DownloadFailed, match="in 60 minutes"):
        library.fetch("tiny")
    started = time.monotonic()
    assert library.fetch("tiny").read_bytes() == hub.files["tiny.gguf"]
    assert time.monotonic() - started >= 1


def company_certificate(path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Proxy")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2120, 1, 1))
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    pem = serialization.Encoding.PEM
    path.write_bytes(
        builder.add_extension(address, critical=False).sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a test cannot add to the system's certificates")
def test_a_certificate_is_trusted_if_the_system_trusts_it(hub, library, tmp_path, monkeypatch):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate := company_certificate(tmp_path / "company.pem"))
    hub.socket = context.wrap_socket(hub.socket, server_side=True)
    monkeypatch.setenv("HF_ENDPOINT", f"https://127.0.0.1:{hub.server_port}")
    with pytest.raises(DownloadFailed, match="not secure"):
        library.fetch("tiny")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert library.fetch("tiny").read_bytes() == hub.files["tiny.gguf"]


@pytest.fixture
def two_sources(hub, tmp_path, monkeypatch):
    """Gives "tiny" a publisher's files to fall back on, and returns their size."""
    (folder := tmp_path / "publisher").mkdir()
    publish_smollm3(folder)
    served = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    hub.files |= served
    files = [
        SourceFile(name=name, size=len(data), sha256=hashlib.sha256(data).hexdigest()) for name, data in served.items()
    ]
    fallback = DownloadSource(repository="a/b", revision="c", files=files, size=1, quantisation="Q4_0")
    monkeypatch.setitem(catalog(), "tiny", catalog()["tiny"].model_copy(update={"fallback": fallback}))
    return fallback.download_size


def test_the_ready_file_comes_first_and_a_passing_fault_does_not_leave_it(hub, library, two_sources):
    hub.status = 503
    with pytest.raises(DownloadFailed, match="having trouble"):
        library.fetch("tiny", warn=pytest.fail)
    hub.status = None
    assert library.fetch("tiny", warn=pytest.fail).read_bytes() == hub.files["tiny.gguf"]


def test_a_refused_ready_file_is_said_and_converted_with_its_own_sizes(hub, library, two_sources):
    cancel_halfway(library)
    del hub.files["tiny.gguf"]
    seen, warnings = [], []
    path = library.fetch("tiny", Work(seen.append), warnings.append)
    assert read_model_info(path).architecture == "smollm3" and left_in(library) == ["tiny.gguf"]
    downloaded = [each for each in seen if each.step.startswith("Downloading")][-1]
    assert downloaded.done == downloaded.total == two_sources and seen[-1].step.startswith("Preparing")
    assert len(warnings) == 1 and "GB download" in warnings[0]
    assert library.offers()[-1].size == path.stat().st_size


@pytest.mark.parametrize("fault", ["changed", "shorter"])
def test_a_ready_file_that_is_not_the_pinned_one_is_converted_instead(hub, library, two_sources, fault):
    ready = hub.files["tiny.gguf"]
    hub.files["tiny.gguf"] = ready[::-1] if fault == "changed" else ready[:-9]
    warnings = []
    assert read_model_info(library.fetch("tiny", warn=warnings.append)).architecture == "smollm3"
    assert len(warnings) == 1 and "checksum" in warnings[0] and left_in(library) == ["tiny.gguf"]


def test_a_download_that_fell_back_is_finished_offline(hub, library, two_sources):
    del hub.files["tiny.gguf"]
    library.download("tiny")
    assert library.offers()[-1].download_size == two_sources
    hub.starts.clear()
    assert library.fetch("tiny").is_file() and not hub.starts


def test_no_network(hub, library, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(DownloadFailed, match="internet connection"):
            library.fetch("tiny")


def test_a_full_disk_is_noticed_before_downloading(hub, library, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(DownloadFailed, match="disk space"):
        library.fetch("tiny")
    assert hub.starts == []


def test_two_fetches_at_once_download_once(hub, library):
    with ThreadPoolExecutor() as pool:
        paths = set(pool.map(lambda _: ModelLibrary(library.folder).fetch("tiny"), range(2)))
    assert (len(paths), hub.starts) == (1, [0])


def test_fetch_finishes_what_download_began_and_replaces_a_damaged_model(hub, library):
    library.download("tiny")
    assert not library.installed("tiny")
    path = library.fetch("tiny")
    assert hub.starts == [0]
    path.write_bytes(path.read_bytes()[:-100])
    assert library.fetch("tiny").read_bytes() == hub.files["tiny.gguf"]


@pytest.mark.parametrize(("name", "remedy"), [(STARTER, "models get"), ("", "models list"), ("x" * 999, "models list")])
def test_locating_what_is_not_there_names_the_remedy(library, name, remedy):
    with pytest.raises(ModelMissing, match=remedy):
        library.locate(name)


@pytest.mark.parametrize(
    ("gibibytes", "best", "fitting"),
    [(3.7, STARTER, 1), (5.8, STARTER, 1), (6.9, RECOMMENDED, 3), (15.4, RECOMMENDED, 5)],
)
def test_offers_suit_the_machine(library, monkeypatch, gibibytes, best, fitting):
    monkeypatch.setattr("inglenook.models.memory_fit.total_memory", lambda: gibibytes * 2**30)
    assert library.usual().id == best
    offers = library.offers()
    assert [offer.id for offer in offers if offer.recommended] == [best]
    assert sum(offer.fits for offer in offers) == fitting
    assert not {"smollm2-135m", "e5-small", "reader"} & {offer.id for offer in offers}


@pytest.mark.parametrize("reader_arrives", [True, False])
def test_getting_a_model_also_gets_the_three_of_memory(hub, monkeypatch, reader_arrives):
    tiny, warnings = catalog()["tiny"], []
    hub.files["altered.gguf"] = hub.files["tiny.gguf"][:-4] + b"oops"
    altered = (tiny.files[0].model_copy(update={"name": "altered.gguf"}),)
    for helper, files in {
        EMBEDDER: tiny.files,
        RANKER: tiny.files,
        READER: tiny.files if reader_arrives else altered,
    }.items():
        monkeypatch.setitem(catalog(), helper, tiny.model_copy(update={"id": helper, "files": files}))
    assert get_model("tiny", warn=warnings.append) == "tiny"
    library = ModelLibrary(models_folder())
    assert all(map(library.installed, ("tiny", EMBEDDER, RANKER))) and library.installed(READER) == reader_arrives
    assert any("only what you ask it to remember" in text for text in warnings) != reader_arrives


def test_the_apps_side_imports_nothing_heavy():
    modules = "inglenook.models.library, inglenook.engine.client, inglenook.engine.template"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"llama_cpp", "numpy", "gguf", "tiktoken", "jinja2", "requests"} & set(loaded)
