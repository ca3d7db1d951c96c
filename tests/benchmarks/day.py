"""An ordinary day's waits, beside llama-server; or without it, the tokens left to read. See docs/benchmarks.md.

Usage: python -m tests.benchmarks.day LLAMA_SERVER [--model ID_OR_PATH] [--messages N] [--scripted-reader]
       python -m tests.benchmarks.day --quick [--model ID_OR_PATH]
"""

import argparse
import os
import signal
import sys
import tempfile
from collections import Counter
from contextlib import closing
from itertools import compress, pairwise
from statistics import median

import numpy as np

from inglenook.assistant.models.runtime import Runtime
from inglenook.engine.client import describe_backend
from inglenook.models.catalog import STARTER
from inglenook.models.info import SMALL_CONTEXT
from inglenook.models.library import ModelLibrary
from inglenook.paths import models_folder
from tests.benchmarks.day_replay import DAY, CountedDay, ScriptedLearning, TimedDay
from tests.benchmarks.laptop import most_bytes
from tests.benchmarks.peer import Server

SOONER, MOST_BEYOND = 5, 150


def arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("server", nargs="?", help="the path of llama-server")
    mode.add_argument("--quick", action="store_true", help="count tokens, with no peer and no delays")
    parser.add_argument("--model", default=STARTER)
    parser.add_argument("--context", type=int, default=SMALL_CONTEXT)
    parser.add_argument("--messages", type=int, help="stop after this many")
    parser.add_argument("--scripted-reader", action="store_true", help="learn what day.toml says, as --quick does")
    return parser.parse_args()


def played(day, most):
    print("| | Chat | What happened | Prompt | Left at Send | Beyond message and recall | First differs in | Wait, s |")
    print("|---" * 8 + "|")
    for number, sent in enumerate(day.replay(most), 1):
        cells = number, sent.step["chat"], ", ".join(sent.events), sent.tokens, sent.left, sent.beyond, sent.layer
        print("|", " | ".join(map(str, cells)), f"| {sent.wait:.2f} |", flush=True)
        yield sent


def print_causes(day):
    tokens, messages = Counter(), Counter(sent.layer for sent in day)
    for sent in day:
        tokens[sent.layer] += sent.left
    print("\n| First differs in | Messages | Tokens left at Send |\n|---|---|---|")
    for layer, total in tokens.most_common():
        print(f"| {layer} | {messages[layer]} | {total} |")
    print(f"| All | {len(day)} | {tokens.total()} |")


def ask_rows(day):
    """A row is its wording, its figure, its target, and whether that is met."""
    if beyond := [sent.beyond for before, sent in pairwise(day) if "ask" in before.step and "ask" in sent.step]:
        wording = "`ask` after another, tokens beyond the message and its recall"
        yield wording, ", ".join(map(str, beyond)), f"At most {MOST_BEYOND}", max(beyond) <= MOST_BEYOND


def follows_a_start(sent):
    return sent.step is DAY["messages"][0] or "restart" in sent.step


def peer_arrivals(peer, day):
    """It is restarted when the app is, but stays up for `ask`. It is given each reply, untimed, even one by code."""
    for sent in day:
        if follows_a_start(sent):
            peer.restart()
        if sent.tokens:
            yield peer.complete(peer.tokenize(sent.prompt), TimedDay.reply_tokens)
        peer.complete(peer.tokenize(sent.answered))


def timed_rows(whole_day, arrivals):
    """A message that code answers has no first token, so it is left out."""
    numbers = [number for number, sent in enumerate(whole_day, 1) if sent.tokens]
    day = [sent for sent in whole_day if sent.tokens]
    ours, theirs = [sent.wait for sent in day], [each[0] for each in arrivals]
    print("\n| | Inglenook, s | Peer, s |\n|---|---|---|")
    for number, wait, other in zip(numbers, ours, theirs, strict=True):
        print(f"| {number} | {wait:.2f} | {other:.2f} |")

    def row(wording, wait, other, target=0):
        figure = f"{wait:.3f} s against {other:.3f} s: {other / wait:.2f}×"
        return wording, figure, f"{target}×" if target else "None", other / wait >= target

    yield row("First token, median", median(ours), median(theirs), SOONER)
    yield row("First text shown, median", median(sent.shown for sent in day), median(theirs), 1)
    yield row("First token, 95th percentile", np.percentile(ours, 95), np.percentile(theirs, 95), SOONER)
    # The peer starts with an empty cache, though a client of its own could have it save and restore one.
    warm = [not follows_a_start(sent) for sent in day]
    if any(warm):
        percentiles = (np.percentile(list(compress(waits, warm)), 95) for waits in (ours, theirs))
        yield row("The same, without the first message after each start", *percentiles)
    slowest = ours.index(max(ours))
    yield row(f"The slowest message, number {numbers[slowest]}", ours[slowest], theirs[slowest], 1)
    writing = [1 / sent.tokens_per_second for sent in day if sent.tokens_per_second]
    peers = [(each[-1] - each[0]) / (len(each) - 1) for each in arrivals if len(each) > 1]
    yield row("Writing a token, median", median(writing), median(peers), 1)


def main():
    options = arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the peer is not left running.
    path = ModelLibrary(models_folder()).locate(options.model)
    os.environ.update(INGLENOOK_MODELS=str(models_folder()), INGLENOOK_MODEL=str(path))
    runtime = ScriptedLearning if options.quick or options.scripted_reader else Runtime
    runtime().reader()  # A day without learning would flatter us.
    kind = CountedDay if options.quick else TimedDay
    with tempfile.TemporaryDirectory() as folder, closing(kind(folder, options.context, runtime)) as replay:
        day = list(played(replay, options.messages))
        peak, replay.watching = replay.peak_bytes, False
    print_causes(day)
    rows = list(ask_rows(day))
    if not options.quick:
        with closing(Server(options.server, path, options.context)) as peer:
            rows[:0] = timed_rows(day, list(peer_arrivals(peer, day)))
        most = most_bytes(options.model)
        rows.append(("Peak memory, without the window", f"{peak / 1e9:.2f} GB", f"{most / 1e9:g} GB", peak <= most))
    print(f"\n{path.name}, context {options.context}, {runtime.__name__}, {describe_backend()}\n")
    print("| On that day | Measured | Target |\n|---|---|---|")
    for wording, figure, target, met in rows:
        print(f"| {wording} | {figure} | {target}{'' if met else ', missed'} |")
    if not all(met for *_, met in rows):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
