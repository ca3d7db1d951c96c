"""The whole app on an 8 GB laptop's settings: its peak memory in use, and its processor time when idle.

Usage: python -m tests.benchmarks.laptop [MODEL]

The real window, with a full layer of facts, chats, recalls, learns and saves its snapshot. It needs a virtual screen,
as tests/packages/screen.py says.
"""

import math
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import psutil

from inglenook.assistant import Profile
from inglenook.assistant.background.scheduler import IDLE_SECONDS
from inglenook.models.catalog import EMBEDDER, RANKER, READER, RECOMMENDED, STARTER
from inglenook.models.info import context_size_for, read_model_info
from tests.benchmarks import first_token_texts as texts
from tests.conftest import kept_model
from tests.packages.installed import PASSPHRASE, wait_until
from tests.packages.screen import virtual_screen

LAPTOP_BYTES, MOST_IDLE_SHARE = 7.6 * 2**30, 0.01
RESTING_SECONDS = 20
SAID = ["I moved to Utrecht last spring, and I keep two hens. Say hello in Dutch.", texts.RECALLED[0][1]]


def most_bytes(model):
    return 3e9 if model == STARTER else 3.5e9


def prepare(model):
    with patch("inglenook.models.info.total_memory", lambda: LAPTOP_BYTES):
        context_size = context_size_for(read_model_info(kept_model(model)))
    print(f"{model} has a context of {context_size:,} on such a laptop.")
    assistant, _ = Profile().create(PASSPHRASE)
    with assistant:
        assistant.change_settings(model=model, context_size=context_size, first_run_done=True, recovery_code_saved=True)
        texts.fill_memory(assistant, assistant._parts.vault, assistant._parts.router.local_model().count, most_chats=2)
        assistant.learning.run()


def peak_bytes(pid):
    """Linux's own record of the most that the process has held. One that has just ended has none."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return 1024 * int(found[1]) if found else 0


class Meter:
    def __init__(self, pid):
        self.app, self.peaks = psutil.Process(pid), []

    def processor_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in [self.app, *self.app.children()])

    def watch_until_quiet(self, seconds, most=math.inf):
        """Until the app has done next to nothing for that long, or for at `most` so many seconds."""
        quiet_since, used = time.monotonic(), self.processor_seconds()
        deadline = quiet_since + most
        while time.monotonic() < min(quiet_since + seconds, deadline):
            time.sleep(0.25)
            with suppress(psutil.Error, OSError):
                # The reader's process comes and goes, so only those that live at one time add up.
                living = [peak_bytes(each.pid) for each in [self.app, *self.app.children()]]
                self.peaks = max(self.peaks, living, key=sum)
                if -used + (used := self.processor_seconds()) > 0.1:
                    quiet_since = time.monotonic()


def check_it_was_all_done(assistant):
    vault = assistant._parts.vault
    newest = vault.chats.get(max(chat.id for chat in assistant.chats.listed()))
    if not assistant.given_to(newest.tip_id).recalled or assistant.learning.queue().own_chats:
        sys.exit("The app went quiet before it had recalled, replied and learned.")


def main(model=RECOMMENDED):
    with tempfile.TemporaryDirectory() as home, virtual_screen() as screen:
        kept_model(EMBEDDER)
        kept_model(RANKER)
        kept_model(READER)
        models = kept_model(model).parent
        os.environ.update(INGLENOOK_HOME=home, INGLENOOK_MODELS=str(models), INGLENOOK_PASSPHRASE=PASSPHRASE)
        prepare(model)
        on_screen = {**os.environ, "DISPLAY": screen.display, "QT_QPA_PLATFORM": "xcb"}
        with subprocess.Popen([sys.executable, "-m", "inglenook"], env=on_screen) as window:
            try:
                meter = Meter(window.pid)
                wait_until(lambda: screen.has_window("Inglenook"), "the window")
                time.sleep(2)
                for text in SAID:
                    screen.enter(text)
                    meter.watch_until_quiet(3)
                meter.watch_until_quiet(IDLE_SECONDS + 5)
                before = meter.processor_seconds()
                time.sleep(RESTING_SECONDS)
                share = (meter.processor_seconds() - before) / RESTING_SECONDS
                screen.picture("laptop")
            finally:
                window.terminate()
        with Profile().unlock() as assistant:
            check_it_was_all_done(assistant)
    parts = " + ".join(f"{size / 1e6:,.0f}" for size in meter.peaks)
    peak = sum(meter.peaks)
    print(f"Peak resident memory of the window and its engines: {parts} = {peak / 1e6:,.0f} MB.")
    print(f"Idle for {RESTING_SECONDS} s: {share:.2%} of one core.")
    if peak > most_bytes(model) or share > MOST_IDLE_SHARE:
        sys.exit(f"That is over {most_bytes(model) / 1e9:g} GB, or too busy for an idle app.")


if __name__ == "__main__":
    main(*sys.argv[1:])
