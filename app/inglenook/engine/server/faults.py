"""What can go wrong with a server. Its own words are never shown, since they may quote the key or a chat."""

import json
import re
from http import HTTPStatus

from inglenook.engine.interface import EngineError, PromptTooLong

SMALLEST_CONTEXT = 1024

_OVERFLOW = re.compile(r"context[ _](?:size|length|window)|exceed_context|max_model_len", re.IGNORECASE)
# As llama-server, vLLM and LM Studio word it.
_CONTEXT = re.compile(r'(?:"n_ctx": |context length (?:is|of) (?:only )?)(\d{1,9})')
_PROMPT = re.compile(r'"n_prompt_tokens": (\d{1,9})')


class ServerFailed(EngineError):
    """The server could not be reached, or did not give what was asked of it."""


class KeyRefused(ServerFailed):
    """The server wants a key, or another one."""


class Rejected(ServerFailed):
    """The server does not take this request. `complaint` is for reading by code alone."""

    complaint = ""


class ContextTooSmall(PromptTooLong, ServerFailed):
    """`size` and `prompt_tokens` are the server's own figures, or 0 if it gave none."""

    def __init__(self, host: str, size: int, prompt_tokens: int = 0) -> None:
        super().__init__(0)
        self.size, self.prompt_tokens = size, prompt_tokens
        self.args = (
            f"The context of the model at {host} is too small{f' ({size:,} tokens)' if size else ''}. "
            "Start the server with a larger one, such as 8,192, or give its true size when you choose the server.",
        )


def refusal(host: str, has_key: bool, status: int, body: object, retry_after: str = "") -> ServerFailed:
    """For an error that the server sent. `status` is 0 for one in the middle of a stream."""
    said, server = json.dumps(body, default=str), f"The server at {host}"
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        problem = "did not accept the key" if has_key else "needs a key"
        return KeyRefused(f"{server} {problem}. Give the one that it was set up with when you choose the server.")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = f"{retry_after} seconds" if re.fullmatch(r"[0-9]{1,5}", retry_after) else "a moment"
        return ServerFailed(f"{server} is busy, or has had too many requests. Wait {wait}, then try again.")
    if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        return ServerFailed(
            f"{server} redirects to another address, which is never followed. Give that address instead."
        )
    if _OVERFLOW.search(said) or status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return ContextTooSmall(host, _number(_CONTEXT, said), _number(_PROMPT, said))
    if re.search(r"(?i)model.{0,200}(?:not[ _]found|not exist)|(?:unknown|invalid|no such) model", said):
        return ServerFailed(f"{server} does not have that model. Choose the server again, and pick one of its models.")
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
        return not_a_model_server(host)
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        return ServerFailed(f"{server} is not ready, and may be loading its model. Wait a moment, then try again.")
    if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY):
        error = Rejected(f"{server} refused the request. Check that its model is one for chat; its log may say more.")
        error.complaint = said
        return error
    code = f" (error {status})" if status else ""
    return ServerFailed(f"{server} met a fault of its own{code}. Try again; if it goes on, look at the server’s log.")


def not_a_model_server(host: str) -> ServerFailed:
    return ServerFailed(f"What answers at {host} is not a model server. Check the address, which usually ends in /v1.")


def garbled(host: str) -> ServerFailed:
    return ServerFailed(f"The answer from {host} could not be read. Try again; if it goes on, check the address.")


def unreachable(host: str) -> ServerFailed:
    return ServerFailed(f"The server at {host} could not be reached. Check that it is running, and check the address.")


def insecure(host: str) -> ServerFailed:
    return ServerFailed(
        f"No secure connection to {host} could be made. Add its certificate to those that this computer trusts, "
        "or, if it has none, begin the address with http://."
    )


def cut_off(host: str) -> ServerFailed:
    return ServerFailed(
        f"The connection to {host} was cut before the answer was whole. Check the server and the network, and retry."
    )


def stalled(host: str, seconds: float) -> ServerFailed:
    return ServerFailed(f"The server at {host} sent nothing for {seconds:g} seconds. Check on it, then try again.")


def _number(pattern: re.Pattern[str], text: str) -> int:
    return int(found[1]) if (found := pattern.search(text)) else 0
