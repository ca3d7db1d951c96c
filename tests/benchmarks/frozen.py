"""The packaged app beside the source build: writing a reply, and the wait for the window.

Usage: python -m tests.benchmarks.frozen [--repeats N]

It needs dist/'s offline .deb, and a virtual screen as tests/packages/screen.py says.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from inglenook.assistant import Profile
from tests.packages.installed import PASSPHRASE, Installed, unpack_deb
from tests.packages.screen import virtual_screen

STORY = "Write a long story about a lighthouse."
TOKENS = 48


def seconds_a_token(app):
    """As the engine timed it, since the app holds some words back before it prints them."""
    chat_id = app.json("ask", STORY, "--temperature", 0, "--max-tokens", TOKENS)["chat"]
    os.environ["INGLENOOK_HOME"] = str(app.home)
    with Profile().unlock(PASSPHRASE) as assistant:
        vault = assistant._parts.vault
        reply = vault.messages.find(vault.chats.get(chat_id).tip_id)
        vault.chats.update(chat_id, do_not_remember=True)  # Or it would lengthen the next prompt.
    if reply.status != "length":
        sys.exit(f"The reply ended before {TOKENS} tokens.")
    return 1 / reply.tokens_per_second


def seconds_to_window(app, screen):
    program = app.program.with_name("inglenook-window")
    started = time.perf_counter()
    environment = app.environment(DISPLAY=screen.display, QT_QPA_PLATFORM="xcb")
    with subprocess.Popen([program if program.exists() else app.program], env=environment) as window:
        while not screen.has_window("^Inglenook$"):
            if window.poll() is not None or time.perf_counter() > started + 60:
                window.kill()
                sys.exit("The window did not open.")
            time.sleep(0.02)
        waited = time.perf_counter() - started
        window.terminate()
    return waited


def compare(measure, frozen, source, repeats):
    """They take turns, after one untimed run each. Returns the ratio of the medians and a table's cells."""
    ours, theirs = zip(*[(measure(frozen), measure(source)) for _ in range(repeats + 1)][1:], strict=True)
    cells = [f"{median(each):.3f} ({min(each):.3f} to {max(each):.3f})" for each in (ours, theirs)]
    return median(ours) / median(theirs), " | ".join(cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as name, virtual_screen() as screen:
        program = unpack_deb("inglenook-offline_*.deb", Path(name, "deb"))
        frozen = Installed(program, Path(name, "frozen"))
        same_files = {"INGLENOOK_MODELS": program.with_name("models")}
        source = Installed(Path(sys.executable).with_name("inglenook"), Path(name, "source"), (), same_files)
        for app in (frozen, source):
            app.out("memory", "list")
            print(app.json("doctor")["Back end"])
        slower, writing = compare(seconds_a_token, frozen, source, repeats)
        later, opening = compare(lambda app: seconds_to_window(app, screen), frozen, source, repeats)
    print("| | Packaged, s | Source, s | Result | Target |\n|---|---|---|---|---|")
    print(f"| Writing a token | {writing} | {1 / slower:.2f}× the speed | 0.95× or more |")
    print(f"| Start to window | {opening} | {later:.2f}× the time | 1.5× or less |")
    if 1 / slower < 0.95 or later > 1.5:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
