"""One exchange with a server, through OpenAI's client. That is slow to import, so import this late."""

import asyncio
import json
import logging
import queue
import ssl
import threading
import time
from collections.abc import AsyncIterator, Callable, Generator
from functools import cache
from typing import Any, TypeVar

import httpx2
import openai
from openai.resources.chat import AsyncCompletions

from inglenook.engine.server import faults
from inglenook.engine.server.endpoint import Endpoint
from inglenook.work import Work

T = TypeVar("T")

_CONNECT_SECONDS = 10.0
_POLL_SECONDS = 0.02
_NEEDED_HEADERS = ("host", "accept", "content-type", "content-length")
_END = object()

# OPENAI_LOG, or a program's own logging, would otherwise write out what is sent and received.
for _name in ("openai", "httpx2", "httpcore2"):
    logging.getLogger(_name).setLevel(logging.CRITICAL + 1)


def fetch(endpoint: Endpoint, url: str, seconds: float, work: Work, body: object = None) -> object:
    """The JSON at a URL of the same server. With a `body`, that is posted."""

    async def ask(client: openai.AsyncOpenAI) -> AsyncIterator[object]:
        yield await (client.post(url, cast_to=object, body=body) if body else client.get(url, cast_to=object))

    [answer] = _exchange(endpoint, ask, lambda: seconds, work)
    return answer


def stream_chat(
    endpoint: Endpoint, request: dict[str, Any], patience: Callable[[], float], work: Work
) -> Generator[object, None, None]:
    """A reply's chunks, as JSON. `patience` gives the seconds to wait for the next."""

    async def ask(client: openai.AsyncOpenAI) -> AsyncIterator[object]:
        async with await AsyncCompletions(client).create(stream=True, **request) as chunks:
            if "text/event-stream" not in chunks.response.headers.get("content-type", ""):
                raise faults.not_a_model_server(endpoint.host)
            # The client's own iterator does not tell a stream that said "[DONE]" from one that was cut.
            async for event in httpx2.EventSource(chunks.response):
                if event.data.startswith("[DONE]"):
                    yield {"choices": [{"finish_reason": "stop"}]}
                    return
                chunk = json.loads(event.data or "{}")
                if isinstance(chunk, dict) and chunk.get("error"):
                    raise faults.refusal(endpoint.host, bool(endpoint.key), 0, chunk["error"])
                yield chunk

    return _exchange(endpoint, ask, patience, work)


def _exchange(
    endpoint: Endpoint, ask: Callable[[openai.AsyncOpenAI], AsyncIterator[T]], patience: Callable[[], float], work: Work
) -> Generator[T, None, None]:
    """A blocked read cannot be interrupted, but a task can: so however this ends, the connection closes at once."""
    arrived: queue.SimpleQueue[Any] = queue.SimpleQueue()
    left = threading.Event()

    async def receive() -> None:
        try:
            async with _client(endpoint) as client:
                async for item in ask(client):
                    arrived.put(item)
            arrived.put(_END)
        except Exception as error:
            arrived.put(_explained(error, endpoint))

    async def receive_while_wanted() -> None:
        task = asyncio.create_task(receive())
        while not (task.done() or left.is_set()):
            await asyncio.wait([task], timeout=_POLL_SECONDS)

    work.check()
    threading.Thread(target=asyncio.run, args=[receive_while_wanted()], name="server", daemon=True).start()
    since = time.monotonic()
    try:
        while True:
            work.check()
            try:
                item = arrived.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if time.monotonic() - since > patience():
                    raise faults.stalled(endpoint.host, patience()) from None
                continue
            if item is _END:
                return
            if isinstance(item, Exception):
                raise item
            yield item
            since = time.monotonic()
    finally:
        left.set()


def _client(endpoint: Endpoint) -> openai.AsyncOpenAI:
    """It uses no proxy, follows no redirect and repeats no request. It is never given the key."""

    async def set_headers(request: httpx2.Request) -> None:
        # The client adds a description of this computer, and what OPENAI_ variables hold for another service.
        kept = {name: request.headers[name] for name in _NEEDED_HEADERS if name in request.headers}
        key = {"authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
        request.headers = httpx2.Headers({**kept, **key, "user-agent": "Inglenook"})

    return openai.AsyncOpenAI(
        base_url=endpoint.address,
        api_key="none",
        max_retries=0,
        timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
        http_client=httpx2.AsyncClient(
            verify=_tls(), trust_env=False, follow_redirects=False, event_hooks={"request": [set_headers]}
        ),
    )


@cache
def _tls() -> ssl.SSLContext:
    """Reading the system's certificates would otherwise delay every request."""
    return httpx2.create_ssl_context()


def _explained(error: Exception, endpoint: Endpoint) -> Exception:
    host, has_key = endpoint.host, bool(endpoint.key)
    match error:
        case openai.APIStatusError(status_code=status, response=response):
            return faults.refusal(host, has_key, status, error.body, response.headers.get("retry-after", ""))
        case openai.APIConnectionError() | httpx2.TransportError() | OSError():
            if _comes_of(error, ssl.SSLError) and _comes_of(error, httpx2.ConnectError):
                return faults.insecure(host)
            never_connected = _comes_of(error, httpx2.ConnectError, httpx2.ConnectTimeout)
            return faults.unreachable(host) if never_connected else faults.cut_off(host)
        case openai.APIError() | ValueError() | RecursionError() | httpx2.HTTPError() | httpx2.InvalidURL():
            return faults.garbled(host)
    return error


def _comes_of(error: BaseException | None, *kinds: type[Exception]) -> bool:
    return error is not None and (isinstance(error, kinds) or _comes_of(error.__cause__ or error.__context__, *kinds))
