"""The engine beside plain llama-cpp-python with flash attention: same file, threads and context, in one run.

Usage: python -m tests.benchmarks.engine [--model ID_OR_PATH] [--context N] [--rounds N] [--tokens N]
"""

import argparse
import multiprocessing
import os
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache

import psutil

from inglenook.engine.client import ProcessEngine, describe_backend
from inglenook.engine.interface import Priority, Request, Turn
from inglenook.engine.template import ChatTemplate
from inglenook.models.catalog import STARTER
from inglenook.models.info import context_size_for, read_model_info
from inglenook.models.library import ModelLibrary
from inglenook.models.machine import usable_cores
from inglenook.paths import models_folder

STORY = [Turn("system", "You are a storyteller."), Turn("user", "Write a long story about a lighthouse keeper.")]


@cache
def plain(path, context):
    from llama_cpp import Llama

    cores = usable_cores()
    return Llama(str(path), n_ctx=context, flash_attn=True, n_threads=cores, n_threads_batch=cores, verbose=False)


def plain_reply(path, context, prompt, tokens):
    """Runs in the peer's own process. Returns when each piece arrived."""
    pieces = plain(path, context).create_completion(prompt, max_tokens=tokens, temperature=0, stream=True)
    return [time.perf_counter() for piece in pieces if piece["choices"][0]["text"]]


def our_reply(engine, tokens):
    arrivals = []
    engine.generate(Request(STORY, "chat:story", Priority.CHAT, tokens), lambda _: arrivals.append(time.perf_counter()))
    return arrivals


def speed(arrivals):
    return (len(arrivals) - 1) / (arrivals[-1] - arrivals[0])


def twentieth_turn(engine):
    """Returns the last request's prompt, its result, and how many of its tokens no earlier turn had."""
    turns, known = [Turn("system", "Answer in a few words.")], 0
    for number in range(1, 21):
        turns.append(Turn("user", f"What is {number} plus {number}?"))
        reply = engine.generate(Request(turns, "chat:long", Priority.CHAT, max_tokens=12))
        new = reply.prompt_tokens - known
        # A reply that was cut off ends in a token that the model wrote but never read.
        known = reply.prompt_tokens + reply.reply_tokens - (reply.finish == "length")
        turns.append(Turn("assistant", reply.text))
    return turns[:-1], reply, new


def megabytes(pid):
    return psutil.Process(pid).memory_info().rss / 1e6


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=STARTER)
    parser.add_argument("--context", type=int)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--tokens", type=int, default=48)
    return parser.parse_args()


def compare_speed(engine, ask_peer, rounds, tokens):
    """The two take turns, so that a change in the machine's load falls on both."""
    ask_peer(STORY, 2)
    our_reply(engine, 2)
    speeds = [(speed(our_reply(engine, tokens)), speed(ask_peer(STORY, tokens))) for _ in range(rounds)]
    ratios = [ours / theirs for ours, theirs in speeds]
    ours, theirs = map(statistics.median, zip(*speeds, strict=True))
    ratio = statistics.median(ratios)
    print(f"| Writing, tokens/s | {ours:.1f} | {theirs:.1f} | {ratio:.2f}× ({min(ratios):.2f} to {max(ratios):.2f}) |")
    return ratio >= 0.95


def main():
    options = arguments()
    info = read_model_info(ModelLibrary(models_folder()).locate(options.model))
    context, template = options.context or context_size_for(info), ChatTemplate(info)
    print(f"{info.name}, context {context}, {describe_backend()}\n")
    print("| | Inglenook | llama-cpp-python | Result |\n|---|---|---|---|")
    spawn = multiprocessing.get_context("spawn")
    with closing(ProcessEngine(info, context)) as engine, ProcessPoolExecutor(1, spawn) as peer:

        def ask_peer(turns, tokens):
            return peer.submit(plain_reply, info.path, context, template.render(turns), tokens).result()

        fast = compare_speed(engine, ask_peer, options.rounds, options.tokens)
        turns, reply, new = twentieth_turn(engine)
        read = reply.prompt_tokens - reply.reused_tokens
        print(f"| Tokens read at turn 20 | {read} of {reply.prompt_tokens} | | {new} were new |")
        ask_peer(turns, 2)
        ours, theirs = megabytes(engine.pid), megabytes(peer.submit(os.getpid).result())
        print(f"| Resident memory, MB | {ours:.0f} | {theirs:.0f} | {ours - theirs:+.0f} MB |")
    targets = {"speed": fast, "reuse": read <= new, "memory": ours - theirs <= 100}
    if missed := [name for name, met in targets.items() if not met]:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
