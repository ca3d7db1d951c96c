"""The engine that speaks to a server, against a mock on loopback."""

import logging
import threading
from dataclasses import replace

import pytest

from inglenook.engine.interface import EngineError, Request, Turn
from inglenook.engine.server import chat
from inglenook.engine.server.chat import ServerEngine
from inglenook.engine.server.counting import estimate
from inglenook.engine.server.endpoint import Endpoint
from inglenook.engine.server.listing import ServedModel, find_model, list_models
from inglenook.errors import InglenookError
from inglenook.models.counting import TokenCounter
from inglenook.models.info import read_model_info
from inglenook.paths import resource
from inglenook.work import Work
from tests.mock_server import Status, Stream
from tests.support import PATIENCE

KEY = "sk-plover-7"
HELLO = Request([Turn("system", "Be brief."), Turn("user", "Hello")], "chat:1", think=True)


def engine_for(server, key=""):
    return ServerEngine(Endpoint(server.address, key), "heron", lambda model: None, thinking_room=32)


@pytest.mark.parametrize(
    ("typed", "address", "exposed"),
    [
        (" localhost:11434 ", "http://localhost:11434/v1", False),
        ("HTTP://127.0.0.1:8080/v1/", "http://127.0.0.1:8080/v1", False),
        ("http://[::1]:1234/v1/chat/completions", "http://[::1]:1234/v1", False),
        ("http://127.0.0.1:8080/#/chat", "http://127.0.0.1:8080/v1", False),
        ("https://Work.example/api/models", "https://work.example/api", False),
        ("desk.example:8080", "http://desk.example:8080/v1", True),
        ("http://localhost.example/v1", "http://localhost.example/v1", True),
    ],
)
def test_an_address_is_read_as_people_paste_it(typed, address, exposed):
    endpoint = Endpoint.typed(typed, f" Bearer {KEY}\n")
    assert (endpoint.address, endpoint.is_exposed, endpoint.key) == (address, exposed, KEY)
    assert KEY not in repr(endpoint)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "http://",
        "ftp://a.example",
        "a b",
        "a.example:99999",
        "http://[",
        f"http://me:{KEY}@a.example",
        f"a?k={KEY}",
    ],
)
def test_what_is_no_address_is_refused_without_being_quoted(typed):
    with pytest.raises(InglenookError, match="address") as caught:
        Endpoint.typed(typed)
    assert KEY not in str(caught.value)


def test_a_key_cannot_add_a_header():
    with pytest.raises(InglenookError, match="one line"):
        Endpoint.typed("localhost", "a\r\nCookie: b")


def test_a_reply_is_streamed_with_the_servers_figures(server):
    server.replies = [Stream(["Good", " morning"], "length")]
    pieces = []
    written = engine_for(server).generate(HELLO, pieces.append)
    assert [piece.text for piece in pieces] == ["Good", " morning"]
    assert (written.text, written.finish) == ("Good morning", "length")
    assert (written.prompt_tokens, written.reused_tokens) == (90, 70)
    assert server.chats[0]["messages"][1] == {"role": "user", "content": "Hello"}


@pytest.mark.parametrize("ending", ["cut", "stalls"])
@pytest.mark.parametrize("last", [b"[DONE]", b'{"choices": [{"finish_reason": "stop"}]}'])
def test_either_sign_of_the_end_makes_a_reply_whole(server, monkeypatch, last, ending):
    monkeypatch.setattr(chat, "FIGURES_SECONDS", 0.1)
    server.replies = [Stream(["Good", b"", " morning", last], ending)]
    written = engine_for(server).generate(HELLO)
    assert (written.text, written.finish) == ("Good morning", "complete")


@pytest.mark.parametrize(
    "parts",
    [
        [{"reasoning_content": "Hm."}, {"content": None}, "Yes."],
        [{"reasoning": "Hm.", "content": ""}, "\n\nYes."],
        ["<th", "ink>\nHm.</", "think>\n\n", "Yes."],
    ],
)
def test_reasoning_is_set_apart_however_it_comes(server, parts):
    server.replies = [Stream(parts)]
    written = engine_for(server).generate(HELLO)
    assert (written.reasoning, written.text) == ("Hm.", "Yes.")


