import os
import subprocess
import sys

from tests.conftest import PASSPHRASE

# `run` makes the application and takes over the process, so it is given one of its own.
ERASE_THEN_QUIT = """
import os, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from inglenook.ui import app
from inglenook.ui.kit import tasks

seen = []

def look():
    for window in QApplication.topLevelWidgets():
        kind = type(window).__name__
        if window.isVisible() and kind not in seen:
            seen.append(kind)
            if kind == "MainWindow":
                del os.environ["INGLENOOK_PASSPHRASE"]
                tasks.run_long(window, lambda _, assistant=window._assistant: assistant.erase())
            else:
                window.close()

def start(start_application=app.start_application):
    application = start_application()
    QTimer(application, interval=50, timeout=look).start()
    return application

app.start_application = start
print(app.run(), *seen)
"""


def test_erasing_everything_leads_back_to_the_first_run():
    environment = {**os.environ, "INGLENOOK_PASSPHRASE": PASSPHRASE}
    ran = subprocess.run(
        [sys.executable, "-c", ERASE_THEN_QUIT], env=environment, capture_output=True, text=True, timeout=120
    )
    assert (ran.returncode, ran.stdout.split()) == (0, ["0", "MainWindow", "FirstRun"]), ran.stderr
