"""A virtual screen, worked by keyboard and mouse and read by OCR, for an app that shares nothing else with us.

Needs Debian's xvfb, openbox, xdotool, imagemagick and tesseract-ocr.
"""

import csv
import os
import re
import subprocess
import time
from contextlib import contextmanager

from tests.packages.installed import SHOTS, wait_until

_ZOOM = 2


class Screen:
    def __init__(self, display):
        self.display = display
        self._environment = {**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8", "OMP_THREAD_LIMIT": "1"}

    def _run(self, *command, data=None):
        return subprocess.run(list(map(str, command)), input=data, env=self._environment, capture_output=True).stdout

    def press(self, *keys):
        self._run("xdotool", "key", "--delay", 150, *keys)

    def enter(self, text):
        self._run("xdotool", "type", "--delay", 25, text)
        self.press("Return")

    def has_window(self, title):
        return bool(self._run("xdotool", "search", "--onlyvisible", "--name", title))

    def picture(self, name):
        SHOTS.mkdir(parents=True, exist_ok=True)
        self._run("import", "-window", "root", SHOTS / f"{name}.png")

    def wait_for(self, words, seconds=120):
        """Returns the middle of the last of these words, where they stand lowest on the screen."""
        try:
            return wait_until(lambda: self._find(words), f"“{words}” on the screen", seconds)
        except SystemExit:
            self.picture("failure")
            raise

    def click(self, words, below=None):
        """On the words; or in their row, `below` some others."""
        across, down = self.wait_for(words)
        self._run("xdotool", "mousemove", self.wait_for(below)[0] if below else across, down, "click", 1)
        time.sleep(0.5)

    def scroll_down(self):
        self._run("xdotool", "click", "--repeat", 20, "--delay", 10, 5)

    def _find(self, words):
        """Light words on a coloured button cannot be read."""
        shot = self._run("import", "-window", "root", "-depth", 8, "pgm:-")
        image = self._run("convert", "-", "-resize", f"{_ZOOM}00%", "-threshold", "70%", "pgm:-", data=shot)
        table = self._run("tesseract", "-", "-", "--psm", 11, "tsv", data=image).decode().splitlines()
        found = [row for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE) if _plain(row["text"])]
        wanted, texts = _plain(words).split(), [_plain(row["text"]) for row in found]
        places = [_middle(row) for at, row in enumerate(found, 1) if texts[:at][-len(wanted) :] == wanted]
        return max(places, key=lambda place: place[1], default=None)


def _plain(text):
    return re.sub(r"[^\w ]", "", text).strip().lower()


def _middle(row):
    left, top, width, height = (int(row[name]) // _ZOOM for name in ("left", "top", "width", "height"))
    return left + width // 2, top + height // 2


@contextmanager
def virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-ac", "-screen", "0", "1280x860x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            # Without a window manager no window gets the keyboard. It ends with the server.
            quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            subprocess.Popen(["openbox"], env={**os.environ, "DISPLAY": display}, **quietly)
            wait_until(lambda: _is_managed(display), "the window manager")
            yield Screen(display)
        finally:
            server.terminate()


def _is_managed(display):
    asked = subprocess.run(["xdotool", "get_desktop"], env={**os.environ, "DISPLAY": display}, capture_output=True)
    return asked.returncode == 0