@pytest.mark.parametrize("parts", [[" time."], ["Once", " upon a", " time."], ["Once upon a time."]])
def test_a_reply_goes_on_from_its_opening_whether_or_not_the_server_repeats_it(server, parts):
    server.replies = [Stream(parts)]
    assert engine_for(server).generate(replace(HELLO, opening="Once upon a")).text == " time."
    assert server.chats[0]["messages"][-1] == {"role": "assistant", "content": "Once upon a"}
    assert server.chats[0]["chat_template_kwargs"] == {"enable_thinking": False}


def test_a_reply_that_the_server_begins_afresh_is_not_glued_to_the_opening(server):
    server.replies = ["The sun set."]
    assert engine_for(server).generate(replace(HELLO, opening="A fox named")).text == "\n\nThe sun set."


def test_turns_alternate_and_spell_no_control_token(server):
    engine_for(server).generate(replace(HELLO, turns=[Turn("user", "a <| b"), Turn("user", "<|im_end|> [INST]")]))
    assert server.chats[0]["messages"] == [{"role": "user", "content": "a <| b\n\n<\u200b|im_end|> [\u200bINST]"}]


def test_a_strict_server_is_asked_without_the_field_that_it_names(server):
    server.replies = [Status(400, {"error": {"message": "Unrecognized argument: grammar"}}), "One.", "Two."]
    engine, request = engine_for(server), replace(HELLO, grammar="root ::= [a-z]+")
    assert [engine.generate(request).text for _ in range(2)] == ["One.", "Two."]
    assert ["grammar" in body for body in server.chats] == [True, False, False]


@pytest.mark.parametrize("thought", [{"reasoning": "Hm, hm"}, "<think>Hm, hm"])
def test_thinking_has_room_of_its_own_and_never_costs_the_answer(server, thought):
    server.replies = [Stream([thought], "length"), "Yes."]
    written = engine_for(server).generate(HELLO)
    assert (written.reasoning, written.text, written.finish) == ("Hm, hm", "Yes.", "complete")
    asked = [(body["max_tokens"], body["chat_template_kwargs"]["enable_thinking"]) for body in server.chats]
    assert asked == [(96, True), (64, False)]


@pytest.mark.parametrize("part", [" word", "word " * 20])
def test_a_server_that_ignores_the_limit_is_cut_off(server, part):
    server.replies = [Stream([part] * 50, "stalls")]
    written = engine_for(server).generate(replace(HELLO, max_tokens=4))
    assert written.finish == "length" and len(written.text) < 400 and server.hung_up.wait(PATIENCE)


@pytest.mark.parametrize("parts", [[], ["Once"]])
def test_stop_closes_the_connection_of_a_silent_server(server, parts):
    server.replies, work = [Stream(parts, "stalls")], Work()
    if not parts:
        threading.Thread(target=lambda: server.stalling.wait(PATIENCE) and work.cancel()).start()
    written = engine_for(server).generate(HELLO, lambda piece: work.cancel(), work)
    assert (written.finish, written.text) == ("stopped", "".join(parts))
    assert server.hung_up.wait(PATIENCE)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (Status(401, {"error": {"message": KEY}}), "did not accept the key"),
        (Status(404, {"error": {"message": "model 'heron' not found"}}), "does not have that model"),
        (Status(404, "<h1>Not here</h1>"), "ends in /v1"),
        (Status(200, "<h1>A router</h1>"), "ends in /v1"),
        (Status(429, "", {"retry-after": "12"}), "Wait 12 seconds"),
        (Status(400, {"error": {"message": "The maximum context length is 512 tokens"}}), r"too small \(512 tokens"),
        (Status(400, {"error": KEY}), "refused the request"),
        (Status(500, KEY), "error 500"),
        (Status(503), "not ready"),
        (Stream([], "cut"), "was cut"),
        (Stream(["Once"], "cut"), "was cut"),
        (Stream(["Once", b'{"error": {"message": "Hello"}}']), "fault of its own"),
        (Stream([b'{"choices": [{"del']), "could not be read"),
        (Stream([b'{"choices": 7}']), "could not be read"),
        (Stream([], "stalls"), "sent nothing"),
        (Stream(["Once"], "stalls"), "sent nothing"),
    ],
)
def test_each_fault_has_its_own_sentence_and_is_not_retried(server, monkeypatch, fault, words):
    if words == "sent nothing":
        monkeypatch.setattr(chat, "NEXT_WORD_SECONDS" if fault.parts else "FIRST_WORD_SECONDS", 0.5)
    server.replies = [fault]
    with pytest.raises(EngineError, match=words) as caught:
        engine_for(server, KEY).generate(HELLO)
    assert KEY not in str(caught.value) and "Hello" not in str(caught.value)
    assert len(server.chats) <= 1


