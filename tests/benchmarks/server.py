"""The first token through Inglenook, beside a bare request with the same messages, on a server that is running.

Usage: python -m tests.benchmarks.server ADDRESS [--name MODEL] [--rounds N]

Each round is a chat of ten turns over a full memory, and then its requests again through `http.client`. One number in
the custom instructions differs between the two, so that neither finds the other's prompt in the server's cache.
"""

import argparse
import http.client
import json
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from unittest.mock import patch
from urllib.parse import urlsplit

from inglenook.assistant import Options, Profile
from inglenook.engine.server import connection
from tests.benchmarks import first_token_texts as texts

TURNS, MESSAGE_TOKENS, REPLY_TOKENS = 10, 60, 4
MOST_RATIO, LEAST_REUSED = 1.1, 0.8


def fresh_mark():
    return f"Member {random.randrange(10**5, 10**6)}."


def our_turn(assistant, text, chat_id):
    """The reply, the request, and the seconds to the first piece: by the clock, and of our processor time."""
    arrivals, started = [], (time.perf_counter(), time.process_time())
    options = Options(REPLY_TOKENS, 0, on_piece=lambda _: arrivals.append((time.perf_counter(), time.process_time())))
    with patch.object(connection, "stream_chat", wraps=connection.stream_chat) as sent:
        reply = assistant.send(text, chat_id, options=options)
    request = dict(sent.call_args.args[1])
    body = json.dumps(request.pop("extra_body") | request | {"stream": True})
    return reply, body, arrivals[0][0] - started[0], arrivals[0][1] - started[1]


def bare_turn(address, body):
    parts, started, arrivals = urlsplit(address), time.perf_counter(), []
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    with closing(kind(parts.netloc)) as link:
        link.request("POST", f"{parts.path}/chat/completions", body, {"Content-Type": "application/json"})
        for line in link.getresponse():
            choices = json.loads(line[5:])["choices"] if line.startswith(b"data: {") else []
            if any(text for choice in choices for name, text in choice["delta"].items() if name != "role"):
                arrivals.append(time.perf_counter() - started)
    return arrivals[0]


def one_round(assistant, address, count):
    mark, other, chat_id, turns = fresh_mark(), fresh_mark(), None, []
    assistant.change_settings(about_user=f"{mark} {texts.ABOUT}")
    for _ in range(TURNS):
        turns.append(our_turn(assistant, texts.message(MESSAGE_TOKENS, count), chat_id))
        chat_id = turns[-1][0].chat_id
    replies, bodies, ours, own_work = zip(*turns, strict=True)
    bare = [bare_turn(address, body.replace(mark, other)) for body in bodies]
    return replies[-1], ours, bare, own_work, bare_turn(address, bodies[-1].replace(mark, fresh_mark()))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("address")
    parser.add_argument("--name", default="")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Profile(Path(folder)).create("a benchmark's own")[0] as assistant:
        server = assistant.servers.use(given.address, model=given.name)
        count = assistant._parts.router.model_for(None).count
        texts.fill_memory(assistant, assistant._parts.vault, count)
        assistant.learning.run(only="index")
        # The window has loaded all this by the time that a message is typed.
        assistant.send(texts.message(MESSAGE_TOKENS, count), temporary=True, options=Options(1))
        assistant.context(texts.message(MESSAGE_TOKENS, count))
        last, ours, bare, own_work, cold = zip(
            *(one_round(assistant, server.address, count) for _ in range(given.rounds)), strict=True
        )
    print(f"{server.name}, context {server.context_size}; medians, in ms")
    ratios = []
    for name, turns in (("Turn 1", slice(1)), (f"Turns 2 to {TURNS}", slice(1, None))):
        mine, theirs, work = (median(each for row in rows for each in row[turns]) for rows in (ours, bare, own_work))
        ratios.append(mine / theirs)
        print(f"{name}: {mine * 1e3:.0f} against {theirs * 1e3:.0f}, {ratios[-1]:.2f}x; our own work {work * 1e3:.0f}")
    warm, reply = median(row[-1] for row in ours), last[-1]
    print(f"Turn {TURNS}: {warm * 1e3:.0f}, and {median(cold) * 1e3:.0f} with nothing cached")
    print(
        f"By the server's count it reused {reply.reused_tokens} of {reply.prompt_tokens} tokens (0 if it does not say)"
    )
    reused = reply.reused_tokens / reply.prompt_tokens if reply.reused_tokens else 1 - warm / median(cold)
    sys.exit(max(ratios) > MOST_RATIO or reused < LEAST_REUSED)


if __name__ == "__main__":
    main()
