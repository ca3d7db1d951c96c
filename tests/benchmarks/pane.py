"""How the Memory pane keeps up with many facts: `python -m tests.benchmarks.pane [--facts N] [--runs N]`.

It works the real pane off screen, over a real vault with 50 facts and one with many. For each action it gives the
median processor time of the UI thread, painting included, and of the whole process. It also gives the longest wait
of a 10 ms timer by the clock, which means something only on an idle machine.
"""

import argparse
import json
import os
import statistics
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest

from inglenook.assistant import CATEGORIES, Assistant
from inglenook.ui.app import start_application
from inglenook.ui.kit import tasks
from inglenook.ui.settings import SettingsDialog
from inglenook.ui.settings.memory.facts import FactsTab
from inglenook.vault.records import FactSource, NewFact
from tests.conftest import KEY
from tests.support import ScriptedEngine, ScriptedRuntime, add_chat

FEW = 50
SHAPES = (
    "The user keeps stamp {} in their desk and looks at it on Sundays.",
    "The user's cousin gave them stamp {}.",
    "Has wanted stamp {} for years, ever since seeing one like it in a shop window in Nîmes on a very wet afternoon.",
    "Der Nutzer sagt: „Ich habe die Marke stamp {} geerbt“.",
)


def fill(vault, count):
    with vault.db.transaction():
        for n in range(count):
            if n % 5 == 0:
                [said] = add_chat(vault, f"About stamp {n}", title=f"Stamps, part {n}")
            new = NewFact(SHAPES[n % len(SHAPES)].format(n), "learned", category=CATEGORIES[n % len(CATEGORIES)])
            vault.facts.add(new, FactSource(said.chat_id, said.id, said.text))


def timed(act, done=lambda: True):
    """In milliseconds, until `done` and the background calls are: the UI thread, the process, the longest stall."""
    ticks = [time.perf_counter()]
    thread, process = time.thread_time(), time.process_time()
    loop, poll = QEventLoop(), QTimer(interval=10)
    poll.timeout.connect(lambda: ticks.append(time.perf_counter()))
    poll.timeout.connect(lambda: tasks.idle() and done() and loop.quit())
    act()
    poll.start()
    loop.exec()
    stall = max(later - earlier for earlier, later in pairwise(ticks))
    return 1000 * (time.thread_time() - thread), 1000 * (time.process_time() - process), 1000 * stall


def one_run(assistant):
    dialog = SettingsDialog(assistant)
    dialog.show_page("memory")
    times = {"open": timed(dialog.show, lambda: dialog.findChild(FactsTab).list.model().rowCount())}
    tab = dialog.findChild(FactsTab)
    view, bar = tab.list, tab.list.verticalScrollBar()
    times["search"] = timed(lambda: QTest.keyClick(tab.search, Qt.Key.Key_S))
    times["scroll to the middle"] = timed(lambda: bar.setValue(bar.maximum() // 2))
    times["resize"] = timed(lambda: dialog.resize(dialog.width() - 40, dialog.height()))
    fact = view.in_sight()[0]
    times["pick a line"] = timed(lambda: view.choose(fact.id))
    rows = view.model().rows
    times["show a change"] = timed(tab.pin_button.click, lambda: view.model().rows is not rows)
    times["select all"] = timed(view.selectAll)
    dialog.close()
    dialog.deleteLater()
    timed(lambda: None)
    return times


def measure(folder, count, runs):
    with Assistant(folder, KEY, ScriptedRuntime(ScriptedEngine())) as assistant:
        fill(assistant._parts.vault, count)
        times = defaultdict(list)
        for _ in range(runs):
            for name, figures in one_run(assistant).items():
                times[name].append(figures)
        tasks.finish()
    return {
        name: [round(statistics.median(each), 1) for each in zip(*figures, strict=True)]
        for name, figures in times.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=5000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["INGLENOOK_HOME"] = home
        _application = start_application()
        few, many = (
            measure(Path(home, name), count, options.runs) for name, count in (("few", FEW), ("many", options.facts))
        )
    for name, (thread, process, stall) in many.items():
        figures = {"ui_ms": thread, f"ui_ms_at_{FEW}": few[name][0], "ratio": round(thread / few[name][0], 1)}
        print(json.dumps({"action": name, **figures, "process_ms": process, "stall_ms": stall}))


if __name__ == "__main__":
    main()
