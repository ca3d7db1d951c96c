"""Send to first token, beside llama-server on the same file, threads and token ids. See docs/benchmarks.md.

Usage: python -m tests.benchmarks.first_token LLAMA_SERVER [--model ID_OR_PATH] [--cases NAME...] [--repeats N]
"""

import argparse
import os
import signal
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from statistics import median

from inglenook.engine.client import describe_backend
from inglenook.models.catalog import STARTER
from inglenook.models.info import SMALL_CONTEXT
from inglenook.models.library import ModelLibrary
from inglenook.paths import models_folder
from tests.benchmarks.first_token_cases import CASES, ROWS
from tests.benchmarks.first_token_rig import Rig
from tests.benchmarks.peer import Server


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", help="the path of llama-server")
    parser.add_argument("--model", default=STARTER)
    parser.add_argument("--context", type=int, default=SMALL_CONTEXT)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--repeats", type=int, default=3)
    return parser.parse_args()


def measure(rig, options):
    found, started = defaultdict(list), time.monotonic()
    for name in (name for name in CASES if name in options.cases):
        if name not in ("restart", "ask") and not rig.assistant:
            rig.restart()
            rig.peer.restart()
        for row, ours, theirs in CASES[name](rig, options.repeats):
            print(f"{time.monotonic() - started:4.0f} s  {row}: {ours:.3f} against {theirs:.3f}", file=sys.stderr)
            found[row].append((ours, theirs))
    return found


def spread(seconds):
    digits = 3 if median(seconds) < 0.1 else 2
    return f"{median(seconds):.{digits}f} ({min(seconds):.{digits}f} to {max(seconds):.{digits}f})"


def print_table(found):
    """Returns the rows that miss their target."""
    missed = []
    print("| Case | Runs | Inglenook, s | Peer, s | Sooner | Target |\n|---|---|---|---|---|---|")
    for row in (row for row in ROWS if row in found):
        (wording, target), (ours, theirs) = ROWS[row], zip(*found[row], strict=True)
        ratio = median(theirs) / median(ours)
        missed += [row] if ratio < target else []
        verdict = f"{target:.2g}×{', missed' if ratio < target else ''}"
        print(f"| {wording} | {len(ours)} | {spread(ours)} | {spread(theirs)} | {ratio:.2f}× | {verdict} |")
    return missed


def main():
    options = arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the peer is not left running.
    path = ModelLibrary(models_folder()).locate(options.model)
    os.environ.update(INGLENOOK_MODELS=str(models_folder()), INGLENOOK_MODEL=str(path))
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(options.server, path, options.context)) as peer,
        closing(Rig(folder, peer, options.context)) as rig,
    ):
        tokens, snapshot_bytes = rig.prepare()
        found = measure(rig, options)
    print(f"{path.name}, context {options.context}, {tokens} tokens of memory, {describe_backend()}\n")
    missed = print_table(found)
    print(f"\nPeak memory of the app without its window, the engine and the embedder: {rig.peak_bytes / 1e6:.0f} MB.")
    print(f"Snapshot: {snapshot_bytes / 1e6:.0f} MB.")
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