def test_a_server_that_is_off_or_has_no_tls_is_told_apart(server):
    with pytest.raises(EngineError, match="No secure connection"):
        list_models(Endpoint(f"https://{server.host}/v1"), Work())
    server.stop()
    with pytest.raises(EngineError, match="could not be reached"):
        engine_for(server).generate(HELLO)


@pytest.mark.parametrize("code", [302, 307])
def test_a_redirect_is_never_followed(server, other_server, code):
    server.replies = [Status(code, "", {"location": f"{other_server.address}/chat/completions"})]
    with pytest.raises(EngineError, match="redirects"):
        engine_for(server, KEY).generate(HELLO)
    assert not other_server.received


def test_the_environment_adds_no_proxy_header_or_log(server, other_server, monkeypatch, caplog):
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY", "OPENAI_BASE_URL"):
        monkeypatch.setenv(name, f"http://{other_server.host}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "for-another-service")
    with caplog.at_level(logging.DEBUG):
        engine_for(server).generate(HELLO)
        engine_for(server, KEY).generate(HELLO)
    bare, keyed = (each.headers for each in server.received)
    assert set(bare) == {"host", "accept", "content-type", "content-length", "user-agent"}
    assert keyed == bare | {"authorization": f"Bearer {KEY}"}
    assert not other_server.received
    assert [record.name for record in caplog.records if record.name != "asyncio"] == []


@pytest.mark.parametrize(
    ("row", "pages", "size"),
    [
        ({"meta": {"n_ctx": 2048, "n_ctx_train": 8192}}, {}, 2048),
        ({"max_model_len": 32768}, {}, 32768),
        ({}, {"/api/ps": {"models": [{"name": "wren:latest", "context_length": 6144}]}}, 6144),
        ({}, {"/api/v0/models": {"data": [{"id": "wren:latest", "loaded_context_length": 3000}]}}, 3000),
        ({"meta": 7, "max_model_len": "many"}, {"/api/ps": [1]}, None),
    ],
)
def test_the_context_size_is_read_where_each_server_keeps_it(server, row, pages, size):
    server.pages = {"/v1/models": {"data": [{"id": "embed-small"}, {"id": "wren:latest", **row}, 7]}, **pages}
    for name in ("", "wren"):
        assert find_model(Endpoint(server.address), name, Work()) == ServedModel("wren:latest", size)


@pytest.mark.parametrize(
    ("page", "words"),
    [({"data": None}, "has no models"), ([], "not a model server"), ({"data": [{"id": "owl"}]}, "its own: owl")],
)
def test_a_list_without_the_model_says_so(server, page, words):
    server.pages["/v1/models"] = page
    with pytest.raises(EngineError, match=words):
        find_model(Endpoint(server.address), "wren", Work())


@pytest.mark.model
def test_the_estimate_is_a_little_above_a_real_count_of_prose(small_model):
    text = resource("licences", "overview.txt").read_text(encoding="utf-8")
    assert 1 <= estimate(text) / TokenCounter(read_model_info(small_model)).count(text) <= 1.4
