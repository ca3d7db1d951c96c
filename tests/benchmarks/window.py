"""How the window keeps up with a large vault: `python -m tests.benchmarks.window [--chats N] [--model ID]`.

Each figure is the median of several runs, beside the same figure for a small vault or chat. It needs no display.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

KEY = bytes(range(32))
RUNS = 5
QUESTION = "How should I plan day {n} of the trip along the coast?"
ANSWER = """### Day {n}
Leave **early**, while the sea is calm, and keep the cliffs on your left until the second headland.

1. Check the tide table
2. Pack water and a spare paddle

```python
def hours(distance: float, speed: float = 5.5) -> float:
    return distance / speed
```

"""
PIECES_A_SECOND = 200


def add_trip(vault, length, when=None):
    from tests.support import add_chat

    texts = [(ANSWER if n % 2 else QUESTION).format(n=n // 2) for n in range(length)]
    return add_chat(vault, *texts, when=when, title=f"A trip of {length} messages")[0].chat_id


def build(folder, chats):
    from inglenook.vault.vault import Vault

    vault = Vault.open(folder, KEY)
    with vault.db.transaction():
        for n in range(chats):
            add_trip(vault, 2, when=time.time() - n * 7200)
        lengths = {length: add_trip(vault, length) for length in (20, 2000)} if chats else {}
    vault.close()
    return lengths


def spin_until(done):
    from PySide6.QtCore import QEventLoop, QTimer

    loop, poll = QEventLoop(), QTimer(interval=1)
    poll.timeout.connect(lambda: done() and loop.quit())
    poll.start()
    loop.exec()


def start_up(folder):
    """Runs in a process of its own, which ends once the window is drawn with its list of chats."""
    from inglenook.assistant import Assistant
    from inglenook.ui.app import start_application
    from inglenook.ui.main_window import MainWindow

    _application = start_application()
    window = MainWindow(Assistant(folder, KEY))
    window.show()
    spin_until(lambda: window.sidebar.chats.rows or window.sidebar.empty.isVisible())
    window.grab()
    os._exit(0)


def seconds_to_start(folder):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", __spec__.name, "--start-up", str(folder)], check=True, capture_output=True)
    return time.perf_counter() - began


def seconds_to_open(user, chat_id):
    user.page.conversation.open(None)
    user.settle()
    began = time.perf_counter()
    user.page.open_message(chat_id)
    spin_until(lambda: user.transcript.widgets)
    user.window.grab()
    return time.perf_counter() - began


def stalls_while_streaming(user, chat_id):
    """The gaps between the ticks of a 1 ms timer while some 2,000 words of Markdown arrive."""
    from inglenook.engine.interface import Generation, Piece

    reply = "".join(ANSWER.format(n=n) for n in range(45))

    def generate(request, on_piece=None, work=None):
        for word in reply.split(" "):
            on_piece(Piece(word + " "))
            time.sleep(1 / PIECES_A_SECOND)
        return Generation(reply, "complete")

    user.engine.generate = generate
    user.page.open_message(chat_id)
    user.settle()
    user.send("Plan all of it")
    ticks = []
    spin_until(lambda: ticks.append(time.perf_counter()) or user.page.conversation.turn is None)
    assert len(user.messages()[-1]) > len(reply) / 2
    return [1000 * (later - earlier) for earlier, later in pairwise(ticks)]


def compared(measure, small, large):
    runs = [(measure(small), measure(large)) for _ in range(RUNS)]
    first, second = (statistics.median(times) for times in zip(*runs, strict=True))
    return {"small_s": round(first, 3), "large_s": round(second, 3), "ratio": round(second / first, 2)}


def measure(home, chats, model):
    import psutil

    from inglenook.assistant.models.runtime import Runtime
    from inglenook.ui.app import start_application
    from tests.conftest import kept_model
    from tests.ui.driver import ScriptedRuntime, User

    build(home / "empty", 0)
    lengths = build(home / "full", chats)
    figures = {"chats": chats, "start_up": compared(seconds_to_start, home / "empty", home / "full")}
    _application = start_application()
    user = User(home / "full", ScriptedRuntime(Runtime().open(str(kept_model(model)), 8192)))
    figures["open_20_and_2000"] = compared(lambda chat_id: seconds_to_open(user, chat_id), lengths[20], lengths[2000])
    stalls = stalls_while_streaming(user, lengths[2000])
    figures["stall_ms"] = {"p99": round(statistics.quantiles(stalls, n=100)[-1], 1), "longest": round(max(stalls), 1)}
    figures["resident_mb"] = round(psutil.Process().memory_info().rss / 1e6)
    user.quit()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=10_000)
    parser.add_argument("--model", default="smollm2-135m", help="whose vocabulary counts the tokens")
    parser.add_argument("--start-up", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.start_up:
        start_up(options.start_up)
    with tempfile.TemporaryDirectory() as home:
        os.environ["INGLENOOK_HOME"] = home
        print(json.dumps(measure(Path(home), options.chats, options.model), indent=2))


if __name__ == "__main__":
    main()
