"""A small stand-in for a model server, on loopback, that plays replies and faults and keeps what it was sent."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Status:
    code: int
    body: object = ""
    headers: dict = field(default_factory=dict)


@dataclass
class Stream:
    """Each part is a text, a delta, or bytes to send as an event. It then finishes, is "cut", or "stalls"."""

    parts: list
    ending: str = "stop"


@dataclass
class Received:
    path: str
    headers: dict
    body: dict | None


class MockServer(ThreadingHTTPServer):
    """`replies` are played to chat requests in turn; a text is streamed word by word. `pages` answers other paths."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.address = f"http://{self.host}/v1"
        self.key = ""
        self.pages = {"/v1/models": {"data": [{"id": "heron", "meta": {"n_ctx": 8192}}, {"id": "wren"}]}}
        self.replies, self.received = [], []
        self.stalling, self.hung_up = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def chats(self):
        return [each.body for each in self.received if each.path.endswith("/chat/completions")]

    def everything_seen(self):
        return json.dumps([vars(each) for each in self.received], ensure_ascii=False)

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        pass


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, size = self.server, int(self.headers.get("content-length", 0))
        body = json.loads(self.rfile.read(size)) if size else None
        server.received.append(Received(self.path, {name.lower(): value for name, value in self.headers.items()}, body))
        given = self.headers.get("authorization", "")
        if server.key and given != f"Bearer {server.key}":
            answer = Status(401, {"error": {"message": f"Incorrect key: {given}"}})
        elif self.path == "/v1/chat/completions":
            answer = server.replies.pop(0) if server.replies else "Very well."
        else:
            answer = server.pages.get(self.path, Status(404))
        answer = answer(body) if callable(answer) else answer
        if isinstance(answer, str | Stream):
            self._stream(Stream(re.findall(r"\s*\S+", answer)) if isinstance(answer, str) else answer)
        else:
            self._send(answer if isinstance(answer, Status) else Status(200, answer))

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass

    def _send(self, status):
        is_text = isinstance(status.body, str)
        self._begin(status.code, {"content-type": "text/html" if is_text else "application/json", **status.headers})
        self.wfile.write((status.body if is_text else json.dumps(status.body)).encode())

    def _stream(self, stream):
        if stream.parts:
            self._begin(200, {"content-type": "text/event-stream"})
        for part in stream.parts:
            delta = {"content": part} if isinstance(part, str) else part
            self._event(part if isinstance(part, bytes) else {"choices": [{"delta": delta}]})
        if stream.ending == "stalls":
            self.server.stalling.set()
            self.rfile.read(1)
            self.server.hung_up.set()
        elif stream.ending != "cut":
            self._event({"choices": [{"delta": {}, "finish_reason": stream.ending}]})
            usage = {"prompt_tokens": 90, "completion_tokens": 3, "prompt_tokens_details": {"cached_tokens": 70}}
            self._event({"choices": [], "usage": usage})
            self._event(b"[DONE]")

    def _begin(self, code, headers):
        self.send_response(code)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _event(self, data):
        self.wfile.write(b"data: " + (data if isinstance(data, bytes) else json.dumps(data).encode()) + b"\n\n")
